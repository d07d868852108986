"""Stop, Change dose and Taper. Each shows what will become of the drug's rows before anything is saved."""

import re
from collections.abc import Iterator
from typing import TypeVar

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, quoted
from criteria.base.messages import joined, tr
from criteria.base.text import folded
from criteria.cases.dose_changes import (
    Change,
    LastDoseUnknown,
    NewDose,
    Revision,
    Stop,
    Taper,
    TaperStep,
    is_same_treatment,
    last_dose_of,
    revised,
)
from criteria.cases.medications import Medication
from criteria.wording.phrases import dates_text, dosing_text
from screener.base.errors import Conflict, ReasonRequired, Refused
from ui.kit.dialogs.form import BlankField, FieldError, Form, FormDialog, required_day, required_text
from ui.kit.editors.choices import ENTER_KEYS
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import span_text, telling_equivalent
from ui.kit.editors.medication_controls import (
    RowsPreview,
    StopEdit,
    frequency_field,
    frequency_words,
    unit_field,
    warnings_about,
)
from ui.kit.widgets.layouts import column, holding, row
from ui.kit.widgets.text import Label, TextField
from ui.pages.candidate.citing import CiteBox
from ui.pages.candidate.record import OpenRecord, Saved

Input = TypeVar("Input", bound=QLineEdit)

_LENGTH = re.compile(r"([1-9][0-9]{0,2}) ?(?:d|days?|天|日|(w|wks?|weeks?|周))?")


class ChangeDialog(FormDialog):
    """A subclass adds its fields in `lay_out`, and says in `change` what they ask for."""

    def __init__(self, parent: QWidget, record: OpenRecord, saved: Saved[Medication]) -> None:
        self.record, self.saved = record, saved
        item = saved.item
        now = joined("comma", (dosing_text(item), dates_text(item)))
        intro = tr("Listed now: {row}.\nType t for today. A later day is saved as a plan.", row=now)
        super().__init__(parent, self.title(item.typed_name), tr("Save"), intro, width=680)
        self._old_last = self.watched(DateEdit(tr("Last of the old dose"), record.today, partial=True, future=True))
        self.cite = CiteBox(record)
        self.lay_out()
        self.preview, self._reason = RowsPreview(2, 7, 7), TextField(tr("Reason for the change"))
        self._old_last_row = _asked_later(self._old_last, tr("The schedule does not tell on which day that is."))
        self._reason_row = _asked_later(self._reason, tr("Kept in the audit trail. Leave out the patient's name."))
        self.body.addLayout(column(self._old_last_row, self.preview, self.cite, self._reason_row, None))
        record.reloaded.connect(self.show_preview)

    def title(self, drug: str) -> str:
        raise NotImplementedError

    def lay_out(self) -> None:
        raise NotImplementedError

    def change(self) -> Change:
        raise NotImplementedError

    def watched(self, field: Input) -> Input:
        field.textEdited.connect(self.show_preview)
        return field

    def last_old_dose(self) -> PartialDate | None:
        return _day_in(self._old_last)

    def _revision(self) -> Revision:
        record = self.record
        listed = {saved.id: saved.item for saved in record.medications}
        if self.saved.id not in listed:
            raise Refused(tr("This row has been changed meanwhile. Cancel, and look at the list again."))
        try:
            return revised(
                list(listed.values()), listed[self.saved.id], self.change(), record.protocol.catalog, record.today()
            )
        except LastDoseUnknown as error:
            self._old_last_row.show()
            raise BlankField(self._old_last, error.advice) from None

    def show_preview(self) -> None:
        # Another change may supersede other decisions, so saving has to warn again. The typed reason is kept.
        self._reason_row.hide()
        self.error.clear()
        try:
            revision = self._revision()
        except FieldError:
            self.preview.show_rows([])  # It is still being typed.
        except (InputError, Refused) as error:
            self.preview.show_rows([], [error.advice if isinstance(error, InputError) else str(error)])
        else:
            warnings = warnings_about(revision.added, revision.order, self.record.protocol.catalog)
            last = revision.added[-1] if revision.order and not revision.order.unread else None
            if last and not (last.ongoing or last_dose_of(last)):
                warnings.append(tr("The last step has no end. If it goes on, add “ongoing” to the line."))
            self.preview.show_rows(list(self._cells(revision)), warnings)

    def _cells(self, revision: Revision) -> Iterator[tuple[str, str, str]]:
        """The drug's other rows that are not over are shown too, since their doses add to the new ones."""
        rows = [(tr("New"), each) for each in revision.added]
        for item in (saved.item for saved in self.record.medications):
            last = last_dose_of(item)
            if item in revision.replaced:
                rows += [(tr("Changed"), new)] if (new := revision.replaced[item]) else []
            elif is_same_treatment(item, self.saved.item) and (last is None or last.last >= self.record.today()):
                rows.append((tr("Stays"), item))
        rows.sort(key=lambda each: each[1].start.minutes if each[1].start else (0, 0))
        rows += [(tr("Dropped"), old) for old, new in revision.replaced.items() if new is None]
        for fate, item in rows:
            dosing = joined("space", (dosing_text(item), telling_equivalent(item, self.record.protocol.catalog)))
            yield fate, str(dosing), span_text(item)

    def save(self) -> None:
        record = self.record
        try:
            self._revision()
            reason = "" if self._reason_row.isHidden() else self._reason.text()
            record.workspace.medications.change(
                record.attempt_id,
                self.saved.id,
                self.change(),
                reason,
                seen=record.view.revision,
                cites=self.cite.citation,
            )
        except ReasonRequired:
            self._reason_row.show()
            self._reason.setFocus()
            raise
        except Conflict:
            record.reload()
            raise
        except FieldError:
            raise
        except InputError as error:
            raise InputError(error.advice) from None  # Its place is a key of a file, which means nothing here.


