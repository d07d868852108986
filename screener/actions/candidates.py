"""Opening candidates, naming them, and looking at them."""

from dataclasses import dataclass, replace
from datetime import date

from criteria.base.dates import PartialDate
from criteria.base.errors import inside
from criteria.base.messages import Message, tr
from criteria.base.statuses import CONSENT
from criteria.cases.case import Case
from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.actions import attempts
from screener.actions.documents import erase_documents
from screener.actions.editing import ENTRY_ERROR, Editor, editing, follow_up
from screener.actions.entries import add_fact, set_milestone
from screener.actions.medications import add_medication, add_review
from screener.base.audit_actions import Action
from screener.base.errors import Conflict, Refused, required_reason
from screener.queries.candidate import CandidateView, candidate_view
from screener.queries.views import AttemptLink, attempt_link
from screener.record.documents import documents_of
from screener.record.dossiers import about, dossiers_of_person, find_attempt, load_dossier
from screener.record.frozen import FrozenAssessment, as_allowed, freeze
from screener.record.terms import AttemptStatus, EntryKind
from screener.site import settings
from screener.store.rows import AttemptRow, IdentityRow


@dataclass(frozen=True)
class Imported:
    attempt_id: int
    notes: tuple[str, ...]  # What the case held that was not taken over, and what is still to do.


class Candidates(WorkspacePart):
    """Each method that opens an attempt returns its id."""

    def view(self, attempt_id: int) -> CandidateView:
        with self._context.reading() as work:
            return candidate_view(work, load_dossier(work, attempt_id))

    def unsigned(self, attempt_id: int, checkpoint: str | None = None, as_of: date | None = None) -> FrozenAssessment:
        """What a signature would freeze now, for printing a draft."""
        with self._context.reading() as work:
            dossier = load_dossier(work, attempt_id)
            assessment = dossier.assessment(checkpoint or dossier.checkpoint, as_of or work.today)
            return as_allowed(work, dossier, freeze(work, dossier, assessment))

    def with_number(self, number: str) -> tuple[AttemptLink, ...]:
        """Every attempt that has this screening number. A rescreened candidate has several."""
        with self._context.reading() as work:
            found = work.rows.all(AttemptRow, number={number.strip(), number.strip().upper()})
            return tuple(attempt_link(load_dossier(work, row.id)) for row in found if work.user.sees(row.protocol_id))

    def open_referral(
        self, protocol_id: str, *, name: str = "", hospital_number: str = "", allow_duplicate: bool = False
    ) -> int:
        """The first attempt of a person who is new to the workspace."""
        with self._context.writing(Permission.RECORD) as work:
            attempt = attempts.open_attempt(work, protocol_id)
            if name.strip() or hospital_number.strip():
                attempts.identify(work, attempt, name, hospital_number, "", allow_duplicate=allow_duplicate)
            return attempt.id

    def rescreen(self, attempt_id: int) -> int:
        """A new attempt at the same trial, under the same number."""
        with self._context.writing(Permission.RECORD) as work:
            return self.screen_for_trial(attempt_id, find_attempt(work, attempt_id).protocol_id)

    def screen_for_trial(self, attempt_id: int, protocol_id: str) -> int:
        """A new attempt by the same person. Their results count in it; their answers are offered, not copied."""
        with self._context.writing(Permission.RECORD) as work:
            person_id = find_attempt(work, attempt_id).person_id
            for other in dossiers_of_person(work.rows, person_id):
                is_ended = other.status in (AttemptStatus.CLOSED, AttemptStatus.VOIDED)
                if other.protocol.id == protocol_id and not is_ended:
                    raise Refused(tr("This person has an attempt at this trial that was not closed."))
            attempt = attempts.open_attempt(work, protocol_id, person_id)
            follow_up(work, person_id)
            return attempt.id

    def identify(
        self,
        attempt_id: int,
        *,
        name: str,
        hospital_number: str,
        reason: str = "",
        allow_duplicate: bool = False,
        seen: int | None = None,
    ) -> None:
        """Sets the name and hospital number. Filling a blank, or mending one's own entry of today, needs no reason."""
        with editing(self._context, attempt_id) as editor:
            work, given = editor.work, (name.strip(), hospital_number.strip())
            old = work.rows.last(IdentityRow, person_id=editor.attempt.person_id)
            before = (old.name, old.hospital_number) if old else ("", "")
            if given == before:
                return
            if old and seen is not None and old.audit_id > seen:
                raise Conflict(old.recorded_by)
            why: str | Message = reason.strip()
            if old and not why and any(was and was != now for was, now in zip(before, given, strict=True)):
                why = ENTRY_ERROR if work.made_today(old) else required_reason(reason)
            attempts.identify(work, editor.attempt, *given, why, allow_duplicate=allow_duplicate)

    def erase_identifiers(self, attempt_id: int, reason: str) -> None:
        """Removes the person's name, hospital number and documents, past versions too, for good. Backups keep them."""
        with self._context.writing(Permission.ADMINISTER) as work:
            attempt = find_attempt(work, attempt_id)
            event = about(attempt, Action.IDENTIFIERS_ERASED, field="identity", reason=required_reason(reason))
            with work.audited(event) as change:
                for row in work.rows.all(IdentityRow, person_id=attempt.person_id):
                    change.erase(row)
            documents = documents_of(work.rows, attempt.person_id).values()
            erase_documents(self._context.database, work, attempt, documents, reason)

    def open_from_case(
        self,
        case: Case,
        *,
        name: str = "",
        hospital_number: str = "",
        consent_form_version: str = "",
        allow_duplicate: bool = False,
    ) -> Imported:
        """Opens an attempt with all that a case file holds, or fails as a whole. Undated entries take its `as_of`."""
        with self._context.writing(Permission.RECORD) as work:
            attempt_id = self.open_referral(
                case.protocol.id, name=name, hospital_number=hospital_number, allow_duplicate=allow_duplicate
            )
            with editing(self._context, attempt_id) as editor:
                if editor.protocol.digest != case.protocol.digest:
                    raise Refused(tr("This case was read with another version of the protocol than the site's."))
                work.note(about(editor.attempt, Action.IMPORTED))
                _enter_case(editor, case, consent_form_version.strip())
            settled = {**case.protocol.default_readings, **settings.settled_readings(work.rows, case.protocol)}
        return Imported(attempt_id, _left_out(case, settled, consent_form_version.strip()))


