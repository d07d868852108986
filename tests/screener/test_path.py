from datetime import date

import pytest

from criteria.protocols.protocol import Windows
from screener.base.errors import ReasonRequired, Refused, WrongPassword
from screener.record.terms import Outcome
from tests.screener.clinic import (
    B_ALL,
    FOUNDER,
    GENERAL_BARS,
    LUPUS,
    LUPUS_BARS,
    PASSWORD,
    b_all_case,
    enter,
    entry_id,
    give_last_dose,
    lupus_case,
    open_flags,
    result,
    status,
)


def sign(workspace, attempt_id, checkpoint="screening", outcome="eligible", **more):
    return workspace.decisions.sign(attempt_id, checkpoint, Outcome(outcome), PASSWORD, **more)


def answer_afresh(workspace, attempt_id, keys=(*LUPUS_BARS, *GENERAL_BARS)):
    for key in keys:
        workspace.facts.add(attempt_id, key, "no")
    workspace.medications.mark_reviewed(attempt_id)


def position(workspace, attempt_id):
    view = workspace.candidates.view(attempt_id)
    return view.journey.current_stage.key, view.checkpoint


def medication(workspace, attempt_id, drug):
    return next(
        row for row in workspace.candidates.view(attempt_id).entries_of("medications") if drug in row.raw["drug"]
    )


def test_a_lupus_candidate_goes_to_infusion_through_a_hold_and_a_moved_slot(workspace, clock, lupus):
    assert position(workspace, lupus) == ("screening", "screening")
    sign(workspace, lupus)
    assert position(workspace, lupus) == ("enrolled", "apheresis")

    clock.go_to("2026-03-16")
    with pytest.raises(Refused, match="EX13"):
        sign(workspace, lupus, "apheresis", "proceed")
    workspace.facts.add(lupus, "active_infection", "yes")
    sign(workspace, lupus, "apheresis", "hold")
    workspace.milestones.set(lupus, "apheresis", "2026-03-23", planned=True)

    clock.go_to("2026-03-23")
    answer_afresh(workspace, lupus)
    sign(workspace, lupus, "apheresis", "proceed")
    workspace.milestones.confirm(lupus, "apheresis")
    assert position(workspace, lupus) == ("apheresed", "lymphodepletion")

    clock.go_to("2026-04-14")
    workspace.milestones.set(lupus, "lymphodepletion", "2026-04-14", planned=True)
    workspace.milestones.set(lupus, "infusion", "2026-04-20", planned=True)
    for drug in ("prednisone", "mycophenolate"):
        give_last_dose(workspace, lupus, medication(workspace, lupus, drug), "2026-04-05")
    workspace.facts.add(lupus, "creatinine", result("70", "umol/L", "2026-04-13"))
    workspace.facts.add(lupus, "proteinuria_24h", result("1.2", "g/24h", "2026-04-13"))
    answer_afresh(workspace, lupus, (*LUPUS_BARS, *GENERAL_BARS, "dialysis"))
    sign(workspace, lupus, "lymphodepletion", "proceed")
    workspace.milestones.confirm(lupus, "lymphodepletion")

    clock.go_to("2026-04-20")
    answer_afresh(workspace, lupus)
    sign(workspace, lupus, "infusion", "proceed")
    workspace.milestones.confirm(lupus, "infusion")

    view = workspace.candidates.view(lupus)
    assert (view.stage, view.status, view.open_flags) == ("infused", "completed", ())
    assert [each.outcome for each in view.decisions if each.is_superseded] == ["hold"]
    assert workspace.worklist.page().total == 0
    verification = workspace.backups.verify()
    assert (verification.problems, verification.signatures_checked) == ((), 5)


