"""The screening log and its companions, as queries."""

from datetime import UTC, date, datetime

import pytest

from criteria.authoring.yaml_edits import with_value
from screener.accounts.roles import Role
from screener.base.errors import NotPermitted, Refused
from screener.queries.flow import flow_record, tiers
from screener.record.terms import Disposition, Outcome
from screener.reports.logs import narrowed, screening_listing
from tests import randomized_trial
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, add_user, b_all_case, enter, entry_id, result
from tests.screener.test_protocols import amend


def lines(workspace, trial, cut_off=None):
    listing = screening_listing(workspace.log.of_trial(trial, cut_off))
    return [dict(zip((field.title for field in listing.fields), row, strict=True)) for row in listing.cells()]


def test_a_screen_failure_gives_its_primary_reason_and_the_rest(workspace):
    attempt = enter(workspace, b_all_case(ecog="3", hbsag=result("positive")))
    workspace.decisions.sign(attempt, "screening", Outcome.NOT_ELIGIBLE, PASSWORD)
    (signed,) = lines(workspace, B_ALL)
    assert (signed["Eligible"], signed["Status"]) == ("No", "In screening")
    assert "IN08 not met" in signed["Reason if not"] and "EX04 present" in signed["Reason if not"]
    workspace.closures.close(attempt, "EX04")
    (closed,) = lines(workspace, B_ALL)
    assert closed["Reason if not"].startswith("EX04 present: Hepatitis B")
    assert {name: cell for name, cell in closed.items() if cell and name != "Reason if not"} == {
        "Subject ID": "ALL-001",
        "Attempt": 1,
        "Age": 30,
        "Sex": "Male",
        "Consent date": date(2026, 3, 2),
        "Consent version": "2.1",
        "Date screened": date(2026, 3, 2),
        "Protocol version": "1",
        "Eligible": "No",
        "Other failed criteria": "IN08",
        "Decision date": date(2026, 3, 10),
        "Investigator": "Founder",
        "Status": "Screen failure",
        "Stage": "Screening",
        "Date left": date(2026, 3, 10),
    }
    record = flow_record(workspace.log.of_trial(B_ALL))
    assert (record["left"]["screened"], record["criteria_failed"]["screened"]) == (
        {"Infection": 1},
        {"EX04": 1, "IN08": 1},
    )


def test_a_signed_failure_stays_the_reason_when_its_result_has_expired(workspace, clock):
    lapsed, repeated = (enter(workspace, b_all_case(alt=result("400", "U/L", high="40"))) for _ in range(2))
    for attempt in (lapsed, repeated):
        workspace.decisions.sign(attempt, "screening", Outcome.NOT_ELIGIBLE, PASSWORD)
    clock.advance(days=60)
    workspace.facts.add(repeated, "alt", result("30", "U/L", workspace.today.isoformat(), high="40"))
    assert not workspace.closures.options(repeated).failed
    workspace.closures.close(lapsed, "IN10")
    assert lines(workspace, B_ALL)[0]["Reason if not"].startswith("IN10 not met")


def test_not_eligible_with_no_failed_criterion_still_gives_a_reason(workspace, b_all):
    workspace.decisions.sign(b_all, "screening", Outcome.NOT_ELIGIBLE, PASSWORD, note="Frail")
    assert lines(workspace, B_ALL)[0]["Reason if not"] == "The investigator's decision"


def test_a_rescreen_leaves_the_failure_in_the_log_and_one_line_in_the_code_list(workspace, lupus):
    workspace.closures.close(lupus, "withdrew")
    workspace.milestones.record_consent(workspace.candidates.rescreen(lupus), "2026-03-10", "3")
    assert [(each["Attempt"], each["Eligible"]) for each in lines(workspace, LUPUS)] == [
        (1, "Not decided"),
        (2, "Pending"),
    ]
    (person,) = workspace.log.code_list(workspace.log.of_trial(LUPUS))
    assert (person.row.attempt, person.name, person.hospital_number) == (2, "Test Patient 测试", "HN-448812")
    assert str(person.born) == "14-Jul-1998"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        *((each, each) for each in ("Version 2.0, 3 February 2026", "Amendment 2", "V2.0 2026年2月3日")),
        ("2.0, for Janet", "(on file)"),
        ("2.0 张三", "(on file)"),
    ],
)
def test_a_sponsor_is_shown_a_consent_version_that_says_nothing_else(workspace, typed, shown):
    workspace.milestones.record_consent(workspace.candidates.open_referral(B_ALL), "2026-03-10", typed)
    assert lines(workspace, B_ALL)[0]["Consent version"] == shown


def test_what_is_not_counted_is_named(workspace, b_all):
    treated = workspace.candidates.open_referral(B_ALL)
    workspace.milestones.set(treated, "apheresis", "2026-03-09", planned=False)
    workspace.closures.void(b_all, "Opened twice")
    listing = screening_listing(workspace.log.of_trial(B_ALL))
    assert not listing.items
    assert "no consent" in listing.notes[0] and "ALL-002" in listing.notes[0]
    assert "Voided" in listing.notes[1] and "ALL-001" in listing.notes[1]


