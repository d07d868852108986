"""The keys of a protocol file. docs/protocols.md describes them."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from criteria.base.messages import tr
from criteria.base.shapes import Shape, Text, Texts
from criteria.catalog.drugs import DrugClass, DrugShape
from criteria.protocols.protocol import Ambiguity, DayCount, Windows

Checkpoint = Literal["screening", "apheresis", "lymphodepletion", "infusion"]


def _plain_code(text: str) -> str:
    """Codes end up in file names, numbers and exports."""
    if not (text[:1].isalnum() and text.isascii() and len(text) <= 40 and all(c.isalnum() or c in "-_." for c in text)):
        raise ValueError(tr("Use up to 40 letters, digits, dots, dashes and underscores."))
    return text


Code = Annotated[Text, AfterValidator(_plain_code)]


class CriterionShape(Shape):
    code: Code
    kind: Literal["inclusion", "exclusion"]
    title: Text
    wording: Text
    category: Text = ""
    source: Text = ""
    applies_when: Text = ""
    passes_when: Text
    otherwise: Literal["fail", "review", "missing"] | None = None
    washout: Checkpoint | None = None
    review_when: Text = ""
    review_note: Text = ""


class TermShape(Shape):
    label: Text = ""
    means: Text


class CountsShape(Shape):
    fact: Text
    when: Text
    at: list[Checkpoint] = []
    and_current: bool = False


class EnrolledShape(Shape):
    after: Literal["screening", "apheresis"] = "screening"
    when: Text = ""


class ProtocolShape(Shape):
    format: Literal["1"] = "1"
    id: Code
    version: Code
    title: Text
    short_title: Text = ""
    number_prefix: Code = "S"
    provenance: Text = ""
    sources: dict[str, Text] = {}
    enrolled: EnrolledShape = EnrolledShape()
    usual_days: dict[Checkpoint, DayCount] = {}
    establishes: dict[Checkpoint, Texts] | None = None
    windows: Windows = Windows()
    facts: dict[str, Any] = {}
    optional_facts: Texts = []
    counts: list[CountsShape] = []
    drug_classes: dict[str, DrugClass] = {}
    drugs: dict[str, DrugShape] = {}
    terms: dict[str, TermShape] = {}
    ambiguities: dict[str, Ambiguity] = {}
    criteria: list[CriterionShape]
    checkpoints: dict[Checkpoint, Texts] = {}
    examples: Any = None
