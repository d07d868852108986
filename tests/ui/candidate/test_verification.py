"""A monitor works down a candidate's values, and a coordinator answers."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QPushButton

from criteria.base.citations import Citation
from screener.accounts.roles import Role
from screener.record.terms import DocumentKind
from tests.screener.clinic import b_all_case, enter, entry_id, lupus_case, result
from tests.screener.scans import picture
from tests.ui.candidate.clinic import B_ALL, LUPUS, PASSWORD, focus_name, press, type_keys
from tests.ui.window import tour
from tests.ui.window.driving import cells, dialog, offered, settle, submit, words

LIST = "Values and their sources"


@pytest.fixture
def monitor(clinic):
    clinic.workspace.users.add("mona", "Mona", [Role.MONITOR], "temporary", [B_ALL, LUPUS])
    with clinic.another_copy("mona", "temporary") as workspace:
        workspace.users.change_password("temporary", PASSWORD)
        yield workspace


@pytest.fixture
def attempt(clinic):
    return enter(clinic.workspace, b_all_case(), name="Li Na")


def open_list(page):
    (item,) = page.sections.findItems("Source verification", Qt.MatchFlag.MatchExactly)
    page.sections.setCurrentItem(item)
    page.sections.setFocus()
    type_keys("\r")
    assert focus_name() == LIST
    return page.verification


def choose(panel, subject):
    panel.table.selectRow(cells(panel.table, "Item").index(subject))


def test_one_key_checks_and_goes_on_and_another_takes_it_back(open_page, monitor, attempt):
    page = open_page(attempt, monitor)
    assert page.verification is None
    panel = open_list(page)
    type_keys("  ")
    held = QKeyEvent(QKeyEvent.Type.KeyPress, Qt.Key.Key_Space, Qt.KeyboardModifier.NoModifier, " ", True)
    QApplication.sendEvent(panel.table, held)
    assert cells(panel.table, "State")[:3] == ["Checked", "Checked", "Not checked"]
    assert panel.table.currentIndex().row() == 2 and panel.tally.text().startswith("2 of ")
    press(Qt.Key.Key_Up)
    assert "Checked by Mona, 10-Mar-2026 09:00" in words(panel).replace("\N{WORD JOINER}", "")
    press(Qt.Key.Key_Backspace)
    assert cells(panel.table, "State")[:2] == ["Checked", "Not checked"] and focus_name() == LIST


def test_a_value_that_changed_unseen_is_not_checked(clinic, open_page, monitor, attempt):
    panel = open_list(open_page(attempt, monitor))
    choose(panel, "ALT")
    alt = entry_id(monitor, attempt, "alt")
    clinic.workspace.facts.correct(attempt, alt, result("53", "U/L", high="40"))
    panel.detail.tick.click()
    assert "changed this after it was shown" in panel.detail.problem.text()
    assert (panel.table.current().value, panel.table.current().state) == ("53 U/L, ULN 40", "unchecked")


def test_a_query_is_raised_noticed_answered_and_closed(clinic, open_page, monitor, attempt):
    page = open_page(attempt, monitor)
    panel = open_list(page)
    choose(panel, "ALT")
    type_keys("qThe report says <b>53</b>\x1b")
    press(Qt.Key.Key_Down)
    assert panel.detail.message.text() == "", "It was meant for another value"
    press(Qt.Key.Key_Up)
    type_keys("q\r")
    assert (panel.table.current().state, focus_name()) == ("queried", LIST)
    page.close()
    clinic.workspace.closures.close(attempt, "withdrew")
    page = open_page(attempt)
    assert page.notices.queries.text() == "A monitor asks about ALT."
    page.notices.queries.button.click()
    assert offered(page.verification) == {"Answer", "Add the source"}
    assert "The report says <b>53</b>" in page.verification.detail.history.toPlainText()
    type_keys("Li Na has 35\r")
    assert page.notices.queries.isHidden()
    page.close()
    page = open_page(attempt, monitor)
    page.notices.queries.button.click()
    detail = page.verification.detail
    assert "[removed] has 35" in detail.history.toPlainText()
    detail.close_query.click()
    type_keys(" ")
    assert [line.state for line in page.verification.table.rows if line.subject == "ALT"] == ["checked"]


def test_a_criterion_is_queried_from_a_dialog(open_page, monitor, attempt):
    panel = open_list(open_page(attempt, monitor))
    panel.ask.click()
    dialog().question.setText("No virology report")
    dialog().question.setFocus()
    submit()
    assert dialog().error.text() == "Choose a criterion."
    dialog().criterion.choose("EX04")
    submit()
    assert panel.table.current().subject.startswith("EX04 ") and panel.table.current().state == "queried"


def test_choosing_a_value_opens_the_page_that_it_cites(qtbot, clinic, open_page, monitor, attempt):
    documents = clinic.workspace.documents
    number = documents.attach(attempt, "scan.tiff", picture(file_format="TIFF", pages=2), DocumentKind.LAB_REPORT, "t")
    documents.cite(attempt, entry_id(monitor, attempt, "alt"), Citation(number, 2))
    page = open_page(attempt)
    panel = open_list(page)
    choose(panel, "ALT")
    assert page.beside.pane.place == Citation(number, 2) and panel.isVisible() and focus_name() == LIST


def test_the_form_shows_ticks_and_leads_to_queries(clinic, open_page, monitor):
    attempt = enter(clinic.workspace, lupus_case())
    for key in ("creatinine", "dialysis", "medications", "consent"):
        monitor.monitoring.check(attempt, entry_id(monitor, attempt, key))
    monitor.monitoring.query_value(attempt, entry_id(monitor, attempt, "sex"), "Where?")
    page = open_page(attempt)

    def sign_of(key):
        page.go_to(key, "screening")
        field = page.form.field(key)
        return field.lines[entry_id(monitor, attempt, key)].sign if hasattr(field, "lines") else field.sign

    for key in ("creatinine", "dialysis", "medications", "consent"):
        assert "Checked against its source by Mona" in sign_of(key).toolTip(), key
    assert sign_of("ana").toolTip() == ""
    clinic.workspace.facts.correct(attempt, entry_id(monitor, attempt, "creatinine"), result("72", "umol/L"))
    settle()
    assert sign_of("creatinine").toolTip() == ""
    sign_of("sex").findChild(QPushButton).click()
    assert (page.verification.table.current().subject, focus_name()) == ("Sex", "Message")


def test_the_values_of_a_closed_attempt_are_given_their_sources_one_after_another(clinic, open_page, attempt):
    workspace = clinic.workspace
    workspace.decisions.sign(attempt, "screening", "eligible", PASSWORD)
    clinic.turn_to("2026-09-01")
    workspace.closures.close(attempt, "withdrew")
    number = workspace.documents.attach(attempt, "scan.png", picture(), DocumentKind.LETTER, "t")
    before = workspace.readiness.of_trial(B_ALL).gaps
    page = open_page(attempt)
    page.go_to(before[0].key, before[0].checkpoint)
    type_keys("\r")
    assert page.verification.detail.problem.text() == "Write where the value can be read."
    type_keys("Passport\rLetter\r")
    page.beside.open(Citation(number, 1))
    tour.settle()
    page.verification.detail.cite.click()
    assert [each for each in cells(page.verification.table, "Source") if each not in ("", "No source")] == [
        *("Consent form", "Passport", "Letter", "Document 1, page 1")
    ]
    assert len(workspace.readiness.of_trial(B_ALL).gaps) == len(before) - 3, "And the signature still stands"


def test_a_result_is_listed_with_its_flag_and_proper_unit(clinic, open_page, monitor):
    attempt = clinic.workspace.candidates.open_referral(B_ALL)
    clinic.workspace.facts.add(attempt, "platelets", result("90", "10^9/L", low="125"))
    panel = open_list(open_page(attempt, monitor))
    assert panel.table.model().index(0, 2).data() == "90 × 10⁹/L  ↓ Low"
    assert "90 × 10⁹/L, LLN 125 · ↓ Low" in panel.detail.title.text()
