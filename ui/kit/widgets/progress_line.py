"""How far slow work has got, and a way to stop it."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from criteria.base.messages import tr
from screener.base.progress import Progress, Watch
from ui.kit.background import Task, Then
from ui.kit.widgets.layouts import row
from ui.kit.widgets.text import Button, Label

T = TypeVar("T")
_STEPS = 1000


class ProgressLine(QWidget):
    """It appears only once the work has lasted long enough to be noticed."""

    def __init__(self, *, can_stop: bool = True) -> None:
        super().__init__()
        self._watch = Watch()
        self._timer = QTimer(self, interval=150)
        self._timer.timeout.connect(self.show_state)
        self.step, self.bar, self.stop = Label(role="muted"), QProgressBar(), Button(tr("Stop"), self.cancel)
        self.bar.setTextVisible(False)
        self.bar.setAccessibleName(tr("Progress"))
        self.step.setMinimumWidth(300)
        self.setLayout(row(self.step, (self.bar, 1), self.stop, spacing=12))
        self.stop.setVisible(can_stop)
        self.hide()

    def follow(self, watch: Watch) -> None:
        self._watch = watch
        self._timer.start()

    def finish(self) -> None:
        self._timer.stop()
        self.hide()

    def cancel(self) -> None:
        self._watch.stop.set()

    def show_state(self) -> None:
        step, done, total = self._watch.state
        self.step.setText(tr("{step}: {done:,} of {total:,}", step=step, done=done, total=total) if total else step)
        self.step.setVisible(bool(step))
        self.bar.setRange(0, _STEPS if total else 0)
        self.bar.setValue(_STEPS * min(done, total) // total if total else 0)
        self.show()


class JobBar(ProgressLine):
    """Runs one job at a time in the background, and shows its progress."""

    def __init__(self, first_step: str, *, is_chore: bool = False) -> None:
        super().__init__()
        self._first_step, self._task = first_step, Task(self, is_chore=is_chore)

    @property
    def is_running(self) -> bool:
        return self._task.is_running

    def start(self, work: Callable[[Progress], T], then: Then[T]) -> None:
        """Any job that is still running is abandoned."""

        def finish(result: Callable[[], T]) -> None:
            self.finish()
            then(result)

        self.follow(self._task.start_afresh(work, finish, self._first_step))

    def abandon(self) -> None:
        self._task.abandon()
        self.finish()
