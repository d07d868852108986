"""What staff enter in an attempt: facts and dates. `editing` has the rules that they share with medications.

A *fact* is the answer to a question, which belongs to one attempt, or a test result, which belongs to the person.

The dates are those of consent, of each step of the pathway as it is planned and then done, and of enrollment.

Throughout, `raw` is a value as a case file would hold it, and each write returns the id of the entry now in force.
A correction that cites no page keeps the citation of the entry that it corrects.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial

from criteria.base.citations import CITES, Citation
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, quoted, suggestion
from criteria.base.messages import in_sentence, tr
from criteria.base.statuses import CONSENT, SCREENING
from criteria.cases.entries import Entry, read_entry
from criteria.cases.sheets import Sheet
from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.actions.editing import Editor, Value, When, editing
from screener.base.errors import Conflict, Refused
from screener.queries.offers import offered_answers
from screener.record.dossier import is_plan
from screener.record.dossiers import load_dossier
from screener.record.terms import EntryKind
from screener.store.rows import EntryRow


@dataclass(frozen=True)
class LabDefaults:
    unit: str
    low: str
    high: str


class Facts(WorkspacePart):
    def add(self, attempt_id: int, key: str, raw: object, *, as_of: When | None = None, seen: int | None = None) -> int:
        """Adds a first entry or a repeat. An undated answer takes `as_of` or today, but a result must have its date."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.FACT, key)
            entry = _read(editor, key, raw)
            if entry.date is None and not entry.fact.is_result:
                entry = replace(entry, date=editor.day(as_of or editor.work.today))
            return add_fact(editor, entry)

    def correct(self, attempt_id: int, entry_id: int, raw: object, reason: str = "", *, seen: int | None = None) -> int:
        """The old date and laboratory stay unless given. Filling in `pending` or open items needs no reason."""
        with editing(self._context, attempt_id) as editor:
            old = editor.entry(entry_id, EntryKind.FACT)
            editor.require_seen(seen, EntryKind.FACT, old.key)
            if seen is not None and old.audit_id > seen:  # This very entry gained a remark, which would be overwritten.
                raise Conflict(old.recorded_by)
            entry = _read(editor, old.key, raw)
            laboratory = entry.laboratory or (old.value or {}).get("laboratory", "")
            entry = replace(entry, date=entry.date or editor.day(old.happened_on), laboratory=laboratory)
            completes = partial(_completes, editor, old.key)
            return editor.revise(
                old, _citing(entry.as_raw(), entry.cites, old), _checked_date(editor, entry), reason, completes
            )

    def withdraw(self, attempt_id: int, entry_id: int, reason: str = "") -> None:
        with editing(self._context, attempt_id) as editor:
            old = editor.entry(entry_id, EntryKind.FACT)
            editor.revise(old, None, old.happened_on, reason, partial(_completes, editor, old.key))

    def confirm_offered(self, attempt_id: int, keys: Iterable[str], *, as_of: When | None = None) -> None:
        """Give the same answers as in the person's earlier attempt. They are new entries, dated now."""
        with editing(self._context, attempt_id) as editor:
            offers = offered_answers(editor.work, editor.dossier)
            for key in dict.fromkeys(keys):
                if key not in offers:
                    raise Refused(tr("No earlier answer is on offer for this question."))
                add_fact(editor, replace(offers[key].entry, date=editor.day(as_of or editor.work.today)))

    def last_used(self, attempt_id: int, key: str) -> LabDefaults | None:
        """The unit and limits of this person's last result of a test.

        Limits depend on sex, age and laboratory, so another patient's are never offered. Nor are those in a voided
        attempt, which may have been opened for the wrong person.
        """
        with self._context.reading(Permission.RECORD) as work:
            dossier = load_dossier(work, attempt_id)
        voided = {each.attempt.id for each in (dossier, *dossier.others) if each.voiding}
        rows = [row for row in dossier.current_of(EntryKind.FACT, key) if row.attempt_id not in voided]
        for row in sorted(rows, key=lambda row: (row.happened_on, row.id), reverse=True):
            entry = read_entry(dossier.protocol.catalog.facts[key], row.value)
            if entry and not entry.is_pending:
                return LabDefaults(*(str(entry.as_raw().get(name, "")) for name in ("unit", "low", "high")))
        return None


