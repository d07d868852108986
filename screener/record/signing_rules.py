"""Which decisions may be signed on an assessment."""

from datetime import date, tzinfo

from criteria.assessment import Assessment
from criteria.translation import tr
from criteria.values.dates import show_day
from criteria.vocabulary import Status, Verdict, milestone_label
from screener.record.dossier import Dossier
from screener.record.progress import PROCEDURES
from screener.record.terms import FlagKind, Outcome


def why_not(dossier: Dossier, assessment: Assessment, outcome: Outcome, signed_on: date) -> str:
    """What stands in the way of this decision, in words; empty if nothing does."""
    checkpoint, as_of = assessment.case.checkpoint, assessment.case.as_of
    if outcome not in Outcome.at(checkpoint):
        return tr("That decision does not belong to this checkpoint.")
    if as_of > signed_on:
        return tr("A decision cannot rest on an assessment as of a later day.")
    if not outcome.goes_on:
        return ""
    earlier = dossier.latest_decision(checkpoint)
    renews = earlier is not None and dossier.was_corrected(earlier) and earlier.as_of == as_of
    if dossier.closure and not renews:
        return tr("This attempt is closed. Rescreen the candidate, or reopen it if that was a mistake.")
    if checkpoint != "screening" and not dossier.is_cleared("screening"):
        return tr("The candidate has not been signed as eligible at screening.")
    if unfinished := _unfinished_step_before(dossier, checkpoint):
        return unfinished
    allowed = (Status.WAIT,) if outcome is Outcome.ELIGIBLE_AFTER_WASHOUTS else ()
    if barring := [each.code for each in assessment.criteria if not (each.status.passes or each.status in allowed)]:
        return tr("This cannot be signed while these criteria do not pass: {codes}.", codes=", ".join(barring))
    if outcome is Outcome.ELIGIBLE_AFTER_WASHOUTS and assessment.verdict is not Verdict.WAIT:
        return tr("No washout is waiting.")
    if not dossier.progress.consents:
        return tr("Record the consent first.")
    # Choosing an earlier day must not be a way round a later result, while the step still lies ahead.
    is_behind = any(map(dossier.progress.took_place, PROCEDURES if checkpoint == "screening" else [checkpoint]))
    if as_of < signed_on and not is_behind and not dossier.closure:
        # Screening that is signed again after a correction need not be repeated because its evidence has aged.
        excused = (*allowed, Status.MISSING) if renews and checkpoint == "screening" else allowed
        since = dossier.assessment(checkpoint, signed_on).criteria
        if barring := [each.code for each in since if not (each.status.passes or each.status in excused)]:
            return tr("On the day of signing these criteria no longer pass: {codes}.", codes=", ".join(barring))
    return ""


def why_too_early(dossier: Dossier, checkpoint: str, outcome: Outcome, signed_on: date, zone: tzinfo | None) -> str:
    """Paper may be copied in late, but must not take the place of what happened after it was signed."""
    earlier = dossier.latest_decision(checkpoint)
    if earlier is None:
        return ""
    if signed_on < earlier.signed_on and outcome != earlier.outcome:
        return tr(
            "“{outcome}” was signed on {day}. A signature from before then cannot replace it.",
            outcome=Outcome(earlier.outcome).label,
            day=show_day(earlier.signed_on),
        )
    for flag in dossier.flags:
        corrected_on = flag.recorded_at.astimezone(zone).date()
        if flag.kind == FlagKind.SUPERSEDED and flag.decision_id == earlier.id and signed_on < corrected_on:
            return tr(
                "The record was corrected on {day}. It needs a signature from then or later.",
                day=show_day(corrected_on),
            )
    return ""


def _unfinished_step_before(dossier: Dossier, checkpoint: str) -> str:
    """One that took place unsigned is a flagged deviation, and does not strand a patient halfway through treatment."""
    before = PROCEDURES[: PROCEDURES.index(checkpoint)] if checkpoint in PROCEDURES else ()
    for name in (name for name in before if name in dossier.protocol.checkpoints):
        decision, step = dossier.latest_decision(name), milestone_label(name)
        if decision and dossier.was_corrected(decision):
            return tr("{step}: its decision was superseded by a correction. Sign that one again first.", step=step)
        if decision and decision.outcome == Outcome.DISCONTINUE:
            return tr("{step}: the decision was to discontinue.", step=step)
        if not dossier.progress.took_place(name):
            return tr("{step} is not recorded as done. Record it first.", step=step)
    return ""
