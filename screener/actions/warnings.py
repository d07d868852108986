"""Warnings about the workspace as a whole, which everyone sees on signing in. None of them stops any work."""

from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto

from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import joined, listed, tr, trn
from criteria.protocols.loading import bundled_protocols
from screener.accounts import mishaps
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.actions.upgrades import unread_changes
from screener.base.audit_actions import Action
from screener.base.errors import DamagedRow, Refused, StorageError, required_reason
from screener.site import settings
from screener.site.offers import waiting_changes
from screener.store.chain import Event

MOST_ROWS_NAMED = 8


class Concern(Enum):
    CLOCK_BEHIND = auto()
    BACKUP_AHEAD = auto()
    DAMAGED_ROWS = auto()
    UPGRADE = auto()
    OFFER = auto()


@dataclass(frozen=True)
class SiteWarning:
    concern: Concern
    text: str


class Warnings(WorkspacePart):
    def current(self) -> tuple[SiteWarning, ...]:
        """It only reads, and is quick enough to call from a timer."""
        with self._context.reading() as work:
            texts = {
                Concern.CLOCK_BEHIND: _clock_text(work),
                Concern.BACKUP_AHEAD: _backup_text(work),
                Concern.DAMAGED_ROWS: _damage_text(self._context.damaged_rows),
                Concern.UPGRADE: _upgrade_text(work),
                Concern.OFFER: _offer_text(work),
            }
        return tuple(SiteWarning(concern, text) for concern, text in texts.items() if text)

    def watch_clock(self) -> None:
        """Audit a clock that has fallen behind since signing in. If the disk is full or busy, the next call does."""
        with self._context.reading() as work:
            is_news = mishaps.unnoted_time(work)
        if is_news:
            with suppress(StorageError), self._context.housekeeping() as work:
                mishaps.note_if_behind(work)

    def accept_clock(self, reason: str) -> None:
        """Say that the clock is right now and was ahead before. Entries keep the times that they were given."""
        with self._context.writing(Permission.ADMINISTER) as work:
            if (ahead := mishaps.time_ahead(work.rows, work.now)) is None:
                raise Refused(tr("The clock is not behind the audit trail, so there is nothing to confirm."))
            event = mishaps.clock_event(Action.CLOCK_ACCEPTED, ahead, work.now, required_reason(reason))
            work.note(event, {settings.TIME_REACHED: None})

    def accept_record(self, reason: str) -> None:
        """Say that work goes on in this record, although a backup holds entries that it lacks. That backup is kept."""
        with self._context.writing(Permission.ADMINISTER) as work:
            if not settings.setting(work.rows, settings.BACKUP_AHEAD):
                raise Refused(tr("No backup is ahead of the record, so there is nothing to confirm."))
            work.note(Event(Action.RECORD_ACCEPTED, reason=required_reason(reason)), {settings.BACKUP_AHEAD: None})


def _backup_text(work: Work) -> str:
    if not (file := settings.setting(work.rows, settings.BACKUP_AHEAD)):
        return ""
    return tr(
        "A backup is ahead of this record, which may be an earlier copy that lacks results and decisions. Before you "
        "go on, restore this backup into an empty folder and compare the two: {file}",
        file=file,
    )


def _damage_text(rows: list[tuple[str, int]]) -> str:
    named = [tr("Row {row} of {table} is damaged.", row=row, table=table) for table, row in rows[:MOST_ROWS_NAMED]]
    advice = tr("The record was changed outside Screener. Verify it, keep every backup and tell the investigator.")
    return " ".join([*named, advice]) if named else ""


def _clock_text(work: Work) -> str:
    if not (ahead := mishaps.time_ahead(work.rows, work.now)):
        return ""
    now, ahead = work.now, ahead.astimezone(work.now.tzinfo)
    return tr(
        "This computer's clock says {now} ({zone}), but the audit trail already reaches {ahead}. Correct the clock, "
        "or have an administrator confirm it.",
        now=f"{show_day(now.date())} {now:%H:%M}",
        zone=now.tzinfo,
        ahead=f"{show_day(ahead.date())} {ahead:%H:%M}",
    )


def _offer_text(work: Work) -> str:
    """Only an investigator can end it, by activating or declining the changes, so nobody else is troubled with it."""
    sentences = []
    for trial in bundled_protocols() if work.user.may(Permission.DECIDE) else ():
        with suppress(DamagedRow, InputError):  # A protocol that cannot be read is reported where it is used.
            if work.user.sees(trial) and (changes := waiting_changes(work.rows, trial)):
                text = tr(
                    "Screener has revised {codes} of {id}. The site's rules stay as they are until you activate the "
                    "revision on the Protocols page.",
                    codes=listed(each.code for each in changes),
                    id=trial,
                )
                sentences.append(text)
    return str(joined("space", sentences))


def _upgrade_text(work: Work) -> str:
    changes = [each for each in unread_changes(work) if work.user.sees(each.protocol_id)]
    changed, unknown = len({each.attempt_id for each in changes if each.code}), sum(not each.code for each in changes)
    of_changed = trn(
        "An upgrade of Screener has changed the statuses of {count} open candidate.",
        "An upgrade of Screener has changed the statuses of {count} open candidates.",
        changed,
    )
    of_unknown = trn(
        "For {count} open candidate, Screener cannot tell whether the upgrade changed a status.",
        "For {count} open candidates, Screener cannot tell whether the upgrade changed a status.",
        unknown,
    )
    return str(joined("space", [of_changed if changed else None, of_unknown if unknown else None]))
