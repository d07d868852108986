"""Conditions in a record that may be protocol deviations. They are flagged and never refused: they did happen."""

from collections.abc import Collection, Iterator
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from criteria.base.messages import tr
from criteria.base.statuses import CHECKPOINTS, Status, milestone_label
from criteria.results.assessment import CriterionResult
from screener.record.dossier import Dossier
from screener.record.hindsight import in_hindsight
from screener.record.history import personal_differences
from screener.record.journey import PROCEDURES, Milestone
from screener.record.standing import Signer, against_its_own_day, doubts_by_decision
from screener.record.terms import AttemptStatus, LeavingReason, Outcome
from screener.record.wording import entry_label
from screener.store.rows import DecisionRow, EntryRow

MOST_NAMED = 4


class FlagCondition(NamedTuple):
    cause: str
    message: str
    decision_id: int | None = None


def possible_deviations(dossier: Dossier) -> Iterator[FlagCondition]:
    journey = dossier.journey
    for name in filter(journey.took_place, CHECKPOINTS):
        milestone = journey.milestones[name]
        what = {"milestone": milestone_label(name), "day": milestone.date}
        if not journey.consents or journey.consents[0].date.minutes[0] > milestone.date.minutes[1]:
            yield FlagCondition(f"consent:{name}", tr("{milestone} on {day} has no consent before it.", **what))
        if name in PROCEDURES and name in dossier.versions.on(milestone.date.last).checkpoints:
            yield from _of_procedure(dossier, milestone)
    if journey.is_enrolled and journey.enrolled_on is None:
        yield FlagCondition("enrollment", tr("The candidate was treated with no enrollment on record."))
    yield from _went_on_though_contradicted(dossier)


def _of_procedure(dossier: Dossier, milestone: Milestone) -> Iterator[FlagCondition]:
    name, day = milestone.name, milestone.date.last
    what = {"milestone": milestone_label(name), "day": milestone.date}
    decision = _decision_to_proceed(dossier, milestone)
    if decision is None:
        message = tr("{milestone} on {day} was recorded before a decision to proceed was signed.", **what)
        yield FlagCondition(f"unsigned:{name}", message)
    elif name == PROCEDURES[-1]:
        yield from _left_unanswered(dossier, milestone, decision)
    # A later amendment makes no deviation of what was right on the day.
    then = dossier.under(dossier.versions.on(day))
    for result in then.assessment(name, day).criteria:
        if result.criterion.washout == name and result.status is Status.WAIT:
            message = tr("{milestone} on {day} was inside the washout of {code}.", code=result.code, **what)
            yield FlagCondition(f"washout:{name}:{result.code}", message)
        elif decision and _has_lapsed(dossier, decision, result, day):
            message = tr("{milestone} on {day}: by then {code} no longer passed as signed.", code=result.code, **what)
            yield FlagCondition(f"lapsed:{name}:{result.code}", message, decision.id)


def _left_unanswered(dossier: Dossier, last_step: Milestone, decision: DecisionRow) -> Iterator[FlagCondition]:
    """Nothing counts as barred after the last step, so a doubt that an earlier decision had then is kept here."""
    until_then = in_hindsight(dossier, _first_recorded(dossier, last_step), last_step.date.last)
    for doubt in doubts_by_decision(until_then, last_step.date.last).get(decision.id, ()):
        is_reported = doubt.evidence in {each.evidence for each in against_its_own_day(dossier, doubt.decision)}
        if doubt.decision.id != decision.id and not is_reported:
            message = tr(
                "{milestone} on {day} went ahead while {finding} was unanswered.",
                milestone=milestone_label(last_step.name),
                day=last_step.date,
                finding=doubt.finding,
            )
            yield FlagCondition(f"unanswered:{doubt.brief}", message, doubt.decision.id)


def _has_lapsed(dossier: Dossier, decision: DecisionRow, result: CriterionResult, day: date) -> bool:
    is_later = decision.as_of < day
    if result.status is Status.MISSING:
        return is_later and not result.criterion.washout
    if result.status not in (Status.FAIL, Status.REVIEW) or Signer.of(dossier, decision).saw(result):
        return False
    # What contradicts the decision itself is reported as that, and not a second time here.
    return is_later or all(doubt.brief != result.code for doubt in against_its_own_day(dossier, decision))


def _first_recorded(dossier: Dossier, milestone: Milestone) -> EntryRow:
    """The entry that first said that it took place."""
    since_it_took_place = takewhile(lambda row: "planned" not in (row.value or {}), dossier.lineage(milestone.entry_id))
    return list(since_it_took_place)[-1]


