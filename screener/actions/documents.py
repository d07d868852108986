"""Attaching source documents to a person's record, reading them, citing them, and taking them away again.

A document belongs to the person, so it can be cited in any of their attempts. It is known by its number among theirs.
Its pages and its file's name identify the patient, so the audit trail holds neither, and only those who may know who
the patient is can open it. A site may also let monitors open the documents of their own trials.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from hashlib import sha256
from typing import Any

from criteria.base.citations import CITES, Citation
from criteria.base.errors import InputError
from criteria.base.messages import Message, msgn, tr
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission, Role
from screener.actions.editing import ENTRY_ERROR, Editor, When, editing
from screener.base.audit_actions import Action
from screener.base.errors import NotPermitted, Refused, required_reason
from screener.record.documents import DOCUMENT, SourceDocument, citation_of, documents_of, documents_of_people
from screener.record.dossiers import about, find_attempt, load_dossiers
from screener.record.terms import DocumentKind, EntryKind
from screener.site.settings import MONITORS_OPEN_DOCUMENTS, setting
from screener.store import document_files
from screener.store.audit_search import AuditFilter, find_links
from screener.store.chain import Event
from screener.store.database import Database
from screener.store.rows import AttemptRow, DocumentKeyRow, DocumentRow

_ONE_LOOK = timedelta(minutes=10)


@dataclass(frozen=True)
class DocumentView:
    number: int
    kind: DocumentKind
    dated_on: date
    pages: int
    size: int  # In bytes.
    name: str  # The file's own. It is empty if the document is erased, or if this user may not see identifiers.
    is_erased: bool
    may_open: bool
    recorded_at: datetime
    recorded_by: str
    is_withdrawn: bool = False

    @property
    def is_readable(self) -> bool:
        """Whether anyone can open it, and so whether it counts as a source."""
        return not (self.is_erased or self.is_withdrawn)


class Documents(WorkspacePart):
    def attach(self, attempt_id: int, name: str, data: bytes, kind: DocumentKind, dated_on: When) -> int:
        """Returns the document's number.

        If the person already has this very file, that is its number, and a stored copy that has gone bad is replaced.
        """
        from screener.documents.inspection import inspect  # Its libraries are large.

        with self._context.reading(Permission.RECORD):
            pass
        try:
            inspected = inspect(data)
        except InputError as error:
            error.file = name
            raise
        database, digest = self._context.database, sha256(data).hexdigest()
        with document_files.staged(database, data) as staged, editing(self._context, attempt_id) as editor:
            person_id, day = editor.attempt.person_id, _full_day(editor, dated_on)
            earlier = documents_of(editor.work.rows, person_id)
            if same := _with_digest(earlier, digest):
                row, key = _readable(editor.work, editor.attempt, same)
                if document_files.mend(database, key, data):
                    editor.work.note(_event(editor.attempt, Action.DOCUMENT_MENDED, row))
                return same
            row = DocumentRow(
                person_id=person_id,
                attempt_id=attempt_id,
                number=max(earlier, default=0) + 1,
                kind=DocumentKind(kind),
                dated_on=day,
                media_type=inspected.media_type,
                pages=inspected.pages,
                size=len(data),
                is_withdrawn=False,
            )
            key = DocumentKeyRow(
                person_id=person_id,
                number=row.number,
                # A name from the file system may hold bytes that are not text, which the database could not store.
                name=name.encode(errors="replace").decode(),
                sha256=digest,
                file=staged.path.name,
                salt=staged.salt,
            )
            document_files.put_in_place(database, staged)
            with editor.work.audited(_event(editor.attempt, Action.ATTACHED, row, new=_described(row))) as change:
                change.add(row)
                change.add(key)
            return row.number

    def others_with(self, attempt_id: int, data: bytes) -> tuple[str, ...]:
        """The screening numbers of other people who have this very file. Ask first: it may be the wrong patient's."""
        digest = sha256(data).hexdigest()
        with self._context.reading(Permission.RECORD) as work:
            people = {row.person_id for row in work.rows.all(DocumentKeyRow, sha256=digest)}
            people.discard(find_attempt(work, attempt_id).person_id)
            attempts = [
                documents[number].attached.attempt_id
                for documents in documents_of_people(work.rows, people).values()
                if (number := _with_digest(documents, digest))
            ]
            return tuple(row.number for row in work.rows.all(AttemptRow, id=attempts))

    def of(self, attempt_id: int) -> list[DocumentView]:
        """In the order in which they were attached. No file is opened. A monitor gets only those of their trials."""
        with self._context.reading() as work:
            person_id = find_attempt(work, attempt_id).person_id
            documents, is_staff = documents_of(work.rows, person_id), work.user.may(Permission.SEE_IDENTIFIERS)
            monitored = set() if is_staff else _monitored(work, person_id, documents)
            openable = set(documents) if is_staff else monitored if _opens_as_monitor(work) else set()
            return [
                DocumentView(
                    number=number,
                    kind=DocumentKind(each.latest.kind),
                    dated_on=each.latest.dated_on,
                    pages=each.latest.pages,
                    size=each.latest.size,
                    name=each.key.name if is_staff and each.key else "",
                    is_erased=each.key is None,
                    may_open=each.is_readable and number in openable,
                    recorded_at=each.attached.recorded_at,
                    recorded_by=each.attached.recorded_by,
                    is_withdrawn=each.latest.is_withdrawn,
                )
                for number, each in documents.items()
                if work.user.visible_trials is None or number in monitored
            ]

    def read(self, attempt_id: int, number: int) -> bytes:
        """When a monitor reads one, that is audited."""
        with self._context.reading() as work:
            attempt, is_staff = find_attempt(work, attempt_id), work.user.may(Permission.SEE_IDENTIFIERS)
            if not is_staff:
                _require_open_to_monitor(work, attempt.person_id, number)
            row, key = _readable(work, attempt, number)
        data = document_files.read_document(self._context.database, key)
        if not is_staff:
            with self._context.writing(Permission.VIEW) as work:
                event = _event(attempt, Action.DOCUMENT_OPENED, row)
                # A page that is drawn again reads it again. That is the same look, if nothing has happened between.
                (last,) = find_links(work.rows, AuditFilter(), limit=1)
                if (last.event, last.login) != (event, work.user.login) or last.at < work.now - _ONE_LOOK:
                    work.note(event)
        return data

    def cite(self, attempt_id: int, entry_id: int, citation: Citation | None, reason: str = "") -> int:
        """Says where a value that is already on record can be read, or with None takes that back.

        Returns the id of the entry now in force.
        """
        with editing(self._context, attempt_id) as editor:
            old = editor.entry(
                entry_id,
                EntryKind.FACT,
                EntryKind.MEDICATION,
                EntryKind.CONSENT,
                EntryKind.MILESTONE,
                EntryKind.ENROLLMENT,
            )
            value = {key: part for key, part in (old.value or {}).items() if key != CITES}
            return editor.correct(
                old, value | ({CITES: citation.as_raw()} if citation else {}), old.happened_on, reason
            )

    def name_source(self, attempt_id: int, entry_id: int, source: str, reason: str = "") -> int:
        """The same as `cite`, for a source that is not attached, such as the ward's chart."""
        with editing(self._context, attempt_id) as editor:
            old = editor.entry(entry_id, EntryKind.FACT, EntryKind.MEDICATION)
            if not source.strip():
                raise Refused(tr("Write where the value can be read."))
            return editor.correct(old, {**(old.value or {}), "source": source.strip()}, old.happened_on, reason)

    def describe(self, attempt_id: int, number: int, kind: DocumentKind, dated_on: When, reason: str = "") -> None:
        """Corrects the kind or the date. Whoever attached it today need give no reason."""
        with editing(self._context, attempt_id) as editor:
            work, (old, key) = editor.work, _readable(editor.work, editor.attempt, number)
            new = replace(old, kind=DocumentKind(kind), dated_on=_full_day(editor, dated_on))
            if new != old:
                why = ENTRY_ERROR if work.made_today(key) and not reason.strip() else required_reason(reason)
                told = {"old": _described(old), "new": _described(new), "reason": why}
                with work.audited(_event(editor.attempt, Action.DOCUMENT_CORRECTED, new, **told)) as change:
                    change.add(new)

    def withdraw(self, attempt_id: int, number: int, reason: str) -> None:
        """For a file that was attached by mistake, even to a voided record. It no longer opens, and is no source."""
        with self._context.writing(Permission.RECORD) as work:
            attempt = find_attempt(work, attempt_id)
            row, _ = _readable(work, attempt, number)
            event = _event(attempt, Action.DOCUMENT_WITHDRAWN, row, old=_described(row), reason=required_reason(reason))
            with work.audited(event) as change:
                change.add(replace(row, is_withdrawn=True))

    def erase(self, attempt_id: int, number: int, reason: str) -> None:
        """Removes the document and its file's name for good. Backups keep them."""
        with self._context.writing(Permission.ADMINISTER) as work:
            attempt = find_attempt(work, attempt_id)
            erase_documents(self._context.database, work, attempt, [_find(work, attempt, number)], reason)


