"""Which decisions may be signed on an assessment.

A no can nearly always be signed. A yes must get past every rule here. Each function returns the sentence that tells the
user what stands in the way, or empty text if nothing does.
"""

from collections.abc import Iterable
from datetime import date, datetime

from criteria.base.messages import in_sentence, joined, tr
from criteria.base.statuses import SCREENING, Status, Verdict
from criteria.results.assessment import Assessment, CriterionResult
from screener.record.deviations import against_other_attempts
from screener.record.dossier import Dossier, is_yes
from screener.record.standing import Signer, SinceSigning, days_after, doubts_by_decision, open_doubts
from screener.record.terms import Outcome
from screener.store.rows import DecisionRow


def why_not(dossier: Dossier, assessment: Assessment, outcome: Outcome, signed_on: date, today: date) -> str:
    checkpoint, as_of = assessment.case.checkpoint, assessment.case.as_of
    if outcome not in Outcome.at(checkpoint):
        return tr("That decision does not belong to this checkpoint.")
    if as_of > signed_on:
        return tr("A decision cannot rest on an assessment as of a later day.")
    earlier = dossier.latest_decision(checkpoint)
    if not outcome.goes_on:
        return _too_late_to_hold(dossier, earlier, signed_on, today) if outcome is Outcome.HOLD else ""
    if earlier and is_yes(earlier) and as_of < min(earlier.as_of, today):
        return tr("The last decision was as of {day}. A new one cannot go back before that.", day=earlier.as_of)
    # Signing again for the same day puts an old decision right, which is allowed even after the attempt is closed.
    renews = earlier is not None and earlier.as_of == as_of and bool(is_yes(earlier) or dossier.corrections_of(earlier))
    if dossier.closure and not renews:
        return tr("This attempt is closed. Rescreen the candidate, or reopen it if that was a mistake.")
    if checkpoint != SCREENING and not dossier.is_cleared(SCREENING):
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
    if checkpoint == SCREENING and (undated := _no_screening_visit(dossier, as_of)):
        return undated
    return (
        _barred_on_signing(dossier, assessment, signed_on, allowed, renews=renews)
        or _barred_after_today(dossier, assessment, today)
        or _unanswered_before(dossier, assessment, today)
    )


def why_not_in_ink(
    dossier: Dossier, checkpoint: str, outcome: Outcome, signed_on: date, now: datetime, *, by_investigator: bool
) -> str:
    """A decision on paper may be entered late, but it must not override what happened after it was signed.

    A stored day that lies after today comes from a clock that was once ahead. It counts as today, to lock nobody out.
    """
    earlier = dossier.latest_decision(checkpoint)
    if earlier is None:
        return ""
    earlier_on = min(earlier.signed_on, now.date())
    said = {"outcome": Outcome(earlier.outcome).label, "day": earlier.signed_on}
    if signed_on < earlier_on and outcome != earlier.outcome:
        return tr("“{outcome}” was signed on {day}. A signature from before then cannot replace it.", **said)
    reverses_a_no = outcome.goes_on and not is_yes(earlier)
    if signed_on == earlier_on and reverses_a_no and earlier.signature and not by_investigator:
        return tr(
            "“{outcome}” was signed electronically on {day}, and paper of the same day may be older. "
            "An investigator must sign again.",
            **said,
        )
    for flag in dossier.corrections_of(earlier):
        day = flag.recorded_at.astimezone(now.tzinfo).date()
        if signed_on < min(day, now.date()):
            return tr("The record was corrected on {day}. It needs a signature from then or later.", day=day)
    if outcome.goes_on and doubts_by_decision(dossier, now.date()).get(earlier.id):
        day = max(row.recorded_at for row in dossier.grounds).astimezone(now.tzinfo).date()
        if signed_on < min(day, now.date()):
            return tr("The last decision is in doubt since {day}. It needs a signature from then or later.", day=day)
    return ""


def why_a_note(dossier: Dossier, assessment: Assessment, outcome: Outcome, ink_day: date | None) -> str:
    """Why this decision needs a note, if it does. `ink_day` is the day of signing, for a decision on paper."""
    if not outcome.goes_on:
        return tr("Every criterion passes, so say why in the note.") if assessment.verdict is Verdict.ELIGIBLE else ""
    earlier = dossier.latest_decision(assessment.case.checkpoint)
    if ink_day and earlier and not is_yes(earlier):
        # A hold is meant to be lifted on a later day.
        is_usual = earlier.outcome == Outcome.HOLD and earlier.signed_on < ink_day
        if not is_usual:
            return tr("This reverses “{outcome}”, so say why in the note.", outcome=Outcome(earlier.outcome).label)
    if assessment.case.checkpoint == SCREENING:
        settled = {flag.cause for flag in dossier.flags if flag.id in dossier.resolved_with_a_note}
        for finding in against_other_attempts(dossier):
            if finding.cause not in settled:
                return str(
                    joined("space", [finding.message, tr("Put that right, or say in the note why this may go on.")])
                )
    return ""


