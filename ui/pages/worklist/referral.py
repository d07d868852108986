"""The two dialogs that add a candidate: a new referral, and a case file that is opened as one."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr, trn
from criteria.cases.case import Case
from criteria.cases.case_file import UnreadableCase, read_cases
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, attempt
from ui.kit.editors.choices import ChoiceBox
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import OneOf
from ui.kit.widgets.record import trial_names
from ui.kit.widgets.text import TextField
from ui.pages.candidate.identity import IdentityForm


class ReferralDialog(IdentityForm):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        intro = tr("Only the trial is needed now. The candidate gets a screening number at once.")
        super().__init__(parent, workspace, tr("New referral"), tr("Open referral"), intro)
        self.trial = OneOf(tr("Trial"), trial_names(workspace))
        self.form.add(self.trial)
        self.add_identity_fields()

    def save(self) -> None:
        if not self.trial.value:
            raise FieldError(self.trial, tr("Choose the trial, with a click or with Space."))
        with self.warning_of_duplicates():
            attempt_id = self.workspace.candidates.open_referral(
                self.trial.value,
                name=self.name.text(),
                hospital_number=self.hospital_number.text(),
                allow_duplicate=self.is_another_person.isChecked(),
            )
        self.hide()
        self.opened.emit(attempt_id)


class CaseFileDialog(IdentityForm):
    """If part of the case could not be taken over, the dialog stays open after saving to say so."""

    def __init__(self, parent: QWidget, workspace: Workspace, file: Path) -> None:
        """Raises InputError if the file holds no case that can be read."""
        found = list(read_cases(file, None, workspace.today, lookup=workspace.protocols.get))
        unreadable = [each for each in found if isinstance(each, UnreadableCase)]
        self._cases = [each for each in found if isinstance(each, Case)]
        if not self._cases:
            raise unreadable[0].error
        intro = tr("A case in {file} becomes a new candidate, with a number of its own.", file=file.name)
        super().__init__(parent, workspace, tr("Open a case file"), tr("Open as a candidate"), intro)
        self._attempt_id: int | None = None
        labels = {str(n): f"{case.id[:40]} · {case.protocol.short_title}" for n, case in enumerate(self._cases)}
        self.case = ChoiceBox(tr("Case"), labels)
        self.case.setText("0" if len(labels) == 1 else "")
        self.form.add(self.case)
        self.add_identity_fields()
        self.form_version = TextField(tr("Consent form version"), tr("If the case has a consent date"))
        self.form.add(self.form_version)
        if unreadable:
            count = trn("{count} case cannot be read.", "{count} cases cannot be read.", len(unreadable))
            self.error.say(f"{count} {unreadable[0].error}", Tone.REVIEW)

    def save(self) -> None:
        if not self.case.text():
            raise FieldError(self.case, tr("Choose the case."))
        with self.warning_of_duplicates():
            imported = self.workspace.candidates.open_from_case(
                self._cases[int(self.case.text())],
                name=self.name.text(),
                hospital_number=self.hospital_number.text(),
                consent_form_version=self.form_version.text(),
                allow_duplicate=self.is_another_person.isChecked(),
            )
        self._attempt_id = imported.attempt_id
        self.error.say("\n".join(map(str, imported.notes)), Tone.INFO)

    def submit(self) -> None:
        if self._attempt_id is None and (not attempt(self.save, self.error) or self.error.text()):
            if self._attempt_id is not None:
                self.stay_to_report(tr("Go to the candidate"))
            self.fit()
        else:
            self.accept()

    def done(self, result: int) -> None:
        super().done(result)
        if self._attempt_id is not None:
            self.opened.emit(self._attempt_id)
