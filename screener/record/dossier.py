"""Everything recorded about one attempt, and what follows from it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property
from typing import Any, TypeVar

from criteria.base.date_text import read_date
from criteria.base.errors import InputError
from criteria.base.messages import tr, verbatim
from criteria.base.statuses import SCREENING, Status
from criteria.cases.case import Case, Judgment, read_case
from criteria.cases.entries import Entry, read_entry
from criteria.protocols.pathway import Pathway
from criteria.protocols.protocol import Protocol, Windows
from criteria.results.assessment import Assessment, assess
from screener.record.continuity import as_read_under
from screener.record.history import History, contradicted_facts
from screener.record.journey import Journey, journey_of
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, Outcome
from screener.site.settings import readings_of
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


def unassessable_text() -> str:
    """Not the error's own words, which may quote what was typed."""
    return tr("Cannot be assessed: open the record to see why")


@cache
def facts_read_by(protocol: Protocol) -> frozenset[str]:
    return frozenset(fact.key for checkpoint in protocol.checkpoints for fact in protocol.facts_at(checkpoint))


def substance(value: Mapping[str, Any] | None, *also_without: str) -> dict[str, Any]:
    """An entry's value without its source, which says where it was read and has no bearing on any criterion."""
    return {name: each for name, each in (value or {}).items() if name not in ("source", *also_without)}


