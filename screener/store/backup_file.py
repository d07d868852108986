"""A backup: one zip file of the encrypted database, the key file and a manifest."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from io import FileIO
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from criteria.base.messages import tr
from screener.base.errors import DamagedFile, NewerVersion, Refused, StorageError, file_errors
from screener.base.progress import Progress, counted_to, unwatched
from screener.store import sqlite
from screener.store.chain import Head, read_moment
from screener.store.database import Database
from screener.store.keys import LARGEST_KEY_FILE, KeyFile
from screener.store.layout import DATABASE, KEYS, move_durably, scratch_folder

FORMAT = 1
SUFFIX = ".screener-backup"
MANIFEST = "manifest.json"
MEGABYTE = 10**6
_LARGEST_MANIFEST = 2**16
_HIGHEST_ENTRY = 10**15


@dataclass(frozen=True)
class Backup:
    path: Path
    workspace_id: str
    made_at: datetime
    head: Head


def write_backup(database: Database, target: Path, now: datetime, progress: Progress = unwatched) -> Backup:
    """The file gets its name only after it has been read back and found whole."""
    with scratch_folder(target.parent) as scratch:
        if target.exists():
            raise Refused(tr("{name} exists already and is never overwritten. Choose another name.", name=target.name))
        with sqlite.database_errors(database.path), ExitStack() as stack:
            # Holding the write lock keeps a password from changing between reading the keys and fixing the copier's
            # view. The long copy happens after it is released, so that others can go on saving.
            with database.writing():
                keys = KeyFile.read(database.folder)
                copier = stack.enter_context(closing(sqlite.Copier(database.path, database.key)))
            # A scratch folder that holds a database and no key file would be taken for a restore that was cut short.
            keys.write(scratch)
            copier.copy_to(scratch / DATABASE, progress)
        with closing(Database(scratch, database.key)) as copy, copy.reading() as transaction:
            sqlite.require_intact(transaction.connection, progress)
            head = transaction.head()
        manifest = {
            "format": FORMAT,
            "workspace_id": keys.workspace_id,
            "made_at": now.isoformat(),
            "head": vars(head),
            "sha256": {name: _file_hash(scratch / name, progress) for name in (DATABASE, KEYS)},
        }
        packed = scratch / target.name
        with ZipFile(packed, "w") as archive:
            archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
            for name in (KEYS, DATABASE):
                member = ZipInfo.from_file(scratch / name, name, strict_timestamps=False)
                with (scratch / name).open("rb") as loose, archive.open(member, "w") as packing:
                    packing.writelines(_megabytes(loose, member.file_size, tr("Packing (MB)"), progress))
        unpack(packed, scratch, progress)
        move_durably(packed, target)
    return Backup(target, keys.workspace_id, now, head)


def describe(path: Path) -> Backup:
    with _opened(path) as archive:
        return read_backup(path, _manifest(archive))


def read_backup(path: Path, described: dict[str, Any]) -> Backup:
    """Read a manifest or a receipt. If it is malformed, this raises ValueError, KeyError or TypeError."""
    head = Head(described["head"]["id"], str(described["head"]["hash"]))
    if not isinstance(head.id, int) or not 0 <= head.id < _HIGHEST_ENTRY:
        raise ValueError
    return Backup(path, str(described["workspace_id"]), read_moment(described["made_at"]), head)


def unpack(path: Path, folder: Path, progress: Progress) -> Backup:
    with _opened(path) as archive:
        manifest = _manifest(archive)
        backup = read_backup(path, manifest)
        # Encrypted data does not compress. So a member that would unpack to far more than the whole file is not ours.
        for name, most_bytes in ((KEYS, LARGEST_KEY_FILE), (DATABASE, 2 * path.stat().st_size)):
            member = _member(archive, name, most_bytes)
            with archive.open(member) as packed, (folder / name).open("wb") as unpacked:
                unpacked.writelines(_megabytes(packed, member.file_size, tr("Reading the backup (MB)"), progress))
            if _file_hash(folder / name, progress) != manifest["sha256"][name]:
                raise BadZipFile
    return backup


def _manifest(archive: ZipFile) -> dict[str, Any]:
    with archive.open(_member(archive, MANIFEST, _LARGEST_MANIFEST)) as packed:
        manifest: dict[str, Any] = json.loads(packed.read(_LARGEST_MANIFEST))
    if manifest["format"] > FORMAT:
        raise NewerVersion
    return manifest


def _member(archive: ZipFile, name: str, most_bytes: int) -> ZipInfo:
    member = archive.getinfo(name)
    # With other methods Python unpacks everything at once, however little was asked for, and could run out of memory.
    if member.file_size > most_bytes or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise BadZipFile
    return member


class _SmallReads(FileIO):
    """Refuses huge reads. ZipFile reads an archive's list of members in one piece, and a backup's list is tiny."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > 2 * MEGABYTE:
            raise BadZipFile
        return super().read(size)


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    with file_errors():
        if not path.is_file():
            raise StorageError(tr("There is no file {name}. Check the name and the folder.", name=path.name))
        try:
            with _SmallReads(path) as file, ZipFile(file) as archive:
                yield archive
        except (BadZipFile, ValueError, KeyError, TypeError, EOFError, RuntimeError, OverflowError, zlib.error):
            raise DamagedFile(path.name) from None


def _file_hash(path: Path, progress: Progress) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for megabyte in _megabytes(file, path.stat().st_size, tr("Taking the checksum (MB)"), progress):
            digest.update(megabyte)
    return digest.hexdigest()


def _megabytes(file: IO[bytes], size: int, step: str, progress: Progress) -> Iterator[bytes]:
    return counted_to(size // MEGABYTE + 1, iter(lambda: file.read(MEGABYTE), b""), step, progress)
