"""How a signed "eligible" or "proceed" stands. This is the one place that works it out, and it reads only the record.

A signature is never recomputed, but the record goes on after it. Each yes is therefore held against the record twice:

- On its own day, with all that is now known about that day. If it could not have been signed, it is *contradicted*.
- Today, while the last step is still ahead. If a criterion fails, or has a review or a wait that the signer did not
  see, it is *barred since*. If one only lacks something new, the decision stands and that criterion is *open again*.

Each such criterion is a `Doubt`. Nothing about a doubt is stored until an investigator answers it, so no event can be
missed: a new entry, an amendment, a settled reading and a corrected app all show in the same way.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, cached_property
from hashlib import sha256

from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.messages import Message, data_text, in_sentence, msg, verbatim
from criteria.base.statuses import SCREENING, Status, status_message
from criteria.base.truth import FALSE
from criteria.cases.entries import Entry
from criteria.evaluation.readings import contradicted_keys, decide
from criteria.protocols.protocol import Criterion, Protocol, Windows
from criteria.results.assessment import Assessment, CriterionResult, assess
from screener.record.dossier import END_OF_A_ROW, Dossier, is_yes, judgment_key, substance
from screener.record.terms import AttemptStatus, DecisionStanding, EntryKind, FlagKind, Outcome
from screener.store.rows import DecisionRow, ResolutionRow


@dataclass(frozen=True)
class Doubt:
    """One thing that the record holds against a signed yes."""

    kind: FlagKind
    decision: DecisionRow
    step: Message  # The label of the decision's checkpoint.
    finding: Message  # This holds no value and no typed text, so anyone may read it.
    brief: Message  # The criterion's code, or a few words if the doubt is not about a criterion.
    # Identifies the evidence behind the doubt. New evidence gives a new key, so an earlier answer no longer applies.
    evidence: str
    result: CriterionResult | None = None
    answer: ResolutionRow | None = None

    @classmethod
    def about(cls, result: CriterionResult, kind: FlagKind, decision: DecisionRow) -> "Doubt":
        code, criterion = result.code, result.criterion
        step = result.chart.case.protocol.pathway.label(decision.checkpoint)
        status = in_sentence(status_message(result.status, criterion.kind))
        finding = msg("{code} {title} ({status})", code=code, title=data_text(criterion.title), status=status)
        return cls(kind, decision, step, finding, verbatim(code), _evidence_key(result, criterion), result)

    @property
    def code(self) -> str:
        """The criterion's code. It is empty if the doubt is not about a criterion."""
        return self.result.code if self.result else ""

    @property
    def cause(self) -> str:
        """The key under which an answer to this doubt is stored."""
        return f"{self.kind}:{self.decision.id}:{self.evidence}"

    @property
    def message(self) -> Message:
        return msg(
            "{finding}. {step} was signed “{outcome}” on {day}.",
            finding=self.finding,
            step=self.step,
            outcome=Outcome(self.decision.outcome).message,
            day=self.decision.signed_on,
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
    """The gravest of these doubts decides. An answered doubt counts too, because an answer changes no evidence."""
    kinds = {doubt.kind.value for doubt in doubts}
    return next((each for each in DecisionStanding if each.value in kinds), DecisionStanding.STANDS)


def doubts_by_decision(dossier: Dossier, today: date) -> dict[int, tuple[Doubt, ...]]:
    """By the decision's id, the doubts about the last decision at each checkpoint, if that is a yes.

    Closing an attempt answers no doubt, so a closed attempt keeps the bars that it had then. It gains no new ones.
    """
    watched = dossier
    if (closure := dossier.closure) and any(map(is_yes, dossier.decisions)):
        today = max(closure.closed_on, closure.recorded_at.astimezone(dossier.versions.zone).date())
        watched = dossier.in_hindsight(closure, today)
    found: dict[int, tuple[Doubt, ...]] = {}
    earlier: list[Doubt] = []
    for decision in filter(is_yes, dossier.latest_decisions()):
        own, inherited = list(against_its_own_day(dossier, decision)), []
        if watched.status is AttemptStatus.OPEN:
            since = SinceSigning(watched, Signer.of(dossier, decision), today)
            # The same evidence is not brought up twice, but other evidence against that criterion is.
            known = {doubt.evidence for doubt in own}
            for doubt in _doubts_since(since, decision):
                as_signed = _as_under(since.signer.record.protocol, doubt)
                if as_signed is None or as_signed.evidence not in known:
                    own.append(doubt)
            own += _earlier_reversals(dossier, decision)
            inherited = [_inherited(doubt) for doubt in earlier if doubt.holds_up(since.assessments[0])]
        own = [_with_answer(dossier, doubt) for doubt in own]
        codes = {doubt.code for doubt in own}
        found[decision.id] = (*own, *(doubt for doubt in inherited if doubt.code not in codes))
        earlier += own
    return found


def open_doubts(dossier: Dossier, today: date) -> list[Doubt]:
    return unanswered_among(dossier, doubts_by_decision(dossier, today))


def unanswered_among(dossier: Dossier, by_decision: dict[int, tuple[Doubt, ...]]) -> list[Doubt]:
    """The doubts that wait for an investigator's answer, the gravest first.

    A decision that a correction superseded waits to be signed again instead. Once a candidate has left, nothing is left
    to bar, and only a contradiction needs an answer.
    """
    answerable = {row.id for row in dossier.decisions if not (dossier.awaits_new_signature(row) or dossier.voiding)}
    doubts = (doubt for decision_id, own in by_decision.items() if decision_id in answerable for doubt in own)
    unique: dict[object, Doubt] = {}
    for doubt in doubts:
        if doubt.kind is FlagKind.CONTRADICTED or not dossier.closure:
            meaning = doubt.result.criterion.meaning if doubt.result else None
            unique.setdefault((doubt.decision.id, doubt.evidence, meaning), doubt)
    return sorted((doubt for doubt in unique.values() if not doubt.answer), key=lambda d: list(FlagKind).index(d.kind))


def against_its_own_day(dossier: Dossier, decision: DecisionRow) -> Iterator[Doubt]:
    """Why this yes could not have been signed on its own day, given what has been recorded about that day since."""
    signer, day = Signer.of(dossier, decision), decision.as_of
    revised = dossier.in_hindsight(decision, day)
    is_as_signed = {row.id for row in revised.current} == {row.id for row in signer.record.current}
    if is_as_signed and not revised.contradicted_facts(day):
        return
    for result in revised.unjudged_assessment(decision.checkpoint, day).criteria:
        may_wait = result.status is Status.WAIT and decision.outcome == Outcome.ELIGIBLE_AFTER_WASHOUTS
        if not (result.status.passes or may_wait or signer.saw(result)):
            yield Doubt.about(result, FlagKind.CONTRADICTED, decision)


@dataclass(frozen=True)
class Signer:
    """What the signer of a yes had before them. For a yes that is about to be signed, it is the present record."""

    record: Dossier
    checkpoint: str
    as_of: date
    waits: frozenset[str]  # The codes of the washouts that they accepted as waiting.

    @classmethod
    def of(cls, dossier: Dossier, decision: DecisionRow) -> "Signer":
        waits = dossier.signed_waits.get(decision.id, frozenset())
        return cls(dossier.before(decision), decision.checkpoint, decision.as_of, waits)

    def saw(self, result: CriterionResult) -> bool:
        """Whether the signer already knew of this result: they accepted the washout as still running, or had judged the
        criterion on the same evidence.
        """
        if result.status not in (Status.WAIT, Status.REVIEW):
            return False
        signed = self.record.assessment(self.checkpoint, self.as_of).criteria
        # An amendment may have given the same rule another code.
        same_rule = [each for each in signed if each.criterion.meaning == result.criterion.meaning]
        for then in same_rule or [each for each in signed if each.code == result.code]:
            if result.status is Status.WAIT and then.code in self.waits and not _waits_on_new_rows(result, then):
                return True
            if result.status is Status.REVIEW and then.judgment and same_rule and _evidence(then) == _evidence(result):
                return True
        return False


class SinceSigning:
    """What stands in the way of a yes today that did not on the day as of which it is signed."""

    def __init__(self, dossier: Dossier, signer: Signer, today: date) -> None:
        self.dossier, self.signer, self._today = dossier, signer, today

    @cached_property
    def assessments(self) -> list[Assessment]:
        """Today's assessment, then one for each later day that has entries, which happens if a clock was wrong."""
        return [self._without_expiry(day) for day in (self._today, *days_after(self.dossier, self._today))]

    def objections(self, assessments: Iterable[Assessment] | None = None) -> list[CriterionResult]:
        """The criteria that do not pass and that the signer did not accept, each of them once."""
        found: dict[str, CriterionResult] = {}
        for assessment in self.assessments if assessments is None else assessments:
            for result in _as_if_nothing_lapsed(assessment):
                # On a day before the decision's own, things are missing only because they had yet to be entered.
                is_early = result.status is Status.MISSING and assessment.case.as_of < self.signer.as_of
                is_seen = self.signer.saw(result) and not self._was_judged_against_since(result)
                if not (result.status.passes or is_early or is_seen):
                    known = found.get(result.code)
                    found[result.code] = result if known is None or known.status is Status.MISSING else known
        return list(found.values())

    def _was_judged_against_since(self, result: CriterionResult) -> bool:
        judgments = self.dossier.current_of(EntryKind.JUDGMENT, judgment_key(self.signer.checkpoint, result.code))
        adverse = (row for row in judgments if row.value and row.value["status"] != Status.PASS)
        return result.status is Status.REVIEW and any(row not in self.signer.record.current for row in adverse)

    def _without_expiry(self, day: date) -> Assessment:
        """Assesses that day with each window stretched back to where it began for the signer, so nothing expires."""
        case = self.dossier.unjudged_case(self.signer.checkpoint, day)
        # Without a date of its own, screening would move along with the day.
        dates = {SCREENING: PartialDate.on(self.signer.as_of), **case.dates}
        elapsed = self._window_end(self.dossier, day) - self._window_end(self.signer.record, self.signer.as_of)
        windows = _stretched(self.signer.record.windows, max(elapsed.days, 0))
        in_order = {name: dates[name] for name in self.dossier.pathway.milestones if name in dates}
        return assess(replace(case, dates=in_order), windows)

    def _window_end(self, dossier: Dossier, day: date) -> date:
        step = dossier.journey.milestones.get(self.signer.checkpoint)
        return max(day, step.date.last) if step and self.signer.checkpoint != SCREENING else day


def days_after(dossier: Dossier, day: date) -> list[date]:
    """The later days on which an answer or a result is dated, or a step of another attempt established a fact."""
    rows = [row for each in (dossier, *dossier.others) for row in each.current_of(EntryKind.FACT) if each.bears(row)]
    later = {read_date(row.happened_on).first for row in rows if row.happened_on[:10] > day.isoformat()}
    steps = {step.first for history in dossier.other_histories for step in history.established.values()}
    return sorted(later | {step for step in steps if step > day})


def _doubts_since(since: SinceSigning, decision: DecisionRow) -> Iterator[Doubt]:
    for result in since.objections():
        kind = FlagKind.OPEN_AGAIN if result.status is Status.MISSING else FlagKind.BARRED_SINCE
        yield Doubt.about(result, kind, decision)
    step = since.dossier.journey.milestones.get(decision.checkpoint)
    if step and step.planned and decision.checkpoint != SCREENING:
        signed_for = since.signer.record.journey.milestones.get(step.name)
        if step.date.first != (signed_for.date.first if signed_for else decision.as_of):
            label = since.dossier.pathway.label(step.name)
            finding = msg("{step} was moved to another date", step=label)
            yield Doubt(FlagKind.OPEN_AGAIN, decision, label, finding, msg("date moved"), f"moved:{step.date.first}")


def _earlier_reversals(dossier: Dossier, decision: DecisionRow) -> Iterator[Doubt]:
    """A "proceed" rests on the yeses before it, so it is barred if one of them has since been turned into a no."""
    label = dossier.pathway.label
    for other in dossier.latest_decisions(before=decision.checkpoint):
        if other.id > decision.id and not is_yes(other):
            step, outcome = label(decision.checkpoint), Outcome(other.outcome).message
            finding = msg("{step} is now “{outcome}”", step=label(other.checkpoint), outcome=outcome)
            yield Doubt(FlagKind.BARRED_SINCE, decision, step, finding, outcome, f"reversed:{other.id}")


def _inherited(doubt: Doubt) -> Doubt:
    """Pass a doubt on to a later decision.

    That decision was not wrong when signed, so a contradiction becomes "barred since".
    """
    return replace(doubt, kind=FlagKind.BARRED_SINCE) if doubt.kind is FlagKind.CONTRADICTED else doubt


def _with_answer(dossier: Dossier, doubt: Doubt) -> Doubt:
    for flag in dossier.flags:
        # A contradiction is always worked out under the version that was signed, so no amendment changes its key.
        then = doubt if doubt.kind is FlagKind.CONTRADICTED else _as_under(dossier.versions.when_recorded(flag), doubt)
        if then and then.cause == flag.cause:
            return replace(doubt, answer=dossier.resolutions.get(flag.id))
    return doubt


def _as_under(version: Protocol, doubt: Doubt) -> Doubt | None:
    """The doubt with the key that it has under another version; or None, if the rule there asks something else.

    A key holds the rule as it is spelled. This lets an answer outlast an amendment that only respells the rule.
    """
    if doubt.result is None:
        return doubt
    there = version.criteria.get(doubt.code)
    if there is None or there.meaning != doubt.result.criterion.meaning:
        return None
    return replace(doubt, evidence=_evidence_key(doubt.result, there))


def _waits_on_new_rows(result: CriterionResult, signed: CriterionResult) -> bool:
    """Whether the medication rows that the signer never saw would be enough to make this washout wait."""
    seen = [substance(row.as_raw(), *END_OF_A_ROW) for row in signed.chart.case.medications]
    case = result.chart.case
    new = tuple(row for row in case.medications if substance(row.as_raw(), *END_OF_A_ROW) not in seen)
    alone = replace(result.chart, case=replace(case, medications=new))
    return bool(new) and decide(result.criterion, alone).status is Status.WAIT


def _evidence_key(result: CriterionResult, as_written: Criterion) -> str:
    """Answers are stored under this. If its form changed, every doubt that was answered would be open again."""
    grounds = [result.status.value, as_written.rule_text, *_evidence(result)]
    return f"{result.code}:{sha256(json.dumps(grounds).encode()).hexdigest()[:24]}"


def _evidence(result: CriterionResult) -> list[object]:
    """What a status rests on, without the details that change in the ordinary course of a trial."""
    criterion, dates = result.criterion, result.chart.case.dates
    steps = [name for name in criterion.milestones if name in result.chart.case.protocol.pathway.procedures]
    # A last dose that is given later cannot alter a look-back from screening, and only shortens a wait.
    ignored = ("planned",) if steps and result.evaluation.status is not Status.WAIT else END_OF_A_ROW
    return [
        sorted({json.dumps([entry.fact.key, _without_routine(entry)], sort_keys=True) for entry in result.evidence}),
        sorted(json.dumps(substance(row.as_raw(), *ignored), sort_keys=True) for row in result.medications),
        [dates[name].first.isoformat() for name in steps if name in dates],
        contradicted_keys(criterion, result.chart),
    ]


def _without_routine(entry: Entry) -> dict[str, object]:
    """A "no" is given again at each step, so its date is left out. A second "yes" may be a second event."""
    is_a_no = entry.fact.type == "yes_no" and entry.value is FALSE
    return substance(entry.as_raw(), "date") if is_a_no else substance(entry.as_raw())


def _stretched(windows: Windows, days: int) -> Windows:
    later_by_fact = {key: own + days for key, own in windows.later_by_fact.items()}
    stretched = {"screening": windows.screening + days, "later": windows.later + days, "later_by_fact": later_by_fact}
    return windows.model_copy(update=stretched)


def _as_if_nothing_lapsed(assessment: Assessment) -> Iterator[CriterionResult]:
    """The results, with each missing criterion decided again as if no time had passed.

    A criterion becomes missing when a planned date goes by, or a result leaves a window that the protocol itself sets.
    That must neither hide a bar nor raise a doubt, so here every plan is taken at its word and no such window applies.
    """
    missing = {result.code for result in assessment.criteria if result.status is Status.MISSING}
    yield from (result for result in assessment.criteria if result.code not in missing)
    if missing:
        case = assessment.case
        taken = tuple(replace(row, planned=False) for row in case.medications)
        case = replace(case, protocol=_without_own_windows(case.protocol), planned=frozenset(), medications=taken)
        yield from (result for result in assess(case, assessment.windows).criteria if result.code in missing)


@cache
def _without_own_windows(protocol: Protocol) -> Protocol:
    return replace(protocol, own_windows={})
