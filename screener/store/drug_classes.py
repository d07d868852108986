"""Finding the medication rows to which someone gave a class."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Text, exists, select, type_coerce

from criteria.base.statuses import MEDICATIONS
from screener.store.rows import AttemptRow, EntryRow, VoidingRow
from screener.store.tables import RECORD_TABLES
from screener.store.transaction import Transaction


def classed_rows(transaction: Transaction, trials: Collection[str] | None) -> list[dict[str, Any]]:
    """The values of those in force, oldest first. `trials` leaves out what was entered for any other trial.

    Few rows have a class, so the database picks them out by their text, and only those are parsed.
    """
    entries, attempts, voidings = (RECORD_TABLES[each] for each in (EntryRow, AttemptRow, VoidingRow))
    later = entries.alias()
    query = select(entries.c.value).where(
        entries.c.key == MEDICATIONS,
        type_coerce(entries.c.value, Text).contains('"class":'),
        ~exists().where(later.c.supersedes == entries.c.id),
        entries.c.attempt_id.not_in(select(voidings.c.attempt_id)),
    )
    if trials is not None:
        query = query.where(entries.c.attempt_id.in_(select(attempts.c.id).where(attempts.c.protocol_id.in_(trials))))
    return [value for value in transaction.connection.scalars(query.order_by(entries.c.id)) if "class" in value]
