"""Exact numbers that may be known only to lie in a range.

A laboratory reports "<5" as readily as "4.2", so every number in a rule is a range, and a plain number is a range that
ends where it begins. Arithmetic gives a range that holds every possible answer. A comparison is true or false only if
it is so for every number in the ranges: "<5" is at most 5, but whether it is at most 3 is missing.

Bounds are fractions. With floats, an INR of 1.8 would be above a limit of 1.5 × 1.2.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import inf, isqrt
from operator import eq, ge, gt, le, lt
from typing import NamedTuple

from criteria.base.truth import FALSE, MISSING, TRUE, Truth, truth_of

# The only floats are the two infinities, so nothing is ever rounded.
Exact = Fraction | int | float

_ROOT_SCALE = 10**40
_HOLDS = {"<=": le, ">=": ge, "<": lt, ">": gt, "=": eq}


class Range(NamedTuple):
    """An open end is itself left out, as 5 is from "<5". A range is never empty."""

    low: Exact
    high: Exact
    low_open: bool = False
    high_open: bool = False

    @property
    def is_exact(self) -> bool:
        # The first test spares most calls the slow comparison of two fractions.
        return self.low is self.high or self.low == self.high


def exactly(number: Exact) -> Range:
    # Whole numbers are kept as ints, which compare and multiply many times faster than fractions.
    if type(number) is Fraction and number.denominator == 1:
        number = number.numerator
    return Range(number, number)


ZERO = exactly(0)
ANYTHING = Range(-inf, inf, True, True)
ABOVE_ZERO = Range(0, inf, True, True)


def add(left: Range, right: Range) -> Range:
    if left.is_exact and right.is_exact:
        return exactly(left.low + right.low)
    return Range(
        left.low + right.low, left.high + right.high, left.low_open or right.low_open, left.high_open or right.high_open
    )


def subtract(left: Range, right: Range) -> Range:
    return add(left, Range(-right.high, -right.low, right.high_open, right.low_open))


def multiply(left: Range, right: Range) -> Range:
    if left.is_exact and right.is_exact:
        return exactly(left.low * right.low)
    corners = []
    for one, one_open in ((left.low, left.low_open), (left.high, left.high_open)):
        for other, other_open in ((right.low, right.low_open), (right.high, right.high_open)):
            reaches_zero = (one == 0 and not one_open) or (other == 0 and not other_open)
            product = 0 if one == 0 or other == 0 else one * other
            is_open = (one_open or other_open) and not reaches_zero
            corners.append(Range(product, product, is_open, is_open))
    return hull(corners)


def scale(value: Range, factor: Exact) -> Range:
    return value if factor == 1 else multiply(value, exactly(factor))


def divide(left: Range, right: Range) -> Range:
    if left.is_exact and right.is_exact and right.low:
        return exactly(Fraction(left.low) / Fraction(right.low))
    if compare(right, ">", ZERO) is TRUE:
        at_zero = inf
    elif compare(right, "<", ZERO) is TRUE:
        at_zero = -inf
    else:
        return ANYTHING

    def inverse(bound: Exact) -> Exact:
        return at_zero if bound == 0 else 0 if abs(bound) == inf else 1 / Fraction(bound)

    return multiply(left, Range(inverse(right.high), inverse(right.low), right.high_open, right.low_open))


def square_root(value: Range) -> Range:
    """Exact where the root is rational; otherwise enclosed far more tightly than any measurement is given."""
    if value.high < 0:
        return ANYTHING
    low, high = _root(max(value.low, 0)), _root(value.high)
    return Range(low.low, high.high, value.low_open or low.low_open, value.high_open or high.high_open)


def _root(number: Exact) -> Range:
    if number == inf:
        return Range(inf, inf, True, True)
    fraction = Fraction(number)
    square = fraction.numerator * fraction.denominator * _ROOT_SCALE**2
    root, denominator = isqrt(square), fraction.denominator * _ROOT_SCALE
    if root * root == square:
        return exactly(Fraction(root, denominator))
    return Range(Fraction(root, denominator), Fraction(root + 1, denominator), True, True)


def hull(ranges: Iterable[Range]) -> Range:
    """The smallest range that holds all of them."""
    listed = list(ranges)
    low, low_open = min((each.low, each.low_open) for each in listed)
    high, high_closed = max((each.high, not each.high_open) for each in listed)
    return Range(low, high, low_open, not high_closed)


def greatest(ranges: list[Range]) -> Range:
    """Where the largest of several uncertain numbers lies."""
    if len(ranges) == 1:
        return ranges[0]
    low, low_open = max((each.low, each.low_open) for each in ranges)
    high, high_closed = max((each.high, not each.high_open) for each in ranges)
    return Range(low, high, low_open, not high_closed)


def compare(left: Range, operator: str, right: Range) -> Truth:
    """Decided only if every pair of numbers in the two ranges agrees."""
    one, other = left.low, right.low
    if (type(one) is Fraction or type(other) is Fraction) and one is left.high and other is right.high:
        # Python compares fractions slowly. Cross-multiplying them as whole numbers takes a third of the time.
        (top, bottom), (other_top, other_bottom) = one.as_integer_ratio(), other.as_integer_ratio()
        return TRUE if _HOLDS[operator](top * other_bottom, other_top * bottom) else FALSE
    if operator in (">", ">="):
        left, right, operator = right, left, "<" if operator == ">" else "<="
    if operator == "<=":
        return TRUE if left.high <= right.low else FALSE if _below(right, left) else MISSING
    if operator == "<":
        return TRUE if _below(left, right) else FALSE if right.high <= left.low else MISSING
    if left.is_exact and right.is_exact:
        return truth_of(left.low == right.low)
    return FALSE if _below(left, right) or _below(right, left) else MISSING


def _below(left: Range, right: Range) -> bool:
    return left.high <= right.low if left.high_open or right.low_open else left.high < right.low
