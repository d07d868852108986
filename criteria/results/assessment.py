"""Applying a protocol to a case."""

import json
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from hashlib import sha256

from criteria.base.figures import show_range
from criteria.base.messages import Message, tr
from criteria.base.statuses import MEDICATIONS, VERDICT_OF_STATUS, Status, Verdict, verdict_label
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
from criteria.protocols.protocol import Criterion, Windows
from criteria.results.cautions import Caution, cautions
from criteria.wording.explanation import explain, explain_findings
from criteria.wording.plain_rules import reading_text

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

    def reworded(self, change: Callable[[str], str] = str) -> "CriterionResult":
        return replace(self, explanation=change(self.explanation))

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        return tuple(flattened(finding for tried in self.evaluation.by_reading for finding in tried.findings))

    @property
    def evidence(self) -> tuple[Entry, ...]:
        """The entries that the status rests on."""
        return tuple({id(entry): entry for finding in self.findings for entry in finding.entries}.values())

    @property
    def medications(self) -> tuple[Medication, ...]:
        rows = list(self._rows_of_findings)
        for test in (each.test for each in self.findings):
            if isinstance(test, nodes.Comparison) and test.reads_medications:
                # A finding holds only the rows of its subject, and not those of a dose in its arithmetic or its limit.
                others = set(nodes.drug_readers(test)) - {test.subject, getattr(test.subject, "dose", None)}
                read = {match.course.row for reader in others for match in matches_in_window(self.chart, reader)}
                rows += [row for row in self.chart.case.medications if row in read]
        return tuple(dict.fromkeys(rows))

    @property
    def _rows_of_findings(self) -> tuple[Medication, ...]:
        return tuple(dict.fromkeys(row for each in self.findings if each.exposure for row in each.exposure.rows))

    @property
    def reads(self) -> tuple[str, ...]:
        """Every key that the criterion may read: facts, the medication list, milestones."""
        criterion = self.criterion
        return (*(f.key for f in criterion.facts), *[MEDICATIONS] * criterion.reads_medications, *criterion.milestones)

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
        """Changes whenever the evidence does, so that a judgment made on other evidence can lapse."""
        return self._fingerprint(self.medications)

    @property
    def format_1_fingerprint(self) -> str:
        """As the first release made it, without the rows of a dose that stands inside arithmetic."""
        return self._fingerprint(self._rows_of_findings)

    def _fingerprint(self, medications: Iterable[Medication]) -> str:
        case = self.chart.case
        counting = [entry for fact in self.criterion.facts for entry in self.chart.select(fact).entries]
        evidence: tuple[object, ...] = (
            case.checkpoint,
            self.code,
            self.criterion.wording,
            reading_text(self.criterion, case.protocol),
            [tried.variant.readings for tried in self.evaluation.by_reading],
            sorted({str((entry.fact.key, entry.as_raw())) for entry in (*self.evidence, *counting)}),
            sorted(str(row.as_raw()) for row in medications),
            [case.dates[name].iso() if name in case.dates else None for name in self.criterion.milestones],
        )
        # Stored judgments hold this hash, so a later addition is made only where it has something to say.
        if contradicted := contradicted_keys(self.criterion, self.chart):
            evidence += (contradicted,)
        return sha256(json.dumps(evidence).encode()).hexdigest()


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
    def summary(self) -> str:
        counts = Counter(Status.PASS if result.status.passes else result.status for result in self.criteria)
        templates = {
            Status.FAIL: "{count} failed",
            Status.MISSING: "{count} missing",
            Status.REVIEW: "{count} to review",
            Status.WAIT: "{count} waiting",
            Status.PASS: "{count} pass",
        }
        parts = [tr(template, count=counts[status]) for status, template in templates.items() if counts[status]]
        return tr("{verdict}: {counts}", verdict=verdict_label(self.verdict), counts=", ".join(parts))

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
    criterion: Criterion, evaluation: CriterionEvaluation, chart: Chart, contradictions: list[Message], *, rechecked: bool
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
