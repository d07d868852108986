"""Telling a user who has moved on from one who was only interrupted."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QApplication, QWidget

_INTERRUPTIONS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


def gone_on_to(widget: QWidget, focus_out: QFocusEvent) -> QWidget | None:
    """The control that the user has moved to from `widget`, or None if they will come back and go on typing.

    A drop-down list, a calendar, a menu, a dialog and another program are all windows of their own. Qt's reason for
    the change does not tell every one of them, so what counts is where the focus is now. A widget that loses the focus
    by being hidden, as when the window locks, has not been left either.
    """
    following = QApplication.focusWidget()
    if following is None or focus_out.reason() in _INTERRUPTIONS or not widget.isVisible():
        return None
    return following if following.window() is widget.window() else None
