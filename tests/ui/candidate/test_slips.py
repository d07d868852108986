"""The form saves what its user meant, when they meant it, in the row that they meant."""

import pytest
from PySide6.QtCore import QDate, QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QCalendarWidget, QDialog, QLineEdit

from tests.ui.candidate.clinic import (
    B_ALL,
    LUPUS,
    choose_from_menu,
    fill,
    focus_name,
    focused,
    save_row,
    tab_to,
    type_keys,
    type_over,
)
from tests.ui.candidate.test_page import CREATININE, add, at, saved

WHOLE_ROW = "prednisone\r60\rmg\rdaily\roral\r2026-01\rongoing"


def let_layouts_settle():
    for _ in range(10):
        QApplication.processEvents()


def click(widget, point=None):
    QApplication.processEvents()
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point or widget.rect().center())
    QApplication.processEvents()


def answer_by_mouse(buttons, value):
    click(buttons, buttons.boxes()[value].center().toPoint())


def drop_down(box):
    box.setFocus(Qt.FocusReason.MouseFocusReason)
    box.showPopup()
    QApplication.processEvents()
    box.hidePopup()


def hold_enter():
    for _ in range(12):
        event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "\r", True)
        QApplication.sendEvent(focused(), event)


def test_opening_the_lists_of_a_row_saves_nothing(open_page):
    page = open_page(LUPUS)
    editor = at(page, "medications").input
    type_keys("belimumab\r2026-01\rongoing")
    typed = editor.texts()
    drop_down(editor.controls["ineffective"])
    assert saved(page, "medications") == [] and editor.texts() == typed


def test_opening_the_unit_list_does_not_save_a_result_in_the_unit_that_is_to_be_changed(open_page):
    page = open_page(B_ALL)
    editor = at(page, "creatinine").input
    type_keys("71\ru\r\r81\rt\r")
    drop_down(editor.controls["unit"])
    assert saved(page, "creatinine") == [] and editor.texts()["value"] == "71"


def test_a_calendar_or_another_window_saves_nothing(open_page, qtbot):
    page = open_page(LUPUS)
    editor = at(page, "medications").input
    type_keys(WHOLE_ROW)
    editor.controls["start"].setFocus()
    type_over("2026-01-1")
    editor.controls["start"].open_calendar()
    QApplication.activePopupWidget().close()
    dialog = QDialog(page)
    line = QLineEdit(dialog)
    with qtbot.waitActive(dialog):
        dialog.open()
        dialog.activateWindow()
    line.setFocus()
    dialog.reject()
    assert saved(page, "medications") == [] and editor.texts()["start"] == "2026-01-1"


@pytest.mark.parametrize(
    ("key", "keys", "still_open"),
    [
        ("medications", "prednisone", "Dose"),
        ("medications", "prednisone\r60\rmg\r", "Frequency, Route, First dose and Last dose"),
        ("creatinine", "71 umol/L\t\t\t\tt", "ULN"),
    ],
)
def test_leaving_a_half_filled_row_keeps_it_as_a_draft(open_page, key, keys, still_open):
    page = open_page(LUPUS)
    field = at(page, key)
    type_keys(keys)
    field.editor.controls["stop" if key == "medications" else "source"].setFocus()
    page.sections.setFocus()
    assert saved(page, key) == [] and still_open in field.note.text()
    assert list(page.record.workspace.drafts.of(page.record.attempt_id)) == [f"screening/{key}"]
    at(page, key)
    save_row()
    assert len(saved(page, key)) == 1


def test_leaving_a_whole_row_saves_it(open_page):
    page = open_page(LUPUS)
    at(page, "medications")
    type_keys(WHOLE_ROW)
    page.sections.setFocus()
    assert [(row["dose"], row["stop"]) for row in saved(page, "medications")] == [("60", "ongoing")]


def test_leaving_does_not_accept_the_date_of_another_report_unseen(open_page):
    page = open_page(B_ALL)
    at(page, "ast")
    type_keys("31 U/L\r\r40\rt-5\rLab 1\r")
    field = at(page, "hbsag")
    type_keys("neg")
    page.sections.setFocus()
    assert saved(page, "hbsag") == [] and "Collected" in field.note.text()


def test_passing_through_an_old_draft_does_not_save_it(open_page):
    page = open_page(B_ALL)
    at(page, "prior_lines")
    type_keys("1")
    assert page.commit_pending()
    page.hide()
    again = open_page(page.record.attempt_id)
    field = at(again, "prior_lines")
    again.sections.setFocus()
    assert saved(again, "prior_lines") == [] and field.input.text() == "1"


