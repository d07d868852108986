"""How often a drug is taken. A *dose day* is a day on which at least one dose is.

`prescribing.schedule_text` reads a schedule from a prescriber's words. `evaluation.courses` puts it on the calendar.
"""

from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from criteria.base.ranges import Range, exactly

_DAYS_IN_A_MONTH = 28, 31


class Pattern(Enum):
    """Which of the days that a row covers are dose days."""

    ONCE = auto()
    EVERY = auto()  # The first, and every `days_apart` days after it. A daily dose is 1 day apart.
    WEEKDAYS = auto()
    SOME_DAYS = auto()  # So many `times` in a week, or in some `months`, on days that are not named.
    UNKNOWN = auto()


class Schedule(NamedTuple):
    pattern: Pattern
    # The fewest and most doses on a dose day, which differ for "every 4 to 6 hours". None if they are not known.
    doses_a_day: tuple[int, int] | None = (1, 1)
    days_apart: int = 1
    weekdays: frozenset[int] = frozenset()  # Monday is 0.
    times: int = 1
    months: int = 0
    as_needed: bool = False  # The rest of the schedule is then the most that may be taken.
    # It says "once", but its row spans several days. Any of them may then have that dose.
    is_contradicted: bool = False
    # These two change no dose. They are kept so that a row prints as it was prescribed.
    hours_apart: tuple[int, int] | None = None
    times_of_day: tuple[str, ...] = ()

    @property
    def is_once(self) -> bool:
        return self.pattern is Pattern.ONCE

    @property
    def is_every_day(self) -> bool:
        """Whether each day that its row covers is a dose day."""
        return self.pattern in (Pattern.ONCE, Pattern.EVERY) and self.days_apart == 1 and not self.is_contradicted

    @property
    def cycle(self) -> tuple[int, int, int] | None:
        """So many dose days in a span that has from so many to so many days; None if that is not known."""
        match self.pattern:
            case Pattern.ONCE | Pattern.EVERY if not self.is_contradicted:
                return 1, self.days_apart, self.days_apart
            case Pattern.WEEKDAYS:
                return len(self.weekdays), 7, 7
            case Pattern.SOME_DAYS if self.months:
                return self.times, self.months * _DAYS_IN_A_MONTH[0], self.months * _DAYS_IN_A_MONTH[1]
            case Pattern.SOME_DAYS:
                return self.times, 7, 7
        return None

    @property
    def share_of_days(self) -> Range:
        """What part of all days are dose days."""
        if (cycle := self.cycle) is None:
            return Range(0, 1, True, False)
        times, shortest, longest = cycle
        if shortest == longest and not self.as_needed:
            return exactly(Fraction(times, shortest))
        return Range(0 if self.as_needed else Fraction(times, longest), Fraction(times, shortest), self.as_needed)


ONCE = Schedule(Pattern.ONCE)
DAILY = Schedule(Pattern.EVERY)
UNKNOWN_SCHEDULE = Schedule(Pattern.UNKNOWN, doses_a_day=None)
