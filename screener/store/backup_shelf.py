"""The backups of one workspace: their names, their receipts, and which are kept."""

import json
import os
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from screener.errors import StorageError, file_errors
from screener.store.backup_file import SUFFIX, Backup, describe
from screener.store.chain import Head
from screener.store.layout import BACKUP_RECEIPTS

KEPT_LATEST, KEPT_DAYS, KEPT_MONTHS = 5, 14, 12
AUTOMATIC = "automatic"


def backup_name(occasion: str, now: datetime) -> str:
    return f"{occasion}-{now.astimezone(UTC):%Y%m%dT%H%M%SZ}-{uuid4().hex[:6]}{SUFFIX}"


def backups_in(folder: Path, workspace_id: str) -> list[Backup]:
    """Oldest first. Other workspaces may share the folder."""
    found = []
    with suppress(OSError):
        for path in folder.glob(f"*{SUFFIX}"):
            with suppress(StorageError):
                found.append(describe(path))
    ours = [backup for backup in found if backup.workspace_id == workspace_id]
    return sorted(ours, key=lambda backup: backup.head.id)


def prune(folder: Path, workspace_id: str, *, sparing: Path) -> None:
    """Keep the latest few, and the last of each recent day and month that has one. Only automatic ones go."""
    backups = [backup for backup in backups_in(folder, workspace_id) if backup.path.name.startswith(f"{AUTOMATIC}-")]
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


def add_receipt(workspace_folder: Path, backup: Backup) -> None:
    """Receipts are outside the database, so that cutting off its tail does not remove them."""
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
    """Oldest first."""
    path = workspace_folder / BACKUP_RECEIPTS
    found = []
    with file_errors():
        for line in path.read_bytes().splitlines() if path.exists() else ():
            with suppress(ValueError, KeyError, TypeError):
                receipt = json.loads(line)
                made_at = datetime.fromisoformat(receipt["made_at"])
                found.append(Backup(Path(receipt["path"]), receipt["workspace_id"], made_at, Head(**receipt["head"])))
    return [backup for backup in found if backup.workspace_id == workspace_id]
