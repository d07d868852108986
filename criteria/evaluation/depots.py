"""A depot steroid is injected once and acts for weeks, so a washout that looks only at the day of a dose misses it."""

from collections.abc import Iterator
from typing import NamedTuple

from criteria.base.ranges import ZERO, compare
from criteria.base.statuses import MEDICATIONS
from criteria.base.truth import FALSE, TRUE
from criteria.catalog.routes import INJECTED_ROUTES
from criteria.evaluation.chart import Chart
from criteria.evaluation.courses import Course
from criteria.evaluation.doses import Doses
from criteria.evaluation.drug_matching import RowMatch, matches
from criteria.evaluation.findings import Need, Why
from criteria.language import nodes
from criteria.protocols.protocol import Variant

# This is a convention of Screener's and no rule of any trial. The explanation says so.
DEPOT_DAYS = 28


class Depot(NamedTuple):
    course: Course
    needs: tuple[Need, ...]  # What would tell whether it was injected in those days, if that is open.


def is_depot_of(course: Course, drugs: nodes.Drugs) -> bool:
    """Whether a row that matches these drugs may be an injection of a depot form of one."""
    row = course.row
    if row.drug is None:
        # A steroid that is not known by name could be a depot, and those go into a muscle.
        return row.route == "im" and bool(drugs.reference)
    if not (row.drug.is_depot and row.route in ("", *INJECTED_ROUTES)):
        return False
    return not row.drug.classes.isdisjoint(drugs.classes) or row.drug.answers_to(drugs.names)


def depots_in_reach(variant: Variant, chart: Chart) -> Iterator[Depot]:
    """Those injected in a washout's window, or in the `DEPOT_DAYS` before it."""
    for reader in nodes.drug_readers(variant.passes_when):
        if (period := chart.period(reader.window).period) is None:
            continue
        for course, is_sure, doubt in matches(chart, reader.drugs):
            if is_depot_of(course, reader.drugs):
                # No entry can settle a doubt about the route, so there is nothing to ask for.
                alone = [RowMatch(course, is_sure or doubt is not None)]
                given = Doses(alone, reader.drugs, "given").highest(period.first - DEPOT_DAYS, period.last)
                if (truth := compare(given, ">", ZERO)) is not FALSE:
                    yield Depot(course, () if truth is TRUE else _gaps(course))


def _gaps(course: Course) -> tuple[Need, ...]:
    row = course.row
    gaps = {
        Why.ROW_ROUTE: not row.route,
        Why.ROW_START: not course.has_exact_start,
        Why.ROW_LAPSED if course.lapsed else Why.ROW_STOP: course.has_vague_stop and not course.single_day,
    }
    return tuple(Need(MEDICATIONS, why, row=row) for why, is_open in gaps.items() if is_open)
