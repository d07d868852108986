"""Who the candidate is, what can be done with the attempt, and where it stands on its path."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from criteria.base.dates import show_day
from criteria.base.messages import tr
from screener.accounts.roles import Permission
from screener.record.terms import AttemptStatus
from ui.kit.editors.entry_text import joined
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.standing import tone_of_decision
from ui.kit.widgets.text import Button, ElidedLabel, Label, plain_tooltip
from ui.pages.candidate.candidate_actions import CandidateActions
from ui.pages.candidate.field_parts import Actions, pop_up
from ui.pages.candidate.milestone_strip import MilestoneStrip
from ui.pages.candidate.record import OpenRecord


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
        self.leave.setText(view.progress.closure_kind.label + "…")
        self.leave.setAccessibleName(view.progress.closure_kind.label)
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
        milestone = self._record.view.progress.milestones.get(checkpoint)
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
        is_due = view.progress.took_place(checkpoint) or (checkpoint == view.checkpoint and not view.closure)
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
