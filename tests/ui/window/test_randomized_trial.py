"""A drug trial with screening, randomization and a first dose, taken through the window to its log, flow and SDTM.

Everything is done with the keyboard. Wherever the story stops to look, nothing on show may mention a CAR-T procedure.
"""

import csv
import json
import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLabel, QLineEdit, QTabBar, QWidget

from tests.pdf_text import text_of
from tests.randomized_trial import TRIAL, start_trial
from tests.ui.candidate.clinic import Clinic, fill, press, tab_to, type_keys, type_over
from tests.ui.candidate.test_journeys import CONTROL, consent, go_to_section, mark_done, next_day, printed, refer, sign
from tests.ui.window import driving
from tests.ui.window.driving import cells, choose_file, dialog

CAR_T_WORDS = re.compile(r"aphere[sz]|lymphodeplet|infus|manufactur|CAR.?T\b", re.IGNORECASE)


def assert_no_car_t(text, where):
    found = CAR_T_WORDS.search(text)
    assert not found, f"{where}: …{text[max(found.start() - 60, 0) : found.end() + 60]}…"


def texts_of(widget):
    """All that can be read in it, also by pointing at something, opening a list or using a screen reader."""
    for each in [widget, *widget.findChildren(QWidget)]:
        if not each.isVisible():
            continue
        yield from (each.toolTip(), each.accessibleName(), each.accessibleDescription())
        if isinstance(each, QLabel | QAbstractButton | QLineEdit):
            yield each.text()
        elif isinstance(each, QTabBar):
            yield from map(each.tabText, range(each.count()))
        elif isinstance(each, QComboBox) and each.accessibleName() != "Trial":  # The site has CAR-T trials as well.
            yield from map(each.itemText, range(each.count()))
        elif isinstance(each, QAbstractItemView):
            model = each.model()
            for column in range(len(getattr(each, "columns", [None]))):
                yield str(model.headerData(column, Qt.Orientation.Horizontal))
                yield from (str(model.index(row, column).data()) for row in range(model.rowCount()))


class Story:
    def __init__(self, qtbot, window, clinic, folder):
        self.qtbot, self.window, self.clinic, self.folder = qtbot, window, clinic, folder

    def look(self, name):
        self.qtbot.wait(1)
        assert_no_car_t(shown := "\n".join(texts_of(dialog() or self.window)), name)
        assert "first_dose" not in shown.lower(), f"{name} shows a step's key in place of its label"

    def turn_to(self, day):
        next_day(self.window, self.clinic, day)

    def open(self, number):
        press(Qt.Key.Key_F, CONTROL)
        type_over(f"{number}\r")
        return self.window.desk.candidate

    def go_to(self, section):
        self.window.desk.bar.buttons[section].click()
        return self.loaded()

    def loaded(self):
        page = self.window.desk.page
        self.qtbot.waitUntil(lambda: not (hasattr(page, "task") and page.task.is_running), timeout=30_000)
        return page

    def screen(self, ecog):
        page = refer(self.qtbot, self.window, TRIAL)
        self.look("a new referral")
        consent(page)
        fill(("Screening date", "t\rd"), ("Randomization date", "t+2\r"), ("First dose date", "t+6\r"))
        fill(("Date of birth", "1971-04-02\r"))
        tab_to("ECOG")
        type_keys(f"{ecog}\r")
        self.confirm_medications(page)
        return page

    def confirm_medications(self, page):
        go_to_section(page, "Medications")
        self.look("the medications")
        tab_to("Confirm the list is complete")
        type_keys(" ")

    def close(self, reason):
        press(Qt.Key.Key_R, CONTROL)
        self.look("closing")
        said = dialog().kind.text()
        type_keys(reason)
        tab_to("Date left")
        type_keys("t\r")
        assert dialog() is None
        return said

    def paper(self, name):
        text = printed(self.folder / f"{name}.pdf")
        assert_no_car_t(text, name)
        return text


@pytest.fixture
def story(qtbot, window, tmp_path):
    clinic = Clinic(tmp_path / "clinic")
    start_trial(clinic.workspace)
    window.enter(clinic.workspace)
    return Story(qtbot, window, clinic, tmp_path)


def three_are_screened(story):
    for _ in range(2):
        page = story.screen(ecog=1)
        assert page.verdict.summary.text() == "Eligible: 3 pass"
        assert [step.text() for step in page.header.strip.steps.values()] == [
            "Screening",
            "Randomization",
            "First dose",
        ]
        sign("Eligible")
        assert (page.header.stage.text(), page.header.leave.text()) == ("Screening", "Screen failure…")
    assert "Randomization" in story.paper("screening")
    for index in range(page.sections.count()):
        page.sections.setCurrentRow(index)
        story.look(f"section {index}")
    assert list(page.plan.boxes) == ["randomization", "first_dose"]
    for tab in (page.plan.last_doses, page.plan.expiries):
        page.plan.tabs.choose(tab.parentWidget().parentWidget().parentWidget())
        story.look("the plan")

    page = story.screen(ecog=3)
    assert page.verdict.summary.text().startswith("Ineligible")
    press(Qt.Key.Key_G, CONTROL)
    story.look("the decision")
    type_keys("\x1b")
    sign("Not eligible")
    assert "screen failure" in story.close("IN02")
    story.look("a screen failure")


