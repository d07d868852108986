"""What looks like a slip. A caution never changes a status."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from criteria.case import Case
from criteria.catalog.catalog import Catalog
from criteria.catalog.facts import Fact
from criteria.entries import Entry
from criteria.medications import Medication
from criteria.rules import nodes
from criteria.rules.amounts import age_of
from criteria.rules.building import RuleBuilder
from criteria.rules.chart import Chart
from criteria.rules.courses import Course
from criteria.rules.evaluation import evaluate
from criteria.rules.outcomes import Exposure
from criteria.rules.scope import Scope, either_of
from criteria.rules.syntax import parse
from criteria.sheets import Sheet
from criteria.translation import tr
from criteria.values.dates import PartialDate
from criteria.values.figures import show_number, show_range
from criteria.values.ranges import Range, compare
from criteria.values.truth import FALSE, TRUE
from criteria.vocabulary import MEDICATIONS, MILESTONES, milestone_label
from criteria.words import phrases
from criteria.words.findings import sentences

# A value this many times its own upper limit, or this small a part of it, suggests that they are in different units.
_LIMIT_MISMATCH = 50


class Caution(NamedTuple):
    key: str
    text: str


class ScoreHint(NamedTuple):
    suggests_present: bool
    text: str


class Overlap(NamedTuple):
    rows: tuple[Medication, Medication]
    first: int
    last: int

    def affects(self, exposure: Exposure) -> bool:
        in_period = self.first <= exposure.period.last and self.last >= exposure.period.first
        return in_period and all(row in exposure.rows for row in self.rows)

    @property
    def text(self) -> str:
        template = "Two rows of {drug} overlap from {day}"
        template += ", so their doses are added." if self.rows[0].needs_route else "."
        return tr(template, drug=self.rows[0].name, day=phrases.day_text(self.first))


def cautions(chart: Chart) -> Iterator[Caution]:
    case = chart.case
    for key, entries in case.entries.items():
        for entry in entries:
            if text := entry_caution(entry):
                yield Caution(key, text)
            if isinstance(entry.value, PartialDate) and entry.value.first > case.as_of:
                yield Caution(key, tr("{label} is dated after the assessment.", label=entry.fact.label))
        if entries[0].fact.type == "score":
            yield from _contradicted_items(chart, entries[0].fact)
    yield from _age_conflict(chart)
    for row in case.medications:
        if text := medication_caution(row, case.protocol.catalog):
            yield Caution(MEDICATIONS, text)
    yield from (Caution(MEDICATIONS, overlap.text) for overlap in overlaps(chart))
    # Screening is left out: a visit may well be booked, or records looked through, before consent.
    procedures = [name for name in MILESTONES if name in case.dates]
    for earlier, later in pairwise(procedures):
        if case.dates[later].last < case.dates[earlier].first and later != "screening":
            names = {"later": milestone_label(later), "earlier": milestone_label(earlier).lower()}
            yield Caution(later, tr("{later} is dated before {earlier}.", **names))


def entry_caution(entry: Entry) -> str:
    fact, value = entry.fact, entry.value
    if not isinstance(value, Range):
        return ""
    stated = f"{fact.label} {phrases.value_text(entry)}"
    if fact.usual and (value.low > fact.usual[1] or (value.is_exact and 0 < value.high < fact.usual[0])):
        if entry.unit.name == "%" and value.high <= 1:
            return tr("{stated} is unusual: was {other}% meant?", stated=stated, other=show_number(value.high * 100))
        return tr("{stated} is unusual: check the value and its unit.", stated=stated)
    if entry.high and value.is_exact and 0 < value.high * _LIMIT_MISMATCH < entry.high.value * entry.unit.factor:
        return tr("{stated} is far below its ULN of {high}: are both in one unit?", stated=stated, high=entry.high.text)
    return ""


def medication_caution(row: Medication, catalog: Catalog) -> str:
    if row.counts and not row.classes:
        nearest = _nearest(catalog, row.typed_name)
        fix = tr("Did you mean {names}?", names=either_of(nearest)) if nearest else tr("Give it a class.")
        return tr("“{drug}” is not recognized. {fix}", drug=row.typed_name, fix=fix)
    if len(row.classes) > 1:
        labels = phrases.listed(tr(catalog.drugs.classes[name].label) for name in sorted(row.classes))
        return tr(
            "{drug} was given a class other than its usual one, and counts as both {classes}.",
            drug=row.name,
            classes=labels,
        )
    if row.frequency == "once" and (row.ongoing or (row.start and row.stop and row.start.last < row.stop.first)):
        return tr("{drug} is marked “once” but spans several days, and counts on each.", drug=row.name)
    return ""


@lru_cache(maxsize=256)
def _nearest(catalog: Catalog, name: str) -> list[str]:
    return catalog.drugs.nearest(name)


def overlaps(chart: Chart) -> Iterator[Overlap]:
    """Rows of one drug that surely cover the same day: often a dose change whose old row was left open."""
    by_name: dict[str, list[Course]] = {}
    for course in chart.courses:
        by_name.setdefault(course.row.name.casefold(), []).append(course)
    for one, other in (pair for courses in by_name.values() for pair in combinations(courses, 2)):
        first, last = max(one.latest_start, other.latest_start), min(one.earliest_stop, other.earliest_stop)
        if first <= last:
            yield Overlap((one.row, other.row), first, last)


def score_hints(case: Case, fact: Fact) -> dict[str, ScoreHint]:
    """What current lab results suggest for the items of a score. Only the clinician scores an item."""
    return _score_hints(Chart(case, case.protocol.windows, case.dates), fact)


def _score_hints(chart: Chart, fact: Fact) -> dict[str, ScoreHint]:
    hints = {}
    for key, item in fact.items.items():
        for suggests_present, rule in ((True, item.suggested_when), (False, item.doubted_when)):
            if rule and (outcome := evaluate(hint_rule(chart.case.protocol.catalog, rule), chart)).truth is TRUE:
                hints[key] = ScoreHint(suggests_present, " ".join(sentences(outcome.findings, chart.case.as_of)))
    return hints


@lru_cache(maxsize=256)
def hint_rule(catalog: Catalog, rule: str) -> nodes.Test:
    return RuleBuilder(Scope(catalog, {})).test(parse(rule))


def _contradicted_items(chart: Chart, fact: Fact) -> Iterator[Caution]:
    sheets = [entry.value for entry in chart.select(fact).entries if isinstance(entry.value, Sheet)]
    for key, hint in _score_hints(chart, fact).items() if sheets else ():
        if any(key in (sheet.absent if hint.suggests_present else sheet.present) for sheet in sheets):
            template = (
                "{item} is marked absent, but: {why}"
                if hint.suggests_present
                else "{item} is marked present, but: {why}"
            )
            yield Caution(fact.key, tr(template, item=tr(fact.items[key].label), why=hint.text))


def _age_conflict(chart: Chart) -> Iterator[Caution]:
    age = age_of(chart)
    for entry in chart.select(chart.case.protocol.catalog.facts[nodes.AGE]).entries:
        if age and isinstance(entry.value, Range) and compare(age, "=", entry.value) is FALSE:
            text = tr(
                "The date of birth gives an age of {age}, not {stated}, and is used.",
                age=show_range(age),
                stated=entry.text,
            )
            yield Caution(nodes.AGE, text)
