"""The chase list: everything that somebody still has to do, across all open candidates, soonest first.

A coordinator "chases" a laboratory for a result or a doctor for a signature. Each `ChaseItem` is one such errand with
the day by which it is needed. That day is the date of the candidate's next procedure, unless a result that is already
on record expires sooner: whatever arrives after that would mean repeating the expired test.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import groupby
from typing import NamedTuple

from criteria.base.messages import Message, capitalized, data_text, in_sentence, joined, listed, msg, msgn, tr, trn
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED, SCREENING, Status, Verdict
from criteria.cases.case import Case
from criteria.evaluation.chart import Chart
from criteria.evaluation.findings import Need, Why
from criteria.results.assessment import Assessment
from criteria.results.planner import Expiry, expiries, plan
from criteria.results.timeline import is_actual
from criteria.wording.needs import need_text
from screener.accounts.context import Context, Work, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.labelled import Labelled
from screener.base.progress import Progress, counted_to, unwatched
from screener.queries.monitoring import QUERY_KEY
from screener.queries.views import criterion_name, distinct_doubts, headed
from screener.queries.worklist import Worklist, WorklistRow
from screener.record.dossier import UNASSESSABLE, Dossier, unassessable_text
from screener.record.dossiers import load_dossiers
from screener.record.monitoring import threads_of
from screener.record.redaction import Redactor, redactors
from screener.record.standing import open_doubts
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, Outcome
from screener.record.wording import flag_message
from screener.store.rows import AttemptRow

# How long before its last day a result is announced as expiring.
NOTICE = timedelta(days=7)
# Beyond these numbers items are summed up, so that one blank referral does not fill the list.
MOST_ROWS_OF_A_KIND = 3
MOST_NAMED_IN_A_ROW = 6


class ChaseKind(Labelled):
    """A candidate's rows for one day are listed in this order."""

    SIGN_AGAIN = "sign_again", msg("To sign again")
    QUERY = "query", msg("Query")
    CONFIRM = "confirm", msg("To confirm")
    WASHOUT = "washout", msg("Washout")
    PENDING = "pending", msg("Pending")
    EXPIRED = "expired", msg("Expired")
    MISSING = "missing", msg("Missing")
    EXPIRING = "expiring", msg("Expiring")
    DECIDE = "decide", msg("To decide")
    LATER = "later", msg("Not yet")


_PLACE_OF_KIND = {kind: place for place, kind in enumerate(ChaseKind)}


class Deadline(NamedTuple):
    day: date | None = None
    reason: Message = data_text("")  # What sets that day.


@dataclass(frozen=True)
class ChaseItem:
    kind: ChaseKind
    text: Message
    deadline: Deadline
    key: str = ""  # The field of the candidate's form to open, if the item is about one.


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
        if days > 0:
            return trn("In {count} day", "In {count} days", days)
        return trn("{count} day ago", "{count} days ago", -days)

    @property
    def order(self) -> tuple[date, str, int]:
        return self.item.deadline.day or date.max, self.candidate.number, _PLACE_OF_KIND[self.item.kind]

    def redacted(self, redact: Redactor) -> "ChaseRow":
        """The text can quote a drug's name as it was typed, and someone may have typed the patient's name there."""
        return replace(self, item=replace(self.item, text=redact.message(self.item.text)))


class Chase(WorkspacePart):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # By attempt: what its items were worked out from, and those items.
        self._known: dict[int, tuple[object, list[ChaseItem]]] = {}

    def rows(self, progress: Progress = unwatched) -> list[ChaseRow]:
        # The worklist knows who is open, flagged or queried, and which trials and names this user may see.
        page = Worklist(self._context).page(limit=sys.maxsize, progress=progress)
        candidates = {row.attempt_id: row for row in page.rows}
        with self._context.reading() as work:
            dossiers = load_dossiers(work.rows, work.rows.all(AttemptRow, id=list(candidates)))
            rows = [
                ChaseRow(candidates[dossier.attempt.id], item, work.today)
                for dossier in counted_to(len(candidates), dossiers, tr("Going through the open candidates"), progress)
                for item in self._items(dossier, work.today)
            ]
            if not work.user.may(Permission.SEE_IDENTIFIERS):
                by_person = redactors(work.rows, {each.person_id for each in page.rows})
                rows = [row.redacted(by_person[row.candidate.person_id]) for row in rows]
            rows += _queries(work, {row.attempt_id: row for row in page.rows if row.queries_to_answer})
        return sorted(rows, key=lambda row: row.order)

    def _items(self, dossier: Dossier, today: date) -> list[ChaseItem]:
        """Items are kept until something that they rest on changes, so one edit costs the work of one candidate."""
        flags = len(dossier.flags), len(dossier.resolutions)
        basis = today, dossier.revision, flags, dossier.status, dossier.protocol.digest
        known_basis, items = self._known.get(dossier.attempt.id, (None, []))
        if known_basis != basis:
            try:
                items = [*_to_sign_again(dossier, today), *_to_gather(dossier, today)]
            except UNASSESSABLE:
                items = [ChaseItem(ChaseKind.CONFIRM, unassessable_text(), Deadline(today))]
            self._known[dossier.attempt.id] = basis, items
        return items