def _asked_later(field: QWidget, hint: str) -> QWidget:
    form = Form()
    form.setContentsMargins(0, 0, 0, 0)
    form.add(field)
    holder = holding(column(form, Label(hint, "small", wrap=True), spacing=3))
    holder.hide()
    return holder


def _day_in(field: DateEdit) -> PartialDate | None:
    try:
        return field.value()
    except InputError as error:
        raise FieldError(field, error.advice) from None


class StopDialog(ChangeDialog):
    def title(self, drug: str) -> str:
        return tr("Stop {drug}", drug=drug)

    def lay_out(self) -> None:
        self._last = self.watched(DateEdit(tr("Last dose"), self.record.today, partial=True, timed=True, future=True))
        self.form.add(self._last)
        self.cite.offer(self.saved.item.cites)

    def change(self) -> Stop:
        if last := _day_in(self._last):
            return Stop(last)
        raise BlankField(self._last, tr("Give the day of the last dose. A month or a year will do."))


class NewDoseDialog(ChangeDialog):
    def title(self, drug: str) -> str:
        return tr("Change the dose of {drug}", drug=drug)

    def lay_out(self) -> None:
        item, today = self.saved.item, self.record.today
        self._dose = self.watched(TextField(tr("New dose")))
        self._first = self.watched(DateEdit(tr("First day"), today, future=True))
        self._unit, self._frequency = self.watched(unit_field()), self.watched(frequency_field())
        self._unit.setText(item.unit)
        self._frequency.setText(frequency_words(item.frequency))
        self._stop = self.watched(StopEdit(tr("Last dose"), today))
        self._stop.setPlaceholderText(tr("As before"))
        self.form.add(self._dose)
        self.form.add(self._first)
        for field in (self._unit, self._frequency, self._stop):
            self.form.add(field)

    def change(self) -> NewDose:
        given = {"dose": required_text(self._dose), "unit": self._unit.text(), "frequency": self._frequency.text()}
        first = required_day(self._first)
        _day_in(self._stop)
        return NewDose(first, given | {"stop": self._stop.as_raw()}, self.last_old_dose())


class TaperDialog(ChangeDialog):
    def title(self, drug: str) -> str:
        return tr("Taper {drug}", drug=drug)

    def lay_out(self) -> None:
        self._first = self.watched(DateEdit(tr("First day"), self.record.today, future=True))
        self._line = self.watched(TextField(tr("As prescribed"), tr("Such as: 15 mg x 7 days, then 10 mg x 2 weeks")))
        self.form.add(self._first)
        self.form.add(self._line)
        self._steps: list[tuple[TextField, TextField]] = []
        self._step_rows = column(spacing=4)
        hint = Label(tr("Or step by step. A last step with no length goes on."), "small")
        self.form.addRow("", column(hint, self._step_rows, spacing=4))
        self._add_step()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter goes from field to field of the steps, and saves only at a blank one, so no taper is cut short."""
        here = self.focusWidget()
        is_filled_step = any(here is field and field.text() for step in self._steps for field in step)
        if event.key() in ENTER_KEYS and (is_filled_step or (here is self._line and not self._line.text())):
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def _add_step(self) -> None:
        number, unit = len(self._steps) + 1, self.saved.item.unit
        dose = TextField(tr("Dose of step {number}", number=number), tr("Dose, {unit}", unit=unit) if unit else "")
        length = TextField(tr("Length of step {number}", number=number), tr("Days, or 2 weeks"))
        self._steps.append((self.watched(dose), self.watched(length)))
        self._step_rows.addLayout(row(dose, Label(tr("for"), "muted"), length))
        length.textEdited.connect(self._keep_a_blank_step)

    def _keep_a_blank_step(self) -> None:
        if self._steps[-1][1].text():
            self._add_step()
            for field in self._steps[-1]:
                field.show()
            self.order_tabs()

    def change(self) -> Taper:
        first, line = required_day(self._first), self._line.text().strip()
        filled = [(dose, length) for dose, length in self._steps if dose.text().strip() or length.text().strip()]
        if line and filled:
            raise InputError(tr("The taper is given both as a line and step by step."), tr("Clear one of them."))
        if not (line or filled):
            raise BlankField(self._line, tr("Give the taper as a line, or step by step."))
        steps = [TaperStep(required_text(dose), _days_in(length)) for dose, length in filled]
        return Taper(first, line or steps, self.last_old_dose())


def _days_in(field: TextField) -> int | None:
    if not field.text().strip():
        return None
    if found := _LENGTH.fullmatch(folded(field.text())):
        return int(found[1]) * (7 if found[2] else 1)
    raise FieldError(field, tr("{text} is not a length. Write it like 5 or 2 weeks.", text=quoted(field.text())))
