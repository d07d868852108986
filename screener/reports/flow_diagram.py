"""The flow of candidates, drawn as CONSORT does: the steps down the left, and those who left off to the right."""

from criteria.base.messages import tr
from screener.queries.flow import Count, Tier, tiers
from screener.queries.trial_log import TrialLog
from screener.reports.chart import Drawing, chart_report, n_of
from screener.reports.report import Report


def flow_report(log: TrialLog) -> Report:
    return chart_report(log, tr("Flow of candidates"), "flow", draw_flow, width=680)


def draw_flow(sheet: Drawing, log: TrialLog) -> None:
    _Diagram(sheet).draw(tiers(log))


class _Diagram:
    def __init__(self, sheet: Drawing) -> None:
        self._sheet, self._canvas, self._look = sheet, sheet.canvas, sheet.look
        width = min(sheet.look.width - 2 * sheet.pad, sheet.look.type_size * 60)
        left = (sheet.look.width - width) / 2
        self._steps = (left, left + width * 0.4)
        self._exits = (left + width * 0.48, left + width)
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
            self._head([(self._spine, top), (self._spine - 3.5, top - 7), (self._spine + 3.5, top - 7)])
        sheet.bottom = max(self._step(found[-1], top), free_from - sheet.pad)

    def _step(self, tier: Tier, top: float) -> float:
        bottom = top + self._height(2 if tier.still_there.n else 1) + self._sheet.pad
        self._canvas.box(self._steps[0], top, self._steps[1], bottom, self._look.step, self._look.accent)
        y = self._row(self._steps, top + self._sheet.pad, tier.reached)
        if tier.still_there.n:
            self._row(self._steps, y, tier.still_there, is_part=True)
        return bottom

    def _exit(self, tier: Tier, top: float, branch: float) -> None:
        left, right = self._exits
        self._canvas.line(self._spine, branch, left - 5, branch, self._look.line, 1.2)
        self._head([(left, branch), (left - 7, branch - 3.5), (left - 7, branch + 3.5)])
        self._canvas.box(
            left, top, right, top + self._height(1 + len(tier.reasons)), self._look.ground, self._look.line
        )
        y = self._row(self._exits, top + self._sheet.pad / 2, tier.left)
        for reason in tier.reasons:
            y = self._row(self._exits, y, reason, is_part=True, within=tier.left.label)

    def _row(
        self, edges: tuple[float, float], top: float, count: Count, *, is_part: bool = False, within: str = ""
    ) -> float:
        sheet, middle = self._sheet, top + self._sheet.line / 2
        left, right = edges[0] + sheet.pad * (2.2 if is_part else 1.2), edges[1] - sheet.pad * 1.2
        figure = str(count.n) if is_part else n_of(count)
        room = (right - left - self._canvas.width_of(figure) - sheet.pad) * (1 if is_part else 0.93)
        self._canvas.text(left, middle, self._canvas.shortened(count.label, room), self._look.text, bold=not is_part)
        ink = self._look.figure if count.n else self._look.muted
        self._canvas.text(right, middle, figure, ink, anchor="end", bold=not is_part)
        sheet.mark(edges[0] + 3, top, edges[1] - 3, top + sheet.line, count, within)
        return top + sheet.line

    def _height(self, rows: int) -> float:
        return rows * self._sheet.line + self._sheet.pad

    def _head(self, points: list[tuple[float, float]]) -> None:
        self._canvas.polygon(points, self._look.line)
