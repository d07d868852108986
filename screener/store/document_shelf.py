"""The documents of a workspace's automatic backups.

A document never changes, so one copy serves every backup. The copies lie in a folder beside the backups, the *shelf*,
which is named after the workspace, since several may share a backup folder. They are encrypted as the originals are.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from criteria.base.messages import tr
from screener.base.errors import StorageError, file_errors
from screener.base.progress import Progress, counted
from screener.store.database import Database
from screener.store.document_files import (
    FILE_NAME,
    UnreadableDocument,
    checked_file,
    files_of_all,
    is_kept,
    keys_of_all,
)
from screener.store.layout import DOCUMENTS, clear_unfinished, make_folder, write_atomically
from screener.store.rows import DocumentKeyRow


def shelf_in(backup_folder: Path, workspace_id: str) -> Path:
    # The id may come from a backup's manifest, and must not lead out of the folder.
    return backup_folder / f"{DOCUMENTS}-{''.join(filter(str.isalnum, workspace_id))}"


@dataclass(frozen=True)
class Shelving:
    """How much to look at in bringing a shelf up to date. Usually a copy of the right size is taken to be sound."""

    after_entry: int = 0  # The documents that were attached up to this audit entry are known to be there.
    rereads: bool = False

    def fill(self, shelf: Path, database: Database, progress: Progress) -> int:
        """Copy what the shelf lacks. Returns how many could not be copied, since the workspace's own file is bad."""
        left_out = 0
        for row in counted(keys_of_all(database, self.after_entry), tr("Copying the documents"), progress):
            if self._has(shelf, database, row):
                continue
            try:
                encrypted = checked_file(database, row)
            except UnreadableDocument:
                left_out += is_kept(database, row)
                continue
            with file_errors():
                make_folder(shelf)
                write_atomically(shelf / row.file, encrypted)
                if (shelf / row.file).read_bytes() != encrypted:
                    (shelf / row.file).unlink()
                    raise StorageError(tr("A document was not read back as it was written. Check the backup drive."))
        return left_out

    def _has(self, shelf: Path, database: Database, row: DocumentKeyRow) -> bool:
        with suppress(OSError, ValueError):
            if not self.rereads and _size(shelf, row) == _size(database.folder / DOCUMENTS, row):
                return True
        with suppress(UnreadableDocument):
            return bool(checked_file(database, row, shelf))
        return False


def _size(folder: Path, row: DocumentKeyRow) -> int:
    return (folder / row.file).stat().st_size


def prune_shelf(shelf: Path, database: Database, listed_by_backups: Callable[[], Collection[str]]) -> None:
    """Delete the copies that neither the record nor any backup needs. If that cannot be told, nothing is deleted."""
    with suppress(OSError, StorageError):
        # The shelf is listed first, so that a document which is attached and copied meanwhile is not in the list.
        spare = {path.name for path in shelf.iterdir() if FILE_NAME.fullmatch(path.name)}
        clear_unfinished(shelf)
        if spare := spare.difference(files_of_all(database)):
            for name in spare.difference(listed_by_backups()):
                (shelf / name).unlink()
