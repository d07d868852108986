"""The controls with which the user says how a file is to be read.

`Questions` asks what must be settled before an import. `MatchPicker` lets the user change what any column or test was
matched to.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QWidget

from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import Message, data_text, tr
from screener.importers.choices import IGNORE, Choices, Undecided
from screener.importers.labs.headings import result_targets
from screener.importers.reading import FileContents
from screener.importers.referrals.columns import list_targets
from screener.importers.tables.columns import UnreadColumn
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import CheckBox, OneOf
from ui.kit.widgets.layouts import clear, column, holding, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Button, Label

_COLUMNS_AT_A_TIME = 2
_MOST_DATES = 3


class TargetBox(QComboBox):
    def __init__(self, name: str) -> None:
        super().__init__(maxVisibleItems=18)
        self.setAccessibleName(name)

    def set_targets(self, targets: Mapping[str, Message | str]) -> None:
        self.clear()
        for target, label in targets.items():
            self.addItem(str(label), target)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past the box must not change a match."""
        event.ignore()


class MatchPicker(QWidget):
    chosen = Signal(str, str)  # The key of the column or test, and its target. An empty target undoes a match.

    def __init__(self, hint: str) -> None:
        super().__init__()
        self._hint, self._key = hint, ""
        self.label, self.box = Label(hint, "muted"), TargetBox(tr("Read as"))
        self.box.setFixedWidth(280)
        self.box.activated.connect(self._activated)
        self.box.setToolTip(tr("Your matches are remembered once you import."))
        self.setLayout(row(self.label, self.box, None))

    def set_targets(self, targets: Mapping[str, Message | str]) -> None:
        self.box.set_targets({"": tr("Whatever its name says"), IGNORE: tr("Nothing: ignore it"), **targets})

    def show_match(self, key: str = "", name: str = "", target: str = "") -> None:
        """Call it with no arguments when nothing is selected."""
        self._key = key
        self.label.setText(tr("Read “{name}” as", name=name[:40]) if key else self._hint)
        self.box.setVisible(bool(key))
        self.box.setCurrentIndex(max(self.box.findData(target), 0))

    def _activated(self) -> None:
        self.chosen.emit(self._key, self.box.currentData())


def column_targets(reading: FileContents) -> dict[str, str]:
    return result_targets() if reading.kind == "results" else list_targets(reading.protocol)


