"""The last day on which each result that a checkpoint rests on still counts."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

from criteria.base.dates import shifted
from criteria.base.messages import tr
from criteria.base.statuses import MEDICATIONS_REVIEWED
from criteria.base.truth import TRUE
from criteria.cases.entries import Entry
from criteria.evaluation.chart import Chart
from criteria.language import nodes
from criteria.results.assessment import Assessment


class Expiry(NamedTuple):
    key: str
    label: str
    dated: date
    last_day: date
    codes: tuple[str, ...]


def expiries(assessment: Assessment) -> tuple[Expiry, ...]:
    """Soonest first."""
    case = assessment.case
    chart = Chart(case, assessment.windows, case.dates)
    found: dict[str, Expiry] = {}

    def note(key: str, label: str, dated: date, last_day: date, code: str) -> None:
        codes = found[key].codes if key in found else ()
        found[key] = Expiry(key, label, dated, last_day, tuple(dict.fromkeys((*codes, code))))

    for result in assessment.criteria:
        if result.rechecked:
            continue
        for finding in result.findings:
            # An optional test that was negative costs nothing when it grows old.
            if not (isinstance(finding.test, nodes.NegativeIfTested) and finding.truth is TRUE):
                for entry in finding.entries:
                    if entry in chart.select(entry.fact).entries and (days := list(_last_days(entry, chart))):
                        note(entry.fact.key, entry.fact.label, chart.date_of(entry).first, min(days), result.code)
        if result.criterion.reads_medications and case.medications_reviewed and not chart.unreviewed:
            reviewed = case.medications_reviewed.first
            last_day = reviewed + timedelta(days=chart.days_current(MEDICATIONS_REVIEWED))
            note(MEDICATIONS_REVIEWED, tr("Review of the medication list"), reviewed, last_day, result.code)
    return tuple(sorted(found.values(), key=lambda expiry: expiry.last_day))


def _last_days(entry: Entry, chart: Chart) -> Iterator[date]:
    fact, case, dated = entry.fact, chart.case, chart.date_of(entry).first
    if fact.yes_stands and entry.value is TRUE:
        return
    own = case.protocol.own_window(fact.key, case.checkpoint)
    if fact.is_current and (own is None or own.and_current):
        yield dated + timedelta(days=chart.days_current(fact.key))
    if own and (start := own.window.first) and start.shift:
        # A window counted back from a milestone stops moving once that milestone has taken place.
        milestone = case.dates.get(start.name)
        if (
            milestone is None
            or start.name in case.planned
            or milestone.last > case.as_of
            or start.name == case.checkpoint != "screening"
        ):
            yield shifted(dated, -start.shift) - timedelta(days=own.window.after_first)
