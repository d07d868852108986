from datetime import date
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from criteria.results.assessment import assess
from criteria.results.planner import plan
from criteria.results.snapshot import Snapshot, snapshot
from criteria.results.timeline import Days, timeline
from screener.reports.canvas import Canvas, estimated_width
from screener.reports.timeline import MOST_DRUG_LANES, Scale, Style, draw_timeline, paper_timeline
from tests.planning_cases import LEUKEMIA, LUPUS, SCREENED, TODAY, blank, eligible, prednisone, ward_list


def drawn(case):
    return draw_timeline(timeline(plan(case)), Style())


def lanes(case):
    return [lane.text for lane in drawn(case).lanes]


def texts(svg):
    return [element for element in ElementTree.fromstring(svg) if element.tag.endswith("text")]


def words(svg):
    return [element.text for element in texts(svg)]


def other(name, stop="2026-06-10"):
    return {"drug": name, "class": "other", "start": "2026-05-20", "stop": stop}


def test_planned_dates_are_told_from_actual_and_lapsed_ones():
    dates = {**SCREENED, "apheresis": "2026-06-11", "lymphodepletion": "2026-07-15"}
    assert lanes(eligible(dates=dates, planned=["apheresis"]))[1:5] == [
        "Screening: 08-Jun-2026",
        "Apheresis: 11-Jun-2026, unconfirmed",
        "Lymphodepletion: 15-Jul-2026, planned",
        "Infusion: No date",
    ]


def test_a_washout_in_the_way_says_so_and_marks_the_drug():
    case = eligible(medications=[prednisone(30, "2026-01-12", "2026-06-15")])
    assert "EX07 Glucocorticoid above 20 mg: In the way" in lanes(case)
    assert "EX08 Glucocorticoid above 20 mg: Clear" in lanes(case)
    [drug] = timeline(plan(case)).drugs
    assert drug.last_allowed == (date(2026, 6, 14),)
    assert drug.rows[0].certain == Days(date(2026, 1, 12), TODAY)


def test_no_last_day_is_marked_from_a_date_that_is_only_assumed():
    case = eligible(dates=SCREENED, medications=[prednisone(30, "2026-01-12", "ongoing")])
    assert "EX07 Glucocorticoid above 20 mg: In the way *" in lanes(case)
    assert timeline(plan(case)).drugs[0].last_allowed == ()


def test_no_washout_reads_as_plainly_clear_on_a_list_that_nobody_has_confirmed():
    shown = lanes(blank())
    assert "EX07 Glucocorticoid above 20 mg: Clear as listed *" in shown
    assert {"Washouts: * On an assumed date", "None listed", "The list is not confirmed as complete"} <= set(shown)


def test_a_result_that_will_not_last_until_the_procedure_is_marked():
    case = eligible(dates={**SCREENED, "apheresis": "2026-07-07"})
    assert [(str(lane.labels[0]), lane.too_soon) for lane in timeline(plan(case)).expiries[:2]] == [
        ("SLEDAI", True),
        ("Anti-dsDNA", False),
    ]
    assert "Expires before the next procedure" in words(drawn(case).svg)
    assert "Expires before the next procedure" not in words(drawn(eligible()).svg)


def test_a_taper_shares_a_lane_and_an_overlap_does_not():
    taper = [prednisone(40, "2026-05-01", "2026-06-01"), prednisone(10, "2026-06-02", "ongoing")]
    overlap = prednisone(5, "2026-06-05", "2026-06-06")
    assert [text for text in lanes(eligible(medications=[*taper, overlap])) if text.startswith("Prednisone")] == [
        "Prednisone, 40 mg daily, 10 mg daily: Ongoing",
        "Prednisone, 5 mg daily: 06-Jun-2026",
    ]


