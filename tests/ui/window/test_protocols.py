"""The Protocols page, used as a site without a programmer would."""

from datetime import date

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from criteria.authoring.yaml_edits import with_value
from screener.accounts.roles import Role
from screener.record.terms import Outcome
from tests.criteria.test_registry import CRITERIA, record
from tests.randomized_trial import TRIAL, start_trial
from tests.screener.clinic import b_all_case, enter, lupus_case
from tests.ui.window.driving import (
    LEUKEMIA,
    LUPUS,
    PASSWORD,
    cells,
    choose_file,
    control,
    dialog,
    fill,
    offered,
    press,
    settle,
    words,
)
from tests.ui.window.test_pages import assert_usable_by_all

PATIENCE_MS = 30_000


@pytest.fixture
def page(desk):
    desk.go_to("protocols")
    desk.page.trial.choose(LEUKEMIA)
    return desk.page


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)


@pytest.fixture
def checked(page, until):
    def editor():
        until(lambda: page.editor.session.is_checked)
        return page.editor

    return editor


@pytest.fixture
def activate(page, until):
    def run():
        press(page, "Review and activate")
        until(lambda: dialog().proposal)
        said = words(dialog())
        fill(dialog(), {"Effective from": "t", "Reason": "Approved"})
        submit()
        return said

    return run


def write(parent, name, text):
    control(parent, name, QPlainTextEdit).setPlainText(text)


def submit():
    shown = dialog()
    assert_usable_by_all(shown)
    shown.submit()
    assert not shown.isVisible(), shown.error.text()
    settle()


def as_of_march(clock, workspace):
    clock.ahead = date(2026, 3, 10) - workspace.today


@pytest.mark.parametrize("trial", [LEUKEMIA, LUPUS])
def test_every_criterion_shows_its_wording_source_meaning_and_examples(page, trial):
    page.trial.choose(trial)
    for criterion in page.workspace.protocols.get(trial).criteria.values():
        page.criteria.table.select(criterion.code)
        shown = page.criteria.detail.toPlainText()
        assert all(part in shown for part in (criterion.wording, criterion.source, "Passes when"))
        assert "No example" not in shown
    fill(page, {"Search": "IN02"})
    assert cells(page.criteria.table, "Criterion") == ["Age"]
    press(page, "Blank worksheet")
    assert dialog().windowTitle().startswith("Blank worksheet")


def test_the_criteria_are_printed_and_then_verified(page):
    press(page, "Print criteria")
    assert dialog().windowTitle() == "Eligibility criteria"
    dialog().reject()
    press(page, "Verify")
    fill(dialog(), {"Approved protocol": "HY001201 v3.0", "Password": PASSWORD})
    submit()
    assert "was verified against HY001201 v3.0: Lin Mei" in words(page)
    assert "Verify" not in offered(page)


def test_settling_an_ambiguity_and_setting_the_windows(page, clock, until):
    as_of_march(clock, page.workspace)
    enter(page.workspace, lupus_case(meets_acr_1997="no"))
    page.trial.choose(LUPUS)
    page.tabs.choose(tab := page.ambiguities)
    until(lambda: tab.candidates.rows)
    assert cells(tab.candidates, "Under each reading") == ["ACR 1997: IN03 not met · EULAR/ACR 2019: IN03 met"]
    press(page, "Settle")
    press(dialog(), "EULAR/ACR 2019")
    fill(dialog(), {"Sponsor's answer": "Letter <b>7</b>"})
    submit()
    assert "Letter <b>7</b>" in tab.detail.toPlainText()
    press(page, "Change")
    fill(dialog(), {"At screening": "14", "Reason": "Site policy"})
    submit()
    assert "14 days at screening" in words(page)
    page.trial.choose(LEUKEMIA)
    assert len(tab.table.rows) == 2


def test_raising_an_age_limit(page, clock, checked, activate, until):
    as_of_march(clock, workspace := page.workspace)
    attempt = enter(workspace, b_all_case(birth_date="1957-09-01"))
    workspace.decisions.sign(attempt, "screening", Outcome.NOT_ELIGIBLE, PASSWORD)
    workspace.closures.close(attempt, "IN02")
    press(page, "Amend")
    checked().criteria.table.select("IN02")
    press(page, "Change")
    for rule, reading in (("agee <= 70", "Did you mean “age”?"), ("age between 70 and 18", "No candidate can meet")):
        write(dialog(), "Passes when", rule)
        until(lambda reading=reading: reading in dialog().english.toPlainText())
    write(dialog(), "Passes when", "age between 18 and 70")
    until(lambda: "the wording still does" in dialog().english.toPlainText())
    write(dialog(), "Wording", "Aged 18 to 70 years at consent.")
    submit()
    assert checked().state.text() == "Examples not as expected: 1"
    press(page, "Review and activate")
    until(lambda: "go to Example patients" in dialog().summary.text())
    dialog().reject()
    page.editor.tabs.choose(page.editor.examples)
    assert "IN02 is pass, not fail" in page.editor.examples.detail.toPlainText()
    press(page, "The new answers are right")
    assert "would now qualify: 1" in activate()
    assert "# Apart from IN16" in workspace.protocols.get(LEUKEMIA).source
    until(lambda: page.tabs.title(page.to_rescreen) == "To rescreen (1)")
    page.tabs.choose(page.versions)
    assert "at most 70" in page.versions.detail.toPlainText()


