from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from screener.store.layout import DATABASE, KEYS
from screener.workspace import Workspace
from tests.ui.window.driving import LUPUS, PASSWORD, cells, dialog, enter, fill, offered, press, sign_in, words

FOUNDER = {"Site": "Ward 7", "Your full name": "Lin Mei", "Login": "lin", "Password": PASSWORD}


def test_first_run_sets_up_and_shows_a_key_that_works(window, tmp_path):
    window.show_entrance()
    screen = window.entrance
    fill(screen, FOUNDER | {"Type it again": "something else"})
    enter(screen.site)
    assert "differ" in screen.error.text()
    assert screen.site.text() == "Ward 7"
    fill(screen, {"Type it again": PASSWORD})
    enter(screen.site)
    shown = dialog()
    key = shown.key.text()
    QTest.keyClick(shown, Qt.Key.Key_Escape)
    assert dialog() is shown
    press(shown, "Print")
    assert dialog() is not shown
    dialog().reject()
    press(shown, "I have printed it or written it down")
    press(shown, "Continue")
    assert "No open candidates" in words(window)
    assert "PRACTICE" not in words(window)
    Workspace.recover(tmp_path / "workspace", key, "lin", "another password")
    with Workspace.open(tmp_path / "workspace", "lin", "another password") as recovered:
        assert recovered.user.name == "Lin Mei"


def test_a_wrong_password_is_explained_and_the_login_stays(window, site):
    window.show_entrance()
    sign_in(window, "lin", "not the password")
    assert window.desk is None
    assert "password is wrong" in window.entrance.error.text()
    assert window.entrance.login.text() == "lin"
    sign_in(window, "LIN", PASSWORD)
    assert window.desk.login == "lin"


def test_the_recovery_key_sets_a_new_password(window, site):
    window.show_entrance()
    press(window, "Forgot your password?")
    fill(dialog(), {"Recovery key": "AAAA", "Login": "lin", "New password": "brand new", "Type it again": "brand new"})
    dialog().submit()
    assert "not this workspace's recovery key" in dialog().error.text()
    fill(dialog(), {"Recovery key": site[1].lower()})
    dialog().submit()
    sign_in(window, "lin", "brand new")
    assert window.desk.login == "lin"


def test_a_damaged_database_is_named(window, site):
    site[0].close()
    (site[0].folder / DATABASE).write_bytes(b"\x07" * 8192)
    window.show_entrance()
    sign_in(window, "lin", PASSWORD)
    assert f"{DATABASE} is damaged" in window.entrance.error.text()
    assert window.entrance.login.text() == "lin"
    assert "Restore a backup" in offered(window)


def test_a_damaged_key_file_never_leads_to_a_new_set_up(window, site):
    (site[0].folder / KEYS).write_text("{")
    window.show_entrance()
    assert f"{KEYS} is damaged" in words(window)
    assert "Set up" not in offered(window)


def test_a_clean_machine_restores_from_one_file(window, site, tmp_path):
    workspace, key = site
    workspace.candidates.open_referral(LUPUS, name="Ada")
    file = workspace.backups.back_up(tmp_path / "copy.screener-backup").path
    workspace.close()
    workspace.folder.rename(tmp_path / "lost")
    window.show_entrance()
    press(window, "Restore a backup")
    fill(dialog(), {"Backup file": tmp_path / "lost" / KEYS, "Password or recovery key": key})
    dialog().submit()
    assert "damaged" in dialog().error.text()
    fill(dialog(), {"Backup file": file})
    dialog().submit()
    assert "record is intact" in dialog().error.text()
    press(dialog(), "Done")
    assert "The record is restored. Sign in" in words(window)
    sign_in(window, "lin", PASSWORD)
    assert cells(window.desk.page.table, "Name") == ["Ada"]


def test_practice_is_marked_resets_and_can_be_left(window):
    window.show_entrance()
    press(window, "Try with practice data")
    assert "PRACTICE" in words(window)
    assert "practice" in window.windowTitle()
    at_first = cells(window.desk.page.table, "Number")
    window.desk.workspace.candidates.open_referral(LUPUS)
    press(window, "Reset")
    press(dialog(), "Reset")
    assert cells(window.desk.page.table, "Number") == at_first
    press(window, "Leave practice")
    assert "PRACTICE" not in words(window)
    assert "Set up" in offered(window)
