"""Gathering a summary and a stamp from a workspace. They hold only what the signed-in user may see."""

from dataclasses import replace
from datetime import date

from criteria.base.messages import tr
from screener.queries.candidate import CandidateView
from screener.queries.views import DecisionView
from screener.record.frozen import FrozenAssessment
from screener.reports.document import Stamp
from screener.reports.summary import Summary
from screener.workspace import Workspace


def stamp_of(workspace: Workspace) -> Stamp:
    return Stamp(workspace.now, workspace.user.name, str(workspace.audit.head()), workspace.settings.is_practice)


def draft_summary(workspace: Workspace, view: CandidateView, checkpoint: str, as_of: date | None = None) -> Summary:
    frozen = workspace.candidates.unsigned(view.attempt_id, checkpoint, as_of)
    return _unsigned(workspace, frozen, view)


def closing_summary(workspace: Workspace, view: CandidateView) -> Summary:
    """The assessment that was kept on closing, with lines to sign it in ink."""
    return _unsigned(workspace, workspace.closures.frozen(view.attempt_id), view)


def signed_summary(workspace: Workspace, view: CandidateView, decision_id: int) -> Summary:
    return summary_of_decision(
        workspace, view.attempt_id, next(each for each in view.decisions if each.id == decision_id)
    )


def summary_of_decision(workspace: Workspace, attempt_id: int, decision: DecisionView) -> Summary:
    """The summary as it was signed, except that a name and hospital number which have been erased since are gone."""
    summary = _summary(workspace, workspace.decisions.frozen(attempt_id, decision.id), attempt_id)
    return replace(summary, name=decision.name, hospital_number=decision.hospital_number, decision=decision)


def _unsigned(workspace: Workspace, frozen: FrozenAssessment, view: CandidateView) -> Summary:
    summary = _summary(workspace, frozen, view.attempt_id)
    return replace(summary, name=view.name, hospital_number=view.hospital_number, closure=_closure(view))


def _summary(workspace: Workspace, frozen: FrozenAssessment, attempt_id: int) -> Summary:
    return Summary(
        snapshot=frozen.snapshot,
        attempt=frozen.attempt,
        site=frozen.site,
        consents=frozen.consents,
        redactor=workspace.log.redactor(attempt_id),
        criteria_verified=frozen.criteria_verified,
    )


def _closure(view: CandidateView) -> str:
    """This is on the sponsor's copy too, so it leaves out the note and the reason for voiding, which are typed."""
    if view.void_reason:
        return tr("This record was voided.")
    if closure := view.closure:
        said = {"kind": closure.kind.label, "day": closure.closed_on, "reason": closure.reason.text}
        return tr("{kind} on {day}: {reason}", **said)
    return ""
