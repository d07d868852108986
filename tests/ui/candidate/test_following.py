"""An open page follows what happens elsewhere, and keeps what is being typed."""

import pytest
from PySide6.QtWidgets import QApplication, QScrollArea

from criteria.authoring.yaml_edits import with_value
from criteria.base.statuses import Status
from tests.criteria.small_protocol import source
from tests.screener.test_protocols import add_trial, age_limit, amend
from tests.ui.candidate.clinic import B_ALL, LUPUS, focus_name, save_row, shown_codes, tab_to, type_keys
from tests.ui.candidate.test_page import CREATININE, add, at, saved, status


@pytest.fixture
def other(clinic):
    with clinic.another_copy() as other:
        yield other


def test_the_form_criteria_and_header_follow_another_copy(open_page, other, qtbot):
    page = open_page(B_ALL)
    attempt = page.record.attempt_id
    row = at(page, "ast")
    type_keys("3")
    other.facts.add(attempt, "creatinine", CREATININE)
    other.facts.add(attempt, "prior_car_t", "yes")
    other.milestones.set(attempt, "apheresis", "2026-03-20", planned=True)
    page.commit_pending()  # A write of this copy must not use up the news.
    qtbot.waitUntil(lambda: page.verdict.summary.text().startswith("Ineligible"))
    assert shown_codes(page)[0] == "EX03"
    assert page.header.strip.steps["apheresis"].when == "Planned 20-Mar-2026"
    assert len(page.form.field("creatinine").lines) == 1
    type_keys("1")
    assert row.input.texts() == {"value": "31"} and saved(page, "ast") == []


def test_an_answer_is_followed_by_one_refresh_and_a_change_elsewhere_by_another(open_page, other, qtbot):
    page, refreshes = open_page(B_ALL), []
    at(page, "prior_car_t")
    page.record.reloaded.connect(refreshes.append)
    type_keys("n")
    page.follow()
    assert len(refreshes) == 1
    other.facts.add(page.record.attempt_id, "creatinine", CREATININE)
    qtbot.waitUntil(lambda: len(refreshes) == 2)


def test_the_form_and_the_criteria_stay_scrolled_where_they_were(open_page, other, qtbot):
    page = open_page(B_ALL)
    page.resize(1366, 500)
    at(page, "creatinine")
    bars = [part.findChild(QScrollArea).verticalScrollBar() for part in (page.form.current, page.criteria)]
    qtbot.waitUntil(lambda: len(page.criteria.lines) > 9 and all(bar.maximum() > 150 for bar in bars))
    qtbot.wait(1)
    for bar in bars:
        bar.triggerAction(bar.SliderAction.SliderPageStepAdd)
    scrolled, name = [bar.value() for bar in bars], focus_name()
    other.milestones.set(page.record.attempt_id, "apheresis", "2026-03-20", planned=True)
    qtbot.waitUntil(lambda: "20-Mar" in page.header.strip.steps["apheresis"].when)
    qtbot.wait(1)
    assert ([bar.value() for bar in bars], focus_name()) == (scrolled, name) and all(scrolled)


def test_no_row_folds_under_the_user_for_a_change_made_elsewhere(open_page, other, qtbot):
    page = open_page(B_ALL)
    field = at(page, "ph_positive")
    other.facts.add(page.record.attempt_id, "ph_positive", "no")
    qtbot.waitUntil(lambda: field.input.text() == "no")
    assert page.form.field("t315i").isVisible()


def test_an_answer_saved_elsewhere_meanwhile_is_not_overwritten_by_leaving(open_page, other, qtbot):
    page = open_page(B_ALL)
    field = at(page, "ecog")
    type_keys("1")
    other.facts.add(page.record.attempt_id, "ecog", "3")
    qtbot.waitUntil(lambda: "Saved: 3" in field.detail.text())
    type_keys("\r")
    page.sections.setFocus()
    assert "changed this" in field.note.text() and field.input.text() == "1"
    assert [raw["value"] for raw in saved(page, "ecog")] == ["3"]


def test_an_amendment_leaves_the_user_where_they_were(open_page, other, qtbot):
    page = open_page(B_ALL)
    add(page, "birth_date", "1957-09-01")
    at(page, "creatinine")
    type_keys("71\ru\r\r81\r2026-03")
    amend(other, B_ALL, age_limit(70))
    qtbot.waitUntil(lambda: "v2" in page.header.trial.text())
    assert status(page, "IN02") is Status.PASS
    assert saved(page, "creatinine") == [] and focus_name() == "Creatinine: date collected"
    type_keys("-03")
    save_row()
    assert saved(page, "creatinine") == [CREATININE]


def test_a_checkpoint_that_an_amendment_adds_appears(open_page, other, qtbot):
    add_trial(other, source("not dialysis", checkpoints={"screening": ["IN01"]}))
    page = open_page("T1")
    assert list(page.header.strip.steps) == ["screening"]
    amend(other, "T1", lambda text: with_value(text, ("checkpoints", "infusion"), ["IN01"]))
    qtbot.waitUntil(lambda: list(page.header.strip.steps) == ["screening", "infusion"])


def test_a_settled_reading_and_midnight_are_followed(open_page, other, clinic, qtbot):
    page = open_page(LUPUS)
    add(page, "meets_acr_1997", "yes")
    add(page, "meets_eular_acr_2019", "no")
    other.protocols.settle_reading(LUPUS, "sle_classification", "eular_acr_2019", "The sponsor's letter")
    qtbot.waitUntil(lambda: status(page, "IN03") is Status.FAIL)
    clinic.turn_to("2026-03-11")
    qtbot.waitUntil(lambda: page.verdict.day.text() == "11-Mar-2026")


def test_a_row_being_typed_outlasts_a_closure_made_elsewhere(open_page, other, qtbot):
    page = open_page(LUPUS)
    at(page, "medications")
    type_keys("prednisone\r60")
    other.closures.close(page.record.attempt_id, "withdrew")
    qtbot.waitUntil(lambda: not page.header.leave.isVisible())
    assert page.commit_pending() and saved(page, "medications") == []
    other.closures.reopen(page.record.attempt_id, "The wrong candidate")
    qtbot.waitUntil(page.header.leave.isVisible)
    assert page.form.field("medications").input.texts() == {"order": "prednisone", "dose": "60"}


@pytest.mark.parametrize("button", ["sign", "print"])
def test_a_page_that_is_behind_shows_the_change_before_it_signs_or_prints(open_page, other, button):
    page = open_page(B_ALL)
    other.facts.add(page.record.attempt_id, "prior_car_t", "yes")
    getattr(page.header, button).click()
    page.follow()
    assert QApplication.activeModalWidget() is None
    assert page.verdict.summary.text().startswith("Ineligible") and "just changed" in page.notices.problem.text()
    getattr(page.header, button).click()
    assert QApplication.activeModalWidget() is not None
    QApplication.activeModalWidget().reject()


def test_the_plan_follows_and_keeps_the_date_being_typed(open_page, other, qtbot):
    page = open_page(LUPUS)
    page.sections.setCurrentRow(page.sections.count() - 1)
    box = page.plan.boxes["apheresis"]
    tab_to("Date to try for Apheresis")
    type_keys("2026-04")
    other.milestones.set(page.record.attempt_id, "apheresis", "2026-03-20", planned=True)
    qtbot.waitUntil(lambda: box.state.text() == "Planned")
    assert box.editor.text() == "2026-04"
