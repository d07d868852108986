"""What a monitor has done in one attempt: the values that they checked, and the queries that they raised.

A *mark* says that one entry agrees with its source. It names that very entry, and whatever changes a value replaces its
entry. So nothing has to clear a mark: the new entry simply has none. A mark also lapses if the document that its entry
cites is later withdrawn, because the value was then checked against the wrong paper.

A *query* is a monitor's question about a value or a criterion, with the replies to it. It follows its value from each
entry to the next, because correcting the value is the usual answer.

A result belongs to the person, but marks and queries belong to the attempt, since each trial has monitors of its own.
They are kept out of the `Dossier`, so no status, signature or flag can come to depend on them.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from criteria.base.messages import Message, data_text, joined, msg
from screener.record.documents import citation_of
from screener.record.dossier import Dossier, is_plan
from screener.record.terms import EntryKind, QueryStep
from screener.record.wording import value_subject
from screener.store.rows import AttemptRow, DocumentRow, EntryRow, QueryReplyRow, QueryRow, SourceCheckRow
from screener.store.transaction import Transaction

# A judgment and a review of the medication list are made in Screener itself, which is therefore their source.
_COPIED = (EntryKind.CONSENT, EntryKind.MILESTONE, EntryKind.ENROLLMENT, EntryKind.FACT, EntryKind.MEDICATION)


class QueryThread(NamedTuple):
    query: QueryRow
    replies: list[QueryReplyRow]

    @property
    def last_step(self) -> QueryStep:
        return QueryStep(self.replies[-1].step) if self.replies else QueryStep.RAISED

    @property
    def is_open(self) -> bool:
        return self.last_step is not QueryStep.CLOSED

    @property
    def awaits_answer(self) -> bool:
        return self.last_step in (QueryStep.RAISED, QueryStep.ASKED_AGAIN)

    @property
    def last_words(self) -> str:
        return self.replies[-1].text if self.replies else self.query.text

    def entry(self, dossier: Dossier) -> EntryRow | None:
        """As it was when queried. Another trial's result is gone if the amendment that read it has been withdrawn."""
        return next(dossier.lineage(self.query.entry_id or 0), None)

    def subject(self, dossier: Dossier) -> Message:
        """It may hold the name of a drug as that was typed."""
        if self.query.entry_id:
            entry = self.entry(dossier)
            return value_subject(dossier.protocol, entry) if entry else msg("A result that this trial no longer reads")
        criterion = dossier.protocol.criteria.get(self.query.criterion)  # An amendment may have removed it.
        return joined("space", [self.query.criterion, data_text(criterion.title) if criterion else None])


@dataclass
class MonitorsWork:
    marks: dict[int, SourceCheckRow] = field(default_factory=dict)  # By entry, replaced ones included.
    threads: list[QueryThread] = field(default_factory=list)
    lapsed: set[int] = field(default_factory=set)  # The entries that were checked against a document since withdrawn.

    def was_ever_checked(self, lineage: Iterable[EntryRow]) -> bool:
        return any(row.id in self.marks or row.id in self.lapsed for row in lineage)

    def open_query_on(self, dossier: Dossier, entry_id: int) -> QueryThread | None:
        lineage = {row.id for row in dossier.lineage(entry_id)}
        return next((each for each in self.threads if each.is_open and each.query.entry_id in lineage), None)

    def is_checked(self, dossier: Dossier, entry_id: int) -> bool:
        """A value that is in question does not count as checked until its query is closed."""
        return entry_id in self.marks and self.open_query_on(dossier, entry_id) is None


def monitors_work(rows: Transaction, attempt_ids: Collection[int]) -> dict[int, MonitorsWork]:
    found = {attempt_id: MonitorsWork(threads=threads) for attempt_id, threads in threads_of(rows, attempt_ids).items()}
    for check in rows.all(SourceCheckRow, attempt_id=attempt_ids):
        if check.checked:
            found[check.attempt_id].marks[check.entry_id] = check
        else:
            found[check.attempt_id].marks.pop(check.entry_id, None)
    for mark in _of_withdrawn_documents(rows, [mark for each in found.values() for mark in each.marks.values()]):
        del found[mark.attempt_id].marks[mark.entry_id]
        found[mark.attempt_id].lapsed.add(mark.entry_id)
    return found


def _of_withdrawn_documents(rows: Transaction, marks: list[SourceCheckRow]) -> Iterator[SourceCheckRow]:
    """A mark that was made after the withdrawal stands, since it must rest on some other source."""
    if not marks:
        return
    person_of = {row.id: row.person_id for row in rows.all(AttemptRow, id={mark.attempt_id for mark in marks})}
    for withdrawal in rows.all(DocumentRow, person_id=set(person_of.values()), is_withdrawn=True):
        for mark in marks:
            if person_of[mark.attempt_id] == withdrawal.person_id and mark.audit_id < withdrawal.audit_id:
                entry = rows.last(EntryRow, id=mark.entry_id)
                if entry and (cited := citation_of(entry)) and cited.document == withdrawal.number:
                    yield mark


def threads_of(rows: Transaction, attempt_ids: Collection[int]) -> dict[int, list[QueryThread]]:
    """By attempt, its queries, oldest first."""
    threads = {row.id: QueryThread(row, []) for row in rows.all(QueryRow, attempt_id=attempt_ids)}
    for reply in rows.all(QueryReplyRow, attempt_id=attempt_ids) if threads else ():
        threads[reply.query_id].replies.append(reply)
    found: dict[int, list[QueryThread]] = {attempt_id: [] for attempt_id in attempt_ids}
    for thread in threads.values():
        found[thread.query.attempt_id].append(thread)
    return found


def has_a_source_to_check(entry: EntryRow) -> bool:
    """The planned date of a step has none, since it has not happened."""
    return entry.kind in _COPIED and not (entry.kind == EntryKind.MILESTONE and is_plan(entry))


def entry_now(dossier: Dossier, entry_id: int) -> EntryRow:
    """The row that stands in that entry's place today. It has no value if the entry has been withdrawn."""
    row = next(dossier.lineage(entry_id))
    # A successor is always added after what it replaces, so one pass finds the last.
    for later in dossier.entries:
        if later.supersedes == row.id:
            row = later
    return row


def entered_by(dossier: Dossier, entry_id: int) -> set[str]:
    """The logins of everyone who had a hand in the value. A correction usually keeps part of what it corrects."""
    return {row.recorded_by for row in dossier.lineage(entry_id)}
