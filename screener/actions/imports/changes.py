"""What each imported value would do to one candidate's record.

Entries that have since been corrected or withdrawn are looked at too, so that an old file cannot bring them back.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import NamedTuple

from criteria.base.citations import CITES
from criteria.base.dates import PartialDate
from criteria.base.messages import Message, data_text, joined, msg, tr
from criteria.base.statuses import CONSENT
from criteria.base.truth import FALSE
from criteria.cases.entries import Entry, read_entry
from criteria.wording import phrases
from screener.actions.imports.attachment import Attachment
from screener.base.labelled import Labelled
from screener.importers.labs.report import Reported
from screener.importers.labs.results import ImportedResult, same_collection, same_value
from screener.importers.labs.values import stands_in_for, unread_entry
from screener.importers.names import optional_tests
from screener.importers.referrals.rows import Referral
from screener.record.corrections import WouldSupersede, decisions_superseded
from screener.record.dossier import Dossier
from screener.record.terms import EntryKind
from screener.store.rows import EntryRow


class Effect(Labelled):
    ADD = "add", msg("Add")
    REPLACE = "replace", msg("Replace")
    WITHDRAW = "withdraw", msg("Withdraw")
    CITE = "cite", msg("Add source")  # The value is on record, and only gains the page on which it is printed.
    PRESENT = "present", msg("Already there")
    LEFT_OUT = "left_out", msg("Not taken")

    @property
    def writes(self) -> bool:
        return self not in (Effect.PRESENT, Effect.LEFT_OUT)


class ImportedMilestone(NamedTuple):
    name: str
    label: Message
    day: PartialDate
    is_planned: bool
    form_version: str  # The version of the consent form, if this is consent.


@dataclass(frozen=True, slots=True)
class ImportChange:
    """What becomes of one entry or one milestone. It has neither if a result was not understood."""

    effect: Effect
    entry: Entry | None = None
    milestone: ImportedMilestone | None = None
    note: str = ""
    old: EntryRow | None = None
    reason: Message | str = ""  # Why `old` was wrong. This is empty if it was only pending or incomplete.

    @property
    def label(self) -> str:
        return str(data_text(self.entry.fact.label) if self.entry else self.milestone.label if self.milestone else "")

    @property
    def text(self) -> str:
        return str(phrases.value_text(self.entry)) if self.entry else str(self.milestone.day) if self.milestone else ""


class _StoredEntry(NamedTuple):
    row: EntryRow
    entry: Entry
    is_live: bool


class ExistingEntries:
    """A candidate's entries, with which the values of a file are compared.

    `dossier` is None for a new candidate. `is_repeat` says that this very file has been imported for them before.
    `attachment` is given if the file is kept as a document.
    """

    def __init__(
        self,
        dossier: Dossier | None,
        file_name: str,
        today: date,
        *,
        is_repeat: bool = False,
        attachment: Attachment | None = None,
    ) -> None:
        self._attachment = attachment
        self._dossier, self._file_name, self._today, self._is_repeat = dossier, file_name, today, is_repeat
        self._correction = msg("Corrected by the laboratory, in {file}", file=file_name)
        self._by_key: dict[str, list[_StoredEntry]] = {}
        self._claimed: set[int] = set()  # One line of the file confirms or replaces each of these, so no other may.
        live = {row.id for row in dossier.current} if dossier else set()
        for row in dossier.entries if dossier else ():
            fact = dossier.protocol.catalog.facts.get(row.key) if dossier and row.kind == EntryKind.FACT else None
            if fact and row.value and (entry := read_entry(fact, row.value)):
                self._by_key.setdefault(row.key, []).append(_StoredEntry(row, entry, row.id in live))

    def changes_by_results(self, results: list[ImportedResult]) -> list[ImportChange]:
        for result in results:
            if result.entry and not result.is_cancelled and not result.entry.is_pending:
                same = (each for each in self._at(result.entry) if same_value(each.entry, result.entry))
                self._claimed |= {each.row.id for each in same if each.is_live}
        return list(_once_each([self._by_result(result) for result in results]))

    def changes_by_referral(self, row: Referral) -> Iterator[ImportChange]:
        assert row.case
        today, protocol = self._today, row.case.protocol
        day, place = min(row.own_date or today, today), tr("line {number}", number=row.line)
        for name, when in row.case.dates.items():
            # A procedure that is dated after the row's own day was only a plan when the row was written.
            is_planned = when.first > (day if name in protocol.pathway.procedures else today)
            version = row.consent_version if name == CONSENT else ""
            yield self._milestone(ImportedMilestone(name, protocol.pathway.label(name), when, is_planned, version))
        for entry in (self._sourced(entry, place) for repeats in row.case.entries.values() for entry in repeats):
            if any(isinstance(each, PartialDate) and each.first > today for each in (entry.date, entry.value)):
                yield ImportChange(Effect.LEFT_OUT, entry, note=tr("It is dated in the future."))
            elif not entry.fact.is_result:
                is_dated = bool(entry.date or row.own_date)
                yield self._answer(replace(entry, date=entry.date or PartialDate.on(day)), is_dated)
            elif entry.date:
                yield self._result(entry, is_corrected=False)
            elif entry.fact.key in optional_tests(protocol) and entry.value is not FALSE:
                printed = phrases.with_unit(str(entry.as_raw().get("value", "")), entry.unit.name)
                note = tr("It has no date, so it is kept as pending until you give one.")
                yield self._undated(self._sourced(unread_entry(entry.fact, printed), place), printed, note)
            else:
                yield ImportChange(Effect.LEFT_OUT, entry, note=tr("It has no date. Give one for the undated results."))

    def _undated(self, stand_in: Entry, printed: str, note: str) -> ImportChange:
        """A test that may be positive must not count as never done, so it is entered as pending from today."""
        entry = replace(stand_in, date=PartialDate.on(self._today))
        stored = [each.entry for each in self._by_key.get(entry.fact.key, ())]
        is_known = any(each.cites == entry.cites if entry.cites else stands_in_for(each, printed) for each in stored)
        return ImportChange(Effect.PRESENT if is_known else Effect.ADD, entry, note=note)

    def _sourced(self, entry: Entry, place: str) -> Entry:
        return replace(entry, source=", ".join(filter(None, (entry.source[:1000], self._file_name, place))))

    def _traced(self, entry: Entry, reported: Reported) -> Entry:
        """A page takes the place of all other words on the source, such as what a stand-in quotes from the file."""
        if self._attachment:
            return replace(entry, source="", cites=self._attachment.citation_of(reported))
        return self._sourced(entry, reported.place)

    def _at(self, entry: Entry) -> list[_StoredEntry]:
        """The stored entries of the same fact and the same collection."""
        return [each for each in self._by_key.get(entry.fact.key, ()) if same_collection(each.entry.date, entry.date)]

    def _unclaimed_at(self, entry: Entry) -> list[_StoredEntry]:
        return [each for each in self._at(entry) if each.is_live and each.row.id not in self._claimed]

    def _by_result(self, result: ImportedResult) -> ImportChange:
        if result.entry is None:
            return ImportChange(Effect.LEFT_OUT, note=result.note)
        entry = self._traced(result.entry, result.reported)
        if result.is_cancelled:
            reason = msg("Cancelled by the laboratory, in {file}", file=self._file_name)
            return self._retraction(entry, tr("Cancelled by the laboratory."), reason)
        if entry.date is None:
            assert self._dossier and result.error
            if entry.fact.key not in optional_tests(self._dossier.protocol):
                return ImportChange(Effect.LEFT_OUT, note=result.error.advice)
            printed = result.reported.as_printed
            return self._undated(self._traced(unread_entry(entry.fact, printed), result.reported), printed, result.note)
        if result.retracts:
            # The new value cannot be read, so its stand-in takes the place of the value that was wrong.
            change = self._retraction(replace(entry, value=None), tr("Corrected by the laboratory."), self._correction)
            if change.effect is Effect.WITHDRAW:
                return replace(change, effect=Effect.REPLACE, entry=entry, note=as_note(change.note, result.note))
        change = self._result(entry, is_corrected=result.is_corrected)
        if change.effect is Effect.CITE and result.error:  # A stand-in bears nothing out.
            change = ImportChange(Effect.PRESENT, entry)
        return replace(change, note=as_note(change.note, result.note))

    def _result(self, entry: Entry, *, is_corrected: bool) -> ImportChange:
        recorded = self._at(entry)
        if entry.is_pending:
            return ImportChange(Effect.PRESENT if recorded else Effect.ADD, entry)
        same = [each for each in recorded if same_value(each.entry, entry)]
        if live := [each for each in same if each.is_live]:
            return self._limits(entry, live, is_corrected=is_corrected)
        pending = [each for each in self._unclaimed_at(entry) if each.entry.is_pending]
        others = [each for each in self._unclaimed_at(entry) if not each.entry.is_pending]
        # An old file must not bring back a value that has been corrected since. The exception is a laboratory that
        # corrects a result back to its first value.
        is_news = is_corrected and others and not self._is_repeat and not any(each.row.reason for each in same)
        if same and not is_news:
            return ImportChange(Effect.PRESENT, entry, note=tr("Entered before, and since corrected or withdrawn."))
        if is_corrected and len(others) == 1:
            note = tr("Corrects {old}.", old=_shown(others[0].entry))
            return self._replacing(others[0], entry, note, self._correction)
        if pending:
            return self._replacing(pending[0], entry, tr("Was pending."), "")
        note = ""
        if others:
            note = tr("The record also has {old} for this time. Both are kept.", old=_shown(others[0].entry))
        elif is_corrected and entry.fact.key in self._by_key:
            note = tr("A correction, but nothing on record has its collection time. Check the earlier results.")
        return ImportChange(Effect.ADD, entry, note=note)

    def _limits(self, entry: Entry, same: list[_StoredEntry], *, is_corrected: bool) -> ImportChange:
        """The value is on record already, but the file may bring reference limits that the record lacks."""
        if agreeing := [each for each in same if _limits_of(entry) in ((None, None), _limits_of(each.entry))]:
            return self._confirming(agreeing, entry)
        sides = list(zip(_limits_of(same[0].entry), _limits_of(entry), strict=True))
        only_fills_in = all(was in (None, now) for was, now in sides)
        if (is_corrected or only_fills_in) and not self._is_repeat:
            note = tr("Brings the laboratory's limits.")
            if only_fills_in and entry.cites:  # The page bears out all that was typed, so nothing is corrected.
                return self._replacing(same[0], replace(entry, source=same[0].entry.source), note, "")
            return self._replacing(same[0], entry, note, msg("Reference limits from {file}", file=self._file_name))
        if all(now in (None, was) for was, now in sides):
            return self._confirming(same[:1], entry)
        return ImportChange(
            Effect.PRESENT, entry, note=tr("The record has other limits: {old}.", old=_shown(same[0].entry))
        )

    def _confirming(self, same: list[_StoredEntry], entry: Entry) -> ImportChange:
        """The record has all that the file says. Unless it cites a page that can still be opened, it gains this one."""
        cited = {each.entry.cites.document for each in same if each.entry.cites}
        if self._attachment and cited.isdisjoint(self._attachment.readable):
            return ImportChange(Effect.CITE, replace(same[0].entry, cites=entry.cites), old=same[0].row)
        return ImportChange(Effect.PRESENT, entry)

    def _replacing(self, old: _StoredEntry, entry: Entry, note: str, reason: Message | str) -> ImportChange:
        self._claimed.add(old.row.id)
        note = self._with_warning(note, old.row, entry.as_raw()) if reason else note
        return ImportChange(Effect.REPLACE, entry, note=note, old=old.row, reason=reason)

    def _with_warning(self, note: str, old: EntryRow, value: dict[str, object] | None) -> str:
        """Adds to the note which signed decisions the correction would supersede."""
        falling = decisions_superseded((self._dossier, *self._dossier.others), old, value) if self._dossier else []
        return as_note(note, str(WouldSupersede(falling))) if falling else note

    def _retraction(self, entry: Entry, news: str, reason: Message | str) -> ImportChange:
        """Withdraws the entry that the laboratory takes back, if it is certain which one that is."""
        live = self._unclaimed_at(entry)
        named = [each for each in live if same_value(each.entry, entry)]
        named = named or [each for each in live if each.entry.is_pending or entry.is_pending]
        if not named or self._is_repeat:
            return ImportChange(Effect.LEFT_OUT, note=as_note(news, tr("There is nothing to withdraw.")))
        old = named[0]
        if len(named) > 1 or (entry.is_pending and not old.entry.is_pending and old.entry.date != entry.date):
            advice = tr("If that means {old} on record, withdraw it by hand.", old=_shown(old.entry))
            return ImportChange(Effect.LEFT_OUT, note=as_note(news, advice))
        self._claimed.add(old.row.id)
        note = self._with_warning(news, old.row, None)
        return ImportChange(Effect.WITHDRAW, old.entry, note=note, old=old.row, reason=reason)

    def _answer(self, entry: Entry, is_dated: bool) -> ImportChange:
        recorded, that_day = self._by_key.get(entry.fact.key, []), self._at(entry)
        comparable = that_day if is_dated and entry.fact.is_current else recorded
        if same := [each for each in comparable if same_value(each.entry, entry)]:
            note = "" if any(each.is_live for each in same) else tr("Entered before, and since corrected or withdrawn.")
            return ImportChange(Effect.PRESENT, entry, note=note)
        # A list never overrules an answer on record, whether it is for the same day or for a fact that cannot change.
        rivals = [each for each in (that_day if entry.fact.is_current else recorded) if each.is_live]
        if rivals := [each for each in rivals if not each.entry.is_pending]:
            note = tr("The record says {old}. If that is wrong, correct it by hand.", old=_shown(rivals[-1].entry))
            return ImportChange(Effect.LEFT_OUT, entry, note=note)
        return ImportChange(Effect.ADD, entry)

    def _milestone(self, milestone: ImportedMilestone) -> ImportChange:
        kinds, entries = (EntryKind.MILESTONE, EntryKind.CONSENT), self._dossier.entries if self._dossier else ()
        days = [row.happened_on[:10] for row in entries if row.kind in kinds and row.key == milestone.name]
        effect, note = Effect.ADD, ""
        if milestone.day.iso()[:10] in days:
            effect = Effect.PRESENT
        elif days:
            effect, note = Effect.LEFT_OUT, tr("The record has another date. Change it by hand.")
        elif milestone.is_planned:
            note = tr("As a plan.")
        elif milestone.name == CONSENT and not milestone.day.is_full:
            effect, note = Effect.LEFT_OUT, tr("Consent needs a full date.")
        elif milestone.name == CONSENT and not milestone.form_version:
            note = tr("Add the form's version later.")
        return ImportChange(effect, milestone=milestone, note=note)


def as_note(*sentences: str) -> str:
    """Sets whole sentences one after another, leaving out those that are empty."""
    return str(joined("space", sentences))


def _once_each(changes: Iterable[ImportChange]) -> Iterator[ImportChange]:
    """A stored entry can be replaced only once, however many lines of the file would do so."""
    replaced = set()
    for change in changes:
        yield ImportChange(Effect.PRESENT, change.entry) if change.old and change.old.id in replaced else change
        replaced.add(change.old and change.old.id)


def _limits_of(entry: Entry) -> tuple[object, ...]:
    return tuple(limit and limit.value * entry.unit.factor for limit in entry.given_limits)


def _shown(entry: Entry) -> str:
    value, limits = str(phrases.value_text(entry)), str(phrases.limits_text(entry))
    return tr("{text} ({detail})", text=value, detail=limits) if limits else value


def as_if_changed(dossier: Dossier, changes: Iterable[ImportChange]) -> Dossier:
    """The dossier as it would be after these changes, to show how the verdict would move. Nothing is stored."""
    rows, attempt = list(dossier.entries), dossier.attempt
    unsaved_row = partial(EntryRow, person_id=attempt.person_id, attempt_id=attempt.id, shared=False)
    for number, change in enumerate((each for each in changes if each.effect.writes), 1):
        stored, old = stored_form(change)._asdict(), change.old.id if change.old else None
        rows.append(unsaved_row(id=-number, supersedes=old, reason=str(change.reason), **stored))
    return replace(dossier, entries=tuple(rows))


class StoredForm(NamedTuple):
    kind: EntryKind
    key: str
    value: dict[str, object] | None  # None withdraws the old entry.
    happened_on: str


def stored_form(change: ImportChange) -> StoredForm:
    if entry := change.entry:
        if change.effect is Effect.CITE:
            # The stored value is kept letter for letter, since signatures hang on it.
            assert change.old and change.old.value and entry.cites
            cited = {**change.old.value, CITES: entry.cites.as_raw()}
            return StoredForm(EntryKind.FACT, entry.fact.key, cited, change.old.happened_on)
        assert entry.date
        value = None if change.effect is Effect.WITHDRAW else entry.as_raw()
        return StoredForm(EntryKind.FACT, entry.fact.key, value, entry.date.iso())
    milestone = change.milestone
    assert milestone
    day = milestone.day.iso()
    if milestone.name == CONSENT and not milestone.is_planned:
        return StoredForm(EntryKind.CONSENT, CONSENT, {"date": day, "form_version": milestone.form_version}, day)
    planned = {"planned": "yes"} if milestone.is_planned else {}
    return StoredForm(EntryKind.MILESTONE, milestone.name, {"date": day, **planned}, day)
