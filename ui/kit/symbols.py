"""A drawn symbol for each tone, so that no status depends on color or on a font's glyphs."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPen, QPixmap

from ui.kit.theme import Tone, colors

# Strokes on a 16 × 16 grid. A stroke of one point is a dot.
_STROKES: dict[Tone, tuple[tuple[tuple[float, float], ...], ...]] = {
    Tone.GOOD: (((4.6, 8.3), (7, 10.7), (11.4, 5.6)),),
    Tone.BAD: (((5.2, 5.2), (10.8, 10.8)), ((10.8, 5.2), (5.2, 10.8))),
    Tone.MISSING: (((5.7, 6), (6.4, 4.5), (8, 3.9), (9.6, 4.5), (10.2, 6), (9.5, 7.3), (8, 8.3), (8, 9)), ((8, 12),)),
    Tone.REVIEW: (((8, 4.4), (8, 8.6)), ((8, 11.5),)),
    Tone.WAIT: (((8, 4.2), (8, 8.3), (10.8, 10)),),
    Tone.INFO: (((8, 7.6), (8, 11.8)), ((8, 4.6),)),
    Tone.NEUTRAL: (((5, 8), (11, 8)),),
}


def paint_symbol(painter: QPainter, box: QRectF, tone: Tone) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(box.topLeft())
    painter.scale(box.width() / 16, box.height() / 16)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colors().ink(tone))
    radius = 3.5 if tone is Tone.BAD else 8
    painter.drawRoundedRect(QRectF(0, 0, 16, 16), radius, radius)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(QColor(colors().surface), 1.8, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
    for first, *rest in _STROKES[tone]:
        path = QPainterPath(QPointF(*first))
        for point in rest or [(first[0], first[1] + 0.1)]:
            path.lineTo(*point)
        painter.drawPath(path)
    painter.restore()


def symbol_icon(tone: Tone) -> QIcon:
    """For item views and buttons. It has the colors of the scheme in force when it was made."""
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    painter = QPainter(pixmap)
    paint_symbol(painter, QRectF(0, 0, 64, 64), tone)
    painter.end()
    return QIcon(pixmap)
