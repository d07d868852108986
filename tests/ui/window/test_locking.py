import time

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from screener.accounts.roles import Role
from tests.ui.window.driving import LUPUS, PASSWORD, control, dialog, fill, offered, press, sign_in, words


def windows_on_show():
    return [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()]


def let_minutes_pass(window, minutes):
    later = time.time() + minutes * 60
    window.idle.now = lambda: later


def test_the_idle_lock_hides_nested_dialogs_and_brings_them_back_as_typed(window, desk):
    desk.open_candidate(desk.workspace.candidates.open_referral(LUPUS, name="Ada Secret"))
    desk.candidate.dialogs.close_attempt()
    closing = dialog()
    fill(closing, {"Note": "half a thought"})
    press(closing, "Record consent")
    consent = dialog()
    fill(consent, {"Form version": "2.1"})
    let_minutes_pass(window, desk.idle_minutes + 1)
    window.idle.check()
    assert windows_on_show() == [window]
    assert "Ada" not in words(window)
    assert desk.workspace.is_locked
    sign_in(window, "lin", PASSWORD)
    assert dialog() is consent
    assert consent.version.text() == "2.1"
    consent.reject()
    assert dialog() is closing
    assert closing.note.text() == "half a thought"


def test_the_lock_key_works_from_a_dialog(window, desk):
    desk.open_candidate(desk.workspace.candidates.open_referral(LUPUS))
    desk.candidate.dialogs.close_attempt()
    window.idle.watch(dialog().windowHandle())
    QTest.keyClick(dialog().windowHandle(), Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    assert desk.workspace.is_locked and windows_on_show() == [window]


def test_a_key_puts_the_lock_off_but_not_once_it_is_due(window, desk):
    window.idle.watch(window.windowHandle())
    for minutes in (desk.idle_minutes - 1, desk.idle_minutes + 1):
        let_minutes_pass(window, minutes)
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_Shift)
    assert window.desk is desk
    let_minutes_pass(window, desk.idle_minutes * 3)
    QTest.keyClick(window.windowHandle(), Qt.Key.Key_Shift)
    assert window.desk is None


def test_practice_never_locks_by_itself(window, practice):
    let_minutes_pass(window, 1000)
    window.idle.check()
    assert window.desk is practice


def test_locking_keeps_a_half_typed_answer_without_saving_it(qtbot, window, desk):
    attempt_id = desk.workspace.candidates.open_referral(LUPUS)
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    desk.open_field(attempt_id, "birth_date", "screening")
    field = QApplication.focusWidget()
    assert isinstance(field, QLineEdit)
    QTest.keyClicks(field, "1998")
    window.lock()
    qtbot.wait(10)
    sign_in(window, "lin", PASSWORD)
    assert desk.workspace.candidates.view(attempt_id).entries_of("birth_date") == ()
    assert field.text() == "1998"
    assert window.focusWidget() is field


def test_a_password_typed_to_sign_does_not_outlast_the_lock(window, practice, dialogs_of):
    dialogs_of("SLE-001").decide("screening")
    fill(dialog(), {"Password": "practice", "Note": "Seen today"})
    window.lock()
    sign_in(window, "practice", "practice")
    assert control(dialog(), "Password").text() == ""
    assert control(dialog(), "Note").text() == "Seen today"


def test_another_user_gets_a_desk_of_their_own(window, desk):
    desk.workspace.users.add("omar", "Omar", [Role.COORDINATOR], "temporary one")
    press(desk, "New referral")
    fill(dialog(), {"Name": "Half typed"})
    window.switch_user()
    sign_in(window, "omar", "temporary one")
    assert "An administrator set your password" in words(dialog())
    fill(dialog(), {"Present password": "temporary one", "New password": "omar's own", "Type it again": "omar's own"})
    dialog().submit()
    assert windows_on_show() == [window]
    assert not window.desk.workspace.user.must_change_password
    assert "Accounts" not in offered(window)
    press(window, "Lock")
    sign_in(window, "lin", PASSWORD)
    assert dialog().name.text() == "Half typed"


def test_quitting_warns_of_a_form_that_waits_behind_the_lock(window, desk):
    press(desk, "New referral")
    window.lock()
    assert not window.close()
    assert "typed by lin is not saved" in words(dialog())


def test_putting_the_clock_back_does_not_put_off_the_idle_lock(window, desk):
    let_minutes_pass(window, -60)
    assert not window.idle.check()
    let_minutes_pass(window, desk.idle_minutes + 1)
    assert window.idle.check() and window.desk is None
