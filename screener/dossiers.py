"""Loading dossiers, many at a time and as they stood at any past moment."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from criteria.protocol import Protocol, Windows
from criteria.translation import tr
from screener import site
from screener.context import Work
from screener.dossier import Dossier, facts_read_by
from screener.errors import Refused
from screener.store import rows
from screener.store.rows import AttemptRow, EntryRow, Row
from screener.store.transaction import Transaction
from screener.terms import EntryKind

BATCH = 500

R = TypeVar("R", bound=Row)


def find_attempt(work: Work, attempt_id: int) -> AttemptRow:
    attempt = work.rows.last(AttemptRow, id=attempt_id)
    if attempt is None:
        raise Refused(tr("This workspace has no such candidate."))
    work.require_trial(attempt.protocol_id)
    return attempt


def load_dossier(work: Work, attempt_id: int) -> Dossier:
    return next(load_dossiers(work.rows, [find_attempt(work, attempt_id)]))


def dossiers_of_person(transaction: Transaction, person_id: int) -> list[Dossier]:
    return list(load_dossiers(transaction, transaction.all(AttemptRow, person_id=person_id)))


def load_dossiers(
    transaction: Transaction,
    attempts: Sequence[AttemptRow],
    *,
    cut_off: datetime | None = None,
    only_keys: Collection[str] = (),
) -> Iterator[Dossier]:
    def grouped(row_type: type[R], by: str, ids: Collection[int], **where: Any) -> dict[int, list[R]]:
        groups = defaultdict(list)
        for row in transaction.all(row_type, **{by: ids}, **where):
            if cut_off is None or row.recorded_at <= cut_off:
                groups[getattr(row, by)].append(row)
        return groups

    @cache
    def trial(digest: str) -> tuple[Protocol, dict[str, str], Windows]:
        protocol = site.stored_protocol(transaction, digest)
        return protocol, site.settled_readings(transaction, protocol), site.windows(transaction, protocol)

    for start in range(0, len(attempts), BATCH):
        batch = attempts[start : start + BATCH]
        ids, people = [attempt.id for attempt in batch], {attempt.person_id for attempt in batch}
        entries = grouped(EntryRow, "person_id", people, **({"key": only_keys} if only_keys else {}))
        decisions = grouped(rows.DecisionRow, "attempt_id", ids)
        closures = grouped(rows.ClosureRow, "attempt_id", ids)
        reopenings = grouped(rows.ReopeningRow, "attempt_id", ids)
        voidings = grouped(rows.VoidingRow, "attempt_id", ids)
        flags = grouped(rows.FlagRow, "attempt_id", ids)
        resolutions = grouped(rows.ResolutionRow, "attempt_id", ids)
        for attempt in batch:
            protocol, readings, windows = trial(attempt.protocol_digest)
            reopened = {reopening.closure_id for reopening in reopenings[attempt.id]}
            yield Dossier(
                attempt=attempt,
                protocol=protocol,
                readings=readings,
                windows=windows,
                entries=tuple(entry for entry in entries[attempt.person_id] if _counts_in(entry, attempt, protocol)),
                decisions=tuple(decisions[attempt.id]),
                closure=next((closure for closure in closures[attempt.id] if closure.id not in reopened), None),
                voiding=next(iter(voidings[attempt.id]), None),
                flags=tuple(flags[attempt.id]),
                resolutions={resolution.flag_id: resolution for resolution in resolutions[attempt.id]},
            )


def _counts_in(entry: EntryRow, attempt: AttemptRow, protocol: Protocol) -> bool:
    if entry.attempt_id == attempt.id:
        return True
    return entry.shared and (entry.kind == EntryKind.MEDICATION or entry.key in facts_read_by(protocol))
