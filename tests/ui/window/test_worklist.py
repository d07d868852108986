from datetime import timedelta

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from screener.workspace import Workspace
from tests.ui.window.driving import (
    LUPUS,
    PASSWORD,
    attempt_id,
    cells,
    choose_file,
    dialog,
    enter,
    fill,
    offered,
    press,
    sign_in,
    words,
)


def verdicts(page):
    return dict(zip(cells(page.table, "Number"), cells(page.table, "Verdict"), strict=True))


def test_a_referral_needs_a_trial_and_nothing_else(desk):
    press(desk, "New referral")
    enter(dialog().name)
    assert dialog().error.text() == "Choose the trial, with a click or with Space."
    dialog().trial.choose(LUPUS)
    enter(dialog().name)
    assert dialog() is None
    assert "SLE-001" in words(desk.candidate)
    press(desk, "Back")
    assert cells(desk.page.table, "Stage") == ["Pre-screening"]


def test_a_verdict_after_screening_names_its_checkpoint(practice):
    (signed,) = [each for each in practice.page.table.rows if each.name == "Practice Patient D"]
    assert verdicts(practice.page)[signed.number].endswith(" for apheresis")


def refer_again(desk):
    desk.workspace.candidates.open_referral(LUPUS, name="<b>Ada</b>", hospital_number="H-1")
    press(desk, "New referral")
    dialog().trial.choose(LUPUS)
    fill(dialog(), {"Hospital number": "H-1"})
    dialog().submit()
    assert "Another candidate has this hospital number" in dialog().error.text()
    assert "<b>Ada</b>" in words(dialog())


def test_a_duplicate_leads_to_the_first_record(desk):
    refer_again(desk)
    press(dialog(), "Open SLE-001")
    assert "SLE-001" in words(desk.candidate)
    assert len(desk.workspace.log.rows()) == 1


def test_a_duplicate_needs_a_deliberate_yes(desk):
    refer_again(desk)
    dialog().submit()
    assert len(desk.workspace.log.rows()) == 1
    press(dialog(), "This is a different person")
    dialog().submit()
    assert "SLE-002" in words(desk.candidate)


def test_filters_narrow_the_list(practice):
    page = practice.page
    page.trial.choose(LUPUS)
    assert {number[:3] for number in cells(page.table, "Number")} == {"SLE"}
    page.verdict.choose("review")
    assert set(cells(page.table, "Verdict")) == {"Needs review"}
    page.stage.choose("infused")
    assert "Nobody matches" in words(page)


def test_search_finds_someone_who_has_left_and_enter_opens_them(practice):
    page = practice.page
    assert "ALL-002" not in cells(page.table, "Number")
    QTest.keyClicks(page.search, "all-002")
    assert cells(page.table, "Verdict") == ["Closed"]
    enter(page.search)
    assert "ALL-002" in words(practice.candidate)


def test_a_row_opens_from_the_keyboard_and_stays_chosen(practice):
    table = practice.page.table
    table.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
    numbers = cells(table, "Number")
    assert numbers == sorted(numbers, reverse=True)
    table.selectRow(0)
    QTest.keyClick(table, Qt.Key.Key_Down)
    enter(table)
    assert numbers[1] in words(practice.candidate)
    press(practice, "Back")
    assert table.current().number == numbers[1]


def test_verdicts_follow_the_calendar(practice, clock):
    assert verdicts(practice.page)["SLE-002"] == "Needs review"
    clock.ahead = timedelta(days=40)
    practice.changes.look()
    assert verdicts(practice.page)["SLE-002"] == "Incomplete"


def test_another_copy_s_referral_appears(desk):
    with Workspace.open(desk.workspace.folder, "lin", PASSWORD) as other:
        other.candidates.open_referral(LUPUS)
    desk.changes.look()
    assert cells(desk.page.table, "Number") == ["SLE-001"]


def test_a_monitor_sees_no_names_and_is_offered_no_changes(window, practice):
    window.switch_user()
    sign_in(window, "monitor", "practice")
    assert not any(cells(window.desk.page.table, "Name"))
    assert not offered(window) & {"New referral", "Open a case file", "Accounts"}
    window.desk.go_to("backup")
    assert offered(window.desk.page) == {"Verify"}


def test_a_saved_case_file_opens_as_the_same_case(practice, dialogs_of, tmp_path):
    workspace, file = practice.workspace, tmp_path / "case.yaml"
    dialogs_of("SLE-001").save_case_file("screening")
    choose_file(file)
    assert workspace.audit.trail()[0].action == "exported"
    assert "Practice Patient" not in file.read_text(encoding="utf-8")
    practice.go_to("worklist")
    press(practice, "Open a case file")
    choose_file(file)
    dialog().submit()
    assert "no version of the consent form" in dialog().error.text()
    press(dialog(), "Go to the candidate")
    original = workspace.candidates.view(attempt_id(workspace, "SLE-001"))
    copy = practice.candidate.record.view
    assert copy.number != original.number
    assert copy.assessment().summary == original.assessment().summary


def test_a_bad_case_file_is_explained_and_opens_nothing(desk, tmp_path):
    (file := tmp_path / "bad.yaml").write_text(f"protocol: {LUPUS}\nfacts:\n  dialisis: no\n")
    desk.page.open_case_file(file)
    assert all(part in desk.page.message.text() for part in ("bad.yaml", "line 3", "dialysis"))
    assert desk.workspace.log.rows() == ()


def test_a_change_leaves_the_search_the_selection_and_the_scrolling_alone(qtbot, desk):
    with desk.workspace.transaction():
        attempts = [desk.workspace.candidates.open_referral(LUPUS) for _ in range(40)]
    desk.changes.look()
    table, bar = desk.page.table, desk.page.table.verticalScrollBar()
    qtbot.waitUntil(lambda: len(table.rows) == 40 and bar.maximum() > 0, timeout=30_000)
    fill(desk.page, {"Search": "SLE"})
    table.selectRow(1)
    bar.setValue(bar.maximum())
    before = table.current().attempt_id, bar.value(), desk.focusWidget()
    desk.workspace.candidates.identify(attempts[20], name="Ada", hospital_number="")
    qtbot.waitUntil(lambda: "Ada" in cells(table, "Name"))
    qtbot.wait(1)
    assert (table.current().attempt_id, bar.value(), desk.focusWidget()) == before and desk.page.search.text() == "SLE"
