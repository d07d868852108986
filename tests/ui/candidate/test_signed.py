"""What the page does once something has been signed, or has failed."""

from datetime import date

import pytest
from PySide6.QtWidgets import QApplication

from screener.record.terms import Outcome
from tests.screener.clinic import b_all_case, enter, result
from tests.ui.candidate.clinic import LUPUS, PASSWORD, type_keys, type_over
from tests.ui.candidate.test_page import at
from tests.ui.window.driving import dialog, fill, offered, press, submit, words


@pytest.fixture
def signed(clinic):
    attempt = enter(clinic.workspace, b_all_case())
    clinic.workspace.decisions.sign(attempt, "screening", Outcome.ELIGIBLE, PASSWORD)
    clinic.turn_to("2026-03-12")
    return attempt


def screening_decision(page):
    return page.record.view.decision_at("screening")


def test_a_contradiction_is_on_the_page_until_it_is_answered_with_the_password(clinic, open_page, signed):
    clinic.workspace.facts.add(signed, "hbsag", result("positive", day="2026-03-09"))
    page = open_page(signed)
    assert page.notices.flag.text().startswith("Contradicted: EX04 Hepatitis B (present).")
    assert "Contradicted" in page.header.strip.steps["screening"].accessibleDescription()
    assert offered(page.notices) == {"Sign again", "Answer with a note"}
    press(page.notices, "Answer with a note")
    assert "HBsAg: positive (09-Mar-2026)" in words(dialog()).replace("\u2060", "").replace("\u2011", "-")
    fill(dialog(), {"What you found": "Another patient's tube", "Password": "a guess"})
    submit()
    assert "password is wrong" in dialog().error.text()
    fill(dialog(), {"Password": PASSWORD})
    submit()
    page.show_checkpoint("screening")
    assert page.notices.isHidden()
    assert page.verdict.apart.text().startswith("Contradicted (EX04), answered: “Eligible” signed by Dr Lin")


def test_a_correction_warns_first_and_signing_again_shows_old_beside_new(clinic, open_page, signed):
    page = open_page(signed)
    page.show_checkpoint("screening")
    field = at(page, "prior_lines")
    type_over("3\r")
    assert "supersedes a signed decision" in field.note.text() and "“Eligible” at screening" in field.note.text()
    assert not screening_decision(page).is_superseded
    type_keys("Misread\r")
    assert screening_decision(page).is_superseded
    press(page.notices, "Sign again")
    shown = words(dialog()).replace("\u2060", "").replace("\u2011", "-")
    assert "Lines of therapy that failed\n2, 10-Mar-2026\n3, 10-Mar-2026" in shown
    dialog().signature.outcome.choose("eligible")
    fill(dialog(), {"Password": PASSWORD})
    submit()
    assert (screening_decision(page).caveat, screening_decision(page).as_of) == ("", date(2026, 3, 10))


def test_a_failure_is_closed_weeks_later_and_then_signed_and_printed(clinic, open_page):
    attempt = enter(clinic.workspace, b_all_case(marrow_blasts=result("3", "%")))
    clinic.turn_to("2026-04-25")
    page = open_page(attempt)
    page.record.look_at("screening", date(2026, 3, 12))
    press(page.header, "Screen failure")
    assert dialog().failed.text() == "Failed: IN07 Marrow blasts, as of 12-Mar-2026."
    dialog().reason.setText("IN07")
    fill(dialog(), {"Date left": "t"})
    submit()
    page = open_page(attempt)
    assert (page.record.as_of, page.record.assessment.verdict) == (date(2026, 3, 12), "ineligible")
    page.header.sign.click()
    dialog().signature.outcome.choose("not_eligible")
    fill(dialog(), {"Password": PASSWORD})
    submit()
    frozen = clinic.workspace.decisions.frozen(attempt, screening_decision(page).id)
    assert (frozen.snapshot.as_of, frozen.snapshot.verdict) == (date(2026, 3, 12), "ineligible")
    assert page.header.sign.isHidden()
    page.header.print.click()
    QApplication.processEvents()
    assert dialog().windowTitle().startswith("Eligibility summary")
    dialog().reject()


def test_a_word_that_is_spelled_out_answers_one_question_only(clinic, open_page):
    page = open_page(LUPUS)
    at(page, "active_cns_lupus")
    type_keys("none")
    assert [entry.key for entry in page.record.view.entries] == ["active_cns_lupus"]
    assert "One letter answers" in page.form.fields["severe_lupus_pneumonitis"].note.text()
