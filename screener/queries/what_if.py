"""What other dates for the procedures would change. Nothing here touches the record."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from itertools import combinations
from typing import NamedTuple

from criteria.base.dates import PartialDate, show_day
from criteria.base.messages import in_sentence, listed, tr
from criteria.base.statuses import MILESTONES, Status, milestone_label, status_label
from criteria.cases.case import Case
from criteria.evaluation.chart import Chart
from criteria.evaluation.readings import decide
from criteria.protocols.protocol import Criterion, Windows
from criteria.results.planner import Plan, plan
from criteria.results.timeline import is_actual, next_procedure_day
from screener.record.journey import PROCEDURES


class DateEffect(NamedTuple):
    status: Status
    text: str


@dataclass(frozen=True)
class WhatIf:
    plan: Plan
    moved: dict[str, date]  # the dates that differ from the record's
    effects: tuple[DateEffect, ...]
    refusal: str  # why these dates cannot be saved


def what_if(recorded: Plan, windows: Windows, dates: Mapping[str, date]) -> WhatIf:
    case = recorded.case
    moved = {name: dates[name] for name in movable(case) if name in dates and dates[name] != booked_day(case, name)}
    if not moved:
        return WhatIf(recorded, {}, (), "")
    days = {**case.dates, **{name: PartialDate.on(day) for name, day in moved.items()}}
    ordered = {name: days[name] for name in MILESTONES if name in days}
    tried = plan(replace(case, dates=ordered, planned=case.planned | set(moved)), windows)
    effects = (*_on_criteria(case, tried.case, windows), *_on_results(recorded, tried))
    return WhatIf(tried, moved, effects, next(_refusals(tried.case, moved), ""))


def movable(case: Case) -> list[str]:
    return [name for name in PROCEDURES if not is_actual(case, name)]


def booked_day(case: Case, milestone: str) -> date | None:
    day = case.dates.get(milestone)
    return day.first if day and day.is_full else None


def with_later_ones(case: Case, dates: Mapping[str, date], milestone: str, day: date) -> dict[str, date]:
    """One milestone moved, and those after it by as many days, so that the gaps between them stay."""
    standing = {name: own for name in movable(case) if (own := dates.get(name) or booked_day(case, name))}
    later = [name for name in PROCEDURES[PROCEDURES.index(milestone) + 1 :] if name in standing]
    followers = {name: standing[name] + (day - standing[milestone]) for name in later if milestone in standing}
    return {**dates, milestone: day, **followers}


def _refusals(case: Case, moved: Mapping[str, date]) -> Iterator[str]:
    for name, day in moved.items():
        if day < case.as_of:
            template = "{milestone} cannot be planned for {day}, which has gone by."
            yield tr(template, milestone=milestone_label(name), day=show_day(day))
    for earlier, later in combinations(case.dates, 2):
        if {earlier, later} & set(moved) and case.dates[later].last < case.dates[earlier].first:
            first, second = str(in_sentence(milestone_label(earlier))), milestone_label(later)
            yield tr("{later} cannot come before {earlier}.", later=second, earlier=first)


def _on_criteria(before: Case, after: Case, windows: Windows) -> Iterator[DateEffect]:
    """Washouts, and the other criteria that rest on dates and drugs alone, at whichever checkpoint."""
    ahead = set(movable(after))
    for criterion in after.protocol.criteria.values():
        is_about_dates = criterion.washout in ahead or (not criterion.facts and ahead & set(criterion.milestones))
        now = _status(criterion, after, windows) if is_about_dates else None
        if now is None:
            continue
        was, name = _status(criterion, before, windows), f"{criterion.code} ({criterion.title})"
        was_in_the_way = was is not None and not was.passes
        if now.passes and was_in_the_way:
            yield DateEffect(Status.PASS, tr("{criterion} clears.", criterion=name))
        elif now is Status.WAIT:
            template = "{criterion} is still in the way." if was_in_the_way else "{criterion} is now in the way."
            yield DateEffect(now, tr(template, criterion=name))
        elif not now.passes:
            status = status_label(now, criterion.kind).lower()
            yield DateEffect(
                now, tr("{criterion}: {status}. {rule}", criterion=name, status=status, rule=criterion.wording)
            )


def _status(criterion: Criterion, case: Case, windows: Windows) -> Status | None:
    """By the medications as listed. None while it lacks a date that it cannot assume."""
    if not criterion.washout and not set(criterion.milestones) <= set(case.dates):
        return None
    chart = Chart(case, windows, case.dates, for_washout=bool(criterion.washout), as_listed=True)
    return decide(criterion, chart).status


def _on_results(before: Plan, after: Plan) -> Iterator[DateEffect]:
    was_due, due = next_procedure_day(before), next_procedure_day(after)
    if after.span is None or due is None:
        return
    # At a later checkpoint a result that is too old for the date drops out of the plan, so both plans are needed.
    expiries = {expiry.key: expiry for expiry in (*before.expiries, *after.expiries)}.values()
    regained = [expiry.label for expiry in expiries if was_due and due <= expiry.last_day < was_due]
    lost = [expiry.label for expiry in expiries if expiry.last_day < due]
    for status, template, labels in (
        (Status.PASS, "No longer expired by {milestone}: {results}.", regained),
        (Status.MISSING, "Expired by {milestone}: {results}.", lost),
    ):
        if labels:
            milestone = str(in_sentence(milestone_label(after.span.milestone)))
            yield DateEffect(status, tr(template, milestone=milestone, results=listed(map(in_sentence, labels))))
