"""Which rows of the medication list a rule is about.

A row can be uncertain in two ways. A route that was left blank can be asked for, so it makes a test missing. A *doubt*
is something that no further entry settles, such as whether dapsone is an immunosuppressant, so it makes a test review.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from criteria.base.truth import FALSE, MISSING, REVIEW, TRUE, Truth, any_of, truth_of
from criteria.cases.medications import Medication
from criteria.catalog.routes import EITHER_ROUTES, SYSTEMIC_ROUTES
from criteria.evaluation.chart import Chart
from criteria.evaluation.courses import Course
from criteria.language import nodes


class RowDoubt(Enum):
    NOT_RECOGNIZED = auto()
    POSSIBLE_CLASS = auto()
    OTHER_NAME = auto()  # The drug is not recognized, and was entered with the class of a drug that the rule names.
    EMPTY_CLASS = auto()  # The rule names a class in which the protocol lists no drug, so any drug could be in it.
    UNCLEAR_ROUTE = auto()  # By its route it may or may not count, as when it is given into the spine.


class RowMatch(NamedTuple):
    course: Course
    is_sure: bool  # Whether it is surely one of the drugs asked about.
    doubt: RowDoubt | None = None


def matches(chart: Chart, drugs: nodes.Drugs) -> Iterator[RowMatch]:
    for course in chart.courses:
        if course.row.is_exempt:
            continue
        for classes, doubt in _ways_in(course.row, drugs):
            if (counts := _route_counts(course.row, drugs, classes, chart)) is not FALSE:
                doubt = doubt or (RowDoubt.UNCLEAR_ROUTE if counts is REVIEW else None)
                if not (doubt and chart.without_doubtful_rows):
                    yield RowMatch(course, counts is TRUE and doubt is None, doubt)
                break


def matches_in_window(chart: Chart, reader: nodes.DrugTest | nodes.Dose) -> list[RowMatch]:
    return [match for match in matches(chart, reader.drugs) if may_fall_in(match.course, reader.window, chart)]


def may_fall_in(course: Course, window: nodes.Window, chart: Chart) -> bool:
    period, _, _ = chart.period(window)
    return period is None or course.may_touch(period.first, period.last)


def is_of_its_kind(row: Medication, drugs: nodes.Drugs) -> bool:
    """Whether the drug is, or possibly is, one of those asked about, whatever its route and its marks."""
    return any(doubt in (None, RowDoubt.POSSIBLE_CLASS) for _, doubt in _ways_in(row, drugs))


def _ways_in(row: Medication, drugs: nodes.Drugs) -> Iterator[tuple[frozenset[str], RowDoubt | None]]:
    """The classes through which a row may be one of the drugs asked about, the surest first."""
    if not row.classes:
        yield drugs.classes | drugs.classes_of_names, RowDoubt.NOT_RECOGNIZED
        return
    if drugs.names and row.drug and row.drug.answers_to(drugs.names):
        yield row.sure_classes & (drugs.classes | drugs.classes_of_names) or row.sure_classes, None
    elif shared := row.sure_classes & drugs.classes:
        yield shared, None
    if shared := row.possible_classes & drugs.classes:
        yield shared, RowDoubt.POSSIBLE_CLASS
    if row.drug is None and (shared := (row.sure_classes | row.possible_classes) & drugs.classes_of_names):
        yield shared, RowDoubt.OTHER_NAME
    if drugs.empty_classes:
        yield drugs.empty_classes, RowDoubt.EMPTY_CLASS


def _route_counts(row: Medication, drugs: nodes.Drugs, classes: frozenset[str], chart: Chart) -> Truth:
    if not row.route and not drugs.routes and not row.needs_route:
        return TRUE
    if drugs.routes:
        return truth_of(row.route in drugs.routes) if row.route else MISSING
    if row.route in SYSTEMIC_ROUTES:
        return TRUE
    known = chart.case.protocol.catalog.drugs.classes
    if_local = any_of([REVIEW if (said := known[name].every_route) is None else truth_of(said) for name in classes])
    if row.route in EITHER_ROUTES:
        return TRUE if if_local is TRUE else REVIEW
    return if_local if row.route or if_local is TRUE else MISSING
