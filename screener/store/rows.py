"""The rows of the record as plain values, so that no other package needs the database's types."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

UNSAVED = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, kw_only=True)
class Row:
    """Appended once and never changed. The store fills in these four fields."""

    id: int = 0
    audit_id: int = 0
    recorded_at: datetime = UNSAVED
    recorded_by: str = ""


@dataclass(frozen=True, kw_only=True)
class AccountRow(Row):
    """The latest row of a login is in force."""

    login: str
    name: str
    roles: list[str]
    trials: list[str]
    key_slot: str | None  # None when deactivated.
    public_key: str | None  # None while the password is one that an administrator knows.


@dataclass(frozen=True, kw_only=True)
class SettingRow(Row):
    """The latest row of a name is in force."""

    name: str
    value: Any


@dataclass(frozen=True, kw_only=True)
class ProtocolRow(Row):
    protocol_id: str
    version: str
    digest: str
    source: str


@dataclass(frozen=True, kw_only=True)
class PersonRow(Row):
    pass


@dataclass(frozen=True, kw_only=True)
class IdentityRow(Row):
    """The one kind of row that can be erased. Its salt goes with it, so its hash in the chain then tells nothing."""

    person_id: int
    name: str
    hospital_number: str
    hospital_number_key: str
    salt: str


@dataclass(frozen=True, kw_only=True)
class AttemptRow(Row):
    person_id: int
    protocol_id: str
    protocol_digest: str
    serial: int
    number: str
    ordinal: int
    opened_on: date


@dataclass(frozen=True, kw_only=True)
class EntryRow(Row):
    person_id: int
    attempt_id: int
    shared: bool  # It belongs to the person, and counts in all of their attempts.
    kind: str
    key: str
    value: dict[str, Any] | None  # None withdraws the entry that it supersedes.
    happened_on: str  # As exact as it is known: a year, a month, a day or a minute.
    supersedes: int | None
    reason: str


@dataclass(frozen=True, kw_only=True)
class SnapshotRow(Row):
    """Large and seldom read, so kept apart from the decisions and closures that own them."""

    content: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class DecisionRow(Row):
    attempt_id: int
    checkpoint: str
    outcome: str
    verdict: str
    as_of: date
    signed_on: date
    signer_name: str
    meaning: str
    note: str
    entry_ids: list[int]
    snapshot_id: int
    public_key: str | None  # None, like the signature, when signed in ink.
    signature: str | None


@dataclass(frozen=True, kw_only=True)
class ClosureRow(Row):
    attempt_id: int
    kind: str
    stage: str
    closed_on: date
    code: str
    wording: str
    category: str
    other_failed: list[dict[str, str]]
    note: str
    snapshot_id: int


@dataclass(frozen=True, kw_only=True)
class ReopeningRow(Row):
    attempt_id: int
    closure_id: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class VoidingRow(Row):
    attempt_id: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class FlagRow(Row):
    attempt_id: int
    kind: str
    cause: str  # Names the condition, so that it is raised once and can be seen to have ended.
    decision_id: int | None
    message: str  # The sentence as it read when the flag was raised.
    message_data: Any = None  # What `Message.as_raw` gives. The flags of format 1 have only the sentence.


@dataclass(frozen=True, kw_only=True)
class ResolutionRow(Row):
    attempt_id: int
    flag_id: int
    automatic: bool
    note: str
