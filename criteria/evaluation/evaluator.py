"""Deciding a test on a chart.

A test is first prepared into nested functions, so that what does not depend on the patient is worked out only once.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import islice, product
from operator import attrgetter
from typing import Any

from criteria.base import ranges
from criteria.base.dates import PartialDate
from criteria.base.ranges import Range, compare
from criteria.base.truth import FALSE, MISSING, REVIEW, TRUE, Truth, all_of, is_decided, negate, truth_of
from criteria.base.work_limit import spend
from criteria.cases.entries import Entry
from criteria.cases.sheets import Sheet
from criteria.catalog.facts import Fact
from criteria.evaluation import drug_tests
from criteria.evaluation.ages import age_amount, age_day, age_on
from criteria.evaluation.chart import Binding, Chart, Decide
from criteria.evaluation.drug_matching import matches
from criteria.evaluation.findings import Amount, DayValue, Evaluation, Exposure, Finding, Need, Why, combined, either
from criteria.language import nodes

# Deciding on the entries that count. Where several tie for last, every choice among them must agree.

MAX_TIED_COMBINATIONS = 1000

DecideOn = Callable[[Chart, Binding], Evaluation]


def on_last_entries(test: nodes.Test, facts: tuple[Fact, ...], decide_on: DecideOn) -> Decide:
    def decide(chart: Chart) -> Evaluation:
        binding = {}
        for fact in facts:
            if entry := chart.sole.get(fact.key):
                binding[fact.key] = entry
            elif entries := chart.select(fact).entries:
                if len(entries) > 1:
                    return on_ties(test, facts, chart, decide_on)
                binding[fact.key] = entries[0]
        return decide_on(chart, binding)

    return decide


def on_last_entry(test: nodes.Test, fact: Fact, decide_on: DecideOn) -> Decide:
    """The same, for a test that reads one fact and is missing without it."""

    def decide(chart: Chart) -> Evaluation:
        if (entry := chart.sole.get(fact.key)) is None:
            selection = chart.select(fact)
            if len(selection.entries) != 1:
                return on_ties(test, (fact,), chart, decide_on) if selection.entries else (MISSING, (), selection.needs)
            entry = selection.entries[0]
        return decide_on(chart, {fact.key: entry})

    return decide


def on_ties(test: nodes.Test, facts: tuple[Fact, ...], chart: Chart, decide_on: DecideOn) -> Evaluation:
    counting = {fact.key: chart.select(fact).entries for fact in facts if chart.select(fact).entries}
    choices = list(islice(product(*counting.values()), MAX_TIED_COMBINATIONS + 1))
    spend(len(choices) * (5 + sum(1 for _ in nodes.walk(test))))
    outcomes = [decide_on(chart, dict(zip(counting, choice, strict=True))) for choice in choices]
    truths = {truth for truth, _, _ in outcomes}
    if len(truths) == 1 and len(choices) <= MAX_TIED_COMBINATIONS:
        return combined(truths.pop(), outcomes)
    tied = [entry for entries in counting.values() if len(entries) > 1 for entry in entries]
    vague = tuple(Need(e.fact.key, Why.VAGUE_DATE, e.fact, e) for e in tied if not chart.date_of(e).is_full)
    truth = MISSING if vague else REVIEW
    _, parts, _ = combined(truth, outcomes)
    return truth, (Finding(test, truth, parts=parts, tied=True),), vague


# Tests on the last entry of one fact.

_OnEntry = nodes.Is | nodes.Recorded | nodes.NegativeIfTested | nodes.HasItem
_ANSWER: Callable[[Entry], Truth] = attrgetter("value")


def is_so(test: nodes.Is) -> Decide:
    if test.fact.type == "choice":
        return _on_entry(test, lambda entry: TRUE if entry.value == test.value else FALSE)
    return _on_entry(test, _ANSWER)


def recorded(test: nodes.Recorded) -> Decide:
    return _on_entry(test, lambda _: TRUE)


def negative_if_tested(test: nodes.NegativeIfTested) -> Decide:
    on_entry = _on_entry(test, lambda entry: negate(_ANSWER(entry)))
    untested: Evaluation = TRUE, (Finding(test, TRUE),), ()

    def decide(chart: Chart) -> Evaluation:
        if test.fact.key not in chart.case.entries:
            return untested
        if (selection := chart.select(test.fact)).entries:
            return on_entry(chart)
        entries = chart.entries(test.fact)
        last = chart.last_of(entries, entries) if entries else ()
        return untested if all(entry.value is FALSE for entry in last) else (MISSING, (), selection.needs)

    return decide


def has_item(test: nodes.HasItem) -> Decide:
    def sheet_has_it(entry: Entry) -> Truth:
        assert isinstance(entry.value, Sheet)
        truth = entry.value.has_any(test.items)
        return truth_of(truth is TRUE) if test.only_if_shown else truth

    on_entry = _on_entry(test, sheet_has_it)
    if not test.only_if_shown:
        return on_entry
    return lambda chart: on_entry(chart) if chart.select(test.fact).entries else (FALSE, (), ())


def _on_entry(test: _OnEntry, truth_on: Callable[[Entry], Truth]) -> Decide:
    fact, key = test.fact, test.fact.key

    def decide(chart: Chart, binding: Binding | None = None) -> Evaluation:
        if (entry := (binding or chart.sole).get(key)) is None:
            selection = chart.select(fact)
            if len(selection.entries) != 1:
                return on_ties(test, (fact,), chart, decide) if selection.entries else (MISSING, (), selection.needs)
            entry = selection.entries[0]
        truth = truth_on(entry)
        return truth, (Finding(test, truth, (entry,)),), (_lack(test, entry),) if truth is MISSING else ()

    return decide


def _lack(test: nodes.Test, entry: Entry) -> Need:
    if isinstance(test, nodes.HasItem) and isinstance(entry.value, Sheet):
        items = tuple(item for item in entry.value.open if item in test.items)
        return Need(entry.fact.key, Why.OPEN_ITEMS, entry.fact, entry, items=items)
    return Need(
        entry.fact.key, Why.INEXACT if entry.high or ":" in entry.text else Why.NO_UPPER_LIMIT, entry.fact, entry
    )


# Working out the numbers in a rule, exactly.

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


# Tests that set a number or a date against its limits.


def of_numbers(test: nodes.Comparison, prepare: PrepareTest) -> Decide:
    if isinstance(test.subject, nodes.Measured) and len(test.facts) == 1 and not test.reads_medications:
        return on_last_entry(test, test.subject.fact, _comparing(test, prepare))
    return on_last_entries(test, test.facts, _comparing(test, prepare))


def _comparing(test: nodes.Comparison, prepare: PrepareTest) -> DecideOn:
    calculations = Calculations(prepare)
    subject_of = calculations.of(test.subject)
    (operator, limit_of), *others = [(operator, calculations.of(bound)) for operator, bound in test.bounds]

    def decide_on(chart: Chart, binding: Binding) -> Evaluation:
        subject, limit = subject_of(chart, binding), limit_of(chart, binding)
        if (value := subject.value) is None:
            needs = subject.needs + limit.needs
            return MISSING, (), sum([other_of(chart, binding).needs for _, other_of in others], needs)
        truth = compare(value, operator, limit.value) if limit.value else MISSING
        entries = subject.entries + limit.entries
        finding = Finding(test, truth, entries, (subject, limit), (), (truth,), subject.exposure)
        for sign, other_of in others:
            limit = other_of(chart, binding)
            finding.amounts += (limit,)
            finding.entries += limit.entries
            finding.bound_truths += (compare(value, sign, limit.value) if limit.value else MISSING,)
            finding.truth = truth = all_of(finding.bound_truths)
        if truth is not MISSING:
            return truth, (finding,), ()
        needs = tuple(need for each in finding.amounts for need in each.needs)
        if not needs:
            # All the data are in, as when a limit depends on an equivocal result. Only the investigator can go on.
            finding.truth = REVIEW
        return finding.truth, (finding,), needs

    return decide_on


def of_any_result(test: nodes.AnyResult, prepare: PrepareTest) -> Decide:
    decide_on, fact = _comparing(test.comparison, prepare), test.fact

    def decide(chart: Chart) -> Evaluation:
        whole, anchor, undated = chart.period(test.window)
        if whole is None:
            return MISSING, (), undated
        period, outcomes = whole._replace(last=min(whole.last, chart.case.as_of.toordinal())), []
        for entry in chart.entries(fact):
            if not entry.is_pending and chart.overlaps(entry, period):
                truth, findings, needs = decide_on(chart, {fact.key: entry})
                if truth is TRUE and not chart.lies_in(entry, period):
                    truth, needs = MISSING, (Need(fact.key, Why.VAGUE_DATE, fact, entry, period),)
                outcomes.append((truth, findings, needs))
        truth, _, _ = either(outcomes)
        _, parts, needs = either([each for each in outcomes if each[0] is truth])
        finding = Finding(test, truth, exposure=Exposure(period, anchor, (), True), parts=parts)
        return truth, (finding,) if parts else (), needs

    return decide


def of_dates(test: nodes.DateComparison) -> Decide:
    def decide_on(chart: Chart, binding: Binding) -> Evaluation:
        subject, needs = _day(test.subject, chart, binding)
        days: tuple[DayValue, ...] = (subject,)
        truths: tuple[Truth, ...] = ()
        for operator, bound in test.bounds:
            day, lacks = _day(bound, chart, binding)
            truth = MISSING
            if subject.base and day.base:
                own = subject.base.moved_as_limit(test.subject.shift, is_upper=operator in (">=", "<"))
                day.value = day.base.moved_as_limit(bound.shift, is_upper=operator in ("<=", ">"))
                truth = compare(own.days, operator, day.value.days)
                if not truths or truth is FALSE:
                    subject.value = own
            days += (day,)
            truths += (truth,)
            needs += lacks
        truth = all_of(truths)
        findings = (Finding(test, truth, tuple(binding.values()), (), days, truths),)
        if truth is not MISSING:
            return truth, findings, ()
        return MISSING, findings if all(day.value for day in days) else (), needs

    return on_last_entries(test, test.facts, decide_on)


def _day(node: nodes.Day, chart: Chart, binding: Binding) -> tuple[DayValue, tuple[Need, ...]]:
    """With what would date it, or date it exactly."""
    if node.fact is None:
        day = chart.day(node)
        return day, () if day.base else (Need(node.name, Why.UNDATED),)
    if (entry := binding.get(node.name)) and isinstance(base := entry.value, PartialDate):
        day = DayValue(node, base, base.shifted(node.shift) if node.shift else base)
        return day, () if base.is_full else (Need(node.name, Why.INEXACT, node.fact, entry),)
    return DayValue(node, None, None), chart.select(node.fact).needs


# Deciding a test on a chart.


def prepare(test: nodes.Test) -> Decide:
    decide = _PREPARERS[type(test)](test)
    if isinstance(test, nodes.NegativeIfTested | nodes.HasItem | nodes.AnyResult):
        return partial(_unless_set_aside, test.fact.key, decide)
    reads_drugs = isinstance(test, nodes.DrugTest) or (isinstance(test, nodes.Comparison) and test.reads_medications)
    return partial(_allowing_for_doubts, nodes.drug_readers(test), decide) if reads_drugs else decide


def prepare_bars(test: nodes.Test) -> Decide:
    """For a test that stands in the way when true. One way to pass is enough to tell, but every bar must be told."""
    if isinstance(test, nodes.Term):
        return _term(test, prepare_bars)
    if not isinstance(test, nodes.AnyOf):
        return prepare(test)
    parts = [prepare_bars(part) for part in test.parts]

    def decide(chart: Chart) -> Evaluation:
        outcomes = [part(chart) for part in parts]
        return either([each for each in outcomes if each[0] is TRUE] or outcomes)

    return decide


def _all_of(test: nodes.AllOf) -> Decide:
    parts = [prepare(part) for part in test.parts]

    def decide(chart: Chart) -> Evaluation:
        whole = TRUE
        findings: tuple[Finding, ...] = ()
        needs: tuple[Need, ...] = ()
        for part in parts:
            truth, found, lacks = part(chart)
            if truth is FALSE:
                # Only the parts that fail are told, but all of those.
                whole, findings = FALSE, findings + found if whole is FALSE else found
            elif whole is not FALSE:
                findings += found
                if truth is not TRUE:
                    whole, needs = MISSING if whole is MISSING else truth, needs + lacks
        return whole, findings, needs if whole is MISSING else ()

    return decide


def _any_of(test: nodes.AnyOf) -> Decide:
    parts = [prepare(part) for part in test.parts]

    def decide(chart: Chart) -> Evaluation:
        outcomes = []
        for part in parts:
            if (outcome := part(chart))[0] is TRUE:
                return outcome
            outcomes.append(outcome)
        return either(outcomes)

    return decide


def _not(test: nodes.Not) -> Decide:
    part = prepare_bars(test.part)

    def decide(chart: Chart) -> Evaluation:
        truth, findings, needs = part(chart)
        return FALSE if truth is TRUE else TRUE if truth is FALSE else truth, findings, needs

    return decide


def _term(test: nodes.Term, prepare_part: Callable[[nodes.Test], Decide] = prepare) -> Decide:
    part = prepare_part(test.part)

    def decide(chart: Chart) -> Evaluation:
        truth, findings, needs = part(chart)
        return truth, (Finding(test, truth, parts=findings),) if findings else (), needs

    return decide


def _unless_set_aside(key: str, decide: Decide, chart: Chart) -> Evaluation:
    """These tests take the lack of an entry for an answer, which an entry that was only set aside must not give."""
    return (MISSING, (), ()) if key in chart.set_aside else decide(chart)


def _allowing_for_doubts(readers: tuple[nodes.DrugTest | nodes.Dose, ...], decide: Decide, chart: Chart) -> Evaluation:
    """A test that only doubtful rows leave open is for the investigator, since more data would not decide it."""
    truth, findings, _ = outcome = decide(chart)
    has_doubts = truth is MISSING and any(match.doubt for each in readers for match in matches(chart, each.drugs))
    if has_doubts and decide(chart.varied(without_doubtful_rows=True))[0] is not MISSING:
        return REVIEW, tuple(replace(finding, truth=REVIEW) for finding in findings), ()
    return outcome


_PREPARERS: dict[type[nodes.Test], Callable[[Any], Decide]] = {
    nodes.Always: lambda test: lambda _: (TRUE, (Finding(test, TRUE),), ()),
    nodes.AllOf: _all_of,
    nodes.AnyOf: _any_of,
    nodes.Not: _not,
    nodes.Term: _term,
    nodes.Is: is_so,
    nodes.Recorded: recorded,
    nodes.NegativeIfTested: negative_if_tested,
    nodes.HasItem: has_item,
    nodes.Comparison: lambda test: of_numbers(test, prepare),
    nodes.AnyResult: lambda test: of_any_result(test, prepare),
    nodes.DateComparison: of_dates,
    nodes.AnyDrug: lambda test: partial(drug_tests.any_drug, test),
    nodes.EveryDay: lambda test: partial(drug_tests.every_day, test),
    nodes.SameDrugs: lambda test: partial(drug_tests.same_drugs, test),
    nodes.SameDose: lambda test: partial(drug_tests.same_dose, test),
}
