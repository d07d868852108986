"""Filters, search boxes and groups of options."""

from collections.abc import Callable, Iterable, Mapping

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QRadioButton,
    QStyle,
    QStyleOptionComboBox,
)

from criteria.base.text import folded
from ui.kit.widgets.layouts import FocusGroup, column, row
from ui.kit.widgets.text import TextField, no_mnemonic

NARROWEST_FILTER = 120


class Filter(QComboBox):
    """A drop-down list that starts on its first choice. Use `ChoiceBox` for a clinical answer, which must not."""

    def __init__(self, name: str, choices: Mapping[str, str], on_change: Callable[[], object] = lambda: None) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents, maxVisibleItems=18)
        self.setAccessibleName(name)
        self.offer(choices)
        self._on_change = on_change
        self.currentIndexChanged.connect(self._changed)

    def offer(self, choices: Mapping[str, str]) -> None:
        """Changes the choices without calling `on_change`. What was chosen stays chosen if it is still offered."""
        if list(choices.items()) != [(self.itemData(each), self.itemText(each)) for each in range(self.count())]:
            chosen = self.value
            with QSignalBlocker(self):
                self.clear()
                for value, label in choices.items():
                    self.addItem(label, str(value))
                self.choose(chosen)

    @property
    def value(self) -> str:
        return str(self.currentData() or "")

    def text(self) -> str:
        """The label of the choice, or "" for the one that filters nothing."""
        return self.currentText() if self.value else ""

    def choose(self, value: str) -> None:
        self.setCurrentIndex(max(self.findData(str(value)), 0))

    def minimumSizeHint(self) -> QSize:
        """The longest choice must not keep the whole page from being made narrower."""
        size = super().minimumSizeHint()
        return QSize(min(size.width(), NARROWEST_FILTER), size.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """A choice that does not fit ends in "…". Qt would cut it off unmarked."""
        option, box = QStyleOptionComboBox(), QStyle.ComplexControl.CC_ComboBox
        self.initStyleOption(option)
        room = self.style().subControlRect(box, option, QStyle.SubControl.SC_ComboBoxEditField, self).width()
        if self.width() < self.sizeHint().width():
            option.currentText = self.fontMetrics().elidedText(option.currentText, Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            self.style().drawComplexControl(box, option, painter, self)
            self.style().drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option, painter, self)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.sizeHint().width())
        super().showPopup()

    def _changed(self) -> None:
        self._on_change()


class SearchField(TextField):
    went_down = Signal()

    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__(name, placeholder)
        self.setClearButtonEnabled(True)
        self.setMinimumWidth(240)

    def matches(self, *texts: str) -> bool:
        words = self.text().split()
        whole = folded(" ".join(texts)) if words else ""
        return all(folded(word) in whole for word in words)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.went_down.emit()
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)


def described(*filters: Filter | QLineEdit) -> str:
    """The filters in use, for the head of a printed list."""
    return " · ".join(f"{each.accessibleName()}: {each.text()}" for each in filters if each.text())


class CheckBox(QCheckBox):
    def __init__(self, text: str, *, checked: bool = False) -> None:
        super().__init__(no_mnemonic(text))
        self.setAccessibleName(text)
        self.setChecked(checked)


class OneOf(FocusGroup):
    """Radio buttons, none of which is chosen at first."""

    changed = Signal()

    def __init__(self, name: str, choices: Mapping[str, str], *, across: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons = {str(value): QRadioButton(no_mnemonic(label)) for value, label in choices.items()}
        group = QButtonGroup(self)
        for button, label in zip(self.buttons.values(), choices.values(), strict=True):
            button.setAccessibleName(label)
            group.addButton(button)
        group.buttonToggled.connect(self.changed)
        buttons = self.buttons.values()
        self.setLayout(row(*buttons, None, spacing=14) if across else column(*buttons, spacing=2))

    @property
    def value(self) -> str:
        return next((value for value, button in self.buttons.items() if button.isChecked() and button.isEnabled()), "")

    def choose(self, value: str) -> None:
        self.buttons[value].setChecked(True)


class SomeOf(FocusGroup):
    changed = Signal()

    def __init__(self, name: str, choices: Mapping[str, str], chosen: Iterable[str] = ()) -> None:
        super().__init__()
        self.setAccessibleName(name)
        ticked = set(chosen)
        self.boxes = {str(value): CheckBox(label, checked=value in ticked) for value, label in choices.items()}
        for box in self.boxes.values():
            box.toggled.connect(self.changed)
        self.setLayout(column(*self.boxes.values(), spacing=2))

    @property
    def values(self) -> list[str]:
        return [value for value, box in self.boxes.items() if box.isChecked()]
