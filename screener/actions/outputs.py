"""What leaves the workspace: the auditing of prints and exports, and the export of the whole record."""

import json
from collections.abc import Iterator
from datetime import UTC
from pathlib import Path
from typing import Any

from criteria.base.errors import InputError
from criteria.base.messages import Message, msg, tr
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.actions.exported_documents import ExportedDocuments, exporting_documents
from screener.base.audit_actions import Action
from screener.base.edition import app_version
from screener.base.progress import Progress, unwatched
from screener.record.dossiers import about, find_attempt
from screener.site import settings
from screener.store.chain import Event
from screener.store.dump import record_tables, row_count
from screener.store.layout import KEYS, holds_workspace
from screener.store.saving import check_target, save_report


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


class Everything(WorkspacePart):
    def export(self, path: Path, progress: Progress = unwatched) -> ExportedDocuments:
        """Write the whole record as one JSON file, with its documents beside it, so that no site is locked in.

        The files name patients and are not encrypted. The export is audited first, so the file's own trail shows it.
        """
        with self._context.writing(Permission.SEE_IDENTIFIERS) as work:
            check_target(path, ".json")
            if path.name.casefold() == KEYS and holds_workspace(path.parent):
                raise InputError(tr("This is a workspace's key file."), tr("Choose another name."), file=str(path))
            work.note(Event(Action.EXPORTED, new=msg("The whole workspace, with identifiers · JSON")))
        with (
            self._context.reading(Permission.SEE_IDENTIFIERS) as work,
            exporting_documents(self._context.database, work, path, progress) as documents,
        ):
            lines = _lines(work, documents.listed, progress)
            save_report(path, ".json", (line.encode(errors="backslashreplace") for line in lines))
        return documents


def _lines(work: Work, document_files: list[dict[str, Any]], progress: Progress) -> Iterator[str]:
    """Each row gets a line of its own, so that the file can be searched and compared as text."""
    head = work.rows.head()
    heading = {
        "format": 1,
        "kind": "screener-workspace",
        "app_version": app_version(),
        "site": settings.setting(work.rows, settings.SITE_NAME),
        "is_practice": settings.setting(work.rows, settings.PRACTICE),
        "exported_at": work.now.astimezone(UTC).isoformat(timespec="seconds"),
        "exported_by": work.user.login,
        "audit_head": {"id": head.id, "hash": head.hash},
    }
    yield json.dumps(heading, ensure_ascii=False).removesuffix("}")
    step, done, total = tr("Writing the rows"), 0, row_count(work.rows) + len(document_files)
    for name, rows in {**record_tables(work.rows), "document_files": iter(document_files)}.items():
        yield f',\n"{name}": ['
        for index, row in enumerate(rows):
            progress(step, done, total)
            done += 1
            yield (",\n" if index else "\n") + json.dumps(row, ensure_ascii=False)
        yield "\n]"
    yield "}\n"
