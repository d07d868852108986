"""The cache that lets the worklist and the logs open without assessing every candidate. All of it can be rebuilt.

An attempt has at most one row here, which holds its line of the worklist and its line of the log. The row's mark says
when it is true. Most open attempts are true for one day only, because results expire and washouts clear overnight.
One that has ended is true for good. The mark also names the edition of the app and the site's time zone, since
another of either could give another answer.

An attempt is *stale* if it has no row, or a row with any other mark. Every audit entry about a person deletes that
person's rows (see `Transaction.audited`). Queries work stale attempts out in memory, and `actions.caches` stores them.
"""

import json
import re
from collections.abc import Collection, Mapping
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Text, cast, func, or_, select, union_all

from screener.base.edition import edition
from screener.store.rows import AttemptRow
from screener.store.tables import RECORD_TABLES, worklist
from screener.store.transaction import Transaction

_FOR_GOOD = "always"


class Heading(NamedTuple):
    """All that the worklist is filtered, searched and sorted by. One index holds it, so reading it is cheap."""

    position: str
    attempt_id: int
    active: bool
    protocol_id: str
    status: str
    stage: str
    verdict: str | None
    number_text: str
    identity_text: str


class KeptAnswer(NamedTuple):
    attempt_id: int
    day: date
    content: dict[str, Any]


def stale_ids(transaction: Transaction, protocol_id: str | None = None) -> list[int]:
    attempts = RECORD_TABLES[AttemptRow].c
    wanted = select(attempts.id).where(attempts.protocol_id == protocol_id) if protocol_id else select(attempts.id)
    current = select(worklist.c.attempt_id).where(_is_current(transaction))
    return list(transaction.connection.scalars(wanted.except_(current)))


def matching(
    transaction: Transaction,
    fresh: Collection[Heading],
    allowed: Mapping[str, Collection[object]],
    words: Collection[str],
    *,
    search_identities: bool,
) -> list[int]:
    """In the worklist's order, the attempts that have an `allowed` value in each column and hold all of the `words`.

    `fresh` has the headings of the stale attempts, and stands in for their rows. It reaches the database as a JSON
    table, so that one query filters and sorts both.
    """
    cached = select(*(worklist.c[name] for name in Heading._fields))
    given = func.json_each(json.dumps(list(fresh))).table_valued("value").c.value
    fields = {name: func.json_extract(given, f"$[{index}]") for index, name in enumerate(Heading._fields)}
    unchanged = cached.where(worklist.c.attempt_id.not_in(select(fields["attempt_id"]).correlate(None)))
    heading = union_all(unchanged, select(*fields.values())).subquery().c
    texts = (heading.number_text, heading.identity_text) if search_identities else (heading.number_text,)
    conditions = [
        *(heading[name].in_(values) for name, values in allowed.items()),
        *(or_(*(func.instr(text, word) > 0 for text in texts)) for word in words),
    ]
    return list(
        transaction.connection.scalars(select(heading.attempt_id).where(*conditions).order_by(heading.position))
    )


def contents(transaction: Transaction, attempt_ids: Collection[int]) -> dict[int, str]:
    """By attempt, its line of the worklist as JSON text."""
    return _texts(transaction, "content", worklist.c.attempt_id.in_(attempt_ids))


def log_lines(transaction: Transaction, protocol_id: str) -> dict[int, str]:
    """By attempt, the log's line as JSON text, for every attempt of this trial that is not stale."""
    return _texts(transaction, "log", (worklist.c.protocol_id == protocol_id) & _is_current(transaction))


def kept_answers(transaction: Transaction) -> list[KeptAnswer]:
    """What the cache says of each open attempt and for which day, whichever edition of the app worked it out."""
    query = select(worklist.c.attempt_id, worklist.c.good_for, worklist.c.content).where(worklist.c.status == "open")
    return [
        KeptAnswer(row.attempt_id, date.fromisoformat(day[0]), row.content)
        for row in transaction.connection.execute(query)
        if row.content and (day := re.search(r"\d{4}-\d\d-\d\d$", row.good_for))
    ]


def put(transaction: Transaction, heading: Heading, *, is_for_good: bool, **columns: object) -> None:
    """Store an attempt's row. `columns` are those that the heading lacks: `person_id`, `content` and `log`."""
    values = {**heading._asdict(), **columns, "good_for": _mark(transaction, is_for_good)}
    transaction.connection.execute(worklist.delete().where(worklist.c.attempt_id == heading.attempt_id))
    transaction.connection.execute(worklist.insert(), values)
    transaction.uncached_people.clear()


def mark_open_stale(transaction: Transaction) -> None:
    """Call this after a change to a whole trial. An attempt that has ended keeps the rules that it ended under."""
    transaction.connection.execute(worklist.delete().where(~worklist.c.good_for.endswith(_FOR_GOOD)))


def start_afresh(transaction: Transaction) -> None:
    transaction.connection.execute(worklist.delete())


def _mark(transaction: Transaction, is_for_good: bool) -> str:
    return f"{edition()} {transaction.now.tzinfo} {_FOR_GOOD if is_for_good else transaction.now.date()}"


def _is_current(transaction: Transaction) -> ColumnElement[bool]:
    return worklist.c.good_for.in_([_mark(transaction, is_for_good) for is_for_good in (False, True)])


def _texts(transaction: Transaction, column: str, condition: ColumnElement[bool]) -> dict[int, str]:
    """The JSON is left as text, because pydantic builds objects from text faster than `json` builds dictionaries."""
    query = select(worklist.c.attempt_id, cast(worklist.c[column], Text)).where(condition)
    return dict(transaction.connection.execute(query).all())
