"""The versions of a trial's protocol that a site has stored, and which of them holds when."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo
from functools import lru_cache

from criteria.protocols.loading import bundled_protocols, parse_protocol
from criteria.protocols.protocol import Protocol
from screener.store.rows import ProtocolRow, Row, SettingRow
from screener.store.transaction import Transaction


@dataclass(frozen=True)
class Version:
    row: ProtocolRow
    protocol: Protocol
    effective_on: date | None  # None for one that came with the app, and has held from the start.
    reason: str
    took: tuple[str, ...]  # The keys of the changes that it took from the bundled protocol, perhaps with edits.


@dataclass(frozen=True)
class Versions:
    """Oldest first. No version takes effect before the one that it follows."""

    stored: tuple[Version, ...]
    zone: tzinfo | None

    def on(self, day: date) -> Protocol:
        """The version that applies to that day, even if the site stored it only later."""
        return self._latest(version for version in self.stored[1:] if (version.effective_on or date.max) <= day)

    def at(self, moment: datetime, known_by: int | None = None) -> Protocol:
        """The version in force then. One stored after the audit entry `known_by` is left out, even if backdated."""
        day = moment.astimezone(self.zone).date()
        known = (version for version in self.stored[1:] if known_by is None or version.row.audit_id <= known_by)
        return self._latest(version for version in known if self._has_begun(version, day))

    def when_recorded(self, row: Row) -> Protocol:
        return self.at(row.recorded_at, row.audit_id)

    def ahead_of(self, day: date) -> Version | None:
        """An amendment that has yet to take effect."""
        return next((each for each in self.stored[1:] if each.effective_on and not self._has_begun(each, day)), None)

    def _has_begun(self, version: Version, day: date) -> bool:
        """A version that took effect as soon as it was activated stays in force even if the clock is then set back."""
        activated_on = version.row.recorded_at.astimezone(self.zone).date()
        return version.effective_on is not None and version.effective_on <= max(day, activated_on)

    def _latest(self, amendments: Iterable[Version]) -> Protocol:
        return [self.stored[0], *amendments][-1].protocol


def schedule_name(protocol_id: str) -> str:
    """The name of the setting that holds each amendment's date and reason, under the id of its row."""
    return f"amendments:{protocol_id}"


def versions_of(rows: Transaction, protocol_id: str, *, cut_off: datetime | None = None) -> Versions:
    stored = [
        row for row in rows.all(ProtocolRow, protocol_id=protocol_id) if not cut_off or row.recorded_at <= cut_off
    ]
    setting = rows.last(SettingRow, name=schedule_name(protocol_id)) if stored else None
    versions: list[Version] = []
    for row in stored:
        details = setting.value.get(str(row.id), {}) if setting else {}
        if not details.get("withdrawn"):
            protocol = succeeding(versions[-1].protocol if versions else None, _parsed(row.source))
            effective_on = date.fromisoformat(details["effective_on"]) if details else None
            versions.append(
                Version(row, protocol, effective_on, details.get("reason", ""), tuple(details.get("took", ())))
            )
    return Versions(tuple(versions), rows.now.tzinfo)


@lru_cache(maxsize=128)
def succeeding(earlier: Protocol | None, protocol: Protocol) -> Protocol:
    """The amended protocol, with any facts that it dropped put back in its catalog for the sake of old entries."""
    own = protocol.catalog.facts
    dropped = {key: fact for key, fact in earlier.catalog.facts.items() if key not in own} if earlier else {}
    if not dropped:
        return protocol
    sections = dict.fromkeys([*protocol.catalog.sections, *(fact.section for fact in dropped.values())])
    return replace(protocol, catalog=replace(protocol.catalog, facts=own | dropped, sections=tuple(sections)))


@lru_cache(maxsize=128)
def _parsed(source: str) -> Protocol:
    bundled = next((each for each in bundled_protocols().values() if each.source == source), None)
    return bundled or parse_protocol(source)
