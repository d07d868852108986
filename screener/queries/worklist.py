"""The worklist: for each attempt, where it stands, what is due next and what is in the way. Soonest deadline first."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from pydantic import TypeAdapter

from criteria.base.messages import Message, data_text, joined, msg, msgn, tr
from criteria.base.statuses import SCREENING, VERDICT_OF_STATUS, Status, Verdict
from criteria.base.text import folded
from criteria.results.assessment import Assessment
from criteria.results.planner import expiries
from screener.accounts.context import WorkspacePart
from screener.accounts.roles import Permission
from screener.base.progress import Progress, counted_to, unwatched
from screener.record.dossier import UNASSESSABLE, Dossier, unassessable_text
from screener.record.dossiers import BATCH, load_dossiers
from screener.record.journey import Stage
from screener.record.monitoring import threads_of
from screener.record.redaction import redactors
from screener.record.standing import open_doubts, standing_of
from screener.record.terms import AttemptStatus, ClosureKind, DecisionStanding, FlagKind
from screener.record.wording import reason_wording
from screener.store import worklist_cache
from screener.store.damage import read_cached
from screener.store.rows import AttemptRow, IdentityRow
from screener.store.transaction import Transaction
from screener.store.worklist_cache import Heading

_HIGHEST_ID = 10**10 - 1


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
    checkpoint_label: Message
    verdict: Verdict | None = None  # None unless the attempt is open and can be assessed.
    verdict_apart_from_consent: Verdict | None = None
    # By criterion. They are kept so that the next edition of the app can tell which of its answers differ.
    statuses: Mapping[str, Status] = field(default_factory=dict)
    next_date: date | None = None
    next_event: Message | None = None
    blocks: tuple[Message, ...] = ()  # What is in the way, the most pressing first.
    open_flags: int = 0
    queries_to_answer: int = 0
    standing: DecisionStanding | None = None  # The gravest doubt about a signed yes that nobody has answered yet.


@dataclass(frozen=True)
class WorklistRows:
    rows: tuple[WorklistRow, ...]
    total: int  # How many match, on this page and all others.


class WorklistLine(NamedTuple):
    """A row as it has just been worked out, with what the cache needs to know about it."""

    row: WorklistRow
    heading: Heading
    is_for_good: bool


class _Due(NamedTuple):
    day: date
    event: Message


CACHED_ROW = TypeAdapter(WorklistRow)


class Worklist(WorkspacePart):
    def page(
        self,
        *,
        search: str = "",
        protocol_id: str | None = None,
        stage: str | None = None,
        verdict: Verdict | None = None,
        status: AttemptStatus | None = None,
        everything: bool = False,
        offset: int = 0,
        limit: int = 200,
        progress: Progress = unwatched,
    ) -> WorklistRows:
        """Attempts that are open, flagged or queried; with `everything` or a `status`, the others too.

        Stale attempts are worked out here and then forgotten, so this is slow while `outdated` is high.
        """
        chosen = {"protocol_id": protocol_id, "stage": stage, "verdict": verdict, "status": status}
        allowed: dict[str, list[object]] = {name: [value] for name, value in chosen.items() if value is not None}
        if not (everything or status):
            allowed["active"] = [True]
        with self._context.reading() as work:
            may_identify, stale = work.user.may(Permission.SEE_IDENTIFIERS), worklist_cache.stale_ids(work.rows)
            if (trials := work.user.visible_trials) is not None:
                allowed["protocol_id"] = [each for each in trials if protocol_id in (None, each)]
            lines = counted_to(len(stale), worklist_lines(work.rows, stale), tr("Assessing as of today"), progress)
            fresh = {line.row.attempt_id: line for line in lines}
            headings, words = [line.heading for line in fresh.values()], folded(search).split()
            matching = worklist_cache.matching(work.rows, headings, allowed, words, search_identities=may_identify)
            shown = matching[offset : offset + limit]
            texts = worklist_cache.contents(work.rows, shown)
            rows = [fresh[each].row if each in fresh else read_cached(CACHED_ROW, each, texts[each]) for each in shown]
            return WorklistRows(tuple(rows if may_identify else _anonymous(work.rows, rows)), len(matching))

    def outdated(self) -> int:
        """How many attempts are stale. Each morning all the open ones are."""
        with self._context.reading() as work:
            return len(worklist_cache.stale_ids(work.rows))


def worklist_lines(rows: Transaction, attempt_ids: Sequence[int]) -> Iterator[WorklistLine]:
    """From the record itself, as of today."""
    for start in range(0, len(attempt_ids), BATCH):
        attempts = rows.all(AttemptRow, id=attempt_ids[start : start + BATCH])
        people = {attempt.person_id for attempt in attempts}
        identities = {identity.person_id: identity for identity in rows.all(IdentityRow, person_id=people)}
        threads = threads_of(rows, [attempt.id for attempt in attempts])
        for dossier in load_dossiers(rows, attempts, unread="none"):
            row = _bare_row(dossier, identities.get(dossier.attempt.person_id))
            try:
                row = _assessed(row, dossier, rows.now.date())
            except UNASSESSABLE:
                row = replace(row, blocks=(unassessable_text(),), open_flags=1)
            if not dossier.voiding and (asked := sum(each.awaits_answer for each in threads[row.attempt_id])):
                waiting = msgn("{count} query to answer", "{count} queries to answer", asked)
                blocks = (*row.blocks, waiting) if row.open_flags else (waiting, *row.blocks)  # A flag is graver.
                row = replace(row, blocks=blocks, queries_to_answer=asked)
            yield WorklistLine(row, _heading(row), _is_settled(dossier, rows))


def _heading(row: WorklistRow) -> Heading:
    is_active = row.status is AttemptStatus.OPEN or row.open_flags > 0 or row.queries_to_answer > 0
    return Heading(
        # This text sorts active rows first, then by deadline, and then the newest first.
        position=f"{int(not is_active)} {row.next_date or date.max} {_HIGHEST_ID - row.attempt_id:010}",
        attempt_id=row.attempt_id,
        active=is_active,
        protocol_id=row.protocol_id,
        status=row.status,
        stage=row.stage.key,
        verdict=row.verdict,
        number_text=folded(row.number),
        identity_text=folded(f"{row.name} {row.hospital_number}"),
    )


def _is_settled(dossier: Dossier, rows: Transaction) -> bool:
    """Whether nothing but a new entry about this person can change what the worklist and the log say of the attempt.

    While any of the person's attempts is open, an amendment can. The log's age grows until a consent or a closure
    fixes its day. And entries that were recorded "in the future", by a wrong clock, have yet to come into view.
    """
    has_ended = all(each.status is not AttemptStatus.OPEN for each in (dossier, *dossier.others))
    is_age_fixed = bool(dossier.closure or dossier.journey.consents)
    return has_ended and is_age_fixed and all(entry.recorded_at <= rows.now for entry in dossier.entries)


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
        stage=dossier.journey.current_stage,
        checkpoint=dossier.checkpoint,
        checkpoint_label=dossier.pathway.label(dossier.checkpoint),
    )


def _assessed(row: WorklistRow, dossier: Dossier, today: date) -> WorklistRow:
    waiting = open_doubts(dossier, today)
    gravest = standing_of(waiting)
    flags = [] if dossier.voiding else dossier.open_flags
    doubts = dict.fromkeys(_headed(doubt.kind.message, doubt.finding) for doubt in waiting)
    row = replace(
        row,
        blocks=(*doubts, *(kind.message for kind in FlagKind if any(flag.kind == kind for flag in flags))),
        open_flags=len(flags) + len(doubts),
        standing=None if gravest is DecisionStanding.STANDS else gravest,
    )
    if closure := dossier.closure:
        left = _headed(ClosureKind(closure.kind).message, reason_wording(closure.code, closure.wording))
        row = replace(row, blocks=(*row.blocks, left))
    if dossier.status is not AttemptStatus.OPEN:
        return row
    assessment = dossier.assessment(dossier.checkpoint, today)
    # Of several things that are due on one day, the first to be listed is shown.
    deadlines = list(_deadlines(dossier, assessment))
    if row.standing:
        deadlines.append(_Due(today, msg("Investigator to answer")))
    due = min(deadlines, key=lambda each: each.day, default=None)
    return replace(
        row,
        verdict=assessment.verdict,
        verdict_apart_from_consent=assessment.verdict_apart_from_consent,
        statuses={result.code: result.status for result in assessment.criteria},
        next_date=due.day if due else None,
        next_event=due.event if due else None,
        blocks=(*row.blocks, *_blocks(dossier, assessment)),
    )


def _headed(kind: Message, detail: Message) -> Message:
    return msg("{kind}: {detail}", kind=kind, detail=detail)


def _deadlines(dossier: Dossier, assessment: Assessment) -> Iterator[_Due]:
    today = assessment.case.as_of
    for milestone in dossier.journey.milestones.values():
        if milestone.planned:
            label = dossier.pathway.label(milestone.name)
            overdue = msg("{milestone}: confirm or move", milestone=label)
            yield _Due(milestone.date.first, overdue if milestone.is_overdue(today) else label)
    for row in assessment.case.medications:
        if row.planned and (last := row.stop or row.start):
            overdue = msg("Confirm the last dose of {drug}", drug=row.name)
            yield _Due(last.first, overdue if last.last < today else msg("Last dose of {drug}", drug=row.name))
    for result in assessment.criteria:
        if result.clears_on and result.clears_on >= today:
            yield _Due(result.clears_on, msg("{code} clears", code=result.code))
    for expiry in expiries(assessment):
        if expiry.last_day >= today:
            yield _Due(expiry.last_day, msg("{label} expires", label=expiry.label))


def _blocks(dossier: Dossier, assessment: Assessment) -> Iterator[Message]:
    signed = dossier.outcome_in_force
    if signed and not signed.goes_on:
        yield msg("Signed: {outcome}", outcome=signed.message)
    is_at_screening = dossier.checkpoint == SCREENING
    is_uncleared = not is_at_screening and not dossier.is_cleared(SCREENING)
    if is_uncleared:
        yield msg("Screening is not signed as eligible")
    if dossier.awaits_enrollment:
        yield msg("Enrollment to record")
    for status in VERDICT_OF_STATUS:
        results = (each for each in assessment.criteria if each.status is status)
        yield from (joined("space", [each.code, data_text(each.criterion.title)]) for each in results)
    # Screening can be signed while a washout is still running. A procedure cannot.
    can_be_signed = assessment.verdict is Verdict.ELIGIBLE or (assessment.verdict is Verdict.WAIT and is_at_screening)
    if can_be_signed and not is_uncleared and not signed:
        yield msg("Ready to sign")


def _anonymous(transaction: Transaction, rows: list[WorklistRow]) -> Iterator[WorklistRow]:
    """The next event is redacted too, because it can quote the name of a drug as someone typed it."""
    by_person = redactors(transaction, {row.person_id for row in rows})
    for row in rows:
        next_event = by_person[row.person_id].message(row.next_event) if row.next_event else None
        yield replace(row, name="", hospital_number="", next_event=next_event)
