"""One answer or result, checked against its fact."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil, floor, inf

from criteria.base.citations import CITES, Citation, read_citation
from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, inside, quoted, suggestion
from criteria.base.messages import data_text, tr
from criteria.base.ranges import Range, compare, exactly, scale
from criteria.base.shapes import Shape, Text, Texts, shaped
from criteria.base.text import (
    NO_ANSWER,
    PENDING,
    Measurement,
    Written,
    folded,
    read_measurement,
    read_number,
    read_yes_no,
    with_plain_exponents,
)
from criteria.base.truth import FALSE, MISSING, TRUE, Truth, truth_of
from criteria.cases.lab_words import LabCall
from criteria.cases.positivity import WORDS, as_called, number_truth, read_cut_off, read_printed, titer_truth
from criteria.cases.sheets import Sheet, read_sheet
from criteria.catalog.facts import Fact, choice_key
from criteria.catalog.units import NO_UNIT, Unit


@dataclass(frozen=True, slots=True)
class Entry:
    """`text` is the value as it was reported, and `value` is what it means, or None while the result is pending.

    A `Range` is in the fact's first unit. A `Truth` is true for "yes" and for "positive".

    `low` and `high` are the laboratory's limits of normal, which rules may use. A limit that no laboratory would give
    in the result's unit is kept in `unlikely_low` or `unlikely_high` instead, so that it is still stored and shown.
    """

    fact: Fact
    text: str
    value: Truth | str | Range | PartialDate | Sheet | None
    date: PartialDate | None = None
    unit: Unit = NO_UNIT
    low: Written | None = None
    high: Written | None = None
    source: str = ""
    unlikely_low: Written | None = None
    unlikely_high: Written | None = None
    called: str = ""  # The laboratory's "positive", "negative" or "equivocal", if the figure alone says otherwise.
    cites: Citation | None = None
    laboratory: str = ""  # The name that it had when the result was entered.

    @property
    def given_limits(self) -> tuple[Written | None, Written | None]:
        return self.low or self.unlikely_low, self.high or self.unlikely_high

    @property
    def is_titer(self) -> bool:
        """A titer, such as 1:320, is the greatest dilution at which an antibody can still be seen."""
        return self.fact.type == "positive_negative" and ":" in self.text

    @property
    def is_pending(self) -> bool:
        return self.value is None

    def as_raw(self) -> dict[str, object]:
        """As a case file holds it."""
        low, high = self.given_limits
        details = {
            "unit": self.unit.name,
            "low": low.text if low else "",
            "high": high.text if high else "",
            "date": self.date.iso() if self.date else "",
            "source": self.source,
            "laboratory": self.laboratory,
            CITES: self.cites.as_raw() if self.cites else "",
        }
        # The laboratory's call is part of the value, so that no form can save the figure again without it.
        text = f"{self.text} ({self.called})" if self.called else self.text
        value = self.value.as_raw() if isinstance(self.value, Sheet) else {"value": text}
        return {**value, **{key: detail for key, detail in details.items() if detail}}


class _AnswerShape(Shape):
    value: Text = ""
    date: Text = ""
    source: Text = ""
    cites: Text = ""


class _ResultShape(_AnswerShape):
    unit: Text = ""
    low: Text = ""
    high: Text = ""
    laboratory: Text = ""


class _SheetShape(_AnswerShape):
    total: Text = ""
    present: Texts = []
    absent: Texts = []
    unknown: Texts = []


def read_entry(fact: Fact, raw: object, calls: Set[LabCall] = frozenset()) -> Entry | None:
    """Read a bare value or a mapping with its details. None means that no answer was given.

    `calls` are what the laboratory's flags and comments say of a test that is positive or negative.
    """
    if not calls and isinstance(raw, dict) and set(map(type, raw.values())) == {str}:
        return _read_again(fact, tuple(raw.items()))
    return _read_entry(fact, raw, calls)


@lru_cache(maxsize=1024)
def _read_again(fact: Fact, details: tuple[tuple[str, str], ...]) -> Entry | None:
    """This is cached because a stored record is read anew for every assessment."""
    return _read_entry(fact, dict(details))


def _read_entry(fact: Fact, raw: object, calls: Set[LabCall] = frozenset()) -> Entry | None:
    shape = _SheetShape if fact.type == "score" else _ResultShape if fact.is_result else _AnswerShape
    given = shaped(shape, raw if isinstance(raw, Mapping) else {"value": raw})
    with inside("date"):
        day = None if folded(given.date) == "" else read_date(given.date)
    blank = Entry(fact, "pending", None, day, source=given.source, cites=read_citation(given.cites))
    if isinstance(given, _ResultShape) and given.laboratory:
        blank = replace(blank, laboratory=given.laboratory)
    word = folded(given.value)
    if word in PENDING:
        return _with_unit_and_limits(blank, given, "") if isinstance(given, _ResultShape) else blank
    if isinstance(given, _SheetShape):
        return _read_score(blank, given)
    if word in NO_ANSWER:
        return None
    if isinstance(given, _ResultShape):
        if fact.type == "result":
            return _read_result(blank, given)
        return _read_positive_negative(blank, given, calls)
    return _read_answer(blank, given.value)


def _read_answer(blank: Entry, text: str) -> Entry:
    fact = blank.fact
    if fact.type == "yes_no":
        answer = read_yes_no(text)
        return replace(blank, text="yes" if answer else "no", value=truth_of(answer))
    if fact.type == "date":
        day = read_date(text)
        return replace(blank, text=day.iso(), value=day)
    if fact.type == "choice":
        if (choice := fact.spellings.get(choice_key(text))) is None:
            cause = tr("{text} is not an answer to “{label}”.", text=quoted(text), label=data_text(fact.label))
            raise InputError(cause, suggestion(folded(text), fact.choices))
        return replace(blank, text=choice, value=choice)
    measurement = read_measurement(text)
    unit = fact.units.find(measurement.unit, fact.label)
    value = _possible(fact, measurement, unit)
    return replace(blank, text=f"{measurement.text} {unit.name}".strip(), value=value)


def _read_score(blank: Entry, given: _SheetShape) -> Entry | None:
    total = given.total or given.value
    if not (given.present or given.absent) and folded(total) in NO_ANSWER:
        return None
    return replace(blank, text="", value=read_sheet(blank.fact, given.present, given.absent, given.unknown, total))


def _read_result(blank: Entry, given: _ResultShape) -> Entry:
    measurement = read_measurement(given.value)
    entry = _with_unit_and_limits(blank, given, measurement.unit)
    if entry.unit is NO_UNIT:
        with inside("unit"):
            entry = replace(entry, unit=blank.fact.units.find("", blank.fact.label))
    entry = _without_unlikely_limits(entry)
    return replace(entry, text=measurement.text, value=_possible(blank.fact, measurement, entry.unit))


def _read_positive_negative(blank: Entry, given: _ResultShape, calls: Set[LabCall]) -> Entry:
    fact, printed = blank.fact, read_printed(blank.fact, given.value)
    figure, calls = printed.figure, printed.calls | calls
    entry = _with_unit_and_limits(blank, given, figure.unit if figure else "")
    if figure is None:
        truth = as_called(MISSING, None, calls)
        return replace(entry, text=WORDS[truth], value=truth)
    is_cut_off = bool(entry.high and ":" in entry.high.text)
    if printed.is_titer:
        # A titer has no unit, so a unit and its limits belong to another assay.
        entry = replace(blank, high=entry.high if is_cut_off or not entry.unit.name else None)
        by_figure = titer_truth(fact, figure, entry.high)
    else:
        entry = replace(entry, high=None, unlikely_high=entry.high) if is_cut_off else _without_unlikely_limits(entry)
        by_figure = number_truth(fact, figure, entry.high)
        # Where normal is "<1.0", 1.0 itself is not, although the limit is kept as 1.0.
        is_strict = folded(given.high).startswith("<") and not folded(given.high).startswith("<=")
        if is_strict and by_figure is FALSE and entry.high and figure.range == exactly(entry.high.value):
            calls |= {LabCall.UNCLEAR}
    truth = as_called(by_figure, figure, calls)
    return replace(entry, text=printed.text, value=truth, called="" if truth is by_figure else WORDS[truth])


def _without_unlikely_limits(entry: Entry) -> Entry:
    """Set aside limits that must be in another unit, or a creatinine of 2.9 mg/dL would pass against 97 µmol/L."""
    fact, factor = entry.fact, entry.unit.factor
    for limit, likely in ((entry.low, fact.likely_low), (entry.high, fact.likely_high)):
        if limit and likely and not likely[0] <= limit.value * factor <= likely[1]:
            # Both limits come from one range, so a doubt about one is a doubt about the other.
            return replace(entry, low=None, high=None, unlikely_low=entry.low, unlikely_high=entry.high)
    return entry


def _with_unit_and_limits(blank: Entry, given: _ResultShape, unit_in_value: str) -> Entry:
    fact = blank.fact
    with inside("unit"):
        units = [fact.units.find(spelling, fact.label) for spelling in (given.unit, unit_in_value) if spelling]
        if len(units) == 2 and not fact.is_same_unit(*units):
            raise InputError(tr("The value and `unit` name different units."), tr("Keep the one on the report."))
    with inside("low"):
        low = _read_limit(given.low, ">")
    with inside("high"):
        high = (read_cut_off(given.high) if fact.positive_titer else None) or _read_limit(given.high, "<")
        if high and ((high.value == 0 and fact.type == "result") or (low and low.value > high.value)):
            raise InputError(tr("The upper limit must be above zero and the lower limit."), tr("Check the report."))
    return replace(blank, unit=units[0] if units else NO_UNIT, low=low, high=high)


def _read_limit(text: str, side: str) -> Written | None:
    """Reports print an upper limit as "<40", which means 40."""
    if (word := folded(text)) in NO_ANSWER:
        return None
    limit = read_number(with_plain_exponents(word.removeprefix(side + "=").removeprefix(side)))
    if limit.value < 0:
        raise InputError(tr("{text} is below zero, which is not possible.", text=quoted(text)), tr("Check the report."))
    return limit


def _possible(fact: Fact, measurement: Measurement, unit: Unit) -> Range:
    """The measurement in the fact's first unit, narrowed to what the fact can be."""
    value = scale(measurement.range, unit.factor)
    shown, label = quoted(f"{measurement.text} {unit.name}"), data_text(fact.label)
    if fact.whole:
        if measurement.number.value.denominator != 1:
            raise InputError(tr("{text} is not a whole number.", text=shown), tr("Leave out the decimals."))
        high = inf if value.high == inf else ceil(value.high) - value.high_open
        value = Range(floor(value.low) + value.low_open, high, False, high == inf)
    if fact.above_zero and value.low == 0:
        if value.high == 0:
            raise InputError(tr("{label} cannot be zero.", label=label), tr("Leave it blank if it is unknown."))
        value = value._replace(low_open=True)
    if fact.maximum is not None and value.high > fact.maximum:
        if compare(value, ">", exactly(fact.maximum)) is TRUE:
            most = f"{fact.maximum} {fact.units.first.name}".strip()
            cause = tr("{text} is not possible: {label} is at most {most}.", text=shown, label=label, most=most)
            raise InputError(cause, tr("Check the value and its unit."))
        value = value._replace(high=fact.maximum, high_open=False)
    return value
