"""Shapes and text in SVG Tiny, which has no patterns, clipping or text that wraps."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from criteria.base.messages import tr

TextWidth = Callable[[str], float]
"""The width of a text, in multiples of the type's size."""

_HATCH_GAP = 5


def estimated_width(text: str) -> float:
    """A little more than Arial and its likes need."""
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
        # Half a number would be another number.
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

    def hatch(self, x1: float, y1: float, x2: float, y2: float, ink: str) -> None:
        rise = y2 - y1
        for step in range(1, int((x2 - x1 + rise) / _HATCH_GAP) + 1):
            foot = x1 - rise + step * _HATCH_GAP
            start, end = max(foot, x1), min(foot + rise, x2)
            self.line(start, y2 - (start - foot), end, y2 - (end - foot), ink)

    def _add(self, tag: str, content: str = "", /, **attributes: object) -> None:
        written = {name: f"{value:.1f}" if isinstance(value, float) else value for name, value in attributes.items()}
        listed = "".join(f' {name.replace("_", "-")}="{value}"' for name, value in written.items())
        self._parts.append(f"<{tag}{listed}>{content}</{tag}>")


def _stroke(ink: str, width: float, dashed: bool = False) -> dict[str, object]:
    dashes = {"stroke_dasharray": "3,2"} if dashed else {}
    return {"stroke": ink, "stroke_width": width, **dashes} if ink else {}


# The timeline's marks. Each differs from the others in shape, so that none depends on color.


@dataclass(frozen=True)
class Inks:
    """The defaults are for black-and-white paper."""

    ground: str = "#ffffff"
    band: str = "#f0f0f0"
    grid: str = "#d4d4d4"
    text: str = "#000000"
    muted: str = "#404040"
    milestone: str = "#000000"
    drug: str = "#555555"
    drug_wash: str = "#cccccc"
    clear: str = "#777777"
    clear_wash: str = "#ffffff"
    alert: str = "#000000"
    alert_wash: str = "#ffffff"


class Marks:
    """`half` is half a mark's height, and `y` its middle."""

    def __init__(self, canvas: Canvas, inks: Inks, half: float) -> None:
        self._canvas, self._inks, self.half = canvas, inks, half

    def milestone(self, x: float, y: float, planned: bool) -> None:
        inks, reach = self._inks, self.half
        corners = [(x - reach, y), (x, y - reach), (x + reach, y), (x, y + reach)]
        self._canvas.polygon(corners, inks.ground if planned else inks.milestone, inks.milestone)

    def dosing(self, x1: float, x2: float, y: float, certain: bool) -> None:
        fill = self._inks.drug_wash if certain else self._inks.ground
        self._canvas.box(x1, y - self.half, max(x2, x1 + 2), y + self.half, fill, self._inks.drug, dashed=not certain)

    def washout(self, x1: float, x2: float, y: float, in_the_way: bool) -> None:
        inks, area = self._inks, (x1, y - self.half * 0.8, max(x2, x1 + 2), y + self.half * 0.8)
        if in_the_way:
            self._canvas.box(*area, inks.alert_wash, inks.alert)
            self._canvas.hatch(*area, inks.alert)
        else:
            self._canvas.box(*area, inks.clear_wash, inks.clear)

    def last_allowed(self, x: float, y: float) -> None:
        reach = self.half * 0.7
        top = y - self.half - 1.5
        self._canvas.line(x, top, x, y + self.half + 1.5, self._inks.alert, 1.6)
        self._canvas.polygon([(x - reach, top), (x + reach, top), (x, top + reach * 1.5)], self._inks.alert)

    def result(self, x1: float, x2: float, y: float, too_soon: bool) -> None:
        ink, reach = self._inks.alert if too_soon else self._inks.muted, self.half * 0.65
        self._canvas.line(x1, y, x2, y, ink, 1.6)
        for lean in (reach, -reach) if too_soon else (0,):
            self._canvas.line(x2 - lean, y - reach, x2 + lean, y + reach, ink, 2)

    def goes_on(self, x: float, y: float, direction: int) -> None:
        """At an edge of the picture, beyond which something continues or lies."""
        base, reach = x + 2 * direction, self.half * 0.7
        self._canvas.polygon([(base, y - reach), (base + reach * direction, y), (base, y + reach)], self._inks.muted)

    def legend(self) -> dict[str, tuple[str, Callable[[float, float, float], None]]]:
        """The words for each mark, and how to draw a sample of it."""
        return {
            "actual": (tr("Actual"), lambda x1, x2, y: self.milestone((x1 + x2) / 2, y, False)),
            "planned": (tr("Planned"), lambda x1, x2, y: self.milestone((x1 + x2) / 2, y, True)),
            "taken": (tr("Taken"), lambda x1, x2, y: self.dosing(x1, x2, y, True)),
            "doubtful": (tr("To come, or not certain"), lambda x1, x2, y: self.dosing(x1, x2, y, False)),
            "limit": (tr("Last day allowed"), lambda x1, x2, y: self.last_allowed((x1 + x2) / 2, y)),
            "clear": (tr("Washout clear"), lambda x1, x2, y: self.washout(x1, x2, y, False)),
            "blocked": (tr("Washout in the way"), lambda x1, x2, y: self.washout(x1, x2, y, True)),
            "counts": (tr("Counts until"), lambda x1, x2, y: self.result(x1, x2 - 3, y, False)),
            "stale": (tr("Expires before the next procedure"), lambda x1, x2, y: self.result(x1, x2 - 3, y, True)),
        }
