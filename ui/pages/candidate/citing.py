"""The controls by which a value's citation is seen, followed and chosen."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout

from criteria.base.citations import Citation
from criteria.base.messages import tr
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import clear
from ui.kit.widgets.text import Button
from ui.pages.candidate.record import OpenRecord


class SourceLinks(QVBoxLayout):
    """A link to each page that is cited. It is only a layout, so a value that cites nothing costs no widget."""

    def __init__(self) -> None:
        super().__init__()
        self.setSpacing(0)
        self._cited: list[Citation] = []

    def show_citations(self, record: OpenRecord, subject: str, citations: Sequence[Citation | None]) -> None:
        if (cited := list(dict.fromkeys(filter(None, citations)))) != self._cited:
            self._cited = cited
            clear(self)
            for each in cited:
                words = tr("Doc. {document}, p. {page}", document=str(each.document), page=str(each.page))
                link = Button(words, partial(record.document_wanted.emit, each), "link")
                link.setProperty("small", True)
                link.setAccessibleName(tr("Source of {subject}: {page}", subject=subject, page=each.message))
                link.setToolTip(tr("Open {page}", page=each.message))
                self.addWidget(link, 0, Qt.AlignmentFlag.AlignRight)


def open_clear_of_page(dialog: QDialog, citing: Citation | None) -> None:
    """Opens it over the form. In the middle of the window, it would cover the page that it is filled in from."""
    dialog.open()
    if citing and (parent := dialog.parentWidget()):
        dialog.move(parent.window().mapToGlobal(QPoint(14, 0)).x(), dialog.y())


class CiteBox(CheckBox):
    """Whether what a dialog saves will cite the page on show."""

    def __init__(self, citing: Citation | None) -> None:
        super().__init__("")
        self._citing = citing
        self.offer(None)

    def offer(self, cited: Citation | None) -> None:
        """`cited` is the page that the entry cites already. It is replaced only if the user asks for that."""
        new = self._citing
        if new and cited:
            self.setText(tr("Cite {page} in place of {old}", page=new.message, old=cited.message))
        elif new:
            self.setText(tr("Cite {page}", page=new.message))
        self.setAccessibleName(self.text())
        self.setChecked(cited is None)
        # Showing a widget that has no parent yet would flash a window of its own.
        if new in (None, cited) or self.parentWidget():
            self.setHidden(new in (None, cited))

    @property
    def citation(self) -> Citation | None:
        return self._citing if self.isChecked() else None