def test_rows_that_are_left_out_are_counted_and_are_never_the_ones_in_the_way():
    many = [other(f"Aa {number}") for number in range(MOST_DRUG_LANES + 5)]
    crowded = timeline(plan(eligible(medications=[*many, prednisone(30, "2026-06-01", "ongoing")])))
    shown = [lane.text for lane in draw_timeline(crowded, Style(crowded_above=99)).lanes]
    assert {"6 more in the list", "Prednisone, 30 mg daily: Ongoing"} <= set(shown)
    assert "1 outside these dates" in lanes(eligible(add=[prednisone(30, "2020-01-01", "2020-02-01")]))


def test_the_drugs_that_a_rule_reads_come_first_and_are_all_that_a_crowded_page_draws():
    def names(picture):
        texts = [lane.text.partition(",")[0] for lane in picture.lanes]
        return texts[texts.index("Systemic medications: Last dose") + 1 : texts.index("Results and answers: Last day")]

    ward = timeline(plan(eligible(medications=ward_list())))
    read = ["Belimumab", "Mycophenolate", "Prednisone", "Hydrocortisone", "Hydroxychloroquine"]
    assert names(draw_timeline(ward, Style(crowded_above=99)))[:7] == [*read, "Alendronate", "Amlodipine"]
    assert names(draw_timeline(ward, Style())) == [*read, "13 more in the list"]


@pytest.mark.parametrize("name", ["雷公藤多苷片" * 8, "W" * 150, '<script>&amp; "quoted" ]]>', "odd\uffffname"])
def test_any_name_stays_text_and_stays_in_its_column(name):
    picture = drawn(eligible(medications=[other(name)]))
    [label] = [text for text in words(picture.svg) if text.casefold().startswith(name[:3].casefold())]
    assert estimated_width(label) * Style().type_size < picture.scale.left


@pytest.mark.parametrize("trial", [LUPUS, LEUKEMIA])
@pytest.mark.parametrize(
    "dates",
    [{}, {"consent": "2019", "screening": "2026-05"}, {"apheresis": "2026-12-24"}, {"infusion": "2062-07-20 10:00"}],
)
def test_with_any_dates_no_two_texts_collide(trial, dates):
    lines = {}
    for element in texts(drawn(blank(trial, dates=dates)).svg):
        width = estimated_width(element.text) * Style().type_size
        start = float(element.get("x")) - (width / 2 if element.get("text-anchor") == "middle" else 0)
        lines.setdefault(element.get("y"), []).append((start, start + width))
    assert len(lines) >= 7
    for spans in map(sorted, lines.values()):
        assert all(left[1] <= right[0] for left, right in pairwise([(0, 0), *spans, (Style().width, 0)]))


def test_a_label_is_never_cut_inside_a_number():
    shortened = {Canvas(10, estimated_width).shortened("Steroid above 125.5 mg", room) for room in range(66, 100)}
    assert {text for text in shortened if "1" in text and "125.5" not in text} == set()
    assert "Steroid above…" in shortened


def test_a_day_is_found_where_it_was_drawn():
    scale = Scale(date(2026, 6, 1), date(2026, 8, 31), 100, 600)
    days = [date.fromordinal(n) for n in range(scale.first.toordinal(), scale.last.toordinal() + 1)]
    assert [scale.day_at(scale.middle_of(day)) for day in days] == days
    assert (scale.day_at(-50), scale.day_at(9000)) == (scale.first, scale.last)


def test_the_picture_survives_being_stored_and_the_sponsors_has_no_typed_text():
    row = {**other("Mrs Wang's tea"), "dose": "2", "unit": "cups from Dr Li"}
    frozen = snapshot(assess(eligible(add=[row])))
    stored = Snapshot.model_validate_json(frozen.model_dump_json())
    assert paper_timeline(stored.timeline) == paper_timeline(frozen.timeline)
    assert "Wang" in paper_timeline(stored.timeline)
    for_sponsor = stored.for_sponsor.model_dump_json(include={"timeline"})
    assert "Unlisted drug 1" in for_sponsor
    assert "Wang" not in for_sponsor
    assert "Dr Li" not in for_sponsor
