"""One attempt as the logs show it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import cached_property
from typing import NamedTuple

from criteria.base.dates import PartialDate
from criteria.base.statuses import CHECKPOINTS, MILESTONES, Status, status_label
from criteria.language.nodes import AGE, BIRTH_DATE
from criteria.results.assessment import Assessment
from screener.accounts.context import Work
from screener.queries.views import ClosureView, DecisionView, closure_view, decision_view
from screener.record.dossier import UNASSESSABLE, Dossier
from screener.record.dossiers import BATCH, load_dossiers
from screener.record.journey import Journey
from screener.record.masking import redacted_journey
from screener.record.redaction import Redactor, redactors
from screener.record.standing import doubts_by_decision
from screener.record.terms import AttemptStatus, Disposition, EntryKind, Outcome, Stage
from screener.store.rows import AttemptRow, SnapshotRow

_KEYS = (*MILESTONES, EntryKind.ENROLLMENT, BIRTH_DATE, AGE, "sex")


class Failure(NamedTuple):
    code: str
    kind: str
    title: str
    wording: str

    @property
    def status(self) -> str:
        """An inclusion's wording alone would read as if it held."""
        return status_label(Status.FAIL, self.kind).lower()


@dataclass(frozen=True)
class LogRow:
    """It holds no identifier. Its only typed text is the consent forms' versions, the notes and `void_reason`."""

    attempt_id: int
    person_id: int
    number: str
    serial: int  # Of the number, for sorting.
    attempt: int
    protocol_id: str
    protocol_version: str
    trial: str
    opened_on: date
    age: str
    sex: str  # Its key, such as `female`.
    status: AttemptStatus
    stage: Stage
    journey: Journey  # Consents, milestones and enrollment.
    decisions: tuple[DecisionView, ...]  # The last at each checkpoint that has one.
    is_assessable: bool  # If not, neither the age nor the standing of those decisions is known.
    closure: ClosureView | None
    void_reason: str
    failed: tuple[Failure, ...]  # As frozen on closing, the primary reason first; or on signing as not eligible.

    @property
    def screening_decision(self) -> DecisionView | None:
        return next((each for each in self.decisions if each.checkpoint == "screening"), None)

    @cached_property
    def standing(self) -> Disposition:
        """From the record as corrected, not from what the closure was called, so that the totals always reconcile."""
        if self.status is AttemptStatus.VOIDED:
            return Disposition.VOIDED
        if not self.journey.consents:
            return Disposition.PRE_SCREEN_LOSS if self.closure else Disposition.IN_PRE_SCREENING
        if not self.journey.is_enrolled:
            return Disposition.SCREEN_FAILURE if self.closure else Disposition.IN_SCREENING
        if self.journey.took_place("infusion"):
            return Disposition.INFUSED
        return Disposition.DISCONTINUED if self.closure else Disposition.UNDER_WAY


def log_rows(work: Work, attempts: Sequence[AttemptRow], cut_off: datetime | None) -> Iterator[LogRow]:
    day = min(work.today, cut_off.date()) if cut_off else work.today
    for start in range(0, len(attempts), BATCH):
        batch = attempts[start : start + BATCH]
        by_person = redactors(work.rows, {attempt.person_id for attempt in batch})
        outlines = list(load_dossiers(work.rows, batch, cut_off=cut_off, only_keys=_KEYS))
        # How a yes stands depends on every entry. For the other attempts a few will do.
        signed = [each.attempt for each in outlines if any(Outcome(row.outcome).goes_on for row in each.decisions)]
        whole = {each.attempt.id: each for each in load_dossiers(work.rows, signed, cut_off=cut_off)}
        for outline in outlines:
            row = _log_row(work, outline, whole.get(outline.attempt.id, outline), day)
            yield _redacted(row, by_person[outline.attempt.person_id])


def _log_row(work: Work, dossier: Dossier, whole: Dossier, day: date) -> LogRow:
    attempt, decision = dossier.attempt, dossier.latest_decision("screening")
    closure = closure_view(dossier.closure) if dossier.closure else None
    try:
        (age, sex), doubts = _age_and_sex(dossier, day), doubts_by_decision(whole, day)
        is_assessable = True
    except UNASSESSABLE:
        age, sex, doubts, is_assessable = "", "", {}, False
    decisions = filter(None, map(dossier.latest_decision, CHECKPOINTS))
    return LogRow(
        attempt_id=attempt.id,
        person_id=attempt.person_id,
        number=attempt.number,
        serial=attempt.serial,
        attempt=attempt.ordinal,
        protocol_id=attempt.protocol_id,
        protocol_version=(dossier.as_when(decision) if decision else dossier).protocol.version,
        trial=dossier.protocol.short_title,
        opened_on=attempt.opened_on,
        age=age,
        sex=sex,
        status=dossier.status,
        stage=dossier.journey.stage,
        journey=dossier.journey,
        decisions=tuple(decision_view(dossier, each, doubts) for each in decisions),
        is_assessable=is_assessable,
        closure=closure,
        void_reason=dossier.voiding.reason if dossier.voiding else "",
        failed=_failed(work, dossier, closure),
    )


def _age_and_sex(dossier: Dossier, day: date) -> tuple[str, str]:
    # With no consent to anchor it, the age of someone who has left would go on growing.
    as_of = dossier.closure.closed_on if dossier.closure and not dossier.journey.consents else day
    case = dossier.unjudged_case("screening", day)
    person = Assessment(replace(case, dates={"screening": PartialDate.on(as_of), **case.dates}), dossier.windows, ())
    return person.age, person.sex


def _failed(work: Work, dossier: Dossier, closure: ClosureView | None) -> tuple[Failure, ...]:
    decision = dossier.latest_decision("screening")
    if closure:
        # A closed attempt keeps the version of the protocol that it was closed under.
        criteria = dossier.protocol.criteria
        failed = (criteria[each.code] for each in (closure.reason, *closure.other_failed) if each.code in criteria)
        return tuple(Failure(each.code, each.kind, each.title, each.wording) for each in failed)
    if decision is None or Outcome(decision.outcome).goes_on or not dossier.is_in_force(decision):
        return ()
    (frozen,) = work.rows.all(SnapshotRow, id=decision.snapshot_id)
    lines = (line for line in frozen.content["snapshot"]["criteria"] if line["status"] == Status.FAIL)
    return tuple(Failure(*(line[name] for name in Failure._fields)) for line in lines)


def _redacted(row: LogRow, redact: Redactor) -> LogRow:
    closure = row.closure
    return replace(
        row,
        journey=redacted_journey(row.journey, redact),
        closure=closure and replace(closure, note=redact(closure.note)),
        decisions=tuple(decision.redacted(redact) for decision in row.decisions),
        void_reason=redact(row.void_reason),
    )
