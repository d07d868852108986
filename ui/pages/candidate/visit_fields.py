"""The first section of every form: who the candidate is, their consent, and the date of each step of the pathway."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from PySide6.QtCore import Qt

from criteria.base.dates import PartialDate, show_day
from criteria.base.errors import InputError, inside
from criteria.base.messages import data_text, joined, tr
from criteria.base.statuses import CONSENT, SCREENING
from criteria.protocols.pathway import Step
from screener.record.terms import EntryKind
from ui.kit.editors.choices import ChoiceButtons
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import with_dots
from ui.kit.editors.input_group import InputGroup, SingleInput, Unfinished
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import row
from ui.pages.candidate.field import Actions, EditingField, Field, RestingButton
from ui.pages.candidate.record import OpenRecord

PLANNED, DONE = "planned", "done"


def visit_fields(record: OpenRecord, identify: Callable[[], object], consent: Callable[[], object]) -> list[Field]:
    pathway = record.protocol.pathway
    fields: list[Field] = [IdentityField(record, identify)] if record.view.shows_identifiers else []
    fields.append(ConsentField(record, consent))
    for step in pathway.steps:
        fields.append(MilestoneField(record, step))
        # A procedure that itself enrolls already shows the date of enrollment, and needs no second row.
        if step.name == pathway.enrolled_at and (step.name == SCREENING or pathway.enrollment_is_recorded):
            fields.append(EnrollmentField(record))
    return fields


class MilestoneEditor(InputGroup):
    """A step's date, and whether that is a plan or what happened."""

    def __init__(self, label: str, today: Callable[[], date]) -> None:
        super().__init__()
        self._today = today
        self.day = self.add("date", DateEdit(tr("{milestone} date", milestone=label), today, timed=True, future=True))
        states = {PLANNED: tr("Planned"), DONE: tr("Done")}
        name = tr("{milestone}: planned or done", milestone=label)
        self.state = self.add("state", ChoiceButtons(name, states, unknown=False))
        self.setLayout(row(self.day, self.state))

    def is_settled(self, key: str) -> bool:
        """A day in the future can only be planned, so Enter does not stop to ask."""
        with suppress(InputError):
            return key == "state" and self.state.text() != DONE and (self.day.day() or date.min) > self._today()
        return False

    def is_open(self, key: str) -> bool:
        return not (self.controls[key].text().strip() or self.is_settled(key))

    def advance(self) -> None:
        try:
            self.day.value()
        except InputError:
            self.finished.emit()  # Trying to save shows what is wrong with the date, which comes first.
        else:
            super().advance()

    def read(self) -> tuple[PartialDate, bool] | None:
        """The date and whether it is only planned, or None if there is no date."""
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
    def __init__(self, record: OpenRecord, step: Step) -> None:
        self.input = MilestoneEditor(str(step.label), record.today)
        super().__init__(record, step.name, self.input)
        pathway = record.protocol.pathway
        enrolls = step.name == pathway.enrolled_at != SCREENING and not pathway.enrollment_is_recorded
        self._hint = joined("space", [step.hint, tr("This step enrolls the candidate.") if enrolls else None])
        self.lay_out(str(step.label), self.input)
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
        cited = self.record.cited_by(self.record.latest_id(self.key))
        self.sources.show_citations(self.record, self.record.label_of(self.key), [cited])
        if self.record.chart.has_lapsed(self.key):
            self.detail.say(tr("The planned day has passed. Mark it Done, or type the new date."), Tone.MISSING)
        elif day and self.is_unsaved:
            self.detail.say(tr("Saved: {answer}", answer=day))
        elif self.is_needed and day:
            self.detail.say(tr("A criterion could turn on this date or its time."), Tone.MISSING)
        elif self.is_needed:
            self.detail.say(tr("A criterion needs this date."), Tone.MISSING)
        elif self.key == SCREENING and not day and self.record.view.journey.consents:
            self.detail.say(tr("Not given, so look-backs count from the day assessed."), Tone.MISSING)
        else:
            self.detail.say(str(self._hint))

    def _picked(self) -> None:
        """A day picked from the calendar is saved at once only if it lies ahead. Otherwise the user has to choose."""
        if self.input.is_settled("state"):
            self.commit()
        elif self.is_unsaved:
            self.input.state.setFocus()
            self._say_of_draft(tr("Not saved yet. Is it planned or done?"))

    def write(self, reason: str) -> None:
        if given := self.input.read():
            day, planned = given
            milestones = self.record.workspace.milestones
            milestones.set(
                self.record.attempt_id, self.key, day, planned=planned, reason=reason, seen=self.seen, cites=self.cites
            )
        elif self.target is not None and self.input.state.text() == self._saved_texts.get("state"):
            self.record.withdraw(self.target, reason)
        else:
            raise Unfinished("date", tr("It still needs its date."))


