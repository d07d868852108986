from datetime import timedelta

import pytest
from PySide6.QtWidgets import QAbstractButton

from screener.record.terms import AttemptStatus, ClosureKind
from tests.ui.window.driving import (
    LEUKEMIA,
    LUPUS,
    attempt_id,
    cells,
    dialog,
    enter,
    fill,
    offered,
    press,
    submit,
    words,
)


def view(desk, number):
    return desk.workspace.candidates.view(attempt_id(desk.workspace, number))


@pytest.fixture
def referred(desk, dialogs_of):
    desk.workspace.candidates.open_referral(LUPUS)
    return dialogs_of("SLE-001")


def test_consent_reconsent_and_correction(desk, referred):
    referred.consent()
    assert dialog().date.text() == ""
    fill(dialog(), {"Date signed": "t+1", "Form version": "1.0"})
    submit()
    assert "future" in dialog().error.text()
    fill(dialog(), {"Date signed": "t-9"})
    submit()
    referred.consent()
    fill(dialog(), {"Date signed": "t", "Form version": "2.0"})
    submit()
    assert "re-consent or a correction" in dialog().error.text()
    press(dialog(), "A re-consent")
    submit()
    referred.consent()
    dialog().purpose.choose(str(view(desk, "SLE-001").journey.consents[0].entry_id))
    fill(dialog(), {"Form version": "1.1"})
    submit()
    assert [each.form_version for each in view(desk, "SLE-001").journey.consents] == ["1.1", "2.0"]


def test_closing_says_what_it_will_be_and_offers_consent(desk, referred):
    desk.workspace.facts.add(attempt_id(desk.workspace, "SLE-001"), "dialysis", "yes")
    referred.close_attempt()
    closing = dialog()
    assert "pre-screen loss" in closing.kind.text()
    assert closing.reason.text() == ""
    press(closing, "Record consent")
    fill(dialog(), {"Date signed": "t", "Form version": "1"})
    submit()
    assert "screen failure" in closing.kind.text()
    fill(closing, {"Date left": "t"})
    closing.submit()
    assert closing.error.text() == "Choose one primary reason."
    closing.reason.setCurrentIndex(1)
    code = closing.reason.text()
    assert code in closing.failed.text()
    closing.submit()
    closure = view(desk, "SLE-001").closure
    assert (closure.kind, closure.reason.code) == (ClosureKind.SCREEN_FAILURE, code)


def test_other_needs_its_text_and_a_closure_can_be_taken_back(desk, referred):
    referred.close_attempt()
    dialog().reason.setText("other")
    fill(dialog(), {"Date left": "t"})
    submit()
    assert dialog().focusWidget() is dialog().note
    submit()
    assert "Note" in dialog().error.text()
    fill(dialog(), {"Note": "Moved abroad"})
    submit()
    assert view(desk, "SLE-001").closure.kind is ClosureKind.PRE_SCREEN_LOSS
    referred.reopen()
    fill(dialog(), {"Reason": "Wrong patient"})
    submit()
    assert view(desk, "SLE-001").status is AttemptStatus.OPEN


def test_voiding_needs_a_reason(desk, referred):
    referred.void()
    submit()
    assert view(desk, "SLE-001").status is AttemptStatus.OPEN
    fill(dialog(), {"Reason": "Opened twice"})
    submit()
    assert view(desk, "SLE-001").void_reason == "Opened twice"


def test_identity_and_its_history(desk, referred):
    for name in ("Ada", "Ada Li"):
        referred.identity()
        fill(dialog(), {"Name": name})
        submit()
    referred.history("identity")
    lines = dialog().lines
    assert cells(lines.table, "New") == ["Ada Li", "Ada"]
    lines.table.selectRow(0)
    assert "Old: Ada" in lines.detail.toPlainText()
    assert "UTC" in lines.detail.toPlainText()


def test_a_rescreen_takes_only_the_answers_that_were_ticked(practice, dialogs_of):
    dialogs_of("ALL-002").rescreen()
    submit()
    boxes = dialog().boxes
    assert len(boxes) > 1
    assert not any(box.isChecked() for box in boxes.values())
    boxes["sex"].click()
    submit()
    second = practice.candidate.record.view
    assert (second.number, second.attempt) == ("ALL-002", 2)
    assert [key for key in boxes if second.entries_of(key)] == ["sex"]


def test_another_trial_opens_even_if_no_answer_is_confirmed(practice, dialogs_of):
    dialogs_of("SLE-001").other_trial()
    submit()
    press(dialog(), "Later")
    assert practice.candidate.record.view.protocol.id == LEUKEMIA


