from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCalendarWidget

from criteria.base.errors import InputError
from ui.kit.editors.date_edit import DateEdit


def typed(qtbot, text, **options):
    edit = DateEdit("Collected", lambda: date(2026, 3, 10), **options)
    qtbot.addWidget(edit)
    qtbot.keyClicks(edit, text + "\r")
    return edit


@pytest.mark.parametrize(
    ("text", "options", "shown"),
    [
        ("", {}, ""),
        ("t", {}, "10-Mar-2026"),
        ("t-3", {}, "07-Mar-2026"),
        ("2025-09", {"partial": True}, "Sep-2025"),
        ("2026-04-13 10:00", {"timed": True, "future": True}, "13-Apr-2026 10:00"),
    ],
)
def test_a_date_is_shown_as_understood(qtbot, text, options, shown):
    edit = typed(qtbot, text, **options)
    assert edit.text() == shown == str(edit.value() or "")


@pytest.mark.parametrize(
    ("text", "advice"),
    [("03/04/26", "03-Apr-2026 or 04-Mar-2026"), ("t+1", "future"), ("2025-09", "no day"), ("t 10:00", "time of day")],
)
def test_a_refused_date_stays_as_typed(qtbot, text, advice):
    edit = typed(qtbot, text)
    with pytest.raises(InputError, match=advice):
        edit.value()
    assert edit.text() == text


def test_the_calendar_works_from_the_keyboard(qtbot):
    edit = typed(qtbot, "")
    qtbot.keyClick(edit, Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    days = edit.findChild(QCalendarWidget).focusWidget()
    assert edit.value() is None
    qtbot.keyClick(days, Qt.Key.Key_Left)
    qtbot.keyClick(days, Qt.Key.Key_Return)
    assert edit.day() == date(2026, 3, 9)
