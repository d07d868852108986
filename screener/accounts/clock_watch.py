"""Noticing a clock that is behind the audit trail.

The clock is behind when the trail holds a time that has not come yet. Either the clock is wrong now, and results look
as if they lay in the future, or it was wrong earlier. Screener cannot tell which, so it warns and stops nobody. The
warning ends when the clock catches up, or when an administrator says that the clock is right now.

The trail is too long to search each time. So a time that has not come yet is kept in a setting when it is noticed, and
only the entries after that setting are searched again.
"""

from datetime import UTC, datetime, timedelta

from screener.accounts.context import Work
from screener.base.audit_actions import Action
from screener.site.settings import TIME_REACHED, setting
from screener.store.audit_search import latest_time
from screener.store.chain import Event, read_moment
from screener.store.rows import SettingRow
from screener.store.transaction import Transaction

# A time server may put a drifting clock back by a little, and that is no cause for a warning.
TOLERANCE = timedelta(minutes=5)
# Searching this many entries takes a few milliseconds, so it can be done from a timer.
_NEWEST_ENTRIES = 500


def time_ahead(rows: Transaction, now: datetime, first_id: int | None = None) -> datetime | None:
    """The latest time in the trail, if it has not come yet. Without `first_id`, only the newest entries are read."""
    noted = rows.last(SettingRow, name=TIME_REACHED)
    if first_id is None:
        first_id = rows.head().id - _NEWEST_ENTRIES
    # Failed sign-ins are ignored, because their times come from a plain file that anyone could have written.
    found = latest_time(rows, max(first_id, noted.audit_id if noted else 0), ignored_action=Action.SIGN_IN_FAILED)
    latest: datetime = max(filter(None, (found, setting(rows, TIME_REACHED, read=read_moment))), default=now)
    return latest if latest - now > TOLERANCE else None


def unnoted_time(work: Work, first_id: int | None = None) -> datetime | None:
    """`time_ahead`, unless it has been audited already."""
    ahead = time_ahead(work.rows, work.now, first_id)
    return ahead if ahead != setting(work.rows, TIME_REACHED, read=read_moment) else None


def note_if_behind(work: Work, first_id: int | None = None) -> None:
    if ahead := unnoted_time(work, first_id):
        work.note(clock_event(Action.CLOCK_BEHIND, ahead, work.now), {TIME_REACHED: ahead.isoformat()})


def clock_event(action: Action, ahead: datetime, now: datetime, reason: str = "") -> Event:
    old, new = (f"{moment.astimezone(UTC):%Y-%m-%d %H:%M} UTC" for moment in (ahead, now))
    return Event(action, old=old, new=new, reason=reason)
