import shutil
from datetime import timedelta

import pytest

from screener.store import sqlite
from screener.store.layout import DATABASE
from tests.ui.window.driving import LUPUS, choose_file, dialog, fill, press, words
from tests.ui.window.tour import settle
from ui.kit import background

# The database itself then fails, just as it does on such a disk.
FAULTS = {"disk is full": "PRAGMA max_page_count = 1", "read-only": "PRAGMA query_only = ON"}
REPAIRS = ("PRAGMA max_page_count = 1000000", "PRAGMA query_only = OFF")


@pytest.fixture
def disk(monkeypatch):
    pragmas, begin = [], sqlite.begin

    def begin_on_this_disk(connection, *, write):
        if write:
            connection.info["may_write"] = True  # Or `begin` would undo the read-only fault.
            for pragma in (*REPAIRS, *pragmas):
                connection.exec_driver_sql(pragma)
        begin(connection, write=write)

    monkeypatch.setattr(sqlite, "begin", begin_on_this_disk)
    return pragmas


def start_voiding(desk, reason):
    attempt_id = desk.workspace.candidates.open_referral(LUPUS)
    desk.open_candidate(attempt_id)
    desk.candidate.dialogs.void()
    dialog().reason.setText(reason)
    return attempt_id


@pytest.mark.parametrize("fault", FAULTS)
def test_a_failing_disk_is_explained_and_the_form_can_be_saved_later(desk, disk, fault):
    reason = "A reason long enough to need new pages. " * 700 + "The end."
    attempt_id = start_voiding(desk, reason)
    disk.append(FAULTS[fault])
    dialog().submit()
    assert fault in dialog().error.text()
    assert dialog().reason.text() == reason
    disk.clear()
    dialog().submit()
    assert desk.workspace.candidates.view(attempt_id).void_reason == reason


def test_a_file_damaged_while_open_is_named_and_the_form_stays(desk):
    start_voiding(desk, "Opened twice")
    desk.workspace._context.database.close()  # Its cached pages would hide the damage.
    file = desk.workspace.folder / DATABASE
    file.write_bytes(bytes(file.stat().st_size))
    dialog().submit()
    assert f"{DATABASE} is damaged" in dialog().error.text()
    assert dialog().reason.text() == "Opened twice"


def test_the_window_locks_even_when_nothing_can_be_written(window, desk, disk):
    disk.append(FAULTS["read-only"])
    window.lock()
    assert desk.workspace.is_locked
    assert not desk.isVisible()


def test_backups_go_to_the_chosen_folder_and_verify_is_clean(qtbot, desk, tmp_path):
    (shelf := tmp_path / "shelf").mkdir()
    desk.go_to("backup")
    page = desk.page
    assert page.last.text().startswith("Last backup")
    assert "share the record's disk" in words(page)
    press(page, "Choose the folder")
    choose_file(shelf)
    qtbot.waitUntil(lambda: "Written and read back" in page.backup_outcome.text())
    assert len(list(shelf.iterdir())) == 1
    assert "share the record's disk" not in words(page)
    press(page, "Verify")
    qtbot.waitUntil(lambda: "record is intact" in page.verify_outcome.text())
    fill(page, {"Chain head": "99999:" + "0" * 16})
    press(page, "Verify")
    qtbot.waitUntil(lambda: "cut off" in page.verify_outcome.text())


def test_a_backup_is_made_each_day_and_on_exit(window, desk, clock):
    shelf = desk.workspace.backups.status().folder
    assert len(list(shelf.iterdir())) == 1
    settle()
    clock.ahead = timedelta(days=1)
    desk.changes.look()
    background.finish_all()
    assert len(list(shelf.iterdir())) == 2
    desk.workspace.candidates.open_referral(LUPUS)
    assert window.close()
    assert len(list(shelf.iterdir())) == 3


def test_a_failed_backup_is_never_silent(qtbot, window, desk, clock, tmp_path):
    (shelf := tmp_path / "shelf").mkdir()
    desk.workspace.settings.set_backup_folder(shelf)
    shutil.rmtree(shelf)
    settle()
    clock.ahead = timedelta(days=1)
    desk.changes.look()
    qtbot.waitUntil(lambda: "cannot be reached" in desk.backup_problem.text())
    assert not window.close()
    assert "backup on exit failed" in words(dialog())
    press(dialog(), "Quit anyway")
    qtbot.waitUntil(window.isHidden)
