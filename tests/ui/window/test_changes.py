"""The page on show follows every change, by one signal; and what an upgrade changed is listed."""

import threading
from datetime import timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from criteria.base.messages import msg
from screener.workspace import Workspace
from tests.released.reading import last_days_clock
from tests.screener.clinic import open_as
from tests.screener.test_upgrades import format_1, leave_in_format_1_cache, upgrade  # noqa: F401
from tests.ui.window import driving
from tests.ui.window.driving import LUPUS, PASSWORD, cells, fill, offered, press, settle, words
from ui.kit import background


@pytest.fixture
def heard(desk):
    """The thread of each signal from now on."""
    settle()
    threads = []
    desk.changes.changed.connect(lambda: threads.append(threading.current_thread()))
    return threads


@pytest.fixture
def other(desk, clock):
    with Workspace.open(desk.workspace.folder, "lin", PASSWORD, clock=clock) as other:
        desk.changes.look()
        yield other


def test_a_burst_on_another_thread_comes_once_on_the_windows_and_sets_off_no_more(desk, heard):
    worker = threading.Thread(target=lambda: [desk.workspace.candidates.open_referral(LUPUS) for _ in range(3)])
    worker.start()
    worker.join()
    assert heard == []
    for _ in range(3):
        settle()
        background.finish_all()
        desk.changes.look()
    assert heard == [threading.main_thread()] and len(desk.page.table.rows) == 3


def test_another_copy_is_followed_without_disturbing_typing_focus_or_a_message(qtbot, desk, other):
    desk.go_to("audit")
    page = desk.page
    fill(page, {"From": "2026-0"})
    page.since.setFocus()
    page.message.say("Saved trail.csv")
    other.outputs.record_print(msg("Chase list"))
    qtbot.waitUntil(lambda: cells(page.lines.table, "New")[0] == "Chase list")
    assert (page.since.text(), page.focusWidget(), page.message.text()) == ("2026-0", page.since, "Saved trail.csv")


def test_a_name_that_is_erased_elsewhere_leaves_the_audit_page(desk, other):
    attempt = other.candidates.open_referral(LUPUS, name="Test Patient")
    desk.go_to("audit")
    assert "Test Patient" in cells(desk.page.lines.table, "New")
    other.candidates.erase_identifiers(attempt, "On request")
    desk.changes.look()
    assert "Test Patient" not in cells(desk.page.lines.table, "New")
    assert [line.id for line in desk.page.lines.table.rows] == list(range(other.audit.head().id, 0, -1))


def test_nothing_moves_under_a_held_button(qtbot, desk, heard):
    QTest.mousePress(desk.window().windowHandle(), Qt.MouseButton.LeftButton)
    desk.workspace.candidates.open_referral(LUPUS)
    settle()
    seen = list(heard)
    QTest.mouseRelease(desk.window().windowHandle(), Qt.MouseButton.LeftButton)
    assert seen == []
    qtbot.waitUntil(lambda: len(desk.page.table.rows) == 1)


def test_changes_neither_keep_the_window_unlocked_nor_are_read_while_it_is_locked(window, desk, other, heard):
    later = window.idle.now() + 9 * 60
    window.idle.now = lambda: later
    other.candidates.open_referral(LUPUS)
    desk.changes.look()
    later += 2 * 60
    assert window.idle.check()
    other.candidates.open_referral(LUPUS)
    desk.changes.look()
    assert len(heard) == len(desk.page.table.rows) == 1
    driving.sign_in(window, "lin", PASSWORD)
    assert len(desk.page.table.rows) == 2


def test_what_an_upgrade_changed_is_listed_opened_and_marked_as_read(qtbot, window, format_1):  # noqa: F811
    leave_in_format_1_cache(format_1, 3, "eligible", ["Ready to sign"])
    window.enter(open_as(format_1, last_days_clock()))
    desk = window.desk
    qtbot.waitUntil(lambda: "changed the statuses of 1 open candidate." in words(desk.warnings))
    assert "For 4 open candidates" in words(desk.warnings)
    press(desk.warnings, "Show the list")
    table = desk.page.table
    first = [cells(table, title)[0] for title in ("Number", "Criterion", "Before", "After", "As of")]
    assert first == ["ALL-002", "IN10 ALT", "Met or Not applicable", "Not met", "14-Apr-2026"]
    assert "Synthétique Trois" in cells(table, "Name") and cells(table, "After")[1:] == ["Cannot tell"] * 4
    table.select(table.rows[0])
    driving.enter(table)
    assert desk.candidate.record.view.number == "ALL-002"
    desk.candidate.back_requested.emit()
    press(desk.page, "Mark as read")
    assert words(desk.warnings) == "" and table.rows == []


def test_a_monitor_reads_the_list_without_names_and_cannot_end_it(qtbot, window, format_1):  # noqa: F811
    window.enter(open_as(format_1, last_days_clock(), "monitor"))
    desk = window.desk
    qtbot.waitUntil(lambda: "For 2 open candidates" in words(desk.warnings))
    press(desk.warnings, "Show the list")
    assert cells(desk.page.table, "Name") == ["", ""] and "Mark as read" not in offered(desk.page)


def test_an_upgrade_that_changes_nothing_shows_nothing_even_after_a_last_minute_edit(window, desk, clock, monkeypatch):
    workspace = desk.workspace
    desk.open_candidate(attempt := workspace.candidates.open_referral(LUPUS))
    workspace.facts.add(attempt, "dialysis", "no")
    window.close()
    upgrade(monkeypatch)
    clock.ahead = timedelta(days=40)
    window.show()
    window.enter(Workspace.open(workspace.folder, "lin", PASSWORD, clock=clock))
    background.finish_all()
    settle()
    assert "upgrade_compared" in [line.action for line in window.desk.workspace.audit.trail()]
    assert words(window.desk.warnings) == ""
