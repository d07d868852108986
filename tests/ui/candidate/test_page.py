from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit

from criteria.base.statuses import Status
from criteria.protocols.loading import bundled_protocols
from criteria.results.examples import read_examples
from screener.accounts.roles import Role
from screener.base.errors import DiskFull
from screener.record.terms import Outcome
from tests.ui.candidate.clinic import (
    B_ALL,
    LUPUS,
    PASSWORD,
    choose_from_menu,
    fill,
    focus_name,
    line_text,
    press,
    save_row,
    shown_codes,
    tab_to,
    type_keys,
    type_over,
)
from ui.kit.editors.choices import ChoiceButtons
from ui.pages.candidate.page import CandidatePage

CREATININE = {"value": "71", "unit": "µmol/L", "high": "81", "date": "2026-03-03"}


def at(page, key, checkpoint="screening"):
    page.go_to(key, checkpoint)
    return page.form.field(key)


def saved(page, key):
    view = page.record.workspace.candidates.view(page.record.attempt_id)
    return [dict(entry.raw) for entry in view.entries_of(key)]


def add(page, key, raw):
    page.record.workspace.facts.add(page.record.attempt_id, key, raw)
    page.refresh()


def status(page, code):
    return page.record.assessment[code].status


@pytest.mark.parametrize("trial", [LUPUS, B_ALL])
def test_a_new_form_has_no_defaults_and_every_control_has_a_name(open_page, trial):
    page = open_page(trial)
    assert page.form.field("consent").isVisible() and page.criteria.isVisible()
    for key in page.form.keys:
        page.go_to(key, "screening")
    inputs = [each for kind in (QLineEdit, QComboBox, ChoiceButtons) for each in page.form.findChildren(kind)]
    assert len(inputs) > 60
    assert not [each.accessibleName() for each in inputs if each.text()]
    buttons = [each for each in page.findChildren(QAbstractButton) if each.focusPolicy() != Qt.FocusPolicy.NoFocus]
    assert all(each.accessibleName() or each.text() for each in inputs + buttons if each.isVisibleTo(each.parent()))
    assert page.verdict.apart.text() == ""  # Apart from consent it is just as incomplete.
    assert "public sources" in page.criteria.provenance.text()


def test_questions_fold_away_but_stay_reachable(open_page):
    page = open_page(B_ALL)
    at(page, "ph_positive")
    type_keys("n")
    mutation = page.form.field("t315i")
    assert focus_name() == "Active CNS leukemia"
    assert not mutation.isVisible()
    tab_to("Show what is not needed (4)")
    type_keys("\r")
    assert mutation.isVisible()
    at(page, "t315i")
    type_keys("y")
    page.form.currentWidget().unfold.click()
    assert mutation.isVisible()
    assert not page.form.field("tkis_failed").isVisible()


def test_a_failure_goes_to_the_top_and_a_click_goes_to_its_field(qtbot, open_page):
    page = open_page(B_ALL)
    add(page, "active_infection", "yes")
    add(page, "prior_car_t", "no")
    codes = shown_codes(page)
    assert codes[0] == "EX01" and "EX03" not in codes
    assert page.criteria.lines["EX01"].badge.text() == "Present"
    qtbot.mouseClick(page.criteria.lines["EX01"], Qt.MouseButton.LeftButton)
    assert focus_name() == "Active infection"
    page.criteria.toggle.click()
    assert shown_codes(page)[-1] == "EX03"


def test_a_half_filled_result_is_a_draft_that_survives_and_decides_nothing(open_page):
    page = open_page(B_ALL)
    field = at(page, "ast")
    type_keys("900 U/L")
    page.refresh()
    assert focus_name() == "AST" and field.input.texts()["value"] == "900 U/L"
    at(page, "alt")
    assert "draft" in field.note.text() and status(page, "IN09") is Status.MISSING
    again = open_page(page.record.attempt_id)
    at(again, "ast")
    type_keys("\r\r\r40\rt-1\r\r")
    assert status(again, "IN09") is Status.FAIL
    assert again.record.workspace.drafts.of(again.record.attempt_id) == {}


def test_a_repeat_is_kept_beside_the_first_and_a_correction_replaces_it(open_page, clinic):
    page = open_page(B_ALL)
    add(page, "creatinine", CREATININE)
    field = at(page, "creatinine")
    type_keys(" 95")
    assert "unit, ULN" in field.mode.text()
    tab_to("Creatinine: date collected")
    type_keys("t\r\r")
    assert [raw["value"] for raw in saved(page, "creatinine")] == ["71", "95"]
    first, latest = (field.lines[entry_id] for entry_id in sorted(field.lines))
    assert "Earlier" in line_text(first) and "Earlier" not in line_text(latest)
    clinic.turn_to("2026-03-11")
    choose_from_menu(latest.more, "Correct")
    type_over("59")
    save_row()
    fill(("Reason for the change", "Digits swapped\r"))
    assert [raw["value"] for raw in saved(page, "creatinine")] == ["71", "59"]
    choose_from_menu(first.more, "Withdraw")
    fill(("Reason for the change", "Another patient's\r"))
    assert [raw["value"] for raw in saved(page, "creatinine")] == ["59"]


