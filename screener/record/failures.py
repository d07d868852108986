"""The criteria that an attempt has failed. A failure does not end when the result that showed it expires."""

from datetime import date

from criteria.base.statuses import SCREENING, Status
from criteria.results.assessment import Assessment, CriterionResult
from screener.record.dossier import Dossier


def failures(dossier: Dossier, left_on: date, shown_as_of: date | None = None) -> dict[str, Assessment]:
    """By code, an assessment in which the criterion fails.

    An attempt is often closed weeks after it failed, by when the bad result has expired and its criterion is only
    missing. It is still the reason, unless a later result passed. Of the days on which it failed, the one that the user
    is looking at is preferred, then the one that was signed, then the latest.
    """
    found = failures_at(dossier, dossier.checkpoint, left_on, shown_as_of)
    if dossier.checkpoint != SCREENING:
        # Later checkpoints accept only recent results. An older result may still fail a screening criterion, so check
        # screening too.
        on_leaving = dossier.assessment(dossier.checkpoint, left_on)
        decided = {result.code for result in on_leaving.criteria if result.status is not Status.MISSING}
        at_screening = failures_at(dossier, SCREENING, left_on, shown_as_of)
        found |= {code: each for code, each in at_screening.items() if code not in decided and code not in found}
    return found


def failures_at(
    dossier: Dossier, checkpoint: str, left_on: date, shown_as_of: date | None = None
) -> dict[str, Assessment]:
    """Goes back day by day, and follows each criterion until a day on which it is not missing."""
    found: dict[str, Assessment] = {}
    on_leaving = dossier.assessment(checkpoint, left_on)
    undecided = {result.code for result in on_leaving.criteria if result.status is Status.MISSING or fails(result)}
    for day in (left_on, *dossier.days_before(left_on)):
        if not undecided:
            break
        assessment = dossier.assessment(checkpoint, day)
        found |= {each.code: assessment for each in assessment.criteria if each.code in undecided and fails(each)}
        undecided &= {result.code for result in assessment.criteria if result.status is Status.MISSING}
    decision = dossier.latest_decision(checkpoint)
    for preferred in (decision.as_of if decision else None, shown_as_of):
        if preferred and preferred <= left_on:
            assessment = dossier.assessment(checkpoint, preferred)
            found |= {each.code: assessment for each in assessment.criteria if each.code in found and fails(each)}
    return {result.code: found[result.code] for result in on_leaving.criteria if result.code in found}


def fails(result: CriterionResult) -> bool:
    """A screening criterion that fails at a later checkpoint shows as `review`, yet is a reason to leave."""
    fails_again = result.rechecked and result.evaluation.status is Status.FAIL and not result.status.passes
    return result.status is Status.FAIL or fails_again
