"""Ready for a visit: what a monitor would find in one trial's records, so that the site can put it right first.

It covers everyone who consented, had a step or was signed as eligible, whether or not their attempt has ended. Of other
referrals it lists only the open queries, and a voided attempt is left out altogether. Typed text is redacted for every
reader, because the list is printed and handed to the monitor.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from typing import NamedTuple

from criteria.base.date_text import read_date
from criteria.base.messages import Message, in_sentence, joined, listed, msg, tr
from criteria.base.statuses import CONSENT, SCREENING, Status
from screener.accounts.context import Context, WorkspacePart
from screener.accounts.roles import Permission
from screener.base.labelled import Labelled
from screener.base.progress import Progress, counted_to, unwatched
from screener.queries.monitoring import ENTRY_KEY, QUERY_KEY
from screener.record.deciding import deciding_values, lacks_source
from screener.record.deviations import before_consent
from screener.record.documents import SourceDocument, documents_of_people
from screener.record.dossier import UNASSESSABLE, Dossier, is_yes, unassessable_text
from screener.record.dossiers import BATCH, load_dossiers
from screener.record.failures import fails, failures_at
from screener.record.monitoring import MonitorsWork, monitors_work
from screener.record.redaction import Redactor, redactors
from screener.record.standing import doubts_by_decision
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, Outcome, QueryStep
from screener.record.wording import value_subject
from screener.site import settings
from screener.store.audit_search import last_ids_by_person
from screener.store.rows import AttemptRow, IdentityRow, ProtocolRow, SettingRow
from screener.store.transaction import Transaction


class GapKind(Labelled):
    """In the order in which they are listed, the gravest first."""

    UNASSESSABLE = "unassessable", msg("Cannot be assessed")
    LATE_CONSENT = "late_consent", msg("Consent after a procedure")
    DOES_NOT_STAND = "does_not_stand", msg("Decisions that do not stand")
    UNSIGNED_FAILURE = "unsigned_failure", msg("Unsigned failures")
    OPEN_QUERY = "open_query", msg("Open queries")
    NO_SOURCE = "no_source", msg("Deciding values with no source")


class Gap(NamedTuple):
    """One thing that a monitor would find. `checkpoint` and `key` say where on the candidate's page it is."""

    kind: GapKind
    attempt: AttemptRow
    text: Message
    checkpoint: str
    key: str = ""


@dataclass(frozen=True)
class TrialReadiness:
    protocol_id: str
    trial: str
    day: date
    gaps: tuple[Gap, ...]
    counts: Counter[GapKind]
    candidates: int
    deciding: int  # How many values decide anything for those candidates.
    checked: int  # How many of these a monitor has checked.
    names: dict[int, str]  # By person. It is empty for a user who may not see them.


class _AttemptGaps(NamedTuple):
    gaps: Sequence[Gap] = ()
    is_covered: bool = False
    deciding: int = 0
    checked: int = 0


class Readiness(WorkspacePart):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # By attempt: what it was worked out from, and what was found. One edit then costs the work of one candidate.
        self._known: dict[int, tuple[object, _AttemptGaps]] = {}

    def of_trial(self, protocol_id: str, progress: Progress = unwatched) -> TrialReadiness:
        with self._context.reading() as work:
            work.require_trial(protocol_id)
            rows, protocol = work.rows, settings.active_protocol(work.rows, protocol_id)
            attempts = sorted(rows.all(AttemptRow, protocol_id=protocol.id), key=lambda row: (row.serial, row.ordinal))
            site = work.today, rows.highest(SettingRow, "id"), rows.highest(ProtocolRow, "id")
            last = last_ids_by_person(rows)
            basis = {each.id: (site, last[each.person_id]) for each in attempts}
            stale = [each for each in attempts if self._known.get(each.id, [None])[0] != basis[each.id]]
            fresh = _gaps_by_attempt(rows, stale, protocol.pathway.milestones)
            for attempt_id, each in counted_to(len(stale), fresh, tr("Going through the candidates"), progress):
                self._known[attempt_id] = basis[attempt_id], each
            found = [self._known[each.id][1] for each in attempts]
            gaps = [gap for each in found for gap in each.gaps]
            people = {gap.attempt.person_id for gap in gaps} if work.user.may(Permission.SEE_IDENTIFIERS) else set()
            return TrialReadiness(
                protocol_id=protocol.id,
                trial=protocol.short_title,
                day=work.today,
                gaps=tuple(gap for kind in GapKind for gap in gaps if gap.kind is kind),
                counts=Counter(gap.kind for gap in gaps),
                candidates=sum(each.is_covered for each in found),
                deciding=sum(each.deciding for each in found),
                checked=sum(each.checked for each in found),
                names={row.person_id: row.name for row in rows.all(IdentityRow) if row.person_id in people},
            )


