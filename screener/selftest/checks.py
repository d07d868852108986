"""One check of the self-test, and how it comes by its result."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from criteria.errors import InputError
from criteria.translation import tr
from screener.errors import WorkspaceError


class Result(Enum):
    PASSED = auto()
    WARNING = auto()
    FAILED = auto()

    @property
    def label(self) -> str:
        return {Result.PASSED: tr("Passed"), Result.WARNING: tr("Warning"), Result.FAILED: tr("FAILED")}[self]


class Check(NamedTuple):
    name: str
    result: Result
    detail: str


class Unmet(Exception):
    """What was found is not what the check expects."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unmet(otherwise)


def checked(name: str, work: Callable[[], str]) -> Check:
    """`work` returns what it found. Any error's own words may be shown, since every patient here is synthetic."""
    try:
        return Check(name, Result.PASSED, work())
    except (Unmet, InputError, WorkspaceError) as error:
        return Check(name, Result.FAILED, str(error))
    except Exception as error:
        return Check(name, Result.FAILED, f"{type(error).__name__}: {error}")
