"""The site's settings. Every change is audited."""

from pathlib import Path
from typing import Any

from criteria.base.messages import tr
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.audit_actions import Action
from screener.base.errors import Refused
from screener.base.time_zones import zone_named
from screener.site import settings
from screener.store.chain import Event
from screener.store.layout import scratch_folder

DEFAULT_IDLE_MINUTES = 10
MOST_IDLE_MINUTES = 240


class Settings(WorkspacePart):
    """The site's name, the practice mark and the idle time can be read while locked, for the lock screen."""

    @property
    def site_name(self) -> str:
        return str(self._read(settings.SITE_NAME))

    @property
    def is_practice(self) -> bool:
        return bool(self._read(settings.PRACTICE))

    @property
    def idle_minutes(self) -> int | None:
        """None in a practice workspace, which never locks by itself."""
        return None if self.is_practice else int(self._read(settings.IDLE_MINUTES) or DEFAULT_IDLE_MINUTES)

    @property
    def time_zone(self) -> str:
        """Its IANA name, such as Asia/Shanghai."""
        return str(self._read(settings.TIME_ZONE))

    @property
    def monitors_open_documents(self) -> bool:
        return self._read(settings.MONITORS_OPEN_DOCUMENTS) is True

    def set_monitors_open_documents(self, allowed: bool) -> None:
        """A source document names the patient, so whether monitors may read it is for the site to decide."""
        with self._context.writing(Permission.ADMINISTER) as work:
            if allowed != self.monitors_open_documents:
                change_setting(work, settings.MONITORS_OPEN_DOCUMENTS, allowed)

    def set_time_zone(self, name: str) -> None:
        with self._context.writing(Permission.ADMINISTER) as work:
            change_setting(work, settings.TIME_ZONE, zone_named(name).key)

    def set_site_name(self, name: str) -> None:
        with self._context.writing(Permission.ADMINISTER) as work:
            if not name.strip():
                raise Refused(tr("Give the site's name. It heads every summary."))
            change_setting(work, settings.SITE_NAME, name.strip())

    def set_idle_minutes(self, minutes: int) -> None:
        with self._context.writing(Permission.ADMINISTER) as work:
            if not 1 <= minutes <= MOST_IDLE_MINUTES:
                raise Refused(tr("Choose from 1 to {most} minutes.", most=MOST_IDLE_MINUTES))
            change_setting(work, settings.IDLE_MINUTES, minutes)

    def set_backup_folder(self, folder: Path) -> None:
        """Making a scratch folder in it first proves that it can be written."""
        with self._context.writing(Permission.ADMINISTER) as work, scratch_folder(folder):
            change_setting(work, settings.BACKUP_FOLDER, str(folder.absolute()))

    def _read(self, name: str) -> Any:
        with self._context.database.reading() as rows:
            return settings.setting(rows, name)


def change_setting(work: Work, name: str, value: Any, reason: str = "", protocol_id: str | None = None) -> None:
    old = settings.setting(work.rows, name)
    if old != value:
        event = Event(Action.SETTING_CHANGED, protocol_id=protocol_id, field=name, old=old, new=value, reason=reason)
        work.note(event, {name: value})
