"""Noticing that nobody is at the keyboard."""

import time

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QWindow

_SIGNS_OF_LIFE = frozenset((QEvent.Type.KeyPress, QEvent.Type.MouseButtonPress, QEvent.Type.Wheel))
LOCK_KEYS = "Ctrl+L"


class IdleWatch(QObject):
    """Emits `expired` when it is time to lock. It goes by the wall clock, as timers stop while the computer sleeps."""

    expired = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.now = time.time
        self._limit = 0.0
        self._last_input = self._last_check = self.now()
        self._timer = QTimer(self, interval=2000)
        self._timer.timeout.connect(self.check)
        # All input passes through a window. Filtering the whole application would slow every repaint.
        if isinstance(app := QGuiApplication.instance(), QGuiApplication):
            app.focusWindowChanged.connect(self.watch)

    def watch(self, window: QWindow | None) -> None:
        if window is not None:
            window.installEventFilter(self)

    def start(self, minutes: float) -> None:
        self._limit = minutes * 60
        self._last_input = self._last_check = self.now()
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def check(self) -> bool:
        now = self.now()
        # If the clock has been put back, the last input moves back with it. Otherwise the lock would come late.
        self._last_input += min(0.0, now - self._last_check)
        self._last_check = now
        overdue = self._timer.isActive() and now - self._last_input >= self._limit
        if overdue:
            self.stop()
            self.expired.emit()
        return overdue

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _SIGNS_OF_LIFE:
            # The key that wakes the computer must neither count as presence nor reach a field.
            if self.check():
                return True
            self._last_input = self.now()
            if self._timer.isActive() and _asks_to_lock(watched, event):
                self.stop()
                self.expired.emit()
                return True
        return False


def _asks_to_lock(window: QObject, event: QEvent) -> bool:
    """Whether these are the keys for locking, pressed in a dialog, which blocks the main window's own shortcut.

    A dialog that waits for slow work is modal to the whole application, and cannot be locked from.
    """
    return (
        isinstance(event, QKeyEvent)
        and QKeySequence(event.keyCombination()) == QKeySequence(LOCK_KEYS)
        and isinstance(window, QWindow)
        and window.modality() == Qt.WindowModality.WindowModal
    )
