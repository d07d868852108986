"""What evaluation returns: a truth, the findings behind it, and what is still needed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from criteria.base.dates import PartialDate
from criteria.base.ranges import Range
from criteria.base.truth import Truth
from criteria.cases.entries import Entry
from criteria.cases.medications import Medication
from criteria.catalog.facts import Fact
from criteria.language import nodes


class Why(IntEnum):
    """What is wrong with the data that a test needs. The `ROW_` ones are about a row of the medication list."""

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
    ROW_AS_NEEDED = auto()
    ROW_DOSE_DAYS = auto()


class Period(NamedTuple):
    """A window on the calendar, as day numbers. One counted in hours begins at `from_minute` on its first day."""

    first: int
    last: int
    in_hours: bool = False
    from_minute: int | None = None


class Need(NamedTuple):
    """One thing to ask for. `key` is that of a fact, a milestone or the medication list."""

    key: str
    why: Why
    fact: Fact | None = None
    entry: Entry | None = None
    period: Period | None = None
    row: Medication | None = None
    items: tuple[str, ...] = ()

    @classmethod
    def about(cls, entry: Entry, why: Why, period: Period | None = None, items: tuple[str, ...] = ()) -> "Need":
        """For an entry that is there, but is not enough."""
        return cls(entry.fact.key, why, entry.fact, entry, period, items=items)


@dataclass(slots=True, eq=False)
class DayValue:
    """A day as worked out: `base` is the milestone's or fact's own date, and `value` is that date after the shift."""

    node: nodes.Day
    base: PartialDate | None
    value: PartialDate | None
    assumed: bool = False
    needs: tuple[Need, ...] = ()  # What would date it, or date it exactly.


class Exposure(NamedTuple):
    """The rows of the medication list that bear on a test, and the days looked at."""

    period: Period
    anchor: DayValue | None
    rows: tuple[Medication, ...]
    complete: bool  # Whether someone has confirmed that the list is complete.


# An assessment makes hundreds of the classes below, and a frozen dataclass is several times slower to make. They are
# not frozen for that reason alone: only the evaluator may change one, and only while it is working out a rule.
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
    amounts: tuple[Amount, ...] = ()  # The subject of a comparison, and then each of its limits.
    days: tuple[DayValue, ...] = ()  # The same for a comparison of dates.
    bound_truths: tuple[Truth, ...] = ()
    exposure: Exposure | None = None
    parts: tuple["Finding", ...] = ()
    tied: bool = False  # The parts are then the findings on each of the entries that tie for last.


@dataclass(slots=True, eq=False)
class Evaluation:
    truth: Truth
    findings: tuple[Finding, ...] = ()
    needs: tuple[Need, ...] = ()  # What would decide it, if it is missing.


def flattened(findings: Iterable[Finding]) -> Iterator[Finding]:
    for finding in findings:
        yield finding
        yield from flattened(finding.parts)
