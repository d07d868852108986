"""One answer or result, checked against its fact."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor, inf

from criteria.catalog.facts import Fact, choice_key
from criteria.catalog.units import NO_UNIT, Unit
from criteria.errors import InputError, inside, quoted, suggestion
from criteria.files.shapes import Shape, Text, Texts, shaped
from criteria.sheets import Sheet, read_sheet
from criteria.translation import tr
from criteria.values.date_text import read_date
from criteria.values.dates import PartialDate
from criteria.values.ranges import Range, compare, exactly, scale
from criteria.values.text import (
    NO_ANSWER,
    PENDING,
    Measurement,
    Written,
    folded,
    read_measurement,
    read_number,
    read_yes_no,
)
from criteria.values.truth import FALSE, MISSING, REVIEW, TRUE, Truth, truth_of

_POSITIVITY = {
    spelling: (word, truth)
    for word, truth, spellings in (
        ("positive", TRUE, "positive|pos|+|(+)|++|+++|detected|reactive|阳性|阳性(+)|检出"),
        ("negative", FALSE, "negative|neg|(-)|not detected|undetected|undetectable|non-reactive|nonreactive"),
        ("negative", FALSE, "non reactive|not reactive|target not detected|阴性|阴性(-)|未检出"),
        ("equivocal", REVIEW, "equivocal|indeterminate|borderline|inconclusive|±|+/-|可疑|不确定"),
    )
    for spelling in spellings.split("|")
}
_TITER = re.compile(r"(<=|>=|<|>)? ?1 ?[:∶/] ?([1-9][0-9]{0,6})")


@dataclass(frozen=True, slots=True)
class Entry:
    """`value` is None while pending. A Range is in the fact's first unit; a Truth says "yes" or "positive"."""

    fact: Fact
    text: str
    value: Truth | str | Range | PartialDate | Sheet | None
    date: PartialDate | None = None
    unit: Unit = NO_UNIT
    low: Written | None = None
    high: Written | None = None
    source: str = ""

    @property
    def is_pending(self) -> bool:
        return self.value is None

    def as_raw(self) -> dict[str, object]:
        """As a case file holds it."""
        details = {
            "unit": self.unit.name,
            "low": self.low and self.low.text,
            "high": self.high and self.high.text,
            "date": self.date and self.date.iso(),
            "source": self.source,
        }
        value = self.value.as_raw() if isinstance(self.value, Sheet) else {"value": self.text}
        return {**value, **{key: text for key, text in details.items() if text}}


class _AnswerShape(Shape):
    value: Text = ""
    date: Text = ""
    source: Text = ""


class _ResultShape(_AnswerShape):
    unit: Text = ""
    low: Text = ""
    high: Text = ""


class _SheetShape(_AnswerShape):
    total: Text = ""
    present: Texts = []
    absent: Texts = []
    unknown: Texts = []


def read_entry(fact: Fact, raw: object) -> Entry | None:
    """Read a bare value or a mapping with its details. None means that no answer was given."""
    if isinstance(raw, dict) and all(type(value) is str for value in raw.values()):
        return _read_again(fact, tuple(raw.items()))
    return _read_entry(fact, raw)


@lru_cache(maxsize=1024)
def _read_again(fact: Fact, details: tuple[tuple[str, str], ...]) -> Entry | None:
    """A stored record is read anew for every assessment."""
    return _read_entry(fact, dict(details))


def _read_entry(fact: Fact, raw: object) -> Entry | None:
    shape = _SheetShape if fact.type == "score" else _ResultShape if fact.is_result else _AnswerShape
    given = shaped(shape, raw if isinstance(raw, Mapping) else {"value": raw})
    with inside("date"):
        day = None if folded(given.date) == "" else read_date(given.date)
    blank = Entry(fact, "pending", None, day, source=given.source)
    word = folded(given.value)
    if word in PENDING:
        return _with_unit_and_limits(blank, given, "") if isinstance(given, _ResultShape) else blank
    if isinstance(given, _SheetShape):
        return _read_score(blank, given)
    if word in NO_ANSWER:
        return None
    if isinstance(given, _ResultShape):
        return _read_result(blank, given) if fact.type == "result" else _read_positive_negative(blank, given)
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
            cause = tr("{text} is not an answer to “{label}”.", text=quoted(text), label=fact.label)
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
    return replace(entry, text=measurement.text, value=_possible(blank.fact, measurement, entry.unit))


