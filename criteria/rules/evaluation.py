"""Deciding a test on a chart."""

from collections.abc import Callable
from itertools import islice, product
from typing import Any

from criteria.catalog.facts import Fact
from criteria.entries import Entry
from criteria.rules import drug_tests, nodes
from criteria.rules.amounts import Binding, Calculation
from criteria.rules.chart import Chart
from criteria.rules.effort import spend
from criteria.rules.outcomes import DayValue, Exposure, Finding, Need, Outcome, Period, Why
from criteria.sheets import Sheet
from criteria.values.dates import PartialDate
from criteria.values.ranges import compare
from criteria.values.truth import FALSE, MISSING, REVIEW, TRUE, Truth, all_of, any_of, is_decided, negate, truth_of

MAX_TIED_COMBINATIONS = 1000


def evaluate(test: nodes.Test, chart: Chart) -> Outcome:
    return _EVALUATORS[type(test)](test, chart)


def _combine(truth: Truth, outcomes: list[Outcome]) -> Outcome:
    findings: tuple[Finding, ...] = ()
    needs: tuple[Need, ...] = ()
    for outcome in outcomes:
        findings += outcome.findings
        needs += outcome.needs
    return Outcome(truth, findings, needs if truth is MISSING else ())


def _all_of(test: nodes.AllOf, chart: Chart) -> Outcome:
    outcomes = [evaluate(part, chart) for part in test.parts]
    truth = all_of([outcome.truth for outcome in outcomes])
    return _combine(truth, [each for each in outcomes if each.truth is FALSE] if truth is FALSE else outcomes)


def _any_of(test: nodes.AnyOf, chart: Chart) -> Outcome:
    outcomes = []
    for part in test.parts:
        if (outcome := evaluate(part, chart)).truth is TRUE:
            return outcome
        outcomes.append(outcome)
    return _combine(any_of([outcome.truth for outcome in outcomes]), outcomes)


def evaluate_bars(test: nodes.Test, chart: Chart) -> Outcome:
    """For a test that stands in the way when true. One way to pass is enough to tell, but every bar must be told."""
    if isinstance(test, nodes.Term):
        return _term(test, chart, evaluate_bars)
    if not isinstance(test, nodes.AnyOf):
        return evaluate(test, chart)
    outcomes = [evaluate_bars(part, chart) for part in test.parts]
    truth = any_of([outcome.truth for outcome in outcomes])
    return _combine(truth, [each for each in outcomes if each.truth is TRUE] if truth is TRUE else outcomes)


def _not(test: nodes.Not, chart: Chart) -> Outcome:
    truth, findings, needs = evaluate_bars(test.part, chart)
    return Outcome(negate(truth), findings, needs)


def _term(test: nodes.Term, chart: Chart, decide: Callable[[nodes.Test, Chart], Outcome] = evaluate) -> Outcome:
    truth, findings, needs = decide(test.part, chart)
    return Outcome(truth, (Finding(test, truth, parts=findings),) if findings else (), needs)


def _on_last_entries(
    test: nodes.Test, facts: tuple[Fact, ...], chart: Chart, decide: Callable[[Binding], Outcome]
) -> Outcome:
    """Decide on the entries that count. Where several tie for last, every choice among them must agree."""
    binding, is_tied = {}, False
    for fact in facts:
        if entries := chart.select(fact).entries:
            binding[fact.key], is_tied = entries[0], is_tied or len(entries) > 1
    if not is_tied:
        return decide(binding)
    counting = {fact.key: chart.select(fact).entries for fact in facts if fact.key in binding}
    choices = list(islice(product(*counting.values()), MAX_TIED_COMBINATIONS + 1))
    spend(len(choices) * (5 + sum(1 for _ in nodes.walk(test))))
    outcomes = [decide(dict(zip(counting, choice, strict=True))) for choice in choices]
    if len({outcome.truth for outcome in outcomes}) == 1 and len(choices) <= MAX_TIED_COMBINATIONS:
        return _combine(outcomes[0].truth, outcomes)
    tied = [entry for entries in counting.values() if len(entries) > 1 for entry in entries]
    vague = tuple(Need(e.fact.key, Why.VAGUE_DATE, e.fact, e) for e in tied if not chart.date_of(e).is_full)
    truth = MISSING if vague else REVIEW
    return Outcome(truth, (Finding(test, truth, parts=_combine(truth, outcomes).findings, tied=True),), vague)