def two_are_randomized(story):
    story.turn_to("2026-03-12")
    chase = story.go_to("chase")
    story.look("the chase list")
    assert cells(chase.table, "What").count("Randomization: confirm that it took place, or move it") == 2
    worklist = story.go_to("worklist")
    worklist.trial.choose(TRIAL)
    story.look("the worklist")
    assert cells(worklist.table, "Verdict") == ["Eligible for randomization"] * 2
    for number in ("001", "002"):
        page = story.open(number)
        assert page.record.checkpoint == "randomization"
        sign("Proceed")
        mark_done(page, "Randomization")
        assert (page.header.stage.text(), page.header.leave.text()) == ("Randomized", "Discontinuation…")
    story.look("randomized")
    assert "Randomization" in story.paper("randomization")


def one_leaves_and_one_is_dosed(story):
    story.turn_to("2026-03-16")
    story.open("002")
    assert "discontinuation" in story.close("Withdrew")
    page = story.open("001")
    assert page.record.checkpoint == "first_dose"
    story.confirm_medications(page)
    sign("Proceed")
    mark_done(page, "First dose")
    story.look("dosed")
    assert page.header.stage.text() == "Dosed" and page.header.leave.isHidden()
    assert page.record.view.open_flags == ()
    assert "First dose" in story.paper("first dose")
    page.dialogs.history()
    story.look("the history")
    dialog().reject()


def saved(story, page, button, name):
    driving.press(page, button)
    choose_file(path := story.folder / name)
    assert "Saved as" in page.message.text()
    text = text_of(path) if path.suffix == ".pdf" else path.read_text(encoding="utf-8-sig")
    assert_no_car_t(text, name)
    return text


def the_log_and_the_flow_count_them(story):
    page = story.go_to("log")
    page.trial.choose(TRIAL)
    story.loaded()
    story.look("the log")
    totals = " ".join(driving.words(page).split())
    assert "Screened 3 = In screening 0 + Screen failures 1 + Enrolled 2" in totals
    assert "Under way 0 + Discontinued 1 + Dosed 1" in totals
    rows = list(csv.DictReader(saved(story, page, "Sponsor's log", "log.csv").splitlines()))
    assert [(row["Stage"], row["Randomization"], row["First dose"]) for row in rows] == [
        ("Dosed", "2026-03-12", "2026-03-16"),
        ("Randomized", "2026-03-12", ""),
        ("Screening", "", ""),
    ]
    saved(story, page, "Sponsor's log", "log.pdf")
    assert "First dose" in saved(story, page, "Monitor's packet", "packet.pdf")
    for index in (4, 3, 2, 1):
        page.tabs.setCurrentIndex(index)
        story.loaded()
        story.look(page.tabs.tabText(index))
    counts = [button.accessibleName() for button in page.flow.chart.buttons]
    assert {"Consented and screened: 3", "Screen failures: 1", "Dosed: 1"} <= set(counts)
    assert {"Randomized: 2", "Enrolled: 2"} & set(counts) and "Discontinued before first dose: 1" in counts
    assert "before first dose" in saved(story, page, "Save as", "flow.pdf")
    return page


def sdtm(story, page):
    next(each for each in page.menu.actions() if each.text().startswith("SDTM")).trigger()
    driving.fill(dialog(), {"Folder": story.folder / "sdtm"})
    driving.press(dialog(), "Export")
    datasets = {}
    for path in (story.folder / "sdtm").iterdir():
        assert_no_car_t(text := path.read_text(encoding="utf-8"), path.name)
        content = json.loads(text)
        names = [column["name"] for column in content["columns"]]
        datasets[path.stem] = [dict(zip(names, row, strict=True)) for row in content["rows"]]
    return datasets


def test_from_referral_to_log_flow_and_sdtm(story):
    three_are_screened(story)
    two_are_randomized(story)
    one_leaves_and_one_is_dosed(story)
    datasets = sdtm(story, the_log_and_the_flow_count_them(story))
    assert [row["IETESTCD"] for row in datasets["ti"]] == ["IN01", "IN02", "EX01"]
    assert [(row["USUBJID"], row["IETESTCD"]) for row in datasets["ie"]] == [("RCT-1-S-003", "IN02")]
    assert [(row["SUBJID"], row["RFXSTDTC"], row["ARMNRS"]) for row in datasets["dm"]] == [
        ("S-001", "2026-03-16", ""),
        ("S-002", "", "ASSIGNED, NOT TREATED"),
        ("S-003", "", "SCREEN FAILURE"),
    ]
    events = [(row["USUBJID"][-3:], row["DSDECOD"], row["DSSTDTC"]) for row in datasets["ds"]]
    assert [event for event in events if event[1] not in ("INFORMED CONSENT OBTAINED", "ENTERED INTO TRIAL")] == [
        *(("001", "RANDOMIZED", "2026-03-12"), ("001", "COMPLETED", "2026-03-16")),
        *(("002", "RANDOMIZED", "2026-03-12"), ("002", "WITHDRAWAL BY SUBJECT", "2026-03-16")),
        ("003", "SCREEN FAILURE", "2026-03-10"),
    ]
    assert story.clinic.workspace.backups.verify().is_clean
    story.go_to("audit")
    story.look("the audit trail")
