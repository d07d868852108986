"""Showing exact numbers briefly, without ever seeming to contradict a comparison.

A clearance of 59.996 fails a limit of 60. Shown as "60" it would look like a mistake, so it is given as many decimals
as it takes to stay on its own side of the limit.
"""

from collections.abc import Sequence
from math import inf

from criteria.base.messages import Message, msg
from criteria.base.ranges import Exact, Range

_DECIMALS, _MOST_DECIMALS = 2, 30


def show_number(number: Exact, limits: Sequence[Exact] = (), *, per: Exact = 1, decimals: int = _DECIMALS) -> str:
    """`number` / `per`, rounded to `decimals`, or to more if that would put it on or across one of `limits`."""
    per_top, per_bottom = per.as_integer_ratio()
    top, bottom = number.as_integer_ratio()
    top, bottom = top * per_bottom, bottom * per_top
    if top % bottom == 0:
        return str(top // bottom)
    places = decimals
    while True:
        power = 10**places
        rounded = (2 * top * power + bottom) // (2 * bottom)
        if rounded * bottom == top * power or places == _MOST_DECIMALS:
            break
        # The exact figure and the rounded one, in the units of the limits.
        exact, shown = (top * per_top, bottom * per_bottom), (rounded * per_top, power * per_bottom)
        if rounded and not any(_is_crossed(limit, exact, shown) for limit in limits):
            break
        places += 1
    whole, part = divmod(abs(rounded), power)
    digits = f"{whole}.{str(part).zfill(places).rstrip('0')}" if part else str(whole)
    return "-" + digits if rounded < 0 else digits


def _is_crossed(limit: Exact, exact: tuple[int, int], shown: tuple[int, int]) -> bool:
    """Whether rounding moved a figure onto or past the limit. Each figure is a numerator and a denominator."""
    if isinstance(limit, float):
        return False
    top, bottom = limit.as_integer_ratio()
    side = exact[0] * bottom - top * exact[1]
    # A figure that is exactly on a limit such as 1/3 is rounded just as the limit is.
    return side != 0 and side * (shown[0] * bottom - top * shown[1]) <= 0


def show_range(value: Range, limits: Sequence[Exact] = (), *, per: Exact = 1) -> str:
    return str(worded_range(value, limits, per=per))


def worded_range(value: Range, limits: Sequence[Exact] = (), *, per: Exact = 1) -> Message | str:
    """A message where the range takes words, and plain text where figures and signs say it all."""
    if value.is_exact:
        return show_number(value.low, limits, per=per)
    if value.low == -inf:
        return msg("unknown") if value.high == inf else f"≤{show_number(value.high, limits, per=per)}"
    low = show_number(value.low, limits, per=per)
    if value.high == inf:
        return f">{low}" if value.low_open else f"≥{low}"
    high = show_number(value.high, limits, per=per)
    if value.low == 0 and value.high_open:
        return f"<{high}"
    return low if low == high else msg("{low} to {high}", low=low, high=high)
