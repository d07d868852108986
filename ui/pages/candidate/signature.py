"""The decision, and the two ways to sign it."""

from collections.abc import Mapping
from datetime import date
from functools import partial

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.accounts.roles import Permission
from screener.record.terms import Outcome
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, Form, required_day, required_text
from ui.kit.dialogs.waiting import wait_for
from ui.kit.editors.choice_box import ChoiceBox
from ui.kit.editors.date_edit import DateEdit
from ui.kit.widgets.choosers import CheckBox, OneOf
from ui.kit.widgets.panels import Card, Rule
from ui.kit.widgets.text import Label, TextField


class SignatureForm(Card):
    def __init__(self, workspace: Workspace, checkpoint: str) -> None:
        self._workspace, self._checkpoint, user = workspace, checkpoint, workspace.user
        self.outcome = OneOf(tr("Decision"), {each.value: each.label for each in Outcome.at(checkpoint)})
        self.obstacles, self.meaning = Label(role="small", wrap=True), Label(wrap=True)
        self.note = TextField(tr("Note"), tr("Leave out the patient's name"))
        self.in_ink = CheckBox(tr("It was signed in ink, on paper"), checked=not user.may(Permission.DECIDE))
        self.in_ink.setEnabled(user.may(Permission.DECIDE))
        self.password = TextField(tr("Password"), secret=True)
        self.password.setPlaceholderText(tr("Sign as {name}", name=user.name))
        investigators = {each.login: each.name for each in workspace.users.all() if each.may(Permission.DECIDE)}
        self.signer = ChoiceBox(tr("Signed by"), investigators)
        self.signer.setSizeAdjustPolicy(ChoiceBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.signed_on = DateEdit(tr("Signed on"), lambda: workspace.today)
        self._form = Form()
        for field in (self.note, self.password, self.signer, self.signed_on):
            self._form.add(field)
        super().__init__(
            self.outcome, self.obstacles, Rule(), self.meaning, self.in_ink, self._form, None, title=tr("Decision")
        )
        self.outcome.changed.connect(self._adapt)
        self.in_ink.toggled.connect(self._adapt)
        self._adapt()

    @property
    def ink_day(self) -> date | None:
        try:
            return self.signed_on.day() if self.in_ink.isChecked() else None
        except InputError:
            return None  # Signing says what is wrong with it.

    def offer(self, obstacles: Mapping[Outcome, str]) -> None:
        for value, button in self.outcome.buttons.items():
            button.setEnabled(not obstacles.get(Outcome(value)))
            button.setAccessibleDescription(obstacles.get(Outcome(value), ""))
        # The first says it all: what bars "eligible" includes what bars "eligible once washouts clear".
        barred = next((f"{each.label}: {why}" for each, why in obstacles.items() if why), "")
        self.obstacles.setText(barred)
        self.obstacles.setVisible(bool(barred))
        self._adapt()

    def sign(self, attempt_id: int, as_of: date, seen: int) -> None:
        if not self.outcome.value:
            raise FieldError(self.outcome, tr("Choose the decision."))
        decisions, outcome, note = self._workspace.decisions, Outcome(self.outcome.value), self.note.text()
        if not self.in_ink.isChecked():
            password = required_text(self.password)
            self.password.selectAll()
            sign = partial(decisions.sign, attempt_id, self._checkpoint, outcome, password)
            wait_for(self, tr("Signing"), lambda: sign(note=note, as_of=as_of, seen=seen))
        elif signer := self.signer.text():
            day = required_day(self.signed_on)
            decisions.record_ink_signature(
                attempt_id, self._checkpoint, outcome, signer, day, note=note, as_of=as_of, seen=seen
            )
        else:
            raise FieldError(self.signer, tr("Choose the investigator who signed."))

    def _adapt(self) -> None:
        in_ink, chosen = self.in_ink.isChecked(), self.outcome.value
        self._form.setRowVisible(self.password, not in_ink)
        for field in (self.signer, self.signed_on):
            self._form.setRowVisible(field, in_ink)
        self.meaning.setText(f"“{Outcome(chosen).meaning}”" if chosen else tr("Choose a decision to see its meaning."))
