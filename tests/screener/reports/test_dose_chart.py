from datetime import date, timedelta
from itertools import combinations
from xml.etree import ElementTree

import pytest

from criteria.results.assessment import assess
from criteria.results.dose_chart import dose_charts
from criteria.results.planner import plan
from criteria.results.snapshot import Snapshot, snapshot
from criteria.results.timeline import Days
from screener.reports.canvas import estimated_width
from screener.reports.dose_chart import DoseScale, description, draw_dose_chart, paper_dose_chart
from screener.reports.timeline import Style
from tests.planning_cases import LEUKEMIA, LUPUS, SCREENED, TODAY, blank, eligible, prednisone, ward_list

JUNE = date(2026, 6, 1)


def chart_of(case):
    [chart] = dose_charts(plan(case))
    return chart


def doses(chart, first, count):
    days = (chart.dose_on(first + timedelta(days=offset)) for offset in range(count))
    return [(dose.least, dose.most) for dose in days]


def elements(svg, tag):
    return [element for element in ElementTree.fromstring(svg) if element.tag.endswith(tag)]


def words(chart):
    return [element.text for element in elements(paper_dose_chart(chart), "text")]


def test_each_day_has_what_is_given_on_it_as_prednisone():
    pulse = prednisone(1000, "2026-06-02", "2026-06-02", drug="methylprednisolone", route="iv")
    chart = chart_of(
        eligible(medications=[prednisone(30, "2026-06-01", "2026-06-05", frequency="every other day"), pulse])
    )
    assert [most for _, most in doses(chart, JUNE, 6)] == [30, 1250, 30, 0, 30, 0]


@pytest.mark.parametrize(
    ("row", "most"),
    [
        (prednisone("", "2026-05-20", "2026-06-05"), None),
        (prednisone(20, "2026-05-20", "2026-06"), 20),
        (prednisone(20, "2026-05-20", "2026-06-05", frequency="bid prn"), 40),
        (prednisone(20, "2026-05-20", "2026-06-05", frequency="twice a week"), 20),
        (prednisone(20, "2026-05-20", "2026-06-05", frequency="when it hurts"), None),
        (prednisone(20, "2026-05-20", "2026-06-05", route=""), 20),
        ({"drug": "Grandmother's tonic", "start": "2026-05-20", "stop": "2026-06-05"}, None),
    ],
)
def test_a_day_in_doubt_is_never_drawn_as_a_day_without_a_dose(row, most):
    chart = chart_of(eligible(medications=[prednisone(5, "2026-05-01", "2026-05-02"), row]))
    assert doses(chart, date(2026, 6, 3), 1) == [(0, most)]
    assert "Not certain" in words(chart)
    assert "Not certain" not in words(chart_of(eligible()))


def test_the_limits_and_their_days_come_from_the_rules():
    chart = chart_of(eligible(medications=[prednisone(30, "2026-01-12", "2026-06-15")]))
    limits = {str(limit.label)[:4]: limit for limit in chart.limits}
    assert {code: limit.levels for code, limit in limits.items()} == {
        "IN07": (7.5, 30),
        "EX04": (100,),
        "EX07": (20,),
        "LD02": (4.5,),
        "EX08": (20,),
    }
    assert limits["EX07"].days == Days(date(2026, 6, 15), date(2026, 6, 22))
    assert [code for code, limit in limits.items() if limit.in_the_way] == ["EX07"]
    assert chart.first < limits["EX04"].days.first == date(2026, 4, 13) and chart.last > limits["EX08"].days.last


def test_a_limit_that_needs_a_weight_has_its_days_but_no_line():
    chart = chart_of(blank(medications=[prednisone(30, "2026-01-12", "ongoing")]))
    [limit] = [limit for limit in chart.limits if str(limit.label).startswith("LD02")]
    assert (limit.levels, limit.assumed) == ((), True)
    assert {"* On an assumed date.", "The list is not confirmed as complete."} <= set(words(chart))