@dataclass(frozen=True, repr=False)
class Dossier:
    attempt: AttemptRow
    protocol: Protocol
    versions: Versions
    reading_settings: tuple[SettingRow, ...]  # Each state of the site's settled readings, oldest first.
    window_settings: tuple[SettingRow, ...]  # The same for the site's own windows.
    entries: tuple[EntryRow, ...]  # The attempt's own and the person's, superseded ones included.
    recorded: tuple[EntryRow, ...]  # The same before this version read them: see `as_read_under`.
    decisions: tuple[DecisionRow, ...]
    closure: ClosureRow | None
    voiding: VoidingRow | None
    flags: tuple[FlagRow, ...]
    resolutions: Mapping[int, ResolutionRow]  # By flag.
    signed_waits: Mapping[int, frozenset[str]]  # By decision, the washouts that its frozen assessment has as waiting.
    others: tuple["Dossier", ...] = ()  # The person's other attempts. These have no `others` of their own.

    @property
    def pathway(self) -> Pathway:
        return self.protocol.pathway

    @property
    def readings(self) -> Mapping[str, str]:
        """As the site has settled them, for any version."""
        return (self.reading_settings[-1].value if self.reading_settings else None) or {}

    @cached_property
    def windows(self) -> Windows:
        chosen = self.window_settings[-1].value if self.window_settings else None
        return Windows.model_validate(chosen) if chosen else self.protocol.windows

    def under(self, protocol: Protocol) -> "Dossier":
        """The same record, read by another version of its protocol."""
        if protocol is self.protocol:
            return self
        return replace(self, protocol=protocol, entries=tuple(as_read_under(each, protocol) for each in self.recorded))

    def as_when(self, row: Row) -> "Dossier":
        """Under the version that was in force when a decision, say, was recorded."""
        return self.under(self.versions.when_recorded(row))

    def before(self, row: Row) -> "Dossier":
        """The record as it was just before a decision, say, was added to it, with the version and settings of then."""
        if row.audit_id not in self._earlier:

            def earlier(rows: Iterable[R]) -> tuple[R, ...]:
                return tuple(each for each in rows if each.audit_id < row.audit_id)

            self._earlier[row.audit_id] = replace(
                self,
                reading_settings=earlier(self.reading_settings),
                window_settings=earlier(self.window_settings),
                entries=earlier(self.entries),
                recorded=earlier(self.recorded),
                decisions=earlier(self.decisions),
                closure=next(iter(earlier(filter(None, [self.closure]))), None),
                voiding=next(iter(earlier(filter(None, [self.voiding]))), None),
                flags=earlier(self.flags),
                resolutions={each.flag_id: each for each in earlier(self.resolutions.values())},
                others=tuple(other.before(row) for other in self.others if other.attempt.audit_id < row.audit_id),
            ).as_when(row)
        return self._earlier[row.audit_id]

    @cached_property
    def _earlier(self) -> dict[int, "Dossier"]:
        return {}

    def with_entries(self, entries: Iterable[EntryRow]) -> "Dossier":
        """The same attempt, supposing that these were its entries."""
        chosen = tuple(entries)
        return replace(self, entries=tuple(as_read_under(each, self.protocol) for each in chosen), recorded=chosen)

    @cached_property
    def current(self) -> tuple[EntryRow, ...]:
        superseded = {entry.supersedes for entry in self.entries}
        return tuple(entry for entry in self.entries if entry.value is not None and entry.id not in superseded)

    def current_of(self, kind: EntryKind, key: str | None = None) -> list[EntryRow]:
        return [entry for entry in self.current if entry.kind == kind and key in (None, entry.key)]

    def lineage(self, entry_id: int) -> Iterator[EntryRow]:
        """An entry, then each that it replaced."""
        entry = self._by_id.get(entry_id)
        while entry:
            yield entry
            entry = self._by_id.get(entry.supersedes)

    @cached_property
    def _by_id(self) -> dict[int | None, EntryRow]:
        return {entry.id: entry for entry in self.entries}

    def pairs_since(self, earlier: "Dossier") -> Iterator[tuple[EntryRow | None, EntryRow]]:
        """Each entry as an earlier state of this record had it, if it did, beside the row that now stands in its place.

        That row has no value if the entry has been withdrawn.
        """
        were_current, superseded = {row.id for row in earlier.current}, {row.supersedes for row in self.entries}
        for now in (row for row in self.entries if row.id not in superseded):
            lineage = self.lineage(now.id) if now.supersedes else [now]
            then = next((row for row in lineage if row.id in were_current), None)
            if then or now.value:
                yield then, now

    @property
    def grounds(self) -> tuple[Row, ...]:
        """Every row that an assessment or a signature depends on."""
        of_others = (row for other in self.others for row in (*other.entries, *filter(None, [other.voiding])))
        settings = (*self.reading_settings, *self.window_settings, *(each.row for each in self.versions.stored))
        return self.attempt, *self.entries, *self.decisions, *of_others, *settings

    @property
    def revision(self) -> int:
        """Grows with each of its `grounds`, so that an action can tell whether its user saw the latest."""
        return max(row.audit_id for row in self.grounds)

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

    def latest_decision(self, checkpoint: str) -> DecisionRow | None:
        return next((row for row in reversed(self.decisions) if row.checkpoint == checkpoint), None)

    def was_corrected(self, decision: DecisionRow) -> bool:
        return any(flag.kind == FlagKind.SUPERSEDED and flag.decision_id == decision.id for flag in self.flags)

    def awaits_new_signature(self, decision: DecisionRow) -> bool:
        """A correction superseded it, and no investigator has resolved that with a note."""
        return any(flag.kind == FlagKind.SUPERSEDED and flag.decision_id == decision.id for flag in self.open_flags)

    def is_in_force(self, decision: DecisionRow) -> bool:
        """Neither a later decision nor a correction has superseded it. The record may still speak against it."""
        return decision is self.latest_decision(decision.checkpoint) and not self.was_corrected(decision)

    def is_cleared(self, checkpoint: str) -> bool:
        decision = self.latest_decision(checkpoint)
        return decision is not None and Outcome(decision.outcome).goes_on and not self.awaits_new_signature(decision)

    @cached_property
    def checkpoint(self) -> str:
        """The one that the candidate is at: a later one is left only when its procedure has taken place."""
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

    def contradicted_facts(self, as_of: date) -> dict[str, str]:
        """By fact, what the person's other attempts hold against this one's answer."""
        others = self.other_histories
        return contradicted_facts(self.history, others, self.screened_on(as_of), as_of) if others else {}

    def is_outdated_review(self, review: EntryRow) -> bool:
        """Whoever confirmed the medication list had no reason to look for drugs that only a later version reads."""
        return not self.protocol.drugs_read <= self.versions.when_recorded(review).drugs_read

    def unjudged_case(self, checkpoint: str, as_of: date) -> Case:
        facts: dict[str, list[Any]] = {}
        for entry in self.current_of(EntryKind.FACT):
            if not self._is_unborn(entry, as_of):
                facts.setdefault(entry.key, []).append(entry.value)
        reviews = self.current_of(EntryKind.MEDICATIONS_REVIEWED)
        reviewed = (entry.happened_on for entry in reviews if not self.is_outdated_review(entry))
        milestones = self.journey.milestones
        raw = {
            "id": self.attempt.number,
            "checkpoint": checkpoint,
            "as_of": as_of.isoformat(),
            "dates": {name: milestone.date.iso() for name, milestone in milestones.items()},
            "planned": [name for name, milestone in milestones.items() if milestone.planned],
            "facts": facts,
            "medications": [entry.value for entry in self.current_of(EntryKind.MEDICATION)],
            "medications_reviewed": max((day for day in reviewed if read_date(day).first <= as_of), default=""),
            "readings": readings_of(self.protocol, self.readings),
        }
        case = read_case(raw, self.protocol, as_of)
        return replace(case, contradicted={key: verbatim(text) for key, text in self.contradicted_facts(as_of).items()})

    def _is_unborn(self, entry: EntryRow, as_of: date) -> bool:
        """A case with a date of birth after its day is refused. Here the page must open, so that it can be mended."""
        fact = self.protocol.catalog.facts[entry.key]
        answer = read_entry(fact, entry.value) if fact.identifying and fact.type == "date" else None
        return answer is not None and not answer.is_pending and read_date(answer.text).first > as_of

    def judgments_in_force(self, unjudged: Assessment) -> dict[str, EntryRow]:
        """By code. A judgment lapses when its checkpoint or its evidence changes, and the fingerprint holds both."""
        under_review = {result.code: result for result in unjudged.criteria if result.status is Status.REVIEW}
        return {
            value["code"]: entry
            for entry in self.current_of(EntryKind.JUDGMENT)
            if (value := entry.value)
            and value["code"] in under_review
            and value["checkpoint"] == unjudged.case.checkpoint
            and value["fingerprint"] in self._fingerprints(entry, value["code"], unjudged)
        }

    def _fingerprints(self, judgment: EntryRow, code: str, unjudged: Assessment) -> Iterator[str]:
        """A fingerprint takes in the sources too. So it is also tried with the sources as they were when judging."""
        yield unjudged[code].fingerprint
        pairs = list(self.pairs_since(self.before(judgment)))
        changed = [now for then, now in pairs if not then or substance(then.value) != substance(now.value)]
        as_then = self.with_entries(now if now in changed or not then else then for then, now in pairs)
        for result in as_then.unjudged_assessment(unjudged.case.checkpoint, unjudged.case.as_of).criteria:
            if result.code == code:
                yield result.fingerprint
                # The first release left some medication rows out, so its fingerprint cannot tell that they changed.
                if not any(row.kind == EntryKind.MEDICATION for row in changed):
                    yield result.format_1_fingerprint

    def unjudged_assessment(self, checkpoint: str, as_of: date) -> Assessment:
        if (checkpoint, as_of) not in self._assessed:
            self._assessed[checkpoint, as_of] = assess(self.unjudged_case(checkpoint, as_of), self.windows)
        return self._assessed[checkpoint, as_of]

    @cached_property
    def _assessed(self) -> dict[tuple[str, date], Assessment]:
        return {}

    def assessment(self, checkpoint: str, as_of: date) -> Assessment:
        unjudged = self.unjudged_assessment(checkpoint, as_of)
        judgments = {
            code: Judgment(Status(entry.value["status"]), entry.value["reason"])
            for code, entry in self.judgments_in_force(unjudged).items()
            if entry.value
        }
        return assess(replace(unjudged.case, judgments=judgments), self.windows) if judgments else unjudged
