"""The medication table, and the confirmation that it is complete."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from criteria.base.messages import capitalized, tr
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED, milestone_label
from criteria.cases.medications import Medication
from criteria.language.nodes import AnyDrug
from criteria.results.cautions import medication_caution
from criteria.wording.phrases import dates_text, dosing_text
from screener.base.errors import Refused
from ui.kit.editors.entry_text import class_text, equivalent_text, joined
from ui.kit.editors.medication_editor import MedicationEditor, medication_texts
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column, holding, row
from ui.kit.widgets.panels import Rule
from ui.kit.widgets.text import Label
from ui.pages.candidate.field import Actions, Field, MoreButton, Note, RestingButton, SavedLine
from ui.pages.candidate.list_field import ListField
from ui.pages.candidate.record import OpenRecord, Saved


class MedicationField(ListField[Medication]):
    widths = (4, 5, 6)

    def __init__(self, record: OpenRecord) -> None:
        parts = (part for criterion in record.protocol.criteria.values() for part in criterion.parts)
        excusing = [part for part in parts if isinstance(part, AnyDrug) and part.exempt_after_half_lives]
        excusable = frozenset(name for part in excusing for name in part.drugs.classes | part.drugs.classes_of_names)
        self.input = MedicationEditor(record.protocol.catalog, record.today, excusable)
        super().__init__(record, MEDICATIONS, self.input, tr("Medications"), tr("Add a drug"))
        self.input.offer_study_treatment(record.checkpoint != "screening")
        titles = [(Label(title, "small"), width) for title, width in zip(self._titles(), self.widths, strict=True)]
        spacer = MoreButton("", dict)
        policy = spacer.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        spacer.setSizePolicy(policy)
        spacer.hide()
        self.headings = holding(column(row(*titles, spacer), Rule(), spacing=0))
        self.caution = Note()
        self.input.setContentsMargins(0, 8, 0, 0)
        self.lines_layout.setSpacing(8)
        editing = (self.input, self.footer, self.note, self.reason)
        self.setLayout(column(self.headings, self.lines_layout, self.caution, row(self.add, None), *editing))

    @staticmethod
    def _titles() -> tuple[str, ...]:
        return tr("Drug"), tr("Dose"), tr("Dates")

    @property
    def wants_entry(self) -> bool:
        """A list is typed row after row, until it is confirmed as complete."""
        return self.record.chart.unreviewed is not None and (self.record.checkpoint == "screening" or not self.lines)

    def saved(self) -> list[Saved[Medication]]:
        return self.record.medications

    def texts_of(self, item: Medication) -> dict[str, str]:
        return medication_texts(item)

    def name_of(self, item: Medication) -> str:
        return item.typed_name

    def mode_text(self) -> str:
        if self.target:
            return tr("Changing this row. For a new dose, end this row and add another.")
        return tr("Leave blank what is not known, then Save or Ctrl+Enter.")

    def fill(self, line: SavedLine, item: Medication) -> None:
        catalog = self.record.protocol.catalog
        kind = class_text(item, catalog) or tr("not recognized")
        ignored = "" if item.counts else tr("study treatment") if item.study_treatment else tr("not systemic")
        lapsed = self._has_lapsed(item)
        line.fill(
            (str(capitalized(item.typed_name)), joined(item.name * (item.name != item.typed_name.lower()), kind)),
            (str(dosing_text(item)), ignored or equivalent_text(item, catalog)),
            (
                str(capitalized(dates_text(item))),
                tr("That day has passed: confirm or move it") if lapsed else item.source,
            ),
            counts=item.counts,
            tone=Tone.MISSING if lapsed else None,
        )

    def _has_lapsed(self, item: Medication) -> bool:
        return item.planned and item.stop is not None and item.stop.last < self.record.as_of

    def refresh(self) -> None:
        super().refresh()
        self.headings.setVisible(bool(self.lines))
        cautions = (medication_caution(saved.item, self.record.protocol.catalog) for saved in self.saved())
        self.caution.say("\n".join(filter(None, cautions)), Tone.MISSING)

    def actions_for(self, entry_id: int) -> Actions:
        saved = self.saved_as(entry_id)
        actions: dict[str, Callable[[], object]] = {}
        if saved and self.record.may_write:
            item = saved.item
            if item.planned and item.stop and item.stop.first <= self.record.today():
                confirm = partial(self.record.save_medication, replace(item, planned=False), entry_id)
                actions[tr("Confirm the last dose of {day}", day=item.stop)] = partial(self.attempt, confirm)
            if item.planned or item.stop is None:
                text = tr("Move the last dose") if item.planned else tr("Record or plan the last dose")
                actions[text] = partial(self._edit_last_dose, entry_id)
        return {**actions, **super().actions_for(entry_id)}

    def _edit_last_dose(self, entry_id: int) -> None:
        self.open_editor(entry_id)
        if self.target == entry_id:
            self.input.enter_last_dose()

    def finish(self) -> None:
        if self.is_unsaved:
            self.commit(then=self.enter)
        else:
            super().finish()

    def write(self, reason: str) -> None:
        self.record.save_medication(self.input.read(), self.target, reason)
        self.close_editor()


class ReviewField(Field):
    def __init__(self, record: OpenRecord, rows: MedicationField) -> None:
        super().__init__(record, MEDICATIONS_REVIEWED)
        self._rows, self._was_waiting_for_row = rows, False
        self.state = Note("small")
        self.confirm = RestingButton(tr("Confirm the list is complete"), self._confirm)
        self.confirm.advanced.connect(self.advanced)
        self.more = MoreButton(tr("List reviewed"), lambda: self.actions_on(record.latest_id(self.key)))
        words = column(Label(tr("List reviewed")), self.state, spacing=1)
        self.setLayout(column(row((words, 1), self.confirm, self.more), self.note, self.reason))

    def enter(self) -> None:
        (self.confirm if self.record.may_write else self.more).setFocus()

    def refresh(self) -> None:
        day = self.record.assessment.case.medications_reviewed
        if self._was_waiting_for_row and not self._rows.is_unsaved:
            self._was_waiting_for_row = False
            self.note.clear()
        self.confirm.setVisible(self.record.may_write)
        if self.is_answered:
            self.state.say(tr("Confirmed as complete on {day}.", day=day), Tone.GOOD)
        elif day:
            self.state.say(tr("Earlier: confirmed on {day}, which does not count here. Review it again.", day=day))
        elif self.record.view.has_outdated_review:
            self.state.say(
                tr("An amendment asks about more drugs since it was confirmed. Review it again."), Tone.MISSING
            )
        else:
            self.state.say(tr("Until it is confirmed, no criterion assumes that nothing else is taken."))

    def _confirm(self) -> None:
        self.attempt(self._write, then=self.advanced.emit)

    def _write(self, _reason: str) -> None:
        # A drug that is only a draft decides nothing, so a washout would pass as if it were not taken.
        if self._rows.is_unsaved:
            self._was_waiting_for_row = True
            raise Refused(tr("The row above is not saved yet. Save or cancel it, then confirm the list."))
        self._rows.keep_draft()
        for checkpoint in self.record.checkpoints_with_draft(MEDICATIONS):
            words = tr(
                "A medication row is still a draft under {checkpoint}. Save or cancel it there, then confirm the list.",
                checkpoint=milestone_label(checkpoint),
            )
            raise Refused(words)
        self.record.confirm_medications()
