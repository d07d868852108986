"""The draft's editor, which takes the place of the Protocols page while it is open."""

from collections.abc import Callable

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QTextCursor
from PySide6.QtWidgets import QDialog, QMenu, QPlainTextEdit, QWidget

from criteria.authoring.edits import without_criterion
from criteria.authoring.lint import Severity
from criteria.base.messages import msg, tr, trn
from screener.actions.amendments import Draft
from screener.base.errors import Conflict
from ui.kit.dialogs.form import ConfirmDialog, attempt
from ui.kit.page import Page
from ui.kit.theme import Tone
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import column, order_tabs, row
from ui.kit.widgets.panels import Banner, Tabs
from ui.kit.widgets.text import Button, ElidedLabel, Label
from ui.pages.protocols.activation import ActivationDialog, findings_table
from ui.pages.protocols.catalog_tab import CatalogTab, DetailsDialog
from ui.pages.protocols.criteria_tab import CriteriaTab
from ui.pages.protocols.criterion_dialog import CriterionDialog
from ui.pages.protocols.draft_session import Session
from ui.pages.protocols.examples_tab import ExamplesTab
from ui.pages.protocols.rich_text import TextBox
from ui.pages.protocols.versions_tab import export_text, preview_criteria

_NOTES_SHOWN = 4


class DraftEditor(QWidget):
    finished = Signal(str)  # It carries the trial's id.

    def __init__(self, page: Page, draft: Draft, notes: list[str]) -> None:
        super().__init__()
        self._page, self.trial = page, draft.protocol_id
        self.session = session = Session(self, page, draft)
        self.title, self.state = ElidedLabel(role="title"), Badge()
        self.back = Button(tr("‹ Protocols"), self._guarded(lambda: self.finished.emit(self.trial)), "link")
        self.undo = Button(tr("Undo"), self._guarded(session.undo))
        self.details = Button(tr("Details…"), self._guarded(lambda: DetailsDialog(self, session).open()))
        self.review = Button(tr("Review and activate…"), self._guarded(self._review), "primary")
        self.add = Button(tr("Add a criterion…"), self._guarded(lambda: self._open_criterion(None)))
        self.change = Button(tr("Change…"), self._guarded(lambda: self._open_criterion(self.criteria.code)))
        self.remove = Button(tr("Remove"), self._guarded(self._remove_criterion))
        self.criteria = CriteriaTab(self.add, self.change, self.remove)
        self.catalog, self.examples, self.file = CatalogTab(session), ExamplesTab(session), FileTab(session)
        self.notes = Banner("", Tone.MISSING, Button(tr("Dismiss"), lambda: self.notes.clear(), "link"))
        parts = {tr("Criteria"): self.criteria, tr("Own facts and drugs"): self.catalog}
        parts |= {tr("Example patients"): self.examples, tr("Findings and file"): self.file}
        self.tabs = Tabs(tr("Parts of the draft"), parts)
        tools = self.undo, self.details, self._more(), self.review
        heading = row(self.back, self.title, self.state, None, *tools, spacing=10)
        self.setLayout(column(heading, self.notes, (self.tabs, 1), spacing=10))
        order_tabs(self)
        if (more := len(notes) - _NOTES_SHOWN) > 0:
            notes = [*notes[:_NOTES_SHOWN], trn("And {count} more like these.", "And {count} more like these.", more)]
        self.notes.say("\n".join(notes), Tone.MISSING)
        self.criteria.table.opened.connect(self.change.click)
        self.criteria.table.selected.connect(self._offer_actions)
        self.tabs.changed.connect(self.file.commit)
        session.changed.connect(self._show)
        session.take(draft)

    def _more(self) -> Button:
        button, session = Button(tr("More")), self.session
        button.setStyleSheet("padding-right: 24px")
        self.menu = QMenu(button)
        name = msg("{id} draft", id=self.trial)
        for text, action in (
            (tr("Print the draft's criteria…"), lambda: preview_criteria(self._page, session.protocol, None)),
            (tr("Export as a file…"), lambda: export_text(self._page, self.trial, name, session.draft.text)),
            (tr("Discard the draft…"), self._discard),
        ):
            self.menu.addAction(text, self._guarded(action))
        button.setMenu(self.menu)
        return button

    def _guarded(self, action: Callable[[], object]) -> Callable[[], None]:
        """The action, made to save first whatever is typed in the file's tab, and to show any error on the page."""

        def run() -> None:
            if self.file.commit():
                with self._page.message.reporting():
                    action()

        return run

    def load(self, draft: Draft) -> None:
        """Show what another user has saved. While this user is editing, their own save will report the conflict."""
        is_editing = self.file.has_unsaved_text or any(each.isVisible() for each in self.findChildren(QDialog))
        if draft.revision != self.session.draft.revision and not is_editing:
            self.session.follow(draft)

    def hideEvent(self, event: QHideEvent) -> None:
        if not self._page.workspace.is_locked:
            self.file.commit()
        super().hideEvent(event)

    def _show(self) -> None:
        session = self.session
        protocol, findings, runs = session.inspection
        title = tr("Draft of {id}, version {version}", id=self.trial, version=protocol.version) if protocol else ""
        self.title.setText(title or tr("Draft of {id}", id=self.trial))
        self.undo.setEnabled(session.can_undo)
        self.details.setEnabled(protocol is not None)
        self.file.load()
        if protocol is None:
            self.tabs.choose(self.file)
        for tab in (self.criteria, self.catalog, self.examples):
            self.tabs.allow(tab, protocol is not None)
        if protocol:
            self.criteria.show_protocol(protocol, runs)
            self.catalog.load()
        if protocol and session.is_checked:
            self.examples.load()
        if session.is_checked:
            self.tabs.show_count(self.examples, len(runs))
            self.tabs.show_count(self.file, len(findings))
        self.state.set(*self._state())

    def _state(self) -> tuple[Tone, str]:
        inspection = self.session.inspection
        if not self.session.is_checked:
            return Tone.NEUTRAL, tr("Saved; checking")
        if disagreeing := sum(bool(run.differences) for run in inspection.runs):
            return Tone.BAD, tr("Examples not as expected: {count}", count=disagreeing)
        if inspection.errors:
            return Tone.BAD, tr("Errors: {count}", count=len(inspection.errors))
        if inspection.findings:
            return Tone.MISSING, tr("Warnings: {count}", count=len(inspection.findings))
        return Tone.GOOD, tr("Saved; no faults found")

    def _offer_actions(self) -> None:
        for button in (self.change, self.remove):
            button.setEnabled(self.criteria.code is not None)

    def _open_criterion(self, code: str | None) -> None:
        dialog = CriterionDialog(self, self.session, code)
        dialog.accepted.connect(lambda: self.criteria.table.select(dialog.code.text().strip()))
        dialog.open()

    def _remove_criterion(self) -> None:
        if code := self.criteria.code:
            self.session.apply(without_criterion(self.session.protocol, code))

    def _review(self) -> None:
        self._finish_after(ActivationDialog(self._page, self._page.workspace, self.trial))

    def _discard(self) -> None:
        amendments, seen = self._page.workspace.amendments, self.session.draft.revision
        title, intro = tr("Discard this draft?"), tr("Its changes are dropped. No version and no candidate is touched.")
        self._finish_after(
            ConfirmDialog(self._page, title, tr("Discard"), intro, lambda: amendments.discard(self.trial, seen=seen))
        )

    def _finish_after(self, dialog: QDialog) -> None:
        dialog.accepted.connect(lambda: self.finished.emit(self.trial))
        dialog.open()


