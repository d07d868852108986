"""Showing exact numbers briefly, without ever contradicting a comparison."""

from collections.abc import Sequence
from math import inf

from criteria.translation import tr
from criteria.values.ranges import Number, Range

_MOST_DECIMALS = 30


def show_number(number: Number, limits: Sequence[Number] = (), *, decimals: int = 2) -> str:
    """Rounded to `decimals`, or to more if rounding would put the figure on or across one of `limits`."""
    top, bottom = number.as_integer_ratio()
    if bottom == 1:
        return str(top)
    marks = [limit.as_integer_ratio() for limit in (0, *limits) if abs(limit) != inf]
    sides = [_side(top, bottom, mark) for mark in marks]
    for places in range(decimals, _MOST_DECIMALS + 1):
        power = 10**places
        rounded = (2 * top * power + bottom) // (2 * bottom)
        if sides == [_side(rounded, power, mark) for mark in marks]:
            break
        # A limit such as 1/3 cannot be reached by any number of decimals.
        if 0 in sides and places >= 6:
            break
    whole, part = divmod(abs(rounded), power)
    return f"{'-' if rounded < 0 else ''}{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def _side(top: int, bottom: int, mark: tuple[int, int]) -> int:
    difference = top * mark[1] - mark[0] * bottom
    return (difference > 0) - (difference < 0)


def show_range(value: Range, limits: Sequence[Number] = ()) -> str:
    if value.is_exact:
        return show_number(value.low, limits)
    if value.low == -inf:
        return tr("unknown") if value.high == inf else f"≤{show_number(value.high, limits)}"
    low = show_number(value.low, limits)
    if value.high == inf:
        return f">{low}" if value.low_open else f"≥{low}"
    high = show_number(value.high, limits)
    if value.low == 0 and value.high_open:
        return f"<{high}"
    return low if low == high else tr("{low} to {high}", low=low, high=high)
