"""Rows and columns written as one expression, the order in which Tab goes through them, and fitting a small screen."""

from collections.abc import Iterator
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QApplication, QBoxLayout, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

# None stands for empty space that stretches. A pair is an item with its share of the spare room.
LayoutItem = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
Box = TypeVar("Box", bound=QBoxLayout)

_TAKES_TAB = (Qt.FocusPolicy.TabFocus, Qt.FocusPolicy.StrongFocus, Qt.FocusPolicy.WheelFocus)


class FocusGroup(QWidget):
    """When it gets the focus, it passes it to `first_stop`, or else to its first control.

    Qt's focus proxy is not used, because Tab would then also jump there, past any controls in between.
    """

    first_stop: QWidget | None = None

    def focusInEvent(self, event: QFocusEvent) -> None:
        usable = (stop for stop in tab_stops(self.layout()) if stop.isEnabled() and stop.isVisibleTo(self))
        if stop := self.first_stop or next(usable, None):
            stop.setFocus()


def row(*items: LayoutItem, spacing: int = 8, margin: int = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margin)


def column(*items: LayoutItem, spacing: int = 8, margin: int = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margin)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setProperty("role", "clear")
    widget.setLayout(layout)
    return widget


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(holding(layout))
    return area


def scrolling_by_keys(name: str, layout: QLayout) -> QScrollArea:
    """A scroll area that Tab stops at. Content with no control in it could not otherwise be scrolled by keys."""
    area = scrolling(layout)
    area.setAccessibleName(name)
    area.setProperty("role", "stop")
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):  # Unlike `itemAt`, this leaves PySide holding nothing.
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def tab_stops(part: QLayout | QWidget | None) -> Iterator[QWidget]:
    """The controls that Tab can reach, in the order in which they are laid out."""
    if isinstance(part, QLayout):
        for inner in _parts_of(part):
            yield from tab_stops(inner)
    elif part is not None:
        is_stop = part.focusPolicy() in _TAKES_TAB
        if is_stop:
            yield part
        if isinstance(part, QScrollArea):
            yield from tab_stops(part.widget())
        elif not is_stop:
            yield from tab_stops(part.layout())


def _parts_of(layout: QLayout) -> list[QWidget | QLayout]:
    """The widgets and layouts in a layout that is already set on a widget, in their order.

    `QLayout.itemAt` must not be used. PySide keeps the Python object that it makes for the item, and is not told when
    Qt deletes the item. Whatever Qt next puts at that address, a window or an event, then arrives as a layout item.
    """
    host = layout.parentWidget()
    nearby = (*layout.children(), *(host.children() if host else ()))
    places = {layout.indexOf(each): each for each in nearby if isinstance(each, QWidget | QLayout)}
    return [places[index] for index in sorted(places) if index >= 0]


def order_tabs(*parts: QLayout | QWidget | None) -> None:
    """Make Tab follow the layout. Left alone, it follows the order in which widgets joined the window."""
    for first, second in pairwise(stop for part in parts for stop in tab_stops(part)):
        if first.nextInFocusChain() is not second and first.window() is second.window():
            QWidget.setTabOrder(first, second)


def _filled(layout: Box, items: tuple[LayoutItem, ...], spacing: int, margin: int) -> Box:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        else:
            layout.addLayout(part, stretch)
    return layout


_DIALOG_FRAME = QSize(16, 44)


class _Content(QWidget):
    rearranged = Signal()

    def __init__(self, layout: QLayout, wraps: bool) -> None:
        super().__init__()
        self._layout, self._wraps = layout, wraps
        self.setProperty("role", "clear")
        self.setLayout(layout)

    def heightForWidth(self, width: int) -> int:
        """Asks for the least height that will do, so that a table shrinks before the area starts to scroll."""
        return self._layout.minimumHeightForWidth(width) if self._wraps else 0

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.rearranged.emit()
        return super().event(event)


class Overflow(QScrollArea):
    """A scroll area that is invisible while its content fits, and otherwise keeps the focused control in view.

    Set `wraps` if the content has wrapped text, whose height depends on the width.
    """

    def __init__(self, layout: QLayout, *, wraps: bool) -> None:
        super().__init__()
        self.content = _Content(layout, wraps)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(self.content)
        self.verticalScrollBar().rangeChanged.connect(self._show_focus)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._show_focus)

    def _show_focus(self) -> None:
        if self.verticalScrollBar().maximum() or self.horizontalScrollBar().maximum():
            focused = QApplication.focusWidget()
            if focused and self.content.isAncestorOf(focused):
                self.ensureWidgetVisible(focused, 20, 30)


def resize_within_screen(dialog: QWidget, size: QSize) -> None:
    """Resizes the dialog as far as the screen allows, and moves it back if it then crosses the edge."""
    room = dialog.screen().availableGeometry()
    dialog.resize(size.boundedTo(room.size() - _DIALOG_FRAME))
    frame = dialog.frameGeometry()
    right, below = max(frame.right() - room.right(), 0), max(frame.bottom() - room.bottom(), 0)
    if dialog.isVisible() and (right or below):
        dialog.move(max(frame.x() - right, room.x()), max(frame.y() - below, room.y()))
