"""Deciding a test on a chart.

A test is first prepared into nested functions, so that what does not depend on the patient is worked out only once.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from criteria.base.truth import FALSE, MISSING, REVIEW, TRUE
from criteria.evaluation import comparisons, drug_tests, entry_tests
from criteria.evaluation.chart import Chart, Decide
from criteria.evaluation.drug_matching import matches
from criteria.evaluation.findings import Evaluation, Finding, Need, either
from criteria.language import nodes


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
    nodes.Is: entry_tests.is_so,
    nodes.Recorded: entry_tests.recorded,
    nodes.NegativeIfTested: entry_tests.negative_if_tested,
    nodes.HasItem: entry_tests.has_item,
    nodes.Comparison: lambda test: comparisons.of_numbers(test, prepare),
    nodes.AnyResult: lambda test: comparisons.of_any_result(test, prepare),
    nodes.DateComparison: comparisons.of_dates,
    nodes.AnyDrug: lambda test: partial(drug_tests.any_drug, test),
    nodes.EveryDay: lambda test: partial(drug_tests.every_day, test),
    nodes.SameDrugs: lambda test: partial(drug_tests.same_drugs, test),
    nodes.SameDose: lambda test: partial(drug_tests.same_dose, test),
}
