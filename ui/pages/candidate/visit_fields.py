"""The first section of every form: who the candidate is, their consent, the milestones and enrollment."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial

from PySide6.QtCore import Qt

from criteria.base.dates import PartialDate, show_day
from criteria.base.errors import InputError, inside
from criteria.base.messages import in_sentence, tr
from criteria.base.statuses import CHECKPOINTS, milestone_label
from screener.record.terms import EntryKind
from ui.kit.editors.choice_buttons import ChoiceButtons
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import joined
from ui.kit.editors.input_group import InputGroup, SingleInput, Unfinished
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import Label
from ui.pages.candidate.field import EditingField, Field, MoreButton, Note, RestingButton
from ui.pages.candidate.record import OpenRecord

# A milestone's date, and whether that is a plan or what happened.

PLANNED, DONE = "planned", "done"


class MilestoneEditor(InputGroup):
    def __init__(self, label: str, today: Callable[[], date]) -> None:
        super().__init__()
        self._today = today
        self.day = self.add("date", DateEdit(tr("{milestone} date", milestone=label), today, timed=True, future=True))
        states = {PLANNED: tr("Planned"), DONE: tr("Done")}
        name = tr("{milestone}: planned or done", milestone=label)
        self.state = self.add("state", ChoiceButtons(name, states, unknown=False))
        self.setLayout(row(self.day, self.state))

    def is_settled(self, key: str) -> bool:
        """A day still to come can only be planned."""
        with suppress(InputError):
            return key == "state" and self.state.text() != DONE and (self.day.day() or date.min) > self._today()
        return False

    def is_open(self, key: str) -> bool:
        return not (self.controls[key].text().strip() or self.is_settled(key))

    def advance(self) -> None:
        try:
            self.day.value()
        except InputError:
            self.finished.emit()  # To say what is wrong with the date, before asking about it.
        else:
            super().advance()

    def read(self) -> tuple[PartialDate, bool] | None:
        """The date and whether it is only planned. A day still to come can be nothing else."""
        with inside("date"):
            day = self.day.value()
        if day is None:
            return None
        lies_ahead = day.first > self._today()
        if lies_ahead and self.state.text() == DONE:
            cause = tr("{day} is in the future.", day=day)
            raise InputError(cause, tr("Choose Planned, or correct the date."), place=("date",))
        if not (lies_ahead or self.state.text()):
            raise Unfinished("state", tr("Is it planned or done?"))
        return day, self.state.text() != DONE


class MilestoneField(EditingField):
    def __init__(self, record: OpenRecord, name: str) -> None:
        label = milestone_label(name)
        self.input = MilestoneEditor(label, record.today)
        super().__init__(record, name, self.input)
        self.detail = Note("small")
        self.more = MoreButton(label, lambda: self.actions_on(self.target))
        words = column(Label(label), self.detail, spacing=1)
        self.setLayout(column(row((words, 1), self.input, self.more), self.note, self.reason, spacing=4))
        self.input.state.chosen.connect(lambda: self.commit_if_whole(stay=True))
        self.input.day.picked.connect(self._picked)

    @property
    def is_answered(self) -> bool:
        return self.key in self.record.chart.dates and not self.record.chart.has_lapsed(self.key)

    @property
    def is_needed(self) -> bool:
        return super().is_needed or self.record.chart.has_lapsed(self.key)

    def enter(self) -> None:
        self.input.enter()

    def refresh(self) -> None:
        case = self.record.assessment.case
        day, is_planned = case.dates.get(self.key), self.key in case.planned
        if not self.is_unsaved:
            texts = {"date": str(day), "state": PLANNED if is_planned else DONE} if day else {}
            self.load(texts, self.record.latest_id(self.key))
        self.input.set_read_only(not self.record.may_write)
        if self.record.chart.has_lapsed(self.key):
            self.detail.say(tr("The planned day has passed. Mark it Done, or type the new date."), Tone.MISSING)
        elif day and self.is_unsaved:
            self.detail.say(tr("Saved: {answer}", answer=day))
        elif self.is_needed:
            words = (
                tr("A criterion could turn on this date or its time.") if day else tr("A criterion needs this date.")
            )
            self.detail.say(words, Tone.MISSING)
        elif self.key == "screening" and not day and self.record.view.journey.consents:
            self.detail.say(tr("Not given, so look-backs count from the day assessed."), Tone.MISSING)
        else:
            self.detail.say(_meaning(self.key))

    def _picked(self) -> None:
        """A day that has come may be planned or done, whichever the one before it was."""
        if self.input.is_settled("state"):
            self.commit()
        elif self.is_unsaved:
            self.input.state.setFocus()
            self._say_of_draft(tr("Not saved yet. Is it planned or done?"))

    def write(self, reason: str) -> None:
        if given := self.input.read():
            self.record.save_milestone(self.key, *given, reason, self.seen)
        elif self.target is not None and self.input.state.text() == self._saved_texts.get("state"):
            self.record.withdraw(self.target, reason)
        else:
            raise Unfinished("date", tr("It still needs its date."))


def _meaning(milestone: str) -> str:
    return {
        "screening": tr("The first screening visit. Look-backs count from it."),
        "lymphodepletion": tr("Its first day."),
        "infusion": tr("Add the time, like 10:00, if it is known."),
    }.get(milestone, "")


# The first section of every form: who the candidate is, their consent, the milestones and enrollment.


def visit_fields(record: OpenRecord, identify: Callable[[], object], consent: Callable[[], object]) -> list[Field]:
    fields: list[Field] = [IdentityField(record, identify)] if record.view.shows_identifiers else []
    fields.append(ConsentField(record, consent))
    for name in CHECKPOINTS:
        fields.append(MilestoneField(record, name))
        if name == record.protocol.enrolled_after:
            fields.append(EnrollmentField(record))
    return fields


class _DialogField(Field):
    """Shows what a dialog records."""

    def __init__(self, record: OpenRecord, key: str, label: str, open_dialog: Callable[[], object]) -> None:
        super().__init__(record, key)
        self._label = label
        self.state = Note("small")
        self.button = RestingButton("", open_dialog)
        self.button.advanced.connect(self.advanced)
        self.more = MoreButton(label, partial(self.actions_on, None))
        words = column(Label(label), self.state, spacing=1)
        self.setLayout(column(row((words, 1), self.button, self.more), self.note, self.reason))

    def enter(self) -> None:
        (self.button if self.record.may_write else self.more).setFocus()

    def say(self, state: str, action: str) -> None:
        self.state.say(state, Tone.MISSING if self.is_needed else None)
        self.button.setText(action)
        self.button.setAccessibleName(f"{self._label}: {action}")
        self.button.setVisible(self.record.may_write)


class IdentityField(_DialogField):
    def __init__(self, record: OpenRecord, open_dialog: Callable[[], object]) -> None:
        super().__init__(record, "identity", tr("Name and hospital number"), open_dialog)

    @property
    def is_answered(self) -> bool:
        return bool(self.record.view.name or self.record.view.hospital_number)

    def refresh(self) -> None:
        known = joined(self.record.view.name, self.record.view.hospital_number)
        self.say(known or tr("Not given. Neither is needed for screening."), tr("Change…") if known else tr("Add…"))


class ConsentField(_DialogField):
    def __init__(self, record: OpenRecord, open_dialog: Callable[[], object]) -> None:
        super().__init__(record, "consent", tr("Consent"), open_dialog)
        self._was_answered = self.is_answered

    @property
    def is_answered(self) -> bool:
        return bool(self.record.view.journey.consents)

    def refresh(self) -> None:
        lines = [
            joined(
                tr("Re-consent {day}" if index else "Signed {day}", day=consent.date),
                tr("form {version}", version=consent.form_version) if consent.form_version else tr("no form version"),
            )
            for index, consent in enumerate(self.record.view.journey.consents)
        ]
        action = tr("Re-consent or correct…") if lines else tr("Record consent…")
        self.say("\n".join(lines) or tr("Not recorded: this is still pre-screening."), action)
        is_news, self._was_answered = self.is_answered and not self._was_answered, self.is_answered
        if is_news and self.has_focus:
            self.advanced.emit()


class EnrollmentField(EditingField):
    """Typed in where enrollment follows apheresis. Otherwise the investigator's signature sets it."""

    def __init__(self, record: OpenRecord) -> None:
        self.input = SingleInput(DateEdit(tr("Enrollment date"), record.today))
        super().__init__(record, EntryKind.ENROLLMENT, self.input)
        self.state = Note("small")
        self.more = MoreButton(tr("Enrollment"), lambda: self.actions_on(self.target))
        words = column(Label(tr("Enrollment")), self.state, spacing=1)
        self.setLayout(column(row((words, 1), self.input, self.more), self.note, self.reason))

    @property
    def is_answered(self) -> bool:
        return self.record.view.journey.enrolled_on is not None

    @property
    def is_needed(self) -> bool:
        return self.record.view.awaits_enrollment

    @property
    def takes_input(self) -> bool:
        return self.is_needed or self.record.latest_id(self.key) is not None

    def enter(self) -> None:
        (self.input.control if self.takes_input else self.more).setFocus(Qt.FocusReason.TabFocusReason)

    def refresh(self) -> None:
        day = self.record.view.journey.enrolled_on
        if not self.is_unsaved:
            self.load({"value": show_day(day)} if day else {}, self.record.latest_id(self.key))
        self.input.setVisible(self.takes_input or day is not None)
        self.input.set_read_only(not (self.record.may_write and self.takes_input))
        when = str(in_sentence(self.record.protocol.enrolled_when))
        template = "Dated when {when}" if day else "Not enrolled yet. Enrollment is when {when}"
        self.state.say(tr(template, when=when), Tone.MISSING if self.is_needed else None)

    def write(self, reason: str) -> None:
        if day := self.input.text():
            self.record.workspace.milestones.record_enrollment(
                self.record.attempt_id, day, reason=reason, seen=self.seen
            )
        elif self.target is not None:
            self.record.withdraw(self.target, reason)
