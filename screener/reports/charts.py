"""Two pictures of a trial, as SVG: the flow of its candidates, and a bar chart of why they were lost.

The flow follows CONSORT, the convention for reporting trials in journals. The steps run down the left, each with the
number who reached it, and those who left branch off to the right. Paper and the window show the same drawings in
different styles. In the window a click on a count shows its rows, so each `CountSpot` records where one is drawn.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from criteria.base.messages import Message, msg, tr
from screener.base.progress import Progress
from screener.queries.flow import Count, Tier, losses, tiers
from screener.queries.log import LogRow, TrialLog
from screener.reports.canvas import Canvas, TextWidth, estimated_width
from screener.reports.document import Document, Stamp, dotted
from screener.reports.rendering import render
from screener.reports.report import Report, as_of_label, file_name, heading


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
    figure: str = "#000000"  # The color in which counts are written.


class CountSpot(NamedTuple):
    """Where a count is drawn."""

    left: float
    top: float
    right: float
    bottom: float
    name: str  # The count's whole label, after that of the count that it is part of.
    rows: tuple[LogRow, ...]


class _Edges(NamedTuple):
    left: float
    right: float


class Drawing:
    """A picture that is being drawn. It grows downwards, and `bottom` is how far it has got."""

    def __init__(self, look: ChartStyle) -> None:
        self.look = look
        self.canvas = Canvas(look.type_size, look.measure)
        self.line = look.type_size * 1.6
        self.pad = look.type_size * 0.7
        self.bottom = self.pad
        self.spots: list[CountSpot] = []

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
            self.spots.append(CountSpot(left, top, right, bottom, str(dotted(within, count.label)), count.rows))

    @property
    def height(self) -> int:
        return round(self.bottom + self.pad)

    def svg(self) -> str:
        return self.canvas.svg(self.look.width, self.height, self.look.font, ground=self.look.ground)


Draw = Callable[[Drawing, TrialLog], None]


def flow_report(log: TrialLog) -> Report:
    return _chart_report(log, msg("Flow of candidates"), "flow", draw_flow, width=680)


def reasons_report(log: TrialLog) -> Report:
    return _chart_report(log, msg("Why candidates were lost"), "reasons", draw_reasons, width=1000)


def _chart_report(log: TrialLog, title: Message, kind: str, draw: Draw, width: float) -> Report:
    name, look = file_name(log, kind), ChartStyle(width=width)

    def document(stamp: Stamp) -> Document:
        sheet = Drawing(look)
        draw(sheet, log)
        return Document(
            title=str(title),
            subtitle=heading(log),
            html=render("chart.html"),
            stamp=stamp,
            is_landscape=width > ChartStyle.width,
            images={"chart": sheet.svg()},
            file_name=name,
        )

    def picture(stamp: Stamp, _: Progress) -> bytes:
        """A picture file has no page around it, so its title and heading are drawn into it."""
        sheet = Drawing(look)
        sheet.caption(str(title), strong=True)
        sheet.caption(heading(log))
        sheet.caption(stamp.practice_notice, strong=True)
        sheet.bottom += sheet.pad
        draw(sheet, log)
        return sheet.svg().encode()

    return Report(str(title), dotted(title, as_of_label(log)), log.protocol_id, name, document, {".svg": picture})


def draw_flow(sheet: Drawing, log: TrialLog) -> None:
    _Diagram(sheet).draw(tiers(log))


class _Diagram:
    """The boxes and arrows of the flow. A method that draws something returns how far down it reaches."""

    def __init__(self, sheet: Drawing) -> None:
        self._sheet, self._canvas, self._look = sheet, sheet.canvas, sheet.look
        width = min(sheet.look.width - 2 * sheet.pad, sheet.look.type_size * 60)
        left = (sheet.look.width - width) / 2
        self._steps = _Edges(left, left + width * 0.4)
        self._exits = _Edges(left + width * 0.48, left + width)
        self._spine = sum(self._steps) / 2

    def draw(self, found: tuple[Tier, ...]) -> None:
        sheet, gap = self._sheet, self._sheet.pad * 1.7
        top = free_from = sheet.bottom
        for tier in found[:-1]:
            foot = self._step(tier, top)
            branch = foot
            if tier.left.n:
                height = self._height(1 + len(tier.reasons))
                # A long list of reasons reaches up beside its step, which keeps the whole diagram on one screen.
                exit_top = max(free_from, foot + gap - height / 2)
                branch = max(exit_top + height / 2, foot + gap)
                self._exit(tier, exit_top, branch)
                free_from = exit_top + height + sheet.pad
            top = max(branch, foot + gap * 0.4) + gap * 1.2
            self._canvas.line(self._spine, foot, self._spine, top - 5, self._look.line, 1.2)
            self._canvas.polygon(
                [(self._spine, top), (self._spine - 3.5, top - 7), (self._spine + 3.5, top - 7)], self._look.line
            )
        sheet.bottom = max(self._step(found[-1], top), free_from - sheet.pad)

    def _step(self, tier: Tier, top: float) -> float:
        bottom = top + self._height(2 if tier.still_there.n else 1) + self._sheet.pad
        self._canvas.box(self._steps.left, top, self._steps.right, bottom, self._look.step, self._look.accent)
        y = self._row(self._steps, top + self._sheet.pad, tier.reached)
        if tier.still_there.n:
            self._row(self._steps, y, tier.still_there, is_part=True)
        return bottom

    def _exit(self, tier: Tier, top: float, branch: float) -> None:
        left, right = self._exits
        self._canvas.line(self._spine, branch, left - 5, branch, self._look.line, 1.2)
        self._canvas.polygon([(left, branch), (left - 7, branch - 3.5), (left - 7, branch + 3.5)], self._look.line)
        self._canvas.box(
            left, top, right, top + self._height(1 + len(tier.reasons)), self._look.ground, self._look.line
        )
        y = self._row(self._exits, top + self._sheet.pad / 2, tier.left)
        for reason in tier.reasons:
            y = self._row(self._exits, y, reason, is_part=True, within=tier.left.label)

    def _row(self, edges: _Edges, top: float, count: Count, *, is_part: bool = False, within: str = "") -> float:
        sheet, middle = self._sheet, top + self._sheet.line / 2
        left, right = edges.left + sheet.pad * (2.2 if is_part else 1.2), edges.right - sheet.pad * 1.2
        figure = str(count.n) if is_part else tr("n = {count}", count=count.n)
        # Bold type needs more room than is measured, above all in a wide fallback font.
        room = (right - left - self._canvas.width_of(figure) - sheet.pad) * (1 if is_part else 0.8)
        self._canvas.text(left, middle, self._canvas.shortened(count.label, room), self._look.text, bold=not is_part)
        ink = self._look.figure if count.n else self._look.muted
        self._canvas.text(right, middle, figure, ink, anchor="end", bold=not is_part)
        sheet.mark(edges.left + 3, top, edges.right - 3, top + sheet.line, count, within)
        return top + sheet.line

    def _height(self, rows: int) -> float:
        return rows * self._sheet.line + self._sheet.pad


def draw_reasons(sheet: Drawing, log: TrialLog) -> None:
    """The bars on the left count each candidate's primary reason. Those on the right count every criterion failed."""
    kinds = [each for each in losses(log) if each.left.n]
    if not kinds:
        sheet.caption(tr("Nobody has left this trial."))
        return
    canvas, look, pad = sheet.canvas, sheet.look, sheet.pad
    divide = look.width * 0.46
    primary, criteria = _Edges(pad, divide - 2 * pad), _Edges(divide + 2 * pad, look.width - pad)
    # All bars share one scale, so that any two can be compared.
    most = max(count.n for each in kinds for count in (*each.primary, *each.criteria))
    middle = sheet.bottom + sheet.line / 2
    canvas.text(primary.left, middle, tr("By primary reason: each candidate once"), look.muted)
    canvas.text(criteria.left, middle, tr("By criterion failed: a candidate may count repeatedly"), look.muted)
    sheet.bottom += sheet.line
    for each in kinds:
        top, title = sheet.bottom + pad, tr("{label} (n = {count})", label=each.left.label, count=each.left.n)
        canvas.box(pad / 2, top, look.width - pad / 2, top + sheet.line, look.step)
        canvas.text(pad, top + sheet.line / 2, title, look.text, bold=True)
        sheet.mark(pad / 2, top, primary.right, top + sheet.line, each.left)
        top += sheet.line + pad / 2
        if not each.criteria:
            canvas.text(criteria.left, top + sheet.line / 2, tr("No criterion had failed."), look.muted)
        sheet.bottom = max(
            _bars(sheet, primary, top, each.primary, most, each.left.label),
            _bars(sheet, criteria, top, each.criteria, most, each.left.label),
        )


def _bars(sheet: Drawing, edges: _Edges, top: float, counts: Sequence[Count], most: int, kind: str) -> float:
    canvas, look, pad = sheet.canvas, sheet.look, sheet.pad
    longest = look.width * 0.17
    axis = edges.right - longest - canvas.width_of(str(most)) - 2 * pad
    for count in counts:
        middle, end = top + sheet.line / 2, axis + max(longest * count.n / most, 1)
        canvas.text(edges.left, middle, canvas.shortened(count.label, axis - edges.left - pad), look.text)
        canvas.box(axis, middle - sheet.line * 0.3, end, middle + sheet.line * 0.3, look.accent)
        canvas.text(end + pad * 0.7, middle, str(count.n), look.figure, bold=True)
        sheet.mark(edges.left - pad / 2, top, edges.right, top + sheet.line, count, kind)
        top += sheet.line
    return top