class Questions(QWidget):
    """The banners above the preview. A question stays once it is asked, so that its answer can be changed."""

    answered = Signal()
    column_explained = Signal(str, str)  # The column's key, and what it is to be read as.

    def __init__(self, today: Callable[[], date]) -> None:
        super().__init__()
        self._today = today
        self._rows = column(spacing=6)
        self.setLayout(self._rows)
        self.forget()

    def forget(self) -> None:
        clear(self._rows)
        self.options: dict[str, OneOf] = {}
        self.confirmations: dict[str, CheckBox] = {}
        self.column_boxes: dict[str, TargetBox] = {}
        self._column_rows: list[Banner] = []
        self.results_date: DateEdit | None = None
        self.printed_dates: list[Button] = []
        self._day: date | None = None
        self.hide()

    @property
    def has_any(self) -> bool:
        return self._rows.count() > 0

    def ask_about(self, reading: FileContents) -> None:
        for example in reading.undecided.values():
            self.ask_which_way(example)
        for key in reading.unconfirmed:
            if key not in self.confirmations:
                fact = reading.protocol.catalog.facts[key]
                self.confirmations[key] = box = CheckBox(tr("Yes, every one in this file"))
                box.toggled.connect(self.answered)
                self._add(f"{data_text(fact.label)}: {data_text(fact.confirm)}", box)
        self._ask_about_columns(reading)
        if reading.has_undated_results and not self.results_date:
            self.results_date = DateEdit(tr("Collected on"), self._today)
            self.results_date.editingFinished.connect(self._take_date)
            self.results_date.picked.connect(self._take_date)
            self._printed_row = row(spacing=4)
            answers = holding(column(row(None, self.results_date), self._printed_row, spacing=0))
            self._date_row = self._add(_undated_question(), answers)
        if reading.has_undated_results and reading.source.format == "pdf":
            self._offer_printed_dates(reading)

    def _offer_printed_dates(self, reading: FileContents) -> None:
        from screener.importers.pdf.printed_dates import printed_dates  # PDFium is large, and only a PDF needs it.

        clear(self._printed_row)
        days = printed_dates(reading.source.data, reading.choices.date_order)
        days = [day for day in days if day <= self._today() and day.isoformat() != reading.patient.born]
        latest = sorted(days, reverse=True)[:_MOST_DATES]
        self.printed_dates = [Button(show_day(day), partial(self._take_printed, day), "link") for day in latest]
        for each in (Label(tr("On the page:"), "muted"), *self.printed_dates) if latest else ():
            self._printed_row.addWidget(each)

    def _take_printed(self, day: date) -> None:
        assert self.results_date
        self.results_date.set_value(day)
        self._take_date()

    def ask_which_way(self, example: Undecided) -> None:
        answers = {
            "date_order": {"day_first": tr("Day first"), "month_first": tr("Month first")},
            "decimal_mark": {"comma": tr("Decimal comma"), "point": tr("Decimal point")},
        }
        if example.topic not in self.options:
            self.options[example.topic] = options = OneOf(example.cause, answers[example.topic], across=True)
            options.changed.connect(self.answered)
            cause, place = example.cause, example.place
            banner = self._add(tr("{text} ({detail})", text=cause, detail=place[0]) if place else cause, options)
            options.changed.connect(lambda: banner.say(banner.text(), Tone.INFO))

    def _ask_about_columns(self, reading: FileContents) -> None:
        """Unlike the others, these questions go away when answered. The Columns tab can change the answer."""
        for banner in self._column_rows:
            self._rows.removeWidget(banner)
            banner.hide()
            banner.deleteLater()
        self.column_boxes, self._column_rows = {}, []
        for each in reading.columns_in_doubt[:_COLUMNS_AT_A_TIME]:
            self.column_boxes[each.key] = box = TargetBox(tr("Read “{name}” as", name=each.name))
            box.setPlaceholderText(tr("What does it hold?"))
            box.setFixedWidth(280)
            box.set_targets(_answers_for_a_column(reading))
            box.activated.connect(partial(self._explain, each.key))
            self._column_rows.append(self._add(UnreadColumn(each).cause, box))
        self.setVisible(self.has_any)

    def _explain(self, key: str, place: int) -> None:
        self.column_explained.emit(key, self.column_boxes[key].itemData(place))

    def applied_to(self, choices: Choices) -> Choices:
        answers: dict[str, Any] = {topic: options.value or None for topic, options in self.options.items()}
        confirmed = frozenset(key for key, box in self.confirmations.items() if box.isChecked())
        return replace(choices, confirmed=confirmed, results_date=self._day, **answers)

    def _take_date(self) -> None:
        try:
            day = self.results_date.day() if self.results_date else None
            settled = tr("The results without a date were collected on this day.")
            self._date_row.say(*((settled, Tone.INFO) if day else (_undated_question(), Tone.MISSING)))
        except InputError as error:
            day = None
            self._date_row.say(error.advice, Tone.BAD)
        if day != self._day:
            self._day = day
            self.answered.emit()

    def _add(self, text: str, answer: QWidget) -> Banner:
        banner = Banner(text, Tone.MISSING, answer)
        self._rows.addWidget(banner)
        self.show()
        return banner


def _answers_for_a_column(reading: FileContents) -> dict[str, str]:
    """The likely ones come first: a flag or a specimen, or else a detail of a result that the list has."""
    taken = {each.target for each in reading.columns} - {"flag", "comment"}
    free = {target: label for target, label in column_targets(reading).items() if target not in taken}
    likely = [each for each in free if each in ("flag", "comment", "specimen", "status") or each.split()[0] in taken]
    return {IGNORE: tr("Nothing that matters: ignore it")} | {target: free[target] for target in likely} | free


def _undated_question() -> str:
    return tr("On which day were the results without a date collected? They are not taken until you say.")
