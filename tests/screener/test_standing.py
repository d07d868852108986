"""A signed yes is never shown bare while the record says no."""

import json
from datetime import date

import pytest

from screener.base.errors import ReasonRequired, Refused, WrongPassword
from screener.record.terms import Outcome
from screener.reports.summary import Copy
from tests.screener.clinic import (
    B_ALL,
    FOUNDER,
    GENERAL_BARS,
    LUPUS,
    PASSWORD,
    PREDNISONE,
    b_all_case,
    behind_the_apps_back,
    enter,
    entry_id,
    give_last_dose,
    lupus_case,
    open_flags,
    result,
    status,
)
from tests.screener.shown import log_line, logged, packet_contents, reprint, to_sign_again, worklist_row
from tests.screener.test_path import answer_afresh, medication, sign
from tests.screener.test_protocols import age_limit, amend, redraft


def assert_shown_everywhere(workspace, attempt_id, standing, code):
    view = workspace.candidates.view(attempt_id)
    assert str(view.open_flags[0].text).startswith(f"{standing}: {code} ")
    assert str(worklist_row(workspace, attempt_id).blocks[0]).startswith(f"{standing}: {code} ")
    assert to_sign_again(workspace, attempt_id)[0] == str(view.open_flags[0].text)
    line = log_line(workspace, attempt_id)
    assert (line["Eligible"], line["Decision standing"]) == ("Yes", f"{standing} ({code})")
    assert f"Eligible [{standing} ({code})]" in packet_contents(workspace, view.protocol.id, workspace.today)
    for copy in Copy:
        printed = reprint(workspace, attempt_id, copy=copy)
        assert printed.mark == standing.upper() and f"{standing}: {code} " in printed.html


def assert_stands(workspace, attempt_id):
    assert (logged(workspace, attempt_id), reprint(workspace, attempt_id).mark) == ("Stands", "SIGNED")
    assert open_flags(workspace, attempt_id) == to_sign_again(workspace, attempt_id) == []


def answer(workspace, attempt_id, note="Discussed with the sponsor", password=PASSWORD):
    causes = [doubt.cause for doubt in workspace.candidates.view(attempt_id).doubts]
    workspace.decisions.answer_doubts(attempt_id, causes, note, password)


def proceed(workspace, attempt_id, step):
    workspace.milestones.set(attempt_id, step, "t", planned=True)
    for key, value in {"fit_for_apheresis": "yes", **dict.fromkeys(GENERAL_BARS, "no")}.items():
        workspace.facts.add(attempt_id, key, value)
    sign(workspace, attempt_id, step, "proceed")


def infuse(workspace, attempt_id):
    for step in ("apheresis", "lymphodepletion", "infusion"):
        proceed(workspace, attempt_id, step)
        workspace.milestones.confirm(attempt_id, step)
        if step == "apheresis":
            workspace.milestones.record_enrollment(attempt_id, "t")


def test_time_alone_changes_nothing(workspace, clock, signed, lupus):
    sign(workspace, lupus, as_of=date(2026, 3, 10))
    for days in (0, 5, 30, 400):
        clock.advance(days=days)
        assert_stands(workspace, signed)
        assert_stands(workspace, lupus)


def test_a_hold_neither_hides_a_new_bar_nor_answers_an_old_one(workspace, clock, signed):
    sign(workspace, signed, "apheresis", "hold", note="No slot")
    workspace.facts.add(signed, "prior_car_t", "yes")
    assert_shown_everywhere(workspace, signed, "Barred since", "EX03")
    sign(workspace, signed, "apheresis", "hold")
    assert_shown_everywhere(workspace, signed, "Barred since", "EX03")


@pytest.mark.parametrize(
    ("key", "value", "code"),
    [("active_infection", "yes", "EX01"), ("hbsag", result("equivocal", day="2026-03-13"), "EX04")],
)
def test_news_after_proceed_shows_on_both_decisions_however_old_it_grows(workspace, clock, signed, key, value, code):
    proceed(workspace, signed, "apheresis")
    clock.advance(days=1)
    workspace.facts.add(signed, key, value)
    for days in (0, 60):
        clock.advance(days=days)
        assert_shown_everywhere(workspace, signed, "Barred since", code)
        assert reprint(workspace, signed, "apheresis").mark == "BARRED SINCE"
    assert len(workspace.candidates.view(signed).open_flags) == 1


