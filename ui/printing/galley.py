"""HTML set as one long column, from which pages are cut.

Qt can make pages itself, but it splits a table's row wherever the page ends, and can leave a heading alone at the foot.
So a galley only reports where its paragraphs and rows lie, and draws whichever strip of itself it is asked for.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from PySide6.QtCore import QByteArray, QMarginsF, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QGuiApplication,
    QImage,
    QPainter,
    QPalette,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextOption,
    QTextTable,
)
from PySide6.QtSvg import QSvgRenderer

from ui.printing.fonts import paper_font

# Everything is measured in these dots, whatever it is drawn on, so the preview breaks lines as the printer does.
DOTS_PER_INCH = 288
_METERS_PER_INCH = 0.0254
_RULE_ALLOWANCE = 3.0  # The rule between two rows of a table reaches this far into each.
# Qt ignores a heading's font-size, and takes 1.5 times this for <h2> and 1.2 times for <h3>.
_HEADING_BASE_POINTS = 7.0
# A line must not break inside 03-Apr-2026. The word joiner prevents that, and leaves no trace in the PDF.
_DATE_IN_TEXT = re.compile(r"\b(\d\d-)([A-Z][a-z]{2}-)(?=\d{4})(?![^<>]{0,200}>)")


class Strip(NamedTuple):
    """A stretch of the galley, across its whole width."""

    top: float
    bottom: float

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def moved(self, down: float) -> "Strip":
        return Strip(self.top + down, self.bottom + down)


class Piece(NamedTuple):
    """A paragraph or a table's row. `heading` is repeated above it if it starts a page."""

    strip: Strip
    stays_with_next: bool = False
    heading: Strip | None = None


class _EmbeddedSvg(NamedTuple):
    block: QTextBlock
    renderer: QSvgRenderer


class _SealedDocument(QTextDocument):
    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """No file is ever loaded. Each picture is a blank, which is drawn over later so that it stays a vector."""
        blank = QImage(1, 1, QImage.Format.Format_RGB32)
        blank.fill(Qt.GlobalColor.white)
        return blank


def _is_footnote(table: QTextTable, row: int) -> bool:
    """Such a row has a blank cell and then one across the rest. It speaks of the row above, and stays with it."""
    first = table.cellAt(row, 0)
    is_across = table.columns() > 2 and table.cellAt(row, 1).columnSpan() == table.columns() - 1
    return is_across and first.firstPosition() == first.lastPosition()


