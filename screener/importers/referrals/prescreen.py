"""Deciding the rows of a long list. A criterion is worked out once for each set of inputs that it can see."""

from collections.abc import Hashable
from typing import NamedTuple

from criteria.cases.case import Case
from criteria.cases.entries import Entry
from criteria.evaluation.chart import Chart
from criteria.language import nodes
from criteria.protocols.protocol import Criterion, Protocol, Windows
from criteria.results.assessment import Assessment, CriterionResult, assess, assess_criterion

_MOST_REMEMBERED = 20_000


class _Inputs(NamedTuple):
    criterion: Criterion
    keys: tuple[str, ...]
    reads_milestones: bool  # whatever was entered
    dates_entries: bool  # its entries are read against a milestone: an age, or a window of its own


class Prescreener:
    """Gives what `assess` gives, for the rows of one list. Rows share the results that they have in common."""

    def __init__(self, protocol: Protocol, windows: Windows | None = None) -> None:
        self._protocol, self.windows = protocol, windows or protocol.windows
        self._inputs = [_inputs_of(criterion, protocol) for criterion in protocol.criteria_at("screening")]
        self._known: dict[Hashable, CriterionResult] = {}

    def __call__(self, case: Case) -> Assessment:
        is_plain = case.checkpoint == "screening" and not (case.medications or case.judgments or case.planned)
        if not (is_plain and case.protocol is self._protocol and all(day.is_full for day in case.dates.values())):
            return assess(case, self.windows)
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        chart, readings = Chart(case, self.windows, case.dates), tuple(case.readings.items())
        milestones = (*case.dates.items(), case.medications_reviewed)
        # By identity, which is quick to hash. A remembered result holds its case, so no id can be given out again.
        written = {key: tuple(map(id, entries)) for key, entries in case.entries.items()}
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
        return Assessment(case, self.windows, tuple(results))


def _ages(entry: Entry) -> bool:
    """An undated answer about the past reads the same on any day."""
    return bool(entry.date or entry.fact.is_current or entry.fact.is_result)


def _inputs_of(criterion: Criterion, protocol: Protocol) -> _Inputs:
    own_windows = [own.window for fact in criterion.facts if (own := protocol.own_window(fact.key, "screening"))]
    days = [part for part in criterion.parts if isinstance(part, nodes.Window) or _is_milestone(part)]
    # Screening always has a date, given or assumed; any other milestone may itself be what is missing.
    awaits_milestone = set(nodes.milestones_in(tuple(own_windows))) - {"screening"}
    return _Inputs(
        criterion,
        tuple(fact.key for fact in criterion.facts),
        reads_milestones=bool(days or awaits_milestone or criterion.reads_medications or criterion.washout),
        dates_entries=bool(own_windows) or any(isinstance(part, nodes.Age) for part in criterion.parts),
    )


def _is_milestone(part: nodes.Node) -> bool:
    return isinstance(part, nodes.Day) and not part.fact
