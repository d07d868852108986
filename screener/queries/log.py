"""The logs, worked out from the record itself and never from a cache, as it stands or as it stood on a past day."""

from dataclasses import dataclass
from datetime import date, datetime, time

from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.messages import tr
from criteria.language.nodes import BIRTH_DATE
from criteria.protocols.protocol import Protocol
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.errors import Refused
from screener.base.progress import Progress, counted_to, unwatched
from screener.queries.log_row import LogRow, log_rows
from screener.queries.trial_log import TrialLog
from screener.record.dossiers import find_attempt
from screener.record.redaction import Redactor, redactors
from screener.site import settings
from screener.site.versions import versions_of
from screener.store.rows import AttemptRow, EntryRow, IdentityRow

__all__ = ["CodeRow", "Log", "LogRow"]


@dataclass(frozen=True)
class CodeRow:
    """Who is behind a number."""

    row: LogRow
    name: str
    hospital_number: str
    born: PartialDate | None


class Log(WorkspacePart):
    def rows(
        self, protocol_id: str | None = None, *, cut_off: datetime | None = None, progress: Progress = unwatched
    ) -> tuple[LogRow, ...]:
        """By trial and number, pre-screen losses and voided records included, as recorded by `cut_off`."""
        with self._context.reading() as work:
            if protocol_id:
                work.require_trial(protocol_id)
            attempts = [
                attempt
                for attempt in work.rows.all(AttemptRow, **({"protocol_id": protocol_id} if protocol_id else {}))
                if work.user.sees(attempt.protocol_id) and (cut_off is None or attempt.recorded_at <= cut_off)
            ]
            attempts.sort(key=lambda attempt: (attempt.protocol_id, attempt.serial, attempt.ordinal))
            return tuple(counted_to(len(attempts), log_rows(work, attempts, cut_off), tr("Reading the log"), progress))

    def of_trial(self, protocol_id: str, cut_off: date | None = None, progress: Progress = unwatched) -> TrialLog:
        """With a cut-off: what had been recorded by the end of that day, whenever it is said to have happened."""
        with self._context.reading() as work:
            protocol = settings.active_protocol(work.rows, protocol_id)
            return TrialLog(
                protocol_id=protocol.id,
                trial=protocol.short_title,
                site=settings.setting(work.rows, settings.SITE_NAME),
                day=cut_off or work.today,
                is_final=cut_off is not None and cut_off < work.today,
                everyone=self.rows(protocol.id, cut_off=_end_of(cut_off, work), progress=progress),
            )

    def code_list(self, log: TrialLog) -> tuple[CodeRow, ...]:
        """Each person of that log, with their latest attempt. Names are today's, so an erased one stays erased."""
        with self._context.reading(Permission.SEE_IDENTIFIERS) as work:
            latest = {row.person_id: row for row in (*log.voided, *log.referrals)}
            identities = {row.person_id: row for row in work.rows.all(IdentityRow)}
            births = _births(work, log)
            blank = IdentityRow(person_id=0, name="", hospital_number="", hospital_number_key="", salt="")
            return tuple(
                CodeRow(row, who.name, who.hospital_number, births.get(row.person_id))
                for row in log.everyone
                if latest[row.person_id] is row
                for who in [identities.get(row.person_id, blank)]
            )

    def versions(self, protocol_id: str, cut_off: date | None = None) -> tuple[Protocol, ...]:
        """Each version of the criteria that the site had stored, oldest first."""
        with self._context.reading() as work:
            active = settings.active_protocol(work.rows, protocol_id)
            work.require_trial(protocol_id)
            stored = versions_of(work.rows, protocol_id, cut_off=_end_of(cut_off, work)).stored
            return tuple(each.protocol for each in stored) or (active,)

    def redactor(self, attempt_id: int) -> Redactor:
        """For typed text about this candidate that is to leave the site."""
        with self._context.reading() as work:
            person_id = find_attempt(work, attempt_id).person_id
            return redactors(work.rows, [person_id])[person_id]


def _births(work: Work, log: TrialLog) -> dict[int, PartialDate]:
    """By person, as it stands today in the last of their attempts that has one."""
    entries = work.rows.all(EntryRow, key=BIRTH_DATE)
    superseded = {entry.supersedes for entry in entries}
    current = {entry.attempt_id: entry.value for entry in entries if entry.value and entry.id not in superseded}
    return {
        row.person_id: read_date(current[row.attempt_id]["value"]) for row in log.everyone if row.attempt_id in current
    }


def _end_of(day: date | None, work: Work) -> datetime | None:
    if day is None:
        return None
    if day > work.today:
        raise Refused(tr("The cut-off is in the future. Choose today or an earlier day."))
    return datetime.combine(day, time.max, work.now.tzinfo)
