"""What a file leaves open, asked above its preview. A question stays once asked, so its answer can be changed."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QWidget

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.wording.phrases import bracketed
from screener.importers.choices import IGNORE, Choices
from screener.importers.labs.table import result_targets
from screener.importers.reading import FileContents
from screener.importers.referrals.columns import list_targets
from screener.importers.tables.columns import FileColumn, UnreadColumn
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import CheckBox, OneOf
from ui.kit.widgets.layouts import clear, column, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Label


class TargetBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not change a match."""
        event.ignore()


class MatchPicker(QWidget):
    chosen = Signal(str, str)  # What the file calls it, and the target; which is empty for "as Screener finds it".

    def __init__(self, hint: str) -> None:
        super().__init__()
        self._hint, self._key = hint, ""
        self.label, self.box = Label(hint, "muted"), TargetBox()
        self.box.setAccessibleName(tr("Read as"))
        self.box.setMinimumWidth(320)
        self.box.setMaxVisibleItems(18)
        self.box.activated.connect(self._activated)
        remark = Label(tr("Your matches are remembered once you import."), "small")
        self.setLayout(row(self.label, self.box, None, remark))

    def set_targets(self, targets: Mapping[str, str]) -> None:
        self.box.clear()
        for target, label in {"": tr("Whatever its name says"), IGNORE: tr("Nothing: ignore it"), **targets}.items():
            self.box.addItem(label, target)

    def show_match(self, key: str, name: str, target: str) -> None:
        """With no key, nothing is selected."""
        self._key = key
        self.label.setText(tr("Read “{name}” as", name=name[:50]) if key else self._hint)
        self.box.setVisible(bool(key))
        self.box.setCurrentIndex(max(self.box.findData(target), 0))

    def _activated(self) -> None:
        self.chosen.emit(self._key, self.box.currentData())


def column_targets(reading: FileContents) -> dict[str, str]:
    return result_targets() if reading.kind == "results" else list_targets(reading.protocol)


class ColumnsView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._targets: dict[str, str] = {}
        self._chosen: Mapping[str, str] = {}
        shown: list[Column[FileColumn]] = [
            Column(tr("Column"), lambda each: each.name, strong=True, order=lambda each: each.place),
            Column(tr("First value"), lambda each: each.sample[:200], muted=True, widest=220),
            Column(tr("Read as"), self._read_as, tone=_tone, widest=360),
            Column(tr("Why"), lambda each: each.fault or each.why_ignored, stretch=True),
        ]
        self.table = Table(tr("Columns"), shown, lambda each: each.key)
        self.picker = MatchPicker(tr("Select a column to change how it is read."))
        self.table.selected.connect(self._show_selected)
        self.setLayout(column((self.table, 1), self.picker))

    def show_reading(self, reading: FileContents) -> None:
        self._targets = column_targets(reading)
        self._chosen = reading.choices.columns
        self.picker.set_targets(self._targets)
        self.table.set_rows(sorted(reading.columns, key=lambda each: (not each.fault, bool(each.target))))

    def _read_as(self, each: FileColumn) -> str:
        label = self._targets.get(each.target, tr("Ignored"))
        return tr("{label}, in {unit}", label=label, unit=each.unit) if each.unit else label

    def _show_selected(self) -> None:
        if each := self.table.current():
            self.picker.show_match(each.key, each.name, self._chosen.get(each.key) or each.target)
        else:
            self.picker.show_match("", "", "")


def _tone(each: FileColumn) -> Tone:
    return Tone.BAD if each.fault else Tone.GOOD if each.target else Tone.MISSING if each.unconfirmed else Tone.NEUTRAL


_COLUMNS_AT_A_TIME = 2


class Questions(QWidget):
    answered = Signal()
    column_explained = Signal(str, str)  # the column's key, and what it is to be read as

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
        self._day: date | None = None
        self.hide()

    def ask_about(self, reading: FileContents) -> None:
        answers = {
            "date_order": {"day_first": tr("Day first"), "month_first": tr("Month first")},
            "decimal_mark": {"comma": tr("Decimal comma"), "point": tr("Decimal point")},
        }
        for topic, example in reading.undecided.items():
            if topic not in self.options:
                self.options[topic] = options = OneOf(example.cause, answers[topic], across=True)
                options.changed.connect(self.answered)
                self._add(example.cause + str(bracketed(*map(str, example.place[:1]))), options)
        for key in reading.unconfirmed:
            if key not in self.confirmations:
                fact = reading.protocol.catalog.facts[key]
                self.confirmations[key] = box = CheckBox(tr("Yes, every one in this file"))
                box.toggled.connect(self.answered)
                self._add(f"{fact.label}: {fact.confirm}", box)
        self._ask_about_columns(reading)
        if reading.has_undated_results and not self.results_date:
            self.results_date = DateEdit(tr("Collected on"), self._today)
            self.results_date.editingFinished.connect(self._take_date)
            self.results_date.picked.connect(self._take_date)
            self._date_row = self._add(_undated_question(), self.results_date)

    def _ask_about_columns(self, reading: FileContents) -> None:
        """A few at a time. An answer takes its question away, and can be changed on the Columns tab."""
        for banner in self._column_rows:
            self._rows.removeWidget(banner)
            banner.hide()
            banner.deleteLater()
        self.column_boxes, self._column_rows = {}, []
        for each in reading.columns_in_doubt[:_COLUMNS_AT_A_TIME]:
            self.column_boxes[each.key] = box = TargetBox()
            box.setAccessibleName(tr("Read “{name}” as", name=each.name))
            box.setPlaceholderText(tr("What does it hold?"))
            box.setFixedWidth(280)
            box.setMaxVisibleItems(18)
            for target, label in _answers_for_a_column(reading).items():
                box.addItem(label, target)
            box.activated.connect(partial(self._explain, each.key))
            self._column_rows.append(self._add(UnreadColumn(each).cause, box))
        self.setVisible(self._rows.count() > 0)

    def _explain(self, key: str, place: int) -> None:
        self.column_explained.emit(key, self.column_boxes[key].itemData(place))

    def applied_to(self, choices: Choices) -> Choices:
        order, mark = (
            self.options[topic].value if topic in self.options else "" for topic in ("date_order", "decimal_mark")
        )
        return replace(
            choices,
            date_order=None if not order else "day_first" if order == "day_first" else "month_first",
            decimal_mark=None if not mark else "comma" if mark == "comma" else "point",
            confirmed=frozenset(key for key, box in self.confirmations.items() if box.isChecked()),
            results_date=self._day,
        )

    def _take_date(self) -> None:
        try:
            day = self.results_date.day() if self.results_date else None
            self._date_row.say(_undated_question(), Tone.MISSING)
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
    return tr("Some results have no date, and are not taken without one. If all were collected on one day, give it.")
