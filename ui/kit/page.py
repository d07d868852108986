"""What the window asks of every page."""

from PySide6.QtCore import QMargins, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from screener.workspace import Workspace
from ui.kit.widgets.layouts import FocusGroup, LayoutItem, column, order_tabs, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import ElidedLabel, Label

MARGINS = QMargins(20, 14, 20, 14)


class Page(FocusGroup):
    """To add one, subclass this and list it in `ui.shell.sections`."""

    open_requested = Signal(int)
    field_requested = Signal(int, str, str)  # The attempt, a key that a criterion needs, and the checkpoint.
    saved = Signal()  # The window answers by refreshing itself and the page.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.message = Banner()
        self.subtitle = ElidedLabel(role="muted")

    def lay_out(self, title: str, actions: tuple[QWidget, ...], *body: LayoutItem) -> None:
        heading = row(Label(title, "title"), (self.subtitle, 1), *actions, spacing=10)
        self.subtitle.setContentsMargins(6, 5, 0, 0)
        self.setAccessibleName(title)
        self.setLayout(column(heading, self.message, *body, spacing=10))
        self.setContentsMargins(MARGINS)
        order_tabs(self)

    def showEvent(self, event: QShowEvent) -> None:
        if self.focusWidget() is None:
            self.setFocus()  # Or the stack would give the focus to the first button, and not to `first_stop`.

    def ask(self, dialog: QDialog) -> None:
        dialog.accepted.connect(self.saved)
        dialog.open()

    def load(self) -> None:
        """Query the workspace and show what it says."""
        raise NotImplementedError

    def refresh(self) -> None:
        with self.message.reporting():
            self.load()
