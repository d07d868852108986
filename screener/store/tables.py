"""The tables. A change here needs a migration, and a new last entry in `REVISIONS`."""

from typing import Any

from sqlalchemy import Column, ForeignKey, Index, Integer, MetaData, Table, Text, UniqueConstraint
from sqlalchemy.schema import SchemaItem

from screener.store import rows
from screener.store.column_types import IsoDate, Json, Moment, YesNo

REVISIONS = ("0001",)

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
