"""The attempt that is on show, at one checkpoint and as of one day. Every part of the page reads and writes here."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import date
from functools import lru_cache
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from criteria.base.citations import CITES, Citation, read_citation
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED, Status
from criteria.cases.entries import Entry, read_entry
from criteria.cases.medications import Medication, read_medication
from criteria.catalog.facts import Fact
from criteria.evaluation.chart import Chart
from criteria.language.nodes import LabLimit, NegativeIfTested
from criteria.protocols.protocol import Protocol
from screener.accounts.roles import Permission
from screener.actions.medications import EarlierClasses
from screener.base.errors import WorkspaceError
from screener.record.terms import EntryKind
from screener.workspace import Workspace
from ui.kit.editors.result_editor import SAME_REPORT

Item = TypeVar("Item")
# Queries and replies that are typed but not sent, by the identity of their line in Source verification. They are not
# stored as drafts, because those are shared by the site's staff, and a monitor may write none.
Unsent = dict[int | str, str]


@dataclass(frozen=True)
class Saved(Generic[Item]):
    """An entry or a medication row, with the id that correcting or withdrawing it takes."""

    id: int
    item: Item


@lru_cache(maxsize=8)
def _always_enterable(protocol: Protocol) -> frozenset[str]:
    parts = (part for criterion in protocol.criteria.values() for part in criterion.parts)
    if_tested = [part.fact for part in parts if isinstance(part, NegativeIfTested)]
    return frozenset(fact.key for fact in (*protocol.optional_facts, *if_tested))


class OpenRecord(QObject):
    reloaded = Signal(bool)  # True for a change that was not made in the form, during which no row may fold away.
    failed = Signal(str)
    unsaved_changed = Signal()
    history_wanted = Signal(str)
    report_wanted = Signal()
    list_wanted = Signal(str)  # The user has a whole list of medications. This is its text, if they have pasted it.
    query_wanted = Signal(str)  # The key of a monitor's query to go to.
    citing_changed = Signal()
    citing_declined = Signal()  # The user only wants to look, so a half-typed row must not cite the page either.
    reading_on = Signal(int)  # Asks to scroll the document on show down (1) or up (-1), from a dialog that blocks it.
    page_wanted = Signal(object)  # The Citation of a page to show too, but not at the cost of hiding the form.
    document_wanted = Signal(object)  # The Citation of a page to show beside the form.

    def __init__(self, workspace: Workspace, attempt_id: int, parent: QObject) -> None:
        super().__init__(parent)
        self.workspace, self.attempt_id = workspace, attempt_id
        self.view = workspace.candidates.view(attempt_id)
        self.protocol = self.view.protocol
        self.checkpoint = self.view.checkpoint
        self.chosen_day: date | None = None
        self.citing: Citation | None = None  # The page on show beside the form, which whatever is entered now cites.
        self.documents = workspace.documents.of(attempt_id)
        self.unsent: Unsent = {}
        self._drafts = workspace.drafts.of(attempt_id)
        # The id of the result that was last typed here. The next one is probably copied from the same report.
        self._last_result: int | None = None
        # By id. An entry never changes, so each is parsed only once.
        self._entries: dict[int, Entry | None] = {}
        self._medications: dict[int, Medication] = {}
        self._assess()

    def today(self) -> date:
        return self.workspace.today

    def cite_from_now(self, citation: Citation | None) -> None:
        if citation != self.citing:
            self.citing = citation
            self.citing_changed.emit()

    def is_on_file(self, citation: Citation) -> bool:
        return any(each.number == citation.document and each.is_readable for each in self.documents)

    def cited_by(self, entry_id: int | None) -> Citation | None:
        return next((read_citation(row.raw.get(CITES, "")) for row in self.view.entries if row.id == entry_id), None)

    def cite(self, entry_ids: Iterable[int], citation: Citation | None, reason: str) -> None:
        """Says where values that are already on record were read. None takes their citation away."""
        with self.workspace.transaction():
            for entry_id in entry_ids:
                self.workspace.documents.cite(self.attempt_id, entry_id, citation, reason)

    def label_of(self, milestone: str) -> str:
        return str(self.protocol.pathway.label(milestone))

    def reload(self, *, from_elsewhere: bool = False) -> bool:
        """Returns False if the record could not be read, in which case what is on show may be out of date."""
        try:
            if from_elsewhere and (self.workspace.audit.head(), self.today()) == (self.view.head, self.view.today):
                return True  # The news is of the form's own save, after which it has already reloaded.
            view = self.workspace.candidates.view(self.attempt_id)
            self._drafts = self.workspace.drafts.of(self.attempt_id)
            self.documents = self.workspace.documents.of(self.attempt_id)
            if view.today != self.view.today:
                self._last_result = None
            self.view = view
            self._assess()
        except (InputError, WorkspaceError) as error:
            self.failed.emit(str(error))
            return False
        self.reloaded.emit(from_elsewhere)
        return True

    def look_at(self, checkpoint: str, day: date | None) -> None:
        """With no `day`, the page moves on with the calendar. Raises InputError if `day` cannot be assessed."""
        self.view.assessment(checkpoint, day)
        if checkpoint != self.checkpoint:
            self._last_result = None
        self.checkpoint, self.chosen_day = checkpoint, day
        self._assess()

    def _assess(self) -> None:
        view = self.view
        if view.protocol.digest != self.protocol.digest:
            self.protocol, self._entries, self._medications = view.protocol, {}, {}
        self.user = view.user
        self.may_write = self.user.may(Permission.RECORD) and not (view.closure or view.void_reason)
        # A screen failure's values must be traceable too, so documents can still be attached and cited after closing.
        self.may_cite = self.user.may(Permission.RECORD) and not view.void_reason
        self.as_of = self.chosen_day or view.usual_day
        self.assessment = view.assessment(self.checkpoint, self.as_of)
        self.needed = self.assessment.needed
        case = self.assessment.case
        self.chart = Chart(case, self.assessment.windows, case.dates)
        self._earlier_classes: EarlierClasses | None = None

    def entries(self, fact: Fact) -> list[Saved[Entry]]:
        """Those in force, the latest first."""
        rows = self.view.entries_of(fact.key)
        for row in rows:
            if row.id not in self._entries:
                self._entries[row.id] = read_entry(fact, row.raw)
        return [Saved(row.id, entry) for row in reversed(rows) if (entry := self._entries[row.id])]

    def result_with_id(self, entry_id: int | None) -> Entry | None:
        """None unless it is the result of a test."""
        row = next((row for row in self.view.entries if row.id == entry_id and row.kind is EntryKind.FACT), None)
        if row is None or not (fact := self.protocol.catalog.facts[row.key]).is_test:
            return None
        return next((saved.item for saved in self.entries(fact) if saved.id == entry_id), None)

    @property
    def medications(self) -> list[Saved[Medication]]:
        rows = self.view.entries_of(MEDICATIONS)
        for row in rows:
            if row.id not in self._medications:
                self._medications[row.id] = read_medication(row.raw, self.protocol.catalog)
        return [Saved(row.id, self._medications[row.id]) for row in rows]

    def earlier_class(self, drug: str) -> str:
        """The class to offer for a name that is not recognized, because someone gave it that class before."""
        with suppress(WorkspaceError):  # Saving will say what is wrong.
            self._earlier_classes = self._earlier_classes or self.workspace.medications.earlier_classes()
        return self._earlier_classes.offer_for(drug, self.protocol.catalog) if self._earlier_classes else ""

    def latest_id(self, key: str) -> int | None:
        return next((row.id for row in reversed(self.view.entries_of(key))), None)

    def is_answered(self, key: str) -> bool:
        """`key` names a fact, the medication list or its review."""
        if key == MEDICATIONS:
            return bool(self.medications)
        if key == MEDICATIONS_REVIEWED:
            return self.chart.unreviewed is None
        return bool(self.chart.counting.get(key))

    def counts(self, entry: Entry) -> bool:
        return any(each.as_raw() == entry.as_raw() for each in self.chart.counting.get(entry.fact.key, ()))

    def standing(self, entry: Entry) -> str:
        """Why an entry's date keeps it from counting, if it does."""
        period = self.chart.counting_window(entry.fact).period
        if entry.date and entry.date.first > self.as_of:
            return tr("after the assessment: ignored")
        if period is None:
            return tr("counts once this step has a date")
        if self.chart.lies_in(entry, period) or self.counts(entry):
            return ""
        if self.chart.overlaps(entry, period):
            return tr("needs a more exact date")
        if entry.date and entry.date.last.toordinal() < period.first:
            return tr("too old: needs {day} or later", day=date.fromordinal(period.first))
        return tr("too late for this step")

    def present(self, fact: Fact) -> Saved[Entry] | None:
        """The latest entry that counts at this checkpoint."""
        return next((saved for saved in self.entries(fact) if self.counts(saved.item)), None)

    def offered(self, fact: Fact) -> Entry | None:
        return offer.entry if (offer := self.view.offers.get(fact.key)) else None

    def stays_open(self, fact: Fact) -> bool:
        """Whether to show a field that no criterion needs: an optional fact, or a test that counts only if done."""
        return fact.key in _always_enterable(self.protocol)

    def reads_limits(self, fact: Fact) -> bool:
        """Whether to ask for the laboratory's limits. A weight has none, so it goes by the section of the form."""
        parts = (part for criterion in self.protocol.criteria.values() for part in criterion.parts)
        lab_tests = (*(part.fact for part in parts if isinstance(part, LabLimit)), *self.protocol.optional_facts)
        return fact.type == "positive_negative" or any(test.section == fact.section for test in lab_tests)

    def keys_behind(self, status: Status) -> set[str]:
        """The fields that hold the evidence for the criteria with this status."""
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
        # Only entries in force are searched, so that a result which has been withdrawn hands nothing on.
        row = next((row for row in self.view.entries if row.id == self._last_result), None)
        last = read_entry(self.protocol.catalog.facts[row.key], row.raw) if row else None
        if last is None or any(entry.date == last.date for entry in entries):
            return {}  # A second result of the same test must come from another report.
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

    def save_medications(self, rows: Iterable[Medication]) -> None:
        """Adds all of them or none. Call `reload` afterwards."""
        self.workspace.medications.add_all(self.attempt_id, [row.as_raw() for row in rows], seen=self.view.revision)

    def correct_medication(self, entry_id: int, medication: Medication, reason: str) -> None:
        self.workspace.medications.correct(self.attempt_id, entry_id, medication.as_raw(), reason)

    def withdraw(self, entry_id: int, reason: str) -> None:
        kind = next((entry.kind for entry in self.view.entries if entry.id == entry_id), EntryKind.FACT)
        if kind is EntryKind.FACT:
            self.workspace.facts.withdraw(self.attempt_id, entry_id, reason)
        elif kind in (EntryKind.MEDICATION, EntryKind.MEDICATIONS_REVIEWED):
            self.workspace.medications.withdraw(self.attempt_id, entry_id, reason)
        else:
            self.workspace.milestones.withdraw(self.attempt_id, entry_id, reason)

    def draft_name(self, key: str) -> str:
        """Each checkpoint has its own drafts."""
        return f"{self.checkpoint}/{key}"

    def draft(self, name: str) -> Mapping[str, Any] | None:
        return self._drafts.get(name) or None

    def checkpoints_with_draft(self, key: str) -> list[str]:
        """This reads the store afresh, since another copy of the app may have kept a draft meanwhile."""
        drafts = self.workspace.drafts.of(self.attempt_id)
        return [checkpoint for checkpoint in self.protocol.checkpoints if f"{checkpoint}/{key}" in drafts]

    def keep_draft(self, name: str, content: dict[str, Any] | None) -> None:
        self.workspace.drafts.save(self.attempt_id, name, content or {})
        self._drafts[name] = content or {}
