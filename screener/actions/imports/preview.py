"""What an import would do, worked out without storing anything."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from criteria.base.errors import InputError
from criteria.base.messages import Message, data_text, in_sentence, listed, msg, tr
from criteria.base.statuses import Status, Verdict, status_label, verdict_label
from criteria.protocols.protocol import Windows
from criteria.results.assessment import Assessment
from screener.accounts.context import Work
from screener.actions.imports.attachment import Attachment, plan_attachment
from screener.actions.imports.changes import Effect, ExistingEntries, ImportChange, as_if_changed, as_note
from screener.actions.imports.people import People, file_mark, marks_of
from screener.base.labelled import Labelled
from screener.base.progress import Progress, counted
from screener.importers.choices import NoDate, NothingRead
from screener.importers.names import name_key
from screener.importers.patients import Patient, compare_patients, hospital_number_key
from screener.importers.reading import FileContents
from screener.importers.referrals.prescreen import Prescreener
from screener.importers.referrals.rows import Referral
from screener.importers.source import Source
from screener.record.dossier import Dossier, facts_read_by
from screener.record.dossiers import dossiers_of_person
from screener.site import settings
from screener.store.rows import AttemptRow

# Only this many titles and loose lines are searched for a name, because each is compared with everyone on record.
_MOST_HINTS = 20


class Fate(Labelled):
    """What becomes of one row of a list, or of a whole laboratory file."""

    NEW = "new", msg("New")
    ADDS = "adds", msg("Adds to")
    PRESENT = "present", msg("Already there")
    LEFT_OUT = "left_out", msg("Left out")
    UNREADABLE = "unreadable", msg("Not understood")

    @property
    def writes(self) -> bool:
        return self in (Fate.NEW, Fate.ADDS)

    def label_for(self, number: str) -> str:
        """The label with the candidate's screening number, if they have one."""
        return tr("Adds to {number}", number=number) if self is Fate.ADDS else f"{self.label} {number}".strip()


@dataclass(frozen=True, slots=True)
class Shift:
    """How today's verdict would move. `criteria` has a line for each criterion whose status would change."""

    before: Verdict
    after: Verdict
    criteria: tuple[str, ...]

    @property
    def in_full(self) -> str:
        return as_note(str(self), "; ".join(self.criteria))

    def __str__(self) -> str:
        before, after = verdict_label(self.before), verdict_label(self.after)
        if self.before is self.after:
            return tr("The verdict stays {verdict}.", verdict=before)
        return tr("The verdict changes from {before} to {after}.", before=before, after=after)


@dataclass(frozen=True, slots=True)
class CandidateImport:
    """The plan for one candidate: a row of a list, or all of a laboratory's file."""

    fate: Fate
    row: Referral | None = None
    attempt: AttemptRow | None = None  # If the fate is NEW, this is the same person's attempt at another trial.
    changes: tuple[ImportChange, ...] = ()
    note: str = ""
    shift: Shift | None = None
    is_patient_confirmed: bool = False  # Something on record shows that the laboratory's file is this candidate's.
    verdict: Verdict | None = None  # That of the row by itself, as `screener check` gives it.
    statuses: dict[str, Status] = field(default_factory=dict)
    attachment: Attachment | None = None


@dataclass(frozen=True)
class Preview:
    reading: FileContents
    windows: Windows
    plans: list[CandidateImport] = field(default_factory=list)
    error: InputError | None = None  # Why nothing can be imported.
    pages: int = 0  # If the file is a document that can be shown and attached.
    # The candidate, once the file has passed the check of whose it is. Even a document with an error may have one.
    attempt: AttemptRow | None = None

    @cached_property
    def fates(self) -> Counter[Fate]:
        return Counter(plan.fate for plan in self.plans)

    @cached_property
    def effects(self) -> Counter[Effect]:
        return Counter(change.effect for plan in self.plans for change in plan.changes)

    @property
    def writes(self) -> bool:
        return any(fate.writes for fate in self.fates)

    @property
    def attachment(self) -> Attachment | None:
        return self.plans[0].attachment if self.plans else None

    @property
    def has_table(self) -> bool:
        return self.reading.has_headings and bool(self.reading.columns)

    @property
    def label(self) -> str:
        """What the record calls the file."""
        return self.attachment.label if self.attachment else self.reading.source.label

    @property
    def how_kept(self) -> str:
        if self.attachment:
            return tr("The file is attached as {label}.", label=self.label)
        return tr("The record calls it “{label}”.", label=self.label)

    @property
    def open_question(self) -> InputError | None:
        """What must be answered before anything is imported. A document needs a date to be attached."""
        if (question := self.reading.open_question) or not self.attachment or self.attachment.dated_on:
            return question
        if self.reading.has_undated_results:
            return NoDate(tr("It does not say when its specimens were collected."), tr("Give the day."))
        return NothingRead(tr("It has no result with a known test and a day of collection."))

    def carried_out(self, attempts: list[AttemptRow | None]) -> "Preview":
        """The preview as it reads after the import, with the screening number that each row was given."""
        plans = []
        for plan, attempt in zip(self.plans, attempts, strict=True):
            made = tuple(replace(each, effect=Effect.PRESENT) if each.effect.writes else each for each in plan.changes)
            done = replace(plan, fate=Fate.PRESENT, attempt=attempt, shift=None, changes=made)
            plans.append(done if plan.fate.writes else plan)
        return replace(self, plans=plans)

    @property
    def summary(self) -> str:
        if self.reading.kind == "results":
            counts = [(effect.label, self.effects[effect]) for effect in Effect]
        else:
            labels = {Fate.NEW: tr("New candidates"), Fate.ADDS: tr("Candidates added to")}
            counts = [(labels.get(fate, fate.label), self.fates[fate]) for fate in Fate]
            counts.append((tr("Values not taken"), self.effects[Effect.LEFT_OUT]))
        return " · ".join(f"{label}: {count:,}" for label, count in counts if count)