def test_a_result_takes_the_place_of_pending(open_page):
    page = open_page(B_ALL)
    add(page, "hbsag", {"value": "pending", "date": "2026-03-08"})
    at(page, "hbsag")
    type_keys("neg")
    save_row()
    assert saved(page, "hbsag") == [{"value": "negative", "date": "2026-03-08"}]


def test_bad_input_and_unusual_values_show_beside_the_field(open_page):
    page = open_page(B_ALL)
    field = at(page, "ecog")
    type_keys("7\r")
    assert "at most 4" in field.note.text() and field.input.text() == "7" and focus_name() == "ECOG"
    type_keys("\x1b")
    assert field.input.text() == field.note.text() == ""
    add(page, "first_remission_date", "2025-06")
    relapse = at(page, "first_relapse_date")
    type_keys("2025-01\r")
    assert "dated before" in relapse.note.text() and saved(page, "first_relapse_date") == []
    add(page, "marrow_blasts", {"value": "0.4", "date": "2026-03-09"})
    assert "was 40% meant" in at(page, "marrow_blasts").caution.text()
    assert "was 40% meant" in page.criteria.cautions[0].sentence.text()


def test_a_full_disk_keeps_what_was_typed_and_holds_the_page(open_page, clinic, monkeypatch):
    def full(*_, **__):
        raise DiskFull

    page = open_page(B_ALL)
    field = at(page, "ecog")
    with monkeypatch.context() as patch:
        patch.setattr(clinic.workspace.facts, "add", full)
        patch.setattr(clinic.workspace.drafts, "save", full)
        type_keys("1\r")
        assert "disk is full" in field.note.text() and not page.commit_pending()
    type_keys("\r")
    assert status(page, "IN08") is Status.PASS and field.note.text() == ""


def test_a_change_made_in_another_copy_is_shown_before_it_is_overwritten(open_page, clinic):
    page = open_page(B_ALL)
    field = at(page, "ecog")
    type_keys("1")
    with clinic.another_copy() as other:
        other.facts.add(page.record.attempt_id, "ecog", "2")
    type_keys("\r")
    assert "changed this" in field.note.text() and "Saved: 2" in field.detail.text()
    type_keys("\r")
    assert [raw["value"] for raw in saved(page, "ecog")] == ["1"]


def test_an_old_answer_is_earlier_at_a_later_checkpoint_and_is_not_overwritten(open_page, clinic):
    page = open_page(B_ALL)
    add(page, "active_infection", "no")
    clinic.turn_to("2026-03-16")
    page.refresh()
    field = at(page, "active_infection", "apheresis")
    assert "ast" not in page.form.keys
    assert field.input.text() == "" and field.detail.text().startswith("Earlier: No · 10-Mar-2026 · too old")
    type_keys("y")
    assert [(raw["value"], raw["date"]) for raw in saved(page, "active_infection")] == [
        ("no", "2026-03-10"),
        ("yes", "2026-03-16"),
    ]


def test_a_yes_that_stands_is_undone_only_by_a_correction(open_page, clinic):
    page = open_page(LUPUS)
    add(page, "dialysis", "yes")
    clinic.turn_to("2026-03-11")
    page.refresh()
    at(page, "dialysis")
    type_keys("n")
    assert status(page, "EX03") is Status.FAIL
    fill(("Reason for the change", "Wrong row\r"))
    assert status(page, "EX03") is Status.PASS


def test_unknown_withdraws_an_answer(open_page):
    page = open_page(LUPUS)
    add(page, "dialysis", "no")
    at(page, "dialysis")
    type_keys("u")
    assert saved(page, "dialysis") == [] and focus_name() != "Dialysis"


def test_an_answer_takes_the_day_of_the_assessment_and_the_sections_source(open_page):
    page = open_page(B_ALL)
    page.verdict.day.setFocus()
    type_over("t-3\r")
    at(page, "ecog")
    tab_to("Source of the answers in Clinical state")
    type_keys("Clinic note\r0\r")
    assert saved(page, "ecog") == [{"value": "0", "date": "2026-03-07", "source": "Clinic note"}]
    page.verdict.back.click()
    assert page.record.as_of == date(2026, 3, 10)


