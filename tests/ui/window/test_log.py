import csv
import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from tests import randomized_trial
from tests.pdf_text import text_of
from tests.screener.test_log import randomized
from tests.ui.window.driving import (
    LEUKEMIA,
    LUPUS,
    attempt_id,
    cells,
    choose_file,
    control,
    dialog,
    enter,
    fill,
    offered,
    press,
    words,
)


@pytest.fixture
def loaded(qtbot, practice):
    def wait():
        qtbot.waitUntil(lambda: not practice.page.task.is_running)
        return practice.page

    return wait


@pytest.fixture
def page(practice, loaded):
    practice.go_to("log")
    assert loaded().trial.value == LEUKEMIA
    return practice.page


def subjects(path):
    return [row["Subject ID"] for row in csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines())]


def from_menu(page, text):
    (action,) = (each for each in page.menu.actions() if each.text().startswith(text) and each.isVisible())
    action.trigger()


def test_the_sponsors_log_is_whole_whatever_is_filtered_and_save_as_is_what_is_shown(qtbot, page, tmp_path):
    assert "Screened 3 = In screening 2 + Screen failures 1 + Enrolled 0" in " ".join(words(page).split())
    fill(page, {"Search": "blasts"})
    qtbot.waitUntil(lambda: cells(page.screening.table, "Subject ID") == ["ALL-002"])
    for button, expected in (("Sponsor's log", ["ALL-001", "ALL-002", "ALL-003"]), ("Save as", ["ALL-002"])):
        press(page, button)
        assert dialog().nameFilters() == ["Excel workbook (*.xlsx)", "PDF (*.pdf)", "CSV (*.csv)"]
        choose_file(tmp_path / f"{button}.csv")
        assert subjects(tmp_path / f"{button}.csv") == expected
        assert "Saved as" in page.message.text()
    press(page, "Sponsor's log")
    QTest.keyClick(dialog().findChild(QComboBox, "fileTypeCombo"), Qt.Key.Key_Down)
    choose_file(tmp_path / "weekly")
    assert "ALL-003" in text_of(tmp_path / "weekly.pdf")
    press(page, "Print")
    assert dialog().windowTitle() == "Screening log (extract)"


def test_a_count_opens_its_rows_from_the_keyboard_and_a_row_its_candidate(qtbot, window, practice, page):
    window.activateWindow()
    page.tabs.setCurrentIndex(1)
    page.flow.print_button.setFocus()
    qtbot.waitUntil(page.flow.print_button.hasFocus)
    reached = []
    for _ in page.flow.chart.buttons:
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.append(QApplication.focusWidget().accessibleName())
    assert reached[1:] == [
        *("Consented and screened: 3", "Still in screening: 2"),
        *("Screen failures: 1", "Screen failures · Blasts below 5%: 1"),
    ]
    enter(QApplication.focusWidget())
    assert cells(page.screening.table, "Subject ID") == ["ALL-002"] and page.screening.table.hasFocus()
    enter(page.screening.table)
    assert "ALL-002" in words(practice.candidate)


def test_a_bar_of_pre_screen_losses_opens_the_pre_screening_log(practice, page, loaded):
    practice.workspace.closures.close(attempt_id(practice.workspace, "SLE-003"), "lost_contact")
    page.trial.choose(LUPUS)
    loaded().tabs.setCurrentIndex(2)
    QTest.mouseClick(control(page, "Pre-screen losses · Lost contact: 1", QAbstractButton), Qt.MouseButton.LeftButton)
    assert page.pre_screening.isVisible() and cells(page.pre_screening.table, "Number") == ["SLE-003"]
    press(page, "Show all")
    assert len(page.pre_screening.table.rows) == 3


def test_a_cut_off_shows_the_past_and_a_bad_one_stops_every_export(page, loaded):
    fill(page, {"Cut-off": "t-30"})
    enter(page.cut_off)
    assert "Nobody yet" in words(loaded()) and "by the end of" in page.subtitle.text()
    fill(page, {"Cut-off": "03/04/26"})
    press(page, "Sponsor's log")
    assert dialog() is None and "Cut-off" in page.message.text() and page.cut_off.text() == "03/04/26"


def test_the_packet_takes_one_action(page, tmp_path):
    press(page, "Monitor's packet")
    choose_file(tmp_path / "packet.pdf")
    assert "Saved as" in page.message.text()
    text = text_of(tmp_path / "packet.pdf")
    assert "Eligibility summary · ALL-002" in text and "History · ALL-003" in text and "Practice Patient" not in text


def test_the_other_exports_are_in_the_menu(page, tmp_path):
    from_menu(page, "SDTM")
    fill(dialog(), {"Folder": tmp_path / "sdtm", "Country": "China"})
    press(dialog(), "Export")
    assert "three letters" in words(dialog())
    fill(dialog(), {"Country": "CHN"})
    press(dialog(), "Export")
    assert len(list((tmp_path / "sdtm").iterdir())) == 4
    from_menu(page, "Everything")
    press(dialog(), "Choose a file")
    choose_file(tmp_path / "all.json")
    assert len(json.loads((tmp_path / "all.json").read_text(encoding="utf-8"))["attempts"]) == 6
    from_menu(page, "Packet of recent")
    fill(dialog(), {"Last visit": "t-7"})
    press(dialog(), "Choose a file")
    choose_file(tmp_path / "recent.pdf")
    assert "changed on or after" in text_of(tmp_path / "recent.pdf")


def test_the_code_list_is_only_for_those_who_may_see_names(practice, page, loaded):
    page.tabs.setCurrentIndex(4)
    assert "Practice Patient D" in cells(loaded().codes.table, "Name")
    practice.workspace.sign_in("monitor", "practice")
    page.refresh()
    assert not loaded().tabs.isTabVisible(4) and not page.codes.isVisible() and not page.codes.table.rows
    assert "Monitor's packet" in offered(page)


def test_the_filters_and_the_flow_follow_the_trials_pathway(practice, page, loaded):
    randomized_trial.start_trial(practice.workspace)
    randomized(practice.workspace)
    attempt = randomized(practice.workspace)
    practice.workspace.milestones.set(attempt, "randomization", practice.workspace.today, planned=False)
    page.refresh()
    page.trial.choose(randomized_trial.TRIAL)
    stage, status = loaded().screening.filters
    assert [stage.itemText(each) for each in range(stage.count())] == ["Any stage", "Screening", "Randomized", "Dosed"]
    assert status.itemText(status.count() - 1) == "Dosed"
    stage.choose("randomization")
    assert cells(page.screening.table, "Stage") == ["Randomized"]
    page.tabs.setCurrentIndex(1)
    assert "Awaiting first dose: 1" in [button.accessibleName() for button in page.flow.chart.buttons]
    page.trial.choose(LEUKEMIA)
    assert len(loaded().screening.table.rows) == 3 and stage.value == ""


def test_a_change_elsewhere_leaves_a_half_typed_cut_off_and_the_search_alone(qtbot, practice, page, loaded):
    fill(page, {"Search": "withdrew"})
    page.cut_off.setText("03/0")
    practice.workspace.closures.close(attempt_id(practice.workspace, "ALL-001"), "withdrew")
    qtbot.waitUntil(lambda: cells(page.screening.table, "Subject ID") == ["ALL-001"])
    assert (page.cut_off.text(), page.message.text()) == ("03/0", "")
