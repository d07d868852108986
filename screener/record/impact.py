"""Which candidates a change to the protocol makes a difference to.

Before a site activates an amendment, it is shown whose verdict would change, and who failed in the past but might pass
now. Before it settles how an ambiguous criterion is read, it is shown for whom the readings give different answers.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from criteria.base.messages import Message, in_sentence, joined, tr
from criteria.base.statuses import SCREENING, Status, Verdict, status_message
from criteria.base.work_limit import trying_out
from criteria.language.canonical import canonical
from criteria.protocols.protocol import Criterion, Protocol
from criteria.results.assessment import Assessment, assess
from screener.base.progress import Progress, counted_to
from screener.record.corrections import changed_statuses
from screener.record.dossier import UNASSESSABLE, Dossier
from screener.record.dossiers import load_dossiers
from screener.record.standing import Doubt, open_doubts
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, LeavingReason, Outcome
from screener.store.rows import AttemptRow
from screener.store.transaction import Transaction

# A draft's rules could take for ever, so the work for each candidate is limited to about a thousand times the usual.
_MOST_STEPS = 500_000


@dataclass(frozen=True)
class Affected:
    attempt_id: int
    number: str
    attempt: int
    before: Verdict
    after: Verdict
    why: str
    is_apart_from_consent: bool = False  # Both verdicts ignore consent, the lack of which would hide the change.
    signed_becomes: FlagKind | None = None  # The kind of doubt that the change raises about a signed yes, if any.


@dataclass(frozen=True)
class Impact:
    open_count: int
    changed: tuple[Affected, ...]  # Open candidates whose verdict changes, or whose signed yes comes into doubt.
    rescreen: tuple[Affected, ...]  # Past failures whom no criterion bars any longer.


def impact_of(rows: Transaction, protocol: Protocol, day: date, progress: Progress) -> Impact:
    """What would change if `protocol` took the place of the version in force, with everyone assessed as of `day`."""
    changed, open_count = [], 0
    for dossier in _open_dossiers(rows, protocol, progress):
        open_count += 1
        before, amended = dossier.assessment(dossier.checkpoint, day), dossier.under(protocol)
        with trying_out(_MOST_STEPS):
            after = amended.assessment(dossier.checkpoint, day)
            raised = _new_doubts(dossier, amended, day)
        affected = _affected(dossier, before, after)
        if raised:
            # A later checkpoint lists few criteria, so its verdict can stay the same while the signed yes falls.
            why = str(joined("semicolon", dict.fromkeys(doubt.finding for doubt in raised)))
            changed.append(replace(affected, why=why, signed_becomes=raised[0].kind))
        elif before.verdict != after.verdict:
            changed.append(affected)
        elif (was := before.verdict_apart_from_consent) != (now := after.verdict_apart_from_consent):
            changed.append(replace(affected, before=was, after=now, is_apart_from_consent=True))
    return Impact(open_count, tuple(changed), to_rescreen(rows, protocol, day, progress))


def _new_doubts(dossier: Dossier, changed: Dossier, day: date) -> list[Doubt]:
    """What the change would newly hold against the candidate's signed decisions, the gravest first."""
    before, after = (open_doubts(each, day) for each in (dossier, changed))
    known = {(doubt.kind, doubt.decision.id, doubt.code) for doubt in before}
    return [doubt for doubt in after if (doubt.kind, doubt.decision.id, doubt.code) not in known]


def to_rescreen(rows: Transaction, protocol: Protocol, today: date, progress: Progress) -> tuple[Affected, ...]:
    """Those who failed under an earlier version, would not have under this one, and have not been screened again."""

    def failed_otherwise(dossier: Dossier) -> bool:
        if (failure := _failure(dossier)) is None or (then := failure[0].protocol).digest == protocol.digest:
            return False
        return not (dossier.closure and _means_the_same(then.criteria.get(dossier.closure.code), then, protocol))

    found = []
    for dossier in _dossiers(rows, protocol, failed_otherwise, tr("Assessing past failures"), progress):
        failure = _failure(dossier)
        assert failure is not None
        then, day = failure
        before = then.assessment(SCREENING, day)
        with trying_out(_MOST_STEPS):
            after = dossier.under(protocol).assessment(SCREENING, day)
            # A new attempt has a new consent and screening, by when the candidate may be past the limit again.
            afresh = assess(replace(after.case, as_of=max(today, day), dates={}, planned=frozenset()), after.windows)
        failed = {each.code for each in before.criteria if each.status is Status.FAIL}
        fails_afresh = any(each.status is Status.FAIL and each.code in failed for each in afresh.criteria)
        if failed and after.verdict is not Verdict.INELIGIBLE and not fails_afresh and _may_come_back(dossier):
            found.append(_affected(dossier, before, after))
    return tuple(found)


def _open_dossiers(rows: Transaction, protocol: Protocol, progress: Progress) -> Iterator[Dossier]:
    """A record that cannot be assessed is left out. The worklist shows it, and it must not hold up an amendment."""
    step = tr("Assessing the open candidates")
    for dossier in _dossiers(rows, protocol, lambda dossier: dossier.status is AttemptStatus.OPEN, step, progress):
        try:
            dossier.assessment(dossier.checkpoint, rows.now.date())
        except UNASSESSABLE:
            continue
        yield dossier


