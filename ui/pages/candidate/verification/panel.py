"""The list of an attempt's values, which a monitor works down with the source document beside it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr, trn
from criteria.wording.phrases import limits_text
from screener.queries.monitoring import ENTRY_KEY, QUERY_KEY, CheckState, SourceLine
from screener.queries.views import criterion_heading
from ui.kit.dialogs.form import BlankField, FormDialog, required_text
from ui.kit.editors.entry_text import flagged_label
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import Filter
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, ElidedLabel, Label, TextField
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.verification.line_detail import LineDetail

_TONES = {
    CheckState.CHANGED: Tone.MISSING,
    CheckState.CHECKED: Tone.GOOD,
    CheckState.QUERIED: Tone.REVIEW,
    CheckState.ANSWERED: Tone.INFO,
    CheckState.CLOSED: Tone.NEUTRAL,
}
_COMMAND_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Backspace, Qt.Key.Key_Delete, Qt.Key.Key_Q)


class _ValueTable(Table[SourceLine]):
    pressed_key = Signal(int)
    entered_by_key = Signal()

    def __init__(self, record: OpenRecord) -> None:
        def state(line: SourceLine) -> str:
            return tr("Not sent") if line.identity in record.unsent else line.state.label

        def tone(line: SourceLine) -> Tone | None:
            return Tone.MISSING if line.identity in record.unsent else _TONES.get(line.state)

        def value(line: SourceLine) -> str:
            return flagged_label(result) if (result := record.result_with_id(line.entry_id)) else line.value

        def limits(line: SourceLine) -> str:
            return str(limits_text(result)) if (result := record.result_with_id(line.entry_id)) else ""

        columns: list[Column[SourceLine]] = [
            Column(tr("State"), state, tone=tone, muted=True),
            Column(tr("Item"), lambda line: line.subject, stretch=True, narrowest=140),
            Column(tr("Value"), value, stretch=True, narrowest=160, strong=True),
            Column(tr("Date"), lambda line: line.day, optional=True),
            Column(tr("Source"), _source_text, tone=_source_tone, widest=190, optional=True),
            Column(tr("Decides"), lambda line: ", ".join(line.decides), widest=120, muted=True, optional=True),
            Column(tr("Limits"), limits, widest=160, muted=True, optional=True),
        ]
        super().__init__(tr("Values and their sources"), columns, lambda line: line.identity)
        self.when_empty = tr("Nothing has been entered yet.")
        record.unsaved_changed.connect(self._show_unsent)

    def _show_unsent(self) -> None:
        if self.isVisible():
            self._fit_columns()
            self.viewport().update()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.TabFocusReason:
            self.entered_by_key.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _COMMAND_KEYS or event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():  # A key that is held down must not tick values that nobody has looked at.
            self.pressed_key.emit(event.key())


def _source_text(line: SourceLine) -> str:
    return line.source or (tr("No source") if line.lacks_source and line.decides else "")


def _source_tone(line: SourceLine) -> Tone | None:
    return Tone.MISSING if line.lacks_source and line.decides else None


class VerificationPanel(QWidget):
    def __init__(self, record: OpenRecord) -> None:
        super().__init__()
        self._record = record
        self._shown: object = None  # What the list was read from.
        self._is_refreshing = False
        self.setAccessibleName(tr("Source verification"))
        self.tally = ElidedLabel(role="muted")
        self.ask = Button(tr("Query a criterion…"), lambda: CriterionQueryDialog(self, record).open(), "link")
        self.table, self.detail = _ValueTable(record), LineDetail(record)
        self.hints = ElidedLabel(tr("Space checks and goes on · Backspace takes it back · Q writes a query"), "small")
        self.table.selected.connect(self._chosen)
        self.table.clicked.connect(self.detail.open_source)
        self.table.opened.connect(lambda: self.detail.open_source(is_asked_for=True))
        self.table.entered_by_key.connect(self.detail.open_source)
        self.table.pressed_key.connect(self._take_key)
        self.detail.checked.connect(self._go_on)
        self.detail.sourced.connect(self._go_to_next_without_source)
        self.detail.finished.connect(self.table.setFocus)
        head = row(Label(tr("Source verification"), "heading"), (self.tally, 1), spacing=10)
        self.setLayout(column(head, (self.table, 1), self.detail, row((self.hints, 100), None, self.ask), spacing=6))
        record.reloaded.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def refresh(self) -> None:
        """It follows the record only while it is on show, since that takes an assessment at every checkpoint."""
        record, view = self._record, self._record.view
        if not self.isVisible() or self._shown == (view.head, view.today):
            return
        lines = self.table.rows
        with self.detail.problem.reporting():
            lines, self._shown = record.workspace.monitoring.lines(record.attempt_id), (view.head, view.today)
        self._is_refreshing = True
        self.table.set_rows(lines)
        if self.table.current() is None:
            unsent = [at for at, line in enumerate(lines) if line.identity in record.unsent]
            unchecked = [at for at, line in enumerate(lines) if line.state is not CheckState.CHECKED]
            self.table.selectRow([*unsent, *unchecked, 0][0])
        self._is_refreshing = False
        self.detail.show_line(self.table.current())
        deciding = [line for line in lines if line.decides]
        done = sum(line.state is CheckState.CHECKED for line in deciding)
        words = trn(
            "{done} of {count} deciding value checked",
            "{done} of {count} deciding values checked",
            len(deciding),
            done=done,
        )
        self.tally.setText(words if deciding else "")
        self.ask.setVisible(self.detail.may_verify)
        self.hints.setVisible(self.detail.may_verify)

    def go_to(self, key: str) -> None:
        """`key` is that of a query, to reply to, or of an entry, to give it a source."""
        for line in self.table.rows:
            if key in (f"{ENTRY_KEY}{line.entry_id}", *(f"{QUERY_KEY}{each.id}" for each in line.queries)):
                self.table.select(line.identity)
        self.table.setFocus(Qt.FocusReason.TabFocusReason)
        (self.detail.start_writing if key.startswith(QUERY_KEY) else self.detail.start_naming)()

    def _chosen(self) -> None:
        if not self._is_refreshing:
            self.detail.show_line(self.table.current())
            self.detail.open_source()
            # The detail may have grown, and taken the room of the very row that was chosen.
            if layout := self.layout():
                layout.activate()
            self.table.scrollTo(self.table.currentIndex())

    def _take_key(self, key: int) -> None:
        if key == Qt.Key.Key_Q:
            self.detail.start_writing()
        elif self.detail.may_verify:
            (self.detail.check if key == Qt.Key.Key_Space else self.detail.uncheck)()

    def _go_on(self) -> None:
        self.table.selectRow(min(self.table.currentIndex().row() + 1, len(self.table.rows) - 1))

    def _go_to_next_without_source(self) -> None:
        below = self.table.rows[self.table.currentIndex().row() :]
        if following := next((line for line in below if line.lacks_source and line.decides), None):
            self.go_to(f"{ENTRY_KEY}{following.entry_id}")


class CriterionQueryDialog(FormDialog):
    def __init__(self, panel: VerificationPanel, record: OpenRecord) -> None:
        intro = tr("For what is not in the list, such as a criterion whose evidence was never entered.")
        super().__init__(panel, tr("Query a criterion"), tr("Raise the query"), intro, width=620)
        self._record = record
        criteria = {code: criterion_heading(each) for code, each in record.protocol.criteria.items()}
        self.criterion, self.question = Filter(tr("Criterion"), {"": "", **criteria}), TextField(tr("Question"))
        self.form.add(self.criterion)
        self.form.add(self.question, tr("Kept in the audit trail. Leave out the patient's name."))

    def save(self) -> None:
        if not self.criterion.value:
            raise BlankField(self.criterion, tr("Choose a criterion."))
        record, text = self._record, required_text(self.question)
        query_id = record.workspace.monitoring.query_criterion(record.attempt_id, self.criterion.value, text)
        record.reload()
        record.query_wanted.emit(f"{QUERY_KEY}{query_id}")
