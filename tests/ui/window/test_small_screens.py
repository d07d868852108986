"""Every page and dialog fits a full-HD screen at 150% and at 200%."""

import pytest
from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QLabel, QPushButton, QScrollArea

from screener.accounts.roles import Role
from tests.ui.candidate import clinic as keyboard
from tests.ui.window import tour
from tests.ui.window.driving import LUPUS, dialog
from ui.kit.widgets.text import ElidedLabel
from ui.printing.preview import PrintedPages

# What a task bar leaves, and a title bar leaves of that.
TASK_BAR, TITLE_BAR = QSize(0, 48), QSize(0, 24)
AT_150, AT_200 = QSize(1280, 720), QSize(960, 540)


def misfits(window, room):
    front = dialog() or window
    if front.size().boundedTo(room) != front.size():
        yield f"it is {front.width()} × {front.height()}"
    for area in front.findChildren(QScrollArea):
        if area.isVisible() and not isinstance(area, PrintedPages) and (beyond := area.horizontalScrollBar().maximum()):
            yield f"{beyond} pixels lie beyond the right edge"
    if beyond := window.centralWidget().verticalScrollBar().maximum():
        yield f"{beyond} pixels lie below the window"
    for each in (*front.findChildren(QLabel), *front.findChildren(QPushButton)):
        gives_way = each.property("wordWrap") or isinstance(each, ElidedLabel)
        if each.isVisible() and each.text() and not gives_way and each.width() < each.minimumSizeHint().width():
            yield f"“{each.text()}” is cut short"


def is_in_view(widget):
    return widget.isVisible() and widget.visibleRegion().contains(widget.rect().center())


@pytest.fixture
def put_on(window, monkeypatch):
    def put_on(screen):
        monkeypatch.setattr(QScreen, "availableGeometry", lambda _: QRect(QPoint(), screen - TASK_BAR))
        window.resize(screen - TASK_BAR - TITLE_BAR)
        tour.settle()
        return screen - TASK_BAR - TITLE_BAR

    return put_on


@pytest.fixture
def page(put_on, desk):
    put_on(AT_200)
    desk.open_candidate(desk.workspace.candidates.open_referral(LUPUS))
    tour.settle()
    return desk.candidate


@pytest.mark.parametrize("screen", [AT_150, AT_200], ids=["150%", "200%"])
@pytest.mark.parametrize("walk", tour.WALKS, ids=lambda walk: walk.__name__)
def test_nothing_is_cut_off(request, window, put_on, screen, walk):
    room = put_on(screen)
    if walk is not tour.entrance:
        request.getfixturevalue("practice")
    assert [f"{stop}: {misfit}" for stop in walk(window) for misfit in misfits(window, room)] == []


def test_the_form_and_the_criteria_take_turns_and_nothing_typed_is_lost(page, put_on):
    page.go_to("birth_date", "screening")
    keyboard.type_keys("4 mar 1990")
    assert not page.criteria.isVisible()
    keyboard.press(Qt.Key.Key_F6)
    assert not page.form.isVisible() and keyboard.focus_name().startswith("IN01")
    assert str(page.record.entries(page.form.field("birth_date").fact)[0].item.value) == "04-Mar-1990"
    keyboard.type_keys("\r")
    assert not page.criteria.isVisible() and page.form.field("consent").has_focus and is_in_view(keyboard.focused())
    page.turn.click()
    put_on(AT_150)
    assert page.form.isVisible() and page.criteria.isVisible() and not page.turn.isVisible()


def test_dates_can_be_tried_and_applied_from_the_plans_first_tab(page):
    page.sections.setCurrentRow(page.sections.count() - 1)
    page.sections.setFocus()
    keyboard.type_keys("\r")
    keyboard.tab_to("Date to try for Apheresis")
    keyboard.type_keys("t+30\r")
    keyboard.tab_to("Apply these dates")
    assert is_in_view(keyboard.focused())
    keyboard.type_keys("\r")
    assert (page.record.view.journey.milestones["apheresis"].date.first - page.record.view.today).days == 30


