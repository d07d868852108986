"""Why an attempt fails: the criteria that failed and were never made good, and the day on which each did."""

from datetime import date

from criteria.base.date_text import read_date
from criteria.base.statuses import Status
from criteria.results.assessment import Assessment, CriterionResult
from screener.record.dossier import Dossier
from screener.record.terms import EntryKind


def failures(dossier: Dossier, left_on: date, shown_as_of: date | None = None) -> dict[str, Assessment]:
    """By code, an assessment in which the criterion fails.

    An attempt is often closed weeks after it failed, by when the bad result has expired and its criterion is only
    missing. It is still the reason, unless a later result passed. Of the days on which it failed, the one that the user
    is looking at is preferred, then the one that was signed, then the latest.
    """
    found = _failures_at(dossier, dossier.checkpoint, left_on, shown_as_of)
    if dossier.checkpoint != "screening":
        # A later step counts only results from just before it, so one that bars the screening decision can be missed.
        on_leaving = dossier.assessment(dossier.checkpoint, left_on)
        decided = {result.code for result in on_leaving.criteria if result.status is not Status.MISSING}
        at_screening = _failures_at(dossier, "screening", left_on, shown_as_of)
        found |= {code: each for code, each in at_screening.items() if code not in decided and code not in found}
    return found


def _failures_at(dossier: Dossier, checkpoint: str, left_on: date, shown_as_of: date | None) -> dict[str, Assessment]:
    found: dict[str, Assessment] = {}
    on_leaving = dossier.assessment(checkpoint, left_on)
    undecided = {result.code for result in on_leaving.criteria if result.status is Status.MISSING or _fails(result)}
    for day in (left_on, *_earlier_days(dossier, left_on)):
        if not undecided:
            break
        assessment = dossier.assessment(checkpoint, day)
        found |= {each.code: assessment for each in assessment.criteria if each.code in undecided and _fails(each)}
        undecided &= {result.code for result in assessment.criteria if result.status is Status.MISSING}
    decision = dossier.latest_decision(checkpoint)
    for preferred in (decision and decision.as_of, shown_as_of):
        if preferred and preferred <= left_on:
            assessment = dossier.assessment(checkpoint, preferred)
            found |= {each.code: assessment for each in assessment.criteria if each.code in found and _fails(each)}
    return {result.code: found[result.code] for result in on_leaving.criteria if result.code in found}


def _fails(result: CriterionResult) -> bool:
    """A screening criterion that fails at a later checkpoint shows as `review`, yet is a reason to leave."""
    fails_again = result.rechecked and result.decision.status is Status.FAIL and not result.status.passes
    return result.status is Status.FAIL or fails_again


def _earlier_days(dossier: Dossier, left_on: date) -> list[date]:
    """The days on which entries are dated, latest first. What had expired before this attempt began is no reason."""
    dated = [row for row in dossier.current if row.kind != EntryKind.MEDICATION and "planned" not in (row.value or {})]
    own = (read_date(row.happened_on).first for row in dated if row.attempt_id == dossier.attempt.id)
    began = min([dossier.attempt.opened_on, *own])
    days = {began, *(read_date(row.happened_on).last for row in dated)}
    return sorted((day for day in days if began <= day < left_on), reverse=True)
