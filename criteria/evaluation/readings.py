"""From the truth of a rule to the status of a criterion.

A protocol's text can sometimes be read in more than one way. Until the site settles on one *reading*, the criterion is
decided under each. If they all agree, that is its status; if they do not, someone has to look.
"""

from dataclasses import dataclass, replace
from datetime import timedelta
from functools import reduce
from itertools import product
from math import prod

from criteria.base.dates import PartialDate
from criteria.base.messages import Message
from criteria.base.statuses import Status
from criteria.base.truth import FALSE, MISSING, REVIEW, TRUE
from criteria.base.work_limit import in_force
from criteria.cases.medications import Medication
from criteria.evaluation.ages import age_day
from criteria.evaluation.chart import Chart
from criteria.evaluation.depots import Depot, depots_in_reach
from criteria.evaluation.evaluator import evaluate
from criteria.evaluation.findings import Finding, Need, Why
from criteria.language import nodes
from criteria.protocols.protocol import Criterion, Variant

MAX_DAYS_TRIED = 1000
_AGE_KEYS = frozenset((nodes.AGE, nodes.BIRTH_DATE))


@dataclass(slots=True, eq=False)
class ReadingResult:
    """A criterion as decided under one reading."""

    variant: Variant
    status: Status
    findings: tuple[Finding, ...] = ()
    needs: tuple[Need, ...] = ()
    is_contradicted: bool = False  # Its rule passes, but its `review_when` is true as well.
    depots: tuple[Medication, ...] = ()  # These injections, which may still be acting, keep a washout from passing.
    vague_milestones: tuple[str, ...] = ()  # The findings are those of the first day that these could be.


@dataclass(slots=True, eq=False)
class CriterionEvaluation:
    status: Status
    by_reading: list[ReadingResult]

    @property
    def needs(self) -> tuple[Need, ...]:
        return tuple(need for result in self.by_reading for need in result.needs)


def decide(criterion: Criterion, chart: Chart) -> CriterionEvaluation:
    under = _allowing_for_milestones if chart.doubtful_milestones else _under_reading
    if not criterion.ambiguities:
        result = under(criterion, criterion.variants[0], chart)
        return CriterionEvaluation(result.status, [result])
    results = [under(criterion, variant, chart) for variant in criterion.open_variants(chart.case.settled_readings)]
    return CriterionEvaluation(reduce(_agreed, [result.status for result in results]), results)


def _agreed(one: Status, other: Status) -> Status:
    """Where two readings differ, what is missing is asked for first, since it may bring them together."""
    if one is other:
        return one
    if one.passes and other.passes:
        return Status.PASS
    return Status.MISSING if Status.MISSING in (one, other) else Status.REVIEW


