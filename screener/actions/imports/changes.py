"""What an import would do to one candidate's record, given what is there and what once was."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum, auto
from typing import NamedTuple

from criteria.base.dates import PartialDate
from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
from criteria.base.truth import FALSE
from criteria.cases.entries import Entry, read_entry
from criteria.wording import phrases
from screener.importers.labs.report import ResultStatus
from screener.importers.labs.results import ImportedResult, same_collection, same_value
from screener.importers.labs.values import unread_entry
from screener.importers.names import optional_tests
from screener.importers.referrals.rows import Referral
from screener.record.corrections import WouldSupersede, decisions_superseded
from screener.record.dossier import Dossier
from screener.record.terms import EntryKind
from screener.store.rows import EntryRow


class ImportEffect(StrEnum):
    ADD = auto()
    REPLACE = auto()
    WITHDRAW = auto()
    PRESENT = auto()
    LEFT_OUT = auto()

    @property
    def writes(self) -> bool:
        return self not in (ImportEffect.PRESENT, ImportEffect.LEFT_OUT)

    @property
    def label(self) -> str:
        return {
            ImportEffect.ADD: tr("Add"),
            ImportEffect.REPLACE: tr("Replace"),
            ImportEffect.WITHDRAW: tr("Withdraw"),
            ImportEffect.PRESENT: tr("Already there"),
            ImportEffect.LEFT_OUT: tr("Not taken"),
        }[self]


class ImportedMilestone(NamedTuple):
    name: str
    day: PartialDate
    is_planned: bool
    form_version: str = ""


@dataclass(frozen=True, slots=True)
class ImportChange:
    """About an entry or a milestone; or about neither, for a result that was not understood."""

    effect: ImportEffect
    entry: Entry | None = None
    milestone: ImportedMilestone | None = None
    note: str = ""
    old: EntryRow | None = None
    reason: str = ""  # why `old` was wrong; empty if it was only pending

    @property
    def label(self) -> str:
        return self.entry.fact.label if self.entry else milestone_label(self.milestone.name) if self.milestone else ""

    @property
    def text(self) -> str:
        return str(phrases.value_text(self.entry)) if self.entry else str(self.milestone.day) if self.milestone else ""


class _StoredEntry(NamedTuple):
    row: EntryRow
    entry: Entry
    is_live: bool


class ExistingEntries:
    """A candidate's entries, against which each line of a file is held. None stands for a new candidate."""

    def __init__(self, dossier: Dossier | None, file_name: str, today: date, *, is_repeat: bool = False) -> None:
        self._dossier, self._file_name, self._today, self._is_repeat = dossier, file_name, today, is_repeat
        self._by_key: dict[str, list[_StoredEntry]] = {}
        self._claimed: set[int] = set()  # rows that the file confirms or replaces, and so no other line may touch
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
        changes = [self._by_result(result) for result in results]
        return list(_once_each(changes))

    def changes_by_referral(self, row: Referral) -> Iterator[ImportChange]:
        assert row.case
        today = self._today
        day, place = min(row.own_date or today, today), tr("line {number}", number=row.line)
        for name, when in row.case.dates.items():
            # A procedure dated after the row's own day was a plan when the row was written.
            is_planned = when.first > (today if name in ("consent", "screening") else day)
            yield self._milestone(
                ImportedMilestone(name, when, is_planned, row.consent_version if name == "consent" else "")
            )
        for entry in (entry for repeats in row.case.entries.values() for entry in repeats):
            entry = self._sourced(entry, place)
            if any(isinstance(each, PartialDate) and each.first > today for each in (entry.date, entry.value)):
                yield ImportChange(ImportEffect.LEFT_OUT, entry, note=tr("It is dated in the future."))
            elif not entry.fact.is_result:
                yield self._answer(
                    replace(entry, date=entry.date or PartialDate.on(day)), bool(entry.date or row.own_date)
                )
            elif entry.date:
                yield self._result(entry, is_corrected=False)
            elif entry.fact.key in optional_tests(row.case.protocol) and entry.value is not FALSE:
                change = self._undated(unread_entry(entry.fact, str(phrases.value_text(entry))), place)
                yield replace(change, note=tr("It has no date, so it is kept as pending until you give one."))
            else:
                yield ImportChange(
                    ImportEffect.LEFT_OUT, entry, note=tr("It has no date. Give one for the undated results.")
                )

    def _undated(self, pending: Entry, place: str) -> ImportChange:
        """A test that may be positive must not count as never done. It is pending from the day that we learn of it."""
        entry = replace(self._sourced(pending, place), date=PartialDate.on(self._today))
        is_known = any(each.entry.source.startswith(pending.source) for each in self._by_key.get(entry.fact.key, ()))
        return ImportChange(ImportEffect.PRESENT if is_known else ImportEffect.ADD, entry)

    def _sourced(self, entry: Entry, place: str) -> Entry:
        return replace(entry, source=", ".join(filter(None, (entry.source[:1000], self._file_name, place))))

    def _at(self, entry: Entry) -> list[_StoredEntry]:
        return [each for each in self._by_key.get(entry.fact.key, ()) if same_collection(each.entry.date, entry.date)]

    def _by_result(self, result: ImportedResult) -> ImportChange:
        if result.entry is None:
            return ImportChange(ImportEffect.LEFT_OUT, note=result.note)
        entry = self._sourced(result.entry, result.reported.place)
        if result.is_cancelled:
            return self._cancellation(entry, tr("Cancelled by the laboratory"))
        if entry.date is None:
            assert self._dossier and result.error
            if entry.fact.key not in optional_tests(self._dossier.protocol):
                return ImportChange(ImportEffect.LEFT_OUT, note=result.error.advice)
            return replace(self._undated(result.entry, result.reported.place), note=result.note)
        if result.retracts:
            change = self._cancellation(replace(entry, value=None), tr("Corrected by the laboratory"))
            if change.effect is ImportEffect.WITHDRAW:
                return replace(change, effect=ImportEffect.REPLACE, entry=entry, note=f"{change.note} {result.note}")
        change = self._result(entry, is_corrected=result.reported.standing is ResultStatus.CORRECTED)
        return replace(change, note=f"{change.note} {result.note}".strip())

    def _result(self, entry: Entry, *, is_corrected: bool) -> ImportChange:
        recorded = self._at(entry)
        if entry.is_pending:
            return ImportChange(ImportEffect.PRESENT if recorded else ImportEffect.ADD, entry)
        same = [each for each in recorded if same_value(each.entry, entry)]
        if live := [each for each in same if each.is_live]:
            return self._limits(entry, live, is_corrected=is_corrected)
        open_to_it = [each for each in recorded if each.is_live and each.row.id not in self._claimed]
        pending = [each for each in open_to_it if each.entry.is_pending]
        others = [each for each in open_to_it if not each.entry.is_pending]
        # An old file must not bring back what was corrected since. But a lab may correct back to its first value.
        is_news = is_corrected and others and not self._is_repeat and not any(each.row.reason for each in same)
        if same and not is_news:
            return ImportChange(
                ImportEffect.PRESENT, entry, note=tr("Entered before, and since corrected or withdrawn.")
            )
        if is_corrected and len(others) == 1:
            reason = tr("Corrected by the laboratory, in {file}", file=self._file_name)
            return self._replacing(others[0], entry, tr("Corrects {old}.", old=_shown(others[0].entry)), reason)
        if pending:
            return self._replacing(pending[0], entry, tr("Was pending."), "")
        note = ""
        if others:
            note = tr("The record also has {old} for this time. Both are kept.", old=_shown(others[0].entry))
        elif is_corrected and entry.fact.key in self._by_key:
            note = tr("A correction, but nothing on record has its collection time. Check the earlier results.")
        return ImportChange(ImportEffect.ADD, entry, note=note)

    def _limits(self, entry: Entry, same: list[_StoredEntry], *, is_corrected: bool) -> ImportChange:
        old = same[0].entry
        if _limits_of(entry) == (None, None) or any(_limits_of(each.entry) == _limits_of(entry) for each in same):
            return ImportChange(ImportEffect.PRESENT, entry)
        only_adds = all(was in (None, now) for was, now in zip(_limits_of(old), _limits_of(entry), strict=True))
        if (is_corrected or only_adds) and not self._is_repeat:
            reason = tr("Reference limits from {file}", file=self._file_name)
            return self._replacing(same[0], entry, tr("Brings the laboratory's limits."), reason)
        if all(now in (None, was) for was, now in zip(_limits_of(old), _limits_of(entry), strict=True)):
            return ImportChange(ImportEffect.PRESENT, entry)
        return ImportChange(
            ImportEffect.PRESENT, entry, note=tr("The record has other limits: {old}.", old=_shown(old))
        )

    def _replacing(self, old: _StoredEntry, entry: Entry, note: str, reason: str) -> ImportChange:
        self._claimed.add(old.row.id)
        note = self._with_warning(note, old.row, entry.as_raw()) if reason else note
        return ImportChange(ImportEffect.REPLACE, entry, note=note, old=old.row, reason=reason)

    def _with_warning(self, note: str, old: EntryRow, value: dict[str, object] | None) -> str:
        """The preview says beforehand which signed decisions a correction would supersede."""
        falling = decisions_superseded((self._dossier, *self._dossier.others), old, value) if self._dossier else []
        return f"{note} {WouldSupersede(falling)}" if falling else note

    def _cancellation(self, entry: Entry, what: str) -> ImportChange:
        live = [each for each in self._at(entry) if each.is_live and each.row.id not in self._claimed]
        named = [each for each in live if same_value(each.entry, entry)]
        named = named or [each for each in live if each.entry.is_pending or entry.is_pending]
        if not named or self._is_repeat:
            return ImportChange(ImportEffect.LEFT_OUT, note=tr("{what}. There is nothing to withdraw.", what=what))
        old = named[0]
        if len(named) > 1 or (entry.is_pending and not old.entry.is_pending and old.entry.date != entry.date):
            note = tr("{what}. If that means {old} on record, withdraw it by hand.", what=what, old=_shown(old.entry))
            return ImportChange(ImportEffect.LEFT_OUT, note=note)
        self._claimed.add(old.row.id)
        reason = tr("{what}, in {file}", what=what, file=self._file_name)
        return ImportChange(
            ImportEffect.WITHDRAW,
            old.entry,
            note=self._with_warning(f"{what}.", old.row, None),
            old=old.row,
            reason=reason,
        )

    def _answer(self, entry: Entry, is_dated: bool) -> ImportChange:
        recorded, that_day = self._by_key.get(entry.fact.key, []), self._at(entry)
        same = [
            each
            for each in (that_day if is_dated and entry.fact.is_current else recorded)
            if same_value(each.entry, entry)
        ]
        if same:
            note = "" if any(each.is_live for each in same) else tr("Entered before, and since corrected or withdrawn.")
            return ImportChange(ImportEffect.PRESENT, entry, note=note)
        # A spreadsheet does not overrule what someone entered for that day, or a fact that does not change.
        rivals = [each for each in (that_day if entry.fact.is_current else recorded) if each.is_live]
        if rivals := [each for each in rivals if not each.entry.is_pending]:
            note = tr("The record says {old}. If that is wrong, correct it by hand.", old=_shown(rivals[-1].entry))
            return ImportChange(ImportEffect.LEFT_OUT, entry, note=note)
        return ImportChange(ImportEffect.ADD, entry)

    def _milestone(self, milestone: ImportedMilestone) -> ImportChange:
        kinds = (EntryKind.MILESTONE, EntryKind.CONSENT)
        rows = [
            row
            for row in (self._dossier.entries if self._dossier else ())
            if row.kind in kinds and row.key == milestone.name
        ]
        if any(row.happened_on[:10] == milestone.day.iso()[:10] for row in rows):
            return ImportChange(ImportEffect.PRESENT, milestone=milestone)
        if rows:
            return ImportChange(
                ImportEffect.LEFT_OUT, milestone=milestone, note=tr("The record has another date. Change it by hand.")
            )
        if milestone.is_planned:
            return ImportChange(ImportEffect.ADD, milestone=milestone, note=tr("As a plan."))
        if milestone.name == "consent" and not milestone.day.is_full:
            return ImportChange(ImportEffect.LEFT_OUT, milestone=milestone, note=tr("Consent needs a full date."))
        lacks_version = milestone.name == "consent" and not milestone.form_version
        return ImportChange(
            ImportEffect.ADD, milestone=milestone, note=tr("Add the form's version later.") if lacks_version else ""
        )


