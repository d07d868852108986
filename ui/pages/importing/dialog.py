"""The import dialog: choose, drop or paste a file, see what it would do, and import it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr, trn
from screener.actions.imports.changes import as_note
from screener.actions.imports.preview import Fate, Preview
from screener.base.errors import WorkspaceError
from screener.base.progress import Cancelled
from screener.importers.choices import Choices, NoCandidate, NoTrial, OfMedications
from screener.importers.source import SUFFIXES, Source
from screener.reports.referral_template import save_template
from screener.store.rows import AttemptRow
from screener.workspace import Workspace
from ui.kit.dialogs.form import ask_file
from ui.kit.theme import Tone
from ui.kit.widgets.choosers import Filter
from ui.kit.widgets.layouts import column, holding, order_tabs, resize_within_screen, row
from ui.kit.widgets.panels import Banner, EmptyState, JobBar
from ui.kit.widgets.record import trial_names
from ui.kit.widgets.text import Button, ElidedLabel, Label, TextField
from ui.pages.importing.dropping import DropTarget, offered
from ui.pages.importing.preview import PreviewTabs, needs_confirming
from ui.pages.importing.questions import Questions
from ui.printing.save_dialog import SaveDialog


class ImportDialog(QDialog):
    """With `attempt_id` it takes that candidate's results; without, a referral list or anybody's results."""

    medications_found = Signal(object)  # The candidate's file holds medications. This dialog has closed.

    def __init__(self, parent: QWidget, workspace: Workspace, attempt_id: int | None = None, trial: str = "") -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._attempt_id = workspace, attempt_id
        self._source: Source | None = None
        self._choices = Choices()
        self._focused: QWidget | None = None
        self.preview: Preview | None = None
        number = workspace.candidates.view(attempt_id).number if attempt_id else ""
        self.setWindowTitle(tr("Import results for {number}", number=number) if number else tr("Import"))
        self._build_head(trial)
        self._build_body()
        self.summary, self.job = ElidedLabel(role="strong"), JobBar(tr("Reading the file"))
        self.import_button = Button(tr("Import"), self._commit, "primary")
        self.close_button = Button(tr("Close"), self.reject)
        foot = row(self.summary, (self.job, 100), None, self.import_button, self.close_button, spacing=12)
        self.setLayout(column((self._work_area, 1), foot, spacing=12, margin=18))
        DropTarget(self).dropped.connect(self.take)
        self._show_preview(None)
        resize_within_screen(self, QSize(1320, 700))

    def _build_head(self, trial: str) -> None:
        trials = trial_names(self._workspace)
        prompt = {"": tr("Choose the trial…")} if len(trials) > 1 else {}
        self.trial = Filter(tr("Trial"), prompt | trials, self._read)
        self.trial.choose(trial)
        kinds = {"candidates": tr("One candidate a row"), "results": tr("One result a row")}
        self.kind, self.sheet = Filter(tr("The table has"), kinds), Filter(tr("Sheet"), {})
        self.kind.activated.connect(lambda: self._choose(kind=self.kind.value))
        self.sheet.activated.connect(lambda: self._choose(sheet=self.sheet.value))
        self.candidate = TextField(tr("Screening number"), tr("Screening number"))
        self.candidate.setFixedWidth(150)
        self.candidate.returnPressed.connect(self._read)
        # Import must be disabled while the preview is still that of the candidate who was named before.
        self.candidate.textEdited.connect(lambda: self._offer_import(self.preview))
        self.file_name = ElidedLabel(role="muted")
        self.file_name.setContentsMargins(6, 5, 0, 0)
        self.choose_file = Button(tr("Choose a file…"), self._ask_for_file)
        self.paste = Button(tr("Paste"), self._paste)
        self.choose_file.give_shortcut("Ctrl+O")
        self.paste.give_shortcut("Ctrl+V")

    def _build_body(self) -> None:
        self.message, self.questions, self.tabs = Banner(), Questions(lambda: self._workspace.today), PreviewTabs()
        self.questions.answered.connect(self._read)
        for matched in (self.questions.column_explained, self.tabs.columns.picker.chosen):
            matched.connect(lambda key, to: self._choose(columns={**self._choices.columns, key: to}))
        self.tabs.results.is_theirs.toggled.connect(lambda: self._offer_import(self.preview))
        self.tabs.results.picker.chosen.connect(lambda key, to: self._choose(tests={**self._choices.tests, key: to}))
        results = tr("Results: a table with one result a row (CSV, TSV or XLSX), a FHIR R4 bundle or an HL7 v2 file.")
        lists = "" if self._attempt_id else tr("A referral list: CSV, TSV or XLSX with one candidate a row.")
        self.template = Button(tr("Save a blank list to fill in…"), self._ask_for_template, "link")
        advice = "\n".join(filter(None, (lists, results, tr("Nothing is stored until you have seen the preview."))))
        self._start = EmptyState(tr("Drop a file here, or paste a table"), advice, self.template)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._start)
        self._stack.addWidget(self.tabs)
        choosers = (self.candidate, self.sheet, self.kind, self.trial, self.choose_file, self.paste)
        head = row(Label(self.windowTitle(), "title"), (self.file_name, 1), *choosers)
        self._work_area = holding(column(head, self.message, self.questions, (self._stack, 1)))
        for widget in (self.template, self.trial):
            widget.setVisible(not self._attempt_id)

    def take(self, content: Path | str) -> None:
        """A file, or the text of a table."""
        if self.job.is_running:
            return
        self._source, self._choices = None, Choices()
        self.questions.forget()
        self.candidate.clear()
        self._show_preview(None)
        with self.message.reporting():
            self._source = Source.of_file(content) if isinstance(content, Path) else Source.pasted(content)
            self.file_name.setText(self._source.name)
        self._read()

    def reject(self) -> None:
        if self.job.is_running:
            self.job.cancel()
        else:
            super().reject()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # The workspace is being locked, and must not be held up by a write.
            self.job.cancel()
        super().hideEvent(event)

    def _ask_for_file(self) -> None:
        kinds = tr("Lists and results ({patterns});;All files (*)", patterns=" ".join(f"*{each}" for each in SUFFIXES))
        ask_file(self, self.windowTitle(), kinds, self.take)

    def _paste(self) -> None:
        if (content := offered(QGuiApplication.clipboard().mimeData())) is None:
            self.message.say(tr("The clipboard holds no table. Copy the rows with their headings."), Tone.MISSING)
        else:
            self.take(content)

    def _ask_for_template(self) -> None:
        if not self.trial.value:
            self.message.say(tr("Choose the trial first."), Tone.MISSING)
            self.trial.setFocus()
            return
        SaveDialog(self, f"{self.trial.value}-referrals.xlsx", tr("Excel workbook"), self.save_template).open()

    def save_template(self, path: Path) -> None:
        with self.message.reporting():
            save_template(self._workspace.protocols.get(self.trial.value), path)
            self.message.say(tr("Saved {file}.", file=path), Tone.GOOD)

    def _choose(self, **changes: object) -> None:
        self._choices = replace(self._choices, **changes)  # type: ignore[arg-type]
        self._read()

    def _read(self) -> None:
        if self._source is None or self.job.is_running:
            return
        with self.message.reporting():
            self.import_button.setEnabled(False)
            choices, attempt_id = self.questions.applied_to(self._choices), self._attempt_id or self._named_candidate()
            read = partial(self._workspace.imports.preview, self._source, self.trial.value, choices)
            self.candidate.setModified(False)
            self._set_busy(True)
            self.job.start(lambda progress: read(attempt_id=attempt_id, progress=progress), self._previewed)

    def _named_candidate(self) -> int | None:
        if not (number := self.candidate.text().strip()):
            return None
        if not (found := self._workspace.candidates.with_number(number)):
            raise InputError(tr("There is no candidate {number}.", number=quoted(number)), tr("See the worklist."))
        return found[-1].attempt_id

    def _previewed(self, result: Callable[[], Preview]) -> None:
        self._set_busy(False)
        preview = None
        with self.message.reporting():
            try:
                preview = result()
            except Cancelled:
                self.message.say(tr("Stopped. Nothing was imported."), Tone.INFO)
        self._show_preview(preview)
        if self._attempt_id and preview and isinstance(preview.error, OfMedications) and self.isVisible():
            self.reject()
            self.medications_found.emit(self._source)

    def _show_preview(self, preview: Preview | None) -> None:
        self.preview, reading = preview, preview.reading if preview else None
        self.file_name.setText(reading.source.name if reading else "")
        sheets = {name: name for name in reading.sheets} if reading else {}
        self.sheet.offer({"": tr("Choose a sheet…"), **sheets} if reading and sheets and not reading.sheet else sheets)
        self.sheet.setVisible(self.sheet.count() > 1)
        self.kind.setVisible(bool(reading and reading.columns and not self._attempt_id and not self.candidate.text()))
        self.candidate.setVisible(bool(self.candidate.text() or (preview and isinstance(preview.error, NoCandidate))))
        lacks_trial = bool(preview and isinstance(preview.error, NoTrial))
        has_content = preview and not lacks_trial and self.tabs.show_preview(preview)
        self._stack.setCurrentWidget(self.tabs if has_content else self._start)
        self._offer_import(preview)
        if preview and reading:
            self.sheet.choose(reading.sheet)
            self.kind.choose(reading.kind)
            if not lacks_trial:
                self.questions.ask_about(reading)
            if preview.error:
                is_question = isinstance(preview.error, NoTrial | NoCandidate)
                self.message.say(str(preview.error), Tone.MISSING if is_question else Tone.BAD)
                if not self._attempt_id:
                    (self.candidate if isinstance(preview.error, NoCandidate) else self.trial).setFocus()
            elif reading.notes:
                self.message.say(as_note(*reading.notes[:5], "…" if len(reading.notes) > 5 else ""))
        order_tabs(self._work_area, self.import_button, self.close_button)
        if has_content and self.focusWidget() is self.close_button:
            # After a drop the focus can be on Close, where Enter would throw the preview away.
            self.tabs.setFocus()

    def _offer_import(self, preview: Preview | None) -> None:
        has_matches = bool(preview and preview.plans and (self._choices.columns or self._choices.tests))
        obstacle = self._obstacle(preview) if preview and preview.plans else ""
        self.summary.setText(obstacle or (preview.summary if preview else ""))
        self.import_button.setEnabled(bool(preview and (preview.writes or has_matches) and not obstacle))
        if preview and preview.writes and (unread := preview.fates[Fate.UNREADABLE]):
            name = trn("Import all but the {count} not understood", "Import all but the {count} not understood", unread)
        else:
            name = tr("Remember matches") if has_matches and preview and not preview.writes else tr("Import")
        self.import_button.rename(name)

    def _obstacle(self, preview: Preview) -> str:
        """What the user must do before Import is offered, or "" if nothing."""
        if preview.reading.undecided or preview.reading.columns_in_doubt:
            return tr("Say above how the file is to be read.")
        if self.candidate.isModified():
            return tr("Press Enter in the screening number, to see that candidate's preview.")
        if needs_confirming(preview) and not self.tabs.results.is_theirs.isChecked():
            return tr("Check whose results these are, and tick the box above.")
        return ""

    def _commit(self) -> None:
        if self.preview and not self.job.is_running:
            self._set_busy(True)
            self.job.start(partial(self._workspace.imports.commit, self.preview), self._committed)

    def _committed(self, result: Callable[[], list[AttemptRow | None]]) -> None:
        self._set_busy(False)
        preview = self.preview
        assert preview
        try:
            attempts = result()
        except Cancelled:
            self.message.say(tr("Stopped. Nothing was imported."), Tone.INFO)
            self._offer_import(preview)
        except (WorkspaceError, InputError) as error:
            self._read()
            self.message.say(str(error), Tone.BAD)
        else:
            if self._attempt_id:
                self.accept()
                return
            # The dialog stays open to show the new screening numbers, which are the only way to find a row that has no
            # name.
            self._choices = replace(self._choices, columns={}, tests={})
            self._show_preview(preview.carried_out(attempts))
            label = preview.reading.source.label
            done = tr("Imported. {summary}. The record calls it “{label}”.", summary=preview.summary, label=label)
            self.message.say(done if preview.writes else tr("Your matches are remembered."), Tone.GOOD)
            self.close_button.setFocus()

    def _set_busy(self, is_busy: bool) -> None:
        if is_busy:
            self._focused = self.focusWidget()
            self.import_button.setEnabled(False)
        self._work_area.setEnabled(not is_busy)
        self.summary.setVisible(not is_busy)
        if not is_busy and self._focused:
            self._focused.setFocus()
