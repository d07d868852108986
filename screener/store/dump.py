"""Every table of the record, a row at a time, so that a workspace of any size can be written out."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Table, Text, func, select, type_coerce

from screener.store.chain import UnreadableValue
from screener.store.tables import DAY, MOMENT, RECORD_TABLES, audit, drafts
from screener.store.transaction import Transaction

_TABLES = (*RECORD_TABLES.values(), drafts, audit)


def record_tables(transaction: Transaction) -> dict[str, Iterator[dict[str, Any]]]:
    return {table.name: _rows(transaction, table) for table in _TABLES}


def row_count(transaction: Transaction) -> int:
    return sum(transaction.connection.scalar(select(func.count()).select_from(table)) or 0 for table in _TABLES)


def _rows(transaction: Transaction, table: Table) -> Iterator[dict[str, Any]]:
    """Dates and times are left as the text that was hashed, so that a reader of the export can check the hashes."""
    columns = (type_coerce(each, Text).label(each.name) if each.type in (DAY, MOMENT) else each for each in table.c)
    for row in transaction.connection.execute(select(*columns).order_by(*table.primary_key)):
        if any(isinstance(value, bytes) for value in row):
            raise UnreadableValue
        yield dict(row._mapping)
