import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from ui.editors.choice_box import ChoiceBox
from ui.editors.choice_buttons import ChoiceButtons, yes_or_no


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
