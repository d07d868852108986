"""Warnings about the workspace as a whole, which everyone sees on signing in. None of them stops any work."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto

from criteria.base.dates import show_day
from criteria.base.messages import tr
from screener.accounts import clock_watch
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.audit_actions import Action
from screener.base.errors import Refused, StorageError, required_reason
from screener.site import settings
from screener.store.chain import Event
from screener.store.rows import SettingRow

MOST_ROWS_NAMED = 8


class Concern(Enum):
    CLOCK_BEHIND = auto()
    BACKUP_AHEAD = auto()
    DAMAGED_ROWS = auto()


@dataclass(frozen=True)
class SiteWarning:
    concern: Concern
    text: str


class Warnings(WorkspacePart):
    def current(self) -> tuple[SiteWarning, ...]:
        """Quick enough to call from a timer. It audits a clock that has fallen behind since the last call."""
        with self._context.reading() as work:
            ahead = clock_watch.time_ahead(work.rows, work.now)
            is_news = ahead is not None and ahead != clock_watch.noted_time(work.rows)
            backup = settings.setting(work.rows, settings.BACKUP_AHEAD)
        if is_news:
            # A full or busy disk must not hide the warning. It is audited at the next call.
            with suppress(StorageError), self._context.database.writing() as rows:
                clock_watch.note_if_behind(rows, work.user.login, work.now)
        warnings = []
        if ahead:
            warnings.append(SiteWarning(Concern.CLOCK_BEHIND, _clock_text(work, ahead)))
        if backup:
            warnings.append(SiteWarning(Concern.BACKUP_AHEAD, _backup_text(backup)))
        if damaged := self._context.damaged_rows:
            warnings.append(SiteWarning(Concern.DAMAGED_ROWS, _damage_text(damaged)))
        return tuple(warnings)

    def accept_clock(self, reason: str) -> None:
        """Say that the clock is right now and was ahead before. Entries keep the times that they were given."""
        with self._context.writing(Permission.ADMINISTER) as work:
            if (ahead := clock_watch.time_ahead(work.rows, work.now)) is None:
                raise Refused(tr("The clock is not behind the audit trail, so there is nothing to confirm."))
            event = clock_watch.clock_event(Action.CLOCK_ACCEPTED, ahead, work.now, required_reason(reason))
            with work.audited(event) as change:
                change.add(SettingRow(name=settings.TIME_REACHED, value=None))

    def accept_record(self, reason: str) -> None:
        """Say that work goes on in this record, although a backup holds entries that it lacks. That backup is kept."""
        with self._context.writing(Permission.ADMINISTER) as work:
            if not settings.setting(work.rows, settings.BACKUP_AHEAD):
                raise Refused(tr("No backup is ahead of the record, so there is nothing to confirm."))
            with work.audited(Event(Action.RECORD_ACCEPTED, reason=required_reason(reason))) as change:
                change.add(SettingRow(name=settings.BACKUP_AHEAD, value=None))


def _backup_text(file: str) -> str:
    return tr(
        "A backup is ahead of this record, which may be an earlier copy that lacks results and decisions. Before you "
        "go on, restore this backup into an empty folder and compare the two: {file}",
        file=file,
    )


def _damage_text(rows: list[tuple[str, int]]) -> str:
    named = [tr("Row {row} of {table} is damaged.", row=row, table=table) for table, row in rows[:MOST_ROWS_NAMED]]
    advice = tr("The record was changed outside Screener. Verify it, keep every backup and tell the investigator.")
    return " ".join([*named, advice])


def _clock_text(work: Work, ahead: datetime) -> str:
    return tr(
        "This computer's clock says {now} ({zone}), but the audit trail already reaches {ahead}. Correct the clock, "
        "or have an administrator confirm it.",
        now=_site_time(work, work.now),
        zone=work.now.tzinfo,
        ahead=_site_time(work, ahead),
    )


def _site_time(work: Work, moment: datetime) -> str:
    local = moment.astimezone(work.now.tzinfo)
    return f"{show_day(local.date())} {local:%H:%M}"
