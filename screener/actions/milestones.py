"""Consent, planned and actual milestones, and enrollment."""

from criteria.base.errors import InputError, quoted, suggestion
from criteria.base.messages import tr
from screener.accounts.context import WorkspacePart
from screener.actions.editing import Editor, Value, When, editing
from screener.base.errors import Refused
from screener.record.terms import EntryKind
from screener.store.rows import EntryRow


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
        """It took place on the planned date."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.MILESTONE, name)
            milestone = editor.dossier.journey.milestones.get(name)
            if milestone is None or not milestone.planned:
                raise Refused(tr("This milestone has no planned date to confirm."))
            return set_milestone(editor, name, milestone.date, planned=False)

    def withdraw(self, attempt_id: int, entry_id: int, reason: str = "") -> None:
        """A milestone, a consent or an enrollment. Dropping a plan needs no reason."""
        with editing(self._context, attempt_id) as editor:
            old = editor.entry(entry_id, EntryKind.MILESTONE, EntryKind.CONSENT, EntryKind.ENROLLMENT)
            (editor.update if _is_plan(old) else editor.correct)(old, None, old.happened_on, reason)

    def record_consent(self, attempt_id: int, when: When, form_version: str, *, seen: int | None = None) -> int:
        """The consent; or, if there is one already, a re-consent."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.CONSENT, "consent")
            value = _consent(editor, when, form_version)
            consents = editor.dossier.journey.consents
            if consents and editor.day(when).last < consents[0].date.first:
                cause = tr("A re-consent cannot come before the first consent.")
                raise InputError(cause, tr("Correct the first consent instead."), place=("date",))
            return editor.add(EntryKind.CONSENT, "consent", value, value["date"])

    def correct_consent(self, attempt_id: int, entry_id: int, when: When, form_version: str, reason: str = "") -> int:
        with editing(self._context, attempt_id) as editor:
            value = _consent(editor, when, form_version)
            return editor.correct(editor.entry(entry_id, EntryKind.CONSENT), value, value["date"], reason)

    def record_enrollment(self, attempt_id: int, when: When, *, reason: str = "", seen: int | None = None) -> int:
        """For a protocol that enrolls after apheresis. Giving it again corrects it."""
        with editing(self._context, attempt_id) as editor:
            editor.require_seen(seen, EntryKind.ENROLLMENT, EntryKind.ENROLLMENT)
            if editor.protocol.enrolled_after == "screening":
                raise Refused(tr("In this trial a candidate is enrolled by the investigator's signing as eligible."))
            journey, day = editor.dossier.journey, editor.past_day(when)
            if not journey.took_place("apheresis"):
                raise Refused(tr("In this trial enrollment follows apheresis. Record the apheresis first."))
            if not day.is_full or day.last < journey.milestones["apheresis"].date.first:
                cause = tr("Enrollment needs a full date, on or after the apheresis.")
                raise InputError(cause, tr("Correct the date."), place=("date",))
            value = {"date": day.first.isoformat()}
            for old in editor.dossier.current_of(EntryKind.ENROLLMENT):
                return editor.correct(old, value, value["date"], reason)
            return editor.add(EntryKind.ENROLLMENT, EntryKind.ENROLLMENT, value, value["date"])


def set_milestone(editor: Editor, name: str, when: When, *, planned: bool, reason: str = "") -> int:
    pathway = editor.protocol.pathway
    if name not in pathway.milestones:
        raise InputError(tr("{text} is not allowed here.", text=quoted(name)), suggestion(name, pathway.milestones))
    if name == "consent" and (not planned or editor.dossier.journey.consents):
        raise Refused(tr("Consent is recorded with the version of its form."))
    day = (editor.day(when) if planned else editor.past_day(when)).iso()
    value = {"date": day, "planned": "yes"} if planned else {"date": day}
    for old in editor.dossier.current_of(EntryKind.MILESTONE, name):
        if not _is_plan(old):
            return editor.correct(old, value, day, reason)
        editor.require_open()
        return editor.update(old, value, day, reason)
    return editor.add(EntryKind.MILESTONE, name, value, day)


def _is_plan(entry: EntryRow) -> bool:
    return "planned" in (entry.value or {})


def _consent(editor: Editor, when: When, form_version: str) -> Value:
    day = editor.past_day(when)
    if not day.is_full:
        raise InputError(tr("Consent needs a full date."), tr("Copy it from the signed form."), place=("date",))
    if not form_version.strip():
        cause = tr("The consent form's version is missing.")
        raise InputError(cause, tr("Copy it from the signed form."), place=("form_version",))
    return {"date": day.iso(), "form_version": form_version.strip()}
