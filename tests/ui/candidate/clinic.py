"""A workspace with a clock that can be turned, and a keyboard that types wherever the focus is."""

from datetime import UTC, datetime

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from screener.store.keys import KdfCost
from screener.workspace import Workspace
from tests.ui.window.driving import settle

LUPUS, B_ALL = "NCT05765006", "NCT04684147"
LOGIN, PASSWORD = "lin", "a long enough phrase"
QUICK = KdfCost(memory_kib=8, iterations=1, lanes=1)


class Clinic:
    def __init__(self, folder):
        self.folder = folder
        self.turn_to("2026-03-10")
        self.workspace, _ = Workspace.set_up(
            folder, site="Synthetic site", name="Dr Lin", login=LOGIN, password=PASSWORD, clock=self.now, kdf_cost=QUICK
        )

    def now(self):
        return self._now

    def turn_to(self, day):
        self._now = datetime.fromisoformat(f"{day} 09:00").replace(tzinfo=UTC)

    def another_copy(self, login=LOGIN, password=PASSWORD):
        return Workspace.open(self.folder, login, password, clock=self.now, kdf_cost=QUICK)


def focused():
    QApplication.processEvents()
    windows = [each for each in QApplication.topLevelWidgets() if each.isVisible() and not each.parent()]
    front = QApplication.activeModalWidget() or (windows[0] if len(windows) == 1 else None)
    if front and QApplication.activeWindow() is not front and not QApplication.activePopupWidget():
        # There is no window manager here to hand the focus on when a menu or a dialog opens or closes.
        front.activateWindow()
        QApplication.processEvents()
    assert QApplication.focusWidget(), "Nothing has the focus"
    return QApplication.focusWidget()


def focus_name():
    return focused().accessibleName()


def press(key, modifier=Qt.KeyboardModifier.NoModifier):
    widget = focused()
    QTest.keyClick(QApplication.activePopupWidget() or widget, key, modifier)
    settle()


def type_keys(text):
    for character in text:
        press({"\r": Qt.Key.Key_Return, "\t": Qt.Key.Key_Tab, "\x1b": Qt.Key.Key_Escape}.get(character, character))


def type_over(text):
    press(Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
    press(Qt.Key.Key_Delete)
    type_keys(text)


def save_row():
    press(Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)


def fill(*steps):
    """Each step is the name of the control that must have the focus by then, and the keys to type from there."""
    for name, keys in steps:
        assert focus_name() == name, f"The focus is on {focus_name()}, not {name}"
        type_keys(keys)


def tab_to(name):
    passed = []
    while (here := focus_name()) != name:
        passed.append(here)
        assert len(passed) < 200, f"Tab never reaches {name}: {passed[:60]}"
        type_keys("\t")


def shown_codes(page):
    """Those in the criteria panel, from the top down."""
    QApplication.processEvents()
    lines = page.criteria.lines
    return sorted((code for code in lines if not lines[code].isHidden()), key=lambda code: lines[code].y())


def line_text(line):
    texts = (label.text().strip() for cell in line.cells for label in cell)
    return " ".join(filter(None, texts)).replace("\N{WORD JOINER}", "")


def choose_from_menu(button, text):
    button.click()
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    menu.setActiveAction(next(action for action in menu.actions() if action.text().startswith(text)))
    QTest.keyClick(menu, Qt.Key.Key_Return)
