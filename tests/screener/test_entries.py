from datetime import date

import pytest

from criteria.base.errors import InputError
from criteria.cases.case import read_case
from screener.accounts.roles import Role
from screener.actions.entries import LabDefaults
from screener.base.errors import Conflict, DuplicateHospitalNumber, ReasonRequired, Refused
from tests.screener.clinic import (
    B_ALL,
    LUPUS,
    PASSWORD,
    add_user,
    b_all_case,
    enter,
    entry_id,
    lupus_case,
    open_as,
    result,
    status,
)


def test_numbers_count_up_in_each_trial_and_are_never_reused(workspace):
    first = workspace.candidates.open_referral(LUPUS)
    workspace.closures.void(first, "Opened twice")
    later = [workspace.candidates.open_referral(trial) for trial in (LUPUS, B_ALL)]
    assert [workspace.candidates.view(each).number for each in (first, *later)] == ["SLE-001", "SLE-002", "ALL-001"]
    with pytest.raises(Refused, match="voided"):
        workspace.facts.add(first, "dialysis", "no")


def test_the_same_hospital_number_warns_and_uses_up_no_number(workspace, lupus):
    with pytest.raises(DuplicateHospitalNumber) as warning:
        workspace.candidates.open_referral(B_ALL, hospital_number="hn 448812")
    assert warning.value.attempt_ids == (lupus,)
    other = workspace.candidates.open_referral(B_ALL, hospital_number="hn 448812", allow_duplicate=True)
    assert workspace.candidates.view(other).number == "ALL-001"


def test_a_repeat_keeps_both_results_and_a_correction_replaces_one(workspace, b_all):
    repeat = workspace.facts.add(b_all, "alt", result("181", "U/L", "2026-03-09", high="40"))
    assert status(workspace, b_all, "IN10") == "fail"
    workspace.facts.correct(b_all, repeat, result("118", "U/L", "2026-03-09", high="40"))
    assert [entry.raw["value"] for entry in workspace.candidates.view(b_all).entries_of("alt")] == ["35", "118"]
    line = workspace.audit.history(b_all, "alt")[0]
    assert (line.user, line.action, line.old, line.new, line.reason) == (
        "Founder",
        "corrected",
        "181 U/L, ULN 40, 09-Mar-2026",
        "118 U/L, ULN 40, 09-Mar-2026",
        "Entry error",
    )


@pytest.mark.parametrize("since", ["a day passed", "the user changed", "it was signed"])
def test_only_an_own_unsigned_entry_of_today_is_mended_without_a_reason(workspace, clock, b_all, since):
    if since == "a day passed":
        clock.advance(days=1)
    elif since == "it was signed":
        workspace.decisions.sign(b_all, "screening", "eligible", PASSWORD)
    else:
        add_user(workspace, "second", Role.COORDINATOR)
        workspace.sign_in("second", PASSWORD)
    (ecog,) = workspace.candidates.view(b_all).entries_of("ecog")
    with pytest.raises(ReasonRequired):
        workspace.facts.correct(b_all, ecog.id, "0")
    with pytest.raises(ReasonRequired):
        workspace.facts.withdraw(b_all, ecog.id, " ")
    workspace.facts.withdraw(b_all, ecog.id, "Wrong chart")
    assert status(workspace, b_all, "IN08", "screening") == "missing"


def test_a_result_replaces_pending_without_a_reason(workspace, clock, b_all):
    pending = workspace.facts.add(b_all, "hbv_dna", result("pending"))
    clock.advance(days=2)
    workspace.facts.correct(b_all, pending, "positive")
    assert status(workspace, b_all, "EX04") == "fail"


@pytest.mark.parametrize(
    "attempt",
    [
        lambda w, a: w.facts.add(a, "alt", result("35", "U/L", "2026-03-11")),
        lambda w, a: w.facts.add(a, "ecog", "1", as_of=date(2026, 3, 11)),
        lambda w, a: w.facts.add(a, "first_relapse_date", "2026-04"),
        lambda w, a: w.milestones.set(a, "apheresis", "2026-03-11", planned=False),
        lambda w, a: w.milestones.confirm(a, "apheresis"),
        lambda w, a: w.milestones.record_consent(a, "t+1", "3"),
        lambda w, a: w.medications.mark_reviewed(a, "2026-03-11"),
        lambda w, a: w.closures.close(a, "withdrew", on=date(2026, 3, 11)),
    ],
)
def test_only_plans_may_lie_in_the_future(workspace, b_all, attempt):
    head = workspace.audit.head()
    with pytest.raises(InputError, match="future"):
        attempt(workspace, b_all)
    assert workspace.audit.head() == head


def test_an_undated_result_and_a_contradiction_are_refused(workspace, b_all):
    with pytest.raises(InputError, match="needs its date"):
        workspace.facts.add(b_all, "alt", {"value": "35", "unit": "U/L"})
    workspace.facts.add(b_all, "first_remission_date", "2025-05-01")
    with pytest.raises(InputError, match="dated before"):
        workspace.facts.add(b_all, "first_relapse_date", "2025-01-01")
    assert workspace.candidates.view(b_all).entries_of("first_relapse_date") == ()


