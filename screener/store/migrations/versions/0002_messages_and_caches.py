"""Format 2: source documents and their verification. Also, a flag keeps its message, and the cache the log's lines.

No row is touched. The new columns are empty in old rows, and a row's hash leaves empty columns out. The cache's old
rows stay too, because the first sign-in compares their answers with those of this version.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("flags", sa.Column("message_data", sa.Text(), nullable=True))
    op.add_column("worklist", sa.Column("log", sa.Text(), nullable=True))
    _record_table(
        "documents",
        _reference("person_id", "people", index=True),
        _reference("attempt_id", "attempts"),
        _integer("number"),
        _text("kind"),
        _text("dated_on"),
        _text("media_type"),
        _integer("pages"),
        _integer("size"),
        _integer("is_withdrawn"),
    )
    _record_table(
        "document_keys",
        _reference("person_id", "people", index=True),
        _integer("number"),
        _text("name"),
        _text("sha256", index=True),
        _text("file", index=True),
        _text("salt"),
    )
    _record_table(
        "source_checks",
        _reference("attempt_id", "attempts", index=True),
        _reference("entry_id", "entries"),
        _integer("checked"),
    )
    _record_table(
        "queries",
        _reference("attempt_id", "attempts", index=True),
        sa.Column("entry_id", sa.Integer(), sa.ForeignKey("entries.id")),
        _text("criterion"),
        _text("text"),
    )
    _record_table(
        "query_replies",
        _reference("attempt_id", "attempts", index=True),
        _reference("query_id", "queries"),
        _text("step"),
        _text("text"),
    )


def _record_table(name: str, *columns: sa.Column[Any]) -> None:
    stamp = (_integer("audit_id"), _text("recorded_at"), _text("recorded_by"))
    op.create_table(name, sa.Column("id", sa.Integer(), primary_key=True), *stamp, *columns, sqlite_autoincrement=True)


def _text(name: str, *, index: bool = False) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), nullable=False, index=index)


def _integer(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), nullable=False)


def _reference(name: str, table: str, *, index: bool = False) -> sa.Column[int]:
    return sa.Column(name, sa.Integer(), sa.ForeignKey(f"{table}.id"), nullable=False, index=index)
