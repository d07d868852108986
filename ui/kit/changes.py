"""The one signal by which the window learns that what it shows may be out of date."""

from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication

from screener.base.errors import WorkspaceError
from screener.workspace import Workspace

LOOK_EVERY_MS, LOOK_AGAIN_MS = 1000, 50


class Changes(QObject):
    """Emits `changed` when the audit trail has grown or the day has turned.

    Every entry, signature, amendment and setting adds to the audit trail, so none of them needs a case of its own, and
    it makes no difference which thread or which copy of the app wrote it. Caches and half-typed drafts add nothing to
    the trail, so a page that fills a cache while it loads does not set the signal off again.

    The signal always comes on the window's thread, from the event loop, and once for any number of changes in a row.
    It is held back while the workspace is locked and while the user is in the middle of something.
    """

    changed = Signal()
    _heard = Signal()

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._day, self._has_news = workspace.today, False
        unsubscribe = workspace.subscribe(self._hear)
        self.destroyed.connect(lambda: unsubscribe())
        self._heard.connect(self.look, Qt.ConnectionType.QueuedConnection)
        self._timer = QTimer(self, interval=LOOK_EVERY_MS)
        self._timer.timeout.connect(self.look)
        self._timer.start()

    def look(self) -> None:
        """Emit `changed` now if there is news and it may be shown."""
        self._timer.start(LOOK_EVERY_MS)
        if self._workspace.is_locked:
            return
        if _is_user_busy():
            self._timer.start(LOOK_AGAIN_MS)
        elif self.take_news():
            self.changed.emit()

    def take_news(self) -> bool:
        """Whether there is any. Call it just before reading everything afresh, which makes the signal needless."""
        with suppress(WorkspaceError):  # The next look tries again, and any save says what is wrong.
            self._workspace.poll()
        had_news = self._has_news or self._workspace.today != self._day
        self._day, self._has_news = self._workspace.today, False
        return had_news

    def _hear(self) -> None:
        """This runs on whichever thread wrote, so it touches no widget."""
        self._has_news = True
        with suppress(RuntimeError):  # The window may be closing while a worker finishes its write.
            self._heard.emit()


def _is_user_busy() -> bool:
    """Nothing may move under a held mouse button or an open list.

    Nor may a page be loaded again from within a wait for slow work, which it may have begun itself. Such a wait shows
    first a busy cursor and then a dialog that blocks the whole application.
    """
    dialog = QApplication.activeModalWidget()
    return (
        QApplication.mouseButtons() != Qt.MouseButton.NoButton
        or QApplication.activePopupWidget() is not None
        or QApplication.overrideCursor() is not None
        or (dialog is not None and dialog.windowModality() == Qt.WindowModality.ApplicationModal)
    )
