"""Appending entries to an attempt: the rules that every kind of entry shares."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any

from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.accounts.context import Context, Work
from screener.accounts.roles import Permission
from screener.actions.flagging import follow_up, supersede
from screener.base.audit_actions import Action
from screener.base.errors import Conflict, Refused, required_reason
from screener.record.corrections import WouldSupersede, decisions_superseded
from screener.record.dossier import Dossier, substance
from screener.record.dossiers import about, dossiers_of_person, load_dossier
from screener.record.terms import EntryKind
from screener.record.wording import entry_label
from screener.store.rows import AttemptRow, DecisionRow, EntryRow

When = date | PartialDate | str
Value = dict[str, Any]
Completes = Callable[[Value, Value], bool]
"""Whether the second value only fills in what the first left open."""


class Editor:
    """`dossier` is as it was before this edit."""

    def __init__(self, work: Work, dossier: Dossier) -> None:
        self.work = work
        self.dossier = dossier
        self.attempt = dossier.attempt
        self.protocol = dossier.protocol

    def day(self, when: When) -> PartialDate:
        if isinstance(when, str):
            return read_date(when, today=self.work.today)
        return when if isinstance(when, PartialDate) else PartialDate.of(when.year, when.month, when.day)

    def past_day(self, when: When) -> PartialDate:
        day = self.day(when)
        if day.first > self.work.today:
            cause = tr("This date is in the future, where only plans may lie.")
            raise InputError(cause, tr("Correct the date."), place=("date",))
        return day

    def require_open(self) -> None:
        if self.dossier.closure:
            raise Refused(tr("This attempt is closed. Rescreen the candidate, or reopen it if that was a mistake."))

    def require_seen(self, seen: int | None, kind: EntryKind, key: str) -> None:
        """`seen` is the revision that the user had before them."""
        for entry in reversed(self.dossier.entries):
            if seen is not None and entry.audit_id > seen and (entry.kind, entry.key) == (kind, key):
                raise Conflict(entry.recorded_by)

    def entry(self, entry_id: int, *kinds: EntryKind) -> EntryRow:
        """One that is still in force."""
        for entry in self.dossier.entries:
            if entry.supersedes == entry_id:
                raise Conflict(entry.recorded_by)
        for entry in self.dossier.current:
            if entry.id == entry_id and entry.kind in kinds:
                return entry
        raise Refused(tr("This candidate has no such entry."))

    def add(self, kind: EntryKind, key: str, value: Value, happened_on: str, *, shared: bool = False) -> int:
        self.require_open()
        return self._append(Action.ENTERED, kind, key, value, happened_on, shared, None, "")

    def update(self, old: EntryRow, value: Value | None, happened_on: str, reason: str = "") -> int:
        """The old entry was right when it was made, as a plan is: no reason is needed, and no signature falls."""
        return self._replace(Action.UPDATED, old, value, happened_on, reason.strip())

    def correct(
        self, old: EntryRow, value: Value | None, happened_on: str, reason: str, *, needs_reason: bool = False
    ) -> int:
        """With no value, it withdraws the entry. Each signed decision that rested on the old value is superseded."""
        if value == old.value:
            return old.id
        if _only_adds_a_source(old, value):
            return self.update(old, value, happened_on, reason)
        falling = decisions_superseded(dossiers_of_person(self.work.rows, old.person_id), old, value)
        if falling and not reason.strip():
            raise WouldSupersede(falling)
        if not (reason.strip() or needs_reason) and is_entry_error(self.work, self.dossier, old):
            reason = tr("Entry error")
        action = Action.CORRECTED if value else Action.WITHDRAWN
        entry_id = self._replace(action, old, value, happened_on, required_reason(reason))
        for dossier, decision in falling:
            supersede(self.work, dossier.attempt, decision, entry_label(dossier.protocol, old.kind, old.key))
        return entry_id

    def revise(self, old: EntryRow, value: Value | None, happened_on: str, reason: str, completes: Completes) -> int:
        """An update if it only fills in what was open, and otherwise a correction."""
        if value and old.value and completes(old.value, value):
            return self.update(old, value, happened_on, reason)
        # Filling in today does not make the rest of an older entry one's own to change without a reason.
        older = next((row.value for row in self.dossier.lineage(old.id) if not self.work.made_today(row)), None)
        is_older = bool(older and old.value and completes(older, old.value) and not (value and completes(older, value)))
        return self.correct(old, value, happened_on, reason, needs_reason=is_older)

    def _replace(self, action: Action, old: EntryRow, value: Value | None, happened_on: str, reason: str) -> int:
        if value == old.value:
            return old.id
        return self._append(action, old.kind, old.key, value, happened_on, old.shared, old, reason)

    def _append(
        self,
        action: Action,
        kind: str,
        key: str,
        value: Value | None,
        happened_on: str,
        shared: bool,
        old: EntryRow | None,
        reason: str,
    ) -> int:
        row = EntryRow(
            person_id=self.attempt.person_id,
            # A successor stays with the entry that it replaces, so that whoever sees one sees both.
            attempt_id=old.attempt_id if old else self.attempt.id,
            shared=shared,
            kind=kind,
            key=key,
            value=value,
            happened_on=happened_on,
            supersedes=old.id if old else None,
            reason=reason,
        )
        event = about(self.attempt, action, field=f"{kind}:{key}", old=old and old.value, new=value, reason=reason)
        with self.work.audited(event) as change:
            return change.add(row).id


@contextmanager
def editing(context: Context, attempt_id: int, permission: Permission = Permission.RECORD) -> Iterator[Editor]:
    with context.writing(permission) as work:
        editor = Editor(work, load_dossier(work, attempt_id))
        if editor.dossier.voiding:
            raise Refused(tr("This record was voided and cannot be changed."))
        yield editor
        follow_up(work, editor.attempt.person_id)


def _only_adds_a_source(old: EntryRow, value: Value | None) -> bool:
    return "source" not in (old.value or {}) and substance(value) == old.value


def is_entry_error(work: Work, dossier: Dossier, entry: EntryRow) -> bool:
    """The user's own entry of today, on which nothing has been signed in any attempt."""
    if not work.made_today(entry):
        return False
    attempts = [attempt.id for attempt in work.rows.all(AttemptRow, person_id=entry.person_id)]
    signed = {entry_id for row in work.rows.all(DecisionRow, attempt_id=attempts) for entry_id in row.entry_ids}
    return all(earlier.id not in signed for earlier in dossier.lineage(entry.id))
