"""The mark that nobody can take for the real record."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from criteria.base.messages import tr
from ui.kit.widgets.layouts import row
from ui.kit.widgets.text import Button, Label


class PracticeStrip(QFrame):
    def __init__(self, reset: Callable[[], object], leave: Callable[[], object]) -> None:
        super().__init__()
        self.setProperty("role", "practice")
        self.reset, self.leave = Button(tr("Reset…"), reset, "link"), Button(tr("Leave practice"), leave, "link")
        warning = Label(tr("Every patient here is synthetic. Enter no real ones."))
        layout = row(Label(tr("PRACTICE"), "strong"), warning, None, self.reset, self.leave, spacing=12)
        layout.setContentsMargins(20, 1, 14, 1)
        self.setLayout(layout)
