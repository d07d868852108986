"""The explanation of a criterion: what was found, under which readings, and what happens next.

A protocol's sentence can sometimes be read in more than one way. The criterion is then decided under each reading, and
its explanation tells the readings apart only if they lead to different answers.
"""

from collections.abc import Iterator, Sequence
from datetime import date

from criteria.base.figures import worded_range
from criteria.base.messages import Message, capitalized, data_text, either_of, in_sentence, joined, listed, msg
from criteria.base.ranges import compare
from criteria.base.statuses import Status, status_message
from criteria.base.truth import REVIEW, TRUE
from criteria.cases.case import Judgment
from criteria.cases.medications import Medication
from criteria.catalog.routes import SYSTEMIC_ROUTES, route_label
from criteria.evaluation.chart import Chart
from criteria.evaluation.courses import NO_END, latest_of_each_drug
from criteria.evaluation.depots import DEPOT_DAYS
from criteria.evaluation.drug_matching import RowDoubt, is_of_its_kind, matches, matches_in_window, may_fall_in
from criteria.evaluation.findings import Finding, flattened
from criteria.evaluation.readings import CriterionEvaluation, ReadingResult
from criteria.evaluation.washouts import Restriction
from criteria.language import nodes
from criteria.protocols.protocol import Criterion
from criteria.wording import phrases
from criteria.wording.findings import sentences
from criteria.wording.needs import needs_text
from criteria.wording.phrases import dates_text, drug_name


def explain(
    criterion: Criterion,
    evaluation: CriterionEvaluation,
    chart: Chart,
    *,
    rechecked: bool,
    contradictions: Sequence[Message],
    judgment: Judgment | None,
    clears_on: date | None,
    restrictions: Sequence[Restriction],
) -> Message:
    """What was found, and then what happens next."""
    parts = _under_each_reading(criterion, evaluation, chart)
    if rechecked and evaluation.status is Status.FAIL:
        parts.insert(0, msg("This screening criterion would now fail."))
    if criterion.reads_medications:
        parts += dict.fromkeys(_drug_notes(evaluation, chart))
    parts += contradictions
    if evaluation.status is Status.MISSING:
        parts.append(needs_text(evaluation.needs, chart.case.protocol.pathway))
    elif judgment:
        status = in_sentence(status_message(judgment.status, criterion.kind))
        parts.append(msg("The investigator's judgment: {status}.", status=status))
    elif rechecked or contradictions or evaluation.status is Status.REVIEW:
        parts.append(msg("The investigator must decide."))
    if clears_on:
        parts.append(msg("Clears on {day}.", day=clears_on))
    elif endless := _without_last_dose(restrictions, chart):
        parts.append(msg("There is no clearing date until a last dose of {drugs} is set.", drugs=listed(endless)))
    return joined("space", (*parts, *map(_last_allowed_text, restrictions)))


def _without_last_dose(restrictions: Sequence[Restriction], chart: Chart) -> list[Message]:
    """The drugs that keep a washout from ever clearing. One may begin only after the window as it is planned."""
    names: list[Message] = []
    for restriction in restrictions:
        drugs, limit = restriction.drugs, restriction.above
        rows = [match.course.row for match in matches(chart, drugs) if match.course.latest_stop == NO_END]
        # A small dose may go on, unless it is only together that several are too much.
        too_much = [
            row
            for row in rows
            if not limit or compare(row.daily_dose(drugs.dosed_classes).peak, "<=", limit) is not TRUE
        ]
        names += map(drug_name, too_much or rows)
    return list(dict.fromkeys(names))


def restricted_text(restriction: Restriction) -> Message:
    """What a washout forbids, as in "glucocorticoid above 20 mg"."""
    drugs = restriction.drugs.label
    if restriction.limit_lacks:
        facts = listed(phrases.fact_name(need.fact) if need.fact else need.key for need in restriction.limit_lacks)
        return msg("{drugs} above a dose that depends on {facts}", drugs=drugs, facts=facts)
    if restriction.above is None:
        return drugs
    return msg("{drugs} above {dose} mg", drugs=drugs, dose=worded_range(restriction.above))


