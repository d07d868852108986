"""The explanation of a criterion: what was found, under which readings, and what happens next."""

from collections.abc import Iterator, Sequence
from datetime import date

from criteria.base.dates import show_day
from criteria.base.figures import show_range
from criteria.base.messages import capitalized, either_of, in_sentence, listed, tr
from criteria.base.statuses import Status, status_label
from criteria.base.truth import REVIEW
from criteria.cases.case import Judgment
from criteria.cases.medications import Medication
from criteria.catalog.drugs import SYSTEMIC_ROUTES
from criteria.evaluation.chart import Chart
from criteria.evaluation.courses import NO_END
from criteria.evaluation.drug_matching import RowDoubt, is_of_its_kind, matches, matches_in_window, may_fall_in
from criteria.evaluation.findings import Finding, flattened
from criteria.evaluation.readings import CriterionEvaluation, ReadingResult
from criteria.evaluation.washouts import Restriction
from criteria.language import nodes
from criteria.protocols.protocol import Criterion, Protocol
from criteria.wording import phrases
from criteria.wording.findings import sentences
from criteria.wording.needs import needs_text
from criteria.wording.phrases import dates_text, route_label

# What an explanation says about the rows that its rules ignored, or could not be sure of.

_Reader = nodes.DrugTest | nodes.Dose


def drug_notes(evaluation: CriterionEvaluation, chart: Chart) -> list[str]:
    readers = [reader for tried in evaluation.by_reading for reader in tried.variant.drug_readers]
    notes = [_empty_class_text(name, chart) for reader in readers for name in sorted(reader.drugs.empty_classes)]
    if chart.case.medications:
        notes += _doubts(evaluation, chart)
        notes += _ignored(readers, chart)
    return list(dict.fromkeys(notes))


def _empty_class_text(name: str, chart: Chart) -> str:
    return tr(
        "The protocol lists no drug as {drug_class}, so any drug that is taken could be one.",
        drug_class=_label(name, chart),
    )


def _label(name: str, chart: Chart) -> str:
    return tr(chart.case.protocol.catalog.drugs.classes[name].label)


def _doubts(evaluation: CriterionEvaluation, chart: Chart) -> Iterator[str]:
    for finding in flattened(finding for tried in evaluation.by_reading for finding in tried.findings):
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
    classes = str(either_of([_label(name, chart) for name in sorted(row.possible_classes & drugs.classes)]))
    if row.drug is None:
        return tr(
            "“{drug}” may also contain some {classes}: enter each of its drugs in a row of its own.",
            drug=row.name,
            classes=classes,
        )
    return str(capitalized(tr("{drug} possibly counts as {classes}.", drug=row.name, classes=classes)))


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


# The explanation of a criterion: what was found, under which readings, and what happens next.


def explain(
    criterion: Criterion,
    evaluation: CriterionEvaluation,
    chart: Chart,
    *,
    rechecked: bool,
    contradictions: list[str],
    judgment: Judgment | None,
    clears_on: date | None,
    restrictions: list[Restriction],
) -> str:
    parts = [tr("This screening criterion would now fail.")] if rechecked and evaluation.status is Status.FAIL else []
    parts += filter(None, [explain_findings(criterion, evaluation, chart)])
    parts += contradictions
    if evaluation.status is Status.MISSING:
        parts.append(needs_text(evaluation.needs))
    elif judgment:
        parts.append(
            tr("The investigator's judgment: {status}.", status=status_label(judgment.status, criterion.kind).lower())
        )
    elif rechecked or contradictions or evaluation.status is Status.REVIEW:
        parts.append(tr("The investigator must decide."))
    if clears_on:
        parts.append(tr("Clears on {day}.", day=show_day(clears_on)))
    elif any(restriction.last_taken == NO_END for restriction in restrictions):
        parts.append(tr("There is no clearing date until a last dose is set."))
    parts += [last_allowed_text(restriction) for restriction in restrictions]
    return " ".join(parts)


def explain_findings(criterion: Criterion, evaluation: CriterionEvaluation, chart: Chart) -> str:
    """What was found, without what happens next."""
    if isinstance(evaluation, ReadingResult) and not (
        evaluation.needs or evaluation.is_contradicted or evaluation.vague_milestones
    ):
        parts = sentences(evaluation.findings, chart.case.as_of)
    else:
        parts = _under_each_reading(criterion, evaluation, chart)
    if criterion.reads_medications:
        parts += _overlaps_in_doses(evaluation, chart)
        parts += drug_notes(evaluation, chart)
    return " ".join(parts)


