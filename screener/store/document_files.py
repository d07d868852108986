"""The files that hold source documents.

Documents are kept outside the database, so that gigabytes of them slow neither its queries nor its backups. Each is one
file with a random name, encrypted under a key of its own, and is never changed. That key is made from the data key
and a salt in the file's `DocumentKeyRow`. So erasing the row leaves nothing that can be read, and an exported row opens
nothing.

A file and its row cannot come or go in one step. So a transaction that adds or erases a row first marks the file as
*unsettled*, with an empty file of the same name in a small folder. Once the transaction has ended, or at the next
sign-in if the program was killed, `settle` removes each marked file that has no row. Marking and settling both happen
under the database's write lock, so no copy of the app can remove a file that another is still attaching.
"""

import hashlib
import hmac
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from sqlalchemy import select

from criteria.base.messages import tr
from screener.base.errors import DamagedRow, StorageError, file_errors
from screener.documents.pages import MOST_BYTES
from screener.store import sqlite
from screener.store.database import Database
from screener.store.layout import DOCUMENTS, make_folder, move_durably, read_small, scratch_folder, sync_file
from screener.store.rows import DocumentKeyRow
from screener.store.tables import RECORD_TABLES
from screener.store.transaction import AuditedWrite

FILE_NAME = re.compile("[0-9a-f]{32}")
# Encrypting adds 16 bytes to a document: the tag that proves that it is unaltered.
LARGEST_FILE = MOST_BYTES + 16

_UNSETTLED = "unsettled"
# A key encrypts one file, once, so the nonce never repeats under it and need not vary.
_NONCE = bytes(12)


class UnreadableDocument(StorageError):
    def __init__(self, *, is_missing: bool) -> None:
        super().__init__(
            tr("This document's file is missing, or in use by another program. Verify the workspace.")
            if is_missing
            else tr("This document's file has been altered. Verify the workspace, and attach the original again.")
        )
        self.is_missing = is_missing


class Staged(NamedTuple):
    """A document that is encrypted and on disk, but not yet in its place."""

    path: Path
    salt: str


@contextmanager
def staged(database: Database, data: bytes) -> Iterator[Staged]:
    """This is the slow part of attaching, so do it before taking the write lock."""
    with scratch_folder(database.folder) as scratch:
        path, salt = scratch / secrets.token_hex(16), secrets.token_hex(32)
        path.write_bytes(_cipher(database, salt).encrypt(_NONCE, data, None))
        sync_file(path)
        yield Staged(path, salt)


def put_in_place(database: Database, document: Staged) -> None:
    """Call it in the write that adds the file's row. The file is then on disk before the row is."""
    _unsettle(database, document.path.name)
    with file_errors():
        move_durably(document.path, database.folder / DOCUMENTS / document.path.name)


def mend(database: Database, row: DocumentKeyRow, data: bytes) -> bool:
    """Writes the file again if it is missing or altered, and says whether it did. Call it in a write.

    `data` must have the row's digest. The file then comes out byte for byte as it was, so its key gives nothing away.
    """
    with suppress(UnreadableDocument):
        checked_file(database, row)
        return False
    assert hashlib.sha256(data).hexdigest() == row.sha256
    with scratch_folder(database.folder) as scratch:
        path = _path(scratch, row.file)
        path.write_bytes(_cipher(database, row.salt).encrypt(_NONCE, data, None))
        put_in_place(database, Staged(path, row.salt))
    return True


def erase_document(database: Database, change: AuditedWrite, row: DocumentKeyRow) -> None:
    _unsettle(database, row.file)
    change.erase(row)


def _unsettle(database: Database, file: str) -> None:
    with database.writing() as rows, file_errors():
        rows.afterwards.add(settle)
        make_folder(database.folder / DOCUMENTS)
        make_folder(database.folder / DOCUMENTS / _UNSETTLED)
        _path(database.folder / DOCUMENTS / _UNSETTLED, file).touch()


def settle(database: Database) -> None:
    """Call it outside any transaction. What cannot be removed now, as on Windows while it is open, stays marked."""
    folder = database.folder / DOCUMENTS
    with suppress(OSError, StorageError):
        if not any((folder / _UNSETTLED).iterdir()):
            return
        with database.writing() as rows:
            for mark in list((folder / _UNSETTLED).iterdir()):
                with suppress(OSError, UnreadableDocument):
                    if rows.last(DocumentKeyRow, file=mark.name) is None:
                        _path(folder, mark.name).unlink(missing_ok=True)
                    mark.unlink()


def keys_of_all(database: Database, after_entry: int = 0) -> list[DocumentKeyRow]:
    """Of the documents that were attached after this audit entry and are not erased. It leaves out a damaged row."""
    with database.reading() as rows:
        if sqlite.awaits_migration(rows.connection, RECORD_TABLES[DocumentKeyRow]):
            return []
        try:
            return rows.since(DocumentKeyRow, after_entry)
        except DamagedRow:
            # One bad row must stop neither the check that names it nor a backup of everything else.
            found = []
            for row_id in range(1, rows.highest(DocumentKeyRow, "id") + 1):
                with suppress(DamagedRow):
                    found += rows.all(DocumentKeyRow, id=row_id)
            return [row for row in found if row.audit_id > after_entry]


def files_of_all(database: Database) -> list[str]:
    """The names of the files that the record needs. This is many times quicker than `keys_of_all`."""
    table = RECORD_TABLES[DocumentKeyRow]
    with database.reading() as rows, sqlite.tolerating_bad_text(rows.connection):
        if sqlite.awaits_migration(rows.connection, table):
            return []
        return [name for name in rows.connection.scalars(select(table.c.file)).all() if FILE_NAME.fullmatch(str(name))]


def is_kept(database: Database, row: DocumentKeyRow) -> bool:
    """False if the document has been erased since the row was read. It is then no fault that its file is gone."""
    with database.reading() as rows:
        return rows.highest(DocumentKeyRow, "id", id=row.id) > 0


def read_document(database: Database, row: DocumentKeyRow) -> bytes:
    return _decrypted(database, row, _read(database.folder / DOCUMENTS, row))


def checked_file(database: Database, row: DocumentKeyRow, copies: Path | None = None) -> bytes:
    """The file, or its copy in the folder `copies`, still encrypted, once it has proved to hold its document."""
    encrypted = _read(copies or database.folder / DOCUMENTS, row)
    _decrypted(database, row, encrypted)
    return encrypted


def _read(folder: Path, row: DocumentKeyRow) -> bytes:
    try:
        return read_small(_path(folder, row.file), LARGEST_FILE)
    except (OSError, ValueError) as error:
        raise UnreadableDocument(is_missing=isinstance(error, OSError)) from None


def _cipher(database: Database, salt: str) -> AESGCM:
    return AESGCM(hmac.digest(database.key, b"document " + salt.encode(), "sha256"))


def _decrypted(database: Database, row: DocumentKeyRow, encrypted: bytes) -> bytes:
    with suppress(InvalidTag):
        data = _cipher(database, row.salt).decrypt(_NONCE, encrypted, None)
        if hashlib.sha256(data).hexdigest() == row.sha256:
            return data
    raise UnreadableDocument(is_missing=False)


def _path(folder: Path, file: str) -> Path:
    """A row that was tampered with must not lead to a file elsewhere."""
    if not FILE_NAME.fullmatch(file):
        raise UnreadableDocument(is_missing=True)
    return folder / file