def test_the_worklist_gives_up_its_lesser_columns_to_show_what_blocks(put_on, practice):
    table = practice.page.table
    for screen, hidden in ((AT_200, {"Trial", "Stage"}), (AT_150, set())):
        put_on(screen)
        left_out = {each.title for place, each in enumerate(table.columns) if table.isColumnHidden(place)}
        assert left_out <= hidden and table.horizontalScrollBar().maximum() == 0


def test_the_lists_keep_room_for_their_last_column(put_on, practice):
    put_on(AT_200)
    practice.go_to("chase")
    tour.settle()
    chase = practice.page.table
    assert chase.columnWidth(len(chase.columns) - 1) >= 260 and chase.horizontalScrollBar().maximum() == 0
    practice.go_to("log")
    practice.page.trial.choose(LUPUS)
    tour.settle()
    log = practice.page.screening.table
    assert log.rows and log.horizontalScrollBar().maximum() == 0


def test_a_query_can_be_read_and_answered_on_the_smallest_screen(window, page, put_on):
    workspace, attempt = page.record.workspace, page.record.attempt_id
    workspace.users.change("lin", name="Lin Mei", roles=list(Role), trials=[LUPUS])
    query = workspace.monitoring.query_value(attempt, workspace.facts.add(attempt, "sex", "female"), "Where? " * 200)
    page.refresh()
    page.go_to(f"query:{query}", "screening")
    assert list(misfits(window, put_on(AT_200))) == [] and is_in_view(keyboard.focused())


def test_the_keys_scroll_the_plans_views(page):
    page.sections.setCurrentRow(page.sections.count() - 1)
    page.sections.setFocus()
    keyboard.tab_to("Views of the plan")
    keyboard.press(Qt.Key.Key_Right)
    keyboard.tab_to("Timeline")
    keyboard.press(Qt.Key.Key_PageDown)
    assert keyboard.focused().verticalScrollBar().value() > 0


def test_the_last_doses_show_a_drugs_whole_name(page):
    page.go_to("medications", "screening")
    keyboard.type_keys("mycophenolate\r2025\ro\r")
    page.sections.setCurrentRow(page.sections.count() - 1)
    page.plan.tabs.choose(page.plan.last_doses.parent().parent().parent())
    tour.settle()
    (drug,) = [each for each in page.plan.last_doses.findChildren(QLabel) if each.text() == "Mycophenolate"]
    assert drug.isVisible() and drug.minimumWidth() >= drug.fontMetrics().horizontalAdvance(drug.text())


def test_what_verifying_finds_comes_into_view(put_on, practice):
    put_on(AT_200)
    practice.go_to("backup")
    for button in (practice.page.now_button, practice.page.verify_button):
        button.setFocus()
        button.click()
        tour.settle()
    assert "intact" in practice.page.verify_outcome.text() and is_in_view(practice.page.verify_outcome)


def test_on_a_screen_that_is_smaller_still_tab_brings_each_control_into_view(window, put_on, desk):
    room = put_on(QSize(683, 384))
    desk.go_to("accounts")
    keyboard.tab_to("Add an account")
    assert window.size() == room and is_in_view(keyboard.focused())
    keyboard.type_keys("\r")
    for name in ("Type it again", "Save", "Full name"):
        keyboard.tab_to(name)
        assert is_in_view(keyboard.focused())
    assert dialog().height() <= room.height()


def test_a_dialog_grows_with_what_it_has_to_show(put_on, desk):
    put_on(AT_150)
    desk.page.refer.click()
    opened = dialog()
    opened.intro.setText("Something long. " * 40)
    tour.settle()
    assert opened.findChild(QScrollArea).verticalScrollBar().maximum() == 0


def test_a_line_that_is_too_long_ends_in_an_ellipsis(qtbot):
    label = ElidedLabel("Maria del Carmen Fernández de la Torre")
    qtbot.addWidget(label)
    label.adjustSize()
    assert label.shown_text() == label.text()
    label.resize(label.width() // 2, label.height())
    assert label.shown_text().startswith("Maria") and label.shown_text().endswith("…")
