"""What the site has set, and the versions of the protocols that it uses."""

from functools import lru_cache
from typing import Any

from criteria.protocol import Protocol, Windows
from criteria.protocol_file import bundled_protocols, parse_protocol
from criteria.translation import tr
from screener.errors import Refused
from screener.store.rows import ProtocolRow, SettingRow
from screener.store.transaction import Transaction

SITE_NAME = "site"
PRACTICE = "practice"
IDLE_MINUTES = "idle_minutes"
BACKUP_FOLDER = "backup_folder"
RECOVERY_SLOT = "recovery_slot"
READINGS = "readings"
WINDOWS = "windows"

_parsed = lru_cache(maxsize=32)(parse_protocol)


def setting(rows: Transaction, name: str, default: Any = None) -> Any:
    row = rows.last(SettingRow, name=name)
    return default if row is None or row.value is None else row.value


def trial_setting_name(name: str, protocol_id: str) -> str:
    return f"{name}:{protocol_id}"


def settled_readings(rows: Transaction, protocol: Protocol) -> dict[str, str]:
    """Only those that this version of the protocol has."""
    settled = setting(rows, trial_setting_name(READINGS, protocol.id), {})
    known = protocol.ambiguities
    return {name: reading for name, reading in settled.items() if name in known and reading in known[name].readings}


def windows(rows: Transaction, protocol: Protocol) -> Windows:
    chosen = setting(rows, trial_setting_name(WINDOWS, protocol.id))
    return Windows.model_validate(chosen) if chosen else protocol.windows


def active_protocol(rows: Transaction, protocol_id: str) -> Protocol:
    """Once a protocol has been used, the stored text holds: a newer bundled one is never applied silently."""
    if stored := rows.last(ProtocolRow, protocol_id=protocol_id):
        return _protocol_of(stored)
    if protocol_id in bundled_protocols():
        return bundled_protocols()[protocol_id]
    known = ", ".join(active_protocols(rows))
    raise Refused(tr("This workspace has no such trial. Use one of: {names}.", names=known))


def active_protocols(rows: Transaction) -> dict[str, Protocol]:
    stored = {row.protocol_id: row for row in rows.all(ProtocolRow)}
    return {**bundled_protocols(), **{protocol_id: _protocol_of(row) for protocol_id, row in stored.items()}}


def stored_protocol(rows: Transaction, digest: str) -> Protocol:
    stored = rows.last(ProtocolRow, digest=digest)
    if stored is None:
        raise Refused(tr("This candidate's protocol is missing from the workspace. Verify the workspace."))
    return _protocol_of(stored)


def _protocol_of(stored: ProtocolRow) -> Protocol:
    bundled = bundled_protocols().get(stored.protocol_id)
    return bundled if bundled and bundled.digest == stored.digest else _parsed(stored.source)