def _queries(work: Work, candidates: dict[int, WorklistRow]) -> Iterator[ChaseRow]:
    """A monitor's query is due at once. Its text is redacted for every reader, since this list is printed."""
    threads, due = threads_of(work.rows, list(candidates)), Deadline(work.today, msg("A monitor is waiting"))
    by_person = redactors(work.rows, {each.person_id for each in candidates.values()})
    for dossier in load_dossiers(work.rows, work.rows.all(AttemptRow, id=list(candidates))):
        attempt, redact = dossier.attempt, by_person[dossier.attempt.person_id]
        for thread in (each for each in threads[attempt.id] if each.awaits_answer):
            subject, question = redact.message(thread.subject(dossier)), redact(thread.last_words)
            text = msg("{subject}: {question}", subject=subject, question=question)
            item = ChaseItem(ChaseKind.QUERY, text, due, f"{QUERY_KEY}{thread.query.id}")
            yield ChaseRow(candidates[attempt.id], item, work.today)


def _to_sign_again(dossier: Dossier, today: date) -> Iterator[ChaseItem]:
    """A signature that the record no longer supports is due today, even if the attempt has ended."""
    due = Deadline(today, msg("A signed decision is in doubt"))
    for doubt in distinct_doubts(open_doubts(dossier, today)):
        yield ChaseItem(ChaseKind.SIGN_AGAIN, headed(doubt.kind, doubt.message), due)
    for row in dossier.open_flags:
        if row.kind == FlagKind.SUPERSEDED:
            yield ChaseItem(ChaseKind.SIGN_AGAIN, flag_message(row), due)


def _to_gather(dossier: Dossier, today: date) -> Iterator[ChaseItem]:
    if dossier.status is not AttemptStatus.OPEN:
        return
    yield from _at_checkpoint(dossier.assessment(dossier.checkpoint, today), dossier.outcome_in_force)
    if dossier.awaits_enrollment:
        condition = dossier.protocol.pathway.enrolled_when
        text = msg("Enrollment, when this holds: {condition}", condition=data_text(condition))
        yield ChaseItem(ChaseKind.CONFIRM, text if condition else msg("Enrollment"), Deadline(), EntryKind.ENROLLMENT)


def _at_checkpoint(assessment: Assessment, signed: Outcome | None) -> list[ChaseItem]:
    """`signed` is the decision that is in force at the assessment's checkpoint."""
    case = assessment.case
    chart, procedure = Chart(case, assessment.windows, case.dates), _procedure_deadline(case)
    if signed in (Outcome.NOT_ELIGIBLE, Outcome.DISCONTINUE):
        text = msg("Signed as “{outcome}”, and not yet closed", outcome=signed.message)
        return [ChaseItem(ChaseKind.CONFIRM, text, procedure)]
    awaited = _awaited(chart)
    if assessment.verdict is Verdict.INELIGIBLE:
        # Gathering the rest would be wasted work, but a repeat test that is under way may still change the verdict.
        codes = listed(result.code for result in assessment.criteria if result.status is Status.FAIL)
        failure = ChaseItem(ChaseKind.DECIDE, msg("Ineligible on {codes}", codes=codes), procedure)
        return [*_confirmations(case), *_pending(awaited, procedure), failure]
    expiring, deadline = expiries(assessment), procedure
    if expiring and expiring[0].last_day < (procedure.day or date.max):
        deadline = Deadline(expiring[0].last_day, msg("Last day for {result}", result=in_sentence(expiring[0].label)))
    return [
        *_confirmations(case),
        *_washouts(assessment),
        *_pending(awaited, deadline),
        *_missing(assessment, chart, awaited, deadline),
        *_expiring(expiring, case.as_of, procedure),
        *_decisions(assessment, signed, deadline),
    ]


