"""Age limits, from a registry's fields or from a criterion that says nothing else."""

import re
from typing import NamedTuple

from criteria.base.messages import tr
from criteria.base.text import folded

_FIELD = re.compile(r"(\d{1,3}) (year|month|week|day)s?")
_FILLER = re.compile(
    r"\b(?:(?:male or female|female or male|men or women|men and women|male and female)|patients?|subjects?|"
    r"participants?|adults?|is|are|be|must|aged?|of|old|years?|yrs|inclusive|the)\b|[,.;:()]"
)
_AT_LEAST = r"(?:(?:>= ?|at least )(?P<low>\d{1,3})|(?P<from>\d{1,3}) (?:or|and) (?:older|over|above))"
_AT_MOST = r"(?:(?:<= ?|at most )(?P<high>\d{1,3})|< ?(?P<below>\d{1,3}))"
_STATEMENTS = (
    re.compile(r"(?:between |from )?(?P<low>\d{1,3}) ?(?:and|to|-|~) ?(?P<high>\d{1,3})"),
    re.compile(f"{_AT_LEAST}(?: (?:and )?{_AT_MOST})?"),
    re.compile(_AT_MOST),
)


class AgeLimit(NamedTuple):
    amount: int
    unit: str = "year"

    def __str__(self) -> str:
        return f"{self.amount} {self.unit}{'s' * (self.amount != 1)}"


class AgeLimits(NamedTuple):
    """Both ends are included."""

    low: AgeLimit | None
    high: AgeLimit | None

    @property
    def in_years(self) -> bool:
        return all(limit.unit == "year" for limit in self if limit)

    @property
    def rule(self) -> str:
        low, high = self
        if low and high and self.in_years:
            return f"age between {low.amount} and {high.amount}"
        parts = []
        if low:
            parts.append(f"age >= {low.amount}" if low.unit == "year" else f"birth_date + {low} <= screening")
        if high:
            beyond = high._replace(amount=high.amount + 1)
            parts.append(f"age <= {high.amount}" if high.unit == "year" else f"screening < birth_date + {beyond}")
        return " and ".join(parts)

    @property
    def wording(self) -> str:
        if self.low and self.high:
            return tr("Aged {low} to {high}.", low=self.low, high=self.high)
        return tr("Aged at least {age}.", age=self.low) if self.low else tr("Aged at most {age}.", age=self.high)


def age_field(text: str) -> AgeLimit | None:
    """Such as "18 Years". None for "N/A", and for hours and minutes."""
    found = _FIELD.fullmatch(folded(text))
    return AgeLimit(int(found[1]), found[2]) if found else None


def stated_ages(text: str) -> AgeLimits | None:
    """None unless the text is about age alone and can be read only one way; "over 18" can be read in two."""
    words = folded(text)
    if len(words) > 120 or not re.search(r"\b(?:aged?|old|older)\b", words):
        return None
    bare = " ".join(_FILLER.sub(" ", words).split())
    for statement in _STATEMENTS:
        if found := statement.fullmatch(bare):
            numbers = {name: int(digits) for name, digits in found.groupdict().items() if digits}
            low = numbers.get("low", numbers.get("from", 0))
            high = numbers["below"] - 1 if "below" in numbers else numbers.get("high")
            if (low or high) and low <= (120 if high is None else high) <= 120:
                return AgeLimits(AgeLimit(low) if low else None, None if high is None else AgeLimit(high))
    return None
