"""Noticing documents that are dropped or pasted anywhere on a page. Tables and text are left to whoever takes those."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from screener.documents.pages import SUFFIXES
from screener.importers.source import Source
from ui.pages.importing.dropping import picture_in


def is_document(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def documents_in(data: QMimeData) -> list[Source | Path]:
    """All of the files, or else the picture. A file that is no document is then refused by name, and not overlooked."""
    if files := files_in(data):
        return [*files]
    return [picture] if data.hasImage() and (picture := picture_in(data)) else []


def _holds_document(data: QMimeData) -> bool:
    if files := files_in(data):
        return any(map(is_document, files))
    # A spreadsheet offers a picture of the cells beside their text. A browser offers the address of its picture.
    return data.hasImage() and (data.hasUrls() or not data.text().strip())


def _is_paste(event: QEvent) -> bool:
    return (
        isinstance(event, QKeyEvent)
        and event.type() == QEvent.Type.KeyPress
        and event.matches(QKeySequence.StandardKey.Paste)
    )


class Intake(QObject):
    received = Signal(object)  # A list of what `documents_in` gives.
    # This is queued, because the program that the file came from is blocked until the drop has ended.
    _arrived = Signal(object)

    def __init__(self, page: QWidget) -> None:
        super().__init__(page)
        self._page = page
        page.setAcceptDrops(True)
        page.installEventFilter(self)
        self._arrived.connect(self.received, Qt.ConnectionType.QueuedConnection)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    def _follow_focus(self) -> None:
        """A text field keeps the Paste key to itself, even when the clipboard holds no text."""
        if (focused := QApplication.focusWidget()) and self._page.isAncestorOf(focused):
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent) and _holds_document(event.mimeData()):
            # Always copy. If the drop counted as a move, the file would be deleted from where it came.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() == QEvent.Type.DragEnter:
                for field in self._page.findChildren(QLineEdit):  # It would take the file's path as typed text.
                    field.installEventFilter(self)
            elif event.type() == QEvent.Type.Drop:
                self._arrived.emit(documents_in(event.mimeData()))
            return True
        if _is_paste(event) and (data := QApplication.clipboard().mimeData()) and _holds_document(data):
            self._arrived.emit(documents_in(data))
            return True
        return False
