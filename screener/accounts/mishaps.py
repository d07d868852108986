"""Noticing that the clock, or the whole workspace, has been put back. Both are looked for at each sign-in.

The clock is behind when the trail holds a time that has not come yet. Either the clock is wrong now, and results look
as if they lay in the future, or it was wrong earlier. Screener cannot tell which, so it warns and stops nobody. The
warning ends when the clock catches up, or when an administrator says that the clock is right now.

The trail is too long to search each time. So a time that has not come yet is kept in a setting when it is noticed, and
only the entries after that setting are searched again.

A backup keeps the head of the audit chain as it was then. If the record's chain does not hold that head, the backup has
entries that the record lacks: the workspace's folder was put back to an earlier copy, or a copy of it was worked in.
Comparing entry numbers would not do, because the record soon grows past the backup's number along another path.

The receipts in the workspace's folder go back with that folder, so the backup folder itself is searched too.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from screener.accounts.context import Context, Work
from screener.base.audit_actions import Action
from screener.base.errors import DamagedRow
from screener.site.settings import BACKUP_AHEAD, BACKUP_FOLDER, HEADS_AHEAD, TIME_REACHED, setting
from screener.store import backup_shelf
from screener.store.audit_search import heads_in_chain, latest_time
from screener.store.backup_file import Backup
from screener.store.chain import Event, read_moment
from screener.store.database import Database
from screener.store.keys import KeyFile
from screener.store.layout import BACKUPS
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


def backup_folders(database: Database) -> list[Path]:
    """The workspace's own backup folder, and the one that the site has chosen, if any."""
    folders = [database.folder / BACKUPS]
    # A damaged setting must not stop the check that would name it.
    with suppress(DamagedRow), database.reading() as rows:
        if chosen := setting(rows, BACKUP_FOLDER):
            folders.append(Path(chosen))
    return folders


def known_backups(database: Database) -> list[Backup]:
    """Those in the backup folders, and then every one that has a receipt, whether or not its file is still there."""
    workspace_id = KeyFile.read(database.folder).workspace_id
    shelved = [each for folder in backup_folders(database) for each in backup_shelf.backups_in(folder, workspace_id)]
    return [*shelved, *backup_shelf.receipts(database.folder, workspace_id)]


def of_this_history(database: Database, backups: Iterable[Backup]) -> list[Backup]:
    """The backups that hold nothing which the record lacks."""
    backups = list(backups)
    with database.reading() as rows:
        held = heads_in_chain(rows, {backup.head for backup in backups})
    return [backup for backup in backups if backup.head in held]


def note_backups_ahead(context: Context, login: str) -> None:
    """Audit each such backup once. The warning is kept in the record, so unplugging the drive does not end it."""
    backups = known_backups(context.database)
    ours = set(of_this_history(context.database, backups))
    if not (ahead := [backup for backup in backups if backup not in ours]):
        return
    with context.housekeeping(login) as work:
        noted = setting(work.rows, HEADS_AHEAD, [])
        if news := [backup for backup in ahead if str(backup.head) not in noted]:
            furthest = max(news, key=lambda backup: backup.head.id)
            heads = sorted({*noted, *(str(each.head) for each in news)})
            event = Event(Action.BACKUP_AHEAD, old=str(furthest.head), new=str(work.rows.head()))
            work.note(event, {HEADS_AHEAD: heads, BACKUP_AHEAD: str(furthest.path)})
