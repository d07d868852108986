"""The top of the candidate's page: who it is, the buttons, the checkpoints, and the verdict at the one on show."""

from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QKeySequence, QPainter, QPaintEvent, QPen, QShortcut
from PySide6.QtWidgets import QSizePolicy, QWidget

from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import verdict_label
from screener.accounts.roles import Permission
from screener.queries.views import DecisionView
from screener.record.terms import AttemptStatus
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import with_dots
from ui.kit.editors.input_group import SingleInput
from ui.kit.theme import Tone, colors, restyle, tone_of_verdict
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import clear, column, row
from ui.kit.widgets.record import tone_of_decision
from ui.kit.widgets.text import Button, ElidedLabel, Label, plain_tooltip
from ui.pages.candidate.candidate_actions import CandidateActions
from ui.pages.candidate.decision import sex_and_age
from ui.pages.candidate.field import Actions, Note, paint_progress, pop_up
from ui.pages.candidate.record import OpenRecord

# With many steps in the strip, only the chosen one is given this much room. The others shorten their words.
_WIDTH_OF_CHOSEN_STEP, _NARROW_STEP = 270, 190
_WIDEST_STAGE = 200


class StepButton(Button):
    """One checkpoint in the strip: its name, its date, and the decision that was signed there."""

    def __init__(self, on_click: Callable[[], object]) -> None:
        super().__init__("", on_click)
        self.setCheckable(True)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.when = self._brief = self.state = ""
        self.tone: Tone | None = None

    def describe(self, label: str, when: str, brief: str, state: str, tone: Tone | None) -> None:
        """`when` is a phrase such as "Planned 20-Mar-2026", and `brief` is what a narrow button shows instead."""
        if (label, when, state, tone) != (self.accessibleName(), self.when, self.state, self.tone):
            self.when, self._brief, self.state, self.tone = when, brief, state, tone
            self.rename(label)
            self.setAccessibleDescription(f"{when}. {state}")
            self.setToolTip(plain_tooltip(f"{label}\n{when}\n{state}".strip()))
            self.update()

    def nextCheckState(self) -> None:
        """A click does not check the button. The strip does, once the step's form is really on show."""

    def sizeHint(self) -> QSize:
        return QSize(160, self.fontMetrics().height() * 2 + 14)

    def paintEvent(self, event: QPaintEvent) -> None:
        chosen, box, bold = colors(), QRectF(self.rect()).adjusted(1, 1, -1, -1), self.font()
        bold.setBold(True)
        is_narrow = self.width() < _NARROW_STEP
        has_symbol = self.tone is not None or not is_narrow  # An empty ring says nothing that is worth the room.
        words, ink = box.adjusted(36 if has_symbol else 10, 5, -8, -5), chosen.ink(self.tone or Tone.NEUTRAL)
        when = self._brief if is_narrow else self.when
        with QPainter(self) as painter:

            def write(text: str, color: QColor, place: Qt.AlignmentFlag) -> None:
                painter.setPen(color)
                shortened = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(words.width()))
                painter.drawText(words, place, shortened)

            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = chosen.accent if self.isChecked() or self.hasFocus() else chosen.border
            painter.setPen(QPen(QColor(edge), 2 if self.hasFocus() else 1))
            resting = chosen.raised if self.underMouse() else chosen.surface
            painter.setBrush(QColor(chosen.selection if self.isChecked() else resting))
            painter.drawRoundedRect(box, 8, 8)
            if has_symbol:
                paint_progress(painter, QRectF(box.left() + 10, box.center().y() - 9, 18, 18), self.tone)
            spare = words.width() - self.fontMetrics().horizontalAdvance(self.state) - 8
            # The state goes beside the name or else beside the date. With no room for either, it replaces the date.
            fits_above = QFontMetrics(bold).horizontalAdvance(self.accessibleName()) <= spare
            line = Qt.AlignmentFlag.AlignTop if fits_above else Qt.AlignmentFlag.AlignBottom
            if not self.state or fits_above or self.fontMetrics().horizontalAdvance(when) <= spare:
                write(when, QColor(chosen.muted), Qt.AlignmentFlag.AlignBottom)
                line |= Qt.AlignmentFlag.AlignRight
            write(self.state, ink, line)
            painter.setFont(bold)
            write(self.accessibleName(), QColor(chosen.text), Qt.AlignmentFlag.AlignTop)


