"""The first section of every form: who the candidate is, their consent, the milestones and enrollment."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt

from criteria.base.dates import show_day
from criteria.base.messages import tr
from criteria.base.statuses import CHECKPOINTS
from criteria.wording.phrases import in_sentence
from screener.record.terms import EntryKind
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import joined
from ui.kit.editors.input_group import SingleInput
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import Label
from ui.pages.candidate.field import EditingField, Field
from ui.pages.candidate.field_parts import MoreButton, Note, RestingButton
from ui.pages.candidate.milestone_field import MilestoneField
from ui.pages.candidate.record import OpenRecord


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
        return bool(self.record.view.progress.consents)

    def refresh(self) -> None:
        lines = [
            joined(
                tr("Re-consent {day}" if index else "Signed {day}", day=consent.date),
                tr("form {version}", version=consent.form_version) if consent.form_version else tr("no form version"),
            )
            for index, consent in enumerate(self.record.view.progress.consents)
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
        return self.record.view.progress.enrolled_on is not None

    @property
    def is_needed(self) -> bool:
        return self.record.view.awaits_enrollment

    @property
    def takes_input(self) -> bool:
        return self.is_needed or self.record.latest_id(self.key) is not None

    def enter(self) -> None:
        (self.input.control if self.takes_input else self.more).setFocus(Qt.FocusReason.TabFocusReason)

    def refresh(self) -> None:
        day = self.record.view.progress.enrolled_on
        if not self.is_unsaved:
            self.load({"value": show_day(day)} if day else {}, self.record.latest_id(self.key))
        self.input.setVisible(self.takes_input or day is not None)
        self.input.set_read_only(not (self.record.may_write and self.takes_input))
        when = in_sentence(self.record.protocol.enrolled_when)
        template = "Dated when {when}" if day else "Not enrolled yet. Enrollment is when {when}"
        self.state.say(tr(template, when=when), Tone.MISSING if self.is_needed else None)

    def write(self, reason: str) -> None:
        if day := self.input.text():
            self.record.workspace.milestones.record_enrollment(
                self.record.attempt_id, day, reason=reason, seen=self.seen
            )
        elif self.target is not None:
            self.record.withdraw(self.target, reason)
