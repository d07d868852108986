"""Days and moments as the window shows them."""

from datetime import date, datetime

from criteria.base.dates import show_day
from criteria.base.messages import tr, trn


def day_text(day: date | None) -> str:
    return show_day(day) if day else ""


def moment_text(moment: datetime) -> str:
    """In the moment's own zone, which should be the site's."""
    return f"{show_day(moment.date())} {moment:%H:%M}"


def distance_text(day: date, today: date) -> str:
    days = (day - today).days
    if abs(days) <= 1:
        return {-1: tr("yesterday"), 0: tr("today"), 1: tr("tomorrow")}[days]
    if days > 0:
        return trn("in {count} day", "in {count} days", days)
    return trn("{count} day ago", "{count} days ago", -days)
