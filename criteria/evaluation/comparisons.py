"""Tests that set a number or a date against its limits."""

from criteria.base.dates import PartialDate
from criteria.base.ranges import compare
from criteria.base.truth import FALSE, MISSING, REVIEW, TRUE, Truth, all_of
from criteria.evaluation.amounts import Calculations, PrepareTest
from criteria.evaluation.chart import Chart, Decide
from criteria.evaluation.findings import DayValue, Evaluation, Exposure, Finding, Need, Why, either
from criteria.evaluation.ties import Binding, DecideOn, on_last_entries, on_last_entry
from criteria.language import nodes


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
