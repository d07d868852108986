"""The earliest date of each procedure: its washouts, the order of the milestones and the protocol's intervals."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from criteria.base.dates import PartialDate
from criteria.base.messages import tr
from criteria.base.statuses import MILESTONES, milestone_label
from criteria.cases.case import Case
from criteria.evaluation.chart import Chart
from criteria.evaluation.readings import decide
from criteria.evaluation.washouts import clearing_date, reach_in_days
from criteria.protocols.protocol import Criterion
from criteria.wording.needs import needs_text
from criteria.wording.phrases import count_of, listed

PROCEDURES = MILESTONES[2:]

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
    for name in PROCEDURES:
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
        self._criteria = [c for name in case.protocol.checkpoints for c in case.protocol.criteria_at(name)]
        self._criteria = list(dict.fromkeys(self._criteria))
        self.done = milestones_done(case)
        # Consent and screening are taken as they stand; only the procedures are planned.
        self.earliest = {
            name: _Earliest(case.dates[name].last, (), tr("Done."))
            if name in self.done or (name in case.dates and name not in PROCEDURES)
            else _Earliest(case.as_of, (), tr("No rule holds it back."))
            for name in MILESTONES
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
            for name in PROCEDURES:
                self._keep_order(name)
                self._keep_washouts(name)
            for interval in self._intervals():
                self._keep_interval(interval)
            if self.earliest == before:
                return
        for name in PROCEDURES:
            self._push(name, _Earliest(None, (), tr("The protocol's intervals cannot all be kept.")))

    def _push(self, name: str, to: _Earliest) -> None:
        day = self.earliest[name].day
        if name in PROCEDURES and name not in self.done and day and (to.day is None or to.day > day):
            self.earliest[name] = to

    def _keep_order(self, name: str) -> None:
        for earlier in reversed(MILESTONES[: MILESTONES.index(name)]):
            reason = tr("It cannot come before {milestone}.", milestone=milestone_label(earlier).lower())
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
        rules = listed(f"{criterion.code} ({criterion.title})" for criterion in blocking)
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
            if max(criterion.milestones, key=MILESTONES.index, default="") == name
            and decide(criterion, chart).status is criterion.otherwise
        ]
        return (
            " " + tr("On these dates, the listed drugs would go against {rules}.", rules=listed(rules)) if rules else ""
        )

    def _intervals(self) -> Iterator[_Interval]:
        """Criteria that read two milestones and nothing else."""
        for criterion in self._criteria:
            if len(criterion.milestones) == 2 and not criterion.facts and not criterion.reads_medications:
                yield _Interval(criterion, *sorted(criterion.milestones, key=MILESTONES.index))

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
            days, name = count_of(gap, "days"), milestone_label(other).lower()
            return _Earliest(day, (criterion.code,), tr(template, code=criterion.code, days=days, other=name))

        if not gaps:
            self._push(later, because(None, "No date after {other} meets {code}.", 0, earlier))
            return
        soonest = start + timedelta(days=gaps[0])
        self._push(later, because(soonest, "Set by {code}: at least {days} after {other}.", gaps[0], earlier))
        end = self.earliest[later].day
        if gaps[-1] == beyond or later in self.done or (end and (end - start).days <= gaps[-1]):
            return
        if earlier in self.done or earlier not in PROCEDURES:
            template = "{code} allows at most {days} after {other}, and no date in that span is left."
            self._push(later, because(None, template, gaps[-1], earlier))
        else:
            day = end and end - timedelta(days=gaps[-1])
            self._push(earlier, because(day, "Set by {code}: at most {days} before {other}.", gaps[-1], later))
