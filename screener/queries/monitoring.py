"""One attempt's marks and queries in words, and the list of values that a monitor works down.

For a user who may not see identifiers, all typed text is redacted here. Such a user is shown the age in place of the
date of birth, which is enough to check it by.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from criteria.base.citations import Citation
from criteria.base.date_text import read_date
from criteria.base.messages import capitalized, joined, msg, tr
from criteria.base.statuses import SCREENING
from criteria.language.nodes import BIRTH_DATE
from screener.accounts import access
from screener.accounts.context import Work
from screener.accounts.roles import Permission, User
from screener.base.labelled import Labelled
from screener.record.deciding import Decides, deciding_values, lacks_source
from screener.record.documents import SourceDocument, citation_of, documents_of, leads_to_a_page
from screener.record.dossier import UNASSESSABLE, Dossier, substance
from screener.record.masking import redacted_value
from screener.record.monitoring import QueryThread, entered_by, entry_now, has_a_source_to_check, monitors_work
from screener.record.redaction import Redactor, redactors
from screener.record.terms import EntryKind, QueryStep
from screener.record.wording import entry_subject, entry_text
from screener.store.rows import EntryRow, Row

# Lists lead into a candidate's page by the key of a field. A query's or an entry's is one of these and its id.
QUERY_KEY, ENTRY_KEY = "query:", "entry:"


class CheckState(Labelled):
    UNCHECKED = "unchecked", msg("Not checked")
    CHANGED = "changed", msg("Check again")  # It was checked, and it or its source has changed since.
    CHECKED = "checked", msg("Checked")
    QUERIED = "queried", msg("Query open")
    ANSWERED = "answered", msg("Answered")
    CLOSED = "closed", msg("Query closed")  # Only for a line that has no value to check.


@dataclass(frozen=True)
class Byline:
    name: str
    at: datetime  # In the site's time zone.


@dataclass(frozen=True)
class QueryMessage:
    step: QueryStep
    text: str
    by: Byline


@dataclass(frozen=True)
class QueryView:
    id: int
    subject: str
    entry_id: int | None  # The entry that now stands for the value. None if there is none, as for a criterion.
    key: str  # That entry's key, or the criterion's code.
    was: str  # The value as it was when queried. It is empty unless it has been changed since.
    messages: tuple[QueryMessage, ...]

    @property
    def state(self) -> CheckState:
        states = {QueryStep.ANSWERED: CheckState.ANSWERED, QueryStep.CLOSED: CheckState.CLOSED}
        return states.get(self.messages[-1].step, CheckState.QUERIED)

    @property
    def is_open(self) -> bool:
        return self.state is not CheckState.CLOSED


@dataclass(frozen=True)
class MonitoringView:
    marks: Mapping[int, Byline]  # By entry, for those in force.
    queries: tuple[QueryView, ...]

    @cached_property
    def open_queries(self) -> tuple[QueryView, ...]:
        return tuple(each for each in self.queries if each.is_open)


@dataclass(frozen=True)
class SourceLine:
    """A value in force, or else a withdrawn value or a criterion that has been queried."""

    identity: int | str  # This outlasts corrections. It is the id of the value's first entry, or a criterion's code.
    subject: str
    state: CheckState
    queries: tuple[QueryView, ...]
    decides: tuple[str, ...] = ()
    entry_id: int | None = None  # None if there is no value to check.
    value: str = ""
    day: str = ""
    source: str = ""
    cites: Citation | None = None  # None too if the document has been withdrawn or erased.
    lacks_source: bool = False
    mark: Byline | None = None
    is_own: bool = False  # Whoever is looking entered it, and so cannot check it.

    @property
    def open_query(self) -> QueryView | None:
        return next((each for each in self.queries if each.is_open), None)


def is_hidden(user: User, dossier: Dossier, entry: EntryRow) -> bool:
    """Whether this user is shown nothing of the value."""
    return entry.key != BIRTH_DATE and _is_identifying(dossier, entry) and not user.may(Permission.SEE_IDENTIFIERS)


def _is_identifying(dossier: Dossier, entry: EntryRow) -> bool:
    return entry.kind == EntryKind.FACT and dossier.protocol.catalog.facts[entry.key].identifying


def monitoring_view(work: Work, dossier: Dossier) -> MonitoringView:
    return _SourceReader(work, dossier).view()


def source_lines(work: Work, dossier: Dossier, anonymous: bool) -> list[SourceLine]:
    """Deciding values come first, in the order of the form."""
    return _SourceReader(work, dossier, anonymous).lines()


class _SourceReader:
    def __init__(self, work: Work, dossier: Dossier, anonymous: bool = False) -> None:
        self._work, self._dossier = work, dossier
        self._anonymous = anonymous or not work.user.may(Permission.SEE_IDENTIFIERS)
        self._done = monitors_work(work.rows, [dossier.attempt.id])[dossier.attempt.id]

    def view(self) -> MonitoringView:
        marks = self._done.marks
        in_force = {row.id: self._byline(marks[row.id]) for row in self._dossier.current if row.id in marks}
        return MonitoringView(in_force, tuple(map(self._query, self._done.threads)))

    def lines(self) -> list[SourceLine]:
        dossier, view, deciding = self._dossier, self.view(), {}
        with suppress(*UNASSESSABLE):  # The values can be checked all the same.
            deciding = deciding_values(self._work.rows, dossier, self._work.today)
        protocol, queried = dossier.protocol, {each.entry_id for each in view.queries}
        facts = (fact.key for checkpoint in protocol.checkpoints for fact in protocol.facts_at(checkpoint))
        keys = dict.fromkeys((*dossier.pathway.milestones, EntryKind.ENROLLMENT, *facts))
        place = {key: index for index, key in enumerate(keys)}
        in_force = {row.id for row in dossier.current if has_a_source_to_check(row)}
        entries = [row for row in dossier.entries if row.id in in_force or row.id in queried]
        entries.sort(key=lambda row: (row.id not in deciding, place.get(row.key, len(place)), row.happened_on))
        lines = [self._value_line(row, view, deciding.get(row.id), row.id in in_force) for row in entries]
        without_entry: dict[str, tuple[QueryView, ...]] = {}
        for query in (each for each in view.queries if each.entry_id is None):
            identity = query.key or f"{QUERY_KEY}{query.id}"
            without_entry[identity] = (*without_entry.get(identity, ()), query)
        lines += [SourceLine(key, each[-1].subject, each[-1].state, each) for key, each in without_entry.items()]
        return lines

    def _value_line(self, row: EntryRow, view: MonitoringView, decides: Decides | None, in_force: bool) -> SourceLine:
        dossier, lineage = self._dossier, list(self._dossier.lineage(row.id))
        queries = tuple(each for each in view.queries if each.entry_id == row.id)
        subject, identity = str(entry_subject(dossier.protocol, row.kind, row.key)), lineage[-1].id
        if not in_force:
            return SourceLine(identity, subject, queries[-1].state, queries, value=self._text(row) or tr("Withdrawn"))
        if queries and queries[-1].is_open:
            state = queries[-1].state
        elif row.id in view.marks:
            state = CheckState.CHECKED
        else:
            state = CheckState.CHANGED if self._done.was_ever_checked(lineage) else CheckState.UNCHECKED
        cited = citation_of(row)
        return SourceLine(
            identity=identity,
            subject=subject,
            state=state,
            queries=queries,
            decides=decides.codes if decides else (),
            entry_id=row.id,
            value=str(capitalized(self._text(row, is_whole=False))),
            day=str(read_date(row.happened_on)) if row.kind == EntryKind.FACT else "",
            source=self._source(row),
            cites=cited if leads_to_a_page(self._documents, cited) else None,
            lacks_source=lacks_source(row, self._documents),
            mark=view.marks.get(row.id),
            is_own=self._work.user.login in entered_by(dossier, row.id),
        )

    def _source(self, row: EntryRow) -> str:
        value, cited = row.value or {}, citation_of(row)
        page = cited.message if cited else None
        if page and not leads_to_a_page(self._documents, cited):
            page = msg("{page} (no longer on file)", page=page)
        form = msg("Consent form") if value.get("form_version") and not cited else None
        return str(joined("semicolon", [page, form, self._redact(value.get("source", ""))]))

    def _text(self, row: EntryRow, *, is_whole: bool = True) -> str:
        """Unless whole, it is without the source and the date, which have their own places in a line."""
        protocol = self._dossier.protocol
        if not row.value:
            return ""
        if self._anonymous and _is_identifying(self._dossier, row):
            return self._age() if row.key == BIRTH_DATE and not is_whole else tr("(hidden)")
        value = redacted_value(protocol, row.kind, row.value, self._redact) if self._anonymous else row.value
        bare = substance(value, "date") if row.kind == EntryKind.FACT else substance(value)
        return entry_text(protocol, row.kind, row.key, value if is_whole else bare)

    def _age(self) -> str:
        closure, age = self._dossier.closure, ""
        with suppress(*UNASSESSABLE):
            age = self._dossier.unjudged_assessment(SCREENING, closure.closed_on if closure else self._work.today).age
        return tr("Age {age}; the date is hidden", age=age) if age else tr("(hidden)")

    def _query(self, thread: QueryThread) -> QueryView:
        query, dossier = thread.query, self._dossier
        said = [(QueryStep.RAISED, query.text, query), *((each.step, each.text, each) for each in thread.replies)]
        messages = tuple(
            QueryMessage(QueryStep(step), self._redact(text), self._byline(row)) for step, text, row in said
        )
        subject = str(self._redact.message(thread.subject(dossier)))
        if (then := thread.entry(dossier)) is None:
            return QueryView(query.id, subject, None, query.criterion, "", messages)
        now = entry_now(dossier, then.id)
        return QueryView(query.id, subject, now.id, now.key, "" if now is then else self._text(then), messages)

    def _byline(self, row: Row) -> Byline:
        return Byline(self._names[row.recorded_by], row.recorded_at.astimezone(self._work.now.tzinfo))

    @cached_property
    def _names(self) -> dict[str, str]:
        return {login: account.name for login, account in access.accounts(self._work.rows).items()}

    @cached_property
    def _redact(self) -> Redactor:
        person_id = self._dossier.attempt.person_id
        return redactors(self._work.rows, [person_id])[person_id] if self._anonymous else Redactor()

    @cached_property
    def _documents(self) -> dict[int, SourceDocument]:
        return documents_of(self._work.rows, self._dossier.attempt.person_id)
