"""The list of the person's documents, and what can be done to one."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QWidget

from criteria.base.citations import CITES, Citation, read_citation
from criteria.base.dates import show_day
from criteria.base.messages import tr, trn
from screener.accounts.roles import Permission
from screener.actions.documents import DocumentView
from screener.documents.pages import MOST_MEGABYTES, MOST_PAGES, SUFFIXES
from screener.importers.source import Source
from ui.kit.dialogs.form import FormDialog, ReasonDialog
from ui.kit.editors.entry_text import with_dots
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import row
from ui.kit.widgets.panels import Banner, Card
from ui.kit.widgets.table import Column, Table
from ui.kit.widgets.text import Button, Label, TextField
from ui.pages.candidate.documents.attaching import KindAndDate
from ui.pages.candidate.documents.intake import documents_in
from ui.pages.candidate.record import OpenRecord


class _Removal(NamedTuple):
    action: str
    intro: str
    act: Callable[[int, int, str], object]


class DescribeDialog(FormDialog):
    def __init__(self, parent: QWidget, record: OpenRecord, document: DocumentView) -> None:
        super().__init__(parent, tr("Correct document {number}", number=str(document.number)), tr("Save"))
        self._describe = partial(record.workspace.documents.describe, record.attempt_id, document.number)
        self.details, self.reason = KindAndDate(self.form, record.today), TextField(tr("Reason"))
        self.details.kind.setText(document.kind)
        self.details.date.set_value(document.dated_on)
        self.form.add(self.reason, tr("Not needed if you attached it today. Leave out the patient's name."))

    def save(self) -> None:
        self._describe(*self.details.read(), self.reason.text())


class TakeAwayDialog(ReasonDialog):
    """Withdraws or erases a document. If it was someone else's, then so are the values that were read from it."""

    def __init__(self, parent: QWidget, record: OpenRecord, document: DocumentView, removal: _Removal) -> None:
        said = {"number": str(document.number), "kind": document.kind.label, "day": document.dated_on}
        super().__init__(parent, tr("Doc. {number}: {kind}, {day}", **said), removal.action, removal.intro, self._act)
        self._record, self._number, self._removal = record, document.number, removal
        self._citing = _entries_citing(record)[document.number]
        count = len(self._citing)
        self.with_values = CheckBox(trn("Withdraw that value too", "Withdraw those {count} values too", count))
        self.fate = Banner()
        self.body.insertWidget(0, self.fate)
        self.body.insertWidget(1, self.with_values)
        self.with_values.setVisible(bool(count) and record.may_write)
        self.with_values.toggled.connect(self._show_fate)
        self._show_fate()
        restyle(self.save_button, role="danger")
        self.cancel_button.setDefault(True)
        self.reason.setFocus()

    def _show_fate(self) -> None:
        if count := len(self._citing):
            stay = trn(
                "{count} value cites it. It stays on record and goes on counting.",
                "{count} values cite it. They stay on record and go on counting.",
                count,
            )
            go = tr("What cites it will no longer count. A signed decision that rests on that must be signed again.")
            self.fate.say(go if self.with_values.isChecked() else stay, Tone.MISSING)

    def _act(self, reason: str) -> None:
        with self._record.workspace.transaction():
            for entry_id in reversed(self._citing) if self.with_values.isChecked() else ():
                self._record.withdraw(entry_id, reason)
            self._removal.act(self._record.attempt_id, self._number, reason)


def _entries_citing(record: OpenRecord) -> defaultdict[int, list[int]]:
    """Their ids, by the number of the document."""
    citing = defaultdict(list)
    for entry in record.view.entries:
        if citation := read_citation(entry.raw.get(CITES, "")):
            citing[citation.document].append(entry.id)
    return citing


def _state(document: DocumentView) -> str:
    return tr("Erased") if document.is_erased else tr("Withdrawn") if document.is_withdrawn else ""


