from datetime import date

import pytest
from PySide6.QtCore import QPoint, Qt

from tests.planning_cases import LEUKEMIA, SCREENED, blank, eligible, prednisone
from ui.kit import theme
from ui.kit.widgets.panels import Banner
from ui.pages.plan.panel import PlanPanel

STOPPING = [prednisone(30, "2026-01-12", "2026-06-15", planned="yes")]
BOOKED = {"apheresis": "2026-06-22", "lymphodepletion": "2026-07-15", "infusion": "2026-07-20"}


@pytest.fixture
def open_panel(qtbot, site):
    def opened(case, *, may_write=True, as_of=None):
        attempt = site.admit(case)
        panel = PlanPanel(site.workspace, attempt, site.workspace.candidates.view(attempt).assessment())

        def refresh():
            view = site.workspace.candidates.view(attempt)
            panel.show_plan(view.assessment(as_of=as_of), may_write, view.revision)

        panel.save_ended.connect(refresh)
        qtbot.addWidget(panel)
        refresh()
        panel.resize(1100, 530)
        with qtbot.waitExposed(panel):
            panel.show()
        return panel, attempt

    return opened


def planned_dates(site, attempt):
    milestones = site.workspace.candidates.view(attempt).journey.milestones
    return {name: milestone.date.iso() for name, milestone in milestones.items() if milestone.planned}


def effects(panel):
    return [banner.text() for banner in panel.effects.findChildren(Banner) if not banner.isHidden()]


def type_date(qtbot, panel, milestone, text):
    editor = panel.boxes[milestone].editor
    editor.selectAll()
    qtbot.keyClick(editor, Qt.Key.Key_Delete)
    qtbot.keyClicks(editor, text)
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    qtbot.wait(1)


def test_it_tells_the_span_the_rule_the_last_dose_and_the_expiries(open_panel):
    panel, _ = open_panel(eligible(medications=STOPPING))
    assert "from 23-Jun-2026 to 06-Jul-2026, the last day for SLEDAI" in panel.span.text()
    assert panel.boxes["apheresis"].earliest.text().startswith("Too early. Earliest 23-Jun-2026. Set by EX07")
    texts, _, state = panel.last_doses.lines[0]
    assert (*texts, state) == (
        "14-Jun-2026",
        "Glucocorticoid above 20 mg (EX07)",
        "Prednisone",
        "Apheresis",
        "In the way",
    )
    assert panel.expiries.lines[0][0] == ("06-Jul-2026", "SLEDAI")
    assert not panel.apply_button.isVisible()


def test_a_date_tried_shows_at_once_and_is_saved_only_when_applied(qtbot, site, open_panel):
    panel, attempt = open_panel(eligible(medications=STOPPING))
    qtbot.keyClick(panel.boxes["apheresis"].editor, Qt.Key.Key_Up)
    assert effects(panel) == ["EX07 (Steroid before apheresis) clears."]
    type_date(qtbot, panel, "apheresis", "7 Jul 2026")
    assert effects(panel)[1] == "Expired by apheresis: SLEDAI."
    assert panel.last_doses.lines[0][0][0] == "29-Jun-2026"
    assert planned_dates(site, attempt) == BOOKED
    panel.apply_button.click()
    moved = {"apheresis": "2026-07-07", "lymphodepletion": "2026-07-30", "infusion": "2026-08-04"}
    assert planned_dates(site, attempt) == moved
    assert not panel.apply_button.isVisible()
    assert panel.boxes["apheresis"].state.text() == "Planned"


def test_discarding_or_emptying_goes_back_to_the_record(qtbot, site, open_panel):
    panel, attempt = open_panel(eligible())
    editor = panel.boxes["infusion"].editor
    qtbot.keyClick(editor, Qt.Key.Key_PageUp)
    assert editor.text() == "27-Jul-2026"
    panel.discard_button.click()
    assert editor.text() == "20-Jul-2026"
    qtbot.keyClick(editor, Qt.Key.Key_Down)
    type_date(qtbot, panel, "infusion", "")
    assert editor.text() == "20-Jul-2026"
    assert planned_dates(site, attempt) == BOOKED


