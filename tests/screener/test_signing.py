"""Which decisions may be signed, and what a correction does to those that were."""

from datetime import date

import pytest

from screener.accounts.roles import Role
from screener.base.errors import Conflict, ReasonRequired, Refused
from screener.record.corrections import WouldSupersede
from screener.record.terms import Outcome
from tests.screener.clinic import (
    B_ALL,
    FOUNDER,
    LUPUS,
    PASSWORD,
    add_user,
    b_all_case,
    enter,
    entry_id,
    give_last_dose,
    lupus_case,
    open_flags,
    result,
    status,
)
from tests.screener.test_path import medication, sign
from tests.screener.test_protocols import age_limit, amend

SCREENED_ON = date(2026, 3, 10)
HIGH_CREATININE = result("300", "umol/L", "2026-03-11")


def ink(workspace, attempt_id, day, note=""):
    workspace.decisions.record_ink_signature(attempt_id, "screening", Outcome.ELIGIBLE, FOUNDER, day, note=note)


def mend_a_typo(workspace, lupus):
    workspace.facts.correct(lupus, entry_id(workspace, lupus, "ana"), result("1:320"), "Misread")


@pytest.fixture
def at_apheresis(workspace, b_all):
    """Signed to proceed today."""
    sign(workspace, b_all)
    workspace.milestones.set(b_all, "apheresis", "t", planned=True)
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
    workspace.facts.correct(at_apheresis, entry_id(workspace, at_apheresis, "active_infection"), "yes", "Slip")
    workspace.facts.correct(at_apheresis, entry_id(workspace, at_apheresis, "active_infection"), "no", "It was right")
    sign(workspace, at_apheresis)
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


def test_a_positive_is_not_signed_past_once_it_has_expired(workspace, clock, b_all):
    sign(workspace, b_all)
    clock.advance(days=1)
    workspace.facts.correct(b_all, entry_id(workspace, b_all, "alt"), result("36", "U/L", high="40"), "Misread")
    workspace.facts.add(b_all, "hbsag", result("positive", day="2026-03-11"))
    for _ in range(2):
        with pytest.raises(Refused, match="no longer pass: EX04"):
            sign(workspace, b_all, as_of=SCREENED_ON)
        clock.advance(days=29)


@pytest.mark.parametrize("hbsag", ["positive", "equivocal"])
def test_a_clock_that_is_set_back_is_no_way_round_a_result(workspace, clock, b_all, hbsag):
    sign(workspace, b_all)
    workspace.milestones.set(b_all, "apheresis", "t", planned=True)
    clock.advance(days=1)
    workspace.facts.add(b_all, "hbsag", result(hbsag, day="2026-03-11"))
    clock.advance(days=-1)
    with pytest.raises(Refused, match="after today, up to 11-Mar-2026, stand in the way of EX04"):
        sign(workspace, b_all)
    with pytest.raises(Refused, match="after today"):
        ink(workspace, b_all, SCREENED_ON)
    with pytest.raises(Refused, match="EX04"):
        sign(workspace, b_all, "apheresis", "proceed")


def test_a_clock_that_was_once_ahead_locks_nobody_out(workspace, clock, b_all):
    clock.advance(days=400)
    workspace.facts.add(b_all, "ecog", "0")
    sign(workspace, b_all, outcome="not_eligible")
    clock.advance(days=-400)
    sign(workspace, b_all)
    assert workspace.candidates.view(b_all).decision_at("screening").standing == "stands"


def test_an_amendment_stays_in_force_when_the_clock_is_set_back(workspace, clock):
    attempt = enter(workspace, b_all_case(birth_date="1963-01-01"))
    clock.advance(days=1)
    amend(workspace, B_ALL, age_limit(60))
    clock.advance(days=-1)
    with pytest.raises(Refused, match="IN02"):
        sign(workspace, attempt)


