"""When a candidate can go, from the rules alone. It reports what the protocol requires and advises no dose."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from criteria.base.dates import show_day
from criteria.base.messages import tr
from criteria.base.statuses import CHECKPOINTS, Status, milestone_label
from criteria.cases.case import Case
from criteria.evaluation.chart import Chart
from criteria.evaluation.readings import decide
from criteria.evaluation.washouts import Restriction, restrictions
from criteria.protocols.protocol import Windows
from criteria.results.assessment import Assessment, assess
from criteria.results.expiry import Expiry, expiries
from criteria.results.schedule import PROCEDURES, MilestonePlan, milestone_plans, milestones_done
from criteria.wording.explanation import restricted_text
from criteria.wording.phrases import in_sentence, listed


class LastDose(NamedTuple):
    drug: str
    day: date


class WashoutWindow(NamedTuple):
    """What one washout forbids, for the milestone's planned date."""

    code: str
    milestone: str
    milestone_date: date
    assumed: bool
    forbids: str
    first: date
    last: date
    last_allowed: date
    last_doses: tuple[LastDose, ...]  # for each listed drug that it bears on
    status: Status  # by the rows as listed

    @property
    def in_the_way(self) -> bool:
        """A listed row falls in it, or may."""
        return not self.status.passes


class Span(NamedTuple):
    """The days on which the next procedure clears its washouts while today's results still count."""

    milestone: str
    first: date | None  # None while a washout has no clearing date
    last: date | None  # None if nothing expires
    text: str


@dataclass(frozen=True)
class Plan:
    """Each part is worked out when it is first asked for: searching for dates costs far more than the rest."""

    case: Case
    chart: Chart = field(repr=False)
    assessment: Assessment | None = field(default=None, repr=False)  # Of this case, if the caller has one already.

    @cached_property
    def milestones(self) -> tuple[MilestonePlan, ...]:
        return milestone_plans(self.chart)

    @cached_property
    def washouts(self) -> tuple[WashoutWindow, ...]:
        criteria = [criterion for criterion in self.case.protocol.criteria.values() if criterion.washout]
        criteria.sort(key=lambda criterion: CHECKPOINTS.index(criterion.washout))
        return tuple(
            _window(each, self.chart) for criterion in criteria for each in restrictions(criterion, self.chart)
        )

    @cached_property
    def expiries(self) -> tuple[Expiry, ...]:
        return expiries(self.assessment or assess(self.case, self.chart.windows))

    @property
    def next_procedure(self) -> str | None:
        """None once every procedure is done."""
        checkpoint, done = self.case.checkpoint, milestones_done(self.case)
        ahead = PROCEDURES[PROCEDURES.index(checkpoint) :] if checkpoint in PROCEDURES else PROCEDURES
        return next((name for name in ahead if name not in done), None)

    @cached_property
    def span(self) -> Span | None:
        if (name := self.next_procedure) is None:
            return None
        milestone, last = self.milestones[PROCEDURES.index(name)], self.expiries[0].last_day if self.expiries else None
        return Span(name, milestone.earliest, last, _span_text(milestone, self.expiries))

    @property
    def by_unconfirmed_list(self) -> bool:
        """The dates go by a medication list that is not confirmed as complete."""
        return bool(self.washouts) and self.chart.unreviewed is not None

    @property
    def washouts_clear(self) -> dict[str, date | None]:
        return {milestone.name: milestone.washouts_clear for milestone in self.milestones}

    @property
    def earliest(self) -> dict[str, date | None]:
        return {milestone.name: milestone.earliest for milestone in self.milestones}


def plan(case: Case, windows: Windows | None = None) -> Plan:
    return Plan(case, Chart(case, windows or case.protocol.windows, case.dates, for_washout=True))


def suggested_dates(planned: Plan) -> dict[str, date]:
    """A starting point for booking: the earliest dates, spread by the trial's usual gaps where it gives any."""
    suggested: dict[str, date] = {}
    before: date | None = None
    for milestone in planned.milestones:
        if milestone.earliest is None:
            break
        usual = planned.case.protocol.usual_days.get(milestone.name, 0)
        if milestone.done or before is None:
            before = milestone.earliest
        else:
            before = max(milestone.earliest, before + timedelta(days=usual))
        if not milestone.done:
            suggested[milestone.name] = before
    return suggested


def _window(restriction: Restriction, chart: Chart) -> WashoutWindow:
    criterion, period = restriction.criterion, restriction.period
    day, assumed = chart.milestone(criterion.washout)
    assert day is not None
    last_days: dict[str, date] = {}
    for row in restriction.rows:
        last_days[row.name] = min(restriction.last_allowed_for(row), last_days.get(row.name, date.max))
    status = decide(criterion, chart.varied(as_listed=True)).status
    return WashoutWindow(
        code=criterion.code,
        milestone=criterion.washout,
        milestone_date=day.first,
        assumed=assumed,
        forbids=restricted_text(restriction),
        first=date.fromordinal(period.first),
        last=date.fromordinal(period.last),
        last_allowed=restriction.last_allowed,
        last_doses=tuple(LastDose(drug, last_day) for drug, last_day in last_days.items()),
        status=status,
    )


def _span_text(milestone: MilestonePlan, expiring: tuple[Expiry, ...]) -> str:
    name, first = milestone_label(milestone.name), milestone.earliest
    if first is None:
        return tr("{milestone} has no earliest date yet. {reason}", milestone=name, reason=milestone.reason)
    if not expiring:
        return tr("{milestone}: the dates allow it from {first}.", milestone=name, first=show_day(first))
    if stale := [in_sentence(expiry.label) for expiry in expiring if expiry.last_day < first]:
        template = "{milestone}: the dates allow it from {first}, but by then these will have expired: {results}."
        return tr(template, milestone=name, first=show_day(first), results=_few(stale))
    last = expiring[0].last_day
    return tr(
        "{milestone}: the dates allow it from {first} to {last}, the last day for {results}.",
        milestone=name,
        first=show_day(first),
        last=show_day(last),
        results=_few([in_sentence(expiry.label) for expiry in expiring if expiry.last_day == last]),
    )


def _few(labels: list[str]) -> str:
    return listed(labels if len(labels) <= 4 else [*labels[:3], tr("{count} more", count=len(labels) - 3)])
