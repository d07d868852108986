"""Deciding on the entries that count. Where several tie for last, every choice among them must agree."""

from collections.abc import Callable, Mapping
from itertools import islice, product

from criteria.base.truth import MISSING, REVIEW
from criteria.base.work_limit import spend
from criteria.cases.entries import Entry
from criteria.catalog.facts import Fact
from criteria.evaluation.chart import Chart, Decide
from criteria.evaluation.findings import Evaluation, Finding, Need, Why, combined
from criteria.language import nodes

MAX_TIED_COMBINATIONS = 1000

Binding = Mapping[str, Entry]
"""The one entry of each fact that a test is being tried on."""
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
