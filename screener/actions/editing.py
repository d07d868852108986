"""What every change to an attempt has in common: how entries are appended, and how its flags follow.

An entry can be replaced in two ways. An *update* says that things have moved on, as when a plan changes or a pending
result arrives. A *correction* says that the old entry was wrong, so it needs a reason, and it supersedes each signed
decision that rested on the old value. Withdrawing an entry is either of these with no new value.

A flag asks an investigator to look at something. Most are not raised by any one action: after every change to a
person's record, `follow_up` compares the conditions that the record shows with the flags that it has.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from datetime import date
from itertools import takewhile
from typing import Any

from criteria.base.citations import CITES, Citation, read_citation
from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError
from criteria.base.messages import Message, msg, tr
from screener.accounts.context import Context, Work
from screener.accounts.roles import Permission
from screener.base.audit_actions import Action
from screener.base.errors import Conflict, ReasonRequired, Refused
from screener.record.corrections import WouldSupersede, decisions_superseded
from screener.record.deviations import FlagCondition, against_other_attempts, fed_by_voided, possible_deviations
from screener.record.documents import documents_of, leads_to_a_page
from screener.record.dossier import Dossier, substance
from screener.record.dossiers import about, dossiers_of_person, load_dossier
from screener.record.terms import EntryKind, FlagKind
from screener.record.wording import entry_subject, flag_message, why_it_ended
from screener.store.rows import AttemptRow, EntryRow, FlagRow, ResolutionRow

When = date | PartialDate | str
Value = dict[str, Any]
Completes = Callable[[Value, Value], bool]
"""Whether the second value only fills in what the first left open."""

# The reason that is recorded when users mend their own slips of today, for which they need not give one.
ENTRY_ERROR = msg("Entry error")

# The people whose records an enclosing `editing` block has open, each with the workspace that they are in.
_being_edited = ContextVar[frozenset[tuple[Context, int]]]("being_edited", default=frozenset())


class Editor:
    """Writes the entries of one action. Its `dossier` stays the record as the action found it."""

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

    def require_seen(self, seen: int | None, kind: EntryKind | None = None, key: str | None = None) -> None:
        """Refuses if this field has changed since `seen`, the revision that the user had before them.

        With no field given, it refuses if anything has changed on which a signature depends. A remark, such as a
        citation, is no such change.
        """
        of_field = [entry for entry in reversed(self.dossier.entries) if entry.kind == kind and entry.key == key]
        for row in filter(self.dossier.is_news, of_field) if kind else self.dossier.grounds:
            if seen is not None and row.audit_id > seen:
                raise Conflict(row.recorded_by)

    def entry(self, entry_id: int, *kinds: EntryKind) -> EntryRow:
        """The entry, which must be of one of these kinds and still be in force."""
        for entry in self.dossier.entries:
            if entry.supersedes == entry_id:
                raise Conflict(entry.recorded_by)
        for entry in self.dossier.current:
            if entry.id == entry_id and entry.kind in kinds:
                return entry
        raise Refused(tr("This candidate has no such entry."))

    def add(self, kind: EntryKind, key: str, value: Value, happened_on: str, *, shared: bool = False) -> int:
        self.require_open()
        row = EntryRow(
            person_id=self.attempt.person_id,
            attempt_id=self.attempt.id,
            shared=shared,
            kind=kind,
            key=key,
            value=value,
            happened_on=happened_on,
            supersedes=None,
            reason="",
        )
        return self._append(Action.ENTERED, row, None, "")

    def update(self, old: EntryRow, value: Value | None, happened_on: str, reason: str | Message = "") -> int:
        """The old entry was right when it was made, as a plan is: no reason is needed, and no signature falls."""
        return self._replace(Action.UPDATED, old, value, happened_on, _trimmed(reason))

    def correct(
        self, old: EntryRow, value: Value | None, happened_on: str, reason: str | Message, *, needs_reason: bool = False
    ) -> int:
        """With no value, this withdraws the entry. With `needs_reason`, even a slip of today must be explained."""
        if value == old.value:
            return old.id
        if _only_adds_remarks(old.value, value):
            return self.update(old, value, happened_on, reason)
        falling = decisions_superseded(dossiers_of_person(self.work.rows, old.person_id), old, value)
        reason = _trimmed(reason)
        if falling and not reason:
            raise WouldSupersede(falling)
        if not reason and (needs_reason or not self._is_own_unsigned_of_today(old)):
            raise ReasonRequired
        action = Action.CORRECTED if value else Action.WITHDRAWN
        entry_id = self._replace(action, old, value, happened_on, reason or ENTRY_ERROR)
        for dossier, decision in falling:
            message = msg(
                "{checkpoint}: “{label}” was corrected after signing. A new decision is needed.",
                checkpoint=dossier.pathway.label(decision.checkpoint),
                label=entry_subject(dossier.protocol, old.kind, old.key),
            )
            condition = FlagCondition(f"superseded:{decision.id}", message, decision.id)
            raise_flag(self.work, dossier.attempt, FlagKind.SUPERSEDED, condition)
        return entry_id

    def revise(self, old: EntryRow, value: Value | None, happened_on: str, reason: str, completes: Completes) -> int:
        """An update if it only fills in what was open, and otherwise a correction."""
        if value and old.value and completes(old.value, value):
            return self.update(old, value, happened_on, reason)
        # A user may correct their own entry of today without a reason. But if today's entry only filled gaps in an
        # older one, changing the older values does need a reason.
        older = next((row.value for row in self.dossier.lineage(old.id) if not self.work.made_today(row)), None)
        is_older = bool(older and old.value and completes(older, old.value) and not (value and completes(older, value)))
        return self.correct(old, value, happened_on, reason, needs_reason=is_older)

    def _is_own_unsigned_of_today(self, entry: EntryRow) -> bool:
        """Whether this user made the entry today, and no signature in any of the person's attempts covers it."""
        decisions = (row for attempt in (self.dossier, *self.dossier.others) for row in attempt.decisions)
        signed = {entry_id for row in decisions for entry_id in row.entry_ids}
        lineage = list(self.dossier.lineage(entry.id))
        # Saying today where an older value was read does not make the value one's own.
        alike = takewhile(lambda row: substance(row.value) == substance(entry.value), lineage)
        return all(map(self.work.made_today, (entry, *alike))) and all(row.id not in signed for row in lineage)

    def _replace(self, action: Action, old: EntryRow, value: Value | None, happened_on: str, why: str | Message) -> int:
        if value == old.value:
            return old.id
        # Keep the old row's attempt, even when editing from another attempt. Anyone who can see the old value then also
        # sees its correction.
        row = replace(old, value=value, happened_on=happened_on, supersedes=old.id, reason=str(why))
        return self._append(action, row, old.value, why)

    def _append(self, action: Action, row: EntryRow, old: Value | None, reason: str | Message) -> int:
        if (cited := (row.value or {}).get(CITES)) and cited != (old or {}).get(CITES):
            self._require_page(read_citation(cited))
        # The audit entry shows the value, and this trial's monitors may not see another's result that it never reads.
        owners = (other.attempt for other in self.dossier.others if other.attempt.id == row.attempt_id)
        attempt = self.attempt if self.dossier.bears(row) else next(owners, self.attempt)
        event = about(attempt, action, field=f"{row.kind}:{row.key}", old=old, new=row.value, reason=reason)
        with self.work.audited(event) as change:
            return change.add(self._with_unseen_class(row)).id

    def _with_unseen_class(self, row: EntryRow) -> EntryRow:
        """A drug may have a class that only another trial declares. It is not shown here, so an edit must keep it."""
        stored, shown = (
            next((each.value or {} for each in rows if each.id == row.supersedes), {})
            for rows in (self.dossier.recorded, self.dossier.entries)
        )
        if row.value and "class" in stored and "class" not in shown and row.value["drug"] == stored["drug"]:
            return replace(row, value={"class": stored["class"], **row.value})
        return row

    def _require_page(self, citation: Citation | None) -> None:
        if citation and not leads_to_a_page(documents_of(self.work.rows, self.attempt.person_id), citation):
            raise Refused(tr("This candidate's documents have no such page: {page}.", page=citation.message))


