"""A limit on the work that is done with a protocol that nobody has vouched for yet.

A protocol file can come from anywhere, and a short one can ask for an enormous amount of work. So the code that reads
and evaluates rules calls `spend` as it goes, and stops with an error when the allowance runs out. Steps are counted
rather than seconds, so that a file is accepted or refused alike on every machine.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from criteria.base.errors import InputError
from criteria.base.messages import tr


class Allowance:
    def __init__(self, steps: int, cause: str, fix: str):
        self._left = steps
        self._cause = cause
        self._fix = fix

    @property
    def is_spent(self) -> bool:
        return self._left < 0

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise InputError(self._cause, self._fix)


_in_force: ContextVar[Allowance | None] = ContextVar("allowance", default=None)
in_force = _in_force.get


def spend(steps: int = 1) -> None:
    """This does nothing outside `limited_to`, so a real candidate is always decided, however long it takes."""
    if allowance := in_force():
        allowance.spend(steps)


@contextmanager
def limited_to(allowance: Allowance) -> Iterator[None]:
    token = _in_force.set(allowance)
    try:
        yield
    finally:
        _in_force.reset(token)


@contextmanager
def trying_out(steps: int) -> Iterator[None]:
    """Limit the work of deciding example cases under a protocol that has not been accepted yet."""
    allowance = Allowance(
        steps,
        tr("This takes too much work to decide."),
        tr("Use shorter windows, full dates, and fewer examples, repeats and medication rows."),
    )
    try:
        with limited_to(allowance):
            yield
    except OverflowError:
        raise InputError(tr("A number or a date is out of range."), tr("Check the values and the rule.")) from None
