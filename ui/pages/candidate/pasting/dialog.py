"""The dialog: paste a list or choose a table, review its lines, and save them all at once."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QStackedWidget, QWidget

from criteria.base.errors import InputError
from criteria.base.messages import tr, trn
from screener.base.errors import WorkspaceError
from screener.base.progress import Progress, counted
from screener.importers.choices import IGNORE, Choices, Undecided
from screener.importers.medications.headings import medication_targets
from screener.importers.medications.reading import ListContents
from screener.importers.medications.review import LineState
from screener.importers.source import Source
from ui.kit.dialogs.form import ConfirmDialog, ask_file
from ui.kit.dialogs.waiting import saving, wait_or_stop
from ui.kit.editors.entry_text import with_dots
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import CheckBox, Filter
from ui.kit.widgets.layouts import column, holding, order_tabs, resize_within_screen, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Button, ElidedLabel, Label, TextField
from ui.pages.candidate.citing import CiteBox
from ui.pages.candidate.pasting.line import state_label
from ui.pages.candidate.pasting.lines import LinesView
from ui.pages.candidate.record import OpenRecord
from ui.pages.importing.dropping import DropTarget, Offered, offered
from ui.pages.importing.preview import ColumnsView
from ui.pages.importing.questions import Questions, TargetBox

_WIDTH, _BESIDE_A_PAGE, _HEIGHT = 1340, 690, 720
_LONGEST_SHOWN = 200_000  # A longer text is read without being put in the box, which would take minutes to lay it out.


class ListBox(QPlainTextEdit):
    """A file, or a list that is pasted while the box is empty, goes straight on to its review."""

    received = Signal(object)

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasUrls()

    def insertFromMimeData(self, source: QMimeData) -> None:
        content, text = offered(source), source.text()
        is_whole = self.document().isEmpty() and "\n" in text.strip()
        if isinstance(content, Path) or is_whole or len(text) > _LONGEST_SHOWN:
            self.received.emit(content if isinstance(content, Path) else text)
        else:
            self.insertPlainText(text)


class ListDialog(QDialog):
    """Give it the candidate's page as its parent. A field of the form may be rebuilt while the dialog is open."""

    def __init__(self, parent: QWidget, record: OpenRecord) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("Medications of {number}", number=record.view.number))
        self._record, self._choices = record, Choices()
        self._source: Source | None = None
        self.reading: ListContents | None = None
        # A list that is typed from a document leaves that in view, until the review needs the room.
        self._is_beside_a_page = record.citing is not None
        self._build_controls()
        self._lay_out()
        self._connect()
        self._turn_to(self._entry)
        resize_within_screen(self, QSize(_BESIDE_A_PAGE if self._is_beside_a_page else _WIDTH, _HEIGHT))

    def _build_controls(self) -> None:
        self.box = ListBox(tabChangesFocus=True)
        self.box.setAccessibleName(tr("The list"))
        self.box.setPlaceholderText(tr("prednisone 20 mg po daily since 1 Oct 2025"))
        self.file_name, self.summary = ElidedLabel(role="muted"), ElidedLabel(role="strong")
        self.sheet = Filter(tr("Sheet"), {})
        self.choose_file = Button(tr("Choose a file…"), self._ask_for_file)
        self.choose_file.give_shortcut("Ctrl+O")
        self.show_columns = Button(tr("Columns"), self._switch_view)
        self.start_again = Button(tr("Start again"), self._ask_to_start_again)
        self.message, self.refusal, self.questions = Banner(), Banner(), Questions(self._record.today)
        self.answer = TargetBox(tr("What does it hold?"))
        self.answer.setPlaceholderText(self.answer.accessibleName())
        self.answer.setFixedWidth(280)
        self.column_question = Banner("", Tone.MISSING, self.answer)
        self.is_theirs = CheckBox(tr("This list is of {number}", number=self._record.view.number))
        self.whose = Banner("", Tone.MISSING, self.is_theirs)
        self.lines, self.columns = LinesView(self._record), ColumnsView()
        self.columns.picker.box.setToolTip("")
        self.source = TextField(tr("Source document"), tr("Source document"))
        self.source.setFixedWidth(220)
        self.cite = CiteBox(self._record)
        self.go_on = Button("", self._go_on, "primary")
        self.go_on.setToolTip(QKeySequence("Ctrl+Return").toString(QKeySequence.SequenceFormat.NativeText))
        self.cancel = Button(tr("Cancel"), self.reject)

    def _lay_out(self) -> None:
        advice = tr(
            "Paste one order a line, in English or Chinese, or a spreadsheet's cells with their headings. "
            "Nothing is saved until you have reviewed it."
        )
        self._entry = holding(column(Label(advice, "muted", wrap=True), (self.box, 1)))
        self._stack = QStackedWidget()
        for page in (self._entry, self.lines, self.columns):
            self._stack.addWidget(page)
        self.file_name.setContentsMargins(6, 5, 0, 0)
        buttons = (self.sheet, self.show_columns, self.start_again, self.choose_file)
        self._head = row(Label(self.windowTitle(), "title"), (self.file_name, 1), *buttons)
        self._foot = row((self.summary, 1), self.cite, self.source, self.go_on, self.cancel, spacing=12)
        self._banners = column(self.message, self.questions, self.column_question, self.whose, spacing=6)
        self.setLayout(column(self._head, self._banners, (self._stack, 1), self.refusal, self._foot, margin=14))

    def _connect(self) -> None:
        # This is queued, since the box must be done with its paste or drop before it is hidden.
        self.box.received.connect(self.take, Qt.ConnectionType.QueuedConnection)
        DropTarget(self).dropped.connect(self._take_dropped)
        self.sheet.activated.connect(self._choose_sheet)
        self.questions.answered.connect(self._read)
        self.answer.activated.connect(self._explain_column)
        self.columns.picker.chosen.connect(self._match)
        self.is_theirs.toggled.connect(self.refusal.clear)
        self.lines.reviewed_again.connect(self._sum_up)
        self._record.reloaded.connect(self.lines.review)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self, self.go_on.click)

    def take(self, content: Offered) -> None:
        """A file, or the text of a list."""
        if isinstance(content, str) and len(content) <= _LONGEST_SHOWN:
            self.box.setPlainText(content)
        self._forget()
        self.cite.box.setChecked(isinstance(content, str))  # A file is its own source.
        with self.message.reporting():
            content = Source.pasted(content) if isinstance(content, str) else content
            self._source = Source.of_file(content) if isinstance(content, Path) else content
        self._read()

    def reject(self) -> None:
        if self._holds_work:
            self._ask_to_discard(tr("Close without saving?"), tr("The list has not been saved."), self._close)
        else:
            self._close()

    def _close(self) -> None:
        super().reject()

    @property
    def _holds_work(self) -> bool:
        if self.lines.reviewed and all(each.state is LineState.PRESENT for each in self.lines.reviewed):
            return False
        return bool(self.lines.reviewed or self.box.toPlainText().strip())

    def _ask_to_discard(self, title: str, intro: str, then: Callable[[], object]) -> None:
        question = ConfirmDialog(self, title, tr("Discard"), intro, lambda: None)
        question.accepted.connect(then)
        question.open()

    def _ask_to_start_again(self) -> None:
        self._unless_edited(self._forget)

    def _take_dropped(self, content: Offered) -> None:
        if self._holds_work:
            intro = tr("The list that is here has not been saved.")
            self._ask_to_discard(tr("Take another list?"), intro, partial(self.take, content))
        else:
            self.take(content)

    def _unless_edited(self, then: Callable[[], object]) -> None:
        if self.lines.is_edited:
            self._ask_to_discard(tr("Start again?"), tr("Your changes to the lines would be lost."), then)
        else:
            then()

    def _forget(self) -> None:
        """Goes back to the box, which still has any text that was pasted."""
        self._source, self._choices, self.reading = None, Choices(), None
        self.questions.forget()
        self.is_theirs.setChecked(False)
        for banner in (self.message, self.column_question, self.whose):
            banner.clear()
        self.lines.show_lines([])
        self._turn_to(self._entry)

    def _ask_for_file(self) -> None:
        kinds = tr("Tables and lists ({patterns});;All files (*)", patterns="*.csv *.tsv *.txt *.xlsx")
        ask_file(self, self.windowTitle(), kinds, self.take)

    def _choose_sheet(self) -> None:
        chosen = self.sheet.value
        self.sheet.choose(self.reading.sheet if self.reading else "")
        self._unless_edited(partial(self._read_sheet, chosen))

    def _read_sheet(self, name: str) -> None:
        self._choices = Choices(sheet=name)
        self.is_theirs.setChecked(False)
        self._read()

    def _explain_column(self) -> None:
        if asked := next((each for each in self.reading.columns if each.fault), None) if self.reading else None:
            self._match(asked.key, self.answer.currentData())

    def _match(self, key: str, target: str) -> None:
        self._choices = replace(self._choices, columns={**self._choices.columns, key: target})
        self._read()

    def _read(self) -> None:
        if source := self._source:
            with saving(self.message):
                read = partial(self._read_aside, source, self.questions.applied_to(self._choices))
                self._show(wait_or_stop(self, tr("Reading the list"), read))

    def _read_aside(self, source: Source, choices: Choices, progress: Progress) -> ListContents:
        reading = self._record.workspace.imports.read_medications(self._record.attempt_id, source, choices, progress)
        # Finding the nearest names of unknown drugs is slow. The reviewer remembers them for the window's thread.
        for line in counted(reading.lines, tr("Reading the list"), progress):
            self.lines.reviewer.review([line], [])
        return reading

    def _show(self, reading: ListContents) -> None:
        self.reading, error = reading, reading.error
        self.sheet.offer({name: name for name in reading.sheets})
        self.sheet.choose(reading.sheet)
        self.columns.show_columns(reading.columns, medication_targets(), reading.choices.columns)
        asked = next((each for each in reading.columns if each.fault), None)
        self.column_question.say(asked.fault if asked else "", Tone.MISSING)
        self.answer.set_targets({IGNORE: tr("Nothing that matters: ignore it"), **medication_targets()})
        self.answer.setCurrentIndex(-1)
        words = tr("Nothing on record shows that the list's patient ({said}) is this candidate.", said=reading.whose)
        self.whose.say(words if reading.whose and not error else "", Tone.MISSING)
        if error is None:
            self.message.say(" ".join(reading.notes))
            self.lines.show_lines(reading.lines)
        elif isinstance(error, Undecided):
            self.questions.ask_which_way(error)
            if self.questions.options[error.topic].value:
                self.message.say(error.advice, Tone.BAD)
        elif not asked:
            self.message.say(str(error), Tone.BAD)
        self._turn_to(self.lines if error is None else self.columns if reading.columns else self._entry)
        if asked:
            self.answer.setFocus()
        elif isinstance(error, Undecided):
            self.questions.options[error.topic].setFocus()

    def _switch_view(self) -> None:
        self._turn_to(self.columns if self._stack.currentWidget() is self.lines else self.lines)

    def _turn_to(self, page: QWidget) -> None:
        reading = self.reading
        self._stack.setCurrentWidget(page)
        self.file_name.setText(reading.source.name if reading else "")
        self.sheet.setVisible(bool(reading and reading.sheets[1:]))
        self.show_columns.setVisible(bool(reading and reading.columns and not reading.error))
        self.show_columns.rename(tr("Columns") if page is self.lines else tr("Back to the lines"))
        self.start_again.setVisible(page is not self._entry)
        self.choose_file.setVisible(page is self._entry)
        self.source.setVisible(page is self.lines)
        self._sum_up()
        order_tabs(self._head, self._banners, page, self._foot)
        if page is not self._entry and self._is_beside_a_page:
            self._is_beside_a_page = False
            resize_within_screen(self, QSize(_WIDTH, self.height()))
        if page is self.lines:
            self.lines.enter()
        else:
            (self.box if page is self._entry else self.columns.table).setFocus()

    def _sum_up(self) -> None:
        page, reviewed = self._stack.currentWidget(), self.lines.reviewed
        self.refusal.clear()
        counts, rows = Counter(each.state for each in reviewed), sum(len(each.new) for each in reviewed)
        parts = (f"{state_label(state)}: {counts[state]}" for state in LineState if counts[state])
        self.summary.setText(with_dots(*parts) if page is self.lines else "")
        self.go_on.rename(tr("Review") if page is self._entry else trn("Save {count} row", "Save {count} rows", rows))
        self.go_on.setVisible(page is not self.columns)
        self.go_on.setEnabled(
            page is self._entry or (page is self.lines and any(each <= LineState.NEW for each in counts))
        )

    def _go_on(self) -> None:
        if self._stack.currentWidget() is self._entry:
            self.take(self.box.toPlainText())
        elif held := sum(each.state <= LineState.IN_DOUBT for each in self.lines.reviewed):
            words = trn(
                "Nothing is saved yet: {count} line must be corrected, checked or left out.",
                "Nothing is saved yet: {count} lines must be corrected, checked or left out.",
                held,
            )
            self.refusal.say(words, Tone.BAD)
            self.lines.enter()
        elif self.whose.text() and not self.is_theirs.isChecked():
            self.refusal.say(tr("Check whose list this is, and tick the box."), Tone.BAD)
            self.is_theirs.setFocus()
        else:
            self._save()

    def _save(self) -> None:
        document = self.source.text().strip()
        rows = (row for each in self.lines.reviewed for row in each.new)
        try:
            self._record.save_medications(
                replace(each, source="; ".join(filter(None, (document, each.source))), cites=self.cite.citation)
                for each in rows
            )
        except (InputError, WorkspaceError) as error:
            self._record.reload()  # Someone else may have changed the list, which the lines are then compared with.
            self.refusal.say(str(error), Tone.BAD)
        else:
            self._record.reloaded.disconnect(self.lines.review)
            self.accept()
            self._record.reload()
