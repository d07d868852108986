"""Today is Tuesday 10 March 2026."""

from datetime import date, timedelta
from itertools import pairwise

import pytest

from criteria.base.date_text import read_date
from criteria.base.errors import InputError
from criteria.cases.case import MAX_MEDICATION_ROWS
from criteria.cases.dose_changes import LastDoseUnknown, NewDose, Stop, Taper, TaperStep
from screener.accounts.roles import Role
from screener.actions.editing import editing
from screener.base.errors import Conflict, ReasonRequired, WorkspaceError
from screener.record.corrections import WouldSupersede
from screener.record.terms import EntryKind
from tests.screener.clinic import B_ALL, LUPUS, PASSWORD, PREDNISONE, add_user, open_flags

ONGOING = {**PREDNISONE, "start": "2026-01-05", "stop": "ongoing"}
THREE_STEPS = [TaperStep("10", 7), TaperStep("7.5", 7), TaperStep("5", None)]


def march(day):
    return date(2026, 3, day)


class Listed:
    def __init__(self, workspace, attempt_id):
        self.workspace, self.attempt_id = workspace, attempt_id

    def add(self, *raws):
        return self.workspace.medications.add_all(self.attempt_id, raws)

    def change(self, entry_id, change, reason="", **options):
        return self.workspace.medications.change(self.attempt_id, entry_id, change, reason, **options)

    @property
    def entries(self):
        return self.workspace.candidates.view(self.attempt_id).entries_of("medications")

    @property
    def rows(self):
        """Each as "dose start stop", with no year, and with a ? after a stop that is only planned."""
        raws = (entry.raw for entry in self.entries)
        texts = (f"{raw['dose']} {raw['start']} {raw.get('stop')}{'?' * ('planned' in raw)}" for raw in raws)
        return [text.replace("2026-", "") for text in texts]


@pytest.fixture
def listed(workspace):
    return Listed(workspace, workspace.candidates.open_referral(LUPUS))


def test_several_rows_go_in_together_or_not_at_all(listed):
    with pytest.raises(InputError):
        listed.add(ONGOING, {"drug": "aspirin", "start": "no date"})
    listed.add(ONGOING)
    with pytest.raises(InputError, match="at most 500"):
        listed.add(*[ONGOING] * MAX_MEDICATION_ROWS)
    assert listed.rows == ["15 01-05 ongoing"]


def test_a_new_dose_ends_the_old_row_the_day_before_and_keeps_what_it_says_of_the_drug(listed, clock):
    (old,) = listed.add({**ONGOING, "indication": "SLE", "comment": "Flare", "as_written": "pred 15"})
    clock.advance(days=1)
    listed.change(old, NewDose(march(9), {"dose": "10"}))
    assert listed.rows == ["15 01-05 03-08", "10 03-09 ongoing"]
    assert listed.entries[1].raw == {**ONGOING, "dose": "10", "start": "2026-03-09", "indication": "SLE"}


def test_a_dose_that_brings_its_own_unit_is_taken_in_it(listed):
    (old,) = listed.add(ONGOING)
    listed.change(old, NewDose(march(9), {"dose": "0.02 g", "unit": "mg"}))
    assert (listed.entries[1].raw["dose"], listed.entries[1].raw["unit"]) == ("0.02", "g")


@pytest.mark.parametrize(
    ("frequency", "last"),
    [("weekly", "03-02"), ("every other day", "03-08"), ("MWF", "03-06"), ("q4w", "03-02"), ("q12h", "03-08")],
)
def test_the_old_row_ends_on_a_day_on_which_a_dose_was_due(listed, frequency, last):
    (old,) = listed.add({**ONGOING, "frequency": frequency})
    listed.change(old, NewDose(march(9), {"dose": "10"}))
    assert listed.rows[0] == f"15 01-05 {last}"


@pytest.mark.parametrize(
    "vague",
    [{"frequency": ""}, {"frequency": "prn"}, {"frequency": "twice weekly"}, {"frequency": "weekly", "start": "2026"}],
)
def test_a_last_dose_that_the_schedule_does_not_tell_is_asked_for(listed, vague):
    (old,) = listed.add(ONGOING | vague)
    with pytest.raises(LastDoseUnknown):
        listed.change(old, NewDose(march(9), {"dose": "10"}))
    with pytest.raises(InputError, match="must end before"):
        listed.change(old, NewDose(march(9), {"dose": "10"}, read_date("2026-03-09")))
    listed.change(old, NewDose(march(9), {"dose": "10"}, read_date("2026-03-04")))
    assert listed.rows[0].endswith(" 03-04")