def _enter_case(editor: Editor, case: Case, form_version: str) -> None:
    """Citations are left out, since they number the documents of whichever record the file was saved from."""
    for name, day in case.dates.items():
        with inside("dates", name):
            if name == CONSENT and not _is_plan(case, name):
                value = {"date": editor.past_day(day).iso(), "form_version": form_version}
                editor.add(EntryKind.CONSENT, name, value, day.iso())
            else:
                set_milestone(editor, name, day, planned=_is_plan(case, name))
    for key, entries in case.entries.items():
        with inside("facts", key):
            for entry in entries:
                add_fact(editor, replace(entry, date=entry.date or PartialDate.on(case.as_of), cites=None))
    with inside("medications"):
        for row in case.medications:
            add_medication(editor, replace(row, cites=None), min(case.as_of, editor.work.today))
    if case.medications_reviewed:
        with inside("medications_reviewed"):
            add_review(editor, case.medications_reviewed)


def _is_plan(case: Case, name: str) -> bool:
    return name in case.planned or case.dates[name].first > case.as_of


def _left_out(case: Case, settled: dict[str, str], form_version: str) -> tuple[str, ...]:
    """What to tell the user: a case file cannot settle a reading, make a judgment or name a consent form."""
    notes = [
        tr("The case reads {name} as {reading}. The site has not settled it so.", name=name, reading=reading)
        for name, reading in case.readings.items()
        if settled.get(name) != reading
    ]
    notes += [
        tr("The judgment of {code} was not taken over. An investigator must make it here.", code=code)
        for code in case.judgments
    ]
    if CONSENT in case.dates and not _is_plan(case, CONSENT) and not form_version:
        notes.append(tr("A case file has no version of the consent form. Add it to the consent."))
    return tuple(notes)
