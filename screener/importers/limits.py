"""A laboratory's reference range, as printed."""

import re
from typing import NamedTuple

from criteria.catalog.facts import Fact
from criteria.entries import Entry
from criteria.errors import InputError, quoted
from criteria.translation import tr
from criteria.values.text import folded, tidied

_NUMBER = r"(\d[\d.,]*(?:e[+-]?\d+)?)"
_BETWEEN = re.compile(rf"{_NUMBER} ?%? ?(?:-{{1,2}}|~|—{{1,2}}|to|至|\.\.) ?{_NUMBER} ?(.*)", re.IGNORECASE)
_ONE_SIDED = re.compile(rf"(<=?|>=?|up to) ?{_NUMBER} ?(.*)", re.IGNORECASE)
_WITH_UNIT = re.compile(rf"([<>]?=? ?{_NUMBER}) ?(.*)", re.IGNORECASE)


class Limits(NamedTuple):
    low: str = ""
    high: str = ""
    units: tuple[str, ...] = ()  # those that the limits name for themselves


def read_range(text: str) -> Limits:
    plain = tidied(text[:200])
    if plain[:1] + plain[-1:] in ("()", "[]"):
        plain = plain[1:-1].strip()
    if found := _BETWEEN.fullmatch(plain):
        return Limits(found[1], found[2], (found[3],))
    if ":" not in plain and (found := _ONE_SIDED.fullmatch(plain)):
        if found[1].startswith(">"):
            return Limits(low=found[2], units=(found[3],))
        return Limits(high=("<" if found[1] == "<" else "") + found[2], units=(found[3],))
    # "Negative" and "<1:80" say what is normal, but set no limit for a number.
    if not re.search(r"\d", re.sub(r"1 ?: ?\d+", "", folded(plain))):
        return Limits()
    raise InputError(tr("{text} is not one reference range.", text=quoted(text)), tr("Write it like 7-40 or <40."))


def read_limits(low: str, high: str, both: str = "") -> Limits:
    """From a column for each limit, or else one for the range."""
    if not (low or high):
        return read_range(both) if both else Limits()
    sides = [
        (found[1], found[3]) if (found := _WITH_UNIT.fullmatch(tidied(side))) else (side, "") for side in (low, high)
    ]
    return Limits(sides[0][0], sides[1][0], (sides[0][1], sides[1][1]))


def check_same_unit(fact: Fact, entry: Entry, spellings: tuple[str, ...]) -> None:
    """A limit is kept in its result's unit, so one in another unit would be off by the factor between them."""
    for spelling in filter(None, spellings):
        unit = fact.units.find(spelling, fact.label)
        # The units of a positive-or-negative test are never converted, so their factors say nothing.
        is_same = unit == entry.unit if fact.type == "positive_negative" else unit.factor == entry.unit.factor
        if entry.unit.name and not is_same:
            cause = tr("Both {one} and {other} are given as the unit.", one=entry.unit.name, other=unit.name)
            raise InputError(cause, tr("Give the result and its limits in one unit."))