class _DialogField(Field):
    """A row that only shows something, with a button for the dialog in which it is changed."""

    def __init__(self, record: OpenRecord, key: str, label: str, open_dialog: Callable[[], object]) -> None:
        super().__init__(record, key)
        self._label = label
        self.button = RestingButton("", open_dialog)
        self.button.advanced.connect(self.advanced)
        self.lay_out(label, self.button)

    def menu(self) -> Actions:
        return self.actions_on(None)

    def enter(self) -> None:
        (self.button if self.record.may_write else self.more).setFocus()

    def say(self, state: str, action: str) -> None:
        self.detail.say(state, Tone.MISSING if self.is_needed else None)
        self.button.setText(action)
        self.button.setAccessibleName(tr("{field}: {action}", field=self._label, action=action))
        self.button.setVisible(self.record.may_write)


class IdentityField(_DialogField):
    def __init__(self, record: OpenRecord, open_dialog: Callable[[], object]) -> None:
        super().__init__(record, "identity", tr("Name and hospital number"), open_dialog)

    @property
    def is_answered(self) -> bool:
        return bool(self.record.view.name or self.record.view.hospital_number)

    def refresh(self) -> None:
        known = with_dots(self.record.view.name, self.record.view.hospital_number)
        self.say(known or tr("Not given. Neither is needed for screening."), tr("Change…") if known else tr("Add…"))


class ConsentField(_DialogField):
    def __init__(self, record: OpenRecord, open_dialog: Callable[[], object]) -> None:
        super().__init__(record, CONSENT, tr("Consent"), open_dialog)
        self._was_answered = self.is_answered

    @property
    def is_answered(self) -> bool:
        return bool(self.record.view.journey.consents)

    def menu(self) -> Actions:
        actions: Actions = {}
        consents = self.record.view.journey.consents
        for consent in consents:
            for text, action in self.citing_actions(consent.entry_id).items():
                named = tr("{action}: form {form}, {day}", action=text, form=consent.form_version, day=consent.date)
                actions[named if consents[1:] else text] = action
        return actions | super().menu()

    def refresh(self) -> None:
        cited = [self.record.cited_by(consent.entry_id) for consent in self.record.view.journey.consents]
        self.sources.show_citations(self.record, tr("Consent"), cited)
        lines = [
            with_dots(
                tr("Re-consent {day}", day=consent.date) if index else tr("Signed {day}", day=consent.date),
                tr("form {version}", version=consent.form_version) if consent.form_version else tr("no form version"),
            )
            for index, consent in enumerate(self.record.view.journey.consents)
        ]
        action = tr("Re-consent or correct…") if lines else tr("Record consent…")
        self.say("\n".join(lines) or tr("Not recorded: this is still pre-screening."), action)
        # Once the dialog has recorded the first consent, the focus moves on as it does after any other answer.
        is_news, self._was_answered = self.is_answered and not self._was_answered, self.is_answered
        if is_news and self.has_focus:
            self.advanced.emit()


class EnrollmentField(EditingField):
    """The date of enrollment. In some trials it is typed in here, and in others the screening decision sets it."""

    def __init__(self, record: OpenRecord) -> None:
        self.input = SingleInput(DateEdit(tr("Enrollment date"), record.today))
        super().__init__(record, EntryKind.ENROLLMENT, self.input)
        self.lay_out(tr("Enrollment"), self.input)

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
        self.sources.show_citations(
            self.record, tr("Enrollment"), [self.record.cited_by(self.record.latest_id(self.key))]
        )
        self.input.setVisible(self.takes_input or day is not None)
        self.input.set_read_only(not (self.record.may_write and self.takes_input))
        words = joined("space", [None if day else tr("Not enrolled yet."), self._rule()])
        self.detail.say(str(words), Tone.MISSING if self.is_needed else None)

    def _rule(self) -> str:
        pathway = self.record.protocol.pathway
        if pathway.enrolled_when:
            return tr("It dates from when this holds: {condition}", condition=data_text(pathway.enrolled_when))
        if pathway.enrollment_is_recorded:
            return tr("Its date is entered here once the step above is done.")
        return tr("It dates from the investigator's signing as eligible.")

    def write(self, reason: str) -> None:
        if day := self.input.text():
            milestones = self.record.workspace.milestones
            milestones.record_enrollment(self.record.attempt_id, day, reason=reason, seen=self.seen, cites=self.cites)
        elif self.target is not None:
            self.record.withdraw(self.target, reason)
