"""Each slow job is held at one of its steps until the window has shown that step and Stop has been pressed."""

from datetime import timedelta
from threading import Event, current_thread, main_thread

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from screener.base.progress import Watch
from screener.store.folder import look_into
from tests.ui.window.driving import LEUKEMIA, LUPUS, cells, choose_file, dialog, fill, offered, press, words
from ui.kit import background
from ui.kit.dialogs import waiting
from ui.kit.widgets.panels import ProgressLine
from ui.printing.preview import PreviewDialog

PATIENCE_MS = 60_000


@pytest.fixture
def stop_at(window, monkeypatch):
    """Returns an event, which is set once `act` has been given the bar that shows the step."""
    for name in ("UNNOTICED_SECONDS", "UNEXPLAINED_SECONDS", "LOOK_MS"):
        monkeypatch.setattr(waiting, name, 0)
    report = Watch.__call__

    def arrange(wanted, act=lambda line: press(line, "Stop")):
        acted, timer = Event(), QTimer(window, interval=5)

        def look():
            for line in (dialog() or window).findChildren(ProgressLine):
                if line.isVisible() and line.step.text().startswith(wanted) and not acted.is_set():
                    timer.stop()
                    act(line)
                    acted.set()

        def hold(watch, step, done, total):
            report(watch, step, done, total)
            if step == wanted and current_thread() is not main_thread():
                acted.wait(PATIENCE_MS / 1000)
            while step == wanted and current_thread() is main_thread() and is_explained() and not acted.is_set():
                QApplication.processEvents()
            if step == wanted:
                report(watch, step, done, total)  # The job may have no later step at which to notice Stop.

        def is_explained():
            return isinstance(dialog(), waiting._WaitDialog)

        monkeypatch.setattr(Watch, "__call__", hold)
        timer.timeout.connect(look)
        timer.start()
        return acted

    return arrange


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)


@pytest.fixture
def log_page(practice, until):
    practice.go_to("log")
    until(lambda: practice.page.log)
    return practice.page


@pytest.fixture
def out(tmp_path):
    (folder := tmp_path / "out").mkdir()
    return folder


def backups_of(desk):
    return sorted(desk.workspace.backups.status().folder.iterdir())


def test_a_stopped_log_offers_no_export_and_can_be_tried_again(practice, stop_at, until):
    stop_at("Reading the log")
    practice.go_to("log")
    page = practice.page
    until(lambda: "Try again" in offered(page))
    assert page.log is None and not {"Sponsor's log", "Print"} & offered(page)
    press(page, "Try again")
    until(lambda: page.log)
    assert cells(page.screening.table, "Subject ID") == ["ALL-001", "ALL-002", "ALL-003"]
    assert "Stopped" not in words(page)


def test_the_log_of_the_trial_chosen_last_is_shown_and_leaving_the_page_stops_the_reading(practice, stop_at, until):
    practice.go_to("worklist")
    stop_at("Reading the log", lambda _line: practice.page.trial.choose(LUPUS))
    practice.go_to("log")
    page = practice.page
    until(lambda: page.log)
    assert page.log.protocol_id == LUPUS
    left = stop_at("Reading the log", lambda _line: practice.go_to("worklist"))
    page.trial.choose(LEUKEMIA)
    until(left.is_set)
    assert not page.task.is_running and page.log is None
    practice.go_to("log")
    until(lambda: page.log)
    assert page.log.protocol_id == LEUKEMIA


def test_a_stopped_chase_list_does_not_say_that_there_is_nothing_to_chase(practice, stop_at, until):
    stop_at("Going through the open candidates")
    practice.go_to("chase")
    page = practice.page
    until(lambda: "Try again" in offered(page))
    page.search.setText("a")
    assert not page.table.rows and "Nothing" not in words(page) and "Print" not in offered(page)
    press(page, "Try again")
    until(lambda: page.table.rows)


@pytest.mark.parametrize(
    ("button", "name", "step"),
    [
        ("Sponsor's log", "log.xlsx", "Reading the log"),
        ("Sponsor's log", "log.xlsx", "Packing the workbook"),
        ("Save as", "log.csv", "Writing the rows"),
        ("Save as", "log.pdf", "Laying out the parts"),
        ("Save as", "log.pdf", "Drawing the pages"),
        ("Monitor's packet", "packet.pdf", "Reading each record's history"),
        ("Monitor's packet", "packet.pdf", "Drawing the documents"),
    ],
)
def test_a_stopped_export_writes_nothing_and_is_not_audited(log_page, stop_at, out, button, name, step):
    head = log_page.workspace.audit.head()
    stop_at(step)
    press(log_page, button)
    choose_file(out / name)
    assert log_page.message.text() == "Stopped. Nothing was saved." and dialog() is None
    assert list(out.iterdir()) == [] and log_page.workspace.audit.head() == head
    assert QApplication.overrideCursor() is None


