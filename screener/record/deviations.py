"""What the record shows that an investigator must look into, apart from doubts about a signature.

A *deviation* is something that was done against the protocol, such as a procedure before consent. It is flagged and
never refused, because it did happen and the record must say so. Each function here lists the conditions that hold now;
`screener.actions.editing` raises a flag for a new one, and ends the flag of one that no longer holds.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from datetime import date
from itertools import takewhile
from typing import NamedTuple

from criteria.base.messages import Message, MessageValue, in_sentence, joined, msg, msgn
from criteria.base.statuses import SCREENING, Status
from criteria.results.assessment import CriterionResult
from screener.record.dossier import Dossier, is_plan, is_yes
from screener.record.history import personal_differences
from screener.record.journey import Milestone
from screener.record.standing import Signer, against_its_own_day, doubts_by_decision
from screener.record.terms import AttemptStatus, LeavingReason
from screener.record.wording import entry_subject
from screener.store.rows import DecisionRow, EntryRow

_MOST_NAMED = 4


class FlagCondition(NamedTuple):
    cause: str  # The stored key by which a condition is recognized again. Changing one would raise its flags anew.
    message: Message
    decision_id: int | None = None


def before_consent(dossier: Dossier) -> Iterator[FlagCondition]:
    journey = dossier.journey
    for name in filter(journey.took_place, dossier.pathway.checkpoints):
        step, day = dossier.pathway.label(name), journey.milestones[name].date
        if not journey.consents or journey.consents[0].date.minutes[0] > day.minutes[1]:
            yield FlagCondition(f"consent:{name}", msg("{step} on {day} has no consent before it.", step=step, day=day))


def possible_deviations(dossier: Dossier) -> Iterator[FlagCondition]:
    journey = dossier.journey
    yield from before_consent(dossier)
    for name in filter(journey.took_place, dossier.pathway.procedures):
        has_criteria = name in dossier.versions.on(journey.milestones[name].date.last).checkpoints
        yield from (_of_procedure if has_criteria else _of_unchecked_procedure)(dossier, journey.milestones[name])
    if journey.enrolled_on and journey.treatments and journey.treatments[0].date.last < journey.enrolled_on:
        yield FlagCondition("enrollment", msg("The candidate was treated before the day of enrollment."))
    if journey.is_enrolled and journey.enrolled_on is None:
        treated = msg("The candidate was treated with no enrollment on record.")
        finished = msg("The candidate had the last step with no enrollment on record.")
        yield FlagCondition("enrollment", treated if journey.is_treated else finished)
    yield from _went_on_though_contradicted(dossier)


def _of_procedure(dossier: Dossier, milestone: Milestone) -> Iterator[FlagCondition]:
    name, day = milestone.name, milestone.date.last
    what: dict[str, MessageValue] = {"step": dossier.pathway.label(name), "day": milestone.date}
    decision = _yes_before(dossier, milestone, name)
    if decision is None:
        message = msg("{step} on {day} was recorded before a decision to proceed was signed.", **what)
        yield FlagCondition(f"unsigned:{name}", message)
    elif name == dossier.pathway.last.name:
        yield from _left_unanswered(dossier, milestone, decision)
    # The step is held to the version of its own day, so that an amendment cannot turn it into a deviation.
    for result in dossier.under(dossier.versions.on(day)).assessment(name, day).criteria:
        if result.criterion.washout == name and result.status is Status.WAIT:
            message = msg("{step} on {day} was inside the washout of {code}.", code=result.code, **what)
            yield FlagCondition(f"washout:{name}:{result.code}", message)
        elif decision and _has_lapsed(dossier, decision, result, day):
            message = msg("{step} on {day}: by then {code} no longer passed as signed.", code=result.code, **what)
            yield FlagCondition(f"lapsed:{name}:{result.code}", message, decision.id)


def _of_unchecked_procedure(dossier: Dossier, milestone: Milestone) -> Iterator[FlagCondition]:
    """A step with no criteria has no decision of its own. It rests on that of the last step before it that has one."""
    steps, checked = dossier.pathway.checkpoints, dossier.versions.on(milestone.date.last).checkpoints
    gate = next((name for name in reversed(steps[: steps.index(milestone.name)]) if name in checked), SCREENING)
    if (decision := _yes_before(dossier, milestone, gate)) is None:
        step, earlier = dossier.pathway.label(milestone.name), in_sentence(dossier.pathway.label(gate))
        message = msg("{step} on {day} had no signed yes at {earlier}.", step=step, day=milestone.date, earlier=earlier)
        yield FlagCondition(f"unsigned:{milestone.name}", message)
    elif milestone.name == dossier.pathway.last.name:
        yield from _left_unanswered(dossier, milestone, decision)


def _left_unanswered(dossier: Dossier, last_step: Milestone, decision: DecisionRow) -> Iterator[FlagCondition]:
    """Doubts that were open at the last step, which went ahead on `decision`. After that step they no longer show."""
    step, day = dossier.pathway.label(last_step.name), last_step.date
    until_then = dossier.in_hindsight(_first_recorded(dossier, last_step), day.last)
    for doubt in doubts_by_decision(until_then, day.last).get(decision.id, ()):
        is_reported = doubt.evidence in {each.evidence for each in against_its_own_day(dossier, doubt.decision)}
        # The step's own criteria are checked on its day, and what is wrong with them is reported as that.
        if doubt.decision.checkpoint != last_step.name and not (is_reported or doubt.answer):
            finding = doubt.finding
            message = msg(
                "{step} on {day} went ahead while {finding} was unanswered.", step=step, day=day, finding=finding
            )
            yield FlagCondition(f"unanswered:{doubt.code}", message, doubt.decision.id)


def _has_lapsed(dossier: Dossier, decision: DecisionRow, result: CriterionResult, day: date) -> bool:
    """Whether a criterion that passed for the signer no longer did on the day of the procedure."""
    is_later = decision.as_of < day
    if result.status is Status.MISSING:
        return is_later and not result.criterion.washout
    if result.status not in (Status.FAIL, Status.REVIEW) or Signer.of(dossier, decision).saw(result):
        return False
    # What contradicts the decision itself is reported as that, and not a second time here.
    return is_later or all(doubt.code != result.code for doubt in against_its_own_day(dossier, decision))


def _first_recorded(dossier: Dossier, milestone: Milestone) -> EntryRow:
    """The entry that first recorded this step as done, before any correction of its date."""
    since_it_took_place = takewhile(lambda row: not is_plan(row), dossier.lineage(milestone.entry_id))
    return list(since_it_took_place)[-1]


def _is_in_time(dossier: Dossier, decision: DecisionRow, milestone: Milestone) -> bool:
    """A decision on paper may be entered late, but an electronic one must be stored before the procedure is."""
    is_entered_first = decision.signature is None or decision.audit_id < _first_recorded(dossier, milestone).audit_id
    return decision.signed_on <= milestone.date.last and is_entered_first


def _yes_before(dossier: Dossier, milestone: Milestone, checkpoint: str) -> DecisionRow | None:
    """The yes at that checkpoint on which the procedure went ahead, if there was one and it was still in force."""
    in_time = [row for row in dossier.decisions if _is_in_time(dossier, row, milestone)]
    here = [row for row in in_time if row.checkpoint == checkpoint]
    if not here:
        return None
    last = max(here, key=lambda decision: (decision.signed_on, decision.id))
    was_superseded_by_then = any(
        flag.audit_id < _first_recorded(dossier, milestone).audit_id
        and flag.recorded_at.date() <= milestone.date.last
        and flag.id not in dossier.resolved_with_a_note
        for flag in dossier.corrections_of(last)
    )
    earlier = replace(dossier, decisions=tuple(in_time)).latest_decisions(before=checkpoint)
    was_reversed = any(row.id > last.id and not is_yes(row) for row in earlier)
    return last if is_yes(last) and not (was_superseded_by_then or was_reversed) else None


def _went_on_though_contradicted(dossier: Dossier) -> Iterator[FlagCondition]:
    for decision in dossier.decisions:
        if is_yes(decision) and _went_on_by(dossier, decision):
            for doubt in against_its_own_day(dossier, decision):
                message = msg(
                    "{checkpoint}: the candidate has gone on, and that decision is now contradicted by {finding}.",
                    checkpoint=dossier.pathway.label(decision.checkpoint),
                    finding=doubt.finding,
                )
                yield FlagCondition(f"would_fail:{decision.id}:{doubt.code}", message, decision.id)


def _went_on_by(dossier: Dossier, decision: DecisionRow) -> bool:
    """Whether the candidate was enrolled, or had a procedure, before another decision had taken this one's place."""
    journey, steps = dossier.journey, dossier.pathway.checkpoints
    here = [row for row in dossier.decisions if row.checkpoint == decision.checkpoint]
    if decision.checkpoint == dossier.pathway.enrolled_at == SCREENING and decision is next(filter(is_yes, here)):
        return True
    onward = (name for name in steps[steps.index(decision.checkpoint) :] if name != SCREENING)
    step = next((journey.milestones[name] for name in onward if journey.took_place(name)), None)
    return step is not None and not any(row.id > decision.id and _is_in_time(dossier, row, step) for row in here)


