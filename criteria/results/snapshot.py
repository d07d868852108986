"""An assessment frozen as text: all that a summary prints. A signed decision stores it for good."""

from dataclasses import replace
from datetime import date

from pydantic import BaseModel, ConfigDict

from criteria.base.messages import tr
from criteria.base.statuses import MEDICATIONS, Status, Verdict, milestone_label, status_label
from criteria.cases.entries import Entry
from criteria.catalog.units import DOSE_UNITS
from criteria.results import workings
from criteria.results.assessment import Assessment, CriterionResult, assess
from criteria.results.planner import plan
from criteria.results.timeline import Timeline, timeline
from criteria.wording import phrases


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
                label=milestone_label(name),
                date=str(day),
                planned=name in case.planned or day.first > case.as_of,
            )
            for name, day in case.dates.items()
        ),
        verdict=assessment.verdict,
        summary=assessment.summary,
        criteria=tuple(_criterion_line(result, case.as_of) for result in assessment.criteria),
        workings=tuple(
            Workings(heading=heading, lines=tuple(lines)) for heading, lines in workings.sections(assessment) if lines
        ),
        readings=tuple(workings.readings_used(assessment)),
        conventions=tuple(workings.conventions_used(assessment)),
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
