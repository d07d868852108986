"""What is typed beside a document cites its page, and nothing else does. Today is 10 March 2026."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from criteria.base.citations import Citation
from screener.record.terms import DocumentKind
from tests.screener.clinic import PREDNISONE, enter, lupus_case
from tests.screener.scans import picture
from tests.ui.candidate.clinic import (
    B_ALL,
    LUPUS,
    PASSWORD,
    choose_from_menu,
    fill,
    focus_name,
    press,
    save_row,
    tab_to,
    type_keys,
    type_over,
)
from tests.ui.candidate.test_page import CREATININE, add, at, saved
from tests.ui.candidate.test_pasting import paste
from tests.ui.candidate.test_report import grid_of
from tests.ui.window import tour
from tests.ui.window.driving import control, dialog, submit, words

ONGOING = {**PREDNISONE, "start": "2026-01-05", "stop": "ongoing"}
SHIFT, ALT = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.AltModifier


def with_documents(page):
    for color in ("white", "ivory"):
        scan = picture(color, "PDF", pages=3)
        page.record.workspace.documents.attach(page.record.attempt_id, "a.pdf", scan, DocumentKind.LETTER, "2026-03-03")
    page.refresh()
    return page


@pytest.fixture
def page(open_page):
    return with_documents(open_page(B_ALL))


def show(page, document, number):
    page.record.document_wanted.emit(Citation(document, number))
    tour.settle()


def cites(page, key):
    return [raw.get("cites") for raw in saved(page, key)]


def only_line(field):
    (line,) = field.lines.values()
    return line


def test_the_page_takes_the_room_of_the_criteria_and_the_sections_until_it_is_put_aside(page):
    at(page, "ecog")
    press(Qt.Key.Key_F7)
    tour.settle()
    assert page.record.citing == Citation(2, 1) and page.beside.pane.view.paper.width() >= 600
    assert page.verdict.isVisible() and not (page.criteria.isVisible() or page.sections.isVisible())
    assert page.beside.bar.cites.text() == "What is entered cites Document 2, page 1"
    assert page.form.field("ecog").has_focus
    press(Qt.Key.Key_PageDown, Qt.KeyboardModifier.ControlModifier)
    assert page.beside.bar.sections.currentText().startswith(page.sections.currentItem().text())
    while page.record.citing.page == 1:
        press(Qt.Key.Key_PageDown, ALT)
    press(Qt.Key.Key_F7)
    assert page.record.citing is None and page.criteria.isVisible() and not page.beside.bar.isVisible()
    press(Qt.Key.Key_F7)
    assert page.record.citing == Citation(2, 2)


def test_in_a_narrow_window_the_page_goes_under_the_form_at_full_width(page):
    page.resize(960, 720)
    show(page, 1, 1)
    assert page.width() == 960 and page.form.isVisible() and page.beside.pane.width() == page.form.width()


def test_each_kind_of_value_cites_the_page_on_show_and_its_link_opens_it_there(open_page):
    page = with_documents(open_page(LUPUS))
    show(page, 1, 2)
    at(page, "consent")
    type_keys(" ")
    assert control(dialog(), "Cite Document 1, page 2", QAbstractButton).isChecked()
    fill(("Date signed", "t-1\r"), ("Form version", "v1\r"))
    for key, keys in (
        ("screening", "t\rd"),
        ("dialysis", "n"),
        ("creatinine", "71 umol/L\r\r81\rt\r\r"),
        ("medications", "prednisone 20 mg po daily since 1 Oct 2025\r"),
    ):
        at(page, key)
        type_keys(keys)
    sheet = at(page, "sledai")
    type_keys("t")
    next(iter(sheet.input.items.values())).setFocus()
    type_keys("n")
    for key in ("consent", "screening", "dialysis", "creatinine", "medications", "sledai"):
        assert cites(page, key) == ["1:2"], key
        show(page, 2, 3)
        field = at(page, key)
        (link,) = [each for each in field.findChildren(QAbstractButton) if each.isVisible() and "Doc." in each.text()]
        tab_to(link.accessibleName())
        type_keys(" ")
        tour.settle()
        assert page.beside.pane.on_show == Citation(1, 2), key


def test_looking_cites_nothing_even_in_a_row_that_is_half_typed(page):
    show(page, 1, 1)
    at(page, "creatinine")
    type_keys("71 umol/L")
    press(Qt.Key.Key_F7, SHIFT)
    type_keys("\r\r81\rt\r\r")
    assert cites(page, "creatinine") == [None] and page.beside.pane.isVisible()


def test_a_row_cites_the_page_of_its_value_and_not_that_of_its_date(page):
    show(page, 1, 1)
    field = at(page, "creatinine")
    type_keys("71 umol/L\r\r81\r")
    show(page, 1, 3)
    assert "Typed from Document 1, page 1, which it will cite." in words(field)
    type_keys("t\r\r")
    assert cites(page, "creatinine") == ["1:1"] and "Typed from" not in words(field)


@pytest.mark.parametrize("declined", [False, True])
def test_a_draft_keeps_its_page_and_says_so(page, open_page, declined):
    show(page, 1, 2)
    at(page, "creatinine")
    type_keys("71 umol/L\r\r81\r")
    page.commit_pending()
    page.hide()
    again = open_page(page.record.attempt_id)
    field = at(again, "creatinine")
    assert "Typed from Document 1, page 2" in words(field)
    if declined:
        QTest.mouseClick(control(field, "Do not cite it", QAbstractButton), Qt.MouseButton.LeftButton)
    tab_to("Creatinine: date collected")
    type_keys("t")
    save_row()
    assert cites(again, "creatinine") == [None if declined else "1:2"]


def test_a_correction_keeps_the_citation_and_a_repeat_does_not_take_it(page):
    add(page, "creatinine", {**CREATININE, "cites": "1:2"})
    field = at(page, "creatinine")
    choose_from_menu(only_line(field).more, "Correct a mistake")
    type_over("17")
    save_row()
    at(page, "creatinine")
    type_keys(" 75\rt\r\r")
    assert [(raw["value"], raw.get("cites")) for raw in saved(page, "creatinine")] == [("17", "1:2"), ("75", None)]


def test_a_pending_result_takes_the_page_of_the_report_that_brings_it(page):
    add(page, "creatinine", {"value": "pending", "date": "2026-03-03", "cites": "1:1"})
    show(page, 2, 2)
    at(page, "creatinine")
    type_keys("71 umol/L\r\r81")
    save_row()
    assert cites(page, "creatinine") == ["2:2"]


def test_a_sheet_keeps_its_citation_as_it_is_completed(open_page):
    page = with_documents(open_page(LUPUS))
    add(page, "sledai", {"present": ["rash"], "date": "2026-03-10", "cites": "1:3"})
    at(page, "sledai")
    type_keys("nn")
    assert [(len(raw["absent"]), raw["cites"]) for raw in saved(page, "sledai")] == [(2, "1:3")]


def test_a_new_dose_cites_its_own_page_and_the_old_row_keeps_its_own(page):
    page.record.workspace.medications.add(page.record.attempt_id, {**ONGOING, "cites": "1:1"})
    page.refresh()
    field = at(page, "medications")
    show(page, 2, 3)
    choose_from_menu(only_line(field).more, "Change dose")
    fill(("New dose", "10\r"), ("First day", "t-3\r"))
    assert cites(page, "medications") == ["1:1", "2:3"]
    show(page, 2, 1)
    choose_from_menu(only_line(field).more, "Stop")
    assert not control(dialog(), "Cite Document 2, page 1 in place of Document 2, page 3", QAbstractButton).isChecked()
    fill(("Last dose", "t\r"))
    assert cites(page, "medications") == ["1:1", "2:3"]


def test_a_pasted_list_says_what_it_will_cite(page):
    show(page, 1, 2)
    at(page, "medications")
    paste("lisinopril 10 mg po daily since 2024\namlodipine 5 mg po daily since 2024")
    tour.settle()
    assert control(dialog(), "Cite Document 1, page 2", QAbstractButton).isChecked()
    dialog().go_on.click()
    assert cites(page, "medications") == ["1:2", "1:2"]


def test_an_offered_answer_is_confirmed_without_any_citation(page, open_page):
    add(page, "ecog", {"value": "1", "cites": "1:1"})
    page.record.workspace.closures.close(page.record.attempt_id, "other", note="Away")
    page.hide()
    again = open_page(page.record.workspace.candidates.rescreen(page.record.attempt_id))
    show(again, 2, 1)
    at(again, "ecog").confirm.click()
    assert cites(again, "ecog") == [None]


def test_a_signed_value_is_cited_with_no_reason_and_the_decision_stands(open_page, clinic):
    attempt = enter(clinic.workspace, lupus_case())
    clinic.workspace.decisions.sign(attempt, "screening", "eligible", PASSWORD)
    clinic.turn_to("2026-03-11")
    page = with_documents(open_page(attempt))
    show(page, 1, 2)
    for key in ("consent", "screening", "dialysis"):
        choose_from_menu(at(page, key).more, "Cite the page on show")
        assert cites(page, key) == ["1:2"], key
    field = at(page, "creatinine")
    choose_from_menu(only_line(field).more, "Cite the page on show")
    choose_from_menu(only_line(field).more, "Remove the citation")
    assert focus_name() == "Reason for the change"
    type_keys("Another report\r")
    assert cites(page, "creatinine") == [None]
    assert not page.record.view.open_flags and not page.record.view.decisions[0].is_superseded
    page.dialogs.history("dialysis")
    assert "Document 1, page 2" in str(dialog().lines.table.rows[0].new)
    submit()


def test_a_closed_attempt_can_still_be_given_its_sources(page):
    add(page, "creatinine", CREATININE)
    page.record.workspace.closures.close(page.record.attempt_id, "other", note="Away")
    page.refresh()
    show(page, 1, 1)
    choose_from_menu(only_line(at(page, "creatinine")).more, "Cite the page on show")
    assert cites(page, "creatinine") == ["1:1"]


def test_in_a_small_window_the_page_and_the_form_take_turns(page):
    page.resize(960, 400)
    field = at(page, "creatinine")
    type_keys("7")
    show(page, 1, 2)
    assert page.beside.pane.view.paper.height() > 200 and not page.form.isVisible()
    press(Qt.Key.Key_PageDown)
    press(Qt.Key.Key_F7)
    assert field.has_focus and not page.beside.pane.isVisible() and page.beside.bar.cites.isVisible()
    type_over("71 umol/L\r\r81\rt\r\r")
    assert cites(page, "creatinine") == ["1:3"]
    press(Qt.Key.Key_F7)
    page.beside.pane.aside.click()
    assert page.form.isVisible() and page.record.citing is None


def test_the_page_is_turned_from_a_dialog_which_then_cites_the_new_one(page):
    show(page, 1, 1)
    at(page, "consent")
    type_keys(" ")
    fill(("Date signed", "t-1\r"))
    for _ in range(10):
        control(dialog(), "Read on ›", QAbstractButton).click()
        tour.settle()
    assert control(dialog(), "Cite Document 1, page 3", QAbstractButton).isChecked()
    fill(("Form version", "v1\r"))
    assert cites(page, "consent") == ["1:3"]


def test_a_list_is_typed_beside_its_page(page):
    show(page, 1, 1)
    page.take_medications("")
    assert dialog().width() <= page.beside.pane.mapTo(page, page.rect().topLeft()).x()


def begin_report(page, day):
    grid = grid_of(page)
    fill(("Date collected", f"{day}\r"), ("Laboratory", "\r"), ("Start from", "bl\r"), ("Source of the report", "\r"))
    fill(("White cells", "31\r10^9\r3.5-9.5\r"))
    return grid


def test_mending_a_line_of_a_report_goes_back_to_its_page(page):
    show(page, 1, 1)
    grid = begin_report(page, "2026-03-03")
    show(page, 1, 2)
    assert grid.lines[0].reading.text() == "Doc. 1, p. 1"
    press(Qt.Key.Key_Up)
    assert page.beside.pane.on_show == Citation(1, 1)
    press(Qt.Key.Key_F7)
    type_keys("3.1")
    save_row()
    assert [(raw["value"], raw["cites"]) for raw in saved(page, "wbc")] == [("3.1", "1:1")]


def test_a_report_that_is_later_than_the_document_it_cites_is_questioned(page):
    show(page, 1, 1)
    grid = begin_report(page, "t")
    save_row()
    assert "dated 03-Mar-2026, before the collection" in grid.note.text() and saved(page, "wbc") == []
    press(Qt.Key.Key_F7, SHIFT)
    save_row()
    assert cites(page, "wbc") == [None]


def test_a_line_whose_document_is_withdrawn_meanwhile_can_still_be_saved(page):
    show(page, 1, 1)
    grid = begin_report(page, "2026-03-03")
    page.record.workspace.documents.withdraw(page.record.attempt_id, 1, "Someone else's")
    tour.settle()
    save_row()
    assert "Document 1 has been withdrawn or erased" in grid.note.text() and saved(page, "wbc") == []
    save_row()
    assert cites(page, "wbc") == [None]
