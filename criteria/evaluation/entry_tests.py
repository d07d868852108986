"""Tests on the last entry of one fact."""

from collections.abc import Callable
from operator import attrgetter

from criteria.base.truth import FALSE, MISSING, TRUE, Truth, negate, truth_of
from criteria.cases.entries import Entry
from criteria.cases.sheets import Sheet
from criteria.evaluation.chart import Chart, Decide
from criteria.evaluation.findings import Evaluation, Finding, Need, Why
from criteria.evaluation.ties import Binding, on_ties
from criteria.language import nodes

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
