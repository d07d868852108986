"""The workspace's calls for importing: `preview`, which only reads, and `commit`.

A list of medications is read by `read_medications`, and its rows are saved like any that were typed.
"""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from criteria.base.errors import InputError
from criteria.base.messages import listed, tr
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.actions import attempts
from screener.actions.documents import Documents
from screener.actions.editing import editing
from screener.actions.entries import add_fact
from screener.actions.imports.attachment import may_be_remembered
from screener.actions.imports.changes import stored_form
from screener.actions.imports.people import People, file_mark, marks_of
from screener.actions.imports.preview import (
    CandidateImport,
    Fate,
    Preview,
    plan_referrals,
    plan_results,
    prescreened,
    require_same_patient,
)
from screener.base.audit_actions import Action
from screener.base.errors import Refused
from screener.base.progress import Progress, counted, unwatched
from screener.importers.choices import IGNORE, Choices, NoCandidate, NothingRead, NoTrial, NotToBeKept, Undecided
from screener.importers.reading import FileContents, read_source
from screener.importers.source import Source
from screener.record.dossier import Dossier
from screener.record.dossiers import about, load_dossier
from screener.record.terms import DocumentKind
from screener.site import settings
from screener.store.chain import Event
from screener.store.rows import AttemptRow, SettingRow

if TYPE_CHECKING:
    from screener.importers.medications.reading import ListContents

MATCHES = "import_matches"


class Imports(WorkspacePart):
    def remembered(self, protocol_id: str) -> Choices:
        """The matches of columns and tests that were made by hand in earlier imports for this trial."""
        with self._context.reading() as work:
            return _remembered(work, protocol_id)

    def preview(
        self,
        source: Source,
        protocol_id: str | None,
        choices: Choices,
        *,
        attempt_id: int | None = None,
        progress: Progress = unwatched,
    ) -> Preview:
        """`attempt_id` says whose results these are. Without it, the file's hospital number finds the candidate."""
        with self._context.reading(Permission.RECORD) as work:
            dossier = load_dossier(work, attempt_id) if attempt_id else None
            if dossier:
                protocol, choices = dossier.protocol, replace(choices, kind="results")
            else:
                # Any trial will do to find out what kind of file this is, and whose.
                trial = protocol_id or next(iter(settings.active_protocols(work.rows)))
                protocol = settings.active_protocol(work.rows, trial)
            if source.is_document:
                choices = replace(choices, kind="results")
            settled = replace(choices.over(_remembered(work, protocol.id)), zone=work.now.tzinfo)
            reading = read_source(source, protocol, settled, work.today, progress)
            preview = Preview(reading, settings.windows(work.rows, protocol))
            try:
                if source.is_document:
                    from screener.documents.inspection import inspect  # Its libraries are large.

                    preview = replace(preview, pages=inspect(source.data).pages)
                    if reading.error and not isinstance(reading.error, Undecided | NotToBeKept):
                        return _to_type_from(People(work), preview, dossier, protocol_id)
                if reading.kind == "candidates" and not protocol_id:
                    raise NoTrial(tr("Choose the trial that this list is for."))
                if reading.error:
                    raise reading.error
                if reading.kind == "candidates":
                    plans = list(plan_referrals(work, reading, progress))
                    return replace(preview, plans=list(prescreened(work, plans, reading, progress)))
                people = People(work)
                if dossier is None:
                    found = _candidate_of(people, reading, protocol_id).attempt.id
                    return self.preview(source, protocol_id, choices, attempt_id=found, progress=progress)
                return replace(preview, plans=[plan_results(work, people, reading, dossier)], attempt=dossier.attempt)
            except InputError as error:
                error.file = source.name
                return replace(preview, error=error)

    def read_medications(
        self, attempt_id: int, source: Source, choices: Choices, progress: Progress = unwatched
    ) -> "ListContents":
        """Reads a list for this candidate, and refuses one that is another patient's. It stores nothing."""
        from screener.importers.medications.reading import read_list  # It is seldom needed.

        with self._context.reading(Permission.RECORD) as work:
            dossier = load_dossier(work, attempt_id)
            reading = read_list(source, dossier.protocol.catalog, choices, work.today, progress)
            try:
                agree = require_same_patient(People(work), dossier, source, reading.patient, reading.loose_text)
            except InputError as error:
                return replace(reading, lines=[], columns=[], error=error)
            return replace(reading, whose="" if agree else reading.patient.description)

    def commit(self, preview: Preview, progress: Progress = unwatched) -> list[AttemptRow | None]:
        """Does all that the preview showed, or nothing. Returns the attempt of each plan, or None if it has none."""
        reading = preview.reading
        if preview.error:
            raise preview.error
        if question := preview.open_question:
            raise question
        with self._context.writing(Permission.RECORD) as work:
            _require_unchanged(work, preview, progress)
            _remember(work, reading)
            return [
                self._carry_out(work, reading, plan, progress) if plan.fate.writes else plan.attempt
                for plan in counted(preview.plans, tr("Importing"), progress)
            ]

    def _carry_out(self, work: Work, reading: FileContents, plan: CandidateImport, progress: Progress) -> AttemptRow:
        attempt, row = plan.attempt, plan.row
        if plan.fate is Fate.NEW and row:
            attempt = attempts.open_attempt(work, reading.protocol.id, attempt.person_id if attempt else None)
            if not plan.attempt and (row.name or row.hospital_number):
                attempts.identify(work, attempt, row.name, row.hospital_number, "", allow_duplicate=False)
        assert attempt
        source = reading.source
        told: dict[str, object]
        if document := plan.attachment:
            if document.is_new:
                assert document.dated_on
                documents = Documents(self._context)
                documents.attach(attempt.id, source.name, source.data, DocumentKind.LAB_REPORT, document.dated_on)
            told, marks = {"document": document.number}, [document.mark]
        else:
            told = {"file": source.label, **({"line": row.line} if row else {}), "sha256": source.digest}
            marks = marks_of(row, attempt.protocol_id) if row else [file_mark(source)]
        with work.audited(about(attempt, Action.IMPORTED, new=told)) as audited:
            for mark in marks:
                audited.add(SettingRow(name=mark, value=attempt.person_id))
        changes = [change for change in plan.changes if change.effect.writes]
        with editing(self._context, attempt.id) as editor:
            for change in counted(changes, tr("Importing"), unwatched if row else progress):
                kind, key, value, day = stored_form(change)
                if change.old:
                    save = editor.correct if change.reason else editor.update
                    save(change.old, value, day, change.reason)
                elif change.entry:
                    add_fact(editor, change.entry)
                elif value:
                    editor.add(kind, key, value, day)
        return attempt


