"""The tables. A change here needs a migration, and a new last entry in `REVISIONS`."""

import json
from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Any, TypeVar

from sqlalchemy import (
    Column,
    Dialect,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    TypeDecorator,
    UniqueConstraint,
)
from sqlalchemy.schema import SchemaItem

from screener.store import rows
from screener.store.chain import UnreadableValue, canonical, read_moment

# Columns that are stored as plain text or integers, so that a row hashes alike in any database.

T = TypeVar("T")


def _decoded(decode: Callable[[str], T], value: str) -> T:
    try:
        return decode(value)
    except (ValueError, TypeError, RecursionError):
        raise UnreadableValue from None


class Json(TypeDecorator[Any]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else canonical(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else _decoded(json.loads, value)


class IsoDate(TypeDecorator[date]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: date | None, dialect: Dialect) -> str | None:
        return None if value is None else value.isoformat()

    def process_result_value(self, value: str | None, dialect: Dialect) -> date | None:
        return None if value is None else _decoded(date.fromisoformat, value)


class Moment(TypeDecorator[datetime]):
    """UTC at a fixed width, so that the order of the text is the order in time."""

    impl = Text
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> str | None:
        return None if value is None else value.astimezone(UTC).isoformat(timespec="microseconds")

    def process_result_value(self, value: str | None, dialect: Dialect) -> datetime | None:
        return None if value is None else _decoded(read_moment, value)


class YesNo(TypeDecorator[bool]):
    impl = Integer
    cache_ok = True

    def process_bind_param(self, value: bool | None, dialect: Dialect) -> int | None:
        return None if value is None else int(value)

    def process_result_value(self, value: int | None, dialect: Dialect) -> bool | None:
        if value not in (None, 0, 1):
            raise UnreadableValue
        return None if value is None else bool(value)


# The tables. A change here needs a migration, and a new last entry in `REVISIONS`.

REVISIONS = ("0001", "0002")

metadata = MetaData()
RECORD_TABLES: dict[type[rows.Row], Table] = {}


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
        _required("recorded_at", Moment),
        _required("recorded_by"),
        *items,
        # An id is never given twice, even after an erasure, because the chain knows rows by it.
        sqlite_autoincrement=True,
    )


# The columns beside `payload` repeat parts of it, for filtering.
audit = Table(
    "audit",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    _required("at", Moment),
    _required("login"),
    _required("action"),
    Column("person_id", Integer, index=True),
    Column("attempt_id", Integer),
    Column("protocol_id", Text),
    _required("field"),
    _required("payload"),
    _required("hash"),
)

_record(
    rows.AccountRow,
    "accounts",
    _required("login", index=True),
    _required("name"),
    _required("roles", Json),
    _required("trials", Json),
    Column("key_slot", Text),
    Column("public_key", Text),
)
_record(rows.SettingRow, "settings", _required("name", index=True), Column("value", Json))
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
    _required("opened_on", IsoDate),
    UniqueConstraint("protocol_id", "serial", "ordinal", name="one_attempt_a_number"),
)
_record(
    rows.EntryRow,
    "entries",
    _reference("person_id", "people"),
    _reference("attempt_id", "attempts", index=False),
    _required("shared", YesNo),
    _required("kind"),
    _required("key", index=True),
    Column("value", Json),
    _required("happened_on"),
    Column("supersedes", Integer, ForeignKey("entries.id")),
    _required("reason"),
    UniqueConstraint("supersedes", name="one_successor_an_entry"),
)
_record(rows.SnapshotRow, "snapshots", _required("content", Json))
_record(
    rows.DecisionRow,
    "decisions",
    _reference("attempt_id", "attempts"),
    _required("checkpoint"),
    _required("outcome"),
    _required("verdict"),
    _required("as_of", IsoDate),
    _required("signed_on", IsoDate),
    _required("signer_name"),
    _required("meaning"),
    _required("note"),
    _required("entry_ids", Json),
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
    _required("closed_on", IsoDate),
    _required("code"),
    _required("wording"),
    _required("category"),
    _required("other_failed", Json),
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
    Column("message_data", Json),
)
_record(
    rows.ResolutionRow,
    "resolutions",
    _reference("attempt_id", "attempts"),
    _reference("flag_id", "flags", index=False),
    _required("automatic", YesNo),
    _required("note"),
)

# The last two are no part of the record, and are outside the chain.
drafts = Table(
    "drafts",
    metadata,
    Column("attempt_id", Integer, ForeignKey("attempts.id"), primary_key=True),
    Column("field", Text, primary_key=True),
    _required("content", Json),
)

worklist = Table(
    "worklist",
    metadata,
    Column("attempt_id", Integer, primary_key=True, autoincrement=False),
    _required("person_id", Integer, index=True),
    _required("protocol_id"),
    # The day for which the row was worked out: see `worklist_cache`.
    _required("good_for", index=True),
    Column("active", YesNo),
    Column("status", Text),
    Column("stage", Text),
    Column("verdict", Text),
    Column("position", Text),
    Column("number_text", Text),
    Column("identity_text", Text),
    Column("content", Json),
    # It holds all that a page is chosen by, so that only the rows shown are read and decrypted.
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
