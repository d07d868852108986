import pytest

from tests.ui.candidate.clinic import Clinic
from ui.kit.changes import Changes
from ui.pages.candidate.page import CandidatePage


@pytest.fixture
def clinic(tmp_path):
    clinic = Clinic(tmp_path / "workspace")
    yield clinic
    clinic.workspace.close()


@pytest.fixture
def open_page(qtbot, clinic):
    """Takes a trial, for a new referral, or an attempt's id."""

    def open_page(wanted, workspace=clinic.workspace):
        attempt_id = workspace.candidates.open_referral(wanted) if isinstance(wanted, str) else wanted
        page = CandidatePage(workspace, attempt_id)
        Changes(workspace, page).changed.connect(page.follow)
        qtbot.addWidget(page)
        page.resize(1366, 670)
        with qtbot.waitActive(page):
            page.show()
            page.activateWindow()
        return page

    return open_page