def plan_results(work: Work, people: People, reading: FileContents, dossier: Dossier) -> CandidateImport:
    number, patient, source = dossier.attempt.number, reading.patient, reading.source
    agree = require_same_patient(people, dossier, source, patient, reading.loose_text)
    if dossier.closure or dossier.voiding:
        raise InputError(tr("{number} is closed or voided.", number=number), tr("Rescreen the candidate first."))
    attachment = plan_attachment(work, reading, dossier.attempt.person_id)
    mark, label = (attachment.mark, attachment.label) if attachment else (file_mark(source), source.label)
    is_repeat = people.has_mark(mark, dossier.attempt.person_id)
    record = ExistingEntries(dossier, label, work.today, is_repeat=is_repeat, attachment=attachment)
    if agree:
        note = tr("The file's patient and {number} agree in {details}.", number=number, details=listed(agree))
    else:
        said = patient.description
        note = tr("Nothing on record shows that the file's patient ({said}) is {number}.", said=said, number=number)
        note = as_note(
            note if said else tr("The file names no patient."), tr("Check that these are the right results.")
        )
    plan = _for_existing(work, dossier, tuple(record.changes_by_results(reading.results)))
    # A report is worth keeping even if the record has all its values already.
    fate = Fate.ADDS if attachment and attachment.is_new and attachment.dated_on else plan.fate
    return replace(plan, fate=fate, note=note, is_patient_confirmed=bool(agree), attachment=attachment)


def require_same_patient(
    people: People, dossier: Dossier, source: Source, patient: Patient, loose_text: list[str]
) -> tuple[Message, ...]:
    """Returns the details that show the file to be this candidate's. No option or match can get past this check."""
    number = dossier.attempt.number
    fix = tr("Check that this is the right file and the right candidate.")
    agree, differ = people.likeness(patient, dossier)
    named = people.numbered(patient)
    if dossier.attempt.person_id in named:
        agree = (*agree, msg("screening number"))
    elif named or (patient.candidate and _series_of(patient.candidate) == _series_of(number) != ""):
        differ = (*differ, msg("screening number"))
    if details := listed(differ):
        cause = tr("The file's patient is not {number}: they differ in {details}.", number=number, details=details)
        raise InputError(cause, fix)
    hints = [] if agree else [source.name, *loose_text[:_MOST_HINTS]]
    named_elsewhere = filter(None, (people.named_in(hint, dossier) for hint in hints))
    if other := people.rival(patient, dossier) or next(named_elsewhere, ""):
        raise InputError(tr("The file seems to be of {other}, not of {number}.", other=other, number=number), fix)
    if other := people.holder_of(source, dossier):
        cause = tr("This file has been imported for {other}.", other=other)
        raise InputError(cause, tr("If that was a mistake, withdraw those results first."))
    return agree


def _series_of(screening_number: str) -> str:
    """The part before the serial number: ALL-007 and ALL-012 are of one series, and so of different people."""
    return name_key(screening_number).rstrip("0123456789")


def plan_referrals(work: Work, reading: FileContents, progress: Progress) -> Iterator[CandidateImport]:
    people = People(work)
    earlier: dict[object, list[Referral]] = {}  # The rows so far, under each mark, hospital number and person.
    for row in counted(reading.rows, tr("Looking in the workspace"), progress):
        try:
            if row.error:
                raise row.error
            plan = _repeated(row, reading, earlier) or _plan_row(work, people, reading, row)
            if plan.attempt and (first := earlier.setdefault(plan.attempt.person_id, [row])[0]) is not row:
                raise _twice(first)
            yield plan
        except InputError as error:
            where = f"{error.place[0]}: " if error is row.error and error.place else ""
            yield CandidateImport(Fate.UNREADABLE, row, note=where + error.advice)


