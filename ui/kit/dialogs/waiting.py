"""Slow work that the user must wait for, during which the window is still drawn."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from time import monotonic
from typing import Self, TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from criteria.base.messages import tr
from screener.base.progress import Cancelled, Progress, Watch
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column
from ui.kit.widgets.panels import Banner, ProgressLine
from ui.kit.widgets.text import Label

T = TypeVar("T")

# After the first of these times the window is kept drawn, and after the second a dialog says what is going on.
UNNOTICED_SECONDS, UNEXPLAINED_SECONDS = 0.02, 0.8
LOOK_MS = 15


def wait_for(parent: QWidget, title: str, work: Callable[[], T]) -> T:
    """Runs the work on another thread, and returns its result or raises its error. It must not touch Qt."""
    with Wait(parent, title, can_stop=False) as waiting:
        return waiting.aside(lambda _progress: work())


def wait_or_stop(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T:
    """Like `wait_for`, for work that reports its progress. Raises Cancelled if the user stops it."""
    with Wait(parent, title) as waiting:
        return waiting.aside(work)


@contextmanager
def saving(outcome: Banner) -> Iterator[None]:
    """Shows in `outcome` if the block fails or is stopped."""
    with outcome.reporting():
        try:
            yield
        except Cancelled:
            outcome.say(tr("Stopped. Nothing was saved."), Tone.INFO)


class Wait:
    """A `Progress` for work that needs Qt and so must run on the window's thread. Each report redraws the window.

    Such work must not report from inside a transaction, because the window's timers would then run in it too. It is
    stopped if `parent` is hidden, as when the workspace locks, since its result must not be shown then.
    """

    def __init__(self, parent: QWidget, title: str, *, can_stop: bool = True) -> None:
        self._parent, self._title, self._can_stop = parent, title, can_stop
        self._was_visible = parent.isVisible()
        self._watch, self._began = Watch(), monotonic()
        self._next_look = self._began + UNNOTICED_SECONDS
        self._dialog: _WaitDialog | None = None

    def __enter__(self) -> Self:
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        return self

    def __exit__(self, *_: object) -> None:
        if self._dialog:
            self._dialog.hide()
            self._dialog.setParent(None)
            self._dialog.deleteLater()
        else:
            QApplication.restoreOverrideCursor()

    def __call__(self, step: str, done: int, total: int) -> None:
        self._watch(step, done, total)
        if monotonic() >= self._next_look:
            QApplication.processEvents(self._events())
            self._stop_if_put_away()
            self._next_look = monotonic() + LOOK_MS / 1000
            self._watch(step, done, total)

    def aside(self, work: Callable[[Progress], T]) -> T:
        """Runs a part of the work that does not touch Qt on another thread."""
        with ThreadPoolExecutor(max_workers=1) as worker:
            future = worker.submit(work, self._watch)
            wait([future], UNNOTICED_SECONDS)
            if not future.done() and not self._is_explained():
                self._draw_until(lambda: future.done() or self._is_explained())
            if not future.done():
                self._draw_until(future.done)
        return future.result()

    def _is_explained(self) -> bool:
        return monotonic() >= self._began + UNEXPLAINED_SECONDS

    def _events(self) -> QEventLoop.ProcessEventsFlag:
        """Until the dialog is up, keys and clicks are held back, so that nothing is started twice."""
        if self._dialog is None and self._is_explained():
            QApplication.restoreOverrideCursor()
            self._dialog = _WaitDialog(self._parent, self._title, self._watch, self._can_stop)
            self._dialog.show()
        kinds = QEventLoop.ProcessEventsFlag
        return kinds.AllEvents if self._dialog else kinds.ExcludeUserInputEvents

    def _stop_if_put_away(self) -> None:
        if self._can_stop and self._was_visible and not self._parent.isVisible():
            self._watch.stop.set()

    def _draw_until(self, is_over: Callable[[], bool]) -> None:
        loop, timer = QEventLoop(), QTimer(interval=LOOK_MS)
        timer.timeout.connect(lambda: loop.quit() if is_over() else self._stop_if_put_away())
        timer.start()
        loop.exec(self._events())
        timer.stop()


class _WaitDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, watch: Watch, can_stop: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setMinimumWidth(640)
        self.line = ProgressLine(can_stop=can_stop)
        self.setLayout(column(Label(title, "heading"), self.line, spacing=14, margin=22))
        self.line.follow(watch)
        self.line.show_state()
        self.setFocus()  # If Stop had the focus, an Enter that was typed ahead would press it.

    def reject(self) -> None:
        """Escape asks the work to stop. The dialog stays until it has."""
        if self.line.stop.isVisible():
            self.line.cancel()
