"""Whom a version of a protocol, or a reading of it, makes a difference to."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import date

from criteria.base.messages import tr
from criteria.base.statuses import MILESTONES, Status, Verdict, status_label
from criteria.base.work_limit import trying_out
from criteria.protocols.protocol import Criterion, Protocol
from criteria.results.assessment import Assessment, assess
from criteria.wording.plain_rules import reading_text
from screener.base.progress import Progress, counted_to
from screener.record.dossier import UNASSESSABLE, Dossier
from screener.record.dossiers import dossiers_of_person, load_dossiers
from screener.record.standing import Doubt, open_doubts
from screener.record.terms import AttemptStatus, EntryKind, FlagKind, LeavingReason, Outcome
from screener.store.rows import AttemptRow
from screener.store.transaction import Transaction

# For one candidate under a version that is not yet in force: about a thousand times the usual.
_MOST_STEPS = 500_000


@dataclass(frozen=True)
class Affected:
    attempt_id: int
    number: str
    attempt: int
    before: Verdict
    after: Verdict
    why: str
    is_apart_from_consent: bool = False  # Both verdicts are, because the lack of consent hides the change.
    signed_becomes: FlagKind | None = None  # If the change puts a signed yes in doubt.


@dataclass(frozen=True)
class Impact:
    open_count: int
    changed: tuple[Affected, ...]  # Open candidates whose verdict changes, or whose signed yes comes into doubt.
    rescreen: tuple[Affected, ...]  # Past failures whom no criterion bars any longer.


def impact_of(rows: Transaction, protocol: Protocol, day: date, progress: Progress) -> Impact:
    """Of `protocol` taking the place of the version in force, as the record stands on `day`."""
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
            why = "; ".join(dict.fromkeys(doubt.finding for doubt in raised))
            changed.append(replace(affected, why=why, signed_becomes=raised[0].kind))
        elif before.verdict != after.verdict:
            changed.append(affected)
        elif (was := before.verdict_apart_from_consent) != (now := after.verdict_apart_from_consent):
            changed.append(replace(affected, before=was, after=now, is_apart_from_consent=True))
    return Impact(open_count, tuple(changed), to_rescreen(rows, protocol, day, progress))


def _new_doubts(dossier: Dossier, changed: Dossier, day: date) -> list[Doubt]:
    """What the change would newly hold against the candidate's signed decisions, the gravest first."""
    before, after = (open_doubts(each, day) for each in (dossier, changed))
    known = {doubt.cause for doubt in before}
    return [doubt for doubt in after if doubt.cause not in known]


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
        before = then.assessment("screening", day)
        with trying_out(_MOST_STEPS):
            after = dossier.under(protocol).assessment("screening", day)
            # A new attempt has a new consent and screening, by when the candidate may be past the limit again.
            afresh = assess(replace(after.case, as_of=max(today, day), dates={}, planned=frozenset()), after.windows)
        failed = {each.code for each in before.criteria if each.status is Status.FAIL}
        fails_afresh = any(each.status is Status.FAIL and each.code in failed for each in afresh.criteria)
        if failed and after.verdict is not Verdict.INELIGIBLE and not fails_afresh and _may_come_back(rows, dossier):
            found.append(_affected(dossier, before, after))
    return tuple(found)


def _open_dossiers(rows: Transaction, protocol: Protocol, progress: Progress) -> Iterator[Dossier]:
    step = tr("Assessing the open candidates")
    found = _dossiers(rows, protocol, lambda dossier: dossier.status is AttemptStatus.OPEN, step, progress)
    return (dossier for dossier in found if _is_assessable(dossier, rows.now.date()))


def _is_assessable(dossier: Dossier, day: date) -> bool:
    """One that is not is flagged on the worklist, and must not hold up an amendment for everyone else."""
    try:
        dossier.assessment(dossier.checkpoint, day)
    except UNASSESSABLE:
        return False
    return True