def test_withdrawing_a_wrong_consent_turns_a_screen_failure_into_a_pre_screen_loss(workspace, b_all):
    workspace.closures.close(b_all, "withdrew")
    workspace.milestones.withdraw(b_all, entry_id(workspace, b_all, "consent"), "Another patient's form")
    assert [row.standing for row in workspace.log.of_trial(B_ALL).everyone] == [Disposition.PRE_SCREEN_LOSS]


def test_an_extract_says_that_it_is_one(workspace, b_all):
    enter(workspace, b_all_case())
    listing = screening_listing(workspace.log.of_trial(B_ALL))
    assert str(narrowed(listing, listing.items[::-1]).title) == "Screening log"
    extract = narrowed(listing, listing.items[:1])
    assert (str(extract.title), extract.file_name[-8:]) == ("Screening log (extract)", "-extract")


def test_a_backdated_amendment_does_not_change_a_past_log(workspace, b_all, clock):
    clock.advance(days=2)
    amend(workspace, B_ALL, lambda text: with_value(text, ("title",), "Amended"), on=date(2026, 3, 10))
    assert [lines(workspace, B_ALL, day)[0]["Protocol version"] for day in (date(2026, 3, 11), None)] == ["1", "2"]


def test_a_summer_day_ends_at_the_same_moment_when_asked_for_in_winter(workspace, clock):
    workspace.settings.set_time_zone("Europe/Berlin")
    for hour in (21, 22):  # Half an hour either side of midnight.
        clock.now = datetime(2026, 7, 1, hour, 30, tzinfo=UTC)
        workspace.candidates.open_referral(B_ALL)
    clock.now = datetime(2026, 12, 1, tzinfo=UTC)
    assert len(workspace.log.of_trial(B_ALL, date(2026, 7, 1)).referrals) == 1


def test_a_future_cut_off_and_an_unknown_trial_are_refused(workspace):
    with pytest.raises(Refused, match="future"):
        workspace.log.of_trial(B_ALL, date(2026, 3, 11))
    with pytest.raises(Refused, match=B_ALL):
        workspace.log.of_trial("NCT0")


@pytest.mark.parametrize("role", [Role.MONITOR, Role.ADMINISTRATOR])
def test_only_those_who_may_see_names_get_the_code_list_or_everything(workspace, lupus, role, tmp_path):
    add_user(workspace, "other", role, trials=[LUPUS])
    workspace.sign_in("other", PASSWORD)
    log = workspace.log.of_trial(LUPUS)
    assert log.totals.screened == 1
    with pytest.raises(NotPermitted):
        workspace.log.code_list(log)
    with pytest.raises(NotPermitted):
        workspace.everything.export(tmp_path / "all.json")
    assert not (tmp_path / "all.json").exists()


def test_a_monitor_is_held_to_their_trials(workspace, b_all):
    add_user(workspace, "monitor", Role.MONITOR, trials=[LUPUS])
    workspace.sign_in("monitor", PASSWORD)
    for query in (workspace.log.of_trial, workspace.log.versions):
        with pytest.raises(NotPermitted):
            query(B_ALL)


def randomized(workspace, *steps):
    attempt = workspace.candidates.open_referral(randomized_trial.TRIAL)
    workspace.milestones.record_consent(attempt, "2026-03-02", "1")
    for step in steps:
        workspace.milestones.set(attempt, step, "2026-03-09", planned=False)
    return attempt


def test_the_flow_of_another_pathway_has_its_own_steps(workspace):
    randomized_trial.start_trial(workspace)
    randomized(workspace)
    randomized(workspace, "randomization")
    workspace.closures.close(randomized(workspace, "randomization"), "withdrew")
    randomized(workspace, "randomization", "first_dose")
    log = workspace.log.of_trial(randomized_trial.TRIAL)
    record = flow_record(log)
    assert list(record)[3:7] == ["screened", "enrolled", "first_dose", "left"]
    assert [record[key] for key in ("screened", "enrolled", "first_dose")] == [4, 3, 1]
    assert record["left"] == {"screened": {}, "enrolled": {"Withdrew": 1}}
    assert record["ongoing"] == {"screened": 1, "enrolled": 1}
    assert list(record["totals"].items())[-3:] == [("under_way", 1), ("discontinued", 1), ("first_dose", 1)]
    *_, enrolled, dosed = tiers(log)
    assert (enrolled.reached.label, dosed.reached.label) == ("Randomized", "Dosed")
    assert enrolled.left.label == "Discontinued before first dose"


def test_a_step_between_enrollment_and_treatment_is_in_the_flow_except_on_the_default_pathway(workspace):
    source = randomized_trial.SOURCE.replace(", enrolls: yes", "")
    draft = workspace.amendments.start_from(source)
    workspace.amendments.activate(randomized_trial.TRIAL, workspace.today, "The trial opens", seen=draft.revision)
    randomized(workspace, "randomization")
    later = {trial: tiers(workspace.log.of_trial(trial))[2:] for trial in (randomized_trial.TRIAL, B_ALL, LUPUS)}
    assert [(each.key, each.reached.n) for each in later.pop(randomized_trial.TRIAL)] == [
        ("enrolled", 0),
        ("randomization", 0),  # Someone who was never enrolled is still counted as in screening.
        ("first_dose", 0),
    ]
    for found in later.values():
        assert [each.key for each in found] == ["enrolled", "lymphodepleted", "infused"]
