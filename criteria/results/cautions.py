"""What looks like a slip. A caution never changes a status."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from criteria.base.dates import PartialDate
from criteria.base.figures import show_number, show_range
from criteria.base.messages import either_of, in_sentence, listed, tr
from criteria.base.ranges import Range, compare
from criteria.base.statuses import MEDICATIONS, Status
from criteria.base.truth import FALSE, TRUE
from criteria.cases.case import Case
from criteria.cases.entries import Entry
from criteria.cases.medications import Medication
from criteria.cases.sheets import Sheet
from criteria.catalog.catalog import Catalog
from criteria.catalog.facts import Fact
from criteria.evaluation.chart import Chart
from criteria.evaluation.evaluator import age_of, prepare
from criteria.evaluation.readings import decide
from criteria.language import nodes
from criteria.language.building import RuleBuilder
from criteria.language.scope import Scope
from criteria.language.syntax import parse
from criteria.protocols.protocol import Protocol
from criteria.wording import phrases
from criteria.wording.findings import sentences
from criteria.wording.needs import needs_text

# A value this many times its own upper limit, or this small a part of it, suggests that they are in different units.
_LIMIT_MISMATCH = 50


class Caution(NamedTuple):
    key: str
    text: str


class ScoreHint(NamedTuple):
    suggests_present: bool
    text: str


def cautions(chart: Chart) -> Iterator[Caution]:
    case = chart.case
    with_own_window = case.protocol.with_own_window[case.checkpoint]
    for key, entries in case.entries.items():
        for entry in entries:
            if text := entry_caution(entry):
                yield Caution(key, text)
            if isinstance(entry.value, PartialDate) and entry.value.first > case.as_of:
                yield Caution(key, tr("{label} is dated after the assessment.", label=entry.fact.label))
        fact = entries[0].fact
        if key in with_own_window:  # Any other window ends on the day of the assessment.
            yield from _after_its_window(chart, fact)
        if fact.type == "positive_negative" and len(entries) > 1:
            yield from _pending_after_negative(chart, fact)
        if fact.presupposes:
            yield from _presupposed_but_denied(chart, fact)
        if fact.type == "score":
            yield from _contradicted_items(chart, fact)
    yield from _age_conflict(chart)
    yield from _doubts_since_screening(chart)
    for row in case.medications:
        if text := medication_caution(row, case.protocol.catalog):
            yield Caution(MEDICATIONS, text)
    yield from (Caution(MEDICATIONS, phrases.overlap_text(overlap)) for overlap in chart.overlapping_rows)
    # Screening is left out: a visit may well be booked, or records looked through, before consent.
    procedures = list(case.dates)
    for earlier, later in pairwise(procedures):
        if case.dates[later].last < case.dates[earlier].first and later != "screening":
            names = {
                "later": case.protocol.pathway.label(later),
                "earlier": str(in_sentence(case.protocol.pathway.label(earlier))),
            }
            yield Caution(later, tr("{later} is dated before {earlier}.", **names))


def entry_caution(entry: Entry) -> str:
    return " ".join(filter(None, (_value_caution(entry), _limit_caution(entry))))


def _limit_caution(entry: Entry) -> str:
    if not (limits := [limit.text for limit in (entry.unlikely_low, entry.unlikely_high) if limit]):
        return ""
    return tr(
        "{stated}: no laboratory would give {limits} for that, so it counts as no limit. Is it in another unit?",
        stated=_stated(entry),
        limits=tr("a range of {low} to {high}", low=limits[0], high=limits[1])
        if len(limits) == 2
        else tr("a limit of {limit}", limit=limits[0]),
    )


def _value_caution(entry: Entry) -> str:
    fact, value = entry.fact, entry.value
    if not isinstance(value, Range):
        return ""
    if fact.usual and (value.low > fact.usual[1] or (value.is_exact and 0 < value.high < fact.usual[0])):
        if entry.unit.name == "%" and value.high <= 1:
            return tr(
                "{stated} is unusual: was {other}% meant?", stated=_stated(entry), other=show_number(value.high * 100)
            )
        return tr("{stated} is unusual: check the value and its unit.", stated=_stated(entry))
    if entry.high and value.is_exact and 0 < value.high * _LIMIT_MISMATCH < entry.high.value * entry.unit.factor:
        return tr(
            "{stated} is far below its ULN of {high}: are both in one unit?",
            stated=_stated(entry),
            high=entry.high.text,
        )
    return ""


def _stated(entry: Entry) -> str:
    return f"{entry.fact.label} {phrases.value_text(entry)}"


def medication_caution(row: Medication, catalog: Catalog) -> str:
    if row.counts and not row.classes:
        nearest = _nearest(catalog, row.typed_name)
        advice = tr("Enter each of its drugs in a row of its own.") if row.possible_classes else tr("Give it a class.")
        fix = tr("Did you mean {names}?", names=either_of(nearest)) if nearest else advice
        return tr("“{drug}” is not recognized. {fix}", drug=row.typed_name, fix=fix)
    if row.study_treatment and row.drug is None:
        return tr("“{drug}” is not recognized, and is left out of every rule as study treatment.", drug=row.typed_name)
    if not row.counts and any(catalog.drugs.classes[name].seldom_left_out for name in row.classes):
        return tr(
            "{drug} is left out of every rule because of its route or its mark as study treatment: is that right?",
            drug=row.name,
        )
    if len(row.classes) > 1:
        labels = str(listed(tr(catalog.drugs.classes[name].label) for name in sorted(row.classes)))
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


def score_hints(case: Case, fact: Fact) -> dict[str, ScoreHint]:
    """What current lab results suggest for the items of a score. Only the clinician scores an item."""
    return _score_hints(Chart(case, case.protocol.windows, case.dates), fact)


def _score_hints(chart: Chart, fact: Fact) -> dict[str, ScoreHint]:
    hints = {}
    for key, item in fact.items.items():
        for suggests_present, rule in ((True, item.suggested_when), (False, item.doubted_when)):
            if rule:
                truth, findings, _ = prepare(hint_rule(chart.case.protocol, rule))(chart)
                if truth is TRUE:
                    hints[key] = ScoreHint(suggests_present, " ".join(sentences(findings, chart.case.as_of)))
    return hints


@lru_cache(maxsize=256)
def hint_rule(protocol: Protocol, rule: str) -> nodes.Test:
    return RuleBuilder(Scope(protocol.catalog, {}, protocol.pathway.labels)).test(parse(rule))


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


def _pending_after_negative(chart: Chart, fact: Fact) -> Iterator[Caution]:
    """A pending test is no result, so the negative before it still decides."""
    counted = chart.select(fact).entries
    if counted and all(entry.value is FALSE for entry in counted):
        last = max(chart.date_of(entry).first for entry in counted)
        if any(entry.is_pending and chart.date_of(entry).first > last for entry in chart.entries(fact)):
            yield Caution(fact.key, tr("{label} counts as negative, but a later one is pending.", label=fact.label))


def _presupposed_but_denied(chart: Chart, fact: Fact) -> Iterator[Caution]:
    other = chart.case.protocol.catalog.facts.get(fact.presupposes)
    if other and chart.select(fact).entries and any(entry.value is FALSE for entry in chart.select(other).entries):
        yield Caution(
            fact.key, tr("{label} is given, but “{other}” is answered no.", label=fact.label, other=other.label)
        )


def _doubts_since_screening(chart: Chart) -> Iterator[Caution]:
    """A screening criterion joins a later list only if it now fails. One that a newer result leaves open is noted."""
    case = chart.case
    screening = case.dates.get("screening")
    if case.checkpoint == "screening" or screening is None:
        return
    however_old = chart.varied(however_old=True)
    for criterion in case.protocol.criteria_at("screening"):
        results = [entry for fact in criterion.facts if fact.is_result for entry in however_old.select(fact).entries]
        newer = [entry for entry in results if chart.date_of(entry).first > screening.last]
        if newer and criterion.code not in case.protocol.checkpoints[case.checkpoint]:
            evaluation = decide(criterion, however_old)
            if evaluation.status in (Status.MISSING, Status.REVIEW):
                found = " ".join(sentences([f for f in evaluation.by_reading[0].findings if f.entries], case.as_of))
                found += " " + needs_text(evaluation.needs) if evaluation.needs else ""
                text = tr(
                    "{code} from screening is open on the latest results. {found}", code=criterion.code, found=found
                )
                yield Caution(newer[-1].fact.key, text)


def _after_its_window(chart: Chart, fact: Fact) -> Iterator[Caution]:
    period, _ = chart.counting_period(fact)
    for entry in chart.entries(fact):
        if period and not entry.is_pending and chart.date_of(entry).first.toordinal() > period.last:
            text = "{label} was {value} on {day}, which is after the days that count for this checkpoint."
            yield Caution(
                fact.key, tr(text, label=fact.label, value=phrases.value_text(entry), day=chart.date_of(entry))
            )