def test_another_checkpoint_does_not_take_a_half_typed_answer(open_page):
    page = open_page(B_ALL)
    at(page, "prior_lines")
    type_keys("1")
    page.show_checkpoint("apheresis")
    assert saved(page, "prior_lines") == [] and at(page, "prior_lines").input.text() == "1"


def test_a_held_enter_does_not_run_through_the_row(open_page):
    page = open_page(LUPUS)
    at(page, "medications")
    type_keys("prednisone\r")
    hold_enter()
    assert saved(page, "medications") == [] and focus_name() == "Dose"


@pytest.mark.parametrize("checkpoint", ["screening", "apheresis"])
def test_the_list_is_not_confirmed_over_a_drug_that_is_only_a_draft(open_page, checkpoint):
    page = open_page(LUPUS)
    at(page, "medications")
    type_keys("prednisone\r60")
    review = at(page, "medications_reviewed", checkpoint)
    type_keys(" ")
    assert saved(page, "medications_reviewed") == [] and "Save or cancel it" in review.note.text()
    at(page, "medications")
    type_keys("\x1b")
    at(page, "medications_reviewed", checkpoint)
    type_keys(" ")
    assert saved(page, "medications_reviewed") == [{"date": "2026-03-10"}]


def test_the_space_in_a_drugs_name_does_not_confirm_the_list(open_page):
    page = open_page(LUPUS)
    at(page, "medications")
    type_keys("\rfolic acid")
    assert saved(page, "medications_reviewed") == []


def test_a_milestone_is_not_withdrawn_or_redated_on_the_way_to_its_new_date(open_page, clinic):
    page = open_page(LUPUS)
    clinic.workspace.milestones.set(page.record.attempt_id, "apheresis", "2026-03-12", planned=True)
    page.refresh()
    editor = at(page, "apheresis").input
    type_over("")
    answer_by_mouse(editor.state, "done")
    assert saved(page, "apheresis") == [{"date": "2026-03-12", "planned": "yes"}]
    type_keys("\x1b")
    editor.day.open_calendar()
    QApplication.activePopupWidget().findChild(QCalendarWidget).clicked.emit(QDate(2026, 3, 9))
    assert saved(page, "apheresis") == [{"date": "2026-03-12", "planned": "yes"}]
    answer_by_mouse(editor.state, "done")
    assert saved(page, "apheresis") == [{"date": "2026-03-09"}]


def test_enter_stops_at_a_test_that_is_not_needed(open_page):
    page = open_page(B_ALL)
    at(page, "total_bilirubin")
    type_keys("12 umol/L\r\r21\rt\r\r")
    assert page.form.field("direct_bilirubin").remark.text() == "Not needed now"
    fill(("Direct bilirubin", "0.3 mg/dL\r\r0.4\r"))
    assert saved(page, "direct_bilirubin")[0]["value"] == "0.3"
    assert saved(page, "creatinine") == [] and focus_name() == "Creatinine"


@pytest.mark.parametrize("trial", [LUPUS, B_ALL])
def test_enter_visits_every_row_on_screen_in_order(open_page, trial):
    page = open_page(trial)
    for key, raw in {"sex": "male", "creatinine": CREATININE}.items():
        add(page, key, raw)
    at(page, "identity")
    visited, names = [], set()
    while focused() is not page.header.print:
        visited.append(next(key for key, field in page.form.fields.items() if field.has_focus))
        names.add(focus_name())
        assert len(visited) < 200
        type_keys("\r")
    # Enrollment has nothing to type in yet, and no rule for B-ALL reads the medications.
    passed_over = {"enrollment", "medications"} if trial == B_ALL else {"enrollment"}
    on_screen = [key for key in page.form.keys if key not in passed_over and not page.form.field(key).may_fold]
    assert list(dict.fromkeys(visited)) == on_screen
    assert trial == B_ALL or {"Seizure", "Leukopenia"} <= names


def test_typing_on_a_filled_row_begins_its_repeat_and_does_not_spill_into_the_next(open_page):
    page = open_page(B_ALL)
    add(page, "ast", {"value": "31 U/L", "high": "40", "date": "2026-03-01"})
    at(page, "ast")
    type_keys("350\rt\r\r")
    assert [raw["value"] for raw in saved(page, "ast")] == ["31", "350"] and focus_name() == "ALT"


def test_a_row_above_the_one_being_answered_does_not_fold_until_the_next_visit(open_page):
    page = open_page(B_ALL)
    at(page, "ph_positive")
    type_keys("y")
    skipped = page.form.field("t315i")
    at(page, "tki_intolerant")
    type_keys("y")
    assert skipped.may_fold and skipped.isVisible()
    at(page, "ast")
    at(page, "ph_positive")
    assert not skipped.isVisible()


