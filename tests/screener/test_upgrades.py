"""After an upgrade, the statuses that it changed are listed, and no others."""

import json
import shutil
from contextlib import closing

import pytest
from sqlcipher3 import dbapi2

from criteria.protocols.protocol import Windows
from criteria.results.assessment import assess
from screener.accounts.access import Credential
from screener.accounts.roles import Role
from screener.base import edition as editions
from screener.base.errors import Refused
from screener.base.progress import Cancelled
from tests.released.reading import LAST_DAY, last_days_clock
from tests.released.test_formats import RELEASED
from tests.screener.clinic import (
    B_ALL,
    FOUNDER,
    LUPUS,
    PASSWORD,
    add_user,
    b_all_case,
    enter,
    open_as,
    result,
)
from tests.screener.test_protocols import age_limit, amend

OLD_INR = result("1.1", day="2026-02-14")


def upgrade(monkeypatch, *, screening_days=None, name="next"):
    """Become another edition. With `screening_days`, its engine lets results count for only that long."""
    for module in ("actions.upgrades", "store.worklist_cache"):
        monkeypatch.setattr(f"screener.{module}.edition", lambda: name)
    if screening_days:
        windows = Windows(screening=screening_days)
        monkeypatch.setattr("screener.record.dossier.assess", lambda case, _: assess(case, windows))


def listed(workspace):
    workspace.upgrades.compare()
    return [(each.number, each.code, "|".join(each.was), each.now) for each in workspace.upgrades.unread()]


def notice(workspace):
    return " ".join(warning.text for warning in workspace.warnings.current())


@pytest.fixture
def ageing(workspace):
    """Eligible, on an INR that is 24 days old. The worklist has been shown."""
    attempt = enter(workspace, b_all_case(inr=OLD_INR), name="Test Patient")
    workspace.caches.refresh()
    return attempt


INR_EXPIRED = [("ALL-001", "IN14", "pass", "missing")]


def test_a_changed_status_is_listed_and_audited_once_until_it_is_read(workspace, ageing, folder, clock, monkeypatch):
    enter(workspace, b_all_case())
    workspace.closures.close(enter(workspace, b_all_case(inr=OLD_INR)), "withdrew")
    workspace.caches.refresh()
    upgrade(monkeypatch, screening_days=21)
    for _ in range(2):
        with open_as(folder, clock) as again:
            assert listed(again) == INR_EXPIRED and "of 1 open candidate." in notice(again)
    with open_as(folder, clock) as again:
        with pytest.raises(Refused, match="has grown"):
            again.upgrades.mark_read([])
        again.upgrades.mark_read(again.upgrades.unread())
        assert listed(again) == [] and notice(again) == ""
        said = [(line.subject, line.old, line.new) for line in again.audit.history(ageing) if "upgrade" in line.action]
        assert said == [("IN14", "Met", "Missing")]
        assert again.backups.verify().is_clean


def test_days_amendments_and_entries_are_not_blamed_on_the_upgrade(workspace, ageing, folder, clock, monkeypatch):
    amend(workspace, B_ALL, age_limit(25), on=workspace.today.replace(day=20))
    workspace.caches.refresh()
    clock.go_to("2026-05-01")
    upgrade(monkeypatch)
    with open_as(folder, clock) as again:
        again.facts.add(ageing, "prior_car_t", "yes")
        enter(again, b_all_case())
        assert again.candidates.view(ageing).assessment()["IN02"].status == "fail"
        assert listed(again) == [] and notice(again) == ""


def test_it_outlasts_the_command_line_a_stop_and_a_second_upgrade(ageing, folder, clock, monkeypatch):
    def stop(*_):
        raise Cancelled

    upgrade(monkeypatch, screening_days=21)
    with open_as(folder, clock) as again:
        again.caches.refresh()
        with pytest.raises(Cancelled):
            again.upgrades.compare(stop)
    upgrade(monkeypatch, name="the one after")
    with open_as(folder, clock) as again:
        assert listed(again) == INR_EXPIRED


