"""The small views that the larger ones are made of."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from screener.record.dossier import Dossier
from screener.record.terms import AttemptStatus, ClosureKind, EntryKind, FlagKind, Outcome, Stage
from screener.store.rows import ClosureRow, DecisionRow, FlagRow, IdentityRow


@dataclass(frozen=True)
class EntryView:
    id: int
    kind: EntryKind
    key: str
    label: str
    raw: Mapping[str, Any]  # As a case file holds it.
    text: str
    happened_on: str
    recorded_at: datetime
    recorded_by: str
    is_correction: bool
    from_another_attempt: bool
    needs_reason: bool  # To be corrected or withdrawn by the user who is looking.


@dataclass(frozen=True)
class AttemptLink:
    attempt_id: int
    protocol_id: str
    number: str
    attempt: int
    stage: Stage
    status: AttemptStatus


@dataclass(frozen=True)
class Reason:
    code: str
    wording: str
    category: str


@dataclass(frozen=True)
class ClosureView:
    kind: ClosureKind
    stage: Stage
    closed_on: date
    reason: Reason
    other_failed: tuple[Reason, ...]
    note: str
    recorded_at: datetime
    recorded_by: str


@dataclass(frozen=True)
class DecisionView:
    id: int
    checkpoint: str
    outcome: Outcome
    as_of: date
    signed_on: date
    signer_name: str
    meaning: str
    note: str
    in_ink: bool
    is_superseded: bool  # By a correction, or by a later decision at the same checkpoint.
    name: str  # The candidate's, like the hospital number, as it stood on signing; empty if erased or not to be seen.
    hospital_number: str
    recorded_at: datetime
    recorded_by: str


@dataclass(frozen=True)
class FlagView:
    id: int
    kind: FlagKind
    message: str
    decision_id: int | None
    raised_at: datetime
    is_open: bool
    resolution: str
    resolved_by: str

    @property
    def text(self) -> str:
        """An alert's message says what kind it is."""
        return self.message if self.kind is FlagKind.ALERT else f"{self.kind.label}: {self.message}"


def attempt_link(dossier: Dossier) -> AttemptLink:
    row = dossier.attempt
    return AttemptLink(row.id, row.protocol_id, row.number, row.ordinal, dossier.progress.stage, dossier.status)


def closure_view(row: ClosureRow) -> ClosureView:
    return ClosureView(
        kind=ClosureKind(row.kind),
        stage=Stage(row.stage),
        closed_on=row.closed_on,
        reason=Reason(row.code, row.wording, row.category),
        other_failed=tuple(Reason(**other) for other in row.other_failed),
        note=row.note,
        recorded_at=row.recorded_at,
        recorded_by=row.recorded_by,
    )


def decision_view(dossier: Dossier, row: DecisionRow, identities: Sequence[IdentityRow] = ()) -> DecisionView:
    then = next((each for each in reversed(identities) if each.audit_id < row.audit_id), None)
    return DecisionView(
        id=row.id,
        checkpoint=row.checkpoint,
        outcome=Outcome(row.outcome),
        as_of=row.as_of,
        signed_on=row.signed_on,
        signer_name=row.signer_name,
        meaning=row.meaning,
        note=row.note,
        in_ink=row.signature is None,
        is_superseded=not dossier.stands(row),
        name=then.name if then else "",
        hospital_number=then.hospital_number if then else "",
        recorded_at=row.recorded_at,
        recorded_by=row.recorded_by,
    )


def flag_view(dossier: Dossier, row: FlagRow) -> FlagView:
    resolution = dossier.resolutions.get(row.id)
    return FlagView(
        id=row.id,
        kind=FlagKind(row.kind),
        message=row.message,
        decision_id=row.decision_id,
        raised_at=row.recorded_at,
        is_open=resolution is None,
        resolution=resolution.note if resolution else "",
        resolved_by=resolution.recorded_by if resolution else "",
    )
