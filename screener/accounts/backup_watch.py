"""Noticing a backup that is ahead of the record.

A backup keeps the head of the audit chain as it was then. If the record's chain does not hold that head, the backup has
entries that the record lacks: the workspace's folder was put back to an earlier copy, or a copy of it was worked in.
Comparing entry numbers would not do, because the record soon grows past the backup's number along another path.

The receipts in the workspace's folder go back with that folder, so the backup folder itself is searched too.
"""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from screener.accounts.context import Context
from screener.base.audit_actions import Action
from screener.base.errors import DamagedRow
from screener.site.settings import BACKUP_AHEAD, BACKUP_FOLDER, HEADS_AHEAD, setting
from screener.store import backup_shelf
from screener.store.audit_search import heads_in_chain
from screener.store.backup_file import Backup
from screener.store.chain import Event
from screener.store.database import Database
from screener.store.keys import KeyFile
from screener.store.layout import BACKUPS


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
