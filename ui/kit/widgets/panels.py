"""Cards, banners and what a list shows when it is empty."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QFrame, QWidget

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.errors import WorkspaceError
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import LayoutItem, column, row
from ui.kit.widgets.text import Button, Label


class PracticeStrip(QFrame):
    """The strip across the window that keeps the practice workspace from being mistaken for the real one."""

    def __init__(self, reset: Callable[[], object], leave: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "practice")
        self.reset, self.leave = Button(tr("Reset…"), reset, "link"), Button(tr("Leave practice"), leave, "link")
        warning = Label(tr("Every patient here is synthetic. Enter no real ones."))
        layout = row(Label(tr("PRACTICE"), "strong"), warning, None, self.reset, self.leave, spacing=12)
        layout.setContentsMargins(20, 1, 14, 1)
        self.setLayout(layout)


class Card(QFrame):
    """A framed panel. More can be added to its `body` later."""

    def __init__(self, *items: LayoutItem, title: str = "", margin: int = 16) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.body = column(*([Label(title, "heading", wrap=True)] if title else []), *items, margin=margin)
        self.setLayout(self.body)


class Banner(QFrame):
    """A message inside a page, which is hidden while it has nothing to say. `extras` stand at its right."""

    def __init__(self, text: str = "", tone: Tone = Tone.INFO, *extras: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self._symbol, self._label = Badge(), Label(wrap=True)
        self._label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(row(self._symbol, (self._label, 1), *extras, margin=8))
        self.say(text, tone)

    def say(self, text: str, tone: Tone = Tone.INFO) -> None:
        self.tone = tone
        self._label.setText(text)
        self._symbol.set(tone)
        self.setAccessibleName(text)
        restyle(self, tone=tone)
        # Showing a widget that has no parent yet would flash a window of its own.
        if not text or self.parentWidget():
            self.setVisible(bool(text))
        if self.isVisible() and QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))

    def clear(self) -> None:
        self.say("")

    def text(self) -> str:
        return self._label.text()

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Catches any error in the block that the user can act on, and shows it here."""
        self.clear()
        try:
            yield
        except (WorkspaceError, InputError) as error:
            self.say(str(error), Tone.BAD)


class EmptyState(Card):
    def __init__(self, title: str = "", advice: str = "", *extras: QWidget) -> None:
        self.title, self.advice = Label(title, "heading"), Label(advice, "muted", wrap=True)
        for label in (self.title, self.advice):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        super().__init__(None, self.title, self.advice, row(None, *extras, None), None)

    def say(self, title: str, advice: str) -> None:
        self.title.setText(title)
        self.advice.setText(advice)


class Rule(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "rule")
