"""A document's galleys end to end, so that a long table is set a few rows at a time and still reads as one."""

from bisect import bisect_right
from collections.abc import Iterator

from PySide6.QtGui import QPainter

from ui.printing.galley import Galley
from ui.printing.pagination import Piece, Strip

_ROUNDING = 0.01


class GalleyRun:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self._galleys: list[Galley] = []
        self._starts: list[float] = []  # Where each galley takes over from the one before.
        self._shifts: list[float] = []  # From a galley's own measure to the column's.

    def add(self, galley: Galley) -> None:
        """Any but the first holds more rows of the table that the column ends with."""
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
