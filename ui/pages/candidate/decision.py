"""One checkpoint's decision."""

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import listed, tr
from criteria.base.statuses import Status, milestone_label, status_label
from criteria.protocols.protocol import Criterion
from criteria.results.assessment import Assessment, CriterionResult
from screener.accounts.roles import Permission
from screener.base.errors import Conflict
from screener.record.corrections import ChangedValue
from screener.record.terms import Outcome
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, Form, attempt, required_day, required_text
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.dialogs.waiting import wait_for
from ui.kit.editors.choice_box import ChoiceBox
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone, tone_of_verdict
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.choosers import CheckBox, OneOf
from ui.kit.widgets.layouts import FocusGroup, clear, column, row, scrolling_by_keys
from ui.kit.widgets.panels import Banner, Card, Rule
from ui.kit.widgets.standing import tone_of_flag
from ui.kit.widgets.text import Button, Label, TextField, unbroken_dates
from ui.kit.widgets.trials import attempt_name

# The investigator's answer to one criterion under review.


class JudgmentBox(QWidget):
    def __init__(self, criterion: Criterion, judge: Callable[[str, Status, str], object]) -> None:
        super().__init__()
        self._code, self._judge = criterion.code, judge
        against = Status.WAIT if criterion.washout else Status.FAIL
        choices = {
            Status.PASS.value: tr("{status}: may go on", status=status_label(Status.PASS, criterion.kind)),
            against.value: tr("{status}: stands in the way", status=status_label(against, criterion.kind)),
        }
        self.status = OneOf(tr("Judgment of {code}", code=criterion.code), choices, across=True)
        self.reason = TextField(tr("Reason for {code}", code=criterion.code), tr("Your reason"))
        self.error = Banner()
        record = Button(tr("Record judgment"), self.submit)
        self.setLayout(column(self.status, row((self.reason, 1), record), self.error, spacing=6))

    def submit(self) -> None:
        attempt(self._save, self.error)

    def _save(self) -> None:
        if not self.status.value:
            raise FieldError(self.status, tr("Choose your judgment."))
        self._judge(self._code, Status(self.status.value), required_text(self.reason))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Here Enter records the judgment, and must never reach the button that signs.
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.submit()
        else:
            super().keyPressEvent(event)


# The decision, and the two ways to sign it.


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


# Every criterion of a checkpoint, exceptions first.


def grouped(assessment: Assessment) -> dict[str, list[CriterionResult]]:
    """Each criterion stands under the first heading that fits it."""
    headings: dict[str, Callable[[CriterionResult], bool]] = {
        tr("Failed"): lambda result: result.status is Status.FAIL,
        tr("For your judgment"): lambda result: result.status is Status.REVIEW,
        tr("Judged"): lambda result: result.judgment is not None,
        tr("Exactly at a limit"): lambda result: result.status.passes and result.at_limit,
        tr("Waiting"): lambda result: result.status is Status.WAIT,
        tr("Missing"): lambda result: result.status is Status.MISSING,
        tr("Pass"): lambda result: True,
    }
    groups: dict[str, list[CriterionResult]] = {heading: [] for heading in headings}
    for result in assessment.criteria:
        groups[next(heading for heading, fits in headings.items() if fits(result))].append(result)
    return {heading: results for heading, results in groups.items() if results}


def _changes_card(changes: list[ChangedValue]) -> Card:
    grid = QGridLayout()
    grid.setHorizontalSpacing(14)
    grid.setVerticalSpacing(6)
    for place, heading in enumerate((tr("What"), tr("When signed"), tr("Now"))):
        grid.addWidget(Label(heading, "small"), 0, place)
        grid.setColumnStretch(place, 3 if place else 2)
    for line, change in enumerate(changes, 1):
        cells = ((change.subject, "strong"), (change.old or "–", "muted"), (change.new or tr("Withdrawn"), ""))
        for place, (text, role) in enumerate(cells):
            grid.addWidget(Label(unbroken_dates(text), role, wrap=True), line, place)
    card = Card(title=tr("Changed since the last signature ({count})", count=len(changes)), margin=14)
    card.body.addLayout(grid)
    return card


class Evidence(FocusGroup):
    def __init__(self, judge: Callable[[str, Status, str], object] | None) -> None:
        """`judge` is None for a user who may not."""
        super().__init__()
        self._judge = judge
        self.boxes: dict[str, JudgmentBox] = {}
        self._cards = column(spacing=10)
        self.setLayout(column(scrolling_by_keys(tr("Criteria"), column(self._cards, None))))

    def show_assessment(
        self, assessment: Assessment, alerts: list[tuple[str, Tone]], changes: list[ChangedValue]
    ) -> None:
        typed = {code: (box.status.value, box.reason.text()) for code, box in self.boxes.items()}
        self.boxes = {}
        clear(self._cards)
        for text, tone in (*alerts, *((caution.text, Tone.REVIEW) for caution in assessment.cautions)):
            self._cards.addWidget(Banner(text, tone))
        if changes:
            self._cards.addWidget(_changes_card(changes))
        for heading, results in grouped(assessment).items():
            card = Card(title=f"{heading} ({len(results)})", margin=14)
            self._cards.addWidget(card)
            for result in results:
                self._add(card, result)
        for code, box in self.boxes.items():
            status, reason = typed.get(code, ("", ""))
            if status and not assessment[code].judgment:
                box.status.choose(status)
            box.reason.setText("" if assessment[code].judgment else reason)

    def _add(self, card: Card, result: CriterionResult) -> None:
        criterion, badge = result.criterion, Badge()
        badge.set_status(result.status, criterion.kind)
        card.body.addWidget(Rule())
        card.body.addLayout(row((Label(f"{result.code} {criterion.title}", "strong", wrap=True), 1), badge))
        is_judged_here = result.status is Status.REVIEW or result.judgment is not None
        if is_judged_here or result.status is Status.FAIL:
            card.body.addWidget(Label(criterion.wording, "muted", wrap=True))
        card.body.addWidget(Label(unbroken_dates(result.explanation), wrap=True))
        if is_judged_here and self._judge:
            box = self.boxes[result.code] = JudgmentBox(criterion, self._judge)
            card.body.addWidget(box)
            if result.judgment:
                box.hide()
                again = Button(tr("Judge {code} again", code=result.code), box.show, "link")
                again.clicked.connect(again.hide)
                card.body.addLayout(row(again, None))


# One checkpoint's decision.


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
