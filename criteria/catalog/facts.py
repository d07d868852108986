"""What can be known about a candidate: the definition of each fact."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import Field

from criteria.base.errors import InputError, inside
from criteria.base.messages import tr
from criteria.base.shapes import Shape, Text, Texts, shaped
from criteria.base.text import folded, read_number
from criteria.catalog.data import read_data
from criteria.catalog.units import Unit, UnitTable

FactType = Literal["yes_no", "choice", "number", "date", "result", "positive_negative", "score"]
Bounds = tuple[Fraction, Fraction]


class ScoreItem(Shape):
    label: Text
    weight: Annotated[int, Field(ge=1, le=1000)]
    group: Text = ""
    prompt: Text = ""
    suggested_when: Text = ""
    doubted_when: Text = ""


class _LaboratoryShape(Shape):
    """An item of laboratory.yaml, which explains the keys."""

    unit: Text = ""
    low: Texts = []
    high: Texts = []
    resembles: Texts = []
    not_by: Texts = []
    shared_names: Texts = []
    negative_below_titer: bool = False
    negative_by_group: bool = True
    competitive: bool = False


class FactShape(Shape):
    """A fact as facts.yaml or a protocol declares it. docs/protocols.md explains the keys."""

    label: Text
    type: FactType
    kind: Literal["history", "current"] = "history"
    section: Text = "Other"
    prompt: Text = ""
    names: Texts = []
    loinc: Texts = []
    specimens: Texts = ["blood"]
    confirm: Text = ""
    identifying: bool = False
    yes_stands: bool = False
    choices: dict[str, Text] = {}
    spellings: dict[str, Text] = {}
    units: dict[str, Text] = {}
    whole: bool = False
    above_zero: bool = False
    max: Text = ""
    usual: Texts = []
    not_before: Text = ""
    presupposes: Text = ""
    positive_titer: int | None = None
    nucleic_acid: bool = False
    items: dict[str, ScoreItem] = {}


@dataclass(frozen=True, slots=True, eq=False)
class Fact:
    """A `FactShape` with its numbers read, and with what laboratory.yaml knows of the test."""

    key: str
    label: str
    type: FactType
    is_own: bool  # The protocol declares it, and it owes nothing to the catalog.
    is_current: bool  # It can change, so an entry counts only for a limited time.
    is_result: bool  # A result is measured on a day and belongs to the person. Anything else is an answer.
    section: str
    prompt: str
    names: tuple[str, ...]
    shared_names: tuple[str, ...]  # Other tests have these names too, so the unit must tell which is meant.
    loinc: tuple[str, ...]
    resembles: tuple[str, ...]  # Words by which a test of an unknown name may still be this one.
    not_by: tuple[str, ...]  # Words for the methods whose results do not count.
    specimens: tuple[str, ...]
    confirm: str  # The user is asked this before an imported test is taken as this fact by its name or code alone.
    identifying: bool
    yes_stands: bool
    choices: dict[str, str]
    spellings: dict[str, str]
    units: UnitTable
    whole: bool
    above_zero: bool
    maximum: Fraction | None
    usual: Bounds | None
    likely_low: Bounds | None  # Where a laboratory's lower limit of normal can lie, in the first unit.
    likely_high: Bounds | None
    negative_by_group: bool  # Whether a normal range that is given for one sex or age can make the result negative.
    competitive: bool  # Some of its assays read lower the more there is.
    not_before: str
    presupposes: str
    positive_titer: int | None
    negative_below_titer: bool
    nucleic_acid: bool
    items: dict[str, ScoreItem]

    @property
    def is_test(self) -> bool:
        """Whether it can be a line of a laboratory's report. A score sheet is a result, but not a test."""
        return self.type in ("result", "positive_negative")

    def means_the_same_as(self, other: "Fact") -> bool:
        """For a fact of another protocol. A key alone says what is meant only if both took it from the catalog."""
        is_same_kind = (self.key, self.type, self.is_own) == (other.key, other.type, other.is_own)
        return is_same_kind and (not self.is_own or folded(self.label) == folded(other.label))

    def is_same_unit(self, one: Unit, other: Unit) -> bool:
        """The units of a positive-or-negative test are never converted, so their factors say nothing."""
        return one == other if self.type == "positive_negative" else one.factor == other.factor


def build_fact(key: str, shape: FactShape, *, is_own: bool = False) -> Fact:
    if shape.type == "choice" and len(shape.choices) < 2:
        raise InputError(tr("A choice needs at least two choices."), tr("Add `choices: {a: Label, b: Label}`."))
    if shape.type == "score" and not 0 < len(shape.items) <= 100:
        raise InputError(tr("A score needs from 1 to 100 items."), tr("Add `items:`, each with a label and a weight."))
    if any(choice not in shape.choices for choice in shape.spellings.values()):
        raise InputError(tr("A spelling stands for no choice."), tr("Use the keys of `choices`."), place=("spellings",))
    with inside("units"):
        factors = {name: read_number(factor).value for name, factor in shape.units.items()}
        if any(factor <= 0 for factor in factors.values()) or next(iter(factors.values()), 1) != 1:
            raise InputError(tr("The factors are not usable."), tr("Give the first unit 1, and the others above 0."))
    with inside("usual"):
        usual = _bounds(shape.usual)
    units = UnitTable(factors)
    laboratory = _LaboratoryShape() if is_own else _laboratory().get(key, _LaboratoryShape())
    likely_low, likely_high = _likely_limits(laboratory, units)
    with inside("max"):
        maximum = read_number(shape.max).value if shape.max else None
    spellings = {text: choice for choice, label in shape.choices.items() for text in (choice, label)} | shape.spellings
    # Most keys of the two shapes become the field of the same name just as they are.
    as_given: dict[str, Any] = {
        name: tuple(value) if isinstance(value, list) else value
        for name, value in (*laboratory, *shape)
        if name in Fact.__dataclass_fields__ and name not in ("spellings", "units", "usual")
    }
    return Fact(
        key=key,
        is_own=is_own,
        is_current=shape.kind == "current",
        is_result=shape.type in ("result", "positive_negative", "score"),
        spellings={choice_key(text): choice for text, choice in spellings.items()},
        units=units,
        maximum=maximum,
        usual=usual,
        likely_low=likely_low,
        likely_high=likely_high or usual,
        **as_given,
    )


@cache
def _laboratory() -> dict[str, _LaboratoryShape]:
    return {key: shaped(_LaboratoryShape, given) for key, given in read_data("laboratory.yaml").items()}


def _bounds(given: list[str], factor: Fraction | int = 1) -> Bounds | None:
    if len(given) not in (0, 2):
        raise InputError(tr("Two numbers are expected here."), tr("Write `[lowest, highest]`."))
    return (read_number(given[0]).value * factor, read_number(given[1]).value * factor) if given else None


def _likely_limits(limits: _LaboratoryShape, units: UnitTable) -> tuple[Bounds | None, Bounds | None]:
    try:
        factor = units.find(limits.unit, "").factor if limits.unit else 1
    except InputError:
        return None, None  # A protocol has given one of the catalog's tests other units.
    low, high = _bounds(limits.low, factor), _bounds(limits.high, factor)
    if high and not low:
        low = Fraction(0), high[1]
    return low, high


def choice_key(text: str) -> str:
    """The form in which a typed choice is looked up, so that "B-ALL" finds `b_all`."""
    return folded(text).replace("-", "_").replace(" ", "_")
