"""Dates that may be partial, and calendar arithmetic on them."""

from calendar import isleap, monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from datetime import time as TimeOfDay
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from criteria.base.ranges import Range

# The month names of strftime follow the machine's locale, but a record must read the same on every machine.
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
MINUTES_A_DAY = 24 * 60

DurationUnit = Literal["hours", "days", "weeks", "months", "years"]


class Duration(NamedTuple):
    amount: int
    unit: DurationUnit

    @property
    def months(self) -> int:
        return self.amount if self.unit == "months" else 12 * self.amount if self.unit == "years" else 0

    @property
    def days(self) -> int:
        """The length in whole days. For months and years, this is the longest that they can be."""
        if self.unit == "hours":
            return self.amount // 24
        return self.amount * {"days": 1, "weeks": 7, "months": 31, "years": 366}[self.unit]

    def __neg__(self) -> "Duration":
        return Duration(-self.amount, self.unit)


@lru_cache(maxsize=1024)
def shifted(day: date, duration: Duration) -> date:
    """Months and years go by the calendar and stop at a month's end: 31 January + 1 month is 28 February."""
    if not duration.months:
        return day + timedelta(days=duration.days)
    year, month = divmod(day.year * 12 + day.month - 1 + duration.months, 12)
    return date(year, month + 1, day.day if day.day <= 28 else min(day.day, monthrange(year, month + 1)[1]))


@lru_cache(maxsize=256)
def earliest_within(duration: Duration, day: date) -> date:
    """The first date that reaches `day` when `duration` is added. At a month's end, subtracting falls a day short."""
    first = shifted(day, -duration)
    return first if shifted(first, duration) >= day else first + timedelta(days=1)


def completed_years(born: date, day: date) -> int:
    """Someone born on 29 February is a year older on the 28th, as `shifted` has it."""
    birthday = (2, 28) if (born.month, born.day) == (2, 29) and not isleap(day.year) else (born.month, born.day)
    return day.year - born.year - ((day.month, day.day) < birthday)


@lru_cache(maxsize=1024)
def show_day(day: date) -> str:
    return f"{day.day:02}-{MONTHS[day.month - 1]}-{day.year}"


@dataclass(frozen=True)
class PartialDate:
    """Some day from `first` to `last`. A full date may carry a time; without one it covers the whole day."""

    first: date
    last: date
    time: TimeOfDay | None = None

    @classmethod
    def of(cls, year: int, month: int | None = None, day: int | None = None) -> "PartialDate":
        if month is None:
            return cls(date(year, 1, 1), date(year, 12, 31))
        if day is None:
            return cls(date(year, month, 1), date(year, month, monthrange(year, month)[1]))
        return cls.on(date(year, month, day))

    @staticmethod
    @lru_cache(maxsize=1024)
    def on(day: date) -> "PartialDate":
        """The same few days come up again and again, so each is made once and keeps its cached properties."""
        return PartialDate(day, day)

    @cached_property
    def is_full(self) -> bool:
        return self.first == self.last

    @cached_property
    def days(self) -> Range:
        return Range(self.first.toordinal(), self.last.toordinal())

    @property
    def minute(self) -> int | None:
        return None if self.time is None else self.time.hour * 60 + self.time.minute

    @cached_property
    def minutes(self) -> tuple[int, int]:
        """The first and last minute that it could be, for telling which of two came later."""
        first, minute = self.first.toordinal() * MINUTES_A_DAY, self.minute
        if minute is None:
            return first, (self.last.toordinal() + 1) * MINUTES_A_DAY - 1
        return first + minute, first + minute

    def shifted(self, duration: Duration) -> "PartialDate":
        first = shifted(self.first, duration)
        return self.on(first) if self.is_full else PartialDate(first, shifted(self.last, duration))

    def moved_as_limit(self, duration: Duration | None, *, is_upper: bool) -> "PartialDate":
        """This date moved by `duration`, for use as the limit that another date is compared with.

        Months are always added to the earlier date. Six months from each of 28 to 31 August end on 28 February, so
        "six months before 28 February" is 28 August as a lower limit and 31 August as an upper one.
        """
        if duration is None or duration.months >= 0:
            return self.shifted(duration) if duration else self
        beyond = timedelta(days=1 if is_upper else 0)
        first, last = (earliest_within(-duration, day + beyond) - beyond for day in (self.first, self.last))
        return PartialDate(first, last)

    def iso(self) -> str:
        if self.is_full:
            return self.first.isoformat() + self._clock()
        return self.first.isoformat()[: 7 if self.first.month == self.last.month else 4]

    def __str__(self) -> str:
        return self.text

    @cached_property
    def text(self) -> str:
        if self.is_full:
            return show_day(self.first) + self._clock()
        if self == PartialDate.of(self.first.year):
            return str(self.first.year)
        if self == PartialDate.of(self.first.year, self.first.month):
            return show_day(self.first)[3:]
        return f"{show_day(self.first)} – {show_day(self.last)}"

    def _clock(self) -> str:
        return "" if self.time is None else f" {self.time:%H:%M}"
