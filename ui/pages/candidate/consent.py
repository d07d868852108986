"""Recording the candidate's signed consent to the trial, and correcting it.

Nothing may be done for the trial before consent, so its date matters. When the consent form is revised, the candidate
signs again. That *re-consent* is added beside the first, whereas a *correction* replaces an entry that was mistyped.
"""

from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from screener.queries.candidate import CandidateView
from screener.record.journey import Consent
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, required_day, required_text
from ui.kit.dialogs.form_dialog import FormDialog
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import CheckBox, OneOf
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import TextField

RECONSENT = "again"


class ConsentDialog(FormDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, view: CandidateView) -> None:
        self._consents = {str(consent.entry_id): consent for consent in view.journey.consents}
        intro = tr("Copy both from the signed form. A candidate who has consented appears in the screening log.")
        super().__init__(parent, tr("Consent of {number}", number=view.number), tr("Save"), intro, width=580)
        self._workspace, self._view = workspace, view
        purposes = {} if view.closure else {RECONSENT: tr("A re-consent")}
        for key, consent in self._consents.items():
            purposes[key] = tr("A correction of {date}, form {form}", date=consent.date, form=consent.form_version[:24])
        self.purpose = OneOf(tr("This is"), purposes)
        self.date = DateEdit(tr("Date signed"), lambda: workspace.today)
        self.version = TextField(tr("Form version"))
        self.withdraw = CheckBox(tr("It was entered by mistake: remove it"))
        self.reason = TextField(tr("Reason"), tr("Why it is corrected"))
        if self._consents:
            self.form.add(self.purpose)
        self.form.add(self.date)
        self.form.add(self.version)
        self.form.addRow("", self.withdraw)
        self.form.add(self.reason)
        self.warning = Banner()
        self.body.addWidget(self.warning)
        self.purpose.changed.connect(self._adapt)
        self._adapt()

    @property
    def _corrected(self) -> Consent | None:
        return self._consents.get(self.purpose.value)

    def _adapt(self) -> None:
        old = self._corrected
        if old or self.form.isRowVisible(self.reason):
            self.date.set_value(old.date if old else None)
            self.version.setText(old.form_version if old else "")
        self.withdraw.setChecked(False)
        for field in (self.withdraw, self.reason):
            self.form.setRowVisible(field, old is not None)
        is_signed = old is not None and any(not each.is_superseded for each in self._view.decisions)
        is_first = old is not None and old is self._view.journey.consents[0]
        falls = tr("Changing this date, or removing it, supersedes the decisions that were signed on it.")
        self.warning.say(falls if is_signed and is_first else "", Tone.REVIEW)
        if self.isVisible():
            self.fit()

    def save(self) -> None:
        milestones, attempt_id, old = self._workspace.milestones, self._view.attempt_id, self._corrected
        if self._consents and not self.purpose.value:
            raise FieldError(self.purpose, tr("Say whether this is a re-consent or a correction."))
        if old and self.withdraw.isChecked():
            milestones.withdraw(attempt_id, old.entry_id, required_text(self.reason))
            return
        day, version = required_day(self.date), required_text(self.version)
        if old:
            milestones.correct_consent(attempt_id, old.entry_id, day, version, self.reason.text())
        else:
            milestones.record_consent(attempt_id, day, version, seen=self._view.revision)
