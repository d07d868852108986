"""The draft being edited. Every change is saved at once, and can be undone."""

from PySide6.QtCore import QObject, Signal

from criteria.authoring.lint import Inspection, inspect
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.protocols.loading import parse_protocol
from criteria.protocols.protocol import Protocol
from screener.actions.amendments import Draft
from screener.base.errors import Conflict
from ui.kit.page import Page
from ui.pages.protocols.background_answer import BackgroundAnswer


class Session(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, page: Page, draft: Draft) -> None:
        super().__init__(parent)
        self.page, self.workspace, self.draft = page, page.workspace, draft
        self.inspection = Inspection(None, [], [])
        self.is_checked = False  # The examples take longer to decide, so `inspection` lacks them at first.
        self._earlier: list[str] = []
        self._latest = BackgroundAnswer(self, page.message)

    @property
    def protocol(self) -> Protocol:
        if self.inspection.protocol is None:
            raise InputError(tr("The draft's file has an error."), tr("Mend it under File first."))
        return self.inspection.protocol

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def facts_in_use(self) -> set[str]:
        """The facts of the versions before this draft, which candidates may have answered."""
        protocols, trial = self.workspace.protocols, self.draft.protocol_id
        return set(protocols.versions(trial)[-1].protocol.catalog.facts) if trial in protocols.all() else set()

    def take(self, draft: Draft) -> None:
        self.draft, self.is_checked = draft, False
        self.inspection = inspect(draft.text, with_examples=False)
        self._latest.ask(lambda _progress: inspect(draft.text), self._checked)
        self.changed.emit()

    def _checked(self, inspection: Inspection) -> None:
        self.inspection, self.is_checked = inspection, True
        self.changed.emit()

    def apply(self, text: str) -> None:
        """Save a form's change. It is refused if the draft would no longer load."""
        loaded(text)
        self.save(text)

    def save(self, text: str) -> None:
        if text != (before := self.draft.text):
            draft = self._saved(text)
            self._earlier.append(before)
            self.take(draft)

    def undo(self) -> None:
        draft = self._saved(self._earlier[-1])
        self._earlier.pop()
        self.take(draft)

    def _saved(self, text: str) -> Draft:
        amendments, trial = self.workspace.amendments, self.draft.protocol_id
        try:
            return amendments.save(trial, text, seen=self.draft.revision)
        except Conflict:
            # Taking the other user's change now lets a second try build on it.
            self.follow(amendments.drafts()[trial])
            raise

    def follow(self, draft: Draft) -> None:
        """Take someone else's change, which Undo must not take back."""
        self._earlier.clear()
        self.take(draft)


def loaded(text: str) -> Protocol:
    """As `parse_protocol`, but an error names no line, because someone at a form is not looking at the file."""
    try:
        return parse_protocol(text)
    except InputError as error:
        raise InputError(error.cause, error.fix, place=error.place[-1:]) from None
