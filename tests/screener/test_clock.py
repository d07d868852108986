import json
import os
import shutil
import subprocess
import sys
from datetime import UTC, date, datetime, timedelta, timezone
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest

from screener.accounts import mishaps
from screener.accounts.roles import Role
from screener.base import errors
from screener.store.failed_logins import FailedLogins
from tests.released.reading import last_days_clock
from tests.released.test_formats import RELEASED
from tests.screener.clinic import FOUNDER, LUPUS, PASSWORD, add_user, open_as, set_up


def audited(workspace, action):
    return [(line.old, line.new, line.reason) for line in workspace.audit.trail() if line.action == action]


def warnings(workspace):
    return [warning.text for warning in workspace.warnings.current()]


@pytest.fixture
def format_1(tmp_path):
    password = json.loads((RELEASED[0] / "expected.json").read_text(encoding="utf-8"))["password"]
    folder = shutil.copytree(RELEASED[0] / "workspace", tmp_path / "old")
    return lambda clock: open_as(folder, clock, password=password)


def test_the_day_is_the_sites_whatever_zone_the_computer_is_later_set_to(folder, clock):
    clock.now = datetime(2026, 3, 11, 7, tzinfo=ZoneInfo("Asia/Shanghai"))
    set_up(folder, clock)[0].close()
    clock.now = clock.now.astimezone(ZoneInfo("America/Los_Angeles"))
    with open_as(folder, clock) as workspace:
        view = workspace.candidates.view(workspace.candidates.open_referral(LUPUS))
        (opened_on,) = (row.opened_on for row in workspace.log.rows())
        assert (clock.now.day, workspace.today, view.today, opened_on) == (10, *[date(2026, 3, 11)] * 3)
        assert (workspace.settings.time_zone, workspace.audit.trail()[0].site_time.hour) == ("Asia/Shanghai", 7)
        assert warnings(workspace) == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows takes no zone from TZ.")
@pytest.mark.parametrize(("variable", "zone"), [("Asia/Shanghai", "Asia/Shanghai"), ("XYZ-8", "Etc/GMT-8")])
def test_the_zone_is_the_computers_even_with_no_database_of_zones_on_the_system(folder, variable, zone):
    script = f"""
import pathlib, screener.accounts.context, tests.screener.clinic as clinic
print(clinic.set_up(pathlib.Path({str(folder)!r}), screener.accounts.context.system_clock)[0].settings.time_zone)
"""
    environment = os.environ | {"TZ": variable, "PYTHONTZPATH": ""}
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parents[2], env=environment, capture_output=True, text=True
    )
    assert done.stdout.strip() == zone, done.stderr


def test_a_workspace_of_format_1_takes_the_zone_once(format_1):
    clock = last_days_clock()
    for offset in (timedelta(hours=5, minutes=45), timedelta(hours=-8)):
        clock.now = clock.now.astimezone(timezone(offset))
        with format_1(clock) as workspace:
            assert workspace.now.utcoffset() == timedelta(hours=5, minutes=45)
            changes = [line.new for line in workspace.audit.trail() if line.subject == "time_zone"]
            assert changes == [workspace.settings.time_zone]


def test_a_change_of_zone_is_audited_and_holds_at_once_in_every_copy(workspace, folder, clock):
    with open_as(folder, clock) as other:
        workspace.settings.set_time_zone(" pacific/pago pago")
        other.poll()
        assert workspace.today == other.today == date(2026, 3, 9)
    assert audited(workspace, "setting_changed") == [("UTC", "Pacific/Pago_Pago", "")]
    for name in ("", "Mars/Olympus", "../../etc/passwd", "localtime"):
        with pytest.raises(errors.Refused, match="no such time zone"):
            workspace.settings.set_time_zone(name)


