"""Working out the numbers in a rule, exactly."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from criteria.base import ranges
from criteria.base.dates import PartialDate
from criteria.base.ranges import Range
from criteria.base.truth import TRUE, is_decided
from criteria.cases.sheets import Sheet
from criteria.catalog.facts import Fact
from criteria.evaluation import drug_tests
from criteria.evaluation.ages import age_amount, age_day, age_on
from criteria.evaluation.chart import Chart, Decide
from criteria.evaluation.findings import Amount, Need, Why
from criteria.evaluation.ties import Binding
from criteria.language import nodes

Calculate = Callable[[Chart, Binding], Amount]
PrepareTest = Callable[[nodes.Test], Decide]

_MOST_LABS = 100
_OPERATIONS = {"+": ranges.add, "-": ranges.subtract, "*": ranges.multiply, "/": ranges.divide}


def age_of(chart: Chart) -> Range | None:
    """Age as the criteria take it, for showing beside a candidate's number."""
    facts, day = chart.case.protocol.catalog.facts, age_day(chart).value
    for entry in (*chart.select(facts[nodes.BIRTH_DATE]).entries, *chart.select(facts[nodes.AGE]).entries):
        if isinstance(entry.value, PartialDate) and day:
            return age_on(entry.value, day)
        if isinstance(entry.value, Range):
            return entry.value
    return None


class Calculations:
    """Prepares numbers as `prepare` does tests, which it needs because a number may hold one."""

    def __init__(self, prepare: PrepareTest):
        self._prepare = prepare

    def of(self, node: nodes.Number) -> Calculate:
        match node:
            case nodes.Constant(value):
                constant = Amount(node, value)
                return lambda _, __: constant
            case nodes.Measured(fact, unit):
                entered = _entered(node, fact)
                return entered if unit.factor == 1 else partial(_converted, entered, Fraction(1) / unit.factor)
            case nodes.LabLimit():
                return partial(_lab_limit, node)
            case nodes.Arithmetic(nodes.Constant(), _, nodes.LabLimit(fact)):
                return _once_for_each_lab(fact, partial(_arithmetic, node, self.of(node.left), self.of(node.right)))
            case nodes.Arithmetic(left, _, right):
                return partial(_arithmetic, node, self.of(left), self.of(right))
            case nodes.Age():
                return partial(age_amount, node)
            case nodes.Score():
                return partial(_score, node)
            case nodes.Root(of):
                return partial(_root, node, self.of(of))
            case nodes.Derived(_, expression):
                return partial(_derived, node, self.of(expression))
            case nodes.Either(when, then, otherwise):
                return partial(_either, node, self._prepare(when), self.of(then), self.of(otherwise))
            case nodes.Dose():
                return lambda chart, _: drug_tests.highest_dose(node, chart)
        assert isinstance(node, nodes.DaysAtDose)
        return lambda chart, _: drug_tests.days_at_dose(node, chart)


def _entered(node: nodes.Number, fact: Fact) -> Calculate:
    def calculate(chart: Chart, binding: Binding) -> Amount:
        if (entry := binding.get(fact.key)) is None:
            return Amount(node, None, chart.select(fact).needs)
        value = entry.value
        assert type(value) is Range
        is_exact = value.low is value.high or value.is_exact
        return Amount(node, value, () if is_exact else (Need(fact.key, Why.INEXACT, fact, entry),), (entry,))

    return calculate


def _converted(entered: Calculate, factor: Fraction, chart: Chart, binding: Binding) -> Amount:
    amount = entered(chart, binding)
    return Amount(amount.node, amount.value and ranges.scale(amount.value, factor), amount.needs, amount.entries)


def _lab_limit(node: nodes.LabLimit, _: Chart, binding: Binding) -> Amount:
    if (entry := binding.get(node.fact.key)) is None:
        return Amount(node, None)
    if limit := entry.high if node.side == "high" else entry.low:
        return Amount(node, ranges.scale(ranges.exactly(limit.value), entry.unit.factor))
    why = Why.NO_UPPER_LIMIT if node.side == "high" else Why.NO_LOWER_LIMIT
    return Amount(node, None, (Need(node.fact.key, why, node.fact, entry),))


def _once_for_each_lab(fact: Fact, calculate: Calculate) -> Calculate:
    """For a limit such as 3 × ULN. Fractions are slow, and a site's reports have only a few reference ranges."""
    known: dict[object, Amount] = {}

    def remembering(chart: Chart, binding: Binding) -> Amount:
        if (entry := binding.get(fact.key)) is None:
            return calculate(chart, binding)
        lab = entry.unit.name, entry.low and entry.low.text, entry.high and entry.high.text
        if (amount := known.get(lab)) is None:
            amount = calculate(chart, binding)
            if amount.value and len(known) < _MOST_LABS:
                known[lab] = amount
        return amount

    return remembering


def _arithmetic(node: nodes.Arithmetic, one: Calculate, other: Calculate, chart: Chart, binding: Binding) -> Amount:
    left, right = one(chart, binding), other(chart, binding)
    value = left.value and right.value and _OPERATIONS[node.operator](left.value, right.value)
    return Amount(node, value, left.needs + right.needs, left.entries + right.entries, (left, right))


def _derived(node: nodes.Derived, expression: Calculate, chart: Chart, binding: Binding) -> Amount:
    part = expression(chart, binding)
    return Amount(node, part.value, part.needs, part.entries, (part,))


def _root(node: nodes.Root, of: Calculate, chart: Chart, binding: Binding) -> Amount:
    part = of(chart, binding)
    return Amount(node, part.value and ranges.square_root(part.value), part.needs, part.entries, (part,))


def _score(node: nodes.Score, chart: Chart, binding: Binding) -> Amount:
    if (entry := binding.get(node.fact.key)) is None:
        return Amount(node, None, chart.select(node.fact).needs)
    sheet = entry.value
    assert isinstance(sheet, Sheet)
    # With a total from the chart, only the items that are left out can move the score.
    items = tuple(item for item in sheet.open if (item in node.without) == (sheet.total is not None))
    needs = (Need(node.fact.key, Why.OPEN_ITEMS, node.fact, entry, items=items),) if items else ()
    return Amount(node, sheet.score(node.without), needs, (entry,))


def _either(
    node: nodes.Either, when: Decide, then: Calculate, otherwise: Calculate, chart: Chart, binding: Binding
) -> Amount:
    truth, findings, needs = when(chart.narrowed(binding))
    branches = [then if truth is TRUE else otherwise] if is_decided(truth) else [then, otherwise]
    parts = [branch(chart, binding) for branch in branches]
    values = [part.value for part in parts if part.value]
    return Amount(
        node,
        ranges.hull(values) if len(values) == len(parts) else None,
        (*needs, *(need for part in parts for need in part.needs)),
        tuple(entry for source in (findings, parts) for each in source for entry in each.entries),
        tuple(parts),
    )