def _is_in_time(dossier: Dossier, decision: DecisionRow, milestone: Milestone) -> bool:
    """Paper may be copied in late, but an electronic signature must come before the procedure's entry."""
    is_entered_first = decision.signature is None or decision.audit_id < _first_recorded(dossier, milestone).audit_id
    return decision.signed_on <= milestone.date.last and is_entered_first


def _decision_to_proceed(dossier: Dossier, milestone: Milestone) -> DecisionRow | None:
    recorded = _first_recorded(dossier, milestone).audit_id
    here = (decision for decision in dossier.decisions if decision.checkpoint == milestone.name)
    in_time = [decision for decision in here if _is_in_time(dossier, decision, milestone)]
    if not in_time:
        return None
    last = max(in_time, key=lambda decision: (decision.signed_on, decision.id))
    was_void_by_then = any(
        flag.cause == superseded_cause(last.id)
        and flag.audit_id < recorded
        and flag.recorded_at.date() <= milestone.date.last
        and not (flag.id in dossier.resolutions and not dossier.resolutions[flag.id].automatic)
        for flag in dossier.flags
    )
    by_then = {row.checkpoint: row for row in dossier.decisions if _is_in_time(dossier, row, milestone)}
    before = (by_then.get(name) for name in CHECKPOINTS[: CHECKPOINTS.index(milestone.name)])
    was_reversed = any(row and row.id > last.id and not Outcome(row.outcome).goes_on for row in before)
    return last if Outcome(last.outcome).goes_on and not (was_void_by_then or was_reversed) else None


def superseded_cause(decision_id: int) -> str:
    return f"superseded:{decision_id}"


def _went_on_though_contradicted(dossier: Dossier) -> Iterator[FlagCondition]:
    for decision in dossier.decisions:
        if Outcome(decision.outcome).goes_on and _went_on_by(dossier, decision):
            for doubt in against_its_own_day(dossier, decision):
                message = tr(
                    "{checkpoint}: the candidate has gone on, and that decision is now contradicted by {finding}.",
                    checkpoint=milestone_label(decision.checkpoint),
                    finding=doubt.finding,
                )
                yield FlagCondition(f"would_fail:{decision.id}:{doubt.brief}", message, decision.id)


def _went_on_by(dossier: Dossier, decision: DecisionRow) -> bool:
    """Whether the candidate was enrolled or treated before any other decision had taken this one's place."""
    journey = dossier.journey
    here = [row for row in dossier.decisions if row.checkpoint == decision.checkpoint]
    enrolls = decision.checkpoint == dossier.protocol.enrolled_after == "screening"
    if enrolls and decision is next(row for row in here if Outcome(row.outcome).goes_on):
        return True
    onward = [name for name in PROCEDURES if CHECKPOINTS.index(name) >= CHECKPOINTS.index(decision.checkpoint)]
    step = next((journey.milestones[name] for name in onward if journey.took_place(name)), None)
    return step is not None and not any(row.id > decision.id and _is_in_time(dossier, row, step) for row in here)


def against_other_attempts(dossier: Dossier) -> Iterator[FlagCondition]:
    """What an investigator should know of the person's other attempts, whether or not a criterion reads it."""
    for other in (other for other in dossier.others if not other.voiding):
        for key, message in personal_differences(dossier.history, other.history):
            yield FlagCondition(f"differs:{key}:{other.attempt.id}", message)
        if dossier.status is AttemptStatus.OPEN and other.closure and other.closure.code == LeavingReason.DEATH:
            yield FlagCondition(
                f"death:{other.attempt.id}", tr("Another attempt of this person was closed for their death.")
            )
        is_in_another_trial = other.protocol.id != dossier.protocol.id and not other.closure
        has_said_yes = other.journey.is_enrolled or other.is_cleared("screening")
        if dossier.status is AttemptStatus.OPEN and is_in_another_trial and has_said_yes:
            message = tr("This person is also enrolled in, or signed as eligible for, another trial.")
            yield FlagCondition(f"enrolled:{other.attempt.id}", message)


def fed_by_voided(dossier: Dossier, voided_ids: Collection[int]) -> Iterator[FlagCondition]:
    """They go on counting, or voiding would be a way to be rid of a bad result. But they may be someone else's."""
    for attempt_id in sorted(voided_ids):
        theirs = (entry for entry in dossier.current if entry.attempt_id == attempt_id)
        if labels := list(dict.fromkeys(entry_label(dossier.protocol, entry.kind, entry.key) for entry in theirs)):
            rest = [tr("{count} more", count=len(labels) - MOST_NAMED)] if len(labels) > MOST_NAMED else []
            message = tr(
                "Entries for {labels} count here. Withdraw any that are not this person's.",
                labels=", ".join([*labels[:MOST_NAMED], *rest]),
            )
            yield FlagCondition(f"voided:{attempt_id}", message)