SAVE_AFTER_MS = 1500


class FileTab(QWidget):
    """The draft as its file, with what lint finds in it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._saved = ""  # The box's text when it last agreed with the draft.
        self.text = TextBox(tr("The protocol file"), fixed_width=True)
        self.text.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.findings, self.position = findings_table(tr("Findings")), Label(role="small")
        self._pause = QTimer(self, singleShot=True, interval=SAVE_AFTER_MS)
        self._pause.timeout.connect(self.commit)
        self.setLayout(column((self.findings, 1), (self.text, 2), self.position, spacing=8))
        self.text.textChanged.connect(self._pause.start)
        self.text.cursorPositionChanged.connect(self._show_position)
        self.findings.selected.connect(self._go_to_finding)
        self.findings.opened.connect(lambda _: self.text.setFocus())

    @property
    def has_unsaved_text(self) -> bool:
        return self.text.text() != self._saved

    def load(self) -> None:
        text = self._session.draft.text
        if not self.has_unsaved_text and self.text.text() != text:
            self.text.setText(text)
            self._saved = self.text.text()
        findings = self._session.inspection.findings
        self.findings.set_rows(sorted(findings, key=lambda each: each.severity is not Severity.ERROR))
        self.findings.setVisible(bool(findings))

    def commit(self) -> bool:
        """Save the text, even if it is broken, so that nothing typed is lost. Return whether that worked."""
        self._pause.stop()
        return not self.has_unsaved_text or attempt(self._save, self._session.page.message)

    def _save(self) -> None:
        try:
            self._session.save(self.text.text())
        except Conflict:
            other = self._session.draft.saved_by
            self._session.save(self.text.text())
            text = tr(
                "{user} changed the draft while you typed. Your text replaced theirs; Undo brings theirs back.",
                user=other,
            )
            self._session.page.message.say(text, Tone.MISSING)
        self._saved = self.text.text()

    def _show_position(self) -> None:
        line = self.text.textCursor().blockNumber() + 1
        text = tr(
            "Line {line}. The pathway, terms, ambiguities and scores are written here. It is saved as you type.",
            line=line,
        )
        self.position.setText(text)

    def _go_to_finding(self) -> None:
        if (finding := self.findings.current()) and finding.line and not self.text.hasFocus():
            cursor = QTextCursor(self.text.document().findBlockByNumber(finding.line - 1))
            cursor.movePosition(QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveMode.KeepAnchor)
            self.text.setTextCursor(cursor)
            self.text.centerCursor()