def test_a_coordinators_ink_does_not_displace_an_electronic_no_of_the_same_day(workspace, clock, b_all):
    add_user(workspace, "nurse", Role.COORDINATOR)
    sign(workspace, b_all, outcome="not_eligible", note="Too frail")
    with pytest.raises(ReasonRequired, match="reverses “Not eligible”"):
        ink(workspace, b_all, SCREENED_ON)
    workspace.sign_in("nurse", PASSWORD)
    with pytest.raises(Refused, match="An investigator must sign again"):
        ink(workspace, b_all, SCREENED_ON, note="On paper")
    clock.advance(days=1)
    with pytest.raises(ReasonRequired):
        ink(workspace, b_all, workspace.today)
    ink(workspace, b_all, workspace.today, note="Reviewed again on the ward")
    assert workspace.candidates.view(b_all).decision_at("screening").outcome == "eligible"


def test_eligible_needs_a_screening_visit_that_took_place(workspace):
    attempt = enter(workspace, b_all_case() | {"dates": {"consent": "2026-03-02"}})
    with pytest.raises(Refused, match="date of the screening visit"):
        sign(workspace, attempt)
    workspace.milestones.set(attempt, "screening", "t", planned=True)
    with pytest.raises(Refused, match="only planned"):
        ink(workspace, attempt, SCREENED_ON)
    workspace.milestones.confirm(attempt, "screening")
    sign(workspace, attempt)


def test_a_signature_is_refused_if_a_reading_was_settled_after_the_signer_looked(workspace, lupus):
    seen = workspace.candidates.view(lupus).revision
    workspace.protocols.settle_reading(LUPUS, "sle_classification", "acr_1997", "Letter")
    with pytest.raises(Conflict):
        sign(workspace, lupus, seen=seen)


def superseded(workspace, attempt_id):
    return [each.checkpoint for each in workspace.candidates.view(attempt_id).decisions if each.is_superseded]


def test_what_no_criterion_read_is_mended_without_superseding(workspace, clock):
    case = lupus_case(active_infection="yes", c3=result("0.5", "g/L"))
    case["medications"].append({"drug": "omeprazole", "dose": "20", "unit": "mg", "start": "2025", "stop": "ongoing"})
    attempt = enter(workspace, case)
    workspace.decisions.judge(attempt, "screening", "EX13", "pass", "A mild cold")
    sign(workspace, attempt)
    clock.advance(days=1)
    for key, answer in (("dialysis", "no"), ("active_infection", "yes")):
        workspace.facts.correct(attempt, entry_id(workspace, attempt, key), {"value": answer, "source": "Letter"})
    workspace.facts.correct(
        attempt, entry_id(workspace, attempt, "dialysis"), {"value": "no", "source": "Notes"}, "Slip"
    )
    workspace.facts.correct(attempt, entry_id(workspace, attempt, "c3"), result("0.6", "g/L"), "Misread")
    row = medication(workspace, attempt, "omeprazole")
    workspace.medications.correct(attempt, row.id, {**row.raw, "dose": "40"}, "Misread")
    row = medication(workspace, attempt, "hydroxychloroquine")
    workspace.medications.correct(attempt, row.id, {**row.raw, "dose": "200", "unit": "mg"}, "From the chart")
    with_both_limits = result("71", "umol/L", low="45", high="81")
    workspace.facts.correct(attempt, entry_id(workspace, attempt, "creatinine"), with_both_limits, "From the report")
    workspace.milestones.correct_consent(attempt, entry_id(workspace, attempt, "consent"), "2026-03-02", "2.2", "Slip")
    assert (superseded(workspace, attempt), open_flags(workspace, attempt)) == ([], [])
    assert status(workspace, attempt, "EX13", "screening") == "pass"


