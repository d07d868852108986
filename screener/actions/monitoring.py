"""Source verification: a monitor checks values and raises queries, and the site answers them.

None of this goes through `editing`. It adds no entry and looks at no flag, so it works as well on a closed attempt.

`seen` is the id of the last audit entry when the user was shown the query. An action that is given it is refused if the
query or its value has changed since.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from criteria.base.messages import tr
from screener.accounts.context import Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.audit_actions import Action
from screener.base.errors import Conflict, NotPermitted, Refused
from screener.queries.monitoring import SourceLine, is_hidden, source_lines
from screener.record.dossier import Dossier
from screener.record.dossiers import about, load_dossier
from screener.record.monitoring import MonitorsWork, entered_by, entry_now, has_a_source_to_check, monitors_work
from screener.record.terms import QueryStep
from screener.store.chain import Event
from screener.store.rows import EntryRow, QueryReplyRow, QueryRow, Row, SourceCheckRow

LONGEST_MESSAGE = 2000

_ACTIONS = {
    QueryStep.ANSWERED: Action.QUERY_ANSWERED,
    QueryStep.ASKED_AGAIN: Action.QUERY_ASKED_AGAIN,
    QueryStep.CLOSED: Action.QUERY_CLOSED,
}


class Monitoring(WorkspacePart):
    def lines(self, attempt_id: int, *, anonymous: bool = False) -> list[SourceLine]:
        """The list that a monitor works down. `anonymous` gives what a monitor would see, whoever asks."""
        with self._context.reading() as work:
            return source_lines(work, load_dossier(work, attempt_id, for_monitor=True), anonymous)

    def check(self, attempt_id: int, entry_id: int) -> None:
        """Marks the value as agreeing with its source."""
        with self._opened(attempt_id, Permission.VERIFY) as (work, dossier, done):
            entry = _value(dossier, entry_id)
            if work.user.login in entered_by(dossier, entry_id):
                raise Refused(tr("You entered or changed this value yourself, so another monitor has to check it."))
            if is_hidden(work.user, dossier, entry):
                raise Refused(tr("This value could identify the candidate. You are not shown it, so cannot check it."))
            if done.open_query_on(dossier, entry_id):
                raise Refused(tr("This value has an open query. Close that first."))
            if entry_id not in done.marks:
                event = about(dossier.attempt, Action.SOURCE_CHECKED, field=_field(entry), new=entry.value)
                _add(work, event, SourceCheckRow(attempt_id=attempt_id, entry_id=entry_id, checked=True))

    def uncheck(self, attempt_id: int, entry_id: int) -> None:
        """Takes back a mark that was made by mistake. Both stay in the audit trail."""
        with self._opened(attempt_id, Permission.VERIFY) as (work, dossier, done):
            entry = _value(dossier, entry_id)
            if entry_id in done.marks:
                event = about(dossier.attempt, Action.CHECK_TAKEN_BACK, field=_field(entry), old=entry.value)
                _add(work, event, SourceCheckRow(attempt_id=attempt_id, entry_id=entry_id, checked=False))

    def query_value(self, attempt_id: int, entry_id: int, text: str) -> int:
        """Returns the query's id."""
        with self._opened(attempt_id, Permission.VERIFY) as (work, dossier, done):
            entry, text = _value(dossier, entry_id), _message(text)
            if done.open_query_on(dossier, entry_id):
                raise Refused(tr("This value has an open query already. Add to that one."))
            event = about(dossier.attempt, Action.QUERY_RAISED, field=_field(entry), new=entry.value, reason=text)
            return _add(work, event, QueryRow(attempt_id=attempt_id, entry_id=entry_id, criterion="", text=text))

    def query_criterion(self, attempt_id: int, code: str, text: str) -> int:
        """For what is not there to be pointed at, such as the evidence for a criterion. Returns the query's id."""
        with self._opened(attempt_id, Permission.VERIFY) as (work, dossier, done):
            if code not in dossier.protocol.criteria:
                raise Refused(tr("This trial has no such criterion."))
            if any(each.is_open and each.query.criterion == code for each in done.threads):
                raise Refused(tr("This criterion has an open query already. Add to that one."))
            text = _message(text)
            event = about(dossier.attempt, Action.QUERY_RAISED, field=code, reason=text)
            return _add(work, event, QueryRow(attempt_id=attempt_id, entry_id=None, criterion=code, text=text))

    def answer(self, attempt_id: int, query_id: int, text: str, *, seen: int | None = None) -> None:
        self._reply(attempt_id, query_id, QueryStep.ANSWERED, text, seen)

    def ask_again(self, attempt_id: int, query_id: int, text: str, *, seen: int | None = None) -> None:
        self._reply(attempt_id, query_id, QueryStep.ASKED_AGAIN, text, seen)

    def close(self, attempt_id: int, query_id: int, text: str = "", *, seen: int | None = None) -> None:
        """Closing a query that still waits for its answer takes a note that says why."""
        self._reply(attempt_id, query_id, QueryStep.CLOSED, text, seen)

    def _reply(self, attempt_id: int, query_id: int, step: QueryStep, text: str, seen: int | None) -> None:
        permission = Permission.RECORD if step is QueryStep.ANSWERED else Permission.VERIFY
        with self._opened(attempt_id, permission) as (work, dossier, done):
            thread = next((each for each in done.threads if each.query.id == query_id), None)
            if thread is None:
                raise Refused(tr("This candidate has no such query."))
            entry = entry_now(dossier, queried.id) if (queried := thread.entry(dossier)) else None
            for row in filter(None, (entry, *thread.replies[-1:])):
                if seen is not None and row.audit_id > seen:
                    raise Conflict(row.recorded_by)
            if not thread.is_open:
                raise Refused(tr("This query is closed."))
            if step is not QueryStep.CLOSED or text.strip():
                text = _message(text)
            elif thread.last_step is not QueryStep.ANSWERED:
                raise Refused(tr("This query has not been answered. Write why you are closing it."))
            field, value = (_field(entry), entry.value) if entry else (thread.query.criterion, None)
            event = about(dossier.attempt, _ACTIONS[step], field=field, new=value, reason=text.strip())
            _add(work, event, QueryReplyRow(attempt_id=attempt_id, query_id=query_id, step=step, text=text.strip()))

    @contextmanager
    def _opened(self, attempt_id: int, permission: Permission) -> Iterator[tuple[Work, Dossier, MonitorsWork]]:
        with self._context.writing(permission) as work:
            dossier = load_dossier(work, attempt_id, for_monitor=True)
            if permission is Permission.VERIFY and not work.user.monitors(dossier.attempt.protocol_id):
                raise NotPermitted(tr("You are not named as a monitor of this trial. An administrator can add it."))
            if dossier.voiding:
                raise Refused(tr("This record was voided and cannot be changed."))
            yield work, dossier, monitors_work(work.rows, [attempt_id])[attempt_id]


def _value(dossier: Dossier, entry_id: int) -> EntryRow:
    """The entry, unless it has been replaced since the monitor was shown it."""
    entry = next(dossier.lineage(entry_id), None)
    if entry and (now := entry_now(dossier, entry_id)) is not entry:
        raise Conflict(now.recorded_by)
    if entry is None or not (entry.value and has_a_source_to_check(entry)):
        raise Refused(tr("This candidate has no such value to check."))
    return entry


def _field(entry: EntryRow) -> str:
    """As for a change to the entry, so that the history of that field shows this too."""
    return f"{entry.kind}:{entry.key}"


def _message(text: str) -> str:
    if not text.strip():
        raise Refused(tr("Write your message first."))
    if len(text.strip()) > LONGEST_MESSAGE:
        raise Refused(tr("A message holds at most {count:,} characters.", count=LONGEST_MESSAGE))
    return text.strip()


def _add(work: Work, event: Event, row: Row) -> int:
    with work.audited(event) as change:
        return change.add(row).id
