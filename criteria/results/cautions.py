"""Data that looks like a slip, such as a value in the wrong unit. A caution never changes a status."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from criteria.base.dates import PartialDate
from criteria.base.figures import show_number, worded_range
from criteria.base.messages import Message, capitalized, data_text, either_of, in_sentence, joined, listed, msg
from criteria.base.ranges import Range, compare
from criteria.base.statuses import MEDICATIONS, SCREENING, Status
from criteria.base.truth import FALSE, TRUE
from criteria.cases.case import Case
from criteria.cases.entries import Entry
from criteria.cases.medications import UNKNOWN_DOSE, Medication
from criteria.cases.sheets import Sheet
from criteria.catalog.catalog import Catalog
from criteria.catalog.facts import Fact
from criteria.evaluation.ages import age_of
from criteria.evaluation.chart import Chart
from criteria.evaluation.courses import latest_of_each_drug
from criteria.evaluation.evaluator import evaluate
from criteria.evaluation.readings import decide
from criteria.language import nodes
from criteria.language.building import RuleBuilder
from criteria.language.scope import Scope
from criteria.language.syntax import parse
from criteria.protocols.protocol import Protocol
from criteria.wording import phrases
from criteria.wording.findings import sentences
from criteria.wording.needs import needs_text
from criteria.wording.phrases import NOTHING

# A value that is this many times smaller than its own upper limit is probably in another unit than the limit.
_LIMIT_MISMATCH = 50


class Caution(NamedTuple):
    key: str  # Of the fact or milestone that it is about, or MEDICATIONS.
    text: Message


class ScoreHint(NamedTuple):
    """What the laboratory's results say about one item of a score."""

    suggests_present: bool
    text: Message


def cautions(chart: Chart) -> Iterator[Caution]:
    case, label = chart.case, chart.case.protocol.pathway.label
    for key, entries in case.entries.items():
        yield from (Caution(key, text) for text in _fact_cautions(chart, entries[0].fact) if text)
    if nodes.AGE in case.entries and nodes.BIRTH_DATE in case.entries:
        yield from _age_conflict(chart)
    yield from _doubts_since_screening(chart)
    for row in case.medications:
        if text := medication_caution(row, case.protocol.catalog):
            yield Caution(MEDICATIONS, text)
    for overlap in latest_of_each_drug(chart.overlapping_rows):
        yield Caution(MEDICATIONS, phrases.overlap_text(overlap))
    for earlier, later in pairwise(case.dates):
        # Screening may come before consent: a visit can be booked, or records looked through, before anyone signs.
        if case.dates[later].last < case.dates[earlier].first and later != SCREENING:
            text = msg("{later} is dated before {earlier}.", later=label(later), earlier=in_sentence(label(earlier)))
            yield Caution(later, text)


def entry_caution(entry: Entry) -> Message:
    """What is odd about one result by itself. The message is empty if nothing is."""
    of_value = _value_caution(entry)
    return joined("space", (of_value, _limit_caution(entry))) if entry.unlikely_low or entry.unlikely_high else of_value


def _result(entry: Entry) -> Message:
    return phrases.named(data_text(entry.fact.label), phrases.value_text(entry))


def _value_caution(entry: Entry) -> Message:
    usual, value, high = entry.fact.usual, entry.value, entry.high
    if not isinstance(value, Range):
        return NOTHING
    if usual and (value.low > usual[1] or (value.is_exact and 0 < value.high < usual[0])):
        if entry.unit.name == "%" and value.high <= 1:
            return msg(
                "{result} is unusual: was {other}% meant?", result=_result(entry), other=show_number(value.high * 100)
            )
        return msg("{result} is unusual: check the value and its unit.", result=_result(entry))
    if high and value.is_exact and 0 < value.high * _LIMIT_MISMATCH < high.value * entry.unit.factor:
        return msg(
            "{result} is far below its ULN of {high}: are both in one unit?", result=_result(entry), high=high.text
        )
    return NOTHING


