"""The worklist, by next deadline."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from pydantic import TypeAdapter

from criteria.base.statuses import Verdict
from criteria.base.text import folded
from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.queries.worklist_row import WorklistRow, worklist_row
from screener.record.dossiers import load_dossiers
from screener.record.frozen import app_version
from screener.record.redaction import redactors
from screener.record.terms import AttemptStatus, Stage
from screener.store import worklist_cache
from screener.store.rows import AttemptRow, IdentityRow
from screener.store.transaction import Transaction

# Small enough that another copy of the app never waits long for the write lock.
REFRESHED_AT_ONCE = 25

_stored_row = TypeAdapter(WorklistRow)


@dataclass(frozen=True)
class WorklistRows:
    rows: tuple[WorklistRow, ...]
    total: int


class Worklist(WorkspacePart):
    def page(
        self,
        *,
        search: str = "",
        protocol_id: str | None = None,
        stage: Stage | None = None,
        verdict: Verdict | None = None,
        status: AttemptStatus | None = None,
        everything: bool = False,
        offset: int = 0,
        limit: int = 200,
    ) -> WorklistRows:
        """Attempts that are open or have an open flag; with `everything` or a `status`, the others too."""
        while self.refresh():
            pass
        wanted = {"protocol_id": protocol_id, "stage": stage, "verdict": verdict, "status": status}
        equal = {**wanted, "active": None if everything or status else True}
        with self._context.reading() as work:
            shows_identifiers = work.user.may(Permission.SEE_IDENTIFIERS)
            contents, total = worklist_cache.page(
                work.rows,
                {name: value for name, value in equal.items() if value is not None},
                words=folded(search).split(),
                search_identities=shows_identifiers,
                trials=work.user.visible_trials,
                offset=offset,
                limit=limit,
            )
            # A row is empty if another copy of the app has changed it in the moment since the refresh.
            rows = [_stored_row.validate_python(content) for content in contents if content]
            return WorklistRows(tuple(rows if shows_identifiers else _anonymous(work.rows, rows)), total)

    def refresh(self) -> int:
        """Work out some of the rows that are out of date, and return how many still are.

        `page` does this by itself. Each morning every open attempt is due, so a large site can run it ahead.
        """
        with self._context.reading() as work:
            stale = worklist_cache.stale_ids(work.rows, app_version(), work.today)
            if not stale:
                return 0
            # Not under the write lock, for which someone who is typing would have to wait.
            head, fresh = work.rows.head(), _worked_out(work.rows, stale[:REFRESHED_AT_ONCE], work.today)
        with self._context.database.writing() as rows:
            if rows.head() != head:
                fresh = _worked_out(rows, stale[:REFRESHED_AT_ONCE], work.today)
            for attempt_id, values in fresh.items():
                worklist_cache.put(rows, attempt_id, values)
        return max(0, len(stale) - REFRESHED_AT_ONCE)

    def outdated(self) -> int:
        """How many rows `page` would have to work out first."""
        with self._context.reading() as work:
            return len(worklist_cache.stale_ids(work.rows, app_version(), work.today))

    def rebuild(self) -> None:
        with self._context.reading():
            pass
        with self._context.database.writing() as rows:
            worklist_cache.start_afresh(rows)


def _anonymous(transaction: Transaction, rows: list[WorklistRow]) -> Iterator[WorklistRow]:
    """The next event can quote a drug's name as it was typed."""
    by_person = redactors(transaction, {row.person_id for row in rows})
    for row in rows:
        yield replace(row, name="", hospital_number="", next_event=by_person[row.person_id].within(row.next_event))


def _worked_out(rows: Transaction, attempt_ids: list[int], today: date) -> dict[int, dict[str, object]]:
    fresh: dict[int, dict[str, object]] = {}
    attempts = rows.all(AttemptRow, id=attempt_ids)
    identities = {row.person_id: row for row in rows.all(IdentityRow, person_id={each.person_id for each in attempts})}
    for dossier in load_dossiers(rows, attempts):
        row = worklist_row(dossier, identities.get(dossier.attempt.person_id), today)
        is_open = row.status is AttemptStatus.OPEN
        is_active = is_open or row.open_flags > 0
        fresh[row.attempt_id] = {
            "good_for": worklist_cache.good_for(app_version(), today if is_open else None),
            "active": is_active,
            "status": row.status,
            "stage": row.stage,
            "verdict": row.verdict,
            "position": worklist_cache.position(is_active, row.next_date, row.attempt_id),
            "number_text": folded(row.number),
            "identity_text": folded(f"{row.name} {row.hospital_number}"),
            "content": _stored_row.dump_python(row, mode="json"),
        }
    return fresh