def test_a_taper_that_lies_ahead_is_a_plan(listed):
    (old,) = listed.add(ONGOING)
    listed.change(old, Taper(march(11), THREE_STEPS))
    assert listed.rows == ["15 01-05 03-10?", "10 03-11 03-17?", "7.5 03-18 03-24?", "5 03-25 ongoing"]


@pytest.mark.parametrize("line", ["10 mg x 7 days, then 5 mg x 1 week", "prednisone 10 mg x 7 days then 5 mg x 7 days"])
def test_a_taper_is_read_from_a_line_that_leaves_out_what_the_row_says(listed, line):
    (old,) = listed.add({**ONGOING, "frequency": "bid", "indication": "SLE"})
    listed.change(old, Taper(march(1), line))
    assert listed.rows == ["15 01-05 02-28", "10 03-01 03-07", "5 03-08 03-14?"]
    kept = {(each.raw["route"], each.raw["frequency"], each.raw["indication"]) for each in listed.entries}
    assert kept == {("oral", "twice_daily", "SLE")}


def test_what_the_line_of_a_taper_says_outranks_the_old_row(listed):
    (old,) = listed.add({**ONGOING, "frequency": "bid"})
    listed.change(old, Taper(march(1), "10 mg daily from 3 Mar 2026 x 2 days"))
    assert listed.rows == ["15 01-05 03-02", "10 03-03 03-04"] and listed.entries[1].raw["frequency"] == "daily"


@pytest.mark.parametrize(
    "change",
    [
        Taper(march(9), "dexamethasone 4 mg x 3 days"),
        Taper(march(9), []),
        Taper(march(9), [TaperStep("10", None), TaperStep("5", 3)]),
        Taper(march(9), [TaperStep("10", 3), TaperStep("0", 3)]),
        NewDose(date(2026, 1, 4), {"dose": "10"}),
        Stop(read_date("2026-01-04")),
    ],
)
def test_a_change_that_makes_no_sense_changes_nothing(listed, change):
    (old,) = listed.add(ONGOING)
    with pytest.raises(InputError):
        listed.change(old, change)
    assert listed.rows == ["15 01-05 ongoing"]


@pytest.mark.parametrize(
    ("change", "later"),
    [
        (Stop(read_date("2026-03-11")), ["10 03-09 03-11"]),
        (Stop(read_date("2026-03-18")), ["10 03-09 03-15?", "7.5 03-16 03-18?"]),
        (
            NewDose(march(12), {"dose": "20"}),
            ["10 03-09 03-11?", "20 03-12 03-15?", "7.5 03-16 03-22?", "5 03-23 ongoing"],
        ),
        (NewDose(march(12), {"dose": "20", "stop": "ongoing"}), ["10 03-09 03-11?", "20 03-12 ongoing"]),
        (
            NewDose(march(16), {"dose": "9", "stop": "2026-03-25"}),
            ["10 03-09 03-15?", "9 03-16 03-25?", "5 03-26 ongoing"],
        ),
        (Taper(march(12), [TaperStep("2", 2)]), ["10 03-09 03-11?", "2 03-12 03-13?"]),
    ],
)
def test_later_steps_give_way_without_a_reason(listed, clock, change, later):
    (old,) = listed.add(ONGOING)
    current, *_ = listed.change(old, Taper(march(9), THREE_STEPS))
    clock.advance(days=1)
    listed.change(current, change)
    assert listed.rows == ["15 01-05 03-08", *later]


def test_no_day_is_covered_twice_wherever_a_change_falls(listed):
    (first,) = listed.add(ONGOING)
    listed.change(first, Taper(march(12), THREE_STEPS))
    for day in (27, 25, 19, 18, 13, 12, 11):
        end = march(day) + timedelta(days=day % 4)
        listed.change(listed.entries[0].id, NewDose(march(day), {"dose": str(day), "stop": end.isoformat()}))
        spans = [(each.raw["start"], each.raw["stop"]) for each in listed.entries]
        gaps = {date.fromisoformat(start) - date.fromisoformat(stop) for (_, stop), (start, _) in pairwise(spans)}
        assert min(gaps) == timedelta(days=1)


def test_a_second_prescription_and_a_planned_restart_outlast_a_stop(listed):
    morning, *_ = listed.add(ONGOING, {**ONGOING, "dose": "5"}, {**ONGOING, "dose": "7", "start": "2026-05-01"})
    listed.change(morning, Stop(read_date("2026-03-09")))
    assert sorted(listed.rows) == ["15 01-05 03-09", "5 01-05 ongoing", "7 05-01 ongoing"]


def test_a_planned_restart_gives_way_to_a_dose_that_would_overlap_it(listed):
    old, _ = listed.add({**ONGOING, "stop": "2026-03-20"}, {**ONGOING, "dose": "7", "start": "2026-05-01"})
    listed.change(old, NewDose(march(10), {"dose": "10", "stop": "ongoing"}))
    assert listed.rows == ["15 01-05 03-09", "10 03-10 ongoing"]


