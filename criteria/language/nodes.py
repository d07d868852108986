"""The frozen, typed parts that a rule is made of. They are data: other modules evaluate and explain them."""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from fractions import Fraction
from functools import cached_property
from typing import Literal, dataclass_transform

from criteria.base.dates import Duration
from criteria.base.ranges import Range
from criteria.catalog.catalog import Formula
from criteria.catalog.facts import Fact
from criteria.catalog.units import Unit

DoseKind = Literal["peak", "average"]
AS_OF = "as_of"
# The facts that the language itself knows, since `age` is worked out from them.
AGE, BIRTH_DATE, SEX = "age", "birth_date", "sex"


@dataclass_transform(frozen_default=True, eq_default=False)
class Node:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False)(cls)


def walk(node: object) -> Iterator[Node]:
    """A node and everything under it."""
    if isinstance(node, Node):
        yield node
        for field in fields(node):  # type: ignore[arg-type]
            yield from walk(getattr(node, field.name))
    elif type(node) is tuple:
        for item in node:
            yield from walk(item)


class Day(Node):
    """A milestone, `as_of` or a date fact, moved by a duration."""

    name: str
    fact: Fact | None
    shift: Duration | None


class Window(Node):
    """Days from `first` to `last`, both included; an absent end is unbounded."""

    first: Day | None
    last: Day | None
    after_first: bool = False

    @cached_property
    def key(self) -> str:
        """The same for windows that are written alike, which many rules of one protocol share."""
        return repr(self)


class Drugs(Node):
    label: str
    classes: frozenset[str]
    names: frozenset[str]
    classes_of_names: frozenset[str]
    empty_classes: frozenset[str]  # those of `classes` that no drug was put in
    routes: frozenset[str]  # if empty, each class says which routes count
    reference: str  # the drug in whose milligrams their doses add up, if they do
    dosed_classes: tuple[str, ...]  # the classes whose equivalents turn a dose into those milligrams


class Number(Node):
    pass


class Constant(Number):
    value: Range  # in the first unit of what it is compared with
    text: str
    unit: Unit


class Measured(Number):
    fact: Fact
    unit: Unit


class LabLimit(Number):
    fact: Fact
    side: Literal["low", "high"]


class Age(Number):
    born: Fact
    stated: Fact
    at: Fact | None  # a date, or a result on whose date it is taken
    milestone: Day | None  # with neither, it is taken on the day of consent

    @property
    def is_at_consent(self) -> bool:
        return self.at is None and self.milestone is None


class Score(Number):
    fact: Fact
    without: tuple[str, ...]


class Arithmetic(Number):
    left: Number
    operator: str
    right: Number


class Root(Number):
    of: Number


class Either(Number):
    when: "Test"
    then: Number
    otherwise: Number


class Derived(Number):
    formula: Formula
    expression: Number


class Dose(Number):
    """The highest daily dose in a window."""

    kind: DoseKind
    drugs: Drugs
    window: Window


class DaysAtDose(Number):
    dose: Dose
    operator: str
    threshold: Constant


class Test(Node):
    pass


class Always(Test):
    pass


class AllOf(Test):
    parts: tuple[Test, ...]


class AnyOf(Test):
    parts: tuple[Test, ...]


class Not(Test):
    part: Test


class Term(Test):
    """A named part of a rule, such as one route to eligibility."""

    label: str
    part: Test


class Is(Test):
    """A yes/no fact is yes, a choice is `value`, or a test is positive."""

    fact: Fact
    value: str


class NegativeIfTested(Test):
    fact: Fact


class Recorded(Test):
    fact: Fact


class HasItem(Test):
    fact: Fact
    items: tuple[str, ...]
    only_if_shown: bool  # an open item or an absent sheet is then false, not missing


class Comparison(Test):
    subject: Number
    bounds: tuple[tuple[str, Number], ...]
    facts: tuple[Fact, ...]
    reads_medications: bool


class DateComparison(Test):
    subject: Day
    bounds: tuple[tuple[str, Day], ...]
    facts: tuple[Fact, ...]


class AnyResult(Test):
    """Some result in the window, not only the last, meets the comparison."""

    fact: Fact
    comparison: Comparison
    window: Window


class DrugTest(Test):
    drugs: Drugs
    window: Window


class AnyDrug(DrugTest):
    exempt_after_half_lives: Fraction | None


class EveryDay(DrugTest):
    pass


class SameDrugs(DrugTest):
    pass


class SameDose(DrugTest):
    kind: DoseKind


def facts_in(node: object) -> tuple[Fact, ...]:
    found: list[Fact | None] = []
    for part in walk(node):
        found += (part.born, part.stated, part.at) if isinstance(part, Age) else (getattr(part, "fact", None),)
    return tuple(dict.fromkeys(fact for fact in found if fact))


def milestones_in(node: object) -> tuple[str, ...]:
    days = (part for part in walk(node) if isinstance(part, Day))
    return tuple(dict.fromkeys(day.name for day in days if not day.fact and day.name != AS_OF))


def drug_readers(node: object) -> tuple[DrugTest | Dose, ...]:
    """The parts that look for some drugs in some window."""
    return tuple(part for part in walk(node) if isinstance(part, DrugTest | Dose))


def reads_medications(node: object) -> bool:
    return any(isinstance(part, Drugs) for part in walk(node))
