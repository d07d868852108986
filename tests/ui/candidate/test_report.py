"""Typing a laboratory's report into the grid, and looking over the results."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from criteria.base.citations import Citation
from screener.practice.script import practice_laboratory
from screener.record.terms import DocumentKind
from screener.site.laboratories import KnownTest
from tests.screener.scans import picture
from tests.ui.candidate.clinic import (
    B_ALL,
    choose_from_menu,
    fill,
    focus_name,
    focused,
    line_text,
    press,
    save_row,
    tab_to,
    type_keys,
    type_over,
)
from ui.kit.widgets.text import proper_units
from ui.pages.candidate.report.sections import REPORT_DRAFT

CONTROL = Qt.KeyboardModifier.ControlModifier
COUNT = ["3.1", "4.2", "121", "37", "88", "29", "330", "131", "1.9", "0.8", "0.3", "<0.02"]


def person(clinic, **facts):
    attempt = clinic.workspace.candidates.open_referral(B_ALL)
    for key, value in facts.items():
        clinic.workspace.facts.add(attempt, key, value)
    return attempt


@pytest.fixture
def woman(clinic):
    clinic.workspace.laboratories.save(practice_laboratory())
    return person(clinic, sex="female", birth_date="1990-05-01")


def grid_of(page):
    page.setFocus()
    press(Qt.Key.Key_T, CONTROL)
    return page.reports.content("Enter a report")


def begin(kind, day="t-1"):
    fill(("Date collected", f"{day}\r"), ("Laboratory", "pra\r"), ("Start from", f"{kind}\r"))
    fill(("Source of the report", "4471\r"))


def write(text):
    """QTest can press only Latin keys."""
    focused().insert(text)


def stored(page, key):
    return [entry.raw for entry in page.record.workspace.candidates.view(page.record.attempt_id).entries_of(key)]


def results_of(page):
    page.sections.setCurrentItem(page.sections.findItems("Results", Qt.MatchFlag.MatchExactly)[0])
    return page.reports.content("Results")


def rows_of(table):
    cells = ([table.item(at, place) for place in range(table.columnCount())] for at in range(table.rowCount()))
    return [[cell.text() for cell in each if cell] for each in cells]


def test_a_known_laboratory_takes_one_value_and_enter_a_test(open_page, woman):
    page = open_page(woman)
    grid = grid_of(page)
    assert (grid.lines, grid.collected.text(), grid.laboratory.text()) == ([], "", "")
    begin("b")
    keys = "".join(f"{value}\r" for value in COUNT)
    assert len(keys) == len("".join(COUNT)) + 12
    type_keys(keys)
    assert [line.level.text() for line in grid.lines if line.level.text()] == ["↓ Low"] * 3
    assert all(line.range.property("carried") for line in grid.lines)
    assert stored(page, "wbc") == []
    fill(("Add a test", "\r"))
    assert grid.note.text() == "12 results saved."
    assert [stored(page, key)[0]["value"] for key in practice_laboratory().orders[0]] == COUNT
    assert stored(page, "hemoglobin") == [
        {"value": "121", "unit": "g/L", "low": "115", "high": "150", "date": "2026-03-09", "source": "4471"}
        | {"laboratory": "Practice laboratory"}
    ]
    assert (focus_name(), grid.lines, page.record.workspace.drafts.of(woman)) == ("Date collected", [], {})


def test_empty_lines_are_skipped_and_the_verdict_follows(open_page, woman):
    page = open_page(woman)
    grid_of(page)
    begin("l")
    type_keys("164\r\rpending\r")
    save_row()
    assert (stored(page, "ast"), stored(page, "total_bilirubin")[0]["value"]) == ([], "pending")
    assert page.verdict.summary.text().startswith("Ineligible")


def test_a_new_laboratory_is_typed_once(open_page, clinic):
    page = open_page(person(clinic, sex="male", age="40"))
    grid = grid_of(page)
    fill(("Date collected", "t\r"), ("Laboratory", "Ward 9\r"), ("Start from", "\r"), ("Source of the report", "\r"))
    write("肌酐")
    fill(
        ("Add a test", "\r"), ("Creatinine", "0.9\r"), ("Creatinine: unit", "mg\r"), ("Creatinine: range", "0.7-1.3\r")
    )
    assert grid.lines[0].reading.text() == "= 79.56 µmol/L"
    fill(("Add a test", "sgpt\r"), ("ALT", "31 U/L\r"), ("ALT: range", "<40\r"))
    fill(("Add a test", "mcv\r"), ("MCV", "88\r"), ("MCV: range", "\r"), ("Add a test", "hbsag\r"))
    write("阴性")
    fill(("HBsAg", "\r"))
    assert grid.lessons.learn.text() == "Remember for Ward 9: 3 units, 2 ranges for men and the order of tests"
    fill(("Add a test", "\r"))
    assert stored(page, "hbsag")[0]["value"] == "negative"
    page.close()
    page = open_page(person(clinic, sex="male", age="50"))
    grid_of(page)
    type_keys("t\rw\r\r1.0\r35\r91\rneg\r\r")
    assert [stored(page, key)[0].get("high") for key in ("creatinine", "alt", "mcv")] == ["1.3", "40", None]


def test_a_name_that_two_tests_share_is_not_guessed(open_page, woman):
    grid = grid_of(open_page(woman))
    grid.adder.setFocus()
    type_keys("neutrophils\r")
    assert grid.lines == []
    press(Qt.Key.Key_Down)
    type_keys("\r")
    assert [line.fact.key for line in grid.lines] == ["anc"]


def test_an_error_stays_beside_its_line_and_nothing_is_saved(open_page, woman):
    page = open_page(woman)
    grid = grid_of(page)
    begin("b")
    type_keys("3.1\r4,200\r")
    assert (focus_name(), focused().text()) == ("Red cells", "4,200")
    assert "could be 4.2 or 4200" in grid.lines[1].note.text()
    press(Qt.Key.Key_Down)
    save_row()
    assert (focus_name(), stored(page, "wbc")) == ("Red cells", [])
    type_over("4.2")
    assert grid.lines[1].note.isHidden()
    save_row()
    assert grid.note.text() == "2 results saved."


def test_a_date_with_two_readings_is_refused(open_page, woman):
    page = open_page(woman)
    grid = grid_of(page)
    type_keys("03/04/26\t")
    assert "03-Apr-2026" in grid.about.text()
    type_keys("pra\rb\r\r3.1")
    save_row()
    assert (focus_name(), stored(page, "wbc")) == ("Date collected", [])


def test_an_implausible_value_must_be_saved_twice(open_page, woman):
    page = open_page(woman)
    grid = grid_of(page)
    begin("b")
    type_keys("\r\r12.1\r")
    assert "unusual" in grid.lines[2].note.text()
    save_row()
    assert (grid.note.text(), stored(page, "hemoglobin")) == (
        "Look again at: Hemoglobin. If it is right, save again.",
        [],
    )
    save_row()
    assert len(stored(page, "hemoglobin")) == 1


def test_another_unit_drops_the_range_and_changes_the_laboratory_only_if_told(open_page, woman, clinic):
    page = open_page(woman)
    grid = grid_of(page)
    for day, agrees, unit in (("t-2", False, "g/L"), ("t-1", True, "g/dL")):
        begin("b", day)
        type_keys("\r\r12.1 g/dL\r")
        assert (focus_name(), focused().text()) == ("Hemoglobin: range", "")
        type_keys("11.5-15\r")
        assert grid.lessons.change.isVisible() and not grid.lessons.change.isChecked()
        assert "g/L, women 115-150, men 130-175 → Hemoglobin: g/dL, women 11.5-15" in grid.lessons.changes.text()
        grid.lessons.change.setChecked(agrees)
        save_row()
        assert clinic.workspace.laboratories.all()[0].tests["hemoglobin"].unit == unit


def test_a_child_is_offered_adult_ranges_only_on_request(open_page, woman, clinic):
    grid = grid_of(open_page(person(clinic, sex="female", age="15")))
    begin("b")
    assert grid.about.text().startswith("Under 18")
    assert {line.range.text() for line in grid.lines} == {""}
    grid.as_adult.click()
    assert grid.lines[2].range.text() == "115-150"


def test_a_corrected_sex_changes_what_is_carried(open_page, woman, clinic):
    page = open_page(woman)
    grid = grid_of(page)
    begin("b")
    type_keys("\r\r121\r")
    clinic.workspace.facts.correct(woman, page.record.latest_id("sex"), "male")
    focused()
    assert (grid.lines[2].range.text(), grid.lines[2].level.text()) == ("130-175", "↓ Low")


def test_a_value_keeps_its_unit_if_the_laboratorys_is_changed_meanwhile(open_page, woman, clinic):
    grid = grid_of(open_page(woman))
    begin("b")
    type_keys("\r\r121\r")
    (old,) = clinic.workspace.laboratories.all()
    changed = {"hemoglobin": KnownTest("g/dL", {"both": "11-17"}), "mchc": KnownTest("g/dL", {"both": "31-36"})}
    clinic.workspace.laboratories.save(replace(old, tests={**old.tests, **changed}))
    focused()
    assert [grid.lines[at].typed[1:4] for at in (2, 6)] == [("121", "g/L", ""), ("", "g/dL", "31-36")]


def test_a_laboratory_is_taken_by_tab_or_by_mouse(open_page, woman):
    grid = grid_of(open_page(woman))
    type_keys("t\rpra\t")
    assert (grid.laboratory.text(), focus_name()) == ("Practice laboratory", "Start from")
    grid.discard_button.click()
    QTest.mouseClick(grid.laboratory, Qt.MouseButton.LeftButton)
    names = QApplication.activePopupWidget()
    first = names.visualRect(names.model().index(0, 0)).center()
    QTest.mouseClick(names.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert (grid.collected.text(), grid.laboratory.text()) == ("", "Practice laboratory")


def test_a_draft_survives_a_restart_with_its_day_and_its_pages(open_page, woman, clinic):
    clinic.workspace.documents.attach(woman, "scan.png", picture(), DocumentKind.LETTER, clinic.workspace.today)
    page = open_page(woman)
    grid_of(page)
    begin("b")
    page.record.cite_from_now(Citation(1, 1))
    type_keys("3.1\r")
    page.record.cite_from_now(None)
    type_keys("4.2\t\t4-5\r")
    assert page.commit_pending()
    page.close()
    clinic.turn_to("2026-03-12")
    with clinic.another_copy() as workspace:
        page = open_page(woman, workspace)
        assert "draft" in [each.tally for each in page.sections.progress.values()]
        grid = grid_of(page)
        assert (focus_name(), grid.collected.text()) == ("Hemoglobin", "09-Mar-2026")
        assert [line.range.property("carried") for line in grid.lines[:2]] == [True, False]
        save_row()
        assert (stored(page, "wbc")[0]["cites"], "cites" in stored(page, "rbc")[0]) == ("1:1", False)
        assert "draft" not in [each.tally for each in page.sections.progress.values()]
        page.close()


def test_the_same_report_twice_is_noticed(open_page, woman):
    page = open_page(woman)
    grid = grid_of(page)
    for day, said in (
        ("t-1", "3 results saved."),
        ("t-1", "0 results saved. 3 were on record already."),
        ("t", "Every one of these numbers is on record for 09-Mar-2026. Check the date. If it is right, save again."),
    ):
        begin("b", day)
        type_keys("3.1\r4.2\r121\r")
        save_row()
        assert grid.note.text() == said
    assert len(stored(page, "wbc")) == 1


def test_closing_the_attempt_meanwhile_keeps_the_typing(open_page, woman, clinic):
    page = open_page(woman)
    grid_of(page)
    begin("b")
    type_keys("3.1\r")
    clinic.workspace.closures.close(woman, "withdrew")
    focused()
    assert page.reports.content("Enter a report") is None
    clinic.workspace.closures.reopen(woman, "A mistake")
    focused()
    assert grid_of(page).lines[0].value.text() == "3.1"


def test_results_are_set_out_by_panel_and_date_and_can_be_corrected(open_page, woman, clinic):
    for key, value, day in (
        ("platelets", "150 10^3/uL", "2026-03-02"),
        ("platelets", "101 10^9/L", "2026-03-09"),
        ("sodium", "139 mmol/L", "2026-03-05"),
    ):
        clinic.workspace.facts.add(woman, key, {"value": value, "low": "125", "date": day})
    page = open_page(woman)
    overview = results_of(page)
    assert rows_of(overview.table) == [
        ["Blood count", "09-Mar-2026", "Trend", "02-Mar-2026"],
        ["Platelets", "101 × 10⁹/L  ↓ Low", "Down from 150 × 10⁹/L", "150 × 10³/µL"],
        ["Kidney and electrolytes", "05-Mar-2026", ""],
        ["Sodium", "139 mmol/L", ""],
    ]
    overview.table.selectRow(3)
    (line,) = overview.chosen.lines.values()
    assert line_text(line) == "139 mmol/L LLN 125 05-Mar-2026"
    choose_from_menu(line.more, "Correct a mistake")
    type_over("141")
    save_row()
    assert rows_of(overview.table)[3][1] == "141 mmol/L"
    (line,) = overview.chosen.lines.values()
    choose_from_menu(line.more, "Withdraw")
    assert (stored(page, "sodium"), len(rows_of(overview.table))) == ([], 2)


def test_a_laboratory_is_corrected_and_renamed_in_its_dialog(open_page, woman, clinic):
    grid = grid_of(open_page(woman))
    begin("b")
    choose_from_menu(grid.manage, "Practice laboratory")
    dialog = QApplication.activeModalWidget()
    dialog.name.setText("Central")
    tab_to("Hemoglobin: unit")
    type_keys("g/d\t")
    assert focused().text() == ""
    type_keys("115-150\r")
    assert "No laboratory would give" in dialog.error.text()
    assert focus_name() == "Hemoglobin: range for Women"
    type_over("11.5-15\r")
    (laboratory,) = clinic.workspace.laboratories.all()
    assert laboratory.tests == {**practice_laboratory().tests, "hemoglobin": KnownTest("g/dL", {"female": "11.5-15"})}
    assert (grid.laboratory.text(), len(grid.lines), grid.lines[2].range.text()) == ("Central", 12, "11.5-15")


@pytest.mark.parametrize(
    ("stored_as", "shown"),
    [
        ("131 10^9/L; needs 4.2 10^12/L", "131 × 10⁹/L; needs 4.2 × 10¹²/L"),
        ("Use one of: 10^9/L, 10^3/µL, /µL.", "Use one of: 10⁹/L, 10³/µL, /µL."),
        ("3.2×10^3 IU/mL", "3.2×10^3 IU/mL"),
    ],
)
def test_proper_units(stored_as, shown):
    assert proper_units(stored_as) == shown


def test_a_draft_is_not_lost_to_another_copy_of_the_app(open_page, woman, clinic):
    page = open_page(woman)
    grid = grid_of(page)
    begin("b")
    type_keys("3.1\r")
    grid.keep_draft()
    with clinic.another_copy() as other:
        other.drafts.save(woman, REPORT_DRAFT, {})  # Saving a report there does this.
        assert page.commit_pending()
        assert other.drafts.of(woman)[REPORT_DRAFT]["lines"][0]["texts"]["value"] == "3.1"


def test_an_empty_grid_takes_up_a_draft_from_another_copy(open_page, woman, clinic):
    page = open_page(woman)
    grid = grid_of(page)
    results_of(page)
    with clinic.another_copy() as other:
        other.drafts.save(woman, REPORT_DRAFT, {"collected": "2026-03-01"})
    assert grid_of(page) is grid and grid.collected.text() == "2026-03-01"
