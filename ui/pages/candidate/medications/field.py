"""The drugs that the candidate takes or took: the editor, and under it the list, which may be long."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt

from criteria.base.messages import tr
from criteria.base.statuses import MEDICATIONS, SCREENING
from criteria.cases.dose_changes import last_dose_of
from criteria.cases.medications import Medication
from criteria.language.nodes import AnyDrug
from ui.kit.editors.medication_editor import MedicationEditor, medication_texts
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import Button, Label
from ui.pages.candidate.citing import open_clear_of_page
from ui.pages.candidate.field import Actions
from ui.pages.candidate.list_field import ListField
from ui.pages.candidate.medications.change_dialogs import ChangeDialog, NewDoseDialog, StopDialog, TaperDialog
from ui.pages.candidate.medications.listing import MedicationList
from ui.pages.candidate.record import OpenRecord, Saved


class MedicationField(ListField[Medication]):
    def __init__(self, record: OpenRecord) -> None:
        parts = (part for criterion in record.protocol.criteria.values() for part in criterion.parts)
        excusing = [part for part in parts if isinstance(part, AnyDrug) and part.exempt_after_half_lives]
        excusable = frozenset(name for part in excusing for name in part.drugs.classes | part.drugs.classes_of_names)
        self.input = MedicationEditor(record.protocol.catalog, record.today, excusable, record.earlier_class)
        super().__init__(record, MEDICATIONS, self.input, tr("Medications"), tr("Add a drug"))
        self.input.offer_study_treatment(record.checkpoint != SCREENING)
        self._is_read = record.protocol.reads_medications(record.checkpoint)
        self.listing = MedicationList(record, self.actions_for)
        self.lines = self.listing.lines
        self._optional = Label(tr("Optional: no criterion of this step reads the list."), "small")
        self._optional.setHidden(self._is_read)
        self.take_list = Button(tr("Paste or import a list…"), partial(record.list_wanted.emit, ""), "link")
        self.take_list.setHidden(not record.may_write)
        self.input.line.list_pasted.connect(record.list_wanted, Qt.ConnectionType.QueuedConnection)
        self.tools = row(self.add, self.take_list)
        editing = (self.input, self.footer, self.note, self.reason)
        self.setLayout(column(*editing, row(self.tools, None, self._optional), self.listing, spacing=6))

    @property
    def wants_entry(self) -> bool:
        """At screening the list is typed row after row until it is confirmed. Later it is mostly just reviewed."""
        if not self._is_read:
            return not self.is_answered
        is_first_time = self.record.checkpoint == SCREENING or not self.is_answered
        return self.record.chart.unreviewed is not None and is_first_time

    def saved(self) -> list[Saved[Medication]]:
        return self.record.medications

    def texts_of(self, item: Medication) -> dict[str, str]:
        return medication_texts(item)

    def mode_text(self) -> str:
        if self.target:
            return tr("Correcting a mistake. For a new dose, choose Change dose instead.")
        return tr("Leave blank what is not known. Ctrl+Enter saves at once.")

    def show_lines(self) -> None:
        self.listing.refresh()

    def actions_for(self, entry_id: int) -> Actions:
        saved = self.saved_as(entry_id)
        actions: Actions = {}
        if saved and self.record.may_write:
            item, today = saved.item, self.record.today()
            last = last_dose_of(item)
            if item.planned and last and last.first <= today:
                confirm = partial(self.record.correct_medication, entry_id, replace(item, planned=False))
                actions[tr("Confirm the last dose of {day}", day=last)] = partial(self.attempt, confirm)
            if not (last and item.schedule.is_once):
                actions[tr("Change dose…")] = partial(self._change, NewDoseDialog, saved)
                if item.planned or last is None or last.last >= today:
                    actions[tr("Stop…")] = partial(self._change, StopDialog, saved)
                actions[tr("Taper…")] = partial(self._change, TaperDialog, saved)
        return {**actions, **super().actions_for(entry_id)}

    def citing_actions(self, entry_id: int | None) -> Actions:
        actions = super().citing_actions(entry_id)
        uncited = [step for step in self.listing.course_of(entry_id or 0) if not self.record.cited_by(step)]
        if self.record.citing and entry_id and uncited not in ([], [entry_id]):
            actions[tr("Cite the page on show for each step that cites none")] = partial(
                self.cite, uncited, self.record.citing
            )
        return actions

    def actions_on(self, entry_id: int | None) -> Actions:
        """A taper is one line, so a plain Withdraw would seem to take all of it, and would leave a gap in it."""
        if entry_id is None or not self.record.may_write or len(steps := self.listing.course_of(entry_id)) < 2:
            return super().actions_on(entry_id)
        return {
            **self.citing_actions(entry_id),
            tr("Withdraw this step"): partial(self.withdraw, entry_id),
            tr("Withdraw every step"): partial(self._withdraw_all, steps),
            **super().actions_on(None),
        }

    def _withdraw_all(self, entry_ids: list[int]) -> None:
        def write(reason: str) -> None:
            with self.record.workspace.transaction():
                for entry_id in entry_ids:
                    self.record.withdraw(entry_id, reason)

        self.enter()
        self.attempt(write)

    def _change(self, kind: type[ChangeDialog], saved: Saved[Medication]) -> None:
        if self.target is not None and self.is_unsaved:
            self.note.say(tr("Save or cancel what is being typed here first."), Tone.MISSING)
            self.enter()
            return
        dialog = kind(self.window(), self.record, saved)
        dialog.accepted.connect(self._show_change)
        open_clear_of_page(dialog, self.record.citing)

    def _show_change(self) -> None:
        self.enter()  # The row whose menu had the focus is about to be replaced.
        self.record.reload()

    def finish(self) -> None:
        if self.is_unsaved:
            self.commit(then=self.enter)
        else:
            super().finish()

    def write(self, reason: str) -> None:
        rows = [replace(each, cites=self.cites) for each in self.input.read()]
        if self.target is None:
            self.record.save_medications(rows)
        else:
            self.record.correct_medication(self.target, rows[0], reason)
        self.close_editor()
