"""Which signed decisions a correction supersedes, and what has changed since a decision was signed.

A signature rests on the entries that its criteria read. If one of those turns out to be wrong, the decision is
*superseded* and has to be signed again, whether or not the corrected value passes. No other correction undoes it.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from criteria.base.date_text import read_date
from criteria.base.messages import Message, data_text, in_sentence, joined, listed, msg, tr
from criteria.base.statuses import status_label
from criteria.cases.entries import read_entry
from criteria.cases.medications import read_medication
from criteria.evaluation.drug_matching import is_of_its_kind, may_fall_in
from criteria.language.nodes import LabLimit
from criteria.results.assessment import Assessment
from screener.base.errors import ReasonRequired
from screener.record.dossier import Dossier, StoredValue, as_spelled_today, is_later_treatment, judgment_key, substance
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, Outcome
from screener.record.wording import entry_subject, entry_text
from screener.store.rows import DecisionRow, EntryRow, FlagRow


class ChangedValue(NamedTuple):
    subject: str
    old: str  # Empty for something new.
    new: str  # Empty for something withdrawn.


class Superseded(NamedTuple):
    """A signed decision that a correction would undo, and the attempt that it is in."""

    dossier: Dossier
    decision: DecisionRow

    @property
    def name(self) -> Message:
        step = in_sentence(self.dossier.pathway.label(self.decision.checkpoint))
        outcome, number = Outcome(self.decision.outcome).message, self.dossier.attempt.number
        return msg("“{outcome}” at {step} ({number})", outcome=outcome, step=step, number=number)


class WouldSupersede(ReasonRequired):
    """Raised in place of a plain request for a reason, so that the user is warned before anything is saved."""

    def __init__(self, decisions: Iterable[Superseded]) -> None:
        names = listed(each.name for each in decisions)
        super().__init__(
            tr("This supersedes a signed decision, which must then be signed again: {names}.", names=names)
        )


def decisions_superseded(dossiers: Iterable[Dossier], old: EntryRow, value: StoredValue | None) -> list[Superseded]:
    """The decisions that are superseded if this entry is corrected to that value, or withdrawn if it is None.

    Results belong to the person, so a signature in any of their attempts may rest on the entry.
    """
    return [found for each in dossiers if not each.voiding for found in _superseded_in(each, old, value)]


def _superseded_in(dossier: Dossier, old: EntryRow, value: StoredValue | None) -> Iterator[Superseded]:
    lineage = {row.id for row in dossier.lineage(old.id)}
    for decision in dossier.decisions:
        if decision is not dossier.latest_decision(decision.checkpoint) or dossier.awaits_new_signature(decision):
            continue
        signed = dossier.before(decision)
        for row in (row for row in signed.current if row.id in lineage):
            assessment = signed.assessment(decision.checkpoint, decision.as_of)
            unread = _unread_details(row, assessment)
            catalog = dossier.protocol.catalog
            then, last, new = (as_spelled_today(row.kind, each, catalog) for each in (row.value, old.value, value))
            changes_nothing = substance(new, *unread) in (substance(then, *unread), substance(last, *unread))
            is_about_later = row.kind == EntryKind.MEDICATION and is_later_treatment(then, new, decision.as_of)
            if changes_nothing or is_about_later:
                continue
            if _was_read(row, signed, assessment) or _was_passed_over(row, new, assessment):
                yield Superseded(dossier, decision)


def ends_by_signing(dossier: Dossier, flag: FlagRow) -> bool:
    """Whether only a new decision can resolve this flag.

    A new decision is held to today's version and readings. If those have changed, it could be impossible to sign for a
    candidate who was rightly enrolled, so then a note will do.
    """
    if flag.kind != FlagKind.SUPERSEDED or dossier.status is not AttemptStatus.OPEN:
        return False
    signed = dossier.before(next(row for row in dossier.decisions if row.id == flag.decision_id))
    return signed.protocol.digest == dossier.protocol.digest and signed.readings == dossier.readings


def _unread_details(row: EntryRow, assessment: Assessment) -> list[str]:
    """The details of an entry that no criterion looks at, so that correcting them supersedes nothing."""
    catalog = assessment.case.protocol.catalog
    if row.kind == EntryKind.MEDICATION:
        # The frequency is always read, because "as needed" and "once" change the days on which any drug is taken.
        medication = read_medication(row.value, catalog)
        classes = medication.sure_classes | medication.possible_classes
        is_dosed = medication.drug is None or any(catalog.drugs.classes[name].reference for name in classes)
        return [] if is_dosed else ["dose", "unit"]
    if row.kind == EntryKind.FACT and catalog.facts[row.key].type == "result":
        parts = (part for result in assessment.criteria for part in result.criterion.parts)
        read = {part.side for part in parts if isinstance(part, LabLimit) and part.fact.key == row.key}
        return [side for side in ("low", "high") if side not in read]
    return ["form_version"]


def _was_read(row: EntryRow, signed: Dossier, assessment: Assessment) -> bool:
    """Whether the status of one of the decision's criteria rests on this entry."""
    results, case, catalog = assessment.criteria, assessment.case, signed.protocol.catalog
    match row.kind:
        case EntryKind.FACT:
            entry = read_entry(catalog.facts[row.key], row.value)
            return any(entry in result.evidence for result in results)
        case EntryKind.MEDICATION:
            raw = read_medication(row.value, catalog).as_raw()
            return any(each.as_raw() == raw for result in results for each in result.medications)
        case EntryKind.MEDICATIONS_REVIEWED:
            is_the_one = case.medications_reviewed == read_date(row.happened_on)
            return is_the_one and any(result.criterion.reads_medications for result in results)
        case EntryKind.JUDGMENT:
            return any(row.key == judgment_key(case.checkpoint, code) for code in case.judgments)
        case EntryKind.CONSENT | EntryKind.MILESTONE:
            # The checkpoint's own date counts, as windows are measured from it. A plan never does: plans do move.
            names = {case.checkpoint, *(name for result in results for name in result.criterion.milestones)}
            milestone = signed.journey.milestones.get(row.key)
            return row.key in names and milestone is not None and milestone.entry_id == row.id and not milestone.planned
    return False


