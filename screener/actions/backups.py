"""Backing up and verifying.

Each backup leaves a *receipt* in the workspace's folder, which says where it was written, when, and up to which audit
entry. The status comes from the receipts, so it can be told without reaching the backup drive.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from criteria.base.messages import tr
from screener.accounts import mishaps
from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.base.audit_actions import Action
from screener.base.errors import DamagedRow, Refused, StorageError
from screener.base.progress import Progress, unwatched
from screener.site.settings import BACKUP_FOLDER, setting
from screener.store import backup_shelf
from screener.store.backup_file import Backup, describe, write_backup
from screener.store.chain import Event, Head
from screener.store.database import Database
from screener.store.keys import KeyFile
from screener.store.layout import BACKUPS
from screener.store.verification import Verification, verify

# Only the latest backups bear on the status, and the window asks for it often.
_RECEIPTS_CONSULTED = 50


@dataclass(frozen=True)
class BackupStatus:
    folder: Path
    is_chosen: bool  # Until the site chooses a folder, backups share the workspace's disk.
    last_success: datetime | None
    is_due: bool


class Backups(WorkspacePart):
    """Automatic backups need no role and work while locked, because a backup is encrypted and reveals nothing."""

    def status(self) -> BackupStatus:
        with self._context.database.reading() as rows:
            chosen = setting(rows, BACKUP_FOLDER)
        folder = Path(chosen) if chosen else self._context.database.folder / BACKUPS
        now, receipts = self._context.clock(), self._receipts()
        # Only the last one counts. An earlier one that bears today's date was made while the clock was wrong.
        made = [backup.made_at for backup in receipts if backup.path.parent == folder][-1:]
        return BackupStatus(
            folder=folder,
            is_chosen=bool(chosen),
            last_success=receipts[-1].made_at.astimezone(now.tzinfo) if receipts else None,
            is_due=not any(at.astimezone(now.tzinfo).date() == now.date() for at in made),
        )

    def back_up(self, file: Path | None = None, progress: Progress = unwatched) -> Backup:
        """Write to `file` if given, which must be new and is never pruned. Otherwise write to the backup folder."""
        with self._context.reading(Permission.BACK_UP):
            pass
        return self._write(file.absolute(), progress) if file else self._write_automatic(progress)

    def back_up_if_due(self, progress: Progress = unwatched) -> Backup | None:
        """The daily backup. Call it after signing in and from a timer; it may run on another thread."""
        return self._write_automatic(progress) if self.status().is_due else None

    def back_up_on_exit(self, progress: Progress = unwatched) -> Backup | None:
        """None if today's last backup in the folder already holds everything."""
        status = self.status()
        ours = [backup for backup in self._receipts() if backup.path.parent == status.folder]
        with self._context.database.reading() as rows:
            # A backup cannot hold the audit entry that records it.
            has_changed = not ours or rows.head().id != ours[-1].head.id + 1
        return self._write_automatic(progress) if has_changed or status.is_due else None

    def verify(self, *, backup: Path | None = None, head: str = "", progress: Progress = unwatched) -> Verification:
        """Check the record against every known backup, and any `backup` file or printed chain `head` that is given."""
        # If the user's own account has been damaged since they signed in, verifying is how they learn of it.
        with suppress(DamagedRow), self._context.reading():
            pass
        return verify_record(self._context.database, backup, head, progress)

    def _write_automatic(self, progress: Progress) -> Backup:
        status = self.status()
        # A missing folder is not created. If its drive is not mounted, that would put the backups on the local disk.
        if status.is_chosen and not status.folder.is_dir():
            raise StorageError(tr("The backup folder cannot be reached. Connect its drive, or choose another."))
        name = backup_shelf.backup_name(backup_shelf.AUTOMATIC, self._context.clock())
        backup = self._write(status.folder / name, progress)
        # Signing in checks this too, but the drive may have been out of reach then.
        mishaps.note_backups_ahead(self._context, self._context.login)
        shelved = backup_shelf.backups_in(status.folder, backup.workspace_id)
        backup_shelf.prune(mishaps.of_this_history(self._context.database, shelved), sparing=backup.path)
        return backup

    def _write(self, file: Path, progress: Progress) -> Backup:
        context = self._context
        if context.database.is_writing:
            raise Refused(tr("A backup cannot be made in the middle of a change."))
        backup = write_backup(context.database, file, context.clock(), progress)
        backup_shelf.add_receipt(context.database.folder, backup)
        with context.housekeeping() as work:
            work.note(Event(Action.BACKED_UP, new=str(backup.head)))
        return backup

    def _receipts(self) -> list[Backup]:
        """If the folder was put back to an earlier copy, backups made since then are not of it, and are left out."""
        database = self._context.database
        receipts = backup_shelf.receipts(database.folder, KeyFile.read(database.folder).workspace_id)
        return mishaps.of_this_history(database, receipts[-_RECEIPTS_CONSULTED:])


def verify_record(database: Database, backup: Path | None, head: str, progress: Progress) -> Verification:
    heads = [each.head for each in mishaps.known_backups(database)]
    if backup:
        heads.append(describe(backup).head)
    if head:
        heads.append(_read_head(head))
    with database.reading() as rows:  # This needs no user, so it goes on if the window locks.
        return verify(rows, heads, progress)


def _read_head(printed: str) -> Head:
    found = re.fullmatch(r"([0-9]{1,15}):([0-9a-f]{16,64})", printed.strip().lower())
    if not found:
        raise Refused(tr("That is not a chain head. Copy it as printed: a number, a colon and 16 characters."))
    return Head(int(found[1]), found[2])