def test_the_sheet_saves_item_by_item_and_points_out_what_the_labs_contradict(open_page):
    page = open_page(LUPUS)
    add(page, "platelets", {"value": "60 10^9/L", "date": "2026-03-09"})
    field = at(page, "sledai")
    type_keys("t\r\r\r" + "n" * 8 + "y" + "n" * 14)
    assert field.tally == "23/24" and len(saved(page, "sledai")) == 1
    assert status(page, "IN10") is Status.FAIL
    assert field.input.hints["thrombocytopenia"].text().startswith("Check this")
    field.add.click()
    type_keys("t\r\r12\r")
    assert len(saved(page, "sledai")) == 2


def test_a_procedure_before_its_signature_is_flagged_and_can_be_resolved(open_page):
    page = open_page(B_ALL)
    at(page, "apheresis")
    type_keys("t\rd")
    assert page.notices.flag.text().startswith("Possible deviation")
    before = len(page.record.view.open_flags)
    tab_to("What was found")
    type_keys("Reported to the sponsor\r")
    assert len(page.record.view.open_flags) == before - 1


def test_a_correction_shows_the_decision_as_superseded(open_page, clinic):
    page = open_page(B_ALL)
    clinic.workspace.milestones.record_consent(page.record.attempt_id, "t", "1")
    add(page, "ecog", "3")
    clinic.workspace.decisions.sign(page.record.attempt_id, "screening", Outcome.NOT_ELIGIBLE, PASSWORD)
    page.refresh()
    assert page.header.strip.steps["screening"].state == "Not eligible"
    at(page, "ecog")
    type_over("1\rMisread\r")
    assert page.header.strip.steps["screening"].state == "Superseded"
    assert page.verdict.apart.text().startswith("Superseded")


def test_a_monitor_can_change_nothing_and_sees_no_identifier(open_page, clinic):
    workspace = clinic.workspace
    attempt_id = workspace.candidates.open_referral(LUPUS, name="Synthetic Name")
    workspace.facts.add(attempt_id, "birth_date", "1998-07-21")
    workspace.facts.add(attempt_id, "creatinine", CREATININE)
    workspace.users.add("mon", "Monitor", [Role.MONITOR], PASSWORD, [LUPUS])
    with clinic.another_copy("mon") as monitor:
        page = open_page(attempt_id, monitor)
        at(page, "dialysis")
        type_keys("y")
        assert saved(page, "dialysis") == []
        assert "Synthetic" not in page.header.person.text() and page.form.field("birth_date").input.text() == ""
        field = at(page, "creatinine")
        assert not field.input.isVisible() and not page.header.sign.isVisible()
        assert list(field.actions_for(*field.lines)) == ["History…"]


def test_f8_goes_to_what_is_needed_and_the_plan_takes_the_whole_width(open_page):
    page = open_page(LUPUS)
    at(page, "creatinine")
    press(Qt.Key.Key_F8)
    assert focus_name() == "24 h urine protein"
    page.sections.setCurrentRow(page.sections.count() - 1)
    assert page.plan.isVisible() and not page.criteria.isVisible()


def test_a_planned_last_dose_is_unknown_once_its_day_has_passed_until_it_is_confirmed(open_page, clinic):
    page = open_page(LUPUS)
    field = at(page, "medications")
    type_keys("prednisone\r30\rm\rd\ror\r2026-01\rt+1\r")
    at(page, "medications_reviewed")
    type_keys(" ")
    clinic.turn_to("2026-03-25")
    page.refresh()
    at(page, "medications")
    (line,) = field.lines.values()
    assert "confirm or move" in line_text(line) and status(page, "EX07") is Status.MISSING
    choose_from_menu(line.more, "Confirm the last dose of 11-Mar-2026")
    assert status(page, "EX07") is Status.PASS


@pytest.mark.parametrize("trial", [LUPUS, B_ALL])
def test_a_new_page_comes_to_list_every_problem(qtbot, open_page, trial):
    page = open_page(trial)
    problems = {result.code for result in page.record.assessment.criteria if not result.status.passes}
    qtbot.waitUntil(lambda: set(shown_codes(page)) == problems)


@pytest.mark.parametrize("trial", [LUPUS, B_ALL])
def test_a_section_tells_the_same_progress_before_it_is_built_as_after(qtbot, clinic, trial):
    case = next(iter(read_examples(bundled_protocols()[trial]))).case
    clinic.turn_to(case.as_of)
    candidates = clinic.workspace.candidates
    for attempt_id in (candidates.open_referral(trial), candidates.open_from_case(case).attempt_id):
        qtbot.addWidget(page := CandidatePage(clinic.workspace, attempt_id))
        form, places = page.form, range(len(page.form.outlines))
        assert len(form.fields) < len(form.keys)
        before = [form.progress(place) for place in places]
        assert before == [form.section(place).progress() for place in places]