def restricted_text(restriction: Restriction) -> str:
    if restriction.limit_lacks:
        facts = str(listed(str(in_sentence(n.fact.label)) if n.fact else n.key for n in restriction.limit_lacks))
        return tr("{drugs} above a dose that depends on {facts}", drugs=restriction.drugs.label, facts=facts)
    if restriction.above is None:
        return restriction.drugs.label
    return tr("{drugs} above {dose} mg", drugs=restriction.drugs.label, dose=show_range(restriction.above))


def last_allowed_text(restriction: Restriction) -> str:
    text = tr(
        "Last day allowed for {drugs}: {day}",
        drugs=restricted_text(restriction),
        day=show_day(restriction.last_allowed),
    )
    later = (
        tr("{drug}, being ineffective: {day}", drug=row.name, day=show_day(restriction.last_allowed_for(row)))
        for row in restriction.rows
        if restriction.last_allowed_for(row) > restriction.last_allowed
    )
    return text + phrases.bracketed(*later) + "."


def readings_text(tried: ReadingResult, protocol: Protocol) -> str:
    return str(listed(f"“{protocol.ambiguities[name].readings[key].label}”" for name, key in tried.variant.readings))


def _under_each_reading(criterion: Criterion, evaluation: CriterionEvaluation, chart: Chart) -> list[str]:
    by_reading, as_of = evaluation.by_reading, chart.case.as_of
    deciding = [tried for tried in by_reading if tried.status is evaluation.status]
    if (is_missing := evaluation.status is Status.MISSING) or len(deciding) == len(by_reading):
        findings = _without_repeats(deciding) if len(deciding) > 1 else deciding[0].findings
        if is_missing:
            findings = [f for f in findings if f.entries or not isinstance(f.test, nodes.NegativeIfTested)]
        return sentences(findings, as_of) + _notes(criterion, deciding[0], chart)
    told = [sentences(tried.findings, as_of) + _notes(criterion, tried, chart) for tried in by_reading]
    shared = [text for text in told[0] if all(text in other for other in told[1:])]
    lines = [*shared, tr("The sources can be read in more than one way.")]
    for tried, texts in zip(by_reading, told, strict=True):
        reading, status = readings_text(tried, chart.case.protocol), status_label(tried.status, criterion.kind).lower()
        lines.append(tr("Read as {reading}: {status}.", reading=reading, status=status))
        lines += [text for text in texts if text not in shared]
    return lines


def _without_repeats(by_reading: list[ReadingResult]) -> Sequence[Finding]:
    """Where readings agree, what they say about the same evidence is told once."""
    told: dict[object, list[Finding]] = {}
    for tried in by_reading:
        own: dict[object, list[Finding]] = {}
        for finding in tried.findings:
            test = finding.test
            subject = test.label if type(test) is nodes.Term else finding.exposure and finding.exposure.rows
            own.setdefault((type(test), finding.truth, subject, *map(id, finding.entries)), []).append(finding)
        for key, found in own.items():
            # Of two windows that hold the same rows, the longer says more.
            if key not in told or (found[0].exposure and _start(found) < _start(told[key])):
                told[key] = found
    return [finding for found in told.values() for finding in found]


def _start(findings: list[Finding]) -> int:
    return min(finding.exposure.period.first if finding.exposure else 0 for finding in findings)


def _notes(criterion: Criterion, tried: ReadingResult, chart: Chart) -> list[str]:
    notes = [criterion.review_note] if tried.is_contradicted and criterion.review_note else []
    for name in tried.vague_milestones:
        notes.append(tr("The same holds for any day of {milestone} in {span}.", milestone=name, span=chart.dates[name]))
    return notes


def _overlaps_in_doses(evaluation: CriterionEvaluation, chart: Chart) -> list[str]:
    texts = []
    for overlap in chart.overlapping_rows:
        for finding in (finding for tried in evaluation.by_reading for finding in tried.findings):
            exposure = finding.exposure
            is_about_doses = bool(finding.amounts) or isinstance(finding.test, nodes.SameDose)
            if exposure and is_about_doses and overlap.affects(exposure.rows, *exposure.period[:2]):
                texts.append(phrases.overlap_text(overlap))
    return list(dict.fromkeys(texts))
