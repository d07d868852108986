"""A site that began with an earlier release meets Screener's revisions of its protocol."""

import pytest
from PySide6.QtWidgets import QAbstractButton

from screener.accounts.roles import Role
from tests.earlier_site import open_earlier_site
from tests.screener.clinic import add_user
from tests.screener.test_offers import with_gout
from tests.screener.test_protocols import amend
from tests.ui.window.driving import LUPUS, PASSWORD, control, dialog, fill, offered, press, words
from tests.ui.window.test_protocols import PATIENCE_MS, submit
from ui.kit import background


@pytest.fixture
def earlier(tmp_path):
    with open_earlier_site(tmp_path / "workspace") as opened:
        yield opened


def open_revisions(window, workspace):
    window.enter(workspace)
    background.finish_all()
    window.desk.go_to("protocols")
    press(window.desk.page, "See the revisions")
    return dialog()


def answer(name, choice):
    (group,) = (each for each in dialog().answers.values() if each.accessibleName() == name)
    control(group, choice, QAbstractButton).click()


def test_the_warning_leads_to_the_reasons_the_draft_and_the_new_version(window, earlier, qtbot):
    amend(earlier, LUPUS, with_gout)
    window.enter(earlier)
    background.finish_all()
    desk = window.desk
    assert "Screener has revised IN05 and EX04 of NCT05765006" in words(desk.warnings)
    press(desk.warnings, "See why")
    assert "revised IN05 and EX04" in words(desk.page) and "revised" not in words(desk.warnings)
    assert desk.page.trial.value == LUPUS
    assert "wrongly make a patient ineligible" in dialog().reader.toPlainText()
    submit()
    assert "Draft of NCT05765006, version 1.2" in desk.page.editor.title.text()
    press(desk.page, "Review and activate")
    qtbot.waitUntil(lambda: dialog().proposal is not None, timeout=PATIENCE_MS)
    fill(dialog(), {"Effective from": "t", "Reason": "Approved"})
    submit()
    criteria = earlier.protocols.get(LUPUS).criteria
    assert "EX14" in criteria and "given dose" in criteria["EX04"].rule_text
    assert "See the revisions" not in offered(desk.page)
    desk.go_to("worklist")
    assert "revised" not in words(desk.warnings)


def test_an_edited_criterion_needs_a_choice_and_a_declined_one_can_be_taken_later(window, earlier):
    amend(earlier, LUPUS, lambda text: text.replace("100 mg", "80 mg"))
    shown = open_revisions(window, earlier)
    assert "The site has edited this criterion" in shown.reader.toPlainText()
    shown.submit()
    assert "Choose what to do about EX04 High-dose steroid" in shown.error.text()
    for name in ("IN05 Stable regimen", "EX04 High-dose steroid"):
        answer(name, "Decline it")
    fill(shown, {"Reason for declining": "The sponsor says <b>80</b>"})
    submit()
    page = window.desk.page
    assert "The site declined" in words(page) and LUPUS not in earlier.amendments.drafts()

    press(page, "See the revisions")
    assert "Declined by Founder on 14-Apr-2026: The sponsor says <b>80</b>" in dialog().reader.toPlainText()
    answer("IN05 Stable regimen", "Take it")
    submit()
    draft = earlier.amendments.drafts()[LUPUS].text
    assert "[iv, im, sc]" in draft and ">= 80 mg" in draft


@pytest.mark.parametrize(
    ("role", "buttons"),
    [(Role.COORDINATOR, {"Take it", "Leave it for now", "Continue", "Cancel"}), (Role.MONITOR, {"Close"})],
)
def test_each_role_has_only_its_own_choices(window, earlier, role, buttons):
    add_user(earlier, "user", role, trials=[LUPUS])
    earlier.sign_in("user", PASSWORD)
    assert offered(open_revisions(window, earlier)) == buttons
