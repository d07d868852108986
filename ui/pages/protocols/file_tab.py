"""The draft as its file, with what lint finds in it."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from criteria.authoring.lint import LintFinding, Severity
from criteria.base.messages import tr
from screener.base.errors import Conflict
from ui.kit.dialogs.form import attempt
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Label
from ui.pages.protocols.draft_session import Session
from ui.pages.protocols.text_box import TextBox

SAVE_AFTER_MS = 1500


def findings_table(name: str) -> Table[LintFinding]:
    columns: list[Column[LintFinding]] = [
        Column(tr("Kind"), lambda each: _kind(each)[1], tone=lambda each: _kind(each)[0]),
        Column(tr("Line"), lambda each: str(each.line or ""), order=lambda each: each.line or 0),
        Column(tr("Where"), lambda each: each.subject, strong=True),
        Column(tr("Finding"), lambda each: each.text, stretch=True),
    ]
    return Table(name, columns, lambda each: each)


def _kind(finding: LintFinding) -> tuple[Tone, str]:
    return (Tone.BAD, tr("Error")) if finding.severity is Severity.ERROR else (Tone.MISSING, tr("Warning"))


class FileTab(QWidget):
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
