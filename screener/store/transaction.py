"""Reading and appending rows. A row can be added only under an audit entry, which binds it."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import Connection, Select, TypeDecorator, func, select

from screener.store import chain
from screener.store.chain import Event, Head
from screener.store.rows import IdentityRow, Row
from screener.store.tables import RECORD_TABLES, audit

R = TypeVar("R", bound=Row)

_HEAD = select(audit.c.id, audit.c.hash).order_by(audit.c.id.desc()).limit(1)


class Transaction:
    """In every `where`, a collection means any of its values."""

    def __init__(self, connection: Connection, clock: Callable[[], datetime]) -> None:
        self.connection = connection
        self._clock = clock

    @cached_property
    def now(self) -> datetime:
        """In the site's zone. Which version of a protocol is in force depends on the day."""
        return self._clock()

    def all(self, row_type: type[R], **where: Any) -> list[R]:
        """Oldest first."""
        query = _matching(row_type, where).order_by(RECORD_TABLES[row_type].c.id)
        return self._rows(row_type, query)

    def latest(self, row_type: type[R], count: int, **where: Any) -> list[R]:
        """Newest first."""
        query = _matching(row_type, where).order_by(RECORD_TABLES[row_type].c.id.desc()).limit(count)
        return self._rows(row_type, query)

    def last(self, row_type: type[R], **where: Any) -> R | None:
        return next(iter(self.latest(row_type, 1, **where)), None)

    def highest(self, row_type: type[Row], column: str, **where: Any) -> int:
        query = _matching(row_type, where).with_only_columns(func.max(RECORD_TABLES[row_type].c[column]))
        return self.connection.scalar(query) or 0

    def head(self) -> Head:
        last = self.connection.execute(_HEAD).first()
        return Head(*last) if last else chain.START

    @contextmanager
    def audited(self, event: Event, login: str, at: datetime) -> Iterator["Change"]:
        """Chain `event` together with the rows added within. It may be filled in until the block ends."""
        previous = self.head()
        change = Change(self.connection, previous, login, at)
        yield change
        payload = chain.payload(previous, at, login, event, change.added, change.erased)
        self.connection.execute(
            audit.insert(),
            {
                "id": previous.id + 1,
                "at": at,
                "login": login,
                "action": event.action,
                "person_id": event.person_id,
                "attempt_id": event.attempt_id,
                "protocol_id": event.protocol_id,
                "field": event.field,
                "payload": payload,
                "hash": chain.digest(payload),
            },
        )

    def _rows(self, row_type: type[R], query: Select[Any]) -> list[R]:
        result = self.connection.execute(query)
        names = tuple(result.keys())
        return [row_type(**dict(zip(names, values, strict=True))) for values in result.all()]


class Change:
    """The rows of one audit entry."""

    def __init__(self, connection: Connection, previous: Head, login: str, at: datetime) -> None:
        self._connection = connection
        self._stamp: dict[str, Any] = {"audit_id": previous.id + 1, "recorded_at": at, "recorded_by": login}
        self.added: list[tuple[str, int, str]] = []
        self.erased: list[tuple[str, int]] = []

    def add(self, row: R) -> R:
        table = RECORD_TABLES[type(row)]
        values = {**vars(row), **self._stamp}
        del values["id"]
        row_id = self._connection.execute(table.insert().returning(table.c.id), values).scalar_one()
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
        self._connection.execute(table.delete().where(table.c.id == row.id))
        self.erased.append((table.name, row.id))


def _matching(row_type: type[Row], where: dict[str, Any]) -> Select[Any]:
    table = RECORD_TABLES[row_type]
    query: Select[Any] = select(table)
    for name, value in where.items():
        is_many = isinstance(value, Collection) and not isinstance(value, str)
        query = query.where(table.c[name].in_(list(value)) if is_many else table.c[name] == value)
    return query
