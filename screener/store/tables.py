"""The tables, and how values are stored in their columns.

A change here needs a migration, whose revision goes at the end of `REVISIONS`.
"""

import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from typing import Any

from sqlalchemy import (
    Column,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.schema import SchemaItem

from screener.store import rows
from screener.store.chain import UnreadableValue, canonical, moment_text, read_moment

REVISIONS = ("0001", "0002")

# An audit entry is too short to compress well by itself, so zlib is told beforehand what most of them say.
# Never change these bytes: what was packed with them can be unpacked only with them.
_USUAL_TEXT = (
    b'"signed","identified","attempt_opened","updated","imported","medication:","milestone:",{"@message":{"key":"'
    b'","values":{"negative","high":"","planned":"yes","source":"","unit":"","value":"no"}'
    b'{"added":[["entries",1,""]],"at":"2026-01-01T00:00:00.000000+00:00","erased":[],"event":{"action":"entered",'
    b'"attempt_id":1,"field":"fact:","new":{"date":"2026-01-01","value":"yes"},"old":null,"person_id":1,'
    b'"protocol_id":"NCT0","reason":""},"id":1,"login":"","previous":"","version":1}'
)


def pack(text: str) -> bytes:
    packer = zlib.compressobj(zdict=_USUAL_TEXT)
    return packer.compress(text.encode()) + packer.flush()


def unpack(stored: str | bytes) -> str:
    """Format 1 stored plain text in the columns that are now packed. Its rows are never rewritten."""
    if not isinstance(stored, bytes):
        return stored
    unpacker = zlib.decompressobj(zdict=_USUAL_TEXT)
    with suppress(zlib.error, UnicodeError):
        text = unpacker.decompress(stored).decode()
        if unpacker.eof and not unpacker.unused_data:
            return text
    raise UnreadableValue


class Coded(TypeDecorator[Any]):
    """A column whose values are encoded as plain text or integers, so that a row hashes alike in any database.

    A packed column is also compressed. Hashes are taken before that, so they do not depend on the version of zlib.
    """

    impl = Text
    cache_ok = True

    def __init__(
        self, holds: type, encode: Callable[[Any], Any], decode: Callable[[Any], Any], is_packed: bool = False
    ) -> None:
        super().__init__()
        self.holds, self.encode, self.decode, self.is_packed = holds, encode, decode, is_packed

    def process_bind_param(self, value: Any, dialect: Dialect) -> Any:
        if value is None:
            return None
        return pack(self.encode(value)) if self.is_packed else self.encode(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        if value is None:
            return None
        try:
            return self.decode(unpack(value) if self.is_packed else value)
        except (ValueError, TypeError, KeyError, RecursionError):
            raise UnreadableValue from None


class _CodedAsInteger(Coded):
    impl = Integer  # type: ignore[assignment]
    cache_ok = True


JSON = Coded(dict, canonical, json.loads)
PACKED_JSON = Coded(dict, canonical, json.loads, is_packed=True)
PACKED_TEXT = Coded(str, str, str, is_packed=True)
DAY = Coded(date, date.isoformat, date.fromisoformat)
MOMENT = Coded(datetime, moment_text, read_moment)
YES_NO = _CodedAsInteger(bool, int, lambda stored: {0: False, 1: True}[stored])

metadata = MetaData()
RECORD_TABLES: dict[type[rows.Row], Table] = {}
# The only rows of the record that can be deleted. They are the ones that say who a patient is.
ERASABLE = (rows.IdentityRow, rows.DocumentKeyRow)

# Alembic's own table, whose one row holds the revision that the others are at.
version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))


@cache
def packed_columns(table: Table) -> list[str]:
    return [each.name for each in table.columns if isinstance(each.type, Coded) and each.type.is_packed]


def _required(name: str, kind: Any = Text, *, index: bool = False) -> Column[Any]:
    return Column(name, kind, nullable=False, index=index)


def _reference(name: str, table: str, *, index: bool = True) -> Column[int]:
    return Column(name, Integer, ForeignKey(f"{table}.id"), nullable=False, index=index)


def _record(row_type: type[rows.Row], name: str, *items: SchemaItem) -> None:
    RECORD_TABLES[row_type] = Table(
        name,
        metadata,
        Column("id", Integer, primary_key=True),
        _required("audit_id", Integer),
        _required("recorded_at", MOMENT),
        _required("recorded_by"),
        *items,
        # The audit chain refers to rows by id, so an id must never be given out twice, even after an erasure.
        sqlite_autoincrement=True,
    )


# `payload` is the entry itself. The other columns repeat parts of it, so that the trail can be filtered.
audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("at", MOMENT),
    _required("login"),
    _required("action"),
    Column("person_id", Integer, index=True),
    Column("attempt_id", Integer),
    Column("protocol_id", Text),
    _required("field"),
    _required("payload", PACKED_TEXT),
    _required("hash"),
)

