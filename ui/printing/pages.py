"""A document on numbered pages, each with its running head and foot.

`GalleyRun` puts the document's galleys end to end as one column, `paginate` chooses where to cut that column, and
`Pages` draws the result. All lengths are in the galley's dots.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from PySide6.QtCore import QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPainter, QPen

from criteria.base.messages import tr
from screener.base.progress import Progress, counted, unwatched
from screener.reports.document import Document, Paper
from ui.printing.fonts import missing_characters, missing_font_warning, paper_font, spelled_out, with_proper_units
from ui.printing.galley import DOTS_PER_INCH, Galley, Piece, Strip

POINT = DOTS_PER_INCH / 72

PAGE_SIZES = {Paper.A4: QPageSize.PageSizeId.A4, Paper.LETTER: QPageSize.PageSizeId.Letter}
# The left margin leaves room for a binder's holes.
_MARGINS = QMarginsF(50, 30, 36, 28) * POINT
_HEAD, _FOOT = 38 * POINT, 20 * POINT
_LEFT, _RIGHT, _CENTER = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter
# Neighboring lines overlap by a rounding error.
_LINE_OVERLAP = 1.5
_ROUNDING = 0.01


def paginate(pieces: Iterable[Piece], room: float, lines_in: Callable[[Strip], list[Strip]]) -> list[list[Strip]]:
    """Returns the strips that make up each page. A piece is split only if it is taller than a page."""
    pages: list[list[Strip]] = []
    limit = 0.0
    for (top, bottom), _, heading in _joined(pieces):
        room_below_heading = room - (heading.height if heading and heading.height < room / 2 else 0)
        is_split_anyway = bottom - top > room_below_heading and limit - top > room / 4
        needs_page = not pages or (bottom > limit and not is_split_anyway)
        lines: list[Strip] = []
        while True:
            if needs_page:
                repeated = [heading] if heading and room_below_heading < room else []
                pages.append([*repeated, Strip(top, top)])
                limit = top + room_below_heading
            if bottom <= limit:
                break
            lines = lines or lines_in(Strip(top, bottom))
            end, top = _cut(lines, Strip(top, limit))
            pages[-1][-1] = pages[-1][-1]._replace(bottom=end)
            needs_page = True
        pages[-1][-1] = pages[-1][-1]._replace(bottom=bottom)
    return pages or [[]]


def _joined(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Makes one piece of each heading and what follows it, so that no heading is left at the foot of a page."""
    held: Piece | None = None
    for piece in pieces:
        held = held._replace(strip=Strip(held.strip.top, piece.strip.bottom)) if held else piece
        if not piece.stays_with_next:
            yield held
            held = None
    if held:
        yield held


class _PageBreak(NamedTuple):
    end: float
    next_start: float


def _cut(lines: list[Strip], room: Strip) -> _PageBreak:
    """Chooses where to break a piece that is too tall for the page.

    The best place is between two lines in all of a row's cells at once. If there is no such place, the two pages
    overlap a little, so that each line is whole on at least one of them.
    """

    def crossing(y: float) -> list[float]:
        return [line.top for line in lines if line.top + _LINE_OVERLAP < y < line.bottom - _LINE_OVERLAP]

    middle = room.top + room.height / 2
    for y in sorted((line.bottom for line in lines if middle < line.bottom <= room.bottom), reverse=True):
        if not crossing(y):
            return _PageBreak(y, y)
    return _PageBreak(room.bottom, max(middle, min(crossing(room.bottom), default=room.bottom)))


class GalleyRun:
    """Galleys end to end, so that a long table can be set a few rows at a time and still reads as one."""

    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._galleys: list[Galley] = []
        self._starts: list[float] = []  # Where each galley takes over from the one before.
        self._shifts: list[float] = []  # What to add to a position in each galley to get its position in the run.

    def add(self, galley: Galley) -> None:
        """Each galley after the first must hold more rows of the table that the run ends with."""
        pieces = list(galley.pieces())
        start = shift = 0.0
        if self._galleys:
            start, heading = self.pieces[-1].strip.bottom, self.pieces[-1].heading
            shift = start - pieces[0].strip.top
            pieces = [piece._replace(strip=piece.strip.moved(shift), heading=heading) for piece in pieces]
        self.pieces += pieces
        self._galleys.append(galley)
        self._starts.append(start)
        self._shifts.append(shift)

    def lines(self, strip: Strip) -> list[Strip]:
        """The lines of text that lie in a strip."""
        return [line.moved(shift) for galley, own, shift in self._parts(strip) for line in galley.lines(own)]

    def paint(self, painter: QPainter, strip: Strip) -> None:
        """Draw a strip at the painter's origin, and move the origin to its foot."""
        for galley, own, _ in self._parts(strip):
            galley.paint(painter, own)
            painter.translate(0, own.height)

    def _parts(self, strip: Strip) -> Iterator[tuple[Galley, Strip, float]]:
        top, index = strip.top, max(0, bisect_right(self._starts, strip.top) - 1)
        while top < strip.bottom:
            bottom = min([strip.bottom, *self._starts[index + 1 : index + 2]])
            if bottom - top > _ROUNDING:
                yield self._galleys[index], Strip(top, bottom).moved(-self._shifts[index]), self._shifts[index]
            top, index = bottom, index + 1


