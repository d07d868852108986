"""Correcting what a column or a test was matched to."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QWidget

from criteria.base.messages import tr
from screener.importers import columns
from screener.importers.choices import IGNORE
from screener.importers.lab_columns import result_targets
from screener.importers.list_columns import list_targets
from screener.importers.reading import FileContents
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column, row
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
        shown: list[Column[columns.FileColumn]] = [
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

    def _read_as(self, each: columns.FileColumn) -> str:
        label = self._targets.get(each.target, tr("Ignored"))
        return tr("{label}, in {unit}", label=label, unit=each.unit) if each.unit else label

    def _show_selected(self) -> None:
        if each := self.table.current():
            self.picker.show_match(each.key, each.name, self._chosen.get(each.key) or each.target)
        else:
            self.picker.show_match("", "", "")


def _tone(each: columns.FileColumn) -> Tone:
    return Tone.BAD if each.fault else Tone.GOOD if each.target else Tone.MISSING if each.unconfirmed else Tone.NEUTRAL
