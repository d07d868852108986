from datetime import date

from criteria.results.medication_list import Phase, treatments
from criteria.results.planner import plan
from tests.criteria.patients import B_ALL, LUPUS, case_of, steroid

DATES = {"consent": "2026-06-01", "screening": "2026-06-01", "apheresis": "2026-06-22"}


def listed(*rows, protocol=LUPUS):
    return treatments(plan(case_of(protocol, as_of="2026-06-12", dates=DATES, medications=list(rows))))


def drug(name, start="2025", stop="ongoing", **details):
    return {"drug": name, "start": start, "stop": stop, **details}


def in_the_way_of(code, found):
    marks = ((each.rows[0].name, mark) for each in found for mark in each.obstacles if mark.window.code == code)
    return {name: (mark.last_allowed, mark.is_sure) for name, mark in marks}


def test_current_drugs_come_before_past_ones_and_those_that_a_rule_reads_lead_both():
    found = listed(
        drug("amoxicillin", "2026-05-01", "2026-05-07"),
        drug("aspirin", "2026-07-01"),
        drug("omeprazole"),
        steroid(10, "2026-04-01", "2026-04-05"),
        drug("azathioprine"),
    )
    assert [(each.rows[0].name, each.phase, each.is_read) for each in found] == [
        ("azathioprine", Phase.CURRENT, True),
        ("omeprazole", Phase.CURRENT, False),
        ("aspirin", Phase.PLANNED, False),
        ("prednisone", Phase.PAST, True),
        ("amoxicillin", Phase.PAST, False),
    ]


def test_only_rows_of_one_drug_and_route_that_follow_on_are_one_treatment():
    found = listed(
        steroid(5, "2026-06-08", "ongoing"),
        steroid(10, "2026-06-01", "2026-06-07"),
        steroid(40, "2026-05-01", "2026-05-30"),
        steroid(60, "2026-05-31", "2026-05-31", route="iv"),
        drug("methotrexate", "2026-01-05", "2026-01-26", dose="15", frequency="weekly"),
        drug("methotrexate", "2026-02-02", "2026-02-09", dose="20", frequency="weekly"),
        protocol=B_ALL,
    )
    assert [[row.dose_text for row in each.rows] for each in found] == [["10", "5"], ["60"], ["40"], ["15", "20"]]


def test_a_drug_is_in_the_way_only_if_it_is_taken_after_its_last_allowed_day():
    ((last_allowed, is_sure),) = in_the_way_of("EX07", listed(steroid(30, "2026-06-01", "ongoing"))).values()
    assert is_sure and date(2026, 6, 12) < last_allowed < date(2026, 6, 22)
    assert in_the_way_of("EX07", listed(steroid(30, "2026-06-01", last_allowed))) == {}
    assert in_the_way_of("EX07", listed(steroid(5, "2026-06-01", "ongoing"))) == {}


def test_a_drug_that_is_not_recognized_only_may_be_in_the_way():
    found = in_the_way_of("EX07", listed(drug("zorbex"), drug("omeprazole")))
    assert {name: is_sure for name, (_, is_sure) in found.items()} == {"zorbex": False}


def test_a_later_step_marks_a_drug_only_once_it_is_booked_or_is_being_checked():
    def marked(checkpoint, booked):
        omit = [] if booked else ["lymphodepletion", "infusion"]
        case = case_of(LUPUS, checkpoint=checkpoint, omit=omit, medications=[drug("azathioprine")])
        return list(in_the_way_of("LD01", treatments(plan(case))))

    assert marked("screening", booked=False) == []
    assert marked("screening", booked=True) == marked("lymphodepletion", booked=False) == ["azathioprine"]