def _to_type_from(people: People, preview: Preview, dossier: Dossier | None, protocol_id: str | None) -> Preview:
    """For a document that gives no results. Whatever it does say of its patient must still fit the candidate."""
    reading = preview.reading
    assert reading.error
    with suppress(NoCandidate):
        dossier = dossier or _candidate_of(people, reading, protocol_id)
    if dossier:
        require_same_patient(people, dossier, reading.source, reading.patient, reading.loose_text)
    # If it has a table, the reader's advice on matching its columns may still help.
    error = NothingRead(reading.error.advice if preview.has_table else reading.error.cause)
    error.place, error.file = reading.error.place, reading.source.name
    return replace(preview, error=error, attempt=dossier.attempt if dossier else None)


def _candidate_of(people: People, reading: FileContents, protocol_id: str | None) -> Dossier:
    found = [each for each in people.attempts_of(reading.patient) if protocol_id in (None, "", each.protocol.id)]
    found = [each for each in found if not each.closure] or found[-1:]
    if len(found) == 1:
        return found[0]
    if found:
        cause = tr("The file's patient could be {numbers}.", numbers=listed(each.attempt.number for each in found))
    elif reading.patient.numbers:
        cause = tr("No candidate has the file's hospital number.")
    else:
        cause = tr("No hospital number or screening number was found in the file.")
    raise NoCandidate(cause, tr("Give the candidate's screening number."))


def _require_unchanged(work: Work, preview: Preview, progress: Progress) -> None:
    """Works the preview out again, because the record may have changed while the user was reading it."""
    reading, seen = preview.reading, preview.plans
    if reading.kind == "candidates":
        protocol = settings.active_protocol(work.rows, reading.protocol.id)
        now = list(plan_referrals(work, reading, progress))
    else:
        assert seen[0].attempt
        dossier = load_dossier(work, seen[0].attempt.id)
        protocol, now = dossier.protocol, [plan_results(work, People(work), reading, dossier)]
    essentials = [[(each.fate, each.attempt, each.changes, each.attachment) for each in plans] for plans in (seen, now)]
    if protocol.digest != reading.protocol.digest or essentials[0] != essentials[1]:
        raise Refused(tr("The record has changed since this preview, so nothing was imported. Look at it again."))


def _remembered(work: Work, protocol_id: str) -> Choices:
    kept = settings.setting(work.rows, settings.trial_setting_name(MATCHES, protocol_id), {})
    return Choices(columns=kept.get("columns", {}), tests=kept.get("tests", {}))


def _remember(work: Work, reading: FileContents) -> None:
    """Keeps the matches that were made by hand, for the next file of this trial.

    A column that is known only by its place is not kept, because it could be anything in the next file. Nor is a yes to
    a fact's question, which is true of one file only. Nor is an ignored line of a document, which may name anyone.
    """
    name = settings.trial_setting_name(MATCHES, reading.protocol.id)
    old, choices = settings.setting(work.rows, name, {}), reading.choices
    headed = [column for column in reading.columns if reading.has_headings and "@" not in column.key]
    named = [column.key for column in headed if may_be_remembered(reading, column.heading)]
    columns = old.get("columns", {}) | {key: choices.columns[key] for key in named if key in choices.columns}
    used = {result.match.key for result in reading.results if may_be_remembered(reading, result.reported.name)}
    if reading.source.is_document:
        used -= {key for key, target in choices.tests.items() if target == IGNORE}
    tests = old.get("tests", {}) | {key: target for key, target in choices.tests.items() if key in used}
    new = {part: {k: v for k, v in each.items() if v} for part, each in (("columns", columns), ("tests", tests))}
    if (new := {part: each for part, each in new.items() if each}) != old:
        event = Event(Action.SETTING_CHANGED, protocol_id=reading.protocol.id, field=name, old=old or None, new=new)
        with work.audited(event) as change:
            change.add(SettingRow(name=name, value=new))