def _only_adds_remarks(old: Value | None, new: Value | None) -> bool:
    """Whether the new value keeps all of the old, and adds only such things as where it was read."""
    return bool(old and new and old.items() <= new.items() and substance(old) == substance(new))


def _trimmed(reason: str | Message) -> str | Message:
    return reason.strip() if isinstance(reason, str) else reason


@contextmanager
def editing(context: Context, attempt_id: int, permission: Permission = Permission.RECORD) -> Iterator[Editor]:
    """One transaction on an attempt, at the end of which the person's flags are brought up to date.

    Blocks on the same person may be nested, to make many edits at once. Only the outermost then looks at the flags.
    """
    with context.writing(permission) as work:
        editor = Editor(work, load_dossier(work, attempt_id))
        if editor.dossier.voiding:
            raise Refused(tr("This record was voided and cannot be changed."))
        person, enclosing = (context, editor.attempt.person_id), _being_edited.get()
        token = _being_edited.set(enclosing | {person})
        try:
            yield editor
        finally:
            _being_edited.reset(token)
        if person not in enclosing:
            follow_up(work, editor.attempt.person_id)


def raise_flag(work: Work, attempt: AttemptRow, kind: FlagKind, condition: FlagCondition) -> FlagRow:
    """The sentence is stored too, for whoever reads an export. The app shows the message, and compares only causes."""
    flag = FlagRow(
        attempt_id=attempt.id,
        kind=kind,
        cause=condition.cause,
        decision_id=condition.decision_id,
        message=str(condition.message),
        message_data=condition.message.as_raw(),
    )
    with work.audited(about(attempt, Action.FLAGGED, new=condition.message)) as change:
        return change.add(flag)


