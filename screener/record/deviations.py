"""Conditions in a record that may be protocol deviations. They are flagged and never refused: they did happen."""

from collections.abc import Collection, Iterator
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from criteria.assessment import CriterionResult
from criteria.translation import tr
from criteria.vocabulary import CHECKPOINTS, Status, milestone_label
from screener.record.dossier import Dossier
from screener.record.progress import PROCEDURES, Milestone
from screener.record.terms import Outcome
from screener.record.wording import entry_label
from screener.store.rows import DecisionRow

MOST_NAMED = 4


class Finding(NamedTuple):
    cause: str
    message: str
    decision_id: int | None = None


def possible_deviations(dossier: Dossier) -> Iterator[Finding]:
    progress = dossier.progress
    for name in filter(progress.took_place, CHECKPOINTS):
        milestone = progress.milestones[name]
        what = {"milestone": milestone_label(name), "day": milestone.date}
        if not progress.consents or progress.consents[0].date.minutes[0] > milestone.date.minutes[1]:
            yield Finding(f"consent:{name}", tr("{milestone} on {day} has no consent before it.", **what))
        if name in PROCEDURES and name in dossier.versions.on(milestone.date.last).checkpoints:
            yield from _of_procedure(dossier, milestone)
    if progress.is_enrolled and progress.enrolled_on is None:
        yield Finding("enrollment", tr("The candidate was treated with no enrollment on record."))
    yield from _went_on_and_would_now_fail(dossier)


def _of_procedure(dossier: Dossier, milestone: Milestone) -> Iterator[Finding]:
    name, day = milestone.name, milestone.date.last
    what = {"milestone": milestone_label(name), "day": milestone.date}
    decision = _decision_to_proceed(dossier, milestone)
    if decision is None:
        message = tr("{milestone} on {day} was recorded before a decision to proceed was signed.", **what)
        yield Finding(f"unsigned:{name}", message)
    # A later amendment makes no deviation of what was right on the day.
    then = dossier.under(dossier.versions.on(day))
    for result in then.assessment(name, day).criteria:
        if result.criterion.washout == name and result.status is Status.WAIT:
            message = tr("{milestone} on {day} was inside the washout of {code}.", code=result.code, **what)
            yield Finding(f"washout:{name}:{result.code}", message)
        elif decision and _has_lapsed(dossier, decision, result, day):
            message = tr("{milestone} on {day}: by then {code} no longer passed as signed.", code=result.code, **what)
            yield Finding(f"lapsed:{name}:{result.code}", message, decision.id)


def _has_lapsed(dossier: Dossier, decision: DecisionRow, result: CriterionResult, day: date) -> bool:
    is_later = decision.as_of < day
    if result.status is Status.MISSING:
        return is_later and not result.criterion.washout
    is_flagged_as_corrected = not is_later and dossier.was_corrected(decision) and _would_fail(result)
    return result.status in (Status.FAIL, Status.REVIEW) and not is_flagged_as_corrected


def _would_fail(result: CriterionResult) -> bool:
    return result.status is Status.FAIL or (result.rechecked and not result.status.passes)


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


def _went_on_and_would_now_fail(dossier: Dossier) -> Iterator[Finding]:
    for decision in dossier.decisions:
        onward = (name for name in PROCEDURES if CHECKPOINTS.index(name) >= CHECKPOINTS.index(decision.checkpoint))
        has_gone_on = any(map(dossier.progress.took_place, onward)) or (
            decision.checkpoint == "screening" and dossier.progress.is_enrolled
        )
        if has_gone_on and Outcome(decision.outcome).goes_on and dossier.was_corrected(decision):
            for result in dossier.as_when(decision).assessment(decision.checkpoint, decision.as_of).criteria:
                if _would_fail(result):
                    message = tr(
                        "{checkpoint}: the candidate has gone on, and after a correction would fail {code}.",
                        checkpoint=milestone_label(decision.checkpoint),
                        code=result.code,
                    )
                    yield Finding(f"would_fail:{decision.id}:{result.code}", message, decision.id)


def fed_by_voided(dossier: Dossier, voided_ids: Collection[int]) -> Iterator[Finding]:
    """They go on counting, or voiding would be a way to be rid of a bad result. But they may be someone else's."""
    for attempt_id in sorted(voided_ids):
        theirs = (entry for entry in dossier.current if entry.attempt_id == attempt_id)
        if labels := list(dict.fromkeys(entry_label(dossier.protocol, entry.kind, entry.key) for entry in theirs)):
            rest = [tr("{count} more", count=len(labels) - MOST_NAMED)] if len(labels) > MOST_NAMED else []
            message = tr(
                "Entries for {labels} count here. Withdraw any that are not this person's.",
                labels=", ".join([*labels[:MOST_NAMED], *rest]),
            )
            yield Finding(f"voided:{attempt_id}", message)
