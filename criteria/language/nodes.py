"""The frozen, typed parts that a rule is made of.

A rule is a tree: `alt <= 3 * ULN` is a `Comparison` whose subject is a `Measured` and whose bound is an `Arithmetic`
of a `Constant` and a `LabLimit`. Nodes are only data: other modules evaluate them and put them into words. `Test` and
`Number` are unions, so that the type checker reports any `match` that leaves a kind of node out.
"""

from collections.abc import Iterator
from dataclasses import dataclass, fields
from fractions import Fraction
from typing import Literal, dataclass_transform

from criteria.base.dates import Duration
from criteria.base.messages import Message
from criteria.base.ranges import Range
from criteria.catalog.catalog import Formula
from criteria.catalog.facts import Fact
from criteria.catalog.units import Unit
from criteria.language.functions import Function

DoseKind = Literal["given", "peak", "average"]
AS_OF = "as_of"
# The facts that the language itself knows, since `age` is worked out from them.
AGE, BIRTH_DATE, SEX = "age", "birth_date", "sex"


@dataclass_transform(frozen_default=True, eq_default=False)
class Node:
    """Each subclass is made a frozen dataclass. Nodes compare by identity; `canonical` compares their meaning."""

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
    label: Message  # Of the milestone or fact, without the shift.


class Window(Node):
    """Days from `first` to `last`, both included; an absent end is unbounded."""

    first: Day | None
    last: Day | None
    after_first: bool = False  # The day `first` itself is then left out.


class Drugs(Node):
    """The drugs that a rule asks about: whole classes, single drugs by name, or both."""

    label: Message
    classes: frozenset[str]
    names: frozenset[str]
    classes_of_names: frozenset[str]  # The classes that the named drugs belong to.
    empty_classes: frozenset[str]  # Those of `classes` that no drug was put in.
    routes: frozenset[str]  # If there are none, each class says which routes count.
    reference: str  # The drug that their doses are converted to before they are added up, if they can be.
    dosed_classes: tuple[str, ...]  # The classes whose tables of equivalent doses make that conversion.


# Numbers.


class Constant(Node):
    value: Range  # In the first unit of what it is compared with; `text` and `unit` are as they were written.
    text: str
    unit: Unit


class Measured(Node):
    fact: Fact
    unit: Unit


class LabLimit(Node):
    """`ULN` or `LLN`: the upper or lower limit of normal that the laboratory printed beside the result."""

    fact: Fact
    side: Literal["low", "high"]


class Age(Node):
    born: Fact
    stated: Fact
    at: Fact | None  # A date, or a result on whose date the age is taken.
    milestone: Day | None  # With neither this nor `at`, it is taken on the day of consent.

    @property
    def is_at_consent(self) -> bool:
        return self.at is None and self.milestone is None


class Score(Node):
    """The total of a checklist such as SLEDAI, leaving out the items in `without`."""

    fact: Fact
    without: tuple[str, ...]


class Arithmetic(Node):
    left: "Number"
    operator: str
    right: "Number"


class Call(Node):
    function: Function
    argument: "Number"


class Either(Node):
    when: "Test"
    then: "Number"
    otherwise: "Number"


class Derived(Node):
    """A formula of the catalog, such as creatinine clearance."""

    formula: Formula
    expression: "Number"


class Dose(Node):
    """The highest daily dose in a window."""

    kind: DoseKind
    drugs: Drugs
    window: Window


class DaysAtDose(Node):
    dose: Dose
    operator: str
    threshold: Constant


Number = Constant | Measured | LabLimit | Age | Score | Arithmetic | Call | Either | Derived | Dose | DaysAtDose


# Tests, which are true or false.


class Always(Node):
    pass


class AllOf(Node):
    parts: tuple["Test", ...]


class AnyOf(Node):
    parts: tuple["Test", ...]


class Not(Node):
    part: "Test"


class Term(Node):
    """A named part of a rule, such as one route to eligibility."""

    label: str
    part: "Test"


class Is(Node):
    """A yes/no fact is yes, a choice is `value`, or a test is positive."""

    fact: Fact
    value: str


class NegativeIfTested(Node):
    fact: Fact


class Recorded(Node):
    fact: Fact


class HasItem(Node):
    fact: Fact
    items: tuple[str, ...]
    only_if_shown: bool  # An unanswered item or an absent sheet then makes the test false, and not missing.


class Comparison(Node):
    subject: Number
    bounds: tuple[tuple[str, Number], ...]  # An operator and a limit; `between` has two such pairs.
    facts: tuple[Fact, ...]
    reads_medications: bool


class DateComparison(Node):
    subject: Day
    bounds: tuple[tuple[str, Day], ...]
    facts: tuple[Fact, ...]


class AnyResult(Node):
    """Some result in the window, not only the last, meets the comparison."""

    fact: Fact
    comparison: Comparison
    window: Window


class DrugTest(Node):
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


AnswerTest = Is | NegativeIfTested | Recorded | HasItem
Test = (
    Always
    | AllOf
    | AnyOf
    | Not
    | Term
    | AnswerTest
    | Comparison
    | DateComparison
    | AnyResult
    | AnyDrug
    | EveryDay
    | SameDrugs
    | SameDose
)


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
