"""Playing the practice script through the actions that a coordinator and an investigator use."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from criteria.base.dates import PartialDate
from criteria.base.messages import tr
from criteria.base.statuses import CHECKPOINTS
from criteria.cases.case import read_case
from criteria.cases.entries import read_entry
from criteria.cases.medications import read_medication
from screener.accounts.context import Context
from screener.accounts.roles import Permission
from screener.actions.editing import Editor
from screener.actions.facts import add_fact
from screener.actions.medications import add_review
from screener.actions.milestones import set_milestone
from screener.practice.script import Candidate, Scene, ScriptStep, dated
from screener.record.dossiers import load_dossier
from screener.record.terms import EntryKind, Outcome
from screener.workspace import Workspace

CONSENT_FORM = "1.0"


class Actor:
    def __init__(self, workspace: Workspace, context: Context, password: str) -> None:
        self._workspace, self._context, self._password = workspace, context, password
        self._protocols = workspace.protocols.all()
        self._attempts: dict[Candidate, int] = {}

    def play(self, scene: Scene) -> None:
        if scene.step is None:
            self._attempts[scene.candidate] = self._refer(scene.candidate)
        else:
            self._take(scene.step, self._attempts[scene.candidate])

    def _refer(self, candidate: Candidate) -> int:
        today, serial = self._workspace.today, len(self._attempts) + 1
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
        workspace = self._workspace
        if step.facts:
            self._record_visit(step, attempt_id)
        if step.decision:
            workspace.decisions.sign(attempt_id, step.checkpoint, step.decision, self._password)
        if step.decision is Outcome.PROCEED and step.checkpoint == CHECKPOINTS[-1]:
            workspace.milestones.confirm(attempt_id, step.checkpoint)
        elif step.decision is Outcome.PROCEED:
            with self._entering(attempt_id) as editor:
                set_milestone(editor, step.checkpoint, workspace.today, planned=False)
        if step.enrolls:
            workspace.milestones.record_enrollment(attempt_id, workspace.today)
        if step.reason:
            workspace.closures.close(attempt_id, step.reason)

    def _record_visit(self, step: ScriptStep, attempt_id: int) -> None:
        with self._entering(attempt_id) as editor:
            today, catalog = editor.work.today, editor.protocol.catalog
            if step.decision is Outcome.PROCEED:
                set_milestone(editor, step.checkpoint, today, planned=True)
            for key, raw in dated(step.facts, today).items():
                entry = read_entry(catalog.facts[key], raw)
                assert entry is not None
                add_fact(editor, replace(entry, date=entry.date or PartialDate.on(today)))
            if rows := editor.dossier.current_of(EntryKind.MEDICATION):
                add_review(editor, today)
        for row in rows:
            medication = read_medication(row.value, catalog)
            if medication.planned and medication.stop and medication.stop.last <= today:
                self._workspace.medications.confirm_last_dose(attempt_id, row.id)

    @contextmanager
    def _entering(self, attempt_id: int) -> Iterator[Editor]:
        """For entries that a signature or a closure follows. That looks the whole record over, so this need not."""
        with self._context.writing(Permission.RECORD) as work:
            yield Editor(work, load_dossier(work, attempt_id))
