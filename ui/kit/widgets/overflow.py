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
        """The least that will do. A scroll area would otherwise scroll before it let a table be any shorter."""
        return self._layout.minimumHeightForWidth(width) if self._wraps else 0

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.rearranged.emit()
        return super().event(event)


class Overflow(QScrollArea):
    """Unseen while its content fits. When it cannot, it scrolls, and keeps the focus in view.

    `wraps` is for content with wrapped text that nothing inside it scrolls.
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
    """As near to `size` as the screen allows, and moved back if that takes it over the edge."""
    room = dialog.screen().availableGeometry()
    dialog.resize(size.boundedTo(room.size() - _DIALOG_FRAME))
    frame = dialog.frameGeometry()
    right, below = max(frame.right() - room.right(), 0), max(frame.bottom() - room.bottom(), 0)
    if dialog.isVisible() and (right or below):
        dialog.move(max(frame.x() - right, room.x()), max(frame.y() - below, room.y()))
