"""Everything that is recorded about one attempt, and the assessments that follow from it.

A dossier never changes. To ask about another moment or another version of the protocol, ask it for a copy: `before`
gives the record as it once was, `in_hindsight` adds what was learned later, and `under` applies another version.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache, cached_property
from itertools import takewhile
from typing import Any, TypeVar

from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError
from criteria.base.messages import Message, msg
from criteria.base.statuses import SCREENING, Status
from criteria.cases.case import Case, Judgment, in_order, read_case
from criteria.cases.entries import Entry, read_entry
from criteria.cases.medications import REMARKS, read_medication
from criteria.catalog.catalog import Catalog
from criteria.catalog.data import FIRST_VERSION, names_up_to
from criteria.evaluation.drug_matching import matches_in_window
from criteria.protocols.pathway import Pathway
from criteria.protocols.protocol import Protocol, Windows
from criteria.results.assessment import FINGERPRINT_VERSION, Assessment, CriterionResult, assess
from screener.record.continuity import as_read_under
from screener.record.history import History, contradicted_facts
from screener.record.journey import Journey, journey_of
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, Outcome
from screener.site.settings import READINGS, WINDOWS, readings_of, trial_setting_name
from screener.site.versions import Versions
from screener.store.rows import (
    AttemptRow,
    ClosureRow,
    DecisionRow,
    EntryRow,
    FlagRow,
    ResolutionRow,
    Row,
    SettingRow,
    VoidingRow,
)

R = TypeVar("R", bound=Row)

# What assessing an impossible record can raise. A list catches these row by row, so that the other rows still show.
UNASSESSABLE = (InputError, ArithmeticError, LookupError, ValueError)


StoredValue = Mapping[str, Any]

# The details of a medication row that say when it ends. They are often filled in long after the rest.
END_OF_A_ROW = ("stop", "planned")


def unassessable_text() -> Message:
    """This stands in for the error's own words, which may quote what was typed."""
    return msg("Cannot be assessed: open the record to see why")


@cache
def facts_read_by(protocol: Protocol) -> frozenset[str]:
    return frozenset(fact.key for checkpoint in protocol.checkpoints for fact in protocol.facts_at(checkpoint))


@cache
def unread_tests(protocol: Protocol) -> frozenset[str]:
    """The tests that no rule reads. Their results are kept and shown, but no assessment or signature sees them."""
    facts, read = protocol.catalog.facts, facts_read_by(protocol)
    # A score sheet is checked against tests, such as a low complement, that the rules themselves may not read.
    hints = " ".join(f"{item.suggested_when} {item.doubted_when}" for key in read for item in facts[key].items.values())
    return frozenset(key for key, fact in facts.items() if fact.is_test) - read - set(re.findall(r"\w+", hints))


def substance(value: Mapping[str, Any] | None, *also_without: str) -> dict[str, Any]:
    """An entry's value without its remarks, such as where it was read, which have no bearing on any criterion."""
    return {name: each for name, each in (value or {}).items() if name not in (*REMARKS, *also_without)}


def as_spelled_today(kind: str, value: StoredValue | None, catalog: Catalog) -> StoredValue | None:
    """Saving a medication row again may respell one that an earlier release stored, and that is no change to it."""
    return read_medication(value, catalog).as_raw() if value and kind == EntryKind.MEDICATION else value


def is_plan(entry: EntryRow) -> bool:
    return "planned" in (entry.value or {})


def is_yes(decision: DecisionRow) -> bool:
    return Outcome(decision.outcome).goes_on


def judgment_key(checkpoint: str, code: str) -> str:
    return f"{checkpoint}:{code}"


