"""The verdict, the decision that was signed, and the day as of which the page is assessed."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import verdict_label
from screener.queries.views import DecisionView
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.input_group import SingleInput
from ui.kit.theme import Tone, restyle, tone_of_verdict
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import Button, ElidedLabel, Label, plain_tooltip
from ui.pages.candidate.field_parts import Note
from ui.pages.candidate.record import OpenRecord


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
