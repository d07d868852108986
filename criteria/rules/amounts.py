"""Working out the numbers in a rule, exactly."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from criteria.catalog.facts import Fact
from criteria.entries import Entry
from criteria.rules import drug_tests, nodes
from criteria.rules.chart import Chart
from criteria.rules.outcomes import Amount, DayValue, Need, Outcome, Why
from criteria.sheets import Sheet
from criteria.values import ranges
from criteria.values.dates import PartialDate, completed_years
from criteria.values.ranges import Range
from criteria.values.truth import REVIEW, TRUE, is_decided

# The one entry of each fact that a test is being tried on.
Binding = Mapping[str, Entry]

_OPERATIONS = {"+": ranges.add, "-": ranges.subtract, "*": ranges.multiply, "/": ranges.divide}
_CONSENT, _SCREENING = nodes.Day("consent", None, None), nodes.Day("screening", None, None)


def age_day(chart: Chart) -> DayValue:
    return chart.day(_CONSENT if "consent" in chart.dates else _SCREENING)


def age_on(born: PartialDate, day: PartialDate) -> Range:
    return Range(max(0, completed_years(born.last, day.first)), max(0, completed_years(born.first, day.last)))


def age_of(chart: Chart) -> Range | None:
    """Age as the criteria take it, for showing beside a candidate's number."""
    facts, day = chart.case.protocol.catalog.facts, age_day(chart).value
    for entry in (*chart.select(facts[nodes.BIRTH_DATE]).entries, *chart.select(facts[nodes.AGE]).entries):
        if isinstance(entry.value, PartialDate) and day:
            return age_on(entry.value, day)
        if isinstance(entry.value, Range):
            return entry.value
    return None


class Calculation:
    __slots__ = ("_binding", "_chart", "_evaluate")

    def __init__(self, chart: Chart, binding: Binding, evaluate: Callable[[nodes.Test, Chart], Outcome]):
        self._chart = chart
        self._binding = binding
        self._evaluate = evaluate

    def amount(self, node: nodes.Number) -> Amount:
        return _WORKED_OUT_BY[type(node)](self, node)

    def _arithmetic(self, node: nodes.Arithmetic) -> Amount:
        left, right = self.amount(node.left), self.amount(node.right)
        value = left.value and right.value and _OPERATIONS[node.operator](left.value, right.value)
        return Amount(node, value, left.needs + right.needs, left.entries + right.entries, (left, right))

    def _derived(self, node: nodes.Derived) -> Amount:
        part = self.amount(node.expression)
        return Amount(node, part.value, part.needs, part.entries, (part,))

    def _root(self, node: nodes.Root) -> Amount:
        part = self.amount(node.of)
        return Amount(node, part.value and ranges.square_root(part.value), part.needs, part.entries, (part,))

    def _measured(self, node: nodes.Measured) -> Amount:
        amount = self._entered(node, node.fact)
        if amount.value is None or node.unit.factor == 1:
            return amount
        return replace(amount, value=ranges.scale(amount.value, Fraction(1) / node.unit.factor))

    def _entered(self, node: nodes.Number, fact: Fact) -> Amount:
        if (entry := self._binding.get(fact.key)) is None:
            return Amount(node, None, self._chart.select(fact).needs)
        value = entry.value
        assert type(value) is Range
        return Amount(node, value, () if value.is_exact else (Need(fact.key, Why.INEXACT, fact, entry),), (entry,))

    def _lab_limit(self, node: nodes.LabLimit) -> Amount:
        if (entry := self._binding.get(node.fact.key)) is None:
            return Amount(node, None)
        if limit := entry.high if node.side == "high" else entry.low:
            return Amount(node, ranges.scale(ranges.exactly(limit.value), entry.unit.factor))
        why = Why.NO_UPPER_LIMIT if node.side == "high" else Why.NO_LOWER_LIMIT
        return Amount(node, None, (Need(node.fact.key, why, node.fact, entry),))

    def _age(self, node: nodes.Age) -> Amount:
        chart, born = self._chart, self._binding.get(node.born.key)
        if born is None:
            stated = self._entered(node, node.stated)
            return stated if stated.value else replace(stated, needs=chart.select(node.born).needs + stated.needs)
        assert isinstance(born.value, PartialDate)
        needs = [] if born.value.is_full else [Need(node.born.key, Why.INEXACT, node.born, born)]
        if node.at is None:
            on = age_day(chart)
            day = on.value
        elif result := self._binding.get(node.at.key):
            on, day = None, chart.date_of(result)
            needs += [] if day.is_full else [Need(node.at.key, Why.VAGUE_DATE, node.at, result)]
        else:
            return Amount(node, None, chart.select(node.at).needs)
        assert day is not None
        value = age_on(born.value, day)
        return Amount(node, value, () if value.is_exact else tuple(needs), (born,), on=on)

    def _score(self, node: nodes.Score) -> Amount:
        if (entry := self._binding.get(node.fact.key)) is None:
            return Amount(node, None, self._chart.select(node.fact).needs)
        sheet = entry.value
        assert isinstance(sheet, Sheet)
        # With a total from the chart, only the items that are left out can move the score.
        items = tuple(item for item in sheet.open if (item in node.without) == (sheet.total is not None))
        needs = (Need(node.fact.key, Why.OPEN_ITEMS, node.fact, entry, items=items),) if items else ()
        return Amount(node, sheet.score(node.without), needs, (entry,))

    def _either(self, node: nodes.Either) -> Amount:
        outcome = self._evaluate(node.when, self._chart.narrowed(self._binding))
        truth, findings, needs = outcome.truth, outcome.findings, outcome.needs
        branches = (
            [node.then if truth is TRUE else node.otherwise] if is_decided(truth) else [node.then, node.otherwise]
        )
        parts = [self.amount(branch) for branch in branches]
        values = [part.value for part in parts if part.value]
        if truth is REVIEW:
            needs = tuple(Need(fact.key, Why.INEXACT, fact) for fact in nodes.facts_in(node.when))
        return Amount(
            node,
            ranges.hull(values) if len(values) == len(parts) else None,
            (*needs, *(need for part in parts for need in part.needs)),
            tuple(entry for source in (findings, parts) for each in source for entry in each.entries),
            tuple(parts),
        )


_WORKED_OUT_BY: dict[type[nodes.Number], Callable[[Calculation, Any], Amount]] = {
    nodes.Constant: lambda _, node: Amount(node, node.value),
    nodes.Measured: Calculation._measured,
    nodes.LabLimit: Calculation._lab_limit,
    nodes.Age: Calculation._age,
    nodes.Score: Calculation._score,
    nodes.Arithmetic: Calculation._arithmetic,
    nodes.Root: Calculation._root,
    nodes.Either: Calculation._either,
    nodes.Derived: Calculation._derived,
    nodes.Dose: lambda calculation, node: drug_tests.highest_dose(node, calculation._chart),
    nodes.DaysAtDose: lambda calculation, node: drug_tests.days_at_dose(node, calculation._chart),
}
