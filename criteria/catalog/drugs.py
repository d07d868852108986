"""Recognizing drugs by any of their names."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction

from pydantic import Field

from criteria.errors import InputError, inside, quoted, suggestion
from criteria.files.shapes import Shape, Text, Texts
from criteria.translation import tr
from criteria.values.text import folded, read_number

_BRACKETED = re.compile(r"(.+?) ?\((.+)\)")
_BIOSIMILAR = re.compile(r"([a-z]+(?:mab|cept))-[a-z]{4}")


class DrugClass(Shape):
    label: Text
    needs_route: bool = False
    seldom_left_out: bool = False  # a row that a route or a mark hides from the rules is pointed out
    reference: Text = ""  # the drug in whose milligrams the doses of this class are added up


class DrugShape(Shape):
    drug_class: Text = Field(alias="class")
    equivalent_mg: Text = ""
    names: Texts = []


class DrugsShape(Shape):
    classes: dict[str, DrugClass]
    qualifiers: Texts
    drugs: dict[str, DrugShape]


@dataclass(frozen=True, slots=True)
class Drug:
    name: str
    drug_class: str
    potency: Fraction | None  # milligrams of its class's reference drug in one milligram


def _key(name: str) -> str:
    return " ".join(folded(name).replace("®", "").replace("-", " ").replace("_", " ").split())


class DrugList:
    def __init__(self, shape: DrugsShape):
        self._shape = shape
        self.classes = shape.classes
        self._qualifiers = sorted((_key(word) for word in shape.qualifiers), key=len, reverse=True)
        self._by_key: dict[str, Drug] = {}
        self._spellings: dict[str, str] = {}
        for name, given in shape.drugs.items():
            with inside("drugs", name):
                drug = Drug(name, self.find_class(given.drug_class), self._potency(given))
            for spelling in (name, *given.names):
                self._by_key[_key(spelling)] = drug
                self._spellings[_key(spelling)] = spelling

    def extended(self, classes: Mapping[str, DrugClass], drugs: Mapping[str, DrugShape]) -> "DrugList":
        """With a protocol's own classes and drugs, which win. A drug that it redefines keeps its other names."""
        if not classes and not drugs:
            return self
        merged = dict(self._shape.drugs)
        for name, drug in drugs.items():
            known = self._by_key.get(_key(name))
            replaced = merged.pop(known.name, None) if known and _key(known.name) == _key(name) else None
            merged[name] = drug.model_copy(update={"names": [*drug.names, *(replaced.names if replaced else ())]})
        return DrugList(self._shape.model_copy(update={"classes": {**self.classes, **classes}, "drugs": merged}))

    def _potency(self, drug: DrugShape) -> Fraction | None:
        reference = self._shape.drugs.get(self.classes[self.find_class(drug.drug_class)].reference)
        if not (drug.equivalent_mg and reference and reference.equivalent_mg):
            return None
        own, theirs = read_number(drug.equivalent_mg).value, read_number(reference.equivalent_mg).value
        if own <= 0:
            raise InputError(tr("An equivalent dose must be above zero."), tr("Correct `equivalent_mg`."))
        return theirs / own

    @property
    def spellings(self) -> list[str]:
        """Every name, for completion."""
        return sorted(self._spellings.values(), key=str.casefold)

    def find_class(self, text: str) -> str:
        for name, drug_class in self.classes.items():
            if _key(text) in (_key(name), _key(drug_class.label)):
                return name
        raise InputError(tr("{text} is not a drug class.", text=quoted(text)), suggestion(text, self.classes))

    def find(self, name: str) -> Drug | None:
        key = _key(name)
        if len(key) > 200:
            return None
        if key not in self._by_key and (both := _BRACKETED.fullmatch(key)):
            # "Medrol (methylprednisolone)" is one drug; "tacrolimus (ointment)" is not to be guessed at.
            drug = self.find(both[1])
            return drug if drug == self.find(both[2]) else None
        if key not in self._by_key and (biosimilar := _BIOSIMILAR.fullmatch(folded(name))):
            key = biosimilar[1]
        while key not in self._by_key:
            if (shorter := self._without_qualifier(key)) is None:
                return None
            key = shorter
        return self._by_key[key]

    def _without_qualifier(self, key: str) -> str | None:
        for word in self._qualifiers:
            space = " " if word.isascii() else ""
            if key.endswith(space + word):
                return key.removesuffix(word).strip()
            if key.startswith(word + space):
                return key.removeprefix(word).strip()
        return None

    def nearest(self, name: str) -> list[str]:
        return [self._spellings[key] for key in get_close_matches(_key(name)[:60], self._by_key, n=3, cutoff=0.7)]