def _procedure_deadline(case: Case) -> Deadline:
    """A checkpoint has to be decided before the first procedure, from its own onward, that has a date."""
    pathway = case.protocol.pathway
    for name in pathway.checkpoints[pathway.checkpoints.index(case.checkpoint) :]:
        if name in pathway.procedures and name in case.dates:
            return Deadline(case.dates[name].first, pathway.label(name))
    return Deadline()


def _confirmations(case: Case) -> Iterator[ChaseItem]:
    """A plan never turns into a fact by itself. Once its day has come, somebody has to say what happened."""
    for name, day in case.dates.items():
        if name in case.planned and day.last <= case.as_of:
            label = case.protocol.pathway.label(name)
            text = msg("{milestone}: confirm that it took place, or move it", milestone=label)
            yield ChaseItem(ChaseKind.CONFIRM, text, Deadline(day.last, msg("Planned date")), name)
    for row in case.medications:
        if row.planned and row.stop and row.stop.last <= case.as_of:
            text = msg("{drug}: confirm the planned last dose, or move it", drug=capitalized(row.name))
            yield ChaseItem(ChaseKind.CONFIRM, text, Deadline(row.stop.last, msg("Planned last dose")), MEDICATIONS)


def _washouts(assessment: Assessment) -> Iterator[ChaseItem]:
    """Drugs that have to stop if a booked procedure is to keep its date."""
    case, pathway = assessment.case, assessment.case.protocol.pathway
    booked = [name for name in pathway.procedures if name in case.dates and not is_actual(case, name)]
    # A booking whose day has passed is chased as a confirmation. Its washouts mean nothing until it has a true date.
    ahead = [name for name in booked if case.dates[name].last >= case.as_of]
    if not (ahead and case.medications):
        return
    for window in plan(case, assessment.windows).washouts:
        if window.in_the_way and window.last_doses and window.milestone in ahead:
            values: dict[str, Message | str | date] = {
                "drugs": capitalized(listed(dose.drug for dose in window.last_doses)),
                "milestone": in_sentence(pathway.label(window.milestone)),
                "day": window.milestone_date,
                "code": window.code,
                "forbidden": window.forbids,
            }
            if window.status is Status.WAIT:
                text = msg("{drugs}: in the way of {milestone} on {day} ({code}, {forbidden})", **values)
            else:
                text = msg("{drugs}: may be in the way of {milestone} on {day} ({code}, {forbidden})", **values)
            last_day = min(dose.day for dose in window.last_doses)
            yield ChaseItem(ChaseKind.WASHOUT, text, Deadline(last_day, msg("Last day allowed")), MEDICATIONS)


def _awaited(chart: Chart) -> dict[str, Message]:
    """By fact, the tests whose latest result is still pending, even if an earlier result counts meanwhile."""
    case, awaited = chart.case, {}
    for fact in case.protocol.facts_at(case.checkpoint):
        entries = chart.entries(fact)
        last = chart.last_of(entries, entries) if entries else ()
        if last and all(entry.is_pending for entry in last):
            awaited[fact.key] = msg("{result} of {day}", result=data_text(fact.label), day=chart.date_of(last[-1]))
    return awaited


def _pending(awaited: dict[str, Message], deadline: Deadline) -> list[ChaseItem]:
    if len(awaited) > MOST_ROWS_OF_A_KIND:
        return [ChaseItem(ChaseKind.PENDING, joined("semicolon", awaited.values()), deadline, next(iter(awaited)))]
    return [ChaseItem(ChaseKind.PENDING, text, deadline, key) for key, text in awaited.items()]


def _missing(
    assessment: Assessment, chart: Chart, awaited: dict[str, Message], deadline: Deadline
) -> Iterator[ChaseItem]:
    case, protocol = assessment.case, assessment.case.protocol
    # The order of the form: dates first, then the facts, then the medications.
    place = dict.fromkeys(protocol.pathway.milestones, -1)
    place |= {fact.key: n for n, fact in enumerate(protocol.facts_at(case.checkpoint))}
    needs = [need for each in assessment.criteria if each.status is Status.MISSING for need in each.evaluation.needs]
    groups: dict[tuple[ChaseKind, date | None], dict[Message, Need]] = {}
    for need in sorted(needs, key=lambda need: place.get(need.key, len(place))):
        # Pending results, and plans whose day has passed, have rows of their own.
        if need.why not in (Why.LAPSED, Why.ROW_LAPSED) and need.key not in awaited:
            text = capitalized(need_text(need, protocol.pathway))
            groups.setdefault(_kind_of(need, chart), {}).setdefault(text, need)
    for (kind, first_day), group in groups.items():
        same = list(group.values())
        if first_day:
            text = msg("From {day}: {what}", day=first_day, what=_summary(same, case))
            yield ChaseItem(kind, text, deadline, same[0].key)
        elif len(same) > MOST_ROWS_OF_A_KIND:
            yield ChaseItem(kind, _summary(same, case), deadline, same[0].key)
        else:
            yield from (ChaseItem(kind, text, deadline, need.key) for text, need in group.items())


