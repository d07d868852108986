"""Drawing pages into a PDF, or onto a printer."""

import re
from collections.abc import Iterable
from contextlib import closing

from PySide6.QtCore import QBuffer, QIODevice, QRectF
from PySide6.QtGui import QPagedPaintDevice, QPageLayout, QPainter, QPdfWriter
from PySide6.QtPrintSupport import QPrinter

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.progress import Progress, counted, unwatched
from screener.reports.document import Paper
from ui.printing.fonts import radicals_drawn_alike
from ui.printing.galley import DOTS_PER_INCH
from ui.printing.pages import PAGE_SIZES, Pages


class PdfBook:
    """One PDF of any number of documents, each of which numbers its own pages.

    It is built in memory and kept in parts, since copying or searching a large one in one go would freeze the window.
    """

    def __init__(self, title: str) -> None:
        self._buffer = QBuffer()
        self._buffer.open(QIODevice.OpenModeFlag.WriteOnly)
        self._writer = QPdfWriter(self._buffer)
        self._writer.setResolution(DOTS_PER_INCH)
        self._writer.setCreator("Screener")
        self._writer.setTitle(title)
        self._painter = QPainter()
        self._characters: set[str] = set()
        self.parts: list[bytes] = []
        self.warnings: list[str] = []

    def add(self, pages: Pages, progress: Progress) -> None:
        """Portrait and landscape documents can be mixed."""
        self._characters |= pages.characters
        if pages.warning and pages.warning not in self.warnings:
            self.warnings.append(pages.warning)
        self._writer.setPageLayout(pages.layout)
        for index in counted(range(len(pages)), tr("Drawing the pages"), progress):
            if self._painter.isActive():
                self._writer.newPage()
            else:
                self._painter.begin(self._writer)
            pages.paint(self._painter, index, _sheet(self._writer))
            self.parts.append(self._take_written())

    def close(self) -> None:
        """Completes `parts`. The fonts are written last, so only the last part needs mending."""
        if self._painter.isActive():
            self._painter.end()
            meant = {"\t": " ", **radicals_drawn_alike(self._characters)}
            self.parts.append(_with_true_text(self._take_written(), meant))

    def _take_written(self) -> bytes:
        written = bytes(self._buffer.data().data())
        self._buffer.seek(0)
        self._buffer.buffer().clear()
        return written


def pdf_bytes(pages: Pages, progress: Progress = unwatched) -> bytes:
    with closing(PdfBook(pages.document.title)) as book:
        book.add(pages, progress)
    return b"".join(book.parts)


def _with_true_text(pdf: bytes, meant: dict[str, str]) -> bytes:
    """Mend the table from glyphs to characters, by which a reader searches and copies.

    Qt lists the lowest code that has each glyph: a tab for the space, and a dictionary radical for 文 or 黄.
    Each code is swapped for one of the same length, so every offset in the file stays true.
    """

    def mended(codes: re.Match[bytes]) -> bytes:
        listed = codes[0]
        for wrong, right in meant.items():
            listed = listed.replace(b"<%04X>" % ord(wrong), b"<%04X>" % ord(right))
        return listed

    return re.sub(rb"(?<=> )\[(?:<[0-9A-F]{4}>\s*)+\]", mended, pdf)


def prepare_printer(printer: QPrinter, pages: Pages) -> None:
    printer.setCreator("Screener")
    printer.setDocName(pages.document.title)
    printer.setPageSize(pages.layout.pageSize())
    printer.setPageOrientation(pages.layout.orientation())


def paper_of(printer: QPrinter) -> Paper | None:
    """None if it is neither A4 nor Letter. The pages are then scaled to fit."""
    return next((paper for paper, size in PAGE_SIZES.items() if size == printer.pageLayout().pageSize().id()), None)


def print_pages(printer: QPrinter, pages: Pages, progress: Progress) -> None:
    """Prints the range of pages, in the order and number of copies, that the print dialog has set on `printer`."""
    ranges = printer.pageRanges()
    indexes = [index for index in range(len(pages)) if ranges.isEmpty() or ranges.contains(index + 1)]
    if not indexes:
        cause = tr("The chosen pages are not in this document.")
        raise InputError(cause, tr("Choose from 1 to {last}.", last=len(pages)))
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        indexes.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    printer.setFullPage(True)
    _paint(printer, ((pages, index) for index in counted(indexes * copies, tr("Drawing the pages"), progress)))


def _paint(device: QPagedPaintDevice, sheets: Iterable[tuple[Pages, int]]) -> None:
    failure = InputError(tr("The printer did not take the pages."), tr("Check the printer, or save a PDF instead."))
    painter = QPainter()
    if not painter.begin(device):
        raise failure
    try:
        sheet = _sheet(device)
        for count, (pages, index) in enumerate(sheets):
            if count and not device.newPage():
                raise failure
            pages.paint(painter, index, sheet)
    finally:
        is_finished = painter.end()
    if not is_finished:
        raise failure


def _sheet(device: QPagedPaintDevice) -> QRectF:
    inches = device.pageLayout().fullRect(QPageLayout.Unit.Point).size() / 72
    return QRectF(0, 0, inches.width() * device.logicalDpiX(), inches.height() * device.logicalDpiY())
