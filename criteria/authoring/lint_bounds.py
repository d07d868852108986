"""Parts of a rule that no candidate can meet, or that every candidate meets.

Each thing that the rule compares with fixed limits is tried at those limits and between them. What is reported is
certain; a contradiction that takes two different facts to see is not found.
"""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import ceil, floor, inf
from operator import and_, eq, ge, gt, le, lt, or_
from typing import NamedTuple

from criteria.base.figures import show_number
from criteria.base.messages import tr
from criteria.base.ranges import Exact
from criteria.language import nodes
from criteria.wording.phrases import with_unit
from criteria.wording.plain_rules import clause_in_one_line

_OPERATORS = {"<=": le, "<": lt, ">=": ge, ">": gt, "=": eq}


class _Quantity(NamedTuple):
    """Something that is compared, and the values that it can have."""

    name: Hashable
    low: Exact = 0
    high: Exact = inf
    whole: bool = False
    above_low: bool = False


class _Bounded(NamedTuple):
    scale: _Quantity
    bounds: Sequence[tuple[str, Exact]]


# For each scale, a bit for each value tried: where the test is surely true, and where it is surely false.
_Known = dict[_Quantity, tuple[int, int]]


def bound_faults(test: nodes.Test) -> list[str]:
    return [*_Search(test).faults(), *_unusual_limits(test)]


class _Search:
    def __init__(self, test: nodes.Test):
        self._test = test
        self._bounded = {part: found for part in nodes.walk(test) if (found := _bounded(part))}
        limits: dict[_Quantity, set[Exact]] = {}
        for scale, bounds in self._bounded.values():
            limits.setdefault(scale, set()).update(limit for _, limit in bounds)
        self._values = {scale: _values_to_try(scale, marks) for scale, marks in limits.items()}
        self._found: list[str] = []

    def faults(self) -> list[str]:
        self._known(self._test)
        return self._found

    def _known(self, test: nodes.Test) -> _Known:
        known = self._worked_out(test)
        for scale, (true, false) in known.items():
            if (1 << len(self._values[scale])) - 1 in (true, false):
                template = "No candidate can meet this: {part}." if false else "Every candidate meets this: {part}."
                self._found.append(f"{tr(template, part=clause_in_one_line(test))} {tr('Check its limits.')}")
                # Said once, and not again of each larger part.
                return {}
        return known

    def _worked_out(self, test: nodes.Test) -> _Known:
        match test:
            case nodes.Not(part):
                return {scale: (false, true) for scale, (true, false) in self._known(part).items()}
            case nodes.Term(_, part):
                return self._known(part)
            case nodes.AnyResult(comparison=comparison):
                self._known(comparison)
            case nodes.AllOf(parts) | nodes.AnyOf(parts):
                each = [self._known(part) for part in parts]
                for_true, for_false = (and_, or_) if isinstance(test, nodes.AllOf) else (or_, and_)
                return {
                    scale: (
                        reduce(for_true, (known.get(scale, (0, 0))[0] for known in each)),
                        reduce(for_false, (known.get(scale, (0, 0))[1] for known in each)),
                    )
                    for scale in dict.fromkeys(scale for known in each for scale in known)
                }
        if test not in self._bounded:
            return {}
        scale, bounds = self._bounded[test]
        values = self._values[scale]
        true = sum(all(_OPERATORS[sign](value, limit) for sign, limit in bounds) << n for n, value in enumerate(values))
        return {scale: (true, (1 << len(values)) - 1 - true)}


def _values_to_try(scale: _Quantity, limits: set[Exact]) -> list[Exact]:
    marks = sorted(mark for mark in {*limits, scale.low, scale.high} if abs(mark) != inf)
    values: set[Exact] = {*marks, marks[0] - 1, marks[-1] + 1, *(Fraction(a + b) / 2 for a, b in pairwise(marks))}
    if scale.whole:
        values = {rounded(value) for value in values for rounded in (floor, ceil)}
    return [v for v in sorted(values) if scale.low <= v <= scale.high and not (scale.above_low and v == scale.low)]


