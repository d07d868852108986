"""What evaluation returns: a truth, the findings behind it, and what is still needed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from criteria.base.dates import PartialDate
from criteria.base.ranges import Range
from criteria.base.truth import MISSING, Truth, any_of
from criteria.cases.entries import Entry
from criteria.cases.medications import Medication
from criteria.catalog.facts import Fact
from criteria.language import nodes


class Why(IntEnum):
    UNANSWERED = auto()
    PENDING = auto()
    EXPIRED = auto()
    VAGUE_DATE = auto()
    INEXACT = auto()
    NO_UPPER_LIMIT = auto()
    NO_LOWER_LIMIT = auto()
    OPEN_ITEMS = auto()
    UNDATED = auto()
    NOT_YET = auto()
    LAPSED = auto()
    UNREVIEWED = auto()
    ROW_START = auto()
    ROW_STOP = auto()
    ROW_LAPSED = auto()
    ROW_DOSE = auto()
    ROW_POTENCY = auto()
    ROW_FREQUENCY = auto()
    ROW_ROUTE = auto()
    ROW_TIME = auto()
    ROW_INEFFECTIVE = auto()
    ROW_HALF_LIFE = auto()


class Period(NamedTuple):
    """A window on the calendar, as day numbers. One counted in hours begins at `from_minute` on its first day."""

    first: int
    last: int
    in_hours: bool = False
    from_minute: int | None = None


class Need(NamedTuple):
    key: str
    why: Why
    fact: Fact | None = None
    entry: Entry | None = None
    period: Period | None = None
    row: Medication | None = None
    items: tuple[str, ...] = ()


@dataclass(slots=True, eq=False)
class DayValue:
    node: nodes.Day
    base: PartialDate | None
    value: PartialDate | None
    assumed: bool = False


class Exposure(NamedTuple):
    """The rows of the medication list that bear on a test, and the days looked at."""

    period: Period
    anchor: DayValue | None
    rows: tuple[Medication, ...]
    complete: bool


# An assessment makes dozens of the next two, and frozen ones are far slower to make. Once handed on they never change.
@dataclass(slots=True, eq=False)
class Amount:
    """A number as worked out. `needs` is what would narrow it, or give it a value at all."""

    node: nodes.Number
    value: Range | None
    needs: tuple[Need, ...] = ()
    entries: tuple[Entry, ...] = ()
    parts: tuple["Amount", ...] = ()
    on: DayValue | None = None
    exposure: Exposure | None = None


@dataclass(slots=True, eq=False)
class Finding:
    """One test and what it saw. Which fields are filled depends on the test."""

    test: nodes.Test
    truth: Truth
    entries: tuple[Entry, ...] = ()
    amounts: tuple[Amount, ...] = ()  # the subject, then each limit
    days: tuple[DayValue, ...] = ()  # likewise
    bound_truths: tuple[Truth, ...] = ()
    exposure: Exposure | None = None
    parts: tuple["Finding", ...] = ()
    tied: bool = False  # the parts are results that tie for last


Evaluation = tuple[Truth, tuple[Finding, ...], tuple[Need, ...]]
"""A test's truth, what it saw and, if it is missing, what would decide it."""


def flattened(findings: Iterable[Finding]) -> Iterator[Finding]:
    for finding in findings:
        yield finding
        yield from flattened(finding.parts)


def combined(truth: Truth, outcomes: list[Evaluation]) -> Evaluation:
    findings: tuple[Finding, ...] = ()
    needs: tuple[Need, ...] = ()
    for _, found, lacks in outcomes:
        findings += found
        needs += lacks
    return truth, findings, needs if truth is MISSING else ()


def either(outcomes: list[Evaluation]) -> Evaluation:
    return combined(any_of([truth for truth, _, _ in outcomes]), outcomes)
