"""Keys that work across the window, and what it remembers."""

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication

from screener.store.folder import default_folder
from tests.ui.candidate import clinic as keyboard
from tests.ui.window.driving import LUPUS, dialog, fill, press, words
from ui.shell.main_window import MainWindow

CONTROL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def page(desk):
    desk.open_candidate(desk.workspace.candidates.open_referral(LUPUS, name="王小明", hospital_number="H-1001"))
    desk.candidate.go_to("birth_date", "screening")
    return desk.candidate


def test_a_referral_can_be_taken_in_the_middle_of_typing(qtbot, desk, page):
    attempt_id = page.record.attempt_id
    keyboard.type_keys("4 ma")
    keyboard.press(Qt.Key.Key_N, CONTROL)
    assert dialog().windowTitle() == "New referral"
    dialog().reject()
    desk.open_candidate(attempt_id)
    assert desk.candidate.form.field("birth_date").input.control.text() == "4 ma"


@pytest.mark.parametrize(("key", "modifier"), [(Qt.Key.Key_F, CONTROL), (Qt.Key.Key_Left, Qt.Modifier.ALT)])
def test_one_key_leads_back_to_the_search(desk, page, key, modifier):
    keyboard.press(key, Qt.KeyboardModifier(modifier.value))
    assert desk.candidate is None and keyboard.focus_name() == "Search"


@pytest.mark.parametrize(("key", "title"), [(Qt.Key.Key_G, "Screening decision"), (Qt.Key.Key_R, "Close")])
def test_signing_and_closing_have_keys_that_work_from_a_text_field(page, key, title):
    keyboard.press(key, CONTROL)
    assert dialog().windowTitle().startswith(title)


def test_enter_goes_on_through_a_form_and_complains_only_of_a_field_left_blank(window):
    window.show_entrance()
    keyboard.fill(("Site", "Ward 7\r"), ("Your full name", "Lin Mei\r"))
    assert window.entrance.error.text() == ""
    keyboard.fill(("Login", "\r"))
    assert window.entrance.error.text() == "Fill in “Login”."


def test_tab_reaches_the_chase_lists_print_button(practice, qtbot):
    practice.go_to("chase")
    qtbot.waitUntil(practice.page.print_button.isEnabled)
    keyboard.tab_to("Lock")
    keyboard.type_keys("\t")
    assert keyboard.focused() is practice.page.print_button


def test_a_page_first_opens_with_the_focus_on_its_list_and_later_where_it_was_left(desk):
    keyboard.focused()
    desk.go_to("accounts")
    assert keyboard.focused() is desk.page.table
    keyboard.tab_to("Change")
    desk.go_to("worklist")
    desk.go_to("accounts")
    assert keyboard.focus_name() == "Change"


def test_help_lists_the_keys(desk):
    next(action for action in desk.bar.help.menu().actions() if action.text() == "Keys").trigger()
    assert "F8\nNext thing needed" in words(dialog())


def test_an_administrator_erases_a_name_with_a_reason_and_never_by_enter(desk, page):
    page.header.other_actions()["Erase name and hospital number…"]()
    fill(dialog(), {"Reason": "The patient asked"})
    keyboard.type_keys("\r")
    assert dialog() is None and "王小明" in words(page)
    page.header.other_actions()["Erase name and hospital number…"]()
    fill(dialog(), {"Reason": "The patient asked"})
    press(dialog(), "Erase for good")
    assert "王小明" not in words(page) and "H-1001" not in words(page)
    assert desk.workspace.worklist.page(search="H-1001", everything=True).total == 0


def test_only_an_administrator_is_offered_erasing(practice):
    practice.workspace.sign_in("coordinator", "practice")
    practice.open_candidate(practice.page.table.rows[0].attempt_id)
    assert not any("Erase" in text for text in practice.candidate.header.other_actions())


def test_the_window_opens_as_it_was_left(qtbot, tmp_path):
    def opened():
        window = MainWindow(tmp_path / "workspace", tmp_path / "practice")
        qtbot.addWidget(window)
        window.show_fitted()
        return window

    first = opened()
    first.showNormal()
    first.resize(700, 500)
    QApplication.processEvents()
    first.close()
    assert opened().size() == QSize(700, 500)
    default_folder().with_name("window.ini").write_bytes(b"[General]\nwindow=\xff\x00nonsense")
    assert opened().isVisible()


def test_the_divider_stays_where_it_was_dragged(desk, page):
    QApplication.processEvents()
    before = page.criteria.width()
    page.panes.moveSplitter(page.panes.sizes()[0] - 60, 1)
    dragged = page.criteria.width()
    desk.open_candidate(page.record.attempt_id)
    QApplication.processEvents()
    assert desk.candidate.criteria.width() == dragged > before


def test_a_monitor_is_not_invited_to_type_or_to_search_by_name(practice):
    practice.workspace.sign_in("monitor", "practice")
    practice.refresh()
    assert practice.page.search.placeholderText() == "Search by number"
    practice.open_candidate(practice.page.table.rows[0].attempt_id)
    assert "Y, N or U" not in words(practice)
