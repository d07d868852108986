"""The catalog as one object, and as a protocol extends it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from pydantic import Field

from criteria.base.errors import inside
from criteria.base.shapes import Shape, Text, Texts, shaped
from criteria.catalog.data import read_data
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


@dataclass(frozen=True, slots=True, eq=False)
class Catalog:
    version: str
    sections: tuple[str, ...]
    facts: dict[str, Fact]
    formulas: dict[str, Formula]
    drugs: DrugList

    def extended(
        self, facts: Mapping[str, object], classes: Mapping[str, DrugClass], drugs: Mapping[str, DrugShape]
    ) -> "Catalog":
        """With a protocol's own facts and drugs. For a fact that the catalog has, it gives only what differs."""
        merged = dict(self.facts)
        for key, own in facts.items():
            with inside("facts", key):
                known = _shape().facts.get(key)
                given = known.model_dump() | own if known and isinstance(own, dict) else own
                merged[key] = build_fact(key, shaped(FactShape, given))
        sections = dict.fromkeys([*self.sections, *(fact.section for fact in merged.values())])
        return replace(self, sections=tuple(sections), facts=merged, drugs=self.drugs.extended(classes, drugs))


@cache
def _shape() -> _CatalogShape:
    return shaped(_CatalogShape, read_data("facts.yaml"))


@cache
def bundled_catalog() -> Catalog:
    shape = _shape()
    return Catalog(
        version=shape.version,
        sections=tuple(shape.sections),
        facts={key: build_fact(key, fact) for key, fact in shape.facts.items()},
        formulas=shape.formulas,
        drugs=DrugList(shaped(DrugsShape, read_data("drugs.yaml"))),
    )
