"""The short cuts for exact numbers and for ages agree with the long way round."""

import operator
from datetime import date

from hypothesis import example, given
from hypothesis import strategies as st

from criteria.base import ranges
from criteria.base.dates import Duration, completed_years, shifted
from criteria.base.figures import show_number
from criteria.base.truth import truth_of
from tests.properties.quick import quick

SIGNS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, ">=": operator.ge, ">": operator.gt}
numbers = st.fractions(-5, 5, max_denominator=12)
days = st.dates(date(1900, 1, 1), date(2100, 1, 1))


@quick()
@given(numbers, numbers)
def test_exact_numbers_compare_and_divide_as_fractions_do(one, other):
    for left, right in ((one, other), (one, one)):
        for sign, holds in SIGNS.items():
            assert ranges.compare(ranges.exactly(left), sign, ranges.exactly(right)) is truth_of(holds(left, right))
    quotient = ranges.divide(ranges.exactly(one), ranges.exactly(other))
    assert quotient == (ranges.exactly(one / other) if other else ranges.ANYTHING)


@quick()
@given(numbers, st.lists(numbers, max_size=3))
def test_a_round_number_is_shown_exactly_whatever_the_limits(number, limits):
    assert (number * 100).denominator != 1 or type(number)(show_number(number, limits)) == number


@quick()
@given(days, days)
@example(date(2008, 2, 29), date(2026, 2, 28))
@example(date(2008, 2, 29), date(2026, 2, 27))
@example(date(2008, 2, 29), date(2028, 2, 28))
def test_an_age_is_the_most_years_that_can_be_added_to_the_birth_date(born, day):
    years = completed_years(born, day)
    assert shifted(born, Duration(years, "years")) <= day < shifted(born, Duration(years + 1, "years"))
