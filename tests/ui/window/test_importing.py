import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication

from tests.screener.clinic import B_ALL
from tests.screener.importers.lists import as_csv, as_xlsx, referrals
from tests.screener.importers.reports import table

LIST = "id,screening,ecog,PS note\n001,2025-03-16,1,2\n002,2025-03-17,3,1\n"


def drop(qapp, widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    rest = (Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    qapp.sendEvent(widget, QDragEnterEvent(QPointF(5, 5), *rest))
    qapp.sendEvent(widget, QDropEvent(QPointF(5, 5), *rest))


def cells(table, column):
    return [table.model().index(row, column).data() for row in range(table.model().rowCount())]


def test_a_dropped_list_is_shown_as_a_grid_and_imported(qapp, qtbot, desk, settled, tmp_path):
    (tmp_path / "list.csv").write_text(LIST)
    drop(qapp, desk, tmp_path / "list.csv")
    dialog = settled()
    assert "Choose the trial" in dialog.message.text() and not dialog.import_button.isEnabled()
    dialog.trial.choose(B_ALL)
    grid = settled().tabs.candidates.grid
    assert cells(grid, 1) == ["Incomplete", "Ineligible"]
    assert cells(grid, [column.title for column in grid.columns].index("IN08"))[1].endswith("Not met")
    grid.selectRow(1)
    assert "above the limit" in dialog.tabs.candidates.reasons.rows[0].text
    assert not desk.workspace.worklist.page().rows
    dialog.import_button.click()
    assert cells(settled().tabs.candidates.grid, 2) == ["Is ALL-001", "Is ALL-002"]
    qtbot.waitUntil(lambda: len(desk.page.table.rows) == 2)
    assert not dialog.import_button.isEnabled()


def test_a_corrected_column_is_remembered(opened, settled):
    dialog = opened(LIST)
    columns = dialog.tabs.columns
    columns.table.select("psnote")
    columns.picker.box.setCurrentIndex(columns.picker.box.findData("dyspnea_grade"))
    columns.picker.box.activated.emit(columns.picker.box.currentIndex())
    settled().import_button.click()
    settled().take("id,PS note\n9,1\n")
    assert [each.target for each in settled().preview.reading.columns] == ["id", "dyspnea_grade"]


def test_nothing_is_imported_until_the_date_order_is_given(opened, settled):
    dialog = opened("id,screening\n1,03/04/2025\n2,2025-01-05\n")
    assert not dialog.import_button.isEnabled()
    dialog.questions.options["date_order"].choose("month_first")
    assert str(settled().preview.plans[0].row.case.as_of) == "2025-03-04" and dialog.import_button.isEnabled()


def test_pasted_results_reach_the_open_candidate(qtbot, desk, settled):
    attempt = desk.workspace.candidates.open_referral(B_ALL)
    desk.open_candidate(attempt)
    QGuiApplication.clipboard().setText(table("ALT,131,U/L,7-40,,", "SpO2,97,%,,,").replace(",", "\t"))
    desk.candidate.dialogs.import_results()
    settled().paste.click()
    dialog = settled()
    assert (
        cells(dialog.tabs.results.table, 0) == ["No date", "Not taken"]
        and "names no patient" in dialog.tabs.results.patient.text()
    )
    dialog.questions.confirmations["spo2_room_air"].setChecked(True)
    qtbot.keyClicks(settled().questions.results_date, "t\r")
    assert "Incomplete to Ineligible" in settled().tabs.results.verdict.text()
    assert not dialog.import_button.isEnabled()
    dialog.tabs.results.is_theirs.click()
    with qtbot.waitSignal(dialog.accepted):
        dialog.import_button.click()
    assert set(desk.workspace.candidates.view(attempt).case("screening", None).entries) == {"alt", "spo2_room_air"}


def test_results_that_name_nobody_ask_for_the_candidate(qtbot, desk, opened, settled):
    desk.workspace.candidates.open_referral(B_ALL)
    dialog = opened(table("ALT,35,U/L,7-40,2025-03-05,"))
    assert dialog.whose.search.isVisible() and not dialog.import_button.isEnabled()
    with qtbot.waitSignal(dialog.whose.picked):
        qtbot.keyClicks(dialog.whose.search, "all-001\r")
    settled().tabs.results.is_theirs.click()
    assert dialog.import_button.isEnabled()
    # Neither the preview nor the tick holds for another number.
    desk.workspace.candidates.open_referral(B_ALL)
    dialog.pick_again.click()
    assert not settled().import_button.isEnabled()
    qtbot.waitUntil(lambda: cells(dialog.whose.table, 0) == ["ALL-001", "ALL-002"])
    dialog.whose.table.selectRow(1)
    dialog.whose.choose.click()
    assert settled().preview.plans[0].attempt.number == "ALL-002" and not dialog.import_button.isEnabled()


def test_a_workbook_with_several_sheets_of_results_asks_which(qtbot, desk, settled, tmp_path):
    sheets = ([["Test", "Result", "Date"], ["HBsAg", each, "2025-03-05"]] for each in ("negative", "positive"))
    (tmp_path / "labs.xlsx").write_bytes(as_xlsx(*sheets))
    desk.open_candidate(desk.workspace.candidates.open_referral(B_ALL))
    desk.candidate.dialogs.import_results()
    settled().take(tmp_path / "labs.xlsx")
    dialog = settled()
    assert dialog.sheet.currentText() == "Choose a sheet…" and not dialog.import_button.isEnabled()
    for text in ("negative", "positive"):
        qtbot.keyClick(dialog.sheet, Qt.Key.Key_Down)
        assert [each.entry.text for each in settled().preview.reading.results] == [text]


def test_a_column_that_may_change_a_result_is_asked_about(opened, settled):
    dialog = opened("id,HBsAg,Flag,results date\n1,negative,WR,2025-03-05\n")
    assert not dialog.import_button.isEnabled()
    box = dialog.questions.column_boxes["flag"]
    box.activated.emit(box.findData("hbsag flag"))
    assert settled().preview.plans[0].row.case.entries["hbsag"][0].text == "equivocal"
    assert dialog.import_button.isEnabled() and not dialog.questions.isVisible()


@pytest.mark.parametrize(
    "stop", [lambda dialog: dialog.job.stop.click(), lambda dialog: dialog.hide() or dialog.show()]
)
def test_stopping_or_locking_midway_imports_nothing(desk, opened, settled, stop):
    dialog = opened(as_csv(referrals(150)))
    dialog.import_button.click()
    stop(dialog)
    assert "Nothing was imported" in settled().message.text() and dialog.import_button.isEnabled()
    assert not desk.workspace.worklist.page(everything=True).rows


def test_a_file_that_is_not_there_says_so(opened, tmp_path):
    assert "no such file" in opened(tmp_path / "gone.csv").message.text()
