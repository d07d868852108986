"""Using the window as a person would."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLabel, QLineEdit

from ui.kit.changes import Changes

PASSWORD = "correct horse"
LUPUS, LEUKEMIA = "NCT05765006", "NCT04684147"


def dialog():
    return QApplication.activeModalWidget()


def control(parent, name, kind=QLineEdit):
    (found,) = [each for each in parent.findChildren(kind) if each.accessibleName() == name and each.isVisible()]
    return found


def fill(parent, values):
    for name, text in values.items():
        field = control(parent, name)
        field.clear()
        QTest.keyClicks(field, str(text))


def press(parent, name):
    button = control(parent, name, QAbstractButton)
    assert button.isEnabled(), name
    QTest.keyClick(button, Qt.Key.Key_Space)
    settle()


def enter(widget):
    QTest.keyClick(widget, Qt.Key.Key_Return)
    settle()


def submit():
    dialog().submit()
    settle()


def settle():
    """Let the window hear of what was just written, as it does on its return to the event loop."""
    QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
    # News that came during a wait for slow work is held back until the signal's next look.
    for window in QApplication.topLevelWidgets():
        for changes in window.findChildren(Changes):
            changes.look()


def offered(parent):
    return {
        each.accessibleName() for each in parent.findChildren(QAbstractButton) if each.isVisible() and each.isEnabled()
    }


def words(parent):
    return "\n".join(label.text() for label in parent.findChildren(QLabel) if label.isVisible())


def cells(table, title):
    model = table.model()
    column = [each.title for each in table.columns].index(title)
    return [model.index(row, column).data() for row in range(model.rowCount())]


def sign_in(window, login, password):
    screen = window.entrance
    fill(screen, {"Login": login, "Password": password})
    enter(screen.password)


def choose_file(path):
    chooser = dialog()
    assert isinstance(chooser, QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    chooser.accept()


def attempt_id(workspace, number):
    return workspace.candidates.with_number(number)[-1].attempt_id
