"""A medication row on the calendar: the days that it surely covers, and those that it may.

A row's dates can be vague or blank, so its start and its stop are each a span of days. A row that ran from "2026-02" to
10 March surely covers 28 February to 10 March, and may cover 1 February onwards. Days are numbers, as `date.toordinal`.

A drug is *taken* on every day that its row covers. Its doses fall only on its *dose days*, which its schedule gives.
The stop is always one of them. A drug that is taken as needed surely covers its stop alone.
"""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import combinations
from math import lcm
from typing import NamedTuple

from criteria.base.ranges import Range
from criteria.base.truth import FALSE, MISSING, TRUE, Truth, truth_of
from criteria.cases.medications import Medication
from criteria.cases.schedules import Pattern

# Day numbers beyond any date, for windows and rows without an end.
LONG_AGO = -(10**7)
NO_END = 10**7
_LONGEST_CYCLE_TRIED = 366


class Course(NamedTuple):
    row: Medication
    earliest_start: int
    latest_start: int
    earliest_stop: int
    latest_stop: int
    lapsed: bool  # The day of its planned last dose has gone by, and nobody has confirmed that it stopped.
    single_day: bool
    as_needed: bool
    is_daily: bool  # Each day that it covers is a dose day.

    @property
    def edges(self) -> tuple[int, ...]:
        return self.earliest_start, self.latest_start, self.earliest_stop, self.latest_stop

    def may_touch(self, first: int, last: int) -> bool:
        return self.earliest_start <= last and self.latest_stop >= first and first <= last

    def surely_touches(self, first: int, last: int) -> bool:
        if self.as_needed:
            return self._has_last_dose and first <= self.earliest_stop and self.latest_stop <= last
        return self.latest_start <= last and self.earliest_stop >= first and first <= last

    def surely_covers(self, first: int, last: int) -> bool:
        if self.as_needed:
            return self._has_last_dose and first == last == self.earliest_stop == self.latest_stop
        return self.latest_start <= first and self.earliest_stop >= last

    def covers(self, day: int) -> Truth:
        return TRUE if self.surely_covers(day, day) else MISSING if self.may_touch(day, day) else FALSE

    @property
    def has_sure_day(self) -> bool:
        return self.surely_covers(self.earliest_stop, self.earliest_stop)

    @property
    def _has_last_dose(self) -> bool:
        """A single dose stops on its start, but if it is only as needed, nobody has said that it was taken."""
        return self.latest_stop != NO_END and not (self.as_needed and self.row.stop is None)

    @property
    def has_exact_start(self) -> bool:
        return self.earliest_start == self.latest_start

    @property
    def has_vague_stop(self) -> bool:
        return self.earliest_stop < self.latest_stop

    def doses_on(self, day: int) -> Truth:
        """Whether it is a dose day."""
        covered = self.covers(day)
        if covered is FALSE or self.is_daily or self.as_needed or day == self.earliest_stop == self.latest_stop:
            return covered
        due = self._is_due(day)
        if due is FALSE:
            # A day between doses can still be that of the last one.
            return MISSING if day >= self.earliest_stop else FALSE
        return covered if due is TRUE else MISSING

    def _is_due(self, day: int) -> Truth:
        schedule = self.row.schedule
        match schedule.pattern:
            case Pattern.WEEKDAYS:
                return truth_of((day - 1) % 7 in schedule.weekdays)  # Day 1 was a Monday.
            case Pattern.EVERY if self.has_exact_start:
                return truth_of((day - self.earliest_start) % schedule.days_apart == 0)
            case Pattern.UNKNOWN | Pattern.ONCE if day == self.earliest_start == self.latest_start:
                return TRUE
        return MISSING

    @property
    def repeats_after(self) -> int:
        """Between its start and its stop, `doses_on` gives the same for two days that are this far apart."""
        schedule = self.row.schedule
        if schedule.pattern is Pattern.WEEKDAYS:
            return 7
        return schedule.days_apart if self.has_exact_start else 1

    @property
    def has_unplaced_doses(self) -> bool:
        """Whether its schedule limits the number of its dose days, but some of them cannot be named."""
        schedule = self.row.schedule
        if schedule.is_every_day or schedule.cycle is None:
            return False
        return self.has_vague_stop or self.as_needed or self._is_due(self.earliest_stop) is MISSING

    @property
    def first_and_last_dose(self) -> list[tuple[int, int]]:
        """The span in which each of the two surely lies, where that is known."""
        spans = [(self.earliest_stop, self.latest_stop)] if self._has_last_dose else []
        if not self.as_needed and self.row.schedule.pattern not in (Pattern.WEEKDAYS, Pattern.SOME_DAYS):
            spans.insert(0, (self.earliest_start, self.latest_start))
        return spans

    def fewest_dose_days(self, first: int, last: int) -> int:
        ends = [(start, end) for start, end in self.first_and_last_dose if first <= start and end <= last]
        at_ends = 2 if len(ends) == 2 and ends[0][1] < ends[1][0] else min(len(ends), 1)
        days = min(last, self.earliest_stop) - max(first, self.latest_start) + 1
        if self.as_needed or days <= 0 or (cycle := self.row.schedule.cycle) is None:
            return at_ends
        times, _, longest = cycle
        cycles, rest = divmod(days, longest)
        return max(at_ends, times * cycles + max(0, rest - (longest - times)))

    def most_dose_days(self, first: int, last: int) -> int:
        days = max(0, min(last, self.latest_stop) - max(first, self.earliest_start) + 1)
        if self.single_day or not days or (cycle := self.row.schedule.cycle) is None:
            return min(days, 1) if self.single_day else days
        # The last dose may have come before it was due.
        at_stop = 1 if self.earliest_stop <= last else 0
        times, shortest, _ = cycle
        cycles, rest = divmod(days - at_stop, shortest)
        return times * cycles + min(times, rest) + at_stop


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
        row.schedule.as_needed,
        row.schedule.is_every_day and not row.schedule.as_needed,
    )


def _days(days: Range) -> tuple[int, int]:
    return int(days.low), int(days.high)


class Overlap(NamedTuple):
    """Two rows of one drug whose doses meet: often a dose change whose old row was left open."""

    rows: tuple[Medication, Medication]
    first: int
    last: int
    meet_on: int  # The first of those days on which both may have a dose.

    def affects(self, rows: tuple[Medication, ...], first: int, last: int) -> bool:
        return self.first <= last and self.last >= first and all(row in rows for row in self.rows)


def overlaps(courses: tuple[Course, ...]) -> Iterator[Overlap]:
    by_name: dict[str, list[Course]] = {}
    for course in courses:
        by_name.setdefault(course.row.identity, []).append(course)
    for one, other in (pair for same_drug in by_name.values() for pair in combinations(same_drug, 2)):
        first, last = max(one.latest_start, other.latest_start), min(one.earliest_stop, other.earliest_stop)
        # Their dose days repeat, so it is enough to try one round of them, and the day on which one stops.
        cycle = min(lcm(one.repeats_after, other.repeats_after), _LONGEST_CYCLE_TRIED)
        days = (*range(first, min(first + cycle, last)), last) if first <= last else ()
        shared = (day for day in days if day != NO_END and FALSE not in (one.doses_on(day), other.doses_on(day)))
        if (day := next(shared, None)) is not None:
            yield Overlap((one.row, other.row), first, last, day)


def latest_of_each_drug(found: Iterable[Overlap]) -> list[Overlap]:
    """One for each drug is enough to warn of. A list that was entered twice would otherwise give hundreds."""
    return list({each.rows[0].identity: each for each in sorted(found, key=lambda each: each.meet_on)}.values())