def _last_allowed_text(restriction: Restriction) -> Message:
    exceptions = (
        msg("{drug}, being ineffective: {day}", drug=drug_name(row), day=restriction.last_allowed_for(row))
        for row in restriction.rows
        if restriction.last_allowed_for(row) > restriction.last_allowed
    )
    depots = (
        msg("{drug}, as a depot: {day}", drug=drug_name(row), day=restriction.last_allowed_for(row))
        for row in restriction.depots
    )
    day = phrases.with_details(restriction.last_allowed, *exceptions, *dict.fromkeys(depots))
    return msg("Last day allowed for {drugs}: {day}.", drugs=restricted_text(restriction), day=day)


def _under_each_reading(criterion: Criterion, evaluation: CriterionEvaluation, chart: Chart) -> list[Message]:
    by_reading, as_of, ambiguities = evaluation.by_reading, chart.case.as_of, chart.case.protocol.ambiguities
    deciding = [tried for tried in by_reading if tried.status is evaluation.status]
    if (is_missing := evaluation.status is Status.MISSING) or len(deciding) == len(by_reading):
        findings = _without_repeats(deciding) if len(deciding) > 1 else deciding[0].findings
        if is_missing:
            # That an optional test was not done is of no interest while something required is lacking.
            findings = [f for f in findings if f.entries or not isinstance(f.test, nodes.NegativeIfTested)]
        return [*sentences(findings, as_of), *_notes(criterion, deciding[0], chart)]
    told = [[*sentences(tried.findings, as_of), *_notes(criterion, tried, chart)] for tried in by_reading]
    shared = [text for text in told[0] if all(text in other for other in told[1:])]
    lines = [*shared, msg("The sources can be read in more than one way.")]
    for tried, texts in zip(by_reading, told, strict=True):
        labels = (phrases.in_quotes(ambiguities[name].readings[key].label) for name, key in tried.variant.readings)
        status = in_sentence(status_message(tried.status, criterion.kind))
        lines.append(msg("Read as {reading}: {status}.", reading=listed(labels), status=status))
        lines += [text for text in texts if text not in shared]
    return lines


def _without_repeats(by_reading: list[ReadingResult]) -> Sequence[Finding]:
    """Where readings agree, what they say about the same evidence is told once."""
    told: dict[object, list[Finding]] = {}
    for tried in by_reading:
        own: dict[object, list[Finding]] = {}
        for finding in tried.findings:
            term = finding.test.label if isinstance(finding.test, nodes.Term) else None
            rows = finding.exposure.rows if finding.exposure else None
            own.setdefault((type(finding.test), finding.truth, term, rows, finding.entries), []).append(finding)
        for evidence, found in own.items():
            # Of two windows that hold the same rows, the one that starts earlier says more.
            if evidence not in told or _start(found) < _start(told[evidence]):
                told[evidence] = found
    return [finding for found in told.values() for finding in found]


def _start(findings: list[Finding]) -> int:
    return min(finding.exposure.period.first if finding.exposure else 0 for finding in findings)


def _notes(criterion: Criterion, tried: ReadingResult, chart: Chart) -> Iterator[Message]:
    if tried.is_contradicted and criterion.review_note:
        yield data_text(criterion.review_note)
    for row in tried.depots:
        details = phrases.row_text(row, with_dose=True)
        if row.drug:
            yield msg("A depot steroid acts for weeks: {row}.", row=details)
        else:
            yield msg("This could be a depot steroid, which acts for weeks: {row}.", row=details)
    if tried.depots:
        yield msg("Looking back {count} days before the window is a convention of Screener's.", count=DEPOT_DAYS)
    for name in tried.vague_milestones:
        step = in_sentence(chart.case.protocol.pathway.label(name))
        # Translators: the step's date is known only roughly, and the span is a month or a year.
        yield msg("The same holds for any day of {step} in {span}.", step=step, span=chart.dates[name])