def test_a_later_step_is_no_way_past_a_doubt_that_its_list_leaves_out(workspace, signed):
    workspace.facts.add(signed, "hbsag", result("equivocal", day="2026-03-11"))
    with pytest.raises(Refused, match="in doubt over EX04"):
        proceed(workspace, signed, "apheresis")
    answer(workspace, signed)
    proceed(workspace, signed, "apheresis")
    assert reprint(workspace, signed, "apheresis").mark == "SIGNED"


def test_a_judgment_made_after_signing_is_no_answer(workspace, signed):
    workspace.facts.add(signed, "hbsag", result("equivocal", day="2026-03-11"))
    workspace.decisions.judge(signed, "screening", "EX04", "pass", "Vaccinated last week")
    assert_shown_everywhere(workspace, signed, "Barred since", "EX04")
    sign(workspace, signed)
    assert_stands(workspace, signed)


def test_a_result_from_before_the_signing_contradicts_it_until_it_is_answered(workspace, clock, signed):
    workspace.facts.add(signed, "hbsag", result("positive", day="2026-03-09"))
    clock.advance(days=60)
    assert_shown_everywhere(workspace, signed, "Contradicted", "EX04")
    assert logged(workspace, signed, date(2026, 3, 11)) == "Stands"
    with pytest.raises(Refused, match="no such flag"):
        workspace.decisions.resolve_flag(signed, workspace.candidates.view(signed).open_flags[0].id)
    with pytest.raises(ReasonRequired):
        answer(workspace, signed, note=" ")
    with pytest.raises(WrongPassword):
        answer(workspace, signed, password="a guess")
    answer(workspace, signed)
    assert open_flags(workspace, signed) == to_sign_again(workspace, signed) == []
    assert logged(workspace, signed) == "Contradicted (EX04), answered"
    assert "Discussed with the sponsor" in reprint(workspace, signed).html
    assert "Discussed" not in reprint(workspace, signed, copy=Copy.SPONSOR).html
    assert workspace.backups.verify().is_clean


def test_an_answer_holds_only_for_the_evidence_that_it_was_given_on(workspace, signed):
    workspace.facts.add(signed, "alt", result("130", "U/L", "2026-03-11", high="40"))
    shown = [doubt.cause for doubt in workspace.candidates.view(signed).doubts]
    answer(workspace, signed)
    workspace.facts.add(signed, "alt", result("900", "U/L", "2026-03-12", high="40"))
    assert_shown_everywhere(workspace, signed, "Barred since", "IN10")
    with pytest.raises(Refused, match="has changed since"):
        workspace.decisions.answer_doubts(signed, shown, "Seen", PASSWORD)


def test_a_bar_ends_with_the_entry_that_raised_it(workspace, signed):
    wrong = workspace.facts.add(signed, "hbsag", result("positive", day="2026-03-09"))
    workspace.facts.withdraw(signed, wrong)
    assert_stands(workspace, signed)


def test_a_contradiction_after_going_on_is_a_deviation_even_once_infused(workspace, clock, signed):
    infuse(workspace, signed)
    clock.advance(days=5)
    workspace.facts.add(signed, "alt", result("900", "U/L", "2026-03-16", high="40"))
    assert_stands(workspace, signed)
    workspace.facts.add(signed, "hbsag", result("positive", day="2026-03-09"))
    assert_shown_everywhere(workspace, signed, "Contradicted", "EX04")
    assert "deviation" in dict(open_flags(workspace, signed))


def test_an_infusion_that_is_recorded_over_an_unanswered_bar_is_a_deviation(workspace, clock, signed):
    for step in ("apheresis", "lymphodepletion"):
        proceed(workspace, signed, step)
        workspace.milestones.confirm(signed, step)
    proceed(workspace, signed, "infusion")
    workspace.facts.add(signed, "hbsag", result("equivocal", day="2026-03-12"))
    workspace.milestones.confirm(signed, "infusion")
    message = "Infusion on 12-Mar-2026 went ahead while EX04 Hepatitis B (review) was unanswered."
    assert ("deviation", message) in open_flags(workspace, signed)


def test_closing_answers_nothing_but_needs_nothing_more(workspace, clock, signed):
    workspace.facts.add(signed, "hbsag", result("equivocal", day="2026-03-11"))
    workspace.closures.close(signed, "withdrew")
    assert (logged(workspace, signed), open_flags(workspace, signed)) == ("Barred since (EX04)", [])


