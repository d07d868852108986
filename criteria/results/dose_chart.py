"""The steroid dose of each day, as prednisone equivalent, with the limits that the protocol sets on it.

There is a chart for each class of drugs whose doses are added up, which is usually just the glucocorticoids. Nothing is
added up here: the doses come from the code that decides the rules, and the limits from the rules themselves, so the
chart cannot disagree with a status. Like a timeline, it holds only plain data, so that a snapshot can keep it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from math import inf

from criteria.base.figures import worded_range
from criteria.base.messages import Message, capitalized, data_text, joined, listed, msg
from criteria.base.ranges import ZERO, Exact, Range
from criteria.evaluation.chart import Chart
from criteria.evaluation.courses import Course
from criteria.evaluation.drug_matching import is_of_its_kind, matches
from criteria.evaluation.drug_tests import doses_by_day
from criteria.evaluation.evaluator import calculate
from criteria.language import nodes
from criteria.results.planner import Plan
from criteria.results.timeline import Days, MilestoneLane, days_between, milestone_lanes, washout_lane

# These only choose how much of the calendar is shown. A rule's window can widen it, as far as the last of them.
_USUAL, _MARGIN, _FARTHEST = timedelta(weeks=8), timedelta(days=3), timedelta(days=200)


@dataclass(frozen=True)
class DayDose:
    """What is given on a day lies between these. They differ if anything about it is not known."""

    least: float
    most: float | None  # None if it could be any amount.
    text: Message  # If it is only figures, it has no unit.


@dataclass(frozen=True)
class DoseLimit:
    """The days that one rule looks at, and the doses that it compares them with."""

    label: Message
    days: Days
    levels: tuple[float, ...]  # There are none if the limit cannot be worked out, for want of a weight perhaps.
    is_washout: bool
    in_the_way: bool
    assumed: bool  # Its step has no date yet, so one was assumed.


@dataclass(frozen=True)
class DoseChart:
    heading: Message
    as_of: date
    first: date
    # Each different dose is kept once, and `by_day` says which of them each day has, from `first` on.
    doses: tuple[DayDose, ...]
    by_day: tuple[int, ...]
    limits: tuple[DoseLimit, ...]
    milestones: tuple[MilestoneLane, ...]
    remarks: tuple[Message, ...]

    @property
    def last(self) -> date:
        return self.first + timedelta(days=len(self.by_day) - 1)

    def dose_on(self, day: date) -> DayDose:
        return self.doses[self.by_day[(day - self.first).days]]


def dose_charts(plan: Plan) -> tuple[DoseChart, ...]:
    """A class has no chart unless one of its drugs may be taken on the days that would be shown."""
    classes = plan.case.protocol.catalog.drugs.classes
    charts = (
        _dose_chart(plan, _whole_class(name, each.label, each.reference))
        for name, each in classes.items()
        if each.reference
    )
    return tuple(filter(None, charts))


def _whole_class(name: str, label: str, reference: str) -> nodes.Drugs:
    none = frozenset[str]()
    return nodes.Drugs(data_text(label), frozenset({name}), none, none, none, none, reference, (name,))


def _dose_chart(plan: Plan, drugs: nodes.Drugs) -> DoseChart | None:
    chart = plan.chart
    courses = [match.course for match in matches(chart, drugs) if is_of_its_kind(match.course.row, drugs)]
    if not courses:
        return None
    parts = plan.case.protocol.parts
    readers = [part for part in parts if isinstance(part, nodes.DrugTest | nodes.Dose) and _bears_on(part.drugs, drugs)]
    first, last = _days_shown(chart, readers, courses)
    courses = [course for course in courses if course.may_touch(first.toordinal(), last.toordinal())]
    if not courses:
        return None
    given = doses_by_day(chart, drugs, first.toordinal(), last.toordinal(), "given")
    places = {dose: place for place, dose in enumerate(dict.fromkeys(given))}
    found = [*_other_limits(plan, drugs), *_washouts(plan, drugs)]
    exact_levels = [level for _, levels in found for level in levels]
    limits = tuple(dict.fromkeys(limit for limit, _ in found))
    return DoseChart(
        heading=msg("{drug} equivalent by day, in mg", drug=capitalized(data_text(drugs.reference))),
        as_of=plan.case.as_of,
        first=first,
        doses=tuple(_day_dose(dose, exact_levels) for dose in places),
        by_day=tuple(places[dose] for dose in given),
        limits=limits,
        milestones=tuple(lane for lane in milestone_lanes(plan.case) if lane.days),
        remarks=tuple(_remarks(chart, limits, readers, courses)),
    )


def _bears_on(asked_about: nodes.Drugs, charted: nodes.Drugs) -> bool:
    return not charted.classes.isdisjoint(asked_about.dosed_classes)


def _days_shown(chart: Chart, readers: list[nodes.DrugTest | nodes.Dose], courses: list[Course]) -> tuple[date, date]:
    """Every window in which a rule reads these drugs, and the steps of a taper that are coming soon."""
    today = chart.case.as_of
    periods = (period for reader in readers if (period := chart.period(reader.window).period))
    windows = [days_between(period.first, period.last) for period in periods]
    days = [day for window in windows for day in (window.first, window.last) if day]
    soon = range(today.toordinal(), (today + _USUAL).toordinal())
    days += [date.fromordinal(edge) for course in courses for edge in course.edges if edge in soon]
    first = max(min([today - _USUAL, *days]), today - _FARTHEST)
    last = min(max([today + _MARGIN, *days]), today + _FARTHEST)
    return first - _MARGIN, last + _MARGIN


def _day_dose(dose: Range, levels: list[Exact]) -> DayDose:
    """The levels keep a dose just above a limit from being rounded onto it."""
    if dose.high == inf:
        text = msg("{dose} mg and an unknown amount", dose=worded_range(Range(dose.low, dose.low), levels))
        return DayDose(float(dose.low), None, text if dose.low else msg("unknown"))
    return DayDose(float(dose.low), float(dose.high), Message.from_raw(worded_range(dose, levels)))


def _washouts(plan: Plan, drugs: nodes.Drugs) -> Iterator[tuple[DoseLimit, list[Exact]]]:
    restrictions = (each for found in plan.restrictions.values() for each in found)
    for restriction, window in zip(restrictions, plan.washouts, strict=True):
        if _bears_on(restriction.drugs, drugs):
            lane = washout_lane(plan, window)
            levels = _levels([] if restriction.limit_lacks else [restriction.above or ZERO])
            label = msg("{name}: {value}", name=lane.label, value=lane.note)
            yield DoseLimit(label, lane.days, tuple(map(float, levels)), True, lane.in_the_way, lane.assumed), levels


def _other_limits(plan: Plan, drugs: nodes.Drugs) -> Iterator[tuple[DoseLimit, list[Exact]]]:
    """The limits of criteria that are not washouts.

    A rule may turn a comparison round or allow exceptions to it, so a label names its doses without saying which side
    of them passes.
    """
    chart, case = plan.chart, plan.case
    for criterion in (each for each in case.protocol.criteria.values() if each.reads_medications and not each.washout):
        found: dict[tuple[Message, Days, bool], list[Range]] = {}
        rules = tuple(variant.passes_when for variant in criterion.open_variants(case.settled_readings))
        for dose, limit in _comparisons(rules, chart):
            period, anchor, _ = chart.period(dose.window)
            if period and period.first <= period.last and _bears_on(dose.drugs, drugs):
                days, assumed = days_between(period.first, period.last), anchor is not None and anchor.assumed
                found.setdefault((_dose_name(dose), days, assumed), []).append(limit)
        for (name, days, assumed), limits in found.items():
            levels, figures = _levels(limits), listed(map(worded_range, sorted(set(limits))))
            named = msg("{code} {dose}: {limits} mg", code=criterion.code, dose=name, limits=figures)
            label = joined("space", (named, "*" if assumed else None))
            yield DoseLimit(label, days, tuple(map(float, levels)), False, False, assumed), levels


def _comparisons(rules: tuple[nodes.Test, ...], chart: Chart) -> Iterator[tuple[nodes.Dose, Range]]:
    for node in nodes.walk(rules):
        if isinstance(node, nodes.DaysAtDose):
            yield node.dose, node.threshold.value
        elif isinstance(node, nodes.Comparison) and isinstance(node.subject, nodes.Dose):
            untied = chart.narrowed(filter(None, map(chart.entry, node.facts)))
            limits = (calculate(bound, untied).value for _, bound in node.bounds)
            yield from ((node.subject, limit) for limit in limits if limit)


def _dose_name(dose: nodes.Dose) -> Message:
    return {
        "given": msg("Limit on given {drugs}", drugs=dose.drugs.label),
        "average": msg("Limit on average {drugs}", drugs=dose.drugs.label),
        "peak": msg("Limit on peak {drugs}", drugs=dose.drugs.label),
    }[dose.kind]


def _levels(limits: Iterable[Range]) -> list[Exact]:
    """A limit that is itself a range, because a weight was, has a level at each of its ends."""
    return sorted({end for limit in limits for end in (limit.low, limit.high) if 0 <= end < inf})


def _remarks(
    chart: Chart, limits: tuple[DoseLimit, ...], readers: list[nodes.DrugTest | nodes.Dose], courses: list[Course]
) -> Iterator[Message]:
    if any(limit.assumed for limit in limits):
        yield msg("* On an assumed date.")
    if chart.unreviewed:
        # Where no rule reads the list, there is nothing to confirm it with.
        can_be_confirmed = chart.case.protocol.reads_medications(chart.case.checkpoint)
        yield msg("The list is not confirmed as complete.") if can_be_confirmed else msg("Only listed drugs count.")
    reads_peak = any(isinstance(reader, nodes.Dose) and reader.kind == "peak" for reader in readers)
    if reads_peak and not all(course.row.schedule.is_every_day for course in courses):
        yield msg("A washout counts a dose on the days between doses too.")