def test_news_about_later_days_leaves_a_signed_decision_standing(workspace, clock, lupus):
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    clock.advance(days=2)
    listed = Listed(workspace, lupus)
    step, *_ = listed.change(listed.entries[-1].id, Taper(march(12), THREE_STEPS))
    clock.advance(days=1)
    listed.change(step, Stop(read_date("2026-03-13")))
    assert open_flags(workspace, lupus) == []


def test_overturning_what_was_recorded_as_taken_is_a_correction(workspace, clock, lupus):
    listed = Listed(workspace, lupus)
    (taken,) = listed.change(listed.entries[-1].id, NewDose(march(8), {"dose": "12.5"}))
    clock.advance(days=1)
    with pytest.raises(ReasonRequired):
        listed.change(taken, NewDose(march(8), {"dose": "10"}))
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    with pytest.raises(WouldSupersede):
        listed.change(taken, NewDose(march(8), {"dose": "10"}))
    listed.change(taken, NewDose(march(8), {"dose": "10"}), "Misread")
    assert [kind for kind, _ in open_flags(workspace, lupus)] == ["superseded"]


def test_a_change_is_refused_if_the_list_has_changed_since_it_was_seen(workspace, listed):
    (old,) = listed.add(ONGOING)
    seen = workspace.candidates.view(listed.attempt_id).revision
    listed.add({**ONGOING, "start": "2026-04-01"})
    with pytest.raises(Conflict):
        listed.change(old, Stop(read_date("2026-03-09")), seen=seen)


def test_the_class_last_given_to_an_unknown_drug_is_offered_while_its_row_stands(workspace, listed):
    catalog = workspace.protocols.get(B_ALL).catalog

    def offer(name="ZORBEX "):
        return workspace.medications.earlier_classes().offer_for(name, catalog)

    listed.add({"drug": "Zorbex", "class": "other"}, {"drug": "prednisone", "class": "other"})
    (later,) = listed.add({"drug": "zorbex", "class": "glucocorticoid"})
    assert (offer(), offer("prednisone"), offer("zorbexin")) == ("glucocorticoid", "", "")
    workspace.medications.withdraw(listed.attempt_id, later)
    assert offer() == "other"
    workspace.closures.void(listed.attempt_id, "The wrong person")
    assert offer() == ""


def test_a_monitor_is_not_given_the_names_of_drugs_that_were_classed(workspace):
    add_user(workspace, "monitor", Role.MONITOR, trials=[LUPUS])
    workspace.sign_in("monitor", PASSWORD)
    with pytest.raises(WorkspaceError):
        workspace.medications.earlier_classes()


def test_a_single_dose_that_is_planned_beside_a_row_outlasts_its_change(listed):
    old, _ = listed.add(ONGOING, {**PREDNISONE, "dose": "50", "frequency": "once", "start": "2026-03-20"})
    listed.change(old, NewDose(march(10), {"dose": "10"}))
    assert listed.rows == ["15 01-05 03-09", "10 03-10 ongoing", "50 03-20 None?"]


def test_two_rows_of_one_schedule_are_changed_one_after_the_other(listed):
    one, other = listed.add(ONGOING, {**ONGOING, "dose": "5"})
    listed.change(one, NewDose(march(12), {"dose": "10"}))
    listed.change(other, NewDose(march(12), {"dose": "2"}))
    assert sorted(listed.rows) == ["10 03-12 ongoing", "15 01-05 03-11?", "2 03-12 ongoing", "5 01-05 03-11?"]


@pytest.mark.parametrize(
    ("first", "given", "rows"),
    [
        (11, {}, ["15 01-05 03-09", "12 03-11 03-18?", "10 03-23 ongoing"]),
        (18, {}, ["15 01-05 03-16?", "12 03-18 03-18?", "10 03-23 ongoing"]),
        (18, {"frequency": "daily"}, ["15 01-05 03-16?", "12 03-18 03-22?", "10 03-23 ongoing"]),
        (23, {"stop": "2026-03-30"}, ["15 01-05 03-16?", "12 03-23 03-30?", "10 04-06 ongoing"]),
    ],
)
def test_a_weekly_taper_keeps_its_later_steps_and_gains_no_dose(listed, first, given, rows):
    weekly = {**ONGOING, "frequency": "weekly"}
    old, _ = listed.add({**weekly, "stop": "2026-03-16"}, {**weekly, "dose": "10", "start": "2026-03-23"})
    listed.change(old, NewDose(march(first), {"dose": "12", **given}))
    assert listed.rows == rows


