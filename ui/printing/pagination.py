"""Where the pages break."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

# Neighboring lines overlap by a rounding error.
_LINE_OVERLAP = 1.5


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


def paginate(pieces: Iterable[Piece], room: float, lines_in: Callable[[Strip], list[Strip]]) -> list[list[Strip]]:
    """The strips of each page. Only a piece that is taller than a page is split."""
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
    held: Piece | None = None
    for piece in pieces:
        held = held._replace(strip=Strip(held.strip.top, piece.strip.bottom)) if held else piece
        if not piece.stays_with_next:
            yield held
            held = None
    if held:
        yield held


def _cut(lines: list[Strip], room: Strip) -> tuple[float, float]:
    """Where this page ends and the next begins.

    That is between lines if the columns have such a place. If not, the pages overlap so that each line is whole on one.
    """

    def crossing(y: float) -> list[float]:
        return [line.top for line in lines if line.top + _LINE_OVERLAP < y < line.bottom - _LINE_OVERLAP]

    middle = room.top + room.height / 2
    for y in sorted((line.bottom for line in lines if middle < line.bottom <= room.bottom), reverse=True):
        if not crossing(y):
            return y, y
    return room.bottom, max(middle, min(crossing(room.bottom), default=room.bottom))
