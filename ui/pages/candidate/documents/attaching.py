"""Attaching files one after another. Each is shown first, so that another patient's is noticed before it is saved."""

from collections import deque
from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from criteria.base.errors import InputError
from criteria.base.messages import listed, tr, trn
from screener.base.errors import WorkspaceError
from screener.documents.files import read_file
from screener.documents.inspection import inspect
from screener.documents.text import opening_text
from screener.importers.patients import Patient, is_named_in
from screener.importers.source import Source
from screener.record.terms import DocumentKind
from ui.kit.dialogs.form import BlankField, Form, FormDialog, required_day
from ui.kit.dialogs.waiting import wait_for
from ui.kit.editors.choices import ChoiceBox
from ui.kit.editors.date_edit import DateEdit
from ui.kit.editors.entry_text import with_dots
from ui.kit.theme import Tone
from ui.kit.widgets.layouts import column, holding, order_tabs, row
from ui.kit.widgets.page_view import PageView
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Button, ElidedLabel
from ui.pages.candidate.record import OpenRecord

_QUESTIONS_WIDTH = 330


class KindAndDate:
    """Neither has a default, since a wrong one would be accepted unread."""

    def __init__(self, form: Form, today: Callable[[], date]) -> None:
        self.kind = ChoiceBox(tr("Kind"), {kind.value: kind.label for kind in DocumentKind})
        self.date = DateEdit(tr("Date on it"), today)
        form.add(self.kind)
        form.add(self.date)

    def read(self) -> tuple[DocumentKind, date]:
        if not self.kind.text():
            raise BlankField(self.kind, tr("Choose the kind of document."))
        return DocumentKind(self.kind.text()), required_day(self.date)


class _Offered(NamedTuple):
    file: Source
    pages: int
    has_text: bool
    lacks_their_name: bool  # It has text, and nothing in that shows it to be this person's.
    others: tuple[str, ...]  # The screening numbers of other people who have this very file.


class AttachDialog(FormDialog):
    """`number` is the document's, once it is attached. `wants_reading` says that it is to be imported instead."""

    def __init__(self, parent: QWidget, record: OpenRecord, offered: _Offered, *, may_read: bool) -> None:
        view = record.view
        title = tr("Attach to {person}", person=with_dots(view.number, view.name, view.hospital_number))
        super().__init__(parent, title, tr("Attach"))
        self.setWindowTitle(tr("Attach a document"))  # The system keeps titles, so this one names nobody.
        self._record, self._offered = record, offered
        self.number: int | None = None
        self.wants_reading = False
        self.view, form = PageView(), Form()
        self.details = KindAndDate(form, record.today)
        self.read = Button(tr("Read its results…"), self._read)
        self.advice, self.warning = Banner(), Banner()
        parts = (ElidedLabel(offered.file.name, "strong"), self.warning, form, self.advice, row(self.read, None), None)
        self._questions = holding(column(*parts, spacing=12))
        self._questions.setFixedWidth(_QUESTIONS_WIDTH)
        self.body.addLayout(row((self.view, 1), self._questions, spacing=16), 1)
        self.read.setVisible(may_read and offered.has_text)
        if not offered.has_text:
            self.advice.say(tr("This is a scan or a picture, with no text to read. Attach it, then type from it."))
        elif may_read:
            self.advice.say(tr("If this is a laboratory report, its results can be read, which attaches it too."))
        if offered.others:
            words = tr("This very file is attached to {others}. Check whose it is.", others=listed(offered.others))
            self.warning.say(words, Tone.BAD)
        elif offered.lacks_their_name:
            words = tr("Its text has neither this candidate's name nor their number. Check whose it is.")
            self.warning.say(words, Tone.MISSING)
        self.set_size(1040, 680)

    def order_tabs(self) -> None:
        order_tabs(self._questions, self.buttons, self.view)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.view.pages:
            self.view.show_document(self._offered.file.data, self._offered.pages)
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.view.clear()

    def _read(self) -> None:
        self.wants_reading = True
        self.accept()

    def save(self) -> None:
        record, file = self._record, self._offered.file
        attach = partial(record.workspace.documents.attach, record.attempt_id, file.name, file.data)
        self.number = wait_for(self, tr("Attaching"), partial(attach, *self.details.read()))


