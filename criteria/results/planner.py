"""When a candidate can go, from the rules alone. It reports what the protocol requires and advises no dose."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from criteria.base.dates import PartialDate, shifted, show_day
from criteria.base.messages import Message, in_sentence, listed, tr
from criteria.base.statuses import MEDICATIONS_REVIEWED, Status
from criteria.base.truth import TRUE
from criteria.cases.case import Case
from criteria.cases.entries import Entry
from criteria.evaluation.chart import Chart
from criteria.evaluation.readings import decide
from criteria.evaluation.washouts import Restriction, clearing_date, reach_in_days, restrictions
from criteria.language import nodes
from criteria.protocols.protocol import Criterion, Windows
from criteria.results.assessment import Assessment, assess
from criteria.wording.explanation import restricted_text
from criteria.wording.needs import needs_text
from criteria.wording.phrases import count_of

# The earliest date of each procedure: its washouts, the order of the milestones and the protocol's intervals.


# Intervals that contradict each other would push the dates later for ever.
_MOST_ROUNDS = 200


class MilestonePlan(NamedTuple):
    name: str
    done: bool
    washouts_clear: date | None  # by its own washouts alone, from the day of the assessment on
    earliest: date | None  # its actual date, once it is done
    set_by: tuple[str, ...]  # the codes of the criteria that set the earliest date, if any do
    reason: str


class _Earliest(NamedTuple):
    day: date | None
    set_by: tuple[str, ...]
    reason: str


class _Interval(NamedTuple):
    criterion: Criterion
    earlier: str
    later: str


def milestone_plans(chart: Chart) -> tuple[MilestonePlan, ...]:
    schedule = _Schedule(chart)
    schedule.settle()
    plans = []
    for name in chart.case.protocol.pathway.procedures:
        day, set_by, reason = schedule.earliest[name]
        clear = schedule.clear(name, chart.case.as_of)
        plans.append(MilestonePlan(name, name in schedule.done, clear, day, set_by, reason + schedule.other_bars(name)))
    return tuple(plans)


def milestones_done(case: Case) -> set[str]:
    return {name for name, day in case.dates.items() if day.last < case.as_of and name not in case.planned}


class _Schedule:
    def __init__(self, chart: Chart):
        self._chart = chart
        case = chart.case
        self._pathway = case.protocol.pathway
        self._criteria = [c for name in case.protocol.checkpoints for c in case.protocol.criteria_at(name)]
        self._criteria = list(dict.fromkeys(self._criteria))
        self.done = milestones_done(case)
        # Consent and screening are taken as they stand; only the procedures are planned.
        self.earliest = {
            name: _Earliest(case.dates[name].last, (), tr("Done."))
            if name in self.done or (name in case.dates and name not in self._pathway.procedures)
            else _Earliest(case.as_of, (), tr("No rule holds it back."))
            for name in self._pathway.milestones
        }

    def _washouts(self, name: str) -> list[Criterion]:
        return [criterion for criterion in self._criteria if criterion.washout == name]

    def clear(self, name: str, first: date) -> date | None:
        washouts = self._washouts(name)
        return clearing_date(washouts, self._chart, first) if washouts else first

    def settle(self) -> None:
        """Push dates later until nothing has to move. No step makes one earlier, so the result is the earliest."""
        for _ in range(_MOST_ROUNDS):
            before = dict(self.earliest)
            for name in self._pathway.procedures:
                self._keep_order(name)
                self._keep_washouts(name)
            for interval in self._intervals():
                self._keep_interval(interval)
            if self.earliest == before:
                return
        for name in self._pathway.procedures:
            self._push(name, _Earliest(None, (), tr("The protocol's intervals cannot all be kept.")))

    def _push(self, name: str, to: _Earliest) -> None:
        day = self.earliest[name].day
        if name in self._pathway.procedures and name not in self.done and day and (to.day is None or to.day > day):
            self.earliest[name] = to

    def _keep_order(self, name: str) -> None:
        for earlier in reversed(self._pathway.milestones[: self._pathway.milestones.index(name)]):
            reason = tr("It cannot come before {milestone}.", milestone=in_sentence(self._pathway.label(earlier)))
            self._push(name, _Earliest(self.earliest[earlier].day, (), reason))

    def _keep_washouts(self, name: str) -> None:
        first = self.earliest[name].day
        if first is None or name in self.done or (day := self.clear(name, first)) == first:
            return
        # The rules that set a date are those still in the way on the day before it.
        probe = day - timedelta(days=1) if day else first
        own_dates = {criterion: clearing_date([criterion], self._chart, probe) for criterion in self._washouts(name)}
        blocking = [criterion for criterion, own in own_dates.items() if own != probe]
        blocking = [criterion for criterion in blocking if own_dates[criterion] is None] or blocking
        rules = str(listed(f"{criterion.code} ({criterion.title})" for criterion in blocking))
        template = "Set by {rules}." if day else "{rules} cannot clear on what is recorded now."
        reason = tr(template, rules=rules)
        listed_only = self._chart.varied(as_listed=True).moved(name, probe)
        if needs := [need for criterion in blocking for need in decide(criterion, listed_only).needs]:
            reason += " " + needs_text(needs)
        self._push(name, _Earliest(day, tuple(criterion.code for criterion in blocking), reason))

    def other_bars(self, name: str) -> str:
        """Rules on drugs that no waiting clears, and that the earliest dates would break."""
        days = {each: PartialDate.on(found.day) for each, found in self.earliest.items() if found.day}
        chart = self._chart.varied(as_listed=True, dates=days)
        rules = [
            f"{criterion.code} ({criterion.title})"
            for criterion in self._criteria
            if criterion.reads_medications and not criterion.washout and name in days and name not in self.done
            if max(criterion.milestones, key=self._pathway.milestones.index, default="") == name
            and decide(criterion, chart).status is criterion.otherwise
        ]
        return (
            " " + tr("On these dates, the listed drugs would go against {rules}.", rules=listed(rules)) if rules else ""
        )

    def _intervals(self) -> Iterator[_Interval]:
        """Criteria that read two milestones and nothing else."""
        for criterion in self._criteria:
            if len(criterion.milestones) == 2 and not criterion.facts and not criterion.reads_medications:
                yield _Interval(criterion, *sorted(criterion.milestones, key=self._pathway.milestones.index))

    def _keep_interval(self, interval: _Interval) -> None:
        criterion, earlier, later = interval
        start = self.earliest[earlier].day
        if start is None:
            return
        beyond = 2 * reach_in_days([criterion])
        chart = self._chart.moved(earlier, start)
        gaps = [
            gap
            for gap in range(beyond + 1)
            if decide(criterion, chart.moved(later, start + timedelta(days=gap))).status.passes
        ]

        def because(day: date | None, template: str, gap: int, other: str) -> _Earliest:
            days, name = count_of(gap, "days"), str(in_sentence(self._pathway.label(other)))
            return _Earliest(day, (criterion.code,), tr(template, code=criterion.code, days=days, other=name))

        if not gaps:
            self._push(later, because(None, "No date after {other} meets {code}.", 0, earlier))
            return
        soonest = start + timedelta(days=gaps[0])
        self._push(later, because(soonest, "Set by {code}: at least {days} after {other}.", gaps[0], earlier))
        end = self.earliest[later].day
        if gaps[-1] == beyond or later in self.done or (end and (end - start).days <= gaps[-1]):
            return
        if earlier in self.done or earlier not in self._pathway.procedures:
            template = "{code} allows at most {days} after {other}, and no date in that span is left."
            self._push(later, because(None, template, gaps[-1], earlier))
        else:
            day = end and end - timedelta(days=gaps[-1])
            self._push(earlier, because(day, "Set by {code}: at most {days} before {other}.", gaps[-1], later))


# The last day on which each result that a checkpoint rests on still counts.


class Expiry(NamedTuple):
    key: str
    label: str
    dated: date
    last_day: date
    codes: tuple[str, ...]


def expiries(assessment: Assessment) -> tuple[Expiry, ...]:
    """Soonest first."""
    case = assessment.case
    chart = Chart(case, assessment.windows, case.dates)
    found: dict[str, Expiry] = {}

    def note(key: str, label: str, dated: date, last_day: date, code: str) -> None:
        codes = found[key].codes if key in found else ()
        found[key] = Expiry(key, label, dated, last_day, tuple(dict.fromkeys((*codes, code))))

    for result in assessment.criteria:
        if result.rechecked:
            continue
        for finding in result.findings:
            # An optional test that was negative costs nothing when it grows old.
            if not (isinstance(finding.test, nodes.NegativeIfTested) and finding.truth is TRUE):
                for entry in finding.entries:
                    if entry in chart.select(entry.fact).entries and (days := list(_last_days(entry, chart))):
                        note(entry.fact.key, entry.fact.label, chart.date_of(entry).first, min(days), result.code)
        if result.criterion.reads_medications and case.medications_reviewed and not chart.unreviewed:
            reviewed = case.medications_reviewed.first
            last_day = reviewed + timedelta(days=chart.days_current(MEDICATIONS_REVIEWED))
            note(MEDICATIONS_REVIEWED, tr("Review of the medication list"), reviewed, last_day, result.code)
    return tuple(sorted(found.values(), key=lambda expiry: expiry.last_day))


def _last_days(entry: Entry, chart: Chart) -> Iterator[date]:
    fact, case, dated = entry.fact, chart.case, chart.date_of(entry).first
    if fact.yes_stands and entry.value is TRUE:
        return
    own = case.protocol.own_window(fact.key, case.checkpoint)
    if fact.is_current and (own is None or own.and_current):
        yield dated + timedelta(days=chart.days_current(fact.key))
    if own and (start := own.window.first) and start.shift:
        # A window counted back from a milestone stops moving once that milestone has taken place.
        milestone = case.dates.get(start.name)
        if (
            milestone is None
            or start.name in case.planned
            or milestone.last > case.as_of
            or start.name == case.checkpoint != "screening"
        ):
            yield shifted(dated, -start.shift) - timedelta(days=own.window.after_first)


# When a candidate can go, from the rules alone. It reports what the protocol requires and advises no dose.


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
        criteria.sort(key=lambda criterion: self.case.protocol.pathway.checkpoints.index(criterion.washout))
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
        procedures = self.case.protocol.pathway.procedures
        ahead = procedures[procedures.index(checkpoint) :] if checkpoint in procedures else procedures
        return next((name for name in ahead if name not in done), None)

    @cached_property
    def span(self) -> Span | None:
        if (name := self.next_procedure) is None:
            return None
        milestone = next(each for each in self.milestones if each.name == name)
        last = self.expiries[0].last_day if self.expiries else None
        return Span(
            name, milestone.earliest, last, _span_text(milestone, self.case.protocol.pathway.label(name), self.expiries)
        )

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


def _span_text(milestone: MilestonePlan, name: Message, expiring: tuple[Expiry, ...]) -> str:
    first = milestone.earliest
    if first is None:
        return tr("{milestone} has no earliest date yet. {reason}", milestone=name, reason=milestone.reason)
    if not expiring:
        return tr("{milestone}: the dates allow it from {first}.", milestone=name, first=show_day(first))
    if stale := [str(in_sentence(expiry.label)) for expiry in expiring if expiry.last_day < first]:
        template = "{milestone}: the dates allow it from {first}, but by then these will have expired: {results}."
        return tr(template, milestone=name, first=show_day(first), results=_few(stale))
    last = expiring[0].last_day
    return tr(
        "{milestone}: the dates allow it from {first} to {last}, the last day for {results}.",
        milestone=name,
        first=show_day(first),
        last=show_day(last),
        results=_few([str(in_sentence(expiry.label)) for expiry in expiring if expiry.last_day == last]),
    )


def _few(labels: list[str]) -> str:
    return str(listed(labels if len(labels) <= 4 else [*labels[:3], tr("{count} more", count=len(labels) - 3)]))
