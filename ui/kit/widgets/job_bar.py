"""Slow work with a bar that shows how far it is, and a way to stop it."""

from collections.abc import Callable
from typing import TypeVar

from screener.base.progress import Progress
from ui.kit.background import Task, Then
from ui.kit.widgets.progress_line import ProgressLine

T = TypeVar("T")


class JobBar(ProgressLine):
    def __init__(self, first_step: str, *, is_chore: bool = False) -> None:
        super().__init__()
        self._first_step, self._task = first_step, Task(self, is_chore=is_chore)

    @property
    def is_running(self) -> bool:
        return self._task.is_running

    def start(self, work: Callable[[Progress], T], then: Then[T]) -> None:
        """In place of any work that is still running."""

        def finish(result: Callable[[], T]) -> None:
            self.finish()
            then(result)

        self.follow(self._task.start_afresh(work, finish, self._first_step))

    def abandon(self) -> None:
        self._task.abandon()
        self.finish()
