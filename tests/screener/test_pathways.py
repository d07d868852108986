"""The record follows whatever pathway a protocol declares, and an amendment cannot pull it from under an attempt."""

import pytest

from criteria.base.errors import InputError
from screener.actions.editing import editing
from screener.base.errors import Refused
from screener.record.journey import stages_of
from tests.randomized_trial import SOURCE, TRIAL
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, enter, open_flags
from tests.screener.test_path import sign
from tests.screener.test_protocols import add_trial, amend

RANDOMIZATION = "  - {step: randomization, label: Randomization, enrolls: yes}\n"
FIRST_DOSE = "  - {step: first_dose, label: First dose, starts_treatment: yes}\n"
CASE = {
    "protocol": TRIAL,
    "as_of": "2026-03-10",
    "dates": {"consent": "2026-03-02", "screening": "2026-03-02"},
    "facts": {"birth_date": "1980-01-01", "ecog": "1"},
    "medications_reviewed": "2026-03-10",
}


def screened(workspace):
    attempt = enter(workspace, CASE)
    sign(workspace, attempt)
    return attempt


def do(workspace, attempt, step):
    sign(workspace, attempt, step, "proceed")
    return workspace.milestones.set(attempt, step, workspace.today, planned=False)


def answer_all(workspace, attempt):
    doubts = workspace.candidates.view(attempt).doubts
    if doubts:
        workspace.decisions.answer_doubts(attempt, [each.cause for each in doubts], "Looked into", PASSWORD)
    return [each.code for each in doubts]


def where(workspace, attempt):
    view = workspace.candidates.view(attempt)
    return (
        view.journey.current_stage.key,
        view.checkpoint,
        view.journey.is_enrolled,
        view.journey.is_treated,
        view.status,
    )


@pytest.fixture
def attempt(workspace):
    add_trial(workspace, SOURCE)
    return screened(workspace)


def test_the_bundled_trials_keep_their_stages(workspace):
    lupus, b_all = (list(stages_of(workspace.protocols.get(trial).pathway)) for trial in (LUPUS, B_ALL))
    assert lupus == ["pre_screening", "screening", "enrolled", "apheresed", "lymphodepleted", "infused"]
    assert b_all == ["pre_screening", "screening", "apheresed", "enrolled", "lymphodepleted", "infused"]


def test_randomization_enrolls_and_the_first_dose_completes(workspace, attempt):
    assert where(workspace, attempt) == ("screening", "randomization", False, False, "open")
    assert workspace.closures.options(attempt).kind == "screen_failure"
    with pytest.raises(Refused, match="Randomization is not recorded as done"):
        sign(workspace, attempt, "first_dose", "proceed")
    with pytest.raises(Refused, match="the randomization enrolls"):
        workspace.milestones.record_enrollment(attempt, workspace.today)
    with pytest.raises(InputError, match="full date"):
        workspace.milestones.set(attempt, "randomization", "2026-03", planned=False)
    with pytest.raises(InputError):
        workspace.milestones.set(attempt, "apheresis", workspace.today, planned=True)
    do(workspace, attempt, "randomization")
    assert where(workspace, attempt) == ("randomization", "first_dose", True, False, "open")
    assert workspace.closures.options(attempt).kind == "discontinuation"
    do(workspace, attempt, "first_dose")
    assert where(workspace, attempt) == ("first_dose", "first_dose", True, True, "completed")
    view = workspace.candidates.view(attempt)
    assert (str(view.journey.current_stage.label), view.journey.enrolled_on, view.flags) == (
        "Dosed",
        workspace.today,
        (),
    )
    assert view.journey.disposition(view.status).key_in(view.journey.pathway) == "first_dose"
    with pytest.raises(Refused, match="nothing to close"):
        workspace.closures.close(attempt, "withdrew")


def test_manufacturing_can_fail_only_in_a_trial_that_makes_something(workspace, attempt, b_all):
    offered = [[reason.code for reason in workspace.closures.options(each).others] for each in (b_all, attempt)]
    assert set(offered[0]) - set(offered[1]) == {"manufacturing_failure"}
    with pytest.raises(Refused):
        workspace.closures.close(attempt, "manufacturing_failure")


def test_a_plan_enrolls_nobody_and_a_withdrawn_randomization_no_longer_does(workspace, attempt):
    workspace.milestones.set(attempt, "randomization", "2026-04", planned=True)
    assert workspace.candidates.view(attempt).journey.enrolled_on is None
    done = workspace.milestones.set(attempt, "randomization", workspace.today, planned=False)
    workspace.milestones.withdraw(attempt, done, "Another patient's")
    assert where(workspace, attempt) == ("screening", "randomization", False, False, "open")


