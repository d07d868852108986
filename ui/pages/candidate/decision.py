"""The dialog in which the investigator, who is the doctor responsible for the trial, decides a checkpoint.

The app only works out each criterion. The investigator sees them all, exceptions first, and gives a *judgment* on any
that the rules leave to review. They then sign a *decision* for the whole checkpoint, with their password or in ink.
"""

from collections.abc import Callable, Iterator, Mapping
from datetime import date
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from criteria.base.errors import InputError
from criteria.base.messages import data_text, listed, msg, tr
from criteria.base.statuses import MEDICATIONS, Status, status_label
from criteria.protocols.protocol import Criterion
from criteria.results.assessment import Assessment, CriterionResult
from screener.accounts.roles import Permission
from screener.base.errors import Conflict
from screener.queries.candidate import CandidateView
from screener.queries.views import criterion_heading
from screener.record.corrections import ChangedValue
from screener.record.terms import EntryKind, Outcome
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, Form, FormDialog, ReasonDialog, attempt, required_day, required_text
from ui.kit.dialogs.waiting import wait_for
from ui.kit.editors.choices import ChoiceBox
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import with_dots
from ui.kit.theme import Tone, tone_of_verdict
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.choosers import CheckBox, OneOf
from ui.kit.widgets.layouts import FocusGroup, clear, column, row, scrolling_by_keys
from ui.kit.widgets.panels import Banner, Card, Rule
from ui.kit.widgets.record import attempt_name, tone_of_flag
from ui.kit.widgets.text import Button, Label, TextField, typeset
from ui.pages.candidate.report.sections import WHOLE_REPORT

Judge = Callable[[str, Status, str], object]  # Takes a criterion's code, the judgment, and the reason for it.


def sex_and_age(assessment: Assessment) -> tuple[str, str]:
    """Either is empty while it is unknown. An age from a partial date of birth can be a range, such as 41 to 42."""
    sex, age = assessment.sex, assessment.age
    return str(data_text(sex)), tr("{age} years", age=age) if age else ""


class JudgmentBox(QWidget):
    """The investigator's answer to one criterion that is under review."""

    def __init__(self, criterion: Criterion, judge: Judge) -> None:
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


class SignatureForm(Card):
    """The choice of decision, and the two ways to sign it: with the password, or by recording a signature on paper."""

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
        # One obstacle is enough to show, since whatever bars "eligible once washouts clear" also bars "eligible".
        first = next((outcome for outcome, why in obstacles.items() if why), None)
        barred = tr("{outcome}: {obstacle}", outcome=first.label, obstacle=obstacles[first]) if first else ""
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
        hint = tr("Choose a decision to see its meaning.")
        self.meaning.setText(tr("“{quotation}”", quotation=Outcome(chosen).meaning) if chosen else hint)


def _grouped(assessment: Assessment) -> Iterator[tuple[str, list[CriterionResult]]]:
    """Each heading that has any criteria, with those criteria. A criterion goes under the first heading that fits."""
    headings: list[tuple[str, Callable[[CriterionResult], bool]]] = [
        (tr("Failed"), lambda result: result.status is Status.FAIL),
        (tr("For your judgment"), lambda result: result.status is Status.REVIEW),
        (tr("Judged"), lambda result: result.judgment is not None),
        (tr("Exactly at a limit"), lambda result: result.status.passes and result.at_limit),
        (tr("Waiting"), lambda result: result.status is Status.WAIT),
        (tr("Missing"), lambda result: result.status is Status.MISSING),
        (tr("Pass"), lambda result: True),
    ]
    rest = list(assessment.criteria)
    for heading, fits in headings:
        if results := list(filter(fits, rest)):
            yield heading, results
        rest = [result for result in rest if not fits(result)]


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
            grid.addWidget(Label(typeset(text), role, wrap=True), line, place)
    card = Card(title=tr("Changed since the last signature ({count})", count=len(changes)), margin=14)
    card.body.addLayout(grid)
    return card


class Evidence(FocusGroup):
    """Every criterion of the checkpoint, with the exceptions first."""

    withdrawal_wanted = Signal(str)  # The code of the criterion whose judgment is to be withdrawn.

    def __init__(self, judge: Judge | None) -> None:
        """`judge` is None for a user who may not give judgments."""
        super().__init__()
        self._judge = judge
        self.boxes: dict[str, JudgmentBox] = {}
        self._cards = column(spacing=10)
        self.setLayout(column(scrolling_by_keys(tr("Criteria"), column(self._cards, None))))

    def show_assessment(
        self, assessment: Assessment, alerts: list[tuple[str, Tone]], changes: list[ChangedValue]
    ) -> None:
        # The boxes are made anew, so what was being typed in them is put back at the end.
        typed = {code: (box.status.value, box.reason.text()) for code, box in self.boxes.items()}
        self.boxes = {}
        clear(self._cards)
        # A long medication list may raise many cautions. One banner for each would push the criteria out of sight.
        cautions = "\n".join(str(caution.text) for caution in assessment.cautions)
        for text, tone in [*alerts, (cautions, Tone.REVIEW)] if cautions else alerts:
            self._cards.addWidget(Banner(text, tone))
        if changes:
            self._cards.addWidget(_changes_card(changes))
        for heading, results in _grouped(assessment):
            card = Card(title=tr("{heading} ({count})", heading=heading, count=len(results)), margin=14)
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
        card.body.addLayout(row((Label(criterion_heading(criterion), "strong", wrap=True), 1), badge))
        is_judged_here = result.status is Status.REVIEW or result.judgment is not None
        if is_judged_here or result.status is Status.FAIL:
            card.body.addWidget(Label(str(data_text(criterion.wording)), "muted", wrap=True))
        card.body.addWidget(Label(typeset(str(result.explanation)), wrap=True))
        if is_judged_here and self._judge:
            box = self.boxes[result.code] = JudgmentBox(criterion, self._judge)
            card.body.addWidget(box)
            if result.judgment:
                box.hide()
                again = Button(tr("Judge {code} again", code=result.code), box.show, "link")
                again.clicked.connect(again.hide)
                ask = partial(self.withdrawal_wanted.emit, result.code)
                withdraw = Button(tr("Withdraw the judgment of {code}…", code=result.code), ask, "link")
                card.body.addLayout(row(again, withdraw, None, spacing=16))


