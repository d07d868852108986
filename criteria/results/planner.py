"""When a candidate can have each procedure, from the rules alone. It reports what they require, and advises no dose.

Three things hold a procedure back: the steps before it, its washouts, and any interval that the protocol sets between
two steps. One thing hurries it: results count only for so many days. A `Plan` gives both sides, and the `Span` of days
between them.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from criteria.base.dates import Duration, PartialDate, shifted
from criteria.base.messages import Message, data_text, in_sentence, joined, listed, msg, msgn
from criteria.base.statuses import MEDICATIONS_REVIEWED, SCREENING, Status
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
from criteria.wording.phrases import duration_text, with_details

# Intervals that contradict each other would push the dates later for ever.
_MOST_ROUNDS = 200
_MOST_RESULTS_NAMED = 4


class MilestonePlan(NamedTuple):
    name: str
    done: bool
    washouts_clear: date | None  # The first day, from that of the assessment on, which its own washouts allow.
    earliest: date | None  # The first day that everything allows, if any does. Once it is done, its actual date.
    set_by: tuple[str, ...]  # The codes of the criteria that set the earliest date, if any do.
    reason: Message


class Expiry(NamedTuple):
    """The last day on which a result that the checkpoint rests on still counts."""

    key: str
    label: Message
    dated: date
    last_day: date
    codes: tuple[str, ...]  # Of the criteria that rest on it.


class LastDose(NamedTuple):
    drug: str
    day: date


class WashoutWindow(NamedTuple):
    """The days on which one washout forbids some drugs, given the planned date of its step."""

    code: str
    milestone: str
    milestone_date: date
    assumed: bool  # The step has no date yet, so `milestone_date` was assumed.
    forbids: Message
    first: date
    last: date
    last_allowed: date
    last_doses: tuple[LastDose, ...]  # For each listed drug that it bears on.
    status: Status  # Going by the medication list as it is, even if nobody has confirmed that it is complete.

    @property
    def in_the_way(self) -> bool:
        """A listed drug is taken on one of these days, or may be."""
        return not self.status.passes


class Span(NamedTuple):
    """The days on which the next procedure clears its washouts while today's results still count."""

    milestone: str
    first: date | None  # None while a washout has no clearing date.
    last: date | None  # None if nothing expires.
    text: Message


@dataclass(frozen=True)
class Plan:
    """Each part is worked out when it is first asked for, because searching for dates costs far more than the rest."""

    case: Case
    chart: Chart = field(repr=False)
    assessment: Assessment | None = field(default=None, repr=False)  # Of this case, if the caller has one already.

    @cached_property
    def milestones(self) -> tuple[MilestonePlan, ...]:
        return tuple(_Schedule(self.chart).settled())

    @cached_property
    def restrictions(self) -> dict[str, list[Restriction]]:
        """What each washout forbids, by its code, in the order of the steps."""
        protocol = self.case.protocol
        criteria = [criterion for criterion in protocol.criteria.values() if criterion.washout]
        criteria.sort(key=lambda criterion: protocol.pathway.checkpoints.index(criterion.washout))
        return {criterion.code: restrictions(criterion, self.chart) for criterion in criteria}

    @cached_property
    def washouts(self) -> tuple[WashoutWindow, ...]:
        as_listed = replace(self.chart, as_listed=True)
        return tuple(_window(each, as_listed) for found in self.restrictions.values() for each in found)

    @cached_property
    def expiries(self) -> tuple[Expiry, ...]:
        return expiries(self.assessment or assess(self.case, self.chart.windows))

    @property
    def next_procedure(self) -> str | None:
        """None once every procedure is done."""
        checkpoint, done = self.case.checkpoint, _milestones_done(self.case)
        procedures = self.case.protocol.pathway.procedures
        ahead = procedures[procedures.index(checkpoint) :] if checkpoint in procedures else procedures
        return next((name for name in ahead if name not in done), None)

    @cached_property
    def span(self) -> Span | None:
        if (name := self.next_procedure) is None:
            return None
        milestone = next(each for each in self.milestones if each.name == name)
        text = _span_text(milestone, self.case.protocol.pathway.label(name), self.expiries)
        return Span(name, milestone.earliest, self.expiries[0].last_day if self.expiries else None, text)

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
        usual = timedelta(days=planned.case.protocol.usual_days.get(milestone.name, 0))
        before = max(milestone.earliest, before + usual) if before and not milestone.done else milestone.earliest
        if not milestone.done:
            suggested[milestone.name] = before
    return suggested