def local_paper() -> Paper:
    country = QLocale.Country
    letter = (country.UnitedStates, country.Canada, country.Mexico, country.Philippines, country.PuertoRico)
    return Paper.LETTER if QLocale.system().territory() in letter else Paper.A4


class Pages:
    def __init__(
        self, document: Document, paper: Paper, earlier: "Pages | None" = None, progress: Progress = unwatched
    ) -> None:
        """A long log takes seconds to lay out, so `earlier` lends its layout of whatever has not changed."""
        self.document = document
        way = QPageLayout.Orientation.Landscape if document.is_landscape else QPageLayout.Orientation.Portrait
        self.layout = QPageLayout(QPageSize(PAGE_SIZES[paper]), way, QMarginsF())
        self.size: QSizeF = self.layout.fullRect(QPageLayout.Unit.Point).size() * POINT
        self._frame = QRectF(0, 0, self.size.width(), self.size.height()).marginsRemoved(_MARGINS)
        self._body = self._frame.adjusted(0, _HEAD, 0, -_FOOT)
        head_and_foot = (document.title, document.subtitle, document.mark, str(document.stamp))
        self.characters = set[str]().union(*head_and_foot, *document.images.values())
        self._galleys: dict[object, Galley] = {}
        self._column = self._set(earlier._galleys if earlier else {}, progress)
        self._strips = paginate(self._column.pieces, self._body.height(), self._column.lines)
        self.warning = missing_font_warning(missing_characters(self.characters))

    def _set(self, lent: dict[object, Galley], progress: Progress) -> GalleyRun:
        document, column = self.document, GalleyRun()
        width, height = self._body.width(), self._body.height()
        images = {name: spelled_out(picture) for name, picture in document.images.items()}
        parts = (lambda: document.html, *document.sequels)
        for part in counted(parts, tr("Laying out the parts"), progress):
            html = with_proper_units(part()) if document.has_proper_units else part()
            self.characters.update(html)
            content = (width, height, html, *images.items())
            galley = lent.get(content) or Galley(spelled_out(html), images, width, tallest_picture=height * 0.8)
            self._galleys[content] = galley
            column.add(galley)
        return column

    def __len__(self) -> int:
        return len(self._strips)

    def paint(self, painter: QPainter, index: int, sheet: QRectF) -> None:
        """Draw one page to fit `sheet`, which is in the painter's own units."""
        painter.save()
        painter.translate(sheet.topLeft())
        scale = min(sheet.width() / self.size.width(), sheet.height() / self.size.height())
        painter.scale(scale, scale)
        painter.setPen(QPen(Qt.GlobalColor.black, 0.7 * POINT))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        self._paint_head(painter)
        painter.save()
        painter.translate(self._body.topLeft())
        for strip in self._strips[index]:
            self._column.paint(painter, strip)
        painter.restore()
        self._paint_foot(painter, index)
        painter.restore()

    def _paint_head(self, painter: QPainter) -> None:
        document, frame = self.document, self._frame
        right = frame.right()
        for mark in filter(None, (spelled_out(document.mark), tr("PRACTICE") if document.stamp.is_practice else "")):
            painter.setFont(_font(11, bold=True))
            width = painter.fontMetrics().horizontalAdvance(mark) + 16 * POINT
            box = QRectF(right - width, frame.top() + 2 * POINT, width, 20 * POINT)
            painter.drawRect(box)
            _write(painter, box, mark, _CENTER, 11, bold=True)
            right = box.left() - 6 * POINT
        line = QRectF(frame.left(), frame.top(), right - frame.left(), 14 * POINT)
        _write(painter, line, document.title, _LEFT, 10.5, bold=True)
        _write(painter, line.translated(0, 13 * POINT), document.subtitle, _LEFT, 8)
        rule = frame.translated(0, 29 * POINT)
        painter.drawLine(rule.topLeft(), rule.topRight())

    def _paint_foot(self, painter: QPainter, index: int) -> None:
        line = QRectF(self._frame.left(), self._frame.bottom() - 13 * POINT, self._frame.width(), 13 * POINT)
        painter.drawLine(line.topLeft(), line.topRight())
        _write(painter, line.adjusted(0, 0, -60 * POINT, 0), str(self.document.stamp), _LEFT, 7)
        _write(painter, line, tr("Page {page} of {pages}", page=index + 1, pages=len(self)), _RIGHT, 7)
        if notice := self.document.stamp.practice_notice:
            _write(painter, line.translated(0, 9 * POINT), notice, _LEFT, 7, bold=True)


def _font(points: float, *, bold: bool = False) -> QFont:
    font = paper_font()
    font.setPixelSize(round(points * POINT))
    font.setBold(bold)
    return font


def _write(
    painter: QPainter, box: QRectF, text: str, align: Qt.AlignmentFlag, points: float, *, bold: bool = False
) -> None:
    """Writes one line. If it is too long, the type is made smaller, and as a last resort its middle is left out."""
    text = " ".join(spelled_out(text).split())
    painter.setFont(_font(points, bold=bold))
    if (width := painter.fontMetrics().horizontalAdvance(text)) > box.width():
        painter.setFont(_font(max(5.5, points * box.width() / width - 0.25), bold=bold))
        text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(box.width()))
    painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, text)
