"""From the truth of a rule to the status of a criterion, under every open reading."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import lru_cache
from itertools import product
from math import prod

from criteria.base.dates import PartialDate
from criteria.base.statuses import Status
from criteria.base.truth import FALSE, MISSING, REVIEW, TRUE
from criteria.base.work_limit import in_force
from criteria.evaluation.ages import age_day
from criteria.evaluation.chart import Chart
from criteria.evaluation.evaluator import prepare, prepare_bars
from criteria.evaluation.findings import Finding, Need, Why
from criteria.language import nodes
from criteria.protocols.file_format import MAX_CRITERIA
from criteria.protocols.protocol import Criterion, Variant

MAX_DAYS_TRIED = 1000
_AGE_KEYS = frozenset((nodes.AGE, nodes.BIRTH_DATE))


@dataclass(slots=True, eq=False)
class ReadingResult:
    """A criterion tried under one reading."""

    variant: Variant
    status: Status
    findings: tuple[Finding, ...] = ()
    needs: tuple[Need, ...] = ()
    is_contradicted: bool = False  # it would pass, but for its cross-check
    vague_milestones: tuple[str, ...] = ()  # the findings are then for the first day that these could be

    @property
    def by_reading(self) -> tuple["ReadingResult"]:
        return (self,)


@dataclass(slots=True, eq=False)
class ReadingResults:
    """A criterion tried under several readings."""

    status: Status
    by_reading: tuple[ReadingResult, ...]

    @property
    def needs(self) -> tuple[Need, ...]:
        return tuple(need for tried in self.by_reading for need in tried.needs)


CriterionEvaluation = ReadingResult | ReadingResults
_Attempt = Callable[[Chart], ReadingResult]


def decide(criterion: Criterion, chart: Chart) -> CriterionEvaluation:
    attempts = _attempts(criterion)
    if len(attempts) == 1 and not chart.has_doubtful_milestones:
        return attempts[0](chart)
    variants = criterion.open_variants(chart.case.settled_readings)
    by_reading = tuple([_try(each, attempts[criterion.variants.index(each)], chart) for each in variants])
    if len(by_reading) == 1:
        return by_reading[0]
    statuses = {tried.status for tried in by_reading}
    if len(statuses) == 1:
        return ReadingResults(by_reading[0].status, by_reading)
    if all(status.passes for status in statuses):
        return ReadingResults(Status.PASS, by_reading)
    return ReadingResults(Status.MISSING if Status.MISSING in statuses else Status.REVIEW, by_reading)


def contradicted_keys(criterion: Criterion, chart: Chart) -> list[str]:
    """The facts that the criterion may read and that the person's other attempts contradict."""
    contradicted = chart.case.contradicted
    return sorted(fact.key for fact in criterion.facts if fact.key in contradicted) if contradicted else []


def contradictions_behind(criterion: Criterion, evaluation: CriterionEvaluation, chart: Chart) -> list[str]:
    """What the person's other attempts say against the facts that an evaluation rests on.

    To learn whether it rests on them, the criterion is decided again as if they were unknown.
    """
    if not (keys := contradicted_keys(criterion, chart)):
        return []
    unknown = frozenset(keys)
    if not unknown.isdisjoint(_AGE_KEYS):
        # Either fact gives the age, and the one must not vouch for the other.
        unknown |= _AGE_KEYS
    without = decide(criterion, chart.varied(set_aside=unknown)).status
    if without is not Status.MISSING and (
        without is evaluation.status or (without.passes and evaluation.status.passes)
    ):
        return []
    return list(dict.fromkeys(str(chart.case.contradicted[key]) for key in keys))


def _try(variant: Variant, attempt: _Attempt, chart: Chart) -> ReadingResult:
    if not chart.has_doubtful_milestones:
        return attempt(chart)
    milestones = _milestones_read(variant, chart)
    if lapsed := tuple(Need(name, Why.LAPSED) for name in milestones if chart.has_lapsed(name)):
        return ReadingResult(variant, Status.MISSING, needs=lapsed)
    if vague := [name for name in milestones if name in chart.dates and not chart.dates[name].is_full]:
        return _try_each_day(variant, attempt, chart, vague)
    return attempt(chart)


def _milestones_read(variant: Variant, chart: Chart) -> list[str]:
    case = chart.case
    own_windows = (case.protocol.own_window(fact.key, case.checkpoint) for fact in variant.facts)
    names = [*variant.milestones, *nodes.milestones_in(tuple(own.window for own in own_windows if own))]
    if variant.reads_age and chart.select(variant.reads_age.born).entries:
        names.append(age_day(chart).node.name)
    return list(dict.fromkeys(names))


def _try_each_day(variant: Variant, attempt: _Attempt, chart: Chart, vague: list[str]) -> ReadingResult:
    """A milestone such as 2026-03 decides a criterion only if every day that it could be agrees."""
    spans = [chart.dates[name] for name in vague]
    days = [[span.first + timedelta(n) for n in range((span.last - span.first).days + 1)] for span in spans]
    undecided = ReadingResult(variant, Status.MISSING, needs=tuple(Need(name, Why.INEXACT) for name in vague))
    if prod(map(len, days)) > MAX_DAYS_TRIED:
        return undecided
    first: ReadingResult | None = None
    for choice in product(*days):
        dates = {**chart.dates, **{name: PartialDate.on(day) for name, day in zip(vague, choice, strict=True)}}
        tried = attempt(chart.varied(dates=dates, _selections={}))
        first = first or tried
        if tried.status is not first.status:
            return undecided
    assert first is not None
    return replace(first, vague_milestones=tuple(vague))


@lru_cache(maxsize=4 * MAX_CRITERIA)
def _attempts(criterion: Criterion) -> tuple[_Attempt, ...]:
    return tuple(_prepared(criterion, variant) for variant in criterion.variants)


def _prepared(criterion: Criterion, variant: Variant) -> _Attempt:
    passes_when, size = prepare(variant.passes_when), len(criterion.parts)
    applies_when = prepare(variant.applies_when) if variant.applies_when else None
    review_when = prepare_bars(variant.review_when) if variant.review_when else None
    statuses = {TRUE: Status.PASS, FALSE: criterion.otherwise, MISSING: Status.MISSING, REVIEW: Status.REVIEW}
    awaited = [Need(fact.key, Why.NOT_YET, fact) for fact in variant.facts]
    awaited += [Need(name, Why.NOT_YET) for name in variant.milestones]
    needs_if_false = tuple(awaited) if criterion.otherwise is Status.MISSING else ()

    def attempt(chart: Chart) -> ReadingResult:
        if allowance := in_force():
            allowance.spend(10 + size * (1 + len(chart.case.medications) // 4))
        if applies_when is None:
            truth, findings, needs = passes_when(chart)
        else:
            applies, grounds, lacks = applies_when(chart)
            if applies is FALSE:
                return ReadingResult(variant, Status.NOT_APPLICABLE, grounds)
            truth, findings, needs = passes_when(chart)
            if applies is not TRUE and truth is not TRUE and truth is not MISSING:
                truth = applies
            findings, needs = grounds + findings, lacks + needs if truth is MISSING else ()
        if review_when and truth is TRUE:
            barred, bars, lacks = review_when(chart)
            if barred is not FALSE:
                status = Status.MISSING if barred is MISSING else Status.REVIEW
                return ReadingResult(variant, status, findings + bars, lacks, barred is TRUE)
        return ReadingResult(variant, statuses[truth], findings, needs_if_false if truth is FALSE else needs)

    return attempt
