"""Reporting on slow work, and stopping it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from threading import Event
from typing import TypeVar

Progress = Callable[[str, int, int], None]
"""Is told the step, how much of it is done and how much there is, or 0. It stops the work by raising Cancelled."""

Item = TypeVar("Item")


class Cancelled(Exception):
    pass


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
    """For items that are made as they are asked for."""
    for done, item in enumerate(items):
        progress(step, done, total)
        yield item