def _read_positive_negative(blank: Entry, given: _ResultShape) -> Entry:
    fact, word = blank.fact, folded(given.value)
    if word in _POSITIVITY:
        text, truth = _POSITIVITY[word]
        return replace(_with_unit_and_limits(blank, given, ""), text=text, value=truth)
    if fact.positive_titer and (titer := _TITER.fullmatch(word)):
        dilution = Measurement(titer[1] or "", Written(Fraction(titer[2]), titer[2]), "")
        truth = compare(dilution.range, ">=", exactly(fact.positive_titer))
        return replace(blank, text=f"{dilution.comparator}1:{titer[2]}", value=truth)
    if ":" in word or not re.match(r"[<>=. +-]*[0-9]", word):
        cause = tr("{text} is not a result of {label}.", text=quoted(given.value), label=fact.label)
        raise InputError(cause, tr("Write positive, negative, equivocal, pending or the number on the report."))
    measurement = read_measurement(given.value)
    entry = _with_unit_and_limits(blank, given, measurement.unit)
    if fact.nucleic_acid and measurement.comparator == "<":
        truth = FALSE
    else:
        truth = compare(measurement.range, ">", exactly(entry.high.value)) if entry.high else MISSING
    return replace(entry, text=measurement.text, value=truth)


def _with_unit_and_limits(blank: Entry, given: _ResultShape, unit_in_value: str) -> Entry:
    fact = blank.fact
    with inside("unit"):
        units = [fact.units.find(spelling, fact.label) for spelling in (given.unit, unit_in_value) if spelling]
        if len(units) == 2 and units[0].factor != units[1].factor:
            raise InputError(tr("The value and `unit` name different units."), tr("Keep the one on the report."))
    with inside("low"):
        low = _read_limit(given.low, ">")
    with inside("high"):
        high = _read_limit(given.high, "<")
        if high and ((high.value == 0 and fact.type == "result") or (low and low.value > high.value)):
            raise InputError(tr("The upper limit must be above zero and the lower limit."), tr("Check the report."))
    return replace(blank, unit=units[0] if units else NO_UNIT, low=low, high=high)


def _read_limit(text: str, side: str) -> Written | None:
    """Reports print an upper limit as "<40", which means 40."""
    if (word := folded(text)) in NO_ANSWER:
        return None
    limit = read_number(word.removeprefix(side + "=").removeprefix(side))
    if limit.value < 0:
        raise InputError(tr("{text} is below zero, which is not possible.", text=quoted(text)), tr("Check the report."))
    return limit


def _possible(fact: Fact, measurement: Measurement, unit: Unit) -> Range:
    """The measurement in the fact's first unit, narrowed to what the fact can be."""
    value = scale(measurement.range, unit.factor)
    shown = quoted(f"{measurement.text} {unit.name}")
    if fact.whole:
        if measurement.number.value.denominator != 1:
            raise InputError(tr("{text} is not a whole number.", text=shown), tr("Leave out the decimals."))
        high = inf if value.high == inf else ceil(value.high) - value.high_open
        value = Range(floor(value.low) + value.low_open, high, False, high == inf)
    if fact.above_zero and value.low == 0:
        if value.high == 0:
            raise InputError(tr("{label} cannot be zero.", label=fact.label), tr("Leave it blank if it is unknown."))
        value = value._replace(low_open=True)
    if fact.maximum is not None and value.high > fact.maximum:
        if compare(value, ">", exactly(fact.maximum)) is TRUE:
            most = f"{fact.maximum} {fact.units.first.name}".strip()
            cause = tr("{text} is not possible: {label} is at most {most}.", text=shown, label=fact.label, most=most)
            raise InputError(cause, tr("Check the value and its unit."))
        value = value._replace(high=fact.maximum, high_open=False)
    return value