def test_a_trial_with_its_own_lab_test_and_washout_is_added_without_touching_the_file(page, checked, activate):
    press(page, "Add or import")
    press(dialog(), "Nothing: I will type the criteria")
    fill(dialog(), {"Trial's id": "MM-7", "Title": "Myeloma", "Number prefix": "MM"})
    submit()
    editor = checked()
    editor.tabs.choose(editor.catalog)
    press(page, "Add a drug")
    fill(dialog(), {"Generic name": "elranatamab", "Other names": "Elrexfio"})
    dialog().drug_class.setCurrentText("BCMA bispecific")
    submit()
    editor.tabs.choose(editor.criteria)

    def add(kind, title, rule=None):
        press(page, "Add a criterion")
        press(dialog(), kind)
        fill(dialog(), {"Title": title})
        write(dialog(), "Wording", f"{title}.")
        if rule is not None:
            press(dialog(), "By a rule")
            write(dialog(), "Passes when", rule)
        return dialog()

    add("Exclusion", "Amyloidosis")
    submit()
    criterion = add("Inclusion", "ADA", "")
    press(criterion, "New fact")
    fill(dialog(), {"Label": "ADA"})
    dialog().type.setText("result")
    press(dialog(), "It can change, so it expires")
    write(dialog(), "Units", "U/L\nµkat/L = 60")
    submit()
    QTest.keyClicks(criterion.rule, "<= 2 * ULN")
    submit()
    washout = add("Exclusion", "Bispecific", "no bcma_bispecific within 28 days before apheresis")
    washout.otherwise.setCurrentText("Apheresis waits (a washout)")
    submit()

    checked().tabs.choose(editor.examples)
    assert "The rules now need ADA and a date for the review" in words(page)
    press(page, "Base patient")
    fill(dialog(), {"ADA": "200 U/L", "ADA: ULN": "250", "Medication list reviewed on": "2026-01-15"})
    submit()
    press(page, "Try a new patient")
    fill(dialog(), {"Name": "too soon", "ADA": "501 U/L", "Medication: drug": "Elrexfio"})
    fill(dialog(), {"Medication: start": "2025-12-01", "Medication: stop": "2026-01-10"})
    submit()
    assert checked().state.text() == "Saved; no faults found"
    activate()
    attempt = page.workspace.candidates.open_referral("MM-7")
    needed = page.workspace.candidates.view(attempt).assessment().needed
    assert needed == {"consent", "ada", "mm_7_ex01", "medications_reviewed"}
    assert (page.editor, page.trial.value) == (None, "MM-7")


@pytest.mark.parametrize("start", ["record", "pasted"])
def test_starting_from_the_registry(page, tmp_path, checked, activate, start):
    press(page, "Add or import")
    if start == "record":
        (path := tmp_path / "study.json").write_text(record(minimumAge="18 Years"), encoding="utf-8")
        fill(dialog(), {"Record": path})
    else:
        press(dialog(), "Pasted criteria")
        fill(dialog(), {"Trial's id": "NCT00000001", "Title": "Pasted"})
        write(dialog(), "Criteria", CRITERIA)
    submit()
    assert cells(checked().criteria.table, "Code")[-3:] == ["IN03", "EX01", "EX02"]
    activate()
    assert "NCT00000001" in page.workspace.protocols.all()


def test_a_protocol_leaves_as_one_file_and_a_broken_one_is_refused(page, tmp_path, checked):
    page.tabs.choose(page.versions)
    press(page, "Export")
    choose_file(path := tmp_path / "trial.yaml")
    source = path.read_text(encoding="utf-8")
    assert source == page.workspace.protocols.get(LEUKEMIA).source
    press(page, "Add or import")
    press(dialog(), "A Screener protocol file: a new trial, or an amendment")
    path.write_text(source.replace("ecog <= 1", "ecog <="), encoding="utf-8")
    fill(dialog(), {"Protocol file": path})
    dialog().submit()
    assert "trial.yaml, line" in dialog().error.text()
    path.write_text(with_value(source, ("version",), "1b"), encoding="utf-8")
    submit()
    assert checked().title.text().endswith("version 1b")