def _kind_of(need: Need, chart: Chart) -> tuple[ChaseKind, date | None]:
    """If a result obtained today would be too old by the time it is needed, also the first day on which it counts."""
    period = chart.counting_window(need.fact).period if need.fact else need.period
    if period and period.first > chart.case.as_of.toordinal():
        return ChaseKind.LATER, date.fromordinal(period.first)
    # A later checkpoint is meant to ask for fresh results, so calling the old ones "expired" would suggest a lapse.
    has_expired = need.why is Why.EXPIRED and chart.case.checkpoint == SCREENING
    return ChaseKind.EXPIRED if has_expired else ChaseKind.MISSING, None


def _summary(needs: Sequence[Need], case: Case) -> Message:
    """Names each need while they are few. Otherwise it counts the facts in each section of the form."""
    by_key = {need.key: need for need in needs}
    if len(by_key) <= MOST_NAMED_IN_A_ROW:
        return joined("comma", (_name(need, case) for need in by_key.values()))
    counts = Counter(need.fact.section for need in by_key.values() if need.fact)
    parts = dict.fromkeys(
        msg("{section} ({count})", section=data_text(need.fact.section), count=counts[need.fact.section])
        if need.fact
        else _name(need, case)
        for need in by_key.values()
    )
    return msgn("{count} item: {sections}", "{count} items: {sections}", len(by_key), sections=joined("comma", parts))


def _name(need: Need, case: Case) -> Message:
    if need.fact:
        return data_text(need.fact.label)
    if need.key in (MEDICATIONS, MEDICATIONS_REVIEWED):
        return msg("Medication details") if need.key == MEDICATIONS else msg("Review of the medication list")
    return msg("{milestone} date", milestone=case.protocol.pathway.label(need.key))


def _expiring(expiring: Sequence[Expiry], today: date, procedure: Deadline) -> Iterator[ChaseItem]:
    """A result that lasts until the procedure never has to be repeated, so it is left out."""
    soon = (e for e in expiring if e.last_day <= today + NOTICE and e.last_day < (procedure.day or date.max))
    for last_day, group in groupby(soon, key=lambda expiry: expiry.last_day):
        same = list(group)
        labels: list[Message | str] = [expiry.label for expiry in same]
        if len(labels) > MOST_NAMED_IN_A_ROW:
            named = labels[: MOST_NAMED_IN_A_ROW - 1]
            labels = [*named, msgn("{count} more", "{count} more", len(labels) - len(named))]
        yield ChaseItem(ChaseKind.EXPIRING, listed(labels), Deadline(last_day, msg("Its last day")), same[0].key)


def _decisions(assessment: Assessment, signed: Outcome | None, deadline: Deadline) -> Iterator[ChaseItem]:
    case, verdict = assessment.case, assessment.verdict
    # Screening alone may be signed while a washout is still running.
    can_be_signed = verdict is Verdict.ELIGIBLE or (verdict is Verdict.WAIT and case.checkpoint == SCREENING)
    if reviews := [result.criterion for result in assessment.criteria if result.status is Status.REVIEW]:
        has_room = len(reviews) <= MOST_ROWS_OF_A_KIND
        names = listed(criterion_name(each) if has_room else each.code for each in reviews)
        yield ChaseItem(ChaseKind.DECIDE, msg("Judgment on {criteria}", criteria=names), deadline)
    elif can_be_signed and not (signed and signed.goes_on):
        label = case.protocol.pathway.label(case.checkpoint)
        on_hold = msg("{checkpoint} is on hold, and every criterion passes", checkpoint=label)
        text = on_hold if signed else msg("{checkpoint} is ready to sign", checkpoint=label)
        yield ChaseItem(ChaseKind.DECIDE, text, deadline)
