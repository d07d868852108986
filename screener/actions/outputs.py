"""Auditing what leaves the workspace, on paper or as a file."""

from criteria.base.messages import Message
from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.base.audit_actions import Action
from screener.record.dossiers import about, find_attempt
from screener.store.chain import Event


class AuditedOutputs(WorkspacePart):
    """Call these before anything is printed or written. `what` names the document, and must hold no identifier."""

    def record_print(self, what: Message, *, attempt_id: int | None = None, protocol_id: str | None = None) -> None:
        self._record(Action.PRINTED, what, attempt_id, protocol_id)

    def record_export(self, what: Message, *, attempt_id: int | None = None, protocol_id: str | None = None) -> None:
        self._record(Action.EXPORTED, what, attempt_id, protocol_id)

    def _record(self, action: Action, what: Message, attempt_id: int | None, protocol_id: str | None) -> None:
        with self._context.writing(Permission.VIEW) as work:
            if protocol_id:
                work.require_trial(protocol_id)
            if attempt_id is None:
                work.note(Event(action, protocol_id=protocol_id, new=what))
            else:
                work.note(about(find_attempt(work, attempt_id), action, new=what))
