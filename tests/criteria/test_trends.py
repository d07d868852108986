"""High, low and the trend are said only when they are certain."""

import pytest

from criteria.cases.entries import read_entry
from criteria.catalog.catalog import bundled_catalog
from criteria.results.trends import level_of, trend_text


def entry(value, key="hemoglobin", **details):
    return read_entry(bundled_catalog().facts[key], {"value": value, **details})


@pytest.mark.parametrize(
    ("value", "level"),
    [
        *(("11.4", "low"), ("11.5", ""), ("15", ""), ("15.01", "high"), ("pending", "")),
        *(("<11.5", "low"), ("<=11.5", ""), ("<12", ""), (">15", "high"), (">=15", ""), (">14", "")),
    ],
)
def test_high_and_low(value, level):
    assert level_of(entry(value, unit="g/dL", low="11.5", high="15")) == level


def test_a_limit_in_another_unit_makes_nothing_low():
    assert level_of(entry("0.8 mg/dL", "creatinine", low="41", high="81")) == ""


@pytest.mark.parametrize(
    ("earlier", "trend"),
    [
        ("13.1 g/dL", "down from 131 g/L"),
        ("99 g/L", "up from 99 g/L"),
        ("12 g/dL", "unchanged"),
        ("<130 g/L", "was <130 g/L"),
        ("<100 g/L", "up from <100 g/L"),
        ("pending", "up from 50 g/L"),
    ],
)
def test_the_trend_is_against_the_result_just_before(earlier, trend):
    now = entry("120 g/L", date="2026-03-09")
    others = [entry(earlier, date="2026-03-02"), entry("50 g/L", date="2026-01-05"), entry("9 g/L", date="2026-03-10")]
    assert str(trend_text(now, [now, *others])) == trend


def test_two_results_of_one_day_have_no_order_without_times():
    assert not trend_text(entry("120 g/L", date="2026-03-09"), [entry("99 g/L", date="2026-03-09 08:00")])


def test_a_titer_is_set_beside_the_earlier_one():
    now, earlier = entry("1:320", "ana", date="2026-03-09"), entry("1:160", "ana", date="2026-03-02")
    assert str(trend_text(now, [earlier])) == "was 1:160"
