"""A case as the rules see it: which entry of each fact counts, and where each milestone and window falls.

A case may hold many entries of a fact. The one that counts is the last that lies in the fact's *counting period*: the
days for which it is current, or a window that the protocol gives it. Entries dated after the assessment never count.

To ask "what if", make a copy with `dataclasses.replace` and one of the settings below, or use `with_milestones`.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import NamedTuple

from criteria.base.dates import MINUTES_A_DAY, PartialDate
from criteria.base.statuses import MEDICATIONS_REVIEWED, SCREENING
from criteria.base.truth import TRUE
from criteria.cases.case import Case
from criteria.cases.entries import Entry
from criteria.catalog.facts import Fact
from criteria.evaluation.courses import LONG_AGO, NO_END, Course, Overlap, course_of, overlaps
from criteria.evaluation.findings import DayValue, Need, Period, Why
from criteria.language import nodes
from criteria.protocols.protocol import Windows


class PlacedWindow(NamedTuple):
    period: Period | None  # None while a milestone that it needs has no date.
    anchor: DayValue | None = None  # The day from which it is counted.
    undated: tuple[Need, ...] = ()


@dataclass(eq=False)
class Chart:
    case: Case
    windows: Windows
    dates: Mapping[str, PartialDate]
    however_old: bool = False  # No entry expires. Screening criteria are checked again in this way at later steps.
    for_washout: bool = False  # A milestone without a date is taken to be as early as it can be.
    as_listed: bool = False  # The medication list is taken as complete, even if nobody has confirmed it.
    without_doubtful_rows: bool = False  # Medication rows that only the investigator can rule on are left out.
    set_aside: frozenset[str] = frozenset()  # These facts are taken as unknown, whatever was entered.
    chosen: Mapping[str, tuple[Entry]] = field(default_factory=dict)  # See `narrowed`.
    counts_as: "Chart | None" = None  # Another chart that says which entries count. See `with_milestones`.

    def __post_init__(self) -> None:
        case = self.case
        self.today = PartialDate.on(case.as_of)
        # Those that have lapsed, or whose date is only a month or a year.
        self.doubtful_milestones = {
            name for name, day in self.dates.items() if not day.is_full or self.has_lapsed(name)
        }
        self._placed: dict[nodes.Window, PlacedWindow] = {}
        self._any_time = PlacedWindow(Period(LONG_AGO, case.as_of.toordinal()))
        self._usually_current = PlacedWindow(self._current_period(""))
        self._with_own_window = case.protocol.with_own_window[case.checkpoint].union(self.windows.later_by_fact)
        # By fact, the entries that count: usually one, or several if they tie for last. Other facts are absent.
        self.counting: Mapping[str, tuple[Entry, ...]] = (
            {**self.counts_as.counting, **self.chosen} if self.counts_as else self._last_entries()
        )
        self.has_ties = sum(map(len, self.counting.values())) > len(self.counting)

    def with_milestones(self, dates: Mapping[str, PartialDate]) -> "Chart":
        """For asking when a washout clears: the milestones move, and the entries that count stay the same."""
        return replace(self, dates=dates, counts_as=self)

    def moved(self, name: str, day: date) -> "Chart":
        return self.with_milestones({**self.dates, name: PartialDate.on(day)})

    def narrowed(self, entries: Iterable[Entry]) -> "Chart":
        """With each of these as the only entry of its fact that counts."""
        return replace(self, chosen={entry.fact.key: (entry,) for entry in entries}, counts_as=self)

    @cached_property
    def for_washouts(self) -> "Chart":
        return self if self.for_washout else replace(self, for_washout=True)

    def has_lapsed(self, milestone: str) -> bool:
        """Whether it was planned for a day that has gone by, and nobody has confirmed or moved it."""
        day = self.dates.get(milestone)
        is_as_planned = milestone in self.case.planned and day is self.case.dates.get(milestone)
        return is_as_planned and day is not None and day.last < self.case.as_of

    def milestone(self, name: str) -> tuple[PartialDate | None, bool]:
        """Its date, and whether that is only assumed."""
        if name in self.dates:
            return self.dates[name], False
        if name in (nodes.AS_OF, SCREENING):
            return self.today, name == SCREENING
        if not self.for_washout:
            return None, False
        order = self.case.protocol.pathway.milestones
        earlier = (self.dates[each].last for each in order[: order.index(name)] if each in self.dates)
        return PartialDate.on(max((self.case.as_of, *earlier))), True

    def day(self, node: nodes.Day) -> DayValue:
        return self._day(node, self.for_washout)

    def _day(self, node: nodes.Day, assuming: bool) -> DayValue:
        base, assumed = self.milestone(node.name)
        if base is None or (assumed and not assuming and node.name != SCREENING):
            return DayValue(node, None, None, needs=(Need(node.name, Why.UNDATED),))
        return DayValue(node, base, base.shifted(node.shift) if node.shift else base, assumed)

    def period(self, window: nodes.Window) -> PlacedWindow:
        if window not in self._placed:
            self._placed[window] = self._place(window, self.for_washout)
        return self._placed[window]

    def _place(self, window: nodes.Window, assuming: bool) -> PlacedWindow:
        start = self._day(window.first, assuming) if window.first else None
        end = self._day(window.last, assuming) if window.last else None
        if undated := (start.needs if start else ()) + (end.needs if end else ()):
            return PlacedWindow(None, undated=tuple(dict.fromkeys(undated)))
        last = end.base.moved_as_limit(end.node.shift, is_upper=True).last.toordinal() if end and end.base else NO_END
        if not (start and start.base):
            return PlacedWindow(Period(LONG_AGO, last), end)
        shift = start.node.shift
        first = start.base.moved_as_limit(shift, is_upper=window.after_first).first.toordinal()
        in_hours = shift is not None and shift.unit == "hours"
        period = Period(first + 1 if window.after_first else first, last, in_hours, start.base.minute)
        return PlacedWindow(period, end or start)

    def days_current(self, key: str) -> int:
        return self.windows.days_for(key, self.case.checkpoint)

    def _current_period(self, key: str) -> Period:
        """An entry must still be current today or, if it is later, on the day of the checkpoint's procedure."""
        procedure = self.case.dates.get(self.case.checkpoint) if self.case.checkpoint != SCREENING else None
        needed_on = max(self.case.as_of, procedure.last if procedure else date.min).toordinal()
        return Period(LONG_AGO if self.however_old else needed_on - self.days_current(key), self.case.as_of.toordinal())

    def counting_window(self, fact: Fact) -> PlacedWindow:
        """The days on which an entry must have been made to count."""
        if fact.key not in self._with_own_window:
            return self._usually_current if fact.is_current else self._any_time
        usual = self._current_period(fact.key) if fact.is_current else Period(LONG_AGO, self.case.as_of.toordinal())
        if (own := self.case.protocol.own_windows.get((fact.key, self.case.checkpoint))) is None:
            return PlacedWindow(usual)
        # The protocol's own window is never placed on an assumed date.
        placed = self._place(own.window, assuming=False)
        if (period := placed.period) is None:
            return placed
        last = min(usual.last, period.last)
        is_cut_short = own.and_current and usual.first > period.first
        if is_cut_short:
            return PlacedWindow(Period(usual.first, last))
        return PlacedWindow(Period(period.first, last, period.in_hours, period.from_minute))

    def date_of(self, entry: Entry) -> PartialDate:
        """An undated entry is taken as made on the day of the assessment."""
        return entry.date or self.today

    def entries(self, fact: Fact) -> list[Entry]:
        """All but those dated after the assessment."""
        return [e for e in self.case.entries.get(fact.key, ()) if e.date is None or e.date.first <= self.case.as_of]

    def entry(self, fact: Fact) -> Entry | None:
        """The entry that counts. Of several that tie, the one that was entered last."""
        entries = self.counting.get(fact.key)
        return entries[-1] if entries else None

    def _last_entries(self) -> dict[str, tuple[Entry, ...]]:
        found: dict[str, tuple[Entry, ...]] = {}
        for key, entries in self.case.entries.items():
            fact = entries[0].fact
            if (period := self.counting_window(fact).period) is None or key in self.set_aside:
                continue
            # Some things cannot be undone, such as having had a transplant. A yes to one outranks any later no.
            if fact.yes_stands and (standing := tuple(entry for entry in self.entries(fact) if entry.value is TRUE)):
                entries, period = standing, Period(LONG_AGO, period.last)
            if len(entries) == 1:
                if entries[0].value is not None and self.lies_in(entries[0], period):
                    found[key] = entries
                continue
            possible = [entry for entry in entries if entry.value is not None and self.overlaps(entry, period)]
            if sure := [entry for entry in possible if self.lies_in(entry, period)]:
                found[key] = self.last_of(possible, sure)
        return found

    def lacks(self, fact: Fact) -> tuple[Need, ...]:
        """Why no entry of the fact counts; or nothing, if one does."""
        if fact.key in self.counting:
            return ()
        if self.counts_as:
            return self.counts_as.lacks(fact)
        period, _, undated = self.counting_window(fact)
        if fact.key not in self.case.entries or fact.key in self.set_aside or not (entries := self.entries(fact)):
            return *undated, Need(fact.key, Why.UNANSWERED, fact)
        if period is None:
            return undated
        possible = (entry for entry in entries if entry.value is not None and self.overlaps(entry, period))
        if vague := [entry for entry in possible if not self.lies_in(entry, period)]:
            return (Need.about(vague[-1], Why.VAGUE_DATE, period),)
        last = self.last_of(entries, entries)[-1]
        return (Need.about(last, Why.PENDING if last.is_pending else Why.EXPIRED, period),)

    def overlaps(self, entry: Entry, period: Period) -> bool:
        """Whether the entry may have been made in the period. Its date may be only a month or a year."""
        day = entry.date or self.today
        if period.in_hours and day.minutes[1] < period.first * MINUTES_A_DAY + (period.from_minute or 0):
            return False
        return period.first <= day.days.high and day.days.low <= period.last and period.first <= period.last

    def lies_in(self, entry: Entry, period: Period) -> bool:
        """Whether it surely was."""
        day = entry.date or self.today
        if period.in_hours:
            # On the first day of a window in hours, only the times can show that an entry is inside.
            from_minute = MINUTES_A_DAY if period.from_minute is None else period.from_minute
            if day.minutes[0] < period.first * MINUTES_A_DAY + from_minute:
                return False
        return period.first <= day.days.low and day.days.high <= period.last

    def last_of(self, possible: list[Entry], sure: list[Entry]) -> tuple[Entry, ...]:
        """The entries of `possible` that could be the last, because no entry of `sure` certainly came after them."""
        if len(possible) < 2:
            return tuple(possible)
        latest_start = max(self.date_of(entry).minutes[0] for entry in sure)
        return tuple(entry for entry in possible if self.date_of(entry).minutes[1] >= latest_start)

    @cached_property
    def unreviewed(self) -> Need | None:
        """What is needed before the medication list can be taken as complete."""
        day = self.case.medications_reviewed
        period = self._current_period(MEDICATIONS_REVIEWED)
        if self.as_listed or (day and period.first <= day.first.toordinal() and day.last <= self.case.as_of):
            return None
        return Need(MEDICATIONS_REVIEWED, Why.UNREVIEWED, period=period)

    @cached_property
    def courses(self) -> tuple[Course, ...]:
        screening = self.dates.get(SCREENING, self.today).last
        return tuple(course_of(row, screening, self.case.as_of) for row in self.case.medications)

    @cached_property
    def may_have_depots(self) -> bool:
        return any(row.drug.is_depot if row.drug else row.route == "im" for row in self.case.medications)

    @cached_property
    def overlapping_rows(self) -> tuple[Overlap, ...]:
        return tuple(overlaps(tuple(course for course in self.courses if course.row.counts)))
