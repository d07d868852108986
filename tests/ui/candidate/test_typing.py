"""Slips that a newcomer makes, and the keys that they are spared."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QScrollArea

from tests.ui.candidate.clinic import B_ALL, LUPUS, fill, focus_name, save_row, type_keys, type_over
from tests.ui.candidate.test_page import CREATININE, add, at, saved
from tests.ui.window.driving import words


def test_a_wrong_unit_is_refused_by_name_and_not_taken_for_its_neighbour(open_page):
    page = open_page(B_ALL)
    field = at(page, "creatinine")
    type_keys("1.1\rmEq/L\r\r1.2\rt\r\r")
    assert saved(page, "creatinine") == []
    assert "not measured in “mEq/L”" in field.note.text()
    fill(("Creatinine: unit", "mg\r"))
    assert field.note.text() == ""
    save_row()
    assert saved(page, "creatinine")[0]["unit"] == "mg/dL"


def test_enter_passes_over_what_is_carried_within_a_report_but_not_into_another_section(open_page):
    page = open_page(B_ALL)
    at(page, "ast")
    type_keys("31 U/L\r\r40\rt-1\rLab 4471\r")
    fill(("ALT", "38\r"), ("ALT: unit", "u\r\r40\r"))
    assert saved(page, "alt") == [{**saved(page, "ast")[0], "value": "38"}]
    at(page, "hbsag")
    type_keys("neg\r")
    assert focus_name() == "HBsAg: date collected" and saved(page, "hbsag") == []


def test_a_repeat_takes_the_labs_unit_and_limit_and_stops_for_its_own_date(open_page):
    page = open_page(B_ALL)
    add(page, "creatinine", CREATININE)
    at(page, "creatinine")
    fill(("Creatinine: Add a repeat", " 75\r"), ("Creatinine: date collected", "t\r\r"))
    assert saved(page, "creatinine")[1] == {**CREATININE, "value": "75", "date": "2026-03-10"}


def test_a_milestone_date_is_checked_at_once_and_its_error_goes_when_it_is_mended(open_page):
    page = open_page(LUPUS)
    field = at(page, "screening")
    type_keys("03/04/26\r")
    assert "03-Apr-2026 or 04-Mar-2026" in field.note.text()
    type_over("t-2\r")
    assert field.note.text() == "" and not field.input.day.property("invalid")
    assert focus_name() == "Screening: planned or done" and saved(page, "screening") == []


def test_an_error_at_the_foot_of_the_form_is_scrolled_into_view(open_page, qtbot):
    page = open_page(B_ALL)
    field = at(page, "inr")
    type_keys("1.1x")
    save_row()
    view = page.form.current.findChild(QScrollArea).viewport()
    assert field.note.text()
    qtbot.waitUntil(lambda: field.note.mapTo(view, QPoint(0, field.note.height())).y() <= view.height())


def test_the_day_of_an_answer_is_not_mistaken_for_the_answer(open_page):
    field = at(open_page(B_ALL), "birth_date")
    type_keys("1988-03-04\r")
    assert field.detail.text() == "Answered 10-Mar-2026"


def test_whoever_signs_is_told_of_a_result_that_is_only_a_draft(open_page):
    page = open_page(B_ALL)
    at(page, "alt")
    type_keys("400")
    page.header.sign.setFocus()
    page.header.sign.click()
    dialog = QApplication.activeModalWidget()
    assert "no part of this decision: ALT." in words(dialog)
    dialog.reject()


def test_enter_stops_at_a_carried_unit_that_does_not_suit_the_number(open_page):
    page = open_page(B_ALL)
    add(page, "creatinine", CREATININE)
    field = at(page, "creatinine")
    type_keys(" 0.9\r")
    assert focus_name() == "Creatinine: unit" and "check the value and its unit" in field.caution.text()
    fill(("Creatinine: unit", "mg\r\r1.1\rt\r\r"))
    assert (saved(page, "creatinine")[1]["unit"], field.caution.text()) == ("mg/dL", "")


def test_the_sheets_columns_are_of_about_one_height(open_page):
    items = at(open_page(LUPUS), "sledai").input.items.values()
    QApplication.processEvents()
    feet = {buttons.x(): buttons.y() for buttons in items}
    assert len(feet) == 2 and max(feet.values()) - min(feet.values()) < 60


def test_a_consented_candidate_is_said_to_lack_a_screening_date(open_page, clinic):
    page = open_page(LUPUS)
    clinic.workspace.milestones.record_consent(page.record.attempt_id, "2026-03-09", "2.0")
    page.refresh()
    assert at(page, "screening").detail.text().startswith("Not given")


def test_a_date_in_the_criteria_cannot_wrap(open_page):
    sentence = open_page(LUPUS).criteria.lines["IN06"].sentence.text()
    assert "10-\N{WORD JOINER}Feb-\N{WORD JOINER}2026" in sentence
