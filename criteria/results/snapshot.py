"""An assessment frozen as text: all that a summary prints. A signed decision stores it for good."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date

from pydantic import BaseModel, ConfigDict

from criteria.base.figures import show_range
from criteria.base.messages import in_sentence, listed, tr
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED, Status, Verdict, status_label
from criteria.base.truth import TRUE
from criteria.cases.entries import Entry
from criteria.cases.sheets import Sheet
from criteria.catalog.units import DOSE_UNITS
from criteria.evaluation.courses import NO_END
from criteria.evaluation.washouts import Restriction, restrictions
from criteria.language import nodes
from criteria.results.assessment import Assessment, CriterionResult, assess
from criteria.results.planner import plan
from criteria.results.timeline import Timeline, timeline
from criteria.wording import phrases
from criteria.wording.comparisons import formula_workings
from criteria.wording.explanation import restricted_text

# The workings that a summary shows after its criteria, and the readings and conventions that it relied on.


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
        milestone=str(in_sentence(result.chart.case.protocol.pathway.label(result.criterion.washout)))
        + phrases.bracketed(str(day), tr("assumed") * assumed),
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
                labels = str(listed(f"“{reading.label}”" for reading in ambiguity.readings.values()))
                answer = tr("Open: worked out as {readings}.", readings=labels)
            yield f"{result.code}: {ambiguity.question} {answer}"


def conventions_used(assessment: Assessment) -> Iterator[str]:
    case, windows = assessment.case, assessment.windows
    parts = [part for result in assessment.criteria for part in result.criterion.parts]
    facts = {fact.key: fact for result in assessment.criteria for fact in result.criterion.facts}
    usual = windows.days_for("", case.checkpoint)
    others = (
        f"{in_sentence(fact.label)}: {phrases.count_of(windows.days_for(key, case.checkpoint), 'days')}"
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


# An assessment frozen as text: all that a summary prints. A signed decision stores it for good.


class _Immutable(BaseModel):
    model_config = ConfigDict(frozen=True)


class EvidenceLine(_Immutable):
    key: str
    label: str
    value: str  # with its unit
    limits: str = ""
    date: str = ""
    source: str = ""  # typed by a user
    identifying: bool = False


class CriterionLine(_Immutable):
    code: str
    kind: str
    title: str
    wording: str
    category: str
    source: str
    status: Status
    status_label: str
    explanation: str
    needs: tuple[str, ...]
    clears_on: date | None
    at_limit: bool
    rechecked: bool
    judged: bool
    judgment_reason: str  # typed by a user
    evidence: tuple[EvidenceLine, ...]


class MilestoneLine(_Immutable):
    name: str
    label: str
    date: str
    planned: bool


class Workings(_Immutable):
    heading: str
    lines: tuple[str, ...]


class Snapshot(_Immutable):
    format: int = 1
    case_id: str
    protocol_id: str
    protocol_version: str
    protocol_title: str
    protocol_digest: str
    provenance: str
    catalog_version: str
    checkpoint: str
    as_of: date
    age: str
    sex: str
    milestones: tuple[MilestoneLine, ...]
    verdict: Verdict
    summary: str
    criteria: tuple[CriterionLine, ...]
    workings: tuple[Workings, ...]
    readings: tuple[str, ...]
    conventions: tuple[str, ...]
    cautions: tuple[str, ...]
    ignored: tuple[str, ...]
    timeline: Timeline | None = None
    # The same with no text that a user typed and nothing identifying, for a sponsor. Absent from that copy itself.
    for_sponsor: "Snapshot | None" = None


def snapshot(assessment: Assessment) -> Snapshot:
    frozen, reworded = _frozen(assessment), _without_typed_text(assessment)
    plain = frozen if reworded is assessment else _frozen(reworded)
    masked = plain.model_copy(update={"criteria": tuple(map(_masked, plain.criteria))})
    return frozen.model_copy(update={"for_sponsor": masked})


def _masked(line: CriterionLine) -> CriterionLine:
    shown = (each for each in line.evidence if not each.identifying)
    evidence = tuple(each.model_copy(update={"source": ""}) if each.source else each for each in shown)
    return line.model_copy(update={"evidence": evidence, "judgment_reason": ""})


def _without_typed_text(assessment: Assessment) -> Assessment:
    """Names of drugs that the catalog lacks get into sentences, so those are worded again."""
    case = assessment.case
    numbers = {
        name: n for n, name in enumerate(dict.fromkeys(r.name.casefold() for r in case.medications if not r.drug), 1)
    }
    rows = tuple(
        replace(
            row,
            typed_name=row.drug.name if row.drug else tr("unlisted drug {number}", number=numbers[row.name.casefold()]),
            unit=row.unit if row.unit in DOSE_UNITS.names else "",
            dose=row.dose if row.unit in DOSE_UNITS.names else None,
        )
        for row in case.medications
    )
    if [row.as_raw() for row in rows] == [row.as_raw() for row in case.medications]:
        return assessment
    return assess(replace(case, medications=rows), assessment.windows)


def _frozen(assessment: Assessment) -> Snapshot:
    case, protocol = assessment.case, assessment.case.protocol
    return Snapshot(
        case_id=case.id,
        protocol_id=protocol.id,
        protocol_version=protocol.version,
        protocol_title=protocol.title,
        protocol_digest=protocol.digest,
        provenance=protocol.provenance,
        catalog_version=protocol.catalog.version,
        checkpoint=case.checkpoint,
        as_of=case.as_of,
        age=assessment.age,
        sex=protocol.catalog.facts["sex"].choices.get(assessment.sex, ""),
        milestones=tuple(
            MilestoneLine(
                name=name,
                label=str(protocol.pathway.label(name)),
                date=str(day),
                planned=name in case.planned or day.first > case.as_of,
            )
            for name, day in case.dates.items()
        ),
        verdict=assessment.verdict,
        summary=assessment.summary,
        criteria=tuple(_criterion_line(result, case.as_of) for result in assessment.criteria),
        workings=tuple(
            Workings(heading=heading, lines=tuple(lines)) for heading, lines in sections(assessment) if lines
        ),
        readings=tuple(readings_used(assessment)),
        conventions=tuple(conventions_used(assessment)),
        cautions=tuple(caution.text for caution in assessment.cautions),
        ignored=tuple(
            f"{entry.fact.label} {'' if entry.fact.identifying else phrases.value_text(entry)} ({entry.date})"
            for entry in assessment.ignored
        ),
        timeline=timeline(replace(plan(case, assessment.windows), assessment=assessment)),
    )


def _criterion_line(result: CriterionResult, as_of: date) -> CriterionLine:
    criterion = result.criterion
    evidence = [_evidence_line(entry, as_of) for entry in result.evidence]
    evidence += [
        EvidenceLine(
            key=MEDICATIONS,
            label=row.name,
            value=phrases.dosing_text(row),
            date=phrases.dates_text(row),
            source=row.source,
        )
        for row in result.medications
    ]
    return CriterionLine(
        code=criterion.code,
        kind=criterion.kind,
        title=criterion.title,
        wording=criterion.wording,
        category=criterion.category,
        source=criterion.source,
        status=result.status,
        status_label=status_label(result.status, criterion.kind),
        explanation=result.explanation,
        needs=result.needs,
        clears_on=result.clears_on,
        at_limit=result.at_limit,
        rechecked=result.rechecked,
        judged=result.judgment is not None,
        judgment_reason=result.judgment.reason if result.judgment else "",
        evidence=tuple(evidence),
    )


def _evidence_line(entry: Entry, as_of: date) -> EvidenceLine:
    return EvidenceLine(
        key=entry.fact.key,
        label=entry.fact.label,
        value=phrases.value_text(entry),
        limits=phrases.limits_text(entry),
        date=phrases.entry_date_text(entry, as_of),
        source=entry.source,
        identifying=entry.fact.identifying,
    )
