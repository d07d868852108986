"""No decision to go on is signed, or stays unchallenged, over a record that says otherwise."""

from datetime import date

import pytest

from screener.errors import ReasonRequired, Refused
from screener.record.terms import Outcome
from tests.screener.clinic import B_ALL, FOUNDER, enter, entry_id, lupus_case, open_flags, result, status
from tests.screener.test_path import answer_afresh, medication, sign

SCREENED_ON = date(2026, 3, 10)
HIGH_CREATININE = result("300", "umol/L", "2026-03-11")


def ink(workspace, attempt_id, day, outcome=Outcome.ELIGIBLE):
    workspace.decisions.record_ink_signature(attempt_id, "screening", outcome, FOUNDER, day)


def messages(workspace, attempt_id):
    return [message for _, message in open_flags(workspace, attempt_id)]


def mend_a_typo(workspace, lupus):
    workspace.facts.correct(lupus, entry_id(workspace, lupus, "ana"), result("1:320"), "Misread")


@pytest.fixture
def at_apheresis(workspace, b_all):
    """Signed to proceed today."""
    sign(workspace, b_all)
    workspace.milestones.set(b_all, "apheresis", "t", planned=True)
    workspace.facts.add(b_all, "weight", result("70", "kg"))
    sign(workspace, b_all, "apheresis", "proceed")
    return b_all


def test_a_step_is_not_signed_before_the_one_before_it_is_done(workspace, at_apheresis):
    for checkpoint in ("lymphodepletion", "infusion"):
        with pytest.raises(Refused, match="Apheresis is not recorded as done"):
            sign(workspace, at_apheresis, checkpoint, "proceed")
    workspace.milestones.confirm(at_apheresis, "apheresis")
    with pytest.raises(Refused, match="Lymphodepletion is not recorded as done"):
        sign(workspace, at_apheresis, "infusion", "proceed")
    sign(workspace, at_apheresis, "lymphodepletion", "proceed")


def test_nobody_proceeds_past_a_discontinuation_or_a_superseded_decision(workspace, at_apheresis):
    workspace.milestones.confirm(at_apheresis, "apheresis")
    workspace.facts.correct(at_apheresis, entry_id(workspace, at_apheresis, "weight"), result("71", "kg"), "Misread")
    with pytest.raises(Refused, match="Apheresis: its decision was superseded"):
        sign(workspace, at_apheresis, "lymphodepletion", "proceed")
    sign(workspace, at_apheresis, "apheresis", "discontinue", note="No cells")
    with pytest.raises(Refused, match="was to discontinue"):
        sign(workspace, at_apheresis, "lymphodepletion", "proceed")


def test_signing_again_as_of_the_old_day_is_no_way_round_a_later_result(workspace, clock, lupus):
    sign(workspace, lupus)
    clock.advance(days=1)
    mend_a_typo(workspace, lupus)
    workspace.facts.add(lupus, "creatinine", HIGH_CREATININE)
    with pytest.raises(Refused, match="no longer pass: EX01"):
        sign(workspace, lupus, as_of=SCREENED_ON)


def test_screening_can_be_signed_again_after_its_evidence_has_aged(workspace, clock, lupus):
    sign(workspace, lupus)
    workspace.milestones.set(lupus, "apheresis", "2026-05-20", planned=True)
    clock.advance(weeks=6)
    mend_a_typo(workspace, lupus)
    sign(workspace, lupus, as_of=SCREENED_ON)
    assert open_flags(workspace, lupus) == []


def test_old_paper_replaces_neither_a_later_decision_nor_a_correction(workspace, clock, lupus):
    ink(workspace, lupus, SCREENED_ON)
    clock.advance(days=1)
    mend_a_typo(workspace, lupus)
    with pytest.raises(Refused, match="corrected on 11-Mar-2026"):
        ink(workspace, lupus, SCREENED_ON)
    sign(workspace, lupus, outcome="not_eligible", note="Too frail")
    with pytest.raises(Refused, match="cannot replace it"):
        ink(workspace, lupus, SCREENED_ON)


def test_paper_copied_in_late_is_alerted_to_what_came_since(workspace, clock, lupus):
    clock.advance(days=2)
    workspace.facts.add(lupus, "creatinine", HIGH_CREATININE)
    ink(workspace, lupus, SCREENED_ON)
    assert messages(workspace, lupus) == ["Screening: later entries bar EX01."]


def test_reopening_is_alerted_to_what_another_attempt_learned_meanwhile(workspace, clock, lupus):
    sign(workspace, lupus)
    workspace.closures.close(lupus, "withdrew")
    clock.advance(days=1)
    workspace.facts.add(workspace.candidates.screen_for_trial(lupus, B_ALL), "creatinine", HIGH_CREATININE)
    workspace.closures.reopen(lupus, "Mistake")
    assert messages(workspace, lupus) == ["Screening: later entries bar EX01."]


def test_a_harmless_alert_does_not_hide_a_grave_one(workspace, clock, lupus):
    sign(workspace, lupus)
    workspace.facts.add(lupus, "creatinine", result("72", "umol/L", "2026-03-10"))
    clock.advance(days=1)
    workspace.facts.add(lupus, "creatinine", HIGH_CREATININE)
    assert messages(workspace, lupus)[-1].endswith("bars EX01.")


