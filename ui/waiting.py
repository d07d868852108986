"""Slow work that the user must wait for, during which the window is still drawn."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QWidget

from screener.watching import Progress
from ui.widgets.layouts import column
from ui.widgets.progress_line import ProgressLine, Watch
from ui.widgets.text import Label

T = TypeVar("T")

UNNOTICED_SECONDS, UNEXPLAINED_SECONDS = 0.05, 0.8
LOOK_MS = 15


def wait_for(parent: QWidget, title: str, work: Callable[[], T]) -> T:
    """Returns the work's result or raises its error. The work must touch no object of Qt's."""
    return _wait(parent, title, lambda _progress: work(), can_stop=False)


def wait_or_stop(parent: QWidget, title: str, work: Callable[[Progress], T]) -> T:
    """The same for work that reports its progress. Raises Cancelled if the user stops it."""
    return _wait(parent, title, work, can_stop=True)


class _WaitDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, watch: Watch, can_stop: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setWindowModality(Qt.WindowModality.ApplicationModal)
        self.setMinimumWidth(560)
        self.line = ProgressLine(can_stop=can_stop)
        self.setLayout(column(Label(title, "heading"), self.line, spacing=14, margin=22))
        self.line.follow(watch)
        self.line.show_state()
        self.setFocus()  # Not Stop, which an Enter typed ahead would press.

    def reject(self) -> None:
        """It stays until the work has ended."""
        if self.line.stop.isVisible():
            self.line.cancel()


def _wait(parent: QWidget, title: str, work: Callable[[Progress], T], *, can_stop: bool) -> T:
    watch = Watch()
    with ThreadPoolExecutor(max_workers=1) as worker:
        future = worker.submit(work, watch)
        if not wait([future], UNNOTICED_SECONDS).done:
            # Keys and clicks are held back meanwhile, so that nothing is started twice.
            QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
            _draw_until(future, QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents, UNEXPLAINED_SECONDS)
            QApplication.restoreOverrideCursor()
        if not future.done():
            dialog = _WaitDialog(parent, title, watch, can_stop)
            dialog.show()
            _draw_until(future, QEventLoop.ProcessEventsFlag.AllEvents, float("inf"))
            dialog.hide()
            dialog.setParent(None)
            dialog.deleteLater()
    return future.result()


def _draw_until(future: Future[Any], events: QEventLoop.ProcessEventsFlag, seconds: float) -> None:
    loop, timer, end = QEventLoop(), QTimer(interval=LOOK_MS), monotonic() + seconds
    timer.timeout.connect(lambda: loop.quit() if future.done() or monotonic() > end else None)
    timer.start()
    loop.exec(events)
    timer.stop()