def _dossiers(
    rows: Transaction, protocol: Protocol, is_wanted: Callable[[Dossier], bool], step: str, progress: Progress
) -> Iterator[Dossier]:
    """The attempts that `is_wanted` picks. It sees only their dates and decisions, which are much quicker to load."""
    attempts = rows.all(AttemptRow, protocol_id=protocol.id)
    outlines = load_dossiers(rows, attempts, only_keys=(*protocol.pathway.milestones, EntryKind.ENROLLMENT))
    looked_over = counted_to(len(attempts), outlines, tr("Looking over the candidates"), progress)
    wanted = [dossier.attempt for dossier in looked_over if is_wanted(dossier)]
    return counted_to(len(wanted), load_dossiers(rows, wanted, also_for=protocol), step, progress)


def _failure(dossier: Dossier) -> tuple[Dossier, date] | None:
    """If the attempt failed on a criterion: its record under the version of that time, and the day."""
    closure, decision = dossier.closure, dossier.latest_decision(SCREENING)
    if dossier.voiding or dossier.journey.is_enrolled:
        return None
    if decision and decision.outcome == Outcome.NOT_ELIGIBLE:
        return dossier.as_when(decision), decision.as_of
    return (dossier, closure.closed_on) if closure and closure.code not in tuple(LeavingReason) else None


def _means_the_same(criterion: Criterion | None, old: Protocol, new: Protocol) -> bool:
    """Whether the new version surely decides this criterion alike, which saves assessing most past failures again.

    A rule on medications may not, even if it is unchanged, because a protocol can put drugs into its classes.
    """
    if criterion is None or criterion.code not in new.checkpoints[SCREENING] or criterion.reads_medications:
        return False
    successor = new.criteria[criterion.code]
    return successor.facts == criterion.facts and _form(successor, new) == _form(criterion, old)


def _form(criterion: Criterion, protocol: Protocol) -> object:
    """Its rules, and the windows that the protocol sets for its facts at screening, with no words in either."""
    own = (protocol.own_window(fact.key, SCREENING) for fact in criterion.facts)
    windows = [(each.window, each.and_current) if each else None for each in own]
    return criterion.otherwise, criterion.meaning, canonical(tuple(windows))


def _may_come_back(dossier: Dossier) -> bool:
    """Whether the person is alive, as far as is known, and has not been screened for this trial again."""
    attempt = dossier.attempt
    for other in (dossier, *dossier.others):
        is_later = other.attempt.protocol_id == attempt.protocol_id and other.attempt.id > attempt.id
        if not other.voiding and (is_later or (other.closure and other.closure.code == LeavingReason.DEATH)):
            return False
    return True


def _affected(dossier: Dossier, before: Assessment, after: Assessment) -> Affected:
    reasons = (
        tr("{name}: {old} → {new}", name=each.subject, old=each.old or tr("new"), new=each.new or tr("removed"))
        for each in changed_statuses(before, after)
    )
    attempt, why = dossier.attempt, str(joined("semicolon", reasons))
    return Affected(attempt.id, attempt.number, attempt.ordinal, before.verdict, after.verdict, why)


@dataclass(frozen=True)
class Concerned:
    """A candidate for whom the readings of an ambiguity give different answers."""

    attempt_id: int
    number: str
    attempt: int
    outcomes: dict[str, str]  # By reading: the criteria that differ, with their status under it.


def concerned_by_ambiguities(
    rows: Transaction, protocol: Protocol, today: date, progress: Progress
) -> dict[str, list[Concerned]]:
    found: dict[str, list[Concerned]] = {name: [] for name in protocol.ambiguities}
    narrowed = {name: _only_where_read(name, protocol) for name in found}
    for dossier in _open_dossiers(rows, protocol, progress) if found else ():
        case, attempt = dossier.unjudged_case(dossier.checkpoint, today), dossier.attempt
        for name, ambiguity in protocol.ambiguities.items():
            cases = {
                key: replace(case, protocol=narrowed[name], readings={**case.readings, name: key})
                for key in ambiguity.readings
            }
            if outcomes := _differing({key: assess(each, dossier.windows) for key, each in cases.items()}):
                found[name].append(Concerned(attempt.id, attempt.number, attempt.ordinal, outcomes))
    return found


def _only_where_read(ambiguity: str, protocol: Protocol) -> Protocol:
    """The protocol with only those criteria that depend on this ambiguity, which is quicker to assess."""
    codes = {code for code, criterion in protocol.criteria.items() if ambiguity in criterion.ambiguities}
    kept = {name: tuple(code for code in listed if code in codes) for name, listed in protocol.checkpoints.items()}
    return replace(protocol, checkpoints=kept)


def _differing(assessments: dict[str, Assessment]) -> dict[str, str]:
    """By reading, the criteria whose status depends on the reading. It is empty if there are none."""
    # A screening criterion that a later checkpoint does not bring up is in nobody's way, so it counts as a pass.
    barring = {
        key: {each.code: each.status for each in one.criteria if not each.status.passes}
        for key, one in assessments.items()
    }
    kinds = {each.code: each.criterion.kind for one in assessments.values() for each in one.criteria}
    differing = [code for code in kinds if len({statuses.get(code) for statuses in barring.values()}) > 1]

    def described(code: str, status: Status) -> Message:
        return joined("space", [code, in_sentence(status_message(status, kinds[code]))])

    return {
        key: str(joined("comma", (described(code, statuses.get(code, Status.PASS)) for code in differing)))
        for key, statuses in barring.items()
        if differing
    }
