"""What the timeline shows, as plain dates and words, so that a signed decision can keep it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby

from criteria.base.dates import show_day
from criteria.base.messages import capitalized, tr
from criteria.base.statuses import Status
from criteria.cases.case import Case
from criteria.evaluation.courses import LONG_AGO, NO_END, Course, course_of
from criteria.results.planner import Plan, WashoutWindow
from criteria.wording import phrases


@dataclass(frozen=True)
class Days:
    """Both included. None is beyond any date."""

    first: date | None
    last: date | None


@dataclass(frozen=True)
class MilestoneLane:
    name: str
    label: str
    note: str
    days: Days | None = None
    planned: bool = False


@dataclass(frozen=True)
class Dosing:
    text: str
    note: str
    possible: Days
    certain: Days | None  # neither in doubt nor still to come


@dataclass(frozen=True)
class DrugLane:
    label: str
    rows: tuple[Dosing, ...]
    last_allowed: tuple[date, ...]  # by the washouts that are in the way


@dataclass(frozen=True)
class WashoutLane:
    label: str
    note: str
    days: Days
    in_the_way: bool
    assumed: bool


@dataclass(frozen=True)
class ExpiryLane:
    """The results that share a last day."""

    labels: tuple[str, ...]
    dated: date
    last_day: date
    too_soon: bool  # for the next procedure's date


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
        milestones=tuple(_milestone(case, name) for name in case.protocol.pathway.milestones),
        drugs=tuple(_drugs(plan)),
        washouts=tuple(
            WashoutLane(
                f"{window.code} {capitalized(window.forbids)}",
                washout_state(plan, window) + " *" * window.assumed,
                Days(window.first, window.last),
                window.in_the_way,
                window.assumed,
            )
            for window in plan.washouts
        ),
        expiries=tuple(_expiries(plan)),
        by_unconfirmed_list=plan.by_unconfirmed_list,
    )


def is_actual(case: Case, milestone: str) -> bool:
    return milestone in case.dates and milestone not in case.planned and case.dates[milestone].first <= case.as_of


def next_procedure_day(plan: Plan) -> date | None:
    """The date until which today's results have to last, if it has been set."""
    day = plan.case.dates.get(name) if (name := plan.next_procedure) else None
    return day.last if day else None


def washout_state(plan: Plan, window: WashoutWindow) -> str:
    if window.in_the_way:
        return tr("In the way") if window.status is Status.WAIT else tr("May be in the way")
    return tr("Clear as listed") if plan.by_unconfirmed_list else tr("Clear")


def _milestone(case: Case, name: str) -> MilestoneLane:
    day, planned = case.dates.get(name), not is_actual(case, name)
    if day is None:
        return MilestoneLane(name, str(case.protocol.pathway.label(name)), tr("No date"))
    template = "{day}" if not planned else "{day}, unconfirmed" if day.last < case.as_of else "{day}, planned"
    shown = show_day(day.first) if day.is_full else str(day)
    return MilestoneLane(
        name, str(case.protocol.pathway.label(name)), tr(template, day=shown), Days(day.first, day.last), planned
    )


def _drugs(plan: Plan) -> Iterator[DrugLane]:
    case = plan.case
    screening = case.dates["screening"].last if "screening" in case.dates else case.as_of
    by_name: dict[str, list[Dosing]] = {}
    for row in case.medications:
        if row.counts:
            by_name.setdefault(row.name, []).append(_dosing(course_of(row, screening, case.as_of), case.as_of))
    # A last day counted from an assumed date is no deadline, and must not be drawn as one.
    booked = [window for window in plan.washouts if window.in_the_way and not window.assumed]
    limits = [dose for window in booked for dose in window.last_doses]
    for name, rows in by_name.items():
        last_allowed = sorted({dose.day for dose in limits if dose.drug == name})
        yield DrugLane(str(capitalized(name)), tuple(rows), tuple(last_allowed))


def _dosing(course: Course, as_of: date) -> Dosing:
    row, certain_until = course.row, min(course.earliest_stop, as_of.toordinal())
    stop = row.stop or (row.start if course.single_day else None)
    if stop is None:
        note = tr("Ongoing") if row.ongoing else tr("Unknown")
    else:
        is_ahead = row.planned or stop.first > as_of
        template = "{day}, unconfirmed" if course.lapsed else "{day}, planned" if is_ahead else "{day}"
        note = tr(template, day=show_day(stop.first) if stop.is_full else stop)
    return Dosing(
        text=" ".join(filter(None, [row.dose and phrases.with_unit(row.dose.text, row.unit), _how_often(course)])),
        note=note,
        possible=_days(course.earliest_start, course.latest_stop),
        certain=_days(course.latest_start, certain_until) if course.latest_start <= certain_until else None,
    )


def _how_often(course: Course) -> str:
    return phrases.frequency_label(course.row.frequency) if course.row.dose and not course.single_day else ""


def _days(first: int, last: int) -> Days:
    return Days(*(None if day in (LONG_AGO, NO_END) else date.fromordinal(day) for day in (first, last)))


def _expiries(plan: Plan) -> Iterator[ExpiryLane]:
    needed_on = next_procedure_day(plan)
    for last_day, group in groupby(plan.expiries, key=lambda expiry: expiry.last_day):
        same = list(group)
        labels, dated = tuple(expiry.label for expiry in same), max(expiry.dated for expiry in same)
        yield ExpiryLane(labels, dated, last_day, too_soon=needed_on is not None and last_day < needed_on)
