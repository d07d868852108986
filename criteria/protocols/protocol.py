"""A trial's criteria, checked and ready to be applied."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from criteria.base.documents import read_yaml
from criteria.base.shapes import Shape, Text
from criteria.base.statuses import CONSENT, SCREENING, Status
from criteria.catalog.catalog import Catalog
from criteria.catalog.facts import Fact
from criteria.catalog.routes import EITHER_ROUTES, ROUTES, SYSTEMIC_ROUTES
from criteria.language import nodes
from criteria.language.canonical import Canonical, canonical
from criteria.protocols.pathway import Pathway

DayCount = Annotated[int, Field(ge=0, le=3660)]


class Windows(Shape):
    """For how many days a current fact counts. These are the site's settings, not the trial's."""

    screening: DayCount = 28
    later: DayCount = 7
    later_by_fact: dict[str, DayCount] = {}

    def days_for(self, key: str, checkpoint: str) -> int:
        return self.screening if checkpoint == SCREENING else self.later_by_fact.get(key, self.later)


class OwnWindow(NamedTuple):
    """When a fact counts, where the protocol itself says so."""

    window: nodes.Window
    and_current: bool  # The site's window applies as well.
    text: str


class Reading(Shape):
    label: Text
    means: Text
    source: Text = ""


class Ambiguity(Shape):
    question: Text
    readings: dict[str, Reading]
    default: Text = ""


@dataclass(frozen=True, eq=False)
class Variant:
    """A criterion under one reading of each of its ambiguities."""

    readings: tuple[tuple[str, str], ...]
    passes_when: nodes.Test
    applies_when: nodes.Test | None
    review_when: nodes.Test | None

    @property
    def tests(self) -> tuple[nodes.Test, ...]:
        return tuple(test for test in (self.applies_when, self.passes_when, self.review_when) if test)

    @cached_property
    def meaning(self) -> Canonical:
        return canonical((self.readings, self.applies_when, self.passes_when, self.review_when))

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        return nodes.facts_in(self.tests)

    @cached_property
    def milestones(self) -> tuple[str, ...]:
        return nodes.milestones_in(self.tests)

    @cached_property
    def drug_readers(self) -> tuple[nodes.DrugTest | nodes.Dose, ...]:
        return nodes.drug_readers(self.tests)

    @cached_property
    def reads_age(self) -> nodes.Age | None:
        ages = (node for node in nodes.walk(self.tests) if isinstance(node, nodes.Age) and node.is_at_consent)
        return next(ages, None)


@dataclass(frozen=True, eq=False)
class Criterion:
    code: str
    kind: Literal["inclusion", "exclusion"]
    title: str
    wording: str
    category: str
    source: str
    washout: str  # If it is a washout, the step that must wait for it.
    otherwise: Status  # Its status when the rule is false.
    rule_text: str
    review_note: str
    variants: tuple[Variant, ...]

    @cached_property
    def ambiguities(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.variants[0].readings)

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        return tuple(dict.fromkeys(fact for variant in self.variants for fact in variant.facts))

    @cached_property
    def milestones(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for variant in self.variants for name in variant.milestones))

    @cached_property
    def parts(self) -> tuple[nodes.Node, ...]:
        """Every node of its rules, under every reading."""
        return tuple(nodes.walk(tuple(variant.tests for variant in self.variants)))

    @cached_property
    def meaning(self) -> frozenset[Canonical]:
        """Equal for two criteria whose rules ask the same, however they are spelled and whatever they are called."""
        return frozenset(variant.meaning for variant in self.variants)

    @cached_property
    def reads_medications(self) -> bool:
        return any(isinstance(part, nodes.Drugs) for part in self.parts)

    @property
    def is_consent(self) -> bool:
        return self.milestones == (CONSENT,) and not self.facts and not self.reads_medications

    def open_variants(self, settled: Mapping[str, str]) -> list[Variant]:
        """The variants that are left once the site has settled on these readings."""
        return [v for v in self.variants if all(settled.get(name, reading) == reading for name, reading in v.readings)]


@dataclass(frozen=True, eq=False, repr=False)
class Protocol:
    id: str
    version: str
    title: str
    short_title: str
    number_prefix: str
    provenance: str
    sources: Mapping[str, str]
    pathway: Pathway
    # For each step, the usual days since the one before. This only suggests dates, and never decides anything.
    usual_days: Mapping[str, int]
    # For each step, the yes/no facts that are true of the person once it is done.
    establishes: Mapping[str, tuple[str, ...]]
    criteria: Mapping[str, Criterion]
    # For each step at which anything is checked, the codes of its criteria. `listed` has only those that the file
    # lists, while `checkpoints` also has each washout at the step that it guards.
    checkpoints: Mapping[str, tuple[str, ...]]
    listed: Mapping[str, tuple[str, ...]]
    ambiguities: Mapping[str, Ambiguity]
    windows: Windows
    own_windows: Mapping[tuple[str, str], OwnWindow]  # The key is a fact's key and a checkpoint.
    optional_facts: tuple[Fact, ...]
    catalog: Catalog
    examples: object  # These stay as they are written until `criteria.results.examples` reads them.
    source: str

    def __repr__(self) -> str:
        return f"Protocol({self.id!r}, version={self.version!r})"

    @cached_property
    def digest(self) -> str:
        return sha256(self.source.encode()).hexdigest()

    @cached_property
    def document(self) -> Any:
        """The file's keys and values as they are written. This is shared, so it must not be changed."""
        return read_yaml(self.source)

    @cached_property
    def parts(self) -> tuple[nodes.Node, ...]:
        """Every node of every criterion's rules."""
        return tuple(part for criterion in self.criteria.values() for part in criterion.parts)

    @cached_property
    def default_readings(self) -> dict[str, str]:
        return {name: ambiguity.default for name, ambiguity in self.ambiguities.items() if ambiguity.default}

    @cached_property
    def drugs_read(self) -> frozenset[str]:
        """What the rules look for in the medication list, as tokens such as `nsaid` and `nsaid by oral`.

        If a new version has a token that the one before it lacks, it asks about drugs that nobody had reason to list,
        and each candidate's medication list must be confirmed again.
        """
        known = self.catalog.drugs
        tokens: set[str] = set()
        for code in {code for codes in self.checkpoints.values() for code in codes}:
            for drugs in (part for part in self.criteria[code].parts if isinstance(part, nodes.Drugs)):
                for name in drugs.classes | drugs.names:
                    classes = {name} if name in drugs.classes else drugs.classes_of_names
                    ignores_local = all(known.classes[each].every_route is False for each in classes)
                    routes = drugs.routes or (SYSTEMIC_ROUTES + EITHER_ROUTES if ignores_local else ROUTES)
                    tokens |= {name, *(f"{name} by {route}" for route in routes)}
        # A drug that is put into a class is newly read, too, although the rule on that class has not changed.
        for drug in known.all:
            tokens |= {f"{drug.generic} as {name}" for name in (drug.classes | drug.possible_classes) & tokens}
        return frozenset(tokens)

    @cached_property
    def with_own_window(self) -> dict[str, frozenset[str]]:
        """For each checkpoint, the keys of the facts whose window the protocol itself gives."""
        return {name: frozenset(key for key, at in self.own_windows if at == name) for name in self.pathway.checkpoints}

    def own_window(self, key: str, checkpoint: str) -> OwnWindow | None:
        return self.own_windows.get((key, checkpoint))

    def criteria_at(self, checkpoint: str) -> list[Criterion]:
        return list(map(self.criteria.__getitem__, self.checkpoints.get(checkpoint, ())))

    def facts_at(self, checkpoint: str) -> list[Fact]:
        """The facts on a checkpoint's form, in order. Screening's form also offers the optional ones."""
        read = {fact.key for criterion in self.criteria_at(checkpoint) for fact in criterion.facts}
        read |= {fact.key for fact in self.optional_facts if checkpoint == SCREENING}
        facts = [fact for fact in self.catalog.facts.values() if fact.key in read]
        return sorted(facts, key=lambda fact: self.catalog.sections.index(fact.section))

    def reads_medications(self, checkpoint: str) -> bool:
        return any(criterion.reads_medications for criterion in self.criteria_at(checkpoint))

    def partial_scores(self, fact: Fact) -> list[tuple[str, ...]]:
        """For each partial score that the rules read, the items that it leaves out."""
        scores = (node for node in self.parts if isinstance(node, nodes.Score) and node.fact.key == fact.key)
        return list(dict.fromkeys(score.without for score in scores if score.without))
