"""Raising and resolving flags, and what must follow any change to a person's record."""

from collections.abc import Iterable

from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
from screener.accounts.context import Work
from screener.base.audit_actions import Action
from screener.record.deviations import (
    FlagCondition,
    against_other_attempts,
    fed_by_voided,
    possible_deviations,
    superseded_cause,
)
from screener.record.dossier import Dossier
from screener.record.dossiers import about, dossiers_of_person
from screener.record.terms import FlagKind
from screener.store import worklist_cache
from screener.store.rows import AttemptRow, DecisionRow, FlagRow, ResolutionRow


def raise_flag(
    work: Work, attempt: AttemptRow, kind: FlagKind, cause: str, message: str, decision_id: int | None
) -> FlagRow:
    with work.audited(about(attempt, Action.FLAGGED, new=message)) as change:
        flag = FlagRow(attempt_id=attempt.id, kind=kind, cause=cause, decision_id=decision_id, message=message)
        return change.add(flag)


def resolve_flag(work: Work, attempt: AttemptRow, flag: FlagRow, note: str, *, automatic: bool) -> None:
    with work.audited(about(attempt, Action.FLAG_RESOLVED, old=flag.message, reason=note)) as change:
        change.add(ResolutionRow(attempt_id=attempt.id, flag_id=flag.id, automatic=automatic, note=note))


def follow_up(work: Work, person_id: int) -> None:
    """Results belong to the person, so a change in one attempt can raise or end a flag in another."""
    dossiers = dossiers_of_person(work.rows, person_id)
    voided = {dossier.attempt.id for dossier in dossiers if dossier.voiding}
    for dossier in dossiers:
        if dossier.voiding:
            continue
        # This raises if the entries now contradict each other, such as a relapse before its remission.
        dossier.unjudged_case("screening", work.today)
        _review(work, dossier, FlagKind.DEVIATION, possible_deviations(dossier))
        _review(work, dossier, FlagKind.OTHER_ATTEMPT, against_other_attempts(dossier))
        _review(work, dossier, FlagKind.VOIDED_SOURCE, fed_by_voided(dossier, voided))
    worklist_cache.mark_stale(work.rows, person_id)


def supersede(work: Work, attempt: AttemptRow, decision: DecisionRow, label: str) -> None:
    message = tr(
        "{checkpoint}: “{label}” was corrected after signing. A new decision is needed.",
        checkpoint=milestone_label(decision.checkpoint),
        label=label,
    )
    raise_flag(work, attempt, FlagKind.SUPERSEDED, superseded_cause(decision.id), message, decision.id)


def _review(work: Work, dossier: Dossier, kind: FlagKind, findings: Iterable[FlagCondition]) -> None:
    """Flags of this kind follow what the record shows, unless an investigator has resolved them."""
    found = {finding.cause: finding for finding in findings}
    known = set()
    for flag in dossier.flags:
        resolution = dossier.resolutions.get(flag.id)
        if flag.kind != kind or (resolution and resolution.automatic):
            continue
        if resolution is None and flag.cause not in found:
            resolve_flag(work, dossier.attempt, flag, tr("The record no longer shows this."), automatic=True)
        known.add(flag.cause)
    for cause, finding in found.items():
        if cause not in known:
            raise_flag(work, dossier.attempt, kind, cause, finding.message, finding.decision_id)
