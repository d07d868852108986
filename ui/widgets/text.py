"""Labels, buttons and tooltips that show text as it is: Qt would read HTML and mnemonics into it."""

import re
from collections.abc import Callable
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton


class Label(QLabel):
    """`role` is title, heading, strong, muted, small or error."""

    def __init__(self, text: str = "", role: str = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        self.setText(text)


class Button(QPushButton):
    """`role` is primary, danger or link. Enter presses it while it has the focus."""

    def __init__(self, text: str, on_click: Callable[[], object] | None = None, role: str = "") -> None:
        super().__init__()
        self.rename(text)
        self.setProperty("role", role)
        self.setAutoDefault(False)
        self._on_click = on_click
        self.clicked.connect(self._run)

    def rename(self, text: str) -> None:
        self.setText(no_mnemonic(text))
        self.setAccessibleName(text.removesuffix("…"))

    def give_shortcut(self, keys: str) -> None:
        self.setShortcut(QKeySequence(keys))
        self.setToolTip(self.shortcut().toString(QKeySequence.SequenceFormat.NativeText))

    def _run(self) -> None:
        if self._on_click:
            self._on_click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class TextField(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", *, secret: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        if secret:
            self.setEchoMode(QLineEdit.EchoMode.Password)


def no_mnemonic(text: str) -> str:
    """For the text of buttons, tabs and menu items."""
    return text.replace("&", "&&")


def unbroken_dates(text: str) -> str:
    """A line would otherwise wrap inside 03-Apr-2026."""
    return re.sub(r"(?<=\d)-(?=[^\W\d]{3}-)|(?<=[^\W\d])-(?=\d{4})", "-\N{WORD JOINER}", text)


def plain_tooltip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""