def add_fact(editor: Editor, entry: Entry) -> int:
    fact = entry.fact
    return editor.add(EntryKind.FACT, fact.key, entry.as_raw(), _checked_date(editor, entry), shared=fact.is_result)


def _citing(value: Value, cites: Citation | None, old: EntryRow | None = None) -> Value:
    cited = cites.as_raw() if cites else (old.value or {}).get(CITES) if old else None
    return {**value, CITES: cited} if cited else value


def _read(editor: Editor, key: str, raw: object) -> Entry:
    facts = editor.protocol.catalog.facts
    if key not in facts:
        raise InputError(tr("The key {key} is not known.", key=quoted(key)), suggestion(key, facts))
    entry = read_entry(facts[key], raw)
    if entry is None:
        raise InputError(tr("There is no answer to save."), tr("Give one, or withdraw the entry."))
    return entry


def _completes(editor: Editor, key: str, old: Value, new: Value) -> bool:
    """Whether `new` only fills in a pending result, or items of a score sheet that were still open."""
    before, after = _read(editor, key, old), _read(editor, key, new)
    was, now = before.value, after.value
    if not (isinstance(was, Sheet) and isinstance(now, Sheet)):
        return before.is_pending
    keeps_items = set(was.present) <= set(now.present) and set(was.absent) <= set(now.absent)
    keeps_details = was.total in (None, now.total) and before.source in ("", after.source) and before.date == after.date
    return keeps_items and keeps_details


def _checked_date(editor: Editor, entry: Entry) -> str:
    if entry.date is None:
        raise InputError(tr("A result needs its date."), tr("Give the day it was collected."), place=("date",))
    if isinstance(entry.value, PartialDate):
        editor.past_day(entry.value)
    return editor.past_day(entry.date).iso()


