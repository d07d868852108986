"""Entering facts: answers to questions, which belong to one attempt, and test results, which belong to the person.

Throughout, `raw` is what a case file would hold: a bare value, or a mapping with its details.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, quoted, suggestion
from criteria.base.messages import tr
from criteria.cases.entries import Entry, read_entry
from criteria.cases.sheets import Sheet
from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.actions.editing import Editor, Value, When, editing
from screener.base.errors import Refused
from screener.queries.offers import offered_answers
from screener.record.dossiers import load_dossier
from screener.record.terms import EntryKind


@dataclass(frozen=True)
class LabDefaults:
    unit: str
    low: str
    high: str


class Facts(WorkspacePart):
    """Each write returns the id of the entry that is now in force."""

    def add(self, attempt_id: int, key: str, raw: object, *, as_of: When | None = None, seen: int | None = None) -> int:
        """Adds a first entry or a repeat. An undated answer takes `as_of` or today, but a result must have its date."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.FACT, key)
            entry = _read(editor, key, raw)
            if entry.date is None and not entry.fact.is_result:
                entry = replace(entry, date=editor.day(as_of or editor.work.today))
            return add_fact(editor, entry)

    def correct(self, attempt_id: int, entry_id: int, raw: object, reason: str = "", *, seen: int | None = None) -> int:
        """The old date stays unless one is given. Filling in `pending` or a sheet's open items needs no reason."""
        with editing(self._context, attempt_id) as editor:
            old = editor.entry(entry_id, EntryKind.FACT)
            editor.require_seen(seen, EntryKind.FACT, old.key)
            entry = _read(editor, old.key, raw)
            entry = replace(entry, date=entry.date or editor.day(old.happened_on))
            completes = partial(_completes, editor, old.key)
            return editor.revise(old, entry.as_raw(), _checked_date(editor, entry), reason, completes)

    def withdraw(self, attempt_id: int, entry_id: int, reason: str = "") -> None:
        with editing(self._context, attempt_id) as editor:
            old = editor.entry(entry_id, EntryKind.FACT)
            editor.revise(old, None, old.happened_on, reason, partial(_completes, editor, old.key))

    def confirm_offered(self, attempt_id: int, keys: Iterable[str], *, as_of: When | None = None) -> None:
        """Give the same answers as in the person's earlier attempt. They are new entries, dated now."""
        with editing(self._context, attempt_id) as editor:
            offers = offered_answers(editor.work, editor.dossier)
            for key in dict.fromkeys(keys):
                if key not in offers:
                    raise Refused(tr("No earlier answer is on offer for this question."))
                add_fact(editor, replace(offers[key].entry, date=editor.day(as_of or editor.work.today)))

    def last_used(self, attempt_id: int, key: str) -> LabDefaults | None:
        """The unit and limits of this person's last result of a test.

        Limits depend on sex, age and laboratory, so another patient's are never offered. Nor are those in a voided
        attempt, which may have been opened for the wrong person.
        """
        with self._context.reading(Permission.RECORD) as work:
            dossier = load_dossier(work, attempt_id)
        voided = {each.attempt.id for each in (dossier, *dossier.others) if each.voiding}
        rows = [row for row in dossier.current_of(EntryKind.FACT, key) if row.attempt_id not in voided]
        for row in sorted(rows, key=lambda row: (row.happened_on, row.id), reverse=True):
            entry = read_entry(dossier.protocol.catalog.facts[key], row.value)
            if entry and not entry.is_pending:
                return LabDefaults(*(str(entry.as_raw().get(name, "")) for name in ("unit", "low", "high")))
        return None


def add_fact(editor: Editor, entry: Entry) -> int:
    fact = entry.fact
    return editor.add(EntryKind.FACT, fact.key, entry.as_raw(), _checked_date(editor, entry), shared=fact.is_result)


def _read(editor: Editor, key: str, raw: object) -> Entry:
    facts = editor.protocol.catalog.facts
    if key not in facts:
        raise InputError(tr("The key {key} is not known.", key=quoted(key)), suggestion(key, facts))
    entry = read_entry(facts[key], raw)
    if entry is None:
        raise InputError(tr("There is no answer to save."), tr("Give one, or withdraw the entry."))
    return entry


def _completes(editor: Editor, key: str, old: Value, new: Value) -> bool:
    """Whether `new` only fills in a pending result, or items of a score sheet that were still open."""
    before, after = _read(editor, key, old), _read(editor, key, new)
    was, now = before.value, after.value
    if not (isinstance(was, Sheet) and isinstance(now, Sheet)):
        return before.is_pending
    keeps_items = set(was.present) <= set(now.present) and set(was.absent) <= set(now.absent)
    keeps_details = was.total in (None, now.total) and before.source in ("", after.source) and before.date == after.date
    return keeps_items and keeps_details


def _checked_date(editor: Editor, entry: Entry) -> str:
    if entry.date is None:
        raise InputError(tr("A result needs its date."), tr("Give the day it was collected."), place=("date",))
    if isinstance(entry.value, PartialDate):
        editor.past_day(entry.value)
    return editor.past_day(entry.date).iso()