@pytest.mark.parametrize(
    ("role", "trial", "names"), [(Role.MONITOR, LUPUS, []), (Role.MONITOR, B_ALL, [""]), (Role.ADMINISTRATOR, "", [""])]
)
def test_whoever_comes_first_sees_only_their_part(workspace, ageing, folder, clock, monkeypatch, role, trial, names):
    add_user(workspace, "first", role, trials=[trial])
    upgrade(monkeypatch, screening_days=21)
    with open_as(folder, clock, "first") as again:
        again.upgrades.compare()
        assert [each.name for each in again.upgrades.unread()] == names and bool(notice(again)) == bool(names)
        again.sign_in(FOUNDER, PASSWORD)
        assert [each.name for each in again.upgrades.unread()] == ["Test Patient"]


@pytest.mark.parametrize("is_edited_since", [False, True])
def test_without_a_cached_answer_the_signed_one_is_compared(
    workspace, ageing, folder, clock, monkeypatch, is_edited_since
):
    workspace.decisions.sign(ageing, "screening", "not_eligible", PASSWORD, note="On other grounds")
    if is_edited_since:
        workspace.facts.add(ageing, "weight", result("70", "kg"))
    upgrade(monkeypatch, screening_days=21)
    with open_as(folder, clock) as again:
        assert listed(again) == INR_EXPIRED + ([("ALL-001", "", "", None)] if is_edited_since else [])


@pytest.fixture
def format_1(tmp_path):
    return shutil.copytree(RELEASED[0] / "workspace", tmp_path / "old")


def leave_in_format_1_cache(folder, attempt_id, verdict, blocks):
    key = Credential(folder, FOUNDER, PASSWORD, LAST_DAY).data_key
    content = json.dumps({"checkpoint": "screening", "verdict": verdict, "blocks": blocks})
    with closing(dbapi2.connect(str(folder / "workspace.db"), isolation_level=None)) as database:
        database.execute(f"PRAGMA key = \"x'{key.hex()}'\"")
        update = "UPDATE worklist SET good_for = '0.1.0 2026-04-14', status = 'open', content = ? WHERE attempt_id = ?"
        database.execute(update, (content, attempt_id))


def test_format_1_with_nothing_cached_says_that_it_cannot_tell(format_1):
    with open_as(format_1, last_days_clock()) as workspace:
        numbers = ["ALL-001", "ALL-002", "SLE-002", "SLE-003", "MM-001"]
        assert listed(workspace) == [(number, "", "", None) for number in numbers]
        assert "For 5 open candidates" in notice(workspace) and "has changed" not in notice(workspace)


@pytest.mark.parametrize(
    ("verdict", "blocks", "changes"),
    [
        ("ineligible", ["Decision superseded", "IN10 ALT"], []),
        ("incomplete", ["IN10 ALT"], [("IN10", "missing", "fail")]),
        ("eligible", ["Ready to sign"], [("IN10", "pass|not_applicable", "fail")]),
        ("ineligible", ["IN10 ALT", "IN02 Age"], [("IN02", "missing|review|wait", "pass")]),
        ("ineligible", ["IN02 Age", "IN10 ALT"], [("IN02", "fail", "pass")]),
    ],
)
def test_format_1_is_compared_as_far_as_its_worklist_tells(format_1, verdict, blocks, changes):
    leave_in_format_1_cache(format_1, 3, verdict, blocks)
    clock = last_days_clock()
    clock.advance(days=60)
    with open_as(format_1, clock) as workspace:
        assert [line[1:] for line in listed(workspace) if line[0] == "ALL-002"] == changes


@pytest.mark.parametrize("file", ["criteria/catalog/drugs.yaml", "criteria/engine.py", "screener/record/dossier.py"])
def test_any_change_to_the_code_or_the_catalog_is_another_edition(tmp_path, monkeypatch, file):
    monkeypatch.setattr(editions, "_ROOT", tmp_path)
    (tmp_path / file).parent.mkdir(parents=True)
    found = []
    for content in ("one", "one", "two"):
        (tmp_path / file).write_text(content, encoding="utf-8")
        found.append(editions.edition.__wrapped__())
    assert found[0] == found[1] != found[2]
