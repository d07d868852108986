"""The timeline's marks. Each differs from the others in shape, so that none depends on color."""

from collections.abc import Callable
from dataclasses import dataclass

from criteria.base.messages import tr
from screener.reports.timeline_canvas import Canvas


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
