"""One attempt as the worklist shows it: where it stands, what is due next and what is in the way."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from criteria.base.messages import tr
from criteria.base.statuses import VERDICT_OF_STATUS, Verdict, milestone_label
from criteria.results.assessment import Assessment
from criteria.results.expiry import expiries
from screener.record.dossier import UNASSESSABLE, Dossier, unassessable_text
from screener.record.journey import PROCEDURES
from screener.record.standing import open_doubts, standing_of
from screener.record.terms import AttemptStatus, ClosureKind, DecisionStanding, FlagKind, Outcome, Stage
from screener.store.rows import IdentityRow


@dataclass(frozen=True)
class WorklistRow:
    attempt_id: int
    person_id: int
    number: str
    attempt: int
    protocol_id: str
    trial: str
    name: str
    hospital_number: str
    status: AttemptStatus
    stage: Stage
    checkpoint: str
    verdict: Verdict | None = None  # None unless the attempt is open and can be assessed.
    verdict_apart_from_consent: Verdict | None = None
    next_date: date | None = None
    next_event: str = ""
    blocks: tuple[str, ...] = ()  # Most pressing first.
    open_flags: int = 0
    standing: DecisionStanding | None = None  # The gravest, while a signed yes waits for an answer.


def worklist_row(dossier: Dossier, identity: IdentityRow | None, today: date) -> WorklistRow:
    try:
        return _assessed_row(dossier, identity, today)
    except UNASSESSABLE:
        return replace(_bare_row(dossier, identity), blocks=(unassessable_text(),), open_flags=1)


def _assessed_row(dossier: Dossier, identity: IdentityRow | None, today: date) -> WorklistRow:
    assessment = dossier.assessment(dossier.checkpoint, today) if dossier.status is AttemptStatus.OPEN else None
    deadline = min(_deadlines(dossier, assessment), default=None) if assessment else None
    waiting = open_doubts(dossier, today)
    unanswered = list(dict.fromkeys(f"{doubt.kind.label}: {doubt.finding}" for doubt in waiting))
    standing = standing_of(waiting)
    if assessment and standing is not DecisionStanding.STANDS and (deadline is None or deadline[0] > today):
        deadline = today, tr("Investigator to answer")
    flags = [] if dossier.voiding else dossier.open_flags
    blocks = [*unanswered, *(kind.label for kind in FlagKind if any(flag.kind == kind for flag in flags))]
    if assessment:
        blocks += _blocks(dossier, assessment)
    elif closure := dossier.closure:
        blocks.append(f"{ClosureKind(closure.kind).label}: {closure.wording}")
    return replace(
        _bare_row(dossier, identity),
        verdict=assessment.verdict if assessment else None,
        verdict_apart_from_consent=assessment.verdict_apart_from_consent if assessment else None,
        next_date=deadline[0] if deadline else None,
        next_event=deadline[1] if deadline else "",
        blocks=tuple(blocks),
        open_flags=len(flags) + len(unanswered),
        standing=None if standing is DecisionStanding.STANDS else standing,
    )


def _bare_row(dossier: Dossier, identity: IdentityRow | None) -> WorklistRow:
    return WorklistRow(
        attempt_id=dossier.attempt.id,
        person_id=dossier.attempt.person_id,
        number=dossier.attempt.number,
        attempt=dossier.attempt.ordinal,
        protocol_id=dossier.protocol.id,
        trial=dossier.protocol.short_title,
        name=identity.name if identity else "",
        hospital_number=identity.hospital_number if identity else "",
        status=dossier.status,
        stage=dossier.progress.stage,
        checkpoint=dossier.checkpoint,
    )


def _deadlines(dossier: Dossier, assessment: Assessment) -> Iterator[tuple[date, str]]:
    today = assessment.case.as_of
    for milestone in dossier.progress.milestones.values():
        if milestone.planned:
            label = milestone_label(milestone.name)
            overdue = tr("{milestone}: confirm or move", milestone=label)
            yield milestone.date.first, overdue if milestone.is_overdue(today) else label
    for row in assessment.case.medications:
        if row.planned and (last := row.stop or row.start):
            text = tr("Confirm the last dose of {drug}", drug=row.name) if last.last < today else ""
            yield last.first, text or tr("Last dose of {drug}", drug=row.name)
    for result in assessment.criteria:
        if result.clears_on and result.clears_on >= today:
            yield result.clears_on, tr("{code} clears", code=result.code)
    for expiry in expiries(assessment):
        if expiry.last_day >= today:
            yield expiry.last_day, tr("{label} expires", label=expiry.label)


def _blocks(dossier: Dossier, assessment: Assessment) -> Iterator[str]:
    decision = dossier.latest_decision(dossier.checkpoint)
    if decision and dossier.is_in_force(decision) and not Outcome(decision.outcome).goes_on:
        yield tr("Signed: {outcome}", outcome=Outcome(decision.outcome).label)
    is_uncleared = dossier.checkpoint != "screening" and not dossier.is_cleared("screening")
    if is_uncleared:
        yield tr("Screening is not signed as eligible")
    if dossier.awaits_enrollment:
        yield tr("Enrollment to record")
    for status in VERDICT_OF_STATUS:
        yield from (f"{each.code} {each.criterion.title}" for each in assessment.criteria if each.status is status)
    can_be_signed = assessment.verdict is Verdict.ELIGIBLE or (
        assessment.verdict is Verdict.WAIT and dossier.checkpoint not in PROCEDURES
    )
    if can_be_signed and not is_uncleared and not (decision and dossier.is_in_force(decision)):
        yield tr("Ready to sign")
