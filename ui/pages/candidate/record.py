"""The attempt on show, at one checkpoint and as of one day: what the fields read, and their door for writing."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import date
from functools import lru_cache
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from criteria.base.dates import PartialDate
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED, Status
from criteria.cases.entries import Entry, read_entry
from criteria.cases.medications import Medication, read_medication
from criteria.catalog.facts import Fact
from criteria.evaluation.chart import Chart
from criteria.language.nodes import LabLimit, NegativeIfTested
from criteria.protocols.protocol import Protocol
from criteria.wording.phrases import day_text
from screener.accounts.roles import Permission
from screener.base.errors import WorkspaceError
from screener.queries.views import EntryView
from screener.record.terms import EntryKind
from screener.workspace import Workspace
from ui.kit.editors.result_editor import SAME_REPORT

Item = TypeVar("Item")


@dataclass(frozen=True)
class Saved(Generic[Item]):
    id: int
    item: Item


@lru_cache(maxsize=8)
def _always_enterable(protocol: Protocol) -> frozenset[str]:
    parts = (part for criterion in protocol.criteria.values() for part in criterion.parts)
    if_tested = [part.fact for part in parts if isinstance(part, NegativeIfTested)]
    return frozenset(fact.key for fact in (*protocol.optional_facts, *if_tested))


class OpenRecord(QObject):
    reloading = Signal()
    reloaded = Signal()
    failed = Signal(str)
    unsaved_changed = Signal()
    history_wanted = Signal(str)

    def __init__(self, workspace: Workspace, attempt_id: int, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.attempt_id = workspace, attempt_id
        self.view = workspace.candidates.view(attempt_id)
        self.protocol = self.view.protocol
        self.checkpoint = self.view.checkpoint
        self.chosen_day: date | None = None
        self._drafts = workspace.drafts.of(attempt_id)
        # The result last typed on this page. Its report is taken to be the one that is being copied.
        self._last_result: int | None = None
        # An entry never changes, so each is read once.
        self._entries: dict[int, Entry | None] = {}
        self._medications: dict[int, Medication] = {}
        self._assess()

    def today(self) -> date:
        return self.workspace.now.date()

    def reload(self) -> bool:
        """False if the record could not be read, so that what is on show may be out of date."""
        self.reloading.emit()
        try:
            view = self.workspace.candidates.view(self.attempt_id)
            self._drafts = self.workspace.drafts.of(self.attempt_id)
            if view.today != self.view.today:
                self._last_result = None
            self.view = view
            self._assess()
        except (InputError, WorkspaceError) as error:
            self.failed.emit(str(error))
            return False
        self.reloaded.emit()
        return True

    def look_at(self, checkpoint: str, day: date | None) -> None:
        """`day` is None for today, whichever day that is. Raises InputError if the record cannot be read as of it."""
        self.view.assessment(checkpoint, day)
        if checkpoint != self.checkpoint:
            self._last_result = None
        self.checkpoint, self.chosen_day = checkpoint, day
        self._assess()

    def _assess(self) -> None:
        view = self.view
        if view.protocol.digest != self.protocol.digest:
            self.protocol, self._entries, self._medications = view.protocol, {}, {}
        self.user = self.workspace.user
        self.may_write = self.user.may(Permission.RECORD) and not (view.closure or view.void_reason)
        self.usual_day = view.usual_day
        self.as_of = self.chosen_day or self.usual_day
        self.assessment = view.assessment(self.checkpoint, self.as_of)
        self.needed = self.assessment.needed
        case = self.assessment.case
        self.chart = Chart(case, self.assessment.windows, case.dates)
        self._by_key: dict[str, list[EntryView]] = {}
        for entry in view.entries:
            self._by_key.setdefault(entry.key, []).append(entry)

    def entries(self, fact: Fact) -> list[Saved[Entry]]:
        """The latest first."""
        rows = self._by_key.get(fact.key, [])
        for row in rows:
            if row.id not in self._entries:
                self._entries[row.id] = read_entry(fact, row.raw)
        return [Saved(row.id, entry) for row in reversed(rows) if (entry := self._entries[row.id])]

    @property
    def medications(self) -> list[Saved[Medication]]:
        rows = self._by_key.get(MEDICATIONS, [])
        for row in rows:
            if row.id not in self._medications:
                self._medications[row.id] = read_medication(row.raw, self.protocol.catalog)
        return [Saved(row.id, self._medications[row.id]) for row in rows]

    def latest_id(self, key: str) -> int | None:
        return self._by_key[key][-1].id if key in self._by_key else None

    def is_answered(self, key: str) -> bool:
        """For a fact, the medications or their review."""
        if key == MEDICATIONS:
            return bool(self.medications)
        if key == MEDICATIONS_REVIEWED:
            return self.chart.unreviewed is None
        return bool(self.chart.select(self.protocol.catalog.facts[key]).entries)

    def counts(self, entry: Entry) -> bool:
        return any(each.as_raw() == entry.as_raw() for each in self.chart.select(entry.fact).entries)

    def standing(self, entry: Entry) -> str:
        """Why an entry's date keeps it from counting, if it does."""
        period, _ = self.chart.counting_period(entry.fact)
        if entry.date and entry.date.first > self.as_of:
            return tr("after the assessment: ignored")
        if period is None:
            return tr("counts once this step has a date")
        if self.chart.lies_in(entry, period) or self.counts(entry):
            return ""
        if self.chart.overlaps(entry, period):
            return tr("needs a more exact date")
        if entry.date and entry.date.last.toordinal() < period.first:
            return tr("too old: needs {day} or later", day=day_text(period.first))
        return tr("too late for this step")

    def offered(self, fact: Fact) -> Entry | None:
        return offer.entry if (offer := self.view.offers.get(fact.key)) else None

    def stays_open(self, fact: Fact) -> bool:
        """Optional, or one that counts if it was tested: wanted even though nothing asks for it."""
        return fact.key in _always_enterable(self.protocol)

    def reads_limits(self, fact: Fact) -> bool:
        """Whether to ask for the lab's limits. A weight has none; tests that stand beside one with limits do."""
        parts = (part for criterion in self.protocol.criteria.values() for part in criterion.parts)
        lab_tests = (*(part.fact for part in parts if isinstance(part, LabLimit)), *self.protocol.optional_facts)
        return fact.type == "positive_negative" or any(test.section == fact.section for test in lab_tests)

    def keys_behind(self, status: Status) -> set[str]:
        results = [result for result in self.assessment.criteria if result.status is status]
        keys = {entry.fact.key for result in results for entry in result.evidence}
        return keys | {MEDICATIONS for result in results if result.medications}

    def carried_forward(self, fact: Fact) -> dict[str, str]:
        """The unit and limits of this person's last result, and the date and source of the report being copied."""
        carried = self._report_for(fact)
        with suppress(WorkspaceError):  # Saving will say what is wrong.
            if lab := self.workspace.facts.last_used(self.attempt_id, fact.key):
                carried |= asdict(lab)
        return carried

    def _report_for(self, fact: Fact) -> dict[str, str]:
        entries = [saved.item for saved in self.entries(fact)]
        if entries and entries[0].is_pending:
            return {"date": str(entries[0].date), "source": entries[0].source}
        # It is looked up among the entries in force, so a result that has been withdrawn hands nothing on.
        row = next((row for row in self.view.entries if row.id == self._last_result), None)
        last = read_entry(self.protocol.catalog.facts[row.key], row.raw) if row else None
        if last is None or any(entry.date == last.date for entry in entries):
            return {}  # A repeat is from another report.
        report = {"date": str(last.date), "source": last.source}
        return report | ({SAME_REPORT: "yes"} if fact.section == last.fact.section else {})

    def save_entry(self, entry: Entry, replaces: int | None, reason: str, seen: int | None = None) -> int:
        facts, seen = self.workspace.facts, seen or self.view.revision
        if replaces is None:
            saved = facts.add(self.attempt_id, entry.fact.key, entry.as_raw(), seen=seen)
        else:
            saved = facts.correct(self.attempt_id, replaces, entry.as_raw(), reason, seen=seen)
        if entry.fact.is_result and entry.fact.type != "score" and replaces in (None, self._last_result):
            self._last_result = saved
        return saved

    def save_medication(self, medication: Medication, replaces: int | None, reason: str) -> None:
        if replaces is None:
            self.workspace.medications.add(self.attempt_id, medication.as_raw(), seen=self.view.revision)
        else:
            self.workspace.medications.correct(self.attempt_id, replaces, medication.as_raw(), reason)

    def confirm_medications(self) -> None:
        self.workspace.medications.mark_reviewed(self.attempt_id, self.as_of, seen=self.view.revision)

    def save_milestone(self, name: str, day: PartialDate, planned: bool, reason: str, seen: int) -> None:
        self.workspace.milestones.set(self.attempt_id, name, day, planned=planned, reason=reason, seen=seen)

    def withdraw(self, entry_id: int, reason: str) -> None:
        kind = next((entry.kind for entry in self.view.entries if entry.id == entry_id), EntryKind.FACT)
        if kind is EntryKind.FACT:
            self.workspace.facts.withdraw(self.attempt_id, entry_id, reason)
        elif kind in (EntryKind.MEDICATION, EntryKind.MEDICATIONS_REVIEWED):
            self.workspace.medications.withdraw(self.attempt_id, entry_id, reason)
        else:
            self.workspace.milestones.withdraw(self.attempt_id, entry_id, reason)

    def draft_name(self, key: str) -> str:
        return f"{self.checkpoint}/{key}"

    def draft(self, name: str) -> Mapping[str, Any] | None:
        return self._drafts.get(name) or None

    def checkpoints_with_draft(self, key: str) -> list[str]:
        """Asked of the store, since another copy of the app may be keeping one."""
        drafts = self.workspace.drafts.of(self.attempt_id)
        return [checkpoint for checkpoint in self.protocol.checkpoints if f"{checkpoint}/{key}" in drafts]

    def keep_draft(self, name: str, content: dict[str, Any] | None) -> None:
        self.workspace.drafts.save(self.attempt_id, name, content or {})
        self._drafts[name] = content or {}