def test_settling_a_reading_the_other_way_bars_a_signed_candidate(workspace):
    workspace.protocols.settle_reading(LUPUS, "sle_classification", "acr_1997", "Letter")
    attempt = enter(workspace, lupus_case(meets_eular_acr_2019="no"))
    sign(workspace, attempt)
    assert_stands(workspace, attempt)
    workspace.protocols.settle_reading(LUPUS, "sle_classification", "eular_acr_2019", "Second letter")
    assert_shown_everywhere(workspace, attempt, "Barred since", "IN03")


def test_a_lower_age_limit_is_named_in_the_review_and_then_bars(workspace, clock):
    attempt = enter(workspace, b_all_case(birth_date="1963-01-01"))
    sign(workspace, attempt)
    clock.advance(days=40)
    redraft(workspace, B_ALL, age_limit(60))
    (affected,) = workspace.amendments.proposal(B_ALL).impact.changed
    assert (affected.before, affected.after) == ("incomplete", "incomplete")
    assert (affected.signed_becomes, affected.why) == ("barred_since", "IN02 Age (not met)")
    amend(workspace, B_ALL, lambda text: text, on=date(2026, 4, 21))
    assert_stands(workspace, attempt)
    clock.advance(days=2)
    assert_shown_everywhere(workspace, attempt, "Barred since", "IN02")


def test_a_new_drug_rule_needs_the_list_confirmed_again(workspace, lupus):
    sign(workspace, lupus)
    amend(workspace, LUPUS, lambda text: text.replace("no b_cell_biologic within 7", "no omeprazole within 7"))
    assert status(workspace, lupus, "EX10", "screening") == "missing"
    assert logged(workspace, lupus).startswith("Open again (")
    workspace.medications.mark_reviewed(lupus)
    assert status(workspace, lupus, "EX10", "screening") == "pass"
    assert_stands(workspace, lupus)


def test_a_wait_that_the_signer_did_not_see_bars_even_when_its_plan_has_gone_by(workspace, clock):
    attempt = enter(workspace, lupus_case({"dose": "25"}))
    sign(workspace, attempt, outcome="eligible_after_washouts")
    clock.advance(days=2)
    assert_stands(workspace, attempt)
    workspace.medications.add(attempt, {"drug": "belimumab", "frequency": "once", "start": "2026-03-12"})
    for day in ("2026-03-12", "2026-03-20"):
        clock.go_to(day)
        assert "EX10" in logged(workspace, attempt) and logged(workspace, attempt).startswith("Barred since")


def test_a_positive_pregnancy_test_bars_after_it_has_left_its_window(workspace, clock):
    attempt = enter(workspace, b_all_case(sex="female", pregnancy_test=result("negative", day="2026-03-10")))
    sign(workspace, attempt)
    proceed(workspace, attempt, "apheresis")
    clock.advance(days=1)
    workspace.facts.add(attempt, "pregnancy_test", result("positive", day="2026-03-11"))
    workspace.milestones.set(attempt, "apheresis", "2026-04-20", planned=True)
    assert reprint(workspace, attempt, "apheresis").mark == "BARRED SINCE"


def test_a_result_that_only_opens_a_criterion_is_shown_and_holds_up_the_next_step(workspace, signed):
    workspace.facts.add(signed, "hcv_antibody", result("positive", day="2026-03-11"))
    assert workspace.candidates.view(signed).decision_at("screening").standing == "stands"
    assert logged(workspace, signed) == "Open again (EX05)"
    with pytest.raises(Refused, match="in doubt over EX05"):
        proceed(workspace, signed, "apheresis")
    workspace.facts.add(signed, "hcv_rna", result("negative", day="2026-03-12"))
    assert_stands(workspace, signed)


def test_a_drug_signed_as_ongoing_that_had_stopped_contradicts_only_if_that_matters(workspace, clock, lupus):
    def stop(drug, day):
        give_last_dose(workspace, lupus, medication(workspace, lupus, drug), day)

    sign(workspace, lupus)
    clock.advance(days=1)
    stop("hydroxychloroquine", "2026-03-11")
    stop("mycophenolate", "2025-11-01")
    assert_stands(workspace, lupus)
    stop("prednisone", "2026-02-20")
    assert_shown_everywhere(workspace, lupus, "Contradicted", "IN05")


