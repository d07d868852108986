"""Reporting on slow work, and stopping it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from threading import Event
from typing import TypeVar

Progress = Callable[[str, int, int], None]
"""Slow work calls this with the name of its current step, how much of that is done, and the total (0 if unknown).

The callback stops the work by raising `Cancelled`.
"""

Item = TypeVar("Item")


class Cancelled(Exception):
    """The user stopped the work."""


class Watch:
    """A `Progress` that another thread can read and stop."""

    def __init__(self, first_step: str = "") -> None:
        self.stop = Event()
        self.state = (first_step, 0, 0)

    def __call__(self, step: str, done: int, total: int) -> None:
        if self.stop.is_set():
            raise Cancelled
        self.state = step, done, total


def unwatched(step: str, done: int, total: int) -> None:
    """For work that nobody is waiting on."""


def counted(items: Collection[Item], step: str, progress: Progress) -> Iterator[Item]:
    return counted_to(len(items), items, step, progress)


def counted_to(total: int, items: Iterable[Item], step: str, progress: Progress) -> Iterator[Item]:
    """Like `counted`, for a generator, which cannot say how long it is."""
    for done, item in enumerate(items):
        progress(step, done, total)
        yield item
