"""A date that is typed or picked from a calendar, and that starts out blank."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from PySide6.QtCore import QDate, QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QFocusEvent, QIcon, QKeyEvent
from PySide6.QtWidgets import QApplication, QCalendarWidget, QLineEdit, QMenu, QWidget, QWidgetAction

from criteria.base.date_text import read_date, read_full_date
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from ui.kit.theme import ICONS

_INTERRUPTIONS = (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason)


def gone_on_to(widget: QWidget, focus_out: QFocusEvent) -> QWidget | None:
    """The control that the user has moved on to from `widget`, or None if they were only interrupted.

    Opening a drop-down list, a calendar, a menu, a dialog or another program also takes the focus, but the user will
    come back and go on typing. Qt's reason for the change does not reveal all of these, so this looks at which window
    has the focus now. Being hidden, as when the workspace locks, is an interruption too.
    """
    following = QApplication.focusWidget()
    if following is None or focus_out.reason() in _INTERRUPTIONS or not widget.isVisible():
        return None
    return following if following.window() is widget.window() else None


class DateEdit(QLineEdit):
    """`partial` allows a month or a year alone, `timed` a time of day, and `future` a day after today."""

    picked = Signal()

    def __init__(
        self, name: str, today: Callable[[], date], *, partial: bool = False, timed: bool = False, future: bool = False
    ) -> None:
        super().__init__()
        self._today, self._partial, self._timed, self._future = today, partial, timed, future
        self.setAccessibleName(name)
        self.setPlaceholderText(tr("dd-Mon-yyyy"))
        self.setToolTip(tr("Type 2026-04-03, 3 Apr 2026, t for today or t-3. Alt+Down opens the calendar."))
        self.setMaxLength(80)
        widest = "00-May-0000 00:00" if timed else "dd-Mon-yyyy"
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(widest) + 54)
        self._button = self.addAction(QIcon(str(ICONS / "calendar.svg")), QLineEdit.ActionPosition.TrailingPosition)
        self._button.setText(tr("Calendar"))
        self._button.triggered.connect(self.open_calendar)
        self.returnPressed.connect(self.tidy)

    def value(self) -> PartialDate | None:
        """None while blank. Raises InputError, whose `advice` is for showing beside the field."""
        text, today = self.text().strip(), self._today()
        if not text:
            return None
        if not self._partial:
            read_full_date(text, today=today)
        day = read_date(text, today=today)
        if day.time is not None and not self._timed:
            raise InputError(tr("{text} has a time of day.", text=quoted(text)), tr("Give the date alone."))
        if day.first > today and not self._future:
            raise InputError(tr("{day} is in the future.", day=day), tr("Only plans may lie in the future."))
        return day

    def day(self) -> date | None:
        value = self.value()
        return value.first if value else None

    def set_value(self, value: PartialDate | date | None) -> None:
        self.setText(str(PartialDate.on(value) if isinstance(value, date) else value or ""))

    def tidy(self) -> None:
        """Show the date as it was understood. Text that is no date stays as it was typed."""
        with suppress(InputError):
            if (value := self.value()) and str(value) != self.text():
                self.set_value(value)

    def open_calendar(self) -> None:
        if self.isReadOnly():
            return
        today = shown = self._today()
        with suppress(InputError):
            shown = self.day() or today
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        calendar = QCalendarWidget(menu)
        calendar.setAccessibleName(tr("Calendar"))
        calendar.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        if not self._future:
            calendar.setMaximumDate(QDate(today.year, today.month, today.day))
        calendar.setSelectedDate(QDate(shown.year, shown.month, shown.day))
        for chosen in (calendar.clicked, calendar.activated):
            chosen.connect(menu.close)
            chosen.connect(self._pick)
        # The theme pads the cells, which the calendar leaves out of its own size: the last week would be cut off.
        calendar.setMinimumHeight(calendar.sizeHint().height() + self.fontMetrics().height())
        action = QWidgetAction(menu)
        action.setDefaultWidget(calendar)
        menu.addAction(action)
        self.setFocus()
        menu.popup(self.mapToGlobal(QPoint(0, self.height())))
        calendar.setFocus()

    def _pick(self, chosen: QDate) -> None:
        self.set_value(date(chosen.year(), chosen.month(), chosen.day()))
        self.textEdited.emit(self.text())
        self.picked.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.open_calendar()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        # Someone who looks the day up in another window must not come back to find "2026-03-1" turned into the 1st.
        if gone_on_to(self, event):
            self.tidy()
        super().focusOutEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ReadOnlyChange:
            self._button.setVisible(not self.isReadOnly())
        super().changeEvent(event)