class Milestones(WorkspacePart):
    def set(
        self,
        attempt_id: int,
        name: str,
        when: When,
        *,
        planned: bool,
        reason: str = "",
        seen: int | None = None,
        cites: Citation | None = None,
    ) -> int:
        """Plan, move or record a milestone. Changing one that took place is a correction, and needs a reason."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.MILESTONE, name)
            return set_milestone(editor, name, when, planned=planned, reason=reason, cites=cites)

    def confirm(self, attempt_id: int, name: str, *, seen: int | None = None) -> int:
        """Records that the milestone took place on its planned date."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.MILESTONE, name)
            milestone = editor.dossier.journey.milestones.get(name)
            if milestone is None or not milestone.planned:
                raise Refused(tr("This milestone has no planned date to confirm."))
            return set_milestone(editor, name, milestone.date, planned=False)

    def withdraw(self, attempt_id: int, entry_id: int, reason: str = "") -> None:
        """Withdraws a milestone, a consent or an enrollment. Dropping a plan needs no reason."""
        with editing(self._context, attempt_id) as editor:
            old = editor.entry(entry_id, EntryKind.MILESTONE, EntryKind.CONSENT, EntryKind.ENROLLMENT)
            (editor.update if is_plan(old) else editor.correct)(old, None, old.happened_on, reason)

    def record_consent(
        self, attempt_id: int, when: When, form_version: str, *, seen: int | None = None, cites: Citation | None = None
    ) -> int:
        """Records the consent. If there is one already, this is a re-consent, as is asked for after an amendment."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.CONSENT, CONSENT)
            value = _consent(editor, when, form_version)
            consents = editor.dossier.journey.consents
            if consents and editor.day(when).last < consents[0].date.first:
                cause = tr("A re-consent cannot come before the first consent.")
                raise InputError(cause, tr("Correct the first consent instead."), place=("date",))
            return editor.add(EntryKind.CONSENT, CONSENT, _citing(value, cites), value["date"])

    def correct_consent(
        self,
        attempt_id: int,
        entry_id: int,
        when: When,
        form_version: str,
        reason: str = "",
        *,
        cites: Citation | None = None,
    ) -> int:
        with editing(self._context, attempt_id) as editor:
            value, old = _consent(editor, when, form_version), editor.entry(entry_id, EntryKind.CONSENT)
            return editor.correct(old, _citing(value, cites, old), value["date"], reason)

    def record_enrollment(
        self, attempt_id: int, when: When, *, reason: str = "", seen: int | None = None, cites: Citation | None = None
    ) -> int:
        """For a trial in which enrollment has a date of its own. Giving it again corrects it."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.ENROLLMENT, EntryKind.ENROLLMENT)
            pathway, journey = editor.dossier.pathway, editor.dossier.journey
            step = in_sentence(pathway.label(pathway.enrolled_at))
            if pathway.enrolled_at == SCREENING:
                raise Refused(tr("In this trial a candidate is enrolled by the investigator's signing as eligible."))
            if not pathway.enrollment_is_recorded:
                raise Refused(tr("In this trial the {step} enrolls a candidate. Record that instead.", step=step))
            day = editor.past_day(when)
            if not journey.took_place(pathway.enrolled_at):
                raise Refused(tr("In this trial enrollment follows {step}. Record the {step} first.", step=step))
            if not day.is_full or day.last < journey.milestones[pathway.enrolled_at].date.first:
                cause = tr("Enrollment needs a full date, on or after the {step}.", step=step)
                raise InputError(cause, tr("Correct the date."), place=("date",))
            value = {"date": day.first.isoformat()}
            for old in editor.dossier.current_of(EntryKind.ENROLLMENT):
                return editor.correct(old, _citing(value, cites, old), value["date"], reason)
            return editor.add(EntryKind.ENROLLMENT, EntryKind.ENROLLMENT, _citing(value, cites), value["date"])


def set_milestone(
    editor: Editor, name: str, when: When, *, planned: bool, reason: str = "", cites: Citation | None = None
) -> int:
    pathway = editor.protocol.pathway
    if name not in pathway.milestones:
        raise InputError(tr("{text} is not allowed here.", text=quoted(name)), suggestion(name, pathway.milestones))
    if name == CONSENT and (not planned or editor.dossier.journey.consents):
        raise Refused(tr("Consent is recorded with the version of its form."))
    given = editor.day(when) if planned else editor.past_day(when)
    if editor.dossier.journey.enrolls_by(name) and not (planned or given.is_full):
        cause = tr("This step enrolls the candidate, so it needs a full date.")
        raise InputError(cause, tr("Correct the date."), place=("date",))
    day = given.iso()
    value = {"date": day, "planned": "yes"} if planned else {"date": day}
    for old in editor.dossier.current_of(EntryKind.MILESTONE, name):
        if not is_plan(old):
            return editor.correct(old, _citing(value, cites, old), day, reason)
        editor.require_open()
        # A plan that moves is another date, which the page that gave the old one does not show.
        return editor.update(old, _citing(value, cites, old if old.happened_on == day else None), day, reason)
    return editor.add(EntryKind.MILESTONE, name, _citing(value, cites), day)


def _consent(editor: Editor, when: When, form_version: str) -> Value:
    day = editor.past_day(when)
    if not day.is_full:
        raise InputError(tr("Consent needs a full date."), tr("Copy it from the signed form."), place=("date",))
    if not form_version.strip():
        cause = tr("The consent form's version is missing.")
        raise InputError(cause, tr("Copy it from the signed form."), place=("form_version",))
    return {"date": day.iso(), "form_version": form_version.strip()}
