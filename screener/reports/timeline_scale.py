"""Which days the timeline covers, and where each falls."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta

from criteria.base.dates import MONTHS
from criteria.results.timeline import Days, Timeline

# A consent of last year, or a result that is good until next year, must not squeeze the weeks that matter.
_FARTHEST = timedelta(days=120)
_LEAST = timedelta(days=14)


def days_shown(timeline: Timeline) -> tuple[date, date]:
    today = timeline.as_of
    dated = [lane for lane in timeline.milestones if lane.days]
    spans = [lane.days for lane in dated if lane.days] + [lane.days for lane in timeline.washouts if lane.days]
    spans += [Days(lane.dated, lane.last_day) for lane in timeline.expiries]
    days = [day for span in spans for day in (span.first, span.last) if day]
    plans = [lane.days.first for lane in dated if lane.planned and lane.days and lane.days.first]
    first = max(min([today - _LEAST, *days]), today - _FARTHEST)
    last = min(max([today + _LEAST, *days]), max([today, *plans]) + _FARTHEST)
    margin = timedelta(days=2 + (last - first).days // 16)
    return first - margin, last + margin


@dataclass(frozen=True)
class Scale:
    first: date
    last: date
    left: float
    right: float

    @property
    def day_width(self) -> float:
        return (self.right - self.left) / ((self.last - self.first).days + 1)

    def middle_of(self, day: date) -> float:
        return self._within(self._start_of(day) + self.day_width / 2)

    def edges_of(self, days: Days) -> tuple[float, float]:
        start = self._start_of(days.first) if days.first else self.left
        end = self._start_of(days.last) + self.day_width if days.last else self.right
        return self._within(start), self._within(end)

    def day_at(self, x: float) -> date:
        return min(self.first + timedelta(days=int((self._within(x) - self.left) / self.day_width)), self.last)

    def shows(self, days: Days) -> bool:
        return (days.first or date.min) <= self.last and (days.last or date.max) >= self.first

    def ticks(self, least_gap: float) -> Iterator[tuple[date, str]]:
        """Mondays while there is room for them, and then the firsts of months."""
        weeks = next((n for n in (1, 2) if 7 * n * self.day_width >= least_gap), 0)
        if weeks:
            monday = self.first + timedelta(days=-self.first.weekday() % 7)
            for offset in range(0, (self.last - monday).days + 1, 7 * weeks):
                day = monday + timedelta(days=offset)
                yield day, f"{day.day} {MONTHS[day.month - 1]}"
            return
        step = int(1.3 * least_gap / (30 * self.day_width)) + 1
        for month in range(self.first.year * 12 + self.first.month, self.last.year * 12 + self.last.month, step):
            yield date(month // 12, month % 12 + 1, 1), f"{MONTHS[month % 12]} {month // 12}"

    def _start_of(self, day: date) -> float:
        return self.left + (day - self.first).days * self.day_width

    def _within(self, x: float) -> float:
        return min(max(x, self.left), self.right)
