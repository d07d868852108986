"""Slow work with a bar that shows how far it is, and a way to stop it."""

from collections.abc import Callable
from typing import TypeVar

from criteria.translation import tr
from screener.watching import Progress
from ui.background import Task
from ui.widgets.progress_line import ProgressLine, Watch

T = TypeVar("T")


class JobBar(ProgressLine):
    def __init__(self) -> None:
        super().__init__()
        self._task = Task(self)

    @property
    def is_running(self) -> bool:
        return self._task.is_running

    def start(self, work: Callable[[Progress], T], then: Callable[[Callable[[], T]], object]) -> None:
        """`then` gets a function that returns the work's result or raises its error, which may be Cancelled."""
        watch = Watch(tr("Reading the file"))

        def finish(result: Callable[[], T]) -> None:
            self.finish()
            then(result)

        self._task.start(lambda: work(watch), finish)
        self.follow(watch)
