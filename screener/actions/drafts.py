"""Half-filled rows, kept until they are committed or discarded. They decide nothing and are not audited."""

from collections.abc import Mapping
from typing import Any

from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.record.dossiers import find_attempt
from screener.store.drafts import read_drafts, write_draft


class Drafts(WorkspacePart):
    def of(self, attempt_id: int) -> dict[str, dict[str, Any]]:
        """By field, which is any name that the caller chose. Only those who may record have any."""
        with self._context.reading() as work:
            return read_drafts(work.rows, attempt_id) if work.user.may(Permission.RECORD) else {}

    def save(self, attempt_id: int, field: str, content: Mapping[str, Any]) -> None:
        with self._context.writing(Permission.RECORD) as work:
            write_draft(work.rows, find_attempt(work, attempt_id).id, field, content)

    def discard(self, attempt_id: int, field: str) -> None:
        self.save(attempt_id, field, {})
