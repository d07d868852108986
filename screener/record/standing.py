"""How a signed "eligible" or "proceed" stands. This is the one place that works it out, and it reads only the record.

A signature is never recomputed, but the record goes on after it. Each yes is therefore held against the record twice:

- On its own day, with all that is now known about that day. If it could not have been signed, it is *contradicted*.
- Today, while the last step is still ahead. If a criterion fails, or has a review or a wait that the signer did not
  see, it is *barred since*. If one only lacks something new, the decision stands and that criterion is *open again*.

Each such criterion is a `Doubt`. Nothing about a doubt is stored until an investigator answers it, so no event can be
missed: a new entry, an amendment, a settled reading and a corrected app all show in the same way.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property
from hashlib import sha256
from typing import Any

from criteria.assessment import Assessment, CriterionResult, assess
from criteria.case import Case
from criteria.deciding import contradicted_keys
from criteria.protocol import Protocol, Windows
from criteria.translation import tr
from criteria.values.date_text import read_date
from criteria.values.dates import PartialDate, show_day
from criteria.vocabulary import CHECKPOINTS, MILESTONES, Status, milestone_label, status_label
from screener.record.dossier import Dossier, substance
from screener.record.terms import AttemptStatus, DecisionStanding, EntryKind, FlagKind, Outcome
from screener.store.rows import DecisionRow, EntryRow, ResolutionRow

Value = Mapping[str, Any]

_END_OF_A_ROW = ("stop", "planned")


@dataclass(frozen=True)
class Doubt:
    """One thing that the record holds against a signed yes."""

    kind: FlagKind
    decision: DecisionRow
    result: CriterionResult | None  # None where the step was moved from the date that it was signed for.
    evidence: str  # A digest, so that an answer holds only for what the investigator had before them.
    answer: ResolutionRow | None = None

    @property
    def code(self) -> str:
        return self.result.code if self.result else ""

    @property
    def cause(self) -> str:
        return f"{self.kind}:{self.decision.id}:{self.code}:{self.evidence}"

    @property
    def finding(self) -> str:
        """It holds no value and no typed text, so that anyone may read it."""
        if self.result is None:
            return tr("{step} was moved to another date", step=milestone_label(self.decision.checkpoint))
        criterion = self.result.criterion
        status = status_label(self.result.status, criterion.kind).lower()
        return tr("{code} {title} ({status})", code=criterion.code, title=criterion.title, status=status)

    @property
    def message(self) -> str:
        decision = self.decision
        return tr(
            "{finding}. {step} was signed “{outcome}” on {day}.",
            finding=self.finding,
            step=milestone_label(decision.checkpoint),
            outcome=Outcome(decision.outcome).label,
            day=show_day(decision.signed_on),
        )

    def holds_up(self, later: Assessment) -> bool:
        """Whether this doubt also hangs over a later step, given the assessment on which that step is decided.

        It does not if that assessment has the criterion itself, or if it is a washout, which guards its own step.
        """
        if self.answer or self.result is None:
            return False
        is_decided_there = self.result.criterion.washout or any(each.code == self.code for each in later.criteria)
        return self.kind is FlagKind.CONTRADICTED or not is_decided_there


def standing_of(doubts: Iterable[Doubt]) -> DecisionStanding:
    """An answer does not change it: the record still says what it says."""
    kinds = {doubt.kind.value for doubt in doubts}
    return next((each for each in DecisionStanding if each.value in kinds), DecisionStanding.STANDS)


def doubts_by_decision(dossier: Dossier, today: date) -> dict[int, tuple[Doubt, ...]]:
    """For the last decision at each checkpoint, if that is a yes.

    Closing an attempt answers nothing, so a closed one keeps the bars that it had then. It gains no new ones.
    """
    if dossier.closure and dossier.decisions:
        watched, today = dossier.before(dossier.closure), dossier.closure.closed_on
    else:
        watched = dossier
    found: dict[int, tuple[Doubt, ...]] = {}
    earlier: list[Doubt] = []
    for decision in filter(None, map(dossier.latest_decision, CHECKPOINTS)):
        if not Outcome(decision.outcome).goes_on:
            continue
        own, inherited = list(contradictions(dossier, decision)), []
        if watched.status is AttemptStatus.OPEN and decision in watched.decisions:
            since = SinceSigning(watched, dossier.before(decision), decision.checkpoint, decision.as_of, today)
            # The same evidence is not brought up twice, but other evidence against that criterion is.
            known = {doubt.evidence for doubt in own}
            own += [doubt for doubt in _doubts_since(since, decision) if doubt.evidence not in known]
            inherited = [_inherited(doubt) for doubt in earlier if doubt.holds_up(since.assessments[0])]
        own = [_with_answer(dossier, doubt) for doubt in own]
        codes = {doubt.code for doubt in own}
        found[decision.id] = (*own, *(doubt for doubt in inherited if doubt.code not in codes))
        earlier += own
    return found


def open_doubts(dossier: Dossier, by_decision: dict[int, tuple[Doubt, ...]]) -> list[Doubt]:
    """Those that wait for an investigator.

    A decision that a correction superseded waits to be signed again instead. Once a candidate has left, nothing is left
    to bar, and only a contradiction needs an answer.
    """
    in_force = {row.id for row in dossier.decisions if dossier.is_in_force(row) and not dossier.voiding}
    doubts = (doubt for decision_id, own in by_decision.items() if decision_id in in_force for doubt in own)
    unique: dict[tuple[int, str], Doubt] = {}
    for doubt in (doubt for doubt in doubts if doubt.kind is FlagKind.CONTRADICTED or not dossier.closure):
        unique.setdefault((doubt.decision.id, doubt.evidence), doubt)
    return sorted((doubt for doubt in unique.values() if not doubt.answer), key=lambda d: list(FlagKind).index(d.kind))


def contradictions(dossier: Dossier, decision: DecisionRow) -> Iterator[Doubt]:
    """Why this yes could not have been signed on its own day, given what has been recorded about that day since."""
    signed, checkpoint, day = dossier.before(decision), decision.checkpoint, decision.as_of
    rows = (then if _is_about_later(then, now, day) else now for then, now in dossier.pairs_since(signed))
    known = [row for row in rows if row and row.value]
    is_as_signed = {row.id for row in known} == {row.id for row in signed.current}
    if is_as_signed and not dossier.others:
        return
    revised = replace(signed, others=dossier.others).with_entries(known)
    if is_as_signed and revised.contradictions(day).keys() == signed.contradictions(day).keys():
        return
    for result in revised.unjudged_assessment(checkpoint, day).criteria:
        may_wait = result.status is Status.WAIT and decision.outcome == Outcome.ELIGIBLE_AFTER_WASHOUTS
        if not (result.status.passes or may_wait or _was_seen(result, signed.assessment(checkpoint, day))):
            yield Doubt(FlagKind.CONTRADICTED, decision, result, _digest(result))


class SinceSigning:
    """What stands in the way of a yes today that did not on the day as of which it is signed.

    `signed` is the record that the signer had. For a decision that is about to be signed, it is the present one.
    """

    def __init__(self, dossier: Dossier, signed: Dossier, checkpoint: str, as_of: date, today: date) -> None:
        self.dossier, self.signed = dossier, signed
        self._checkpoint, self._as_of, self._today = checkpoint, as_of, today

    @cached_property
    def assessments(self) -> list[Assessment]:
        """Today's first. Entries lie after today only if a clock was wrong, and their days are looked at too."""
        return [self._without_expiry(day) for day in (self._today, *days_after(self.dossier, self._today))]

    def objections(self, assessments: Iterable[Assessment] | None = None) -> list[CriterionResult]:
        found: dict[str, CriterionResult] = {}
        for assessment in self.assessments if assessments is None else assessments:
            for result in _as_if_nothing_lapsed(assessment):
                # On a day before the decision's own, things are missing only because they had yet to be entered.
                is_early = result.status is Status.MISSING and assessment.case.as_of < self._as_of
                if not (result.status.passes or is_early or _was_seen(result, self._seen)):
                    known = found.get(result.code)
                    found[result.code] = result if known is None or known.status is Status.MISSING else known
        return list(found.values())

    @property
    def _seen(self) -> Assessment:
        return self.signed.assessment(self._checkpoint, self._as_of)

    def _without_expiry(self, day: date) -> Assessment:
        """Each window is stretched to begin where it did for the signer, so no result drops out, good or bad."""
        case = self.dossier.unjudged_case(self._checkpoint, day)
        # Without a date of its own, screening would move along with the day.
        dates = {"screening": PartialDate.on(self._as_of), **case.dates}
        elapsed = self._window_end(self.dossier, day) - self._window_end(self.signed, self._as_of)
        windows = _stretched(self.signed.windows, max(elapsed.days, 0))
        return assess(replace(case, dates={name: dates[name] for name in MILESTONES if name in dates}), windows)

    def _window_end(self, dossier: Dossier, day: date) -> date:
        step = dossier.progress.milestones.get(self._checkpoint)
        return max(day, step.date.last) if step and self._checkpoint != "screening" else day