def test_a_b_all_candidate_fails_is_rescreened_and_enrolls_after_apheresis(workspace, clock):
    first = enter(workspace, b_all_case(marrow_blasts=result("3", "%"), ecog="2"))
    assert [reason.code for reason in workspace.closures.options(first).failed] == ["IN07", "IN08"]
    with pytest.raises(Refused, match="not closed"):
        workspace.candidates.rescreen(first)
    assert workspace.closures.close(first, "IN07") == "screen_failure"

    clock.go_to("2026-03-17")
    second = workspace.candidates.rescreen(first)
    view = workspace.candidates.view(second)
    assert (view.number, view.attempt, view.journey.current_stage.key) == ("ALL-001", 2, "pre_screening")
    assert entry_id(workspace, second, "alt") == entry_id(workspace, first, "alt") and view.entries_of("sex") == ()
    workspace.facts.confirm_offered(second, set(view.offers) - {"ecog"})
    workspace.facts.add(second, "ecog", "1")
    workspace.facts.add(second, "marrow_blasts", result("22", "%", "2026-03-16"))
    workspace.milestones.record_consent(second, "t", "2.2")
    workspace.milestones.set(second, "screening", "t", planned=False)
    sign(workspace, second)
    assert position(workspace, second) == ("screening", "apheresis")
    with pytest.raises(Refused, match="apheresis first"):
        workspace.milestones.record_enrollment(second, "t")
    sign(workspace, second, "apheresis", "proceed")
    workspace.milestones.set(second, "apheresis", "t", planned=False)
    assert workspace.candidates.view(second).awaits_enrollment
    assert workspace.closures.options(second).kind == "screen_failure"
    workspace.milestones.record_enrollment(second, "t")
    assert position(workspace, second) == ("enrolled", "lymphodepletion")
    assert workspace.closures.options(second).kind == "discontinuation"

    failure, _ = workspace.log.rows(B_ALL)
    assert (failure.closure.stage, failure.closure.reason.category) == ("screening", "Blasts below 5%")
    assert [other.code for other in failure.closure.other_failed] == ["IN08"]
    assert workspace.closures.frozen(first).case["facts"]["marrow_blasts"]["value"] == "3"
    with pytest.raises(Refused, match="rescreened"):
        workspace.closures.reopen(first, "Mistake")


def test_a_rescreen_three_weeks_after_heavy_proteinuria_still_fails(workspace, clock):
    first = enter(workspace, lupus_case(proteinuria_24h=result("6.5", "g/24h")))
    workspace.closures.close(first, "EX01")
    clock.advance(weeks=3)
    second = workspace.candidates.rescreen(first)
    workspace.facts.add(second, "proteinuria_24h", result("2.1", "g/24h", "2026-03-30"))
    assert status(workspace, second, "EX01") == "fail"


def test_another_trial_sees_the_results_it_reads_and_is_offered_the_answers(workspace, lupus):
    view = workspace.candidates.view(workspace.candidates.screen_for_trial(lupus, B_ALL))
    assert (view.number, view.name) == ("ALL-001", "Test Patient 测试")
    assert {entry.key for entry in view.entries} == {"creatinine", "medications", "ana", "proteinuria_24h"}
    assert set(view.case().entries) == {"creatinine"}, "Staff see every result, but only these are assessed"
    assert set(view.offers) == {"birth_date", "sex", "prior_car_t", *GENERAL_BARS}


def test_closing_takes_a_true_reason_and_can_be_undone(workspace):
    referral = workspace.candidates.open_referral(LUPUS)
    with pytest.raises(Refused, match="criterion that fails"):
        workspace.closures.close(referral, "EX01")
    with pytest.raises(ReasonRequired):
        workspace.closures.close(referral, "other")
    assert workspace.closures.close(referral, "no_slot") == "pre_screen_loss"
    with pytest.raises(Refused, match="closed"):
        workspace.facts.add(referral, "dialysis", "no")
    workspace.closures.reopen(referral, "Wrong candidate")
    assert workspace.candidates.view(referral).status == "open"