def test_dragging_moves_a_plan_but_not_what_has_happened(qtbot, open_panel):
    panel, _ = open_panel(eligible(medications=STOPPING))

    def drag(milestone, start, end):
        picture = panel.timeline.picture
        [lane] = [lane for lane in picture.lanes if lane.milestone == milestone]
        first, last = (QPoint(round(picture.scale.middle_of(day)), round(lane.top + 5)) for day in (start, end))
        qtbot.mousePress(panel.timeline, Qt.MouseButton.LeftButton, pos=first)
        qtbot.mouseMove(panel.timeline, (first + last) / 2)
        qtbot.mouseMove(panel.timeline, last)
        qtbot.mouseRelease(panel.timeline, Qt.MouseButton.LeftButton, pos=last)

    drag("screening", date(2026, 6, 8), date(2026, 6, 20))
    drag("apheresis", date(2026, 6, 25), date(2026, 6, 25))
    assert not panel.discard_button.isVisible()
    drag("apheresis", date(2026, 6, 22), date(2026, 7, 2))
    assert [box.editor.text() for box in panel.boxes.values()] == ["02-Jul-2026", "25-Jul-2026", "30-Jul-2026"]


def test_the_earliest_dates_are_offered_as_a_start(site, open_panel):
    panel, attempt = open_panel(eligible(LEUKEMIA, dates=SCREENED))
    panel.suggest_button.click()
    panel.apply_button.click()
    assert list(planned_dates(site, attempt).values()) == ["2026-06-12", "2026-07-02", "2026-07-07"]


def test_text_that_is_no_date_stays_and_holds_back_applying(qtbot, site, open_panel):
    panel, attempt = open_panel(eligible())
    qtbot.keyClick(panel.boxes["infusion"].editor, Qt.Key.Key_Up)
    type_date(qtbot, panel, "apheresis", "03/07/26")
    panel.apply_button.click()
    assert panel.boxes["apheresis"].editor.text() == "03/07/26"
    assert "03-Jul-2026" in panel.boxes["apheresis"].error.text()
    assert planned_dates(site, attempt) == BOOKED


def test_dates_out_of_order_cannot_be_applied(qtbot, open_panel):
    panel, _ = open_panel(eligible())
    panel.together.setChecked(False)
    type_date(qtbot, panel, "apheresis", "2026-07-16")
    assert panel.message.text() == "Lymphodepletion cannot come before apheresis."
    assert not panel.apply_button.isEnabled()


def test_if_one_date_was_changed_meanwhile_none_is_saved(qtbot, site, open_panel):
    panel, attempt = open_panel(eligible())
    qtbot.keyClick(panel.boxes["apheresis"].editor, Qt.Key.Key_PageUp)
    site.workspace.milestones.set(attempt, "infusion", "2026-07-21", planned=True)
    panel.apply_button.click()
    assert planned_dates(site, attempt) == {**BOOKED, "infusion": "2026-07-21"}
    assert "changed this after it was shown" in panel.message.text()
    assert panel.boxes["infusion"].state.text() == "Was 21-Jul-2026"


def test_a_reader_may_try_dates_but_not_apply_them(qtbot, open_panel):
    panel, _ = open_panel(eligible(), may_write=False)
    qtbot.keyClick(panel.boxes["apheresis"].editor, Qt.Key.Key_Up)
    assert panel.discard_button.isVisible()
    assert not panel.apply_button.isVisible()


def test_dates_tried_as_of_an_earlier_day_cannot_be_applied(qtbot, open_panel):
    panel, _ = open_panel(eligible(), as_of=date(2026, 6, 9))
    type_date(qtbot, panel, "apheresis", "2026-06-10")
    assert not panel.apply_button.isEnabled()


def test_a_procedure_that_has_taken_place_stays_put(qtbot, open_panel):
    panel, _ = open_panel(eligible(dates={**SCREENED, "apheresis": "2026-06-12"}))
    box = panel.boxes["apheresis"]
    qtbot.keyClick(box.editor, Qt.Key.Key_Up)
    assert (box.editor.text(), box.state.text()) == ("12-Jun-2026", "Done")
    assert panel.span.text().startswith("Lymphodepletion")


def test_a_blank_referral_is_not_shown_as_clear(open_panel):
    panel, _ = open_panel(blank())
    assert "not confirmed as complete" in panel.span.text()
    assert {tone for _, tone, _ in panel.last_doses.lines} == {theme.Tone.NEUTRAL}


def test_the_picture_follows_the_scheme(qapp, qtbot, open_panel):
    panel, _ = open_panel(eligible())
    try:
        theme.apply(qapp, Qt.ColorScheme.Dark)
        qtbot.waitUntil(lambda: theme.DARK.text in panel.timeline.picture.svg)
    finally:
        theme.apply(qapp, Qt.ColorScheme.Light)
    qtbot.waitUntil(lambda: theme.DARK.text not in panel.timeline.picture.svg)
