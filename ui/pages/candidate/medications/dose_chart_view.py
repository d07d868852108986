"""The chart of the steroid dose by day, beside the medication list. It is the same drawing as on the summary."""

from dataclasses import replace

from PySide6.QtCore import QPoint

from criteria.results.dose_chart import DoseChart
from screener.reports.dose_chart import days_text, description, draw_dose_chart
from ui.kit.widgets.drawing_view import DrawingView


class DoseChartView(DrawingView):
    def __init__(self, chart: DoseChart) -> None:
        super().__init__()
        self._drawn: tuple[object, ...] = ()
        self.setAccessibleName(str(chart.heading))
        self.show_chart(chart)

    def show_chart(self, chart: DoseChart) -> None:
        self.chart = chart
        self.redraw()

    def redraw(self) -> None:
        style = self.drawing_style()
        # Most edits are of something else, and leave the picture as it is.
        if (wanted := (self.chart, style.width, style.font, style.type_size, style.inks)) != self._drawn:
            # Its lanes are set closer than a timeline's, since nothing in them is dragged.
            picture = draw_dose_chart(self.chart, replace(style, lane_height=round(style.type_size * 1.45)))
            self._drawn, self.picture = wanted, picture
            self.show_svg(picture.svg, picture.height, description(self.chart))

    def tip_at(self, point: QPoint) -> str:
        if not self.picture.scale.left <= point.x() <= self.picture.scale.right:
            return ""
        day = self.picture.scale.day_at(point.x())
        return days_text(day, day, self.chart.dose_on(day))
