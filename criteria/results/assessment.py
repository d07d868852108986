"""Applying a protocol to a case: the status of each criterion, and the verdict that they add up to.

`assess` only decides. A result's explanation is made from its findings when someone first asks for it, so that a list
of ten thousand rows does not pay for sentences that nobody reads.
"""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from hashlib import sha256

from criteria.base.figures import show_range
from criteria.base.messages import Message, joined, msg, msgn
from criteria.base.statuses import MEDICATIONS, SCREENING, VERDICT_OF_STATUS, Status, Verdict, verdict_message
from criteria.cases.case import Case, Judgment
from criteria.cases.entries import Entry
from criteria.cases.medications import REMARKS, Medication
from criteria.evaluation.ages import age_of
from criteria.evaluation.chart import Chart
from criteria.evaluation.drug_matching import matches_in_window
from criteria.evaluation.findings import Finding, flattened
from criteria.evaluation.readings import CriterionEvaluation, contradicted_keys, contradictions_behind, decide
from criteria.evaluation.washouts import clearing_date, restrictions
from criteria.language import nodes
from criteria.protocols.protocol import Criterion, Windows
from criteria.results.cautions import Caution, cautions
from criteria.wording.explanation import explain

# Raise this whenever what a fingerprint holds changes. A judgment that was stored with another version still holds,
# because the record then works out again what it was made on.
FINGERPRINT_VERSION = 2


@dataclass(eq=False)
class CriterionResult:
    """Treat it as frozen. It is not declared so, because a frozen dataclass is several times slower to make."""

    criterion: Criterion = field(repr=False)
    status: Status
    evaluation: CriterionEvaluation = field(repr=False)  # What the rules gave, before contradictions and judgments.
    chart: Chart = field(repr=False)
    contradictions: Sequence[Message] = field(repr=False)  # What the person's other attempts say against its facts.
    rechecked: bool  # It is a screening criterion that has come up again at a later checkpoint.
    judgment: Judgment | None  # Only if it decided the status.
    clears_on: date | None
    fixed_message: Message | None = field(default=None, repr=False)  # See `reworded`.

    @property
    def code(self) -> str:
        return self.criterion.code

    @cached_property
    def needs(self) -> tuple[str, ...]:
        """The keys of what would decide it, if it is missing."""
        is_missing = self.status is Status.MISSING
        return tuple(dict.fromkeys(need.key for need in self.evaluation.needs)) if is_missing else ()

    @cached_property
    def message(self) -> Message:
        if self.fixed_message is not None:
            return self.fixed_message
        return explain(
            self.criterion,
            self.evaluation,
            self.chart,
            rechecked=self.rechecked,
            contradictions=self.contradictions,
            judgment=self.judgment,
            clears_on=self.clears_on,
            restrictions=restrictions(self.criterion, self.chart) if self.status is Status.WAIT else [],
        )

    @cached_property
    def explanation(self) -> str:
        return str(self.message)

    def reworded(self, change: Callable[[str], str] = str) -> "CriterionResult":
        """A copy with `change` applied to the typed text in its words, which then stay even if its chart is masked."""
        return replace(self, fixed_message=self.message.with_text(change))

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
                # A finding holds only the rows behind its subject. A dose in its arithmetic or limit reads rows too.
                others = set(nodes.drug_readers(test)) - {test.subject, getattr(test.subject, "dose", None)}
                read = {match.course.row for reader in others for match in matches_in_window(self.chart, reader)}
                rows += [row for row in self.chart.case.medications if row in read]
        rows += [row for tried in self.evaluation.by_reading for row in tried.depots]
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
        Screener's words are, so a label can be reworded or translated. Nor are remarks, such as an entry's source.
        """
        case = self.chart.case
        counting = [entry for fact in self.criterion.facts for entry in self.chart.counting.get(fact.key, ())]
        judged = {
            "checkpoint": case.checkpoint,
            "code": self.code,
            "wording": (self.criterion.wording, self.criterion.review_note),
            "rules": [each.variant.meaning for each in self.evaluation.by_reading],
            "otherwise": self.criterion.otherwise,
            "entries": sorted({(each.fact.key, _without_remarks(each)) for each in (*self.evidence, *counting)}),
            "medications": sorted(map(_without_remarks, self.medications)),
            "milestones": [
                case.dates[name].iso() if name in case.dates else None for name in self.criterion.milestones
            ],
            "contradicted": contradicted_keys(self.criterion, self.chart),
        }
        return f"{FINGERPRINT_VERSION}:{sha256(json.dumps(judged).encode()).hexdigest()}"


def _without_remarks(entry: Entry | Medication) -> str:
    return json.dumps({key: value for key, value in entry.as_raw().items() if key not in REMARKS}, sort_keys=True)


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
        return tuple(dict.fromkeys(cautions(self._chart)))

    @property
    def age(self) -> str:
        """In completed years, as the criteria take it; empty if unknown."""
        years = age_of(self._chart)
        return show_range(years) if years else ""

    @property
    def sex(self) -> str:
        """Its key, such as `female`; empty if unknown."""
        entries = self._chart.counting.get(nodes.SEX)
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
    if case.checkpoint != SCREENING:
        results += _screening_criteria_in_doubt(replace(chart, however_old=True))
    return Assessment(case, chart.windows, tuple(results))


def assess_criterion(criterion: Criterion, chart: Chart) -> CriterionResult:
    """One of the checkpoint's own criteria, as `assess` decides it."""
    if criterion.washout:
        chart = chart.for_washouts
    evaluation = decide(criterion, chart)
    against = contradictions_behind(criterion, evaluation, chart) if chart.case.contradicted else []
    # What is missing is asked for first. The investigator is asked about a contradiction only after that.
    status = Status.REVIEW if against and evaluation.status is not Status.MISSING else evaluation.status
    return _result(criterion, status, evaluation, chart, against)


def _screening_criteria_in_doubt(chart: Chart) -> Iterator[CriterionResult]:
    """A later checkpoint lists few criteria, but something that would have failed screening must not go unseen."""
    protocol = chart.case.protocol
    for criterion in protocol.criteria_at(SCREENING):
        if criterion.code not in protocol.checkpoints[chart.case.checkpoint] and not criterion.washout:
            evaluation = decide(criterion, chart)
            against = contradictions_behind(criterion, evaluation, chart)
            if evaluation.status is Status.FAIL or (against and evaluation.status is not Status.MISSING):
                yield _result(criterion, Status.REVIEW, evaluation, chart, against, rechecked=True)


def _result(
    criterion: Criterion,
    status: Status,
    evaluation: CriterionEvaluation,
    chart: Chart,
    contradictions: list[Message],
    rechecked: bool = False,
) -> CriterionResult:
    """A judgment answers a review, and never overrules any other status."""
    judgment = None
    if criterion.code in chart.case.judgments and status is Status.REVIEW:
        judgment = chart.case.judgments[criterion.code]
        status = judgment.status
    clears_on = clearing_date([criterion], chart) if criterion.washout and status is Status.WAIT else None
    return CriterionResult(criterion, status, evaluation, chart, contradictions, rechecked, judgment, clears_on)


def _verdict(results: Iterable[CriterionResult]) -> Verdict:
    statuses = [result.status for result in results]
    for status, verdict in VERDICT_OF_STATUS.items():
        if status in statuses:
            return verdict
    return Verdict.ELIGIBLE
