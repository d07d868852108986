"""Rows that cannot be read: not UTF-8, not JSON, or not of the shape that their table holds.

Screener never writes such a row, and damage to the file shows as a page that does not decrypt. So such a row means that
someone who has the key has edited the database. We report its table and number, and never guess what it once held.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from types import GenericAlias
from typing import Any, TypeVar, get_type_hints

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, Integer, Table, column, select, text
from sqlalchemy.exc import DBAPIError

from screener.base.errors import DamagedFile, DamagedRow
from screener.store import sqlite
from screener.store.chain import UnreadableValue, read_link
from screener.store.layout import DATABASE
from screener.store.tables import RECORD_TABLES, Coded, audit, packed_columns, unpack, worklist

T = TypeVar("T")

_ROWS_AT_ONCE = 250
_ROW_TYPES = {table: row_type for row_type, table in RECORD_TABLES.items()}


def require_shape(table: Table, rows: list[tuple[Any, ...]]) -> None:
    """SQLite lets any column hold any kind of value, so decoded rows are checked against their class's annotations."""
    try:
        _shape_of(table).validate_python(rows, strict=True)
    except ValidationError:
        raise UnreadableValue from None


def read_cached(shape: TypeAdapter[T], attempt_id: int, stored: str, context: object = None) -> T:
    """Build a view from the JSON text that the cache holds for this attempt."""
    try:
        return shape.validate_json(stored, context=context)
    except ValidationError:
        raise DamagedRow(worklist.name, attempt_id) from None


def is_damage(error: BaseException) -> bool:
    return isinstance(error, UnreadableValue) or (isinstance(error, DBAPIError) and sqlite.is_bad_text(error))


def first_damage(
    connection: Connection, tables: Collection[Table], ids: Collection[int] | None = None
) -> DamagedRow | DamagedFile:
    """Find the row that made a read of these tables fail, and return the error to raise for it."""
    with sqlite.tolerating_bad_text(connection):
        for table in tables:
            for number, stored in stored_rows(connection, table, min(ids) if ids else None):
                if (ids is None or number in ids) and not is_readable(connection, table, stored):
                    return DamagedRow(table.name, number)
    return DamagedFile(DATABASE)


def stored_rows(
    connection: Connection, table: Table, first_number: int | None = None
) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each row with its number, oldest first, in the form that was hashed: unpacked, but not decoded.

    Call it inside `sqlite.tolerating_bad_text`, or one bad byte will fail the whole read.
    """
    if sqlite.awaits_migration(connection, table):
        return
    number, packed = column(sqlite.ROW_NUMBER, Integer), packed_columns(table)
    # The rows are read in batches, so that a caller who stops early leaves no cursor open.
    query = select(number, text("*")).select_from(table).order_by(number).limit(_ROWS_AT_ONCE)
    batch = query if first_number is None else query.where(number >= first_number)
    while True:
        result = connection.execute(batch)
        names, rows = tuple(result.keys())[1:], result.all()
        for row_number, *values in rows:
            stored = dict(zip(names, values, strict=True))
            # What cannot be unpacked is passed on as it is, and then fails whichever check the caller makes.
            with suppress(UnreadableValue):
                stored |= {name: unpack(stored[name]) for name in packed}
            yield row_number, stored
        if len(rows) < _ROWS_AT_ONCE:
            return
        batch = query.where(number > rows[-1][0])


def first_of_newest(connection: Connection, table: Table, count: int) -> int | None:
    """The number at which the newest `count` rows begin. None if the table has fewer."""
    number = column(sqlite.ROW_NUMBER, Integer)
    return connection.scalar(select(number).select_from(table).order_by(number.desc()).offset(count - 1).limit(1))


def is_readable(connection: Connection, table: Table, stored: Mapping[str, Any]) -> bool:
    decoded = []
    try:
        for each in table.columns:
            value = stored.get(each.name)  # A workspace can be verified before a migration has added the column.
            if isinstance(value, str):
                value.encode()  # This fails on the stand-ins for bytes that were not UTF-8.
            if isinstance(each.type, Coded):
                value = each.type.process_result_value(value, connection.dialect)
            decoded.append(value)
        require_shape(table, [tuple(decoded)])
        if table is audit:
            read_link(stored["payload"], stored["hash"])
    except (UnreadableValue, UnicodeError):
        return False
    return True


@cache
def _shape_of(table: Table) -> TypeAdapter[Any]:
    if table in _ROW_TYPES:
        hints = get_type_hints(_ROW_TYPES[table])
        kinds = tuple(hints[each.name] for each in table.columns)
    else:
        held = {each: each.type.holds if isinstance(each.type, Coded) else each.type.python_type for each in table.c}
        kinds = tuple(kind | None if each.nullable else kind for each, kind in held.items())
    list_of_rows: Any = GenericAlias(list, GenericAlias(tuple, kinds))
    return TypeAdapter(list_of_rows)