def _dossiers(
    rows: Transaction, protocol: Protocol, is_wanted: Callable[[Dossier], bool], step: str, progress: Progress
) -> Iterator[Dossier]:
    """Few of an old site's attempts are wanted, so `is_wanted` sees each without its facts and medications."""
    attempts = rows.all(AttemptRow, protocol_id=protocol.id)
    outlines = load_dossiers(rows, attempts, only_keys=(*MILESTONES, EntryKind.ENROLLMENT))
    looked_over = counted_to(len(attempts), outlines, tr("Looking over the candidates"), progress)
    wanted = [dossier.attempt for dossier in looked_over if is_wanted(dossier)]
    return counted_to(len(wanted), load_dossiers(rows, wanted, also_for=protocol), step, progress)


def _failure(dossier: Dossier) -> tuple[Dossier, date] | None:
    """The attempt under the version by which it failed, and the day."""
    closure, decision = dossier.closure, dossier.latest_decision("screening")
    if dossier.voiding or dossier.journey.is_enrolled:
        return None
    if decision and decision.outcome == Outcome.NOT_ELIGIBLE:
        return dossier.as_when(decision), decision.as_of
    return (dossier, closure.closed_on) if closure and closure.code not in tuple(LeavingReason) else None


def _means_the_same(criterion: Criterion | None, old: Protocol, new: Protocol) -> bool:
    """A quick way past the many failures that an amendment does not touch. A protocol's own drugs defeat it."""
    if criterion is None or criterion.code not in new.checkpoints["screening"] or criterion.reads_medications:
        return False
    successor = new.criteria[criterion.code]
    return successor.facts == criterion.facts and reading_text(successor, new) == reading_text(criterion, old)


def _may_come_back(rows: Transaction, dossier: Dossier) -> bool:
    attempt = dossier.attempt
    for other in dossiers_of_person(rows, attempt.person_id):
        is_later = other.attempt.protocol_id == attempt.protocol_id and other.attempt.id > attempt.id
        if not other.voiding and (is_later or (other.closure and other.closure.code == LeavingReason.DEATH)):
            return False
    return True


def _affected(dossier: Dossier, before: Assessment, after: Assessment) -> Affected:
    was, now = ({each.code: each for each in assessment.criteria} for assessment in (before, after))
    reasons = []
    for code in {**now, **was}:
        old, new = (
            status_label(each[code].status, each[code].criterion.kind) if code in each else "" for each in (was, now)
        )
        if old != new:
            template = "{code} {title}: {old} → {new}"
            title = (now.get(code) or was[code]).criterion.title
            reasons.append(tr(template, code=code, title=title, old=old or tr("new"), new=new or tr("removed")))
    attempt = dossier.attempt
    return Affected(attempt.id, attempt.number, attempt.ordinal, before.verdict, after.verdict, "; ".join(reasons))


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
    """Without the criteria that come out the same under each of its readings."""
    codes = {code for code, criterion in protocol.criteria.items() if ambiguity in criterion.ambiguities}
    checkpoints = {
        name: tuple(code for code in listed if code in codes) for name, listed in protocol.checkpoints.items()
    }
    return replace(protocol, checkpoints=checkpoints)


def _differing(assessments: dict[str, Assessment]) -> dict[str, str]:
    """Empty if they agree. A screening criterion that a later checkpoint does not bring up is in nobody's way."""
    results = {
        key: {each.code: each for each in one.criteria if not each.status.passes} for key, one in assessments.items()
    }
    criteria = {code: each.criterion for listed in results.values() for code, each in listed.items()}
    statuses = {
        code: {key: listed[code].status if code in listed else Status.PASS for key, listed in results.items()}
        for code in criteria
    }
    differing = [code for code in criteria if len(set(statuses[code].values())) > 1]
    return {
        key: ", ".join(f"{code} {status_label(statuses[code][key], criteria[code].kind).lower()}" for code in differing)
        for key in (assessments if differing else ())
    }
