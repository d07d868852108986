"""The medication list through its widgets. Today is Tuesday 10 March 2026."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from screener.accounts.roles import Role
from tests.screener.clinic import PREDNISONE
from tests.ui.candidate.clinic import (
    B_ALL,
    LUPUS,
    PASSWORD,
    choose_from_menu,
    fill,
    focus_name,
    line_text,
    press,
    save_row,
    tab_to,
    type_keys,
    type_over,
)
from tests.ui.candidate.test_page import at, saved
from ui.kit.widgets.badge import Badge
from ui.kit.widgets.text import Button

ONGOING = {**PREDNISONE, "dose": "30", "start": "2026-01-05", "stop": "ongoing"}
TAPER = "prednisone 40 mg po daily x 7 days, then 30 mg x 7 days, then 25 mg"


@pytest.fixture
def page(open_page):
    return open_page(LUPUS)


@pytest.fixture
def field(page):
    return at(page, "medications")


def put(page, *raws):
    page.record.workspace.medications.add_all(page.record.attempt_id, raws)
    page.refresh()


def paste(text):
    QApplication.clipboard().setText(text)
    press(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def rows(page, *keys):
    return [tuple(row.get(key) for key in keys or ("dose", "start", "stop")) for row in saved(page, "medications")]


def on_show(widget):
    """Its words, from the top down."""
    QApplication.processEvents()
    parts = [each for kind in (QLabel, Badge) for each in widget.findChildren(kind) if each.isVisible()]
    parts.sort(key=lambda each: each.mapTo(widget, each.rect().topLeft()).y())
    return "\n".join(each.text() for each in parts).replace("\N{WORD JOINER}", "")


def button(widget, text):
    return next(each for each in widget.findChildren(Button) if each.isVisible() and text in each.text())


def open_dialog(field, action):
    choose_from_menu(next(iter(field.lines.values())).more, action)
    return QApplication.activeModalWidget()


def test_a_whole_order_is_shown_as_understood_and_saved_by_one_enter(page, field):
    order = "methylprednisolone 8 mg po bid since 1 Oct 2025"
    type_keys(order)
    shown = field.input.preview.text()
    assert all(words in shown for words in ("glucocorticoid", "8 mg oral twice daily", "20 mg/day", "01-Oct-2025"))
    assert rows(page) == []
    type_keys("\r")
    assert rows(page, "dose", "stop", "as_written") == [("8", "ongoing", order)]
    assert focus_name() == "Order" and field.input.is_blank()


def test_a_taper_asks_for_the_dates_that_it_lacks_and_saves_every_step(page, field):
    paste(TAPER)
    assert "Give the full date of the first dose" in field.input.preview.text()
    fill(("Order", "\r"), ("First dose", "t-8\r"))
    assert len(field.input.preview.text().splitlines()) == 3
    fill(("Last dose", "o\r"))
    assert rows(page, "dose", "stop", "planned") == [
        ("40", "2026-03-08", None),
        ("30", "2026-03-15", "yes"),
        ("25", "ongoing", None),
    ]


def test_a_word_that_is_not_understood_is_named_and_keeps_the_order_from_saving_unasked(page, field):
    fill(("Order", "prednisone 20 mg po blorp daily since 2025\r"), ("Last dose", "o"))
    assert "Not understood: “blorp”" in field.input.preview.text()
    page.sections.setFocus()
    assert rows(page) == [] and "Order" in field.note.text()
    at(page, "medications")
    save_row()
    assert "blorp" in rows(page, "dose")[0][0] and "not understood" in on_show(field.listing)


@pytest.mark.parametrize("stop", ["continuing", "至今"])
def test_a_steroid_is_asked_for_its_dose_in_any_words(page, field, stop):
    fill(("Order", "prednisone\r"), ("Dose", "10-20\r"), ("Unit", "mg\r"), ("Frequency", "when it rains\r"))
    fill(("Route", "po\r"), ("First dose", "2026-01\r"))
    paste(stop)
    type_keys("\r")
    assert rows(page, "frequency", "route", "stop", "as_written") == [("when it rains", "oral", "ongoing", None)]
    assert "10-20" in rows(page, "dose")[0][0]


def test_a_last_dose_that_is_no_date_stops_the_row(page, field):
    type_keys("aspirin\r2025\rpaused\r")
    assert rows(page) == [] and focus_name() == "Last dose" and "paused" in field.note.text()


def test_a_name_picked_from_the_list_leaves_the_line_open_for_its_dose(field):
    type_keys("hydroxychloroq")
    assert "Not a known name" not in on_show(field.input)
    press(Qt.Key.Key_Down)
    type_keys("\r200")
    assert field.input.line.text() == "hydroxychloroquine 200"


def test_a_misspelled_name_is_mended_within_its_line(page, field):
    type_keys("rituximap 1 g iv once\r")
    assert focus_name() == "Class"
    button(field.input, "rituximab").click()
    assert field.input.line.text() == "rituximab 1 g iv once" and not field.input.controls["class"].isVisible()


def test_the_class_given_before_is_offered_for_another_candidate_but_not_applied(page, open_page):
    put(page, {"drug": "Zorbex", "class": "immunosuppressant"})
    page.hide()
    other = open_page(LUPUS)
    editor = at(other, "medications").input
    type_keys("zorbex since 2025")
    assert editor.read()[0].given_class == ""
    button(editor, "Immunosuppressant, as last time").click()
    save_row()
    assert rows(other, "drug", "class") == [("zorbex", "immunosuppressant")]


def test_the_separate_fields_take_over_what_the_line_said(page, field):
    type_keys("Benlysta 200 mg sc weekly since 2 Jun 2025")
    field.input.separate.click()
    assert focus_name() == "Drug"
    tab_to("Indication")
    type_keys("SLE\tAt home")
    save_row()
    assert rows(page, "route", "frequency", "indication", "comment") == [("sc", "weekly", "SLE", "At home")]


def test_a_correction_keeps_all_that_it_does_not_touch(page, field):
    raw = {**ONGOING, "frequency": "q12h prn", "route": "intra_articular", "stop": "2026-03-09", "planned": "yes"}
    put(page, raw | {"as_written": "as on the chart", "comment": "Knee"})
    (before,) = saved(page, "medications")
    open_dialog(field, "Correct a mistake")
    tab_to("Dose")
    type_over("3")
    save_row()
    assert saved(page, "medications") == [{**before, "dose": "3"}]


def test_a_draft_of_a_line_means_the_same_days_tomorrow(page, field, open_page, clinic):
    type_keys("aspirin 100 mg daily since t-3")
    assert page.commit_pending()
    page.hide()
    clinic.turn_to("2026-03-12")
    again = open_page(page.record.attempt_id)
    at(again, "medications")
    save_row()
    assert rows(again, "start") == [("2026-03-07",)]


@pytest.mark.parametrize(
    ("texts", "stop"),
    [({"course": "ongoing"}, ("ongoing", None)), ({"course": "planned", "stop": "09-Mar-2026"}, ("2026-03-09", "yes"))],
)
def test_a_draft_of_format_1_still_loads(open_page, clinic, texts, stop):
    attempt = clinic.workspace.candidates.open_referral(LUPUS)
    draft = {"texts": {"drug": "prednisone", "dose": "5", "frequency": "twice_daily", **texts}, "target": None}
    clinic.workspace.drafts.save(attempt, "screening/medications", draft)
    page = open_page(attempt)
    at(page, "medications")
    save_row()
    assert rows(page, "dose", "frequency", "stop", "planned") == [("5", "twice_daily", *stop)]


def test_a_dose_is_changed_by_keyboard_with_nothing_retyped(page, field):
    put(page, ONGOING)
    tab_to("More for prednisone")
    type_keys(" ")
    press(Qt.Key.Key_Down)
    type_keys("\r")
    fill(("New dose", "20\r"), ("First day", "t"))
    assert "05-Jan-2026 to 09-Mar-2026" in QApplication.activeModalWidget().preview.text()
    type_keys("\r")
    assert rows(page) == [("30", "2026-01-05", "2026-03-09"), ("20", "2026-03-10", "ongoing")]
    assert focus_name() == "Order"


def test_the_last_of_the_old_dose_is_asked_for_if_the_schedule_does_not_tell(page, field):
    put(page, {**ONGOING, "frequency": "twice weekly"})
    open_dialog(field, "Change dose")
    fill(("New dose", "20\r"), ("First day", "t\r"), ("Last of the old dose", "t-4\r"))
    assert rows(page)[0] == ("30", "2026-01-05", "2026-03-06")


def test_a_taper_is_typed_step_by_step_and_saved_only_at_a_blank(page, field):
    put(page, ONGOING)
    open_dialog(field, "Taper")
    fill(("First day", "t\r"), ("As prescribed", "\r"), ("Dose of step 1", "20\r5\r10\r1 week\r5\r"))
    assert len(rows(page)) == 1
    fill(("Length of step 3", "\r"))
    assert rows(page, "dose", "stop") == [
        ("30", "2026-03-09"),
        ("20", "2026-03-14"),
        ("10", "2026-03-21"),
        ("5", "ongoing"),
    ]


def test_stopping_shows_the_planned_steps_that_it_drops(page, field):
    put(page, ONGOING)
    open_dialog(field, "Taper")
    fill(("First day", "t+3\r"), ("As prescribed", "20 mg x 7 days, then 10 mg x 7 days\r"))
    dialog = open_dialog(field, "Stop")
    fill(("Last dose", "t"))
    assert dialog.preview.text().count("Dropped") == 2
    type_keys("\r")
    assert rows(page) == [("30", "2026-01-05", "2026-03-10")]


def test_a_change_that_overturns_an_earlier_days_entry_asks_why(page, field, clinic):
    put(page, ONGOING)
    clinic.turn_to("2026-03-11")
    page.refresh()
    open_dialog(field, "Change dose")
    fill(("New dose", "20\r"), ("First day", "2026-01-05\r"), ("Reason for the change", "Misread\r"))
    assert rows(page) == [("20", "2026-01-05", "ongoing")]


def test_a_taper_is_one_line_that_opens_and_is_marked_with_its_last_allowed_day(page, field, clinic):
    clinic.workspace.milestones.set(page.record.attempt_id, "apheresis", "2026-03-30", planned=True)
    put(page, {"drug": "amoxicillin", "start": "2026-01", "stop": "2026-01"}, {"drug": "aspirin", "stop": "ongoing"})
    paste(TAPER)
    type_keys("\rt-8\ro\r")
    shown = on_show(field.listing)
    marks = ("Prednisone", "In the way", "Aspirin", "Past", "Amoxicillin")
    assert sorted(marks, key=shown.index) == list(marks) and "Last allowed 22-Mar-2026 (EX07" in shown
    assert len(field.lines) == 3 and "30 mg oral daily" in shown and "As written" not in shown
    tab_to("Show notes")
    type_keys(" ")
    tab_to("prednisone: Show 3 steps")
    type_keys(" \t")
    assert focus_name() == "More for prednisone · 02-Mar-2026"
    assert on_show(field.listing).count(f"As written: {TAPER}") == 1
    assert sum("Planned" in line_text(line) for line in field.lines.values()) == 1


def test_a_lapsed_step_is_not_hidden_by_a_closed_taper(page, field, clinic):
    paste(TAPER)
    type_keys("\rt\ro\r")
    clinic.turn_to("2026-03-18")
    page.refresh()
    assert "confirm the last doses planned for 16-Mar-2026" in on_show(field.listing)


def test_a_trial_whose_rules_read_no_drug_has_the_list_and_never_needs_it(open_page):
    page = open_page(B_ALL)
    assert not page.form.wants("medications") and "medications_reviewed" not in page.form.keys
    field = at(page, "medications")
    type_keys("allopurinol 300 mg po daily since 2026\r")
    assert "Allopurinol" in on_show(field.listing)


def test_a_monitor_reads_the_list_without_the_patients_name(open_page, clinic):
    workspace = clinic.workspace
    attempt = workspace.candidates.open_referral(B_ALL, name="Wang Fang")
    workspace.medications.add(attempt, {**ONGOING, "comment": "Wang Fang halves it", "as_written": "for Wang Fang"})
    workspace.users.add("cra", "Monitor", [Role.MONITOR], "a temporary phrase", [B_ALL])
    workspace.sign_in("cra", "a temporary phrase")
    workspace.users.change_password("a temporary phrase", PASSWORD)
    field = at(open_page(attempt), "medications")
    field.listing.notes.click()
    shown = on_show(field)
    assert "halves it" in shown and "Wang" not in shown and not field.input.isVisible()
    assert list(field.actions_for(next(iter(field.lines)))) == ["History…"]


@pytest.mark.parametrize(("action", "left"), [("Withdraw this step", ["40", "25"]), ("Withdraw every step", [])])
def test_withdrawing_from_a_taper_says_how_much_of_it_goes(page, field, clinic, action, left):
    paste(TAPER)
    type_keys("\rt-8\ro\r")
    assert "40 → 30 → 25 mg" in on_show(field.listing)
    clinic.turn_to("2026-03-11")
    page.refresh()
    assert "Withdraw" not in field.actions_for(next(iter(field.lines)))
    open_dialog(field, action)
    assert len(rows(page)) == 3
    fill(("Reason for the change", "Another patient's\r"))
    assert [dose for (dose,) in rows(page, "dose")] == left


def test_a_past_drug_that_holds_up_a_washout_is_named_near_the_top(page, field, clinic):
    clinic.workspace.milestones.set(page.record.attempt_id, "apheresis", "2026-03-12", planned=True)
    put(page, {"drug": "aspirin", "stop": "ongoing"}, {"drug": "Benlysta", "start": "2025", "stop": "2026-03-08"})
    assert "may still hold up a washout: Benlysta" in on_show(field.listing)


def test_an_order_that_was_not_understood_is_listed_whole_and_once(page, field):
    type_keys("losartan 50 mg daily, hold if SBP<100")
    save_row()
    shown = on_show(field.listing)
    assert "“50 mg daily, hold if SBP<100”" in shown and shown.count("hold if") == 1 and "count as unknown" in shown


def test_what_is_offered_for_an_unknown_name_does_not_widen_the_form(page, field):
    put(page, {"drug": "Zorvatinib", "class": "investigational", "stop": "2025"})
    width = field.width()
    type_keys("zorvatinib 10 mg po daily")
    assert button(field.input, "as last time") and button(field.input, "ponatinib")
    assert field.minimumSizeHint().width() <= width


def test_a_taper_whose_line_gives_no_end_says_how_to_give_one(page, field):
    put(page, ONGOING)
    dialog = open_dialog(field, "Taper")
    fill(("First day", "t\r"), ("As prescribed", "20 mg x 7 days, then 10 mg"))
    assert "The last step has no end" in dialog.preview.text()
    type_keys(" ongoing")
    assert "has no end" not in dialog.preview.text()
    type_keys("\r")
    assert rows(page)[-1] == ("10", "2026-03-17", "ongoing")
