"""The keys of a protocol file, which docs/protocols.md describes, and the limits on how large it may be."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.shapes import Shape, Text, Texts
from criteria.base.work_limit import Allowance
from criteria.catalog.data import FIRST_VERSION
from criteria.catalog.drugs import DrugClass, DrugShape
from criteria.language import nodes
from criteria.protocols.pathway import EnrolledShape, StepShape
from criteria.protocols.protocol import Ambiguity, Criterion, DayCount, Windows


def _plain_code(text: str) -> str:
    """Codes end up in file names, candidates' numbers and exports, so they are kept to what is safe in all three."""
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
    washout: Text = ""
    review_when: Text = ""
    review_note: Text = ""


class TermShape(Shape):
    label: Text = ""
    means: Text


class CountsShape(Shape):
    fact: Text
    when: Text
    at: list[Text] = []
    and_current: bool = False


class ProtocolShape(Shape):
    format: Literal["1"] = "1"
    catalog: Annotated[int, Field(ge=FIRST_VERSION)] = FIRST_VERSION
    id: Code
    version: Code
    title: Text
    short_title: Text = ""
    number_prefix: Code = "S"
    provenance: Text = ""
    sources: dict[str, Text] = {}
    pathway: list[StepShape] | None = None
    enrolled: EnrolledShape = EnrolledShape()
    usual_days: dict[str, DayCount] = {}
    establishes: dict[str, Texts] | None = None
    windows: Windows = Windows()
    facts: dict[str, Any] = {}
    optional_facts: Texts = []
    counts: list[CountsShape] = []
    drug_classes: dict[str, DrugClass] = {}
    drugs: dict[str, DrugShape] = {}
    terms: dict[str, TermShape] = {}
    ambiguities: dict[str, Ambiguity] = {}
    criteria: list[CriterionShape]
    checkpoints: dict[str, Texts] = {}
    examples: Any = None


# These limits are far above what a real trial needs. They keep a file from hanging the application.

MAX_CHARACTERS = 1_000_000
MAX_VALUES = 100_000
MAX_CRITERIA = 300
MAX_VARIANTS = 16
MAX_ENTRIES = {"facts": 600, "drugs": 500, "drug_classes": 50, "terms": 300, "ambiguities": 100, "counts": 300}
MAX_RULE_STEPS = 40_000
MAX_SEARCHED_DAYS = 5 * 366
MAX_SEARCH_STEPS = 60_000


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        cause = tr("The protocol is longer than a million characters.")
        raise InputError(cause, tr("Shorten its examples."), line=text.count("\n", 0, MAX_CHARACTERS) + 1)


def check_expanded_length(document: object) -> None:
    """An alias takes a few characters to write, however much text it stands for."""
    length = values = 0
    for key, value in document.items() if isinstance(document, dict) else ():
        waiting = [value]
        while waiting:
            each = waiting.pop()
            values += 1
            length += len(each) if isinstance(each, str) else 1
            waiting += [*each, *each.values()] if isinstance(each, dict) else each if isinstance(each, list) else ()
            if length > MAX_CHARACTERS:
                cause = tr("With its aliases written out, the protocol is longer than a million characters.")
                raise InputError(cause, tr("Repeat less."), place=(key,))
            if values > MAX_VALUES:
                raise InputError(tr("The protocol has more than 100,000 values."), tr("Shorten it."), place=(key,))


def check_entries(shape: ProtocolShape) -> None:
    if not 0 < len(shape.criteria) <= MAX_CRITERIA:
        raise InputError(tr("A protocol has from 1 to 300 criteria."), tr("Correct the list."), place=("criteria",))
    for section, most in MAX_ENTRIES.items():
        if len(getattr(shape, section)) > most:
            cause = tr("There are more than {count} entries here.", count=most)
            raise InputError(cause, tr("Keep those that the rules use."), place=(section,))


def rule_allowance() -> Allowance:
    """The work that reading all of one protocol's rules may take. A term costs its length each time it is used."""
    cause = tr("With their terms and readings written out, the protocol's rules are too long.")
    return Allowance(MAX_RULE_STEPS, cause, tr("Shorten them."))


def check_searches(criteria: Iterable[Criterion]) -> None:
    """Limit the planner's work. It tries a washout, or an interval between two milestones, on every day in reach."""
    steps = 0
    for index, criterion in enumerate(criteria):
        is_interval = len(criterion.milestones) == 2 and not criterion.facts and not criterion.reads_medications
        if criterion.washout or is_interval:
            shifts = (part.shift for part in criterion.parts if isinstance(part, nodes.Day))
            reach = max((abs(shift.days) for shift in shifts if shift), default=1)
            steps += reach * len(criterion.parts)
            if reach > MAX_SEARCHED_DAYS or steps > MAX_SEARCH_STEPS:
                raise InputError(
                    tr("The washouts and intervals are too long to plan: each may reach 5 years, and few that far."),
                    tr("Shorten the window, or remove `washout` to make this an ordinary criterion."),
                    place=("criteria", index, "passes_when"),
                )
