"""Reading and appending rows. A row can be added only under an audit entry, which binds it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Literal, TypeVar

from sqlalchemy import ColumnElement, Connection, Insert, Select, Table, TypeDecorator, bindparam, cast, func, select

from screener.store import chain, damage
from screener.store.chain import Event, Head
from screener.store.rows import IdentityRow, Row, SnapshotRow
from screener.store.tables import RECORD_TABLES, audit

R = TypeVar("R", bound=Row)

_Test = Literal["null", "any", "equal"]
_Answers = dict[type[Row], dict[object, list[Any]]]

# One action asks the same few small questions again and again. A long list is never kept.
_MOST_ROWS_KEPT, _MOST_ANSWERS_KEPT = 200, 64

_HEAD = select(audit.c.id, audit.c.hash).order_by(audit.c.id.desc()).limit(1)


class Transaction:
    """In every `where`, a collection means any of its values."""

    def __init__(self, connection: Connection, clock: Callable[[], datetime]) -> None:
        self.connection = connection
        self._clock = clock
        self._answers: _Answers = {}
        self._head: Head | None = None

    @cached_property
    def now(self) -> datetime:
        """In the site's zone. Which version of a protocol is in force depends on the day."""
        return self._clock()

    def all(self, row_type: type[R], **where: Any) -> list[R]:
        """Oldest first."""
        return self._rows(row_type, where, None)

    def latest(self, row_type: type[R], count: int, **where: Any) -> list[R]:
        """Newest first."""
        return self._rows(row_type, where, count)

    def last(self, row_type: type[R], **where: Any) -> R | None:
        return next(iter(self.latest(row_type, 1, **where)), None)

    def highest(self, row_type: type[Row], column: str, **where: Any) -> int:
        values = _values(where)
        query = _selecting(RECORD_TABLES[row_type], _tests(values), None).order_by(None)
        return self.connection.scalar(query.with_only_columns(func.max(RECORD_TABLES[row_type].c[column])), values) or 0

    def forget_answers(self) -> None:
        """For when writes have been undone."""
        self._answers.clear()
        self._head = None

    def head(self) -> Head:
        if self._head is None:
            last = self.connection.execute(_HEAD).first()
            self._head = Head(*last) if last else chain.START
        return self._head

    @contextmanager
    def audited(self, event: Event, login: str, at: datetime) -> Iterator["AuditedWrite"]:
        """Chain `event` together with the rows added within. It may be filled in until the block ends."""
        previous = self.head()
        change = AuditedWrite(self.connection, previous, login, at, self._answers)
        yield change
        payload = chain.payload(previous, at, login, event, change.added, change.erased)
        head = Head(previous.id + 1, chain.digest(payload))
        self.connection.execute(
            _inserting(audit),
            {
                "id": head.id,
                "at": at,
                "login": login,
                "action": event.action,
                "person_id": event.person_id,
                "attempt_id": event.attempt_id,
                "protocol_id": event.protocol_id,
                "field": event.field,
                "payload": payload,
                "hash": head.hash,
            },
        )
        self._head = head

    def _rows(self, row_type: type[R], where: dict[str, Any], count: int | None) -> list[R]:
        values, answers = _values(where), self._answers.setdefault(row_type, {})
        question = (count, *values.items())
        if question in answers:
            return list(answers[question])
        table = RECORD_TABLES[row_type]
        query = _selecting(table, _tests(values), count)
        try:
            result = self.connection.execute(query, values)
            names, found = tuple(result.keys()), list(map(tuple, result.all()))
            damage.require_shape(table, found)
        except Exception as error:
            if not damage.is_damage(error):
                raise
            ids = set(self.connection.scalars(query.with_only_columns(table.c.id), values))
            raise damage.first_damage(self.connection, [table], ids) from None
        rows = [_as_row(row_type, names, stored) for stored in found]
        if len(rows) <= _MOST_ROWS_KEPT and row_type is not SnapshotRow:
            if len(answers) >= _MOST_ANSWERS_KEPT:
                answers.clear()
            answers[question] = list(rows)
        return rows


class AuditedWrite:
    """The rows of one audit entry."""

    def __init__(self, connection: Connection, previous: Head, login: str, at: datetime, answers: _Answers) -> None:
        self._connection, self._answers = connection, answers
        self._stamp: dict[str, Any] = {"audit_id": previous.id + 1, "recorded_at": at, "recorded_by": login}
        self.added: list[tuple[str, int, str]] = []
        self.erased: list[tuple[str, int]] = []

    def add(self, row: R) -> R:
        table = RECORD_TABLES[type(row)]
        values = {**vars(row), **self._stamp}
        del values["id"]
        self._answers.pop(type(row), None)
        key = self._connection.execute(_inserting(table), values).inserted_primary_key
        assert key is not None
        row_id = key[0]
        stored = {"id": row_id}
        for name, value in values.items():
            kind = table.c[name].type
            if isinstance(kind, TypeDecorator):
                value = kind.process_bind_param(value, self._connection.dialect)
            stored[name] = value
        self.added.append((table.name, row_id, chain.row_digest(stored)))
        return replace(row, id=row_id, **self._stamp)

    def erase(self, row: IdentityRow) -> None:
        table = RECORD_TABLES[IdentityRow]
        self._answers.pop(IdentityRow, None)
        self._connection.execute(table.delete().where(table.c.id == row.id))
        self.erased.append((table.name, row.id))


def _as_row(row_type: type[R], names: tuple[str, ...], stored: Iterable[Any]) -> R:
    """A frozen dataclass's own constructor takes longer than reading and decrypting the row."""
    row = object.__new__(row_type)
    vars(row).update(zip(names, stored, strict=True))
    return row


@cache
def _selecting(table: Table, tests: tuple[tuple[str, _Test], ...], count: int | None) -> Select[Any]:
    """Building a statement takes longer than running it, so each shape is built once and given its values later."""
    query: Select[Any] = select(table)
    for place, (name, test) in enumerate(tests):
        column: ColumnElement[Any] = table.c[name]
        if test == "any" and any(earlier == "any" for _, earlier in tests[:place]):
            # A cast hides its index. Given many people and a few keys, SQLite would read those keys for everyone.
            column = cast(column, column.type)
        if test == "null":
            query = query.where(column.is_(None))
        else:
            query = query.where(column.in_(bindparam(name)) if test == "any" else column == bindparam(name))
    return query.order_by(table.c.id) if count is None else query.order_by(table.c.id.desc()).limit(count)


@cache
def _inserting(table: Table) -> Insert:
    return table.insert()


def _values(where: dict[str, Any]) -> dict[str, Any]:
    return {
        name: tuple(value) if isinstance(value, Collection) and not isinstance(value, str) else value
        for name, value in where.items()
    }


def _tests(values: dict[str, Any]) -> tuple[tuple[str, _Test], ...]:
    return tuple(
        (name, "null" if value is None else "any" if isinstance(value, tuple) else "equal")
        for name, value in values.items()
    )
