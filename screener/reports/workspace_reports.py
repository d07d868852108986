"""Reports from a workspace: what they hold for the signed-in user, and their stamp."""

from dataclasses import replace
from datetime import UTC, date

from criteria.base.dates import show_day
from criteria.base.messages import tr
from screener.queries.candidate import CandidateView
from screener.queries.views import DecisionView
from screener.record.frozen import FrozenAssessment
from screener.reports.document import Stamp, show_moment
from screener.reports.summary import Signature, Summary
from screener.workspace import Workspace


def stamp_of(workspace: Workspace) -> Stamp:
    return Stamp(workspace.now, workspace.user.name, str(workspace.audit.head()), workspace.settings.is_practice)


def draft_summary(workspace: Workspace, view: CandidateView, checkpoint: str, as_of: date | None = None) -> Summary:
    frozen = workspace.candidates.unsigned(view.attempt_id, checkpoint, as_of)
    return replace(_summary(workspace, frozen, view), closure=_closure(view))


def closing_summary(workspace: Workspace, view: CandidateView) -> Summary:
    """The assessment that was kept on closing, with lines to sign it in ink."""
    return replace(_summary(workspace, workspace.closures.frozen(view.attempt_id), view), closure=_closure(view))


def signed_summary(workspace: Workspace, view: CandidateView, decision_id: int) -> Summary:
    """As it was signed, unless the name and hospital number have been erased since."""
    frozen = workspace.decisions.frozen(view.attempt_id, decision_id)
    decision = next(each for each in view.decisions if each.id == decision_id)
    summary = replace(_summary(workspace, frozen, view), name=decision.name, hospital_number=decision.hospital_number)
    return replace(summary, signature=_signature(decision))


def _summary(workspace: Workspace, frozen: FrozenAssessment, view: CandidateView) -> Summary:
    return Summary(
        snapshot=frozen.snapshot,
        attempt=frozen.attempt,
        site=frozen.site,
        name=view.name,
        hospital_number=view.hospital_number,
        consents=frozen.consents,
        redactor=workspace.log.redactor(view.attempt_id),
        criteria_verified=frozen.criteria_verified,
    )


def _signature(decision: DecisionView) -> Signature:
    # In UTC, so that a reprint reads the same in any zone.
    recorded = show_moment(decision.recorded_at.astimezone(UTC))
    return Signature(
        decision=decision.outcome.label,
        meaning=decision.meaning,
        signer=decision.signer_name,
        when=show_day(decision.signed_on) if decision.in_ink else recorded,
        note=decision.note,
        ink_recorded=f"{decision.recorded_by}, {recorded}" if decision.in_ink else "",
        is_superseded=decision.is_superseded,
        standing=decision.standing,
        doubts=decision.doubts,
    )


def _closure(view: CandidateView) -> str:
    """Without the note or the reason for voiding, which are typed and would reach a sponsor."""
    if view.void_reason:
        return tr("This record was voided.")
    if closure := view.closure:
        day, reason = show_day(closure.closed_on), closure.reason
        return tr("{kind} on {day}: {reason}", kind=closure.kind.label, day=day, reason=reason.wording)
    return ""
