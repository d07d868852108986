"""The rows of the record as plain values, so that no other package needs the database's types."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

UNSAVED = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True, kw_only=True)
class Row:
    """A row is appended once and never changed. The store fills in these four fields when it is added."""

    id: int = 0
    audit_id: int = 0
    recorded_at: datetime = UNSAVED
    recorded_by: str = ""


@dataclass(frozen=True, kw_only=True)
class AccountRow(Row):
    """One state of a user's account. The latest row for a login is the one that counts."""

    login: str
    name: str
    roles: list[str]
    trials: list[str]
    key_slot: str | None  # Which slot of the key file opens this account. None once it is deactivated.
    public_key: str | None  # For checking signatures. None while an administrator knows the password.


@dataclass(frozen=True, kw_only=True)
class SettingRow(Row):
    """The latest row with a given name is the one that counts."""

    name: str
    value: Any


@dataclass(frozen=True, kw_only=True)
class ProtocolRow(Row):
    """One version of a trial's protocol file, as text."""

    protocol_id: str
    version: str
    digest: str
    source: str


@dataclass(frozen=True, kw_only=True)
class PersonRow(Row):
    """A person is only an id. Their name is in `IdentityRow`, so that it can be erased."""


@dataclass(frozen=True, kw_only=True)
class IdentityRow(Row):
    """It can be erased. Its salt goes too, so its hash cannot confirm a guess at the name."""

    person_id: int
    name: str
    hospital_number: str
    hospital_number_key: str
    salt: str


@dataclass(frozen=True, kw_only=True)
class AttemptRow(Row):
    """One try by one person at joining one trial. A second try keeps the `number` and has the next `ordinal`."""

    person_id: int
    protocol_id: str
    protocol_digest: str
    serial: int
    number: str
    ordinal: int
    opened_on: date


@dataclass(frozen=True, kw_only=True)
class EntryRow(Row):
    """One thing that was entered, such as an answer, a result, a medication or a date."""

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
class DocumentRow(Row):
    """One state of a source document. The latest row for a number counts. It holds nothing that names the person."""

    person_id: int
    attempt_id: int  # The one in which it was attached.
    number: int  # Among this person's documents.
    kind: str
    dated_on: date
    media_type: str
    pages: int
    size: int
    is_withdrawn: bool


@dataclass(frozen=True, kw_only=True)
class DocumentKeyRow(Row):
    """What opens a document, and what could identify it. It can be erased, and then so is the document."""

    person_id: int
    number: int
    name: str  # The name that the file came with.
    sha256: str
    file: str
    salt: str  # It is random. With the workspace's data key it makes the file's own key.


@dataclass(frozen=True, kw_only=True)
class SnapshotRow(Row):
    """An assessment as it was on signing or closing. It has its own table because it is large and seldom read."""

    content: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class DecisionRow(Row):
    """What an investigator signed at a checkpoint."""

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
    """That a candidate left, at which stage and why."""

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
    """Undoes a closure."""

    attempt_id: int
    closure_id: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class VoidingRow(Row):
    """That an attempt was opened by mistake, and is to be counted nowhere."""

    attempt_id: int
    reason: str


@dataclass(frozen=True, kw_only=True)
class FlagRow(Row):
    """Something in the record that needs an investigator's attention. It is open until it has a resolution."""

    attempt_id: int
    kind: str
    cause: str  # A key for the condition, so that it is flagged only once, and resolved when it no longer holds.
    decision_id: int | None
    message: str  # The sentence as it read when the flag was raised.
    message_data: Any = None  # What `Message.as_raw` gives. The flags of format 1 have only the sentence.


@dataclass(frozen=True, kw_only=True)
class ResolutionRow(Row):
    attempt_id: int
    flag_id: int
    automatic: bool
    note: str


@dataclass(frozen=True, kw_only=True)
class SourceCheckRow(Row):
    """A monitor's mark that an entry agrees with its source. The latest row for an attempt and an entry counts."""

    attempt_id: int
    entry_id: int
    checked: bool  # False takes the mark back.


@dataclass(frozen=True, kw_only=True)
class QueryRow(Row):
    """A monitor's question about either an entry or a criterion."""

    attempt_id: int
    entry_id: int | None
    criterion: str
    text: str


@dataclass(frozen=True, kw_only=True)
class QueryReplyRow(Row):
    """An answer to a query, a further question, or its closing."""

    attempt_id: int
    query_id: int
    step: str
    text: str
