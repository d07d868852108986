"""Recognizing a drug by any of its names, and saying which classes it is in.

A wrong class decides silently, while a name that is not recognized is put before a person. So a name is recognized only
if every word of it is accounted for: `rituximab-CHOP` is not rituximab, because CHOP holds a steroid.
"""

import re
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property

from pydantic import Field

from criteria.base.errors import InputError, inside, quoted, suggestion
from criteria.base.messages import tr
from criteria.base.shapes import Shape, Text, Texts
from criteria.base.text import folded, read_number

# The class of a drug that is in none of the others.
OTHER = "other"
SYSTEMIC_ROUTES = ("oral", "iv", "im")
ROUTES = (*SYSTEMIC_ROUTES, "topical", "inhaled", "nasal", "ophthalmic", "intra_articular")

_LONGEST_NAME = 200
_BRACKETED = re.compile(r"(.+?) ?\((.+)\)")
_BETWEEN_PARTS = re.compile(r"[/+&,、]| and | with ")
_WORD = re.compile(r"[a-z]+")


class DrugClass(Shape):
    label: Text
    needs_route: bool = False
    # Whether a row with a local route, such as an ointment, counts. If this is not said, the investigator decides.
    every_route: bool | None = None
    marked_on_rows: bool = False  # it lists no drugs on purpose: whoever enters a row says that it is of this class
    seldom_left_out: bool = False  # a row that a route or a mark hides from the rules is pointed out
    reference: Text = ""  # the drug in whose milligrams the doses of this class are added up


class DrugShape(Shape):
    drug_class: Text = Field(alias="class")
    also: Texts = []
    possibly: Texts = []
    parts: Texts = []
    equivalent_mg: Text = ""
    names: Texts = []


class RegimensShape(Shape):
    classes: Texts
    supportive_classes: Texts
    names: Texts


class DrugsShape(Shape):
    classes: dict[str, DrugClass]
    qualifiers: Texts
    regimens: RegimensShape
    drugs: dict[str, DrugShape]


@dataclass(frozen=True, slots=True)
class Drug:
    name: str
    generic: str  # the catalog's name for it, which differs from `name` if a protocol lists it by a brand
    drug_class: str  # the class that it is shown under
    classes: frozenset[str] = frozenset()
    possible_classes: frozenset[str] = frozenset()
    parts: frozenset[str] = frozenset()  # the drugs that it contains
    is_dosed: bool = False  # a dose of it must be given in a unit of mass
    equivalents: Mapping[str, str] = field(default_factory=dict, compare=False)  # `equivalent_mg`, by class

    def answers_to(self, names: frozenset[str]) -> bool:
        return not names.isdisjoint((self.name, self.generic, *self.parts))

    def with_classes(self, sure: Iterable[str], possible: Iterable[str] = ()) -> "Drug":
        classes = self.classes.union(sure)
        return replace(self, classes=classes, possible_classes=self.possible_classes.union(possible) - classes)


def _key(name: str) -> str:
    return " ".join(folded(name).replace("®", "").replace("-", " ").replace("_", " ").split())


