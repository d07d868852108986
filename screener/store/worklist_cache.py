"""The worklist's rows, kept so that showing it need not assess every candidate. All of it can be rebuilt.

A row is good for one day, or for good once the calendar can no longer change it. A write marks the rows of the
person whom it concerns as stale, in its own transaction. A row that another version of the app worked out is stale
too, since a corrected version may decide otherwise.
"""

import re
from collections.abc import Collection, Mapping
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select

from screener.store.rows import AttemptRow
from screener.store.tables import RECORD_TABLES, worklist
from screener.store.transaction import Transaction

_FOR_GOOD = "always"
LAST_ID = 10**10 - 1


def position(active: bool, deadline: date | None, attempt_id: int) -> str:
    """Sorts active rows first, then by deadline, then newest first."""
    return f"{int(not active)} {deadline or date.max} {LAST_ID - attempt_id:010}"


def good_for(app_version: str, day: date | None) -> str:
    """The mark of a row that holds for this day; or, with no day, for good."""
    return f"{app_version} {day or _FOR_GOOD}"


def add(transaction: Transaction, attempt: AttemptRow) -> None:
    """Nothing is left to do here. It goes once its callers have."""


def mark_stale(transaction: Transaction, person_id: int) -> None:
    """Nothing is left to do here. It goes once its callers have."""


def mark_open_stale(transaction: Transaction) -> None:
    transaction.connection.execute(worklist.delete().where(~worklist.c.good_for.endswith(_FOR_GOOD)))


def start_afresh(transaction: Transaction) -> None:
    transaction.connection.execute(worklist.delete())


def stale_ids(transaction: Transaction, app_version: str, today: date) -> list[int]:
    marks = good_for(app_version, today), good_for(app_version, None)
    current = select(worklist.c.attempt_id).where(worklist.c.good_for.in_(marks))
    return list(transaction.connection.scalars(select(RECORD_TABLES[AttemptRow].c.id).except_(current)))


def put(transaction: Transaction, attempt_id: int, values: Mapping[str, Any]) -> None:
    transaction.connection.execute(worklist.delete().where(worklist.c.attempt_id == attempt_id))
    transaction.connection.execute(worklist.insert(), {"attempt_id": attempt_id, **values})
    transaction.uncached_people.clear()


class KeptAnswer(NamedTuple):
    attempt_id: int
    day: date
    content: dict[str, Any]


def kept_answers(transaction: Transaction) -> list[KeptAnswer]:
    """What the cache says of each open attempt and for which day, whichever edition of the app worked it out."""
    query = select(worklist.c.attempt_id, worklist.c.good_for, worklist.c.content).where(worklist.c.status == "open")
    return [
        KeptAnswer(row.attempt_id, date.fromisoformat(day[0]), row.content)
        for row in transaction.connection.execute(query)
        if row.content and (day := re.search(r"\d{4}-\d\d-\d\d$", row.good_for))
    ]


def page(
    transaction: Transaction,
    equal: Mapping[str, Any],
    *,
    words: Collection[str],
    search_identities: bool,
    trials: Collection[str] | None,
    offset: int,
    limit: int,
) -> tuple[list[dict[str, Any]], int]:
    """The contents of one page, soonest deadline first, and how many rows match in all."""
    conditions: list[ColumnElement[bool]] = [worklist.c[name] == value for name, value in equal.items()]
    if trials is not None:
        conditions.append(worklist.c.protocol_id.in_(list(trials)))
    for word in words:
        found = worklist.c.number_text.contains(word, autoescape=True)
        if search_identities:
            found |= worklist.c.identity_text.contains(word, autoescape=True)
        conditions.append(found)
    chosen = select(worklist.c.attempt_id).where(*conditions).order_by(worklist.c.position).offset(offset).limit(limit)
    query = (
        select(worklist.c.content)
        .where(worklist.c.attempt_id.in_(chosen.correlate(None)))
        .order_by(worklist.c.position)
    )
    total = transaction.connection.scalar(select(func.count()).select_from(worklist).where(*conditions))
    return list(transaction.connection.scalars(query)), total or 0
