"""Finding audit entries."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from operator import ge, gt, le, lt

from sqlalchemy import func, select

from screener.store import sqlite
from screener.store.chain import Event, Head, Link, UnreadableValue, read_link
from screener.store.tables import audit
from screener.store.transaction import Transaction


@dataclass(frozen=True)
class AuditFilter:
    login: str | None = None
    actions: Collection[str] = ()
    protocol_id: str | None = None
    since: datetime | None = None
    until: datetime | None = None


def last_id_up_to(transaction: Transaction, entry_id: int) -> int:
    """The highest id that is not above this one, or 0. A trail that was tampered with can have gaps of any length."""
    return transaction.connection.scalar(select(func.max(audit.c.id)).where(audit.c.id <= entry_id)) or 0


def last_id_of(transaction: Transaction, action: str) -> int:
    """0 if the trail has no such entry."""
    query = select(audit.c.id).where(audit.c.action == action).order_by(audit.c.id.desc()).limit(1)
    return transaction.connection.scalar(query) or 0


def last_ids_by_person(transaction: Transaction) -> dict[int, int]:
    """The id of the last entry about each person. Nothing in their record has changed while it stays the same."""
    query = select(audit.c.person_id, func.max(audit.c.id)).where(audit.c.person_id.is_not(None))
    return dict(transaction.connection.execute(query.group_by(audit.c.person_id)).all())


def latest_time(transaction: Transaction, first_id: int, *, ignored_action: str) -> datetime | None:
    """The latest time from this entry on. It need not be the last entry's, since a clock can be put back."""
    query = select(func.max(audit.c.at)).where(audit.c.id >= first_id, audit.c.action != ignored_action)
    latest: datetime | None = None
    # A time that cannot be read says nothing about the clock, and must not stop the sign-in that names its row.
    with suppress(UnreadableValue), sqlite.tolerating_bad_text(transaction.connection):
        latest = transaction.connection.scalar(query)
    return latest


def events_about(transaction: Transaction, person_ids: Collection[int], actions: Collection[str]) -> list[Event]:
    chosen = audit.c.person_id.in_(list(person_ids)), audit.c.action.in_(list(actions))
    rows = transaction.connection.execute(select(audit.c.payload, audit.c.hash).where(*chosen)).all()
    return [read_link(row.payload, row.hash).event for row in rows]


def heads_in_chain(transaction: Transaction, heads: Collection[Head]) -> set[Head]:
    """Those of these heads that the chain has passed through."""
    query = select(audit.c.id, audit.c.hash).where(audit.c.id.in_({head.id for head in heads}))
    with sqlite.tolerating_bad_text(transaction.connection):
        return {Head(*row) for row in transaction.connection.execute(query)}.intersection(heads)


def find_links(
    transaction: Transaction,
    wanted: AuditFilter,
    *,
    person_id: int | None = None,
    field: str | None = None,
    trials: Collection[str] | None = None,
    before: int | None = None,
    after: int | None = None,
    limit: int | None = None,
) -> list[Link]:
    """Newest first. `trials` leaves out what concerns any other trial."""
    query = select(audit.c.id, audit.c.payload, audit.c.hash).order_by(audit.c.id.desc()).limit(limit)
    equal = {"login": wanted.login, "protocol_id": wanted.protocol_id, "person_id": person_id, "field": field}
    query = query.where(*(audit.c[name] == value for name, value in equal.items() if value is not None))
    if wanted.actions:
        query = query.where(audit.c.action.in_(list(wanted.actions)))
    bounds = ((ge, "at", wanted.since), (le, "at", wanted.until), (lt, "id", before), (gt, "id", after))
    query = query.where(*(holds(audit.c[name], bound) for holds, name, bound in bounds if bound is not None))
    if trials is not None:
        query = query.where(audit.c.protocol_id.is_(None) | audit.c.protocol_id.in_(list(trials)))
    # Use the row's own id. If the one in its payload had been tampered with, paging by it would skip entries.
    return [replace(read_link(row.payload, row.hash), id=row.id) for row in transaction.connection.execute(query)]
