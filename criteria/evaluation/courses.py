"""A medication row on the calendar: the days that it surely covers, and those that it may.

A row's dates can be vague or blank, so its start and its stop are each a span of days. A row that ran from "2026-02" to
10 March surely covers 28 February to 10 March, and may cover 1 February onwards. Days are numbers, as `date.toordinal`.
"""

from collections.abc import Iterator
from datetime import date
from itertools import combinations
from typing import NamedTuple

from criteria.base.ranges import Range
from criteria.cases.medications import Medication

# Day numbers beyond any date, for windows and rows without an end.
LONG_AGO = -(10**7)
NO_END = 10**7


class Course(NamedTuple):
    row: Medication
    earliest_start: int
    latest_start: int
    earliest_stop: int
    latest_stop: int
    lapsed: bool  # The day of its planned last dose has gone by, and nobody has confirmed that it stopped.
    single_day: bool

    @property
    def edges(self) -> tuple[int, ...]:
        return self.earliest_start, self.latest_start, self.earliest_stop, self.latest_stop

    def may_touch(self, first: int, last: int) -> bool:
        return self.earliest_start <= last and self.latest_stop >= first and first <= last

    def surely_touches(self, first: int, last: int) -> bool:
        return self.latest_start <= last and self.earliest_stop >= first and first <= last

    def surely_covers(self, first: int, last: int) -> bool:
        return self.latest_start <= first and self.earliest_stop >= last


def course_of(row: Medication, screening: date, as_of: date) -> Course:
    single_day = row.schedule.is_once and not row.ongoing and not (row.start and row.stop)
    start, stop = row.start, row.stop
    if single_day:
        start = stop = start or stop
    if row.schedule.is_once and start and stop and (start.first, start.last) == (stop.first, stop.last):
        single_day = True
    # A row with no start is taken to have begun at some time before screening.
    earliest_start, latest_start = (LONG_AGO, screening.toordinal() - 1) if start is None else _days(start.days)
    lapsed = row.planned and stop is not None and stop.last < as_of
    if row.ongoing:
        earliest_stop, latest_stop = NO_END, NO_END
    elif stop and not lapsed:
        earliest_stop, latest_stop = _days(stop.days)
    else:
        earliest_stop, latest_stop = earliest_start, latest_start if single_day and not lapsed else NO_END
    return Course(
        row,
        earliest_start,
        min(latest_start, latest_stop),
        max(earliest_stop, earliest_start),
        latest_stop,
        lapsed,
        single_day and not lapsed,
    )


def _days(days: Range) -> tuple[int, int]:
    return int(days.low), int(days.high)


class Overlap(NamedTuple):
    """Two rows of one drug that surely cover the same days: often a dose change whose old row was left open."""

    rows: tuple[Medication, Medication]
    first: int
    last: int

    def affects(self, rows: tuple[Medication, ...], first: int, last: int) -> bool:
        return self.first <= last and self.last >= first and all(row in rows for row in self.rows)


def overlaps(courses: tuple[Course, ...]) -> Iterator[Overlap]:
    by_name: dict[str, list[Course]] = {}
    for course in courses:
        by_name.setdefault(course.row.identity, []).append(course)
    for one, other in (pair for same_drug in by_name.values() for pair in combinations(same_drug, 2)):
        first, last = max(one.latest_start, other.latest_start), min(one.earliest_stop, other.earliest_stop)
        if first <= last:
            yield Overlap((one.row, other.row), first, last)
