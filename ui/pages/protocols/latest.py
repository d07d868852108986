"""Slow questions whose answer is wanted only for the last one asked."""

from collections.abc import Callable
from typing import Any, TypeVar

from PySide6.QtCore import QObject

from criteria.errors import InputError
from screener.errors import WorkspaceError
from ui.background import Task
from ui.theme import Tone
from ui.widgets.panels import Banner

T = TypeVar("T")


class Latest(QObject):
    def __init__(self, parent: QObject, errors: Banner) -> None:
        super().__init__(parent)
        self._task, self._errors = Task(self), errors
        self._waiting: tuple[Callable[[], Any], Callable[[Any], object]] | None = None

    @property
    def is_busy(self) -> bool:
        return self._task.is_running

    def ask(self, work: Callable[[], T], then: Callable[[T], object]) -> None:
        if self._task.is_running:
            self._waiting = work, then
        else:
            self._task.start(work, lambda result: self._answer(result, then))

    def _answer(self, result: Callable[[], T], then: Callable[[T], object]) -> None:
        if self._waiting:
            waiting, self._waiting = self._waiting, None
            self.ask(*waiting)
            return
        try:
            answer = result()
        except (InputError, WorkspaceError) as error:
            self._errors.say(str(error), Tone.BAD)
        else:
            then(answer)
