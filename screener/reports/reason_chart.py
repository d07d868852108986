"""Why candidates were lost: bars by primary reason, and beside them by every criterion failed."""

from collections.abc import Sequence

from criteria.base.messages import tr
from screener.queries.flow import Count, losses
from screener.queries.trial_log import TrialLog
from screener.reports.chart import Drawing, chart_report, n_of
from screener.reports.report import Report


def reasons_report(log: TrialLog) -> Report:
    return chart_report(log, tr("Why candidates were lost"), "reasons", draw_reasons, width=1000)


def draw_reasons(sheet: Drawing, log: TrialLog) -> None:
    kinds = [each for each in losses(log) if each.left.n]
    if not kinds:
        sheet.caption(tr("Nobody has left this trial."))
        return
    canvas, look, pad = sheet.canvas, sheet.look, sheet.pad
    divide = look.width * 0.46
    primary, criteria = (pad, divide - 2 * pad), (divide + 2 * pad, look.width - pad)
    # One scale for every bar, so that any two can be compared.
    most = max(count.n for each in kinds for count in (*each.primary, *each.criteria))
    middle = sheet.bottom + sheet.line / 2
    canvas.text(primary[0], middle, tr("By primary reason: each candidate once"), look.muted)
    canvas.text(criteria[0], middle, tr("By criterion failed: a candidate may count repeatedly"), look.muted)
    sheet.bottom += sheet.line
    for each in kinds:
        top, title = sheet.bottom + pad, f"{each.left.label} ({n_of(each.left)})"
        canvas.box(pad / 2, top, look.width - pad / 2, top + sheet.line, look.step)
        canvas.text(pad, top + sheet.line / 2, title, look.text, bold=True)
        sheet.mark(pad / 2, top, primary[1], top + sheet.line, each.left)
        top += sheet.line + pad / 2
        if not each.criteria:
            canvas.text(criteria[0], top + sheet.line / 2, tr("No criterion had failed."), look.muted)
        sheet.bottom = max(
            _bars(sheet, primary, top, each.primary, most, each.left.label),
            _bars(sheet, criteria, top, each.criteria, most, each.left.label),
        )


def _bars(
    sheet: Drawing, edges: tuple[float, float], top: float, counts: Sequence[Count], most: int, kind: str
) -> float:
    canvas, look, pad = sheet.canvas, sheet.look, sheet.pad
    longest = look.width * 0.17
    axis = edges[1] - longest - canvas.width_of(str(most)) - 2 * pad
    for count in counts:
        middle, end = top + sheet.line / 2, axis + max(longest * count.n / most, 1)
        canvas.text(edges[0], middle, canvas.shortened(count.label, axis - edges[0] - pad), look.text)
        canvas.box(axis, middle - sheet.line * 0.3, end, middle + sheet.line * 0.3, look.accent)
        canvas.text(end + pad * 0.7, middle, str(count.n), look.figure, bold=True)
        sheet.mark(edges[0] - pad / 2, top, edges[1], top + sheet.line, count, kind)
        top += sheet.line
    return top
