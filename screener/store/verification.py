"""Checking every row against the chain, the chain against heads kept elsewhere, and documents against their rows."""

import json
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from criteria.base.messages import tr
from screener.base.errors import DamagedRow
from screener.base.progress import Progress, counted, counted_to
from screener.store import chain, damage, document_files, sqlite
from screener.store.chain import Head
from screener.store.database import Database
from screener.store.keys import signature_holds
from screener.store.rows import (
    AccountRow,
    AttemptRow,
    DecisionRow,
    DocumentKeyRow,
    DocumentRow,
    ProtocolRow,
    Row,
    SettingRow,
    SnapshotRow,
)
from screener.store.signatures import VERIFIED, checked_bytes, signed_bytes
from screener.store.tables import ERASABLE, RECORD_TABLES, audit, drafts, worklist
from screener.store.transaction import Transaction

_UNREADABLE = (ValueError, KeyError, TypeError, AttributeError, RecursionError, DamagedRow)
_UNCHAINED = (drafts, worklist)
_ERASABLE_TABLES = tuple(RECORD_TABLES[row_type].name for row_type in ERASABLE)
_AUDIT_COLUMNS = tuple(audit.columns.keys())
# How much is checked at sign-in. Snapshots have a lower limit because each is about fifty times the size of other rows,
# and documents because no number of them may slow the sign-in.
_NEWEST_ROWS = 1000
_FEWER_ROWS = {RECORD_TABLES[row_type]: 50 for row_type in (SnapshotRow, DocumentRow, DocumentKeyRow)}

_Bound = dict[str, dict[int, str]]
"""By table and id, the hash that each row should have."""


@dataclass(frozen=True)
class Problem:
    table: str
    row_id: int
    kind: str  # altered, removed, inserted, unlinked, cut_off, rewritten, signature, file_missing or file_altered
    # For a document's file: the screening number, if it may be told, and the document's number.
    candidate: str = ""
    document: int = 0

    @property
    def is_of_a_file(self) -> bool:
        return self.kind in ("file_missing", "file_altered")

    @property
    def message(self) -> str:
        if self.is_of_a_file:
            whose = self.candidate or tr("another candidate")
            if self.kind == "file_missing":
                return tr("Document {document} of {whose} is missing.", document=str(self.document), whose=whose)
            return tr("Document {document} of {whose} was altered.", document=str(self.document), whose=whose)
        place = {"table": self.table, "row": self.row_id}
        return {
            "altered": tr("Row {row} of {table} was altered.", **place),
            "removed": tr("Row {row} of {table} was removed.", **place),
            "inserted": tr("Row {row} of {table} was inserted: no audit entry accounts for it.", **place),
            "unlinked": tr("Row {row} of {table} is not the one that the next entry was chained to.", **place),
            "cut_off": tr("The audit trail was cut off: it once reached entry {row}.", **place),
            "rewritten": tr("The audit trail up to entry {row} is not what it once was.", **place),
            "signature": tr("The signature in row {row} of {table} does not match what was signed.", **place),
        }[self.kind]


@dataclass(frozen=True)
class Verification:
    problems: tuple[Problem, ...]
    head: Head
    rows_checked: int
    signatures_checked: int
    documents_checked: int

    @property
    def is_clean(self) -> bool:
        return not self.problems


def verify(
    database: Database, known_heads: Iterable[Head], progress: Progress, trials: Collection[str] | None = None
) -> Verification:
    """With `trials`, the candidates of any other trial are not named."""
    with database.reading() as transaction, sqlite.tolerating_bad_text(transaction.connection):
        sqlite.require_intact(transaction.connection, progress)
        bound: _Bound = {table.name: {} for table in RECORD_TABLES.values()}
        problems = list(_check_chain(transaction, bound, progress))
        rows_checked = sum(map(len, bound.values()))
        problems += _check_rows(transaction, bound, rows_checked, progress)
        signatures = _check_signatures(transaction, progress)
        problems += [Problem(*row, "signature") for row, head in signatures.items() if head is None]
        problems += _check_heads(transaction, {*known_heads, *filter(None, signatures.values())})
        head = transaction.head()
    documents = document_files.keys_of_all(database)
    for row in counted(documents, tr("Checking the documents"), progress):
        try:
            document_files.checked_file(database, row)
        except document_files.UnreadableDocument as error:
            if document_files.is_kept(database, row):
                kind, table = "file_missing" if error.is_missing else "file_altered", RECORD_TABLES[DocumentKeyRow]
                problems.append(Problem(table.name, row.id, kind, _whose(database, row, trials), row.number))
    return Verification(tuple(problems), head, rows_checked, len(signatures), len(documents))