def test_infection_is_one_category_whether_a_criterion_or_a_listed_reason(workspace):
    options = workspace.closures.options(enter(workspace, b_all_case(cmv_dna=result("positive"))))
    assert options.failed[0].category == next(each.category for each in options.others if each.code == "infection")


def test_reconsent_keeps_the_first_date(workspace, lupus):
    workspace.milestones.record_consent(lupus, "2026-03-09", "3.0")
    view = workspace.candidates.view(lupus)
    assert [consent.form_version for consent in view.journey.consents] == ["2.1", "3.0"]
    assert view.case().dates["consent"].iso() == "2026-03-02"


@pytest.mark.parametrize("facts", [{"dialysis": "yes"}, {"dialysis": "unknown"}, {"meets_acr_1997": "no"}])
def test_nobody_signs_eligible_over_a_fail_a_missing_or_a_review(workspace, facts):
    attempt = enter(workspace, lupus_case(**facts))
    for outcome in (Outcome.ELIGIBLE, Outcome.ELIGIBLE_AFTER_WASHOUTS):
        with pytest.raises(Refused, match="do not pass"):
            sign(workspace, attempt, outcome=outcome)
        with pytest.raises(Refused, match="do not pass"):
            workspace.decisions.record_ink_signature(attempt, "screening", outcome, FOUNDER, workspace.today)


def test_a_wait_is_signed_at_screening_only_and_a_procedure_inside_it_is_flagged(workspace, clock):
    attempt = enter(workspace, lupus_case({"dose": "25"}))
    with pytest.raises(Refused, match="EX07"):
        sign(workspace, attempt)
    sign(workspace, attempt, outcome="eligible_after_washouts")
    clock.go_to("2026-03-16")
    answer_afresh(workspace, attempt)
    with pytest.raises(Refused, match="EX07"):
        sign(workspace, attempt, "apheresis", "proceed")
    workspace.milestones.confirm(attempt, "apheresis")
    assert workspace.candidates.view(attempt).stage == "apheresed"
    assert open_flags(workspace, attempt) == [
        ("deviation", "Apheresis on 16-Mar-2026 was recorded before a decision to proceed was signed."),
        ("deviation", "Apheresis on 16-Mar-2026 was inside the washout of EX07."),
    ]


def test_signing_afterwards_does_not_clear_a_deviation_but_a_timely_ink_signature_does(workspace, clock, lupus):
    sign(workspace, lupus)
    clock.go_to("2026-03-16")
    answer_afresh(workspace, lupus)
    workspace.milestones.confirm(lupus, "apheresis")
    sign(workspace, lupus, "apheresis", "proceed")
    assert len(open_flags(workspace, lupus)) == 1
    clock.advance(days=2)
    workspace.decisions.record_ink_signature(lupus, "apheresis", Outcome.PROCEED, FOUNDER, date(2026, 3, 16))
    assert open_flags(workspace, lupus) == []
    assert workspace.candidates.view(lupus).decision_at("apheresis").in_ink


def test_a_decision_to_proceed_does_not_carry_to_a_later_day(workspace, clock, b_all):
    sign(workspace, b_all)
    clock.go_to("2026-03-16")
    workspace.facts.add(b_all, "active_infection", "no")
    sign(workspace, b_all, "apheresis", "proceed")
    clock.go_to("2026-03-17")
    workspace.milestones.set(b_all, "apheresis", "2026-03-20", planned=True)
    moved = "Apheresis was moved to another date. Apheresis was signed “Proceed” on 16-Mar-2026."
    assert open_flags(workspace, b_all) == [("open_again", moved)]
    clock.go_to("2026-03-20")
    workspace.milestones.confirm(b_all, "apheresis")
    assert ("deviation", "Apheresis on 20-Mar-2026: by then EX01 no longer passed as signed.") in open_flags(
        workspace, b_all
    )


