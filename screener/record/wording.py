"""Stored entries in words, for lists and histories."""

from collections.abc import Mapping
from typing import Any

from criteria.base.date_text import read_date
from criteria.base.messages import Message, tr
from criteria.base.statuses import Status, milestone_label, status_label
from criteria.cases.entries import read_entry
from criteria.cases.medications import read_medication
from criteria.cases.sheets import Sheet
from criteria.protocols.protocol import Protocol
from criteria.wording import phrases
from screener.record.terms import EntryKind, LeavingReason
from screener.store.rows import FlagRow


def flag_message(flag: FlagRow) -> Message:
    """Format 1 stored only the sentence, which is then shown as it is."""
    return Message.from_raw(flag.message_data or flag.message)


def reason_wording(code: str, stored: str) -> str:
    """Why an attempt was closed. A criterion keeps the protocol's wording of the time, and our own is looked up."""
    return LeavingReason(code).label if code in tuple(LeavingReason) else stored


def entry_label(protocol: Protocol, kind: str, key: str) -> str:
    match kind:
        case EntryKind.FACT:
            return protocol.catalog.facts[key].label
        case EntryKind.MEDICATION:
            return tr("Medication")
        case EntryKind.MEDICATIONS_REVIEWED:
            return tr("Review of the medication list")
        case EntryKind.ENROLLMENT:
            return tr("Enrollment")
        case EntryKind.JUDGMENT:
            return tr("Judgment of {code}", code=key.partition(":")[2])
    return milestone_label(key)


def entry_text(protocol: Protocol, kind: str, key: str, value: Mapping[str, Any] | None) -> str:
    """Every detail is shown, so that a history never has an old and a new that read alike."""
    if value is None:
        return ""
    if kind == EntryKind.JUDGMENT:
        criterion = protocol.criteria.get(value["code"])  # An amendment may have removed it.
        status = status_label(Status(value["status"]), criterion.kind if criterion else "")
        return _joined(status, milestone_label(value["checkpoint"]), value["reason"])
    if kind == EntryKind.MEDICATION:
        row = read_medication(value, protocol.catalog)
        return _joined(
            f"{row.typed_name} {phrases.dosing_text(row)}".strip(),
            str(phrases.dates_text(row)),
            row.given_class,
            row.ineffective is not None and (tr("ineffective") if row.ineffective else tr("not ineffective")),
            row.half_life_days and tr("half-life {days} days", days=row.half_life_days.text),
            row.study_treatment and tr("study treatment"),
            row.source,
        )
    if kind == EntryKind.FACT and (entry := read_entry(protocol.catalog.facts[key], value)):
        items = _items(entry.value) if isinstance(entry.value, Sheet) else []
        return _joined(
            str(phrases.value_text(entry)), *items, str(phrases.limits_text(entry)), entry.date, entry.source
        )
    form = value.get("form_version") and tr("form {version}", version=value["form_version"])
    return _joined(read_date(value["date"]), "planned" in value and tr("planned"), form)


def _items(sheet: Sheet) -> list[str]:
    """The present ones, and the shorter of the other two lists: enough to tell what became of every item."""
    others = (tr("open"), sheet.open) if len(sheet.open) <= len(sheet.absent) else (tr("absent"), sheet.absent)
    lists = ((tr("present"), sheet.present), others)
    return [f"{word}: {phrases.items_text(sheet.fact, items)}" for word, items in lists if items]


def _joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)
