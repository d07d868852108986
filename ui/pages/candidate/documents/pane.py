"""A document beside the form, and the bar above the form that says what will be cited."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from criteria.base.citations import Citation
from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.actions.documents import DocumentView
from screener.base.errors import WorkspaceError
from ui.kit.background import Task
from ui.kit.editors.entry_text import with_dots
from ui.kit.theme import Tone, restyle
from ui.kit.widgets.choosers import CheckBox, Filter
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.page_view import PageView
from ui.kit.widgets.text import Button
from ui.pages.candidate.record import OpenRecord


class DocumentPane(QWidget):
    """`place` is the page that was last asked for. It outlasts the document's bytes, which `release` drops."""

    changed = Signal()

    def __init__(self, record: OpenRecord, put_aside: Callable[[], object]) -> None:
        super().__init__()
        self._record = record
        self.place: Citation | None = None
        self._reading = Task(self, is_drawing=True)
        self.view, self.chooser = PageView(), Filter(tr("Document on show"), {})
        self.chooser.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.aside = Button(tr("Hide (F7)"), put_aside, "link")
        self.aside.setToolTip(tr("Put the document aside, which brings the criteria back"))
        self.aside.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.view.tools.insertWidget(0, self.chooser, 100)
        self.view.tools.addWidget(self.aside)
        self.setLayout(column(self.view))
        self.chooser.activated.connect(lambda: self.open(Citation(int(self.chooser.value), 1)))
        self.view.page_changed.connect(self._turned)
        record.reloaded.connect(self._follow_record)

    @property
    def on_show(self) -> Citation | None:
        return self.place if self.view.pages else None

    def open(self, wanted: Citation) -> None:
        is_loaded = self.on_show is not None and self.on_show.document == wanted.document
        self.place = wanted
        if is_loaded:
            self.view.go_to(wanted.page)
        else:
            self.view.clear(tr("Opening the document…"))
            read = partial(self._record.workspace.documents.read, self._record.attempt_id, wanted.document)
            self._reading.start_afresh(lambda _progress: read(), self._show)
        self._list_documents()
        self.changed.emit()

    def release(self) -> None:
        self._reading.abandon()
        self.view.clear()

    def _show(self, result: Callable[[], bytes]) -> None:
        try:
            data = result()
        except (InputError, WorkspaceError) as error:
            self.view.clear(str(error))
        else:
            if self._document() is None:  # It was attached a moment ago, and the news has not come yet.
                self._record.reload(from_elsewhere=True)
            if self.place and (document := self._document()):
                self.view.show_document(data, document.pages, self.place.page)

    def _document(self) -> DocumentView | None:
        return next(
            (each for each in self._record.documents if self.place and each.number == self.place.document), None
        )

    def _turned(self, page: int) -> None:
        self.place = self.place and self.place._replace(page=page)
        self.changed.emit()

    def _follow_record(self) -> None:
        document = self._document()
        if (shown := self.on_show) and not (document and document.may_open):
            self.release()
            self.open(shown)  # Reading it again says why it no longer opens.
        self._list_documents()

    def _list_documents(self) -> None:
        current = self._document()
        listed = (each for each in self._record.documents if each.may_open or each is current)
        self.chooser.offer(
            {str(each.number): with_dots(str(each.number), show_day(each.dated_on), each.kind.label) for each in listed}
        )
        self.chooser.setCurrentIndex(self.chooser.findData(str(current.number)) if current else -1)


class CitingBar(QFrame):
    """`sections` stands in for the list of sections, whenever that has to give its room to the document."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "banner")
        self.sections, self.cites = Filter(tr("Section"), {}), CheckBox("", checked=True)
        self.cites.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click that left a row would save it first.
        self.setLayout(row(self.sections, self.cites, None, margin=2))

    def show_page(self, page: Citation | None) -> None:
        """`page` is the one that could be cited."""
        self.cites.setVisible(page is not None)
        if page:
            self.cites.setText(tr("What is entered cites {page}", page=page.message))
            self.cites.setAccessibleName(self.cites.text())
            self.cites.setToolTip(tr("Untick it to look without citing (Shift+F7)"))
        restyle(self, tone=Tone.INFO if page and self.cites.isChecked() else "")