def expiries(assessment: Assessment) -> tuple[Expiry, ...]:
    """Soonest first."""
    case = assessment.case
    chart = Chart(case, assessment.windows, case.dates)
    found: dict[str, Expiry] = {}

    def note(key: str, label: Message, dated: date, last_day: date, code: str) -> None:
        codes = found[key].codes if key in found else ()
        found[key] = Expiry(key, label, dated, last_day, codes if code in codes else (*codes, code))

    for result in (result for result in assessment.criteria if not result.rechecked):
        for finding in result.findings:
            # An optional test that was negative costs nothing when it grows old.
            if isinstance(finding.test, nodes.NegativeIfTested) and finding.truth is TRUE:
                continue
            for entry in finding.entries:
                if (days := list(_last_days(entry, chart))) and entry in chart.counting.get(entry.fact.key, ()):
                    label = data_text(entry.fact.label)
                    note(entry.fact.key, label, chart.date_of(entry).first, min(days), result.code)
        if result.criterion.reads_medications and case.medications_reviewed and not chart.unreviewed:
            reviewed = case.medications_reviewed.first
            last_day = reviewed + timedelta(days=chart.days_current(MEDICATIONS_REVIEWED))
            note(MEDICATIONS_REVIEWED, msg("Review of the medication list"), reviewed, last_day, result.code)
    return tuple(sorted(found.values(), key=lambda expiry: expiry.last_day))


def _last_days(entry: Entry, chart: Chart) -> Iterator[date]:
    """The last day on which it counts by the site's limit on age, and by the protocol's, as far as each applies."""
    fact, case, dated = entry.fact, chart.case, chart.date_of(entry).first
    if fact.yes_stands and entry.value is TRUE:
        return
    own = case.protocol.own_window(fact.key, case.checkpoint)
    if fact.is_current and (own is None or own.and_current):
        yield dated + timedelta(days=chart.days_current(fact.key))
    if own and (start := own.window.first) and start.shift:
        # A window that is counted back from a milestone moves with it, until that milestone has taken place.
        milestone = case.dates.get(start.name)
        is_ahead = milestone is None or start.name in case.planned or milestone.last > case.as_of
        if is_ahead or start.name == case.checkpoint != SCREENING:
            yield shifted(dated, -start.shift) - timedelta(days=1 if own.window.after_first else 0)


def _window(restriction: Restriction, chart: Chart) -> WashoutWindow:
    criterion, period = restriction.criterion, restriction.period
    day, assumed = chart.milestone(criterion.washout)
    assert day is not None
    last_days: dict[str, date] = {}
    for row in restriction.rows:
        last_days[row.name] = min(restriction.last_allowed_for(row), last_days.get(row.name, date.max))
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
        status=decide(criterion, chart).status,
    )


def _span_text(milestone: MilestonePlan, step: Message, expiring: tuple[Expiry, ...]) -> Message:
    first = milestone.earliest
    if first is None:
        return joined("space", (msg("{step} has no earliest date yet.", step=step), milestone.reason))
    if not expiring:
        return msg("{step}: the dates allow it from {first}.", step=step, first=first)
    last = expiring[0].last_day
    names = [in_sentence(expiry.label) for expiry in expiring if expiry.last_day < first or expiry.last_day == last]
    if len(names) > _MOST_RESULTS_NAMED:
        named = _MOST_RESULTS_NAMED - 1
        names[named:] = [msgn("{count} more", "{count} more", len(names) - named)]
    values: dict[str, Message | date] = {"step": step, "first": first, "results": listed(names)}
    if last < first:
        return msg("{step}: the dates allow it from {first}, but by then these will have expired: {results}.", **values)
    return msg("{step}: the dates allow it from {first} to {last}, the last day for {results}.", last=last, **values)


def _milestones_done(case: Case) -> set[str]:
    """The milestones that took place before the day of the assessment.

    One dated on that day does not count as done, because its washouts must still be checked.
    """
    return {name for name, day in case.dates.items() if day.last < case.as_of and name not in case.planned}


def _named(criteria: Iterable[Criterion]) -> Message:
    return listed(with_details(criterion.code, data_text(criterion.title)) for criterion in criteria)


