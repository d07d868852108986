"""A schedule in a prescriber's words."""

from criteria.base.messages import Message, data_text
from criteria.cases.schedules import DAILY, ONCE, Pattern, Schedule
from criteria.catalog.facts import choice_key

_BY_KEY = {
    "once": ONCE,
    "daily": DAILY,
    "twice_daily": Schedule(Pattern.EVERY, (2, 2)),
    "three_times_daily": Schedule(Pattern.EVERY, (3, 3)),
    "every_other_day": Schedule(Pattern.EVERY, days_apart=2),
    "weekly": Schedule(Pattern.EVERY, days_apart=7),
}
_SPELLINGS = {
    "once_daily": "daily",
    "每日一次": "daily",
    "bid": "twice_daily",
    "每日两次": "twice_daily",
    "tid": "three_times_daily",
    "每日三次": "three_times_daily",
    "alternate_days": "every_other_day",
    "隔日一次": "every_other_day",
    "once_weekly": "weekly",
    "每周一次": "weekly",
}
# The schedules that a form offers, by their keys.
USUAL_FREQUENCIES = tuple(_BY_KEY)


def read_schedule(text: str) -> Schedule | None:
    """None unless every word is understood."""
    word = choice_key(text)
    return _BY_KEY.get(_SPELLINGS.get(word, word))


def schedule_key(schedule: Schedule) -> str:
    """The one spelling under which a schedule is stored. `read_schedule` reads it back."""
    return next(key for key, each in _BY_KEY.items() if each == schedule)


def schedule_label(schedule: Schedule) -> Message:
    return data_text(schedule_key(schedule).replace("_", " "))
