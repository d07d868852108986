"""A case as the rules see it: which result counts, and where each milestone and window falls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property, lru_cache

from criteria.base.dates import MINUTES_A_DAY, PartialDate
from criteria.base.statuses import MEDICATIONS_REVIEWED
from criteria.base.truth import TRUE
from criteria.cases.case import Case
from criteria.cases.entries import Entry
from criteria.catalog.facts import Fact
from criteria.evaluation.courses import LONG_AGO, NO_END, Course, Overlap, course_of, overlaps
from criteria.evaluation.findings import DayValue, Evaluation, Need, Period, Why
from criteria.language import nodes
from criteria.protocols.protocol import Windows


@dataclass(slots=True, eq=False)
class Selection:
    """The entries that tie for last; or, with none, why."""

    entries: tuple[Entry, ...]
    needs: tuple[Need, ...] = ()


@lru_cache(maxsize=1024)
def _unanswered(fact: Fact) -> Selection:
    return Selection((), (Need(fact.key, Why.UNANSWERED, fact),))


_Placed = tuple[Period | None, DayValue | None, tuple[Need, ...]]


@dataclass(eq=False)
class Chart:
    case: Case
    windows: Windows
    dates: Mapping[str, PartialDate]
    however_old: bool = False  # for working out screening criteria again at a later checkpoint
    for_washout: bool = False  # an undated milestone is then assumed
    as_listed: bool = False  # the medication list is taken as complete
    without_doubtful_rows: bool = False  # rows of which only the investigator can say whether they count are left out
    set_aside: frozenset[str] = frozenset()  # facts that are taken as unknown, whatever was entered
    _selections: dict[str, Selection] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._periods: dict[nodes.Window, _Placed] = {}
        self.today = PartialDate.on(self.case.as_of)
        checkpoint = self.case.checkpoint
        self._with_own_window = self.case.protocol.with_own_window[checkpoint]
        if checkpoint != "screening":
            self._with_own_window = self._with_own_window.union(self.windows.later_by_fact)
        self.has_doubtful_milestones = any(map(self.has_lapsed, self.case.planned))
        for day in self.dates.values():
            self.has_doubtful_milestones |= not day.is_full
        self.sole = self._sole_entries()

    def varied(self, **changes: object) -> "Chart":
        """With some settings changed. Entries are chosen afresh only if the change bears on them."""
        fresh: dict[str, object] = {"_selections": {}} if changes.keys() & {"however_old", "set_aside"} else {}
        return replace(self, **(fresh | changes))  # type: ignore[arg-type]

    @cached_property
    def for_washouts(self) -> "Chart":
        return self if self.for_washout else self.varied(for_washout=True)

    def moved(self, name: str, day: date) -> "Chart":
        """For asking when a washout clears: the milestone moves, and the results that count stay."""
        moved = self.varied(dates={**self.dates, name: PartialDate.on(day)})
        if name != "screening":
            moved.__dict__["courses"] = self.courses
        return moved

    def narrowed(self, chosen: Mapping[str, Entry]) -> "Chart":
        """With one entry standing for each of these facts, where several tie for last."""
        if all(key in self.sole or self.select(entry.fact).entries == (entry,) for key, entry in chosen.items()):
            return self
        return self.varied(_selections=self._selections | {key: Selection((entry,)) for key, entry in chosen.items()})

    def date_of(self, entry: Entry) -> PartialDate:
        return entry.date or self.today

    def has_lapsed(self, milestone: str) -> bool:
        day = self.dates.get(milestone)
        is_as_planned = milestone in self.case.planned and day is self.case.dates.get(milestone)
        return is_as_planned and day is not None and day.last < self.case.as_of

    def milestone(self, name: str) -> tuple[PartialDate | None, bool]:
        """Its date, and whether that is only assumed."""
        if name == nodes.AS_OF:
            return self.today, False
        if name in self.dates:
            return self.dates[name], False
        if name == "screening":
            return self.today, True
        if not self.for_washout:
            return None, False
        order = self.case.protocol.pathway.milestones
        earlier = (self.dates[each].last for each in order[: order.index(name)] if each in self.dates)
        return PartialDate.on(max((self.case.as_of, *earlier))), True

    def day(self, node: nodes.Day) -> DayValue:
        base, assumed = (self.dates[node.name], False) if node.name in self.dates else self.milestone(node.name)
        return DayValue(node, base, base.shifted(node.shift) if base and node.shift else base, assumed)

    def period(self, window: nodes.Window) -> _Placed:
        """The window's days and the day that it is counted from; or the milestones that it lacks."""
        if (placed := self._periods.get(window)) is None:
            placed = self._periods[window] = self._place(window)
        return placed

    def _place(self, window: nodes.Window) -> _Placed:
        start = self.day(window.first) if window.first else None
        end = self.day(window.last) if window.last else None
        if (start and start.base is None) or (end and end.base is None):
            undated = dict.fromkeys(day.node.name for day in (start, end) if day and day.base is None)
            return None, None, tuple(Need(name, Why.UNDATED) for name in undated)
        last = NO_END
        if end and end.base:
            last = end.base.moved_as_limit(end.node.shift, is_upper=True).last.toordinal()
        if not (start and start.base and start.value):
            return Period(LONG_AGO, last), end, ()
        shift = start.node.shift
        first = start.base.moved_as_limit(shift, is_upper=window.after_first).first
        in_hours = shift is not None and shift.unit == "hours"
        return Period(first.toordinal() + window.after_first, last, in_hours, start.base.minute), end or start, ()

    def days_current(self, key: str) -> int:
        return self.windows.days_for(key, self.case.checkpoint)

    def _current_from(self, key: str) -> int:
        if self.however_old:
            return LONG_AGO
        anchor, checkpoint = self.case.as_of, self.case.checkpoint
        if checkpoint != "screening" and checkpoint in self.case.dates:
            anchor = max(anchor, self.case.dates[checkpoint].last)
        return anchor.toordinal() - self.days_current(key)

    def counting_period(self, fact: Fact) -> tuple[Period | None, tuple[Need, ...]]:
        """The days on which an entry must have been made to count."""
        own = self.case.protocol.own_window(fact.key, self.case.checkpoint)
        today = self.case.as_of.toordinal()
        first = self._current_from(fact.key) if fact.is_current and (own is None or own.and_current) else LONG_AGO
        if own is None:
            return Period(first, today), ()
        period, _, needs = (self.varied(for_washout=False) if self.for_washout else self).period(own.window)
        if period is None:
            return None, needs
        last = min(today, period.last)
        return Period(first, last) if first > period.first else period._replace(last=last), needs

    def entries(self, fact: Fact) -> list[Entry]:
        """All but those dated after the assessment."""
        return [e for e in self.case.entries.get(fact.key, ()) if e.date is None or e.date.first <= self.case.as_of]

    def select(self, fact: Fact) -> Selection:
        key = fact.key
        if key in self.set_aside or (key not in self.case.entries and key not in self._with_own_window):
            return _unanswered(fact)
        if (selection := self._selections.get(key)) is None:
            entry = self.sole.get(key)
            selection = Selection((entry,)) if entry else self._choose(fact, *self.counting_period(fact))
            self._selections[key] = selection
        return selection

    def _sole_entries(self) -> dict[str, Entry]:
        """Most facts have one entry, which plainly counts. It is what `select` gives, and far quicker to look up."""
        as_of, today, found = self.case.as_of, self.today, {}
        oldest = date.fromordinal(max(1, self._current_from("")))
        for key, given in self.case.entries.items():
            if len(given) == 1 and (entry := given[0]).value is not None:
                day = entry.date or today
                if day.last <= as_of and (oldest <= day.first or not entry.fact.is_current):
                    found[key] = entry
        for key in (*self._with_own_window, *self.set_aside):
            found.pop(key, None)
        return found

    def _choose(self, fact: Fact, period: Period | None, undated: tuple[Need, ...]) -> Selection:
        entries = self.entries(fact)
        if period is None:
            return Selection((), undated + (() if entries else (Need(fact.key, Why.UNANSWERED, fact),)))
        results = [entry for entry in entries if entry.value is not None]
        if fact.yes_stands and (standing := [entry for entry in results if entry.value is TRUE]):
            results, period = standing, Period(LONG_AGO, period.last)
        if len(results) == 1 and self.lies_in(results[0], period):
            return Selection((results[0],))
        possible = [entry for entry in results if self.overlaps(entry, period)]
        if sure := [entry for entry in possible if self.lies_in(entry, period)]:
            return Selection(self.last_of(possible, sure))
        if possible:
            return Selection((), (Need(fact.key, Why.VAGUE_DATE, fact, possible[-1], period),))
        if not entries:
            return _unanswered(fact)
        last = self.last_of(entries, entries)[-1]
        return Selection((), (Need(fact.key, Why.PENDING if last.is_pending else Why.EXPIRED, fact, last, period),))

    def overlaps(self, entry: Entry, period: Period) -> bool:
        day = entry.date or self.today
        if period.in_hours and day.minutes[1] < period.first * MINUTES_A_DAY + (period.from_minute or 0):
            return False
        return max(day.days.low, period.first) <= min(day.days.high, period.last)

    def lies_in(self, entry: Entry, period: Period) -> bool:
        day = entry.date or self.today
        if period.in_hours:
            # On the first day of a window in hours, only the times can show that an entry is inside.
            from_minute = MINUTES_A_DAY if period.from_minute is None else period.from_minute
            if day.minutes[0] < period.first * MINUTES_A_DAY + from_minute:
                return False
        return period.first <= day.days.low and day.days.high <= period.last

    def last_of(self, possible: list[Entry], sure: list[Entry]) -> tuple[Entry, ...]:
        """Those of `possible` that none of `sure` certainly came after."""
        if len(possible) == 1:
            return (possible[0],)
        latest_start = max([(entry.date or self.today).minutes[0] for entry in sure])
        return tuple([entry for entry in possible if (entry.date or self.today).minutes[1] >= latest_start])

    @cached_property
    def unreviewed(self) -> Need | None:
        """What is needed before the medication list can be taken as complete."""
        day = self.case.medications_reviewed
        period = Period(self._current_from(MEDICATIONS_REVIEWED), self.case.as_of.toordinal())
        if self.as_listed or (day and period.first <= day.first.toordinal() and day.last <= self.case.as_of):
            return None
        return Need(MEDICATIONS_REVIEWED, Why.UNREVIEWED, period=period)

    @cached_property
    def courses(self) -> tuple[Course, ...]:
        screening = self.dates.get("screening", self.today).last
        return tuple(course_of(row, screening, self.case.as_of) for row in self.case.medications)

    @cached_property
    def overlapping_rows(self) -> tuple[Overlap, ...]:
        return tuple(overlaps(tuple(course for course in self.courses if course.row.counts)))


Binding = Mapping[str, Entry]
"""The one entry of each fact that a test is being tried on."""
Decide = Callable[[Chart], Evaluation]
