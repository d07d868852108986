"""Slow work, kept off the thread that draws the window."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer

T = TypeVar("T")

_WORKER = ThreadPoolExecutor(max_workers=1)
# Backing up a large record takes a minute, and no list should queue behind it.
_CHORE_WORKER = ThreadPoolExecutor(max_workers=1)


class Task(QObject):
    """One piece of work at a time. Asking from a timer means that the worker never touches an object of Qt's."""

    def __init__(self, parent: QObject, *, is_chore: bool = False) -> None:
        super().__init__(parent)
        self._worker = _CHORE_WORKER if is_chore else _WORKER
        self._running: tuple[Future[Any], Callable[[Callable[[], Any]], object]] | None = None
        self._timer = QTimer(self, interval=25)
        self._timer.timeout.connect(self._look)

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def start(self, work: Callable[[], T], then: Callable[[Callable[[], T]], object]) -> None:
        """`then` gets a function that returns the work's result or raises its error."""
        if not self.is_running:
            self._running = self._worker.submit(work), then
            self._timer.start()

    def _look(self) -> None:
        if self._running and self._running[0].done():
            (future, then), self._running = self._running, None
            self._timer.stop()
            then(future.result)


def after_the_rest(work: Callable[[], object]) -> None:
    """For tidying up, which nobody waits for."""
    _WORKER.submit(work)


def finish_all() -> None:
    for worker in (_WORKER, _CHORE_WORKER):
        worker.submit(lambda: None).result()
