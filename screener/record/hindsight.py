"""A past day as it looks now: the record of that day, with all that has since been learned about it.

What was entered later falls into two kinds. A late result, a correction or a withdrawal is about that day, and is taken
in. A newer result, a moved plan or a drug begun afterwards is about the time since, and is left out.
"""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from criteria.base.date_text import read_date
from screener.record.dossier import Dossier, is_plan, substance
from screener.record.terms import EntryKind
from screener.store.rows import EntryRow, Row

StoredValue = Mapping[str, Any]

# The details of a medication row that say when it ends. They are often filled in long after the rest.
END_OF_A_ROW = ("stop", "planned")


def in_hindsight(dossier: Dossier, row: Row, day: date) -> Dossier:
    """The record just before `row` was added, together with what has been learned about `day` since.

    If nothing has been, this is the very object that `dossier.before(row)` gives, with its assessments already made.
    """
    then = dossier.before(row)
    rows = (old if new is row or _is_about_later(old, new, day) else new for old, new in dossier.pairs_since(then))
    known = [each for each in rows if each and each.value]
    if not dossier.others and {each.id for each in known} == {each.id for each in then.current}:
        return then
    return replace(then, others=dossier.others).with_entries(known)


def _is_about_later(then: EntryRow | None, now: EntryRow, day: date) -> bool:
    """Whether what became of an entry after signing tells nothing new about the day that was signed for."""
    if then is now or now.kind in (EntryKind.JUDGMENT, EntryKind.ENROLLMENT):
        return True
    if then and substance(then.value) == substance(now.value):
        return True
    if now.kind == EntryKind.MILESTONE:
        return _is_only_a_plan(then, now, day)
    if now.kind == EntryKind.MEDICATION:
        return is_later_treatment(then.value if then else None, now.value, day)
    return all(read_date(row.happened_on).first > day for row in (then, now) if row)


def _is_only_a_plan(then: EntryRow | None, now: EntryRow, day: date) -> bool:
    """Plans are expected to move. Only a step that turns out to have been done by that day changes the day."""
    if then and not is_plan(then):
        return False
    is_as_planned = then is not None and then.happened_on == now.happened_on
    return not now.value or is_plan(now) or is_as_planned or read_date(now.happened_on).first > day


def is_later_treatment(then: StoredValue | None, now: StoredValue | None, day: date) -> bool:
    """Whether two states of a medication row differ only in what happens after that day."""

    def begins_later(row: StoredValue | None) -> bool:
        return row is None or ("start" in row and read_date(row["start"]).first > day)

    def runs_on(row: StoredValue | None) -> bool:
        stop = (row or {}).get("stop")
        return stop is not None and (stop == "ongoing" or read_date(stop).first >= day)

    only_the_end_differs = substance(then, *END_OF_A_ROW) == substance(now, *END_OF_A_ROW)
    was_open = then is not None and (then.get("stop") == "ongoing" or "planned" in then)
    has_only_moved = only_the_end_differs and was_open and runs_on(then) and runs_on(now)
    return has_only_moved or (begins_later(then) and begins_later(now))
