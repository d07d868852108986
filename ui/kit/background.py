"""Slow work, kept off the thread that draws the window."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer

from criteria.base.messages import tr
from screener.base.progress import Cancelled, Progress, Watch, unwatched

T = TypeVar("T")
Then = Callable[[Callable[[], T]], object]
"""Called on the window's thread when work ends, with a function that returns the result or raises the error.

The error is `Cancelled` if the work was stopped.
"""

_LOOK_MS = 25
_WORKER = ThreadPoolExecutor(max_workers=1)
# Backing up a large record takes a minute, and no list should queue behind it.
_CHORE_WORKER = ThreadPoolExecutor(max_workers=1)
# A page of a document can be slow to draw too, and must not wait for a backup.
_DRAWING_WORKER = ThreadPoolExecutor(max_workers=1)
_unfinished: dict[Future[Any], Watch] = {}


class _Running(NamedTuple):
    future: Future[Any]
    watch: Watch
    then: Then[Any]


class Task(QObject):
    """Runs one piece of work at a time. A timer looks for its end, so the worker never touches an object of Qt's."""

    def __init__(self, parent: QObject, *, is_chore: bool = False, is_drawing: bool = False) -> None:
        super().__init__(parent)
        self._worker = _CHORE_WORKER if is_chore else _DRAWING_WORKER if is_drawing else _WORKER
        self._running: _Running | None = None
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def start(self, work: Callable[[], T], then: Then[T]) -> None:
        """Does nothing if earlier work is still running."""
        if not self.is_running:
            self.start_afresh(lambda _progress: work(), then)

    def start_afresh(self, work: Callable[[Progress], T], then: Then[T], first_step: str = "") -> Watch:
        """Abandons any earlier work that is still running."""
        self.abandon()
        watch = Watch(tr("Waiting for other work to end"))

        def begin() -> T:
            watch(first_step, 0, 0)
            return work(watch)

        future = self._worker.submit(begin)
        _unfinished[future] = watch
        future.add_done_callback(_unfinished.pop)
        self._running = _Running(future, watch, then)
        self._timer.start()
        return watch

    def abandon(self) -> None:
        """Stop the work, and tell nobody how it ended."""
        if self._running:
            self._running.watch.stop.set()
        self._running = None
        self._timer.stop()

    def _look(self) -> None:
        if self._running:
            future, watch, then = self._running
            if future.done() or (watch.stop.is_set() and future.cancel()):
                self._running = None
                self._timer.stop()
                then(_raise_cancelled if future.cancelled() else future.result)


def _raise_cancelled() -> None:
    raise Cancelled


def after_the_rest(work: Callable[[], object]) -> None:
    """Queue work whose result nobody needs, such as tidying up."""
    _WORKER.submit(work)


def finish_all(progress: Progress = unwatched) -> None:
    """Wait until no work is running. If `progress` raises Cancelled, all of it is told to stop first."""
    ends = [worker.submit(lambda: None) for worker in (_WORKER, _CHORE_WORKER, _DRAWING_WORKER)]
    while wait(ends, _LOOK_MS / 1000).not_done:
        unfinished = _unfinished.copy()
        try:
            progress(*next((watch.state for future, watch in unfinished.items() if future.running()), ("", 0, 0)))
        except Cancelled:
            for watch in unfinished.values():
                watch.stop.set()