def test_broken_text_is_kept_and_can_be_undone(page, desk, checked, until):
    press(page, "Amend")
    checked().tabs.choose(page.editor.file)
    text = page.editor.file.text
    text.setPlainText(text.toPlainText().replace("ecog <= 1", "ecog <= <b>"))
    desk.go_to("worklist")
    assert "ecog <= <b>" in page.workspace.amendments.drafts()[LEUKEMIA].text
    desk.go_to("protocols")
    assert cells(checked().file.findings, "Where") == ["IN08"]
    press(page, "Review and activate")
    until(lambda: dialog().proposal)
    assert "cannot be activated" in words(dialog())
    assert "Activate" not in offered(dialog())
    dialog().reject()
    press(page, "Undo")
    assert (checked().state.text(), "ecog <= 1" in text.toPlainText()) == ("Saved; no faults found", True)


def test_two_people_editing_lose_nothing(page, checked):
    press(page, "Amend")
    editor, amendments = checked(), page.workspace.amendments

    def someone_else(old, new):
        draft = amendments.drafts()[LEUKEMIA]
        amendments.save(LEUKEMIA, draft.text.replace(old, new), seen=draft.revision)

    press(page, "Details")
    fill(dialog(), {"Short title": "Ours"})
    someone_else("title: Age", "title: Years")
    dialog().submit()
    assert "changed this" in dialog().error.text()
    submit()
    assert all(part in editor.session.draft.text for part in ("short_title: Ours", "title: Years"))
    editor.file.text.appendPlainText("# Typed here")
    someone_else("title: Years", "title: Theirs")
    assert editor.file.commit()
    assert "Undo brings theirs back" in page.message.text()
    press(page, "Undo")
    assert "title: Theirs" in editor.file.text.text()


@pytest.mark.parametrize(("role", "buttons"), [(Role.MONITOR, set()), (Role.COORDINATOR, {"Amend", "Add or import"})])
def test_only_what_a_role_may_do_is_offered(page, role, buttons):
    page.workspace.users.add("other", "Other", [role], "temporary", [LEUKEMIA])
    page.workspace.sign_in("other", "temporary")
    page.refresh()
    assert page.message.text() == ""
    page.workspace.users.change_password("temporary", PASSWORD)
    page.refresh()
    assert offered(page) & {"Amend", "Add or import", "Verify"} == buttons
    assert page.message.text() == ""


def test_the_page_and_its_forms_follow_the_trials_own_pathway(page, checked, until):
    start_trial(page.workspace)
    settle()
    page.trial.choose(TRIAL)
    steps = page.criteria.checkpoint
    assert [steps.itemText(n) for n in range(1, steps.count())] == ["Screening", "Randomization", "First dose"]
    steps.choose("first_dose")
    assert cells(page.criteria.table, "Code") == ["IN02", "EX01"]
    page.tabs.choose(page.ambiguities)
    press(page, "Change")
    assert list(dialog().own) == ["ecog", "medications_reviewed"]
    dialog().reject()

    press(page, "Amend")
    press(checked(), "Details")
    assert dialog().enrolled.value == "randomization"
    fill(dialog(), {"Short title": "Randomized"})
    submit()
    press(page, "Add a criterion")
    form = dialog()
    assert "pheresis" not in words(form)
    for choice in ("Exclusion", "By a rule", "Randomization"):
        press(form, choice)
    fill(form, {"Title": "NSAID"})
    write(form, "Wording", "An NSAID within 3 days before the first dose.")
    write(form, "Passes when", "no nsaid within 3 days before first_dose")
    form.otherwise.setCurrentText("First dose waits (a washout)")
    submit()
    draft = checked().session.protocol
    assert (draft.criteria["EX02"].washout, draft.listed["randomization"]) == ("first_dose", ("IN02", "EX02"))
    assert (draft.short_title, draft.pathway.enrolled_at) == ("Randomized", "randomization")

    page.editor.tabs.choose(page.editor.examples)
    press(page, "Base patient")
    fill(dialog(), {"Randomization": "2026-01-20", "First dose": "2026-01-22"})
    submit()
    assert checked().session.protocol.examples["base"]["dates"] == {
        "randomization": "2026-01-20",
        "first_dose": "2026-01-22",
    }


def test_an_example_takes_its_medication_as_prescribed(page, checked):
    page.trial.choose(LUPUS)
    press(page, "Amend")
    checked().tabs.choose(page.editor.examples)
    press(page, "Try a new patient")
    order = "methylprednisolone 40 mg sc q2w from 1 May 2026 to 29 May 2026"
    fill(dialog(), {"Name": "injections", "Medication: as prescribed": order})
    submit()
    example = checked().session.protocol.document["examples"]["cases"]["injections"]
    assert example == {"add": [{"order": order}], "expect": {"verdict": "review", "IN05": "review"}}
