"""Rows of a candidate's form that are half filled in, kept so that leaving the page loses no typing.

They decide nothing and are not audited. A draft of a protocol is another thing: see `amendments`.
"""

from collections.abc import Mapping
from typing import Any

from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.record.dossiers import find_attempt
from screener.store.drafts import read_drafts, write_draft


class Drafts(WorkspacePart):
    def of(self, attempt_id: int) -> dict[str, dict[str, Any]]:
        """By field, which is any name that the caller chose. Users who may not record get none."""
        with self._context.reading() as work:
            return read_drafts(work.rows, attempt_id) if work.user.may(Permission.RECORD) else {}

    def save(self, attempt_id: int, field: str, content: Mapping[str, Any]) -> None:
        """Empty content discards the draft."""
        with self._context.writing(Permission.RECORD) as work:
            write_draft(work.rows, find_attempt(work, attempt_id).id, field, content)
