"""Assessments, snapshots and entries for someone who may not see a name, a hospital number or a date of birth."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from criteria.cases.case import Case
from criteria.cases.entries import Entry
from criteria.cases.medications import Medication, read_medication
from criteria.catalog.units import DOSE_UNITS
from criteria.evaluation.chart import Chart
from criteria.evaluation.evaluator import age_of
from criteria.evaluation.readings import decide
from criteria.language.nodes import AGE
from criteria.protocols.protocol import Protocol
from criteria.results.assessment import Assessment, CriterionResult
from criteria.results.snapshot import Snapshot
from screener.record.journey import Journey
from screener.record.redaction import Redactor
from screener.record.terms import EntryKind

_TYPED = ("source", "reason", "judgment_reason", "form_version")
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
        if any(fact.identifying for fact in result.criterion.facts):
            return _with_findings_from(masked, result)
        return replace(result, chart=replace(result.chart, case=masked, _selections={}))

    return replace(assessment, case=masked, criteria=tuple(map(without_the_date, assessment.criteria)))


def redacted_assessment(assessment: Assessment, redact: Redactor) -> Assessment:
    """Masked, and with no identifier in anything that was typed. It is not assessed again: judgments would lapse."""
    masked = masked_assessment(assessment)
    judgments = {code: each._replace(reason=redact(each.reason)) for code, each in masked.case.judgments.items()}
    entries = {
        key: tuple(replace(entry, source=redact(entry.source)) for entry in found)
        for key, found in masked.case.entries.items()
    }
    medications = tuple(_redacted_medication(row, redact) for row in masked.case.medications)
    case = replace(masked.case, entries=entries, medications=medications, judgments=judgments)
    is_unchanged = case.as_raw() == masked.case.as_raw()

    def redacted(result: CriterionResult) -> CriterionResult:
        # A result's findings hold the very entries and rows that they rest on, so they are found again in the new case.
        shown = result if is_unchanged else _with_findings_from(case, result)
        judgment = result.judgment and judgments[result.code]
        return replace(shown, explanation=redact.within(result.explanation), judgment=judgment)

    return replace(masked, case=case, criteria=tuple(map(redacted, masked.criteria)))


def redacted_value(protocol: Protocol, kind: str, value: Mapping[str, Any], redact: Redactor) -> dict[str, Any]:
    """What an entry of any kind stores, with no identifier in the parts that were typed freely. It still reads."""
    if kind == EntryKind.MEDICATION:
        row = read_medication(value, protocol.catalog)
        shown = _redacted_medication(row, redact).as_raw()
        return dict(value) if shown == row.as_raw() else shown
    return {name: redact(each) if name in _TYPED else each for name, each in value.items()}


def redacted_case(protocol: Protocol, case: Mapping[str, Any], redact: Redactor) -> dict[str, Any]:
    """A case as its file holds it, with no identifying fact and no identifier in what was typed."""

    def redacted(kind: str, value: Any) -> Any:
        if isinstance(value, list):
            return [redacted(kind, each) for each in value]
        return redacted_value(protocol, kind, value, redact) if isinstance(value, dict) else value

    facts = {key: each for key, each in case.get("facts", {}).items() if not protocol.catalog.facts[key].identifying}
    return {
        **case,
        "facts": {key: redacted(EntryKind.FACT, each) for key, each in facts.items()},
        "medications": redacted(EntryKind.MEDICATION, case.get("medications", [])),
        "judgments": {code: redacted(EntryKind.JUDGMENT, each) for code, each in case.get("judgments", {}).items()},
    }


def redacted_journey(journey: Journey, redact: Redactor) -> Journey:
    consents = tuple(replace(each, form_version=redact(each.form_version)) for each in journey.consents)
    return replace(journey, consents=consents)


def _redacted_medication(row: Medication, redact: Redactor) -> Medication:
    return replace(
        row,
        typed_name=row.typed_name if row.drug else redact(row.typed_name),
        unit=row.unit if row.unit in DOSE_UNITS.names else redact(row.unit),
        source=redact(row.source),
    )


def _with_findings_from(case: Case, result: CriterionResult) -> CriterionResult:
    chart = replace(result.chart, case=case, _selections={})
    return replace(result, chart=chart, evaluation=decide(result.criterion, chart))


def redacted_snapshot(snapshot: Snapshot, redact: Redactor) -> Snapshot:
    """Masked, and with no identifier in what was typed either."""

    def walk(value: Any, name: str) -> Any:
        if isinstance(value, dict):
            # A criterion's source is the protocol's own citation. Only the source of its evidence was typed.
            kept = (*_NEVER_TYPED, "source") if name == "criteria" else _NEVER_TYPED
            return {key: each if key in kept else walk(each, key) for key, each in value.items()}
        if isinstance(value, tuple | list):
            return tuple(walk(each, name) for each in value)
        if type(value) is str:
            return redact(value) if name in _TYPED else redact.within(value)
        return value

    redacted = Snapshot.model_validate(walk(masked_snapshot(snapshot).model_dump(exclude={"for_sponsor", "messages"}), ""))
    return redacted.model_copy(update={"for_sponsor": snapshot.for_sponsor})


def masked_snapshot(snapshot: Snapshot) -> Snapshot:
    lines = tuple(
        line.model_copy(update={"evidence": tuple(each for each in line.evidence if not each.identifying)})
        for line in snapshot.criteria
    )
    return snapshot.model_copy(update={"criteria": lines})
