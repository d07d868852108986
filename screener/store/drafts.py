"""Input that was typed but is not complete enough to save. It is encrypted like the record, but is not part of it."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import select

from screener.store.damage import require_shape
from screener.store.tables import drafts
from screener.store.transaction import Transaction


def read_drafts(transaction: Transaction, attempt_id: int) -> dict[str, dict[str, Any]]:
    rows = transaction.connection.execute(select(drafts).where(drafts.c.attempt_id == attempt_id)).all()
    require_shape(drafts, list(map(tuple, rows)))
    return {row.field: row.content for row in rows}


def write_draft(transaction: Transaction, attempt_id: int, field: str, content: Mapping[str, Any] | None) -> None:
    transaction.connection.execute(drafts.delete().where(drafts.c.attempt_id == attempt_id, drafts.c.field == field))
    if content:
        transaction.connection.execute(
            drafts.insert(), {"attempt_id": attempt_id, "field": field, "content": dict(content)}
        )
