from datetime import date

from criteria.protocols.loading import parse_protocol
from criteria.results.planner import plan, suggested_dates
from criteria.results.timeline import timeline
from tests import randomized_trial
from tests.criteria.patients import B_ALL, LUPUS, case_of, steroid
from tests.criteria.small_protocol import case_under

MARCH = {"consent": "2026-03-02", "screening": "2026-03-02", "apheresis": "2026-03-16"}


def lupus_plan(**changes):
    return plan(case_of(LUPUS, **changes))


def test_prednisone_30_until_9_march():
    planned = lupus_plan(as_of="2026-03-10", dates=MARCH, medications=[steroid("30", "2025-10-01", "2026-03-09")])
    assert planned.washouts_clear["apheresis"] == planned.earliest["apheresis"] == date(2026, 3, 17)
    assert planned.milestones[0].set_by == ("EX07",)
    window = planned.washouts[0]
    assert (window.code, window.last_allowed, window.in_the_way) == ("EX07", date(2026, 3, 8), True)


def test_a_late_infusion_holds_lymphodepletion_back():
    planned = lupus_plan(medications=[{"drug": "rituximab", "start": "2026-06-01", "stop": "2026-06-10"}])
    assert planned.washouts_clear == {
        "apheresis": date(2026, 6, 18),
        "lymphodepletion": date(2026, 6, 12),
        "infusion": date(2026, 7, 23),
    }
    assert planned.earliest["lymphodepletion"] == date(2026, 7, 14)
    assert [milestone.set_by for milestone in planned.milestones] == [("EX10",), ("IF01",), ("EX11",)]


def test_an_ongoing_drug_leaves_no_date_from_its_milestone_on():
    assert lupus_plan().earliest == {"apheresis": date(2026, 6, 12), "lymphodepletion": None, "infusion": None}


def test_infusion_counts_from_the_lymphodepletion_that_took_place():
    assert lupus_plan(as_of="2026-07-16", medications=[]).earliest["infusion"] == date(2026, 7, 19)
    too_late = lupus_plan(as_of="2026-07-25", medications=[], omit=["infusion"]).milestones[2]
    assert (too_late.earliest, too_late.set_by) == (None, ("IF01",))


def test_the_span_ends_when_the_first_result_expires():
    planned = plan(case_of(B_ALL))
    assert (planned.span.milestone, planned.span.first, planned.span.last) == (
        "apheresis",
        date(2026, 6, 12),
        date(2026, 7, 6),
    )
    assert planned.expiries[0].key == "spo2_room_air"
    assert "cd19" not in [expiry.key for expiry in planned.expiries]


def test_a_window_before_a_planned_milestone_expires_too():
    expiries = plan(case_of(B_ALL, dates={"screening": "2026-06-20"})).expiries
    assert {expiry.key: expiry.last_day for expiry in expiries}["cd19"] == date(2026, 8, 21)


def test_usual_gaps_only_suggest():
    planned = plan(case_of(B_ALL))
    assert set(planned.earliest.values()) == {date(2026, 6, 12)}
    assert list(suggested_dates(planned).values()) == [date(2026, 6, 12), date(2026, 7, 2), date(2026, 7, 7)]


def test_the_plan_names_what_it_lacks_and_what_no_waiting_clears():
    low_dose = lupus_plan(medications=[steroid("4", "2026-01-01", "ongoing")], omit=["height"]).milestones[1]
    assert str(low_dose.reason).endswith("Needs: height.")
    biologic = lupus_plan(medications=[{"drug": "anifrolumab", "start": "2026-01-01", "stop": "ongoing"}])
    assert "IF02" in str(biologic.milestones[2].reason)


def test_a_limit_that_cannot_be_worked_out_is_not_told_as_no_steroid_at_all():
    forbids = {window.code: str(window.forbids) for window in lupus_plan(omit=["height"]).washouts}
    assert forbids["LD02"] == "glucocorticoid above a dose that depends on height"


def test_the_plan_follows_the_protocols_own_pathway():
    rows = [steroid("10", "2026-01-01", "2026-03-09")]
    planned = plan(case_under(parse_protocol(randomized_trial.SOURCE), medications=rows))
    assert planned.earliest == {"randomization": date(2026, 3, 10), "first_dose": date(2026, 3, 17)}
    assert str(planned.milestones[1].reason) == "Set by EX01 (Recent glucocorticoid)."
    assert str(planned.span.text).startswith("Randomization: the dates allow it from 10-Mar-2026")
    lanes = [str(lane.label) for lane in timeline(planned).milestones]
    assert lanes == ["Consent", "Screening", "Randomization", "First dose"]
