"""A trial's logs: a row for each attempt, and the totals, as they stand or as they stood at the end of a past day.

The *pre-screening log* lists everyone who was referred. The *screening log* lists those who consented, and is what the
sponsor gets. Neither names anyone. The *code list*, which stays at the site, says who is behind each number.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from pydantic import PlainSerializer, PlainValidator, TypeAdapter

from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.messages import in_sentence, tr
from criteria.base.statuses import SCREENING, Status, status_message
from criteria.language.nodes import AGE, BIRTH_DATE
from criteria.protocols.pathway import Pathway
from criteria.protocols.protocol import Protocol
from criteria.results.assessment import Assessment
from screener.accounts.context import Context, Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.errors import Refused
from screener.base.progress import Progress, counted, counted_to, unwatched
from screener.queries.views import ClosureView, DecisionView, closure_view, decision_view
from screener.record.dossier import UNASSESSABLE, Dossier
from screener.record.dossiers import BATCH, find_attempt, load_dossiers
from screener.record.history import SEX
from screener.record.journey import PRE_SCREENING, Consent, Journey, Milestone, Stage
from screener.record.redaction import Redactor, redactors
from screener.record.standing import doubts_by_decision
from screener.record.terms import Disposition, EntryKind, Outcome
from screener.site import settings
from screener.site.versions import versions_of
from screener.store import worklist_cache
from screener.store.damage import read_cached
from screener.store.rows import AttemptRow, EntryRow, IdentityRow, SnapshotRow
from screener.store.transaction import Transaction

# All the rows of a log share the trial's pathway. So the cache leaves it out, and it is handed in when a row is read.
_SharedPathway = Annotated[Pathway, PlainValidator(lambda _, info: info.context), PlainSerializer(lambda _: None)]


class Failure(NamedTuple):
    """A criterion that the candidate failed, in the protocol's words of the time."""

    code: str
    kind: str
    title: str
    wording: str

    @property
    def status(self) -> str:
        """Such as "not met". Without it, the wording of an inclusion would read as if the candidate had met it."""
        return str(in_sentence(status_message(Status.FAIL, self.kind)))


@dataclass(frozen=True)
class LogRow:
    """One attempt. It holds no identifier: the typed parts, which are consent versions and notes, are redacted."""

    attempt_id: int
    person_id: int
    number: str
    serial: int  # The numeric part of `number`, for sorting.
    attempt: int
    protocol_id: str
    protocol_version: str
    opened_on: date
    age: str
    sex: str  # A key, such as `female`.
    standing: Disposition
    pathway: _SharedPathway
    consents: tuple[Consent, ...]
    milestones: Mapping[str, Milestone]
    enrolled_on: date | None
    decisions: tuple[DecisionView, ...]  # The last one at each checkpoint that has any.
    is_assessable: bool  # If not, neither the age nor how those decisions stand is known.
    closure: ClosureView | None
    failed: tuple[Failure, ...]  # As frozen on closing, with the primary reason first; or on signing as not eligible.

    @cached_property
    def journey(self) -> Journey:
        return Journey(self.pathway, self.consents, self.milestones, self.enrolled_on)

    @property
    def stage(self) -> Stage:
        return self.journey.current_stage

    @property
    def screening_decision(self) -> DecisionView | None:
        return next((each for each in self.decisions if each.checkpoint == SCREENING), None)


_CACHED = TypeAdapter(LogRow)


@dataclass(frozen=True)
class CodeRow:
    """Who is behind a number."""

    row: LogRow
    name: str
    hospital_number: str
    born: PartialDate | None


@dataclass(frozen=True)
class Totals:
    """`referred`, `screened` and `enrolled` are counted apart from their parts, so that adding up is a real check."""

    referred: int
    in_pre_screening: int
    pre_screen_losses: int
    screened: int
    in_screening: int
    failed: int
    enrolled: int
    under_way: int
    discontinued: int
    completed: int  # They have had the pathway's last step.


@dataclass(frozen=True)
class TrialLog:
    protocol_id: str
    trial: str
    pathway: Pathway
    site: str
    day: date
    is_final: bool  # The day is over, so this log will never change.
    everyone: tuple[LogRow, ...]

    @cached_property
    def referrals(self) -> tuple[LogRow, ...]:
        """The pre-screening log."""
        return tuple(row for row in self.everyone if row.standing is not Disposition.VOIDED)

    @cached_property
    def screened(self) -> tuple[LogRow, ...]:
        """The screening log."""
        return tuple(row for row in self.referrals if row.consents)

    @cached_property
    def voided(self) -> tuple[LogRow, ...]:
        return tuple(row for row in self.everyone if row.standing is Disposition.VOIDED)

    @cached_property
    def gone_on_without_consent(self) -> tuple[LogRow, ...]:
        """These are missing from the screening log although they had a procedure, so that log has to mention them."""
        return tuple(row for row in self.referrals if not row.consents and row.stage != PRE_SCREENING)

    @cached_property
    def totals(self) -> Totals:
        count = Counter(row.standing for row in self.referrals)
        return Totals(
            referred=len(self.referrals),
            in_pre_screening=count[Disposition.IN_PRE_SCREENING],
            pre_screen_losses=count[Disposition.PRE_SCREEN_LOSS],
            screened=len(self.screened),
            in_screening=count[Disposition.IN_SCREENING],
            failed=count[Disposition.SCREEN_FAILURE],
            enrolled=sum(row.journey.is_enrolled for row in self.screened),
            under_way=count[Disposition.UNDER_WAY],
            discontinued=count[Disposition.DISCONTINUED],
            completed=count[Disposition.COMPLETED],
        )


