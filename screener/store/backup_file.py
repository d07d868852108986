"""A backup: one zip file of the encrypted database, the key file and a manifest."""

import hashlib
import json
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile, ZipInfo

from criteria.translation import tr
from screener.errors import DamagedFile, NewerVersion, Refused, StorageError, file_errors
from screener.store import sqlite
from screener.store.chain import Head
from screener.store.database import Database
from screener.store.key_file import KeyFile
from screener.store.layout import DATABASE, KEYS, move_durably, scratch_folder
from screener.watching import Progress, counted_to, unwatched

FORMAT = 1
SUFFIX = ".screener-backup"
MANIFEST = "manifest.json"
MEGABYTE = 10**6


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
            # The write lock keeps a password from changing between the two. The long copy must not hold up saving.
            with database.writing():
                keys = KeyFile.read(database.folder)
                copier = stack.enter_context(closing(sqlite.Copier(database.path, database.key)))
            copier.copy_to(scratch / DATABASE, progress)
        keys.write(scratch)
        with closing(Database(scratch, database.key)) as copy:
            head = require_intact(copy, progress)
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
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["format"] > FORMAT:
            raise NewerVersion
        made_at = datetime.fromisoformat(manifest["made_at"])
        head = Head(int(manifest["head"]["id"]), str(manifest["head"]["hash"]))
        return Backup(path, manifest["workspace_id"], made_at, head)


def unpack(path: Path, folder: Path, progress: Progress) -> Backup:
    backup = describe(path)
    with _opened(path) as archive:
        hashes = json.loads(archive.read(MANIFEST))["sha256"]
        for name in (KEYS, DATABASE):
            with archive.open(name) as packed, (folder / name).open("wb") as unpacked:
                size = archive.getinfo(name).file_size
                unpacked.writelines(_megabytes(packed, size, tr("Reading the backup (MB)"), progress))
            if _file_hash(folder / name, progress) != hashes[name]:
                raise BadZipFile
    return backup


def require_intact(database: Database, progress: Progress) -> Head:
    with database.reading() as transaction:
        if not sqlite.is_intact(transaction.connection, progress):
            raise DamagedFile(DATABASE)
        return transaction.head()


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    with file_errors():
        if not path.is_file():
            raise StorageError(tr("There is no file {name}. Check the name and the folder.", name=path.name))
        try:
            with ZipFile(path) as archive:
                yield archive
        except (BadZipFile, ValueError, KeyError, TypeError, EOFError, RuntimeError, zlib.error):
            raise DamagedFile(path.name) from None


def _file_hash(path: Path, progress: Progress) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for megabyte in _megabytes(file, path.stat().st_size, tr("Taking the checksum (MB)"), progress):
            digest.update(megabyte)
    return digest.hexdigest()


def _megabytes(file: IO[bytes], size: int, step: str, progress: Progress) -> Iterator[bytes]:
    return counted_to(size // MEGABYTE + 1, iter(lambda: file.read(MEGABYTE), b""), step, progress)
