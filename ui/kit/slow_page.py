"""A page that is read in the background, and only while it is on show."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtGui import QHideEvent

from criteria.base.messages import tr
from screener.base.progress import Cancelled, Progress
from screener.workspace import Workspace
from ui.kit.page import Page
from ui.kit.theme import Tone
from ui.kit.widgets.job_bar import JobBar
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Button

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