def _whose(database: Database, key: DocumentKeyRow, trials: Collection[str] | None) -> str:
    """The screening number under which the document was attached."""
    with suppress(DamagedRow), database.reading() as transaction:
        document = transaction.last(DocumentRow, person_id=key.person_id, number=key.number)
        attempt = transaction.last(AttemptRow, id=document.attempt_id) if document else None
        if attempt and (trials is None or attempt.protocol_id in trials):
            return attempt.number
    return ""


def recent_damage(transaction: Transaction) -> list[tuple[str, int]]:
    """The table and number of each of the newest rows that is not as Screener wrote it.

    This is for signing in, which cannot wait for `verify` to read the whole of a large site's record.
    """
    connection, found = transaction.connection, []
    with sqlite.tolerating_bad_text(connection):
        for table in (*RECORD_TABLES.values(), audit, *_UNCHAINED):
            count = _FEWER_ROWS.get(table, _NEWEST_ROWS)
            rows = dict(damage.stored_rows(connection, table, damage.first_of_newest(connection, table, count)))
            if table in _UNCHAINED:
                found += [(table.name, n) for n, row in rows.items() if not damage.is_readable(connection, table, row)]
            elif table is audit:
                found += [(table.name, n) for n, row in rows.items() if not _agrees_with_its_payload(row)]
            else:
                found += [(table.name, n) for n in _not_vouched_for(transaction, rows)]
    return found


def _not_vouched_for(transaction: Transaction, rows: dict[int, dict[str, Any]]) -> list[int]:
    """The rows whose hash is not in the audit entry that should have added them."""
    wanted = {row["audit_id"] for row in rows.values() if isinstance(row["audit_id"], int)}
    query = select(audit.c.id, audit.c.payload).where(audit.c.id.in_(wanted))
    payloads = {entry.id: str(entry.payload) for entry in transaction.connection.execute(query)}
    return [number for number, row in rows.items() if chain.row_digest(row) not in payloads.get(row["audit_id"], "")]


def _agrees_with_its_payload(stored: dict[str, Any]) -> bool:
    """An audit entry's other columns repeat parts of its payload, and its hash is the payload's."""
    try:
        content = json.loads(stored["payload"])
        said = {**content["event"], **content, "payload": stored["payload"], "hash": chain.digest(stored["payload"])}
        return all(said[name] == stored[name] for name in _AUDIT_COLUMNS)
    except _UNREADABLE:
        return False


def _check_chain(transaction: Transaction, bound: _Bound, progress: Progress) -> Iterator[Problem]:
    """Check each entry and its link to the one before, and note in `bound` the hashes of the rows that it added."""
    previous, previous_is_sound = chain.START, True
    entries = damage.stored_rows(transaction.connection, audit)
    for _, stored in counted_to(transaction.head().id, entries, tr("Checking the audit trail"), progress):
        if stored["id"] > previous.id + 1:
            # A gap can be of any length, so only its first missing entry is reported.
            yield Problem(audit.name, previous.id + 1, "removed")
            previous_is_sound = False
        is_sound = _agrees_with_its_payload(stored)
        try:
            content = json.loads(stored["payload"])
            is_linked = content["previous"] == previous.hash
            is_foreign = content["id"] != stored["id"]
            for table, row_id, row_hash in content["added"]:
                bound[table].setdefault(row_id, row_hash)
            for table, row_id in content["erased"]:
                if table in _ERASABLE_TABLES:
                    bound[table].pop(row_id, None)
        except _UNREADABLE:
            is_sound = is_linked = is_foreign = False
        if not is_sound:
            yield Problem(audit.name, stored["id"], "inserted" if is_foreign else "altered")
        elif previous_is_sound and not is_linked:
            yield Problem(audit.name, previous.id, "unlinked")
        previous, previous_is_sound = Head(stored["id"], stored["hash"]), is_sound


