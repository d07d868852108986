"""Closing the attempt of a candidate who leaves before the end of the pathway.

The trial's reports count each leaver once, under one primary reason. What the leaving is called depends on how far the
candidate had got, so the dialog says which it will be, and offers to record a consent that may have been forgotten.
"""

from datetime import date

from PySide6.QtWidgets import QWidget

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.queries.candidate import CandidateView
from screener.queries.views import criterion_heading
from screener.record.terms import ClosureKind, LeavingReason
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, required_day, required_text
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.editors.choice_box import ChoiceBox
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.candidate.consent import ConsentDialog


class ClosingDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, view: CandidateView, as_of: date | None = None) -> None:
        """`as_of` is the day as of which the candidate's page is assessed."""
        self._workspace, self._view, self._as_of = workspace, view, as_of
        super().__init__(parent, tr("Close {number}", number=view.number), "", width=640)
        self.date = DateEdit(tr("Date left"), lambda: workspace.today)
        self.reason = ChoiceBox(tr("Primary reason"), {})
        self.reason.setSizeAdjustPolicy(ChoiceBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.reason.setMaxVisibleItems(18)
        self.note = TextField(tr("Note"), tr("Needed if the reason is Other"))
        self.consent = Button(tr("Record consent…"), self._record_consent)
        self.kind, self.failed = Banner("", Tone.INFO, self.consent), Label(wrap=True)
        self.body.insertWidget(0, self.kind)
        self.body.insertWidget(1, self.failed)
        self.form.add(self.reason)
        self.form.add(self.date)
        self.form.add(self.note, tr("Criteria that are unfinished stay “not assessed”."))
        self.date.editingFinished.connect(self._load)
        self.date.picked.connect(self._load)
        self._load()
        self.reason.setFocus()

    def _load(self) -> None:
        try:
            day = self.date.day()
        except InputError:
            return  # Saving says what is wrong with it.
        options = self._workspace.closures.options(self._view.attempt_id, on=day, as_of=self._as_of)
        why = {
            ClosureKind.PRE_SCREEN_LOSS: tr("This will be a pre-screen loss, since no consent is recorded."),
            ClosureKind.SCREEN_FAILURE: tr("This will be a screen failure: consented, but not enrolled."),
            ClosureKind.DISCONTINUATION: tr("This will be a discontinuation, since the candidate was enrolled."),
        }
        self.kind.say(why[options.kind])
        self.consent.setVisible(options.kind is ClosureKind.PRE_SCREEN_LOSS)
        self.save_button.rename(tr("Close: {kind}", kind=options.kind.label))
        criteria, chosen = self._view.protocol.criteria, self.reason.text()
        failed = {each.code: criterion_heading(criteria[each.code]) for each in options.failed}
        dated = "; ".join(
            tr("{criterion}, as of {day}", criterion=label, day=options.failed_as_of[code])
            for code, label in failed.items()
        )
        self.failed.setText(tr("Failed: {criteria}.", criteria=dated) if failed else tr("No criterion has failed."))
        self.reason.clear()
        for code, label in ({"": ""} | failed | {each.code: each.text for each in options.others}).items():
            self.reason.addItem(label, code)
        self.reason.setCurrentIndex(max(self.reason.findData(chosen), 0))

    def _record_consent(self) -> None:
        dialog = ConsentDialog(self, self._workspace, self._workspace.candidates.view(self._view.attempt_id))
        dialog.accepted.connect(self._load)
        dialog.open()

    def save(self) -> None:
        if not (code := self.reason.text()):
            raise FieldError(self.reason, tr("Choose one primary reason."))
        day = required_day(self.date)
        note = required_text(self.note) if code == LeavingReason.OTHER else self.note.text()
        self._workspace.closures.close(self._view.attempt_id, code, note=note, on=day, as_of=self._as_of)
