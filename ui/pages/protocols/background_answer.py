"""Slow work in the background, of which only the answer to the latest request is wanted."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.errors import WorkspaceError
from screener.base.progress import Cancelled, Progress
from ui.kit.background import Task
from ui.kit.theme import Tone
from ui.kit.widgets.panels import Banner

T = TypeVar("T")


class BackgroundAnswer(QObject):
    def __init__(self, parent: QObject, errors: Banner) -> None:
        super().__init__(parent)
        self._task, self._errors = Task(self), errors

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
