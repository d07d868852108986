"""A surface for drawing shapes and text into an SVG.

Qt draws only SVG Tiny, which has no patterns, no clipping and no text that wraps. So hatching is drawn line by line,
and text is measured and shortened here.
"""

import unicodedata
from collections.abc import Callable
from html import escape

TextWidth = Callable[[str], float]
"""Gives the width of a text, in multiples of the type's size."""

_HATCH_GAP = 5


def estimated_width(text: str) -> float:
    """For when no font can be asked. It errs on the wide side for Arial and similar fonts."""
    return sum(map(_character_width, text))


def _character_width(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw@%…—":
        return 1.0
    if character in " .,:;'()/-fijlrtI":
        return 0.33
    return 0.57 if character.isascii() and not character.isupper() else 0.74


class Canvas:
    def __init__(self, type_size: float, measure: TextWidth) -> None:
        self._type_size, self._measure = type_size, measure
        self._parts: list[str] = []

    def svg(self, width: float, height: float, font: str, *, ground: str = "") -> str:
        family = f' font-family="{escape(font)}"' if font else ""
        under = f'<rect width="{width:.0f}" height="{height:.0f}" fill="{ground}"/>' if ground else ""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" version="1.2" baseProfile="tiny" '
            f'viewBox="0 0 {width:.0f} {height:.0f}"{family}>{under}{"".join(self._parts)}</svg>'
        )

    def width_of(self, text: str) -> float:
        return self._measure(text) * self._type_size

    def shortened(self, text: str, room: float) -> str:
        if self.width_of(text) <= room:
            return text
        text = text[: int(room)]
        while text and self.width_of(text + "…") > room:
            text = text[:-1]
        # A number is dropped whole, because a part of it would read as a different number.
        return (text.rstrip(" .0123456789") or text) + "…"

    def text(self, x: float, middle: float, text: str, fill: str, *, anchor: str = "start", bold: bool = False) -> None:
        # One character that XML forbids would leave the whole picture blank.
        legal = "".join(" " if unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" else c for c in text)
        style = {"font_size": self._type_size, "font_weight": "bold" if bold else "normal", "text_anchor": anchor}
        self._add("text", escape(legal), x=x, y=middle + 0.35 * self._type_size, fill=fill, **style)

    def line(
        self, x1: float, y1: float, x2: float, y2: float, ink: str, width: float = 1, dashed: bool = False
    ) -> None:
        self._add("line", x1=x1, y1=y1, x2=x2, y2=y2, **_stroke(ink, width, dashed))

    def box(self, x1: float, y1: float, x2: float, y2: float, fill: str, ink: str = "", dashed: bool = False) -> None:
        self._add("rect", x=x1, y=y1, width=x2 - x1, height=y2 - y1, fill=fill, **_stroke(ink, 1, dashed))

    def polygon(self, points: list[tuple[float, float]], fill: str, ink: str = "") -> None:
        self._add("polygon", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points), fill=fill, **_stroke(ink, 1.4))

    def hatch(self, x1: float, y1: float, x2: float, y2: float, ink: str, width: float = 1) -> None:
        rise = y2 - y1
        for step in range(1, int((x2 - x1 + rise) / _HATCH_GAP) + 1):
            foot = x1 - rise + step * _HATCH_GAP
            start, end = max(foot, x1), min(foot + rise, x2)
            self.line(start, y2 - (start - foot), end, y2 - (end - foot), ink, width)

    def _add(self, tag: str, content: str = "", /, **attributes: object) -> None:
        written = {name: f"{value:.1f}" if isinstance(value, float) else value for name, value in attributes.items()}
        listed = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in written.items())
        self._parts.append(f"<{tag}{listed}>{content}</{tag}>")


def _stroke(ink: str, width: float, dashed: bool = False) -> dict[str, object]:
    dashes = {"stroke_dasharray": "3,2"} if dashed else {}
    return {"stroke": ink, "stroke_width": width, **dashes} if ink else {}
