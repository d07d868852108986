"""Words and numbers as people and laboratories write them."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction
from math import inf
from typing import NamedTuple

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.ranges import Range, exactly

YES = frozenset({"yes", "y", "true", "1", "是", "有", "positive", "pos", "阳性"})
NO = frozenset({"no", "n", "false", "0", "否", "无", "negative", "neg", "阴性"})
NO_ANSWER = frozenset(
    {"", "unknown", "u", "unk", "not known", "not done", "n/a", "na", "null", "?", "未知", "不详", "未查", "未做"}
    | {"未检", "未检测"}
)
PENDING = frozenset({"pending", "awaited", "in progress", "待回报", "待查", "待定"})

_SUPERSCRIPTS = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_LOOKALIKES = str.maketrans(
    {"−": "-", "–": "-", "‐": "-", "≤": "<=", "≥": ">=", "≦": "<=", "≧": ">=", "\u200b": "", "\ufeff": ""}
)
_PLAIN_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,15}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})(?:e[+-]?[0-9]{1,2})?")
_GROUPED = re.compile(r"[0-9]{1,3}(?:(?:,[0-9]{3})+\.[0-9]+|(?:,[0-9]{3}){2,})")
_AMBIGUOUS_COMMA = re.compile(r"[0-9]+,[0-9]{3}")
_MEASUREMENT = re.compile(r"(<=|>=|<|>|=)? ?([+-]?[0-9.,]+(?:e[+-]?[0-9]+)?) ?(.*)", re.IGNORECASE)
_TIMES_TEN = re.compile(r"(?<=\d) ?[x×*] ?10[\^*eE]([+-]?\d\d?)(?![\d/])")


def tidied(text: str) -> str:
    """One spelling for what looks alike: full-width forms, odd dashes and spaces, superscripts."""
    if not text.isascii():
        # This must come before NFKC, which would turn 10⁹ into 109.
        text = _SUPERSCRIPTS.sub(lambda digits: "^" + digits[0], text)
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    return " ".join(text.split())


def folded(text: str) -> str:
    """The form in which typed words are compared."""
    return tidied(text).casefold()


def with_plain_exponents(text: str) -> str:
    """Viral loads are printed like 3.2×10^3, which becomes 3.2e3. In 6.5×10^9/L the power is part of the unit."""
    return _TIMES_TEN.sub(r"e\1", text)


def read_yes_no(text: str) -> bool:
    word = folded(text)
    if word not in YES and word not in NO:
        raise InputError(tr("{text} is not yes or no.", text=quoted(text)), tr("Write yes, no or unknown."))
    return word in YES


class Written(NamedTuple):
    """An exact number, with the digits that it was written in."""

    value: Fraction
    text: str


def read_number(text: str) -> Written:
    """A comma may be a decimal point or may group thousands. Where it could be either, as in 1,234, this refuses."""
    plain = folded(text)
    if "," in plain:
        if _AMBIGUOUS_COMMA.fullmatch(plain):
            raise InputError(
                tr(
                    "{text} could be {decimal} or {thousands}.",
                    text=quoted(text),
                    decimal=plain.replace(",", ".").rstrip("0").rstrip("."),
                    thousands=plain.replace(",", "").lstrip("0") or "0",
                ),
                tr("Write it without the comma."),
            )
        plain = plain.replace(",", "" if _GROUPED.fullmatch(plain) else ".")
    if not _PLAIN_NUMBER.fullmatch(plain):
        raise InputError(tr("{text} is not a number.", text=quoted(text)), tr("Write it like 12 or 0.75."))
    number = Decimal(plain)
    return Written(Fraction(number), f"{number:f}")


class Measurement(NamedTuple):
    """A number as reported, such as `<0.2 mg/dL`."""

    comparator: str
    number: Written
    unit: str

    @property
    def text(self) -> str:
        return self.comparator + self.number.text

    @property
    def range(self) -> Range:
        value = self.number.value
        if self.comparator.startswith("<"):
            return Range(0, value, False, self.comparator == "<")
        if self.comparator.startswith(">"):
            return Range(value, inf, self.comparator == ">", True)
        return exactly(value)


def read_measurement(text: str) -> Measurement:
    found = _MEASUREMENT.fullmatch(tidied(text))
    # The only units that start with a digit are powers of ten. Any other digit there belongs to a broken number.
    if not found or (found[3][:1].isdigit() and not found[3].startswith("10")):
        raise InputError(tr("{text} is not a number.", text=quoted(text)), tr("Write it like 12, 0.75 or <0.2."))
    measurement = Measurement((found[1] or "").removeprefix("="), read_number(found[2]), found[3])
    if measurement.number.value < 0 or (measurement.comparator == "<" and measurement.number.value == 0):
        raise InputError(tr("{text} is below zero, which is not possible.", text=quoted(text)), tr("Check the report."))
    return measurement
