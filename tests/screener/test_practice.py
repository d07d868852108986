from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from screener.accounts.roles import Role
from screener.base.errors import Refused
from screener.practice import LOGINS, PASSWORD, open_practice, play_ahead, reset_practice
from screener.practice.script import read_script
from screener.queries.flow import flow_record
from screener.record.terms import DocumentKind
from screener.store.folder import look_into
from tests.practice_site import practice_copy
from tests.screener.clinic import B_ALL, LUPUS
from tests.screener.scans import picture


def test_practice_opens_signed_in_with_work_to_do_and_can_be_reset(tmp_path, clock, only_referrals_in_practice):
    with open_practice(tmp_path, clock=clock) as practice:
        assert practice.settings.is_practice and look_into(tmp_path).is_practice
        assert (practice.user.roles, practice.settings.idle_minutes) == (set(Role), None)
        rows = practice.worklist.page(everything=True).rows
        assert {row.verdict_apart_from_consent for row in rows} >= {"wait", "review", "incomplete", "eligible"}
        referral = practice.candidates.open_referral(LUPUS)
        practice.documents.attach(referral, "scan.png", picture(), DocumentKind.LETTER, "t")
        for login, role in LOGINS.items():
            practice.sign_in(login, PASSWORD)
            assert (practice.user.roles, practice.user.must_change_password) == ({role}, False)
            assert len(practice.log.rows()) == len(rows) + 1
        assert practice.backups.verify().is_clean
    with reset_practice(tmp_path, clock=clock) as practice:
        assert practice.worklist.page(everything=True).rows == rows
    assert not (tmp_path / "documents").exists()


def test_a_real_workspace_is_never_reset(workspace, folder, lupus):
    with pytest.raises(Refused, match="real workspace"):
        reset_practice(folder)
    assert workspace.candidates.view(lupus).number == "SLE-001"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    with practice_copy(tmp_path_factory.mktemp("practice")) as workspace:
        yield workspace


def test_the_flows_are_the_published_ones(published):
    b_all, lupus = (flow_record(published.log.of_trial(trial)) for trial in (B_ALL, LUPUS))
    steps = ("screened", "enrolled", "lymphodepleted", "infused")
    assert [[flow[step] for step in steps] for flow in (b_all, lupus)] == [[92, 67, 55, 48], [12, 9, 9, 8]]
    assert b_all["left"] == {
        "screened": {
            "Infection": 11,
            "Blasts below 5%": 4,
            "Physician decision": 4,
            "Unfit for apheresis": 3,
            "Withdrew": 2,
            "CNS leukemia": 1,
        },
        "enrolled": {"Infection": 6, "Withdrew": 3, "Physician decision": 2, "Other protocol barrier": 1},
        "lymphodepleted": {"Disease progression": 3, "Infection": 2, "Physician decision": 2},
    }
    assert lupus["left"] == {
        "screened": {"Other protocol barrier": 2, "Withdrew": 1},
        "enrolled": {},
        "lymphodepleted": {"Infection": 1},
    }


def test_a_monitor_has_been_and_has_left_something_to_put_right(published):
    ready = published.readiness.of_trial(B_ALL)
    assert (ready.counts, ready.candidates) == ({"open_query": 1, "no_source": 2}, 92) and ready.checked
    queries = published.candidates.view(ready.gaps[0].attempt.id).monitoring.queries
    assert [each.state for each in queries] == ["closed", "queried"]
    assert published.readiness.of_trial(LUPUS).gaps == ()


def test_its_record_is_sound_and_has_a_past(published):
    assert published.backups.verify().is_clean
    assert not any(row.open_flags for row in published.worklist.page(everything=True).rows)
    half_a_year_ago = published.log.of_trial(B_ALL, published.today - timedelta(days=180)).totals
    assert 0 < half_a_year_ago.completed < 48 and half_a_year_ago.under_way
    enrolled = [row for row in published.log.of_trial(B_ALL).screened if row.journey.is_enrolled]
    ages = sorted(int(row.age) for row in enrolled)
    assert (ages[0], ages[33], ages[-1], sum(row.sex == "female" for row in enrolled)) == (18, 33, 59, 33)


@pytest.mark.parametrize("moment", ["2027-01-01T00:00+08:00", "2028-02-29T23:59-08:00", "2027-08-31T12:00+00:00"])
def test_the_referrals_show_what_they_should_on_any_day(tmp_path, clock, moment):
    clock.now = datetime.fromisoformat(moment)
    with open_practice(tmp_path, candidates=9, clock=clock) as practice:
        rows = practice.worklist.page().rows
        assert {row.stage.key for row in rows} == {"pre_screening"}
        verdicts = sorted(row.verdict_apart_from_consent for row in rows)
        assert verdicts == ["eligible", "eligible", "incomplete", "review", "wait"]
        assert any("expires" in str(row.next_event) and (row.next_date - practice.today).days <= 3 for row in rows)


def test_history_played_ahead_gives_the_same_workspace_years_later_in_another_zone(tmp_path, clock, published):
    def shown(workspace):
        return [(row.number, row.name, row.stage, row.verdict) for row in workspace.worklist.page(everything=True).rows]

    clock.now = datetime.fromisoformat("2026-01-05T23:30+00:00")
    play_ahead(clock)
    clock.now, totals = datetime(2029, 3, 1, 0, 30, tzinfo=ZoneInfo("Asia/Shanghai")), set()
    with open_practice(tmp_path, clock=clock, progress=lambda label, done, total: totals.add(total)) as practice:
        assert totals == {5}
        assert (practice.settings.time_zone, practice.today) == ("Asia/Shanghai", clock.now.date())
        assert sorted(shown(practice), key=str) == sorted(shown(published), key=str)
        assert practice.log.of_trial(B_ALL).totals == published.log.of_trial(B_ALL).totals
        assert not any(row.open_flags for row in practice.worklist.page(everything=True).rows)
        assert practice.backups.verify().is_clean


@pytest.mark.parametrize("change", ["code", "clock"])
def test_history_played_by_other_code_or_in_the_future_is_not_used(tmp_path, clock, monkeypatch, change):
    monkeypatch.setattr("screener.practice.read_script", lambda size: read_script(6))
    play_ahead(clock)
    if change == "code":
        monkeypatch.setattr("screener.practice.edition", lambda: "another")
    else:
        clock.now -= timedelta(days=400)
    totals = set()
    with open_practice(tmp_path, clock=clock, progress=lambda label, done, total: totals.add(total)) as practice:
        assert totals == {len(read_script(6))}
        assert len(practice.worklist.page(everything=True).rows) == 6


def test_a_size_is_met_exactly_and_only_for_a_new_workspace(tmp_path):
    assert [sum(scene.step is None for scene in read_script(size)) for size in (1, 113, 1000)] == [1, 113, 1000]
    open_practice(tmp_path, candidates=1).close()
    with pytest.raises(Refused, match="already holds"):
        open_practice(tmp_path, candidates=2)
