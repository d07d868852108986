"""Changes to the medication list, which belongs to the person and so is the same in all of their attempts.

A rule such as "no steroids in the last week" can pass only if the list is known to be complete, so someone must also
record a *review* of the list, which says that it was on that day.

Throughout, `raw` is a row as a case file would hold it, and each write returns the ids of the entries now in force.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED
from criteria.cases.case import MAX_MEDICATION_ROWS
from criteria.cases.medications import Medication, entered_medication, read_medication
from screener.accounts.context import WorkspacePart
from screener.actions.editing import Editor, Value, When, editing
from screener.base.errors import Refused
from screener.record.terms import EntryKind
from screener.store.rows import EntryRow


class Medications(WorkspacePart):
    def add(self, attempt_id: int, raw: object, *, seen: int | None = None) -> int:
        return self.add_all(attempt_id, [raw], seen=seen)[0]

    def add_all(self, attempt_id: int, raws: Iterable[object], *, seen: int | None = None) -> list[int]:
        """Adds all of these rows, or none of them."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.MEDICATION, MEDICATIONS)
            return _add_all(editor, [entered_medication(raw, editor.protocol.catalog) for raw in raws])

    def correct(self, attempt_id: int, entry_id: int, raw: object, reason: str = "") -> int:
        """Changing only a last dose that was still open or planned is news and not a mistake: it needs no reason."""
        with editing(self._context, attempt_id) as editor:
            return _change(editor, editor.entry(entry_id, EntryKind.MEDICATION), raw, reason)

    def confirm_last_dose(self, attempt_id: int, entry_id: int) -> int:
        """Records that the last dose was taken as planned."""
        with editing(self._context, attempt_id) as editor:
            old = editor.entry(entry_id, EntryKind.MEDICATION)
            row = read_medication(old.value, editor.protocol.catalog)
            if not (row.planned and (last := row.stop or row.start)):
                raise Refused(tr("This row has no planned last dose to confirm."))
            editor.past_day(last)
            return _change(editor, old, replace(row, planned=False).as_raw(), "")

    def withdraw(self, attempt_id: int, entry_id: int, reason: str = "") -> None:
        """Withdraws a row, or a review of the list."""
        with editing(self._context, attempt_id) as editor:
            old = editor.entry(entry_id, EntryKind.MEDICATION, EntryKind.MEDICATIONS_REVIEWED)
            if old.kind == EntryKind.MEDICATION:
                editor.revise(old, None, old.happened_on, reason, partial(_gives_last_dose, editor))
            else:
                editor.correct(old, None, old.happened_on, reason)

    def mark_reviewed(self, attempt_id: int, when: When | None = None, *, seen: int | None = None) -> int:
        """Records that the list was complete on that day, which is today unless given."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.MEDICATION, MEDICATIONS)
            return add_review(editor, when or editor.work.today)


def add_medication(editor: Editor, row: Medication, as_of: date) -> int:
    return editor.add(EntryKind.MEDICATION, MEDICATIONS, *_stored(row, as_of), shared=True)


def _add_all(editor: Editor, rows: Sequence[Medication]) -> list[int]:
    if len(editor.dossier.current_of(EntryKind.MEDICATION)) + len(rows) > MAX_MEDICATION_ROWS:
        cause = tr("A medication list holds at most {count} rows.", count=MAX_MEDICATION_ROWS)
        raise InputError(cause, tr("Leave out the oldest."))
    return [add_medication(editor, row, editor.work.today) for row in rows]


def add_review(editor: Editor, when: When) -> int:
    day = editor.past_day(when).iso()
    return editor.add(EntryKind.MEDICATIONS_REVIEWED, MEDICATIONS_REVIEWED, {"date": day}, day)


def _change(editor: Editor, old: EntryRow, raw: object, reason: str) -> int:
    stored = _stored(entered_medication(raw, editor.protocol.catalog), editor.work.today)
    return editor.revise(old, *stored, reason, partial(_gives_last_dose, editor))


def _gives_last_dose(editor: Editor, old: Value, new: Value) -> bool:
    before, after = (read_medication(each, editor.protocol.catalog) for each in (old, new))
    same_but_for_stop = replace(after, stop=before.stop, ongoing=before.ongoing, planned=before.planned).as_raw()
    return (before.planned or before.stop is None) and same_but_for_stop == before.as_raw()


def _stored(row: Medication, today: date) -> tuple[Value, str]:
    """The value to store, and the day under which the row is filed."""
    last = row.stop or (row.start if row.schedule.is_once and not row.ongoing else None)
    if row.planned and last is None:
        raise InputError(tr("Only a dated last dose can be planned."), tr("Give its date."), place=("stop",))
    # A last dose in the future is marked as planned. Otherwise it would count as taken once its day had gone by.
    if last and last.first > today:
        row = replace(row, planned=True)
    return row.as_raw(), row.start.iso() if row.start else today.isoformat()
