"""From a laboratory's PDF to the verdict, in the window."""

import gc
import weakref
from datetime import date

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QImage

from tests.printed import HEAD, pdf, report, report_page
from tests.screener.clinic import B_ALL
from tests.screener.scans import picture
from tests.ui.window import tour
from tests.ui.window.test_importing import cells, drop
from ui.kit import background
from ui.pages.candidate.documents.attaching import AttachDialog

ALT = ["ALT", "31", "U/L", "7-40"]
CHEMISTRY = [
    ["Sodium", "139", "mmol/L", "136-145"],
    ["Potassium", "4.1", "mmol/L", "3.5-5.1"],
    ["Albumin", "41", "g/L", "35-50"],
    ["ALT", "147", "U/L", "7-40"],
    ["AST", "29", "U/L", "13-35"],
    ["Total bilirubin", "11", "umol/L", "3-21"],
    ["Creatinine", "58", "umol/L", "41-73"],
]
BLOOD = [
    ["WBC", "7.2", "10^9/L", "4.0-10.0"],
    ["Hemoglobin", "138", "g/L", "120-160"],
    ["Platelets", "131", "10^9/L", "150-400"],
    ["HBsAg", "Negative"],
    ["HCV antibody", "Negative"],
]


@pytest.fixture
def candidate(desk):
    return desk.workspace.candidates.open_referral(B_ALL, name="Pat Test", hospital_number="481")


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "report.pdf").write_bytes(data)
        return tmp_path / "report.pdf"

    return save


def test_twelve_results_go_from_a_pdf_to_the_verdict_with_nothing_typed(qapp, desk, settled, candidate, saved):
    head = (HEAD[0], (f"Collected: {desk.workspace.today}",))
    data = pdf(report_page(CHEMISTRY, head), report_page(BLOOD, head))
    drop(qapp, desk, saved(data))
    dialog = settled()
    assert cells(dialog.tabs.results.table, 1)[:4] == ["ALT", "AST", "Total bilirubin", "Creatinine"]
    assert "Incomplete to Ineligible" in dialog.tabs.results.verdict.text()
    dialog.import_button.click()
    settled().open_button.click()
    assert desk.candidate.record.assessment.verdict == "ineligible"
    entries = desk.workspace.candidates.view(candidate).entries
    assert [each.raw["cites"] for each in entries] == ["1:1"] * 7 + ["1:2"] * 5
    assert desk.workspace.documents.read(candidate, 1) == data


def test_the_candidates_page_says_what_was_imported(desk, settled, candidate, saved):
    desk.open_candidate(candidate)
    desk.candidate.dialogs.import_results(saved(report([ALT])))
    settled().import_button.click()
    tour.settle()
    assert desk.candidate.notices.problem.text().startswith("Imported. Add: 1.")


def test_a_row_marks_its_value_and_a_click_on_a_value_selects_its_row(qtbot, opened, candidate, saved):
    dialog = opened(saved(pdf(report_page([ALT, CHEMISTRY[4]]), report_page([CHEMISTRY[6]]))))
    table, paper = dialog.tabs.results.table, dialog.page.paper
    qtbot.waitUntil(lambda: paper.is_sharp)
    on_alt = paper.marked_box().center().toPoint()
    qtbot.keyClick(table, Qt.Key.Key_Down)
    assert table.current().test == "AST" and paper.marked_box().top() > on_alt.y()
    qtbot.mouseClick(paper.viewport(), Qt.MouseButton.LeftButton, pos=on_alt)
    assert table.current().test == "ALT" and paper.marked_box().contains(on_alt)
    table.selectRow(2)
    assert dialog.page.page == paper.spot.page == 2


def test_an_unlabelled_date_and_an_unsure_test_are_answered_in_place(opened, settled, candidate, saved):
    head = (HEAD[0], ("03/14/2026 07:15", "03/04/2026 09:00"))
    dialog = opened(saved(report([["ALT (SGOT)", *ALT[1:]]], head=head)))
    assert not dialog.import_button.isEnabled() and not dialog.questions.results_date.text()
    # The first date shows that months come first. The date of birth is not offered.
    assert [each.text() for each in dialog.questions.printed_dates] == ["14-Mar-2026", "04-Mar-2026"]
    dialog.questions.printed_dates[1].click()
    results = settled().tabs.results
    assert cells(results.table, 0) == ["Not sure"]
    assert [each.text() for each in results.suggestions] == ["It is ALT", "It is AST"]
    results.suggestions[0].click()
    assert cells(settled().tabs.results.table, 0) == ["Add"]
    assert dialog.preview.attachment.dated_on == date(2026, 3, 4)


def test_a_scan_ends_beside_the_form_of_the_candidate_who_was_chosen(qtbot, desk, opened, settled, candidate, saved):
    dialog = opened(saved(picture(file_format="PDF")))
    assert "no text" in dialog.message.text() and not dialog.type_button.isVisible()
    with qtbot.waitSignal(dialog.whose.picked):
        qtbot.keyClicks(dialog.whose.search, "pat\r")
    settled().type_button.click()
    qtbot.waitUntil(lambda: bool(desk.findChildren(AttachDialog)))
    attaching = desk.findChild(AttachDialog)
    attaching.details.kind.setText("lab_report")
    attaching.details.date.set_value(date(2026, 3, 5))
    attaching.save_button.click()
    qtbot.waitUntil(lambda: desk.candidate.beside.is_on_show)
    assert [each.kind for each in desk.workspace.documents.of(candidate)] == ["lab_report"]


def test_a_pasted_picture_is_offered_for_typing(qtbot, desk, settled, candidate):
    desk.open_candidate(candidate)
    desk.candidate.dialogs.import_results()
    QGuiApplication.clipboard().setImage(QImage.fromData(picture()))
    settled().paste.click()
    QGuiApplication.clipboard().clear()
    dialog = settled()
    assert dialog.page.pages == 1 and not dialog.import_button.isVisible()
    dialog.type_button.click()
    qtbot.waitUntil(lambda: bool(desk.findChildren(AttachDialog)))


def test_the_page_is_let_go_on_locking_and_the_file_on_closing(qapp, qtbot, desk, opened, candidate, saved):
    dialog = opened(saved(report([ALT])))
    qtbot.waitUntil(lambda: dialog.page.paper.is_sharp)
    desk.suspend()
    assert dialog.page.paper.image is None and not dialog.page.pages
    desk.resume()
    qtbot.waitUntil(lambda: dialog.page.paper.is_sharp)
    assert dialog.page.paper.spot
    source = weakref.ref(dialog.preview.reading.source)
    dialog.reject()
    background.finish_all()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    assert source() is None