@dataclass(frozen=True, eq=False, repr=False)
class Dossier:
    attempt: AttemptRow
    protocol: Protocol  # The version under which the rows are read.
    versions: Versions
    settings: tuple[SettingRow, ...]  # Each state of the site's readings and windows for this trial, oldest first.
    entries: tuple[EntryRow, ...]  # The attempt's own and the person's, superseded ones included.
    recorded: tuple[EntryRow, ...]  # The same entries as stored, before `as_read_under` fitted them to this version.
    decisions: tuple[DecisionRow, ...]
    closure: ClosureRow | None
    voiding: VoidingRow | None
    flags: tuple[FlagRow, ...]
    resolutions: Mapping[int, ResolutionRow]  # By the flag's id.
    signed_waits: Mapping[int, frozenset[str]]  # By the decision's id, the washouts that the signer saw waiting.
    others: tuple["Dossier", ...] = ()  # The person's other attempts. These have no `others` of their own.
    _whole: "Dossier | None" = None  # If this is an earlier state of a record, the record with all its rows.
    # Answers that have been worked out already. A copy with other rows starts without them.
    _earlier: dict[int, "Dossier"] = field(init=False, default_factory=dict)
    _cases: dict[frozenset[int], Case] = field(init=False, default_factory=dict)
    _assessed: dict[tuple[str, date], Assessment] = field(init=False, default_factory=dict)

    @property
    def pathway(self) -> Pathway:
        return self.protocol.pathway

    @property
    def readings(self) -> Mapping[str, str]:
        """Where the protocol can be read in several ways, the way that the site has settled on, for any version."""
        return self._setting(READINGS) or {}

    @cached_property
    def windows(self) -> Windows:
        return Windows.model_validate(chosen) if (chosen := self._setting(WINDOWS)) else self.protocol.windows

    def _setting(self, name: str) -> Any:
        stored_as = trial_setting_name(name, self.protocol.id)
        return next((row.value for row in reversed(self.settings) if row.name == stored_as), None)

    def under(self, protocol: Protocol) -> "Dossier":
        """The same record, read by another version of its protocol."""
        if protocol is self.protocol:
            return self
        return replace(self, protocol=protocol, entries=tuple(as_read_under(each, protocol) for each in self.recorded))

    def as_when(self, row: Row) -> "Dossier":
        """The same record, read by the version that was in force when that row was recorded."""
        return self.under(self.versions.when_recorded(row))

    def before(self, row: Row) -> "Dossier":
        """The record as it was just before that row was added, with the version and the settings of that time."""
        if row.audit_id not in self._earlier:

            def earlier(rows: Iterable[R]) -> tuple[R, ...]:
                return tuple(each for each in rows if each.audit_id < row.audit_id)

            self._earlier[row.audit_id] = replace(
                self,
                settings=earlier(self.settings),
                entries=earlier(self.entries),
                recorded=earlier(self.recorded),
                decisions=earlier(self.decisions),
                closure=self.closure if self.closure and self.closure.audit_id < row.audit_id else None,
                voiding=self.voiding if self.voiding and self.voiding.audit_id < row.audit_id else None,
                flags=earlier(self.flags),
                resolutions={each.flag_id: each for each in earlier(self.resolutions.values())},
                others=tuple(other.before(row) for other in self.others if other.attempt.audit_id < row.audit_id),
                _whole=self._whole or self,
            ).as_when(row)
        return self._earlier[row.audit_id]

    def in_hindsight(self, row: Row, day: date) -> "Dossier":
        """The record just before that row was added, together with what has been learned about `day` since.

        What was entered later is of two kinds. A late result, a correction or a withdrawal is about that day, and is
        taken in. A newer result, a moved plan or a drug begun afterwards is about the time since, and is left out.
        """
        then, catalog = self.before(row), self.protocol.catalog
        pairs = ((old, new) for old, new in self.pairs_since(then) if then.bears(new))
        rows = (old if new is row or _is_about_later(old, new, day, catalog) else new for old, new in pairs)
        known = tuple(each for each in rows if each and each.value)
        if not self.others and {each.id for each in known} == {each.id for each in filter(then.bears, then.current)}:
            return then  # Nothing differs, so reuse the earlier dossier and its cached assessments.
        entries = tuple(as_read_under(each, then.protocol) for each in known)
        return replace(then, others=self.others, entries=entries, recorded=known)

    @cached_property
    def current(self) -> tuple[EntryRow, ...]:
        """The entries in force, which are those that have been neither corrected nor withdrawn."""
        superseded = {entry.supersedes for entry in self.entries}
        return tuple(entry for entry in self.entries if entry.value is not None and entry.id not in superseded)

    def bears(self, entry: EntryRow) -> bool:
        """Whether the entry can bear on an assessment. A result of a test that no rule reads cannot."""
        return entry.kind != EntryKind.FACT or entry.key not in unread_tests(self.protocol)

    def current_of(self, kind: EntryKind, key: str | None = None) -> list[EntryRow]:
        return [entry for entry in self.current if entry.kind == kind and key in (None, entry.key)]

    def lineage(self, entry_id: int) -> Iterator[EntryRow]:
        """An entry, then the one that it replaced, and so on back to the first."""
        entry = self._by_id.get(entry_id)
        while entry:
            yield entry
            entry = self._by_id.get(entry.supersedes)

    @cached_property
    def _by_id(self) -> dict[int | None, EntryRow]:
        return {entry.id: entry for entry in self.entries}

    def pairs_since(self, earlier: "Dossier") -> Iterator[tuple[EntryRow | None, EntryRow]]:
        """Each entry as it was in an earlier state of this record, paired with the row that now stands in its place.

        The first of a pair is None if the entry is new. The second has no value if the entry has been withdrawn.
        """
        were_current, superseded = {row.id for row in earlier.current}, {row.supersedes for row in self.entries}
        for now in (row for row in self.entries if row.id not in superseded):
            then = next((row for row in self.lineage(now.id) if row.id in were_current), None)
            if then or now.value:
                yield then, now

    @property
    def grounds(self) -> tuple[Row, ...]:
        """Every row that an assessment or a signature depends on."""
        own = (row for row in self.entries if self.bears(row) and self.is_news(row))
        # Whichever of the other attempts' results and medications count here are among this one's own entries.
        answers = (row for other in self.others for row in other.entries if not row.shared and other.is_news(row))
        voidings = (other.voiding for other in self.others if other.voiding)
        settings = (*self.settings, *(each.row for each in self.versions.stored))
        return self.attempt, *own, *self.decisions, *answers, *voidings, *settings

    def is_news(self, entry: EntryRow) -> bool:
        """False if it differs from the entry that it replaced only in its remarks, as when a page is cited."""
        old = self._by_id.get(entry.supersedes)
        return old is None or substance(old.value) != substance(entry.value)

    @property
    def revision(self) -> int:
        """This grows with any entry or other of the `grounds`, so an action can tell what its user has not seen."""
        return max(row.audit_id for row in (*self.grounds, *self.entries))

    @cached_property
    def journey(self) -> Journey:
        return journey_of(self.pathway, self.current, self.decisions)

    @property
    def status(self) -> AttemptStatus:
        if self.voiding:
            return AttemptStatus.VOIDED
        if self.closure:
            return AttemptStatus.CLOSED
        return AttemptStatus.COMPLETED if self.journey.is_complete else AttemptStatus.OPEN

    @property
    def awaits_enrollment(self) -> bool:
        is_due = self.pathway.enrollment_is_recorded and self.journey.took_place(self.pathway.enrolled_at)
        return is_due and self.journey.enrolled_on is None and not (self.closure or self.voiding)

    @property
    def open_flags(self) -> list[FlagRow]:
        return [flag for flag in self.flags if flag.id not in self.resolutions]

    @property
    def resolved_with_a_note(self) -> set[int]:
        """The ids of the flags that an investigator resolved, as against those that ended by themselves."""
        return {flag_id for flag_id, resolution in self.resolutions.items() if not resolution.automatic}

    def latest_decision(self, checkpoint: str) -> DecisionRow | None:
        return next((row for row in reversed(self.decisions) if row.checkpoint == checkpoint), None)

    def latest_decisions(self, before: str | None = None) -> list[DecisionRow]:
        """The last decision at each checkpoint that has one, in the pathway's order, stopping short of `before`."""
        steps = takewhile(lambda name: name != before, self.pathway.checkpoints)
        return [decision for name in steps if (decision := self.latest_decision(name))]

    def corrections_of(self, decision: DecisionRow) -> list[FlagRow]:
        """A flag for each time that an entry on which the decision rested was corrected."""
        return [flag for flag in self.flags if flag.kind == FlagKind.SUPERSEDED and flag.decision_id == decision.id]

    def awaits_new_signature(self, decision: DecisionRow) -> bool:
        """A correction superseded it, and no investigator has resolved that with a note."""
        return any(flag.id not in self.resolutions for flag in self.corrections_of(decision))

    def is_in_force(self, decision: DecisionRow) -> bool:
        """Neither a later decision nor a correction has superseded it. The record may still speak against it."""
        return decision is self.latest_decision(decision.checkpoint) and not self.corrections_of(decision)

    @property
    def outcome_in_force(self) -> Outcome | None:
        """What was signed at the checkpoint that the candidate is at, unless a correction has superseded it."""
        decision = self.latest_decision(self.checkpoint)
        return Outcome(decision.outcome) if decision and self.is_in_force(decision) else None

    def is_cleared(self, checkpoint: str) -> bool:
        """Whether the last decision there is a yes that does not have to be signed again."""
        decision = self.latest_decision(checkpoint)
        return decision is not None and is_yes(decision) and not self.awaits_new_signature(decision)

    @cached_property
    def checkpoint(self) -> str:
        """Where the candidate is now. A yes moves them on from screening, and only the procedure from a later one."""
        steps = self.pathway.checkpoints
        passed = [name for name in self.pathway.procedures if self.journey.took_place(name)]
        if not passed and not self.is_cleared(SCREENING):
            return SCREENING
        ours = [name for name in steps if name in self.protocol.checkpoints]
        behind = steps.index(passed[-1]) if passed else 0
        return next((name for name in ours if steps.index(name) > behind), ours[-1])

    @cached_property
    def history(self) -> History:
        answers: dict[str, list[Entry]] = {}
        for row in sorted(self.current_of(EntryKind.FACT), key=lambda row: row.happened_on):
            if not row.shared and (entry := read_entry(self.protocol.catalog.facts[row.key], row.value)):
                answers.setdefault(row.key, []).append(entry)
        established = {
            key: self.journey.milestones[step].date
            for step, keys in self.protocol.establishes.items()
            for key in keys
            if self.journey.took_place(step)
        }
        return History(self.protocol, answers, established)

    @property
    def other_histories(self) -> list[History]:
        return [other.history for other in self.others if not other.voiding]

    def screened_on(self, as_of: date) -> date:
        screening = self.journey.milestones.get(SCREENING)
        return screening.date.first if screening else as_of

    def contradicted_facts(self, as_of: date) -> dict[str, Message]:
        """By fact, what the person's other attempts hold against this one's answer."""
        others = self.other_histories
        return contradicted_facts(self.history, others, self.screened_on(as_of), as_of) if others else {}

    def is_outdated_review(self, review: EntryRow) -> bool:
        """Whoever confirmed the medication list had no reason to look for drugs that only a later version reads."""
        return not self.protocol.drugs_read <= self.versions.when_recorded(review).drugs_read

    def days_before(self, day: date) -> list[date]:
        """The earlier days on which entries are dated, latest first, back to the day on which this attempt began."""
        rows = filter(self.bears, self.current)
        dated = [row for row in rows if row.kind != EntryKind.MEDICATION and not is_plan(row)]
        own = (read_date(row.happened_on).first for row in dated if row.attempt_id == self.attempt.id)
        began = min([self.attempt.opened_on, *own])
        days = {began, *(read_date(row.happened_on).last for row in dated)}
        return sorted((each for each in days if began <= each < day), reverse=True)

    def unjudged_case(self, checkpoint: str, as_of: date) -> Case:
        """The record as `criteria` takes it, without the investigator's judgments."""
        # A case with a date of birth after its day is refused. The page must still open, so that the date can be fixed.
        left_out = frozenset(entry_id for entry_id, born in self._births.items() if born > as_of)
        # Reading the entries is the slow part, and is the same for every day. An unknown checkpoint is read, to raise.
        if left_out not in self._cases or checkpoint not in self.protocol.checkpoints:
            self._cases[left_out] = self._read_case(checkpoint, as_of, left_out)
        reviews = (row for row in self.current_of(EntryKind.MEDICATIONS_REVIEWED) if not self.is_outdated_review(row))
        reviewed = [row.happened_on for row in reviews if read_date(row.happened_on).first <= as_of]
        return replace(
            self._cases[left_out],
            checkpoint=checkpoint,
            as_of=as_of,
            medications_reviewed=read_date(max(reviewed)) if reviewed else None,
            contradicted=self.contradicted_facts(as_of),
        )

    @cached_property
    def _births(self) -> dict[int, date]:
        """The date of birth in each entry that gives one, by the entry's id."""
        found = {}
        for row in self.current_of(EntryKind.FACT):
            fact = self.protocol.catalog.facts[row.key]
            if fact.identifying and (entry := read_entry(fact, row.value)) and isinstance(entry.value, PartialDate):
                found[row.id] = entry.value.first
        return found

    def _read_case(self, checkpoint: str, as_of: date, left_out: frozenset[int]) -> Case:
        facts: dict[str, list[Any]] = {}
        for entry in self.current_of(EntryKind.FACT):
            if entry.id not in left_out and self.bears(entry):
                facts.setdefault(entry.key, []).append(entry.value)
        milestones = self.journey.milestones
        raw = {
            "id": self.attempt.number,
            "checkpoint": checkpoint,
            "as_of": as_of.isoformat(),
            "dates": {name: milestone.date.iso() for name, milestone in milestones.items()},
            "planned": [name for name, milestone in milestones.items() if milestone.planned],
            "facts": facts,
            "readings": readings_of(self.protocol, self.readings),
        }
        rows = (read_medication(entry.value, self.protocol.catalog) for entry in self.current_of(EntryKind.MEDICATION))
        return replace(read_case(raw, self.protocol, as_of), medications=in_order(rows))

    def unjudged_assessment(self, checkpoint: str, as_of: date) -> Assessment:
        if (checkpoint, as_of) not in self._assessed:
            self._assessed[checkpoint, as_of] = assess(self.unjudged_case(checkpoint, as_of), self.windows)
        return self._assessed[checkpoint, as_of]

    def assessment(self, checkpoint: str, as_of: date) -> Assessment:
        unjudged = self.unjudged_assessment(checkpoint, as_of)
        judgments = {
            code: Judgment(Status(entry.value["status"]), entry.value["reason"])
            for code, entry in self.judgments_in_force(unjudged).items()
            if entry.value
        }
        return assess(replace(unjudged.case, judgments=judgments), self.windows) if judgments else unjudged

    def judgments_in_force(self, unjudged: Assessment) -> dict[str, EntryRow]:
        """By criterion's code. A judgment holds only while the rule and the evidence are those that it was made on."""
        return {
            result.code: entry
            for result in unjudged.criteria
            if result.status is Status.REVIEW
            for entry in self.current_of(EntryKind.JUDGMENT, judgment_key(unjudged.case.checkpoint, result.code))
            if (self._whole or self)._judged_on(entry) == result.fingerprint
        }

    def _judged_on(self, judgment: EntryRow) -> str | None:
        """The fingerprint of what the investigator had before them, in the form that fingerprints have today.

        A fingerprint that another release stored cannot be compared with today's. But no row is ever changed, so the
        record of that moment is still there, and it is assessed again.
        """
        value = judgment.value or {}
        if value["fingerprint"].startswith(f"{FINGERPRINT_VERSION}:"):
            return str(value["fingerprint"])
        then, made_on = self.before(judgment), date.fromisoformat(value.get("as_of", judgment.happened_on))
        # Format 1 did not store the day as of which the investigator was looking. A decision that was signed on the
        # judgment shows a day on which it held. Otherwise it is the last day on which there was something to judge.
        signed = [(self.before(row), row.as_of) for row in self.decisions if judgment.id in row.entry_ids]
        for record, day in (*signed, *((then, day) for day in (made_on, *then.days_before(made_on)))):
            with suppress(*UNASSESSABLE):
                result = record.unjudged_assessment(value["checkpoint"], day)[value["code"]]
                if result.status is Status.REVIEW:
                    is_format_1 = ":" not in value["fingerprint"]
                    return None if is_format_1 and _reads_rows_that_format_1_did_not(result) else result.fingerprint
        return None


