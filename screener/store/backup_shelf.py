"""The backups of one workspace: their names, which are kept, and the receipt that each leaves in the workspace."""

import json
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from screener.base.errors import StorageError, file_errors
from screener.store.backup_file import SUFFIX, Backup, describe, listed_documents, read_backup
from screener.store.layout import BACKUP_RECEIPTS

KEPT_LATEST, KEPT_DAYS, KEPT_MONTHS = 5, 14, 12
AUTOMATIC = "automatic"
# This is about 3,000 receipts. Older ones add nothing, since a later head vouches for all of the chain before it.
_RECEIPT_BYTES_READ = 2**20


def backup_name(occasion: str, now: datetime) -> str:
    return f"{occasion}-{now.astimezone(UTC):%Y%m%dT%H%M%SZ}-{uuid4().hex[:6]}{SUFFIX}"


def backups_in(folder: Path, workspace_id: str) -> list[Backup]:
    """This workspace's backups, oldest first. Other workspaces may keep theirs in the same folder."""
    found = []
    with suppress(OSError):
        for path in folder.glob(f"*{SUFFIX}"):
            with suppress(StorageError):
                found.append(describe(path))
    ours = [backup for backup in found if backup.workspace_id == workspace_id]
    return sorted(ours, key=lambda backup: backup.head.id)


def prune(of_one_history: list[Backup], *, sparing: Path) -> None:
    """Delete automatic backups, except the latest few and the last of each recent day and month that has one.

    Pass them oldest first. Pass only backups whose whole content is still in the record, because any other may be the
    last copy of something.
    """
    backups = [backup for backup in of_one_history if backup.path.name.startswith(f"{AUTOMATIC}-")]
    kept = set(backups[-KEPT_LATEST:])
    for period, count in (("%Y-%m-%d", KEPT_DAYS), ("%Y-%m", KEPT_MONTHS)):
        # The order of the chain says which are recent. Their dates cannot, since the clock may have been wrong.
        last_of_each: dict[str, Backup] = {}
        for backup in reversed(backups):
            last_of_each.setdefault(backup.made_at.strftime(period), backup)
        kept.update(list(last_of_each.values())[:count])
    for backup in backups:
        if backup not in kept and backup.path != sparing:
            with suppress(OSError):  # It is tried again after the next backup.
                backup.path.unlink()


def documents_needed(folder: Path, workspace_id: str) -> set[str]:
    """The files that this workspace's backups here list. A backup that cannot be read raises, as it may need any."""
    backups = (describe(path) for path in folder.iterdir() if path.suffix == SUFFIX)
    return {name for each in backups if each.workspace_id == workspace_id for name in listed_documents(each.path)}


def add_receipt(workspace_folder: Path, backup: Backup) -> None:
    """A receipt is kept outside the database, so it survives if the latest rows are deleted, and shows the loss."""
    receipt = {
        **vars(backup),
        "path": str(backup.path),
        "made_at": backup.made_at.isoformat(),
        "head": vars(backup.head),
    }
    with file_errors(), (workspace_folder / BACKUP_RECEIPTS).open("ab") as file:
        # The line break comes first, so that a line torn by a crash cannot spoil the next.
        file.write(b"\n" + json.dumps(receipt).encode())
        file.flush()
        os.fsync(file.fileno())


def receipts(workspace_folder: Path, workspace_id: str) -> list[Backup]:
    """Oldest first. Lines that cannot be read as a receipt are skipped."""
    found = []
    with file_errors(), suppress(FileNotFoundError), (workspace_folder / BACKUP_RECEIPTS).open("rb") as file:
        file.seek(max(0, file.seek(0, os.SEEK_END) - _RECEIPT_BYTES_READ))
        # No receipt is shorter than this, and trying to read a million shorter lines would take seconds.
        for line in re.findall(rb"(?m)^\{.{100,}", file.read(_RECEIPT_BYTES_READ)):
            with suppress(ValueError, KeyError, TypeError, RecursionError):
                receipt = json.loads(line)
                found.append(read_backup(Path(receipt["path"]), receipt))
    return [backup for backup in found if backup.workspace_id == workspace_id]