def _limit_caution(entry: Entry) -> Message:
    low, high = entry.unlikely_low, entry.unlikely_high
    if low and entry.fact.competitive:
        text = msg(
            "{result}: some assays of this test read lower the more there is, so the figure is not judged. "
            "Enter the laboratory's word, positive or negative.",
            result=_result(entry),
        )
        return NOTHING if entry.called else text
    if low and high:
        limits = msg("a range of {low} to {high}", low=low.text, high=high.text)
    else:
        limits = msg("a limit of {limit}", limit=next(limit.text for limit in (low, high) if limit))
    return msg(
        "{result}: no laboratory would give {limits} for that, so it counts as no limit. Is it in another unit?",
        result=_result(entry),
        limits=limits,
    )


def medication_caution(row: Medication, catalog: Catalog) -> Message:
    """What is odd about one row of the medication list. The message is empty if nothing is."""
    return joined("space", (_drug_caution(row, catalog), _wording_caution(row)))


def _wording_caution(row: Medication) -> Message:
    drug, is_added_up = phrases.drug_name(row), row.is_dosed and row.counts
    unread = (phrases.dose_text(row) if row.unread_dose else "", row.unread_route, row.unread_frequency)
    notes = []
    if row.is_unread_order:
        quote = phrases.as_typed(row.unread_frequency)
        notes.append(msg("{drug}: {words} leaves its dose and frequency unknown.", drug=drug, words=quote))
    elif words := [phrases.as_typed(text) for text in dict.fromkeys(unread) if text]:
        notes.append(msg("{drug}: not understood, and so unknown: {words}.", drug=drug, words=listed(words)))
    if is_added_up and row.dose and row.milligrams is None:
        dose = phrases.dose_text(row)
        notes.append(msg("{drug}: “{dose}” is not a number of mg, and counts as unknown.", drug=drug, dose=dose))
    elif is_added_up and any(dose is UNKNOWN_DOSE for dose in row.daily_doses.values()):
        notes.append(msg("{drug}: a daily total that is not taken daily counts as unknown. Give one dose.", drug=drug))
    return joined("space", map(capitalized, notes))


def _drug_caution(row: Medication, catalog: Catalog) -> Message:
    drug = phrases.drug_name(row)
    if row.counts and not row.classes:
        if nearest := _nearest(catalog, row.typed_name):
            return msg("“{drug}” is not recognized. Did you mean {names}?", drug=drug, names=either_of(nearest))
        if row.possible_classes:
            return msg("“{drug}” is not recognized. Enter each of its drugs in a row of its own.", drug=drug)
        return msg("“{drug}” is not recognized. Give it a class.", drug=drug)
    if row.study_treatment and row.drug is None:
        return msg("“{drug}” is not recognized, and is left out of every rule as study treatment.", drug=drug)
    if row.study_treatment and not row.is_exempt:
        return msg("{drug} counts, although it is marked as study treatment.", drug=drug)
    if not row.counts and any(catalog.drugs.classes[name].seldom_left_out for name in row.classes):
        return msg(
            "{drug} is left out of every rule because of its route or its mark as study treatment: is that right?",
            drug=drug,
        )
    if len(row.classes) > 1:
        kinds = listed(data_text(catalog.drugs.classes[name].label) for name in sorted(row.classes))
        return msg(
            "{drug} was given a class other than its usual one, and counts as both {kinds}.", drug=drug, kinds=kinds
        )
    if row.schedule.is_contradicted:
        return msg("{drug} is marked “once” but spans several days, so the days of its doses are unknown.", drug=drug)
    return NOTHING


@lru_cache(maxsize=256)
def _nearest(catalog: Catalog, name: str) -> list[str]:
    """Comparing a name with every spelling in the catalog is too slow to repeat after each edit."""
    return catalog.drugs.nearest(name)


def score_hints(case: Case, fact: Fact) -> dict[str, ScoreHint]:
    """By item of a score. They are only hints, because an item is for the clinician to score."""
    return _score_hints(Chart(case, case.protocol.windows, case.dates), fact)


def _score_hints(chart: Chart, fact: Fact) -> dict[str, ScoreHint]:
    hints = {}
    for key, item in fact.items.items():
        for suggests_present, rule in ((True, item.suggested_when), (False, item.doubted_when)):
            if rule and (found := evaluate(_hint_rule(chart.case.protocol, rule), chart)).truth is TRUE:
                hints[key] = ScoreHint(suggests_present, joined("space", sentences(found.findings, chart.case.as_of)))
    return hints


@lru_cache(maxsize=256)
def _hint_rule(protocol: Protocol, rule: str) -> nodes.Test:
    return RuleBuilder(Scope(protocol.catalog, {}, protocol.pathway.labels)).test(parse(rule))


