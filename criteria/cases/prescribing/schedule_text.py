"""A schedule in a prescriber's words, as a stored key, and as a label.

Each phrase says something of the days or of the doses on a day. They make a schedule only if they agree, and if they
cannot mean anything else: "daily and at bedtime" is not taken for one dose, nor "bid every other week" for one day.
"""

from collections.abc import Sequence
from functools import lru_cache

from criteria.base.messages import Message, listed, msg, msgn, verbatim
from criteria.cases.prescribing.scanning import TypedLine, scan
from criteria.cases.prescribing.schedule_words import SCHEDULE_WORDS, TIMES_OF_DAY, WEEKDAY_KEYS, Joiner, Often
from criteria.cases.schedules import DAILY, ONCE, Pattern, Schedule

_LONGEST_SCHEDULE = 200
_BY_KEY = {
    "once": ONCE,
    "daily": DAILY,
    "twice_daily": Schedule(Pattern.EVERY, (2, 2)),
    "three_times_daily": Schedule(Pattern.EVERY, (3, 3)),
    "four_times_daily": Schedule(Pattern.EVERY, (4, 4)),
    "every_other_day": Schedule(Pattern.EVERY, days_apart=2),
    "weekly": Schedule(Pattern.EVERY, days_apart=7),
    "every_2_weeks": Schedule(Pattern.EVERY, days_apart=14),
    "every_4_weeks": Schedule(Pattern.EVERY, days_apart=28),
    "monthly": Schedule(Pattern.SOME_DAYS, months=1),
    "as_needed": Schedule(Pattern.EVERY, None, as_needed=True),
}
_KEYS = {schedule: key for key, schedule in _BY_KEY.items()}
# The schedules that a form offers, by their keys.
USUAL_FREQUENCIES = tuple(_BY_KEY)


@lru_cache(maxsize=256)
def read_schedule(text: str) -> Schedule | None:
    """None unless every word is understood."""
    if text in _BY_KEY or len(text) > _LONGEST_SCHEDULE:
        return _BY_KEY.get(text)
    return schedule_of([phrase.meaning for phrase in scan(TypedLine(text.replace("_", " ")).plain, SCHEDULE_WORDS)])


def schedule_of(meanings: Sequence[object]) -> Schedule | None:
    said = [each for each in meanings if each is not Joiner.PAUSE and each is not Joiner.FILLER]
    parts = [each for each in said if isinstance(each, Often)]
    if not parts or not all(isinstance(each, Often) or _joins_a_list(said, place) for place, each in enumerate(said)):
        return None
    as_needed = any(part.as_needed for part in parts)
    if any(part.is_ceiling for part in parts) and not as_needed:
        return None
    # What follows "except Sunday" may be more of the exception, and other weekdays would put back what it takes out.
    if any(part.is_exception for part in parts[:-1]) or (
        parts[-1].is_exception and any(part.weekdays for part in parts[:-1])
    ):
        return None
    if any(part.once for part in parts):
        return ONCE if all(part.once or part.undivided for part in parts) else None
    if all(part.as_needed for part in parts):
        return _BY_KEY["as_needed"]
    within_a_day = _within_a_day(parts)
    schedule = within_a_day and _on_its_days(within_a_day, parts)
    return schedule and schedule._replace(as_needed=as_needed)


def _joins_a_list(said: Sequence[object], place: int) -> bool:
    """Between other phrases, as in "daily and as needed", the word adds doses."""
    if said[place] is not Joiner.AND or not 0 < place < len(said) - 1:
        return False
    before, after = said[place - 1], said[place + 1]
    if not isinstance(before, Often) or not isinstance(after, Often):
        return False
    return bool((before.weekdays and after.weekdays) or (before.times_of_day and after.times_of_day))


