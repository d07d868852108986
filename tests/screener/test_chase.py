from datetime import date

import pytest

from screener.queries.chase import ChaseKind
from screener.record.terms import Outcome
from tests.planning_cases import LEUKEMIA, LUPUS, SCREENED, eligible, prednisone
from tests.planning_site import Site


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    with site.workspace:
        yield site


def items(site, *kinds):
    return [row.item for row in site.workspace.chase.rows() if not kinds or row.item.kind in kinds]


def due(site, *kinds):
    return [(item.kind, item.key, item.deadline.day) for item in items(site, *kinds)]


def june(day):
    return date(2026, 6, day)


def ast(day):
    return {"value": "20", "unit": "U/L", "high": "40", "date": day}


@pytest.mark.parametrize("trial", [LUPUS, LEUKEMIA])
def test_a_blank_referral_takes_one_row(site, trial):
    site.workspace.candidates.open_referral(trial)
    [item] = items(site)
    assert (item.kind, item.key, item.deadline.day) == (ChaseKind.MISSING, "consent", None)
    assert "items: Consent date, Candidate (" in str(item.text)


def test_a_few_gaps_are_each_named_and_are_needed_by_the_procedure(site):
    site.admit(eligible(LEUKEMIA, facts={"inr": None, "alt": {"value": "pending", "date": "2026-06-10"}}))
    assert due(site) == [(ChaseKind.PENDING, "alt", june(22)), (ChaseKind.MISSING, "inr", june(22))]


def test_a_gap_is_needed_sooner_if_another_result_runs_out_first(site):
    site.admit(eligible(LEUKEMIA, facts={"inr": None, "ast": ast("2026-05-17")}))
    [item] = items(site, ChaseKind.MISSING)
    assert (item.deadline.day, str(item.deadline.reason)) == (june(14), "Last day for AST")


def test_a_pending_repeat_is_chased_while_the_earlier_result_counts(site):
    attempt = site.admit(eligible(LEUKEMIA))
    site.workspace.facts.add(attempt, "ast", {"value": "pending", "date": "2026-06-11"})
    assert [str(item.text) for item in items(site, ChaseKind.PENDING)] == ["AST of 11-Jun-2026"]
    site.workspace.facts.add(attempt, "ast", ast("2026-06-11"))
    assert not items(site, ChaseKind.PENDING)


def test_a_result_is_announced_a_week_ahead_and_shows_as_expired_the_morning_after(site):
    site.admit(eligible(LEUKEMIA, dates=SCREENED, facts={"ast": ast("2026-05-23")}))
    assert not items(site, ChaseKind.EXPIRING, ChaseKind.EXPIRED)
    for days in (1, 7):
        site.let_pass(days)
        assert due(site, ChaseKind.EXPIRING, ChaseKind.EXPIRED) == [(ChaseKind.EXPIRING, "ast", june(20))]
    site.let_pass(1)
    assert [(item.kind, item.key) for item in items(site)] == [(ChaseKind.EXPIRED, "ast")]


def test_a_result_that_lasts_until_the_procedure_is_not_chased(site):
    site.admit(eligible(LEUKEMIA, dates={**SCREENED, "apheresis": "2026-06-14"}, facts={"ast": ast("2026-05-17")}))
    assert [str(item.text) for item in items(site)] == ["Screening is ready to sign"]


def test_plans_that_have_come_due_are_chased_once_each_until_confirmed(site):
    row = prednisone(10, "2026-01-12", "2026-06-13", planned="yes")
    attempt = site.admit(eligible(dates={**SCREENED, "apheresis": "2026-06-14"}, medications=[row]))
    assert not items(site, ChaseKind.CONFIRM)
    site.let_pass(3)
    assert due(site, ChaseKind.CONFIRM, ChaseKind.MISSING) == [
        (ChaseKind.CONFIRM, "medications", june(13)),
        (ChaseKind.CONFIRM, "apheresis", june(14)),
    ]
    site.workspace.milestones.set(attempt, "apheresis", june(30), planned=True)
    assert [item.key for item in items(site, ChaseKind.CONFIRM)] == ["medications"]


def test_a_drug_in_the_way_of_a_booked_date_is_due_on_its_last_day_allowed(site):
    taken = [{"drug": "belimumab", "start": "2026-01-05", "stop": "ongoing"}]
    site.admit(eligible(dates=SCREENED, add=taken))
    assert not items(site, ChaseKind.WASHOUT)
    site.admit(eligible(dates={**SCREENED, "apheresis": "2026-06-22"}, add=taken))
    [item] = items(site, ChaseKind.WASHOUT)
    assert str(item.text) == "Belimumab: in the way of apheresis on 22-Jun-2026 (EX10, B-cell biologic)"
    assert item.deadline.day == june(14)


def test_after_screening_the_next_checkpoint_is_asked_for_only_once_it_would_count(site):
    site.sign(site.admit(eligible(dates={**SCREENED, "apheresis": "2026-06-22"})), "screening", Outcome.ELIGIBLE)
    assert [(item.kind, str(item.text)[:16]) for item in items(site)] == [
        (ChaseKind.LATER, "From 15-Jun-2026"),
        (ChaseKind.LATER, "From 21-Jun-2026"),
    ]
    site.let_pass(3)
    assert [item.kind for item in items(site)] == [ChaseKind.MISSING, ChaseKind.LATER]


def test_an_ineligible_candidate_is_chased_for_a_decision_alone_until_closed(site):
    attempt = site.admit(eligible(facts={"dialysis": "yes", "anti_dsdna": None}))
    assert [str(item.text) for item in items(site)] == ["Ineligible on EX03"]
    site.sign(attempt, "screening", Outcome.NOT_ELIGIBLE)
    assert [str(item.text) for item in items(site)] == ["Signed as “Not eligible”, and not yet closed"]
    site.workspace.closures.close(attempt, "EX03")
    assert not items(site)


def test_enrollment_is_chased_where_it_follows_apheresis(site):
    site.admit(eligible(LEUKEMIA, dates={**SCREENED, "apheresis": "2026-06-11"}))
    assert [item.key for item in items(site, ChaseKind.CONFIRM)] == ["enrollment"]


def test_the_soonest_comes_first_and_the_undated_last(site):
    site.workspace.candidates.open_referral(LUPUS)
    for day in ("2026-06-25", "2026-06-18"):
        site.admit(eligible(LEUKEMIA, dates={**SCREENED, "apheresis": day}))
    assert [(row.candidate.number, row.when) for row in site.workspace.chase.rows()] == [
        ("ALL-002", "In 6 days"),
        ("ALL-001", "In 13 days"),
        ("SLE-001", ""),
    ]


def test_a_monitor_sees_only_their_trials_and_no_names(site):
    for trial in (LUPUS, LEUKEMIA):
        site.workspace.candidates.open_referral(trial, name="王小梅")
    assert [row.candidate.name for row in site.workspace.chase.rows()] == ["王小梅"] * 2
    site.hand_over_to_monitor(LUPUS)
    assert [(row.candidate.number, row.candidate.name) for row in site.workspace.chase.rows()] == [("SLE-001", "")]
