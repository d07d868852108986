"""When a washout clears, and the last dose that it allows.

A washout is a criterion that time alone can clear, such as "no steroid within 7 days before the procedure". Its
clearing date is not worked out from the rule. The milestone is moved forward and the rule is decided again, so that the
date can never disagree with the status that the candidate will have on it.
"""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from criteria.base.dates import PartialDate
from criteria.base.ranges import Range, compare
from criteria.base.truth import FALSE
from criteria.cases.medications import Medication
from criteria.evaluation.chart import Chart
from criteria.evaluation.courses import LONG_AGO, NO_END
from criteria.evaluation.depots import DEPOT_DAYS, is_depot_of
from criteria.evaluation.doses import Doses
from criteria.evaluation.drug_matching import RowMatch, matches
from criteria.evaluation.evaluator import calculate
from criteria.evaluation.findings import Need, Period
from criteria.evaluation.readings import decide
from criteria.language import nodes
from criteria.language.canonical import Canonical, canonical
from criteria.protocols.protocol import Criterion


def clearing_date(criteria: list[Criterion], chart: Chart, earliest: date | None = None) -> date | None:
    """The first date on which one milestone's washouts all pass, under every open reading and at any time of day.

    The search starts from `earliest`, or else from the milestone's own date, and goes by the rows as listed.
    """
    milestone = criteria[0].washout
    listed = replace(chart, for_washout=True, as_listed=True, counts_as=chart)
    planned, _ = listed.milestone(milestone)
    assert planned is not None
    for day in _days_worth_trying(criteria, listed, (earliest or planned.first).toordinal()):
        moved = listed.moved(milestone, date.fromordinal(day))
        if all(decide(criterion, moved).status.passes for criterion in criteria):
            return date.fromordinal(day)
    return None


def reach_in_days(criteria: list[Criterion]) -> int:
    """A little more than the farthest that their rules look from any date."""
    days = (node for criterion in criteria for node in criterion.parts if isinstance(node, nodes.Day))
    return 1 + max((abs(day.shift.days) for day in days if day.shift), default=0)


def _days_worth_trying(criteria: list[Criterion], chart: Chart, first: int) -> Iterator[int]:
    """A status can change only while a window slides over the start or end of something, so other days are skipped."""
    parts = [node for criterion in criteria for node in criterion.parts]
    reach = reach_in_days(criteria) + (DEPOT_DAYS if chart.may_have_depots else 0)
    if any(isinstance(node, nodes.Dose) and node.kind == "given" for node in parts):
        # A window may also fit between two doses.
        reach += max((course.repeats_after for course in chart.courses), default=0)
    edges = {day.last.toordinal() for day in (chart.today, *chart.dates.values())}
    for node in parts:
        if isinstance(node, nodes.Drugs):
            edges.update(edge for match in matches(chart, node) for edge in match.course.edges)
    for fact in (fact for criterion in criteria for fact in criterion.facts):
        days = (day for entry in chart.entries(fact) for day in (entry.value, entry.date))
        edges.update(day.last.toordinal() for day in days if isinstance(day, PartialDate))
    yield first
    for edge in sorted(edges - {LONG_AGO, NO_END}):
        yield from range(max(first + 1, edge - reach), edge + reach + 1)
        first = max(first, edge + reach)


class Restriction(NamedTuple):
    """Days on which a washout allows none of some drugs, or none above a dose."""

    criterion: Criterion
    drugs: nodes.Drugs
    above: Range | None  # The highest dose allowed. None if no dose at all is, or if the limit cannot be worked out.
    limit_lacks: tuple[Need, ...]  # Such as the weight, for a limit in mg/kg.
    period: Period
    rows: tuple[Medication, ...]  # The rows of those drugs that begin before the period ends.
    last_taken: int | None  # The last day on which too much may have been taken; NO_END if no stop is known.
    exempt_until: tuple[tuple[Medication, int], ...]  # Rows that are excused for longer, each with its last day.
    depots: tuple[Medication, ...] = ()  # Rows that go on acting, so that they must stop sooner.

    @property
    def last_allowed(self) -> date:
        """The last day on which a dose is allowed, whatever its time."""
        return date.fromordinal(self.period.first - 1)

    def last_allowed_for(self, row: Medication) -> date:
        if row in self.depots:
            return date.fromordinal(self.period.first - 1 - DEPOT_DAYS)
        own = dict(self.exempt_until).get(row, LONG_AGO)
        return date.fromordinal(max(own, self.period.first - 1))


def restrictions(criterion: Criterion, chart: Chart) -> list[Restriction]:
    """What a washout forbids on the planned date. Of several open readings, the strictest is given."""
    chart = replace(chart, for_washout=True, as_listed=True, counts_as=chart)
    strictest: dict[Canonical, Restriction] = {}
    for variant in criterion.open_variants(chart.case.settled_readings):
        found: dict[Canonical, Restriction] = {}
        for node in nodes.walk(variant.passes_when):
            restriction = _restriction(criterion, node, chart)
            # A rule such as "none, or at most 10 mg" is one restriction, and its dose is what matters.
            if restriction and (isinstance(node, nodes.Comparison) or canonical(restriction.drugs) not in found):
                found[canonical(restriction.drugs)] = restriction
        for drugs, restriction in found.items():
            if drugs not in strictest or restriction.period.first < strictest[drugs].period.first:
                strictest[drugs] = restriction
    return list(strictest.values())


def _restriction(criterion: Criterion, node: nodes.Node, chart: Chart) -> Restriction | None:
    above: Range | None = None
    lacks: tuple[Need, ...] = ()
    half_lives: Fraction | None = None
    kind: nodes.DoseKind
    match node:
        case nodes.Not(nodes.AnyDrug(drugs, window, half_lives)):
            kind, operator = "peak", "<="
        case nodes.Comparison(nodes.Dose(kind, drugs, window), [("<=" | "<" as operator, limit)]):
            amount = calculate(limit, chart.narrowed(filter(None, map(chart.entry, node.facts))))
            above, lacks = amount.value, () if amount.value else amount.needs
        case _:
            return None
    period, _, _ = chart.period(window)
    if period is None or period.first == LONG_AGO or period.last == NO_END:
        return None
    rows = [match for match in matches(chart, drugs) if match.course.earliest_start <= period.last]

    # The day without an end that an ongoing row stops on is no dose day, so the peak stands in for the given dose.
    doses = Doses(rows, drugs, "peak" if kind == "given" else kind)

    def may_be_too_much(day: int) -> bool:
        return above is None or compare(doses.on(day), ">" if operator == "<=" else ">=", above) is not FALSE

    exempt_until = tuple(
        (row, period.last - ceil(half_lives * row.half_life_days.value))
        for row in _rows(rows)
        if half_lives is not None and row.ineffective and row.half_life_days
    )
    depots = _rows([match for match in rows if is_depot_of(match.course, drugs)])
    last_taken = next(filter(may_be_too_much, sorted({match.course.latest_stop for match in rows}, reverse=True)), None)
    return Restriction(criterion, drugs, above, lacks, period, _rows(rows), last_taken, exempt_until, depots)


def _rows(found: list[RowMatch]) -> tuple[Medication, ...]:
    return tuple(match.course.row for match in found)