def _fact_cautions(chart: Chart, fact: Fact) -> Iterator[Message]:
    case, name = chart.case, data_text(fact.label)
    for entry in case.entries[fact.key]:
        yield entry_caution(entry)
        if isinstance(entry.value, PartialDate) and entry.value.first > case.as_of:
            yield msg("{name} is dated after the assessment.", name=name)
    # Only a window that the protocol sets can end before the day of the assessment.
    if case.protocol.own_window(fact.key, case.checkpoint):
        yield from _after_its_window(chart, fact)
    if fact.type == "positive_negative" and _is_pending_after_negative(chart, fact):
        yield msg("{name} counts as negative, but a later one is pending.", name=name)
    # A date of relapse, for example, presupposes that there was a remission.
    other = case.protocol.catalog.facts.get(fact.presupposes)
    if (
        other
        and fact.key in chart.counting
        and any(entry.value is FALSE for entry in chart.counting.get(other.key, ()))
    ):
        yield msg("{name} is given, but “{other}” is answered no.", name=name, other=data_text(other.label))
    if fact.type == "score":
        yield from _contradicted_items(chart, fact)


def _after_its_window(chart: Chart, fact: Fact) -> Iterator[Message]:
    period = chart.counting_window(fact).period
    for entry in chart.entries(fact):
        if period and not entry.is_pending and chart.date_of(entry).first.toordinal() > period.last:
            yield msg(
                "{name} was {value} on {day}, which is after the days that count for this checkpoint.",
                name=data_text(fact.label),
                value=phrases.value_text(entry),
                day=chart.date_of(entry),
            )


def _is_pending_after_negative(chart: Chart, fact: Fact) -> bool:
    """A pending test has no result yet, so the negative before it still decides."""
    pending = [chart.date_of(entry).first for entry in chart.entries(fact) if entry.is_pending]
    counted = chart.counting.get(fact.key, ()) if pending else ()
    return bool(counted) and all(each.value is FALSE and chart.date_of(each).first < max(pending) for each in counted)


def _contradicted_items(chart: Chart, fact: Fact) -> Iterator[Message]:
    sheets = [entry.value for entry in chart.counting.get(fact.key, ()) if isinstance(entry.value, Sheet)]
    for key, hint in _score_hints(chart, fact).items():
        item = data_text(fact.items[key].label)
        if hint.suggests_present and any(key in sheet.absent for sheet in sheets):
            yield msg("{item} is marked absent, but: {results}", item=item, results=hint.text)
        elif not hint.suggests_present and any(key in sheet.present for sheet in sheets):
            yield msg("{item} is marked present, but: {results}", item=item, results=hint.text)


def _age_conflict(chart: Chart) -> Iterator[Caution]:
    for entry in chart.counting.get(nodes.AGE, ()):
        if (age := age_of(chart)) and isinstance(entry.value, Range) and compare(age, "=", entry.value) is FALSE:
            ages = {"age": worded_range(age), "stated": entry.text}
            yield Caution(nodes.AGE, msg("The date of birth gives an age of {age}, not {stated}, and is used.", **ages))


def _doubts_since_screening(chart: Chart) -> Iterator[Caution]:
    """A later checkpoint lists a screening criterion only if it now fails. An undecided one is noted here."""
    case = chart.case
    screening = case.dates.get(SCREENING)
    if case.checkpoint == SCREENING or screening is None:
        return
    however_old = replace(chart, however_old=True)
    for criterion in case.protocol.criteria_at(SCREENING):
        results = [
            entry for fact in criterion.facts if fact.is_result for entry in however_old.counting.get(fact.key, ())
        ]
        newer = [entry for entry in results if chart.date_of(entry).first > screening.last]
        if newer and criterion.code not in case.protocol.checkpoints[case.checkpoint]:
            evaluation = decide(criterion, however_old)
            if evaluation.status in (Status.MISSING, Status.REVIEW):
                lead = msg("{code} from screening is open on the latest results.", code=criterion.code)
                found = sentences([each for each in evaluation.by_reading[0].findings if each.entries], case.as_of)
                needed = needs_text(evaluation.needs, case.protocol.pathway) if evaluation.needs else None
                yield Caution(newer[-1].fact.key, joined("space", (lead, *found, needed)))
