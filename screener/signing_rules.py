"""Which decisions may be signed on an assessment."""

from datetime import date

from criteria.assessment import Assessment
from criteria.translation import tr
from criteria.vocabulary import Status, Verdict
from screener.dossier import Dossier
from screener.progress import PROCEDURES
from screener.terms import Outcome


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
    allowed = (Status.WAIT,) if outcome is Outcome.ELIGIBLE_AFTER_WASHOUTS else ()
    if barring := [each.code for each in assessment.criteria if not (each.status.passes or each.status in allowed)]:
        return tr("This cannot be signed while these criteria do not pass: {codes}.", codes=", ".join(barring))
    if outcome is Outcome.ELIGIBLE_AFTER_WASHOUTS and assessment.verdict is not Verdict.WAIT:
        return tr("No washout is waiting. Sign as eligible.")
    if not dossier.progress.consents:
        return tr("Record the consent first.")
    # Choosing an earlier day must not be a way round a later result, while the step still lies ahead.
    is_behind = any(map(dossier.progress.took_place, PROCEDURES if checkpoint == "screening" else [checkpoint]))
    if as_of < signed_on and not renews and not is_behind:
        since = dossier.assessment(checkpoint, signed_on).criteria
        if barring := [each.code for each in since if not (each.status.passes or each.status in allowed)]:
            return tr("On the day of signing these criteria no longer pass: {codes}.", codes=", ".join(barring))
    return ""