class Galley:
    def __init__(self, html: str, images: Mapping[str, str], width: float, tallest_picture: float):
        self._width = width
        self._ruler = QImage(1, 1, QImage.Format.Format_Mono)
        self._ruler.setDotsPerMeterX(round(DOTS_PER_INCH / _METERS_PER_INCH))
        self._ruler.setDotsPerMeterY(round(DOTS_PER_INCH / _METERS_PER_INCH))
        self._dots_per_pixel = DOTS_PER_INCH / round(QGuiApplication.primaryScreen().logicalDotsPerInchY())
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        self._text = _SealedDocument()
        self._text.setUndoRedoEnabled(False)
        self._text.setLayoutEnabled(False)
        self._text.setDefaultTextOption(option)
        font = paper_font()
        font.setPointSizeF(_HEADING_BASE_POINTS)
        self._text.setDefaultFont(font)
        self._text.setDocumentMargin(0)
        self._layout = self._text.documentLayout()
        self._layout.setPaintDevice(self._ruler)
        self._text.setHtml(_DATE_IN_TEXT.sub("\\1\u2060\\2\u2060", html))
        self._pictures = self._make_room_for(images, tallest_picture)
        self._text.setTextWidth(width)
        self._text.setLayoutEnabled(True)
        self._text.size()  # Layout is lazy until the size is asked for.

    def _make_room_for(self, images: Mapping[str, str], tallest: float) -> list[_EmbeddedSvg]:
        pictures = []
        cursor = QTextCursor(self._text)
        while images and not (cursor := self._text.find("\ufffc", cursor)).isNull():
            image = cursor.charFormat().toImageFormat()
            renderer = QSvgRenderer(QByteArray(images[image.name()].encode()))
            renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
            size = renderer.viewBoxF().size().scaled(self._width, tallest, Qt.AspectRatioMode.KeepAspectRatio)
            image.setWidth(1)
            image.setHeight(size.height() / self._dots_per_pixel)
            cursor.setCharFormat(image)
            pictures.append(_EmbeddedSvg(cursor.block(), renderer))
        return pictures

    def pieces(self) -> Iterator[Piece]:
        """The paragraphs and table rows, in order."""
        part = self._text.rootFrame().begin()
        while not part.atEnd():
            if isinstance(table := part.currentFrame(), QTextTable):
                yield from self._rows(table)
            elif (block := part.currentBlock()).text():
                box = self._layout.blockBoundingRect(block)
                yield Piece(Strip(box.top(), box.bottom()), stays_with_next=block.blockFormat().headingLevel() > 0)
            part += 1

    def _rows(self, table: QTextTable) -> Iterator[Piece]:
        tops = [self._row_top(table, row) for row in range(table.rows())]
        # Only the frame's height can be used: Qt adds the first cell's offset to its position.
        margins = (table.format().topMargin() + table.format().bottomMargin()) * self._dots_per_pixel
        edges = [*tops, tops[0] + self._layout.frameBoundingRect(table).height() - margins]
        heading_rows = table.format().headerRowCount()
        heading = Strip(edges[0], edges[heading_rows]) if heading_rows else None
        for row in range(table.rows()):
            is_band = table.columns() > 1 and table.cellAt(row, 0).columnSpan() == table.columns()
            is_joined = row + 1 < table.rows() and (is_band or _is_footnote(table, row + 1))
            yield Piece(
                Strip(edges[row], edges[row + 1]),
                stays_with_next=row < heading_rows or is_joined,
                heading=heading if row >= heading_rows else None,
            )

    def _row_top(self, table: QTextTable, row: int) -> float:
        cell = table.cellAt(row, 0)
        style = cell.format().toTableCellFormat()
        inset = (style.topPadding() + style.topBorder()) * self._dots_per_pixel
        return self._layout.blockBoundingRect(cell.firstCursorPosition().block()).top() - inset

    def lines(self, strip: Strip) -> list[Strip]:
        """The lines of text that lie in a strip."""
        lines = []
        block = self._text.begin()
        while block.isValid():
            box, layout = self._layout.blockBoundingRect(block), block.layout()
            if box.top() < strip.bottom and box.bottom() > strip.top:
                own = (layout.lineAt(number) for number in range(layout.lineCount()))
                lines += [Strip(box.top() + line.y(), box.top() + line.y() + line.height()) for line in own]
            block = block.next()
        return lines

    def paint(self, painter: QPainter, strip: Strip) -> None:
        """Draw a strip with its top left corner at the painter's origin."""
        area = QRectF(0, strip.top, self._width, strip.height)
        context = QAbstractTextDocumentLayout.PaintContext()
        # Qt is asked to draw a little less than the strip. Otherwise the text of the neighboring rows would get into
        # the PDF too, invisible but found by a search.
        context.clip = area.adjusted(0, _RULE_ALLOWANCE, 0, -_RULE_ALLOWANCE)
        context.palette = QPalette(Qt.GlobalColor.white, Qt.GlobalColor.white)
        painter.save()
        painter.translate(0, -strip.top)
        painter.setClipRect(area.marginsAdded(QMarginsF() + _RULE_ALLOWANCE), Qt.ClipOperation.IntersectClip)
        self._layout.draw(painter, context)
        for block, renderer in self._pictures:
            box = self._layout.blockBoundingRect(block)
            if strip.top <= box.center().y() < strip.bottom:
                renderer.render(painter, QRectF(0, box.top(), self._width, box.height()))
        painter.restore()
