"""The files of a workspace folder, and how to write them so that a crash at any moment leaves the old or the new.

Whatever takes more than one step is built under an "unfinished" name and then moved into place. A program that is
killed cannot remove what it was building, so the next one does. To tell the two apart, a running program holds a lock
on a file beside its scratch folder. The operating system releases that lock however the program ends.
"""

import os
import re
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from criteria.base.messages import tr
from screener.base.errors import Refused, file_errors

DATABASE = "workspace.db"
KEYS = "keys.json"
FAILED_LOGINS = "failed-logins"
BACKUP_RECEIPTS = "backups.jsonl"
BACKUPS = "backups"
DOCUMENTS = "documents"
SCRATCH_PREFIX = ".unfinished-"

_UNFINISHED = re.compile(rf"{re.escape(SCRATCH_PREFIX)}(?:[0-9a-f]{{8}}|[0-9a-f]{{32}})")
_LOCK_SUFFIX = ".lock"
# Unfinished work that has no lock file is taken to be abandoned once nothing in it has changed for this long.
_ABANDONED_AFTER_SECONDS = 3600
# The files of a new workspace, in the order in which they are moved in. It is a workspace only once the last is there.
_ARRIVING = (KEYS, f"{DATABASE}-wal", DATABASE)
_IS_WINDOWS = sys.platform == "win32"
_PAUSES_SECONDS = (0.02, 0.05, 0.1, 0.25, 0.5, 1)


def holds_workspace(folder: Path) -> bool:
    """The key file or the database is enough, so that a workspace that has lost one of them is never overwritten."""
    with file_errors():
        if (folder / KEYS).exists() and not any(map(_is_half_moved, _unfinished_in(folder))):
            return True
        return (folder / DATABASE).exists()


def read_small(path: Path, most_bytes: int) -> bytes:
    """A file that has swollen past its limit raises ValueError, and is not read."""
    if path.stat().st_size > most_bytes:
        raise ValueError
    return path.read_bytes()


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
    sync_file(source)
    _replace(source, target)
    _sync_folder(target.parent)


def move_folder(source: Path, target: Path) -> None:
    """Sync its files first."""
    _sync_folder(source)
    _replace(source, target)
    _sync_folder(target.parent)


def sync_file(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def make_folder(path: Path) -> None:
    """A new folder is on disk only once its parent is. Until then a power cut could take it, with all that it holds."""
    if not path.is_dir():
        path.mkdir(exist_ok=True)
        _sync_folder(path.parent)


def _sync_folder(path: Path) -> None:
    if not _IS_WINDOWS:
        # Some network file systems cannot sync a folder; the file's own content is already safe.
        with suppress(OSError):
            folder = os.open(path, os.O_RDONLY)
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
    with file_errors(), ExitStack() as stack:
        parent.mkdir(parents=True, exist_ok=True)
        clear_unfinished(parent)
        scratch = parent / (SCRATCH_PREFIX + uuid4().hex[:8])
        try:
            stack.enter_context(_locked(scratch))
        except OSError:
            # Some network drives have no locks, and must still take a backup. It gets a name that has no lock file.
            with suppress(OSError):
                _lock_file(scratch).unlink()
            scratch = parent / (SCRATCH_PREFIX + uuid4().hex[:8])
        # On Windows a file keeps a private folder's rights when moved out, and no colleague could read the backup.
        scratch.mkdir(0o777 if _IS_WINDOWS else 0o700)
        try:
            yield scratch
        finally:
            with suppress(OSError):
                _discard(scratch)


@contextmanager
def new_workspace_in(folder: Path) -> Iterator[Path]:
    """Build a workspace aside and move it in when whole, so that a failure leaves no half of one."""
    clear_unfinished(folder)
    _refuse_to_overwrite(folder)
    with scratch_folder(folder) as scratch:
        yield scratch
        _refuse_to_overwrite(folder)
        # Documents go first, so that no workspace is ever without them. Without its database they cannot be read.
        for document in list((scratch / DOCUMENTS).glob("*")):
            make_folder(folder / DOCUMENTS)
            sync_file(document)
            _replace(document, folder / DOCUMENTS / document.name)
        _sync_folder(folder / DOCUMENTS)
        for name in _ARRIVING:
            if (scratch / name).exists():
                move_durably(scratch / name, folder / name)


def clear_unfinished(folder: Path) -> None:
    """Remove what killed programs left here. Whatever cannot be removed now is tried again next time."""
    for path in _unfinished_in(folder):
        with suppress(OSError):  # This includes the TimeoutError of a lock that a running program holds.
            if _lock_file(path).exists():
                with _locked(path):
                    _discard(path)
            elif _is_half_moved(path) or _is_long_untouched(path):
                _discard(path)


def _unfinished_in(folder: Path) -> set[Path]:
    """A lock file counts as its scratch folder, since the program may have been killed before making the folder."""
    with suppress(OSError):
        names = (path.name.removesuffix(_LOCK_SUFFIX) for path in folder.glob(f"{SCRATCH_PREFIX}*"))
        return {folder / name for name in names if _UNFINISHED.fullmatch(name)}
    return set()


def _lock_file(scratch: Path) -> Path:
    return scratch.with_name(scratch.name + _LOCK_SUFFIX)


@contextmanager
def _locked(scratch: Path) -> Iterator[None]:
    from filelock import FileLock  # It takes 60 ms to import, which the login screen need not wait for.

    lock = FileLock(_lock_file(scratch), blocking=False, fallback_to_soft=False)
    lock.acquire()
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            if not scratch.exists():
                _lock_file(scratch).unlink()


def _is_half_moved(scratch: Path) -> bool:
    """Whether it is a new workspace whose key file has been moved into place, and whose database has not."""
    with suppress(OSError):
        is_split = (scratch / DATABASE).exists() and not (scratch / KEYS).exists()
        return is_split and (scratch.parent / KEYS).exists() and not (scratch.parent / DATABASE).exists()
    return False


def _is_long_untouched(path: Path) -> bool:
    # A time far in the future comes from a clock that was wrong, and is no sign of life either.
    ages = (abs(time.time() - each.stat().st_mtime) for each in (path, *path.glob("*")))
    return min(ages) > _ABANDONED_AFTER_SECONDS


def _discard(path: Path) -> None:
    # Files that were already moved into place are removed first, and the key file is the last of them. If we are
    # killed halfway, what remains is then still recognized as half moved.
    if _is_half_moved(path):
        for name in reversed(_ARRIVING[:-1]):
            (path.parent / name).unlink(missing_ok=True)
    if path.is_dir():
        # Were the key file removed before the database, what is left would look half moved.
        (path / DATABASE).unlink(missing_ok=True)
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def _refuse_to_overwrite(folder: Path) -> None:
    with file_errors():
        if any((folder / name).exists() for name in _ARRIVING):
            raise Refused(
                tr("This folder already holds a workspace, which is never overwritten. Choose an empty folder.")
            )
