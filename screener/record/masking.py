"""Assessments, snapshots and entries for someone who may not see a name, a hospital number or a date of birth.

The date of birth is a fact of its own, and is left out. The others can turn up only in text that someone typed. This
module knows where such text is kept, and hands each piece to a `Redactor`.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from criteria.base.citations import CITES
from criteria.cases.entries import Entry
from criteria.cases.medications import REMARKS, Medication, read_medication
from criteria.evaluation.ages import age_of
from criteria.evaluation.chart import Chart
from criteria.evaluation.readings import decide
from criteria.language.nodes import AGE
from criteria.protocols.protocol import Protocol
from criteria.results.assessment import Assessment, CriterionResult
from criteria.results.snapshot import Snapshot
from screener.record.journey import Journey
from screener.record.redaction import Redactor
from screener.record.terms import EntryKind

# The names of the fields that hold freely typed text, and of those that hold only keys or the protocol's own words.
_TYPED = (*(name for name in REMARKS if name != CITES), "reason", "judgment_reason", "form_version")
_NEVER_TYPED = ("case_id", "checkpoint", "code", "key", "kind", "name", "needs", "protocol_digest", "title", "wording")


def redacted_assessment(assessment: Assessment, redact: Redactor) -> Assessment:
    """Statuses and sentences stay as they were worked out, and the age takes the place of the date of birth.

    The case is not simply assessed again, because a rule on the date of birth could then come out differently.
    """
    whole = assessment.case
    entries = {
        key: tuple(replace(entry, source=redact(entry.source), laboratory=redact(entry.laboratory)) for entry in found)
        for key, found in whole.entries.items()
        if not found[0].fact.identifying
    }
    if len(entries) < len(whole.entries) and (years := age_of(Chart(whole, assessment.windows, whole.dates))):
        entries[AGE] = (Entry(whole.protocol.catalog.facts[AGE], assessment.age, years),)
    judgments = {code: each._replace(reason=redact(each.reason)) for code, each in whole.judgments.items()}
    medications = tuple(_redacted_medication(row, redact) for row in whole.medications)
    case = replace(whole, entries=entries, medications=medications, judgments=judgments)

    def redacted(result: CriterionResult) -> CriterionResult:
        # Findings hold the very entries that they rest on, so they have to be found again in the redacted case.
        chart = replace(result.chart, case=case)
        evaluation = decide(result.criterion, chart)
        judgment = judgments[result.code] if result.judgment else None
        return replace(result.reworded(redact.within), chart=chart, evaluation=evaluation, judgment=judgment)

    return replace(assessment, case=case, criteria=tuple(map(redacted, assessment.criteria)))


def redacted_value(protocol: Protocol, kind: str, value: Mapping[str, Any], redact: Redactor) -> dict[str, Any]:
    """The stored value of an entry, with no identifier in the parts that were typed. It is still a valid value."""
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
        unit=redact(row.unread_unit) or row.unit,
        unread_dose=redact(row.unread_dose),
        frequency=redact(row.unread_frequency) or row.frequency,
        unread_route=redact(row.unread_route),
        source=redact(row.source),
        indication=redact(row.indication),
        comment=redact(row.comment),
        as_written=redact(row.as_written),
    )


def redacted_snapshot(snapshot: Snapshot, redact: Redactor) -> Snapshot:
    """A snapshot with no identifying evidence, and no identifier in its sentences or in what was typed."""

    def walk(value: Any, name: str) -> Any:
        if isinstance(value, dict):
            # A criterion's source is the protocol's own citation. Only the source of its evidence was typed.
            kept = (*_NEVER_TYPED, "source") if name == "criteria" else _NEVER_TYPED
            return {key: each if key in kept else walk(each, key) for key, each in value.items()}
        if isinstance(value, tuple | list):
            return tuple(walk(each, name) for each in value if not (name == "evidence" and each["identifying"]))
        if type(value) is str:
            return redact(value) if name in _TYPED else redact.within(value)
        return value

    return snapshot.redacted(lambda printed: walk(printed, ""))