def _reads_rows_that_format_1_did_not(result: CriterionResult) -> bool:
    """Today's catalog and engine question more medication rows. A judgment cannot cover one that nobody was shown.

    Format 1 had no doubts about a drug that it recognized. It questioned any other drug, unless the row had been given
    a class that the rule does not ask about.
    """
    recognized = names_up_to(FIRST_VERSION).drugs
    for reader in (reader for each in result.evaluation.by_reading for reader in each.variant.drug_readers):
        asked_about = {"", *reader.drugs.classes, *reader.drugs.classes_of_names}
        for course, _, doubt in matches_in_window(result.chart, reader):
            was_recognized = course.row.drug is not None and course.row.drug.generic in recognized
            is_new = doubt is not None if was_recognized else course.row.given_class not in asked_about
            if is_new and course.row in result.medications:
                return True
    return False


def _is_about_later(then: EntryRow | None, now: EntryRow, day: date, catalog: Catalog) -> bool:
    """Whether a change made to an entry after signing concerns only later days, and so cannot count against the
    decision.
    """
    if then is now or now.kind in (EntryKind.JUDGMENT, EntryKind.ENROLLMENT):
        return True
    old, new = (as_spelled_today(now.kind, row.value if row else None, catalog) for row in (then, now))
    if then and substance(old) == substance(new):
        return True
    if now.kind == EntryKind.MILESTONE:
        return _is_only_a_plan(then, now, day)
    if now.kind == EntryKind.MEDICATION:
        return is_later_treatment(old, new, day)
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
