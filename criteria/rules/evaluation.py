"""Deciding a test on a chart."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import islice, product
from typing import Any, TypeVar

from criteria.catalog.facts import Fact
from criteria.entries import Entry
from criteria.rules import drug_tests, nodes
from criteria.rules.amounts import Binding, Calculation
from criteria.rules.chart import Chart
from criteria.rules.effort import spend
from criteria.rules.outcomes import Amount, DayValue, Exposure, Finding, Need, Outcome, Period, Why
from criteria.sheets import Sheet
from criteria.values.dates import PartialDate
from criteria.values.ranges import compare
from criteria.values.truth import FALSE, MISSING, REVIEW, TRUE, Truth, all_of, any_of, is_decided, negate, truth_of

MAX_TIED_COMBINATIONS = 1000

T = TypeVar("T", bound=nodes.Test)
F = TypeVar("F", bound=nodes.Is | nodes.Recorded | nodes.NegativeIfTested | nodes.HasItem)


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
    outcomes, truths = [], []
    for part in test.parts:
        outcomes.append(outcome := evaluate(part, chart))
        truths.append(outcome.truth)
    if FALSE in truths:
        return _combine(FALSE, [each for each in outcomes if each.truth is FALSE])
    return _combine(all_of(truths), outcomes)


def _any_of(test: nodes.AnyOf, chart: Chart) -> Outcome:
    outcomes = []
    for part in test.parts:
        if (outcome := evaluate(part, chart)).truth is TRUE:
            return outcome
        outcomes.append(outcome)
    return _combine(any_of([outcome.truth for outcome in outcomes]), outcomes)


def evaluate_bars(test: nodes.Test, chart: Chart) -> Outcome:
    """For a test that stands in the way when true. One way to pass is enough to tell, but every bar must be told."""
    if type(test) is nodes.Term:
        return _term(test, chart, evaluate_bars)
    if type(test) is not nodes.AnyOf:
        return evaluate(test, chart)
    outcomes = [evaluate_bars(part, chart) for part in test.parts]
    truth = any_of([outcome.truth for outcome in outcomes])
    return _combine(truth, [each for each in outcomes if each.truth is TRUE] if truth is TRUE else outcomes)


def _not(test: nodes.Not, chart: Chart) -> Outcome:
    outcome = evaluate_bars(test.part, chart)
    return Outcome(negate(outcome.truth), outcome.findings, outcome.needs)


def _term(test: nodes.Term, chart: Chart, decide: Callable[[nodes.Test, Chart], Outcome] = evaluate) -> Outcome:
    inner = decide(test.part, chart)
    return (
        Outcome(inner.truth, (Finding(test, inner.truth, parts=inner.findings),), inner.needs)
        if inner.findings
        else inner
    )


def _on_last_entries(
    test: T, facts: tuple[Fact, ...], chart: Chart, decide: Callable[[T, Chart, Binding], Outcome]
) -> Outcome:
    """Decide on the entries that count. Where several tie for last, every choice among them must agree."""
    binding = {}
    for fact in facts:
        if entries := chart.select(fact).entries:
            if len(entries) > 1:
                return _on_ties(test, facts, chart, decide)
            binding[fact.key] = entries[0]
    return decide(test, chart, binding)


def _on_ties(test: T, facts: tuple[Fact, ...], chart: Chart, decide: Callable[[T, Chart, Binding], Outcome]) -> Outcome:
    counting = {fact.key: chart.select(fact).entries for fact in facts if chart.select(fact).entries}
    choices = list(islice(product(*counting.values()), MAX_TIED_COMBINATIONS + 1))
    spend(len(choices) * (5 + sum(1 for _ in nodes.walk(test))))
    outcomes = [decide(test, chart, dict(zip(counting, choice, strict=True))) for choice in choices]
    if len({outcome.truth for outcome in outcomes}) == 1 and len(choices) <= MAX_TIED_COMBINATIONS:
        return _combine(outcomes[0].truth, outcomes)
    tied = [entry for entries in counting.values() if len(entries) > 1 for entry in entries]
    vague = tuple(Need(e.fact.key, Why.VAGUE_DATE, e.fact, e) for e in tied if not chart.date_of(e).is_full)
    truth = MISSING if vague else REVIEW
    return Outcome(truth, (Finding(test, truth, parts=_combine(truth, outcomes).findings, tied=True),), vague)


def _on_entry(test: F, chart: Chart, decide: Callable[[F, Entry], Truth]) -> Outcome:
    selection = chart.select(test.fact)
    if len(selection.entries) == 1:
        return _on_one(test, selection.entries, decide)
    if not selection.entries:
        return Outcome(MISSING, (), selection.needs)
    return _on_ties(test, (test.fact,), chart, partial(_on_bound_entry, decide))


def _on_bound_entry(decide: Callable[[F, Entry], Truth], test: F, _: Chart, binding: Binding) -> Outcome:
    return _on_one(test, (binding[test.fact.key],), decide)


def _on_one(test: F, only: tuple[Entry, ...], decide: Callable[[F, Entry], Truth]) -> Outcome:
    truth = decide(test, only[0])
    return Outcome(truth, (Finding(test, truth, only),), (_lack(test, only[0]),) if truth is MISSING else ())


def _lack(test: nodes.Test, entry: Entry) -> Need:
    if isinstance(test, nodes.HasItem) and isinstance(entry.value, Sheet):
        items = tuple(item for item in entry.value.open if item in test.items)
        return Need(entry.fact.key, Why.OPEN_ITEMS, entry.fact, entry, items=items)
    return Need(
        entry.fact.key, Why.INEXACT if entry.high or ":" in entry.text else Why.NO_UPPER_LIMIT, entry.fact, entry
    )


def _answer(test: nodes.Is | nodes.NegativeIfTested, entry: Entry) -> Truth:
    assert type(entry.value) is Truth
    return entry.value


def _is_chosen(test: nodes.Is, entry: Entry) -> Truth:
    return truth_of(entry.value == test.value)


def _is(test: nodes.Is, chart: Chart) -> Outcome:
    return _on_entry(test, chart, _is_chosen if test.fact.type == "choice" else _answer)


def _recorded(test: nodes.Recorded, chart: Chart) -> Outcome:
    return _on_entry(test, chart, lambda _, __: TRUE)


def _negative_if_tested(test: nodes.NegativeIfTested, chart: Chart) -> Outcome:
    selection = chart.select(test.fact)
    if selection.entries:
        return _on_entry(test, chart, lambda test, entry: negate(_answer(test, entry)))
    entries = chart.entries(test.fact)
    last = chart.last_of(entries, entries) if entries else ()
    if all(entry.value is FALSE for entry in last):
        return Outcome(TRUE, (Finding(test, TRUE),))
    return Outcome(MISSING, (), selection.needs)


def _has_item(test: nodes.HasItem, chart: Chart) -> Outcome:
    if test.only_if_shown and not chart.select(test.fact).entries:
        return Outcome(FALSE)
    return _on_entry(test, chart, _sheet_has_item)


def _sheet_has_item(test: nodes.HasItem, entry: Entry) -> Truth:
    assert isinstance(entry.value, Sheet)
    truth = entry.value.has_any(test.items)
    return truth_of(truth is TRUE) if test.only_if_shown else truth


def _comparison(test: nodes.Comparison, chart: Chart) -> Outcome:
    if test.reads_medications:
        return _allowing_for_unknown_drugs(_compare_last_entries, test, chart)
    return _on_last_entries(test, test.facts, chart, _compare)


def _compare_last_entries(test: nodes.Comparison, chart: Chart) -> Outcome:
    return _on_last_entries(test, test.facts, chart, _compare)


def _compare(test: nodes.Comparison, chart: Chart, binding: Binding) -> Outcome:
    calculation = Calculation(chart, binding, evaluate)
    subject = calculation.amount(test.subject)
    value, entries, needs = subject.value, subject.entries, subject.needs
    amounts: tuple[Amount, ...] = (subject,)
    truths: tuple[Truth, ...] = ()
    for operator, bound in test.bounds:
        limit = calculation.amount(bound)
        amounts += (limit,)
        truths += (compare(value, operator, limit.value) if value and limit.value else MISSING,)
        entries += limit.entries
        needs += limit.needs
    if value is None:
        return Outcome(MISSING, (), needs)
    truth = all_of(truths)
    finding = Finding(test, truth, entries, amounts, (), truths, subject.exposure)
    return Outcome(truth, (finding,), needs if truth is MISSING else ())


def _date_comparison(test: nodes.DateComparison, chart: Chart) -> Outcome:
    return _on_last_entries(test, test.facts, chart, _compare_dates)


def _compare_dates(test: nodes.DateComparison, chart: Chart, binding: Binding) -> Outcome:
    subject, needs = _day(test.subject, chart, binding)
    days, truths = [subject], []
    for operator, bound in test.bounds:
        day, lacks = _day(bound, chart, binding)
        days.append(day)
        truths.append(compare(subject.value.days, operator, day.value.days) if subject.value and day.value else MISSING)
        needs += lacks
    truth = all_of(truths)
    finding = Finding(test, truth, tuple(binding.values()), (), tuple(days), tuple(truths))
    is_told = truth is not MISSING or all(day.value for day in days)
    return Outcome(truth, (finding,) if is_told else (), needs if truth is MISSING else ())


def _day(node: nodes.Day, chart: Chart, binding: Binding) -> tuple[DayValue, tuple[Need, ...]]:
    """With what would date it, or date it exactly."""
    if node.fact is None:
        day = chart.day(node)
        return day, () if day.base else (Need(node.name, Why.UNDATED),)
    if (entry := binding.get(node.name)) and isinstance(base := entry.value, PartialDate):
        day = DayValue(node, base, base.shifted(node.shift) if node.shift else base)
        return day, () if base.is_full else (Need(node.name, Why.INEXACT, node.fact, entry),)
    return DayValue(node, None, None), chart.select(node.fact).needs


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
    deciding = _combine(truth, [outcome for outcome in outcomes if outcome.truth is truth])
    finding = Finding(test, truth, exposure=Exposure(period, anchor, (), True), parts=deciding.findings)
    return Outcome(truth, (finding,) if deciding.findings else (), deciding.needs)


def _allowing_for_unknown_drugs(decide: Callable[[Any, Chart], Outcome], test: nodes.Test, chart: Chart) -> Outcome:
    """A test that only an unrecognized drug leaves open is for the investigator; more data would not decide it."""
    outcome = decide(test, chart)
    if outcome.truth is MISSING and chart.recognized and is_decided(decide(test, chart.recognized).truth):
        return Outcome(REVIEW, tuple(replace(finding, truth=REVIEW) for finding in outcome.findings))
    return outcome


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
    nodes.AnyDrug: partial(_allowing_for_unknown_drugs, drug_tests.any_drug),
    nodes.EveryDay: partial(_allowing_for_unknown_drugs, drug_tests.every_day),
    nodes.SameDrugs: partial(_allowing_for_unknown_drugs, drug_tests.same_drugs),
    nodes.SameDose: partial(_allowing_for_unknown_drugs, drug_tests.same_dose),
}
