"""The small views that the larger ones are made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from criteria.base.messages import Message, data_text, joined, msg, tr
from criteria.protocols.protocol import Criterion
from screener.record.corrections import ends_by_signing
from screener.record.dossier import Dossier
from screener.record.standing import Doubt, standing_of
from screener.record.terms import AttemptStatus, ClosureKind, DecisionStanding, EntryKind, FlagKind, Outcome, Stage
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
class DoubtView:
    """One thing that the record holds against a signed yes. Its only typed text is `answer`."""

    kind: FlagKind
    brief: str  # The criterion's code, or a few words.
    finding: str
    answer: str  # The investigator's note; empty while there is none.
    answered_by: str
    answered_at: datetime | None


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
    standing: DecisionStanding | None  # None unless this is a yes, and the last decision at its checkpoint.
    doubts: tuple[DoubtView, ...]

    @property
    def is_challenged(self) -> bool:
        return self.standing in (DecisionStanding.CONTRADICTED, DecisionStanding.BARRED_SINCE)

    @property
    def caveat(self) -> str:
        """What must be said wherever the outcome is. It is empty only if the decision stands with no doubt."""
        parts = []
        for kind in (kind for kind in FlagKind if kind.is_doubt):
            if doubts := [doubt for doubt in self.doubts if doubt.kind is kind]:
                codes = ", ".join(dict.fromkeys(doubt.brief for doubt in doubts))
                is_answered = all(doubt.answer for doubt in doubts)
                said = {"standing": kind.label, "codes": codes}
                parts.append(
                    tr("{standing} ({codes}), answered", **said) if is_answered else tr("{standing} ({codes})", **said)
                )
        return "; ".join([*parts, tr("Superseded")] if self.is_superseded else parts)

    def redacted(self, redact: Callable[[str], str]) -> "DecisionView":
        doubts = tuple(replace(doubt, answer=redact(doubt.answer)) for doubt in self.doubts)
        return replace(self, note=redact(self.note), doubts=doubts)


@dataclass(frozen=True)
class FlagView:
    id: int | None  # None for a doubt about a decision, which is worked out and not stored.
    kind: FlagKind
    message: str
    decision_id: int | None
    is_open: bool
    resolution: str
    resolved_by: str
    ends_by_signing: bool = False  # No note can resolve it.

    @property
    def text(self) -> str:
        """An alert's message says what kind it is."""
        return self.message if self.kind is FlagKind.ALERT else f"{self.kind.label}: {self.message}"


def criterion_name(criterion: Criterion) -> Message:
    return msg("{code} ({title})", code=criterion.code, title=data_text(criterion.title))


def attempt_link(dossier: Dossier) -> AttemptLink:
    row = dossier.attempt
    return AttemptLink(row.id, row.protocol_id, row.number, row.ordinal, dossier.journey.stage, dossier.status)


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


def decision_view(
    dossier: Dossier, row: DecisionRow, doubts: Mapping[int, Sequence[Doubt]], identities: Sequence[IdentityRow] = ()
) -> DecisionView:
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
        is_superseded=not dossier.is_in_force(row),
        name=then.name if then else "",
        hospital_number=then.hospital_number if then else "",
        recorded_at=row.recorded_at,
        recorded_by=row.recorded_by,
        standing=standing_of(doubts[row.id]) if row.id in doubts else None,
        doubts=tuple(map(_doubt_view, doubts.get(row.id, ()))),
    )


def _doubt_view(doubt: Doubt) -> DoubtView:
    answer = doubt.answer
    answered = (answer.note, answer.recorded_by, answer.recorded_at) if answer else ("", "", None)
    return DoubtView(doubt.kind, doubt.brief, doubt.finding, *answered)


def doubt_flags(doubts: Sequence[Doubt]) -> list[FlagView]:
    """One result can put several decisions in doubt, and is then flagged once, for the first of them."""
    first: dict[str, Doubt] = {}
    for doubt in doubts:
        first.setdefault(doubt.evidence, doubt)
    return [FlagView(None, each.kind, each.message, each.decision.id, True, "", "") for each in first.values()]


def flag_view(dossier: Dossier, row: FlagRow) -> FlagView:
    resolution = dossier.resolutions.get(row.id)
    return FlagView(
        id=row.id,
        kind=FlagKind(row.kind),
        message=row.message,
        decision_id=row.decision_id,
        is_open=resolution is None,
        resolution=resolution.note if resolution else "",
        resolved_by=resolution.recorded_by if resolution else "",
        ends_by_signing=ends_by_signing(dossier, row),
    )
