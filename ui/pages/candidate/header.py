"""Who the candidate is, what can be done with the attempt, and where it stands on its path."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QPen, QShortcut
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import milestone_label, verdict_label
from screener.accounts.roles import Permission
from screener.queries.views import DecisionView
from screener.record.terms import AttemptStatus
from ui.kit.editors.choice_buttons import ENTER_KEYS
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import joined
from ui.kit.editors.input_group import SingleInput
from ui.kit.theme import Tone, colors, paint_symbol, restyle, tone_of_verdict
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import clear, column, row
from ui.kit.widgets.standing import tone_of_decision
from ui.kit.widgets.text import Button, ElidedLabel, Label, plain_tooltip
from ui.pages.candidate.candidate_actions import CandidateActions
from ui.pages.candidate.field import Actions, Note, pop_up
from ui.pages.candidate.record import OpenRecord

# The candidate's path, one step a checkpoint. Choosing a step opens its form.


class StepButton(QAbstractButton):
    def __init__(self, checkpoint: str) -> None:
        super().__init__()
        self.setText(milestone_label(checkpoint))
        self.setAccessibleName(self.text())
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.when = self.state = ""
        self.tone: Tone | None = None

    def describe(self, when: str, state: str, tone: Tone | None) -> None:
        if (when, state, tone) != (self.when, self.state, self.tone):
            self.when, self.state, self.tone = when, state, tone
            self.setAccessibleDescription(f"{when}. {state}")
            self.update()

    def nextCheckState(self) -> None:
        """The strip checks a step once its form is on show."""

    def sizeHint(self) -> QSize:
        return QSize(160, self.fontMetrics().height() * 2 + 14)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen, box = colors(), QRectF(self.rect()).adjusted(1, 1, -1, -1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = chosen.accent if self.isChecked() or self.hasFocus() else chosen.border
            painter.setPen(QPen(QColor(edge), 2 if self.hasFocus() else 1))
            resting = chosen.raised if self.underMouse() else chosen.surface
            painter.setBrush(QColor(chosen.selection if self.isChecked() else resting))
            painter.drawRoundedRect(box, 8, 8)
            symbol = QRectF(box.left() + 11, box.center().y() - 9, 18, 18)
            if self.tone:
                paint_symbol(painter, symbol, self.tone)
            else:
                painter.setPen(QPen(QColor(chosen.outline), 1.5))
                painter.drawEllipse(symbol.adjusted(1, 1, -1, -1))
            words = box.adjusted(39, 5, -10, -5)
            metrics, elide = self.fontMetrics(), Qt.TextElideMode.ElideRight
            painter.setPen(QColor(chosen.muted))
            painter.drawText(
                words, Qt.AlignmentFlag.AlignBottom, metrics.elidedText(self.when, elide, int(words.width()))
            )
            painter.setPen(chosen.ink(self.tone or Tone.NEUTRAL))
            room = int(words.width() - metrics.horizontalAdvance(self.text()) * 1.15 - 8)
            painter.drawText(words, Qt.AlignmentFlag.AlignRight, metrics.elidedText(self.state, elide, room))
            font = self.font()
            font.setBold(True)
            painter.setFont(font)
            painter.setPen(QColor(chosen.text))
            painter.drawText(words, Qt.AlignmentFlag.AlignTop, self.text())


class MilestoneStrip(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Checkpoints"))
        self.steps: dict[str, StepButton] = {}
        self._line = row(spacing=6)
        self.setLayout(self._line)

    def show_steps(self, checkpoints: Iterable[str]) -> None:
        """An amendment can add a checkpoint while the page is open."""
        if (wanted := list(checkpoints)) != list(self.steps):
            clear(self._line)
            self.steps = {checkpoint: StepButton(checkpoint) for checkpoint in wanted}
            for checkpoint, step in self.steps.items():
                self._line.addWidget(step, 1)
                step.clicked.connect(partial(self._choose, checkpoint))

    def select(self, checkpoint: str) -> None:
        for name, step in self.steps.items():
            step.setChecked(name == checkpoint)

    def _choose(self, checkpoint: str, _checked: bool = False) -> None:
        self.chosen.emit(checkpoint)


# The verdict, the decision that was signed, and the day as of which the page is assessed.


class VerdictLine(QWidget):
    day_changed = Signal()

    def __init__(self, record: OpenRecord) -> None:
        super().__init__()
        self._record = record
        self.symbol, self.summary, self.apart = Badge(), ElidedLabel("", "heading"), ElidedLabel("", "muted")
        self.apart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.as_signed = Button(tr("View as of that day"), self._view_as_signed, "link")
        self.back = Button(tr("Back to today"), self._view_as_usual, "link")
        self.day = DateEdit(tr("Assessed as of"), record.today)
        self._input = SingleInput(self.day)
        self._input.finished.connect(self._take_day)
        self._input.left.connect(self._take_day)
        self._input.cancelled.connect(self._show_day)
        self._caption, self.error = Label(tr("Assessed as of"), "muted"), Note()
        self._shown_day = ""
        parts = (self.symbol, self.summary, (self.apart, 1), self.as_signed, self.back, self._caption, self._input)
        self.setLayout(column(row(*parts), self.error, spacing=2))

    def refresh(self) -> None:
        record, assessment = self._record, self._record.assessment
        if self.symbol.tone is not tone_of_verdict(assessment.verdict):
            self.symbol.set(tone_of_verdict(assessment.verdict))
        self.summary.setText(assessment.summary)
        restyle(self.summary, tone=tone_of_verdict(assessment.verdict))
        decision = record.view.decision_at(record.checkpoint)
        self.apart.setText(self._signature(decision) if decision else self._apart_from_consent())
        self.apart.setToolTip(plain_tooltip(f"{self.apart.text()}\n{decision.note}".strip() if decision else ""))
        self.as_signed.setVisible(bool(decision and decision.as_of != record.as_of and record.chosen_day is None))
        self.back.setVisible(record.chosen_day is not None)
        self.back.setText(tr("Back to the day it was closed on") if record.view.closure else tr("Back to today"))
        restyle(self._caption, tone=Tone.MISSING if record.chosen_day else "")
        if self.day.text() == self._shown_day:
            self._show_day()

    def _apart_from_consent(self) -> str:
        assessment = self._record.assessment
        if assessment.verdict_apart_from_consent is assessment.verdict:
            return ""
        return tr("Apart from consent: {verdict}", verdict=verdict_label(assessment.verdict_apart_from_consent))

    @staticmethod
    def _signature(decision: DecisionView) -> str:
        template = (
            "“{outcome}” signed in ink by {name}, {day}" if decision.in_ink else "“{outcome}” signed by {name}, {day}"
        )
        signed = tr(
            template, outcome=decision.outcome.label, name=decision.signer_name, day=show_day(decision.signed_on)
        )
        return f"{decision.caveat}: {signed}" if decision.caveat else signed

    def _show_day(self) -> None:
        self._shown_day = show_day(self._record.as_of)
        if self.day.text() != self._shown_day:
            self._input.set_texts({"value": self._shown_day})
        self._input.mark(None)
        self.error.clear()

    def _take_day(self) -> None:
        record = self._record
        try:
            day = self.day.day()
            record.look_at(record.checkpoint, None if day == record.usual_day else day)
        except InputError as error:
            self._input.mark(error)
            advice = tr("{cause} The page is still as of {day}.", cause=error.advice, day=show_day(record.as_of))
            self.error.say(advice, Tone.BAD)
        else:
            self._show_day()
            self.day_changed.emit()

    def _view_as_signed(self) -> None:
        if decision := self._record.view.decision_at(self._record.checkpoint):
            self.day.set_value(decision.as_of)
            self.day.setFocus()
            self._take_day()

    def _view_as_usual(self) -> None:
        self.day.clear()
        self.day.setFocus()
        self._take_day()


# Who the candidate is, what can be done with the attempt, and where it stands on its path.


def _press(button: Button) -> None:
    """Taking the focus first commits the field that had it, as a click would."""
    button.setFocus()
    button.click()


class Header(QWidget):
    back_requested = Signal()
    open_requested = Signal(int)

    def __init__(self, record: OpenRecord, dialogs: CandidateActions, was_up_to_date: Callable[[], bool]) -> None:
        super().__init__()
        self._record, self._dialogs, self._was_up_to_date = record, dialogs, was_up_to_date
        self.back = Button(tr("‹ Back"), self.back_requested.emit, "link")
        self.back.setAccessibleName(tr("Back"))
        self.number, self.stage = Label("", "title"), Badge()
        self.person, self.trial = ElidedLabel(), ElidedLabel("", "small")
        self.print = Button(tr("Print summary"), self._print_summary)
        self.leave = Button("", lambda: dialogs.close_attempt(record.chosen_day))
        self.rescreen = Button(tr("Rescreen…"), dialogs.rescreen, "primary")
        self.sign = Button(tr("Sign…"), self._decide, "primary")
        self.more = Button(tr("More"), lambda: pop_up(self.more, self.other_actions()))
        buttons = (self.back, self.print, self.leave, self.sign, self.more)
        # Not Ctrl+D or Ctrl+E, which text fields take for editing.
        for button, keys in zip(buttons, ("Alt+Left", "Ctrl+P", "Ctrl+R", "Ctrl+G", "F9"), strict=True):
            button.setToolTip(QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText))
            QShortcut(QKeySequence(keys), button, partial(_press, button))
        self.strip = MilestoneStrip()
        who = column(self.person, self.trial, spacing=0)
        who.setContentsMargins(6, 0, 0, 0)
        buttons = (self.more, self.print, self.leave, self.rescreen, self.sign)
        self.setLayout(column(row(self.back, self.number, self.stage, (who, 1), *buttons), self.strip))

    def refresh(self) -> None:
        record, view, protocol = self._record, self._record.view, self._record.protocol
        self.number.setText(view.number)
        if view.closure or view.void_reason:
            self.stage.set(
                Tone.NEUTRAL, view.status.label if view.void_reason or not view.closure else view.closure.kind.label
            )
        else:
            self.stage.set(Tone.GOOD if view.status is AttemptStatus.COMPLETED else Tone.INFO, view.stage.label)
        age, sex = record.assessment.age, record.assessment.sex
        attempt = tr("attempt {number}", number=view.attempt)
        age = age and tr("{age} years", age=age)
        self.person.setText(joined(view.name, view.hospital_number, sex and tr(sex), age, attempt))
        self.trial.setText(joined(f"{protocol.id} v{protocol.version}", protocol.short_title))
        self.trial.setToolTip(plain_tooltip(protocol.title))
        self.leave.setText(view.journey.closure_kind.label + "…")
        self.leave.setAccessibleName(view.journey.closure_kind.label)
        self.leave.setVisible(record.may_write and view.status is AttemptStatus.OPEN)
        self.rescreen.setVisible(view.status is AttemptStatus.CLOSED and record.user.may(Permission.RECORD))
        self.sign.setText(tr("Sign…") if record.user.may(Permission.DECIDE) else tr("Record decision…"))
        # A failure is often closed by the coordinator first, and signed when the investigator comes by.
        decision = view.decision_at(record.checkpoint)
        is_unsigned = decision is None or decision.outcome.goes_on or decision.is_superseded
        may_sign_late = view.status is AttemptStatus.CLOSED and record.user.may(Permission.RECORD) and is_unsigned
        self.sign.setVisible(record.may_write or (may_sign_late and record.checkpoint == view.checkpoint))
        restyle(self.rescreen, role="" if may_sign_late else "primary")
        self.strip.show_steps(protocol.checkpoints)
        self.strip.select(record.checkpoint)
        for checkpoint, step in self.strip.steps.items():
            step.describe(self._when(checkpoint), *self._state(checkpoint))

    def _when(self, checkpoint: str) -> str:
        milestone = self._record.view.journey.milestones.get(checkpoint)
        if milestone is None:
            return tr("No date yet")
        if milestone.is_overdue(self._record.view.today):
            return tr("Planned {day}: confirm or move", day=milestone.date)
        return tr("Planned {day}" if milestone.planned else "Done {day}", day=milestone.date)

    def _state(self, checkpoint: str) -> tuple[str, Tone | None]:
        view = self._record.view
        if decision := view.decision_at(checkpoint):
            label = decision.standing.label if decision.standing and decision.is_challenged else decision.outcome.label
            return tr("Superseded") if decision.is_superseded else label, tone_of_decision(decision)
        is_due = view.journey.took_place(checkpoint) or (checkpoint == view.checkpoint and not view.closure)
        return tr("Not signed") if is_due else "", None

    def other_actions(self) -> Actions:
        record, view, dialogs = self._record, self._record.view, self._dialogs
        actions: dict[str, Callable[[], object]] = {
            tr("History…"): dialogs.history,
            tr("Save as a case file…"): partial(dialogs.save_case_file, record.checkpoint, record.as_of),
        }
        for place, decision in enumerate(view.decisions, 1):
            if decision.checkpoint == record.checkpoint:
                text = tr(
                    "Reprint “{outcome}”, {day} (no. {place})…",
                    outcome=decision.outcome.label,
                    day=show_day(decision.signed_on),
                    place=place,
                )
                actions[text] = partial(self._print_summary, decision.id)
        for other in view.other_attempts:
            text = tr("Open {number}, attempt {attempt}", number=other.number, attempt=other.attempt)
            actions[f"{text} ({other.status.label})"] = partial(self.open_requested.emit, other.attempt_id)
        if record.user.may(Permission.RECORD) and not view.void_reason:
            if not view.closure:
                actions = {tr("Import results…"): dialogs.import_results} | actions
            actions[tr("Screen for another trial…")] = dialogs.other_trial
            if view.closure:
                actions[tr("Reopen…")] = dialogs.reopen
            actions[tr("Void this record…")] = dialogs.void
        if record.user.may(Permission.ADMINISTER):
            actions[tr("Erase name and hospital number…")] = dialogs.erase_identifiers
        return actions

    def _decide(self) -> None:
        if self._was_up_to_date():
            self._dialogs.decide(self._record.checkpoint, self._record.chosen_day)

    def _print_summary(self, decision_id: int | None = None) -> None:
        from ui.printing.commands import preview_summary  # It loads the report templates.

        if not self._was_up_to_date():
            return
        record = self._record
        preview_summary(
            self,
            record.workspace,
            record.attempt_id,
            record.checkpoint,
            as_of=record.chosen_day,
            decision_id=decision_id,
        )
