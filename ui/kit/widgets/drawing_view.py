"""A picture that is also printed, such as the timeline, drawn in the window's own font and colors."""

from PySide6.QtCore import QByteArray, QEvent, QPoint, QRectF
from PySide6.QtGui import QFontInfo, QFontMetricsF, QHelpEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QToolTip, QWidget

from screener.reports.timeline import MOST_DRUG_LANES, Inks, Style
from ui.kit.theme import Tone, colors
from ui.kit.widgets.text import plain_tooltip

_NARROWEST = 420


class DrawingView(QWidget):
    """It is drawn afresh for each width, font and scheme, and is as tall as its picture."""

    def __init__(self) -> None:
        super().__init__()
        self._renderer = QSvgRenderer(self)

    def redraw(self) -> None:
        """Draws the picture in `drawing_style`, and hands it to `show_svg`."""
        raise NotImplementedError

    def tip_at(self, point: QPoint) -> str:
        raise NotImplementedError

    def show_svg(self, svg: str, height: int, description: str) -> None:
        self._renderer.load(QByteArray(svg.encode()))
        self.setFixedHeight(height)
        self.setAccessibleDescription(description)
        self.update()

    def drawing_style(self) -> Style:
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
            doubt=chosen.ink(Tone.MISSING).name(),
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
            crowded_above=MOST_DRUG_LANES,
            measure=lambda text: metrics.horizontalAdvance(text) / size,
            inks=inks,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._renderer.isValid():
            with QPainter(self) as painter:
                self._renderer.render(painter, QRectF(self._renderer.viewBox()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.redraw()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), plain_tooltip(self.tip_at(event.pos())), self)
            return True
        return super().event(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange, QEvent.Type.StyleChange):
            self.redraw()
        super().changeEvent(event)
