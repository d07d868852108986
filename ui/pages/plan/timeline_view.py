"""The timeline in the window, where a milestone can be dragged to another day."""

from collections.abc import Collection
from datetime import date

from PySide6.QtCore import QByteArray, QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontInfo, QFontMetricsF, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from criteria.base.messages import tr
from criteria.results.timeline import Timeline
from screener.reports.timeline import Inks, Lane, Style, TimelinePicture, draw_timeline
from ui.kit.theme import Tone, colors
from ui.kit.widgets.text import plain_tooltip

_NARROWEST = 420


class TimelineView(QWidget):
    dragged = Signal(str, object)  # The name of a milestone, and the day to which it has been dragged.

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Timeline"))
        self.setMouseTracking(True)
        self.picture: TimelinePicture | None = None
        self._timeline: Timeline | None = None
        self._movable: Collection[str] = ()
        self._renderer = QSvgRenderer(self)
        self._held = ""  # The milestone that is being dragged.
        self._pressed_at: float | None = None  # Cleared once the pointer has moved too far for a mere click.
        self._day_held: date | None = None

    def show_timeline(self, timeline: Timeline, movable: Collection[str]) -> None:
        self._timeline, self._movable = timeline, movable
        self._draw()

    def _draw(self) -> None:
        if self._timeline is None:
            return
        # The scale stays fixed during a drag, or the day under the pointer would change as the picture is redrawn.
        still = (self.picture.scale.first, self.picture.scale.last) if self._held and self.picture else None
        self.picture = draw_timeline(self._timeline, self._style(), still)
        self._renderer.load(QByteArray(self.picture.svg.encode()))
        self.setFixedHeight(self.picture.height)
        self.setAccessibleDescription("\n".join(lane.text for lane in self.picture.lanes))
        self.update()

    def _style(self) -> Style:
        font, chosen = QFontInfo(self.font()), colors()
        metrics, size = QFontMetricsF(self.font()), font.pixelSize()
        inks = Inks(
            ground=chosen.surface,
            band=chosen.raised,
            grid=chosen.border,
            text=chosen.text,
            muted=chosen.muted,
            milestone=chosen.accent,
            drug=chosen.ink(Tone.WAIT).name(),
            drug_wash=chosen.wash(Tone.WAIT).name(),
            clear=chosen.ink(Tone.GOOD).name(),
            clear_wash=chosen.wash(Tone.GOOD).name(),
            alert=chosen.ink(Tone.BAD).name(),
            alert_wash=chosen.wash(Tone.BAD).name(),
        )
        return Style(
            width=max(self.width(), _NARROWEST),
            type_size=size * 0.9,
            lane_height=round(size * 1.55),
            font=font.family(),
            measure=lambda text: metrics.horizontalAdvance(text) / size,
            inks=inks,
        )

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
            self._draw()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.picture:
            with QPainter(self) as painter:
                self._renderer.render(painter, QRectF(self._renderer.viewBox()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._draw()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            lane = self._lane_at(event.pos().y())
            QToolTip.showText(event.globalPos(), plain_tooltip(lane.text if lane else ""), self)
            return True
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self._draw()
        super().changeEvent(event)
