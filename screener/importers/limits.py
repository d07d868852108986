"""A laboratory's reference range, as printed, and which of several is the patient's."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.text import tidied, with_plain_exponents
from criteria.cases.entries import Entry
from criteria.catalog.catalog import bundled_catalog
from criteria.catalog.facts import Fact, choice_key
from criteria.language.nodes import SEX

_NUMBER = r"(\d[\d.,]*(?:e[+-]?\d+)?)"
_BETWEEN = re.compile(rf"{_NUMBER} ?%? ?(?:-{{1,2}}|~|—{{1,2}}|to|至|\.\.) ?{_NUMBER} ?(.*)", re.IGNORECASE)
_ONE_SIDED = re.compile(rf"(<=?|>=?|up to) ?{_NUMBER} ?(.*)", re.IGNORECASE)
_WITH_UNIT = re.compile(rf"([<>]?=? ?{_NUMBER}) ?([^:/].*|/\D.*|)", re.IGNORECASE)
_CUT_OFF = re.compile(r"(<=?)? ?1 ?[:∶/] ?(\d+)(?: tit(?:er|re))?", re.IGNORECASE)
_NORMAL_IS = re.compile(r"(?:negative|neg|non-?reactive|not detected|normal|阴性)(?: at| if)? ?[:=,]?", re.IGNORECASE)
_FOR_A_SEX = re.compile(r"(?<![a-z/])(male|female|m|f|男|女)性? ?:? ?(?=[<>\d])", re.IGNORECASE)


class RangeGroup(NamedTuple):
    """Whom a range is for. `is_other` is for what a file cannot show of its patient, such as a pregnancy."""

    sex: str = ""
    youngest: Fraction | None = None  # in years
    oldest: Fraction | None = None
    is_other: bool = False

    def includes(self, sex: str, age: int | None) -> bool:
        if self.is_other or (self.sex and self.sex != sex_of(sex)):
            return False
        if self.youngest is None and self.oldest is None:
            return True
        return age is not None and (self.youngest or 0) <= age and (self.oldest is None or age <= self.oldest)


class Limits(NamedTuple):
    low: str = ""
    high: str = ""
    units: tuple[str, ...] = ()  # those that the limits name for themselves
    group: RangeGroup | None = None
    problem: str = ""  # why a range that was printed cannot be used


def sex_of(text: str) -> str | None:
    return bundled_catalog().facts[SEX].spellings.get(choice_key(text))


@lru_cache(maxsize=1024)
def read_ranges(text: str) -> tuple[Limits, ...]:
    """One range, or one for each sex, as in "M: 9-50 F: 7-40"."""
    before, *parts = _FOR_A_SEX.split(tidied(text[:200]))
    if before or not parts:
        return (_read_range(text),)
    return tuple(
        _read_range(part.strip(" ,;/"))._replace(group=RangeGroup(sex_of(sex) or ""))
        for sex, part in zip(parts[::2], parts[1::2], strict=True)
    )


def _read_range(text: str) -> Limits:
    plain = _NORMAL_IS.sub("", with_plain_exponents(tidied(text[:200]))).strip()
    plain = re.sub("(?i)(?<=[<>]) or =", "=", plain)
    if plain[:1] + plain[-1:] in ("()", "[]"):
        plain = plain[1:-1].strip()
    if found := _CUT_OFF.fullmatch(plain):
        return Limits(high=f"{found[1] or ''}1:{found[2]}")
    if ":" not in plain and (found := _BETWEEN.fullmatch(plain)):
        return Limits(found[1], found[2], (found[3],))
    if ":" not in plain and (found := _ONE_SIDED.fullmatch(plain)):
        if found[1].startswith(">"):
            return Limits(low=found[2], units=(found[3],))
        return Limits(high=found[1].lower().replace("up to", "<=") + found[2], units=(found[3],))
    if not re.search(r"\d", plain):
        return Limits()  # "Negative" says what is normal, but sets no limit for a number.
    return Limits(problem=tr("{text} is not one reference range.", text=quoted(text)))


def read_limits(low: str, high: str, both: str = "") -> tuple[Limits, ...]:
    """From a column for each limit, or else one for the range."""
    if not (low or high):
        return read_ranges(both) if both else ()
    sides = [
        (found[1], found[3]) if (found := _WITH_UNIT.fullmatch(side)) else (side, "")
        for side in (with_plain_exponents(tidied(each)) for each in (low, high))
    ]
    return (Limits(sides[0][0], sides[1][0], (sides[0][1], sides[1][1])),)


def limits_for(ranges: Sequence[Limits], sex: str = "", age: int | None = None) -> Limits:
    """A range for a group is used only for someone who is known to be in it."""
    theirs = [each for each in ranges if each.group and each.group.includes(sex, age)]
    usable = list(dict.fromkeys(theirs or [each for each in ranges if each.group is None]))
    if len(usable) > 1:
        return Limits(problem=tr("It has several reference ranges."))
    if ranges and not usable:
        return Limits(problem=tr("Its range is for a group that the file does not show the patient to be in."))
    return usable[0] if usable else Limits()


def check_same_unit(fact: Fact, entry: Entry, spellings: tuple[str, ...]) -> None:
    """A limit is kept in its result's unit, so one in another unit would be off by the factor between them."""
    for spelling in filter(None, spellings):
        unit = fact.units.find(spelling, fact.label)
        if entry.unit.name and not fact.is_same_unit(unit, entry.unit):
            cause = tr("Both {one} and {other} are given as the unit.", one=entry.unit.name, other=unit.name)
            raise InputError(cause, tr("Give the result and its limits in one unit."))
