"""Decides the rows of a long list quickly.

Most criteria read only one or two facts, and most rows have the same few values for them. So a criterion is decided
once for each combination of the inputs that it can see, and rows share the result.
"""

from collections.abc import Hashable
from typing import NamedTuple

from criteria.base.statuses import SCREENING
from criteria.cases.case import Case
from criteria.cases.entries import Entry
from criteria.evaluation.chart import Chart
from criteria.language import nodes
from criteria.protocols.protocol import Criterion, Protocol, Windows
from criteria.results.assessment import Assessment, CriterionResult, assess, assess_criterion

_MOST_REMEMBERED = 20_000


class _Inputs(NamedTuple):
    """What one criterion can see of a case. A row can share a result with another if it agrees in all of this."""

    criterion: Criterion
    keys: tuple[str, ...]
    reads_milestones: bool  # It depends on the milestones' dates, whatever has been entered.
    # The criterion depends on the milestones' dates only when one of its facts is entered. Age is an example.
    dates_entries: bool


class Prescreener:
    """Gives the same statuses and explanations as `assess`."""

    def __init__(self, protocol: Protocol, windows: Windows | None = None) -> None:
        self._protocol, self._windows = protocol, windows or protocol.windows
        self._inputs = [_inputs_of(criterion, protocol) for criterion in protocol.criteria_at(SCREENING)]
        self._known: dict[Hashable, CriterionResult] = {}
        self._numbers: dict[tuple[Entry, ...], int] = {}

    def __call__(self, case: Case) -> Assessment:
        is_plain = case.checkpoint == SCREENING and not (case.medications or case.judgments or case.planned)
        if not (is_plain and case.protocol is self._protocol and all(day.is_full for day in case.dates.values())):
            return assess(case, self._windows)
        if max(len(self._known), len(self._numbers)) > _MOST_REMEMBERED:
            self._known, self._numbers = {}, {}
        chart, readings = Chart(case, self._windows, case.dates), tuple(case.readings.items())
        milestones = (*case.dates.items(), case.medications_reviewed)
        # Entries are slow to hash. Equal ones get one number, so they are hashed once a row and not once a criterion.
        written = {key: self._numbers.setdefault(each, len(self._numbers) + 1) for key, each in case.entries.items()}
        ageing = {key for key, entries in case.entries.items() if any(map(_ages, entries))}
        results = []
        for criterion, keys, reads_milestones, dates_entries in self._inputs:
            entries = tuple(map(written.get, keys))
            dates = milestones if reads_milestones or (dates_entries and any(entries)) else None
            as_of = case.as_of if dates or not ageing.isdisjoint(keys) else None
            key = (criterion, entries, as_of, dates, readings)
            if (result := self._known.get(key)) is None:
                result = self._known[key] = assess_criterion(criterion, chart)
            results.append(result)
        return Assessment(case, self._windows, tuple(results))


def _ages(entry: Entry) -> bool:
    """Whether the entry can grow too old to count. An undated answer about the past cannot."""
    return bool(entry.date or entry.fact.is_current or entry.fact.is_result)


def _inputs_of(criterion: Criterion, protocol: Protocol) -> _Inputs:
    own_windows = [own.window for fact in criterion.facts if (own := protocol.own_window(fact.key, SCREENING))]
    days = [part for part in criterion.parts if isinstance(part, nodes.Window) or _is_milestone(part)]
    # Screening always has a date, given or assumed. The date of any other milestone may be missing.
    awaits_milestone = set(nodes.milestones_in(tuple(own_windows))) - {SCREENING}
    return _Inputs(
        criterion,
        tuple(fact.key for fact in criterion.facts),
        reads_milestones=bool(days or awaits_milestone or criterion.reads_medications or criterion.washout),
        dates_entries=bool(own_windows) or any(isinstance(part, nodes.Age) for part in criterion.parts),
    )


def _is_milestone(part: nodes.Node) -> bool:
    return isinstance(part, nodes.Day) and not part.fact
