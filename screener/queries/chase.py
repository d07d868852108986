"""The chase list: what is outstanding across all open candidates, soonest first."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from criteria.base.dates import show_day
from criteria.base.messages import capitalized, in_sentence, listed, tr
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED, MILESTONES, Status, Verdict, milestone_label
from criteria.cases.case import Case
from criteria.evaluation.chart import Chart
from criteria.evaluation.findings import Need, Why
from criteria.results.assessment import Assessment
from criteria.results.planner import Expiry, expiries, plan
from criteria.results.timeline import is_actual, washout_state
from criteria.wording.needs import need_text
from criteria.wording.phrases import count_of
from screener.accounts.context import Context, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.progress import Progress, counted_to, unwatched
from screener.queries.views import doubt_flags
from screener.queries.worklist import Worklist, WorklistRow
from screener.record.dossier import UNASSESSABLE, Dossier, unassessable_text
from screener.record.dossiers import load_dossiers
from screener.record.journey import PROCEDURES
from screener.record.redaction import Redactor, redactors
from screener.record.standing import open_doubts
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, Outcome
from screener.store.rows import AttemptRow

# What is outstanding for one candidate, and by when.

NOTICE = timedelta(days=7)
MOST_ROWS_OF_A_KIND = 3
MOST_NAMED_IN_A_ROW = 6


class ChaseKind(StrEnum):
    """In the order in which a candidate's rows of one day are listed."""

    SIGN_AGAIN = "sign_again"
    CONFIRM = "confirm"
    WASHOUT = "washout"
    PENDING = "pending"
    EXPIRED = "expired"
    MISSING = "missing"
    EXPIRING = "expiring"
    DECIDE = "decide"
    LATER = "later"

    @property
    def label(self) -> str:
        return {
            ChaseKind.SIGN_AGAIN: tr("To sign again"),
            ChaseKind.CONFIRM: tr("To confirm"),
            ChaseKind.WASHOUT: tr("Washout"),
            ChaseKind.PENDING: tr("Pending"),
            ChaseKind.EXPIRED: tr("Expired"),
            ChaseKind.MISSING: tr("Missing"),
            ChaseKind.EXPIRING: tr("Expiring"),
            ChaseKind.DECIDE: tr("To decide"),
            ChaseKind.LATER: tr("Not yet"),
        }[self]


class Deadline(NamedTuple):
    day: date | None = None
    reason: str = ""


@dataclass(frozen=True)
class ChaseItem:
    kind: ChaseKind
    text: str
    key: str  # the field to open; empty if it is about no one field
    deadline: Deadline


def chase_items(assessment: Assessment, signed: Outcome | None) -> list[ChaseItem]:
    """`signed` is the decision that stands at the assessment's checkpoint."""
    case = assessment.case
    chart, procedure = Chart(case, assessment.windows, case.dates), _procedure_deadline(case)
    if signed in (Outcome.NOT_ELIGIBLE, Outcome.DISCONTINUE):
        return [
            ChaseItem(
                ChaseKind.CONFIRM, tr("Signed as “{outcome}”, and not yet closed", outcome=signed.label), "", procedure
            )
        ]
    if assessment.verdict is Verdict.INELIGIBLE:
        # Gathering the rest is wasted work, but a repeat that is under way may still turn the verdict.
        codes = str(listed(result.code for result in assessment.criteria if result.status is Status.FAIL))
        failure = ChaseItem(ChaseKind.DECIDE, tr("Ineligible on {codes}", codes=codes), "", procedure)
        return [*_confirmations(case), *_pending(assessment, chart, procedure), failure]
    expiring = expiries(assessment)
    deadline = _sooner_if_results_expire(expiring, procedure)
    return [
        *_confirmations(case),
        *_washouts(assessment),
        *_pending(assessment, chart, deadline),
        *_missing(assessment, chart, deadline),
        *_expiring(expiring, case.as_of, procedure),
        *_decisions(assessment, signed, deadline),
    ]


