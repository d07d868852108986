"""The page, the plan and the lists under pathways of different lengths."""

import pytest
import yaml

from criteria.authoring.yaml_edits import with_value
from tests.randomized_trial import TRIAL, start_trial
from tests.screener.test_protocols import add_trial, amend
from tests.ui.candidate.clinic import B_ALL, type_keys
from tests.ui.candidate.test_page import at
from tests.ui.window.driving import cells
from ui.pages.worklist.page import WorklistPage

LONG_LABELS = [
    "Bone marrow aspirate and trephine biopsy",
    "Central pathology review",
    "Placebo run-in period",
    "Randomization & stratification",
    "First induction cycle, day 1",
    "Stem cell mobilization and collection",
    "High-dose conditioning chemotherapy",
]


def source(labels, **top):
    steps = [{"step": "screening"}, *({"step": f"step_{n}", "label": label} for n, label in enumerate(labels, 1))]
    last = steps[-1]["step"]
    shared = {"kind": "inclusion", "title": "Performance status", "wording": "ECOG 0 or 1."}
    washout = {"kind": "exclusion", "title": "Recent steroid", "wording": "A steroid within 7 days.", "washout": last}
    criteria = [
        {"code": "IN01", **shared, "passes_when": "ecog <= 1"},
        {"code": "EX01", **washout, "passes_when": f"no glucocorticoid within 7 days before {last}"},
    ]
    checkpoints = {each["step"]: ["IN01"] for each in steps} | {"screening": ["IN01", "EX01"], last: ["IN01", "EX01"]}
    content = {"id": "T1", "version": "1", "title": "A synthetic trial", "pathway": steps, **top}
    return yaml.safe_dump(content | {"criteria": criteria, "checkpoints": checkpoints}, sort_keys=False)


def show_plan(page):
    page.sections.setCurrentRow(page.sections.count() - 1)
    return page.plan


@pytest.mark.parametrize("labels", [LONG_LABELS[:1], LONG_LABELS[:2], LONG_LABELS])
def test_every_step_is_in_the_strip_the_form_and_the_plan_and_the_page_stays_narrow(clinic, open_page, qtbot, labels):
    add_trial(clinic.workspace, source(labels))
    page = open_page("T1")
    steps = page.header.strip.steps
    assert [step.accessibleName() for step in steps.values()] == ["Screening", *labels]
    assert list(page.form.outlines[0].keys) == ["identity", "consent", "screening", "enrollment", *list(steps)[1:]]
    last = list(steps)[-1]
    steps[last].click()
    assert page.record.checkpoint == last and steps[last].shortcut().isEmpty()
    assert list(show_plan(page).boxes) == list(steps)[1:]
    qtbot.wait(1)
    assert page.width() == 1366 and page.header.minimumSizeHint().width() < 900
    assert steps[last].width() >= max(step.width() for step in steps.values()) - 1


def test_enrollment_is_asked_for_after_the_step_that_it_follows(clinic, open_page):
    add_trial(clinic.workspace, source(LONG_LABELS[:3], enrolled={"after": "step_2"}))
    page = open_page("T1")
    assert page.form.outlines[0].keys[-3:] == ("step_2", "enrollment", "step_3")
    enrollment = page.form.field("enrollment")
    assert not enrollment.takes_input
    at(page, "step_2")
    type_keys("t\rd")
    assert enrollment.has_focus and page.header.stage.toolTip().count("After central pathology review")
    type_keys("t\r")
    assert page.header.stage.text() == "Enrolled"


def test_a_step_that_enrolls_says_so_and_needs_no_second_date(clinic, open_page):
    start_trial(clinic.workspace)
    page = open_page(TRIAL)
    assert "enrollment" not in page.form.keys
    assert page.form.field("randomization").detail.text() == "This step enrolls the candidate."


def test_an_open_plan_follows_an_amendment_that_adds_and_renames_steps(clinic, open_page, qtbot):
    add_trial(clinic.workspace, source(["Dosing"]))
    page = open_page("T1")
    plan = show_plan(page)
    steps = [{"step": "screening"}, {"step": "biopsy"}, {"step": "step_1", "label": "First tablet"}]
    amend(clinic.workspace, "T1", lambda text: with_value(text, ("pathway",), steps))
    qtbot.waitUntil(lambda: list(plan.boxes) == ["biopsy", "step_1"])
    assert page.header.strip.steps["step_1"].text() == "First tablet" and "biopsy" in page.form.keys


def test_the_worklist_mixes_pathways_and_offers_the_stages_of_the_chosen_trial(clinic, qtbot):
    workspace = clinic.workspace
    start_trial(workspace)
    for trial, step in ((TRIAL, "randomization"), (B_ALL, "apheresis")):
        workspace.milestones.set(workspace.candidates.open_referral(trial), step, workspace.today, planned=False)
    page = WorklistPage(workspace)
    qtbot.addWidget(page)
    page.refresh()
    assert set(cells(page.table, "Stage")) == {"Randomized", "Apheresed"}
    assert set(cells(page.table, "Verdict")) == {"Incomplete for first dose", "Incomplete for lymphodepletion"}
    page.stage.choose("apheresed")
    assert cells(page.table, "Stage") == ["Apheresed"]
    page.trial.choose(TRIAL)
    offered = [page.stage.itemText(index) for index in range(page.stage.count())]
    assert offered == ["Any stage", "Pre-screening", "Screening", "Randomized", "Dosed"]
    assert cells(page.table, "Stage") == ["Randomized"]
