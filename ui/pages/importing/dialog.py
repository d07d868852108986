"""The import dialog: choose, drop or paste a file, see what it would do, and import it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from criteria.base.errors import InputError
from criteria.base.messages import tr, trn
from screener.actions.imports.changes import as_note
from screener.actions.imports.preview import Fate, Preview
from screener.base.errors import WorkspaceError
from screener.base.progress import Cancelled
from screener.documents.pages import SUFFIXES as DOCUMENT_SUFFIXES
from screener.importers.choices import Choices, NoCandidate, NoDate, NothingRead, NoTrial, OfMedications, Undecided
from screener.importers.source import SUFFIXES, Source
from screener.reports.referral_template import save_template
from screener.store.rows import AttemptRow
from screener.workspace import Workspace
from ui.kit.dialogs.form import ask_file
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.choosers import Filter
from ui.kit.widgets.layouts import column, holding, order_tabs, resize_within_screen, row
from ui.kit.widgets.page_view import PageView
from ui.kit.widgets.panels import Banner, EmptyState, JobBar
from ui.kit.widgets.record import trial_names
from ui.kit.widgets.text import Button, ElidedLabel, Label
from ui.pages.importing.dropping import DropTarget, Offered, offered
from ui.pages.importing.preview import PreviewTabs
from ui.pages.importing.questions import Questions
from ui.pages.importing.results import needs_confirming
from ui.pages.importing.whose import CandidatePicker
from ui.printing.save_dialog import SaveDialog


def _title(number: str) -> str:
    return tr("Import results for {number}", number=number)


class ImportDialog(QDialog):
    """With `attempt_id` it takes that candidate's results; without, a referral list or anybody's results."""

    # When any of these is emitted, the dialog has closed.
    medications_found = Signal(object)  # The candidate's file holds medications.
    typing_requested = Signal(int, object)  # The attempt, and a Source that is to be attached and typed from.
    open_requested = Signal(int)
    imported = Signal(str)  # What became of the candidate's file, in words.

    def __init__(self, parent: QWidget, workspace: Workspace, attempt_id: int | None = None, trial: str = "") -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._workspace, self._attempt_id = workspace, attempt_id
        self._source: Source | None = None
        self._choices = Choices()
        self._picked: int | None = None  # The attempt that the user chose for a file that does not lead to one.
        self._focused: QWidget | None = None
        self.preview: Preview | None = None
        number = workspace.candidates.view(attempt_id).number if attempt_id else ""
        self.setWindowTitle(_title(number) if number else tr("Import"))
        self._build_head(trial)
        self._build_body()
        self.summary, self.job = ElidedLabel(role="strong"), JobBar(tr("Reading the file"))
        self.import_button = Button(tr("Import"), self._commit, "primary")
        self.close_button = Button(tr("Close"), self.reject)
        self.type_button = Button("", self._type_from_it)
        self.open_button = Button("", self._open_candidate, "primary")
        self._buttons = (self.type_button, self.import_button, self.open_button, self.close_button)
        foot = row((self.summary, 100), (self.job, 100), None, *self._buttons, spacing=12)
        self.setLayout(column((self._work_area, 1), foot, spacing=12, margin=18))
        DropTarget(self).dropped.connect(self.take)
        self._show_preview(None)
        resize_within_screen(self, QSize(1320, 700))

    def _build_head(self, trial: str) -> None:
        trials = trial_names(self._workspace)
        prompt = {"": tr("Choose the trial…")} if len(trials) > 1 else {}
        self.trial = Filter(tr("Trial"), prompt | trials, lambda: self._pick(None))
        with QSignalBlocker(self.trial):
            self.trial.choose(trial)
        kinds = {"candidates": tr("One candidate a row"), "results": tr("One result a row")}
        self.kind, self.sheet = Filter(tr("The table has"), kinds), Filter(tr("Sheet"), {})
        self.kind.activated.connect(lambda: self._choose(kind=self.kind.value))
        self.sheet.activated.connect(lambda: self._choose(sheet=self.sheet.value))
        self.pick_again = Button(tr("Another candidate"), lambda: self._pick(None), "link")
        self.heading = Label(self.windowTitle(), "title")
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
        self.whose, self.page = CandidatePicker(self._workspace), PageView()
        self.whose.picked.connect(self._pick)
        self.tabs.results.spot_selected.connect(self.page.mark)
        self.page.paper.clicked.connect(self._select_on_page)
        results = tr("A laboratory's report: PDF, CSV, TSV, XLSX, FHIR or HL7. A scan is attached and typed from.")
        lists = "" if self._attempt_id else tr("A referral list: CSV, TSV or XLSX with one candidate a row.")
        self.template = Button(tr("Save a blank list to fill in…"), self._ask_for_template, "link")
        advice = "\n".join(filter(None, (lists, results, tr("Nothing is stored until you have seen the preview."))))
        self._start = EmptyState(tr("Drop a file here, or paste a table"), advice, self.template)
        self._stack = QStackedWidget()
        self._notice = EmptyState()
        for each in (self._start, self._notice, self.whose, self.tabs):
            self._stack.addWidget(each)
        choosers = (self.pick_again, self.sheet, self.kind, self.trial, self.choose_file, self.paste)
        head = row(self.heading, (self.file_name, 1), *choosers)
        understood = column(self.message, self.questions, (self._stack, 1))
        self._work_area = holding(column(head, (row((understood, 6), (self.page, 5), spacing=14), 1)))
        self.template.setVisible(not self._attempt_id)

    def take(self, content: Offered) -> None:
        """A file, the text of a table, or a picture from the clipboard."""
        if self.job.is_running:
            return
        self._source, self._choices, self._picked = None, Choices(), None
        self.questions.forget()
        self._show_preview(None)
        with self.message.reporting():
            content = Source.pasted(content) if isinstance(content, str) else content
            self._source = Source.of_file(content) if isinstance(content, Path) else content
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
            self.page.clear()
        super().hideEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_page()

    def done(self, result: int) -> None:
        """Lets go of the file at once, since Python may keep this object long after Qt has deleted the dialog."""
        self._source = self.preview = None
        super().done(result)

    def _show_page(self) -> None:
        preview = self.preview
        self.page.setVisible(bool(preview and preview.pages))
        if not (preview and preview.pages):
            self.page.clear()
        elif self.isVisible() and not self.page.pages:
            self.page.show_document(preview.reading.source.data, preview.pages)
            line = self.tabs.results.table.current() if preview.plans else None
            self.page.mark(line.result.reported.spot if line else None)

    def _select_on_page(self, point: QPointF) -> None:
        if self.preview and self.preview.plans:
            self.tabs.setCurrentWidget(self.tabs.results)
            self.tabs.results.select_at(self.page.page, point)

    def _pick(self, attempt_id: int | None) -> None:
        self._picked = attempt_id
        self._read()

    def _type_from_it(self) -> None:
        assert self.preview and self.preview.attempt
        attempt_id, source = self.preview.attempt.id, self._source
        self.reject()
        self.typing_requested.emit(attempt_id, source)

    def _open_candidate(self) -> None:
        assert self.preview and self.preview.attempt
        attempt_id = self.preview.attempt.id
        self.accept()
        self.open_requested.emit(attempt_id)

    def _ask_for_file(self) -> None:
        patterns = " ".join(f"*{each}" for each in dict.fromkeys((*DOCUMENT_SUFFIXES, *SUFFIXES)))
        kinds = tr("Lists and results ({patterns});;All files (*)", patterns=patterns)
        ask_file(self, self.windowTitle(), kinds, self.take)

    def _paste(self) -> None:
        if (content := offered(QGuiApplication.clipboard().mimeData())) is None:
            self.message.say(tr("Copy one file, a picture, or the rows of a table with their headings."), Tone.MISSING)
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
            choices, attempt_id = self.questions.applied_to(self._choices), self._attempt_id or self._picked
            read = partial(self._workspace.imports.preview, self._source, self.trial.value, choices)
            self._set_busy(True)
            self.job.start(lambda progress: read(attempt_id=attempt_id, progress=progress), self._previewed)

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
            self.medications_found.emit(preview.reading.source)

    def _show_preview(self, preview: Preview | None) -> None:
        self.preview = preview
        self._show_head(preview)
        view = self._view_of(preview)
        self._stack.setCurrentWidget(view)
        self._show_page()
        self._offer_import(preview)
        self._offer_typing(preview)
        if preview:
            if view is not self.whose and not isinstance(preview.error, NoTrial):
                self.questions.ask_about(preview.reading)
            self._say_how_it_stands(preview, view)
        self.questions.setVisible(self.questions.has_any and view is not self.whose)
        order_tabs(self._work_area, *self._buttons)
        if view is self.whose:
            self.whose.search.setFocus()
        elif view is self._notice:
            next(iter(self.questions.options.values()), self.type_button).setFocus()
        elif preview and isinstance(preview.error, NoTrial):
            self.trial.setFocus()
        elif view is self.tabs and not self._is_being_answered():
            # After a drop the focus can be on Close, where Enter would throw the preview away.
            self.tabs.enter()

    def _is_being_answered(self) -> bool:
        focused = self.focusWidget()
        elsewhere = (self.close_button, self.choose_file, self.paste)
        return bool(focused and focused.isVisible() and focused not in elsewhere)

    def _show_head(self, preview: Preview | None) -> None:
        reading = preview.reading if preview else None
        number = preview.attempt.number if preview and preview.attempt else ""
        self.heading.setText(_title(number) if number else self.windowTitle())
        self.file_name.setText(reading.source.name if reading else "")
        sheets = {name: name for name in reading.sheets} if reading else {}
        self.sheet.offer({"": tr("Choose a sheet…"), **sheets} if reading and sheets and not reading.sheet else sheets)
        self.sheet.setVisible(self.sheet.count() > 1)
        is_a_table = bool(reading and reading.columns and not reading.source.is_document)
        self.kind.setVisible(is_a_table and not (self._attempt_id or self._picked))
        self.pick_again.setVisible(bool(self._picked))
        self.trial.setVisible(not self._attempt_id and not (preview and preview.attempt))
        if reading:
            self.sheet.choose(reading.sheet)
            self.kind.choose(reading.kind)

    def _view_of(self, preview: Preview | None) -> QWidget:
        """Fills the view that suits the preview, and returns it."""
        if preview is None or isinstance(preview.error, NoTrial):
            return self._start
        if isinstance(preview.error, NothingRead) and preview.attempt and not preview.has_table:
            advice = tr("Attach it to {number}, and type with the page beside the form.", number=preview.attempt.number)
            self._notice.say(tr("No results could be read"), f"{preview.error.cause}\n{advice}")
            return self._notice
        if isinstance(preview.error, NoCandidate | NothingRead) and not preview.attempt:
            self.whose.offer(self.trial.value)
            return self.whose
        if isinstance(preview.error, Undecided):
            self._notice.say(tr("One question first"), tr("Answer it above, to see what the file holds."))
            return self._notice
        if preview.pages and not (preview.plans or isinstance(preview.error, NothingRead)):
            return self._start  # It is the wrong file, so its columns are beside the point.
        return self.tabs if self.tabs.show_preview(preview) else self._start

    def _say_how_it_stands(self, preview: Preview, view: QWidget) -> None:
        error, notes = preview.error, preview.reading.notes
        if error and view is self.whose:
            is_unread = isinstance(error, NothingRead)
            ask = tr("Choose whose it is, to attach it and type from it.") if is_unread else tr("Choose the candidate.")
            self.message.say(as_note(error.cause, ask), Tone.MISSING)
        elif isinstance(error, NothingRead):
            said = as_note(tr("No results could be read."), error.cause)
            self.message.say(said if view is self.tabs else "", Tone.MISSING)
        elif error and not isinstance(error, Undecided):  # That one is asked with its answers beside it.
            self.message.say(str(error), Tone.MISSING if isinstance(error, NoTrial) else Tone.BAD)
        elif notes and not error:
            self.message.say(as_note(*notes[:5], "…" if len(notes) > 5 else ""))

    def _offer_typing(self, preview: Preview | None) -> None:
        """Any document can be typed from instead. If nothing was read from it, that is the only way on."""
        is_only_way = bool(preview and isinstance(preview.error, NothingRead))
        self.type_button.setVisible(bool(preview and preview.pages and preview.attempt))
        restyle(self.type_button, role="primary" if is_only_way else "link")
        self.type_button.rename(tr("Attach it and type from it") if is_only_way else tr("Type from it instead"))
        self.import_button.setVisible(not is_only_way)
        self.open_button.hide()

    def _offer_import(self, preview: Preview | None) -> None:
        has_matches = bool(preview and preview.plans and (self._choices.columns or self._choices.tests))
        obstacle = self._obstacle(preview) if preview and preview.plans else ""
        attaches = bool(preview and preview.writes and preview.attachment and preview.attachment.is_new)
        summary = [preview.summary if preview else "", *([tr("The file will be attached")] if attaches else [])]
        self.summary.setText(obstacle or " · ".join(summary))
        self.import_button.setEnabled(bool(preview and (preview.writes or has_matches) and not obstacle))
        if preview and preview.writes and (unread := preview.fates[Fate.UNREADABLE]):
            name = trn("Import all but the {count} not understood", "Import all but the {count} not understood", unread)
        else:
            name = tr("Remember matches") if has_matches and preview and not preview.writes else tr("Import")
        self.import_button.rename(name)

    def _obstacle(self, preview: Preview) -> str:
        """What the user must do before Import is offered, or "" if nothing."""
        if isinstance(question := preview.open_question, NothingRead):
            return question.cause
        if isinstance(question, NoDate):
            return tr("Give the day of collection above.")
        if question or preview.reading.columns_in_doubt:
            return tr("Say above how the file is to be read.")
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
            done = as_note(tr("Imported. {summary}.", summary=preview.summary), preview.how_kept)
            done = done if preview.writes else tr("Your matches are remembered.")
            if self._attempt_id:
                self.accept()
                self.imported.emit(done)
                return
            # The dialog stays open to show the new screening numbers, which are the only way to find a row that has no
            # name.
            self._choices = replace(self._choices, columns={}, tests={})
            self._show_preview(preview.carried_out(attempts))
            self.message.say(done, Tone.GOOD)
            if preview.attempt:
                self.open_button.rename(tr("Open {number}", number=preview.attempt.number))
                self.open_button.show()
                for button in (self.import_button, self.type_button):
                    button.hide()
            (self.open_button if preview.attempt else self.close_button).setFocus()

    def _set_busy(self, is_busy: bool) -> None:
        if is_busy:
            self._focused = self.focusWidget()
            self.import_button.setEnabled(False)
        for each in (self._work_area, self.type_button, self.open_button):
            each.setEnabled(not is_busy)
        self.summary.setVisible(not is_busy)
        if not is_busy and self._focused:
            self._focused.setFocus()