def test_the_user_is_told_which_decisions_a_correction_supersedes(workspace, at_apheresis):
    for key, value, named in (
        ("ecog", "0", "“Eligible” at screening \\(ALL-001\\)\\.$"),
        ("fit_for_apheresis", "no", "Proceed"),
    ):
        with pytest.raises(WouldSupersede, match=named):
            workspace.facts.correct(at_apheresis, entry_id(workspace, at_apheresis, key), value)
    assert superseded(workspace, at_apheresis) == []
    workspace.facts.correct(at_apheresis, entry_id(workspace, at_apheresis, "ecog"), "0", "Misread")
    assert superseded(workspace, at_apheresis) == ["screening"]
    (row,) = (row for row in workspace.chase.rows() if row.item.kind == "sign_again")
    assert str(row.item.text) == "Screening: “ECOG” was corrected after signing. A new decision is needed."


def test_signing_again_shows_all_that_changed_old_beside_new(workspace, clock, lupus):
    sign(workspace, lupus)
    clock.advance(days=1)
    mend_a_typo(workspace, lupus)
    workspace.facts.add(lupus, "creatinine", HIGH_CREATININE)
    workspace.facts.withdraw(lupus, entry_id(workspace, lupus, "sex"), "Not known")
    workspace.protocols.settle_reading(LUPUS, "biologic_washout", "6_weeks", "Letter")
    assert workspace.candidates.view(lupus).changes("screening") == [
        ("EX01 Severe nephritis", "Absent", "Present"),
        ("ANA", "1:1000, 03-Mar-2026", "1:320, 03-Mar-2026"),
        ("Creatinine", "", "300 µmol/L, 11-Mar-2026"),
        ("Sex", "Female, 10-Mar-2026", ""),
        ("How long before infusion must a B-cell biologic stop?", "Not settled", "6 weeks"),
    ]


def test_a_bar_entered_afterwards_for_the_day_of_the_procedure_is_a_deviation(workspace, clock, at_apheresis):
    workspace.milestones.confirm(at_apheresis, "apheresis")
    clock.advance(days=3)
    workspace.facts.add(at_apheresis, "cmv_dna", result("positive", day="2026-03-09"))
    assert "deviation" in dict(open_flags(workspace, at_apheresis))


def test_a_correction_in_one_attempt_supersedes_the_signature_in_another(workspace, lupus):
    sign(workspace, lupus)
    other = workspace.candidates.screen_for_trial(lupus, B_ALL)
    creatinine = entry_id(workspace, other, "creatinine")
    with pytest.raises(ReasonRequired):
        workspace.facts.correct(other, creatinine, result("710", "umol/L"))
    workspace.facts.correct(other, creatinine, result("710", "umol/L"), "Misread")
    assert [kind for kind, _ in open_flags(workspace, lupus)] == ["deviation", "superseded"]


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
    assert open_flags(workspace, attempt) == []
    with pytest.raises(ReasonRequired):
        workspace.facts.correct(attempt, filled, sheet(present=["arthritis", "proteinuria"], unknown=["dna_binding"]))


def test_filling_in_does_not_make_the_rest_ones_own_entry_of_today(workspace, clock):
    attempt = enter(workspace, lupus_case(sledai=sheet(unknown=["fever"])))
    clock.advance(days=1)
    slip = workspace.facts.correct(attempt, entry_id(workspace, attempt, "sledai"), sheet())
    mended = workspace.facts.correct(attempt, slip, sheet(present=["arthritis", "proteinuria", "rash", "fever"]))
    row = medication(workspace, attempt, "prednisone")
    stopped = give_last_dose(workspace, attempt, row, workspace.today.isoformat())
    for unexplained in (
        lambda: workspace.facts.correct(attempt, mended, sheet(present=["fever"])),
        lambda: workspace.facts.withdraw(attempt, mended),
        lambda: workspace.medications.correct(attempt, stopped, {**row.raw, "stop": "2026-03-11", "dose": "5"}),
        lambda: workspace.medications.withdraw(attempt, stopped),
    ):
        with pytest.raises(ReasonRequired):
            unexplained()