def test_an_answer_that_opens_a_criterion_raises_an_alert_but_mere_expiry_does_not(workspace, clock, b_all, lupus):
    sign(workspace, b_all)
    sign(workspace, lupus)
    clock.advance(days=1)
    workspace.facts.add(b_all, "sex", "female")
    (message,) = messages(workspace, b_all)
    assert "“Sex” is new since signing, and leaves" in message
    clock.advance(weeks=5)
    answer_afresh(workspace, lupus)
    assert messages(workspace, lupus) == []


def test_the_furthest_decision_is_watched_though_an_earlier_one_was_signed_again(workspace, at_apheresis):
    sign(workspace, at_apheresis)
    workspace.milestones.set(at_apheresis, "apheresis", "t+2", planned=True)
    assert messages(workspace, at_apheresis) == ["Apheresis was signed for another date."]


def test_a_bar_entered_afterwards_for_the_day_of_the_procedure_is_a_deviation(workspace, clock, at_apheresis):
    workspace.milestones.confirm(at_apheresis, "apheresis")
    clock.advance(days=3)
    workspace.facts.add(at_apheresis, "cmv_dna", result("positive", day="2026-03-09"))
    assert "deviation" in dict(open_flags(workspace, at_apheresis))


def test_a_drug_signed_as_ongoing_that_had_stopped_supersedes_only_if_that_matters(workspace, clock, lupus):
    sign(workspace, lupus)
    clock.advance(days=1)
    workspace.medications.set_last_dose(
        lupus, medication(workspace, lupus, "mycophenolate").id, "2025-11-01", planned=False
    )
    assert not workspace.candidates.view(lupus).decisions[0].is_superseded
    workspace.medications.set_last_dose(
        lupus, medication(workspace, lupus, "prednisone").id, "2025-11-01", planned=False
    )
    row = medication(workspace, lupus, "hydroxychloroquine")
    workspace.medications.set_last_dose(lupus, row.id, "2025-11-01", planned=False)
    assert status(workspace, lupus, "IN05", "screening") != "pass"
    assert workspace.candidates.view(lupus).decisions[0].is_superseded


def test_a_correction_in_one_attempt_supersedes_the_signature_in_another(workspace, lupus):
    sign(workspace, lupus)
    other = workspace.candidates.screen_for_trial(lupus, B_ALL)
    creatinine = entry_id(workspace, other, "creatinine")
    with pytest.raises(ReasonRequired):
        workspace.facts.correct(other, creatinine, result("710", "umol/L"))
    workspace.facts.correct(other, creatinine, result("710", "umol/L"), "Misread")
    assert [kind for kind, _ in open_flags(workspace, lupus)] == ["superseded", "deviation"]


def test_what_a_voided_record_leaves_behind_is_flagged_until_it_is_withdrawn(workspace, lupus):
    mistake = workspace.candidates.screen_for_trial(lupus, B_ALL)
    wrong = workspace.facts.add(mistake, "creatinine", result("60", "umol/L", "2026-03-09"))
    workspace.closures.void(mistake, "Another patient's papers")
    again = workspace.candidates.screen_for_trial(lupus, B_ALL)
    flag = ("voided_source", "Entries for Creatinine count here. Withdraw any that are not this person's.")
    assert open_flags(workspace, lupus) == open_flags(workspace, again) == [flag]
    workspace.facts.withdraw(lupus, wrong, "Not hers")
    assert open_flags(workspace, lupus) == open_flags(workspace, again) == []


def sheet(present=("arthritis", "proteinuria", "rash"), unknown=()):
    return {"date": "2026-03-02", "present": list(present), "absent": "rest", "unknown": list(unknown)}


def test_filling_in_an_open_item_later_is_news_and_changing_an_answered_one_is_not(workspace, clock):
    attempt = enter(workspace, lupus_case(sledai=sheet(unknown=["low_complement", "dna_binding"])))
    sign(workspace, attempt)
    clock.advance(days=2)
    filled = workspace.facts.correct(attempt, entry_id(workspace, attempt, "sledai"), sheet(unknown=["dna_binding"]))
    line = workspace.audit.history(attempt, "sledai")[0]
    assert (line.action, line.reason) == ("updated", "")
    assert "complement" in line.old and "complement" not in line.new
    assert [kind for kind, _ in open_flags(workspace, attempt)] == ["alert"]
    with pytest.raises(ReasonRequired):
        workspace.facts.correct(attempt, filled, sheet(present=["arthritis", "proteinuria"], unknown=["dna_binding"]))


def test_filling_in_does_not_make_the_rest_ones_own_entry_of_today(workspace, clock):
    attempt = enter(workspace, lupus_case(sledai=sheet(unknown=["fever"])))
    clock.advance(days=1)
    slip = workspace.facts.correct(attempt, entry_id(workspace, attempt, "sledai"), sheet())
    mended = workspace.facts.correct(attempt, slip, sheet(present=["arthritis", "proteinuria", "rash", "fever"]))
    row = medication(workspace, attempt, "prednisone")
    stopped = workspace.medications.set_last_dose(attempt, row.id, "t", planned=False)
    for unexplained in (
        lambda: workspace.facts.correct(attempt, mended, sheet(present=["fever"])),
        lambda: workspace.facts.withdraw(attempt, mended),
        lambda: workspace.medications.correct(attempt, stopped, {**row.raw, "stop": "2026-03-11", "dose": "5"}),
        lambda: workspace.medications.withdraw(attempt, stopped),
    ):
        with pytest.raises(ReasonRequired):
            unexplained()
