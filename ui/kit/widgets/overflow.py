"""Keeping everything within reach on a small screen."""

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QApplication, QLayout, QScrollArea, QWidget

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
