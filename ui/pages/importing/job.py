"""Slow work with a bar that shows how far it is, and a way to stop it."""

from collections.abc import Callable
from threading import Event
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from criteria.translation import tr
from screener.importers.progress import Cancelled, Progress
from ui.background import Task
from ui.widgets.layouts import row
from ui.widgets.text import Button, Label

T = TypeVar("T")


class _Watch:
    """All that the worker touches, so that it never holds an object of Qt's."""

    def __init__(self) -> None:
        self.stop = Event()
        self.state = (tr("Reading the file"), 0, 0)

    def __call__(self, step: str, done: int, total: int) -> None:
        if self.stop.is_set():
            raise Cancelled
        self.state = step, done, total


class JobBar(QWidget):
    """Shown once the work has lasted long enough to be noticed."""

    def __init__(self) -> None:
        super().__init__()
        self._task, self._watch = Task(self), _Watch()
        self._timer = QTimer(self, interval=150)
        self._timer.timeout.connect(self._show_state)
        self.step, self.bar, self.stop = Label(role="muted"), QProgressBar(), Button(tr("Stop"), self.cancel)
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName(tr("Progress"))
        self.step.setMinimumWidth(300)
        self.setLayout(row(self.step, (self.bar, 1), self.stop, spacing=12))
        self.hide()

    @property
    def is_running(self) -> bool:
        return self._task.is_running

    def start(self, work: Callable[[Progress], T], then: Callable[[Callable[[], T]], object]) -> None:
        """`then` gets a function that returns the work's result or raises its error, which may be Cancelled."""
        watch = self._watch = _Watch()

        def finish(result: Callable[[], T]) -> None:
            self._timer.stop()
            self.hide()
            then(result)

        self._task.start(lambda: work(watch), finish)
        self._timer.start()

    def cancel(self) -> None:
        self._watch.stop.set()

    def _show_state(self) -> None:
        step, done, total = self._watch.state
        self.step.setText(tr("{step}: {done:,} of {total:,}", step=step, done=done, total=total) if total else step)
        self.bar.setRange(0, total)
        self.bar.setValue(min(done, total))
        self.show()
