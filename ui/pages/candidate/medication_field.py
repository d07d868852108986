"""The table of the drugs that the candidate takes or took, and the confirmation that it is complete.

An empty table does not show that someone takes nothing. So a criterion that forbids a drug stays missing until
somebody has confirmed the list.
"""

from dataclasses import replace
from functools import partial

from criteria.base.messages import capitalized, tr
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED, SCREENING
from criteria.cases.medications import Medication
from criteria.language.nodes import AnyDrug
from criteria.results.cautions import medication_caution
from criteria.wording.phrases import dates_text, dosing_text
from screener.base.errors import Refused
from ui.kit.editors.entry_text import class_text, equivalent_text, with_dots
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
        self.input.offer_study_treatment(record.checkpoint != SCREENING)
        titles = zip((Label(each, "small") for each in (tr("Drug"), tr("Dose"), tr("Dates"))), self.widths, strict=True)
        # A hidden menu button keeps the headings in line with the rows, each of which ends in one.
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

    @property
    def wants_entry(self) -> bool:
        """At screening the list is typed row after row until it is confirmed. Later it is mostly just reviewed."""
        return self.record.chart.unreviewed is not None and (self.record.checkpoint == SCREENING or not self.lines)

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
        generic = item.name if item.name != item.typed_name.lower() else ""
        lapsed = item.planned and item.stop is not None and item.stop.last < self.record.as_of
        remark = tr("That day has passed: confirm or move it") if lapsed else item.source
        line.fill(
            (str(capitalized(item.typed_name)), with_dots(generic, kind)),
            (str(dosing_text(item)), ignored or equivalent_text(item, catalog)),
            (str(capitalized(dates_text(item))), remark),
            counts=item.counts,
            tone=Tone.MISSING if lapsed else None,
        )

    def refresh(self) -> None:
        super().refresh()
        self.headings.setVisible(bool(self.lines))
        cautions = (medication_caution(saved.item, self.record.protocol.catalog) for saved in self.saved())
        self.caution.say("\n".join(str(each) for each in cautions if each), Tone.MISSING)

    def actions_for(self, entry_id: int) -> Actions:
        saved = self.saved_as(entry_id)
        actions: Actions = {}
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
        self.confirm = RestingButton(tr("Confirm the list is complete"), self._confirm)
        self.confirm.advanced.connect(self.advanced)
        self.lay_out(tr("List reviewed"), self.confirm)

    def enter(self) -> None:
        (self.confirm if self.record.may_write else self.more).setFocus()

    def refresh(self) -> None:
        day = self.record.assessment.case.medications_reviewed
        if self._was_waiting_for_row and not self._rows.is_unsaved:
            self._was_waiting_for_row = False
            self.note.clear()
        self.confirm.setVisible(self.record.may_write)
        if self.is_answered:
            self.detail.say(tr("Confirmed as complete on {day}.", day=day), Tone.GOOD)
        elif day:
            self.detail.say(tr("Earlier: confirmed on {day}, which does not count here. Review it again.", day=day))
        elif self.record.view.has_outdated_review:
            words = tr("An amendment asks about more drugs since it was confirmed. Review it again.")
            self.detail.say(words, Tone.MISSING)
        else:
            self.detail.say(tr("Until it is confirmed, no criterion assumes that nothing else is taken."))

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
                checkpoint=self.record.label_of(checkpoint),
            )
            raise Refused(words)
        record = self.record
        record.workspace.medications.mark_reviewed(record.attempt_id, record.as_of, seen=record.view.revision)
