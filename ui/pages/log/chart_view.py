"""The flow diagram or the bar chart in the window. Each count in it is a button that opens its rows."""

from itertools import pairwise

from PySide6.QtCore import QByteArray, QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontInfo, QFontMetricsF, QKeyEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QWidget

from criteria.base.messages import tr
from screener.queries.trial_log import TrialLog
from screener.reports.chart import ChartStyle, Draw, Drawing, Spot
from ui.kit.theme import Tone, colors
from ui.kit.widgets.text import plain_tooltip

_NARROWEST = 560


class CountButton(QAbstractButton):
    """It lies unseen over its count, so that the keyboard and screen readers reach it as any other button."""

    def __init__(self, parent: QWidget, spot: Spot) -> None:
        super().__init__(parent)
        self.spot = spot
        self.setAccessibleName(f"{spot.name}: {len(spot.rows)}")
        self.setAccessibleDescription(tr("Opens these rows"))
        self.setToolTip(plain_tooltip(self.accessibleName()))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus() or self.underMouse():
            wash = QColor(colors().accent)
            wash.setAlpha(36)
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(colors().accent), 2) if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
                painter.setBrush(wash)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 4, 4)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class ChartView(QWidget):
    """Tab comes to its counts from `after`."""

    chosen = Signal(object)  # A Spot.

    def __init__(self, name: str, draw: Draw, after: QWidget) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons: list[CountButton] = []
        self._draw, self._after = draw, after
        self._log: TrialLog | None = None
        self._renderer = QSvgRenderer(self)

    def show_log(self, log: TrialLog | None) -> None:
        self._log = log
        self._redraw()

    def _redraw(self) -> None:
        sheet = Drawing(self._look())
        if self._log:
            self._draw(sheet, self._log)
        self._renderer.load(QByteArray(sheet.svg().encode()))
        self.setFixedHeight(sheet.height)
        if [(spot.name, len(spot.rows)) for spot in sheet.spots] != [
            (button.spot.name, len(button.spot.rows)) for button in self.buttons
        ]:
            self._replace_buttons(sheet.spots)
        for button, spot in zip(self.buttons, sheet.spots, strict=True):
            button.spot = spot
            button.setGeometry(QRectF(spot.left, spot.top, spot.right - spot.left, spot.bottom - spot.top).toRect())
        self.update()

    def _replace_buttons(self, spots: list[Spot]) -> None:
        for button in self.buttons:
            button.hide()
            button.deleteLater()
        self.buttons = [CountButton(self, spot) for spot in spots]
        for before, after in pairwise((self._after, *self.buttons)):
            QWidget.setTabOrder(before, after)
        for button in self.buttons:
            button.clicked.connect(self._open)
            button.show()

    def _open(self) -> None:
        if isinstance(button := self.sender(), CountButton):
            self.chosen.emit(button.spot)

    def _look(self) -> ChartStyle:
        font, chosen, metrics = QFontInfo(self.font()), colors(), QFontMetricsF(self.font())
        size = font.pixelSize()
        return ChartStyle(
            width=max(self.width(), _NARROWEST),
            type_size=size,
            font=font.family(),
            measure=lambda text: metrics.horizontalAdvance(text) / size,
            ground=chosen.surface,
            text=chosen.text,
            muted=chosen.muted,
            line=chosen.outline,
            step=chosen.wash(Tone.INFO).name(),
            accent=chosen.button,
            figure=chosen.accent,
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._renderer.render(painter, self._renderer.viewBoxF())

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._redraw()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange, QEvent.Type.StyleChange) and self._log:
            self._redraw()
        super().changeEvent(event)
