"""Changes to the medication list, which belongs to the person and so is the same in all of their attempts.

A rule such as "no steroids in the last week" can pass only if the list is known to be complete, so someone must also
record a *review* of the list, which says that it was on that day.

Throughout, `raw` is a row as a case file would hold it, and each write returns the ids of the entries now in force.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from criteria.base.citations import Citation
from criteria.base.errors import InputError
from criteria.base.messages import msg, tr
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED
from criteria.base.text import folded
from criteria.cases.case import MAX_MEDICATION_ROWS
from criteria.cases.dose_changes import Change, last_dose_of, revised, with_plan_marked
from criteria.cases.medications import Medication, entered_medication, read_medication
from criteria.catalog.catalog import Catalog
from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.actions.editing import Editor, Value, When, editing
from screener.base.errors import Refused
from screener.record.terms import EntryKind
from screener.store.drug_classes import classed_rows
from screener.store.rows import EntryRow


class EarlierClasses:
    def __init__(self, rows: Iterable[Value]) -> None:
        self._latest = {folded(row["drug"]): str(row["class"]) for row in rows}

    def offer_for(self, name: str, catalog: Catalog) -> str:
        """The class last given to a drug that the catalog does not know. Empty if there is none that this trial has."""
        given = self._latest.get(folded(name), "")
        return given if given in catalog.drugs.classes and catalog.drugs.find(name) is None else ""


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

    def change(
        self,
        attempt_id: int,
        entry_id: int,
        change: Change,
        reason: str = "",
        *,
        seen: int | None = None,
        cites: Citation | None = None,
    ) -> list[int]:
        """Stops a drug, changes its dose or tapers it. Returns the ids of the rows that this adds.

        That is news, and needs no reason, unless it overturns what was recorded as having happened.
        """
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.MEDICATION, MEDICATIONS)
            chosen, catalog = editor.entry(entry_id, EntryKind.MEDICATION), editor.protocol.catalog
            today = editor.work.today
            current = editor.dossier.current_of(EntryKind.MEDICATION)
            entries = {read_medication(each.value, catalog): each for each in current}
            row = next(row for row, entry in entries.items() if entry.id == chosen.id)
            revision = revised(list(entries), row, change, catalog, today, cites)
            for old, new in revision.replaced.items():
                value, day = _stored(new, today) if new else (None, entries[old].happened_on)
                if old.start and old.start.first > today:
                    dropped = "" if new else msg("This planned step was dropped when the course was changed")
                    editor.update(entries[old], value, day, reason or dropped)
                else:
                    editor.revise(entries[old], value, day, reason, partial(_gives_last_dose, editor))
            return _add_all(editor, revision.added, dropped=list(revision.replaced.values()).count(None))

    def earlier_classes(self) -> EarlierClasses:
        """The classes that users gave to drugs, for any candidate. They are to be offered, and never just applied."""
        with self._context.reading(Permission.RECORD) as work:
            return EarlierClasses(classed_rows(work.rows, work.user.visible_trials))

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


def _add_all(editor: Editor, rows: Sequence[Medication], dropped: int = 0) -> list[int]:
    if len(editor.dossier.current_of(EntryKind.MEDICATION)) - dropped + len(rows) > MAX_MEDICATION_ROWS:
        cause = tr("A medication list holds at most {count} rows.", count=MAX_MEDICATION_ROWS)
        raise InputError(cause, tr("Leave out the oldest."))
    return [add_medication(editor, row, editor.work.today) for row in rows]


def add_review(editor: Editor, when: When) -> int:
    day = editor.past_day(when).iso()
    return editor.add(EntryKind.MEDICATIONS_REVIEWED, MEDICATIONS_REVIEWED, {"date": day}, day)


def _change(editor: Editor, old: EntryRow, raw: object, reason: str) -> int:
    catalog = editor.protocol.catalog
    before, row = read_medication(old.value, catalog), read_medication(raw, catalog)
    # A steroid that was marked as study treatment before the catalog knew it must still be able to take a last dose.
    if not (before.study_treatment and before.is_dosed and before.identity == row.identity):
        row = entered_medication(raw, catalog)
    row = replace(row, cites=row.cites or before.cites)
    return editor.revise(old, *_stored(row, editor.work.today), reason, partial(_gives_last_dose, editor))


def _gives_last_dose(editor: Editor, old: Value, new: Value) -> bool:
    before, after = (read_medication(each, editor.protocol.catalog) for each in (old, new))
    # The last dose may have been read in a later document.
    as_before = replace(after, stop=before.stop, ongoing=before.ongoing, planned=before.planned, cites=before.cites)
    return (before.planned or before.stop is None) and as_before.as_raw() == before.as_raw()


def _stored(row: Medication, today: date) -> tuple[Value, str]:
    """The value to store, and the day under which the row is filed."""
    if row.planned and last_dose_of(row) is None:
        raise InputError(tr("Only a dated last dose can be planned."), tr("Give its date."), place=("stop",))
    return with_plan_marked(row, today).as_raw(), row.start.iso() if row.start else today.isoformat()