_record(
    rows.AccountRow,
    "accounts",
    _required("login", index=True),
    _required("name"),
    _required("roles", JSON),
    _required("trials", JSON),
    Column("key_slot", Text),
    Column("public_key", Text),
)
_record(rows.SettingRow, "settings", _required("name", index=True), Column("value", JSON))
_record(
    rows.ProtocolRow,
    "protocols",
    _required("protocol_id"),
    _required("version"),
    _required("digest", index=True),
    _required("source"),
)
_record(rows.PersonRow, "people")
_record(
    rows.IdentityRow,
    "identities",
    _reference("person_id", "people"),
    _required("name"),
    _required("hospital_number"),
    _required("hospital_number_key", index=True),
    _required("salt"),
)
_record(
    rows.AttemptRow,
    "attempts",
    _reference("person_id", "people"),
    _required("protocol_id"),
    _required("protocol_digest"),
    _required("serial", Integer),
    _required("number", index=True),
    _required("ordinal", Integer),
    _required("opened_on", DAY),
    UniqueConstraint("protocol_id", "serial", "ordinal", name="one_attempt_a_number"),
)
_record(
    rows.EntryRow,
    "entries",
    _reference("person_id", "people"),
    _reference("attempt_id", "attempts", index=False),
    _required("shared", YES_NO),
    _required("kind"),
    _required("key", index=True),
    Column("value", JSON),
    _required("happened_on"),
    Column("supersedes", Integer, ForeignKey("entries.id")),
    _required("reason"),
    UniqueConstraint("supersedes", name="one_successor_an_entry"),
)
_record(
    rows.DocumentRow,
    "documents",
    _reference("person_id", "people"),
    _reference("attempt_id", "attempts", index=False),
    _required("number", Integer),
    _required("kind"),
    _required("dated_on", DAY),
    _required("media_type"),
    _required("pages", Integer),
    _required("size", Integer),
    _required("is_withdrawn", YES_NO),
)
_record(
    rows.DocumentKeyRow,
    "document_keys",
    _reference("person_id", "people"),
    _required("number", Integer),
    _required("name"),
    _required("sha256", index=True),
    _required("file", index=True),
    _required("salt"),
)
_record(rows.SnapshotRow, "snapshots", _required("content", PACKED_JSON))
_record(
    rows.DecisionRow,
    "decisions",
    _reference("attempt_id", "attempts"),
    _required("checkpoint"),
    _required("outcome"),
    _required("verdict"),
    _required("as_of", DAY),
    _required("signed_on", DAY),
    _required("signer_name"),
    _required("meaning"),
    _required("note"),
    _required("entry_ids", JSON),
    _reference("snapshot_id", "snapshots", index=False),
    Column("public_key", Text),
    Column("signature", Text),
)
_record(
    rows.ClosureRow,
    "closures",
    _reference("attempt_id", "attempts"),
    _required("kind"),
    _required("stage"),
    _required("closed_on", DAY),
    _required("code"),
    _required("wording"),
    _required("category"),
    _required("other_failed", JSON),
    _required("note"),
    _reference("snapshot_id", "snapshots", index=False),
)
_record(
    rows.ReopeningRow,
    "reopenings",
    _reference("attempt_id", "attempts"),
    _reference("closure_id", "closures", index=False),
    _required("reason"),
)
_record(rows.VoidingRow, "voidings", _reference("attempt_id", "attempts"), _required("reason"))
_record(
    rows.FlagRow,
    "flags",
    _reference("attempt_id", "attempts"),
    _required("kind"),
    _required("cause"),
    Column("decision_id", Integer, ForeignKey("decisions.id")),
    _required("message"),
    Column("message_data", JSON),
)
_record(
    rows.ResolutionRow,
    "resolutions",
    _reference("attempt_id", "attempts"),
    _reference("flag_id", "flags", index=False),
    _required("automatic", YES_NO),
    _required("note"),
)
_record(
    rows.SourceCheckRow,
    "source_checks",
    _reference("attempt_id", "attempts"),
    _reference("entry_id", "entries", index=False),
    _required("checked", YES_NO),
)
_record(
    rows.QueryRow,
    "queries",
    _reference("attempt_id", "attempts"),
    Column("entry_id", Integer, ForeignKey("entries.id")),
    _required("criterion"),
    _required("text"),
)
_record(
    rows.QueryReplyRow,
    "query_replies",
    _reference("attempt_id", "attempts"),
    _reference("query_id", "queries", index=False),
    _required("step"),
    _required("text"),
)

# The last two tables are not part of the record. Their rows can be changed, and the audit chain does not cover them.
drafts = Table(
    "drafts",
    metadata,
    Column("attempt_id", Integer, ForeignKey("attempts.id"), primary_key=True),
    Column("field", Text, primary_key=True),
    _required("content", JSON),
)

# The cache behind the worklist and the logs, which `worklist_cache` explains.
worklist = Table(
    "worklist",
    metadata,
    Column("attempt_id", Integer, primary_key=True, autoincrement=False),
    _required("person_id", Integer, index=True),
    _required("protocol_id"),
    _required("good_for", index=True),
    Column("active", YES_NO),
    Column("status", Text),
    Column("stage", Text),
    Column("verdict", Text),
    Column("position", Text),
    Column("number_text", Text),
    Column("identity_text", Text),
    Column("content", JSON),
    Column("log", JSON),
    # This index holds every column that a page is chosen by, so only the rows that are shown need to be decrypted.
    Index(
        "ix_worklist_order",
        "position",
        "active",
        "protocol_id",
        "status",
        "stage",
        "verdict",
        "number_text",
        "identity_text",
    ),
)
