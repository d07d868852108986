"""The dialogs of the candidate's page, apart from the decision's, and `CandidateActions`, which opens them all."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from criteria.base.citations import CITES, read_citation
from criteria.base.errors import InputError
from criteria.base.messages import capitalized, data_text, msg, tr
from criteria.cases.case_file import write_case
from criteria.wording.phrases import value_text
from screener.base.errors import file_errors
from screener.queries.candidate import CandidateView
from screener.queries.views import criterion_heading
from screener.record.journey import Consent
from screener.record.terms import ClosureKind, LeavingReason
from screener.workspace import Workspace
from ui.kit.dialogs.form import FieldError, FormDialog, ReasonDialog, required_day, required_text
from ui.kit.editors.choices import ChoiceBox
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.choosers import CheckBox, OneOf
from ui.kit.widgets.layouts import column, scrolling
from ui.kit.widgets.panels import Banner, Card
from ui.kit.widgets.record import AuditLines, attempt_name, trial_names
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.candidate.citing import CiteBox, open_clear_of_page
from ui.pages.candidate.decision import DecisionDialog
from ui.pages.candidate.identity import IdentityDialog
from ui.pages.candidate.record import OpenRecord
from ui.pages.importing.dropping import Offered
from ui.printing.save_dialog import SaveDialog

RECONSENT = "again"


class ConsentDialog(FormDialog):
    """Recording the candidate's signed consent to the trial, and correcting it.

    Nothing may be done for the trial before consent, so its date matters. When the form is revised, the candidate signs
    again. That *re-consent* is added beside the first, whereas a *correction* replaces an entry that was mistyped.
    """

    def __init__(
        self, parent: QWidget, workspace: Workspace, view: CandidateView, record: OpenRecord | None = None
    ) -> None:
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
        self.cite, self.warning = CiteBox(record), Banner()
        self.body.addWidget(self.cite)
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
        stored = next((row.raw for row in self._view.entries if old and row.id == old.entry_id), {})
        self.cite.offer(read_citation(stored.get(CITES, "")))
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
            milestones.correct_consent(
                attempt_id, old.entry_id, day, version, self.reason.text(), cites=self.cite.citation
            )
        else:
            milestones.record_consent(attempt_id, day, version, seen=self._view.revision, cites=self.cite.citation)


class ClosingDialog(FormDialog):
    """Closing the attempt of a candidate who leaves before the end of the pathway.

    Reports count each leaver once, under one primary reason. What the leaving is called depends on how far the
    candidate had got, so the dialog says which it will be, and offers to record a consent that may have been forgotten.
    """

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


class HistoryDialog(FormDialog):
    """The audit trail of one field, or with no `key` of the whole attempt."""

    def __init__(self, parent: QWidget, workspace: Workspace, view: CandidateView, key: str | None) -> None:
        lines = workspace.audit.history(view.attempt_id, key)
        subject = attempt_name(view.number, view.attempt)
        if key and lines:
            subject = f"{subject} · {lines[0].subject}"
        intro = tr("Newest first, in the site's time zone.") if lines else tr("Nothing has been entered here yet.")
        super().__init__(parent, tr("History of {subject}", subject=subject), tr("Close"), intro)
        self.cancel_button.hide()
        self.lines = AuditLines(tr("History"), with_numbers=False)
        self.body.addWidget(self.lines, 1)
        self.lines.table.ensurePolished()  # Columns are measured in the theme's font.
        self.lines.table.set_rows(lines)
        self.lines.setFocus()
        self.set_size(1140, 460 if key else 640)

    def save(self) -> None:
        """There is nothing to save."""


class NewAttemptDialog(FormDialog):
    """Opens another attempt for the same person, at the same trial (a rescreen) or at another."""

    started = Signal(int)

    def __init__(self, parent: QWidget, workspace: Workspace, view: CandidateView, *, same_trial: bool) -> None:
        title = tr("Rescreen {number}", number=view.number) if same_trial else tr("Screen for another trial")
        intro = tr(
            "This opens a new attempt, which needs its own consent. Dated results and medications count in it as they "
            "are. Earlier answers are offered for you to confirm. This attempt stays in the log."
        )
        super().__init__(parent, title, tr("Start screening"), intro, width=580)
        self._candidates, self._view = workspace.candidates, view
        trials = {key: name for key, name in trial_names(workspace).items() if (key == view.protocol.id) == same_trial}
        self.trial = OneOf(tr("Trial"), trials)
        self.form.add(self.trial)
        if len(trials) == 1:
            self.trial.choose(next(iter(trials)))

    def save(self) -> None:
        if not self.trial.value:
            raise FieldError(self.trial, tr("Choose the trial."))
        if self.trial.value == self._view.protocol.id:
            attempt_id = self._candidates.rescreen(self._view.attempt_id)
        else:
            attempt_id = self._candidates.screen_for_trial(self._view.attempt_id, self.trial.value)
        self.hide()
        self.started.emit(attempt_id)


class OffersDialog(FormDialog):
    """Each earlier answer is ticked on its own. Ticking all at once would invite confirming them unread."""

    def __init__(self, parent: QWidget, workspace: Workspace, view: CandidateView) -> None:
        intro = tr(
            "Tick each answer that you have checked is still true. It enters {attempt} with today's date. "
            "The others stay blank.",
            attempt=attempt_name(view.number, view.attempt),
        )
        super().__init__(parent, tr("Confirm earlier answers"), tr("Confirm those ticked"), intro)
        self._workspace, self._attempt_id = workspace, view.attempt_id
        self.cancel_button.rename(tr("Later"))
        self.boxes: dict[str, CheckBox] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        for line, key in enumerate(key for key in view.protocol.catalog.facts if key in view.offers):
            offer = view.offers[key]
            self.boxes[key] = CheckBox(str(data_text(offer.entry.fact.label)))
            self.boxes[key].setAccessibleDescription(offer.text)
            grid.addWidget(self.boxes[key], line, 0)
            grid.addWidget(Label(str(capitalized(value_text(offer.entry))), "strong", wrap=True), line, 1)
            grid.addWidget(Label(f"{offer.entry.date} · {attempt_name(offer.number, offer.attempt)}", "small"), line, 2)
        grid.setColumnStretch(1, 1)
        area = scrolling(column(grid, None, margin=12))
        self.set_size(860, min(30 * len(self.boxes) + 200, 660))
        self.body.addWidget(Card(area, margin=1), 1)

    def save(self) -> None:
        if ticked := [key for key, box in self.boxes.items() if box.isChecked()]:
            self._workspace.facts.confirm_offered(self._attempt_id, ticked)


class CandidateActions(QObject):
    """Each dialog starts from a fresh view of the attempt. The page hears of what it saves as of any other change."""

    opened = Signal(int)  # Another attempt that should be shown in place of this one.
    medications_found = Signal(object)  # A file that was to be imported as results.
    imported = Signal(str)
    typing_requested = Signal(object)  # A list of such files, which are to be attached and typed from instead.

    def __init__(self, page: QWidget, workspace: Workspace, attempt_id: int) -> None:
        super().__init__(page)
        self._page, self._workspace, self._attempt_id = page, workspace, attempt_id

    def consent(self, record: OpenRecord | None = None) -> None:
        """With the page's `record`, the consent can cite the document on show."""
        dialog = ConsentDialog(self._page, self._workspace, self._view(), record)
        open_clear_of_page(dialog, record.citing if record else None)

    def identity(self) -> None:
        dialog = IdentityDialog(self._page, self._workspace, self._view())
        dialog.opened.connect(self.opened)
        dialog.open()

    def import_results(self, content: Offered | None = None) -> QDialog:
        from ui.pages.importing.dialog import ImportDialog  # Imported late, since the file readers are slow to load.

        dialog = ImportDialog(self._page, self._workspace, self._attempt_id)
        dialog.medications_found.connect(self.medications_found)
        dialog.imported.connect(self.imported)
        dialog.typing_requested.connect(lambda _attempt_id, source: self.typing_requested.emit([source]))
        dialog.open()
        if content:
            dialog.take(content)
        return dialog

    def close_attempt(self, as_of: date | None = None) -> None:
        ClosingDialog(self._page, self._workspace, self._view(), as_of).open()

    def void(self) -> None:
        title = tr("Void {number}", number=self._view().number)
        intro = tr(
            "For a record that should never have been opened. It stays on file but is counted nowhere, and its number "
            "is not used again. This cannot be undone. A candidate who leaves is closed instead.\n\n"
            "The results and medications go on counting in the person's other attempts, so first withdraw any that "
            "are someone else's."
        )
        dialog = self._ask_why(title, tr("Void this record"), intro, self._workspace.closures.void)
        restyle(dialog.save_button, role="danger")

    def erase_identifiers(self) -> None:
        title = tr("Erase the name and hospital number of {number}", number=self._view().number)
        intro = tr(
            "They are removed from every attempt of this person, and from the audit trail. The person's source "
            "documents, which name them, are erased too. This cannot be undone. "
            "The clinical record stays, and so do earlier backups and printouts."
        )
        dialog = self._ask_why(title, tr("Erase for good"), intro, self._workspace.candidates.erase_identifiers)
        restyle(dialog.save_button, role="danger")
        dialog.cancel_button.setDefault(True)

    def reopen(self) -> None:
        title = tr("Reopen {number}", number=self._view().number)
        intro = tr("For a closure that was made by mistake. A candidate who comes back is rescreened instead.")
        self._ask_why(title, tr("Reopen"), intro, self._workspace.closures.reopen)

    def rescreen(self) -> None:
        self._start_attempt(same_trial=True)

    def other_trial(self) -> None:
        self._start_attempt(same_trial=False)

    def decide(self, checkpoint: str, as_of: date | None = None) -> None:
        DecisionDialog(self._page, self._workspace, self._view(), checkpoint, as_of).open()

    def history(self, key: str | None = None) -> None:
        HistoryDialog(self._page, self._workspace, self._view(), key).open()

    def save_case_file(self, checkpoint: str, as_of: date | None = None) -> None:
        name, kind = f"{self._view().number}.yaml", tr("Case file, not encrypted")
        SaveDialog(self._page, name, kind, partial(self._write_case, checkpoint, as_of)).open()

    def _write_case(self, checkpoint: str, as_of: date | None, file: Path) -> None:
        text = write_case(self._view().case(checkpoint, as_of).as_raw())
        # The audit entry comes first, so that no file can leave the workspace without one.
        self._workspace.outputs.record_export(msg("Case file"), attempt_id=self._attempt_id)
        with file_errors():
            file.write_text(text, encoding="utf-8")

    def _start_attempt(self, *, same_trial: bool) -> None:
        dialog = NewAttemptDialog(self._page, self._workspace, self._view(), same_trial=same_trial)
        dialog.started.connect(self._offer_answers)
        dialog.open()

    def _offer_answers(self, attempt_id: int) -> None:
        view = self._workspace.candidates.view(attempt_id)
        if view.offers:
            dialog = OffersDialog(self._page, self._workspace, view)
            dialog.finished.connect(lambda: self.opened.emit(attempt_id))
            dialog.open()
        else:
            self.opened.emit(attempt_id)

    def _view(self) -> CandidateView:
        return self._workspace.candidates.view(self._attempt_id)

    def _ask_why(self, title: str, action: str, intro: str, act: Callable[[int, str], object]) -> ReasonDialog:
        dialog = ReasonDialog(self._page, title, action, intro, partial(act, self._attempt_id))
        dialog.open()
        return dialog