def resolve_flag(work: Work, attempt: AttemptRow, flag: FlagRow, note: str | None = None) -> None:
    """`note` is what an investigator says of it. Without one, the flag is recorded as having ended by itself."""
    reason = why_it_ended(flag) if note is None else note
    with work.audited(about(attempt, Action.FLAG_RESOLVED, old=flag_message(flag), reason=reason)) as change:
        change.add(ResolutionRow(attempt_id=attempt.id, flag_id=flag.id, automatic=note is None, note=str(reason)))


def follow_up(work: Work, person_id: int) -> None:
    """Results belong to the person, so a change in one attempt can raise or end a flag in another."""
    dossiers = dossiers_of_person(work.rows, person_id)
    voided = {dossier.attempt.id for dossier in dossiers if dossier.voiding}
    for dossier in (each for each in dossiers if not each.voiding):
        # If entries contradict each other, such as a relapse before its remission, this raises and undoes the change.
        dossier.unjudged_case(dossier.checkpoint, work.today)
        _review(work, dossier, FlagKind.DEVIATION, possible_deviations(dossier))
        _review(work, dossier, FlagKind.OTHER_ATTEMPT, against_other_attempts(dossier))
        _review(work, dossier, FlagKind.VOIDED_SOURCE, fed_by_voided(dossier, voided))


def _review(work: Work, dossier: Dossier, kind: FlagKind, conditions: Iterable[FlagCondition]) -> None:
    """Makes the flags of one kind match these conditions. One that an investigator resolved is not raised again."""
    found = {condition.cause: condition for condition in conditions}
    for flag in dossier.open_flags:
        if flag.kind == kind and flag.cause not in found:
            resolve_flag(work, dossier.attempt, flag)
    answered = [flag for flag in dossier.flags if flag.id in dossier.resolved_with_a_note]
    known = {flag.cause for flag in (*dossier.open_flags, *answered) if flag.kind == kind}
    for cause, condition in found.items():
        if cause not in known:
            raise_flag(work, dossier.attempt, kind, condition)
