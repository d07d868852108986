"""Attaching documents on a candidate's page, listing them, and taking them off the screen."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from criteria.base.citations import Citation
from screener.accounts.roles import Role
from screener.documents.pages import MOST_BYTES
from screener.importers.source import Source
from screener.record.terms import DocumentKind
from screener.workspace import Workspace
from tests.printed import report
from tests.screener.scans import picture, typed_pdf
from tests.ui.candidate import clinic as keyboard
from tests.ui.candidate.test_page import CREATININE, add, at
from tests.ui.window import tour
from tests.ui.window.driving import (
    LUPUS,
    PASSWORD,
    cells,
    choose_file,
    dialog,
    fill,
    offered,
    press,
    sign_in,
    submit,
    words,
)
from ui.pages.importing.dialog import ImportDialog


@pytest.fixture
def page(window, desk):
    window.resize(1366, 700)
    desk.open_candidate(desk.workspace.candidates.open_referral(LUPUS, name="Pat Test"))
    tour.settle()
    return desk.candidate


@pytest.fixture
def file(tmp_path):
    def write(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return write


def drop(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    QApplication.sendEvent(widget, QDragEnterEvent(QPointF(5, 5), *rest))
    QApplication.sendEvent(widget, QDropEvent(QPointF(5, 5), *rest))
    tour.settle()


def answer(kind="lab", day="t-2"):
    tour.settle()
    keyboard.fill(("Kind", f"{kind}\t"), ("Date on it", f"{day}\r"))
    tour.settle()


def attached(page):
    return [(each.name, each.kind) for each in page.record.workspace.documents.of(page.record.attempt_id)]


def put(page, color="white"):
    record = page.record
    scan = picture(color, "PDF", pages=2)
    number = record.workspace.documents.attach(record.attempt_id, "a.pdf", scan, DocumentKind.LETTER, record.today())
    page.refresh()
    return number


def listing(page):
    page.sections.setCurrentItem(*page.sections.findItems("Documents", Qt.MatchFlag.MatchExactly))
    tour.settle()
    return page.panel


def test_a_dropped_scan_is_shown_asked_about_and_opened_beside_the_form(page, file):
    drop(page, file("scan.png", picture()))
    assert "no text to read" in words(dialog()) and "Pat Test" in words(dialog())
    assert dialog().view.paper.image and "Read its results" not in offered(dialog())
    assert (dialog().details.kind.text(), dialog().details.date.text()) == ("", "")
    submit()
    assert attached(page) == []
    answer(day="t+1")
    assert "future" in dialog().error.text() and attached(page) == []
    keyboard.type_over("t\r")
    tour.settle()
    assert attached(page) == [("scan.png", DocumentKind.LAB_REPORT)] and page.record.citing == Citation(1, 1)


def test_bad_files_among_several_are_named_and_cost_the_others_nothing(page, file):
    with (huge := file("huge.pdf", b"")).open("wb") as stream:
        stream.truncate(MOST_BYTES + 1)
    first, last = file("first.png", picture()), file("last.jpg", picture(file_format="JPEG"))
    drop(page, first, file("torn.pdf", b"%PDF-1.4"), huge, file("table.csv", b"a,b"), last)
    answer()
    for name, cause in (("torn.pdf", "damaged"), ("huge.pdf", "larger than 50 MB"), ("table.csv", "not a PDF")):
        assert name in dialog().problem.text() and cause in dialog().problem.text()
        submit()
        tour.settle()
    answer("con")
    assert attached(page) == [("first.png", DocumentKind.LAB_REPORT), ("last.jpg", DocumentKind.CONSENT)]
    assert dialog() is None


def test_the_rest_can_be_cancelled_at_once(page, file):
    drop(page, *(file(f"{color}.png", picture(color)) for color in ("red", "blue", "gray")))
    press(dialog(), "Skip this one")
    tour.settle()
    assert "blue.png" in words(dialog())
    press(dialog(), "Cancel this and 1 more")
    tour.settle()
    assert dialog() is None and attached(page) == []


def test_a_picture_is_pasted_from_within_a_field_but_copied_cells_stay_text(page):
    image = QImage.fromData(picture())
    field = at(page, "creatinine")
    (copied := QMimeData()).setImageData(image)
    copied.setText("71")
    QApplication.clipboard().setMimeData(copied)
    keyboard.press(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    assert dialog() is None and field.editor.texts()["value"] == "71"
    QApplication.clipboard().setImage(image)
    keyboard.press(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    QApplication.clipboard().clear()
    answer()
    assert attached(page) == [("Pasted picture", DocumentKind.LAB_REPORT)]


def test_a_pdf_with_text_can_be_read_instead_and_the_next_file_waits(page, file):
    drop(page, file("report.pdf", report([["ALT", "31", "U/L", "7-40"]])), file("scan.png", picture()))
    press(dialog(), "Read its results")
    tour.settle()
    assert isinstance(dialog(), ImportDialog)
    dialog().reject()
    tour.settle()
    assert "scan.png" in words(dialog()) and attached(page) == []


def test_a_dropped_table_is_still_imported(page, file):
    drop(page, file("labs.csv", b"Test,Result,Unit,Date\nALT,31,U/L,2026-03-03\n"))
    assert isinstance(dialog(), ImportDialog)


def test_a_file_that_is_there_already_or_is_someone_elses_is_pointed_out(page, desk):
    scan = Source("again.pdf", picture("white", "PDF", pages=2))
    put(page)
    page.attach([scan], DocumentKind.LETTER)
    keyboard.fill(("Date on it", "t\r"))
    tour.settle()
    assert "attached already, as document 1" in page.notices.problem.text() and len(attached(page)) == 1
    number = page.record.view.number
    desk.open_candidate(desk.workspace.candidates.open_referral(LUPUS))
    desk.candidate.attach([scan])
    assert f"attached to {number}" in dialog().warning.text()


def test_the_list_attaches_counts_corrects_withdraws_and_erases(page, file):
    section = listing(page)
    press(section, "Attach files")
    choose_file(file("marrow.png", picture()))
    answer("mar")
    add(page, "creatinine", {**CREATININE, "cites": "1:1"})
    assert cells(section.table, "Values citing it") == ["1"]
    section.table.selectRow(0)
    press(section, "Correct kind or date")
    dialog().details.kind.setText(DocumentKind.IMAGING)
    submit()
    assert cells(section.table, "Kind") == ["Imaging or function test"]
    for action, state in (("Withdraw", "Withdrawn"), ("Erase", "Erased")):
        press(section, action)
        assert "1 value cites it" in words(dialog())
        fill(dialog(), {"Reason": "Someone else's"})
        submit()
        tour.settle()
        assert cells(section.table, "Kind")[0].startswith(state)
        assert page.record.citing is None and page.beside.pane.view.paper.image is None
    assert "This document was" in page.beside.pane.view.paper.note


def test_locking_drops_the_page_and_signing_in_brings_it_back(window, page, file):
    page.record.document_wanted.emit(Citation(put(page), 2))
    drop(page, file("scan.png", picture()))
    views = page.beside.pane.view, dialog().view
    assert all(view.paper.image for view in views)
    window.lock()
    tour.settle()
    assert not any(view.paper.image or view.pages for view in views) and page.record.citing is None
    sign_in(window, "lin", PASSWORD)
    tour.settle()
    assert all(view.paper.image for view in views) and page.record.citing == Citation(1, 2)


def test_leaving_the_candidate_drops_the_page(page, desk):
    page.record.document_wanted.emit(Citation(put(page), 1))
    tour.settle()
    view = page.beside.pane.view
    desk.go_to("worklist")
    assert (view.pages, view.paper.image) == (0, None)


@pytest.mark.parametrize("allowed", [False, True])
def test_a_monitor_sees_a_page_or_is_told_why_not_and_cites_nothing(window, page, desk, file, allowed):
    put(page)
    desk.workspace.users.add("monitor", "Mo", [Role.MONITOR], "temporary", [LUPUS])
    desk.workspace.settings.set_monitors_open_documents(allowed)
    window.switch_user()
    workspace = Workspace.open(desk.workspace.folder, "monitor", "temporary")
    workspace.users.change_password("temporary", PASSWORD)
    window.enter(workspace)
    window.desk.open_candidate(page.record.attempt_id)
    theirs = window.desk.candidate
    section = listing(theirs)
    section.table.selectRow(0)
    assert offered(section) <= {"Show"} and section.view.isEnabled() == allowed
    assert ("may not open documents" in section.problem.text()) != allowed
    QTest.keyClick(section.table, Qt.Key.Key_Return)
    tour.settle()
    paper = theirs.beside.pane.view.paper
    assert (paper.image is not None, "does not let monitors" in paper.note) == (allowed, not allowed)
    assert theirs.record.citing is None
    drop(theirs, file("scan.png", picture()))
    assert dialog() is None and "may not attach" in theirs.notices.problem.text()


@pytest.mark.parametrize(("text", "is_doubted"), [("Name: TEST, Pat", False), ("Name: Pat Testa", True)])
def test_a_text_that_does_not_name_the_candidate_is_pointed_out(page, file, text, is_doubted):
    drop(page, file("letter.pdf", typed_pdf(text)))
    assert ("Check whose it is" in dialog().warning.text()) == is_doubted


def test_a_scanned_report_leads_to_the_grid(page, file):
    drop(page, file("scan.png", picture()))
    answer()
    assert keyboard.focus_name() == "Date collected" and page.record.citing == Citation(1, 1)


@pytest.mark.parametrize("action", ["Withdraw", "Erase"])
def test_someone_elses_document_can_take_its_values_with_it(page, action):
    put(page)
    add(page, "creatinine", {**CREATININE, "cites": "1:1"})
    add(page, "dialysis", {"value": "no", "cites": "1:2"})
    add(page, "sex", "female")
    press(listing(page), action)
    dialog().with_values.click()
    fill(dialog(), {"Reason": "Someone else's"})
    submit()
    tour.settle()
    assert [entry.key for entry in page.record.view.entries] == ["sex"]
    assert not page.record.documents[0].is_readable


def test_a_value_says_that_its_document_is_gone(page):
    add(page, "creatinine", {**CREATININE, "cites": f"{put(page)}:1"})
    field = at(page, "creatinine")
    page.record.workspace.documents.withdraw(page.record.attempt_id, 1, "A blurred copy")
    tour.settle()
    assert [each.text() for each in field.findChildren(QPushButton) if each.isVisible() and "Doc." in each.text()] == [
        "Doc. 1 is gone"
    ]


def test_an_unsent_query_outlasts_leaving_the_candidate_and_holds_up_quitting(page, desk):
    workspace, attempt = desk.workspace, page.record.attempt_id
    workspace.users.change("lin", name="Lin Mei", roles=list(Role), trials=[LUPUS])
    workspace.facts.add(attempt, "sex", "female")
    entry = workspace.facts.add(attempt, "creatinine", CREATININE)
    desk.open_field(attempt, f"entry:{entry}", "screening")
    desk.candidate.verification.detail.start_writing()
    keyboard.type_keys("Is it 17?")
    desk.go_to("worklist")
    assert desk.holds_unsaved_typing()
    desk.open_field(attempt, "entry:", "screening")
    panel = desk.candidate.verification
    assert (panel.table.current().entry_id, panel.detail.message.text()) == (entry, "Is it 17?")
    assert "Not sent" in cells(panel.table, "State")
    panel.detail.send.click()
    assert panel.table.current().state == "queried" and not desk.holds_unsaved_typing()