def test_unit_and_limits_carry_forward_but_not_from_a_withdrawn_entry(workspace, b_all):
    assert workspace.facts.last_used(b_all, "weight") is None
    slip = workspace.facts.add(b_all, "creatinine", result("0.9", "mg/dL", high="1.2"))
    assert workspace.facts.last_used(b_all, "creatinine") == LabDefaults("mg/dL", "", "1.2")
    workspace.facts.withdraw(b_all, slip)
    assert workspace.facts.last_used(b_all, "creatinine") == LabDefaults("µmol/L", "", "97")


def test_a_draft_survives_a_restart_and_stays_out_of_the_chain(workspace, folder, clock, b_all):
    head = workspace.audit.head()
    workspace.drafts.save(b_all, "weight", {"value": "7"})
    assert workspace.audit.head() == head
    workspace.close()
    with open_as(folder, clock) as again:
        assert again.drafts.of(b_all) == {"weight": {"value": "7"}}
        again.drafts.save(b_all, "weight", {})
        assert again.drafts.of(b_all) == {}


def test_a_case_comes_back_as_it_went_in_and_what_is_left_out_is_reported(workspace):
    raw = {**lupus_case(), "readings": {"biologic_washout": "6_weeks"}, "judgments": {"IN03": "pass"}}
    case = read_case(raw, workspace.protocols.get(LUPUS), workspace.today)
    imported = workspace.candidates.open_from_case(case)
    back = workspace.candidates.view(imported.attempt_id).case().as_raw()
    assert back["facts"]["dialysis"] == {"value": "no", "date": "2026-03-10"}
    assert (back["medications"], back["planned"]) == (case.as_raw()["medications"], ["apheresis"])
    reading, judgment, consent = imported.notes
    assert "biologic_washout" in reading and "IN03" in judgment and "consent form" in consent


def test_a_case_that_fails_part_way_leaves_nothing(workspace):
    with pytest.raises(InputError, match=r"facts\.alt"):
        enter(workspace, b_all_case(alt=result("35", "U/L", "2026-03-12")))
    assert workspace.log.rows() == ()


def test_actions_can_share_a_transaction_and_are_announced_once(workspace):
    heard = []
    unsubscribe = workspace.subscribe(lambda: heard.append(len(workspace.log.rows())))
    with pytest.raises(KeyError), workspace.transaction():
        workspace.candidates.open_referral(LUPUS)
        raise KeyError
    with workspace.transaction():
        workspace.candidates.open_referral(LUPUS, hospital_number="1")
        with pytest.raises(DuplicateHospitalNumber):
            workspace.candidates.open_referral(LUPUS, hospital_number="1")
        workspace.candidates.open_referral(LUPUS)
    unsubscribe()
    workspace.candidates.open_referral(LUPUS)
    assert heard == [2]
    assert workspace.backups.verify().is_clean


def test_an_edit_of_what_another_copy_changed_is_reported_and_not_written(workspace, folder, clock, b_all):
    add_user(workspace, "second", Role.COORDINATOR)
    with open_as(folder, clock, "second") as other:
        workspace.poll()
        shown, ecog = workspace.candidates.view(b_all), entry_id(workspace, b_all, "ecog")
        other.facts.correct(b_all, ecog, "2", "Reassessed")
        other.facts.add(b_all, "t315i", "yes")
        other.milestones.set(b_all, "apheresis", "2026-03-20", planned=True)
    for stale_edit in (
        lambda: workspace.facts.correct(b_all, ecog, "0"),
        lambda: workspace.facts.add(b_all, "t315i", "no", seen=shown.revision),
        lambda: workspace.milestones.set(b_all, "apheresis", "2026-03-18", planned=True, seen=shown.revision),
        lambda: workspace.decisions.sign(b_all, "screening", "not_eligible", PASSWORD, seen=shown.revision),
    ):
        with pytest.raises(Conflict, match="second"):
            stale_edit()
    assert workspace.poll() and not workspace.poll()
    workspace.facts.add(b_all, "tki_intolerant", "no", seen=shown.revision)
    assert workspace.candidates.view(b_all).entries_of("ecog")[0].raw["value"] == "2"


def test_identifiers_can_be_erased_without_breaking_the_chain(workspace, clock, lupus):
    clock.advance(days=1)
    with pytest.raises(ReasonRequired):
        workspace.candidates.identify(lupus, name="Other Name", hospital_number="HN-448812")
    workspace.candidates.identify(lupus, name="Other Name", hospital_number="HN-448812", reason="Misspelled")
    line = workspace.audit.history(lupus, "identity")[0]
    assert (line.old, line.new) == ("Test Patient 测试, HN-448812", "Other Name, HN-448812")
    workspace.candidates.erase_identifiers(lupus, "On request")
    assert workspace.candidates.view(lupus).name == workspace.worklist.page().rows[0].name == ""
    assert "448812" not in str(workspace.audit.trail())
    assert workspace.backups.verify().is_clean