class DocumentsSection(Card):
    def __init__(self, record: OpenRecord, attach: Callable[[Sequence[Source | Path]], object]) -> None:
        self._record, self._attach = record, attach
        self._citing = _entries_citing(record)
        self.choose = Button(tr("Attach files…"), self._ask_for_files)
        self.paste = Button(tr("Paste"), self._paste)
        self.table = Table(tr("Documents"), self._columns(), lambda document: document.number)
        self.table.when_empty = tr("No document is attached.")
        self.view = Button(tr("Show"), self.table.open_current)
        self.correct = Button(tr("Correct kind or date…"), self._correct, "link")
        self.withdraw = Button(tr("Withdraw…"), self._withdraw, "link")
        self.erase = Button(tr("Erase…"), self._erase, "link")
        how = tr(
            "Or drop or paste a PDF or a picture anywhere on this page: up to {size} MB and {pages} pages each.",
            size=MOST_MEGABYTES,
            pages=MOST_PAGES,
        )
        self._how, self.problem = Label(how, "small", wrap=True), Banner()
        head = row(Label(tr("Documents"), "heading"), None, self.choose, self.paste)
        foot = row(self.view, None, self.correct, self.withdraw, self.erase)
        super().__init__(head, self._how, self.problem, (self.table, 1), foot, margin=12)
        self.setAccessibleName(tr("Documents"))
        self.table.opened.connect(lambda document: record.document_wanted.emit(Citation(document.number, 1)))
        self.table.selected.connect(self._offer_actions)
        record.reloaded.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()  # The columns are measured in the theme's font, which the table has only now.

    def _columns(self) -> list[Column[DocumentView]]:
        def count(title: str, of: Callable[[DocumentView], int]) -> Column[DocumentView]:
            return Column(title, lambda each: str(of(each)), order=of)

        def kind(document: DocumentView) -> str:
            return with_dots(_state(document), document.kind.label)

        return [
            count(tr("No."), lambda each: each.number),
            Column(tr("Kind"), kind, note=lambda each: each.name, stretch=True, strong=True),
            Column(tr("Dated"), lambda each: show_day(each.dated_on), order=lambda each: each.dated_on),
            count(tr("Pages"), lambda each: each.pages),
            count(tr("Values citing it"), lambda each: len(self._citing[each.number])),
        ]

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        record = self._record
        self._citing = _entries_citing(record)
        for part in (self.choose, self.paste, self._how):
            part.setVisible(record.may_cite)
        is_barred = any(each.is_readable and not each.may_open for each in record.documents)
        self.problem.say(tr("Your account may not open documents.") if is_barred else "")
        self.table.set_rows(record.documents[::-1])
        if self.table.current() is None:
            self.table.selectRow(0)

    def _offer_actions(self) -> None:
        document, user = self.table.current(), self._record.user
        is_readable = document is not None and document.is_readable
        for button, is_offered, is_possible in (
            (self.view, True, document is not None and document.may_open),
            (self.correct, self._record.may_cite, is_readable),
            (self.withdraw, user.may(Permission.RECORD), is_readable),
            (self.erase, user.may(Permission.ADMINISTER), document is not None and not document.is_erased),
        ):
            button.setVisible(is_offered and bool(self.table.rows))
            button.setEnabled(is_possible)

    def _ask_for_files(self) -> None:
        patterns = " ".join(f"*{suffix}" for suffix in SUFFIXES)
        kinds = tr("PDFs and pictures ({patterns});;All files (*)", patterns=patterns)
        dialog = QFileDialog(self, tr("Attach documents"), str(Path.home()), kinds)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
        # This is queued, so that the chooser has closed before the first file's dialog opens.
        dialog.filesSelected.connect(self._attach_chosen, Qt.ConnectionType.QueuedConnection)
        dialog.open()

    def _attach_chosen(self, names: list[str]) -> None:
        self._attach([Path(name) for name in names])

    def _paste(self) -> None:
        self.problem.clear()
        if (data := QApplication.clipboard().mimeData()) and (documents := documents_in(data)):
            self._attach(documents)
        else:
            self.problem.say(tr("The clipboard holds no picture and no file. Copy one first."), Tone.MISSING)

    def _correct(self) -> None:
        if document := self.table.current():
            DescribeDialog(self, self._record, document).open()

    def _withdraw(self) -> None:
        intro = tr("For a file that was attached by mistake. It will no longer open. This cannot be undone.")
        self._take_away(tr("Withdraw"), intro, self._record.workspace.documents.withdraw)

    def _erase(self) -> None:
        intro = tr("The file and its name are removed. This cannot be undone. Earlier backups keep them.")
        self._take_away(tr("Erase for good"), intro, self._record.workspace.documents.erase)

    def _take_away(self, action: str, intro: str, act: Callable[[int, int, str], object]) -> None:
        if document := self.table.current():
            TakeAwayDialog(self, self._record, document, _Removal(action, intro, act)).open()