def _within_a_day(parts: Sequence[Often]) -> Schedule | None:
    """The doses on a dose day. Hours that come to whole days set the days too."""
    counts, hours = {part.a_day for part in parts if part.a_day}, {part.hours for part in parts if part.hours}
    named = {name for part in parts for name in part.times_of_day}
    times = tuple(name for name in TIMES_OF_DAY if name in named) or tuple(sorted(named))
    # "In the morning at 08:00" and "in the evening, at bedtime" may each be one dose.
    if len(times) < len(named) or len(hours) > 1 or named == {"evening", "night"}:
        return None
    days_apart = 1
    for shortest, longest in hours:
        if shortest == longest and longest % 24 == 0:
            days_apart = longest // 24
            counts.add((1, 1))
        elif shortest <= longest <= 24:
            counts.add((24 // longest, -(-24 // shortest)))
        else:
            return None
    if any(part.at_meals for part in parts) and not counts:
        return None
    if times:
        counts.add((len(times), len(times)))
    if any(part.undivided for part in parts):
        counts.add((1, 1))
    fewest, most = min(counts, default=(1, 1))
    if len(counts) > 1 or not fewest <= most <= 24:
        return None
    hours_apart = min(hours, default=None)
    return Schedule(
        Pattern.EVERY, (fewest, most), days_apart, hours_apart=hours_apart, times_of_day=() if hours else times
    )


def _on_its_days(schedule: Schedule, parts: Sequence[Often]) -> Schedule | None:
    intervals = {part.days_apart for part in parts if part.days_apart}
    shares = {(part.times, part.months) for part in parts if part.times}
    weekdays = frozenset(day for part in parts for day in part.weekdays)
    says_daily, is_one_dose = any(part.a_day for part in parts), schedule.doses_a_day == (1, 1)
    if not (intervals or shares or weekdays):
        # One time on the clock does not say that the dose is repeated.
        has_times = len(schedule.times_of_day) > 1 or not set(schedule.times_of_day).isdisjoint(TIMES_OF_DAY)
        return schedule if says_daily or schedule.hours_apart or has_times else None
    if len(intervals) > 1 or len(shares) > 1:
        return None
    if schedule.days_apart > 1:
        return schedule if intervals == {schedule.days_apart} and not (shares or weekdays) else None
    if weekdays:
        # "Daily Monday" is what is left of "daily from Monday".
        is_weekly = intervals == {7} and len(weekdays) == 1
        if shares - {(len(weekdays), 0)} or (intervals and not is_weekly):
            return None
        if len(weekdays) == 1 and says_daily and is_one_dose:
            return None
        return schedule if len(weekdays) == 7 else schedule._replace(pattern=Pattern.WEEKDAYS, weekdays=weekdays)
    if shares:
        ((times, months),) = shares
        if intervals or (months and (says_daily or not is_one_dose)) or times > (4 * months or 6):
            return None
        if (times, months) == (1, 0):
            return None
        return schedule._replace(pattern=Pattern.SOME_DAYS, times=times, months=months)
    (days_apart,) = intervals
    # "Daily every 4 weeks" is a cycle of some days, whose number is not said.
    if days_apart > 2 and (says_daily or schedule.hours_apart or not is_one_dose):
        return None
    return schedule._replace(days_apart=days_apart)


def schedule_key(schedule: Schedule) -> str:
    """The one spelling under which a schedule is stored. `read_schedule` reads it back."""
    if schedule in _KEYS:
        return _KEYS[schedule]
    days = _days_key(schedule)
    words = [_doses_key(schedule, bool(days)), days, "as needed" if schedule.as_needed else ""]
    return " ".join(filter(None, words)).replace(" ", "_")


def _doses_key(schedule: Schedule, has_days: bool) -> str:
    if schedule.hours_apart:
        return f"every {' to '.join(map(str, dict.fromkeys(schedule.hours_apart)))} hours"
    if times := schedule.times_of_day:
        if times[0] not in TIMES_OF_DAY:
            return ("daily at " if len(times) == 1 and not has_days else "at ") + " and ".join(times)
        return ("in the " if has_days else "every ") + " and ".join(times)
    doses = schedule.doses_a_day or (1, 1)
    if has_days and doses == (1, 1):
        return ""
    return _KEYS.get(Schedule(Pattern.EVERY, doses)) or f"{' to '.join(map(str, dict.fromkeys(doses)))} times daily"


def _days_key(schedule: Schedule) -> str:
    if schedule.pattern is Pattern.WEEKDAYS:
        return "on " + " ".join(WEEKDAY_KEYS[day] for day in sorted(schedule.weekdays))
    if schedule.pattern is Pattern.SOME_DAYS:
        period = {0: "weekly", 1: "monthly", 12: "yearly"}.get(schedule.months, f"every {schedule.months} months")
        return {1: period, 2: f"twice {period}"}.get(schedule.times, f"{schedule.times} times {period}")
    days = schedule.days_apart
    if days == 1 or _hours_give_the_days(schedule):
        return ""
    usual = {2: "every other day", 7: "weekly"}
    return usual.get(days) or (f"every {days} days" if days % 7 else f"every {days // 7} weeks")


def _hours_give_the_days(schedule: Schedule) -> bool:
    return schedule.hours_apart is not None and schedule.hours_apart[0] > 24


def schedule_label(schedule: Schedule) -> Message:
    if schedule.is_once:
        return msg("once")
    if schedule.doses_a_day is None:
        return msg("as needed") if schedule.as_needed else verbatim("")
    days = _days_label(schedule)
    doses = _doses_label(schedule, schedule.doses_a_day, bool(days))
    label = msg("{doses}, {days}", doses=doses, days=days) if doses and days else doses or days
    return msg("{schedule} as needed", schedule=label) if schedule.as_needed else label


def _doses_label(schedule: Schedule, doses: tuple[int, int], has_days: bool) -> Message:
    if schedule.hours_apart:
        shortest, longest = schedule.hours_apart
        if shortest < longest:
            return msg("every {shortest} to {longest} hours", shortest=shortest, longest=longest)
        return msgn("every hour", "every {count} hours", longest)
    if times := schedule.times_of_day:
        if times[0] not in TIMES_OF_DAY:
            is_plain = has_days or len(times) > 1
            return msg("at {times}", times=listed(times)) if is_plain else msg("daily at {time}", time=times[0])
        names = (msg("morning"), msg("noon"), msg("afternoon"), msg("evening"), msg("night"))
        named = listed(names[TIMES_OF_DAY.index(name)] for name in times)
        return named if has_days else msg("every {times_of_day}", times_of_day=named)
    fewest, most = doses
    if fewest < most:
        return msg("{fewest} to {most} times daily", fewest=fewest, most=most)
    if most == 1:
        return verbatim("") if has_days else msg("daily")
    usual = {2: msg("twice daily"), 3: msg("three times daily"), 4: msg("four times daily")}
    return usual.get(most) or msg("{count} times daily", count=most)


def _days_label(schedule: Schedule) -> Message:
    if schedule.pattern is Pattern.WEEKDAYS:
        names = (msg("Mon"), msg("Tue"), msg("Wed"), msg("Thu"), msg("Fri"), msg("Sat"), msg("Sun"))
        return msg("every {weekdays}", weekdays=listed(names[day] for day in sorted(schedule.weekdays)))
    if schedule.pattern is Pattern.SOME_DAYS:
        if not schedule.months:
            return msg("twice weekly") if schedule.times == 2 else msg("{count} times weekly", count=schedule.times)
        period = msg("yearly") if schedule.months == 12 else msgn("monthly", "every {count} months", schedule.months)
        return period if schedule.times == 1 else msg("{count} times {period}", count=schedule.times, period=period)
    days = schedule.days_apart
    if days == 1 or _hours_give_the_days(schedule):
        return verbatim("")
    if days % 7 == 0:
        return msgn("weekly", "every {count} weeks", days // 7)
    return msg("every other day") if days == 2 else msg("every {count} days", count=days)
