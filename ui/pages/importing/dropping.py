"""Taking a file, a table or a picture that is dropped on a window, or is on the clipboard."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent, QImage, QImageWriter
from PySide6.QtWidgets import QWidget

from criteria.base.messages import tr
from screener.importers.source import Source

Offered = Path | str | Source


def offered(data: QMimeData) -> Offered | None:
    """A picture comes last, because a spreadsheet also offers one of the cells that were copied."""
    return _file_or_table(data) or (picture_in(data) if _has_picture(data) else None)


def _has_picture(data: QMimeData) -> bool:
    return data.hasImage() and not any(url.isLocalFile() for url in data.urls())


def picture_in(data: QMimeData) -> Source | None:
    saved = QBuffer()
    is_saved = QImageWriter(saved, b"png").write(QImage(data.imageData()))
    return Source(tr("Pasted picture"), bytes(saved.data().data())) if is_saved else None


def _file_or_table(data: QMimeData) -> Path | str | None:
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
        if not isinstance(event, QDropEvent) or not (_file_or_table(data := event.mimeData()) or _has_picture(data)):
            return False
        # Always copy. If the drop counted as a move, a spreadsheet would delete the cells that were dragged.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop and (content := offered(data)):
            self._arrived.emit(content)
        return True