class RefusedFileDialog(FormDialog):
    def __init__(self, parent: QWidget, problem: str, *, is_last: bool) -> None:
        super().__init__(parent, tr("This file was not attached"), tr("Close") if is_last else tr("Next file"))
        self.problem = Banner(problem, Tone.BAD)
        self.body.addWidget(self.problem)
        self.cancel_button.hide()

    def save(self) -> None:
        """There is nothing to save."""


class Attacher(QObject):
    """Only the file whose turn it is has been read. `import_results` opens the import of a file, and returns it."""

    attached = Signal(int, bool)  # The document's number, and whether the person had this very file already.

    def __init__(self, page: QWidget, record: OpenRecord, import_results: Callable[[Path], QDialog]) -> None:
        super().__init__(page)
        self._page, self._record, self._import_results = page, record, import_results
        self._waiting: deque[tuple[Source | Path, DocumentKind | None]] = deque()
        self._is_busy = False
        self._to_read: Path | None = None

    def take(self, files: Iterable[Source | Path], kind: DocumentKind | None) -> None:
        self._waiting.extend((file, kind) for file in files)
        self.resume()

    def resume(self) -> None:
        if not self._is_busy:
            self._go_on()

    def _go_on(self) -> None:
        self._is_busy = bool(self._waiting)
        if not self._waiting:
            return
        file, kind = self._waiting.popleft()
        try:
            offered = wait_for(self._page, tr("Opening the file"), partial(self._look_at, file))
        except (InputError, WorkspaceError) as error:
            if isinstance(error, InputError):
                error.file = file.name
            dialog: FormDialog = RefusedFileDialog(self._page, str(error), is_last=not self._waiting)
        else:
            dialog = self._ask(file, kind, offered)
        if self._page.isVisible():
            dialog.finished.connect(self._after_dialog, Qt.ConnectionType.QueuedConnection)
            dialog.open()
        else:
            # The window was locked while the file was read, and no dialog may open over the lock.
            dialog.deleteLater()
            self._waiting.appendleft((file, kind))
            self._is_busy = False

    def _look_at(self, file: Source | Path) -> _Offered:
        source = Source(file.name, read_file(file)) if isinstance(file, Path) else file
        pages, record = inspect(source.data).pages, self._record
        others = record.workspace.documents.others_with(record.attempt_id, source.data)
        text, view = opening_text(source.data), record.view
        patient = Patient((view.hospital_number,), view.name, candidate=view.number)
        lacks_name = bool(text and (view.name or view.hospital_number)) and not is_named_in(text, patient)
        return _Offered(source, pages, bool(text), lacks_name, others)

    def _ask(self, file: Source | Path, kind: DocumentKind | None, offered: _Offered) -> AttachDialog:
        # What is not a path is a pasted picture, or has come from the import already.
        may_read = isinstance(file, Path) and self._record.may_write
        dialog = AttachDialog(self._page, self._record, offered, may_read=may_read)
        dialog.details.kind.setText(kind or "")
        (dialog.details.date if kind else dialog.details.kind).setFocus()
        if count := len(self._waiting):
            dialog.cancel_button.rename(tr("Skip this one"))
            rest = Button(trn("Cancel this and {count} more", "Cancel this and {count} more", count), dialog.reject)
            rest.clicked.connect(self._waiting.clear)
            dialog.buttons.addButton(rest, QDialogButtonBox.ButtonRole.ResetRole)
        dialog.accepted.connect(partial(self._accepted, dialog, file, {each.number for each in self._record.documents}))
        return dialog

    def _accepted(self, dialog: AttachDialog, file: Source | Path, known: set[int]) -> None:
        if dialog.wants_reading and isinstance(file, Path):
            self._to_read = file
        elif dialog.number:
            self._record.reload()
            self.attached.emit(dialog.number, dialog.number in known)

    def _after_dialog(self) -> None:
        if file := self._to_read:
            self._to_read = None
            self._import_results(file).finished.connect(self._go_on, Qt.ConnectionType.QueuedConnection)
        else:
            self._go_on()