class _Schedule:
    """Finds the earliest dates by starting every procedure today, and pushing each later until no rule is broken.

    No push makes a date earlier, and none goes further than its rule demands, so what remains is the earliest.
    """

    def __init__(self, chart: Chart):
        case, protocol = chart.case, chart.case.protocol
        self._chart, self._pathway = chart, protocol.pathway
        self._criteria = list(dict.fromkeys(c for name in protocol.checkpoints for c in protocol.criteria_at(name)))
        self._washouts = {name: [c for c in self._criteria if c.washout == name] for name in self._pathway.procedures}
        done = _milestones_done(case)
        # Consent and screening are taken as they stand. Only procedures that are still to come can be moved.
        self._movable = [name for name in self._pathway.procedures if name not in done]
        self._plans = {
            name: MilestonePlan(name, name in done, None, case.dates[name].last, (), msg("Done."))
            if name in case.dates and name not in self._movable
            else MilestonePlan(name, False, None, case.as_of, (), msg("No rule holds it back."))
            for name in self._pathway.milestones
        }

    def settled(self) -> Iterator[MilestonePlan]:
        # A criterion that reads two milestones and nothing else sets an interval between them.
        intervals = [c for c in self._criteria if len(c.milestones) == 2 and not c.facts and not c.reads_medications]
        for _ in range(_MOST_ROUNDS):
            before = dict(self._plans)
            for name in self._movable:
                self._keep_order(name)
                self._keep_washouts(name)
            for criterion in intervals:
                self._keep_interval(criterion)
            if self._plans == before:
                break
        else:
            for name in self._movable:
                self._push(name, None, (), msg("The protocol's intervals cannot all be kept."))
        for name in self._pathway.procedures:
            reason = joined("space", (self._plans[name].reason, self._other_bars(name)))
            yield self._plans[name]._replace(washouts_clear=self._clear(name, self._chart.case.as_of), reason=reason)

    def _push(self, name: str, to: date | None, set_by: tuple[str, ...], reason: Message) -> None:
        day = self._plans[name].earliest
        if name in self._movable and day and (to is None or to > day):
            self._plans[name] = self._plans[name]._replace(earliest=to, set_by=set_by, reason=reason)

    def _label(self, name: str) -> Message:
        return in_sentence(self._pathway.label(name))

    def _clear(self, name: str, first: date) -> date | None:
        washouts = self._washouts[name]
        return clearing_date(washouts, self._chart, first) if washouts else first

    def _keep_order(self, name: str) -> None:
        for earlier in reversed(self._pathway.milestones[: self._pathway.milestones.index(name)]):
            reason = msg("It cannot come before {step}.", step=self._label(earlier))
            self._push(name, self._plans[earlier].earliest, (), reason)

    def _keep_washouts(self, name: str) -> None:
        first = self._plans[name].earliest
        if first is None or (day := self._clear(name, first)) == first:
            return
        # The rules that set a date are those still in the way on the day before it. Any that never clear come first.
        probe = day - timedelta(days=1) if day else first
        own_dates = {criterion: clearing_date([criterion], self._chart, probe) for criterion in self._washouts[name]}
        blocking = [criterion for criterion, own in own_dates.items() if own != probe]
        blocking = [criterion for criterion in blocking if own_dates[criterion] is None] or blocking
        rules = _named(blocking)
        reason = msg("Set by {rules}.", rules=rules)
        if day is None:
            reason = msg("{rules} cannot clear on what is recorded now.", rules=rules)
        as_listed = replace(self._chart, as_listed=True).moved(name, probe)
        if needs := [need for criterion in blocking for need in decide(criterion, as_listed).needs]:
            reason = joined("space", (reason, needs_text(needs, self._pathway)))
        self._push(name, day, tuple(criterion.code for criterion in blocking), reason)

    def _keep_interval(self, criterion: Criterion) -> None:
        """The rule is not taken apart. Every gap is tried, up to one so long that no longer gap could differ."""
        earlier, later = sorted(criterion.milestones, key=self._pathway.milestones.index)
        start = self._plans[earlier].earliest
        if start is None:
            return
        chart, beyond = self._chart.moved(earlier, start), 2 * reach_in_days([criterion])
        days = (start + timedelta(days=gap) for gap in range(beyond + 1))
        gaps = [day - start for day in days if decide(criterion, chart.moved(later, day)).status.passes]
        code, step = criterion.code, self._label(earlier)
        if not gaps:
            self._push(later, None, (code,), msg("No date after {step} meets {code}.", step=step, code=code))
            return
        least, most = (duration_text(Duration(gap.days, "days")) for gap in (gaps[0], gaps[-1]))
        reason = msg("Set by {code}: at least {span} after {step}.", code=code, span=least, step=step)
        self._push(later, start + gaps[0], (code,), reason)
        end = self._plans[later].earliest
        if gaps[-1].days == beyond or later not in self._movable or (end and end - start <= gaps[-1]):
            return
        # The gap has grown too long, so the earlier step must wait for the later one, if it still can.
        if earlier in self._movable:
            reason = msg("Set by {code}: at most {span} before {step}.", code=code, span=most, step=self._label(later))
            self._push(earlier, end - gaps[-1] if end else None, (code,), reason)
        else:
            values: dict[str, Message | str] = {"code": code, "span": most, "step": step}
            reason = msg("{code} allows at most {span} after {step}, and no date in that span is left.", **values)
            self._push(later, None, (code,), reason)

    def _other_bars(self, name: str) -> Message | None:
        """Rules on drugs that these dates would break, but that no waiting clears because they are not washouts."""
        days = {each: PartialDate.on(found.earliest) for each, found in self._plans.items() if found.earliest}
        if name not in days or name not in self._movable:
            return None
        chart = replace(self._chart, as_listed=True).with_milestones(days)
        broken = [
            criterion
            for criterion in self._criteria
            if criterion.reads_medications and not criterion.washout
            if max(criterion.milestones, key=self._pathway.milestones.index, default="") == name
            and decide(criterion, chart).status is criterion.otherwise
        ]
        rules = _named(broken)
        return msg("On these dates, the listed drugs would go against {rules}.", rules=rules) if broken else None
