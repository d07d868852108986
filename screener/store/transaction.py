"""Reading rows and appending them. A row can be added only under an audit entry, which records its hash."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from functools import cache, cached_property
from typing import Any, Literal, TypeVar

from sqlalchemy import ColumnElement, Connection, Select, Table, bindparam, cast, func, select

from screener.store import chain, damage, sqlite
from screener.store.chain import Event, Head
from screener.store.rows import DocumentKeyRow, IdentityRow, Row
from screener.store.tables import RECORD_TABLES, Coded, audit, worklist

R = TypeVar("R", bound=Row)

_Test = Literal["null", "any", "none", "equal"]
_Where = tuple[tuple[str, Any], ...]
"""Each column's name with the value that it must have, or with a tuple of the values that it may have."""

# One action asks the same few small questions again and again, so a transaction remembers its short answers.
_MOST_ROWS_KEPT, _MOST_ANSWERS_KEPT = 200, 16
_MOST_IDS_AT_ONCE = 5000

_HEAD = select(audit.c.id, audit.c.hash).order_by(audit.c.id.desc()).limit(1)
_UNCACHE = worklist.delete().where(worklist.c.person_id == bindparam("person_id"))


@dataclass(frozen=True)
class NoneOf:
    """Matches the rows whose column has none of these values."""

    values: frozenset[str]


class Transaction:
    """Rows are chosen by keyword, as in `all(EntryRow, person_id=7)`. A collection matches any of its values."""

    def __init__(self, connection: Connection, clock: Callable[[], datetime]) -> None:
        self.connection = connection
        self.uncached_people: set[int] = set()  # Those whose rows this transaction has dropped from the cache.
        self.has_erased = False
        # Each is called with the database once the transaction has ended, whether it was saved or not.
        self.afterwards: set[Callable[[Any], None]] = set()
        self._clock = clock
        self._answers: dict[type[Row], dict[tuple[_Where, bool], list[Any]]] = {}
        self._head: Head | None = None

    @cached_property
    def now(self) -> datetime:
        """The time in the site's zone. It is fixed, since the day decides which version of a protocol is in force."""
        return self._clock()

    def all(self, row_type: type[R], **where: Any) -> list[R]:
        """Oldest first."""
        return self._rows(row_type, where, only_last=False)

    def last(self, row_type: type[R], **where: Any) -> R | None:
        return next(iter(self._rows(row_type, where, only_last=True)), None)

    def since(self, row_type: type[R], audit_id: int) -> list[R]:
        """The rows that were added after this audit entry, oldest first."""
        table = RECORD_TABLES[row_type]
        ids = self.connection.scalars(select(table.c.id).where(table.c.audit_id > audit_id).order_by(table.c.id)).all()
        batches = (ids[start : start + _MOST_IDS_AT_ONCE] for start in range(0, len(ids), _MOST_IDS_AT_ONCE))
        return [row for batch in batches for row in self.all(row_type, id=batch)]

    def highest(self, row_type: type[Row], column: str, **where: Any) -> int:
        """0 if no row matches."""
        table, wanted = RECORD_TABLES[row_type], _where(where)
        query = _selecting(table, _tests(wanted), False).order_by(None).with_only_columns(func.max(table.c[column]))
        return self.connection.scalar(query, dict(wanted)) or 0

    def forget_answers(self) -> None:
        """Call this when writes have been rolled back, since what was remembered may include them."""
        self._answers.clear()
        self.uncached_people.clear()
        self._head = None

    def head(self) -> Head:
        if self._head is None:
            last = self.connection.execute(_HEAD).first()
            self._head = Head(*last) if last else chain.START
        return self._head

    @contextmanager
    def audited(self, event: Event, login: str, at: datetime) -> Iterator["AuditedWrite"]:
        """Write one audit entry for `event` and the rows added in the block. The block may still fill `event` in."""
        previous = self.head()
        change = AuditedWrite(self, {"audit_id": previous.id + 1, "recorded_at": at, "recorded_by": login})
        yield change
        payload = chain.payload(previous, at, login, event, change.added, change.erased)
        head = Head(previous.id + 1, chain.digest(payload))
        entry = {**vars(event), **vars(head), "at": chain.moment_text(at), "login": login, "payload": payload}
        sqlite.insert(self.connection, audit, {column.name: entry[column.name] for column in audit.columns})
        self._head = head
        # Every change passes through here, so no action can forget that it has put a person's cached rows out of date.
        if event.person_id is not None and event.person_id not in self.uncached_people:
            self.connection.execute(_UNCACHE, {"person_id": event.person_id})
            self.uncached_people.add(event.person_id)

    def _rows(self, row_type: type[R], where: dict[str, Any], only_last: bool) -> list[R]:
        wanted, answers = _where(where), self._answers.setdefault(row_type, {})
        rows = answers.pop((wanted, only_last), None)
        if rows is None:
            rows = self._select(row_type, wanted, only_last)
        if len(rows) <= _MOST_ROWS_KEPT:
            # The answer goes to the end of the dictionary, so the first is always the one that was used longest ago.
            answers[wanted, only_last] = list(rows)
            if len(answers) > _MOST_ANSWERS_KEPT:
                del answers[next(iter(answers))]
        return rows

    def _select(self, row_type: type[R], wanted: _Where, only_last: bool) -> list[R]:
        table = RECORD_TABLES[row_type]
        query = _selecting(table, _tests(wanted), only_last)
        given = {name: tuple(each.values) if isinstance(each, NoneOf) else each for name, each in wanted}
        try:
            result = self.connection.execute(query, given)
            names, found = tuple(result.keys()), list(map(tuple, result.all()))
            damage.require_shape(table, found)
        except Exception as error:
            if not damage.is_damage(error):
                raise
            ids = set(self.connection.scalars(query.with_only_columns(table.c.id), given))
            raise damage.first_damage(self.connection, [table], ids) from None
        return [row_type(**dict(zip(names, values, strict=True))) for values in found]

    def _remember(self, added: Row) -> None:
        """Put a new row into each remembered answer that it belongs to."""
        for (wanted, only_last), rows in self._answers.get(type(added), {}).items():
            if all(_matches(getattr(added, name), each) for name, each in wanted):
                rows[:] = [added] if only_last else [*rows, added]