def test_a_dose_without_randomization_is_kept_and_flagged(workspace, attempt):
    workspace.milestones.set(attempt, "first_dose", workspace.today, planned=False)
    assert where(workspace, attempt)[2:] == (True, True, "completed")
    assert [text for _, text in open_flags(workspace, attempt)] == [
        "First dose on 10-Mar-2026 was recorded before a decision to proceed was signed.",
        "The candidate was treated with no enrollment on record.",
    ]


def test_a_randomization_with_no_criteria_of_its_own_needs_the_signature_at_screening(workspace):
    add_trial(workspace, SOURCE.replace("  randomization: [IN02]\n", ""))
    signed, unsigned = screened(workspace), enter(workspace, CASE)
    for each in (signed, unsigned):
        workspace.milestones.set(each, "randomization", workspace.today, planned=False)
    flag = ("deviation", "Randomization on 10-Mar-2026 had no signed yes at screening.")
    assert [open_flags(workspace, each) for each in (signed, unsigned)] == [[], [flag]]


def test_enrollment_can_be_recorded_after_any_step(workspace):
    add_trial(workspace, SOURCE.replace(", enrolls: yes", "") + "enrolled: {after: randomization}\n")
    attempt = screened(workspace)
    with pytest.raises(Refused, match="Record the randomization first"):
        workspace.milestones.record_enrollment(attempt, workspace.today)
    do(workspace, attempt, "randomization")
    assert workspace.candidates.view(attempt).awaits_enrollment
    workspace.milestones.record_enrollment(attempt, workspace.today)
    assert where(workspace, attempt) == ("enrolled", "first_dose", True, False, "open")


def test_the_signature_enrolls_if_no_step_does(workspace):
    add_trial(workspace, SOURCE.replace(", enrolls: yes", ""))
    assert where(workspace, screened(workspace)) == ("enrolled", "randomization", True, False, "open")


def test_finishing_counts_as_enrolled_in_a_trial_that_treats_nobody(workspace):
    add_trial(workspace, SOURCE.replace(", starts_treatment: yes", ""))
    attempt = screened(workspace)
    workspace.milestones.set(attempt, "first_dose", workspace.today, planned=False)
    assert where(workspace, attempt)[2:] == (True, False, "completed")
    assert ("deviation", "The candidate had the last step with no enrollment on record.") in open_flags(
        workspace, attempt
    )


@pytest.mark.parametrize(
    ("edit", "refusal"),
    [
        (lambda text: text.replace("first_dose", "dosing"), "Keep each of them"),
        (lambda text: text.replace(RANDOMIZATION, "").replace("  randomization: [IN02]\n", ""), "Keep each of them"),
        (lambda text: text.replace(FIRST_DOSE, FIRST_DOSE + "  - {step: follow_up}\n"), "no step can follow it"),
        (lambda text: text.replace(", enrolls: yes", ""), "is enrolled cannot change"),
        (lambda text: text.replace(", starts_treatment: yes", ""), "starts treatment cannot change"),
    ],
)
def test_an_amendment_that_would_change_what_was_recorded_is_refused(workspace, attempt, edit, refusal):
    do(workspace, attempt, "randomization")
    with pytest.raises(Refused, match=refusal):
        amend(workspace, TRIAL, edit)


def test_before_there_are_candidates_an_amendment_can_change_the_whole_pathway(workspace):
    add_trial(workspace, SOURCE.replace("first_dose", "dosing"))
    amend(workspace, TRIAL, lambda text: text.replace("dosing", "first_dose"))
    attempt = screened(workspace)
    do(workspace, attempt, "randomization")
    do(workspace, attempt, "first_dose")
    amend(workspace, TRIAL, lambda text: text.replace("label: First dose", "label: Day 1"))
    view = workspace.candidates.view(attempt)
    assert (view.status, str(view.journey.pathway.last.label)) == ("completed", "First dose")


def test_a_step_that_is_put_in_is_asked_only_of_those_who_have_not_passed_it(workspace, clock, attempt):
    past_it, finished = screened(workspace), screened(workspace)
    for each, step in ((past_it, "randomization"), (finished, "randomization"), (finished, "first_dose")):
        do(workspace, each, step)
    clock.advance(days=1)
    step, checkpoint = "  - {step: run_in}\n" + RANDOMIZATION, "checkpoints:\n  run_in: [IN02]\n"
    amend(workspace, TRIAL, lambda text: text.replace(RANDOMIZATION, step).replace("checkpoints:\n", checkpoint))
    assert where(workspace, finished) == ("first_dose", "first_dose", True, True, "completed")
    assert where(workspace, attempt)[1] == "run_in"
    with pytest.raises(Refused, match="Run in is not recorded as done"):
        sign(workspace, attempt, "randomization", "proceed")
    do(workspace, past_it, "first_dose")
    assert (where(workspace, past_it)[-1], open_flags(workspace, past_it)) == ("completed", [])
    assert workspace.log.of_trial(TRIAL).totals.enrolled == 2


