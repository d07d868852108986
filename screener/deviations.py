"""Conditions in a record that may be protocol deviations. They are flagged and never refused: they did happen."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from criteria.translation import tr
from criteria.vocabulary import CHECKPOINTS, Status, milestone_label
from screener.dossier import Dossier
from screener.progress import PROCEDURES, Milestone
from screener.store.rows import DecisionRow
from screener.terms import Outcome


class Deviation(NamedTuple):
    cause: str
    message: str
    decision_id: int | None = None


def possible_deviations(dossier: Dossier) -> Iterator[Deviation]:
    progress = dossier.progress
    for name in filter(progress.took_place, CHECKPOINTS):
        milestone = progress.milestones[name]
        what = {"milestone": milestone_label(name), "day": milestone.date}
        if not progress.consents or progress.consents[0].date.minutes[0] > milestone.date.minutes[1]:
            yield Deviation(f"consent:{name}", tr("{milestone} on {day} has no consent before it.", **what))
        if name in PROCEDURES and name in dossier.versions.on(milestone.date.last).checkpoints:
            yield from _of_procedure(dossier, milestone)
    if progress.is_enrolled and progress.enrolled_on is None:
        yield Deviation("enrollment", tr("The candidate was treated with no enrollment on record."))
    yield from _went_on_and_would_now_fail(dossier)


def _of_procedure(dossier: Dossier, milestone: Milestone) -> Iterator[Deviation]:
    name, day = milestone.name, milestone.date.last
    what = {"milestone": milestone_label(name), "day": milestone.date}
    decision = _decision_to_proceed(dossier, milestone)
    if decision is None:
        message = tr("{milestone} on {day} was recorded before a decision to proceed was signed.", **what)
        yield Deviation(f"unsigned:{name}", message)
    # A later amendment makes no deviation of what was right on the day.
    then = dossier.under(dossier.versions.on(day))
    for result in then.assessment(name, day).criteria:
        if result.criterion.washout == name and result.status is Status.WAIT:
            message = tr("{milestone} on {day} was inside the washout of {code}.", code=result.code, **what)
            yield Deviation(f"washout:{name}:{result.code}", message)
        elif decision and decision.as_of < day and not (result.status.passes or result.criterion.washout):
            message = tr("{milestone} on {day}: by then {code} no longer passed as signed.", code=result.code, **what)
            yield Deviation(f"lapsed:{name}:{result.code}", message, decision.id)


def _decision_to_proceed(dossier: Dossier, milestone: Milestone) -> DecisionRow | None:
    """Paper may be copied in late, but an electronic signature must come before the procedure's entry."""
    since_it_took_place = takewhile(lambda row: "planned" not in (row.value or {}), dossier.lineage(milestone.entry_id))
    recorded = min(entry.audit_id for entry in since_it_took_place)
    in_time = [
        decision
        for decision in dossier.decisions
        if decision.checkpoint == milestone.name
        and decision.signed_on <= milestone.date.last
        and (decision.signature is None or decision.audit_id < recorded)
    ]
    if not in_time:
        return None
    last = max(in_time, key=lambda decision: (decision.signed_on, decision.id))
    was_void_by_then = any(
        flag.cause == superseded_cause(last.id)
        and flag.audit_id < recorded
        and flag.recorded_at.date() <= milestone.date.last
        for flag in dossier.flags
    )
    return last if Outcome(last.outcome).goes_on and not was_void_by_then else None


def superseded_cause(decision_id: int) -> str:
    return f"superseded:{decision_id}"


def _went_on_and_would_now_fail(dossier: Dossier) -> Iterator[Deviation]:
    for decision in dossier.decisions:
        onward = (name for name in PROCEDURES if CHECKPOINTS.index(name) >= CHECKPOINTS.index(decision.checkpoint))
        has_gone_on = any(map(dossier.progress.took_place, onward)) or (
            decision.checkpoint == "screening" and dossier.progress.is_enrolled
        )
        if has_gone_on and Outcome(decision.outcome).goes_on and dossier.was_corrected(decision):
            for result in dossier.as_when(decision).assessment(decision.checkpoint, decision.as_of).criteria:
                if result.status is Status.FAIL or (result.rechecked and not result.status.passes):
                    message = tr(
                        "{checkpoint}: the candidate has gone on, and after a correction would fail {code}.",
                        checkpoint=milestone_label(decision.checkpoint),
                        code=result.code,
                    )
                    yield Deviation(f"would_fail:{decision.id}:{result.code}", message, decision.id)