def _was_passed_over(row: EntryRow, value: StoredValue | None, assessment: Assessment) -> bool:
    """Whether a criterion left this medication out for the route or the mark that is now being corrected."""
    if row.kind != EntryKind.MEDICATION or value is None:
        return False
    raw = read_medication(row.value, assessment.case.protocol.catalog).as_raw()
    return any(raw.get(key) != value.get(key) for key in ("route", "study_treatment")) and any(
        is_of_its_kind(course.row, reader.drugs) and may_fall_in(course, reader.window, result.chart)
        for result in assessment.criteria
        for course in result.chart.courses
        if course.row.as_raw() == raw
        for reading in result.evaluation.by_reading
        for reader in reading.variant.drug_readers
    )


def changes_since(dossier: Dossier, decision: DecisionRow, now: Assessment) -> list[ChangedValue]:
    """Everything that would look different to someone who signs again: criteria, then entries, then settings."""
    signed = dossier.before(decision)
    then = signed.assessment(decision.checkpoint, decision.as_of)
    absent = tr("Not listed")
    statuses = (each._replace(old=each.old or absent, new=each.new or absent) for each in changed_statuses(then, now))
    return [*statuses, *_of_entries(signed, dossier), *_of_settings(then, now)]


def changed_statuses(then: Assessment, now: Assessment) -> Iterator[ChangedValue]:
    """Each criterion whose status differs. The text is empty on the side that does not list the criterion."""
    was, is_now = ({each.code: each for each in assessment.criteria} for assessment in (then, now))
    for code, result in (was | is_now).items():
        old, new = was.get(code), is_now.get(code)
        if not (old and new and old.status is new.status):
            labels = (status_label(each.status, each.criterion.kind) if each else "" for each in (old, new))
            yield ChangedValue(str(joined("space", [code, data_text(result.criterion.title)])), *labels)


def _of_entries(signed: Dossier, dossier: Dossier) -> Iterator[ChangedValue]:
    protocol = dossier.protocol
    for then, now in dossier.pairs_since(signed):
        if (old := then.value if then else None) != now.value and (dossier.bears(now) or signed.bears(now)):
            texts = (entry_text(protocol, now.kind, now.key, value) for value in (old, now.value))
            yield ChangedValue(str(entry_subject(protocol, now.kind, now.key)), *texts)


def _of_settings(then: Assessment, now: Assessment) -> Iterator[ChangedValue]:
    old, new = then.case.protocol, now.case.protocol
    if old.digest != new.digest:
        yield ChangedValue(tr("Protocol version"), old.version, new.version)
    for name, ambiguity in new.ambiguities.items():
        if name in old.ambiguities and then.case.settled_readings.get(name) != now.case.settled_readings.get(name):
            yield ChangedValue(str(data_text(ambiguity.question)), _reading(then, name), _reading(now, name))
    # No fact has the key "", so asking for its window gives the default window. That compares the default as well.
    for key in dict.fromkeys(["", *then.windows.later_by_fact, *now.windows.later_by_fact]):
        was_days, days = (each.windows.days_for(key, now.case.checkpoint) for each in (then, now))
        if was_days != days and (key in new.catalog.facts or not key):
            label = data_text(new.catalog.facts[key].label) if key else msg("Results")
            yield ChangedValue(tr("{label}: days current", label=label), str(was_days), str(days))


def _reading(assessment: Assessment, name: str) -> str:
    chosen = assessment.case.settled_readings.get(name)
    readings = assessment.case.protocol.ambiguities[name].readings
    return str(data_text(readings[chosen].label)) if chosen else tr("Not settled")