def _bounded(test: nodes.Node) -> _Bounded | None:
    match test:
        case nodes.Is(fact, value) if fact.type == "choice":
            return _Bounded(_Quantity(fact, 0, len(fact.choices) - 1, True), [("=", list(fact.choices).index(value))])
        case nodes.Is(fact):
            return _Bounded(_Quantity(fact, 0, 1, True), [("=", 1)])
        case nodes.DateComparison(subject, bounds):
            return _bounded_date(subject, bounds)
        case nodes.Comparison(subject, bounds) if scale := _scale_of(subject):
            fixed = [(sign, limit.value.low) for sign, limit in bounds if isinstance(limit, nodes.Constant)]
            if len(fixed) == len(bounds):
                return _Bounded(scale, fixed)
            multiples = [(sign, *found) for sign, limit in bounds if (found := _multiple_of_lab_limit(limit))]
            if len(multiples) == len(bounds) and len({side for _, side, _ in multiples}) == 1:
                return _Bounded(
                    _Quantity((scale.name, multiples[0][1])), [(sign, times) for sign, _, times in multiples]
                )
    return None


def _bounded_date(subject: nodes.Day, bounds: Sequence[tuple[str, nodes.Day]]) -> _Bounded | None:
    """The gap between two dates, in days or in months."""
    days = [subject, *(day for _, day in bounds)]
    kinds = {bool(day.shift.months) for day in days if day.shift}
    if len({day.name for day in days[1:]}) > 1 or len(kinds) > 1 or (True in kinds and subject.shift):
        return None
    own, *others = ((day.shift.months or day.shift.days) if day.shift else 0 for day in days)
    reach = 0 if subject.name == days[1].name else inf
    scale = _Quantity((subject.name, days[1].name, True in kinds), -reach, reach, True not in kinds)
    return _Bounded(scale, [(sign, other - own) for (sign, _), other in zip(bounds, others, strict=True)])


def _multiple_of_lab_limit(limit: nodes.Number) -> tuple[str, Exact] | None:
    match limit:
        case nodes.LabLimit(_, side):
            return side, 1
        case nodes.Arithmetic(nodes.Constant(value), "*", nodes.LabLimit(_, side)) | nodes.Arithmetic(
            nodes.LabLimit(_, side), "*", nodes.Constant(value)
        ):
            return side, value.low
    return None


def _scale_of(subject: nodes.Number) -> _Quantity | None:
    match subject:
        case nodes.Measured(fact, unit):
            high = inf if fact.maximum is None else fact.maximum / unit.factor
            return _Quantity((fact, unit.factor), 0, high, fact.whole and unit.factor == 1, fact.above_zero)
        case nodes.Age(_, stated, at, milestone):
            return _Quantity((stated, at, milestone and milestone.name), 0, stated.maximum or inf, True)
        case nodes.Score(fact, without):
            most = sum(item.weight for key, item in fact.items.items() if key not in without)
            return _Quantity((fact, without), 0, most, True)
        case nodes.Derived(formula):
            return _Quantity(formula.label)
        case nodes.Dose():
            return _Quantity(subject)
        case nodes.DaysAtDose(dose):
            return _Quantity(subject, 0, _most_days(dose.window), True)
    return None


def _most_days(window: nodes.Window) -> Exact:
    first, last = window.first, window.last
    if first is None or last is None or first.name != last.name:
        return inf
    shifts = [day.shift for day in (first, last)]
    if any(shift and shift.months for shift in shifts):
        return inf
    start, end = (shift.days if shift else 0 for shift in shifts)
    return max(0, end - start + 1 - window.after_first)


def _unusual_limits(test: nodes.Test) -> Iterator[str]:
    """A limit far from anything that is ever measured is most often in the wrong unit."""
    for part in nodes.walk(test):
        match part:
            case nodes.Comparison(nodes.Measured(fact, unit), bounds) if fact.usual and unit == fact.units.first:
                low, high = fact.usual
                for _, limit in bounds:
                    if isinstance(limit, nodes.Constant) and limit.value.low and not low <= limit.value.low <= high:
                        yield tr(
                            "The limit of {limit} is outside the range in which {fact} is usually found, {low} to "
                            "{high}. Check its unit.",
                            limit=with_unit(limit.text, limit.unit.name),
                            fact=fact.label,
                            low=show_number(low),
                            high=with_unit(show_number(high), unit.name),
                        )
