"""Taking a file or a table that is dropped on a window, or is on the clipboard."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget


def offered(data: QMimeData) -> Path | str | None:
    """One local file, or text with several cells. Several files are refused, since all but one would be overlooked."""
    if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
        return Path(files[0]) if len(files) == 1 else None
    text = data.text()
    return text if any(mark in text.strip() for mark in "\t\n,;") else None


class DropTarget(QObject):
    dropped = Signal(object)
    # This is queued, because the program that the file came from is blocked until the drop has ended.
    _arrived = Signal(object)

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)
        self._arrived.connect(self.dropped, Qt.ConnectionType.QueuedConnection)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or (content := offered(event.mimeData())) is None:
            return False
        # Always copy. If the drop counted as a move, a spreadsheet would delete the cells that were dragged.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self._arrived.emit(content)
        return True
