"""Tab follows the layout. Qt's own order is that of creation, which rows added later would upset."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QWidget


def order_tabs(*parts: QWidget | None) -> None:
    for before, after in pairwise(stop for part in parts for stop in _stops(part)):
        if before.nextInFocusChain() is not after and before.window() is after.window():
            QWidget.setTabOrder(before, after)


def _stops(part: QWidget | QLayout | None) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for index in range(part.count()):
            if item := part.itemAt(index):
                yield from _stops(item.widget() or item.layout())
    elif isinstance(part, QScrollArea):
        yield from _stops(part.widget())
    elif part is not None:
        if part.focusPolicy() & Qt.FocusPolicy.TabFocus:
            yield part
        else:
            yield from _stops(part.layout())
