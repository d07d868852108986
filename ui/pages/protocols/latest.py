"""Slow questions whose answer is wanted only for the last one asked."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject

from criteria.errors import InputError
from criteria.translation import tr
from screener.errors import WorkspaceError
from screener.watching import Cancelled, Progress
from ui.background import Task
from ui.theme import Tone
from ui.widgets.panels import Banner

T = TypeVar("T")


class Latest(QObject):
    def __init__(self, parent: QObject, errors: Banner) -> None:
        super().__init__(parent)
        self._task, self._errors = Task(self), errors

    @property
    def is_busy(self) -> bool:
        return self._task.is_running

    def ask(self, work: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        self._task.start_afresh(work, lambda result: self._answer(result, then))

    def _answer(self, result: Callable[[], T], then: Callable[[T], object]) -> None:
        try:
            answer = result()
        except Cancelled:
            self._errors.say(tr("Stopped. Open the page again to finish it."))
        except (InputError, WorkspaceError) as error:
            self._errors.say(str(error), Tone.BAD)
        else:
            then(answer)