def _gaps_by_attempt(
    rows: Transaction, attempts: Sequence[AttemptRow], steps: Sequence[str]
) -> Iterator[tuple[int, _AttemptGaps]]:
    for start in range(0, len(attempts), BATCH):
        batch = attempts[start : start + BATCH]
        done = monitors_work(rows, [each.id for each in batch])
        # Most attempts at a large site are only referrals, and their dates are enough to tell.
        wanted = []
        for outline in load_dossiers(rows, batch, only_keys=steps):
            if not outline.voiding and (_is_covered(outline) or done[outline.attempt.id].threads):
                wanted.append(outline.attempt)
            else:
                yield outline.attempt.id, _AttemptGaps()
        people = {each.person_id for each in wanted}
        documents, by_person = documents_of_people(rows, people), redactors(rows, people)
        for dossier in load_dossiers(rows, wanted):
            attempt = dossier.attempt
            yield (
                attempt.id,
                _gaps_of(rows, dossier, done[attempt.id], documents[attempt.person_id], by_person[attempt.person_id]),
            )


def _is_covered(dossier: Dossier) -> bool:
    journey = dossier.journey
    return any(map(journey.took_place, journey.milestones)) or any(map(is_yes, dossier.decisions))


def _gaps_of(
    rows: Transaction, dossier: Dossier, done: MonitorsWork, documents: dict[int, SourceDocument], redact: Redactor
) -> _AttemptGaps:
    attempt, today, gaps = dossier.attempt, rows.now.date(), list(_open_queries(dossier, done, redact))
    if not _is_covered(dossier):
        return _AttemptGaps(gaps)
    gaps += [Gap(GapKind.LATE_CONSENT, attempt, text, SCREENING, CONSENT) for text in _late_consent(dossier)]
    try:
        deciding = deciding_values(rows, dossier, today)
        gaps += [*_not_standing(dossier, today), *_unsigned_failures(dossier, today)]
    except UNASSESSABLE:
        return _AttemptGaps([*gaps, Gap(GapKind.UNASSESSABLE, attempt, unassessable_text(), SCREENING)], True)
    for entry in dossier.current:
        if (decides := deciding.get(entry.id)) and lacks_source(entry, documents):
            subject = value_subject(dossier.protocol, entry)
            subject = redact.message(subject) if entry.kind == EntryKind.MEDICATION else subject
            day, codes = read_date(entry.happened_on), joined("comma", decides.codes)
            text = msg("{subject} ({day}) decides {codes}", subject=subject, day=day, codes=codes)
            # The form asks for a new value in place of one that has expired, and is locked once the attempt is closed.
            key = entry.key if decides.is_today and not dossier.closure else f"{ENTRY_KEY}{entry.id}"
            gaps.append(Gap(GapKind.NO_SOURCE, attempt, text, dossier.checkpoint, key))
    return _AttemptGaps(gaps, True, len(deciding), sum(done.is_checked(dossier, each) for each in deciding))


def _open_queries(dossier: Dossier, done: MonitorsWork, redact: Redactor) -> Iterator[Gap]:
    for thread in (each for each in done.threads if each.is_open):
        subject, words = redact.message(thread.subject(dossier)), redact(thread.last_words)
        if thread.last_step is QueryStep.ANSWERED:
            text = msg("{subject}, for the monitor to close: {text}", subject=subject, text=words)
        else:
            text = msg("{subject}, for the site to answer: {text}", subject=subject, text=words)
        yield Gap(GapKind.OPEN_QUERY, dossier.attempt, text, dossier.checkpoint, f"{QUERY_KEY}{thread.query.id}")


