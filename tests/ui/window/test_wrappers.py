"""PySide finds the Python object for one of Qt's by its address, so none may outlive what it stands for.

PySide hears of the end of a QObject, and of anything that Python made. Of all else it hears nothing, and whatever Qt
next puts at that address, a window perhaps, reaches Python as the thing that was there before.
"""

import pytest
from PySide6.QtCore import QMetaObject, QObject
from PySide6.QtWidgets import QGridLayout, QLineEdit
from shiboken6 import Shiboken

from tests.ui.window import tour
from ui.kit.widgets.layouts import column, holding, row, tab_stops


def _unwatched():
    return [
        each
        for each in Shiboken.getAllValidWrappers()
        # A QMetaObject describes a class, and lasts as long.
        if not isinstance(each, QObject | QMetaObject)
        and not (Shiboken.createdByPython(each) or Shiboken.ownedByPython(each))
    ]


@pytest.fixture
def kinds_at_risk():
    """The types of what Python holds and Qt can delete unnoticed, apart from anything left by earlier tests."""
    earlier = _unwatched()
    return lambda: {type(each).__name__ for each in _unwatched() if not any(each is old for old in earlier)}


@pytest.mark.parametrize("walk", tour.WALKS, ids=lambda walk: walk.__name__)
def test_no_page_or_dialog_holds_what_qt_can_delete_unnoticed(request, kinds_at_risk, window, walk):
    if walk is not tour.entrance:
        request.getfixturevalue("practice")
    assert {stop: kinds for stop in walk(window) if (kinds := kinds_at_risk())} == {}


def test_tab_stops_follow_the_layout_and_leave_nothing_of_a_deleted_control(kinds_at_risk):
    first, second, third, doomed = (QLineEdit() for _ in range(4))
    grid = QGridLayout()
    grid.addWidget(third, 0, 0)
    layout = column(row(None, second), grid, holding(row(doomed)))
    page = holding(layout)
    layout.insertWidget(0, first)
    QLineEdit(page)  # It is in no layout.
    assert list(tab_stops(page)) == [first, second, third, doomed]
    Shiboken.delete(doomed)
    assert list(tab_stops(layout)) == [first, second, third]
    assert kinds_at_risk() == set()
