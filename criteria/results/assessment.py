"""Applying a protocol to a case."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from hashlib import sha256

from criteria.base.figures import show_range
from criteria.base.messages import Message, joined, msg, msgn, verbatim
from criteria.base.statuses import MEDICATIONS, VERDICT_OF_STATUS, Status, Verdict, verdict_message
from criteria.cases.case import Case, Judgment
from criteria.cases.entries import Entry
from criteria.cases.medications import Medication
from criteria.evaluation.chart import Chart
from criteria.evaluation.drug_matching import matches_in_window
from criteria.evaluation.evaluator import age_of
from criteria.evaluation.findings import Finding, flattened
from criteria.evaluation.readings import CriterionEvaluation, contradicted_keys, contradictions_behind, decide
from criteria.evaluation.washouts import clearing_date, restrictions
from criteria.language import nodes
from criteria.language.canonical import canonical
from criteria.protocols.protocol import Criterion, Variant, Windows
from criteria.results.cautions import Caution, cautions
from criteria.wording.explanation import explain, explain_findings

# Raise this whenever what a fingerprint holds changes. A judgment that was stored with another version still holds,
# because the record then works out again what it was made on.
FINGERPRINT_VERSION = 2
# Nothing more is asked of anyone.
_SETTLED = frozenset((Status.PASS, Status.NOT_APPLICABLE, Status.FAIL))


@dataclass(eq=False)
class CriterionResult:
    """Never changed. A frozen one takes as long to make as a simple criterion does to decide."""

    criterion: Criterion = field(repr=False)
    status: Status
    explanation: str
    needs: tuple[str, ...]
    clears_on: date | None
    rechecked: bool  # a screening criterion that now fails or is contradicted, brought up at a later checkpoint
    judgment: Judgment | None  # only if it decided the status
    evaluation: CriterionEvaluation = field(repr=False)
    chart: Chart = field(repr=False)

    @property
    def code(self) -> str:
        return self.criterion.code

    @property
    def message(self) -> Message:
        return verbatim(self.explanation)

    def reworded(self, change: Callable[[str], str] = str) -> "CriterionResult":
        return replace(self, explanation=change(self.explanation))

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(flattened(finding for tried in self.evaluation.by_reading for finding in tried.findings))

    @property
    def evidence(self) -> tuple[Entry, ...]:
        """The entries that the status rests on."""
        return tuple(dict.fromkeys(entry for finding in self.findings for entry in finding.entries))

    @property
    def medications(self) -> tuple[Medication, ...]:
        rows = [row for finding in self.findings if finding.exposure for row in finding.exposure.rows]
        for test in (each.test for each in self.findings):
            if isinstance(test, nodes.Comparison) and test.reads_medications:
                # A finding holds only the rows of its subject, and not those of a dose in its arithmetic or its limit.
                others = set(nodes.drug_readers(test)) - {test.subject, getattr(test.subject, "dose", None)}
                read = {match.course.row for reader in others for match in matches_in_window(self.chart, reader)}
                rows += [row for row in self.chart.case.medications if row in read]
        return tuple(dict.fromkeys(rows))

    @property
    def reads(self) -> tuple[str, ...]:
        """Every key that the criterion may read: facts, the medication list, milestones."""
        medications = [MEDICATIONS] if self.criterion.reads_medications else []
        return *(fact.key for fact in self.criterion.facts), *medications, *self.criterion.milestones

    @property
    def at_limit(self) -> bool:
        """Whether a value or date sits exactly on its limit, where a slip of the pen would change the status."""
        for finding in self.findings:
            values = [amount.value for amount in finding.amounts if finding.entries or finding.exposure]
            values += [day.value.days if day.value else None for day in finding.days if not self.criterion.is_consent]
            if values and values[0] and values[0].is_exact and values[0] in values[1:]:
                return True
        return False

    @cached_property
    def fingerprint(self) -> str:
        """A hash of the question and its evidence. A judgment stores it, and lapses once it no longer matches.

        The protocol's own wording of the criterion is in it, because that is what the investigator ruled on. None of
        Screener's words are, so a label can be reworded or translated. Nor is the note of where an entry was read.
        """
        case = self.chart.case
        counting = [entry for fact in self.criterion.facts for entry in self.chart.select(fact).entries]
        judged = {
            "checkpoint": case.checkpoint,
            "code": self.code,
            "wording": self.criterion.wording,
            "rules": [(each.variant.readings, _rules_of(each.variant)) for each in self.evaluation.by_reading],
            "otherwise": self.criterion.otherwise,
            "entries": sorted({(each.fact.key, _without_source(each)) for each in (*self.evidence, *counting)}),
            "medications": sorted(map(_without_source, self.medications)),
            "milestones": [
                case.dates[name].iso() if name in case.dates else None for name in self.criterion.milestones
            ],
            "contradicted": contradicted_keys(self.criterion, self.chart),
        }
        return f"{FINGERPRINT_VERSION}:{sha256(json.dumps(judged).encode()).hexdigest()}"

    @property
    def format_1_fingerprint(self) -> str:
        return self.fingerprint


def _rules_of(variant: Variant) -> object:
    return canonical((variant.applies_when, variant.passes_when, variant.review_when))


def _without_source(entry: Entry | Medication) -> str:
    return json.dumps({key: value for key, value in entry.as_raw().items() if key != "source"}, sort_keys=True)


@dataclass(frozen=True, eq=False)
class Assessment:
    case: Case
    windows: Windows
    criteria: tuple[CriterionResult, ...]

    @property
    def verdict(self) -> Verdict:
        return _verdict(self.criteria)

    @property
    def verdict_apart_from_consent(self) -> Verdict:
        return _verdict(result for result in self.criteria if not result.criterion.is_consent)

    @property
    def summary_message(self) -> Message:
        counts = Counter(Status.PASS if result.status.passes else result.status for result in self.criteria)
        parts = {
            Status.FAIL: msgn("{count} failed", "{count} failed", counts[Status.FAIL]),
            Status.MISSING: msgn("{count} missing", "{count} missing", counts[Status.MISSING]),
            Status.REVIEW: msgn("{count} to review", "{count} to review", counts[Status.REVIEW]),
            Status.WAIT: msgn("{count} waiting", "{count} waiting", counts[Status.WAIT]),
            Status.PASS: msgn("{count} pass", "{count} pass", counts[Status.PASS]),
        }
        tally = joined("comma", (part for status, part in parts.items() if counts[status]))
        return msg("{verdict}: {counts}", verdict=verdict_message(self.verdict), counts=tally)

    @property
    def summary(self) -> str:
        return str(self.summary_message)

    @property
    def needed(self) -> frozenset[str]:
        """The keys that could still decide something."""
        return frozenset(key for result in self.criteria for key in result.needs)

    @cached_property
    def cautions(self) -> tuple[Caution, ...]:
        return tuple(cautions(self._chart))

    @property
    def age(self) -> str:
        """In completed years, as the criteria take it; empty if unknown."""
        years = age_of(self._chart)
        return show_range(years) if years else ""

    @property
    def sex(self) -> str:
        """Its key, such as `female`; empty if unknown."""
        entries = self._chart.select(self.case.protocol.catalog.facts["sex"]).entries
        return entries[-1].text if entries else ""

    @cached_property
    def _chart(self) -> Chart:
        return Chart(self.case, self.windows, self.case.dates)

    @property
    def ignored(self) -> tuple[Entry, ...]:
        """Entries dated after the assessment."""
        entries = (entry for entries in self.case.entries.values() for entry in entries)
        return tuple(entry for entry in entries if entry.date and entry.date.first > self.case.as_of)

    def __getitem__(self, code: str) -> CriterionResult:
        return {result.code: result for result in self.criteria}[code]


def assess(case: Case, windows: Windows | None = None) -> Assessment:
    """Decide every criterion of the case's checkpoint. `windows` are the site's, if it has changed the protocol's."""
    chart = Chart(case, windows or case.protocol.windows, case.dates)
    results = [assess_criterion(criterion, chart) for criterion in case.protocol.criteria_at(case.checkpoint)]
    if case.checkpoint != "screening":
        however_old = chart.varied(however_old=True)
        for criterion in case.protocol.criteria_at("screening"):
            if criterion.code not in case.protocol.checkpoints[case.checkpoint] and not criterion.washout:
                evaluation = decide(criterion, however_old)
                against = contradictions_behind(criterion, evaluation, however_old)
                if evaluation.status is Status.FAIL or (against and evaluation.status is not Status.MISSING):
                    results.append(_unsettled(criterion, evaluation, however_old, against, rechecked=True))
    return Assessment(case, chart.windows, tuple(results))


