"""Dates as people type them. A date that could be read two ways is refused, naming both."""

import re
from datetime import date, time, timedelta
from functools import lru_cache
from typing import Literal

from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.text import folded

DateOrder = Literal["day_first", "month_first"]

FIRST_YEAR, LAST_YEAR = 1850, 2200

MONTH_NAMES = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    spelling: number for number, name in enumerate(MONTH_NAMES.split(), 1) for spelling in (name, name[:3])
} | {"sept": 9}

# A time zone is accepted and ignored, because visits and doses are compared by the clock on the clinic's wall.
_TIME = re.compile(
    r"(?:t|,? |(?<=日))(?:([上下])午 ?)?(\d\d?):(\d\d)(?::\d\d(?:\.\d+)?)? ?(?:([ap])\.?m\.?)? ?(?:z|[+-]\d\d:?\d\d)?$"
)
_RELATIVE = re.compile(r"(?:t|today) ?(?:([+-]) ?(\d{1,4}))?")
_YEAR_FIRST = re.compile(r"(\d{4})(?: ?[-/.年 ] ?(\d\d?)(?: ?[-/.月 ] ?(\d\d?)[日号]?|月)?|年)?")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)")
_DAY_NAME = re.compile(r"(?:(\d\d?)(?:st|nd|rd|th)?[-/. ]*)?([a-z]{3,9})[-/., ]*(\d{4})")
_NAME_DAY = re.compile(r"([a-z]{3,9})[-/. ]+(\d\d?)(?:st|nd|rd|th)?[-/, ]+(\d{4})")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_YEAR_LAST = re.compile(r"(\d\d?)[-/. ](\d\d?)[-/. ](\d{4}|\d\d)")
# Case report forms write UN, UK or UNK for a part that nobody knows, as in UN-JAN-2024 and 2024-03-UK.
UNKNOWN_PART = r"(?:unkn?|un|uk|nk|uu|xxx?|\?\?)"
_UNKNOWN_FIRST = re.compile(rf"^(?:{UNKNOWN_PART}[-/. ]*){{1,2}}(?=[a-z]{{3}}|\d\d?[-/.]\d{{4}}$|\d{{4}}$)")
_UNKNOWN_LAST = re.compile(rf"(?:[-/. ]?{UNKNOWN_PART}[月日]?){{1,2}}$")
_UNKNOWN_MIDDLE = re.compile(rf"^(?:\d\d?[-/. ]?unk|([a-z]{{3,9}})[-/. ]{UNKNOWN_PART})[-/., ]*(?=\d{{4}}$)")
_ALL_UNKNOWN = re.compile(rf"(?:(?:{UNKNOWN_PART}|uuuu|xxxx|\?{{4}})[-/. ]?){{1,3}}")


def is_unknown_date(text: str) -> bool:
    """True for a date such as UN-UNK-UNK, which says no more than a blank."""
    return bool(_ALL_UNKNOWN.fullmatch(folded(text[:80])))


@lru_cache(maxsize=1024)
def read_date(text: str, *, today: date | None = None, order: DateOrder | None = None) -> PartialDate:
    """With `today`, the user may write `t` for today and `t-3` for three days ago. `order` settles 03/04/2026."""
    plain = folded(text[:80])
    try:
        clock = None
        if found := _TIME.search(plain):
            plain, clock = plain[: found.start()], _clock(int(found[2]), int(found[3]), found[1] or found[4])
        day = _read_day(_without_unknown_parts(plain), text, today, order)
    except ValueError:
        raise InputError(tr("{text} is not on the calendar.", text=quoted(text)), _how_to_write()) from None
    if not FIRST_YEAR <= day.first.year <= LAST_YEAR:
        raise InputError(tr("The year of {text} is not possible.", text=quoted(text)), _how_to_write())
    if clock is not None and not day.is_full:
        raise InputError(tr("{text} has a time but no day.", text=quoted(text)), _how_to_write())
    return day if clock is None else PartialDate(day.first, day.last, clock)


def read_full_date(text: str, *, today: date | None = None) -> date:
    day = read_date(text, today=today)
    if not day.is_full:
        raise InputError(tr("{text} has no day.", text=quoted(text)), _how_to_write())
    return day.first


def _how_to_write() -> str:
    return tr("Write it like 2026-04-03 or 03-Apr-2026.")


def _clock(hour: int, minute: int, half: str | None) -> time:
    """`half` is the mark of a twelve-hour clock: the first letter of am or pm, in English or Chinese."""
    if half and not 1 <= hour <= 12:
        raise ValueError
    return time(hour % 12 + (12 if half in ("p", "下") else 0) if half else hour, minute)


def _without_unknown_parts(plain: str) -> str:
    """A day in a month that is not known says no more than the year."""
    if plain[:4].isdigit():
        return _UNKNOWN_LAST.sub("", plain)
    return _UNKNOWN_MIDDLE.sub(r"\1", _UNKNOWN_FIRST.sub("", plain))


def _read_day(plain: str, text: str, today: date | None, order: DateOrder | None) -> PartialDate:
    if found := _YEAR_FIRST.fullmatch(plain) or _COMPACT.fullmatch(plain):
        return PartialDate.of(*(int(part) for part in found.groups() if part))
    if today and (found := _RELATIVE.fullmatch(plain)):
        return PartialDate.on(today + timedelta(days=int(found[1] + found[2]) if found[1] else 0))
    if (found := _DAY_NAME.fullmatch(plain)) and found[2] in _MONTH_NUMBERS:
        return PartialDate.of(int(found[3]), _MONTH_NUMBERS[found[2]], int(found[1]) if found[1] else None)
    if (found := _NAME_DAY.fullmatch(plain)) and found[1] in _MONTH_NUMBERS:
        return PartialDate.of(int(found[3]), _MONTH_NUMBERS[found[1]], int(found[2]))
    if found := _MONTH_YEAR.fullmatch(plain):
        return PartialDate.of(int(found[2]), int(found[1]))
    if found := _YEAR_LAST.fullmatch(plain):
        return _read_year_last(int(found[1]), int(found[2]), found[3], text, order)
    raise InputError(tr("{text} is not a date.", text=quoted(text)), _how_to_write())


def _read_year_last(one: int, other: int, year_text: str, text: str, order: DateOrder | None) -> PartialDate:
    year = int(year_text) + (2000 if len(year_text) == 2 else 0)
    if order is None and one != other and max(one, other) <= 12:
        raise InputError(
            tr(
                "{text} could be {day_first} or {month_first}.",
                text=quoted(text),
                day_first=PartialDate.of(year, other, one),
                month_first=PartialDate.of(year, one, other),
            ),
            tr("Write the month as a word, or the year first."),
        )
    if len(year_text) == 2:
        raise InputError(tr("{text} does not say which part is the year.", text=quoted(text)), _how_to_write())
    day_first = order == "day_first" if order else one > 12
    return PartialDate.of(year, other, one) if day_first else PartialDate.of(year, one, other)
