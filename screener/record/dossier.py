"""Everything recorded about one attempt, and what follows from it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property
from typing import Any

from criteria.assessment import Assessment, assess
from criteria.case import Case, Judgment, read_case
from criteria.protocol import Protocol, Windows
from criteria.values.date_text import read_date
from criteria.vocabulary import CHECKPOINTS, Status
from screener.amendments.continuity import as_read_under
from screener.amendments.versions import Versions
from screener.record.progress import PROCEDURES, Progress, progress_of
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, Outcome
from screener.site import readings_of
from screener.store.rows import AttemptRow, ClosureRow, DecisionRow, EntryRow, FlagRow, ResolutionRow, Row, VoidingRow


@cache
def facts_read_by(protocol: Protocol) -> frozenset[str]:
    return frozenset(fact.key for checkpoint in protocol.checkpoints for fact in protocol.facts_at(checkpoint))


@dataclass(frozen=True, repr=False)
class Dossier:
    attempt: AttemptRow
    protocol: Protocol
    versions: Versions
    readings: Mapping[str, str]  # As the site has settled them, for any version.
    site_windows: Windows | None
    entries: tuple[EntryRow, ...]  # The attempt's own and the person's, superseded ones included.
    recorded: tuple[EntryRow, ...]  # The same before this version read them: see `as_read_under`.
    decisions: tuple[DecisionRow, ...]
    closure: ClosureRow | None
    voiding: VoidingRow | None
    flags: tuple[FlagRow, ...]
    resolutions: Mapping[int, ResolutionRow]  # By flag.

    @property
    def windows(self) -> Windows:
        return self.site_windows or self.protocol.windows

    def under(self, protocol: Protocol) -> "Dossier":
        """The same record, read by another version of its protocol."""
        if protocol is self.protocol:
            return self
        return replace(self, protocol=protocol, entries=tuple(as_read_under(each, protocol) for each in self.recorded))

    def as_when(self, row: Row) -> "Dossier":
        """Under the version that was in force when a decision, say, was recorded."""
        return self.under(self.versions.when_recorded(row))

    @cached_property
    def current(self) -> tuple[EntryRow, ...]:
        superseded = {entry.supersedes for entry in self.entries}
        return tuple(entry for entry in self.entries if entry.value is not None and entry.id not in superseded)

    def current_of(self, kind: EntryKind, key: str | None = None) -> list[EntryRow]:
        return [entry for entry in self.current if entry.kind == kind and key in (None, entry.key)]

    def lineage(self, entry_id: int) -> Iterator[EntryRow]:
        """An entry, then each that it replaced."""
        by_id: dict[int | None, EntryRow] = {entry.id: entry for entry in self.entries}
        entry = by_id.get(entry_id)
        while entry:
            yield entry
            entry = by_id.get(entry.supersedes)

    @property
    def revision(self) -> int:
        """Grows with every entry and decision, so that an action can tell whether its user saw the latest."""
        return max(row.audit_id for row in (self.attempt, *self.entries, *self.decisions))

    @cached_property
    def progress(self) -> Progress:
        return progress_of(self.protocol, self.current, self.decisions)

    @property
    def status(self) -> AttemptStatus:
        if self.voiding:
            return AttemptStatus.VOIDED
        if self.closure:
            return AttemptStatus.CLOSED
        return AttemptStatus.COMPLETED if self.progress.took_place("infusion") else AttemptStatus.OPEN

    @property
    def awaits_enrollment(self) -> bool:
        is_recorded_apart = self.protocol.enrolled_after == "apheresis" and not (self.closure or self.voiding)
        return is_recorded_apart and self.progress.took_place("apheresis") and self.progress.enrolled_on is None

    @property
    def open_flags(self) -> list[FlagRow]:
        return [flag for flag in self.flags if flag.id not in self.resolutions]

    def latest_decision(self, checkpoint: str) -> DecisionRow | None:
        return next((row for row in reversed(self.decisions) if row.checkpoint == checkpoint), None)

    def was_corrected(self, decision: DecisionRow) -> bool:
        return any(flag.kind == FlagKind.SUPERSEDED and flag.decision_id == decision.id for flag in self.flags)

    def stands(self, decision: DecisionRow) -> bool:
        return decision is self.latest_decision(decision.checkpoint) and not self.was_corrected(decision)

    def is_cleared(self, checkpoint: str) -> bool:
        decision = self.latest_decision(checkpoint)
        return decision is not None and self.stands(decision) and Outcome(decision.outcome).goes_on

    @cached_property
    def checkpoint(self) -> str:
        """The one that the candidate is at: a later one is left only when its procedure has taken place."""
        passed = [name for name in PROCEDURES if self.progress.took_place(name)]
        if not passed and not self.is_cleared("screening"):
            return "screening"
        ours = [name for name in CHECKPOINTS if name in self.protocol.checkpoints]
        behind = CHECKPOINTS.index(passed[-1]) if passed else 0
        return next((name for name in ours if CHECKPOINTS.index(name) > behind), ours[-1])

    def unjudged_case(self, checkpoint: str, as_of: date) -> Case:
        facts: dict[str, list[Any]] = {}
        for entry in self.current_of(EntryKind.FACT):
            facts.setdefault(entry.key, []).append(entry.value)
        reviews = (entry.happened_on for entry in self.current_of(EntryKind.MEDICATIONS_REVIEWED))
        milestones = self.progress.milestones
        raw = {
            "id": self.attempt.number,
            "checkpoint": checkpoint,
            "as_of": as_of.isoformat(),
            "dates": {name: milestone.date.iso() for name, milestone in milestones.items()},
            "planned": [name for name, milestone in milestones.items() if milestone.planned],
            "facts": facts,
            "medications": [entry.value for entry in self.current_of(EntryKind.MEDICATION)],
            "medications_reviewed": max((day for day in reviews if read_date(day).first <= as_of), default=""),
            "readings": readings_of(self.protocol, self.readings),
        }
        return read_case(raw, self.protocol, as_of)

    def judgments_in_force(self, unjudged: Assessment) -> dict[str, EntryRow]:
        """By code. A judgment lapses when its checkpoint or its evidence changes, and the fingerprint holds both."""
        under_review = {result.code: result for result in unjudged.criteria if result.status is Status.REVIEW}
        return {
            value["code"]: entry
            for entry in self.current_of(EntryKind.JUDGMENT)
            if (value := entry.value)
            and value["code"] in under_review
            and value["fingerprint"] == under_review[value["code"]].fingerprint
        }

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
