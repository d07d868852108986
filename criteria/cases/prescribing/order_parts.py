"""What an order is made of, once it is read.

A taper has several *steps*, and most orders have one. A step has one *dosing*, a dose with its schedule; or it has two
or more side by side, such as a morning and an evening dose. Whatever cannot be put that way raises `Unclear`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, TypeVar

from criteria.cases.prescribing.amount_words import AmountKind, DrugAmount
from criteria.cases.prescribing.order_names import DrugName
from criteria.cases.prescribing.order_words import Lasting
from criteria.cases.prescribing.route_text import Way
from criteria.cases.prescribing.scanning import Phrase
from criteria.cases.schedules import Schedule

Meaning = TypeVar("Meaning")


class Unclear(Exception):
    """These phrases are each known, but what they mean together is not."""

    def __init__(self, phrases: Iterable[Phrase]):
        self.phrases = list(phrases)


class StepDosing(NamedTuple):
    dose: DrugAmount | None
    schedule: Schedule | None
    as_typed: tuple[Phrase, ...] = ()  # The amounts that the dose is from.
    days_late: int = 0  # The second of two doses that alternate begins a day later.
    is_strength: bool = False  # The dose is taken to be one tablet only because nothing else is said.


@dataclass
class OrderStep:
    phrases: list[Phrase]
    name: DrugName
    dosings: list[StepDosing] = field(default_factory=list)
    ways: list[Way] = field(default_factory=list)
    lasting: Lasting | None = None
    strength: DrugAmount | None = None


def having(phrases: Iterable[Phrase], *kinds: type | Enum) -> list[Phrase]:
    """The phrases whose meaning is one of these, or of one of these types."""
    return [each for each in phrases if each.meaning in kinds or type(each.meaning) in kinds]


def meanings(phrases: Iterable[Phrase], kind: type[Meaning]) -> list[Meaning]:
    return [each.meaning for each in phrases if isinstance(each.meaning, kind)]


def ways_in(phrases: Sequence[Phrase]) -> list[Way]:
    counted = [amount.way for amount in meanings(phrases, DrugAmount) if amount.way]
    return [*meanings(phrases, Way), *counted, *(form for name in meanings(phrases, DrugName) for form in name.forms)]


def is_number(phrase: Phrase) -> bool:
    return isinstance(phrase.meaning, DrugAmount) and phrase.meaning.kind is AmountKind.NUMBER
