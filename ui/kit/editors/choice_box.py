"""A drop-down list that starts on no answer, that the wheel cannot change, and that never guesses at typing."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox

from criteria.base.messages import Message
from criteria.base.text import folded

_BLANK = 0
_LONGEST_TYPING = 60


def _meant(typed: str, labels: Mapping[int, str]) -> list[int]:
    """The labels that the typing could mean. A whole label is preferred to the start of one, and u can stand for µ."""
    whole = [index for index, label in labels.items() if label == typed]
    begun = [index for index, label in labels.items() if label.startswith(typed)]
    return whole or begun or [index for index, label in labels.items() if label.replace("μ", "u").startswith(typed)]


class ChoiceBox(QComboBox):
    """Typing selects a choice only if it can mean no other. Qt's own search would stay on "mg/dL" for "mEq/L".

    Typing that selects nothing stays on show. With `passes_typing` it also becomes the value, so that the code which
    reads the form can accept or refuse it.
    """

    def __init__(self, name: str, choices: Mapping[str, Message | str], *, passes_typing: bool = False) -> None:
        super().__init__()
        self._passes_typing, self._typed = passes_typing, ""
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.addItem("", "")
        for value, label in choices.items():
            self.addItem(str(label), value)
        self.currentIndexChanged.connect(lambda: self._show_unlisted(""))

    def text(self) -> str:
        return str(self.currentData())

    def setText(self, value: str) -> None:
        # A stored value that is not in the list, such as a dose in tablets, must survive when its row is corrected.
        self._choose(max(self.findData(value), _BLANK), value)

    def setReadOnly(self, read_only: bool) -> None:
        self.setEnabled(not read_only)

    def end_word(self) -> None:
        self._typed = ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        letter, is_command = event.text(), event.modifiers() == Qt.KeyboardModifier.ControlModifier
        if event.key() in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._take(self._typed[:-1])
        elif letter and letter.isprintable() and not is_command and (self._typed or letter != " "):
            self._take((self._typed + letter)[:_LONGEST_TYPING])
        else:
            if letter or event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
                self.end_word()
            super().keyPressEvent(event)

    def _take(self, typed: str) -> None:
        self._typed = typed
        labels = {index: folded(self.itemText(index)) for index in range(_BLANK + 1, self.count())}
        meant = _meant(folded(typed), labels) if folded(typed) else []
        self._choose(meant[0] if len(meant) == 1 else _BLANK, typed)
        self.activated.emit(self.currentIndex())

    def _choose(self, index: int, text: str) -> None:
        self.setCurrentIndex(index)
        self._show_unlisted(text if index == _BLANK else "")

    def _show_unlisted(self, text: str) -> None:
        if self.count() and self.itemText(_BLANK) != text:
            self.setItemText(_BLANK, text)
            self.setItemData(_BLANK, text if self._passes_typing else "")

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.end_word()
        super().focusInEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()