class DecisionDialog(FormDialog):
    """The dialog does not follow changes, so that what is signed is exactly what is on show.

    If the record has changed meanwhile, saving is refused. Only then does the dialog show the new state.
    """

    def __init__(
        self, parent: QWidget, workspace: Workspace, view: CandidateView, checkpoint: str, as_of: date | None = None
    ) -> None:
        step, name = view.protocol.pathway.label(checkpoint), attempt_name(view.number, view.attempt)
        title = tr("{checkpoint} decision for {name}", checkpoint=step, name=name)
        super().__init__(parent, title, tr("Sign"))
        self._workspace, self._view, self._checkpoint = workspace, view, checkpoint
        self._as_of = as_of or view.usual_day
        self.verdict, self.who = Badge(), Label(role="muted", wrap=True)
        self.evidence = Evidence(self._judge if workspace.user.may(Permission.DECIDE) else None)
        self.evidence.withdrawal_wanted.connect(self._withdraw_judgment)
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
        self.verdict.set(tone_of_verdict(assessment.verdict), str(assessment.summary))
        self.who.setText(with_dots(view.name, *sex_and_age(assessment), view.protocol.short_title))
        alerts = [(flag.text, tone_of_flag(flag.kind)) for flag in view.open_flags]
        if (earlier := view.decision_at(self._checkpoint)) and not earlier.is_superseded:
            signed = {"outcome": earlier.outcome.label, "name": earlier.signer_name, "day": earlier.signed_on}
            warning = tr("{name} signed “{outcome}” on {day}. Signing again supersedes that.", **signed)
            alerts.append((warning, Tone.INFO))
        if drafts := self._drafts():
            unsaved = tr("Typed but not saved, and so no part of this decision: {what}.", what=listed(drafts))
            alerts.append((unsaved, Tone.REVIEW))
        self.evidence.show_assessment(assessment, alerts, view.changes(self._checkpoint, self._as_of))
        self._offer_outcomes()
        self.order_tabs()

    def _drafts(self) -> list[str]:
        """The names of the fields that hold a draft, at any checkpoint."""
        protocol, drafts = self._view.protocol, self._workspace.drafts.of(self._view.attempt_id)
        labels = {key: data_text(fact.label) for key, fact in protocol.catalog.facts.items()} | protocol.pathway.labels
        labels |= {MEDICATIONS: msg("Medications"), EntryKind.ENROLLMENT: msg("Enrollment")}
        labels[WHOLE_REPORT] = msg("A laboratory's report")
        keys = {name.partition("/")[2] for name in drafts}
        return sorted(str(labels.get(key, key)) for key in keys)

    def _offer_outcomes(self) -> None:
        # The view knows only today's obstacles. For paper signed earlier, all is offered and saving checks that day's.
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
        """Paper that was signed on an earlier day cannot rest on anything later, so the assessment moves back too."""
        if (day := self.signature.ink_day) and day < self._as_of:
            self._as_of = day
            self._show()
        self._offer_outcomes()

    def _judge(self, code: str, status: Status, reason: str) -> None:
        judge = partial(self._workspace.decisions.judge, self._view.attempt_id, self._checkpoint)
        try:
            judge(code, status, reason, as_of=self._as_of, seen=self._view.revision)
        except Conflict as conflict:
            self.error.say(str(conflict), Tone.BAD)
        self._reload()
        self.evidence.setFocus()

    def _withdraw_judgment(self, code: str) -> None:
        view, signed = self._view, self._view.decision_at(self._checkpoint)
        intro = [tr("The criterion goes back under review. The judgment stays in the history.")]
        if signed and not signed.is_superseded:
            intro.append(tr("A signed decision that rests on it is superseded, and has to be signed again."))
        entry_id = view.judgment_id(code, self._checkpoint, self._as_of)
        withdraw = partial(self._workspace.decisions.withdraw_judgment, view.attempt_id, entry_id)
        title = tr("Withdraw the judgment of {code}", code=code)
        dialog = ReasonDialog(self, title, tr("Withdraw"), " ".join(intro), withdraw)
        dialog.finished.connect(self._reload)
        dialog.finished.connect(lambda: self.evidence.setFocus())
        dialog.open()

    def save(self) -> None:
        if required_day(self.as_of) != self._as_of:
            self._take_day()
            raise FieldError(self.as_of, tr("The day has changed. Look at the criteria again, then sign."))
        try:
            self.signature.sign(self._view.attempt_id, self._as_of, self._view.revision)
        except Conflict:
            self._reload()
            raise
