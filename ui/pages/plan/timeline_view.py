"""The timeline in the window, where a milestone can be dragged to another day."""

from collections.abc import Collection
from datetime import date

from PySide6.QtCore import QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from criteria.base.messages import tr
from criteria.results.timeline import Timeline
from screener.reports.timeline import Lane, TimelinePicture, draw_timeline
from ui.kit.widgets.drawing_view import DrawingView


class TimelineView(DrawingView):
    dragged = Signal(str, object)  # The name of a milestone, and the day to which it has been dragged.

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Timeline"))
        self.setMouseTracking(True)
        self.picture: TimelinePicture | None = None
        self._timeline: Timeline | None = None
        self._movable: Collection[str] = ()
        self._held = ""  # The milestone that is being dragged.
        self._pressed_at: float | None = None  # Cleared once the pointer has moved too far for a mere click.
        self._day_held: date | None = None

    def show_timeline(self, timeline: Timeline, movable: Collection[str]) -> None:
        self._timeline, self._movable = timeline, movable
        self.redraw()

    def redraw(self) -> None:
        if self._timeline is None:
            return
        # The scale stays fixed during a drag, or the day under the pointer would change as the picture is redrawn.
        still = (self.picture.scale.first, self.picture.scale.last) if self._held and self.picture else None
        self.picture = draw_timeline(self._timeline, self.drawing_style(), still)
        self.show_svg(self.picture.svg, self.picture.height, "\n".join(lane.text for lane in self.picture.lanes))

    def tip_at(self, point: QPoint) -> str:
        lane = self._lane_at(point.y())
        return lane.text if lane else ""

    def _lane_at(self, y: float) -> Lane | None:
        lanes = self.picture.lanes if self.picture else ()
        return next((lane for lane in lanes if lane.top <= y < lane.bottom), None)

    def _milestone_at(self, point: QPointF) -> str:
        lane = self._lane_at(point.y())
        is_on_scale = self.picture is not None and self.picture.scale.left <= point.x() <= self.picture.scale.right
        return lane.milestone if lane and is_on_scale and lane.milestone in self._movable else ""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._held = self._milestone_at(event.position())
            self._pressed_at, self._day_held = event.position().x(), None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x()
        can_move = self._held or self._milestone_at(event.position())
        self.setCursor(Qt.CursorShape.SizeHorCursor if can_move else Qt.CursorShape.ArrowCursor)
        if self._pressed_at is not None and abs(x - self._pressed_at) >= QApplication.startDragDistance() / 2:
            self._pressed_at = None
        if self._held and self._pressed_at is None and self.picture and self._timeline:
            day = max(self.picture.scale.day_at(x), self._timeline.as_of)
            if day != self._day_held:
                self._day_held = day
                self.dragged.emit(self._held, day)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._held:
            self._held = ""
            self.redraw()
