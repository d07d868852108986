"""Whole journeys through the real window, with nothing but the keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog

from criteria.base.statuses import Status, Verdict
from screener.record.terms import AttemptStatus
from tests.pdf_text import text_of
from tests.ui.candidate.clinic import (
    PASSWORD,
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
from ui.kit.changes import Changes
from ui.shell.main_window import MainWindow

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def window(qtbot, clinic, tmp_path):
    window = MainWindow(clinic.folder, tmp_path / "practice")
    qtbot.addWidget(window)
    with qtbot.waitActive(window):
        window.show()
    window.enter(clinic.workspace)
    return window


def refer(qtbot, window, trial):
    press(Qt.Key.Key_N, CONTROL)
    qtbot.waitUntil(lambda: QApplication.activeModalWidget() is not None)
    choose(trial)
    type_keys("\r")
    return window.desk.candidate


def choose(words):
    for _ in range(5):
        if words in focus_name():
            return type_keys(" ")
        press(Qt.Key.Key_Down)
    pytest.fail(f"No choice of {words} at {focus_name()}")


def press_button(name):
    tab_to(name)
    type_keys(" ")


def go_to_section(page, title):
    for _ in range(page.sections.count()):
        press(Qt.Key.Key_PageDown, CONTROL)
        if page.sections.currentItem().text() == title:
            return
    pytest.fail(f"No section {title}")


def consent(page):
    go_to_section(page, "Consent and dates")
    press_button("Consent: Record consent…")
    fill(("Date signed", "t\r"), ("Form version", "2.0\r"))


def result(name, keys):
    """The date and source are those of the report, carried forward from its first result."""
    fill((name, keys))
    save_row()


def sign(outcome):
    press_button("Sign")
    dialog = QApplication.activeModalWidget()
    changes = dialog.parent().window().findChild(Changes)
    tab_to(next(button for button in dialog.signature.outcome.buttons.values() if button.isEnabled()).accessibleName())
    choose(outcome)
    tab_to("Password")
    type_keys(PASSWORD + "\r")
    assert QApplication.activeModalWidget() is None, dialog.error.text()
    changes.look()  # News that came during a long wait for the signature would otherwise show a moment later.


def printed(path):
    press(Qt.Key.Key_P, CONTROL)
    press_button("Save as PDF")
    type_over(f"{path}\r")
    type_keys("\x1b")
    return text_of(path)


def next_day(window, clinic, day):
    clinic.turn_to(day)
    window.desk.changes.look()


def mark_done(page, milestone):
    go_to_section(page, "Consent and dates")
    tab_to(f"{milestone}: planned or done")
    type_keys("d")


def screen_for_lupus(page):
    consent(page)
    fill(
        ("Screening date", "t\rd"),
        ("Apheresis date", "2026-03-23\r"),
        ("Lymphodepletion date", "2026-04-15\r"),
        ("Infusion date", "2026-04-20 10:00\r"),
        ("Date of birth", "1998-07-21\r"),
    )
    go_to_section(page, "Disease")
    type_keys("yy2019\rnnnn")
    type_keys("2025-10-01\rnnnn")
    fill(("SLEDAI: date scored", "t\rClinic note\r\r"), ("Seizure", "n" * 8 + "y" + "n" * 5 + "yy" + "nnn" + "ynnnn"))
    fill(("Creatinine", "0.8 mg/dL\r\r1.1\rt-1\rLab report 4471\r"))
    result("24 h urine protein", "1879 mg/24h")
    go_to_section(page, "Serology")
    result("ANA", "1:320")
    go_to_section(page, "Clinical state")
    type_keys("nn")
    fill(
        ("Order", "prednisone 15 mg po daily since 1 Oct 2025\r"),
        ("Order", "hydroxychloroquine\r2019\ro\r"),
        ("Order", "azathioprine\r2023\ro\r"),
        ("Order", "\r"),
        ("Confirm the list is complete", " "),
    )


def screen_for_b_all(page, blasts):
    consent(page)
    fill(("Screening date", "t\rd"))
    go_to_section(page, "Candidate")
    fill(("Date of birth", "1990-02-14\r"), ("Sex", "m"), ("Weight", "\r"), ("Type of leukemia", "b"))
    fill(("CD19 expression", "pos\rt-1\rMarrow report 88\r"))
    result("Marrow blasts", blasts)
    type_keys("nn2\rn")
    for name, keys in (
        ("AST", "31 U/L\r\r40"),
        ("ALT", "118 U/L\r\r40"),
        ("Total bilirubin", "12 umol/L\r\r21"),
        ("Direct bilirubin", ""),
        ("Creatinine", "71 umol/L\r\r104"),
        ("INR", "1.1"),
        ("aPTT", "30\r\r38"),
        *[("HBsAg", "neg"), ("HBV DNA", ""), ("HCV antibody", "neg"), ("HCV RNA", "")],
        *[("EBV DNA", "<500"), ("CMV DNA", "not detected"), ("Pregnancy test", "")],
    ):
        result(name, keys)
    fill(("ECOG", "1\r0\r"))
    result("SpO2 on room air", "97")
    type_keys("ynn")


def problems(page):
    return [each.explanation for each in page.record.assessment.criteria if not each.status.passes]


def test_a_lupus_candidate_from_a_blank_form_to_a_pdf(qtbot, window, tmp_path):
    page = refer(qtbot, window, "lupus")
    screen_for_lupus(page)
    assert problems(page) == []
    text = printed(tmp_path / "lupus.pdf")
    for words in ("SLE-001", "DRAFT", "Eligible", "1879 mg/24h", "1:320", "Lab report 4471", "prednisone"):
        assert words in text


def test_a_b_all_candidate_from_a_blank_form_to_a_pdf(qtbot, window, tmp_path):
    page = refer(qtbot, window, "B-ALL")
    screen_for_b_all(page, "62")
    assert problems(page) == []
    text = printed(tmp_path / "b-all.pdf")
    for words in ("ALL-001", "DRAFT", "Eligible", "118 U/L", "2.95 × ULN", "Marrow report 88"):
        assert words in text


def answer_what_is_needed(page, **answers):
    """F8 goes to each field that the checkpoint still needs; anything not named here is a no."""
    for _ in range(20):
        if not page.record.needed:
            return
        if not any(field.has_focus and field.is_needed for field in page.form.fields.values()):
            press(Qt.Key.Key_F8)
        key = next(key for key, field in page.form.fields.items() if field.has_focus)
        type_keys(answers.get(key, "n"))
        if page.form.field(key).is_unsaved:
            save_row()
    pytest.fail(f"Still needed: {problems(page)}")


def test_a_lupus_candidate_from_referral_to_infusion_through_a_hold_and_a_moved_slot(qtbot, window, clinic):
    page = refer(qtbot, window, "lupus")
    screen_for_lupus(page)
    sign("Eligible")
    assert page.header.stage.text() == "Enrolled"

    next_day(window, clinic, "2026-03-23")
    press_button("Apheresis")
    assert page.record.assessment.verdict is Verdict.INCOMPLETE
    answer_what_is_needed(page, active_infection="y", medications_reviewed=" ")
    sign("Hold")
    assert page.header.strip.steps["apheresis"].state == "Hold"

    next_day(window, clinic, "2026-03-26")
    assert "confirm or move" in page.header.strip.steps["apheresis"].when
    go_to_section(page, "Consent and dates")
    tab_to("Apheresis date")
    type_over("t\r\r")
    answer_what_is_needed(page)
    sign("Proceed")
    mark_done(page, "Apheresis")

    next_day(window, clinic, "2026-04-15")
    press_button("Lymphodepletion")
    rows = page.form.field("medications")
    for drug in ("prednisone", "azathioprine"):
        go_to_section(page, "Medications")
        press_button(f"More for {drug}")
        press(Qt.Key.Key_Down)
        press(Qt.Key.Key_Down)
        type_keys("\r")
        fill(("Last dose", "2026-04-05\r"))
    assert sum("to 05-Apr-2026" in line_text(line) for line in rows.lines.values()) == 2
    answer_what_is_needed(page, creatinine="0.9\rt", proteinuria_24h="1500", medications_reviewed=" ")
    sign("Proceed")
    mark_done(page, "Lymphodepletion")

    next_day(window, clinic, "2026-04-20")
    press_button("Infusion")
    answer_what_is_needed(page, medications_reviewed=" ")
    sign("Proceed")
    mark_done(page, "Infusion")
    view = page.record.view
    assert (view.stage, view.status) == ("infused", AttemptStatus.COMPLETED)
    assert [each.outcome.label for each in view.decisions] == ["Eligible", "Hold", "Proceed", "Proceed", "Proceed"]
    assert str(view.journey.milestones["apheresis"].date) == "26-Mar-2026"
    assert [flag.message for flag in view.open_flags if flag.kind != "alert"] == []


def test_a_b_all_candidate_through_failure_rescreening_and_enrollment(qtbot, window, clinic):
    page = refer(qtbot, window, "B-ALL")
    screen_for_b_all(page, "3")
    assert shown_codes(page) == ["IN07"]
    press_button("Screen failure")
    fill(("Primary reason", "IN07\r"), ("Date left", "t\r"))
    assert page.notices.ending.text().startswith("Screen failure on 10-Mar-2026")
    assert not page.record.may_write

    next_day(window, clinic, "2026-03-24")
    press_button("Rescreen")
    type_keys("\r")
    assert isinstance(QApplication.activeModalWidget(), QDialog)
    press_button("Later")
    page = window.desk.candidate
    assert page.record.view.attempt == 2 and page.record.assessment["IN07"].status is Status.FAIL
    assert page.form.field("sex").input.text() == "" and "Male" in page.form.field("sex").detail.text()
    consent(page)
    fill(("Screening date", "t\rd"))
    go_to_section(page, "Candidate")
    press_button("Confirm the earlier answer to Date of birth")
    fill(("Sex", "m"), ("Weight", "\r"), ("Type of leukemia", "b"))
    press_button("Marrow blasts: Add a repeat")
    type_keys("24\rt\r\r")
    answers = {"prior_lines": "2\r", "ecog": "1\r", "dyspnea_grade": "0\r"}
    answer_what_is_needed(page, fit_for_apheresis="y", **answers)
    sign("Eligible")
    assert page.header.stage.text() == "Screening"

    next_day(window, clinic, "2026-03-27")
    press_button("Apheresis")
    answer_what_is_needed(page)
    sign("Proceed")
    go_to_section(page, "Consent and dates")
    tab_to("Apheresis date")
    fill(("Apheresis date", "t\rd"), ("Enrollment date", "t\r"))
    assert page.header.stage.text() == "Enrolled"
    assert [other.status for other in page.record.view.other_attempts] == [AttemptStatus.CLOSED]
