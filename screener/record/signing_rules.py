"""Which decisions may be signed on an assessment."""

from collections.abc import Iterable
from datetime import date, datetime

from criteria.base.dates import show_day
from criteria.base.messages import tr
from criteria.base.statuses import CHECKPOINTS, Status, Verdict, milestone_label
from criteria.results.assessment import Assessment, CriterionResult
from screener.record.deviations import against_other_attempts
from screener.record.dossier import Dossier
from screener.record.journey import PROCEDURES
from screener.record.standing import Signer, SinceSigning, days_after, doubts_by_decision, open_doubts
from screener.record.terms import FlagKind, Outcome
from screener.store.rows import DecisionRow


def why_not(dossier: Dossier, assessment: Assessment, outcome: Outcome, signed_on: date, today: date) -> str:
    """What stands in the way of this decision, in words; empty if nothing does."""
    checkpoint, as_of = assessment.case.checkpoint, assessment.case.as_of
    if outcome not in Outcome.at(checkpoint):
        return tr("That decision does not belong to this checkpoint.")
    if as_of > signed_on:
        return tr("A decision cannot rest on an assessment as of a later day.")
    earlier = dossier.latest_decision(checkpoint)
    if not outcome.goes_on:
        return _too_late_to_hold(dossier, earlier, signed_on, today) if outcome is Outcome.HOLD else ""
    if earlier and Outcome(earlier.outcome).goes_on and as_of < min(earlier.as_of, today):
        return tr(
            "The last decision was as of {day}. A new one cannot go back before that.", day=show_day(earlier.as_of)
        )
    renews = earlier is not None and earlier.as_of == as_of and _may_be_renewed(dossier, earlier)
    if dossier.closure and not renews:
        return tr("This attempt is closed. Rescreen the candidate, or reopen it if that was a mistake.")
    if checkpoint != "screening" and not dossier.is_cleared("screening"):
        return tr("The candidate has not been signed as eligible at screening.")
    if unfinished := _unfinished_step_before(dossier, checkpoint):
        return unfinished
    allowed = (Status.WAIT,) if outcome is Outcome.ELIGIBLE_AFTER_WASHOUTS else ()
    if barring := _codes(each for each in assessment.criteria if not (each.status.passes or each.status in allowed)):
        return tr("This cannot be signed while these criteria do not pass: {codes}.", codes=barring)
    if outcome is Outcome.ELIGIBLE_AFTER_WASHOUTS and assessment.verdict is not Verdict.WAIT:
        return tr("No washout is waiting.")
    if not dossier.journey.consents:
        return tr("Record the consent first.")
    if checkpoint == "screening" and (undated := _no_screening_visit(dossier, as_of)):
        return undated
    return (
        _barred_on_signing(dossier, assessment, signed_on, allowed, renews=renews)
        or _barred_after_today(dossier, assessment, today)
        or _unanswered_before(dossier, assessment, today)
    )


def why_not_in_ink(
    dossier: Dossier, checkpoint: str, outcome: Outcome, signed_on: date, now: datetime, *, by_investigator: bool
) -> str:
    """Paper may be copied in late, but must not take the place of what happened after it was signed.

    Days after today come from a clock that was once ahead. They count as today, so that they lock nobody out.
    """
    earlier = dossier.latest_decision(checkpoint)
    if earlier is None:
        return ""
    earlier_on = min(earlier.signed_on, now.date())
    said = {"outcome": Outcome(earlier.outcome).label, "day": show_day(earlier.signed_on)}
    if signed_on < earlier_on and outcome != earlier.outcome:
        return tr("“{outcome}” was signed on {day}. A signature from before then cannot replace it.", **said)
    reverses_a_no = outcome.goes_on and not Outcome(earlier.outcome).goes_on
    if signed_on == earlier_on and reverses_a_no and earlier.signature and not by_investigator:
        return tr(
            "“{outcome}” was signed electronically on {day}, and paper of the same day may be older. "
            "An investigator must sign again.",
            **said,
        )
    for flag in dossier.flags:
        corrected_on = flag.recorded_at.astimezone(now.tzinfo).date()
        is_correction = flag.kind == FlagKind.SUPERSEDED and flag.decision_id == earlier.id
        if is_correction and signed_on < min(corrected_on, now.date()):
            return tr(
                "The record was corrected on {day}. It needs a signature from then or later.",
                day=show_day(corrected_on),
            )
    if outcome.goes_on and doubts_by_decision(dossier, now.date()).get(earlier.id):
        changed_on = max(row.recorded_at for row in dossier.grounds).astimezone(now.tzinfo).date()
        if signed_on < min(changed_on, now.date()):
            return tr(
                "The last decision is in doubt since {day}. It needs a signature from then or later.",
                day=show_day(changed_on),
            )
    return ""


