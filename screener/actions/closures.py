"""How an attempt ends early: closing, reopening and voiding.

An attempt is closed for one reason, which the screening log and the flow diagram report. It is either a criterion that
fails or a `LeavingReason`, such as that the candidate withdrew. Closing also freezes an assessment that shows it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.results.assessment import Assessment
from screener.accounts.context import WorkspacePart
from screener.actions.editing import editing
from screener.base.audit_actions import Action
from screener.base.errors import Conflict, Refused, required_reason
from screener.queries.views import Reason
from screener.record.dossier import Dossier
from screener.record.dossiers import about, load_dossier
from screener.record.failures import failures
from screener.record.frozen import FrozenAssessment, freeze, thaw
from screener.record.terms import AttemptStatus, ClosureKind, LeavingReason
from screener.record.wording import reason_wording
from screener.store.rows import ClosureRow, ReopeningRow, SnapshotRow, VoidingRow


@dataclass(frozen=True)
class ClosingOptions:
    kind: ClosureKind
    failed: tuple[Reason, ...]
    failed_as_of: Mapping[str, date]  # By code, the day of the assessment that closing would keep.
    others: tuple[Reason, ...]


class Closures(WorkspacePart):
    def options(self, attempt_id: int, *, on: date | None = None, as_of: date | None = None) -> ClosingOptions:
        """What closing would be called, and the reasons to choose from."""
        with self._context.reading() as work:
            dossier = load_dossier(work, attempt_id)
            failed = failures(dossier, on or work.today, as_of)
            days = {code: assessment.case.as_of for code, assessment in failed.items()}
            return ClosingOptions(dossier.journey.closure_kind, _reasons(failed), days, _other_reasons(dossier))

    def close(
        self, attempt_id: int, code: str, *, note: str = "", on: date | None = None, as_of: date | None = None
    ) -> ClosureKind:
        """`code` is that of a failed criterion, or a `LeavingReason`. `as_of` is the day on show to the user."""
        with editing(self._context, attempt_id) as editor:
            work, dossier, journey = editor.work, editor.dossier, editor.dossier.journey
            if dossier.closure:
                raise Conflict(dossier.closure.recorded_by)
            if dossier.status is AttemptStatus.COMPLETED:
                raise Refused(tr("This candidate has had the last step, so there is nothing to close."))
            day = editor.past_day(on or work.today).first
            if any(not each.planned and each.date.first > day for each in journey.milestones.values()):
                cause = tr("The candidate cannot have left before a milestone that took place.")
                raise InputError(cause, tr("Correct the date."), place=("date",))
            failing = failures(dossier, day, as_of)
            assessment, failed = failing.get(code) or dossier.assessment(dossier.checkpoint, day), _reasons(failing)
            reason = next((reason for reason in (*failed, *_other_reasons(dossier)) if reason.code == code), None)
            if reason is None:
                raise Refused(tr("The reason must be a criterion that fails, or one of those listed."))
            if code == LeavingReason.OTHER:
                required_reason(note)
            frozen = freeze(work, dossier, assessment).model_dump(mode="json")
            said = {"kind": journey.closure_kind, "code": code, "wording": reason_wording(code, reason.wording)}
            with work.audited(about(editor.attempt, Action.CLOSED, new=said, reason=note.strip())) as change:
                closure = ClosureRow(
                    attempt_id=attempt_id,
                    kind=journey.closure_kind,
                    stage=journey.current_stage.key,
                    closed_on=day,
                    **vars(reason),
                    other_failed=[vars(other) for other in failed if other != reason],
                    note=note.strip(),
                    snapshot_id=change.add(SnapshotRow(content=frozen)).id,
                )
                change.add(closure)
            return journey.closure_kind

    def frozen(self, attempt_id: int) -> FrozenAssessment:
        """The assessment that was kept on closing: for a failed criterion, one in which it fails."""
        with self._context.reading() as work:
            dossier = load_dossier(work, attempt_id)
            if dossier.closure is None:
                raise Refused(tr("This attempt is not closed."))
            return thaw(work, dossier, dossier.closure.snapshot_id)

    def reopen(self, attempt_id: int, reason: str) -> None:
        """For a closure made by mistake. A candidate who comes back is rescreened instead."""
        with editing(self._context, attempt_id) as editor:
            attempt, closure = editor.attempt, editor.dossier.closure
            if closure is None:
                raise Refused(tr("This attempt is not closed."))
            for other in editor.dossier.others:
                if other.protocol.id == attempt.protocol_id and other.attempt.id > attempt.id and not other.voiding:
                    raise Refused(tr("This candidate has been rescreened since. Go on in the later attempt."))
            with editor.work.audited(about(attempt, Action.REOPENED, reason=required_reason(reason))) as change:
                change.add(ReopeningRow(attempt_id=attempt_id, closure_id=closure.id, reason=reason.strip()))

    def void(self, attempt_id: int, reason: str) -> None:
        """For a record that should never have been opened. It stays on file and its number is not used again."""
        with editing(self._context, attempt_id) as editor:
            event = about(editor.attempt, Action.VOIDED, reason=required_reason(reason))
            with editor.work.audited(event) as change:
                change.add(VoidingRow(attempt_id=attempt_id, reason=reason.strip()))


def _reasons(failed: Mapping[str, Assessment]) -> tuple[Reason, ...]:
    criteria = (assessment[code].criterion for code, assessment in failed.items())
    return tuple(Reason(each.code, each.wording, each.category) for each in criteria)


def _other_reasons(dossier: Dossier) -> tuple[Reason, ...]:
    offered = filter(dossier.pathway.allows_leaving_for, LeavingReason)
    # A category is a stored key. It is spelled as protocols spell theirs, so that all "Infection" is counted together.
    return tuple(Reason(each.value, each.label, each.value.replace("_", " ").capitalize()) for each in offered)
