"""Filling the cache behind the worklist and the logs. Queries are right without it, but slow at a large site."""

from screener.accounts.context import WorkspacePart
from screener.queries.log import cached_lines
from screener.queries.worklist import CACHED_ROW, WorklistLine, worklist_lines
from screener.store import worklist_cache
from screener.store.rows import AttemptRow
from screener.store.transaction import Transaction

# Few enough that another copy of the app never waits long for the write lock.
REFRESHED_AT_ONCE = 25


class Caches(WorkspacePart):
    """The cache is not part of the record, so anyone who is signed in may fill it, and doing so is not audited."""

    def refresh(self) -> int:
        """Work out and store a few of the stale attempts, and return how many are still stale."""
        with self._context.reading() as work:
            stale = worklist_cache.stale_ids(work.rows)
            if not stale:
                return 0
            # The slow part is done without the write lock, for which someone who is typing would have to wait.
            basis, fresh = (work.rows.head(), work.rows.now.date()), _worked_out(work.rows, stale[:REFRESHED_AT_ONCE])
        with self._context.database.writing() as rows:
            if (rows.head(), rows.now.date()) != basis:
                fresh = _worked_out(rows, stale[:REFRESHED_AT_ONCE])
            for (row, heading, is_for_good), log in fresh:
                columns = {"person_id": row.person_id, "content": CACHED_ROW.dump_python(row, mode="json"), "log": log}
                worklist_cache.put(rows, heading, is_for_good=is_for_good, **columns)
        return len(stale) - len(fresh)


def _worked_out(rows: Transaction, attempt_ids: list[int]) -> list[tuple[WorklistLine, object]]:
    """Each attempt's line of the worklist, paired with its line of the log."""
    log = cached_lines(rows, rows.all(AttemptRow, id=attempt_ids))
    return [(line, log[line.row.attempt_id]) for line in worklist_lines(rows, attempt_ids)]