class CheckpointStrip(QWidget):
    """The checkpoints from left to right. Choosing one opens its form."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Checkpoints"))
        self.steps: dict[str, StepButton] = {}
        self._line = row(spacing=6)
        self.setLayout(self._line)

    def show_steps(self, checkpoints: list[str], current: str) -> None:
        if checkpoints != list(self.steps):  # An amendment can add a checkpoint while the page is open.
            clear(self._line)
            self.steps = {name: StepButton(partial(self.chosen.emit, name)) for name in checkpoints}
            for step in self.steps.values():
                self._line.addWidget(step, 1)
        for checkpoint, step in self.steps.items():
            step.setChecked(checkpoint == current)
            step.setMinimumWidth(_WIDTH_OF_CHOSEN_STEP if checkpoint == current else 0)


class VerdictLine(QWidget):
    """The verdict, any decision that was signed on it, and the day as of which the page is assessed."""

    day_changed = Signal()

    def __init__(self, record: OpenRecord) -> None:
        super().__init__()
        self._record = record
        self.symbol, self.summary, self.apart = Badge(), ElidedLabel("", "heading"), ElidedLabel("", "muted")
        self.apart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.as_signed = Button(tr("View as of that day"), self._view_as_signed, "link")
        self.back = Button("", partial(self._view_as_of, None), "link")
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
        self.summary.setText(str(assessment.summary))
        restyle(self.summary, tone=tone_of_verdict(assessment.verdict))
        decision = record.view.decision_at(record.checkpoint)
        self.apart.setText(self._signature(decision) if decision else self._apart_from_consent())
        self.apart.setToolTip(plain_tooltip(f"{self.apart.text()}\n{decision.note}".strip() if decision else ""))
        self.as_signed.setVisible(bool(decision and decision.as_of != record.as_of and record.chosen_day is None))
        self.back.setVisible(record.chosen_day is not None)
        self.back.rename(tr("Back to the day it was closed on") if record.view.closure else tr("Back to today"))
        restyle(self._caption, tone=Tone.MISSING if record.chosen_day else "")
        if self.day.text() == self._shown_day:  # Otherwise the user is typing another day.
            self._show_day()

    def _apart_from_consent(self) -> str:
        assessment = self._record.assessment
        if assessment.verdict_apart_from_consent is assessment.verdict:
            return ""
        return tr("Apart from consent: {verdict}", verdict=verdict_label(assessment.verdict_apart_from_consent))

    @staticmethod
    def _signature(decision: DecisionView) -> str:
        said = {"outcome": decision.outcome.label, "name": decision.signer_name, "day": decision.signed_on}
        in_ink = tr("“{outcome}” signed in ink by {name}, {day}", **said)
        signed = in_ink if decision.in_ink else tr("“{outcome}” signed by {name}, {day}", **said)
        return tr("{caveat}: {signature}", caveat=decision.caveat, signature=signed) if decision.caveat else signed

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
            record.look_at(record.checkpoint, None if day == record.view.usual_day else day)
        except InputError as error:
            self._input.mark(error)
            advice = tr("{cause} The page is still as of {day}.", cause=error.advice, day=record.as_of)
            self.error.say(advice, Tone.BAD)
        else:
            self._show_day()
            self.day_changed.emit()

    def _view_as_signed(self) -> None:
        if decision := self._record.view.decision_at(self._record.checkpoint):
            self._view_as_of(decision.as_of)

    def _view_as_of(self, day: date | None) -> None:
        self.day.set_value(day)
        self.day.setFocus()
        self._take_day()


def _press(button: Button) -> None:
    """A shortcut moves the focus first, as a click would, so that the field being typed in is committed."""
    button.setFocus()
    button.click()


class Header(QWidget):
    """`was_up_to_date` is asked before signing or printing, so that neither rests on something not yet seen."""

    back_requested = Signal()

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
        # Ctrl+D and Ctrl+E would be easier to remember, but text fields use them for editing.
        for button, keys in zip(buttons, ("Alt+Left", "Ctrl+P", "Ctrl+R", "Ctrl+G", "F9"), strict=True):
            button.setToolTip(QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText))
            QShortcut(QKeySequence(keys), button, partial(_press, button))
        self.strip = CheckpointStrip()
        who = column(self.person, self.trial, spacing=0)
        who.setContentsMargins(6, 0, 0, 0)
        buttons = (self.more, self.print, self.leave, self.rescreen, self.sign)
        self.setLayout(column(row(self.back, self.number, self.stage, (who, 1), *buttons), self.strip))

    def refresh(self) -> None:
        record, view, protocol = self._record, self._record.view, self._record.protocol
        self.number.setText(view.number)
        tone, stage = self._stage()
        self.stage.set(tone, self.fontMetrics().elidedText(stage, Qt.TextElideMode.ElideRight, _WIDEST_STAGE))
        self.stage.setToolTip(plain_tooltip(stage))
        attempt = tr("attempt {number}", number=view.attempt)
        self.person.setText(with_dots(view.name, view.hospital_number, *sex_and_age(record.assessment), attempt))
        title = "" if protocol.short_title == protocol.id else protocol.short_title
        self.trial.setText(with_dots(f"{protocol.id} v{protocol.version}", title))
        self.trial.setToolTip(plain_tooltip(protocol.title))
        self.leave.rename(tr("{action}…", action=view.journey.closure_kind.label))
        self.leave.setVisible(record.may_write and view.status is AttemptStatus.OPEN)
        self.rescreen.setVisible(view.status is AttemptStatus.CLOSED and record.user.may(Permission.RECORD))
        self.sign.setText(tr("Sign…") if record.user.may(Permission.DECIDE) else tr("Record decision…"))
        # A failure is often closed by the coordinator first, and signed when the investigator comes by.
        decision = view.decision_at(record.checkpoint)
        is_unsigned = decision is None or decision.outcome.goes_on or decision.is_superseded
        may_sign_late = view.status is AttemptStatus.CLOSED and record.user.may(Permission.RECORD) and is_unsigned
        self.sign.setVisible(record.may_write or (may_sign_late and record.checkpoint == view.checkpoint))
        restyle(self.rescreen, role="" if may_sign_late else "primary")
        checkpoints = [name for name in protocol.pathway.checkpoints if name in protocol.checkpoints]
        self.strip.show_steps(checkpoints, record.checkpoint)
        for name, step in self.strip.steps.items():
            step.describe(record.label_of(name), *self._when(name), *self._state(name))

    def _stage(self) -> tuple[Tone, str]:
        view = self._record.view
        if view.void_reason:
            return Tone.NEUTRAL, view.status.label
        if view.closure:
            return Tone.NEUTRAL, view.closure.kind.label
        return Tone.GOOD if view.journey.is_complete else Tone.INFO, str(view.journey.current_stage.label)

    def _when(self, checkpoint: str) -> tuple[str, str]:
        """The date of the step in words, and a shorter form of them."""
        milestone = self._record.view.journey.milestones.get(checkpoint)
        if milestone is None:
            return tr("No date yet"), tr("No date")
        day = str(milestone.date)
        if milestone.is_overdue(self._record.view.today):
            return tr("Planned {day}: confirm or move", day=day), tr("Confirm or move")
        return tr("Planned {day}", day=day) if milestone.planned else tr("Done {day}", day=day), day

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
                outcome, day = decision.outcome.label, decision.signed_on
                text = tr("Reprint “{outcome}”, {day} (no. {place})…", outcome=outcome, day=day, place=place)
                actions[text] = partial(self._print_summary, decision.id)
        for other in view.other_attempts:
            status = other.status.label
            text = tr("Open {number}, attempt {n} ({status})", number=other.number, n=other.attempt, status=status)
            actions[text] = partial(dialogs.opened.emit, other.attempt_id)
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
        from ui.printing.commands import preview_summary  # Imported late, since it loads the report templates.

        if self._was_up_to_date():
            record, day = self._record, self._record.chosen_day
            preview_summary(
                self, record.workspace, record.attempt_id, record.checkpoint, as_of=day, decision_id=decision_id
            )