def _on_entry(test: nodes.Test, fact: Fact, chart: Chart, decide: Callable[[Entry], Truth]) -> Outcome:
    entries, needs = chart.select(fact)
    if len(entries) > 1:
        return _on_last_entries(test, (fact,), chart, lambda tied: _on_one(test, tied[fact.key], decide))
    return _on_one(test, entries[0], decide) if entries else Outcome(MISSING, (), needs)


def _on_one(test: nodes.Test, entry: Entry, decide: Callable[[Entry], Truth]) -> Outcome:
    truth = decide(entry)
    return Outcome(truth, (Finding(test, truth, (entry,)),), (_lack(test, entry),) if truth is MISSING else ())


def _lack(test: nodes.Test, entry: Entry) -> Need:
    if isinstance(test, nodes.HasItem) and isinstance(entry.value, Sheet):
        items = tuple(item for item in entry.value.open if item in test.items)
        return Need(entry.fact.key, Why.OPEN_ITEMS, entry.fact, entry, items=items)
    return Need(
        entry.fact.key, Why.INEXACT if entry.high or ":" in entry.text else Why.NO_UPPER_LIMIT, entry.fact, entry
    )


def _truth_in(entry: Entry) -> Truth:
    assert isinstance(entry.value, Truth)
    return entry.value


def _is(test: nodes.Is, chart: Chart) -> Outcome:
    if test.fact.type == "choice":
        return _on_entry(test, test.fact, chart, lambda entry: truth_of(entry.value == test.value))
    return _on_entry(test, test.fact, chart, _truth_in)


def _recorded(test: nodes.Recorded, chart: Chart) -> Outcome:
    return _on_entry(test, test.fact, chart, lambda _: TRUE)


def _negative_if_tested(test: nodes.NegativeIfTested, chart: Chart) -> Outcome:
    selection = chart.select(test.fact)
    if selection.entries:
        return _on_entry(test, test.fact, chart, lambda entry: negate(_truth_in(entry)))
    entries = chart.entries(test.fact)
    last = chart.last_of(entries, entries) if entries else ()
    if all(entry.value is FALSE for entry in last):
        return Outcome(TRUE, (Finding(test, TRUE),))
    return Outcome(MISSING, (), selection.needs)


def _has_item(test: nodes.HasItem, chart: Chart) -> Outcome:
    def decide(entry: Entry) -> Truth:
        assert isinstance(entry.value, Sheet)
        truth = entry.value.has_any(test.items)
        return truth_of(truth is TRUE) if test.only_if_shown else truth

    if test.only_if_shown and not chart.select(test.fact).entries:
        return Outcome(FALSE)
    return _on_entry(test, test.fact, chart, decide)


def _comparison(test: nodes.Comparison, chart: Chart) -> Outcome:
    def on(chart: Chart) -> Outcome:
        return _on_last_entries(test, test.facts, chart, lambda binding: _compare(test, chart, binding))

    return _allowing_for_unknown_drugs(on, chart) if test.reads_medications else on(chart)


def _compare(test: nodes.Comparison, chart: Chart, binding: Binding) -> Outcome:
    calculation = Calculation(chart, binding, evaluate)
    subject = calculation.amount(test.subject)
    amounts, truths, entries, needs = [subject], [], subject.entries, subject.needs
    for operator, bound in test.bounds:
        amounts.append(limit := calculation.amount(bound))
        truths.append(compare(subject.value, operator, limit.value) if subject.value and limit.value else MISSING)
        entries, needs = entries + limit.entries, needs + limit.needs
    truth = all_of(truths)
    finding = Finding(test, truth, entries, tuple(amounts), (), tuple(truths), subject.exposure)
    return Outcome(truth, (finding,) if subject.value else (), needs if truth is MISSING else ())


