"""A plan as lanes on a calendar: the milestones, the drugs taken, the washouts, and how long results still count.

It holds only dates and messages, so that a snapshot can keep it. The screen and the printed summary both draw it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Annotated

from pydantic import Field

from criteria.base.dates import PartialDate
from criteria.base.messages import Message, capitalized, joined, msg
from criteria.base.statuses import Status
from criteria.cases.case import Case
from criteria.evaluation.courses import LONG_AGO, NO_END, Course
from criteria.results.medication_list import treatments
from criteria.results.planner import Plan, WashoutWindow
from criteria.wording import phrases

UNREAD = 2  # The rank of a drug that no rule reads.


@dataclass(frozen=True)
class Days:
    """A run of days, with both ends included. An end is None where the run goes on beyond any known date."""

    first: date | None
    last: date | None


@dataclass(frozen=True)
class MilestoneLane:
    name: str
    label: Message
    note: Message
    days: Days | None = None
    planned: bool = False


@dataclass(frozen=True)
class Dosing:
    """One row of the medication list. Its dates may be known only roughly, so it has two runs of days."""

    text: Message
    note: Message
    possible: Days
    certain: Days | None  # The days that are neither in doubt nor still to come.


@dataclass(frozen=True)
class DrugLane:
    label: Message
    rows: tuple[Dosing, ...]
    last_allowed: tuple[date, ...]  # The last days that the washouts in its way allow.
    # Lanes are drawn by rank, and then by name. Earlier snapshots have no ranks, and are written back without any.
    rank: Annotated[int, Field(exclude_if=lambda rank: not rank)] = 0


@dataclass(frozen=True)
class WashoutLane:
    label: Message
    note: Message
    days: Days
    in_the_way: bool
    assumed: bool  # Its step has no date yet, so one was assumed.


@dataclass(frozen=True)
class ExpiryLane:
    """The results that share a last day."""

    labels: tuple[Message, ...]
    dated: date
    last_day: date
    too_soon: bool  # They run out before the date of the next procedure.


@dataclass(frozen=True)
class Timeline:
    as_of: date
    milestones: tuple[MilestoneLane, ...]
    drugs: tuple[DrugLane, ...]
    washouts: tuple[WashoutLane, ...]
    expiries: tuple[ExpiryLane, ...]
    by_unconfirmed_list: bool


def timeline(plan: Plan) -> Timeline:
    case = plan.case
    return Timeline(
        as_of=case.as_of,
        milestones=milestone_lanes(case),
        drugs=tuple(_drugs(plan)),
        washouts=tuple(washout_lane(plan, window) for window in plan.washouts),
        expiries=tuple(_expiries(plan)),
        by_unconfirmed_list=plan.by_unconfirmed_list,
    )


def is_actual(case: Case, milestone: str) -> bool:
    """Whether it has taken place, as opposed to being booked or having no date."""
    return milestone in case.dates and milestone not in case.planned and case.dates[milestone].first <= case.as_of


def next_procedure_day(plan: Plan) -> date | None:
    """The date until which today's results have to last, if it has been set."""
    day = plan.case.dates.get(name) if (name := plan.next_procedure) else None
    return day.last if day else None


def washout_state(plan: Plan, window: WashoutWindow) -> Message:
    if window.in_the_way:
        return msg("In the way") if window.status is Status.WAIT else msg("May be in the way")
    return msg("Clear as listed") if plan.by_unconfirmed_list else msg("Clear")


def washout_lane(plan: Plan, window: WashoutWindow) -> WashoutLane:
    label = joined("space", (window.code, capitalized(window.forbids)))
    note = joined("space", (washout_state(plan, window), "*" if window.assumed else None))
    return WashoutLane(label, note, Days(window.first, window.last), window.in_the_way, window.assumed)


def milestone_lanes(case: Case) -> tuple[MilestoneLane, ...]:
    return tuple(_milestone(case, name) for name in case.protocol.pathway.milestones)


def _milestone(case: Case, name: str) -> MilestoneLane:
    day, label, planned = case.dates.get(name), case.protocol.pathway.label(name), not is_actual(case, name)
    if day is None:
        return MilestoneLane(name, label, msg("No date"))
    note = _day_note(day, planned=planned, lapsed=planned and day.last < case.as_of)
    return MilestoneLane(name, label, note, Days(day.first, day.last), planned)


def _day_note(day: PartialDate, *, planned: bool, lapsed: bool) -> Message:
    """A plan has lapsed if its day has gone by and nobody has confirmed it. The time of day is left out."""
    shown = day.first if day.is_full else day
    if lapsed:
        return msg("{day}, unconfirmed", day=shown)
    return msg("{day}, planned", day=shown) if planned else phrases.as_message(shown)


def _drugs(plan: Plan) -> Iterator[DrugLane]:
    """Those in the way of a washout rank first, then the others that a rule reads, and then the rest."""
    ranks = {
        row: 0 if treatment.obstacles else 1 if treatment.is_read else UNREAD
        for treatment in treatments(plan)
        for row in treatment.rows
    }
    by_name: dict[str, list[Course]] = {}
    for course in plan.chart.courses:
        if course.row.counts:
            by_name.setdefault(course.row.name, []).append(course)
    # A last day counted from an assumed date is no deadline, and must not be drawn as one.
    booked = [window for window in plan.washouts if window.in_the_way and not window.assumed]
    for name, courses in by_name.items():
        last_allowed = sorted({dose.day for window in booked for dose in window.last_doses if dose.drug == name})
        rows = tuple(_dosing(course, plan.case.as_of) for course in courses)
        rank = min(ranks[course.row] for course in courses)
        yield DrugLane(capitalized(phrases.drug_name(courses[0].row)), rows, tuple(last_allowed), rank)


def last_dose_note(course: Course, as_of: date) -> Message:
    row = course.row
    stop = row.stop or (row.start if course.single_day else None)
    if stop is None:
        return msg("Ongoing") if row.ongoing else msg("Unknown")
    return _day_note(stop, planned=row.planned or stop.first > as_of, lapsed=course.lapsed)


def _dosing(course: Course, as_of: date) -> Dosing:
    row, certain_until = course.row, min(course.earliest_stop, as_of.toordinal())
    how_often = phrases.frequency_text(row) if row.dose and not course.single_day else None
    return Dosing(
        text=joined("space", (phrases.dose_text(row), how_often)),
        note=last_dose_note(course, as_of),
        possible=days_between(course.earliest_start, course.latest_stop),
        certain=days_between(course.latest_start, certain_until) if course.latest_start <= certain_until else None,
    )


def days_between(first: int, last: int) -> Days:
    """From the day numbers that rules use."""
    return Days(*(None if day in (LONG_AGO, NO_END) else date.fromordinal(day) for day in (first, last)))


def _expiries(plan: Plan) -> Iterator[ExpiryLane]:
    needed_on = next_procedure_day(plan)
    for last_day, group in groupby(plan.expiries, key=lambda expiry: expiry.last_day):
        same = list(group)
        labels, dated = tuple(expiry.label for expiry in same), max(expiry.dated for expiry in same)
        yield ExpiryLane(labels, dated, last_day, too_soon=needed_on is not None and last_day < needed_on)