def assess_criterion(criterion: Criterion, chart: Chart) -> CriterionResult:
    """One of the checkpoint's own criteria, as `assess` decides it."""
    if criterion.washout:
        chart = chart.for_washouts
    evaluation = decide(criterion, chart)
    against = contradictions_behind(criterion, evaluation, chart)
    if against or evaluation.status not in _SETTLED:
        return _unsettled(criterion, evaluation, chart, against, rechecked=False)
    explanation = explain_findings(criterion, evaluation, chart)
    return CriterionResult(criterion, evaluation.status, explanation, (), None, False, None, evaluation, chart)


def _unsettled(
    criterion: Criterion,
    evaluation: CriterionEvaluation,
    chart: Chart,
    contradictions: list[Message],
    *,
    rechecked: bool,
) -> CriterionResult:
    # What is missing is still asked for first, as it is before any other review.
    is_in_doubt = rechecked or (bool(contradictions) and evaluation.status is not Status.MISSING)
    status = Status.REVIEW if is_in_doubt else evaluation.status
    judgment = chart.case.judgments.get(criterion.code) if status is Status.REVIEW else None
    status = judgment.status if judgment else status
    waits = status is Status.WAIT
    clears_on = clearing_date([criterion], chart) if waits else None
    explanation = explain(
        criterion,
        evaluation,
        chart,
        rechecked=rechecked,
        contradictions=[str(each) for each in contradictions],
        judgment=judgment,
        clears_on=clears_on,
        restrictions=restrictions(criterion, chart) if waits else [],
    )
    needs = tuple(dict.fromkeys(need.key for need in evaluation.needs)) if status is Status.MISSING else ()
    return CriterionResult(criterion, status, explanation, needs, clears_on, rechecked, judgment, evaluation, chart)


def _verdict(results: Iterable[CriterionResult]) -> Verdict:
    statuses = {result.status for result in results}
    for status, verdict in VERDICT_OF_STATUS.items():
        if status in statuses:
            return verdict
    return Verdict.ELIGIBLE
