"""The chase list: what is outstanding across all open candidates, soonest first."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from criteria.base.messages import tr
from criteria.wording.phrases import count_of
from screener.accounts.context import Context, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.progress import Progress, counted_to, unwatched
from screener.queries.chase_items import ChaseItem, ChaseKind, Deadline, chase_items
from screener.queries.views import doubt_flags
from screener.queries.worklist import Worklist
from screener.queries.worklist_row import WorklistRow
from screener.record.dossier import UNASSESSABLE, Dossier, unassessable_text
from screener.record.dossiers import load_dossiers
from screener.record.redaction import Redactor, redactors
from screener.record.standing import open_doubts
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, Outcome
from screener.store.rows import AttemptRow

_PLACE_OF_KIND = {kind: place for place, kind in enumerate(ChaseKind)}


@dataclass(frozen=True)
class ChaseRow:
    candidate: WorklistRow
    item: ChaseItem
    today: date

    @property
    def days_left(self) -> int | None:
        day = self.item.deadline.day
        return (day - self.today).days if day else None

    @property
    def when(self) -> str:
        days = self.days_left
        if days is None:
            return ""
        if days in (0, 1):
            return tr("Tomorrow") if days else tr("Today")
        return tr("In {days}" if days > 0 else "{days} ago", days=count_of(abs(days), "days"))

    def redacted(self, redact: Redactor) -> "ChaseRow":
        """Its text can quote a drug's name as it was typed."""
        return replace(self, item=replace(self.item, text=redact.within(self.item.text)))

    @property
    def order(self) -> tuple[date, str, int]:
        return self.item.deadline.day or date.max, self.candidate.number, _PLACE_OF_KIND[self.item.kind]


class Chase(WorkspacePart):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._known: dict[int, tuple[object, list[ChaseItem]]] = {}

    def rows(self, progress: Progress = unwatched) -> list[ChaseRow]:
        # The worklist knows who is open or flagged, and which trials and names this user may see.
        worklist = Worklist(self._context)
        outdated = worklist.outdated()
        while left := worklist.refresh():
            progress(tr("Assessing as of today"), outdated - left, outdated)
        page = worklist.page(limit=sys.maxsize)
        candidates = {row.attempt_id: row for row in page.rows}
        with self._context.reading() as work:
            dossiers = load_dossiers(work.rows, work.rows.all(AttemptRow, id=list(candidates)))
            rows = [
                ChaseRow(candidates[dossier.attempt.id], item, work.today)
                for dossier in counted_to(len(candidates), dossiers, tr("Going through the open candidates"), progress)
                for item in self._items(dossier, work.today)
            ]
            if not work.user.may(Permission.SEE_IDENTIFIERS):
                by_person = redactors(work.rows, {row.person_id for row in page.rows})
                rows = [row.redacted(by_person[row.candidate.person_id]) for row in rows]
        return sorted(rows, key=lambda row: row.order)

    def _items(self, dossier: Dossier, today: date) -> list[ChaseItem]:
        """Worked out again only when something that they rest on has changed: after one edit, for one candidate."""
        basis = (
            today,
            dossier.revision,
            len(dossier.flags),
            len(dossier.resolutions),
            dossier.status,
            dossier.protocol.digest,
        )
        known = self._known.get(dossier.attempt.id)
        if known is None or known[0] != basis:
            known = self._known[dossier.attempt.id] = basis, _outstanding(dossier, today)
        return known[1]


def _outstanding(dossier: Dossier, today: date) -> list[ChaseItem]:
    try:
        is_open = dossier.status is AttemptStatus.OPEN
        return [*_to_sign_again(dossier, today), *(_to_gather(dossier, today) if is_open else ())]
    except UNASSESSABLE:
        return [ChaseItem(ChaseKind.CONFIRM, unassessable_text(), "", Deadline(today))]


def _to_sign_again(dossier: Dossier, today: date) -> Iterator[ChaseItem]:
    """Due today, even in an attempt that has ended, since the record does not bear out a signature on file."""
    due = Deadline(today, tr("A signed decision is in doubt"))
    for flag in doubt_flags(open_doubts(dossier, today)):
        yield ChaseItem(ChaseKind.SIGN_AGAIN, flag.text, "", due)
    for row in (row for row in dossier.open_flags if row.kind == FlagKind.SUPERSEDED):
        yield ChaseItem(ChaseKind.SIGN_AGAIN, row.message, "", due)


def _to_gather(dossier: Dossier, today: date) -> Iterator[ChaseItem]:
    decision = dossier.latest_decision(dossier.checkpoint)
    signed = Outcome(decision.outcome) if decision and dossier.is_in_force(decision) else None
    yield from chase_items(dossier.assessment(dossier.checkpoint, today), signed)
    if dossier.awaits_enrollment:
        text = tr("Enrollment, when this holds: {condition}", condition=dossier.protocol.enrolled_when)
        yield ChaseItem(ChaseKind.CONFIRM, text, EntryKind.ENROLLMENT, Deadline())