class DrugList:
    def __init__(self, shape: DrugsShape):
        # In the catalog, a class that does not say otherwise ignores local routes.
        self.classes = {
            name: each.model_copy(update={"every_route": bool(each.every_route)})
            for name, each in shape.classes.items()
        }
        # By a protocol's entry, the catalog's classes that it takes the drug out of.
        self.replaced: dict[str, frozenset[str]] = {}
        self._declared: frozenset[str] = frozenset()
        self._regimens = shape.regimens
        self._regimen_keys = frozenset(map(_key, shape.regimens.names))
        self._qualifiers = sorted((_key(word) for word in shape.qualifiers), key=len, reverse=True)
        self._by_key: dict[str, Drug] = {}
        self._spellings: dict[str, str] = {}
        for name, given in shape.drugs.items():
            sure, possible = frozenset((given.drug_class, *given.also)), frozenset(given.possibly)
            drug = self._as_entered(Drug(name, name, given.drug_class, sure, possible), given)
            for spelling in (name, *given.names):
                self._list(spelling, drug)

    def _list(self, spelling: str, drug: Drug) -> None:
        key = _key(spelling)
        self._by_key[key], self._spellings[key] = drug, spelling

    def _as_entered(self, drug: Drug, given: DrugShape) -> Drug:
        """With the dose and the parts that its entry gives. A product's dose is not that of any one of its parts."""
        is_dosed = bool(self.classes[drug.drug_class].reference) and not given.parts
        own = {drug.drug_class: given.equivalent_mg} if given.equivalent_mg else {}
        # The entry's own class comes first, since a rule that names the drug goes by the first.
        drug = replace(drug, is_dosed=is_dosed, equivalents={**own, **drug.equivalents, **own})
        return _containing(drug, map(self._part, given.parts))

    def _part(self, name: str) -> Drug:
        if (part := self.find(name)) is None:
            cause = tr("{name} is not a known drug.", name=quoted(name))
            raise InputError(cause, tr("List it before the product that contains it."), place=("parts",))
        return part

    def extended(self, classes: Mapping[str, DrugClass], drugs: Mapping[str, DrugShape]) -> "DrugList":
        """With a protocol's own classes and drugs. A class of the same name as the catalog's keeps its drugs."""
        if not classes and not drugs:
            return self
        own = copy(self)
        own.__dict__.pop("empty_classes", None)
        own.classes, own.replaced, own._declared = dict(self.classes), {}, frozenset(classes)
        own._by_key, own._spellings = dict(self._by_key), dict(self._spellings)
        for name, declared in classes.items():
            if declared.every_route is None and name in self.classes and self.classes[name].every_route:
                declared = declared.model_copy(update={"every_route": True})
            own.classes[name] = declared
        for name, given in drugs.items():
            with inside("drugs", name):
                own._enter(name, given, catalog=self)
        own._pass_on_to_products(catalog=self)
        for name in drugs:
            with inside("drugs", name):
                own.potencies(own._by_key[_key(name)])
        return own

    def _enter(self, name: str, given: DrugShape, catalog: "DrugList") -> None:
        """Apply one entry of a protocol's `drugs`, which may be about a drug that the catalog has under any name."""
        spellings = {_key(spelling): spelling for spelling in (name, *given.names)}
        same = list({catalog._by_key[key].generic for key in spellings if key in catalog._by_key})
        for key, drug in list(self._by_key.items()) if same else ():
            if drug.generic in same and key not in spellings:
                if _key(drug.generic) == _key(name):
                    spellings[key] = self._spellings[key]
                else:
                    # An entry under a brand's name adds to the drug's classes, but takes none from its other names.
                    self._by_key[key] = drug.with_classes(self._named_in(given), self._all_named(given.possibly))
        usual = self._known(name, catalog) or (self._known(same[0], catalog) if len(same) == 1 else None)
        for spelling in spellings.values():
            unlisted = Drug(name, name, OTHER, possible_classes=catalog.classes_hinted_by(spelling))
            known = self._known(spelling, catalog) or usual or unlisted
            drug = self._reclassed(replace(known, name=name, drug_class=self._main_class(given)), given)
            self._list(spelling, self._as_entered(drug, given))

    def _known(self, spelling: str, catalog: "DrugList") -> Drug | None:
        if _key(spelling) in self._by_key:
            return self._by_key[_key(spelling)]
        if (drug := catalog.find(spelling)) is None:
            return None
        # A salt or a form, such as a depot, contains the drug. What the protocol says of it holds for it alone.
        return replace(drug, generic=spelling, parts=drug.parts | {drug.generic})

    def _main_class(self, given: DrugShape) -> str:
        # A protocol's own class may have a label that has since become the name of one of the catalog's.
        named = self.classes_named(given.drug_class)
        return max(named, key=lambda name: (bool(self.classes[name].reference), name in self._declared))

    def _named_in(self, given: DrugShape) -> frozenset[str]:
        return self._all_named((given.drug_class, *given.also))

    def _all_named(self, texts: Iterable[str]) -> frozenset[str]:
        return frozenset(name for text in texts for name in self.classes_named(text))

    def _reclassed(self, drug: Drug, given: DrugShape) -> Drug:
        """An entry only adds to a drug's classes, unless its `class` is another of the catalog's."""
        had, main = drug.classes | drug.possible_classes, self.classes_named(given.drug_class)
        # A rule that names this entry must find it, even where a class has the same name.
        sure = self._named_in(given) | ({drug.name} & self.classes.keys())
        possible = self._all_named(given.possibly)
        if self._declared.isdisjoint(main) and (had.isdisjoint(main) or OTHER in main):
            if lost := had - sure - possible - self._declared - {OTHER}:
                self.replaced[drug.name] = self.replaced.get(drug.name, frozenset()) | lost
            drug = replace(drug, classes=drug.classes & self._declared, possible_classes=frozenset())
        return drug.with_classes(sure, possible)

    def _pass_on_to_products(self, catalog: "DrugList") -> None:
        """A class that the protocol gives to a drug is also that of each product which contains the drug."""
        for key, product in self._by_key.items():
            for part in map(_key, product.parts):
                now, before = self._by_key.get(part), catalog._by_key.get(part)
                if now and before and now is not before:
                    gained = now.classes - before.classes - {OTHER}, now.possible_classes - before.possible_classes
                    product = self._by_key[key] = product.with_classes(*gained)

    def potencies(self, drug: Drug) -> dict[str, Fraction]:
        """By class, the milligrams of its reference drug that one milligram of this drug equals."""
        found = {}
        for name, own in drug.equivalents.items():
            reference = self._by_key.get(_key(self.classes[name].reference))
            if reference and reference.equivalents and name in drug.classes:
                theirs = reference.equivalents.get(name) or next(iter(reference.equivalents.values()))
                if (milligrams := read_number(own).value) <= 0:
                    raise InputError(tr("An equivalent dose must be above zero."), tr("Correct `equivalent_mg`."))
                found[name] = read_number(theirs).value / milligrams
        return found

    @property
    def spellings(self) -> list[str]:
        """Every name, for completion."""
        return sorted(self._spellings.values(), key=str.casefold)

    @property
    def all(self) -> list[Drug]:
        return list(dict.fromkeys(self._by_key.values()))

    @cached_property
    def empty_classes(self) -> frozenset[str]:
        """Classes that no drug was put in, so that nothing says which drugs are not in them."""
        filled = {name for drug in self._by_key.values() for name in drug.classes | drug.possible_classes}
        return frozenset(name for name, each in self.classes.items() if name not in filled and not each.marked_on_rows)

    def classes_named(self, text: str) -> list[str]:
        """Those with this name, and then those with this label."""
        key = _key(text)
        by_name = sorted((name for name in self.classes if _key(name) == key), key=lambda name: name != text)
        if found := by_name + [name for name, each in self.classes.items() if _key(each.label) == key]:
            return list(dict.fromkeys(found))
        raise InputError(tr("{text} is not a drug class.", text=quoted(text)), suggestion(text, self.classes))

    def find_class(self, text: str) -> str:
        return self.classes_named(text)[0]

    def find(self, name: str) -> Drug | None:
        key = _key(name)
        if len(key) > _LONGEST_NAME:
            return None
        if key not in self._by_key and (both := _BRACKETED.fullmatch(key)):
            # "Medrol (methylprednisolone)" is one drug; "tacrolimus (ointment)" is not to be guessed at.
            one, other = self.find(both[1]), self.find(both[2])
            return one if one and other and one.generic == other.generic else None
        return self._single(key) or self._combination(name)

    def _single(self, key: str) -> Drug | None:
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

    def _combination(self, name: str) -> Drug | None:
        """A product that is written as its parts, such as losartan/hydrochlorothiazide."""
        for written in (_key(name), _key(name.replace("-", "/"))):
            found = [self._single(piece.strip()) for piece in _BETWEEN_PARTS.split(written)]
            parts = [part for part in found if part]
            if len(parts) == len(found) > 1:
                # Drugs of these classes are combined in regimens, where each has days and a dose of its own.
                if any(not part.classes.isdisjoint(self._regimens.classes) for part in parts):
                    return None
                joined = "/".join(part.name for part in parts)
                main = next((part.drug_class for part in parts if part.drug_class != OTHER), OTHER)
                return _containing(Drug(joined, joined, main, frozenset({main})), parts)
        return None

    def classes_hinted_by(self, name: str) -> frozenset[str]:
        """For a name that is not recognized: the classes of the drugs and regimens that are named somewhere in it.

        Giving `R-CHOP` the class chemotherapy is true, and must hide neither its steroid nor a class of the site's.
        """
        key = _key(name)[:_LONGEST_NAME]
        words = _WORD.findall(key)
        # Two letters beside a number, as in VP-101, are a study drug's code and not the name of a regimen.
        is_code = any(map(str.isdigit, key))
        named = {word for word in words if len(word) > 2 or not is_code}
        named |= {key, *(" ".join(words[start : start + 2]) for start in range(len(words) - 1))}
        if not key.isascii():
            named |= {each for each in (*self._by_key, *self._regimen_keys) if not each.isascii() and each in key}
        drugs = [self._by_key[each] for each in named if each in self._by_key]
        hinted = {name for drug in drugs for name in drug.classes | drug.possible_classes}
        if not named.isdisjoint(self._regimen_keys):
            hinted.update(self._regimens.classes, self._regimens.supportive_classes, self._declared)
        return frozenset(hinted)

    def nearest(self, name: str) -> list[str]:
        if not self._regimen_keys.isdisjoint(_WORD.findall(_key(name))):
            # To offer "rituximab" for "rituximab-CHOP" would invite the very mistake that the name was refused for.
            return []
        return [self._spellings[key] for key in get_close_matches(_key(name)[:60], self._by_key, n=3, cutoff=0.7)]


def _containing(product: Drug, parts: Iterable[Drug]) -> Drug:
    for part in parts:
        product = replace(product, parts=product.parts | part.parts | {part.name, part.generic})
        product = product.with_classes(part.classes - {OTHER}, part.possible_classes)
    return product
