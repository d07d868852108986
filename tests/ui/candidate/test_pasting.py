import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.pdf_text import squeezed, text_of
from tests.screener.clinic import PREDNISONE, enter, lupus_case
from tests.screener.importers.lists import as_xlsx
from tests.ui.candidate.clinic import LUPUS, focus_name, focused, press, save_row, tab_to, type_keys, type_over
from tests.ui.window import driving
from tests.ui.window.conftest import window  # noqa: F401
from tests.ui.window.driving import choose_file, dialog, settle, words
from ui.pages.candidate.pasting.dialog import ListDialog

OPEN = "Paste or import a list"
CHART = """\
methylprednisolone 1 g IV daily x 3 days from 3 Aug 2025
prednisone 60 mg po daily x 14 days from 6 Aug 2025, then 40 mg x 14 days, then 30 mg x 14 days, \
then 20 mg x 14 days, then 15 mg daily
MMF 1 g po bid since 15 Jan 2024
HCQ 200 mg po bid since UN-JUN-2019
Benlysta 200 mg SC weekly from 2 Jun 2025 to 26 Jan 2026
co-trimoxazole 960 mg po MWF since 6 Aug 2025
omeprazole 20 mg po daily since Aug 2025
alendronate 70 mg po weekly since Sep 2025
lisinopril 10 mg po daily since 2024
amlodipine 5 mg po daily since 2024
atorvastatin 20 mg po qhs since 2024
aspirin 100 mg po daily since 2023
acetaminophen 500 mg po q6h PRN since 2023
calcitriol 0.25 mcg 口服 每日1次 since 2025
folic acid 5 mg po daily since 2025
"""
PRINTED = (
    "Methylprednisolone 1 g IV daily 03-Aug-2025 05-Aug-2025",
    "Prednisone 60 mg oral daily 06-Aug-2025 19-Aug-2025",
    "40 mg oral daily 20-Aug-2025 02-Sep-2025",
    "30 mg oral daily 03-Sep-2025 16-Sep-2025",
    "20 mg oral daily 17-Sep-2025 30-Sep-2025",
    "15 mg oral daily 01-Oct-2025 Ongoing",
    "(MMF) 1 g oral twice daily 15-Jan-2024 Ongoing",
    "(HCQ) 200 mg oral twice daily Jun-2019 Ongoing",
    "Belimumab (Benlysta) 200 mg SC weekly 02-Jun-2025 26-Jan-2026",
    "Co-trimoxazole 960 mg oral every Mon, Wed and Fri 06-Aug-2025 Ongoing",
    "Omeprazole 20 mg oral daily Aug-2025 Ongoing",
    "Alendronate 70 mg oral weekly Sep-2025 Ongoing",
    "Lisinopril 10 mg oral daily 2024 Ongoing",
    "Amlodipine 5 mg oral daily 2024 Ongoing",
    "Atorvastatin 20 mg oral every night 2024 Ongoing",
    "Aspirin 100 mg oral daily 2023 Ongoing",
    "(acetaminophen) 500 mg oral every 6 hours as needed 2023 Ongoing",
    "Calcitriol 0.25 µg oral daily 2025 Ongoing",
    "Folic acid 5 mg oral daily 2025 Ongoing",
)


