"""The catalog as one object, and as a protocol extends it."""

import re
from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass, replace
from functools import cache

from pydantic import Field

from criteria.base.errors import Place, inside
from criteria.base.shapes import Shape, Text, Texts, shaped
from criteria.catalog.data import KnownNames, read_data
from criteria.catalog.drug_lines import drug_groups, product_lines
from criteria.catalog.drugs import DrugClass, DrugList, DrugShape, DrugsShape
from criteria.catalog.facts import Fact, FactShape, build_fact


class Formula(Shape):
    label: Text
    method: Text
    unit: Text
    expression: Text = Field(alias="is")


class _CatalogShape(Shape):
    version: Text
    sections: Texts
    facts: dict[str, FactShape]
    formulas: dict[str, Formula]
    panels: dict[str, Texts]
    routine: Texts


@dataclass(frozen=True, slots=True, eq=False)
class Catalog:
    version: str
    sections: tuple[str, ...]
    facts: dict[str, Fact]
    formulas: dict[str, Formula]
    drugs: DrugList
    panels: dict[str, tuple[str, ...]]  # The keys of each everyday panel's tests, in their usual order, by its label.
    routine: frozenset[str]  # The keys of the tests that panels.yaml declares. Most trials read few of them.
    # Where the protocol declares, for its own use, a name that the catalog gained later.
    namesakes: tuple[Place, ...] = ()

    def extended(
        self,
        facts: Mapping[str, object],
        classes: Mapping[str, DrugClass],
        drugs: Mapping[str, DrugShape],
        *,
        other_names: Collection[str],
        known: KnownNames,
    ) -> "Catalog":
        """This catalog with a protocol's own facts and drugs. `other_names` are its terms, ambiguities and steps.

        For a fact that the author knew of, the protocol gives only what differs. A fact or formula that came later is
        left out if the protocol uses its name for something else.
        """
        declared_in_full = (
            key for key, own in facts.items() if isinstance(own, dict) and {"label", "type"} <= own.keys()
        )
        taken = {*self.facts, *self.formulas}.intersection([*declared_in_full, *other_names]) - known.facts
        merged = {key: fact for key, fact in self.facts.items() if key not in taken}
        shapes = {key: _shape().facts[key] for key in merged}
        for key, shape in shapes.items() if taken else ():
            shapes[key] = _without_links(shape, taken)
            merged[key] = build_fact(key, shapes[key])
        for key, own in facts.items():
            with inside("facts", key):
                given = shapes[key].model_dump() | own if key in shapes and isinstance(own, dict) else own
                merged[key] = build_fact(key, shaped(FactShape, given), is_own=key not in shapes)
        own_drugs, drug_namesakes = self.drugs.extended(classes, drugs, known)
        return replace(
            self,
            sections=tuple(dict.fromkeys([*self.sections, *(fact.section for fact in merged.values())])),
            facts=merged,
            formulas={key: each for key, each in self.formulas.items() if not _mentions(taken, key, each.expression)},
            drugs=own_drugs,
            panels={label: tuple(key for key in keys if key not in taken) for label, keys in self.panels.items()},
            routine=self.routine - taken,
            namesakes=(*(("facts", key) for key in facts if key in taken), *drug_namesakes),
        )


def _mentions(names: Set[str], *texts: str) -> bool:
    return not names.isdisjoint(re.findall(r"\w+", " ".join(texts)))


def _without_links(shape: FactShape, names: Set[str]) -> FactShape:
    """The fact without its cross-checks against these names, which mean something else in the protocol."""
    links = {key: "" for key in ("not_before", "presupposes") if getattr(shape, key) in names}
    items = {
        key: item.model_copy(update={"suggested_when": "", "doubted_when": ""})
        for key, item in shape.items.items()
        if _mentions(names, item.suggested_when, item.doubted_when)
    }
    return shape.model_copy(update={**links, "items": shape.items | items})


@cache
def _shape() -> _CatalogShape:
    first, more = read_data("facts.yaml"), read_data("panels.yaml")
    facts = first["facts"] | more["facts"]
    return shaped(_CatalogShape, {**first, **more, "facts": facts, "routine": list(more["facts"])})


@cache
def bundled_catalog() -> Catalog:
    shape = _shape()
    return Catalog(
        version=shape.version,
        sections=tuple(shape.sections),
        facts={key: build_fact(key, fact) for key, fact in shape.facts.items()},
        formulas=shape.formulas,
        drugs=DrugList(shaped(DrugsShape, read_data("drugs.yaml")), drug_groups(), product_lines()),
        panels={label: tuple(keys) for label, keys in shape.panels.items()},
        routine=frozenset(shape.routine),
    )
