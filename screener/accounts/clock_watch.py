"""Noticing a clock that is behind the audit trail.

The clock is behind when the trail holds a time that has not come yet. Either the clock is wrong now, and results look
as if they lay in the future, or it was wrong earlier. Screener cannot tell which, so it warns and stops nobody. The
warning ends when the clock catches up, or when an administrator says that the clock is right now.

The trail is too long to search each time. So a time that has not come yet is kept in a setting when it is noticed, and
only the entries after that setting are searched again.
"""

from datetime import UTC, datetime, timedelta

from screener.base.audit_actions import Action
from screener.site.settings import TIME_REACHED, setting
from screener.store.audit_search import latest_time
from screener.store.chain import Event, read_moment
from screener.store.rows import SettingRow
from screener.store.transaction import Transaction

# A time server puts a clock that has drifted back by a little, which is no cause for a warning.
TOLERANCE = timedelta(minutes=5)
# So many of the newest entries take a few milliseconds to search.
_NEWEST_ENTRIES = 500


def time_ahead(rows: Transaction, now: datetime, first_id: int | None = None) -> datetime | None:
    """The latest time in the trail, if it has not come yet. Without `first_id`, only the newest entries are read."""
    noted = rows.last(SettingRow, name=TIME_REACHED)
    if first_id is None:
        first_id = rows.head().id - _NEWEST_ENTRIES
    # The time of a wrong password comes from a plain file that anyone could have written.
    found = latest_time(rows, max(first_id, noted.audit_id if noted else 0), ignored_action=Action.SIGN_IN_FAILED)
    latest = max(filter(None, (found, noted_time(rows))), default=now)
    return latest if latest - now > TOLERANCE else None


def noted_time(rows: Transaction) -> datetime | None:
    noted: datetime | None = setting(rows, TIME_REACHED, read=read_moment)
    return noted


def note_if_behind(rows: Transaction, login: str, now: datetime, first_id: int | None = None) -> None:
    """It is audited once, however often it is noticed."""
    ahead = time_ahead(rows, now, first_id)
    if ahead and ahead != noted_time(rows):
        with rows.audited(clock_event(Action.CLOCK_BEHIND, ahead, now), login, now) as change:
            change.add(SettingRow(name=TIME_REACHED, value=ahead.isoformat()))


def clock_event(action: Action, ahead: datetime, now: datetime, reason: str = "") -> Event:
    old, new = (f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC" for moment in (ahead, now))
    return Event(action, old=old, new=new, reason=reason)
