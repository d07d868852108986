"""The dates of an attempt: consent, each step of the pathway as it is planned and then done, and enrollment."""

from criteria.base.errors import InputError, quoted, suggestion
from criteria.base.messages import in_sentence, tr
from criteria.base.statuses import CONSENT, SCREENING
from screener.accounts.context import WorkspacePart
from screener.actions.editing import Editor, Value, When, editing
from screener.base.errors import Refused
from screener.record.dossier import is_plan
from screener.record.terms import EntryKind


class Milestones(WorkspacePart):
    """Each write returns the id of the entry that is now in force."""

    def set(
        self, attempt_id: int, name: str, when: When, *, planned: bool, reason: str = "", seen: int | None = None
    ) -> int:
        """Plan, move or record a milestone. Changing one that took place is a correction, and needs a reason."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.MILESTONE, name)
            return set_milestone(editor, name, when, planned=planned, reason=reason)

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

    def record_consent(self, attempt_id: int, when: When, form_version: str, *, seen: int | None = None) -> int:
        """Records the consent. If there is one already, this is a re-consent, as is asked for after an amendment."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.CONSENT, CONSENT)
            value = _consent(editor, when, form_version)
            consents = editor.dossier.journey.consents
            if consents and editor.day(when).last < consents[0].date.first:
                cause = tr("A re-consent cannot come before the first consent.")
                raise InputError(cause, tr("Correct the first consent instead."), place=("date",))
            return editor.add(EntryKind.CONSENT, CONSENT, value, value["date"])

    def correct_consent(self, attempt_id: int, entry_id: int, when: When, form_version: str, reason: str = "") -> int:
        with editing(self._context, attempt_id) as editor:
            value = _consent(editor, when, form_version)
            return editor.correct(editor.entry(entry_id, EntryKind.CONSENT), value, value["date"], reason)

    def record_enrollment(self, attempt_id: int, when: When, *, reason: str = "", seen: int | None = None) -> int:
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
                return editor.correct(old, value, value["date"], reason)
            return editor.add(EntryKind.ENROLLMENT, EntryKind.ENROLLMENT, value, value["date"])


def set_milestone(editor: Editor, name: str, when: When, *, planned: bool, reason: str = "") -> int:
    pathway = editor.protocol.pathway
    if name not in pathway.milestones:
        raise InputError(tr("{text} is not allowed here.", text=quoted(name)), suggestion(name, pathway.milestones))
    if name == CONSENT and (not planned or editor.dossier.journey.consents):
        raise Refused(tr("Consent is recorded with the version of its form."))
    given = editor.day(when) if planned else editor.past_day(when)
    enrolls = name == pathway.enrolled_at != SCREENING and not pathway.enrollment_is_recorded
    if enrolls and not (planned or given.is_full):
        cause = tr("This step enrolls the candidate, so it needs a full date.")
        raise InputError(cause, tr("Correct the date."), place=("date",))
    day = given.iso()
    value = {"date": day, "planned": "yes"} if planned else {"date": day}
    for old in editor.dossier.current_of(EntryKind.MILESTONE, name):
        if not is_plan(old):
            return editor.correct(old, value, day, reason)
        editor.require_open()
        return editor.update(old, value, day, reason)
    return editor.add(EntryKind.MILESTONE, name, value, day)


def _consent(editor: Editor, when: When, form_version: str) -> Value:
    day = editor.past_day(when)
    if not day.is_full:
        raise InputError(tr("Consent needs a full date."), tr("Copy it from the signed form."), place=("date",))
    if not form_version.strip():
        cause = tr("The consent form's version is missing.")
        raise InputError(cause, tr("Copy it from the signed form."), place=("form_version",))
    return {"date": day.iso(), "form_version": form_version.strip()}
