import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Event

import pytest
from PySide6.QtCore import QTimer

from screener.actions import caches
from screener.base.errors import DiskFull
from screener.store.folder import look_into
from tests.ui.window.driving import LUPUS, cells, dialog, press, words
from ui.kit.dialogs import waiting
from ui.pages.worklist.page import UNNOTICED_ROWS


@pytest.fixture
def when_told(window, monkeypatch):
    """Acts once the dialog that explains a wait is up."""
    monkeypatch.setattr(waiting, "UNNOTICED_SECONDS", 0)
    monkeypatch.setattr(waiting, "UNEXPLAINED_SECONDS", 0)

    def arrange(title, act):
        timer = QTimer(window, interval=5)
        timer.timeout.connect(lambda: dialog() and dialog().windowTitle() == title and (timer.stop(), act()))
        timer.start()

    return arrange


def test_the_login_screen_loads_neither_engine_nor_database():
    program = "import sys, ui.cli, ui.shell.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "ui.pages.entrance.sign_in" in loaded
    assert not {"sqlalchemy", "pydantic", "lark", "jinja2", "typer"} & set(loaded)


def test_a_wait_is_explained_outlasts_escape_and_passes_on_the_error(window, when_told):
    may_end, seen = Event(), []

    def work():
        may_end.wait(30)
        raise DiskFull

    when_told("Backing up", lambda: (dialog().reject(), seen.append(words(dialog())), may_end.set()))
    with pytest.raises(DiskFull):
        waiting.wait_for(window, "Backing up", work)
    assert seen == ["Backing up"] and dialog() is None


def test_preparing_practice_can_be_stopped_and_leaves_nothing(window, when_told, tmp_path, monkeypatch):
    stopped = Event()
    monkeypatch.setattr("screener.practice._add_users", lambda _workspace: stopped.wait(30))
    window.show_entrance()
    when_told("Preparing the practice data", lambda: (press(dialog(), "Stop"), stopped.set()))
    window.start_practice()
    assert window.desk is None and "Set up this workstation" in words(window)
    assert look_into(tmp_path / "practice") is None


def test_a_long_worklist_catches_up_in_the_background_each_day(qtbot, desk, clock):
    with desk.workspace.transaction():
        for _ in range(UNNOTICED_ROWS + 1):
            desk.workspace.candidates.open_referral(LUPUS)
    for _ in range(2):
        clock.ahead += timedelta(days=1)
        desk.changes.look()
        assert "0 of 9" in words(desk) and not desk.page.table.isVisible()
        qtbot.waitUntil(desk.page.table.isVisible, timeout=30_000)
        assert len(cells(desk.page.table, "Number")) == 9 and "of 9" not in words(desk)


def test_a_row_changed_while_it_is_worked_out_is_not_stored_as_it_was(site, monkeypatch):
    workspace, worked_out = site[0], caches._worked_out
    attempt = workspace.candidates.open_referral(LUPUS, name="Before")

    def overtaken(*arguments):
        monkeypatch.setattr(caches, "_worked_out", worked_out)
        rows = worked_out(*arguments)
        with ThreadPoolExecutor() as elsewhere:
            elsewhere.submit(workspace.candidates.identify, attempt, name="After", hospital_number="").result()
        return rows

    monkeypatch.setattr(caches, "_worked_out", overtaken)
    workspace.caches.refresh()
    assert workspace.worklist.outdated() == 0
    assert [row.name for row in workspace.worklist.page().rows] == ["After"]
