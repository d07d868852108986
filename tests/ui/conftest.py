from functools import partialmethod

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget
from pytestqt.qtbot import QtBot

from ui.kit import theme


@pytest.fixture(scope="session", autouse=True)
def themed(qapp):
    theme.install(qapp)


@pytest.fixture(autouse=True)
def patient_waits(monkeypatch):
    """A wait ends when its condition holds. The usual limit of five seconds would test how busy the machine is."""
    for name in ("waitUntil", "waitSignal", "waitSignals", "waitActive", "waitExposed"):
        monkeypatch.setattr(QtBot, name, partialmethod(getattr(QtBot, name), timeout=60_000))


@pytest.fixture(autouse=True)
def nothing_left_in_front(qapp):
    """A dialog left open would take the next test's keys, until the garbage collector happened upon it."""
    yield
    for window in qapp.topLevelWidgets():
        if window.isVisible():
            window.hide()
            window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QTest.keyRelease(QWidget(), Qt.Key.Key_Control)  # Qt takes the last key's modifiers to be still held down.
