"""A drop-down list that starts on no answer and that the wheel cannot change."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox


class ChoiceBox(QComboBox):
    def __init__(self, name: str, choices: Mapping[str, str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.addItem("", "")
        for value, label in choices.items():
            self.addItem(label, value)

    def text(self) -> str:
        return str(self.currentData())

    def setText(self, value: str) -> None:
        # A value from elsewhere, such as a dose in tablets, must survive a correction of its row.
        if self.findData(value) < 0:
            self.addItem(value, value)
        self.setCurrentIndex(self.findData(value))

    def setReadOnly(self, read_only: bool) -> None:
        self.setEnabled(not read_only)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.view().keyboardSearch("")  # A letter typed for the row before is not the start of this word.
        super().focusInEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