def test_the_investigator_judges_then_signs(practice, dialogs_of):
    dialogs_of("SLE-002").decide("screening")
    page = dialog()
    assert not any(button.isChecked() for button in page.findChildren(QAbstractButton))
    assert words(page.evidence).index("For your judgment") < words(page.evidence).index("Pass (")
    assert "Eligible" not in offered(page)
    fill(page, {"Password": "practice"})
    press(page, "Not eligible")
    ((code, box),) = page.evidence.boxes.items()
    box.status.choose("pass")
    enter(box.reason)
    assert f"Reason for {code}" in box.error.text()
    box.reason.setText("Meets the 2019 criteria")
    enter(box.reason)
    assert view(practice, "SLE-002").decisions == ()
    press(page, "Eligible")
    assert "My decision is: Eligible" in words(page)
    fill(page, {"Password": "not it", "Note": "Seen in clinic"})
    page.submit()
    assert "password is wrong" in page.error.text()
    assert page.signature.note.text() == "Seen in clinic"
    fill(page, {"Password": "practice"})
    page.submit()
    (decision,) = view(practice, "SLE-002").decisions
    assert (decision.outcome, decision.in_ink, decision.note) == ("eligible", False, "Seen in clinic")


def judged(dialogs_of):
    dialogs_of("SLE-002").decide("screening")
    ((code, box),) = dialog().evidence.boxes.items()
    box.status.choose("pass")
    box.reason.setText("Meets the 2019 criteria")
    enter(box.reason)
    return dialog(), code


def test_a_judgment_is_withdrawn_with_a_reason_and_its_criterion_is_under_review_again(practice, dialogs_of):
    page, code = judged(dialogs_of)
    assert "Eligible" in offered(page)
    press(page, f"Withdraw the judgment of {code}")
    assert "signed again" not in words(dialog())
    submit()
    assert view(practice, "SLE-002").assessment()[code].judgment
    fill(dialog(), {"Reason": "Judged on the wrong letter"})
    submit()
    assert dialog() is page and "For your judgment (1)" in words(page)
    assert not offered(page) & {"Eligible", f"Withdraw the judgment of {code}"}
    assert practice.candidate.record.assessment[code].status == "review"
    history = practice.workspace.audit.history(attempt_id(practice.workspace, "SLE-002"))
    assert history[0].reason == "Judged on the wrong letter"


def test_withdrawing_a_judgment_supersedes_the_decision_that_rests_on_it(practice, dialogs_of):
    page, code = judged(dialogs_of)
    press(page, "Eligible")
    fill(page, {"Password": "practice"})
    submit()
    dialogs_of("SLE-002").decide("screening")
    press(dialog(), f"Withdraw the judgment of {code}")
    assert "has to be signed again" in words(dialog())
    fill(dialog(), {"Reason": "Judged on the wrong letter"})
    submit()
    assert view(practice, "SLE-002").decision_at("screening").is_superseded
    assert practice.candidate.header.strip.steps["screening"].state == "Superseded"


def test_a_coordinator_sees_a_judgment_but_cannot_withdraw_it(practice, dialogs_of):
    page, code = judged(dialogs_of)
    page.reject()
    practice.workspace.sign_in("coordinator", "practice")
    dialogs_of("SLE-002").decide("screening")
    assert "Judged (1)" in words(dialog())
    assert not any(code in name for name in offered(dialog()))


def test_a_failure_comes_first(practice, dialogs_of):
    practice.workspace.facts.add(attempt_id(practice.workspace, "SLE-002"), "other_protocol_barrier", "yes")
    entry = view(practice, "SLE-002").entries_of("dialysis")[0]
    practice.workspace.facts.correct(attempt_id(practice.workspace, "SLE-002"), entry.id, "yes", "Misread")
    dialogs_of("SLE-002").decide("screening")
    shown = words(dialog().evidence)
    assert shown.index("Failed (") < shown.index("For your judgment") < shown.index("Pass (")


def test_nothing_unseen_is_signed(practice, dialogs_of):
    dialogs_of("SLE-001").decide("screening")
    press(dialog(), "Eligible once washouts clear")
    fill(dialog(), {"Password": "practice"})
    entry = view(practice, "SLE-001").entries_of("dialysis")[0]
    practice.workspace.facts.correct(attempt_id(practice.workspace, "SLE-001"), entry.id, "yes", "Misread")
    submit()
    assert "changed this after it was shown" in dialog().error.text()
    assert dialog().verdict.text().startswith("Ineligible")
    assert view(practice, "SLE-001").decisions == ()


def test_a_coordinator_can_only_record_ink(practice, dialogs_of, clock):
    signed_on = practice.workspace.today
    clock.ahead = timedelta(days=1)
    practice.workspace.sign_in("coordinator", "practice")
    dialogs_of("SLE-002").decide("screening")
    page = dialog()
    assert page.evidence.boxes == {}
    assert not page.signature.password.isVisible()
    press(page, "Not eligible")
    page.signature.signer.setText("investigator")
    fill(page, {"Signed on": "t-1"})
    page.signature.signed_on.editingFinished.emit()
    assert page.as_of.day() == signed_on
    press(page, "Record ink signature")
    (decision,) = view(practice, "SLE-002").decisions
    assert (decision.in_ink, decision.signed_on, decision.recorded_by) == (True, signed_on, "coordinator")


def test_a_value_on_its_limit_comes_before_those_that_pass(desk, referred):
    desk.workspace.facts.add(attempt_id(desk.workspace, "SLE-001"), "age", "70")
    referred.decide("screening")
    assert words(dialog().evidence).startswith("Exactly at a limit (1)\nIN02")