def test_a_screening_that_is_turned_into_a_no_bars_the_proceed_that_rested_on_it(workspace, signed):
    proceed(workspace, signed, "apheresis")
    sign(workspace, signed, outcome="not_eligible", note="Too frail")
    assert reprint(workspace, signed, "apheresis").mark == "BARRED SINCE"
    assert logged(workspace, signed) == "Apheresis: Barred since (Not eligible)"
    workspace.milestones.confirm(signed, "apheresis")
    assert "deviation" in dict(open_flags(workspace, signed))
    assert "Ready to sign" not in worklist_row(workspace, signed).blocks


def test_a_hold_cannot_take_the_place_of_a_proceed_whose_step_is_done(workspace, signed):
    proceed(workspace, signed, "apheresis")
    workspace.milestones.confirm(signed, "apheresis")
    with pytest.raises(Refused, match="Hold the next one"):
        sign(workspace, signed, "apheresis", "hold", note="Fever")


def test_an_earlier_day_does_not_wipe_a_contradiction(workspace, clock):
    attempt = enter(workspace, b_all_case() | {"as_of": "2026-03-03"})
    sign(workspace, attempt)
    workspace.facts.add(attempt, "hbsag", result("positive", day="2026-03-09"))
    workspace.facts.add(attempt, "hbsag", result("negative", day="2026-03-10 08:00"))
    with pytest.raises(Refused, match="cannot go back"):
        workspace.decisions.record_ink_signature(attempt, "screening", Outcome.ELIGIBLE, FOUNDER, date(2026, 3, 8))


def test_a_new_drug_behind_an_accepted_wait_bars_and_older_paper_does_not_lift_that(workspace, clock):
    attempt = enter(workspace, lupus_case({"dose": "25"}))
    sign(workspace, attempt, outcome="eligible_after_washouts")
    clock.advance(days=2)
    amend(workspace, LUPUS, lambda text: text.replace("EX07", "EX20"))
    give_last_dose(workspace, attempt, medication(workspace, attempt, "prednisone"), workspace.today.isoformat())
    workspace.medications.add(attempt, {**PREDNISONE, "start": "2026-03-13", "stop": "ongoing"})
    assert_stands(workspace, attempt)
    workspace.medications.add(attempt, {**PREDNISONE, "dose": "500", "start": "2026-03-12", "stop": "2026-03-14"})
    assert logged(workspace, attempt) == "Barred since (EX20, EX08)"
    with pytest.raises(Refused, match="in doubt since 12-Mar-2026"):
        workspace.decisions.record_ink_signature(
            attempt, "screening", Outcome.ELIGIBLE_AFTER_WASHOUTS, FOUNDER, date(2026, 3, 10)
        )


def test_a_judged_review_stands_through_routine_answers_until_it_is_judged_against(workspace, clock):
    case = lupus_case(sledai={"date": "2026-03-02", "present": ["seizure", "rash"], "absent": "rest"})
    attempt = enter(workspace, case)
    workspace.decisions.judge(attempt, "screening", "EX05", "pass", "Not due to lupus")
    sign(workspace, attempt)
    clock.advance(days=3)
    answer_afresh(workspace, attempt)
    assert_stands(workspace, attempt)
    workspace.decisions.judge(attempt, "screening", "EX05", "fail", "It is lupus after all")
    assert_shown_everywhere(workspace, attempt, "Barred since", "EX05")


def test_a_judged_gap_that_shrinks_is_no_longer_what_the_signer_saw(workspace, clock):
    case = lupus_case()
    case["dates"] |= {"apheresis": "2026-04-01", "lymphodepletion": "2026-04-15", "infusion": "2026-04-20"}
    case["medications"].append({"drug": "belimumab", "start": "2025-01-01", "stop": "2026-03-11"})
    attempt = enter(workspace, case)
    workspace.decisions.judge(attempt, "screening", "EX11", "pass", "40 days is nearly six weeks")
    sign(workspace, attempt)
    clock.go_to("2026-03-22")
    give_last_dose(workspace, attempt, medication(workspace, attempt, "belimumab"), workspace.today.isoformat())
    assert_shown_everywhere(workspace, attempt, "Barred since", "EX11")


@pytest.mark.parametrize(("key", "value"), [("hbsag", "equivocal"), ("hcv_antibody", "positive")])
def test_a_result_from_before_the_infusion_that_arrives_after_it_is_a_deviation(workspace, clock, signed, key, value):
    clock.advance(days=4)
    infuse(workspace, signed)
    workspace.facts.add(signed, key, result(value, day="2026-03-12"))
    assert [kind for kind, _ in open_flags(workspace, signed)] == ["deviation"]


