"""The workings that a summary shows after its criteria, and the readings and conventions that it relied on."""

from collections.abc import Iterator

from criteria.base.figures import show_range
from criteria.base.messages import tr
from criteria.base.statuses import MEDICATIONS_REVIEWED
from criteria.base.truth import TRUE
from criteria.cases.sheets import Sheet
from criteria.evaluation.courses import NO_END
from criteria.evaluation.washouts import Restriction, restrictions
from criteria.language import nodes
from criteria.results.assessment import Assessment, CriterionResult
from criteria.wording import phrases
from criteria.wording.comparisons import formula_workings
from criteria.wording.explanation import restricted_text


def sections(assessment: Assessment) -> Iterator[tuple[str, list[str]]]:
    results = assessment.criteria
    sheets = {id(e): e.value for result in results for e in result.evidence if isinstance(e.value, Sheet)}
    for sheet in sheets.values():
        yield sheet.fact.label, list(_sheet_lines(sheet, assessment))
    routes = (
        f"{result.code}: {finding.test.label}."
        for result in results
        for finding in result.findings
        if isinstance(finding.test, nodes.Term) and finding.truth is TRUE and result.status.passes
    )
    yield tr("Qualifying route"), list(dict.fromkeys(routes))
    formulas = (text for result in results for finding in result.findings for text in formula_workings(finding))
    yield tr("Calculations"), list(dict.fromkeys(formulas))
    washouts = (result for result in results if result.criterion.washout)
    yield (
        tr("Washouts"),
        [_gap(result, each) for result in washouts for each in restrictions(result.criterion, result.chart)],
    )


def _sheet_lines(sheet: Sheet, assessment: Assessment) -> Iterator[str]:
    fact = sheet.fact
    present = ", ".join(f"{tr(fact.items[key].label)} {fact.items[key].weight}" for key in sheet.present)
    yield tr("Present: {items}.", items=present or tr("none"))
    if sheet.open:
        yield tr("Not answered: {items}.", items=phrases.items_text(fact, sheet.open))
    template = "Total {score}, from the chart." if sheet.total is not None else "Total {score}."
    yield tr(template, score=show_range(sheet.score()))
    for without in assessment.case.protocol.partial_scores(fact):
        yield tr(
            "Without {items}: {score}.", items=phrases.items_text(fact, without), score=show_range(sheet.score(without))
        )


def _gap(result: CriterionResult, restriction: Restriction) -> str:
    day, assumed = result.chart.milestone(result.criterion.washout)
    assert day is not None
    milestone, period, last = day.first.toordinal(), restriction.period, restriction.last_taken
    required = tr("at least {days}", days=phrases.count_of(milestone - period.first + 1, "days"))
    if period.in_hours:
        required = tr("more than {hours}", hours=phrases.count_of(24 * (milestone - period.first), "hours"))
    if last is None:
        actual = tr("none is listed")
    elif last == NO_END:
        actual = tr("no last dose is known")
    elif last >= milestone:
        actual = tr("none, taken until {day}", day=phrases.day_text(last))
    else:
        actual = tr(
            "{days}, last taken {day}", days=phrases.count_of(milestone - last, "days"), day=phrases.day_text(last)
        )
    return tr(
        "{code}, {drugs} before {milestone}. Required gap: {required}. Actual gap: {actual}.",
        code=result.code,
        drugs=restricted_text(restriction),
        milestone=tr(result.criterion.washout) + phrases.bracketed(str(day), tr("assumed") * assumed),
        required=required,
        actual=actual,
    )


def readings_used(assessment: Assessment) -> Iterator[str]:
    case = assessment.case
    for result in assessment.criteria:
        for name in result.criterion.ambiguities:
            ambiguity, settled = case.protocol.ambiguities[name], case.settled_readings.get(name)
            if settled:
                template = "Settled as “{reading}”." if name in case.readings else "Taken by default as “{reading}”."
                answer = tr(template, reading=ambiguity.readings[settled].label)
            else:
                labels = phrases.listed(f"“{reading.label}”" for reading in ambiguity.readings.values())
                answer = tr("Open: worked out as {readings}.", readings=labels)
            yield f"{result.code}: {ambiguity.question} {answer}"


def conventions_used(assessment: Assessment) -> Iterator[str]:
    case, windows = assessment.case, assessment.windows
    parts = [part for result in assessment.criteria for part in result.criterion.parts]
    facts = {fact.key: fact for result in assessment.criteria for fact in result.criterion.facts}
    usual = windows.days_for("", case.checkpoint)
    others = (
        f"{phrases.in_sentence(fact.label)}: {phrases.count_of(windows.days_for(key, case.checkpoint), 'days')}"
        for key, fact in facts.items()
        if fact.is_current and windows.days_for(key, case.checkpoint) != usual
    )
    yield tr(
        "The last result counts. Current findings count for {days}{others}: a site setting, not the trial's.",
        days=phrases.count_of(usual, "days"),
        others=phrases.bracketed(*others),
    )
    yield tr("A blank is never taken as no, and nothing is rounded before it is compared.")
    if any(isinstance(part, nodes.Age) and part.is_at_consent for part in parts):
        yield tr("Age is in completed years at consent or, until then, at screening.")
    if any(isinstance(part, nodes.Day) and part.shift for part in parts):
        yield tr("A window includes both of its ends. Months and years are calendar ones.")
    if "screening" not in case.dates:
        yield tr("Screening has no date yet, and is taken as the day of this assessment.")
    for reference in dict.fromkeys(part.drugs.reference for part in parts if isinstance(part, nodes.Dose)):
        yield tr("Doses are added up by day as {drug} equivalent.", drug=reference)
    if any(isinstance(part, nodes.Drugs) for part in parts):
        yield tr("Oral, IV and IM rows count, unless a rule or a class says otherwise. Ignored rows are named.")
        days = phrases.count_of(windows.days_for(MEDICATIONS_REVIEWED, case.checkpoint), "days")
        template = "The medication list was confirmed on {day}, which counts for {days}."
        yield (
            tr(template, day=case.medications_reviewed, days=days)
            if case.medications_reviewed
            else tr("The medication list has not been confirmed as complete.")
        )
    if case.checkpoint != "screening":
        yield tr("Every other screening criterion was worked out again; any that would now fail is listed for review.")