def _under_reading(criterion: Criterion, variant: Variant, chart: Chart) -> ReadingResult:
    if allowance := in_force():
        allowance.spend(10 + len(criterion.parts) * (1 + len(chart.case.medications) // 4))
    applies = evaluate(variant.applies_when, chart) if variant.applies_when else None
    if applies and applies.truth is FALSE:
        return ReadingResult(variant, Status.NOT_APPLICABLE, applies.findings)
    passes = evaluate(variant.passes_when, chart)
    truth, findings, needs = passes.truth, passes.findings, passes.needs
    if applies:
        # While it is open whether the criterion applies, passing it is enough, but failing it is not yet a failure.
        if applies.truth is not TRUE and truth in (FALSE, REVIEW):
            truth = applies.truth
        findings, needs = applies.findings + findings, applies.needs + needs if truth is MISSING else ()
    if truth is FALSE:
        return ReadingResult(variant, criterion.otherwise, findings, _awaited(criterion, variant))
    if truth is not TRUE:
        return ReadingResult(variant, Status.MISSING if truth is MISSING else Status.REVIEW, findings, needs)
    if variant.review_when:
        bar = evaluate(variant.review_when, chart, is_a_bar=True)
        if bar.truth is not FALSE:
            status = Status.MISSING if bar.truth is MISSING else Status.REVIEW
            return ReadingResult(variant, status, findings + bar.findings, bar.needs, bar.truth is TRUE)
    if criterion.washout and chart.may_have_depots and (depots := list(depots_in_reach(variant, chart))):
        return _after_depots(variant, findings, depots)
    return ReadingResult(variant, Status.PASS, findings)


def _after_depots(variant: Variant, findings: tuple[Finding, ...], depots: list[Depot]) -> ReadingResult:
    rows = tuple(dict.fromkeys(depot.course.row for depot in depots))
    needs = tuple(need for depot in depots for need in depot.needs)
    is_settled = any(not depot.needs for depot in depots)
    status, needs = (Status.REVIEW, ()) if is_settled else (Status.MISSING, needs)
    return ReadingResult(variant, status, findings, needs, depots=rows)


def _awaited(criterion: Criterion, variant: Variant) -> tuple[Need, ...]:
    """Some criteria, such as signed consent, are only "not yet" when false. They then ask for all that they read."""
    if criterion.otherwise is not Status.MISSING:
        return ()
    facts = (Need(fact.key, Why.NOT_YET, fact) for fact in variant.facts)
    return *facts, *(Need(name, Why.NOT_YET) for name in variant.milestones)


def _allowing_for_milestones(criterion: Criterion, variant: Variant, chart: Chart) -> ReadingResult:
    """A lapsed plan decides nothing. A date such as 2026-03 decides only if every day that it could be agrees."""
    if not (doubtful := _doubtful_milestones(variant, chart)):
        return _under_reading(criterion, variant, chart)
    if lapsed := tuple(Need(name, Why.LAPSED) for name in doubtful if chart.has_lapsed(name)):
        return ReadingResult(variant, Status.MISSING, needs=lapsed)
    spans = [chart.dates[name] for name in doubtful]
    days = [[span.first + timedelta(n) for n in range((span.last - span.first).days + 1)] for span in spans]
    undecided = ReadingResult(variant, Status.MISSING, needs=tuple(Need(name, Why.INEXACT) for name in doubtful))
    if prod(map(len, days)) > MAX_DAYS_TRIED:
        return undecided
    choices = (dict(zip(doubtful, map(PartialDate.on, choice), strict=True)) for choice in product(*days))
    charts = (replace(chart, dates={**chart.dates, **choice}, counts_as=None) for choice in choices)
    results = (_under_reading(criterion, variant, each) for each in charts)
    first = next(results)
    if all(other.status is first.status for other in results):
        return replace(first, vague_milestones=tuple(doubtful))
    return undecided


def _doubtful_milestones(variant: Variant, chart: Chart) -> list[str]:
    """Of the milestones that the rule reads: by name, through a fact's own window, or as the day of an age."""
    case = chart.case
    own_windows = (case.protocol.own_window(fact.key, case.checkpoint) for fact in variant.facts)
    names = [*variant.milestones, *nodes.milestones_in(tuple(own.window for own in own_windows if own))]
    if variant.reads_age and chart.counting.get(variant.reads_age.born.key, ()):
        names.append(age_day(chart).node.name)
    return [name for name in dict.fromkeys(names) if name in chart.doubtful_milestones]


def contradicted_keys(criterion: Criterion, chart: Chart) -> list[str]:
    """The facts that the criterion may read and that the person's other attempts contradict."""
    return sorted(fact.key for fact in criterion.facts if fact.key in chart.case.contradicted)


def contradictions_behind(criterion: Criterion, evaluation: CriterionEvaluation, chart: Chart) -> list[Message]:
    """What the person's other attempts say against the facts that a status rests on.

    To learn whether it rests on them, the criterion is decided again as if they were unknown.
    """
    if not (keys := contradicted_keys(criterion, chart)):
        return []
    unknown = frozenset(keys)
    if not unknown.isdisjoint(_AGE_KEYS):
        # The age and the date of birth each give the other, so neither may vouch for the other.
        unknown |= _AGE_KEYS
    status, without = evaluation.status, decide(criterion, replace(chart, set_aside=unknown, counts_as=None)).status
    if without is not Status.MISSING and (without is status or (without.passes and status.passes)):
        return []
    return list(dict.fromkeys(chart.case.contradicted[key] for key in keys))