def erase_documents(
    database: Database, work: Work, attempt: AttemptRow, documents: Iterable[SourceDocument], reason: str
) -> None:
    """Each gets an audit entry of its own, unless it is erased already."""
    why = required_reason(reason)
    for each in documents:
        if each.key:
            event = _event(attempt, Action.DOCUMENT_ERASED, each.latest, old=_described(each.latest), reason=why)
            with work.audited(event) as change:
                document_files.erase_document(database, change, each.key)


def _find(work: Work, attempt: AttemptRow, number: int) -> SourceDocument:
    if found := documents_of(work.rows, attempt.person_id).get(number):
        return found
    raise Refused(tr("This candidate has no such document."))


def _readable(work: Work, attempt: AttemptRow, number: int) -> tuple[DocumentRow, DocumentKeyRow]:
    document = _find(work, attempt, number)
    if document.key is None:
        raise Refused(tr("This document was erased."))
    if document.latest.is_withdrawn:
        raise Refused(tr("This document was withdrawn."))
    return document.latest, document.key


def _with_digest(documents: dict[int, SourceDocument], digest: str) -> int | None:
    return next(
        (n for n, each in documents.items() if each.is_readable and each.key and each.key.sha256 == digest), None
    )


def _opens_as_monitor(work: Work) -> bool:
    return Role.MONITOR in work.user.roles and bool(setting(work.rows, MONITORS_OPEN_DOCUMENTS, False))


