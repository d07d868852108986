"""The same assessment for someone who may not see a date of birth."""

from dataclasses import replace
from typing import Any

from criteria.assessment import Assessment, CriterionResult
from criteria.deciding import decide
from criteria.entries import Entry
from criteria.rules.amounts import age_of
from criteria.rules.chart import Chart
from criteria.rules.nodes import AGE
from criteria.snapshot import Snapshot
from screener.record.redaction import Redactor

_TYPED = ("source", "judgment_reason")
_NEVER_TYPED = ("case_id", "checkpoint", "code", "key", "kind", "name", "needs", "protocol_digest", "title", "wording")


def masked_assessment(assessment: Assessment) -> Assessment:
    """Statuses and sentences stay those worked out from the date; the age takes its place as evidence."""
    case = assessment.case
    entries = {key: found for key, found in case.entries.items() if not found[0].fact.identifying}
    if len(entries) == len(case.entries):
        return assessment
    if years := age_of(Chart(case, assessment.windows, case.dates)):
        entries[AGE] = (Entry(case.protocol.catalog.facts[AGE], assessment.age, years),)
    masked = replace(case, entries=entries)

    def without_the_date(result: CriterionResult) -> CriterionResult:
        chart = replace(result.chart, case=masked, _selections={})
        reads_it = any(fact.identifying for fact in result.criterion.facts)
        decision = decide(result.criterion, chart) if reads_it else result.decision
        return replace(result, chart=chart, decision=decision)

    return replace(assessment, case=masked, criteria=tuple(map(without_the_date, assessment.criteria)))


def redacted_assessment(assessment: Assessment, redact: Redactor) -> Assessment:
    """Masked, and with no identifier in a source or a reason. It is not assessed again: judgments would lapse."""
    masked = masked_assessment(assessment)
    case = masked.case
    judgments = {code: each._replace(reason=redact(each.reason)) for code, each in case.judgments.items()}
    entries = {
        key: tuple(replace(entry, source=redact(entry.source)) for entry in found)
        for key, found in case.entries.items()
    }
    medications = tuple(replace(row, source=redact(row.source)) for row in case.medications)
    return replace(
        masked,
        case=replace(case, entries=entries, medications=medications, judgments=judgments),
        criteria=tuple(
            replace(result, judgment=judgments[result.code]) if result.judgment else result
            for result in masked.criteria
        ),
    )


def redacted_snapshot(snapshot: Snapshot, redact: Redactor) -> Snapshot:
    """Masked, and with no identifier in what was typed either."""

    def walk(value: Any, name: str) -> Any:
        if isinstance(value, dict):
            return {key: each if key in _NEVER_TYPED else walk(each, key) for key, each in value.items()}
        if isinstance(value, tuple | list):
            return tuple(walk(each, name) for each in value)
        if type(value) is str:
            return redact(value) if name in _TYPED else redact.within(value)
        return value

    return Snapshot.model_validate(walk(masked_snapshot(snapshot).model_dump(exclude={"for_sponsor"}), ""))


def masked_snapshot(snapshot: Snapshot) -> Snapshot:
    lines = tuple(
        line.model_copy(update={"evidence": tuple(each for each in line.evidence if not each.identifying)})
        for line in snapshot.criteria
    )
    return snapshot.model_copy(update={"criteria": lines})