class AuditedWrite:
    """Adds the rows of one audit entry, and collects their hashes for it."""

    def __init__(self, transaction: Transaction, stamp: dict[str, Any]) -> None:
        self._transaction, self._stamp = transaction, stamp
        self.added: list[tuple[str, int, str]] = []
        self.erased: list[tuple[str, int]] = []

    def add(self, row: R) -> R:
        """Returns the row as it will be read back, with its id and its stamp."""
        table, values = RECORD_TABLES[type(row)], {**vars(row), **self._stamp}
        del values["id"]
        stored = {name: str(value) if isinstance(value, str) else value for name, value in values.items()}
        read_back: dict[str, Any] = dict(stored)
        for name, value in values.items():
            if value is not None and isinstance(kind := table.c[name].type, Coded):
                stored[name] = kind.encode(value)
                read_back[name] = kind.decode(stored[name])
        row_id = sqlite.insert(self._transaction.connection, table, stored)
        self.added.append((table.name, row_id, chain.row_digest({"id": row_id, **stored})))
        saved = type(row)(id=row_id, **read_back)
        self._transaction._remember(saved)
        return saved

    def erase(self, row: IdentityRow | DocumentKeyRow) -> None:
        table = RECORD_TABLES[type(row)]
        self._transaction.has_erased = True
        self._transaction.connection.execute(table.delete().where(table.c.id == row.id))
        self._transaction.forget_answers()
        self.erased.append((table.name, row.id))


@cache
def _selecting(table: Table, tests: tuple[tuple[str, _Test], ...], only_last: bool) -> Select[Any]:
    """Building a statement takes longer than running it, so each shape is built once and given its values later."""
    query: Select[Any] = select(table)
    for place, (name, test) in enumerate(tests):
        column: ColumnElement[Any] = table.c[name]
        if test == "any" and any(earlier == "any" for _, earlier in tests[:place]):
            # The cast keeps SQLite from using this column's index. Given many people and a few keys, it would
            # otherwise read those keys for everyone.
            column = cast(column, column.type)
        if test == "null":
            query = query.where(column.is_(None))
        elif test == "none":
            query = query.where(column.not_in(bindparam(name)))
        else:
            query = query.where(column.in_(bindparam(name)) if test == "any" else column == bindparam(name))
    return query.order_by(table.c.id.desc()).limit(1) if only_last else query.order_by(table.c.id)


def _where(where: dict[str, Any]) -> _Where:
    return tuple(
        (name, tuple(value) if isinstance(value, Collection) and not isinstance(value, str) else value)
        for name, value in where.items()
    )


def _tests(wanted: _Where) -> tuple[tuple[str, _Test], ...]:
    by_type: dict[type, _Test] = {type(None): "null", tuple: "any", NoneOf: "none"}
    return tuple((name, by_type.get(type(value), "equal")) for name, value in wanted)


def _matches(value: object, wanted: object) -> bool:
    if isinstance(wanted, NoneOf):
        return value not in wanted.values
    return value in (wanted if isinstance(wanted, tuple) else (wanted,))
