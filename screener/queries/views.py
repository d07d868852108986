"""The small frozen values that the candidate's page, the log and the reports share.

A view is a stored row after the record has been consulted about it. A decision's row says what was signed, for example,
and its view also says whether that still stands.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from criteria.base.messages import Message, data_text, joined, msg, tr
from criteria.protocols.protocol import Criterion
from screener.record.corrections import ends_by_signing
from screener.record.dossier import Dossier
from screener.record.redaction import Redactor
from screener.record.standing import Doubt, standing_of
from screener.record.terms import AttemptStatus, ClosureKind, DecisionStanding, EntryKind, FlagKind, Outcome
from screener.record.wording import flag_message, reason_wording, resolution_note
from screener.store.rows import ClosureRow, DecisionRow, FlagRow, IdentityRow


@dataclass(frozen=True)
class EntryView:
    """One thing that was entered: an answer, a result, a medication row, a date or a judgment."""

    id: int
    kind: EntryKind
    key: str
    raw: Mapping[str, Any]  # As a case file holds it.
    happened_on: str


@dataclass(frozen=True)
class AttemptLink:
    """Enough of an attempt to name it and to open it."""

    attempt_id: int
    protocol_id: str
    number: str
    attempt: int
    status: AttemptStatus


@dataclass(frozen=True)
class Reason:
    """Why a candidate left: a criterion that failed, or a `LeavingReason`. Reports count them by category."""

    code: str
    wording: str  # As it was stored. Show `text`.
    category: str

    @property
    def text(self) -> str:
        return str(reason_wording(self.code, self.wording))


@dataclass(frozen=True)
class ClosureView:
    kind: ClosureKind
    stage: str  # The key of the stage that the candidate had reached.
    closed_on: date
    reason: Reason
    other_failed: tuple[Reason, ...]
    note: str
    recorded_at: datetime
    recorded_by: str


@dataclass(frozen=True)
class DoubtView:
    """One thing that the record holds against a signed yes. Only `answer` was typed, and so needs redacting."""

    kind: FlagKind
    brief: Message  # The criterion's code, or a few words if the doubt is not about a criterion.
    finding: Message
    answer: str  # The investigator's note. It is empty while there is none.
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
    # The candidate's name and number at the time of signing. They are empty if erased, or hidden from this user.
    name: str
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
        """What must be said wherever the outcome is shown. It is empty only if the decision stands with no doubt."""
        parts = []
        for kind in FlagKind:
            if doubts := [doubt for doubt in self.doubts if doubt.kind is kind]:
                codes = joined("comma", dict.fromkeys(doubt.brief for doubt in doubts))
                if all(doubt.answer for doubt in doubts):
                    parts.append(tr("{standing} ({codes}), answered", standing=kind.label, codes=codes))
                else:
                    parts.append(tr("{standing} ({codes})", standing=kind.label, codes=codes))
        return str(joined("semicolon", [*parts, tr("Superseded") if self.is_superseded else None]))

    def redacted(self, redact: Callable[[str], str]) -> "DecisionView":
        doubts = tuple(replace(doubt, answer=redact(doubt.answer)) for doubt in self.doubts)
        return replace(self, note=redact(self.note), doubts=doubts)


@dataclass(frozen=True)
class FlagView:
    id: int | None  # None for a doubt about a decision, since doubts are worked out afresh and have no row.
    kind: FlagKind
    message: str
    decision_id: int | None
    is_open: bool
    resolution: str
    ends_by_signing: bool = False  # Only a new signature resolves it, and a note cannot.

    @property
    def text(self) -> str:
        """The message, headed by its kind. An alert needs no heading, since its message says what it is."""
        return self.message if self.kind is FlagKind.ALERT else str(headed(self.kind, self.message))


def headed(kind: FlagKind, message: Message | str) -> Message:
    return msg("{kind}: {message}", kind=kind.message, message=message)


def criterion_heading(criterion: Criterion) -> str:
    return tr("{code} {title}", code=criterion.code, title=data_text(criterion.title))


def criterion_name(criterion: Criterion) -> Message:
    """For use inside a sentence."""
    return msg("{code} ({title})", code=criterion.code, title=data_text(criterion.title))


def attempt_link(dossier: Dossier) -> AttemptLink:
    row = dossier.attempt
    return AttemptLink(row.id, row.protocol_id, row.number, row.ordinal, dossier.status)


def closure_view(row: ClosureRow) -> ClosureView:
    return ClosureView(
        kind=ClosureKind(row.kind),
        stage=row.stage,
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


def distinct_doubts(doubts: Iterable[Doubt]) -> list[Doubt]:
    """One result can put several decisions in doubt. It is then reported once, for the first of them."""
    first: dict[str, Doubt] = {}
    for doubt in doubts:
        first.setdefault(doubt.evidence, doubt)
    return list(first.values())


def flag_view(dossier: Dossier, row: FlagRow, redact: Redactor) -> FlagView:
    resolution = dossier.resolutions.get(row.id)
    return FlagView(
        id=row.id,
        kind=FlagKind(row.kind),
        message=str(redact.message(flag_message(row))),
        decision_id=row.decision_id,
        is_open=resolution is None,
        resolution=redact(resolution_note(row, resolution)) if resolution else "",
        ends_by_signing=ends_by_signing(dossier, row),
    )
