"""The site's settings. Every change is audited."""

from pathlib import Path
from typing import Any

from criteria.protocol import Protocol, Windows
from criteria.translation import tr
from screener import site
from screener.audit_actions import Action
from screener.context import Part, Work
from screener.errors import Refused, required_reason
from screener.roles import Permission
from screener.store import worklist_cache
from screener.store.chain import Event
from screener.store.layout import scratch_folder
from screener.store.rows import SettingRow

DEFAULT_IDLE_MINUTES = 10
MOST_IDLE_MINUTES = 240


class Settings(Part):
    """The site's name, the practice mark and the idle time can be read while locked, for the lock screen."""

    @property
    def site_name(self) -> str:
        return str(self._read(site.SITE_NAME))

    @property
    def is_practice(self) -> bool:
        return bool(self._read(site.PRACTICE))

    @property
    def idle_minutes(self) -> int | None:
        """None in practice, which never locks by itself."""
        return None if self.is_practice else int(self._read(site.IDLE_MINUTES) or DEFAULT_IDLE_MINUTES)

    def set_site_name(self, name: str) -> None:
        with self._context.writing(Permission.ADMINISTER) as work:
            if not name.strip():
                raise Refused(tr("Give the site's name. It heads every summary."))
            _change(work, site.SITE_NAME, name.strip())

    def set_idle_minutes(self, minutes: int) -> None:
        with self._context.writing(Permission.ADMINISTER) as work:
            if not 1 <= minutes <= MOST_IDLE_MINUTES:
                raise Refused(tr("Choose from 1 to {most} minutes.", most=MOST_IDLE_MINUTES))
            _change(work, site.IDLE_MINUTES, minutes)

    def set_backup_folder(self, folder: Path) -> None:
        with self._context.writing(Permission.ADMINISTER) as work, scratch_folder(folder):
            _change(work, site.BACKUP_FOLDER, str(folder.absolute()))

    def _read(self, name: str) -> Any:
        with self._context.database.reading() as rows:
            return site.setting(rows, name)


class Protocols(Part):
    """The site's trials, with its settled readings and its windows."""

    def all(self) -> dict[str, Protocol]:
        with self._context.reading() as work:
            return {key: protocol for key, protocol in site.active_protocols(work.rows).items() if work.user.sees(key)}

    def get(self, protocol_id: str) -> Protocol:
        with self._context.reading() as work:
            return _protocol(work, protocol_id)

    def readings(self, protocol_id: str) -> dict[str, str]:
        with self._context.reading() as work:
            return site.settled_readings(work.rows, _protocol(work, protocol_id))

    def windows(self, protocol_id: str) -> Windows:
        with self._context.reading() as work:
            return site.windows(work.rows, _protocol(work, protocol_id))

    def settle_reading(self, protocol_id: str, ambiguity: str, reading: str | None, reason: str) -> None:
        """For all candidates from now on; None opens it again. The reason cites the sponsor's answer."""
        with self._context.writing(Permission.DECIDE) as work:
            protocol = _protocol(work, protocol_id)
            known = protocol.ambiguities.get(ambiguity)
            if known is None or (reading is not None and reading not in known.readings):
                raise Refused(tr("This protocol has no such ambiguity or reading."))
            settled = {**site.settled_readings(work.rows, protocol), ambiguity: reading}
            value = {name: chosen for name, chosen in settled.items() if chosen}
            _change_for_trial(work, site.READINGS, protocol_id, value, reason)

    def set_windows(self, protocol_id: str, windows: Windows, reason: str) -> None:
        with self._context.writing(Permission.DECIDE) as work:
            _change_for_trial(work, site.WINDOWS, _protocol(work, protocol_id).id, windows.model_dump(), reason)


def _protocol(work: Work, protocol_id: str) -> Protocol:
    protocol = site.active_protocol(work.rows, protocol_id)
    work.require_trial(protocol_id)
    return protocol


def _change_for_trial(work: Work, name: str, protocol_id: str, value: Any, reason: str) -> None:
    _change(work, site.trial_setting_name(name, protocol_id), value, required_reason(reason), protocol_id)
    worklist_cache.mark_open_stale(work.rows)


def _change(work: Work, name: str, value: Any, reason: str = "", protocol_id: str | None = None) -> None:
    old = site.setting(work.rows, name)
    if old != value:
        event = Event(Action.SETTING_CHANGED, protocol_id=protocol_id, field=name, old=old, new=value, reason=reason)
        with work.audited(event) as change:
            change.add(SettingRow(name=name, value=value))
