"""Keeping an open page in step with what happens elsewhere: in another copy of the app, or on the calendar."""

from contextlib import suppress

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from criteria.base.messages import tr
from screener.base.errors import WorkspaceError
from ui.pages.candidate.record import OpenRecord

LOOK_EVERY_MS = 1000


class Follower(QObject):
    """Reloads the record when the audit trail has grown or the day has changed.

    Every entry, signature, amendment and setting adds to the audit trail, so none of them needs a case of its own.
    """

    _heard = Signal()

    def __init__(self, record: OpenRecord, page: QWidget) -> None:
        super().__init__(page)
        self._record, self._page = record, page
        self._is_behind = False
        self.is_reloading = False  # True while the page is redrawn for a change that its user did not make.
        # Polling is not enough: any write of this copy, even of a draft, also tells the listeners and uses up the news.
        unsubscribe = record.workspace.subscribe(self._hear)
        self.destroyed.connect(lambda: unsubscribe())
        self._heard.connect(self.look, Qt.ConnectionType.QueuedConnection)
        record.reloading.connect(self._forget_news)
        self._timer = QTimer(self, interval=LOOK_EVERY_MS)
        self._timer.timeout.connect(self.look)
        self._timer.start()

    def look(self) -> None:
        """Reload if there is news. It waits for a click or an open list, under which nothing may move."""
        is_in_mid_gesture = QApplication.activePopupWidget() or QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if is_in_mid_gesture or not self._page.isVisible() or self._record.workspace.is_locked:
            return
        self._poll()
        if self._is_behind or self._record.workspace.today != self._record.view.today:
            self._is_behind = not self._reload()

    def was_up_to_date(self) -> bool:
        """Ask before signing or printing. If the page was behind, it now shows the change and says so."""
        shown = self._on_show()
        self._poll()  # Or the next look would take this change for news, and wipe the message.
        if not self._reload():
            return False
        if shown != self._on_show():
            self._record.failed.emit(tr("This record has just changed. Look at it again before you go on."))
            return False
        return True

    def _on_show(self) -> object:
        record, view = self._record, self._record.view
        criteria = [(result.code, result.status, result.explanation) for result in record.assessment.criteria]
        return view.revision, view.status, view.decisions, record.protocol.digest, record.as_of, criteria

    def _reload(self) -> bool:
        self.is_reloading = True
        try:
            return self._record.reload()
        finally:
            self.is_reloading = False

    def _hear(self) -> None:
        """This is called on whichever thread wrote, so it touches no widget."""
        self._is_behind = True
        self._heard.emit()

    def _poll(self) -> None:
        with suppress(WorkspaceError):  # The next look tries again, and any save says what is wrong.
            self._record.workspace.poll()

    def _forget_news(self) -> None:
        self._is_behind = False