def _date_comparison(test: nodes.DateComparison, chart: Chart) -> Outcome:
    def decide(binding: Binding) -> Outcome:
        days, needs = [], []
        for node in (test.subject, *(bound for _, bound in test.bounds)):
            if node.fact is None:
                days.append(day := chart.day(node))
                needs += [] if day.base else [Need(node.name, Why.UNDATED)]
            elif (entry := binding.get(node.name)) and isinstance(base := entry.value, PartialDate):
                days.append(DayValue(node, base, base.shifted(node.shift) if node.shift else base))
                needs += [] if base.is_full else [Need(node.name, Why.INEXACT, node.fact, entry)]
            else:
                days.append(DayValue(node, None, None))
                needs += chart.select(node.fact).needs
        subject = days[0].value
        truths = tuple(
            compare(subject.days, operator, day.value.days) if subject and day.value else MISSING
            for (operator, _), day in zip(test.bounds, days[1:], strict=True)
        )
        truth = all_of(truths)
        finding = Finding(test, truth, tuple(binding.values()), days=tuple(days), bound_truths=truths)
        is_told = truth is FALSE or all(day.value for day in days)
        return Outcome(truth, (finding,) if is_told else (), tuple(needs) if truth is MISSING else ())

    return _on_last_entries(test, test.facts, chart, decide)


def _any_result(test: nodes.AnyResult, chart: Chart) -> Outcome:
    whole, anchor, undated = chart.period(test.window)
    if whole is None:
        return Outcome(MISSING, (), undated)
    period, fact, outcomes = Period(whole.first, min(whole.last, chart.case.as_of.toordinal())), test.fact, []
    for entry in chart.entries(fact):
        if not entry.is_pending and chart.overlaps(entry, period):
            outcome = _compare(test.comparison, chart, {fact.key: entry})
            if outcome.truth is TRUE and not chart.lies_in(entry, period):
                outcome = Outcome(MISSING, outcome.findings, (Need(fact.key, Why.VAGUE_DATE, fact, entry, period),))
            outcomes.append(outcome)
    truth = any_of([outcome.truth for outcome in outcomes])
    _, parts, needs = _combine(truth, [outcome for outcome in outcomes if outcome.truth is truth])
    finding = Finding(test, truth, exposure=Exposure(period, anchor, (), True), parts=parts)
    return Outcome(truth, (finding,) if parts else (), needs)


def _allowing_for_unknown_drugs(decide: Callable[[Chart], Outcome], chart: Chart) -> Outcome:
    """A test that only an unrecognized drug leaves open is for the investigator; more data would not decide it."""
    outcome = decide(chart)
    if outcome.truth is MISSING and chart.recognized and is_decided(decide(chart.recognized).truth):
        return Outcome(REVIEW, tuple(finding._replace(truth=REVIEW) for finding in outcome.findings))
    return outcome


def _on_medications(decide: Callable[[Any, Chart], Outcome]) -> Callable[[Any, Chart], Outcome]:
    return lambda test, chart: _allowing_for_unknown_drugs(lambda varied: decide(test, varied), chart)


_EVALUATORS: dict[type[nodes.Test], Callable[[Any, Chart], Outcome]] = {
    nodes.Always: lambda test, _: Outcome(TRUE, (Finding(test, TRUE),)),
    nodes.AllOf: _all_of,
    nodes.AnyOf: _any_of,
    nodes.Not: _not,
    nodes.Term: _term,
    nodes.Is: _is,
    nodes.Recorded: _recorded,
    nodes.NegativeIfTested: _negative_if_tested,
    nodes.HasItem: _has_item,
    nodes.Comparison: _comparison,
    nodes.DateComparison: _date_comparison,
    nodes.AnyResult: _any_result,
    nodes.AnyDrug: _on_medications(drug_tests.any_drug),
    nodes.EveryDay: _on_medications(drug_tests.every_day),
    nodes.SameDrugs: _on_medications(drug_tests.same_drugs),
    nodes.SameDose: _on_medications(drug_tests.same_dose),
}
