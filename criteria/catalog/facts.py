"""What can be known about a candidate: the definition of each fact."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from criteria.catalog.units import UnitTable
from criteria.errors import InputError, inside
from criteria.files.shapes import Shape, Text, Texts
from criteria.translation import tr
from criteria.values.text import folded, read_number

FactType = Literal["yes_no", "choice", "number", "date", "result", "positive_negative", "score"]


class ScoreItem(Shape):
    label: Text
    weight: Annotated[int, Field(ge=1, le=1000)]
    group: Text = ""
    prompt: Text = ""
    suggested_when: Text = ""
    doubted_when: Text = ""


class FactShape(Shape):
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
    key: str
    label: str
    type: FactType
    is_current: bool
    is_result: bool  # Results are measured on a day and belong to the person; everything else is an answer.
    section: str
    prompt: str
    names: tuple[str, ...]
    loinc: tuple[str, ...]
    specimens: tuple[str, ...]
    confirm: str  # asked before an imported test that is known only by name or code is taken as this fact
    identifying: bool
    yes_stands: bool
    choices: dict[str, str]
    spellings: dict[str, str]
    units: UnitTable
    whole: bool
    above_zero: bool
    maximum: Fraction | None
    usual: tuple[Fraction, Fraction] | None
    not_before: str
    presupposes: str
    positive_titer: int | None
    nucleic_acid: bool
    items: dict[str, ScoreItem]


def build_fact(key: str, shape: FactShape) -> Fact:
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
        usual = [read_number(bound).value for bound in shape.usual]
        if len(usual) not in (0, 2):
            raise InputError(tr("Two numbers are expected here."), tr("Write `[lowest, highest]`."))
    with inside("max"):
        maximum = read_number(shape.max).value if shape.max else None
    spellings = {text: choice for choice, label in shape.choices.items() for text in (choice, label)} | shape.spellings
    return Fact(
        key=key,
        label=tr(shape.label),
        type=shape.type,
        is_current=shape.kind == "current",
        is_result=shape.type in ("result", "positive_negative", "score"),
        section=tr(shape.section),
        prompt=shape.prompt and tr(shape.prompt),
        names=tuple(shape.names),
        loinc=tuple(shape.loinc),
        specimens=tuple(shape.specimens),
        confirm=shape.confirm and tr(shape.confirm),
        identifying=shape.identifying,
        yes_stands=shape.yes_stands,
        choices={choice: tr(label) for choice, label in shape.choices.items()},
        spellings={choice_key(text): choice for text, choice in spellings.items()},
        units=UnitTable(factors),
        whole=shape.whole,
        above_zero=shape.above_zero,
        maximum=maximum,
        usual=(usual[0], usual[1]) if usual else None,
        not_before=shape.not_before,
        presupposes=shape.presupposes,
        positive_titer=shape.positive_titer,
        nucleic_acid=shape.nucleic_acid,
        items=shape.items,
    )


def choice_key(text: str) -> str:
    return folded(text).replace("-", "_").replace(" ", "_")