def why_a_note(dossier: Dossier, assessment: Assessment, outcome: Outcome, ink_day: date | None) -> str:
    """Why this decision needs a note; empty if it needs none. `ink_day` is the day on which paper was signed."""
    if not outcome.goes_on:
        return tr("Every criterion passes, so say why in the note.") if assessment.verdict is Verdict.ELIGIBLE else ""
    earlier = dossier.latest_decision(assessment.case.checkpoint)
    if ink_day and earlier and not Outcome(earlier.outcome).goes_on:
        # A hold is meant to be lifted on a later day.
        is_usual = earlier.outcome == Outcome.HOLD and earlier.signed_on < ink_day
        if not is_usual:
            return tr("This reverses “{outcome}”, so say why in the note.", outcome=Outcome(earlier.outcome).label)
    if assessment.case.checkpoint == "screening":
        resolutions = ((flag.cause, dossier.resolutions.get(flag.id)) for flag in dossier.flags)
        settled = {cause for cause, resolution in resolutions if resolution and not resolution.automatic}
        for finding in against_other_attempts(dossier):
            if finding.cause not in settled:
                return tr("{finding} Put that right, or say in the note why this may go on.", finding=finding.message)
    return ""


def _too_late_to_hold(dossier: Dossier, earlier: DecisionRow | None, signed_on: date, today: date) -> str:
    """It would stop nothing, and would take the "proceed" out of sight along with any doubt about it."""
    if earlier is None or not (Outcome(earlier.outcome).goes_on and dossier.journey.took_place(earlier.checkpoint)):
        return ""
    is_older_paper = signed_on < min(today, dossier.journey.milestones[earlier.checkpoint].date.first)
    return "" if is_older_paper else tr("This step has taken place. Hold the next one instead.")


def _signer(dossier: Dossier, assessment: Assessment) -> Signer:
    waits = frozenset(result.code for result in assessment.criteria if result.status is Status.WAIT)
    return Signer(dossier, assessment.case.checkpoint, assessment.case.as_of, waits)


def _may_be_renewed(dossier: Dossier, decision: DecisionRow) -> bool:
    return Outcome(decision.outcome).goes_on or dossier.was_corrected(decision)


def _codes(results: Iterable[CriterionResult]) -> str:
    return ", ".join(dict.fromkeys(result.code for result in results))


def _no_screening_visit(dossier: Dossier, as_of: date) -> str:
    """The look-backs hang on this date. Without it they would shift whenever the record was looked at again."""
    visit = dossier.journey.milestones.get("screening")
    if visit is None:
        return tr("Record the date of the screening visit first.")
    if visit.planned:
        return tr("The screening visit is only planned. Record that it took place first.")
    return tr("The screening visit came after the day of this assessment.") if visit.date.first > as_of else ""


def _barred_on_signing(
    dossier: Dossier, assessment: Assessment, signed_on: date, allowed: tuple[Status, ...], *, renews: bool
) -> str:
    """Choosing an earlier day must not be a way round a later result while the step lies ahead, however old it is."""
    checkpoint, as_of = assessment.case.checkpoint, assessment.case.as_of
    is_behind = any(map(dossier.journey.took_place, PROCEDURES if checkpoint == "screening" else [checkpoint]))
    if as_of == signed_on or is_behind or dossier.closure:
        return ""
    since = SinceSigning(dossier, _signer(dossier, assessment), signed_on)
    barring = [each for each in since.objections(since.assessments[:1]) if each.status not in allowed]
    # Screening that is signed again need not be repeated merely because its evidence has aged.
    if not (renews and checkpoint == "screening"):
        barring += [
            each for each in dossier.assessment(checkpoint, signed_on).criteria if each.status is Status.MISSING
        ]
    codes = _codes(barring)
    return codes and tr("On the day of signing these criteria no longer pass: {codes}.", codes=codes)


def _barred_after_today(dossier: Dossier, assessment: Assessment, today: date) -> str:
    """An assessment ignores what is dated after it, so a clock that was set back would hide a result."""
    if not (later := days_after(dossier, today)):
        return ""
    since = SinceSigning(dossier, _signer(dossier, assessment), today)
    codes = _codes(since.objections(since.assessments[1:]))
    return codes and tr(
        "Entries dated after today, up to {day}, stand in the way of {codes}. Check this computer's clock, or correct "
        "their dates.",
        day=show_day(later[-1]),
        codes=codes,
    )


def _unanswered_before(dossier: Dossier, assessment: Assessment, today: date) -> str:
    """A later checkpoint lists few criteria. It must not be a way past a doubt about one that it leaves out."""
    before = CHECKPOINTS[: CHECKPOINTS.index(assessment.case.checkpoint)]
    for doubt in open_doubts(dossier, today) if before else ():
        if doubt.decision.checkpoint in before and doubt.holds_up(assessment):
            return tr(
                "The {step} decision is in doubt over {finding}. An investigator must answer that first.",
                step=milestone_label(doubt.decision.checkpoint).lower(),
                finding=doubt.finding,
            )
    return ""


def _unfinished_step_before(dossier: Dossier, checkpoint: str) -> str:
    """One that took place unsigned is a flagged deviation, and does not strand a patient halfway through treatment."""
    before = PROCEDURES[: PROCEDURES.index(checkpoint)] if checkpoint in PROCEDURES else ()
    for name in (name for name in before if name in dossier.protocol.checkpoints):
        decision, step = dossier.latest_decision(name), milestone_label(name)
        if decision and dossier.awaits_new_signature(decision):
            return tr("{step}: its decision was superseded by a correction. Sign that one again first.", step=step)
        if decision and decision.outcome == Outcome.DISCONTINUE:
            return tr("{step}: the decision was to discontinue.", step=step)
        if not dossier.journey.took_place(name):
            return tr("{step} is not recorded as done. Record it first.", step=step)
    return ""
