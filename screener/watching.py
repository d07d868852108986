"""Reporting on slow work, and stopping it."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Progress = Callable[[str, int, int], None]
"""Is told the step, how much of it is done and how much there is. It stops the work by raising Cancelled."""

Item = TypeVar("Item")


class Cancelled(Exception):
    pass


def unwatched(step: str, done: int, total: int) -> None:
    """For work that nobody is waiting on."""


def counted(items: Sequence[Item], step: str, progress: Progress) -> Iterator[Item]:
    for done, item in enumerate(items):
        progress(step, done, len(items))
        yield item
