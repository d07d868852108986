"""The dialog that shows a document as it will print, and prints or saves it."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, Literal

from PySide6.QtCore import QRectF, QSignalBlocker, QSizeF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QResizeEvent, QShortcut
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QAbstractScrollArea, QComboBox, QDialog, QWidget

from criteria.base.messages import Message, tr, trn
from screener.base.progress import Cancelled, Progress
from screener.reports.document import Document, Paper
from screener.store.saving import check_target, save_report
from screener.workspace import Workspace
from ui.kit.dialogs.waiting import Wait, saving
from ui.kit.theme import Tone, colors
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.panels import Banner
from ui.kit.widgets.text import Button, Label
from ui.printing.output import paper_of, pdf_bytes, prepare_printer, print_pages
from ui.printing.pages import Pages, local_paper
from ui.printing.save_dialog import SaveDialog

GAP = 16
LINE_STEP = 48
SMALLEST, LARGEST, ZOOM_STEP = 0.4, 3.0, 1.25

Output = Literal["print", "export"]
AuditOutput = Callable[[Output, Document], None]


def auditing(workspace: Workspace, what: Message | None = None, **about: Any) -> AuditOutput:
    """For a preview's `audit`. Without `what`, the trail gets the document's own description."""

    def audit(output: Output, document: Document) -> None:
        record = workspace.outputs.record_print if output == "print" else workspace.outputs.record_export
        record(what or document.description, **about)

    return audit


class PrintedPages(QAbstractScrollArea):
    """The pages, one below the other. Only those in sight are drawn, so a long log scrolls as quickly as a short."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Preview of the pages"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.pages: Pages | None = None
        self._zoom = 1.0  # The width of a page, as a fraction of the width of the view.

    def show_pages(self, pages: Pages | None) -> None:
        self.pages = pages
        self._fit()

    def zoom_by(self, factor: float) -> None:
        self._zoom = min(LARGEST, max(SMALLEST, self._zoom * factor))
        self._fit()

    def _sheet_size(self, pages: Pages) -> QSizeF:
        return pages.size * (max(self.viewport().width() - 2 * GAP, GAP) * self._zoom / pages.size.width())

    def _fit(self) -> None:
        sheet, count = (self._sheet_size(self.pages), len(self.pages)) if self.pages else (QSizeF(0, 0), 0)
        for bar, whole, seen in (
            (self.verticalScrollBar(), count * (sheet.height() + GAP) + GAP, self.viewport().height()),
            (self.horizontalScrollBar(), sheet.width() + 2 * GAP, self.viewport().width()),
        ):
            place = bar.value() / bar.maximum() if bar.maximum() else 0
            bar.setRange(0, max(0, round(whole - seen)))
            bar.setPageStep(seen)
            bar.setSingleStep(LINE_STEP)
            bar.setValue(round(place * bar.maximum()))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            bar = self.verticalScrollBar()
            bar.setValue(bar.maximum() if event.key() == Qt.Key.Key_End else 0)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), QColor(colors().border))
            if self.pages is None:
                return
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            size, scrolled = self._sheet_size(self.pages), self.verticalScrollBar().value()
            left = max(GAP, (self.viewport().width() - size.width()) / 2) - self.horizontalScrollBar().value()
            pitch = size.height() + GAP
            last = min(len(self.pages) - 1, int((scrolled + self.viewport().height()) / pitch))
            for index in range(int(scrolled / pitch), last + 1):
                sheet = QRectF(left, GAP + index * pitch - scrolled, size.width(), size.height())
                painter.fillRect(sheet, Qt.GlobalColor.white)
                self.pages.paint(painter, index, sheet)