def test_a_visit_before_consent_is_flagged_once_until_it_is_resolved(workspace):
    attempt = workspace.candidates.open_referral(LUPUS)
    workspace.milestones.set(attempt, "screening", "2026-03-02", planned=False)
    workspace.milestones.record_consent(attempt, "2026-03-03", "1")
    (flag,) = workspace.candidates.view(attempt).open_flags
    with pytest.raises(ReasonRequired):
        workspace.decisions.resolve_flag(attempt, flag.id)
    workspace.decisions.resolve_flag(attempt, flag.id, "Reported to the sponsor")
    workspace.facts.add(attempt, "dialysis", "no")
    assert open_flags(workspace, attempt) == []


def test_a_planned_last_dose_is_unknown_once_its_day_has_passed_until_it_is_confirmed(workspace, clock):
    attempt = enter(workspace, lupus_case({"dose": "25", "stop": "2026-03-11"}))
    workspace.milestones.set(attempt, "apheresis", "2026-03-19", planned=True)
    assert status(workspace, attempt, "EX07") == "pass"
    clock.go_to("2026-03-12")
    assert status(workspace, attempt, "EX07") == "missing"
    assert str(workspace.worklist.page().rows[0].next_event) == "Confirm the last dose of prednisone"
    workspace.medications.confirm_last_dose(attempt, medication(workspace, attempt, "prednisone").id)
    assert status(workspace, attempt, "EX07") == "pass"


def test_a_judgment_needs_a_review_and_a_reason_and_lapses_with_its_evidence(workspace, clock):
    attempt = enter(workspace, lupus_case(active_infection="yes"))
    with pytest.raises(Refused, match="no waiver"):
        workspace.decisions.judge(attempt, "screening", "IN02", "pass", "Why not")
    with pytest.raises(ReasonRequired):
        workspace.decisions.judge(attempt, "screening", "EX13", "pass", "")
    workspace.decisions.judge(attempt, "screening", "EX13", "pass", "A mild cold")
    assert (status(workspace, attempt, "EX13"), status(workspace, attempt, "EX13", "infusion")) == ("pass", "review")
    clock.advance(days=1)
    assert status(workspace, attempt, "EX13") == "pass"
    workspace.facts.add(attempt, "active_infection", "yes")
    assert status(workspace, attempt, "EX13") == "review"


def test_a_correction_supersedes_a_signature_and_flags_one_who_would_now_fail(workspace, clock, lupus):
    decision = sign(workspace, lupus)
    frozen = workspace.decisions.frozen(lupus, decision)
    clock.advance(days=1)
    workspace.facts.correct(lupus, entry_id(workspace, lupus, "proteinuria_24h"), result("6.5", "g/24h"), "Misread")
    assert [kind for kind, _ in open_flags(workspace, lupus)] == ["deviation", "superseded"]
    assert workspace.candidates.view(lupus).decisions[0].is_superseded
    assert position(workspace, lupus) == ("enrolled", "screening")
    workspace.protocols.set_windows(LUPUS, Windows(screening=1), "Site policy")
    assert workspace.decisions.frozen(lupus, decision) == frozen
    assert (frozen.site, frozen.snapshot.age, frozen.snapshot.verdict) == ("Test site", "27", "eligible")
    sign(workspace, lupus, outcome="not_eligible")
    assert [kind for kind, _ in open_flags(workspace, lupus)] == ["deviation"]


def test_an_earlier_day_is_no_way_round_a_later_result(workspace, clock, lupus):
    clock.advance(days=1)
    workspace.facts.add(lupus, "creatinine", result("300", "umol/L", "2026-03-11"))
    with pytest.raises(Refused, match="no longer pass: EX01"):
        sign(workspace, lupus, as_of=date(2026, 3, 10))


def test_a_signature_takes_the_password(workspace, lupus):
    with pytest.raises(WrongPassword):
        workspace.decisions.sign(lupus, "screening", Outcome.ELIGIBLE, "not the password")
    assert workspace.candidates.view(lupus).decisions == ()
