"""What the site has set, and the versions of the protocols that it uses."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from criteria.base.messages import tr
from criteria.protocols.loading import bundled_protocols
from criteria.protocols.protocol import Protocol, Windows
from screener.base.errors import DamagedRow, Refused
from screener.site.versions import Versions, versions_of
from screener.store.rows import ProtocolRow, SettingRow
from screener.store.signatures import VERIFIED
from screener.store.transaction import Transaction

SITE_NAME = "site"
PRACTICE = "practice"
IDLE_MINUTES = "idle_minutes"
TIME_ZONE = "time_zone"
TIME_REACHED = "time_reached"
BACKUP_FOLDER = "backup_folder"
BACKUP_AHEAD = "backup_ahead"
HEADS_AHEAD = "heads_ahead"
RECOVERY_SLOT = "recovery_slot"
MONITORS_OPEN_DOCUMENTS = "monitors_open_documents"
READINGS = "readings"
WINDOWS = "windows"

# The settings without which nobody can work, and the type of each. Any other must have the type of its default.
_ESSENTIAL: dict[str, type] = {
    **dict.fromkeys((SITE_NAME, TIME_ZONE, TIME_REACHED, BACKUP_FOLDER, BACKUP_AHEAD), str),
    PRACTICE: bool,
    IDLE_MINUTES: int,
}


def setting(rows: Transaction, name: str, default: Any = None, read: Callable[[Any], Any] | None = None) -> Any:
    """`read` converts the stored value. If the value is of the wrong type or unreadable, its row counts as damaged."""
    row = rows.last(SettingRow, name=name)
    if row is None or row.value is None:
        return default
    if isinstance(row.value, _ESSENTIAL.get(name, object if default is None else type(default))):
        with suppress(ValueError, LookupError, TypeError, OSError):
            return read(row.value) if read else row.value
    raise DamagedRow("settings", row.id)


def require_essential_settings(rows: Transaction) -> None:
    for name in _ESSENTIAL:
        setting(rows, name)


def time_zone(rows: Transaction) -> ZoneInfo | None:
    """None only until the first sign-in to a workspace that an earlier version set up."""
    zone: ZoneInfo | None = setting(rows, TIME_ZONE, read=ZoneInfo)
    return zone


def trial_setting_name(name: str, protocol_id: str) -> str:
    return f"{name}:{protocol_id}"


def settled_readings(rows: Transaction, protocol: Protocol) -> dict[str, str]:
    return readings_of(protocol, setting(rows, trial_setting_name(READINGS, protocol.id), {}))


def readings_of(protocol: Protocol, settled: Mapping[str, str]) -> dict[str, str]:
    """Those of the settled readings that this version of the protocol has."""
    known = protocol.ambiguities
    return {name: reading for name, reading in settled.items() if name in known and reading in known[name].readings}


def windows(rows: Transaction, protocol: Protocol) -> Windows:
    """For how many days results count: as the site has set it for this trial, or else as the protocol says."""
    return setting(rows, trial_setting_name(WINDOWS, protocol.id), read=Windows.model_validate) or protocol.windows


def active_protocol(rows: Transaction, protocol_id: str) -> Protocol:
    """Once a protocol has been used, the stored text holds: a newer bundled one is never applied silently."""
    if (versions := versions_of(rows, protocol_id)).stored:
        return versions.at(rows.now)
    if protocol_id in bundled_protocols():
        return bundled_protocols()[protocol_id]
    known = ", ".join(active_protocols(rows))
    raise Refused(tr("This workspace has no such trial. Use one of: {names}.", names=known))


def active_protocols(rows: Transaction) -> dict[str, Protocol]:
    ids = dict.fromkeys([*bundled_protocols(), *(row.protocol_id for row in rows.all(ProtocolRow))])
    return {protocol_id: active_protocol(rows, protocol_id) for protocol_id in ids}


def stored_versions(rows: Transaction, protocol_id: str, cut_off: datetime | None = None) -> Versions:
    """For a trial that has candidates, and so must have at least one version stored."""
    if not (versions := versions_of(rows, protocol_id, cut_off=cut_off)).stored:
        raise Refused(tr("This candidate's protocol is missing from the workspace. Verify the workspace."))
    return versions


class Verified(NamedTuple):
    """An investigator's signed check of one version against the approved protocol."""

    name: str
    on: date
    approved: str  # How the investigator named the approved document.

    def __str__(self) -> str:
        return tr("{name}, {day}", name=self.name, day=self.on)


def verified(rows: Transaction, protocol: Protocol) -> Verified | None:
    signed = setting(rows, f"{VERIFIED}{protocol.digest}", {}).get("signed")
    return Verified(signed["name"], date.fromisoformat(signed["on"]), signed["approved"]) if signed else None
