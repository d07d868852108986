from datetime import date
from fractions import Fraction

import pytest

from criteria.base import ranges
from criteria.base.date_text import read_date
from criteria.base.dates import Duration, completed_years, earliest_within, shifted
from criteria.base.errors import InputError
from criteria.base.figures import show_number
from criteria.base.ranges import compare, exactly
from criteria.base.text import read_measurement, read_number
from criteria.base.truth import FALSE, MISSING, TRUE


@pytest.mark.parametrize(
    ("text", "operator", "limit", "truth"),
    [
        ("<5", ">=", 5, FALSE),
        ("<=5", ">=", 5, MISSING),
        ("≥5", ">=", 5, TRUE),
        (">91", ">", 91, TRUE),
        (">=91", ">", 91, MISSING),
        (">300", "<=", 300, FALSE),
        ("＜０．２", "<", 1, TRUE),
    ],
)
def test_a_censored_result_decides_only_if_its_whole_range_agrees(text, operator, limit, truth):
    assert compare(read_measurement(text).range, operator, exactly(limit)) is truth


def test_an_unknown_truth_cannot_be_mistaken_for_false():
    with pytest.raises(TypeError):
        bool(MISSING)


def test_a_root_is_exact_where_it_can_be_and_tight_elsewhere():
    assert ranges.square_root(exactly(Fraction("2.56"))) == exactly(Fraction("1.6"))
    root = ranges.square_root(exactly(2))
    assert compare(root, ">", exactly(Fraction("1.41421356237309504880"))) is TRUE
    assert compare(root, "<", exactly(Fraction("1.41421356237309504881"))) is TRUE


def test_dividing_by_a_result_below_the_assay_has_no_upper_end():
    quotient = ranges.divide(exactly(10), read_measurement("<2").range._replace(low_open=True))
    assert compare(quotient, ">", exactly(5)) is TRUE
    assert compare(quotient, "<", exactly(10**9)) is MISSING


@pytest.mark.parametrize(
    ("number", "limits", "shown"),
    [
        ("59.996", [60], "59.996"),
        ("59.58", [60], "59.58"),
        ("3.0004", [3], "3.0004"),
        ("0.001", [], "0.001"),
        ("2.999", [], "3"),
    ],
)
def test_a_figure_never_contradicts_its_limit(number, limits, shown):
    assert show_number(Fraction(number), limits) == shown


@pytest.mark.parametrize(
    ("text", "value"), [("1,5", "1.5"), (" 0.70 ", "0.7"), ("1,234.5", "1234.5"), ("1.2E3", "1200")]
)
def test_numbers_as_people_write_them(text, value):
    assert read_number(text).value == Fraction(value)


def test_a_comma_before_three_digits_is_refused_with_both_readings():
    with pytest.raises(InputError, match=r"6\.5 or 6500"):
        read_number("6,500")


@pytest.mark.parametrize(
    "text",
    ["2026-03-16", "16-Mar-2026", "2026/3/16", "2026年3月16日", "16/03/2026", "March 16, 2026", "20260316", "t-3"],
)
def test_dates_as_people_write_them(text):
    assert read_date(text, today=date(2026, 3, 19)).iso() == "2026-03-16"


@pytest.mark.parametrize(
    ("text", "iso"),
    [
        ("2019", "2019"),
        ("Sep-2025", "2025-09"),
        ("2026-04-13T10:00:00", "2026-04-13 10:00"),
        ("13 Apr 2026 1:05 pm", "2026-04-13 13:05"),
    ],
)
def test_partial_dates_and_times(text, iso):
    assert read_date(text).iso() == iso


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("03/04/26", "03-Apr-2026 or 04-Mar-2026"),
        ("2026-02-30", "not on the calendar"),
        ("26-03-16", "year"),
        ("t", "not a date"),
    ],
)
def test_dates_that_are_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_date(text)


def test_months_are_added_to_the_earlier_date_and_clamped():
    assert shifted(date(2025, 8, 31), Duration(6, "months")) == date(2026, 2, 28)
    assert earliest_within(Duration(3, "months"), date(2026, 5, 31)) == date(2026, 3, 1)
    assert completed_years(date(2008, 2, 29), date(2026, 2, 28)) == 18
    assert completed_years(date(2008, 2, 29), date(2026, 2, 27)) == 17
