"""What the window asks of every page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from PySide6.QtCore import QMargins, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.errors import WorkspaceError
from screener.base.progress import Cancelled, Progress
from screener.workspace import Workspace
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import FocusGroup, LayoutItem, column, order_tabs, row
from ui.kit.widgets.panels import Banner, JobBar
from ui.kit.widgets.text import Button, ElidedLabel, Label

T = TypeVar("T")

MARGINS = QMargins(20, 14, 20, 14)


class Page(FocusGroup):
    """To add a page, subclass this, write `load`, and list the class in `ui.shell.desk`."""

    open_requested = Signal(int)
    field_requested = Signal(int, str, str)  # The attempt, a key that a criterion needs, and the checkpoint.
    attaching_requested = Signal(int, object)  # The attempt, and a Source that is to be attached to it.

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.message = Banner()
        self.subtitle = ElidedLabel(role="muted")
        self._load_error = ""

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

    def load(self) -> None:
        """Query the workspace and show what it says.

        It can be called at any moment, so it must not move the focus or overwrite what is being typed.
        """
        raise NotImplementedError

    def refresh(self) -> None:
        """Load the page because the user asked for something: it has come into view, or a filter was changed."""
        self.message.clear()
        self.follow()

    def follow(self) -> None:
        """Load the page because the record changed. What it has just told the user, such as "Saved", stays up."""
        with self._loading():
            self.load()

    @contextmanager
    def _loading(self) -> Iterator[None]:
        """Show an error of the block, and take down the error of an earlier load."""
        if self._load_error and self.message.text() == self._load_error:
            self.message.clear()
        try:
            yield
        except (WorkspaceError, InputError) as error:
            self._load_error = str(error)
            self.message.say(self._load_error, Tone.BAD)


class SlowPage(Page):
    """A page whose `load` calls `read`, which queries in the background and only while the page is on show.

    Lay `task` and `stopped` out at the foot, where their coming and going moves no row.
    """

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.task = JobBar(tr("Reading the record"))
        self.stopped = Banner("", Tone.INFO, Button(tr("Try again"), self._try_again))
        self._is_behind = False

    def read(self, work: Callable[[Progress], T], show: Callable[[T], object]) -> None:
        def take(result: Callable[[], T]) -> None:
            with self._loading():
                try:
                    found = result()
                except Cancelled:
                    self.put_away("")
                    self.stopped.say(tr("Stopped."))
                else:
                    show(found)
            if self._is_behind:
                self.follow()

        self._is_behind = False
        self.stopped.clear()
        self.task.start(work, take)

    def refresh(self) -> None:
        self.task.abandon()
        self.stopped.clear()
        super().refresh()

    def follow(self) -> None:
        """Load again, but let a running read finish first: if each change restarted it, frequent changes would keep it
        from ever finishing. If the user stopped the read, do not restart it.
        """
        self._is_behind = self.task.is_running
        if not self._is_behind and not self.stopped.text():
            super().follow()

    def put_away(self, why: str) -> None:
        """Hide or disable what is on show, which may be out of date, so that nobody reads or prints it."""
        raise NotImplementedError

    def hideEvent(self, event: QHideEvent) -> None:
        # Minimizing the window is spontaneous. The read goes on then, as nothing would start it again afterwards.
        if not event.spontaneous():
            self.task.abandon()

    def _try_again(self) -> None:
        self.setFocus()
        self.refresh()
