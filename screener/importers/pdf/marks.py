"""What is drawn on a page, as plain values. Lengths are in points, with the text upright and y growing downwards."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from criteria.base.messages import msg
from screener.documents.pages import Spot


class Flaw(Enum):
    """A reason not to trust what seems to be printed."""

    STRUCK = msg("Something in its row is struck out.")
    ANNOTATED = msg("Someone has marked its row or written beside it.")
    OVERPRINTED = msg("Some text in its row is printed over other text.")
    CUT_OFF = msg("Some text in its row is cut off or covered.")
    UNMAPPED = msg("Its row has a character that the file draws but does not name.")
    ASTRAY = msg("It is not clear which column some text in its row belongs to.")
    UNHEADED = msg("The headings of its table are not understood.")
    RUN_ON = msg("It is not clear where its row begins and ends.")
    NAME_RUNS_ON = msg("The line above or below it may be a part of its name.")
    RAISED = msg("The raised figure after its value may be a power or a footnote.")


class PageBox(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["PageBox"]) -> "PageBox":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@dataclass(slots=True)
class Run:
    """Text on one baseline: a character at first, and later a word."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    order: int  # When it was drawn. Programs draw a cell whole, which tells its second line from the next row.
    is_bold: bool = False
    is_shown: bool = True
    is_spaced: bool = False  # A space character follows it.
    flaw: Flaw | None = None

    @property
    def box(self) -> PageBox:
        return PageBox(self.left, self.baseline - 0.85 * self.size, self.right, self.baseline + 0.22 * self.size)

    @property
    def middle(self) -> tuple[float, float]:
        return (self.left + self.right) / 2, self.baseline - 0.35 * self.size


class Stroke(NamedTuple):
    """A straight line, or one side of a shaded area. It starts at its left end."""

    x0: float
    y0: float
    x1: float
    y1: float
    is_inked: bool = True  # The side of a shaded area parts two cells, but cannot strike anything out.

    @property
    def is_level(self) -> bool:
        return abs(self.y1 - self.y0) < 1 <= self.x1 - self.x0

    @property
    def is_upright(self) -> bool:
        return self.x1 - self.x0 < 1 <= abs(self.y1 - self.y0)


@dataclass(eq=False)
class DrawnPage:
    number: int
    characters: list[Run]
    strokes: list[Stroke]
    asides: list[str]  # Watermarks, stamps and notes. They are no part of a table, but may say "preliminary".
    spot_of: Callable[[PageBox], Spot]
    has_ink: bool
    is_mostly_picture: bool