def _check_rows(transaction: Transaction, bound: _Bound, total: int, progress: Progress) -> Iterator[Problem]:
    step, done = tr("Checking the rows"), 0
    for table in RECORD_TABLES.values():
        for _, stored in damage.stored_rows(transaction.connection, table):
            progress(step, done, total)
            done += 1
            expected = bound[table.name].pop(stored["id"], None)
            if expected != chain.row_digest(stored):
                yield Problem(table.name, stored["id"], "altered" if expected else "inserted")
        for row_id in bound[table.name]:
            yield Problem(table.name, row_id, "removed")
    # No hash covers these rows, so all that can be checked is that they can be read.
    for table in _UNCHAINED:
        for number, stored in damage.stored_rows(transaction.connection, table):
            progress(step, total, total)
            if not damage.is_readable(transaction.connection, table, stored):
                yield Problem(table.name, number, "altered")


def _check_signatures(transaction: Transaction, progress: Progress) -> dict[tuple[str, int], Head | None]:
    """By table and id, each electronically signed row with the head that it signed, or None if its signature fails."""
    decisions, settings = RECORD_TABLES[DecisionRow], RECORD_TABLES[SettingRow]
    found: dict[tuple[str, int], Head | None] = {}
    for table, is_signed, signed_head in (
        (decisions, decisions.c.signature.is_not(None), _head_of_decision),
        (settings, settings.c.name.startswith(VERIFIED), _head_of_protocol_check),
    ):
        row_ids = transaction.connection.scalars(select(table.c.id).where(is_signed)).all()
        for row_id in counted(row_ids, tr("Checking the signatures"), progress):
            found[table.name, row_id] = None
            with suppress(*_UNREADABLE):
                found[table.name, row_id] = signed_head(transaction, row_id)
    return found


def _head_of_decision(transaction: Transaction, row_id: int) -> Head | None:
    (decision,) = transaction.all(DecisionRow, id=row_id)
    (frozen,) = transaction.all(SnapshotRow, id=decision.snapshot_id)
    signed = signed_bytes(decision, frozen.content)
    holds = _was_signed(transaction, decision, decision.public_key or "", decision.signature or "", signed)
    return Head(**frozen.content["chain_head"]) if holds else None


def _head_of_protocol_check(transaction: Transaction, row_id: int) -> Head | None:
    """An investigator's signed check of a protocol holds only for the exact text that was checked."""
    (row,) = transaction.all(SettingRow, id=row_id)
    signed = row.value["signed"]
    texts = {chain.digest(each.source) for each in transaction.all(ProtocolRow, digest=signed["digest"])}
    is_that_text = texts == {signed["digest"]} == {row.name.removeprefix(VERIFIED)}
    holds = _was_signed(transaction, row, row.value["public_key"], row.value["signature"], checked_bytes(signed))
    return Head(**signed["chain_head"]) if is_that_text and holds else None


def _was_signed(transaction: Transaction, row: Row, public_key: str, signature: str, signed: bytes) -> bool:
    """Whether the signature holds, and was made with the key that the row's author had at the time."""
    accounts = transaction.all(AccountRow, login=row.recorded_by)
    was_theirs = [account.public_key for account in accounts if account.audit_id < row.audit_id][-1:] == [public_key]
    return was_theirs and signature_holds(public_key, signature, signed)


def _check_heads(transaction: Transaction, heads: set[Head]) -> list[Problem]:
    """Report the earliest known head that the chain contradicts, and the latest that it no longer reaches."""
    cut_off, rewritten = [], []
    for head in sorted(heads, key=lambda head: head.id):
        found = transaction.connection.scalar(select(audit.c.hash).where(audit.c.id == head.id))
        if found is None and head.id > transaction.head().id:
            cut_off.append(Problem(audit.name, head.id, "cut_off"))
        elif not str(found).startswith(head.hash):  # A printed head is shortened.
            rewritten.append(Problem(audit.name, head.id, "rewritten"))
    return rewritten[:1] + cut_off[-1:]