def _procedure_deadline(case: Case) -> Deadline:
    """A checkpoint has to be decided by its own procedure; screening, by the first."""
    for name in MILESTONES[MILESTONES.index(case.checkpoint) :]:
        if name in PROCEDURES and name in case.dates:
            return Deadline(case.dates[name].first, milestone_label(name))
    return Deadline()


def _sooner_if_results_expire(expiring: tuple[Expiry, ...], deadline: Deadline) -> Deadline:
    first = next(iter(expiring), None)
    if first and (deadline.day is None or first.last_day < deadline.day):
        return Deadline(first.last_day, tr("Last day for {result}", result=in_sentence(first.label)))
    return deadline


def _confirmations(case: Case) -> Iterator[ChaseItem]:
    for name, day in case.dates.items():
        if name in case.planned and day.last <= case.as_of:
            text = tr("{milestone}: confirm that it took place, or move it", milestone=milestone_label(name))
            yield ChaseItem(ChaseKind.CONFIRM, text, name, Deadline(day.last, tr("Planned date")))
    for row in case.medications:
        if row.planned and row.stop and row.stop.last <= case.as_of:
            text = tr("{drug}: confirm the planned last dose, or move it", drug=capitalized(row.name))
            yield ChaseItem(ChaseKind.CONFIRM, text, MEDICATIONS, Deadline(row.stop.last, tr("Planned last dose")))


def _washouts(assessment: Assessment) -> Iterator[ChaseItem]:
    case = assessment.case
    booked = [name for name in PROCEDURES if name in case.dates and not is_actual(case, name)]
    # A date that has gone by is chased as such: its washouts cannot be told until it is confirmed or moved.
    ahead = [name for name in booked if case.dates[name].last >= case.as_of]
    if not (ahead and case.medications):
        return
    planned = plan(case, assessment.windows)
    for window in planned.washouts:
        if window.in_the_way and window.last_doses and window.milestone in ahead:
            text = tr(
                "{drugs}: {state} of {milestone} on {day} ({code}, {forbidden})",
                state=in_sentence(washout_state(planned, window)),
                drugs=capitalized(listed(dose.drug for dose in window.last_doses)),
                code=window.code,
                forbidden=window.forbids,
                milestone=in_sentence(milestone_label(window.milestone)),
                day=show_day(window.milestone_date),
            )
            last_day = min(dose.day for dose in window.last_doses)
            yield ChaseItem(ChaseKind.WASHOUT, text, MEDICATIONS, Deadline(last_day, tr("Last day allowed")))


def _awaited(assessment: Assessment, chart: Chart) -> dict[str, str]:
    """Results sent for and not back, including repeats of one that counts meanwhile."""
    case, awaited = assessment.case, {}
    for fact in case.protocol.facts_at(case.checkpoint):
        entries = chart.entries(fact)
        last = chart.last_of(entries, entries) if entries else ()
        if last and all(entry.is_pending for entry in last):
            awaited[fact.key] = tr("{result} of {day}", result=fact.label, day=chart.date_of(last[-1]))
    return awaited


def _pending(assessment: Assessment, chart: Chart, deadline: Deadline) -> Iterator[ChaseItem]:
    awaited = _awaited(assessment, chart)
    if len(awaited) > MOST_ROWS_OF_A_KIND:
        yield ChaseItem(ChaseKind.PENDING, "; ".join(awaited.values()), next(iter(awaited)), deadline)
    else:
        yield from (ChaseItem(ChaseKind.PENDING, text, key, deadline) for key, text in awaited.items())


