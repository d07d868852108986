"""A backup: one zip file of the encrypted database, the key file and a manifest.

If the record has documents, it also holds a list of their files. An automatic backup leaves the files themselves on a
shelf (`document_shelf`). Any other holds them, end to end in the list's order, as one member. With a member for each,
merely opening the zip would mean reading thousands of names, and every sign-in opens the backups that it can find.
"""

import hashlib
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from io import FileIO
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from criteria.base.messages import tr, trn
from screener.base.errors import DamagedFile, NewerVersion, Refused, StorageError, file_errors
from screener.base.progress import Progress, counted, counted_to, unwatched
from screener.store import document_files, sqlite
from screener.store.chain import Head, read_moment
from screener.store.database import Database
from screener.store.document_files import FILE_NAME, LARGEST_FILE, UnreadableDocument
from screener.store.document_shelf import Shelving, shelf_in
from screener.store.keys import LARGEST_KEY_FILE, KeyFile
from screener.store.layout import DATABASE, DOCUMENTS, KEYS, move_durably, read_small, scratch_folder
from screener.store.rows import DocumentKeyRow

FORMAT = 1
SUFFIX = ".screener-backup"
MANIFEST = "manifest.json"
MEGABYTE = 10**6
_LARGEST_MANIFEST = 2**16
_HIGHEST_ENTRY = 10**15
_LIST, _PACKED_DOCUMENTS = "documents.txt", "documents.bin"
# A line of the list has a file's name and, if the backup holds that file, its size.
_LISTED = re.compile(f"^({FILE_NAME.pattern})(?: ([0-9]{{1,9}}))?$", re.MULTILINE)
_LARGEST_LIST = 2**25


@dataclass(frozen=True)
class Backup:
    path: Path
    workspace_id: str
    made_at: datetime
    head: Head
    # How many documents it lacks, because their files were missing or altered when it was made.
    documents_left_out: int = field(default=0, compare=False)


def left_out_warning(count: int) -> str:
    return trn(
        "The backup lacks {count} document, whose file is missing or altered. Verify the record to see which.",
        "The backup lacks {count} documents, whose files are missing or altered. Verify the record to see which.",
        count,
    )


def write_backup(
    database: Database, target: Path, now: datetime, progress: Progress = unwatched, shelving: Shelving | None = None
) -> Backup:
    """The file gets its name only after it has been read back and found whole.

    With `shelving`, the documents go on the shelf beside it. Otherwise it holds them.
    """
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
            files = document_files.files_of_all(copy)
            to_pack = [] if shelving else document_files.keys_of_all(copy)
        left_out = shelving.fill(shelf_in(target.parent, keys.workspace_id), database, progress) if shelving else 0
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
            if to_pack:
                left_out = _pack_documents(archive, database, to_pack, progress)
            elif files:
                archive.writestr(_LIST, "\n".join(files))
        unpack(packed, scratch, progress)
        _read_documents_back(packed, progress)
        move_durably(packed, target)
    return Backup(target, keys.workspace_id, now, head, left_out)


def _pack_documents(archive: ZipFile, database: Database, rows: list[DocumentKeyRow], progress: Progress) -> int:
    """Returns how many are left out. One bad file must not keep the rest of the record from being backed up."""
    lines, left_out = [], 0
    with archive.open(_PACKED_DOCUMENTS, "w", force_zip64=True) as packing:
        for row in counted(rows, tr("Packing the documents"), progress):
            try:
                lines.append(f"{row.file} {packing.write(document_files.checked_file(database, row))}")
            except UnreadableDocument:
                left_out += document_files.is_kept(database, row)
    archive.writestr(_LIST, "\n".join(lines))
    return left_out


def _read_documents_back(path: Path, progress: Progress) -> None:
    """Reading a member to its end checks it against the checksum that was taken as it was written."""
    with _opened(path) as archive:
        for member in (each for each in archive.infolist() if each.filename in (_LIST, _PACKED_DOCUMENTS)):
            with archive.open(member) as packed:
                for _ in _megabytes(packed, member.file_size, tr("Reading the backup (MB)"), progress):
                    pass


def listed_documents(path: Path) -> list[str]:
    with _opened(path) as archive:
        return [name for name, _ in _listed(archive)]


def unpack_documents(backup: Backup, database: Database, progress: Progress) -> None:
    """Give a database that came from this backup its documents, as far as they can be found. Verify it afterwards."""
    if not (wanted := set(document_files.files_of_all(database))):
        return
    shelf, folder = shelf_in(backup.path.parent, backup.workspace_id), database.folder / DOCUMENTS
    with _opened(backup.path) as archive, ExitStack() as stack:
        folder.mkdir()
        packed = None
        if _PACKED_DOCUMENTS in archive.namelist():
            member = _member(archive, _PACKED_DOCUMENTS, 2 * backup.path.stat().st_size)
            # Each document is checked by itself later. The member's checksum would fail them all for one bad bit.
            del member.CRC
            packed = stack.enter_context(archive.open(member))
        for name, size in counted(_listed(archive), tr("Restoring the documents"), progress):
            content = _read_exactly(packed, min(size, LARGEST_FILE)) if packed else b""
            if name in wanted and (content := content or _from_shelf(shelf / name)):
                wanted.remove(name)
                (folder / name).write_bytes(content)


def _read_exactly(packed: IO[bytes], size: int) -> bytes:
    return b"".join(packed.read(min(MEGABYTE, size - done)) for done in range(0, size, MEGABYTE))


def _from_shelf(path: Path) -> bytes:
    with suppress(OSError, ValueError):
        return read_small(path, LARGEST_FILE)
    return b""


def _listed(archive: ZipFile) -> list[tuple[str, int]]:
    if _LIST not in archive.namelist():
        return []
    with archive.open(_member(archive, _LIST, _LARGEST_LIST)) as packed:
        text = b"".join(iter(lambda: packed.read(MEGABYTE), b"")).decode()
    return [(name, int(size or 0)) for name, size in _LISTED.findall(text)]


def describe(path: Path) -> Backup:
    with _opened(path) as archive:
        return read_backup(path, _manifest(archive))


def read_backup(path: Path, described: dict[str, Any]) -> Backup:
    """Read a manifest or a receipt. If it is malformed, this raises ValueError, KeyError or TypeError."""
    head = Head(described["head"]["id"], str(described["head"]["hash"]))
    if not isinstance(head.id, int) or not 0 <= head.id < _HIGHEST_ENTRY:
        raise ValueError
    left_out = described.get("documents_left_out", 0)
    if not isinstance(left_out, int):
        raise TypeError
    return Backup(path, str(described["workspace_id"]), read_moment(described["made_at"]), head, left_out)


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