def test_a_stopped_sdtm_export_keeps_its_form(log_page, stop_at, out):
    stop_at("Making the datasets")
    next(each for each in log_page.menu.actions() if each.text().startswith("SDTM")).trigger()
    fill(dialog(), {"Folder": out})
    press(dialog(), "Export")
    assert "Stopped" in words(dialog()) and list(out.iterdir()) == []
    press(dialog(), "Export")
    assert len(list(out.iterdir())) == 4 and "Saved four" in log_page.message.text()


def test_locking_stops_a_preview_before_it_can_show_anyone(window, log_page, stop_at):
    stop_at("Laying out the parts", lambda _line: window.lock())
    press(log_page, "Print")
    assert window.desk is None and dialog() is None
    assert not any(each.isVisible() for each in window.findChildren(PreviewDialog))


def test_a_preview_stopped_on_another_paper_keeps_the_pages_that_it_had(log_page, stop_at, out):
    press(log_page, "Print")
    preview = dialog()
    pages, paper = preview.view.pages, preview.paper.currentIndex()
    stop_at("Laying out the parts")
    preview.paper.setCurrentIndex(1 - paper)
    assert preview.view.pages is pages and preview.paper.currentIndex() == paper
    head = log_page.workspace.audit.head()
    stop_at("Drawing the pages")
    preview.save_as(out / "log.pdf")
    assert "Stopped" in preview.message.text() and list(out.iterdir()) == []
    assert log_page.workspace.audit.head() == head


def test_a_stopped_search_of_the_audit_trail_says_so(practice, stop_at):
    practice.go_to("audit")
    page = practice.page
    stop_at("Going through the audit trail")
    page.action.choose("closed")
    assert not page.lines.table.rows and "stopped" in page.message.text()
    press(page, "Show earlier entries")
    assert set(cells(page.lines.table, "Action")) == {"Closed"}


def test_backing_up_and_verifying_can_be_stopped_even_while_they_wait_their_turn(desk, stop_at, until):
    desk.go_to("backup")
    page, before = desk.page, backups_of(desk)
    is_held = stop_at("Packing (MB)", lambda line: (stop_the_waiting_one(), press(line, "Stop")))

    def stop_the_waiting_one():
        press(page, "Verify")
        until(lambda: "Waiting for other work" in words(page))
        press(page.verifying, "Stop")
        until(lambda: "was not verified" in page.verify_outcome.text())

    press(page, "Back up now")
    until(lambda: is_held.is_set() and "No backup was made" in page.backup_outcome.text())
    assert backups_of(desk) == before
    stop_at("Checking the rows")
    press(page, "Verify")
    until(lambda: "was not verified" in page.verify_outcome.text())


def test_a_stopped_restore_leaves_the_folder_empty_and_the_form_filled(desk, site, stop_at, out):
    desk.go_to("backup")
    press(desk.page, "Restore a backup")
    fill(dialog(), {"Backup file": backups_of(desk)[0], "Empty folder": out, "Password or recovery key": site[1]})
    stop_at("Checking the rows")
    dialog().submit()
    assert "Nothing was restored" in words(dialog()) and list(out.iterdir()) == []
    dialog().submit()
    assert "record is intact" in words(dialog()) and look_into(out)


def test_stopping_the_backup_on_exit_asks_before_quitting(window, desk, stop_at):
    before = backups_of(desk)
    desk.workspace.candidates.open_referral(LUPUS)
    stop_at("Packing (MB)")
    assert not window.close()
    assert "backup on exit was stopped" in words(dialog()) and backups_of(desk) == before
    dialog().reject()
    assert window.close() and len(list(before[0].parent.iterdir())) == 2


def test_finishing_can_stop_the_daily_backup(desk, clock, until, stop_at):
    before, stopping = backups_of(desk), Watch()
    until(lambda: not desk._backup.is_running)
    is_released = stop_at("Packing (MB)")

    def stop_and_release(step, _done, _total):
        if stopping.stop.is_set():
            is_released.set()
        elif step == "Packing (MB)":
            stopping.stop.set()
        stopping("", 0, 0)

    clock.ahead = timedelta(days=1)
    desk.changes.look()
    background.finish_all(stop_and_release)
    until(lambda: "was stopped" in desk.backup_problem.text())
    assert backups_of(desk) == before


def test_stop_closes_the_review_of_an_amendment(practice, stop_at, until):
    practice.go_to("protocols")
    press(practice.page, "Amend")
    until(lambda: practice.page.editor.session.is_checked)
    stopped = stop_at("Assessing the open candidates")
    press(practice.page, "Review and activate")
    until(lambda: stopped.is_set() and dialog() is None)
    assert list(practice.workspace.amendments.drafts()) == [LEUKEMIA]
