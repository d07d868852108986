"""The frame of the screens before the record is open."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from ui.kit.dialogs.form import attempt
from ui.kit.widgets.brand import brand
from ui.kit.widgets.layouts import FocusGroup, LayoutItem, column, order_tabs, row, scrolling
from ui.kit.widgets.panels import Banner
from ui.pages.help.menu import HelpButton


class Screen(FocusGroup):
    entered = Signal(object)  # The Workspace, signed in.
    practice_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.error = Banner()
        self.help = HelpButton(lambda: self)

    def lay_out(self, *items: LayoutItem) -> None:
        middle = column(None, row(None, brand(40, "title"), None), *items, None, None, spacing=18, margin=20)
        self.setLayout(column(scrolling(middle), row(None, self.help, margin=8), spacing=0))
        order_tabs(self)

    def enter(self) -> None:
        """Raise InputError or WorkspaceError to stay."""
        raise NotImplementedError

    def submit(self) -> None:
        attempt(self.enter, self.error)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        else:
            super().keyPressEvent(event)
