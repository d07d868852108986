"""All the lines of a list under review, with those that need the user at the top."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from criteria.base.errors import InputError
from criteria.base.messages import tr, trn
from criteria.cases.medications import Medication
from screener.importers.medications.lines import ONGOING, ListLine
from screener.importers.medications.review import LineState, ListReviewer, ReviewedLine
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import Overflow, clear, column, row
from ui.kit.widgets.panels import Banner, Card, Rule
from ui.kit.widgets.text import Button, Label
from ui.pages.candidate.pasting.line import SHARES, LineEditor
from ui.pages.candidate.record import OpenRecord


class LinesView(QWidget):
    reviewed_again = Signal()

    def __init__(self, record: OpenRecord) -> None:
        super().__init__()
        self._record = record
        self.reviewer = ListReviewer(record.protocol.catalog, record.today())
        self.editors: list[LineEditor] = []  # In the order of the list, which is not that on the screen.
        self.reviewed: list[ReviewedLine] = []
        self._shown: list[LineEditor] = []
        self._as_read: list[ListLine] = []
        self.start = DateEdit(tr("First dose of them all"), record.today, partial=True, future=True)
        self.stop = DateEdit(tr("Last dose of them all"), record.today, partial=True, future=True)
        self.give_start = Button(tr("Set all"), partial(self._give, self.start, "start"))
        self.give_stop = Button(tr("Set all"), partial(self._give, self.stop, "stop"))
        self.give_start.setAccessibleName(tr("Set their first dose"))
        self.give_stop.setAccessibleName(tr("Set their last dose"))
        self.start.returnPressed.connect(self.give_start.click)
        self.stop.returnPressed.connect(self.give_stop.click)
        self.all_ongoing = Button(tr("These are all ongoing"), self._call_ongoing)
        self.no_start = Banner("", Tone.MISSING, self.start, self.give_start)
        self.no_stop = Banner("", Tone.MISSING, self.all_ongoing, self.stop, self.give_stop)
        self._titles, self._rows = row(), column(spacing=4)
        body = column(self._rows, None)
        body.setContentsMargins(0, 4, 4, 0)
        self.area = Overflow(body, wraps=True)
        self.area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._titles.setContentsMargins(0, 0, 16, 4)
        card = Card(column(self._titles, Rule(), (self.area, 1), spacing=0), margin=10)
        self.setLayout(column(row((self.no_start, 2), (self.no_stop, 3)), (card, 1)))

    @property
    def is_edited(self) -> bool:
        return self._as_read != [editor.line for editor in self.editors]

    @property
    def on_record(self) -> list[Medication]:
        return [saved.item for saved in self._record.medications]

    def show_lines(self, lines: Sequence[ListLine]) -> None:
        """Edits are kept for each line that reads as before, as most do when a column is matched anew."""
        edits = {before: editor.line for before, editor in zip(self._as_read, self.editors, strict=True)}
        record, self._as_read = self._record, list(lines)
        clear(self._rows)
        self.editors = [
            LineEditor(edits.get(line, line), record.protocol.catalog, record.today, record.earlier_class)
            for line in lines
        ]
        states = [each.state for each in self.reviewer.review([each.line for each in self.editors], self.on_record)]
        # They are sorted only once, so that a line does not move away while it is being mended.
        self._shown = [self.editors[place] for place in sorted(range(len(lines)), key=states.__getitem__)]
        for editor in self._shown:
            self._rows.addWidget(editor)
            editor.edited.connect(self.review)
            editor.words.stepped.connect(partial(self._step, editor))
        self._write_titles()
        self.review()

    def _write_titles(self) -> None:
        clear(self._titles)
        for model in self.editors[:1]:
            titles = (tr("Take"), tr("As written"), "", tr("Understood as"))
            below = (model.taken, None, model.state, None)
            shares = iter(SHARES)
            for title, control in zip(titles, below, strict=True):
                label = Label(title, "small")
                if control:
                    label.setFixedWidth(control.minimumWidth())
                self._titles.addWidget(label, 0 if control else next(shares))

    def review(self) -> None:
        catalog, today = self._record.protocol.catalog, self._record.today()
        if (self.reviewer.catalog, self.reviewer.today) != (catalog, today):
            self.reviewer = ListReviewer(catalog, today)
        self.reviewed = self.reviewer.review([editor.line for editor in self.editors], self.on_record)
        for editor, reviewed in zip(self.editors, self.reviewed, strict=True):
            editor.show_review(reviewed)
        starts, stops = len(self._lacking("start")), len(self._lacking("stop"))
        words = trn("{count} line has no first dose.", "{count} lines have no first dose.", starts)
        self.no_start.say(words if starts else "", Tone.MISSING)
        words = trn("{count} line has no last dose.", "{count} lines have no last dose.", stops)
        ended = stops - sum(each.may_be_ongoing for each in self.reviewed)
        if ended:
            words = tr(
                "No last dose: {count}. May have ended: {ended}.",
                count=stops,
                ended=ended,
            )
        self.no_stop.say(words if stops else "", Tone.MISSING)
        self.all_ongoing.rename(tr("The others are ongoing") if ended else tr("These are all ongoing"))
        self.all_ongoing.setVisible(stops > ended)
        self.reviewed_again.emit()

    def enter(self) -> None:
        """Goes to the first line that keeps the list from being saved, or else to the top."""
        blocking = (each for each in self._shown if each.reviewed and each.reviewed.state <= LineState.IN_DOUBT)
        if editor := next(blocking, self._shown[0] if self._shown else None):
            editor.words.setFocus()

    def _lacking(self, key: str) -> list[LineEditor]:
        pairs = zip(self.editors, self.reviewed, strict=True)
        return [editor for editor, each in pairs if (each.lacks_start if key == "start" else each.lacks_stop)]

    def _give(self, field: DateEdit, key: str) -> None:
        try:
            day = field.value()
        except InputError as error:
            (self.no_start if key == "start" else self.no_stop).say(error.advice, Tone.BAD)
            day = None
        if day is None:
            field.setFocus()
            return
        field.clear()
        self._amend_all(self._lacking(key), **{key: str(day)})

    def _call_ongoing(self) -> None:
        pairs = zip(self.editors, self.reviewed, strict=True)
        self._amend_all([editor for editor, each in pairs if each.may_be_ongoing], stop=ONGOING)

    def _amend_all(self, editors: list[LineEditor], **changes: str) -> None:
        for editor in editors:
            editor.amend(**changes)
        self.review()

    def _step(self, editor: LineEditor, step: int) -> None:
        if 0 <= (place := self._shown.index(editor) + step) < len(self._shown):
            self._shown[place].words.setFocus()
