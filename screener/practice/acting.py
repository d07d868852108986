"""Playing the practice script through the actions that a coordinator, an investigator and a monitor use."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from criteria.base.dates import PartialDate
from criteria.base.messages import tr
from criteria.cases.case import read_case
from criteria.cases.entries import read_entry
from criteria.cases.medications import read_medication
from screener.accounts.context import Context
from screener.actions.editing import Editor, editing
from screener.actions.entries import add_fact, set_milestone
from screener.actions.medications import add_review
from screener.practice.script import Candidate, Scene, ScriptStep, dated
from screener.record.terms import EntryKind, Outcome
from screener.workspace import Workspace

CONSENT_FORM = "1.0"
MONITOR_LOGIN = "monitor"


class Actor:
    def __init__(self, workspace: Workspace, context: Context, password: str, entered: int) -> None:
        """`entered` is the number of candidates that the workspace already holds."""
        self._workspace, self._context, self._password, self._entered = workspace, context, password, entered
        self._protocols = workspace.protocols.all()
        self._attempts: dict[Candidate, int] = {}

    def play(self, scene: Scene) -> None:
        if scene.step is None:
            self._attempts[scene.candidate] = self._refer(scene.candidate)
        elif scene.step.checks or scene.step.queries:
            self._monitor(scene.step, self._attempts[scene.candidate])
        else:
            self._take(scene.step, self._attempts[scene.candidate])

    def _refer(self, candidate: Candidate) -> int:
        today, serial = self._workspace.today, self._entered + len(self._attempts) + 1
        raw = {**dated(candidate.case, today), "as_of": today.isoformat()}
        if raw["medications"]:
            raw["medications_reviewed"] = today.isoformat()
        return self._workspace.candidates.open_from_case(
            read_case(raw, self._protocols[candidate.protocol_id], today),
            name=tr("Practice Patient {serial:03}", serial=serial),
            hospital_number=f"P-{700_000 + serial}",
            consent_form_version=CONSENT_FORM,
        ).attempt_id

    def _take(self, step: ScriptStep, attempt_id: int) -> None:
        """A visit is one edit, so the record is looked over for deviations once, at its end."""
        workspace = self._workspace
        with editing(self._context, attempt_id) as editor:
            if step.decision is Outcome.PROCEED:
                set_milestone(editor, step.checkpoint, workspace.today, planned=True)
            if step.facts:
                self._record_findings(step, editor)
            if step.decision:
                workspace.decisions.sign(attempt_id, step.checkpoint, step.decision, self._password)
            if step.decision is Outcome.PROCEED:
                workspace.milestones.confirm(attempt_id, step.checkpoint)
            if step.enrolls:
                workspace.milestones.record_enrollment(attempt_id, workspace.today)
            if step.reason:
                workspace.closures.close(attempt_id, step.reason)

    def _monitor(self, step: ScriptStep, attempt_id: int) -> None:
        monitoring, view = self._workspace.monitoring, self._workspace.candidates.view(attempt_id)
        for key, query in step.queries.items():
            with self._as_monitor():
                query_id = monitoring.query_value(attempt_id, view.entries_of(key)[0].id, query.question)
            if query.answer:
                monitoring.answer(attempt_id, query_id, query.answer)
                with self._as_monitor():
                    monitoring.close(attempt_id, query_id)
        with self._as_monitor():
            for key in step.checks:
                monitoring.check(attempt_id, view.entries_of(key)[0].id)

    @contextmanager
    def _as_monitor(self) -> Iterator[None]:
        """The whole script is played in one transaction, within which nobody can sign in."""
        login, self._context.login = self._context.login, MONITOR_LOGIN
        try:
            yield
        finally:
            self._context.login = login

    def _record_findings(self, step: ScriptStep, editor: Editor) -> None:
        """Enters the visit's facts, reviews the medication list, and confirms any last dose that was planned by now."""
        today, catalog = editor.work.today, editor.protocol.catalog
        for key, raw in dated(step.facts, today).items():
            entry = read_entry(catalog.facts[key], raw)
            assert entry is not None
            add_fact(editor, replace(entry, date=entry.date or PartialDate.on(today)))
        if rows := editor.dossier.current_of(EntryKind.MEDICATION):
            add_review(editor, today)
        for row in rows:
            medication = read_medication(row.value, catalog)
            if medication.planned and medication.stop and medication.stop.last <= today:
                self._workspace.medications.confirm_last_dose(editor.attempt.id, row.id)
