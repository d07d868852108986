"""The confirmation that the medication list is complete.

An empty list does not show that someone takes nothing. So a criterion that forbids a drug stays missing until somebody
has confirmed the list.
"""

from criteria.base.messages import tr
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED
from screener.base.errors import Refused
from ui.kit.theme import Tone
from ui.pages.candidate.field import Actions, Field, RestingButton
from ui.pages.candidate.medications.field import MedicationField
from ui.pages.candidate.record import OpenRecord


class ReviewField(Field):
    def __init__(self, record: OpenRecord, rows: MedicationField) -> None:
        super().__init__(record, MEDICATIONS_REVIEWED)
        self._rows, self._was_waiting_for_row = rows, False
        self.confirm = RestingButton(tr("Confirm the list is complete"), self._confirm)
        self.confirm.advanced.connect(self.advanced)
        self.lay_out(tr("List reviewed"), self.confirm)

    def enter(self) -> None:
        (self.confirm if self.record.may_write else self.more).setFocus()

    def citing_actions(self, entry_id: int | None) -> Actions:
        """That the list is complete is somebody's word, and is not read in a document."""
        return {}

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
