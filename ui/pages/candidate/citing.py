"""The controls by which a value's citation is seen, followed and chosen."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDialog, QVBoxLayout, QWidget

from criteria.base.citations import Citation
from criteria.base.messages import tr
from ui.kit.widgets.choosers import CheckBox
from ui.kit.widgets.layouts import clear, row
from ui.kit.widgets.text import Button
from ui.pages.candidate.record import OpenRecord


def short_name(cited: Citation) -> str:
    return tr("Doc. {document}, p. {page}", document=str(cited.document), page=str(cited.page))


class SourceLinks(QVBoxLayout):
    """A link to each page that is cited. It is only a layout, so a value that cites nothing costs no widget."""

    def __init__(self) -> None:
        super().__init__()
        self.setSpacing(0)
        self._cited: list[tuple[Citation, bool]] = []

    def show_citations(self, record: OpenRecord, subject: str, citations: Sequence[Citation | None]) -> None:
        cited = [(each, record.is_on_file(each)) for each in dict.fromkeys(filter(None, citations))]
        if cited != self._cited:
            self._cited = cited
            clear(self)
            for each, is_on_file in cited:
                words = short_name(each) if is_on_file else tr("Doc. {document} is gone", document=str(each.document))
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


class CiteBox(QWidget):
    """Whether what a dialog saves will cite the page on show. A dialog blocks the page, so this turns it too."""

    def __init__(self, record: OpenRecord | None) -> None:
        super().__init__()
        self._record, self.box = record, CheckBox("", checked=True)
        self._cited: Citation | None = None
        self.setLayout(line := row(self.box, None))
        if record:
            record.citing_changed.connect(self._show)
            for words, keys, way in ((tr("‹ Read back"), "Alt+PgUp", -1), (tr("Read on ›"), "Alt+PgDown", 1)):
                line.addWidget(button := Button(words, partial(record.reading_on.emit, way), "link"))
                button.give_shortcut(keys)
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._show()

    def offer(self, cited: Citation | None) -> None:
        """`cited` is the page that the entry cites already. It is replaced only if the user asks for that."""
        self._cited = cited
        self.box.setChecked(cited is None)
        self._show()

    def _show(self) -> None:
        new, cited = self._on_show, self._cited
        if new and cited:
            self.box.setText(tr("Cite {page} in place of {old}", page=new.message, old=cited.message))
        elif new:
            self.box.setText(tr("Cite {page}", page=new.message))
        self.box.setAccessibleName(self.box.text())
        self.box.setHidden(new == cited)
        # Showing a widget that has no parent yet would flash a window of its own.
        if new is None or self.parentWidget():
            self.setHidden(new is None)

    @property
    def _on_show(self) -> Citation | None:
        return self._record.citing if self._record else None

    @property
    def citation(self) -> Citation | None:
        return self._on_show if self.box.isChecked() else None
