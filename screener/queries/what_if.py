"""What would change if a candidate's procedures were booked for other days.

The dates are tried on a copy of the case, so nothing here touches the record. Moving a procedure later can clear a
washout, since more time has passed since the last dose, but it can also make a result too old to count.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from itertools import combinations
from typing import NamedTuple

from criteria.base.dates import PartialDate
from criteria.base.messages import data_text, in_sentence, listed, tr
from criteria.base.statuses import Status, status_label
from criteria.cases.case import Case
from criteria.evaluation.chart import Chart
from criteria.evaluation.readings import decide
from criteria.protocols.protocol import Criterion, Windows
from criteria.results.planner import Plan, plan
from criteria.results.timeline import is_actual, next_procedure_day
from screener.queries.views import criterion_name


class DateEffect(NamedTuple):
    status: Status
    text: str


@dataclass(frozen=True)
class WhatIf:
    plan: Plan
    moved: dict[str, date]  # Only the dates that differ from the record's.
    effects: tuple[DateEffect, ...]
    refusal: str  # Why these dates cannot be saved. It is empty if they can.


def what_if(recorded: Plan, windows: Windows, dates: Mapping[str, date]) -> WhatIf:
    case = recorded.case
    moved = {name: dates[name] for name in movable(case) if name in dates and dates[name] != booked_day(case, name)}
    if not moved:
        return WhatIf(recorded, {}, (), "")
    days = {**case.dates, **{name: PartialDate.on(day) for name, day in moved.items()}}
    ordered = {name: days[name] for name in case.protocol.pathway.milestones if name in days}
    tried = plan(replace(case, dates=ordered, planned=case.planned | set(moved)), windows)
    effects = (*_on_criteria(case, tried.case, windows), *_on_results(recorded, tried))
    return WhatIf(tried, moved, effects, next(_refusals(tried.case, moved), ""))


def movable(case: Case) -> list[str]:
    """The procedures that have not taken place, in order."""
    return [name for name in case.protocol.pathway.procedures if not is_actual(case, name)]


def booked_day(case: Case, milestone: str) -> date | None:
    day = case.dates.get(milestone)
    return day.first if day and day.is_full else None


def with_later_ones(case: Case, dates: Mapping[str, date], milestone: str, day: date) -> dict[str, date]:
    """Moves one procedure, and those after it by as many days, so that the gaps between them stay the same."""
    standing = {name: own for name in movable(case) if (own := dates.get(name) or booked_day(case, name))}
    names = list(standing)
    later = names[names.index(milestone) + 1 :] if milestone in standing else []
    return {**dates, milestone: day, **{name: standing[name] + (day - standing[milestone]) for name in later}}


def _refusals(case: Case, moved: Mapping[str, date]) -> Iterator[str]:
    label = case.protocol.pathway.label
    for name, day in moved.items():
        if day < case.as_of:
            yield tr("{milestone} cannot be planned for {day}, which has gone by.", milestone=label(name), day=day)
    for earlier, later in combinations(case.dates, 2):
        if {earlier, later} & set(moved) and case.dates[later].last < case.dates[earlier].first:
            yield tr("{later} cannot come before {earlier}.", later=label(later), earlier=in_sentence(label(earlier)))


def _on_criteria(before: Case, after: Case, windows: Windows) -> Iterator[DateEffect]:
    """Covers washouts and the other criteria that read only dates and drugs, whichever checkpoint they belong to."""
    ahead = set(movable(after))
    for criterion in after.protocol.criteria.values():
        is_about_dates = criterion.washout in ahead or (not criterion.facts and ahead & set(criterion.milestones))
        now = _status(criterion, after, windows) if is_about_dates else None
        if now is None:
            continue
        was, name = _status(criterion, before, windows), criterion_name(criterion)
        was_in_the_way = was is not None and not was.passes
        if now.passes and was_in_the_way:
            yield DateEffect(Status.PASS, tr("{criterion} clears.", criterion=name))
        elif now is Status.WAIT and was_in_the_way:
            yield DateEffect(now, tr("{criterion} is still in the way.", criterion=name))
        elif now is Status.WAIT:
            yield DateEffect(now, tr("{criterion} is now in the way.", criterion=name))
        elif not now.passes:
            status, rule = in_sentence(status_label(now, criterion.kind)), data_text(criterion.wording)
            yield DateEffect(now, tr("{criterion}: {status}. {rule}", criterion=name, status=status, rule=rule))


def _status(criterion: Criterion, case: Case, windows: Windows) -> Status | None:
    """Takes the medication list to be complete. Gives None if the criterion reads a date that has not been set."""
    if not criterion.washout and not set(criterion.milestones) <= set(case.dates):
        return None
    chart = Chart(case, windows, case.dates, for_washout=bool(criterion.washout), as_listed=True)
    return decide(criterion, chart).status


def _on_results(before: Plan, after: Plan) -> Iterator[DateEffect]:
    was_due, due = next_procedure_day(before), next_procedure_day(after)
    if after.next_procedure is None or due is None:
        return
    step = in_sentence(after.case.protocol.pathway.label(after.next_procedure))
    # At a later checkpoint, a result that is too old for the date drops out of the plan. So both plans are consulted.
    expiries = {expiry.key: expiry for expiry in (*before.expiries, *after.expiries)}.values()
    if regained := [in_sentence(each.label) for each in expiries if was_due and due <= each.last_day < was_due]:
        text = tr("No longer expired by {milestone}: {results}.", milestone=step, results=listed(regained))
        yield DateEffect(Status.PASS, text)
    if lost := [in_sentence(each.label) for each in expiries if each.last_day < due]:
        yield DateEffect(Status.MISSING, tr("Expired by {milestone}: {results}.", milestone=step, results=listed(lost)))
