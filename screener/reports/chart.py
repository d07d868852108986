"""What the flow diagram and the bar chart share: their look, and the counts in them that can be opened."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from criteria.base.messages import tr
from screener.queries.flow import Count
from screener.queries.log import LogRow
from screener.queries.trial_log import TrialLog
from screener.reports.document import Document, Stamp
from screener.reports.rendering import render
from screener.reports.report import Report, as_of, file_name, heading
from screener.reports.timeline_canvas import Canvas, TextWidth, estimated_width


@dataclass(frozen=True)
class ChartStyle:
    """The defaults are for paper, and survive a black-and-white printer."""

    width: float = 760
    type_size: float = 12
    font: str = "Arial"
    measure: TextWidth = estimated_width
    ground: str = "#ffffff"
    text: str = "#000000"
    muted: str = "#505050"
    line: str = "#707070"
    step: str = "#e9eff8"
    accent: str = "#24508f"
    figure: str = "#000000"  # The ink of a count.


class Spot(NamedTuple):
    """Where a count is drawn."""

    left: float
    top: float
    right: float
    bottom: float
    name: str  # In full, and with what it is a part of.
    rows: tuple[LogRow, ...]


class Drawing:
    """A picture in the making, which grows downwards."""

    def __init__(self, look: ChartStyle) -> None:
        self.look = look
        self.canvas = Canvas(look.type_size, look.measure)
        self.line = look.type_size * 1.6
        self.pad = look.type_size * 0.7
        self.bottom = self.pad
        self.spots: list[Spot] = []

    def caption(self, text: str, *, strong: bool = False) -> None:
        for words in self.wrapped(text, self.look.width - 2 * self.pad):
            ink = self.look.text if strong else self.look.muted
            self.canvas.text(self.pad, self.bottom + self.line / 2, words, ink, bold=strong)
            self.bottom += self.line

    def wrapped(self, text: str, room: float) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.canvas.width_of(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            else:
                lines.append(self.canvas.shortened(word, room))
        return lines

    def mark(self, left: float, top: float, right: float, bottom: float, count: Count, within: str = "") -> None:
        if count.n:
            self.spots.append(
                Spot(left, top, right, bottom, " · ".join(filter(None, (within, count.label))), count.rows)
            )

    @property
    def height(self) -> int:
        return round(self.bottom + self.pad)

    def svg(self) -> str:
        return self.canvas.svg(self.look.width, self.height, self.look.font, ground=self.look.ground)


Draw = Callable[[Drawing, TrialLog], None]


def chart_report(log: TrialLog, title: str, kind: str, draw: Draw, width: float = ChartStyle.width) -> Report:
    name, look = file_name(log, kind), ChartStyle(width=width)

    def document(stamp: Stamp) -> Document:
        sheet = Drawing(look)
        draw(sheet, log)
        return Document(
            title=title,
            subtitle=heading(log),
            html=render("chart.html"),
            stamp=str(stamp),
            is_practice=stamp.is_practice,
            is_landscape=width > ChartStyle.width,
            images={"chart": sheet.svg()},
            file_name=name,
        )

    def picture(stamp: Stamp) -> bytes:
        """It travels alone, so it carries what a page has in its head."""
        sheet = Drawing(look)
        sheet.caption(title, strong=True)
        sheet.caption(heading(log))
        if stamp.is_practice:
            sheet.caption(stamp.practice_notice, strong=True)
        sheet.bottom += sheet.pad
        draw(sheet, log)
        return sheet.svg().encode()

    return Report(
        title, f"{title} · {as_of(log)}", log.protocol_id, name, document, {".svg": lambda stamp, _: picture(stamp)}
    )


def n_of(count: Count) -> str:
    return tr("n = {count}", count=count.n)
