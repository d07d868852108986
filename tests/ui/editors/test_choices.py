import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from ui.kit.editors.choices import ChoiceBox, ChoiceButtons, yes_or_no


def buttons(qtbot, choices=None):
    widget = ChoiceButtons("Question", choices or yes_or_no())
    qtbot.addWidget(widget)
    widget.resize(widget.sizeHint())
    return widget


@pytest.mark.parametrize(("key", "answer"), [("y", "yes"), ("N", "no"), ("u", "unknown")])
def test_a_letter_answers_and_moves_on(qtbot, key, answer):
    widget = buttons(qtbot)
    with qtbot.waitSignals([widget.chosen, widget.advanced], order="strict"):
        qtbot.keyClicks(widget, key)
    assert widget.text() == answer


def test_enter_moves_on_without_answering(qtbot):
    widget = buttons(qtbot)
    with qtbot.waitSignal(widget.advanced):
        qtbot.keyClicks(widget, "\r")
    assert widget.text() == ""


def test_a_letter_that_two_answers_share_only_points(qtbot):
    widget = buttons(qtbot, {"autologous": "Autologous", "allogeneic": "Allogeneic"})
    qtbot.keyClicks(widget, "aa")
    assert widget.text() == ""
    qtbot.keyClicks(widget, "\r")
    assert widget.text() == "allogeneic"


def test_a_click_answers_unless_read_only(qtbot):
    widget = buttons(qtbot)
    qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=widget.boxes()["no"].center().toPoint())
    widget.setReadOnly(True)
    qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=widget.boxes()["yes"].center().toPoint())
    qtbot.keyClicks(widget, "y")
    assert widget.text() == "no"


def test_a_list_starts_blank_and_the_wheel_leaves_it_so(qtbot):
    box = ChoiceBox("Unit", {"mg": "mg", "g": "g"})
    qtbot.addWidget(box)
    keys, phase = Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    wheel = QWheelEvent(QPointF(), QPointF(), QPoint(), QPoint(0, -120), Qt.MouseButton.NoButton, keys, phase, False)
    QApplication.sendEvent(box, wheel)
    assert box.text() == ""


UNITS = {name: name for name in ("µmol/L", "mg/dL", "mg/24h")}


@pytest.mark.parametrize(
    ("typed", "value"),
    [("u", "µmol/L"), ("UMOL/L", "µmol/L"), ("mg/d", "mg/dL"), ("mg/x\b2", "mg/24h"), ("mg", ""), ("mEq/L", "")],
)
def test_typing_chooses_only_what_it_alone_can_mean(qtbot, typed, value):
    box = ChoiceBox("Unit", UNITS)
    qtbot.addWidget(box)
    qtbot.keyClicks(box, typed)
    assert (box.text(), box.currentText()) == (value, value or typed)


def test_unlisted_typing_is_gone_once_something_is_chosen(qtbot):
    box = ChoiceBox("Unit", UNITS, passes_typing=True)
    qtbot.addWidget(box)
    qtbot.keyClicks(box, "mEq/L")
    assert box.text() == "mEq/L"
    qtbot.keyClick(box, Qt.Key.Key_Down)
    assert box.text() == "µmol/L"
    qtbot.keyClick(box, Qt.Key.Key_Up)
    assert (box.text(), box.currentText()) == ("", "")