def _not_standing(dossier: Dossier, today: date) -> Iterator[Gap]:
    """A note from an investigator changes no evidence, so the decision is still listed, and said to have one.

    Closing the attempt is the right response to a bar, and leaves nothing to find. A contradiction outlasts it.
    """
    grave = [FlagKind.CONTRADICTED, *([] if dossier.closure else [FlagKind.BARRED_SINCE])]
    doubts = doubts_by_decision(dossier, today)
    for decision in dossier.latest_decisions():
        against: list[Message] = []
        if dossier.awaits_new_signature(decision):
            against.append(msg("Superseded by a correction, and not signed again"))
        elif dossier.corrections_of(decision):
            against.append(msg("Superseded by a correction, answered with a note"))
        for doubt in (each for each in doubts.get(decision.id, ()) if each.kind in grave):
            why = msg("{kind}: {finding}", kind=doubt.kind.message, finding=doubt.finding)
            against.append(msg("{doubt}, answered with a note", doubt=why) if doubt.answer else why)
        if against:
            text = msg(
                "{step} was signed “{outcome}” on {day}. {against}",
                step=dossier.pathway.label(decision.checkpoint),
                outcome=Outcome(decision.outcome).message,
                day=decision.signed_on,
                against=joined("semicolon", dict.fromkeys(against)),
            )
            yield Gap(GapKind.DOES_NOT_STAND, dossier.attempt, text, decision.checkpoint)


def _late_consent(dossier: Dossier) -> Iterator[Message]:
    yield from (each.message for each in before_consent(dossier))
    journey = dossier.journey
    for name in filter(journey.took_place, dossier.pathway.checkpoints if journey.consents else ()):
        step, day = dossier.pathway.label(name), journey.milestones[name].date
        if day.first < journey.consents[0].date.first <= day.last:
            yield msg("{step} is dated only {day}, so it may have come before consent.", step=step, day=day)


def _unsigned_failures(dossier: Dossier, today: date) -> Iterator[Gap]:
    """A criterion failed, and no investigator has signed a no. Leaving for any other reason needs no signature.

    A hold answers only for what had failed when it was signed, since it is often signed to wait for a result.
    """
    answered: set[str] = set()
    for no in (each for each in dossier.latest_decisions() if not is_yes(each)):
        if no.outcome != Outcome.HOLD:
            return
        answered.update(
            each.code for each in dossier.before(no).assessment(no.checkpoint, no.as_of).criteria if fails(each)
        )

    def unanswered(codes: Iterable[str]) -> Message:
        """Each code is reported once."""
        new = [code for code in codes if code not in answered]
        answered.update(new)
        return listed(new)

    gap, here = partial(Gap, GapKind.UNSIGNED_FAILURE, dossier.attempt), dossier.checkpoint
    for name in dossier.pathway.checkpoints:
        decision, day = dossier.latest_decision(name), dossier.journey.went_on_from(name)
        # A step is held to the version of its own day. What is wrong with a yes is listed with that decision.
        if day and name in (version := dossier.versions.on(day)).checkpoints and not (decision and is_yes(decision)):
            results = dossier.under(version).assessment(name, day).criteria
            if codes := unanswered(each.code for each in results if each.status is Status.FAIL):
                step = in_sentence(dossier.pathway.label(name))
                yield gap(
                    msg("Failed {codes} at {step} and went on, with no decision signed", codes=codes, step=step), name
                )
    if closure := dossier.closure:
        reasons = (closure.code, *(each["code"] for each in closure.other_failed))
        if codes := unanswered(code for code in reasons if code in dossier.protocol.criteria):
            day = closure.closed_on
            yield gap(msg("Closed on {day} having failed {codes}, with no decision signed", day=day, codes=codes), here)
    elif dossier.status is AttemptStatus.OPEN:
        # Once screening has a yes, a failure of its criteria is listed as what the record holds against that yes.
        for name in dict.fromkeys([here] if dossier.is_cleared(SCREENING) else [SCREENING, here]):
            failed = failures_at(dossier, name, today)
            if codes := unanswered(code for code, each in failed.items() if each[code].status is Status.FAIL):
                step = in_sentence(dossier.pathway.label(name))
                yield gap(msg("Fails {codes} at {step}, with no decision signed", codes=codes, step=step), name)