def _too_late_to_hold(dossier: Dossier, earlier: DecisionRow | None, signed_on: date, today: date) -> str:
    """Holding a step that has taken place would stop nothing, and would hide the "proceed" and any doubt about it."""
    if earlier is None or not (is_yes(earlier) and dossier.journey.took_place(earlier.checkpoint)):
        return ""
    is_older_paper = signed_on < min(today, dossier.journey.milestones[earlier.checkpoint].date.first)
    return "" if is_older_paper else tr("This step has taken place. Hold the next one instead.")


def _signer(dossier: Dossier, assessment: Assessment) -> Signer:
    waits = frozenset(result.code for result in assessment.criteria if result.status is Status.WAIT)
    return Signer(dossier, assessment.case.checkpoint, assessment.case.as_of, waits)


def _codes(results: Iterable[CriterionResult]) -> str:
    return ", ".join(dict.fromkeys(result.code for result in results))


def _no_screening_visit(dossier: Dossier, as_of: date) -> str:
    """Rules count back from this date. Without it their windows would move each time that the record was opened."""
    visit = dossier.journey.milestones.get(SCREENING)
    if visit is None:
        return tr("Record the date of the screening visit first.")
    if visit.planned:
        return tr("The screening visit is only planned. Record that it took place first.")
    return tr("The screening visit came after the day of this assessment.") if visit.date.first > as_of else ""


def _barred_on_signing(
    dossier: Dossier, assessment: Assessment, signed_on: date, allowed: tuple[Status, ...], *, renews: bool
) -> str:
    """While the step still lies ahead, signing as of an earlier day must not be a way round a later result."""
    checkpoint, as_of = assessment.case.checkpoint, assessment.case.as_of
    guarded = dossier.pathway.procedures if checkpoint == SCREENING else [checkpoint]
    if as_of == signed_on or any(map(dossier.journey.took_place, guarded)) or dossier.closure:
        return ""
    since = SinceSigning(dossier, _signer(dossier, assessment), signed_on)
    barring = [each for each in since.objections(since.assessments[:1]) if each.status not in allowed]
    # Screening that is signed again need not be repeated merely because its evidence has aged.
    if not (renews and checkpoint == SCREENING):
        on_signing = dossier.assessment(checkpoint, signed_on)
        barring += [each for each in on_signing.criteria if each.status is Status.MISSING]
    if not barring:
        return ""
    return tr("On the day of signing these criteria no longer pass: {codes}.", codes=_codes(barring))


def _barred_after_today(dossier: Dossier, assessment: Assessment, today: date) -> str:
    """An assessment ignores what is dated after it, so a clock that was set back would hide a result."""
    if not (later := days_after(dossier, today)):
        return ""
    since = SinceSigning(dossier, _signer(dossier, assessment), today)
    if not (codes := _codes(since.objections(since.assessments[1:]))):
        return ""
    return tr(
        "Entries dated after today, up to {day}, stand in the way of {codes}. Check this computer's clock, or correct "
        "their dates.",
        day=later[-1],
        codes=codes,
    )


def _unanswered_before(dossier: Dossier, assessment: Assessment, today: date) -> str:
    """A later checkpoint lists few criteria. It must not be a way past a doubt about one that it leaves out."""
    earlier = dossier.latest_decisions(before=assessment.case.checkpoint)
    for doubt in open_doubts(dossier, today) if earlier else ():
        if doubt.decision in earlier and doubt.holds_up(assessment):
            return tr(
                "The {step} decision is in doubt over {finding}. An investigator must answer that first.",
                step=in_sentence(doubt.step),
                finding=doubt.finding,
            )
    return ""


def _unfinished_step_before(dossier: Dossier, checkpoint: str) -> str:
    """Steps come in order, but a patient must not be stranded halfway through treatment.

    So a step that took place unsigned is only flagged, and one that an amendment added behind the patient is skipped.
    """
    steps, journey = dossier.pathway.checkpoints, dossier.journey
    for index, name in enumerate(steps[: steps.index(checkpoint)]):
        if name == SCREENING or name not in dossier.protocol.checkpoints:
            continue
        decision, step = dossier.latest_decision(name), dossier.pathway.label(name)
        if decision and dossier.awaits_new_signature(decision):
            return tr("{step}: its decision was superseded by a correction. Sign that one again first.", step=step)
        if decision and decision.outcome == Outcome.DISCONTINUE:
            return tr("{step}: the decision was to discontinue.", step=step)
        gone_on = (journey.milestones[later].date.first for later in steps[index + 1 :] if journey.took_place(later))
        was_added_behind = any(name not in dossier.versions.on(day).pathway.checkpoints for day in gone_on)
        if not (journey.took_place(name) or was_added_behind):
            return tr("{step} is not recorded as done. Record it first.", step=step)
    return ""