def test_a_closed_attempts_bar_outlasts_signing_again_but_not_the_entry(workspace, signed):
    wrong = workspace.facts.add(signed, "hbsag", result("equivocal", day="2026-03-11"))
    workspace.closures.close(signed, "withdrew", on=date(2026, 3, 10))
    sign(workspace, signed, as_of=date(2026, 3, 10))
    assert logged(workspace, signed) == "Barred since (EX04)"
    workspace.facts.withdraw(signed, wrong, "Another patient's")
    assert_stands(workspace, signed)


def test_a_correction_after_an_amendment_does_not_strand_someone_who_was_rightly_enrolled(workspace, clock):
    attempt = enter(workspace, b_all_case(birth_date="1963-01-01"))
    sign(workspace, attempt)
    proceed(workspace, attempt, "apheresis")
    workspace.milestones.confirm(attempt, "apheresis")
    clock.advance(days=5)
    amend(workspace, B_ALL, age_limit(60))
    answer(workspace, attempt, "The sponsor lets those who were enrolled go on")
    workspace.facts.correct(attempt, entry_id(workspace, attempt, "alt"), result("36", "U/L", high="40"), "Misread")
    (flag,) = workspace.candidates.view(attempt).open_flags
    workspace.decisions.resolve_flag(attempt, flag.id, "ALT is still within the limit")
    workspace.decisions.judge(attempt, "lymphodepletion", "IN02", "pass", "Enrolled under version 1")
    proceed(workspace, attempt, "lymphodepletion")
    assert log_line(workspace, attempt)["Eligible"] == "Yes (superseded)"


def test_paper_copied_in_late_is_held_against_what_came_since(workspace, clock, lupus):
    clock.advance(days=2)
    workspace.facts.add(lupus, "creatinine", result("300", "umol/L", "2026-03-11"))
    workspace.decisions.record_ink_signature(lupus, "screening", Outcome.ELIGIBLE, FOUNDER, date(2026, 3, 10))
    assert_shown_everywhere(workspace, lupus, "Barred since", "EX01")


def test_reopening_meets_what_another_attempt_learned_meanwhile(workspace, clock, lupus):
    sign(workspace, lupus)
    workspace.closures.close(lupus, "withdrew")
    clock.advance(days=1)
    other = workspace.candidates.screen_for_trial(lupus, B_ALL)
    workspace.facts.add(other, "creatinine", result("300", "umol/L", "2026-03-11"))
    assert_stands(workspace, lupus)
    workspace.closures.reopen(lupus, "Mistake")
    assert_shown_everywhere(workspace, lupus, "Barred since", "EX01")


def test_a_bar_still_shows_when_the_clock_is_set_back_before_it(workspace, clock, signed):
    workspace.facts.add(signed, "hbsag", result("positive", day="2026-03-12"))
    clock.advance(days=-2)
    assert_shown_everywhere(workspace, signed, "Barred since", "EX04")


def test_rows_that_another_version_of_the_app_cached_are_worked_out_again(workspace, signed):
    infuse(workspace, signed)
    assert workspace.worklist.page().total == 0
    with behind_the_apps_back(workspace) as connection:
        connection.execute("UPDATE worklist SET good_for = 'always'")
    assert workspace.worklist.outdated() == 1


def test_a_clock_before_a_birth_takes_nothing_down(workspace, clock, signed):
    clock.go_to("1990-01-01")
    assert workspace.worklist.page().rows[0].verdict == "incomplete"
    assert workspace.log.rows()[0].age == ""
    assert status(workspace, signed, "IN02", "screening") == "missing"


def test_one_impossible_record_leaves_the_others_in_every_list(workspace, signed, lupus):
    with behind_the_apps_back(workspace) as connection:
        connection.execute("UPDATE entries SET value = ? WHERE key = 'ecog'", [json.dumps({"value": "9"})])
    rows = {row.attempt_id: row for row in workspace.worklist.page().rows}
    assert list(map(str, rows[signed].blocks)) == ["Cannot be assessed: open the record to see why"]
    assert rows[lupus].verdict == "eligible"
    assert [row.is_assessable for row in workspace.log.rows()] == [False, True]
    assert {row.candidate.attempt_id for row in workspace.chase.rows()} == {signed, lupus}
    assert "cannot be assessed: ALL-001" in packet_contents(workspace, B_ALL)
    amend(workspace, B_ALL, age_limit(70))
