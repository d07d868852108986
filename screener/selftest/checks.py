"""One check of the self-test. A check is a function that returns what it found, or raises an error to fail."""

from collections.abc import Callable
from typing import NamedTuple

from criteria.base.errors import InputError
from criteria.base.messages import msg
from screener.base.errors import WorkspaceError
from screener.base.labelled import Labelled


class CheckResult(Labelled):
    PASSED = "passed", msg("Passed")
    WARNING = "warning", msg("Warning")
    FAILED = "failed", msg("FAILED")


class Check(NamedTuple):
    name: str
    result: CheckResult
    detail: str


class Unmet(Exception):
    """What was found is not what the check expects."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unmet(otherwise)


def checked(name: str, work: Callable[[], str]) -> Check:
    """Unlike elsewhere, an unexpected error's own words are shown, since every patient here is synthetic."""
    try:
        return Check(name, CheckResult.PASSED, work())
    except (Unmet, InputError, WorkspaceError) as error:
        return Check(name, CheckResult.FAILED, str(error))
    except Exception as error:
        return Check(name, CheckResult.FAILED, f"{type(error).__name__}: {error}")
