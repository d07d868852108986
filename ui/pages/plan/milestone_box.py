"""One procedure: the date being tried for it, its earliest date and the rule that sets that."""

from collections.abc import Callable
from datetime import date, timedelta

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
from criteria.cases.case import Case
from criteria.results.schedule import MilestonePlan
from criteria.results.timeline import is_actual
from screener.queries.what_if import booked_day
from ui.kit.editors.date_edit import DateEdit
from ui.kit.theme import restyle
from ui.kit.widgets.layouts import column, row
from ui.kit.widgets.text import Label

_STEPS: dict[int, int] = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1, Qt.Key.Key_PageUp: 7, Qt.Key.Key_PageDown: -7}


class SteppingDateEdit(DateEdit):
    stepped = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_for_calendar = event.modifiers() & Qt.KeyboardModifier.AltModifier
        if event.key() in _STEPS and not is_for_calendar and not self.isReadOnly():
            self.stepped.emit(_STEPS[event.key()])
        else:
            super().keyPressEvent(event)


class MilestoneBox(QWidget):
    moved = Signal(str, object)  # to a day; or to None, which is back to the record's

    def __init__(self, name: str, today: Callable[[], date]) -> None:
        super().__init__()
        self.name, self._today = name, today
        self._day: date | None = None
        self._earliest: date | None = None
        label = milestone_label(name)
        self.editor = SteppingDateEdit(tr("Date to try for {milestone}", milestone=label), today, future=True)
        self.editor.setToolTip(
            tr("Type a date, or t+7. Up and Down move it by a day, Page Up and Page Down by a week.")
        )
        self.editor.editingFinished.connect(self.commit)
        self.editor.picked.connect(self.commit)
        self.editor.stepped.connect(self._step)
        self.state, self.earliest = Label(role="small"), Label(role="muted", wrap=True)
        self.error = Label(role="error", wrap=True)
        heading = row(column(Label(label, "strong"), self.state, spacing=0), None, self.editor)
        self.setLayout(column(heading, self.error, self.earliest, spacing=2))
        self.error.hide()

    def show_milestone(self, planned: MilestonePlan, recorded: Case, tried: date | None) -> None:
        day, is_done = tried or booked_day(recorded, self.name), is_actual(recorded, self.name)
        if day != self._day:
            self._day = day
            # Another copy of the app may have moved the date while the user is typing one.
            if is_done or not (self.editor.hasFocus() and self.editor.isModified()):
                self.drop_typing()
        self._earliest = planned.earliest
        self.editor.setReadOnly(is_done)
        self.state.setText(_state(recorded, self.name, is_moved=tried is not None))
        self.earliest.setVisible(not is_done)
        first = tr("Earliest {day}.", day=show_day(planned.earliest)) if planned.earliest else tr("No earliest date.")
        is_too_early = bool(day and planned.earliest and recorded.as_of <= day < planned.earliest)
        self.earliest.setText(" ".join([tr("Too early.") * is_too_early, first, planned.reason]).strip())
        restyle(self.earliest, role="error" if is_too_early else "muted")

    def drop_typing(self) -> None:
        self.editor.set_value(self._day)
        self._complain("")

    def commit(self) -> bool:
        """False if what was typed is no date. It then stays, with the reason beside it."""
        if self.editor.isReadOnly():
            return True
        try:
            day = self.editor.day()
        except InputError as error:
            self._complain(error.advice)
            return False
        if day != self._day:
            self.moved.emit(self.name, day)
        self.drop_typing()
        return True

    def _step(self, days: int) -> None:
        if self.commit():
            day = self._day + timedelta(days=days) if self._day else self._earliest
            self.moved.emit(self.name, max(day or self._today(), self._today()))

    def _complain(self, text: str) -> None:
        self.error.setText(text)
        self.error.setVisible(bool(text))
        restyle(self.editor, invalid=bool(text))


def _state(recorded: Case, name: str, *, is_moved: bool) -> str:
    day = recorded.dates.get(name)
    if is_moved:
        return tr("Was {day}", day=day) if day else tr("Had no date")
    if day is None:
        return tr("No date yet")
    if is_actual(recorded, name):
        return tr("Done")
    return tr("Gone by, unconfirmed") if day.last < recorded.as_of else tr("Planned")
