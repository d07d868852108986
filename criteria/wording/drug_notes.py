"""What an explanation says about the rows that its rules ignored, or could not be sure of."""

from collections.abc import Iterator

from criteria.base.messages import tr
from criteria.base.truth import REVIEW
from criteria.cases.medications import SYSTEMIC_ROUTES, Medication
from criteria.evaluation.chart import Chart
from criteria.evaluation.drug_matching import RowDoubt, is_of_its_kind, matches, matches_in_window, may_fall_in
from criteria.evaluation.findings import flattened
from criteria.evaluation.readings import Decision
from criteria.language import nodes
from criteria.language.scope import either_of
from criteria.wording.phrases import capitalized, dates_text, route_label

_Reader = nodes.DrugTest | nodes.Dose


def drug_notes(decision: Decision, chart: Chart) -> list[str]:
    readers = [reader for trial in decision.trials for reader in trial.variant.drug_readers]
    notes = [_empty_class_text(name, chart) for reader in readers for name in sorted(reader.drugs.empty_classes)]
    if chart.case.medications:
        notes += _doubts(decision, chart)
        notes += _ignored(readers, chart)
    return list(dict.fromkeys(notes))


def _empty_class_text(name: str, chart: Chart) -> str:
    return tr(
        "The protocol lists no drug as {drug_class}, so any drug that is taken could be one.",
        drug_class=_label(name, chart),
    )


def _label(name: str, chart: Chart) -> str:
    return tr(chart.case.protocol.catalog.drugs.classes[name].label)


def _doubts(decision: Decision, chart: Chart) -> Iterator[str]:
    for finding in flattened(finding for trial in decision.trials for finding in trial.findings):
        if finding.truth is REVIEW and not isinstance(finding.test, nodes.Term):
            for reader in nodes.drug_readers(finding.test):
                for course, _, doubt in matches_in_window(chart, reader):
                    if doubt and doubt is not RowDoubt.EMPTY_CLASS:
                        yield _doubt_text(doubt, course.row, reader.drugs, chart)


def _doubt_text(doubt: RowDoubt, row: Medication, drugs: nodes.Drugs, chart: Chart) -> str:
    if doubt is RowDoubt.NOT_RECOGNIZED:
        return tr("A drug that is not recognized could be of any class and dose.")
    if doubt is RowDoubt.LOCAL_ROUTE:
        return tr(
            "The protocol does not say whether {drug} counts by the {route} route.",
            drug=row.name,
            route=route_label(row.route),
        )
    if doubt is RowDoubt.OTHER_NAME:
        return tr("“{drug}” is not recognized, and could be or contain {drugs}.", drug=row.name, drugs=drugs.label)
    classes = either_of([_label(name, chart) for name in sorted(row.possible_classes & drugs.classes)])
    if row.drug is None:
        return tr(
            "“{drug}” may also contain some {classes}: enter each of its drugs in a row of its own.",
            drug=row.name,
            classes=classes,
        )
    return capitalized(tr("{drug} possibly counts as {classes}.", drug=row.name, classes=classes))


def _ignored(readers: list[_Reader], chart: Chart) -> Iterator[str]:
    """A row that one part of a rule leaves to another, as with oral and injected steroids, was not ignored."""
    always_counted = frozenset(SYSTEMIC_ROUTES).intersection(*filter(None, (each.drugs.routes for each in readers)))
    left_out = [
        course
        for course in chart.courses
        if course.row.is_exempt or (course.row.route and course.row.route not in always_counted)
        if any(is_of_its_kind(course.row, each.drugs) and may_fall_in(course, each.window, chart) for each in readers)
    ]
    counted = {match.course.row for each in readers for match in matches(chart, each.drugs)} if left_out else set()
    for row in (course.row for course in left_out if course.row not in counted):
        if row.is_exempt:
            yield tr("Ignored as study treatment: {drug}, {dates}.", drug=row.name, dates=dates_text(row))
        else:
            yield tr(
                "Ignored for its route: {drug} ({route}), {dates}.",
                drug=row.name,
                route=route_label(row.route),
                dates=dates_text(row),
            )