def _missing(assessment: Assessment, chart: Chart, deadline: Deadline) -> Iterator[ChaseItem]:
    case, awaited = assessment.case, _awaited(assessment, chart)
    position = {fact.key: n for n, fact in enumerate(case.protocol.facts_at(case.checkpoint))}
    groups: dict[tuple[ChaseKind, int], dict[str, Need]] = {}
    needs = (
        need for result in assessment.criteria if result.status is Status.MISSING for need in result.evaluation.needs
    )
    for need in sorted(needs, key=lambda need: position.get(need.key, -1 if need.key in MILESTONES else len(position))):
        if need.why not in (Why.LAPSED, Why.ROW_LAPSED) and need.key not in awaited:
            groups.setdefault(_kind_of(need, chart), {}).setdefault(str(need_text(need)), need)
    for (kind, opens), group in groups.items():
        texts = {text: need.key for text, need in group.items()}
        if kind is ChaseKind.LATER:
            text = tr("From {day}: {what}", day=show_day(date.fromordinal(opens)), what=_summary(list(group.values())))
            yield ChaseItem(kind, text, next(iter(texts.values())), deadline)
        elif len(group) > MOST_ROWS_OF_A_KIND:
            yield ChaseItem(kind, _summary(list(group.values())), next(iter(texts.values())), deadline)
        else:
            yield from (ChaseItem(kind, str(capitalized(text)), key, deadline) for text, key in texts.items())


def _kind_of(need: Need, chart: Chart) -> tuple[ChaseKind, int]:
    """With the first day on which it would count, if getting it today would be too soon."""
    period = chart.counting_period(need.fact)[0] if need.fact else need.period
    if period and period.first > chart.case.as_of.toordinal():
        return ChaseKind.LATER, period.first
    # What a later checkpoint asks afresh was never there for it, so it has not expired.
    return (
        ChaseKind.EXPIRED if need.why is Why.EXPIRED and chart.case.checkpoint == "screening" else ChaseKind.MISSING,
        0,
    )


def _summary(needs: list[Need]) -> str:
    """By name while they are few, and otherwise by the sections of the form."""
    sections = {_name(need): tr(need.fact.section) if need.fact else _name(need) for need in needs}
    if len(sections) <= MOST_NAMED_IN_A_ROW:
        return ", ".join(sections)
    counts = Counter(sections.values())
    parts = (
        section if sections.get(section) == section and n == 1 else f"{section} ({n})" for section, n in counts.items()
    )
    return tr("{count} items: {sections}", count=len(sections), sections=", ".join(parts))


def _name(need: Need) -> str:
    if need.fact:
        return need.fact.label
    if need.key in (MEDICATIONS, MEDICATIONS_REVIEWED):
        return tr("Medication details") if need.key == MEDICATIONS else tr("Review of the medication list")
    return tr("{milestone} date", milestone=milestone_label(need.key))


def _expiring(expiring: tuple[Expiry, ...], today: date, procedure: Deadline) -> Iterator[ChaseItem]:
    """Only results that will not last until the procedure."""
    soon = (e for e in expiring if e.last_day <= today + NOTICE and e.last_day < (procedure.day or date.max))
    for last_day, group in groupby(soon, key=lambda expiry: expiry.last_day):
        same = list(group)
        labels = [expiry.label for expiry in same]
        if len(labels) > MOST_NAMED_IN_A_ROW:
            labels[MOST_NAMED_IN_A_ROW - 1 :] = [tr("{count} more", count=len(labels) - MOST_NAMED_IN_A_ROW + 1)]
        yield ChaseItem(ChaseKind.EXPIRING, str(listed(labels)), same[0].key, Deadline(last_day, tr("Its last day")))


def _decisions(assessment: Assessment, signed: Outcome | None, deadline: Deadline) -> Iterator[ChaseItem]:
    checkpoint, verdict = assessment.case.checkpoint, assessment.verdict
    is_complete = verdict is Verdict.ELIGIBLE or (verdict is Verdict.WAIT and checkpoint not in PROCEDURES)
    if reviews := [result for result in assessment.criteria if result.status is Status.REVIEW]:
        names = [f"{r.code} ({r.criterion.title})" if len(reviews) <= MOST_ROWS_OF_A_KIND else r.code for r in reviews]
        yield ChaseItem(ChaseKind.DECIDE, tr("Judgment on {criteria}", criteria=listed(names)), "", deadline)
    elif is_complete and not (signed and signed.goes_on):
        template = "{checkpoint} is on hold, and every criterion passes" if signed else "{checkpoint} is ready to sign"
        yield ChaseItem(ChaseKind.DECIDE, tr(template, checkpoint=milestone_label(checkpoint)), "", deadline)


# The chase list: what is outstanding across all open candidates, soonest first.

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