def _drug_notes(evaluation: CriterionEvaluation, chart: Chart) -> Iterator[Message]:
    """Remarks on rows of the medication list that the rules added up, could not be sure of, or ignored."""
    findings = [finding for tried in evaluation.by_reading for finding in tried.findings]
    doses = [f.exposure for f in findings if f.exposure and (f.amounts or isinstance(f.test, nodes.SameDose))]
    added = (
        overlap
        for overlap in chart.overlapping_rows
        if any(overlap.affects(dose.rows, dose.period.first, dose.period.last) for dose in doses)
    )
    yield from map(phrases.overlap_text, latest_of_each_drug(added))
    readers = [reader for tried in evaluation.by_reading for reader in tried.variant.drug_readers]
    for label in (_class_label(name, chart) for reader in readers for name in sorted(reader.drugs.empty_classes)):
        yield msg("The protocol lists no drug as {kind}, so any drug that is taken could be one.", kind=label)
    for finding in flattened(findings):
        if finding.truth is REVIEW and not isinstance(finding.test, nodes.Term):
            for reader in nodes.drug_readers(finding.test):
                for match in matches_in_window(chart, reader):
                    if match.doubt and match.doubt is not RowDoubt.EMPTY_CLASS:
                        yield _doubt_text(match.doubt, match.course.row, reader.drugs, chart)
    for row in _ignored_rows(readers, chart):
        values = {"drug": drug_name(row), "dates": dates_text(row)}
        if row.is_exempt:
            yield msg("Ignored as study treatment: {drug}, {dates}.", **values)
        else:
            yield msg("Ignored for its route: {drug} ({route}), {dates}.", route=route_label(row.route), **values)


def _class_label(name: str, chart: Chart) -> Message:
    return data_text(chart.case.protocol.catalog.drugs.classes[name].label)


def _doubt_text(doubt: RowDoubt, row: Medication, drugs: nodes.Drugs, chart: Chart) -> Message:
    drug, route = drug_name(row), route_label(row.route)
    if doubt is RowDoubt.NOT_RECOGNIZED:
        return msg("A drug that is not recognized could be of any class and dose.")
    if doubt is RowDoubt.UNCLEAR_ROUTE:
        if row.route == "other":
            return msg("{drug} is given by some other route, which may or may not count.", drug=capitalized(drug))
        return msg("The protocol does not say whether {drug} counts by the {route} route.", drug=drug, route=route)
    if doubt is RowDoubt.OTHER_NAME:
        return msg("“{drug}” is not recognized, and could be or contain {drugs}.", drug=drug, drugs=drugs.label)
    kinds = either_of(_class_label(name, chart) for name in sorted(row.possible_classes & drugs.classes))
    if row.drug:
        return msg("{drug} possibly counts as {kinds}.", drug=capitalized(drug), kinds=kinds)
    return msg(
        "“{drug}” may also contain some {kinds}: enter each of its drugs in a row of its own.", drug=drug, kinds=kinds
    )


def _ignored_rows(readers: list[nodes.DrugTest | nodes.Dose], chart: Chart) -> list[Medication]:
    """Rows that would have counted but for their route or their mark as study treatment.

    One part of a rule may ask about tablets and another about injections, so a row is ignored only if none counts it.
    """
    always_counted = frozenset(SYSTEMIC_ROUTES).intersection(*filter(None, (each.drugs.routes for each in readers)))
    left_out = [
        course.row
        for course in chart.courses
        if course.row.is_exempt or (course.row.route and course.row.route not in always_counted)
        if any(is_of_its_kind(course.row, each.drugs) and may_fall_in(course, each.window, chart) for each in readers)
    ]
    counted = {match.course.row for each in readers for match in matches(chart, each.drugs)} if left_out else set()
    return [row for row in left_out if row not in counted]
