"""The dates that are printed anywhere in a PDF, to be offered when none is labelled as the day of collection.

They are only offered. Which of them is that day, if any is, is for the user to say.
"""

import re
from contextlib import suppress
from datetime import date

from criteria.base.date_text import DateOrder, read_date
from criteria.base.errors import InputError
from screener.documents.pdfium import opened_pdf

_MOST_PAGES = 10
_DATE = re.compile(
    r"(?<![\d.])(?:\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}"
    r"|\d\d?[- ]?[a-z]{3,9}[- ,]*\d{4}|[a-z]{3,9}\.? \d\d?,? \d{4})(?!\d)",
    re.IGNORECASE,
)
_ORDERS: tuple[DateOrder, ...] = ("day_first", "month_first")


def printed_dates(data: bytes, order: DateOrder | None) -> list[date]:
    """In the order of the pages. 03/04/2026 gives both of its days, unless `order` or another date settles it."""
    with opened_pdf(data) as pdf:
        text = "\n".join(pdf[index].get_textpage().get_text_bounded() for index in range(min(len(pdf), _MOST_PAGES)))
    printed = list(dict.fromkeys(_DATE.findall(text)))
    readings = [_days(printed, each) for each in ([order] if order else _ORDERS)]
    fullest = max(map(len, readings))
    return list(dict.fromkeys(day for days in readings if len(days) == fullest for day in days))


def _days(printed: list[str], order: DateOrder) -> list[date]:
    days = []
    for words in printed:
        with suppress(InputError):
            days.append(read_date(words, order=order).first)
    return days
