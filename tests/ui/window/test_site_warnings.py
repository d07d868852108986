import shutil
from datetime import timedelta

from screener.accounts.roles import Role
from screener.workspace import Workspace
from tests.screener.clinic import behind_the_apps_back
from tests.ui.window.driving import LUPUS, PASSWORD, dialog, fill, offered, press, submit, words


def test_a_clock_that_falls_behind_shows_until_an_administrator_answers(desk, clock):
    assert words(desk.warnings) == ""
    clock.ahead = timedelta(minutes=-10)
    desk.look_at_clock()
    assert "the audit trail already reaches" in words(desk.warnings)
    press(desk, "The clock is right")
    fill(dialog(), {"Reason": "The clock ran fast"})
    submit()
    assert words(desk.warnings) == ""
    assert desk.workspace.audit.trail()[0].reason == "The clock ran fast"


def test_others_are_warned_at_sign_in_and_cannot_end_it(window, site, clock):
    workspace = site[0]
    workspace.users.add("mo", "Mo", [Role.MONITOR], "temporary")
    clock.ahead = timedelta(days=-1)
    workspace.sign_in("mo", "temporary")
    workspace.users.change_password("temporary", PASSWORD)
    window.enter(workspace)
    assert "the audit trail already reaches" in words(window.desk.warnings)
    assert offered(window.desk.warnings) == set()


def test_the_time_zone_is_set_in_the_site_dialog(desk):
    desk.go_to("accounts")
    press(desk, "Site settings")
    form = dialog()
    fill(form, {"Time zone": "Atlantis"})
    form.submit()
    assert "no such time zone" in form.error.text()
    form.zone.setText("America/New York")
    form.submit()
    assert str(desk.workspace.now.tzinfo) == "America/New_York"


def test_a_backup_ahead_and_a_damaged_row_show_at_sign_in(window, site, tmp_path):
    workspace = site[0]
    workspace.settings.set_backup_folder(tmp_path / "share")
    with behind_the_apps_back(workspace) as database:
        database.execute("UPDATE settings SET value = '{' WHERE name = 'recovery_slot'")
    earlier = shutil.copytree(workspace.folder, tmp_path / "earlier")
    workspace.candidates.open_referral(LUPUS)
    file = workspace.backups.back_up().path
    window.enter(Workspace.open(earlier, "lin", PASSWORD))
    shown = window.desk.warnings
    assert file.name in words(shown) and "Row 5 of settings is damaged" in words(shown)
    press(shown, "Keep this record")
    fill(dialog(), {"Reason": "Nothing of worth was lost"})
    submit()
    assert file.name not in words(shown) and "Row 5 of settings is damaged" in words(shown)
