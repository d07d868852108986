import tempfile
from importlib.metadata import version

import pytest

from screener.selftest import run as selftest
from tests.pdf_text import text_of
from tests.ui.window.driving import PASSWORD, cells, choose_file, dialog, offered, press, sign_in, words
from ui.kit import background


def choose(button, text):
    (action,) = [action for action in button.menu().actions() if action.text() == text]
    action.trigger()
    return dialog()


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    return tmp_path / "temporary"


def test_the_self_test_runs_before_any_workspace_and_its_report_is_saved(window, qtbot, tmp_path, temporary):
    window.show_entrance()
    test = choose(window.entrance.help, "Self-test")
    assert "Print or save the report" not in offered(test)
    qtbot.waitUntil(lambda: test.report is not None, timeout=300_000)
    assert set(cells(test.table, "Result")) == {"Passed"}
    press(test, "Print or save the report")
    press(dialog(), "Save as PDF")
    choose_file(tmp_path / "report.pdf")
    assert test.status.text() in text_of(tmp_path / "report.pdf")
    assert list(temporary.iterdir()) == []


def test_cancelling_stops_it_and_leaves_nothing(desk, qtbot, temporary):
    test = choose(desk.bar.help, "Self-test")
    qtbot.waitUntil(lambda: any(temporary.iterdir()), timeout=300_000)
    assert test.report is None
    press(test, "Cancel")
    background.finish_all()
    assert list(temporary.iterdir()) == []


def test_a_failure_is_shown_and_waits_behind_the_lock(window, desk, qtbot, monkeypatch):
    monkeypatch.setattr(selftest, "bundled_protocols", dict)
    test = choose(desk.bar.help, "Self-test")
    window.lock()
    qtbot.waitUntil(lambda: test.report is not None, timeout=300_000)
    assert not test.isVisible()
    sign_in(window, "lin", PASSWORD)
    assert test.isVisible()
    assert test.status.text().startswith("Failed")
    assert test.table.current().detail == "This installation has no protocol."


def test_about_gives_the_version_and_the_licences(desk):
    about = choose(desk.bar.help, "About Screener")
    assert version("screener") in words(about)
    assert "Lesser General Public License" in words(about)
    press(about, "Third-party licences")
    text = dialog().text.toPlainText()
    assert f"SQLAlchemy {version('sqlalchemy')}" in text
    assert "Permission is hereby granted" in text
    assert "\npytest " not in text