def days_after(dossier: Dossier, day: date) -> list[date]:
    """The later days on which answers and results are dated."""
    later = {row.happened_on for row in dossier.current_of(EntryKind.FACT) if row.happened_on[:10] > day.isoformat()}
    return sorted({read_date(text).first for text in later})


def _doubts_since(since: SinceSigning, decision: DecisionRow) -> Iterator[Doubt]:
    for result in since.objections():
        kind = FlagKind.OPEN_AGAIN if result.status is Status.MISSING else FlagKind.BARRED_SINCE
        yield Doubt(kind, decision, result, _digest(result))
    step = since.dossier.progress.milestones.get(decision.checkpoint)
    if step and step.planned and decision.checkpoint != "screening":
        signed_for = since.signed.progress.milestones.get(step.name)
        if step.date.first != (signed_for.date.first if signed_for else decision.as_of):
            yield Doubt(FlagKind.OPEN_AGAIN, decision, None, step.date.iso())


def _inherited(doubt: Doubt) -> Doubt:
    return replace(doubt, kind=FlagKind.BARRED_SINCE) if doubt.kind is FlagKind.CONTRADICTED else doubt


def _with_answer(dossier: Dossier, doubt: Doubt) -> Doubt:
    answers = (dossier.resolutions.get(flag.id) for flag in dossier.flags if flag.cause == doubt.cause)
    return replace(doubt, answer=next(answers, None))


