"""Which values decide an attempt, and whether each says where it can be read.

A value is *deciding* if the status of a criterion rests on it, in an assessment that matters: one that was signed, one
on which a procedure went ahead or the attempt was closed, or today's while the attempt is open.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple

from criteria.base.statuses import Status
from criteria.cases.entries import Entry, read_entry
from criteria.cases.medications import Medication, read_medication
from criteria.results.assessment import Assessment
from screener.record.documents import SourceDocument, citation_of, leads_to_a_page
from screener.record.dossier import Dossier
from screener.record.monitoring import entry_now, has_a_source_to_check
from screener.record.terms import AttemptStatus, EntryKind
from screener.store.rows import EntryRow, SnapshotRow
from screener.store.transaction import Transaction


class Decides(NamedTuple):
    codes: tuple[str, ...] = ()
    is_today: bool = False  # It counts today at the checkpoint that the candidate is at, so the form has it on show.


def deciding_values(rows: Transaction, dossier: Dossier, today: date) -> dict[int, Decides]:
    """By the id of each entry in force that decides anything. A corrected value takes over from the one signed on."""
    found: dict[int, Decides] = {}
    for record, checkpoint, day in dict.fromkeys(_assessments_that_matter(rows, dossier, today)):
        for entry_id, codes in _read_by(record, record.unjudged_assessment(checkpoint, day)).items():
            if (now := entry_now(dossier, entry_id)).value and has_a_source_to_check(now):
                known = found.get(now.id, Decides())
                is_today = known.is_today or (checkpoint, day) == (dossier.checkpoint, today)
                found[now.id] = Decides(tuple(dict.fromkeys((*known.codes, *codes))), is_today)
    return found


def _assessments_that_matter(rows: Transaction, dossier: Dossier, today: date) -> Iterator[tuple[Dossier, str, date]]:
    for name in dossier.pathway.checkpoints:
        if decision := dossier.latest_decision(name):
            yield dossier.before(decision), name, decision.as_of
            yield dossier.in_hindsight(decision, decision.as_of), name, decision.as_of
        elif (day := dossier.journey.went_on_from(name)) and name in dossier.protocol.checkpoints:
            yield dossier, name, day
    if dossier.closure:
        (kept,) = rows.all(SnapshotRow, id=dossier.closure.snapshot_id)
        name, day = kept.content["snapshot"]["checkpoint"], date.fromisoformat(kept.content["snapshot"]["as_of"])
        signed = dossier.latest_decision(name)
        if signed is None or signed.as_of != day:
            yield dossier, name, day
    elif dossier.status is AttemptStatus.OPEN:
        yield dossier, dossier.checkpoint, today


def _read_by(record: Dossier, assessment: Assessment) -> dict[int, list[str]]:
    """By entry, the codes of the criteria that rest on it. A criterion that is still missing rests on nothing."""
    catalog, codes = record.protocol.catalog, defaultdict[Entry | str | None, list[str]](list)
    for result in assessment.criteria:
        if result.status is not Status.MISSING:
            read: list[Entry | str] = [entry for entry in result.evidence if not entry.is_pending]
            read += [*map(_spelled, result.medications), *result.criterion.milestones]
            for each in read:
                codes[each].append(result.code)
    keys = {each.fact.key for each in codes if isinstance(each, Entry)}
    found = {step.entry_id: codes[name] for name, step in record.journey.milestones.items() if not step.planned}
    for row in record.current:
        if row.kind == EntryKind.FACT and row.key in keys:
            found[row.id] = codes[read_entry(catalog.facts[row.key], row.value)]
        elif row.kind == EntryKind.MEDICATION:
            found[row.id] = codes[_spelled(read_medication(row.value, catalog))]
    return {entry_id: each for entry_id, each in found.items() if each}


def _spelled(row: Medication) -> str:
    return json.dumps(row.as_raw(), sort_keys=True)


def lacks_source(entry: EntryRow, documents: Mapping[int, SourceDocument]) -> bool:
    """The source of a consent is the form whose version it gives. The date of a step is not asked for one."""
    value = entry.value or {}
    is_named = (
        value.get("source", "").strip() or value.get("form_version") or leads_to_a_page(documents, citation_of(entry))
    )
    return not is_named and entry.kind not in (EntryKind.MILESTONE, EntryKind.ENROLLMENT)