def test_a_dose_just_above_a_limit_is_not_rounded_onto_it():
    chart = chart_of(eligible(medications=[prednisone("20.001", "2026-05-01", "ongoing")]))
    assert str(chart.dose_on(JUNE).text) == "20.001"


@pytest.mark.parametrize(
    "rows",
    [
        [],
        [prednisone(20, "2020-01-01", "2020-02-01")],
        [prednisone(20, "2026-05-01", "ongoing", route="topical")],
        [{"drug": "Grandmother's tonic", "stop": "ongoing"}],
    ],
)
def test_without_a_steroid_there_is_no_chart(rows):
    assert dose_charts(plan(eligible(medications=rows))) == ()


def test_a_pulse_is_labelled_and_does_not_flatten_the_limits():
    chart = chart_of(eligible(medications=ward_list()))
    scale = DoseScale.fitting(chart, 0, 100)
    heights = [100 - scale.y(dose) for dose in (0, 4.5, 20, 60, 100, 1250)]
    assert heights == sorted(set(heights)) and heights[2] > 20 and heights[-1] == pytest.approx(100)
    assert {"1250", "20", "Not to scale above"} <= set(words(chart))


def test_days_to_come_are_not_filled_in():
    picture = draw_dose_chart(chart_of(eligible()), Style())
    [given, _] = [box for box in elements(picture.svg, "rect") if box.get("fill") == Style().inks.drug_wash]
    end_of_today = picture.scale.edges_of(Days(TODAY, TODAY))[1]
    assert float(given.get("x")) + float(given.get("width")) == pytest.approx(end_of_today, abs=0.2)


def test_the_description_says_all_that_the_picture_shows():
    lines = description(chart_of(eligible(medications=ward_list()))).splitlines()
    assert {
        "24-Apr-2026 to 26-Apr-2026: 1250 mg",
        "15-Jun-2026 to 28-Jun-2026: 25 mg, to come",
        "EX07 Glucocorticoid above 20 mg: In the way (15-Jun-2026 to 22-Jun-2026)",
    } <= set(lines)


@pytest.mark.parametrize("trial", [LUPUS, LEUKEMIA])
@pytest.mark.parametrize("width", [300, 420, 700])
@pytest.mark.parametrize(
    "dates",
    [
        {},
        {"consent": "2019", "screening": "2026-05"},
        {**SCREENED, "apheresis": "2026-06-13", "lymphodepletion": "2026-06-14", "infusion": "2026-06-15"},
        {"infusion": "2062-07-20 10:00"},
    ],
)
def test_no_two_texts_collide_and_none_leaves_the_picture(trial, width, dates):
    weekly = prednisone(40, "2026-01-05", "ongoing", drug="dexamethasone", frequency="weekly")
    style, boxes = Style(width=width), []
    picture = draw_dose_chart(chart_of(blank(trial, dates=dates, medications=[*ward_list(), weekly])), style)
    for element in elements(picture.svg, "text"):
        length = estimated_width(element.text) * style.type_size
        left = float(element.get("x")) - length * {"start": 0, "middle": 0.5, "end": 1}[element.get("text-anchor")]
        boxes.append((left, left + length, float(element.get("y")), element.text))
    assert len(boxes) > 8
    assert [text for left, right, y, text in boxes if left < -0.1 or right > width + 0.1 or y > picture.height] == []
    for one, other in combinations(boxes, 2):
        is_apart = one[1] <= other[0] or other[1] <= one[0] or abs(one[2] - other[2]) >= style.type_size - 0.1
        assert is_apart, (one, other)


def test_the_picture_survives_being_stored():
    frozen = snapshot(assess(eligible(medications=ward_list())))
    stored = Snapshot.model_validate_json(frozen.model_dump_json())
    assert paper_dose_chart(stored.dose_charts[0]) == paper_dose_chart(chart_of(eligible(medications=ward_list())))
    assert stored.for_sponsor.dose_charts == stored.dose_charts
