import shutil
from datetime import datetime, timedelta

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QDialog

from screener.practice import open_practice
from screener.store.keys import NEGLIGIBLE_COST
from screener.workspace import Workspace
from tests.practice_site import small_practice
from tests.screener.clinic import B_ALL
from tests.ui.window.driving import PASSWORD, attempt_id
from ui.kit import background
from ui.pages.importing.dialog import ImportDialog
from ui.shell.main_window import MainWindow


@pytest.fixture(autouse=True)
def _quick(only_referrals_in_practice):
    """Several of these tests build the practice workspace through the window."""


class Clock:
    ahead = timedelta()

    def __call__(self):
        return datetime.now().astimezone() + self.ahead


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def window(qapp, qtbot, tmp_path):
    window = MainWindow(tmp_path / "workspace", tmp_path / "practice")
    window.show()
    yield window
    for dialog in window.findChildren(QDialog):
        dialog.hide()
    window._quit_anyway()
    window.deleteLater()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def site(tmp_path, clock):
    """A real workspace with one account and no candidates, and its recovery key."""
    workspace, key = Workspace.set_up(
        tmp_path / "workspace",
        site="Ward 7",
        name="Lin Mei",
        login="lin",
        password=PASSWORD,
        clock=clock,
        kdf_cost=NEGLIGIBLE_COST,
    )
    yield workspace, key
    workspace.close()


@pytest.fixture
def desk(window, site):
    window.enter(site[0])
    background.finish_all()
    return window.desk


@pytest.fixture(scope="session")
def built_practice(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built") / "practice"
    small_practice(folder).close()
    return folder


@pytest.fixture
def practice(window, built_practice, tmp_path, clock):
    shutil.copytree(built_practice, tmp_path / "practice")
    window.enter(open_practice(tmp_path / "practice", clock=clock))
    background.finish_all()
    return window.desk


@pytest.fixture
def dialogs_of(window):
    def open_candidate(number):
        assert window.desk.open_candidate(attempt_id(window.desk.workspace, number))
        return window.desk.candidate.dialogs

    return open_candidate


@pytest.fixture
def settled(qtbot, desk):
    """Gives the import dialog once it has finished reading or importing."""

    def wait():
        qtbot.waitUntil(lambda: any(each.isVisible() for each in desk.findChildren(ImportDialog)))
        dialog = next(each for each in desk.findChildren(ImportDialog) if each.isVisible())
        qtbot.waitUntil(lambda: not dialog.job.is_running, timeout=60_000)
        return dialog

    return wait


@pytest.fixture
def opened(desk, settled):
    """Opens a file or a text in the import dialog of the worklist."""

    def open_with(content):
        desk.page.trial.choose(B_ALL)
        desk.page.import_file(content)
        return settled()

    return open_with