def prescreened(
    work: Work, plans: list[CandidateImport], reading: FileContents, progress: Progress
) -> Iterator[CandidateImport]:
    """Adds to each plan the verdict of its row, under the site's windows and readings."""
    decide = Prescreener(reading.protocol, settings.windows(work.rows, reading.protocol))
    readings = settings.settled_readings(work.rows, reading.protocol)
    for plan in counted(plans, tr("Pre-screening"), progress):
        if plan.row and plan.row.case:
            case = replace(plan.row.case, readings=readings)
            assessment, row = decide(case), replace(plan.row, case=case)
            statuses = {result.code: result.status for result in assessment.criteria}
            plan = replace(plan, row=row, verdict=assessment.verdict, statuses=statuses)
        yield plan


def _repeated(row: Referral, reading: FileContents, earlier: dict[object, list[Referral]]) -> CandidateImport | None:
    """Leaves out a row that repeats an earlier one. Raises if it is the same candidate with other values."""
    content, *own_id = marks_of(row, reading.protocol.id)
    for first in earlier.get(content, ())[-50:]:
        if not compare_patients(first.patient, row.patient).differ:
            return CandidateImport(Fate.LEFT_OUT, row, note=tr("The same as line {number}.", number=first.line))
    earlier.setdefault(content, []).append(row)
    for key in filter(None, (*own_id, hospital_number_key(row.hospital_number))):
        if (first := earlier.setdefault(key, [row])[0]) is not row:
            raise _twice(first)
    return None


def _twice(first: Referral) -> InputError:
    cause = tr("Line {number} has the same ID, hospital number or candidate, with other values.", number=first.line)
    return InputError(cause, tr("Give each candidate one row."))


def _plan_row(work: Work, people: People, reading: FileContents, row: Referral) -> CandidateImport:
    dossier, note = people.find(row, reading.protocol.id)
    note = as_note(*row.notes, note)
    record_of = partial(ExistingEntries, file_name=reading.source.label, today=work.today)
    if row.case and row.case.medications_reviewed:
        note = as_note(note, tr("The review of medications is not imported: make it on the candidate’s page."))
    if dossier is None:
        return CandidateImport(Fate.NEW, row, None, tuple(record_of(None).changes_by_referral(row)), note)
    number = dossier.attempt.number
    if dossier.protocol.id != reading.protocol.id:
        # Results belong to the person and not to the attempt, so the new attempt will start with these.
        theirs = (each.entries for each in dossiers_of_person(work.rows, dossier.attempt.person_id))
        keys = facts_read_by(reading.protocol)
        shared = {each.id: each for entries in theirs for each in entries if each.shared and each.key in keys}
        record = record_of(replace(dossier, protocol=reading.protocol, entries=tuple(shared.values())))
        note = as_note(tr("The same person as {number}.", number=number), note)
        return CandidateImport(Fate.NEW, row, dossier.attempt, tuple(record.changes_by_referral(row)), note)
    plan = _for_existing(work, dossier, tuple(record_of(dossier).changes_by_referral(row)))
    if dossier.voiding or (dossier.closure and plan.fate is Fate.ADDS):
        note = tr("{number} is closed or voided.", number=number)
        return CandidateImport(Fate.LEFT_OUT, row, dossier.attempt, note=note)
    return replace(plan, row=row, note=note)


def _for_existing(work: Work, dossier: Dossier, changes: tuple[ImportChange, ...]) -> CandidateImport:
    if not any(change.effect.writes for change in changes):
        return CandidateImport(Fate.PRESENT, None, dossier.attempt, changes)
    before = dossier.assessment(dossier.checkpoint, work.today)
    after = as_if_changed(dossier, changes).assessment(dossier.checkpoint, work.today)
    shift = Shift(before.verdict, after.verdict, tuple(_moved(before, after)))
    return CandidateImport(Fate.ADDS, None, dossier.attempt, changes, shift=shift)


def _moved(before: Assessment, after: Assessment) -> Iterator[str]:
    was = {result.code: result.status for result in before.criteria}
    for result in after.criteria:
        if (old := was.get(result.code, Status.PASS)) is not result.status:
            labels = (str(in_sentence(status_label(status, result.criterion.kind))) for status in (old, result.status))
            yield f"{result.code} {data_text(result.criterion.title)}: {' → '.join(labels)}"
