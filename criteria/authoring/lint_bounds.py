"""Finding the parts of a rule that no candidate can meet, or that every candidate meets, such as `ecog > 4`.

A *quantity* is something that the rule compares with fixed limits. Only those limits can change the rule's answer, so
it is enough to try the quantity at each limit, between them and beyond them. A part of the rule that is false for every
value tried can never be met. What is reported is certain, but a contradiction between two quantities is not found.
"""

from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import ceil, floor, inf
from operator import and_, eq, ge, gt, le, lt, or_
from typing import NamedTuple

from criteria.base.figures import show_number
from criteria.base.messages import data_text, tr
from criteria.base.ranges import Exact
from criteria.language import nodes
from criteria.language.canonical import canonical
from criteria.wording.phrases import with_unit
from criteria.wording.plain_rules import clause_in_one_line

_OPERATORS = {"<=": le, "<": lt, ">=": ge, ">": gt, "=": eq}


class _Quantity(NamedTuple):
    """Something that is compared, and the values that it can have."""

    name: Hashable  # Equal wherever the rule means the same quantity.
    low: Exact = 0
    high: Exact = inf
    whole: bool = False
    above_low: bool = False


class _Bounded(NamedTuple):
    """A test that compares one quantity with fixed limits."""

    quantity: _Quantity
    bounds: Sequence[tuple[str, Exact]]


class _Outcome(NamedTuple):
    """The values of one quantity that make a test true, and those that make it false, whatever else is the case."""

    true: frozenset[Exact] = frozenset()
    false: frozenset[Exact] = frozenset()


_Known = dict[_Quantity, _Outcome]


def bound_faults(test: nodes.Test) -> list[str]:
    return [*_Search(test).faults, *_unusual_limits(test)]


class _Search:
    def __init__(self, test: nodes.Test):
        self._bounded = {part: found for part in nodes.walk(test) if (found := _bounded(part))}
        limits: dict[_Quantity, set[Exact]] = {}
        for quantity, bounds in self._bounded.values():
            limits.setdefault(quantity, set()).update(limit for _, limit in bounds)
        self._values = {quantity: _values_to_try(quantity, marks) for quantity, marks in limits.items()}
        self.faults: list[str] = []
        self._known(test)

    def _known(self, test: nodes.Test) -> _Known:
        known = self._worked_out(test)
        for quantity, (true, false) in known.items():
            if self._values[quantity] in (true, false):
                part = clause_in_one_line(test)
                self.faults.append(
                    tr("No candidate can meet this: {part}. Check its limits.", part=part)
                    if false
                    else tr("Every candidate meets this: {part}. Check its limits.", part=part)
                )
                # Knowing nothing of this part keeps the same fault from being reported for each part that holds it.
                return {}
        return known

    def _worked_out(self, test: nodes.Test) -> _Known:
        match test:
            case nodes.Not(part):
                return {quantity: _Outcome(false, true) for quantity, (true, false) in self._known(part).items()}
            case nodes.Term(_, part):
                return self._known(part)
            case nodes.AnyResult(comparison=comparison):
                self._known(comparison)
            case nodes.AllOf(parts) | nodes.AnyOf(parts):
                each = [self._known(part) for part in parts]
                for_true, for_false = (and_, or_) if isinstance(test, nodes.AllOf) else (or_, and_)
                return {
                    quantity: _Outcome(
                        reduce(for_true, (known.get(quantity, _Outcome()).true for known in each)),
                        reduce(for_false, (known.get(quantity, _Outcome()).false for known in each)),
                    )
                    for quantity in dict.fromkeys(quantity for known in each for quantity in known)
                }
        if test not in self._bounded:
            return {}
        quantity, bounds = self._bounded[test]
        values = self._values[quantity]
        true = frozenset(value for value in values if all(_OPERATORS[sign](value, limit) for sign, limit in bounds))
        return {quantity: _Outcome(true, values - true)}


def _values_to_try(quantity: _Quantity, limits: set[Exact]) -> frozenset[Exact]:
    marks = sorted(mark for mark in {*limits, quantity.low, quantity.high} if abs(mark) != inf)
    values: set[Exact] = {*marks, marks[0] - 1, marks[-1] + 1, *(Fraction(a + b) / 2 for a, b in pairwise(marks))}
    if quantity.whole:
        values = {rounded(value) for value in values for rounded in (floor, ceil)}
    return frozenset(
        v for v in values if quantity.low < v <= quantity.high or (v == quantity.low and not quantity.above_low)
    )


def _bounded(test: nodes.Node) -> _Bounded | None:
    match test:
        case nodes.Is(fact, value) if fact.type == "choice":
            return _Bounded(_Quantity(fact, 0, len(fact.choices) - 1, True), [("=", list(fact.choices).index(value))])
        case nodes.Is(fact):
            return _Bounded(_Quantity(fact, 0, 1, True), [("=", 1)])
        case nodes.DateComparison(subject, bounds):
            return _bounded_date(subject, bounds)
        case nodes.Comparison(subject, bounds) if quantity := _quantity_of(subject):
            fixed = [(sign, limit.value.low) for sign, limit in bounds if isinstance(limit, nodes.Constant)]
            if len(fixed) == len(bounds):
                return _Bounded(quantity, fixed)
            multiples = [(sign, *found) for sign, limit in bounds if (found := _multiple_of_lab_limit(limit))]
            if len(multiples) == len(bounds) and len({side for _, side, _ in multiples}) == 1:
                return _Bounded(
                    _Quantity((quantity.name, multiples[0][1])), [(sign, times) for sign, _, times in multiples]
                )
    return None


def _bounded_date(subject: nodes.Day, bounds: Sequence[tuple[str, nodes.Day]]) -> _Bounded | None:
    """The quantity is the gap between two dates. It is in days or in months, so a rule that mixes them is not tried."""
    days = [subject, *(day for _, day in bounds)]
    kinds = {bool(day.shift.months) for day in days if day.shift}
    if len({day.name for day in days[1:]}) > 1 or len(kinds) > 1 or (True in kinds and subject.shift):
        return None
    own, *others = ((day.shift.months or day.shift.days) if day.shift else 0 for day in days)
    reach = 0 if subject.name == days[1].name else inf
    quantity = _Quantity((subject.name, days[1].name, True in kinds), -reach, reach, True not in kinds)
    return _Bounded(quantity, [(sign, other - own) for (sign, _), other in zip(bounds, others, strict=True)])


def _multiple_of_lab_limit(limit: nodes.Number) -> tuple[str, Exact] | None:
    match limit:
        case nodes.LabLimit(_, side):
            return side, 1
        case nodes.Arithmetic(nodes.Constant(value), "*", nodes.LabLimit(_, side)) | nodes.Arithmetic(
            nodes.LabLimit(_, side), "*", nodes.Constant(value)
        ):
            return side, value.low
    return None


def _quantity_of(subject: nodes.Number) -> _Quantity | None:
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
        case nodes.Call():
            return _Quantity(canonical(subject), -inf)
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
                            fact=data_text(fact.label),
                            low=show_number(low),
                            high=with_unit(show_number(high), unit.name),
                        )