class Log(WorkspacePart):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._last_read: dict[Pathway, dict[str, LogRow]] = {}

    def of_trial(
        self, protocol_id: str, cut_off: date | None = None, progress: Progress = unwatched, *, from_cache: bool = False
    ) -> TrialLog:
        """With a cut-off, it has what was recorded by the end of that day, whenever it is said to have happened."""
        with self._context.reading() as work:
            protocol, moment = settings.active_protocol(work.rows, protocol_id), _end_of(cut_off, work)
            return TrialLog(
                protocol_id=protocol.id,
                trial=protocol.short_title,
                pathway=_pathway(work.rows, protocol.id, moment),
                site=settings.setting(work.rows, settings.SITE_NAME),
                day=cut_off or work.today,
                is_final=cut_off is not None and cut_off < work.today,
                everyone=self.rows(protocol.id, cut_off=moment, progress=progress, from_cache=from_cache),
            )

    def rows(
        self,
        protocol_id: str | None = None,
        *,
        cut_off: datetime | None = None,
        progress: Progress = unwatched,
        from_cache: bool = False,
    ) -> tuple[LogRow, ...]:
        """Every attempt by trial and number, voided ones included, as it had been recorded by `cut_off`.

        `from_cache` is for the screen, and is many times faster unless there is a cut-off. The audit chain does not
        cover the cache, so what is made for a sponsor is worked out from the record itself.
        """
        with self._context.reading() as work:
            step, found = tr("Reading the log"), list[LogRow]()
            if protocol_id:
                work.require_trial(protocol_id)
            if protocol_id and from_cache and cut_off is None:
                found += self._cached_rows(work.rows, protocol_id, progress)
                attempts = work.rows.all(AttemptRow, id=worklist_cache.stale_ids(work.rows, protocol_id))
            else:
                attempts = [
                    attempt
                    for attempt in work.rows.all(AttemptRow, **({"protocol_id": protocol_id} if protocol_id else {}))
                    if work.user.sees(attempt.protocol_id) and (cut_off is None or attempt.recorded_at <= cut_off)
                ]
            found += counted_to(len(attempts), _log_rows(work.rows, attempts, cut_off), step, progress)
            return tuple(sorted(found, key=lambda row: (row.protocol_id, row.serial, row.attempt)))

    def code_list(self, log: TrialLog) -> tuple[CodeRow, ...]:
        """Each person in that log, with their latest attempt. The names are today's, so an erased one stays erased."""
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
        """Each version of the protocol that the site had stored by then, oldest first."""
        with self._context.reading() as work:
            active = settings.active_protocol(work.rows, protocol_id)
            work.require_trial(protocol_id)
            stored = versions_of(work.rows, protocol_id, cut_off=_end_of(cut_off, work)).stored
            return tuple(each.protocol for each in stored) or (active,)

    def redactor(self, attempt_id: int) -> Redactor:
        """It takes this candidate's identifiers out of typed text that is about to leave the site."""
        with self._context.reading() as work:
            person_id = find_attempt(work, attempt_id).person_id
            return redactors(work.rows, [person_id])[person_id]

    def _cached_rows(self, rows: Transaction, protocol_id: str, progress: Progress) -> list[LogRow]:
        """The page reads its log again after every change. A row whose text is as last time need not be built again."""
        pathway, lines = _pathway(rows, protocol_id, None), worklist_cache.log_lines(rows, protocol_id)
        known = self._last_read.get(pathway, {})
        found = {
            text: known.get(text) or read_cached(_CACHED, attempt_id, text, pathway)
            for attempt_id, text in counted(lines.items(), tr("Reading the log"), progress)
        }
        self._last_read = {pathway: found}
        return list(found.values())


def cached_lines(rows: Transaction, attempts: Sequence[AttemptRow]) -> dict[int, dict[str, Any]]:
    """By attempt, today's row in the form that the cache keeps."""
    return {row.attempt_id: _CACHED.dump_python(row, mode="json") for row in _log_rows(rows, attempts, None)}