def _require_open_to_monitor(work: Work, person_id: int, number: int) -> None:
    if Role.MONITOR not in work.user.roles:
        work.require(Permission.SEE_IDENTIFIERS)
    if not _opens_as_monitor(work):
        raise NotPermitted(tr("This site does not let monitors open source documents. Ask to be shown the original."))
    if number not in _monitored(work, person_id, documents_of(work.rows, person_id)):
        raise NotPermitted(tr("This document does not belong to a trial that you monitor."))


def _monitored(work: Work, person_id: int, documents: dict[int, SourceDocument]) -> set[int]:
    """The documents that were attached in, or are cited by, an attempt at a trial that this user monitors."""
    numbers: set[int] = set()
    if documents and Role.MONITOR in work.user.roles:
        attempts = work.rows.all(AttemptRow, person_id=person_id, protocol_id=work.user.monitored_trials)
        for dossier in load_dossiers(work.rows, attempts, unread="own"):
            numbers.update(n for n, each in documents.items() if each.attached.attempt_id == dossier.attempt.id)
            numbers.update(citation.document for citation in map(citation_of, dossier.current) if citation)
    return numbers


def _full_day(editor: Editor, when: When) -> date:
    if not (day := editor.past_day(when)).is_full:
        raise InputError(tr("A document needs a full date."), tr("Correct the date."), place=("date",))
    return day.first


def _event(attempt: AttemptRow, action: Action, row: DocumentRow, **details: Any) -> Event:
    return about(attempt, action, field=f"{DOCUMENT}:{row.number}", **details)


def _described(row: DocumentRow) -> Message:
    kind = DocumentKind(row.kind).message
    return msgn("{kind}, {day}, {count} page", "{kind}, {day}, {count} pages", row.pages, kind=kind, day=row.dated_on)
