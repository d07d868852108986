"""The product's mark and name."""

from pathlib import Path

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QHBoxLayout, QLabel

from ui.kit.widgets.layouts import row
from ui.kit.widgets.text import Label

NAME = "Screener"


def app_icon() -> QIcon:
    return QIcon(str(Path(__file__).parents[1] / "icons" / "screener.svg"))


def brand(size: int, role: str) -> QHBoxLayout:
    mark = QLabel()
    mark.setPixmap(app_icon().pixmap(size, size))
    return row(mark, Label(NAME, role), spacing=size // 3)
