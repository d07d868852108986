"""One checkpoint's decision."""

from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from criteria.base.dates import show_day
from criteria.base.messages import tr
from criteria.base.statuses import Status, milestone_label
from criteria.wording.phrases import listed
from screener.accounts.roles import Permission
from screener.base.errors import Conflict
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, attempt, required_day
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone, tone_of_verdict
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import row
from ui.kit.widgets.standing import tone_of_flag
from ui.kit.widgets.text import Label
from ui.kit.widgets.trials import attempt_name
from ui.pages.candidate.evidence import Evidence
from ui.pages.candidate.signature import SignatureForm


class DecisionDialog(FormDialog):
    """What is signed is what is on show: the same revision, as of the same day."""

    judged = Signal()

    def __init__(
        self, parent: QWidget, workspace: Workspace, attempt_id: int, checkpoint: str, as_of: date | None = None
    ) -> None:
        view = workspace.candidates.view(attempt_id)
        name = attempt_name(view.number, view.attempt)
        title = tr("{checkpoint} decision for {name}", checkpoint=milestone_label(checkpoint), name=name)
        super().__init__(parent, title, tr("Sign"))
        self._workspace, self._view, self._checkpoint = workspace, view, checkpoint
        self._as_of = as_of or view.usual_day
        self.verdict, self.who = Badge(), Label(role="muted", wrap=True)
        self.evidence = Evidence(self._judge if workspace.user.may(Permission.DECIDE) else None)
        self.signature = SignatureForm(workspace, checkpoint)
        self.signature.setFixedWidth(350)
        self.as_of = DateEdit(tr("Assessed as of"), lambda: workspace.today)
        self.body.addLayout(row(self.verdict, (self.who, 1), Label(tr("Assessed as of")), self.as_of, spacing=10))
        self.body.addLayout(row((self.evidence, 1), self.signature, spacing=12), 1)
        for changed in (self.as_of.editingFinished, self.as_of.picked):
            changed.connect(self._change_day)
        signature = self.signature
        for changed in (signature.signed_on.editingFinished, signature.signed_on.picked, signature.in_ink.toggled):
            changed.connect(self._follow_signature)
        self._show()
        self.evidence.setFocus()
        self.set_size(1120, 680)

    def _show(self) -> None:
        view = self._view
        assessment = view.assessment(self._checkpoint, self._as_of)
        self.as_of.set_value(self._as_of)
        self.verdict.set(tone_of_verdict(assessment.verdict), assessment.summary)
        who = (view.name, assessment.sex.capitalize(), assessment.age, view.protocol.short_title)
        self.who.setText(" · ".join(filter(None, who)))
        alerts = [(flag.text, tone_of_flag(flag.kind)) for flag in view.open_flags]
        if (earlier := view.decision_at(self._checkpoint)) and not earlier.is_superseded:
            signed = {"outcome": earlier.outcome.label, "name": earlier.signer_name, "day": show_day(earlier.signed_on)}
            alerts.append(
                (tr("{name} signed “{outcome}” on {day}. Signing again supersedes that.", **signed), Tone.INFO)
            )
        if drafts := self._drafts():
            unsaved = tr("Typed but not saved, and so no part of this decision: {what}.", what=listed(drafts))
            alerts.append((unsaved, Tone.REVIEW))
        self.evidence.show_assessment(assessment, alerts, view.changes(self._checkpoint, self._as_of))
        self._offer_outcomes()
        self.order_tabs()

    def _drafts(self) -> list[str]:
        facts = self._view.protocol.catalog.facts
        keys = {name.partition("/")[2] for name in self._workspace.drafts.of(self._view.attempt_id)}
        return sorted(facts[key].label if key in facts else tr(key) for key in keys)

    def _offer_outcomes(self) -> None:
        # The obstacles are today's. For paper signed on an earlier day, saving applies that day's.
        was_earlier = (self.signature.ink_day or self._view.today) < self._view.today
        self.signature.offer({} if was_earlier else self._view.obstacles(self._checkpoint, self._as_of))
        self.save_button.rename(tr("Record ink signature") if self.signature.in_ink.isChecked() else tr("Sign"))

    def _reload(self) -> None:
        self._view = self._workspace.candidates.view(self._view.attempt_id)
        self._show()

    def _change_day(self) -> None:
        attempt(self._take_day, self.error)

    def _take_day(self) -> None:
        if (day := required_day(self.as_of)) != self._as_of:
            self._as_of = day
            self._show()

    def _follow_signature(self) -> None:
        if (day := self.signature.ink_day) and day < self._as_of:
            self._as_of = day
            self._show()
        self._offer_outcomes()

    def _judge(self, code: str, status: Status, reason: str) -> None:
        view = self._view
        try:
            self._workspace.decisions.judge(
                view.attempt_id, self._checkpoint, code, status, reason, as_of=self._as_of, seen=view.revision
            )
        except Conflict as conflict:
            self._reload()
            self.error.say(str(conflict), Tone.BAD)
        else:
            self._reload()
            self.judged.emit()
        self.evidence.setFocus()

    def save(self) -> None:
        if required_day(self.as_of) != self._as_of:
            self._take_day()
            raise FieldError(self.as_of, tr("The day has changed. Look at the criteria again, then sign."))
        try:
            self.signature.sign(self._view.attempt_id, self._as_of, self._view.revision)
        except Conflict:
            self._reload()
            raise
