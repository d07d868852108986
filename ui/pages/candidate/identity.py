"""Entering a candidate's name and hospital number, with a warning if someone else already has that number."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from screener.base.errors import DuplicateHospitalNumber
from screener.queries.candidate import CandidateView
from screener.workspace import Workspace
from ui.kit.dialogs.form import FormDialog
from ui.kit.editors.entry_text import with_dots
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import clear, column, row
from ui.kit.widgets.panels import Card
from ui.kit.widgets.record import attempt_name
from ui.kit.widgets.text import Button, Label, TextField

MOST_MATCHES_SHOWN = 4


class IdentityForm(FormDialog):
    """The base of every dialog that takes a name and a hospital number."""

    opened = Signal(int)  # The attempt to show next, which is an existing one if the user follows the warning.

    def __init__(self, parent: QWidget, workspace: Workspace, title: str, action: str, intro: str) -> None:
        super().__init__(parent, title, action, intro, width=580)
        self.workspace = workspace

    def add_identity_fields(self) -> None:
        self.name = TextField(tr("Name"), tr("Optional"))
        self.hospital_number = TextField(tr("Hospital number"), tr("Optional"))
        self.form.add(self.name)
        self.form.add(self.hospital_number)
        self._matches = column()
        self.is_another_person = CheckBox(tr("This is a different person"))
        advice = tr("If it is the same person, open their record and rescreen them or screen them for another trial.")
        self.duplicates = Card(self._matches, Label(advice, "muted", wrap=True), self.is_another_person, margin=12)
        self.body.addWidget(self.duplicates)
        self.duplicates.hide()
        self.hospital_number.textChanged.connect(self._forget_duplicates)

    @contextmanager
    def warning_of_duplicates(self) -> Iterator[None]:
        try:
            yield
        except DuplicateHospitalNumber as warning:
            clear(self._matches)
            for attempt_id in warning.attempt_ids[-MOST_MATCHES_SHOWN:]:
                view = self.workspace.candidates.view(attempt_id)
                name = attempt_name(view.number, view.attempt)
                about = with_dots(view.name, view.protocol.short_title, view.status.label)
                link = Button(tr("Open {number}", number=name), partial(self._open_instead, attempt_id))
                self._matches.addLayout(row((Label(about, wrap=True), 1), link))
            self.duplicates.show()
            self.order_tabs()
            raise

    def _forget_duplicates(self) -> None:
        self.is_another_person.setChecked(False)
        if self.duplicates.isVisible():
            self.duplicates.hide()
            self.error.clear()
            self.fit()

    def _open_instead(self, attempt_id: int) -> None:
        self.reject()
        self.opened.emit(attempt_id)


class IdentityDialog(IdentityForm):
    def __init__(self, parent: QWidget, workspace: Workspace, view: CandidateView) -> None:
        intro = tr("The name and number stay at the site: no log and no sponsor's copy carries them.")
        super().__init__(parent, workspace, tr("Who is {number}?", number=view.number), tr("Save"), intro)
        self._view = view
        self.add_identity_fields()
        self.name.setText(view.name)
        self.hospital_number.setText(view.hospital_number)
        self.reason = TextField(tr("Reason"), tr("Needed to change what was entered before today"))
        if view.name or view.hospital_number:
            self.form.add(self.reason)

    def save(self) -> None:
        with self.warning_of_duplicates():
            self.workspace.candidates.identify(
                self._view.attempt_id,
                name=self.name.text(),
                hospital_number=self.hospital_number.text(),
                reason=self.reason.text(),
                allow_duplicate=self.is_another_person.isChecked(),
                seen=self._view.revision,
            )
