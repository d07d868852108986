"""Attaching source documents to a person's record, reading them, and citing them.

A document belongs to the person, so it can be cited in any of their attempts. It is known by its number among theirs.
"""

from dataclasses import dataclass
from datetime import date, datetime
from hashlib import sha256

from criteria.base.citations import CITES, Citation
from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.actions.editing import When, editing
from screener.base.audit_actions import Action
from screener.base.errors import Refused
from screener.record.dossiers import about, find_attempt
from screener.record.terms import DocumentKind, EntryKind
from screener.store.document_files import read_document, write_document
from screener.store.rows import DocumentKeyRow, DocumentRow


@dataclass(frozen=True)
class DocumentView:
    number: int
    kind: DocumentKind
    dated_on: date
    pages: int
    size: int  # In bytes.
    name: str  # The file's own. It is empty if the document is erased, or if this user may not open it.
    is_erased: bool
    may_open: bool
    recorded_at: datetime
    recorded_by: str


class Documents(WorkspacePart):
    def attach(self, attempt_id: int, name: str, data: bytes, kind: DocumentKind, dated_on: When) -> int:
        """Returns the document's number. If the person already has this very file, that is its number."""
        from screener.documents.inspection import inspect  # Its libraries are large.

        with self._context.reading(Permission.RECORD):
            pass
        try:
            inspected = inspect(data)
        except InputError as error:
            error.file = name
            raise
        digest = sha256(data).hexdigest()
        with editing(self._context, attempt_id) as editor:
            rows, person_id = editor.work.rows, editor.attempt.person_id
            if not (day := editor.past_day(dated_on)).is_full:
                raise InputError(tr("A document needs a full date."), tr("Correct the date."), place=("date",))
            if same := rows.last(DocumentKeyRow, person_id=person_id, sha256=digest):
                return same.number
            number = rows.highest(DocumentRow, "number", person_id=person_id) + 1
            file, key = write_document(self._context.database.folder, data)
            told = {"number": number, "kind": kind, "date": day.iso(), "pages": inspected.pages}
            with editor.work.audited(about(editor.attempt, Action.ATTACHED, field="document", new=told)) as change:
                change.add(
                    DocumentRow(
                        person_id=person_id,
                        attempt_id=attempt_id,
                        number=number,
                        kind=kind,
                        dated_on=day.first,
                        media_type=inspected.media_type,
                        pages=inspected.pages,
                        size=len(data),
                    )
                )
                change.add(
                    DocumentKeyRow(person_id=person_id, number=number, name=name, sha256=digest, file=file, key=key)
                )
            return number

    def of(self, attempt_id: int) -> list[DocumentView]:
        """In the order in which they were attached. No file is opened."""
        with self._context.reading() as work:
            person_id = find_attempt(work, attempt_id).person_id
            keys = {row.number: row for row in work.rows.all(DocumentKeyRow, person_id=person_id)}
            may_open = work.user.may(Permission.SEE_IDENTIFIERS)
            return [
                DocumentView(
                    number=row.number,
                    kind=DocumentKind(row.kind),
                    dated_on=row.dated_on,
                    pages=row.pages,
                    size=row.size,
                    name=keys[row.number].name if may_open and row.number in keys else "",
                    is_erased=row.number not in keys,
                    may_open=may_open and row.number in keys,
                    recorded_at=row.recorded_at,
                    recorded_by=row.recorded_by,
                )
                for row in work.rows.all(DocumentRow, person_id=person_id)
            ]

    def read(self, attempt_id: int, number: int) -> bytes:
        with self._context.reading(Permission.SEE_IDENTIFIERS) as work:
            row = work.rows.last(DocumentKeyRow, person_id=find_attempt(work, attempt_id).person_id, number=number)
        if row is None:
            raise Refused(tr("This candidate has no such document."))
        return read_document(self._context.database.folder, row)

    def cite(self, attempt_id: int, entry_id: int, citation: Citation, reason: str = "") -> int:
        """Says where a value that is already on record can be read. Returns the id of the entry now in force."""
        with editing(self._context, attempt_id) as editor:
            old = editor.entry(entry_id, EntryKind.FACT, EntryKind.MEDICATION, EntryKind.CONSENT, EntryKind.MILESTONE)
            return editor.correct(old, {**(old.value or {}), CITES: citation.as_raw()}, old.happened_on, reason)
