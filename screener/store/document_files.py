"""The files that hold source documents.

Documents are kept outside the database, so that gigabytes of them slow neither its queries nor its backups. Each is one
file with a random name, encrypted under a key of its own, and is never changed. That key is in a `DocumentKeyRow`, so
erasing the row leaves nothing that can be read.
"""

import hashlib
import secrets
from contextlib import suppress
from pathlib import Path

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from criteria.base.messages import tr
from screener.base.errors import StorageError, file_errors
from screener.store.layout import DOCUMENTS, write_atomically
from screener.store.rows import DocumentKeyRow

# A key encrypts one file, once, so the nonce never repeats under it and need not vary.
_NONCE = bytes(12)


def write_document(folder: Path, data: bytes) -> tuple[str, str]:
    """Returns the file's name and its key. The file is on disk before any row refers to it."""
    file, key = secrets.token_hex(16), AESGCM.generate_key(256)
    with file_errors():
        (folder / DOCUMENTS).mkdir(exist_ok=True)
    write_atomically(folder / DOCUMENTS / file, AESGCM(key).encrypt(_NONCE, data, None))
    return file, key.hex()


def read_document(folder: Path, row: DocumentKeyRow) -> bytes:
    with file_errors(), suppress(FileNotFoundError, InvalidTag):
        data = AESGCM(bytes.fromhex(row.key)).decrypt(_NONCE, (folder / DOCUMENTS / row.file).read_bytes(), None)
        if hashlib.sha256(data).hexdigest() == row.sha256:
            return data
    raise StorageError(tr("This document is missing or has been altered. Verify the workspace."))
