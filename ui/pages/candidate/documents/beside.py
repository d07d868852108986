"""Making room for a document beside the form, and telling the record which page is on show.

A page is legible from about 600 pixels of width. On a laptop it gets them by taking the place of both the criteria and
the list of sections. In a window too narrow even for that, it goes under the form, and if the window is short as
well, the two take turns. The verdict stays in view.
"""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QSplitter, QWidget
from shiboken6 import isValid

from criteria.base.citations import Citation
from criteria.base.messages import tr
from ui.kit.editors.entry_text import with_dots
from ui.kit.widgets.layouts import column, holding
from ui.kit.widgets.text import Button
from ui.pages.candidate.record import OpenRecord
from ui.pages.candidate.section import Completion, SectionList

if TYPE_CHECKING:
    from ui.pages.candidate.documents.pane import CitingBar, DocumentPane

_NARROWEST_PAGE, _AMPLE_PAGE, _SHORTEST_FOR_BOTH = 480, 760, 700


class BesideForm(QSplitter):
    """It holds `form_side`, and the document once one is wanted. The page answers `changed` by calling `arrange`."""

    changed = Signal()
    wanted = Signal()  # The user has asked for the document, so whatever is in its way must make room.

    def __init__(self, record: OpenRecord, form_side: QWidget, sections: SectionList) -> None:
        super().__init__()
        self._record, self._sections = record, sections
        self.pane: DocumentPane | None = None
        self.bar: CitingBar | None = None
        self.is_on_show = self.hides_sections = self._is_wanted = False
        self._takes_turns = self._is_pages_turn = False
        self._left_from: QWidget | None = None  # What had the focus when the page took its turn.
        self._form_column = column((form_side, 1), spacing=4)
        self._form_side = holding(self._form_column)
        self.addWidget(self._form_side)
        self.setChildrenCollapsible(False)
        self.setHandleWidth(10)
        self.recall = Button(tr("Show a document (F7)"), self.switch)
        self.recall.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        record.document_wanted.connect(self.open)
        record.page_wanted.connect(self._have_ready)

    def open(self, citation: Citation) -> None:
        self._have_ready(citation)
        if self._takes_turns:
            self._give_page_its_turn()

    def _have_ready(self, citation: Citation) -> None:
        (self.pane or self._build()).open(citation)
        self._is_wanted = True
        self.wanted.emit()

    def _give_page_its_turn(self) -> None:
        if self.pane and not self._is_pages_turn:
            self._left_from = self.window().focusWidget()
            # The focus moves before the form is hidden, so that the field being typed in is committed as usual.
            self.pane.show()
            self.pane.view.paper.setFocus()
            self._is_pages_turn = True
            self.changed.emit()

    def give_form_its_turn(self) -> None:
        if self._is_pages_turn:
            self._is_pages_turn = False
            self._form_side.show()
            was, is_on_page = self._left_from, self.pane and self.pane.view.paper.hasFocus()
            if is_on_page and was and isValid(was) and was.isVisible():
                was.setFocus()
            self.changed.emit()

    def put_aside(self) -> None:
        self.give_form_its_turn()
        self._is_wanted = False
        self.changed.emit()

    def switch(self) -> None:
        if self.is_on_show and self._takes_turns:
            (self.give_form_its_turn if self._is_pages_turn else self._give_page_its_turn)()
        elif self.is_on_show:
            self.put_aside()
        elif citation := self._to_recall():
            self.open(citation)

    def _to_recall(self) -> Citation | None:
        """The page that was last on show, or else the latest document."""
        numbers = [each.number for each in self._record.documents if each.may_open]
        if self.pane and self.pane.place and self.pane.place.document in numbers:
            return self.pane.place
        return Citation(numbers[-1], 1) if numbers else None

    def _build(self) -> "DocumentPane":
        from ui.pages.candidate.documents.pane import CitingBar, DocumentPane  # Many visits show no document.

        self.pane, self.bar = pane, bar = DocumentPane(self._record, self.put_aside), CitingBar()
        self.addWidget(pane)
        self._form_column.insertWidget(0, bar)
        pane.changed.connect(self._show_citing)
        self._record.reading_on.connect(pane.view.read_on)
        bar.cites.toggled.connect(self._cite_or_look)
        bar.sections.activated.connect(self._sections.setCurrentRow)
        # These work from the form, so that the cursor need not leave the row that is being typed.
        for keys, action in (
            ("Alt+PgDown", partial(pane.view.read_on, 1)),
            ("Alt+PgUp", partial(pane.view.read_on, -1)),
            ("Ctrl++", pane.view.larger.click),
            ("Ctrl+=", pane.view.larger.click),
            ("Ctrl+-", pane.view.smaller.click),
            ("Shift+F7", bar.cites.click),
        ):
            QShortcut(QKeySequence(keys), pane, action)
        return pane

    def arrange(self, spare: int, *, has_room: bool) -> None:
        """`spare` is the width that the form could do without, if the list of sections were hidden."""
        was = self.is_on_show, self.orientation(), self.hides_sections, self._takes_turns
        self.is_on_show = self._is_wanted and has_room
        is_beside = spare >= _NARROWEST_PAGE
        self.hides_sections = self.is_on_show and is_beside and spare < _AMPLE_PAGE + self._sections.maximumWidth()
        self._takes_turns = not is_beside and self.window().height() < _SHORTEST_FOR_BOTH
        self._is_pages_turn &= self._takes_turns and self.is_on_show
        self._form_side.setHidden(self._is_pages_turn)
        self.recall.setVisible((self._takes_turns or not self.is_on_show) and self._to_recall() is not None)
        self.recall.rename(tr("Show the form (F7)") if self._is_pages_turn else tr("Show a document (F7)"))
        if self.pane and self.bar:
            self.setOrientation(Qt.Orientation.Horizontal if is_beside else Qt.Orientation.Vertical)
            self.pane.setVisible(self._is_pages_turn if self._takes_turns else self.is_on_show)
            self.pane.aside.rename(tr("Put aside") if self._takes_turns else tr("Hide (F7)"))
            if was != (self.is_on_show, self.orientation(), self.hides_sections, self._takes_turns):
                self.setSizes([10_000, 10_000])  # These are more than any window has, so Qt takes them as shares.
            self._show_citing()

    def show_sections(self) -> None:
        if self.bar:
            listed = self._sections
            titles = (
                with_dots(listed.item(index).text(), listed.progress.get(index, Completion()).tally)
                for index in range(listed.count())
            )
            self.bar.sections.offer({str(index): title for index, title in enumerate(titles)})
            self.bar.sections.setCurrentIndex(listed.currentRow())

    def _cite_or_look(self, cites: bool) -> None:
        if not cites:
            self._record.citing_declined.emit()
        self._show_citing()

    def _show_citing(self) -> None:
        if self.pane and self.bar:
            page = self.pane.on_show if self.is_on_show and self._record.may_cite else None
            self.bar.show_page(page)
            self.bar.sections.setVisible(self.hides_sections)
            self.bar.setVisible(self.hides_sections or (self.is_on_show and self._record.may_cite))
            self.show_sections()
            self._record.cite_from_now(page if self.bar.cites.isChecked() else None)

    def hideEvent(self, event: QHideEvent) -> None:
        """The window has been locked, or the candidate left."""
        if self.pane and not event.spontaneous():
            self.pane.release()
            self._show_citing()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_wanted and self.pane and self.pane.place and not event.spontaneous():
            self.pane.open(self.pane.place)
