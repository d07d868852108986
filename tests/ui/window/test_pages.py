import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from screener.accounts.roles import Role
from tests.ui.window.driving import LEUKEMIA, LUPUS, cells, choose_file, dialog, fill, offered, press, submit, words
from ui.kit.widgets.layouts import tab_stops
from ui.shell.desk import sections


def test_the_audit_trail_filters_and_reports_more_than_it_has_fetched(practice, tmp_path, monkeypatch):
    monkeypatch.setattr("screener.queries.audit.SEARCHED_AT_ONCE", 7)
    monkeypatch.setattr("screener.reports.audit_trail.LINES_AT_ONCE", 50)
    practice.go_to("audit")
    page = practice.page
    assert len(page.lines.table.rows) < practice.workspace.audit.head().id
    newest = practice.workspace.audit.head().id
    press(page, "Export CSV")
    choose_file(tmp_path / "trail.csv")
    rows = csv.DictReader((tmp_path / "trail.csv").read_text(encoding="utf-8-sig").splitlines(keepends=True))
    assert [int(row["Entry"]) for row in rows] == list(range(newest, 0, -1))
    page.action.choose("closed")
    page.trial.choose(LEUKEMIA)
    assert set(cells(page.lines.table, "Action")) == {"Closed"}
    assert "ALL-002" in cells(page.lines.table, "Candidate")
    page.user.choose("monitor")
    assert page.lines.table.rows == []


def test_the_audit_trail_filters_by_day(desk):
    desk.go_to("audit")
    page = desk.page
    for values, is_listed in (({"From": "t", "To": "t"}, True), ({"From": "t-5", "To": "t-1"}, False)):
        fill(page, values)
        page.until.editingFinished.emit()
        assert bool(page.lines.table.rows) is is_listed
    fill(page, {"To": "soon"})
    page.until.editingFinished.emit()
    assert "soon" in page.message.text()


def test_an_account_is_added_changed_deactivated_and_brought_back(desk):
    desk.go_to("accounts")
    page, password = desk.page, {"Temporary password": "temporary", "Type it again": "temporary"}
    press(page, "Add an account")
    fill(dialog(), {"Full name": "Mo & Co", "Login": "mo"} | password)
    submit()
    assert "at least one role" in dialog().error.text()
    dialog().roles.boxes["monitor"].click()
    dialog().trials.boxes[LUPUS].click()
    submit()
    assert cells(page.table, "Trials") == ["All", LUPUS]
    page.table.select("mo")
    press(page, "Change")
    dialog().roles.boxes["coordinator"].click()
    submit()
    assert page.table.current().roles == {Role.MONITOR, Role.COORDINATOR}
    press(page, "Deactivate")
    press(dialog(), "Deactivate")
    assert cells(page.table, "State") == ["Active", "Deactivated"]
    press(page, "Reactivate")
    fill(dialog(), password)
    submit()
    assert cells(page.table, "State") == ["Active", "Temporary password"]
    page.table.select("lin")
    assert not offered(page) & {"Deactivate", "Reset password"}


def test_a_new_account_reaches_the_filters_of_a_page_already_seen(desk):
    desk.go_to("audit")
    desk.workspace.users.add("mo", "Mo", [Role.MONITOR], "temporary")
    desk.go_to("audit")
    assert desk.page.user.findData("mo") > 0


def test_the_idle_time_is_set_and_takes_effect(desk):
    desk.go_to("accounts")
    press(desk, "Site settings")
    fill(dialog(), {"Site": "Ward 8", "Lock after": "0"})
    submit()
    assert "Choose from 1" in dialog().error.text()
    assert desk.workspace.settings.site_name == "Ward 7"
    fill(dialog(), {"Lock after": "3"})
    submit()
    assert (desk.idle_minutes, desk.workspace.settings.site_name) == (3, "Ward 8")


def test_the_site_lets_monitors_open_documents_only_when_asked(desk):
    desk.go_to("accounts")
    for is_allowed in (True, False):
        press(desk, "Site settings")
        assert dialog().documents.isChecked() is not is_allowed
        dialog().documents.click()
        submit()
        assert desk.workspace.settings.monitors_open_documents is is_allowed


def test_a_new_recovery_key_is_shown(desk, site):
    desk.go_to("accounts")
    press(desk, "Replace recovery key")
    fill(dialog(), {"Your password": "correct horse"})
    submit()
    assert "Keep this recovery key" in words(dialog())
    assert len(dialog().key.text()) == len(site[1])
    assert dialog().key.text() != site[1]


def assert_usable_by_all(root):
    stops = [each for each in tab_stops(root) if each.isVisible()]
    assert stops
    assert [each for each in stops if not each.accessibleName()] == []
    assert [
        each.text() for each in root.findChildren(QLabel) if each.text() and each.textFormat() != Qt.PlainText
    ] == []
    needed = root.window().minimumSizeHint()
    assert needed.width() <= 1366
    assert needed.height() <= 700


def assert_tab_reaches_everything(qtbot, root):
    root.activateWindow()
    qtbot.waitUntil(root.isActiveWindow)
    reached = set()
    for _ in range(45):
        qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    # Arrow keys move within a group of radio buttons.
    wanted = [
        each for each in tab_stops(root) if each.isVisible() and each.isEnabled() and not each.inherits("QRadioButton")
    ]
    assert [each.accessibleName() for each in wanted if each not in reached] == []


@pytest.mark.parametrize("key", [section.key for section in sections()])
def test_every_page_is_named_plain_fits_and_can_be_tabbed_through(qtbot, practice, key):
    practice.go_to(key)
    assert practice.page.message.text() == practice.problem.text() == ""
    assert_usable_by_all(practice.page)
    assert_tab_reaches_everything(qtbot, practice.page)


def test_every_dialog_is_named_plain_fits_and_can_be_tabbed_through(qtbot, practice, dialogs_of):
    actions = dialogs_of("SLE-002")
    openers = (actions.consent, actions.identity, actions.close_attempt, actions.void, actions.history)
    for open_it in (*openers, actions.other_trial, practice.change_password, lambda: actions.decide("screening")):
        open_it()
        shown = dialog()
        assert_usable_by_all(shown)
        assert_tab_reaches_everything(qtbot, shown)
        shown.reject()
