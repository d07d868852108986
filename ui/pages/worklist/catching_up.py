"""What stands in for the worklist while many of its rows are worked out again, as they are each morning."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar

from criteria.base.messages import tr
from screener.base.errors import WorkspaceError
from screener.queries.worklist import Worklist
from ui.kit.background import Task
from ui.kit.widgets.panels import EmptyState

UNNOTICED_ROWS = 8


class CatchingUp(EmptyState):
    """It works a few rows at a time and only while on show, so leaving the page stops it and loses nothing."""

    advanced = Signal()
    failed = Signal(str)

    def __init__(self, worklist: Worklist) -> None:
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setFixedWidth(360)
        self.bar.setAccessibleName(tr("Progress"))
        super().__init__(tr("Bringing the list up to date"), "", self.bar)
        self._worklist, self._task, self._total = worklist, Task(self), 0
        self.hide()

    def go_on(self) -> bool:
        """False once what is left can be worked out without anyone noticing."""
        left = self._worklist.outdated()
        is_behind = left > UNNOTICED_ROWS
        self._total = max(self._total, left) if is_behind else 0
        self.setVisible(is_behind)
        if is_behind:
            done = self._total - left
            self.advice.setText(tr("Assessed as of today: {done:,} of {total:,}", done=done, total=self._total))
            self.bar.setRange(0, self._total)
            self.bar.setValue(done)
            self._task.start(self._worklist.refresh, self._took_step)
        return is_behind

    def _took_step(self, result: Callable[[], int]) -> None:
        if self.isVisible():
            try:
                result()
            except WorkspaceError as error:
                self.failed.emit(str(error))
            else:
                self.advanced.emit()
