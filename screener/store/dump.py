"""Every table of the record, a row at a time, so that a workspace of any size can be written out."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Table, func, select, text

from screener.store.chain import UnreadableValue
from screener.store.tables import DAY, MOMENT, RECORD_TABLES, Coded, audit, drafts
from screener.store.transaction import Transaction

_TABLES = (*RECORD_TABLES.values(), drafts, audit)


def record_tables(transaction: Transaction) -> dict[str, Iterator[dict[str, Any]]]:
    return {table.name: _rows(transaction, table) for table in _TABLES}


def row_count(transaction: Transaction) -> int:
    return sum(transaction.connection.scalar(select(func.count()).select_from(table)) or 0 for table in _TABLES)


def _rows(transaction: Transaction, table: Table) -> Iterator[dict[str, Any]]:
    """Dates and times are left as the text that was hashed, so that a reader of the export can check the hashes."""
    order = ", ".join(column.name for column in table.primary_key)
    result = transaction.connection.execute(text(f"SELECT * FROM {table.name} ORDER BY {order}"))
    names = tuple(result.keys())
    for values in result:
        yield {name: _decoded(transaction, table.c[name].type, each) for name, each in zip(names, values, strict=True)}


def _decoded(transaction: Transaction, kind: object, stored: Any) -> Any:
    if isinstance(kind, Coded) and kind not in (DAY, MOMENT):
        return kind.process_result_value(stored, transaction.connection.dialect)
    if isinstance(stored, bytes):
        raise UnreadableValue
    return stored