def test_rows_do_not_fold_under_the_pointer_but_when_it_leaves(open_page):
    page = open_page(B_ALL)
    buttons, below = at(page, "ph_positive").input.control, page.form.field("t315i")
    QApplication.processEvents()
    point = buttons.mapTo(page, buttons.boxes()["no"].center().toPoint())
    QTest.mouseMove(page.windowHandle(), point)
    QTest.mouseClick(page.windowHandle(), Qt.MouseButton.LeftButton, pos=point)
    assert saved(page, "ph_positive")[0]["value"] == "no" and below.isVisible()
    QTest.mouseMove(page.windowHandle(), page.sections.geometry().center())
    assert not below.isVisible()


@pytest.mark.parametrize("height", [670, 728, 900])
def test_the_sheet_stays_under_the_pointer_when_its_first_item_is_saved(open_page, height):
    page = open_page(LUPUS)
    page.resize(1366, height)
    buttons = at(page, "sledai").input.items["psychosis"]
    type_keys("t\r")
    let_layouts_settle()
    before = buttons.mapToGlobal(QPoint())
    answer_by_mouse(buttons, "no")
    let_layouts_settle()
    assert len(saved(page, "sledai")) == 1 and buttons.mapToGlobal(QPoint()) == before


def test_another_date_typed_over_a_saved_sheet_does_not_replace_it_unasked(open_page):
    page = open_page(LUPUS)
    add(page, "sledai", {"date": "2026-03-10", "present": ["arthritis"], "absent": "rest"})
    before = saved(page, "sledai")
    field = at(page, "sledai")
    type_over("t-1\r\r\r" + "n" * 24)
    assert saved(page, "sledai") == before and "Add a repeat" in field.note.text() and field.footer.isVisible()
    field.input.enter()
    save_row()
    assert [(raw["date"], raw["present"]) for raw in saved(page, "sledai")] == [("2026-03-09", [])]


def test_nothing_is_carried_from_another_patient(open_page):
    hers = open_page(B_ALL)
    at(hers, "creatinine")
    type_keys("71\ru\r45\r81\rt-1\rLab 4471\r")
    assert saved(hers, "creatinine")[0]["high"] == "81"
    hers.hide()
    editor = at(open_page(B_ALL), "creatinine").input
    type_keys("95\r")
    assert editor.texts() == {"value": "95"} and focus_name() == "Creatinine: unit"


def test_limits_come_from_the_last_result_and_not_from_a_voided_attempt(open_page, clinic):
    workspace = clinic.workspace
    first = workspace.candidates.open_referral(LUPUS)
    second = workspace.candidates.screen_for_trial(first, B_ALL)
    workspace.facts.add(second, "creatinine", {**CREATININE, "high": "104", "date": "2026-02-20"})
    workspace.facts.add(second, "creatinine", {**CREATININE, "high": "90", "date": "2026-01-20"})
    workspace.facts.add(first, "creatinine", CREATININE)
    workspace.closures.void(first, "Opened for the wrong person")
    editor = at(open_page(second), "creatinine").input
    type_keys(" 95")
    assert editor.texts() == {"value": "95", "unit": "µmol/L", "high": "104"}


def test_a_withdrawn_result_hands_on_neither_its_date_nor_its_source(open_page):
    page = open_page(B_ALL)
    field = at(page, "ast")
    type_keys("31 U/L\r\r40\rt-5\rSomeone else's report\r")
    choose_from_menu(next(iter(field.lines.values())).more, "Withdraw")
    editor = at(page, "alt").input
    type_keys("38")
    assert editor.texts() == {"value": "38"}


def test_another_date_drops_the_carried_source(open_page):
    page = open_page(B_ALL)
    at(page, "ast")
    type_keys("31 U/L\r\r40\rt-5\rLab 1\r38 U/L")
    tab_to("ALT: date collected")
    type_over("t")
    save_row()
    assert saved(page, "alt") == [{"value": "38", "unit": "U/L", "date": "2026-03-10"}]


def test_a_draft_remembers_which_limits_go_with_its_carried_unit(open_page):
    page = open_page(B_ALL)
    add(page, "creatinine", CREATININE)
    at(page, "creatinine")
    type_keys(" 0.9")
    assert page.commit_pending()
    page.hide()
    field = at(open_page(page.record.attempt_id), "creatinine")
    assert "unit, ULN" in field.mode.text()
    type_keys("\tmg")
    assert field.input.texts() == {"value": "0.9", "unit": "mg/dL"}
