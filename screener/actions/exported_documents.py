"""The documents of a full export. They are ordinary files, in a new folder beside the JSON file."""

import os.path
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from criteria.base.errors import InputError
from criteria.base.messages import tr, trn
from screener.accounts.context import Work
from screener.base.errors import StorageError
from screener.base.progress import Progress, counted
from screener.documents.pages import SUFFIX_OF_TYPE
from screener.record.documents import SourceDocument, documents_of
from screener.store.database import Database
from screener.store.document_files import UnreadableDocument, read_document
from screener.store.layout import move_folder, scratch_folder, sync_file
from screener.store.rows import AttemptRow, DocumentRow


class ExportedDocuments(NamedTuple):
    folder: Path | None  # None if there are no documents.
    listed: list[dict[str, Any]]  # For the JSON file.

    @property
    def warnings(self) -> list[str]:
        if not (count := sum(each["path"] is None for each in self.listed)):
            return []
        return [
            trn(
                "{count} document could not be read, and is left out. Verify the record to see which.",
                "{count} documents could not be read, and are left out. Verify the record to see which.",
                count,
            )
        ]


@contextmanager
def exporting_documents(database: Database, work: Work, file: Path, progress: Progress) -> Iterator[ExportedDocuments]:
    """The folder gets its name only if the block succeeds. An earlier export's folder is never touched."""
    people = {row.person_id for row in work.rows.all(DocumentRow, number=1)}
    found = [each for person in sorted(people) for each in documents_of(work.rows, person).values() if each.is_readable]
    if not found:
        yield ExportedDocuments(None, [])
        return
    if file.parent.resolve().is_relative_to(database.folder.resolve()):
        cause = tr("The exported documents are not encrypted, so they may not lie in the workspace's folder.")
        raise InputError(cause, tr("Choose another folder."), file=str(file))
    names = (f"{file.stem}-documents{f'-{n}' if n > 1 else ''}" for n in count(1))
    folder = next(path for path in map(file.with_name, names) if not os.path.lexists(path))
    try:
        with scratch_folder(file.parent) as scratch:
            built = scratch / folder.name
            built.mkdir()
            listed = [_write(database, work, each, built) for each in counted(found, tr("Writing documents"), progress)]
            yield ExportedDocuments(folder, listed)
            move_folder(built, folder)
    except StorageError as error:
        raise InputError(str(error), "", file=str(folder)) from None


def _write(database: Database, work: Work, document: SourceDocument, folder: Path) -> dict[str, Any]:
    """The name that the file came with is not used, since it may be anything, and two may be alike."""
    row, key = document.latest, document.key
    assert key is not None
    (attempt,) = work.rows.all(AttemptRow, id=row.attempt_id)
    label = re.sub(r"[^A-Za-z0-9-]", "_", attempt.number)
    name = f"person-{row.person_id}_{label}_document-{row.number}{SUFFIX_OF_TYPE.get(row.media_type, '')}"
    listed = {"person_id": row.person_id, "number": row.number, "sha256": key.sha256, "path": None}
    try:
        data = read_document(database, key)
    except UnreadableDocument:
        return listed
    (folder / name).write_bytes(data)
    sync_file(folder / name)
    return {**listed, "path": f"{folder.name}/{name}"}