class PreviewDialog(QDialog):
    """`copies` has a label for each version of the document that can be chosen, and a function that makes it.

    The chosen one is made again for each output, so that its stamp is of that moment. `audit` is called first with
    the kind of output and the document: if it raises, nothing leaves.
    """

    _last_paper: Paper | None = None

    def __init__(
        self,
        parent: QWidget,
        title: str,
        copies: Mapping[str, Callable[[], Document]],
        audit: AuditOutput | None = None,
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self._copies, self._audit = copies, audit
        self._shown: dict[QComboBox, int] = {}  # What was chosen in each box for the pages that are on show.
        self.copy = _choice(tr("Copy"), {label: label for label in copies})
        self.paper = _choice(tr("Paper"), {tr("A4"): Paper.A4.value, tr("Letter"): Paper.LETTER.value})
        self.paper.setCurrentIndex(self.paper.findData((PreviewDialog._last_paper or local_paper()).value))
        self.view, self.count = PrintedPages(), Label(role="muted")
        self.font_warning, self.message = Banner(), Banner()
        self.save_button = Button(tr("Save as PDF…"), self._ask_for_file)
        self.print_button = Button(tr("Print…"), self._ask_for_printer, "primary")
        self._lay_out(title)
        for keys, action in (
            (QKeySequence.StandardKey.Print, self.print_button.click),
            (QKeySequence.StandardKey.Save, self.save_button.click),
        ):
            QShortcut(keys, self).activated.connect(action)
        self.copy.currentIndexChanged.connect(self._refresh)
        self.paper.currentIndexChanged.connect(self._refresh)
        self._refresh()

    def open(self) -> None:
        """If the user stopped the first layout, there is nothing to show, and the dialog does not open."""
        if self._shown:
            super().open()
        else:
            self.deleteLater()

    def _lay_out(self, title: str) -> None:
        zoom_out = Button(tr("Zoom out"), partial(self.view.zoom_by, 1 / ZOOM_STEP))
        zoom_in = Button(tr("Zoom in"), partial(self.view.zoom_by, ZOOM_STEP))
        zoom_out.setShortcut(QKeySequence.StandardKey.ZoomOut)
        zoom_in.setShortcut(QKeySequence.StandardKey.ZoomIn)
        top = row(Label(title, "heading"), None, self.copy, self.paper, zoom_out, zoom_in)
        bottom = row(self.count, None, Button(tr("Close"), self.reject), self.save_button, self.print_button)
        self.setLayout(column(top, self.font_warning, (self.view, 1), self.message, bottom, spacing=10, margin=14))
        self.copy.setVisible(len(self._copies) > 1)
        screen = self.screen().availableGeometry()
        self.resize(min(1000, screen.width() - 60), min(1000, screen.height() - 70))
        self.view.setFocus()

    def _wait(self, title: str, *, can_stop: bool = True) -> Wait:
        return Wait(self if self._shown else self.parentWidget() or self, title, can_stop=can_stop)

    def _make_pages(self, progress: Progress, paper: Paper | None = None) -> Pages:
        document = self._copies[self.copy.currentText()]()
        return Pages(document, paper or Paper(self.paper.currentData()), self.view.pages, progress)

    def _refresh(self) -> None:
        pages = None
        try:
            with self.message.reporting(), self._wait(tr("Preparing the preview")) as wait:
                pages = self._make_pages(wait)
        except Cancelled:
            for box, index in self._shown.items():
                with QSignalBlocker(box):
                    box.setCurrentIndex(index)
            return
        self._shown = {box: box.currentIndex() for box in (self.copy, self.paper)}
        PreviewDialog._last_paper = Paper(self.paper.currentData())
        self.view.show_pages(pages)
        self.font_warning.say(pages.warning if pages else "", Tone.MISSING)
        self.count.setText(trn("{count} page", "{count} pages", len(pages or ())))
        self.save_button.setEnabled(pages is not None)
        self.print_button.setEnabled(pages is not None)

    def _ask_for_file(self) -> None:
        if pages := self.view.pages:
            SaveDialog(self, f"{pages.document.file_stem}.pdf", tr("PDF"), self.save_as).open()

    def save_as(self, path: Path) -> None:
        with saving(self.message), self._wait(tr("Saving the PDF")) as wait:
            check_target(path, ".pdf")
            pages = self._make_pages(wait)
            content = pdf_bytes(pages, wait)
            self._record("export", pages)
            save_report(path, ".pdf", content)
            self.message.say(tr("Saved as {file}", file=path), Tone.GOOD)

    def _ask_for_printer(self) -> None:
        if pages := self.view.pages:
            self._printer = QPrinter(QPrinter.PrinterMode.HighResolution)
            prepare_printer(self._printer, pages)
            dialog = QPrintDialog(self._printer, self)
            dialog.setMinMax(1, len(pages))
            dialog.accepted.connect(self._printer_chosen)
            dialog.finished.connect(dialog.deleteLater)
            QDialog.open(dialog)  # QPrintDialog's own `open` needs the name of a slot.

    def _printer_chosen(self) -> None:
        self.print_on(self._printer)

    def print_on(self, printer: QPrinter) -> None:
        # Printing cannot be stopped. Not every system can cancel a job, and half a log could be taken for a whole one.
        with self.message.reporting(), self._wait(tr("Printing"), can_stop=False) as wait:
            pages = self._make_pages(wait, paper_of(printer))
            self._record("print", pages)
            print_pages(printer, pages, wait)
            self.message.say(tr("Sent to the printer."), Tone.GOOD)

    def _record(self, output: Output, pages: Pages) -> None:
        if self._audit:
            self._audit(output, pages.document)


def _choice(name: str, options: Mapping[str, str]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    for label, value in options.items():
        box.addItem(label, value)
    return box
