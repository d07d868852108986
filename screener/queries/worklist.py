"""The worklist, by next deadline."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date

from pydantic import TypeAdapter

from criteria.base.messages import tr
from criteria.base.statuses import VERDICT_OF_STATUS, Verdict, milestone_label
from criteria.base.text import folded
from criteria.results.assessment import Assessment
from criteria.results.planner import expiries
from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.record.dossier import UNASSESSABLE, Dossier, unassessable_text
from screener.record.dossiers import load_dossiers
from screener.record.frozen import app_version
from screener.record.journey import PROCEDURES
from screener.record.redaction import redactors
from screener.record.standing import open_doubts, standing_of
from screener.record.terms import AttemptStatus, ClosureKind, DecisionStanding, FlagKind, Outcome, Stage
from screener.store import worklist_cache
from screener.store.rows import AttemptRow, IdentityRow
from screener.store.transaction import Transaction

# One attempt as the worklist shows it: where it stands, what is due next and what is in the way.


@dataclass(frozen=True)
class WorklistRow:
    attempt_id: int
    person_id: int
    number: str
    attempt: int
    protocol_id: str
    trial: str
    name: str
    hospital_number: str
    status: AttemptStatus
    stage: Stage
    checkpoint: str
    verdict: Verdict | None = None  # None unless the attempt is open and can be assessed.
    verdict_apart_from_consent: Verdict | None = None
    next_date: date | None = None
    next_event: str = ""
    blocks: tuple[str, ...] = ()  # Most pressing first.
    open_flags: int = 0
    standing: DecisionStanding | None = None  # The gravest, while a signed yes waits for an answer.


def worklist_row(dossier: Dossier, identity: IdentityRow | None, today: date) -> WorklistRow:
    try:
        return _assessed_row(dossier, identity, today)
    except UNASSESSABLE:
        return replace(_bare_row(dossier, identity), blocks=(unassessable_text(),), open_flags=1)


def _assessed_row(dossier: Dossier, identity: IdentityRow | None, today: date) -> WorklistRow:
    assessment = dossier.assessment(dossier.checkpoint, today) if dossier.status is AttemptStatus.OPEN else None
    deadline = min(_deadlines(dossier, assessment), default=None) if assessment else None
    waiting = open_doubts(dossier, today)
    unanswered = list(dict.fromkeys(f"{doubt.kind.label}: {doubt.finding}" for doubt in waiting))
    standing = standing_of(waiting)
    if assessment and standing is not DecisionStanding.STANDS and (deadline is None or deadline[0] > today):
        deadline = today, tr("Investigator to answer")
    flags = [] if dossier.voiding else dossier.open_flags
    blocks = [*unanswered, *(kind.label for kind in FlagKind if any(flag.kind == kind for flag in flags))]
    if assessment:
        blocks += _blocks(dossier, assessment)
    elif closure := dossier.closure:
        blocks.append(f"{ClosureKind(closure.kind).label}: {closure.wording}")
    return replace(
        _bare_row(dossier, identity),
        verdict=assessment.verdict if assessment else None,
        verdict_apart_from_consent=assessment.verdict_apart_from_consent if assessment else None,
        next_date=deadline[0] if deadline else None,
        next_event=deadline[1] if deadline else "",
        blocks=tuple(blocks),
        open_flags=len(flags) + len(unanswered),
        standing=None if standing is DecisionStanding.STANDS else standing,
    )


def _bare_row(dossier: Dossier, identity: IdentityRow | None) -> WorklistRow:
    return WorklistRow(
        attempt_id=dossier.attempt.id,
        person_id=dossier.attempt.person_id,
        number=dossier.attempt.number,
        attempt=dossier.attempt.ordinal,
        protocol_id=dossier.protocol.id,
        trial=dossier.protocol.short_title,
        name=identity.name if identity else "",
        hospital_number=identity.hospital_number if identity else "",
        status=dossier.status,
        stage=dossier.journey.stage,
        checkpoint=dossier.checkpoint,
    )


def _deadlines(dossier: Dossier, assessment: Assessment) -> Iterator[tuple[date, str]]:
    today = assessment.case.as_of
    for milestone in dossier.journey.milestones.values():
        if milestone.planned:
            label = milestone_label(milestone.name)
            overdue = tr("{milestone}: confirm or move", milestone=label)
            yield milestone.date.first, overdue if milestone.is_overdue(today) else label
    for row in assessment.case.medications:
        if row.planned and (last := row.stop or row.start):
            text = tr("Confirm the last dose of {drug}", drug=row.name) if last.last < today else ""
            yield last.first, text or tr("Last dose of {drug}", drug=row.name)
    for result in assessment.criteria:
        if result.clears_on and result.clears_on >= today:
            yield result.clears_on, tr("{code} clears", code=result.code)
    for expiry in expiries(assessment):
        if expiry.last_day >= today:
            yield expiry.last_day, tr("{label} expires", label=expiry.label)


def _blocks(dossier: Dossier, assessment: Assessment) -> Iterator[str]:
    decision = dossier.latest_decision(dossier.checkpoint)
    if decision and dossier.is_in_force(decision) and not Outcome(decision.outcome).goes_on:
        yield tr("Signed: {outcome}", outcome=Outcome(decision.outcome).label)
    is_uncleared = dossier.checkpoint != "screening" and not dossier.is_cleared("screening")
    if is_uncleared:
        yield tr("Screening is not signed as eligible")
    if dossier.awaits_enrollment:
        yield tr("Enrollment to record")
    for status in VERDICT_OF_STATUS:
        yield from (f"{each.code} {each.criterion.title}" for each in assessment.criteria if each.status is status)
    can_be_signed = assessment.verdict is Verdict.ELIGIBLE or (
        assessment.verdict is Verdict.WAIT and dossier.checkpoint not in PROCEDURES
    )
    if can_be_signed and not is_uncleared and not (decision and dossier.is_in_force(decision)):
        yield tr("Ready to sign")


# The worklist, by next deadline.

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
            "person_id": row.person_id,
            "protocol_id": row.protocol_id,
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
