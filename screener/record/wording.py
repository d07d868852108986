"""Stored rows in words, for lists and histories."""

from collections.abc import Mapping
from typing import Any

from criteria.base.citations import CITES, read_citation
from criteria.base.date_text import read_date
from criteria.base.messages import Message, MessageValue, capitalized, data_text, joined, msg, tr
from criteria.base.statuses import Status, status_label
from criteria.cases.entries import read_entry
from criteria.cases.medications import read_medication
from criteria.cases.sheets import Sheet
from criteria.protocols.protocol import Protocol
from criteria.wording import phrases
from screener.record.terms import EntryKind, FlagKind, LeavingReason
from screener.store.rows import EntryRow, FlagRow, ResolutionRow


def flag_message(flag: FlagRow) -> Message:
    """Format 1 stored only the sentence, which is then shown as it is."""
    return Message.from_raw(flag.message_data or flag.message)


def why_it_ended(flag: FlagRow) -> Message:
    """For a flag that ended by itself. Each kind of flag can do so in only one way."""
    if flag.kind in (FlagKind.SUPERSEDED, FlagKind.ALERT):
        return msg("A new decision was signed.")
    return msg("The record no longer shows this.")


def resolution_note(flag: FlagRow, resolution: ResolutionRow) -> str:
    return str(why_it_ended(flag)) if resolution.automatic else resolution.note


def reason_wording(code: str, stored: str) -> Message:
    """Why an attempt was closed. A criterion keeps the protocol's wording of the time, and our own is looked up."""
    return LeavingReason(code).message if code in tuple(LeavingReason) else data_text(stored)


def entry_subject(protocol: Protocol, kind: str, key: str) -> Message:
    """What an entry is about, such as the name of a test."""
    match kind:
        case EntryKind.FACT:
            return data_text(protocol.catalog.facts[key].label)
        case EntryKind.MEDICATION:
            return msg("Medication")
        case EntryKind.MEDICATIONS_REVIEWED:
            return msg("Review of the medication list")
        case EntryKind.ENROLLMENT:
            return msg("Enrollment")
        case EntryKind.JUDGMENT:
            return msg("Judgment of {code}", code=key.partition(":")[2])
    return protocol.pathway.label(key)


def value_subject(protocol: Protocol, entry: EntryRow) -> Message:
    """The same, but a medication row is named by its drug. That may be typed text, which may need redacting."""
    if entry.kind == EntryKind.MEDICATION and entry.value:
        return capitalized(read_medication(entry.value, protocol.catalog).typed_name)
    return entry_subject(protocol, entry.kind, entry.key)


def entry_text(protocol: Protocol, kind: str, key: str, value: Mapping[str, Any] | None) -> str:
    """Every detail is shown, so that an old and a new value in a history never read alike."""
    return "" if value is None else str(joined("comma", _details(protocol, kind, key, value)))


def _details(protocol: Protocol, kind: str, key: str, value: Mapping[str, Any]) -> list[MessageValue | None]:
    if kind == EntryKind.JUDGMENT:
        criterion = protocol.criteria.get(value["code"])  # An amendment may have removed it.
        status = status_label(Status(value["status"]), criterion.kind if criterion else "")
        return [status, protocol.pathway.label(value["checkpoint"]), value["reason"]]
    if kind == EntryKind.MEDICATION:
        row = read_medication(value, protocol.catalog)
        return [
            joined("space", [row.typed_name, phrases.dosing_text(row)]),
            phrases.dates_text(row),
            row.given_class,
            {True: tr("ineffective"), False: tr("not ineffective"), None: None}[row.ineffective],
            tr("half-life {days} days", days=row.half_life_days.text) if row.half_life_days else None,
            tr("study treatment") if row.study_treatment else None,
            tr("for {indication}", indication=row.indication) if row.indication else None,
            row.comment,
            phrases.source_text(row),
        ]
    if kind == EntryKind.FACT and (entry := read_entry(protocol.catalog.facts[key], value)):
        items = _items(entry.value) if isinstance(entry.value, Sheet) else []
        return [phrases.value_text(entry), *items, phrases.limits_text(entry), entry.date, phrases.source_text(entry)]
    form = tr("form {version}", version=value["form_version"]) if value.get("form_version") else None
    cited = read_citation(value.get(CITES, ""))
    return [read_date(value["date"]), tr("planned") if "planned" in value else None, form, cited and cited.message]


def _items(sheet: Sheet) -> list[str]:
    """The items that are present, and the shorter of the other two lists, which together account for every item."""
    lists = [tr("present: {items}", items=phrases.items_text(sheet.fact, sheet.present))] if sheet.present else []
    if 0 < len(sheet.open) <= len(sheet.absent):
        lists.append(tr("open: {items}", items=phrases.items_text(sheet.fact, sheet.open)))
    elif 0 < len(sheet.absent) < len(sheet.open):
        lists.append(tr("absent: {items}", items=phrases.items_text(sheet.fact, sheet.absent)))
    return lists