def test_nested_edits_bring_the_flags_up_to_date_once_at_the_end(workspace, attempt):
    with editing(workspace._context, attempt):
        slip = workspace.milestones.set(attempt, "first_dose", workspace.today, planned=False)
        workspace.milestones.withdraw(attempt, slip)
        workspace.milestones.set(attempt, "randomization", workspace.today, planned=False)
    (flag,) = workspace.candidates.view(attempt).flags
    assert str(flag.message).startswith("Randomization on 10-Mar-2026 was recorded before")


def test_an_infusion_in_a_protocols_own_pathway_is_not_taken_for_a_cell_therapy(workspace):
    add_trial(workspace, SOURCE.replace("first_dose", "infusion"))
    assert workspace.protocols.get(TRIAL).establishes == {}


@pytest.mark.parametrize(
    ("old", "new", "is_answered"),
    [("fit\n", "(fit)\n", True), ("ecog <= 1", "ecog ≤ 1", True), ("ecog <= 1", "ecog <= 2", False)],
)
@pytest.mark.parametrize("days_later", [0, 1], ids=["contradicted", "barred since"])
def test_an_answer_to_a_doubt_follows_what_the_rule_asks(workspace, clock, days_later, old, new, is_answered):
    add_trial(workspace, SOURCE.replace("ecog <= 1", "fit") + "terms:\n  fit: {means: ecog <= 1}\n")
    attempt = screened(workspace)
    clock.advance(days=days_later)
    workspace.facts.add(attempt, "ecog", "3")
    assert answer_all(workspace, attempt) == ["IN02"]
    amend(workspace, TRIAL, lambda text: text.replace(old, new))
    assert answer_all(workspace, attempt) == ([] if is_answered else ["IN02"])
    assert answer_all(workspace, attempt) == []


def test_a_contradiction_can_be_answered_after_its_rule_was_amended(workspace, attempt):
    workspace.facts.add(attempt, "ecog", "3")
    amend(workspace, TRIAL, lambda text: text.replace("ecog <= 1", "ecog <= 3"))
    assert (answer_all(workspace, attempt), answer_all(workspace, attempt)) == (["IN02"], [])


ONLY_SCREENING_IS_CHECKED = SOURCE[: SOURCE.index("  - code: EX01")] + "checkpoints:\n  screening: [IN01, IN02]\n"


def flags_after(workspace, clock, attempt, *steps):
    for step in steps:
        clock.advance(days=1)
        workspace.milestones.set(attempt, step, workspace.today, planned=False)
    return [flag.message for flag in workspace.candidates.view(attempt).open_flags]


def test_steps_without_criteria_rest_on_the_yes_at_screening(workspace, clock):
    add_trial(workspace, ONLY_SCREENING_IS_CHECKED)
    assert flags_after(workspace, clock, screened(workspace), "randomization", "first_dose") == []


def test_they_are_flagged_after_that_yes_has_become_a_no(workspace, clock):
    add_trial(workspace, ONLY_SCREENING_IS_CHECKED)
    attempt = screened(workspace)
    flags_after(workspace, clock, attempt, "randomization")
    workspace.facts.add(attempt, "ecog", "3")
    sign(workspace, attempt, "screening", "not_eligible")
    assert flags_after(workspace, clock, attempt, "first_dose") == [
        "First dose on 12-Mar-2026 had no signed yes at screening."
    ]


def test_a_bar_that_is_open_at_an_unchecked_last_step_becomes_a_deviation(workspace, clock):
    add_trial(workspace, ONLY_SCREENING_IS_CHECKED)
    attempt = screened(workspace)
    flags_after(workspace, clock, attempt, "randomization")
    workspace.facts.add(attempt, "ecog", "3")
    (said,) = flags_after(workspace, clock, attempt, "first_dose")
    assert "went ahead while IN02" in said


def test_an_unchecked_step_cannot_get_round_a_checked_one_before_it(workspace, clock):
    add_trial(workspace, ONLY_SCREENING_IS_CHECKED + "  randomization: [IN02]\n")
    flags = flags_after(workspace, clock, screened(workspace), "first_dose")
    assert "First dose on 11-Mar-2026 had no signed yes at randomization." in flags


def test_enrolling_after_treatment_does_not_clear_the_flag(workspace, clock):
    add_trial(workspace, ONLY_SCREENING_IS_CHECKED)
    (said,) = flags_after(workspace, clock, screened(workspace), "first_dose", "randomization")
    assert "enrollment" in said
