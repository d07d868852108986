"""Adding up the doses of several rows by day, in milligrams of a reference drug such as prednisone.

There are three ways. For 30 mg every other day:

- the *given* dose is what falls on the day: 30 on a dose day, and 0 between;
- the *average* dose spreads each row over its interval: 15 on every day;
- the *peak* dose is the most that the rows covering the day ever put on one day: 30 on every day. Two rows whose dose
  days never meet are therefore not added.

Each is a range that holds whatever the unknowns turn out to be.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import lcm

from criteria.base.ranges import ZERO, Range, add, compare, greatest
from criteria.base.truth import FALSE, TRUE
from criteria.base.work_limit import spend
from criteria.evaluation.courses import LONG_AGO, NO_END, Course
from criteria.evaluation.drug_matching import RowMatch
from criteria.language import nodes

# Rows without a start or an end are followed for this many days beyond their other dates, to see if they ever meet.
_FOLLOWED_FOR = 732


@dataclass(slots=True)
class Doses:
    rows: Sequence[RowMatch]
    drugs: nodes.Drugs
    kind: nodes.DoseKind
    unlisted: Range = ZERO  # What rows that are absent from the list could add to any day.
    sure_first: int = LONG_AGO  # A dose before this day may or may not count, as at the edge of a window in hours.
    # Many days are covered by the same rows, and following those rows through all their dates is slow.
    _peaks: dict[tuple[RowMatch, ...], Range] = field(default_factory=dict, init=False)

    def on(self, day: int) -> Range:
        covering = [match for match in self.rows if match.course.may_touch(day, day)]
        if self.kind == "peak" and len(covering) > 1 and not all(match.course.is_daily for match in covering):
            return add(self.unlisted, self._most_ever(covering, day))
        total = self.unlisted
        for course, is_sure, _ in covering:
            counts = course.doses_on(day) if self.kind == "given" else course.covers(day)
            if counts is not FALSE:
                dose = self._own(course)
                if not (counts is TRUE and is_sure and day >= self.sure_first):
                    dose = Range(0, dose.high, False, dose.high_open)
                total = dose if total is ZERO else add(total, dose)
        return total

    def _own(self, course: Course) -> Range:
        dose = course.row.daily_dose(self.drugs.dosed_classes)
        return dose.average if self.kind == "average" else dose.peak

    def _most_ever(self, covering: list[RowMatch], day: int) -> Range:
        counts = day >= self.sure_first
        rows = tuple(RowMatch(course, sure and counts and course.covers(day) is TRUE) for course, sure, _ in covering)
        if rows not in self._peaks:
            dated = [edge for course, _, _ in rows for edge in course.edges if LONG_AGO < edge < NO_END]
            given = Doses(rows, self.drugs, "given").highest(min(dated) - _FOLLOWED_FOR, max(dated) + _FOLLOWED_FOR)
            self._peaks[rows] = greatest([given, *(self._own(course) for course, is_sure, _ in rows if is_sure)])
        return self._peaks[rows]

    def typical_days(self, first: int, last: int) -> Iterator[tuple[int, int]]:
        """Days that stand for all from `first` to `last`, each with the number of days that have the same dose."""
        for start, end in stretches(self.rows, first, last, self.sure_first):
            cycle = 1
            if self.kind == "given":
                cycle = lcm(*(course.repeats_after for course, _, _ in self.rows if course.may_touch(start, end)))
                spend(min(cycle, end - start) * len(self.rows))
            for day in range(start, min(start + cycle, end + 1)):
                yield day, (end - day) // cycle + 1

    def highest(self, first: int, last: int) -> Range:
        doses = [self.on(day) for day, _ in self.typical_days(first, last)]
        first = max(first, self.sure_first)
        # A row may have no day that is sure, and still surely fall somewhere in the window.
        for course, is_sure, _ in self.rows:
            if not is_sure:
                continue
            if self.kind == "given" and not course.is_daily:
                daily = [match for match in self.rows if match.course.is_daily]
                spans = [(first, last), *course.first_and_last_dose, *stretches(daily, first, last)]
                doses += [
                    self._with_daily_rows(course, start, end)
                    for start, end in spans
                    if first <= start and end <= last and course.fewest_dose_days(start, end)
                ]
            elif not course.has_sure_day and course.surely_touches(first, last):
                doses.append(self._own(course))
        return greatest(doses or [ZERO])

    def _with_daily_rows(self, course: Course, first: int, last: int) -> Range:
        """What is given on whichever of these days the row has a dose: that dose, and all that is taken daily."""
        first, last = max(first, course.earliest_start), min(last, course.latest_stop)
        total = self._own(course)
        for other, is_sure, _ in self.rows:
            if is_sure and other is not course and other.is_daily and other.surely_covers(first, last):
                total = add(total, self._own(other))
        return total

    def days_at(self, operator: str, threshold: Range, first: int, last: int) -> Range:
        """On how many days the dose is, for example, `>=` the threshold."""
        surely, possibly = self._count(operator, threshold, first, last)
        if surely == possibly:
            return Range(surely, possibly)
        # It may be known how many dose days a row has, but not which they are. It changes only that many days.
        floating = [match for match in self.rows if self._floats(match.course)]
        if floating:
            changed = sum(course.most_dose_days(first, last) for course, _, _ in floating)
            others = replace(self, rows=[match for match in self.rows if not self._floats(match.course)])
            fewest, most = others._count(operator, threshold, first, last)
            surely = max(surely + self._also_reached(floating, operator, threshold, first, last), fewest - changed)
            possibly = min(possibly, most + changed)
        return Range(surely, possibly)

    def _floats(self, course: Course) -> bool:
        if course.single_day:
            return course.earliest_start < course.latest_stop
        return self.kind == "given" and course.has_unplaced_doses

    def _count(self, operator: str, threshold: Range, first: int, last: int) -> tuple[int, int]:
        surely = possibly = 0
        for day, days in self.typical_days(first, last):
            truth = compare(self.on(day), operator, threshold)
            surely += days if truth is TRUE else 0
            possibly += days if truth is not FALSE else 0
        return surely, possibly

    def _also_reached(self, floating: list[RowMatch], operator: str, threshold: Range, first: int, last: int) -> int:
        """How many more days surely reach the threshold than can be named."""
        if self.kind != "given" or operator not in (">", ">="):
            return 0
        more, free_from = 0, max(first, self.sure_first)
        for course, is_sure, _ in sorted(floating, key=lambda match: match.course.earliest_start):
            # Rows that overlap may have the same dose days, so each day is left to the row that began first.
            start, end = max(free_from, course.earliest_start), min(last, course.latest_stop)
            if not is_sure or start > end:
                continue
            if compare(self._with_daily_rows(course, start, end), operator, threshold) is TRUE:
                more += max(0, course.fewest_dose_days(start, end) - self._count(operator, threshold, start, end)[0])
                free_from = end + 1
        return more


def stretches(rows: Sequence[RowMatch], first: int, last: int, *also_cut_at: int) -> list[tuple[int, int]]:
    """These days, cut wherever a row may start or stop. Within a stretch, only the dose days come and go."""
    cuts = {first, last + 1, *also_cut_at}
    for course, _, _ in rows:
        cuts.update((course.earliest_start, course.latest_start, course.earliest_stop + 1, course.latest_stop + 1))
        if not course.is_daily:
            cuts.update((course.earliest_start + 1, course.earliest_stop))
    inside = sorted(cut for cut in cuts if first <= cut <= last + 1)
    spend(len(inside) * len(rows))
    return [(start, following - 1) for start, following in pairwise(inside)]
