"""All the lines of a list under review, with those that need the user at the top.

An editor is slow to make. So a long list opens with its first lines, and the others follow while it is being read.
Counting, Set all and saving never wait for them: they go by the lines, whether or not each has its editor yet.
"""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from criteria.base.errors import InputError
from criteria.base.messages import tr, trn
from criteria.cases.medications import Medication
from screener.importers.medications.lines import ONGOING, ListLine
from screener.importers.medications.review import LineState, ListReviewer, ReviewedLine
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import Overflow, clear, column, order_tabs, row
from ui.kit.widgets.panels import Banner, Card, Rule
from ui.kit.widgets.text import Button, Label
from ui.pages.candidate.pasting.line import SHARES, LineEditor, amended
from ui.pages.candidate.record import OpenRecord

_FIRST_EDITORS, _EDITORS_AT_A_TIME = 16, 3


class LinesView(QWidget):
    reviewed_again = Signal()

    def __init__(self, record: OpenRecord) -> None:
        super().__init__()
        self._record = record
        self.reviewer = ListReviewer(record.protocol.catalog, record.today())
        # A line's *place* is its index in the list, which is not its order on the screen.
        self.editors: dict[int, LineEditor] = {}  # By place, from the top of the screen down.
        self.reviewed: list[ReviewedLine] = []
        self._lines: list[ListLine] = []
        self._order: list[int] = []  # The places, from the top of the screen down.
        self._more = QTimer(self, interval=0)
        self._more.timeout.connect(lambda: self._build(len(self.editors) + _EDITORS_AT_A_TIME))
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
        return self._as_read != self._lines

    @property
    def on_record(self) -> list[Medication]:
        return [saved.item for saved in self._record.medications]

    def show_lines(self, lines: Sequence[ListLine]) -> None:
        """Edits are kept for each line that reads as before, as most do when a column is matched anew."""
        edits = dict(zip(self._as_read, self._lines, strict=True))
        self._as_read, self._lines = list(lines), [edits.get(line, line) for line in lines]
        clear(self._rows)
        self.editors = {}
        self.review()
        # They are sorted only once, so that a line does not move away while it is being mended.
        self._order = sorted(range(len(lines)), key=lambda place: self.reviewed[place].state)
        self._more.start()
        self._build(_FIRST_EDITORS)
        self._write_titles()

    def _build(self, count: int) -> None:
        """Makes sure that this many lines from the top have their editors."""
        record, chain = self._record, list(self.editors.values())[-1:]
        for place in self._order[len(self.editors) : count]:
            editor = LineEditor(self._lines[place], record.protocol.catalog, record.today, record.earlier_class)
            self.editors[place] = editor
            self._rows.addWidget(editor)
            editor.show_review(self.reviewed[place])
            editor.edited.connect(partial(self._take_edit, place))
            editor.words.stepped.connect(partial(self._step, place))
            editor.show()
            chain.append(editor)
        order_tabs(*chain)
        if len(self.editors) == len(self._order):
            self._more.stop()

    def _take_edit(self, place: int) -> None:
        self._lines[place] = self.editors[place].line
        self.review()

    def _write_titles(self) -> None:
        clear(self._titles)
        for model in list(self.editors.values())[:1]:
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
        self.reviewed = self.reviewer.review(self._lines, self.on_record)
        for place, editor in self.editors.items():
            editor.show_review(self.reviewed[place])
        starts, stops = len(self._lacking("start")), len(self._lacking("stop"))
        words = trn("{count} line has no first dose.", "{count} lines have no first dose.", starts)
        self.no_start.say(words if starts else "", Tone.MISSING)
        words = trn("{count} line has no last dose.", "{count} lines have no last dose.", stops)
        ended = stops - sum(each.may_be_ongoing for each in self.reviewed)
        if 0 < ended < stops:
            words = tr("No last dose: {count}. To check: {ended}.", count=stops, ended=ended)
        self.no_stop.say(words if stops else "", Tone.MISSING)
        self.all_ongoing.rename(tr("The others are ongoing") if ended else tr("These are all ongoing"))
        self.all_ongoing.setVisible(stops > ended)
        self.reviewed_again.emit()

    def enter(self) -> None:
        """Goes to the first line that keeps the list from being saved, or else to the top."""
        blocking = (rank for rank, place in enumerate(self._order) if self.reviewed[place].state <= LineState.IN_DOUBT)
        self._go_to(next(blocking, 0))

    def _go_to(self, rank: int) -> None:
        if 0 <= rank < len(self._order):
            self._build(rank + 1)
            self.editors[self._order[rank]].words.setFocus()

    def _lacking(self, key: str) -> list[int]:
        lines = enumerate(self.reviewed)
        return [place for place, each in lines if (each.lacks_start if key == "start" else each.lacks_stop)]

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
        self._amend_all([place for place, each in enumerate(self.reviewed) if each.may_be_ongoing], stop=ONGOING)

    def _amend_all(self, places: list[int], **changes: str) -> None:
        for place in places:
            self._lines[place] = amended(self._lines[place], **changes)
            if place in self.editors:
                self.editors[place].amend(**changes)
        self.review()

    def _step(self, place: int, step: int) -> None:
        self._go_to(self._order.index(place) + step)
