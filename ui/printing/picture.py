"""An SVG as a PNG."""

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

from ui.printing.headless import application

# Enough for 300 dots an inch across a journal's page.
_SCALE = 3


def png_bytes(svg: bytes) -> bytes:
    application()
    renderer = QSvgRenderer(QByteArray(svg))
    image = QImage(renderer.viewBox().size() * _SCALE, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        renderer.render(painter)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, QByteArray(b"png")).write(image)
    return bytes(buffer.data().data())