def paste(text):
    QGuiApplication.clipboard().setText(text)
    press(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def states():
    """From the top of the screen down."""
    focused()
    return [each.badge.text() for each in sorted(dialog().lines.editors.values(), key=lambda each: each.y())]


def saved(page):
    return [saved.item for saved in sorted(page.record.medications, key=lambda saved: saved.id)]


@pytest.fixture
def page(open_page, clinic):
    page = open_page(clinic.workspace.candidates.open_referral(LUPUS, name="Li Na", hospital_number="100123"))
    page.go_to("medications", "screening")
    driving.press(page, OPEN)
    yield page
    for each in page.findChildren(ListDialog):
        each.hide()


def test_a_lupus_chart_goes_in_by_one_paste_and_prints_as_prescribed(window, clinic, qtbot, tmp_path):  # noqa: F811
    case = {key: value for key, value in lupus_case().items() if not key.startswith("medications")}
    attempt_id = enter(clinic.workspace, case)
    window.enter(clinic.workspace)
    window.desk.open_field(attempt_id, "medications", "screening")
    page = window.desk.candidate
    assert focus_name() == "Order"
    paste(CHART)
    assert states() == ["New"] * 15 and not saved(page)
    assert "= prednisone 1250 mg/day" in words(dialog())
    driving.press(dialog(), "These are all ongoing")
    driving.press(dialog(), "Save 19 rows")
    assert dialog() is None and page.record.assessment.verdict == "incomplete"
    driving.press(page, "Confirm the list is complete")
    assert page.record.assessment.verdict == "eligible"
    assert {row.as_written for row in saved(page)} == set(CHART.splitlines())

    driving.press(page, "Print summary")
    driving.press(dialog(), "Save as PDF")
    choose_file(tmp_path / "summary.pdf")
    printed = squeezed(text_of(tmp_path / "summary.pdf"))
    assert [row for row in PRINTED if squeezed(row) not in printed] == []


def test_problems_come_first_and_are_mended_in_place_by_keyboard(page):
    paste("aspirin 75 mg po daily\nprednisonne 10 mg po daily\n20 mg daily\nmetformin 1 g bid\n")
    assert states() == ["Unreadable", "Caution", "New", "New"] and focus_name() == "Line 3"
    save_row()
    assert "1 line must be corrected" in words(dialog()) and not saved(page)
    type_over("omeprazole 20 mg daily\r")
    assert focus_name() == "Line 2"
    tab_to("prednisone")
    type_keys(" ")
    assert "Nothing is saved" not in words(dialog()) and states() == ["New"] * 4
    type_keys("\tt-9\tt-2")
    tab_to("Take line 4")
    type_keys(" ")
    save_row()
    aspirin, prednisone, omeprazole = saved(page)
    assert (prednisone.name, prednisone.start.iso(), prednisone.stop.iso()) == (
        "prednisone",
        "2026-03-01",
        "2026-03-08",
    )
    assert (aspirin.start, aspirin.ongoing, omeprazole.dose.text) == (None, False, "20")


def test_words_that_are_not_understood_are_underlined_and_named(page):
    paste("𠮷 aspirin\nprednisone 15 mg po when he remembers\n")
    editor = dialog().lines.editors[1]
    assert [mark.cursor.selectedText() for mark in editor.words.extraSelections()] == ["when he remembers"]
    assert "“when he remembers”" in editor.words.accessibleDescription()


def test_an_unknown_drug_is_offered_the_class_that_it_was_last_given(page, clinic):
    other = clinic.workspace.candidates.open_referral(LUPUS)
    clinic.workspace.medications.add(other, {"drug": "XY-101", "class": "investigational"})
    paste("XY-101 5 mg po daily\nZQ-7 5 mg po daily\n")
    assert not any(row.classes for line in dialog().lines.reviewed for row in line.rows)
    driving.press(dialog(), "As last time: investigational drug")
    tab_to("Class of line 2")
    type_keys("antimal")
    save_row()
    assert [row.given_class for row in saved(page)] == ["investigational", "antimalarial"]


def test_a_table_is_asked_about_and_then_saved(page, tmp_path):
    rows = [
        ["MRN", "Drug", "Dose", "Frequency", "Route", "Start", "Status", "Comment", "Qty"],
        ["100123", "aspirin", "75 mg", "daily", "oral", "03/04/2025", "", "", 28],
        ["100123", "prednisone", "20 mg", "daily", "oral", "", "", "reduced to 10 mg", 56],
        ["100123", "methotrexate", "10 mg", "weekly", "oral", "", "Discontinued", "", 4],
    ]
    (tmp_path / "list.xlsx").write_bytes(as_xlsx(rows))
    driving.press(dialog(), "Choose a file")
    choose_file(tmp_path / "list.xlsx")
    assert "“Qty”" in words(dialog()) and focus_name() == "What does it hold?"
    type_keys("N")
    assert "could be 03-Apr-2025 or 04-Mar-2025" in words(dialog())
    driving.press(dialog(), "Day first")
    assert states() == ["Check", "New", "New"] and "reduced to 10 mg" in words(dialog())
    type_over("prednisone 10 mg oral daily")
    tab_to("I have checked this line, and it is right")
    type_keys(" ")
    driving.press(dialog(), "The others are ongoing")
    tab_to("First dose of them all")
    type_keys("Jan 2025\r")
    save_row()
    assert [(row.dose.text, row.start.iso(), row.ongoing) for row in saved(page)] == [
        ("75", "2025-04-03", True),
        ("10", "2025-01", True),
        ("10", "2025-01", False),
    ]
    assert page.record.assessment.case.medications_reviewed is None


@pytest.mark.parametrize(
    "text",
    ["MRN\tDrug\tDose\n100999\tprednisone\t5 mg\n", "Patient: Wang Wei\nprednisone 5 mg daily\n"],
    ids=["cells", "text"],
)
def test_another_patients_list_is_refused(page, text):
    paste(text)
    assert "The file's patient is not" in words(dialog()) and not dialog().lines.editors
    assert dialog().box.toPlainText() == text


def test_a_patient_who_cannot_be_told_needs_the_users_word(page):
    paste("Subject\tDrug\tDose\n01-017\tprednisone\t5 mg\n")
    save_row()
    assert not saved(page) and focus_name().startswith("This list is of")
    type_keys(" ")
    save_row()
    assert len(saved(page)) == 1


def test_closing_asks_before_it_loses_the_list(page):
    type_keys("aspirin\x1b")
    assert dialog().windowTitle() == "Close without saving?"
    type_keys("\r")
    assert dialog().box.toPlainText() == "aspirin"
    save_row()
    dialog().close()
    driving.press(dialog(), "Discard")
    assert dialog() is None and not saved(page)


def test_a_row_that_arrives_from_elsewhere_is_not_added_twice(page, clinic):
    paste("prednisone 15 mg po daily\naspirin 75 mg po daily\n")
    clinic.workspace.medications.add(page.record.attempt_id, PREDNISONE | {"stop": "ongoing"})
    settle()
    assert states() == ["On the list", "New"]
    QTest.mouseClick(dialog().go_on, Qt.MouseButton.LeftButton)
    assert [row.name for row in saved(page)] == ["prednisone", "aspirin"]


def test_a_table_that_is_imported_as_results_goes_to_this_review(page, qtbot):
    type_keys("\x1b")
    page.dialogs.import_results("Drug\tDose\naspirin\t75 mg\n")
    qtbot.waitUntil(lambda: isinstance(dialog(), ListDialog), timeout=60_000)
    assert states() == ["New"]


LONG = "\n".join(f"aspirin {dose} mg po daily from {1950 + dose} to {1950 + dose}" for dose in range(1, 40))


def test_a_long_list_is_dated_and_saved_whole_before_all_of_it_is_drawn(page):
    shown = dialog()
    shown.take(f"{LONG}\nomeprazole 20 mg po daily")
    assert len(shown.lines.editors) < len(shown.lines.reviewed) == 40
    shown.lines.all_ongoing.click()
    shown.go_on.click()
    assert [row.ongoing for row in saved(page)] == [False] * 39 + [True]


def test_the_rest_of_a_long_list_follows_in_the_order_of_tab(page, qtbot):
    shown = dialog()
    shown.take(LONG)
    qtbot.waitUntil(lambda: len(shown.lines.editors) == 39, timeout=60_000)
    passed = []
    while (name := focus_name()) != "Source document" and len(passed) < 200:
        passed.append(name)
        type_keys("\t")
    assert [name for name in passed if name.startswith("Line")] == [f"Line {number}" for number in range(1, 40)]