def _pathway(rows: Transaction, protocol_id: str, moment: datetime | None) -> Pathway:
    """An amendment may relabel or insert steps but not remove them, so the version in force has every attempt's."""
    versions = versions_of(rows, protocol_id, cut_off=moment)
    return (versions.at(moment or rows.now) if versions.stored else settings.active_protocol(rows, protocol_id)).pathway


def _log_rows(rows: Transaction, attempts: Sequence[AttemptRow], cut_off: datetime | None) -> Iterator[LogRow]:
    """From the record itself."""
    day = min(rows.now, cut_off or rows.now).date()
    pathways = {trial: _pathway(rows, trial, cut_off) for trial in {attempt.protocol_id for attempt in attempts}}
    keys = {EntryKind.ENROLLMENT, BIRTH_DATE, AGE, SEX}.union(*(each.milestones for each in pathways.values()))
    for start in range(0, len(attempts), BATCH):
        batch = attempts[start : start + BATCH]
        by_person = redactors(rows, {attempt.person_id for attempt in batch})
        # A few entries are enough for most rows. Only how a signed yes stands depends on all of them.
        outlines = list(load_dossiers(rows, batch, cut_off=cut_off, only_keys=keys))
        signed = [each.attempt for each in outlines if any(Outcome(row.outcome).goes_on for row in each.decisions)]
        whole = {each.attempt.id: each for each in load_dossiers(rows, signed, cut_off=cut_off, unread="none")}
        for attempt, outline in zip(batch, outlines, strict=True):
            pathway, redact = pathways[attempt.protocol_id], by_person[attempt.person_id]
            yield _log_row(rows, outline, whole.get(attempt.id, outline), pathway, day, redact)


def _log_row(
    rows: Transaction, dossier: Dossier, whole: Dossier, pathway: Pathway, day: date, redact: Redactor
) -> LogRow:
    attempt, journey, decision = dossier.attempt, dossier.journey, dossier.latest_decision(SCREENING)
    closure = closure_view(dossier.closure) if dossier.closure else None
    try:
        person, doubts = _without_criteria(dossier, day), doubts_by_decision(whole, day)
        age, sex, is_assessable = person.age, person.sex, True
    except UNASSESSABLE:
        age, sex, doubts, is_assessable = "", "", {}, False
    decisions = filter(None, map(dossier.latest_decision, pathway.checkpoints))
    return LogRow(
        attempt_id=attempt.id,
        person_id=attempt.person_id,
        number=attempt.number,
        serial=attempt.serial,
        attempt=attempt.ordinal,
        protocol_id=attempt.protocol_id,
        protocol_version=(dossier.as_when(decision) if decision else dossier).protocol.version,
        opened_on=attempt.opened_on,
        age=age,
        sex=sex,
        standing=journey.disposition(dossier.status),
        pathway=pathway,
        consents=tuple(replace(each, form_version=redact(each.form_version)) for each in journey.consents),
        milestones=journey.milestones,
        enrolled_on=journey.enrolled_on,
        decisions=tuple(decision_view(dossier, each, doubts).redacted(redact) for each in decisions),
        is_assessable=is_assessable,
        closure=replace(closure, note=redact(closure.note)) if closure else None,
        failed=_failed(rows, dossier, closure),
    )


def _without_criteria(dossier: Dossier, day: date) -> Assessment:
    """An assessment that decides nothing, but gives the age and sex as the criteria would take them."""
    # Age is taken on the day of consent. Someone who left without consenting would otherwise go on ageing in the log.
    as_of = dossier.closure.closed_on if dossier.closure and not dossier.journey.consents else day
    case = dossier.unjudged_case(SCREENING, day)
    return Assessment(replace(case, dates={SCREENING: PartialDate.on(as_of), **case.dates}), dossier.windows, ())


def _failed(rows: Transaction, dossier: Dossier, closure: ClosureView | None) -> tuple[Failure, ...]:
    decision = dossier.latest_decision(SCREENING)
    if closure:
        # A closed attempt keeps the version of the protocol that it was closed under, so this is the wording of then.
        criteria = dossier.protocol.criteria
        failed = (criteria[each.code] for each in (closure.reason, *closure.other_failed) if each.code in criteria)
        return tuple(Failure(each.code, each.kind, each.title, each.wording) for each in failed)
    if decision is None or Outcome(decision.outcome).goes_on or not dossier.is_in_force(decision):
        return ()
    (frozen,) = rows.all(SnapshotRow, id=decision.snapshot_id)
    lines = (line for line in frozen.content["snapshot"]["criteria"] if line["status"] == Status.FAIL)
    return tuple(Failure(*(line[name] for name in Failure._fields)) for line in lines)


def _births(work: Work, log: TrialLog) -> dict[int, PartialDate]:
    """By person, the date of birth as it stands today in the last of their attempts that has one."""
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