def _was_seen(result: CriterionResult, signed: Assessment) -> bool:
    """A wait that the signer accepted, or a review that they had judged on the same evidence."""
    then = next((each for each in signed.criteria if each.code == result.code), None)
    if then is None or result.status not in (Status.WAIT, Status.REVIEW):
        return False
    if result.status is Status.WAIT:
        return then.status is Status.WAIT
    return then.judgment is not None and _evidence(then) == _evidence(result)


def _evidence(result: CriterionResult) -> list[object]:
    """What a status rests on. A source is no part of it, and nor is a last dose that has been given or confirmed."""
    criterion, dates = result.criterion, result.chart.case.dates
    steps = [name for name in criterion.milestones if name in CHECKPOINTS[1:] and name in dates]
    return [
        criterion.code,
        criterion.rule_text,
        sorted({json.dumps([each.fact.key, substance(each.as_raw())], sort_keys=True) for each in result.evidence}),
        sorted(json.dumps(substance(row.as_raw(), *_END_OF_A_ROW), sort_keys=True) for row in result.medications),
        [dates[name].first.isoformat() for name in steps],
        contradicted_keys(criterion, result.chart),
    ]


def _digest(result: CriterionResult) -> str:
    return sha256(json.dumps([result.status.value, *_evidence(result)]).encode()).hexdigest()[:24]


def _is_about_later(then: EntryRow | None, now: EntryRow, day: date) -> bool:
    """Whether what became of an entry after signing tells nothing new about the day that was signed for."""
    if then is now or now.kind in (EntryKind.JUDGMENT, EntryKind.ENROLLMENT):
        return True
    if then and substance(then.value) == substance(now.value):
        return True
    if now.kind == EntryKind.MILESTONE:
        return _is_only_a_plan(then, now, day)
    if now.kind == EntryKind.MEDICATION:
        return is_later_treatment(then.value if then else None, now.value, day)
    return all(read_date(row.happened_on).first > day for row in (then, now) if row)


def _is_only_a_plan(then: EntryRow | None, now: EntryRow, day: date) -> bool:
    """Plans are expected to move. Only a step that turns out to have been done by that day changes the day."""
    if then and "planned" not in (then.value or {}):
        return False
    is_as_planned = then is not None and then.happened_on == now.happened_on
    return not now.value or "planned" in now.value or is_as_planned or read_date(now.happened_on).first > day


def is_later_treatment(then: Value | None, now: Value | None, day: date) -> bool:
    """Whether two states of a medication row differ only in what happens after that day."""

    def begins_later(row: Value | None) -> bool:
        return row is None or ("start" in row and read_date(row["start"]).first > day)

    def runs_on(row: Value | None) -> bool:
        stop = (row or {}).get("stop")
        return stop is not None and (stop == "ongoing" or read_date(stop).first >= day)

    only_the_end_differs = substance(then, *_END_OF_A_ROW) == substance(now, *_END_OF_A_ROW)
    was_open = then is not None and (then.get("stop") == "ongoing" or "planned" in then)
    has_only_moved = only_the_end_differs and was_open and runs_on(then) and runs_on(now)
    return has_only_moved or (begins_later(then) and begins_later(now))


def _stretched(windows: Windows, days: int) -> Windows:
    later_by_fact = {key: own + days for key, own in windows.later_by_fact.items()}
    stretched = {"screening": windows.screening + days, "later": windows.later + days, "later_by_fact": later_by_fact}
    return windows.model_copy(update=stretched)


def _as_if_nothing_lapsed(assessment: Assessment) -> Iterator[CriterionResult]:
    """A plan that has gone by, or a result that has left the criterion's own window, makes that criterion missing.

    That is time passing, which must neither hide a bar nor raise a doubt. So such a criterion is decided again with
    every plan taken at its word and no such window.
    """
    missing = {result.code for result in assessment.criteria if result.status is Status.MISSING}
    yield from (result for result in assessment.criteria if result.code not in missing)
    if missing:
        again = assess(_at_face_value(assessment.case), assessment.windows)
        yield from (result for result in again.criteria if result.code in missing)


def _at_face_value(case: Case) -> Case:
    medications = tuple(replace(row, planned=False) for row in case.medications)
    return replace(case, protocol=_without_own_windows(case.protocol), planned=frozenset(), medications=medications)


@cache
def _without_own_windows(protocol: Protocol) -> Protocol:
    return replace(protocol, own_windows={})
