"""What the window asks of every page."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QMargins, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from criteria.base.messages import tr
from screener.base.progress import Cancelled, Progress
from screener.workspace import Workspace
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import FocusGroup, LayoutItem, column, order_tabs, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.progress_line import JobBar
from ui.kit.widgets.text import Button, ElidedLabel, Label

MARGINS = QMargins(20, 14, 20, 14)


class Page(FocusGroup):
    """To add one, subclass this and list it in `ui.shell.desk`."""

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


# A page that is read in the background, and only while it is on show.

T = TypeVar("T")


class SlowPage(Page):
    """Lay `task` and `stopped` out at the foot, where their coming and going moves no row."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.task = JobBar(tr("Reading the record"))
        self.stopped = Banner("", Tone.INFO, Button(tr("Try again"), self._try_again))

    def read(self, work: Callable[[Progress], T], show: Callable[[T], object]) -> None:
        def take(result: Callable[[], T]) -> None:
            with self.message.reporting():
                try:
                    found = result()
                except Cancelled:
                    self.put_away("")
                    self.stopped.say(tr("Stopped."))
                else:
                    show(found)

        self.stopped.clear()
        self.task.start(work, take)

    def put_away(self, why: str) -> None:
        """What is shown may be out of date, so it must be neither read nor printed as if it were not."""
        raise NotImplementedError

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # As when the window is minimized, after which nothing would refresh the page.
            self.task.abandon()

    def _try_again(self) -> None:
        self.setFocus()
        self.refresh()
