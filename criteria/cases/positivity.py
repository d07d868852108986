"""Whether a test that is positive or negative came out positive, given its figure and what the laboratory called it."""

import re
from collections.abc import Set
from fractions import Fraction
from typing import NamedTuple

from criteria.base.errors import InputError, quoted
from criteria.base.messages import data_text, tr
from criteria.base.ranges import compare, exactly
from criteria.base.text import Measurement, Written, folded, read_measurement, with_plain_exponents
from criteria.base.truth import FALSE, MISSING, REVIEW, TRUE, Truth
from criteria.cases.lab_words import LONGEST_COMMENT, LabCall, calls_in, without_names
from criteria.catalog.facts import Fact

WORDS = {TRUE: "positive", FALSE: "negative", REVIEW: "equivocal"}

_TITER = re.compile(r"(<=|>=|<|>)? ?(?<![\d.])1 ?[:∶/] ?([1-9][0-9]{0,6})(?![\d.])")
_TITER_IN_PROSE = re.compile(r"(?<![\d.:])1 ?[:∶] ?[1-9]\d+(?![\d:]| ?[ap]m)")
_NUMBER = re.compile(r"(?:<=|>=|<|>|=)? ?(?<![a-z])[+-]?\.?\d(?:[\d.,]*\d|\.)?(?:e[+-]?\d+)?(?![\d+])")
_UNIT = re.compile(r" ?([^\s,;()]+)")


class Printed(NamedTuple):
    """A result taken apart: "1:320", "0.4 S/CO (negative)", or "weakly reactive", which has no figure."""

    figure: Measurement | None
    is_titer: bool
    calls: frozenset[LabCall]

    @property
    def text(self) -> str:
        assert self.figure
        return f"{self.figure.comparator}1:{self.figure.number.text}" if self.is_titer else self.figure.text


def read_printed(fact: Fact, text: str) -> Printed:
    rest = with_plain_exponents(without_names(text, (fact.label, *fact.names)))
    figure, is_titer = None, False
    if fact.positive_titer and (titer := _TITER.search(rest)):
        figure, is_titer = _dilution(titer), True
        rest = f"{rest[: titer.start()]} {rest[titer.end() :]}"
    elif ":" not in rest and (number := _NUMBER.search(rest)):
        figure, before, after = read_measurement(number[0]), rest[: number.start()], rest[number.end() :]
        words, _, last = after.rpartition(" ")
        if calls_in(after) is None and calls_in(words):  # As in "<1.0 NEG AI".
            after = f"{last} {words}" if last in map(folded, fact.units.names) else after
        if calls_in(after) is None and (unit := _UNIT.match(after)):
            figure, after = figure._replace(unit=unit[1]), after[unit.end() :]
        rest = f"{before} {after}"
    # A dash or "ND" by itself is a negative result to some laboratories, and no result to others.
    calls = None if rest.strip() == "nd" and not figure else calls_in(rest)
    if calls is None or not (figure or calls & {LabCall.POSITIVE, LabCall.NEGATIVE, LabCall.EQUIVOCAL}):
        cause = tr("{text} is not a result of {label}.", text=quoted(text), label=data_text(fact.label))
        raise InputError(cause, tr("Write positive, negative, equivocal, pending or the number on the report."))
    return Printed(figure, is_titer, calls)


def _dilution(titer: re.Match[str]) -> Measurement:
    return Measurement(titer[1] or "", Written(Fraction(titer[2]), titer[2]), "")


def has_titer(prose: str) -> bool:
    return bool(_TITER_IN_PROSE.search(folded(prose[:LONGEST_COMMENT])))


def read_cut_off(text: str) -> Written | None:
    """A titer's cut-off, such as <1:10, with its sign. None if the text is not written as a titer."""
    if not (found := _TITER.fullmatch(folded(text))):
        return None
    if (cut_off := _dilution(found)).comparator.startswith(">"):
        raise InputError(tr("{text} is not an upper limit.", text=quoted(text)), tr("Write it like <1:10."))
    return Written(cut_off.number.value, f"{cut_off.comparator}1:{cut_off.number.text}")


def titer_truth(fact: Fact, dilution: Measurement, cut_off: Written | None) -> Truth:
    """Whether a titer is positive, by the laboratory's cut-off if it gave one, and otherwise by the usual one."""
    assert fact.positive_titer
    by_default = compare(dilution.range, ">=", exactly(fact.positive_titer))
    if by_default is FALSE and not fact.negative_below_titer:
        by_default = MISSING
    if cut_off is None:
        return by_default
    reaches, exceeds = (compare(dilution.range, sign, exactly(cut_off.value)) for sign in (">=", ">"))
    if ":" not in cut_off.text:
        # A plain number may be the cut-off, or the limit of another assay. We answer only if it does not matter which.
        return by_default if by_default is reaches is exceeds else MISSING
    if cut_off.text.startswith("<"):
        return exceeds if cut_off.text.startswith("<=") else reaches
    # A bare "1:40" does not say on which side 1:40 itself falls.
    return REVIEW if (reaches, exceeds) == (TRUE, FALSE) else reaches if reaches is exceeds else MISSING


def number_truth(fact: Fact, number: Measurement, high: Written | None) -> Truth:
    """A figure is positive if it is above the laboratory's limit. A viral load such as "<20" is always negative."""
    if fact.nucleic_acid and number.comparator == "<":
        return FALSE
    return compare(number.range, ">", exactly(high.value)) if high else MISSING


def as_called(by_figure: Truth, figure: Measurement | None, calls: Set[LabCall]) -> Truth:
    """The laboratory's words come before our reading of its figure. Where they disagree, the investigator decides."""
    says_positive = LabCall.POSITIVE in calls or (LabCall.HIGH in calls and figure is not None)
    if LabCall.EQUIVOCAL in calls or (LabCall.NEGATIVE in calls and (says_positive or by_figure is TRUE)):
        return REVIEW
    if says_positive:
        is_too_little_to_measure = figure is not None and figure.comparator.startswith("<")
        return REVIEW if is_too_little_to_measure else TRUE
    if by_figure is FALSE or LabCall.NEGATIVE in calls:
        return REVIEW if calls & {LabCall.UNCLEAR, LabCall.HIGH} else FALSE
    return by_figure
