"""A status as a symbol and a word."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from criteria.base.statuses import Status, status_label
from ui.kit.theme import Tone, colors, paint_symbol, tone_of_status


def badge_size(metrics: QFontMetrics, text: str) -> QSize:
    height = max(metrics.height() + 6, 22)
    return QSize(height + (metrics.horizontalAdvance(text) + 11 if text else 0), height)


def paint_badge(painter: QPainter, box: QRectF, tone: Tone, text: str) -> None:
    """If there is no text, only the symbol is drawn."""
    side = box.height()
    painter.save()
    if text:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colors().wash(tone))
        painter.drawRoundedRect(box, side / 2, side / 2)
        painter.setPen(colors().ink(tone))
        painter.drawText(box.adjusted(side + 1, 0, 0, 0), Qt.AlignmentFlag.AlignVCenter, text)
    inset = 4 if text else 3
    paint_symbol(painter, QRectF(box.x(), box.y(), side, side).adjusted(inset, inset, -inset, -inset), tone)
    painter.restore()


class Badge(QWidget):
    def __init__(self, tone: Tone = Tone.NEUTRAL, text: str = "") -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.set(tone, text)

    def set(self, tone: Tone, text: str = "") -> None:
        self.tone, self._text = tone, text
        self.setAccessibleName(text)
        self.updateGeometry()
        self.update()

    def set_status(self, status: Status, kind: str) -> None:
        self.set(tone_of_status(status), status_label(status, kind))

    def text(self) -> str:
        return self._text

    def sizeHint(self) -> QSize:
        return badge_size(self.fontMetrics(), self._text)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_badge(painter, QRectF(self.rect()), self.tone, self._text)
