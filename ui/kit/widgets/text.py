"""Labels, buttons and tooltips that show text as it is. Qt's own would read `<b>` as HTML and `&` as a shortcut."""

import re
from collections.abc import Callable
from html import escape

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QKeySequence, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QToolTip


class Label(QLabel):
    """`role` is title, heading, strong, muted, small or error."""

    def __init__(self, text: str = "", role: str = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        self.setText(text)


class ElidedLabel(Label):
    """One line that ends in "…" when room is short. Its tooltip then has the whole text."""

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def shown_text(self) -> str:
        if self.width() >= self.sizeHint().width():
            return self.text()
        return self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.contentsRect().width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawText(self.contentsRect(), self.alignment(), self.shown_text())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and not self.toolTip() and self.shown_text() != self.text():
            QToolTip.showText(event.globalPos(), plain_tooltip(self.text()), self)
            return True
        return super().event(event)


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
    """Keeps an `&` in the text of a button, tab or menu item from being taken for a shortcut."""
    return text.replace("&", "&&")


def unbroken_dates(text: str) -> str:
    """Keeps a line from wrapping in the middle of a date such as 03-Apr-2026."""
    return re.sub(r"(?<=\d)-(?=[^\W\d]{3}-)|(?<=[^\W\d])-(?=\d{4})", "-\N{WORD JOINER}", text)


def proper_units(text: str) -> str:
    """Turns "131 10^9/L", as files and stored sentences spell it, into "131 × 10⁹/L"."""

    def proper(found: re.Match[str]) -> str:
        power = "10" + "".join("⁰¹²³⁴⁵⁶⁷⁸⁹"[int(digit)] for digit in found[2])
        return f" × {power}" if found[1] else power

    return re.sub(r"((?<=\d) )?\b10\^([0-9]+)(?=/)", proper, text) if "10^" in text else text


def typeset(sentence: str) -> str:
    """A sentence that may quote results, as it is best read on screen."""
    return proper_units(unbroken_dates(sentence))


def plain_tooltip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>" if text else ""
