"""The files of a workspace folder, and how to replace one so that a crash leaves the old or the new."""

import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from criteria.translation import tr
from screener.errors import Refused, file_errors

DATABASE = "workspace.db"
KEYS = "keys.json"
FAILED_LOGINS = "failed-logins"
BACKUP_RECEIPTS = "backups.jsonl"
BACKUPS = "backups"
SCRATCH_PREFIX = ".unfinished-"

_IS_WINDOWS = sys.platform == "win32"
_PAUSES_SECONDS = (0.02, 0.05, 0.1, 0.25, 0.5, 1)


def holds_workspace(folder: Path) -> bool:
    """Either file counts, so that a workspace that has lost the other is never set up over."""
    with file_errors():
        return (folder / DATABASE).exists() or (folder / KEYS).exists()


def write_atomically(path: Path, content: bytes | Iterable[bytes]) -> None:
    unfinished = path.with_name(SCRATCH_PREFIX + uuid4().hex)
    with file_errors():
        try:
            with unfinished.open("wb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
            move_durably(unfinished, path)
        finally:
            with suppress(OSError):
                unfinished.unlink()


def move_durably(source: Path, target: Path) -> None:
    with source.open("rb+") as file:
        os.fsync(file.fileno())
    _replace(source, target)
    if not _IS_WINDOWS:
        # Some network file systems cannot sync a folder; the file's own content is already safe.
        with suppress(OSError):
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while anyone has either file open, as a virus scanner or a second copy of the app briefly may."""
    for pause in _PAUSES_SECONDS if _IS_WINDOWS else ():
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(pause)
    source.replace(target)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """A folder on the same disk as `parent`, so that what is built in it can be moved into place."""
    with file_errors():
        parent.mkdir(parents=True, exist_ok=True)
        scratch = parent / (SCRATCH_PREFIX + uuid4().hex[:8])
        # On Windows a file keeps a private folder's rights when moved out, and no colleague could read the backup.
        scratch.mkdir(0o777 if _IS_WINDOWS else 0o700)
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


@contextmanager
def new_workspace_in(folder: Path) -> Iterator[Path]:
    """Build a workspace aside and move it in when whole, so that a failure leaves no half of one."""
    _refuse_to_overwrite(folder)
    with scratch_folder(folder) as scratch:
        yield scratch
        _refuse_to_overwrite(folder)
        # The database goes last: its log, if one was left, must be in place before anyone opens it.
        for path in sorted(scratch.iterdir(), key=lambda path: path.name == DATABASE):
            if path.is_file():
                move_durably(path, folder / path.name)


def _refuse_to_overwrite(folder: Path) -> None:
    if holds_workspace(folder) or (folder / f"{DATABASE}-wal").exists():
        raise Refused(tr("This folder already holds a workspace, which is never overwritten. Choose an empty folder."))
