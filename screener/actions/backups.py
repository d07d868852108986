"""Backing up and verifying.

Each backup leaves a *receipt* in the workspace's folder, which says where it was written, when, and up to which audit
entry. The status comes from the receipts, so it can be told without reaching the backup drive.
"""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import partial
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
from screener.store.document_shelf import Shelving, prune_shelf, shelf_in
from screener.store.keys import KeyFile
from screener.store.layout import BACKUPS
from screener.store.rows import DocumentKeyRow
from screener.store.verification import Verification, verify

# Only the latest backups bear on the status, and the window asks for it often.
_RECEIPTS_CONSULTED = 50


@dataclass(frozen=True)
class BackupStatus:
    folder: Path
    is_chosen: bool  # Until the site chooses a folder, backups share the workspace's disk.
    last_success: datetime | None
    is_due: bool
    documents_left_out: int  # Of the last backup.


class Backups(WorkspacePart):
    """Automatic backups need no role and work while locked, because a backup is encrypted and reveals nothing."""

    _copied_up_to = 0  # The audit entry of the last document that `copy_documents` has dealt with.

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
            documents_left_out=receipts[-1].documents_left_out if receipts else 0,
        )

    def back_up(self, file: Path | None = None, progress: Progress = unwatched) -> Backup:
        """Write to `file` if given, which must be new and is never pruned. Otherwise write to the backup folder.

        A `file` holds the documents. In the backup folder, every copy of one is read again, and replaced if it is bad.
        """
        with self._context.reading(Permission.BACK_UP):
            pass
        if file:
            return self._write(file.absolute(), progress)
        return self._write_automatic(progress, Shelving(rereads=True))

    def back_up_if_due(self, progress: Progress = unwatched) -> Backup | None:
        """The daily backup. Call it after signing in and from a timer; it may run on another thread."""
        return self._write_automatic(progress, Shelving()) if self.status().is_due else None

    def copy_documents(self, progress: Progress = unwatched) -> None:
        """Copy new documents to the backup folder ahead of the next backup, so that closing need not wait for them."""
        database = self._context.database
        with database.reading() as rows:
            newest = rows.last(DocumentKeyRow)
        if newest and newest.audit_id > self._copied_up_to and (folder := self.status().folder).is_dir():
            Shelving(max(self._copied_up_to, self._shelved_up_to(folder))).fill(self._shelf(folder), database, progress)
            self._copied_up_to = newest.audit_id

    def back_up_on_exit(self, progress: Progress = unwatched) -> Backup | None:
        """None if today's last backup in the folder already holds everything."""
        status = self.status()
        ours = [backup for backup in self._receipts() if backup.path.parent == status.folder]
        with self._context.database.reading() as rows:
            # A backup cannot hold the audit entry that records it.
            has_changed = not ours or rows.head().id != ours[-1].head.id + 1
        if not (has_changed or status.is_due):
            return None
        return self._write_automatic(progress, Shelving(after_entry=self._shelved_up_to(status.folder)))

    def verify(self, *, backup: Path | None = None, head: str = "", progress: Progress = unwatched) -> Verification:
        """Check the record against every known backup, and any `backup` file or printed chain `head` that is given."""
        # If the user's own account has been damaged since they signed in, verifying is how they learn of it.
        trials: frozenset[str] | None = frozenset()
        with suppress(DamagedRow), self._context.reading() as work:
            trials = work.user.visible_trials
        return verify_record(self._context.database, backup, head, progress, trials)

    def _shelf(self, folder: Path) -> Path:
        return shelf_in(folder, KeyFile.read(self._context.database.folder).workspace_id)

    def _shelved_up_to(self, folder: Path) -> int:
        """The audit entry up to which an earlier backup has put every document on this folder's shelf, or 0."""
        automatic = (each for each in self._receipts() if each.path.name.startswith(backup_shelf.AUTOMATIC))
        for last in [each for each in automatic if each.path.parent == folder][-1:]:
            # If that backup is not there, this may be another drive at the same place.
            with suppress(OSError):
                if not last.documents_left_out and last.path.is_file() and self._shelf(folder).is_dir():
                    return last.head.id
        return 0

    def _write_automatic(self, progress: Progress, shelving: Shelving) -> Backup:
        status = self.status()
        # A missing folder is not created. If its drive is not mounted, that would put the backups on the local disk.
        if status.is_chosen and not status.folder.is_dir():
            raise StorageError(tr("The backup folder cannot be reached. Connect its drive, or choose another."))
        name = backup_shelf.backup_name(backup_shelf.AUTOMATIC, self._context.clock())
        backup = self._write(status.folder / name, progress, shelving)
        # Signing in checks this too, but the drive may have been out of reach then.
        mishaps.note_backups_ahead(self._context, self._context.login)
        shelved = backup_shelf.backups_in(status.folder, backup.workspace_id)
        backup_shelf.prune(mishaps.of_this_history(self._context.database, shelved), sparing=backup.path)
        if not shelving.after_entry:  # Pruning lists the whole shelf, which closing must not wait for.
            needed = partial(backup_shelf.documents_needed, status.folder, backup.workspace_id)
            prune_shelf(self._shelf(status.folder), self._context.database, needed)
        return backup

    def _write(self, file: Path, progress: Progress, shelving: Shelving | None = None) -> Backup:
        context = self._context
        if context.database.is_writing:
            raise Refused(tr("A backup cannot be made in the middle of a change."))
        backup = write_backup(context.database, file, context.clock(), progress, shelving)
        backup_shelf.add_receipt(context.database.folder, backup)
        with context.housekeeping() as work:
            work.note(Event(Action.BACKED_UP, new=str(backup.head)))
        return backup

    def _receipts(self) -> list[Backup]:
        """If the folder was put back to an earlier copy, backups made since then are not of it, and are left out."""
        database = self._context.database
        receipts = backup_shelf.receipts(database.folder, KeyFile.read(database.folder).workspace_id)
        return mishaps.of_this_history(database, receipts[-_RECEIPTS_CONSULTED:])


def verify_record(
    database: Database, backup: Path | None, head: str, progress: Progress, trials: Collection[str] | None
) -> Verification:
    heads = [each.head for each in mishaps.known_backups(database)]
    if backup:
        heads.append(describe(backup).head)
    if head:
        heads.append(_read_head(head))
    return verify(database, heads, progress, trials)  # This needs no user, so it goes on if the window locks.


def _read_head(printed: str) -> Head:
    found = re.fullmatch(r"([0-9]{1,15}):([0-9a-f]{16,64})", printed.strip().lower())
    if not found:
        raise Refused(tr("That is not a chain head. Copy it as printed: a number, a colon and 16 characters."))
    return Head(int(found[1]), found[2])