def against_other_attempts(dossier: Dossier) -> Iterator[FlagCondition]:
    """What an investigator should know of the person's other attempts, whether or not a criterion reads it."""
    for other in (other for other in dossier.others if not other.voiding):
        for key, message in personal_differences(dossier.history, other.history).items():
            yield FlagCondition(f"differs:{key}:{other.attempt.id}", message)
        if dossier.status is AttemptStatus.OPEN and other.closure and other.closure.code == LeavingReason.DEATH:
            message = msg("Another attempt of this person was closed for their death.")
            yield FlagCondition(f"death:{other.attempt.id}", message)
        is_in_another_trial = other.protocol.id != dossier.protocol.id and not other.closure
        has_said_yes = other.journey.is_enrolled or other.is_cleared(SCREENING)
        if dossier.status is AttemptStatus.OPEN and is_in_another_trial and has_said_yes:
            message = msg("This person is also enrolled in, or signed as eligible for, another trial.")
            yield FlagCondition(f"enrolled:{other.attempt.id}", message)


def fed_by_voided(dossier: Dossier, voided_ids: Collection[int]) -> Iterator[FlagCondition]:
    """Results that were entered in a voided attempt, which may have been opened for the wrong person.

    They go on counting, because otherwise voiding an attempt would be a way to be rid of a bad result.
    """
    for attempt_id in sorted(voided_ids):
        theirs = (entry for entry in dossier.current if entry.attempt_id == attempt_id and dossier.bears(entry))
        if labels := list(dict.fromkeys(entry_subject(dossier.protocol, entry.kind, entry.key) for entry in theirs)):
            if (more := len(labels) - _MOST_NAMED) > 0:
                # Translators: this ends a list of tests, as in "ALT, AST, 3 more".
                labels[_MOST_NAMED:] = [msgn("{count} more", "{count} more", more)]
            named = joined("comma", labels)
            message = msg("Entries for {labels} count here. Withdraw any that are not this person's.", labels=named)
            yield FlagCondition(f"voided:{attempt_id}", message)