def test_a_stop_in_this_month_drops_the_steps_that_have_not_begun(listed):
    (old,) = listed.add(ONGOING)
    current, *_ = listed.change(old, Taper(march(9), THREE_STEPS))
    listed.change(current, Stop(read_date("2026-03")))
    assert listed.rows == ["15 01-05 03-08", "10 03-09 03"]


def test_a_stop_does_not_stretch_a_row_over_its_restart(listed):
    old, _ = listed.add({**ONGOING, "stop": "2026-03-12"}, {**ONGOING, "start": "2026-03-20"})
    with pytest.raises(InputError, match="has begun by then"):
        listed.change(old, Stop(read_date("2026-03-25")))


def test_a_change_to_an_earlier_course_never_doubles_a_later_one(listed):
    old, _ = listed.add({**ONGOING, "stop": "2026-02-01"}, {**ONGOING, "start": "2026-03-12"})
    listed.change(old, NewDose(march(20), {"dose": "10", "stop": "ongoing"}))
    assert listed.rows == ["15 01-05 02-01", "15 03-12 03-19?", "10 03-20 ongoing"]
    listed.add({**ONGOING, "start": "2026-03-01", "stop": "2026-03-05"})
    with pytest.raises(InputError, match="has begun by then"):
        listed.change(old, NewDose(march(3), {"dose": "10"}))


def test_a_step_in_which_no_dose_falls_is_refused(listed):
    (old,) = listed.add({**ONGOING, "frequency": "MWF"})
    with pytest.raises(InputError, match="No dose falls"):
        listed.change(old, Taper(march(14), [TaperStep("10", 2)]))


def test_a_daily_taper_after_doses_as_needed_is_daily(listed):
    (old,) = listed.add({**ONGOING, "frequency": "prn"})
    listed.change(old, Taper(march(9), "20 mg daily x 3 days", read_date("2026-03-08")))
    assert listed.entries[1].raw["frequency"] == "daily"


@pytest.mark.parametrize(
    ("drug", "correction", "flags"),
    [
        ("mycophenolate mofetil", {"frequency": "prn"}, ["superseded"]),
        ("mycophenolate mofetil", {"route": "iv"}, ["superseded"]),
        ("hydrocortisone", {"route": "oral"}, ["superseded"]),
        ("hydrocortisone", {"frequency": "bid"}, []),
        ("prednisone", {"indication": "SLE", "comment": "With food"}, []),
        ("aspirin", {"frequency": "prn", "route": "iv"}, []),
    ],
)
def test_a_decision_rests_on_the_schedule_and_route_of_the_rows_it_read(workspace, lupus, drug, correction, flags):
    listed = Listed(workspace, lupus)
    listed.add(*({**ONGOING, "drug": name, "route": "topical"} for name in ("hydrocortisone", "aspirin")))
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    entry = next(each for each in listed.entries if each.raw["drug"] == drug)
    workspace.medications.correct(lupus, entry.id, entry.raw | correction, "Misread")
    assert [kind for kind, _ in open_flags(workspace, lupus) if kind == "superseded"] == flags


def add_as_format_1_stored_it(workspace, attempt_id, value):
    with editing(workspace._context, attempt_id) as editor:
        return editor.add(EntryKind.MEDICATION, "medications", value, value["start"], shared=True)


def test_a_comment_on_a_row_that_is_now_spelled_otherwise_supersedes_nothing(workspace, lupus):
    stored = {"drug": "azathioprine", "dose": "50", "unit": "mg/day", "start": "2024-01-15", "stop": "ongoing"}
    row = add_as_format_1_stored_it(workspace, lupus, stored)
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    workspace.medications.correct(lupus, row, stored | {"comment": "With food"}, "A remark")
    assert open_flags(workspace, lupus) == []


def test_a_steroid_that_was_stored_as_study_treatment_can_be_corrected_and_changed(workspace, listed):
    stored = {**ONGOING, "drug": "Alkindi", "study_treatment": "yes"}
    row = add_as_format_1_stored_it(workspace, listed.attempt_id, stored)
    row = workspace.medications.correct(listed.attempt_id, row, stored | {"comment": "With food"})
    listed.change(row, NewDose(march(9), {"dose": "10"}))
    assert ["study_treatment" in each.raw for each in listed.entries] == [True, False]


def test_the_history_says_why_a_planned_step_is_gone(listed):
    current, _ = listed.add(ONGOING | {"stop": "2026-03-15"}, ONGOING | {"dose": "10", "start": "2026-03-16"})
    listed.change(current, Stop(read_date("2026-03-10")))
    reasons = [str(line.reason) for line in listed.workspace.audit.history(listed.attempt_id, "medications")]
    assert listed.rows == ["15 01-05 03-10"]
    assert "This planned step was dropped when the course was changed" in reasons
