"""The window's own icon, drawn at each size and in each system's format."""

import shutil
import struct
from pathlib import Path

from places import ROOT
from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

DRAWING = ROOT / "ui" / "kit" / "icons" / "screener.svg"
SIZES = (16, 24, 32, 48, 64, 128, 256)
ICNS_KINDS = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def write_icons(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(DRAWING, folder / "screener.svg")
    for size in SIZES:
        (folder / f"{size}.png").write_bytes(_png(size))
    (folder / "screener.ico").write_bytes(_ico())
    (folder / "screener.icns").write_bytes(_icns())


def _png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(DRAWING)).render(painter)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def _ico() -> bytes:
    """Qt writes this format and the next with one size only. Both are mere lists of PNGs."""
    pictures = [_png(size) for size in SIZES]
    index, offset = struct.pack("<3H", 0, 1, len(SIZES)), 6 + 16 * len(SIZES)
    for size, picture in zip(SIZES, pictures, strict=True):
        index += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return index + b"".join(pictures)


def _icns() -> bytes:
    def block(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return block(b"icns", b"".join(block(kind, _png(size)) for kind, size in ICNS_KINDS.items()))
