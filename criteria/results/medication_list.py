"""The medication list in the order in which it is read, on the screen and on paper alike.

Rows of one drug and route that follow on from each other, as the steps of a taper do, are one *treatment*. Current
treatments come before past ones. Within each, those in the way of a washout come first, then those that a rule reads.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from enum import IntEnum
from typing import NamedTuple

from criteria.base.statuses import Status
from criteria.cases.dose_changes import follows
from criteria.cases.medications import Medication
from criteria.evaluation.courses import Course
from criteria.evaluation.drug_matching import matches
from criteria.language import nodes
from criteria.results.planner import Plan, WashoutWindow


class Phase(IntEnum):
    CURRENT = 0  # This includes a drug whose last dose is unknown, or was planned and has not been confirmed.
    PLANNED = 1
    PAST = 2


class Obstacle(NamedTuple):
    """A washout that a treatment is in the way of."""

    window: WashoutWindow
    last_allowed: date
    is_sure: bool


@dataclass(frozen=True)
class Treatment:
    steps: tuple[Course, ...]  # In the order in which they begin.
    phase: Phase
    is_read: bool  # Some rule of the trial reads it.
    obstacles: tuple[Obstacle, ...]  # The one with the earliest last day comes first.

    @property
    def rows(self) -> tuple[Medication, ...]:
        return tuple(step.row for step in self.steps)


def treatments(plan: Plan) -> list[Treatment]:
    chart = plan.chart
    asked_about = (part for part in plan.case.protocol.parts if isinstance(part, nodes.Drugs))
    read = {match.course.row for drugs in asked_about for match in matches(chart, drugs)}
    in_the_way = list(_obstacles(plan))
    found = []
    for steps in _joined(chart.courses):
        rows = {step.row for step in steps}
        # Of the steps that are in the way of one washout, the strictest speaks for all.
        own = sorted((each for row, each in in_the_way if row in rows), key=_urgency, reverse=True)
        obstacles = sorted({each.window: each for each in own}.values(), key=_urgency)
        phase = min(phase_of(step, plan.case.as_of) for step in steps)
        found.append(Treatment(tuple(steps), phase, not read.isdisjoint(rows), tuple(obstacles)))
    return sorted(found, key=_place_in_list)


def phase_of(step: Course, day: date) -> Phase:
    if step.latest_stop < day.toordinal():
        return Phase.PAST
    return Phase.PLANNED if step.earliest_start > day.toordinal() else Phase.CURRENT


def _urgency(obstacle: Obstacle) -> tuple[date, bool]:
    return obstacle.last_allowed, not obstacle.is_sure


def _place_in_list(treatment: Treatment) -> tuple[bool, bool, bool, Phase, int, str]:
    is_past = treatment.phase is Phase.PAST
    latest_first = -treatment.steps[-1].latest_stop if is_past else 0
    name = treatment.rows[0].typed_name.casefold()
    return is_past, not treatment.obstacles, not treatment.is_read, treatment.phase, latest_first, name


def _joined(courses: Iterable[Course]) -> list[list[Course]]:
    by_drug: dict[str, list[list[Course]]] = {}
    for course in sorted(courses, key=lambda course: course.earliest_start):
        runs = by_drug.setdefault(course.row.identity, [])
        if run := next((run for run in runs if any(follows(course.row, step.row) for step in run)), None):
            run.append(course)
        else:
            runs.append([course])
    return [run for runs in by_drug.values() for run in runs]


def _obstacles(plan: Plan) -> Iterator[tuple[Medication, Obstacle]]:
    restrictions = (each for found in plan.restrictions.values() for each in found)
    for restriction, window in zip(restrictions, plan.washouts, strict=True):
        is_taken = restriction.last_taken is not None and restriction.last_taken >= restriction.period.first
        # A drug that must stop before some later step, which is not even booked, is in the way of nothing yet.
        is_due = not window.assumed or window.code in plan.case.protocol.checkpoints[plan.case.checkpoint]
        for match in matches(plan.chart, restriction.drugs) if window.in_the_way and is_due else ():
            course, last_allowed = match.course, restriction.last_allowed_for(match.course.row)
            first = last_allowed.toordinal() + 1
            if (is_taken or course.row in restriction.depots) and course.may_touch(first, restriction.period.last):
                surely = match.is_sure and course.surely_touches(first, restriction.period.last)
                yield course.row, Obstacle(window, last_allowed, surely and window.status is Status.WAIT)