def test_a_clock_put_back_is_named_audited_once_and_stops_nobody(workspace, folder, clock):
    clock.go_to("2026-03-11")
    workspace.candidates.open_referral(LUPUS)
    clock.go_to("2026-03-10")
    for _ in range(2):
        (text,) = warnings(workspace)
        assert "says 10-Mar-2026 09:00 (UTC)" in text and "reaches 11-Mar-2026 09:00" in text
        with open_as(folder, clock) as again:
            again.candidates.open_referral(LUPUS)
            assert warnings(again) == [text]
    assert audited(workspace, "clock_behind") == [("2026-03-11 09:00 UTC", "2026-03-10 09:00 UTC", "")]
    clock.go_to("2026-03-11")
    assert warnings(workspace) == []


def test_a_clock_that_falls_behind_during_work_is_audited_by_the_watch_and_not_by_reading(workspace, clock):
    clock.advance(days=-1)
    assert len(warnings(workspace)) == 1 and audited(workspace, "clock_behind") == []
    for _ in range(2):
        workspace.warnings.watch_clock()
    assert len(audited(workspace, "clock_behind")) == 1


def test_a_few_minutes_are_no_cause_for_a_warning(workspace, clock):
    clock.advance(minutes=-5)
    assert warnings(workspace) == []
    clock.advance(minutes=-1)
    assert len(warnings(workspace)) == 1


def test_signing_in_finds_a_late_entry_however_many_followed_it(workspace, clock, monkeypatch):
    monkeypatch.setattr(mishaps, "_NEWEST_ENTRIES", 1)
    for day in ("2026-04-01", *["2026-03-10"] * 3):
        clock.go_to(day)
        workspace.candidates.open_referral(LUPUS)
    workspace.sign_in(FOUNDER, PASSWORD)
    assert "reaches 01-Apr-2026" in warnings(workspace)[0]


def test_a_workspace_of_format_1_is_searched_whole(format_1, clock):
    with format_1(clock) as workspace:
        assert "Apr-2026" in warnings(workspace)[0]


def test_an_administrator_ends_the_warning_after_a_clock_that_was_ahead(workspace, clock):
    add_user(workspace, "nurse", Role.COORDINATOR)
    clock.go_to("2062-03-10")
    workspace.candidates.open_referral(LUPUS)
    clock.go_to("2026-03-10")
    workspace.sign_in("nurse", PASSWORD)
    with pytest.raises(errors.NotPermitted):
        workspace.warnings.accept_clock("The year was mistyped")
    workspace.sign_in(FOUNDER, PASSWORD)
    with pytest.raises(errors.ReasonRequired):
        workspace.warnings.accept_clock(" ")
    workspace.warnings.accept_clock("The year was mistyped")
    workspace.sign_in(FOUNDER, PASSWORD)
    assert warnings(workspace) == []
    said = ("2062-03-10 09:00 UTC", "2026-03-10 09:00 UTC", "The year was mistyped")
    assert audited(workspace, "clock_accepted") == [said]
    clock.go_to("2026-03-09")
    assert "reaches 10-Mar-2026" in warnings(workspace)[0]
    assert workspace.backups.verify().is_clean


def test_putting_the_clock_back_neither_shuts_out_nor_gives_fresh_tries(tmp_path):
    failures, noon = FailedLogins(tmp_path), datetime(2026, 3, 10, 12, tzinfo=UTC)
    for _ in range(6):
        failures.add("lin", noon)
    earlier = noon - timedelta(days=1)
    assert failures.seconds_to_wait("lin", earlier) == 0
    failures.add("lin", earlier)
    assert failures.seconds_to_wait("lin", earlier) == 32


def test_a_day_that_the_clock_once_ran_ahead_to_still_gets_its_backup_and_keeps_it(workspace, folder, clock):
    clock.go_to("2026-03-30")
    workspace.backups.back_up_if_due()
    clock.go_to("2026-03-10")
    made = []
    for _ in range(28):
        made.append(workspace.backups.back_up_if_due().path)
        clock.advance(days=1)
    assert set((folder / "backups").iterdir()) == set(made[-14:])