def _once_each(changes: Iterable[ImportChange]) -> Iterator[ImportChange]:
    """An entry can be replaced only once."""
    replaced = set()
    for change in changes:
        yield ImportChange(ImportEffect.PRESENT, change.entry) if change.old and change.old.id in replaced else change
        replaced.add(change.old and change.old.id)


def _limits_of(entry: Entry) -> tuple[object, ...]:
    return tuple(limit and limit.value * entry.unit.factor for limit in entry.given_limits)


def _shown(entry: Entry) -> str:
    return str(phrases.value_text(entry)) + str(phrases.bracketed(str(phrases.limits_text(entry))))


def as_if_changed(dossier: Dossier, changes: Iterable[ImportChange]) -> Dossier:
    """For telling how the verdict would move. Nothing is stored."""
    rows = list(dossier.entries)
    for number, change in enumerate((each for each in changes if each.effect.writes), 1):
        kind, key, value, day = stored_form(change)
        rows.append(
            EntryRow(
                id=-number,
                person_id=dossier.attempt.person_id,
                attempt_id=dossier.attempt.id,
                shared=False,
                kind=kind,
                key=key,
                value=None if change.effect is ImportEffect.WITHDRAW else value,
                happened_on=day,
                supersedes=change.old.id if change.old else None,
                reason=change.reason,
            )
        )
    return replace(dossier, entries=tuple(rows))


def stored_form(change: ImportChange) -> tuple[EntryKind, str, dict[str, object], str]:
    if entry := change.entry:
        assert entry.date
        return EntryKind.FACT, entry.fact.key, entry.as_raw(), entry.date.iso()
    assert change.milestone
    name, day, is_planned, form_version = change.milestone
    if name == "consent" and not is_planned:
        return EntryKind.CONSENT, name, {"date": day.iso(), "form_version": form_version}, day.iso()
    return EntryKind.MILESTONE, name, {"date": day.iso()} | ({"planned": "yes"} if is_planned else {}), day.iso()
