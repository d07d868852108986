"""Recognizing a drug by any of its names, and saying which classes it is in.

A wrong class decides silently, while a name that is not recognized is put before a person. So a name is recognized only
if every word of it is accounted for: `rituximab-CHOP` is not rituximab, because CHOP is a *regimen*, a course of
several drugs, one of which is a steroid. A *product* is several drugs in one tablet or inhaler, with all their classes.
A *depot* is a form of a steroid that, once injected, acts for weeks. It is the same drug, with a mark.
"""

import re
from collections.abc import Iterable, Mapping, Set
from copy import copy
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from fractions import Fraction

from pydantic import Field

from criteria.base.errors import InputError, Place, inside, quoted, suggestion
from criteria.base.messages import tr
from criteria.base.shapes import Shape, Text, Texts
from criteria.base.text import folded, read_number
from criteria.catalog.data import KnownNames
from criteria.catalog.drug_lines import DrugGroup, names_by_line
from criteria.catalog.qualifiers import Qualifiers

# The class of a drug that is in none of the others.
OTHER = "other"

_ONLY_OTHER = frozenset({OTHER})
_LONGEST_NAME = 200
_MOST_OFFERED = 3
_NO_EQUIVALENTS: Mapping[str, str] = {}
_PERCENT = re.compile(r"[0-9]+(?:\.[0-9]+)? ?%")
_BRACKETED = re.compile(r"(.+?) ?\((.+)\)")
_BETWEEN_PARTS = re.compile(r"[/+&,、]| and | with ")
_WORD = re.compile(r"[a-z]+")


class DrugClass(Shape):
    label: Text
    needs_route: bool = False
    # Whether a row with a local route, such as an ointment, counts. If this is not said, the investigator decides.
    every_route: bool | None = None
    marked_on_rows: bool = False  # It lists no drugs on purpose. Whoever enters a row says that it is of this class.
    seldom_left_out: bool = False  # The user is warned of a row of it that the rules ignore for its route or its mark.
    reference: Text = ""  # Doses of this class are converted to milligrams of this drug before they are added up.


class DrugShape(Shape):
    drug_class: Text = Field(alias="class")
    also: Texts = []
    possibly: Texts = []
    parts: Texts = []
    equivalent_mg: Text = ""
    depot: bool = False
    names: Texts = []
    depot_names: Texts = []  # The names of its depot forms, if only some of its forms are.


class RegimensShape(Shape):
    classes: Texts
    supportive_classes: Texts
    names: Texts


class DrugsShape(Shape):
    classes: dict[str, DrugClass]
    qualifiers: Texts
    depot_qualifiers: Texts
    recipe_marks: Texts
    doubtful_qualifiers: Texts
    regimens: RegimensShape
    drugs: dict[str, DrugShape]


@dataclass(frozen=True, slots=True)
class Drug:
    name: str
    generic: str  # The catalog's name for it, which differs from `name` if a protocol lists it by a brand.
    drug_class: str  # The class that it is shown under.
    classes: frozenset[str] = frozenset()
    possible_classes: frozenset[str] = frozenset()  # Opinions differ on these, so the investigator decides.
    parts: frozenset[str] = frozenset()  # The drugs that it contains.
    is_dosed: bool = False  # Its doses are added up, so they must be given in a unit of mass.
    is_depot: bool = False  # If it is injected, it acts for weeks.
    # Its `equivalent_mg` in each class.
    equivalents: Mapping[str, str] = field(default_factory=lambda: _NO_EQUIVALENTS, compare=False)

    def answers_to(self, names: frozenset[str]) -> bool:
        return not names.isdisjoint((self.name, self.generic, *self.parts))

    def with_classes(self, sure: Iterable[str], possible: Iterable[str] = ()) -> "Drug":
        classes = self.classes.union(sure)
        return replace(self, classes=classes, possible_classes=self.possible_classes.union(possible) - classes)

    def without_classes(self, names: Set[str]) -> "Drug":
        if names.isdisjoint(self.classes | self.possible_classes):
            return self
        classes = self.classes - names or frozenset({OTHER})
        return replace(
            self,
            drug_class=min(classes) if self.drug_class in names else self.drug_class,
            classes=classes,
            possible_classes=self.possible_classes - names,
            is_dosed=self.is_dosed and self.drug_class not in names,
            equivalents={name: dose for name, dose in self.equivalents.items() if name not in names},
        )


def _key(name: str) -> str:
    if name.isascii() and name.isalpha():
        return name.lower()  # This shortcut serves most of the catalog's names, which are keyed at every start.
    return " ".join(folded(name).replace("®", "").replace("-", " ").replace("_", " ").split())


def _spellings_in(name: str, given: DrugShape) -> dict[str, str]:
    return {_key(spelling): spelling for spelling in (name, *given.names, *given.depot_names)}


class DrugList:
    """Each spelling of a name has an entry of its own, since a protocol can say something of one brand alone."""

    def __init__(self, shape: DrugsShape, groups: Iterable[DrugGroup], products: str):
        # In the catalog, a class that does not say otherwise ignores local routes.
        self.classes = {
            name: each.model_copy(update={"every_route": bool(each.every_route)})
            for name, each in shape.classes.items()
        }
        # For each entry of a protocol's that takes a drug out of some of the catalog's classes, those classes.
        self.replaced: dict[str, frozenset[str]] = {}
        self._declared: frozenset[str] = frozenset()
        self._regimen_classes = frozenset(shape.regimens.classes)
        self._supportive_classes = frozenset(shape.regimens.supportive_classes)
        self._regimen_keys = frozenset(map(_key, shape.regimens.names))
        self._doubtful_qualifiers = frozenset(map(_key, shape.doubtful_qualifiers))
        self._qualifiers = Qualifiers(self._doubtful_qualifiers.union(map(_key, shape.qualifiers)))
        self._recipe_marks = frozenset(map(_key, shape.recipe_marks))
        self._depot_qualifiers = frozenset(map(_key, shape.depot_qualifiers))
        self._with_depot_forms = frozenset(name for name, given in shape.drugs.items() if given.depot_names)
        self._by_key: dict[str, Drug] = {}
        self._spellings: dict[str, str] = {}
        for group in groups:
            self._list_group(group)
        for name, given in shape.drugs.items():
            sure, possible = frozenset((given.drug_class, *given.also)), frozenset(given.possibly)
            drug = self._as_entered(Drug(name, name, given.drug_class, sure, possible), given)
            for spelling in (name, *given.names):
                self._list(spelling, drug)
            for spelling in given.depot_names:
                self._list(spelling, replace(drug, is_depot=True))
        for names in names_by_line(products):
            product = _product_of([self._part(name) for name in names[0].split("/")])
            for spelling in names:
                self._list(spelling, product)
        # No drug was put in these classes, so nothing says which drugs are not in them.
        self.empty_classes = self._find_empty_classes()

    def _list_group(self, group: DrugGroup) -> None:
        sure, possible = frozenset((group.drug_class, *group.also)), frozenset(group.possibly)
        is_dosed = bool(self.classes[group.drug_class].reference)
        for names in names_by_line(group.lines):
            drug = Drug(names[0], names[0], group.drug_class, sure, possible, is_dosed=is_dosed)
            for spelling in names:
                self._list(spelling, drug)

    def _find_empty_classes(self) -> frozenset[str]:
        kinds = {(drug.classes, drug.possible_classes) for drug in self._by_key.values()}
        filled = {name for sure, possible in kinds for name in sure | possible}
        return frozenset(name for name, each in self.classes.items() if name not in filled and not each.marked_on_rows)

    def _list(self, spelling: str, drug: Drug) -> None:
        key = _key(spelling)
        if key == spelling:
            key = spelling  # Most names are their own key, and one string for both halves their memory.
        self._by_key[key], self._spellings[key] = drug, spelling

    def _as_entered(self, drug: Drug, given: DrugShape) -> Drug:
        """The drug with the dose and parts that its entry gives. A product's dose is not that of any of its parts."""
        is_dosed = bool(self.classes[drug.drug_class].reference) and not given.parts
        own = {drug.drug_class: given.equivalent_mg} if given.equivalent_mg else {}
        # The entry's own class comes first, since a rule that names the drug goes by the first.
        equivalents = {**own, **drug.equivalents, **own}
        drug = replace(drug, is_dosed=is_dosed, is_depot=drug.is_depot or given.depot, equivalents=equivalents)
        return _containing(drug, map(self._part, given.parts))

    def _part(self, name: str) -> Drug:
        if (part := self.find(name)) is None:
            cause = tr("{name} is not a known drug.", name=quoted(name))
            raise InputError(cause, tr("List it before the product that contains it."), place=("parts",))
        return part

    def extended(
        self, classes: Mapping[str, DrugClass], drugs: Mapping[str, DrugShape], known: KnownNames
    ) -> tuple["DrugList", list[Place]]:
        """This list with a protocol's own classes and drugs, and the places of classes that have a later namesake.

        A class builds on the catalog's class of its name only if the protocol's author could know of that one. An
        entry for a drug always builds on the catalog's, because a drug of the same name is the same drug.
        """
        if not classes and not drugs:
            return self, []
        listed = {key for name, given in drugs.items() for key in _spellings_in(name, given)}
        # A rule that names one of the protocol's drugs would be taken to mean a later class of that name.
        taken = {name for name in self.classes.keys() - known.drug_classes if name in classes or _key(name) in listed}
        usual, own = self._without(taken), self._without(taken)
        own._declare(classes, drugs, usual)
        # The author could not list a drug that the catalog has since put in its class of the same name. Such a drug was
        # for review while it was not recognized, and must not start to pass.
        for key, drug in self._by_key.items():
            doubtful = ((drug.classes | drug.possible_classes) & taken & classes.keys()) - own._by_key[key].classes
            if doubtful and self._spellings[key] not in known.drugs and key not in listed:
                own._by_key[key] = own._by_key[key].with_classes((), doubtful)
        return own, [("drug_classes", name) for name in classes if name in taken]

    def _without(self, classes: Set[str]) -> "DrugList":
        """A copy that can be changed without changing this list."""
        rest = copy(self)
        rest.classes = {name: each for name, each in self.classes.items() if name not in classes}
        rest._regimen_classes -= classes
        rest._supportive_classes -= classes
        rest._by_key = dict(self._by_key)
        if classes:
            rest._by_key = {key: drug.without_classes(classes) for key, drug in self._by_key.items()}
        rest._spellings = dict(self._spellings)
        return rest

    def _declare(self, classes: Mapping[str, DrugClass], drugs: Mapping[str, DrugShape], usual: "DrugList") -> None:
        """`usual` is the catalog without the protocol's entries."""
        self.replaced, self._declared = {}, frozenset(classes)
        for name, declared in classes.items():
            if declared.every_route is None and name in self.classes and self.classes[name].every_route:
                declared = declared.model_copy(update={"every_route": True})
            self.classes[name] = declared
        for name, given in drugs.items():
            with inside("drugs", name):
                self._enter(name, given, usual)
        self._pass_on_to_products(usual)
        self.empty_classes = self._find_empty_classes()
        for name in drugs:
            with inside("drugs", name):
                self.potencies(self._by_key[_key(name)])  # This raises if an equivalent dose is not usable.

    def _enter(self, name: str, given: DrugShape, catalog: "DrugList") -> None:
        """Apply one entry of a protocol's `drugs`, which may be about a drug that the catalog has under any name."""
        spellings = _spellings_in(name, given)
        named = [catalog._by_key[key] for key in spellings if key in catalog._by_key]
        same, is_about_depots = list({drug.generic for drug in named}), all(drug.is_depot for drug in named)
        for key, drug in list(self._by_key.items()) if same else ():
            if drug.generic in same and key not in spellings:
                if _key(drug.generic) == _key(name):
                    spellings[key] = self._spellings[key]
                elif drug.is_depot or not is_about_depots:
                    # An entry under a brand's name adds to the drug's classes, but takes none from its other names.
                    self._by_key[key] = drug.with_classes(self._named_in(given), self._all_named(given.possibly))
        usual = self._known(name, catalog) or (self._known(same[0], catalog) if len(same) == 1 else None)
        for spelling in spellings.values():
            unlisted = Drug(name, name, OTHER, possible_classes=catalog.classes_hinted_by(spelling))
            known = self._known(spelling, catalog) or usual or unlisted
            drug = self._reclassed(replace(known, name=name, drug_class=self._main_class(given)), given)
            is_depot = drug.is_depot or spelling in given.depot_names
            self._list(spelling, self._as_entered(replace(drug, is_depot=is_depot), given))

    def _known(self, spelling: str, catalog: "DrugList") -> Drug | None:
        """What is already known under this name, which the protocol's entry starts from."""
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
        """For each class, how many milligrams of its reference drug equal one milligram of this drug."""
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
        """Every name, for completing what the user types."""
        return sorted(self._spellings.values(), key=str.casefold)

    @property
    def all(self) -> list[Drug]:
        return list(dict.fromkeys(self._by_key.values()))

    def classes_named(self, text: str) -> list[str]:
        """The classes with this name, and then those with this label."""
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
            if both[2] in self._recipe_marks and not both[1].isascii():
                drug = self.find(both[1])
                return drug if drug and drug.classes.isdisjoint(self._regimen_classes) else None
            # "Medrol (methylprednisolone)" is one drug; "tacrolimus (ointment)" is not to be guessed at.
            one, other = self.find(both[1]), self.find(both[2])
            if not one or not other or one.generic != other.generic:
                return None
            return replace(one, is_depot=True) if other.is_depot else one
        return self._single(key) or self._combination(name)

    def _single(self, key: str, beside: Set[str] = frozenset()) -> Drug | None:
        """`beside` are the classes of a product's other parts, since a form such as "gel" is theirs too."""
        if key in self._by_key:
            return self._by_key[key]
        name = " ".join(_PERCENT.sub(" ", key).split())
        cores = ((core, dropped) for core, dropped in self._qualifiers.cores(name) if core in self._by_key)
        core, dropped = max(cores, key=lambda found: len(found[0]), default=("", frozenset[str]()))
        if not core:
            return None
        drug = self._by_key[core]
        classes = drug.classes | beside
        is_doubtful = name != key or not dropped.isdisjoint(self._doubtful_qualifiers)
        if is_doubtful and not all(each == OTHER or self.classes[each].needs_route for each in classes):
            return None
        if key.endswith("%") and classes != _ONLY_OTHER:
            return None  # "prednisone 50%" may be half a dose, which is not for a name to swallow.
        if drug.generic in self._with_depot_forms and not dropped.isdisjoint(self._depot_qualifiers):
            return replace(drug, is_depot=True)
        return drug

    def _combination(self, name: str) -> Drug | None:
        """A product that is written as its parts, such as losartan/hydrochlorothiazide."""
        for written in (_key(name), _key(name.replace("-", "/"))):
            pieces = [piece.strip() for piece in _BETWEEN_PARTS.split(written)]
            parts = [part for piece in pieces if (part := self._single(piece))]
            if len(parts) == len(pieces) > 1:
                # Drugs of these classes are combined in regimens, where each has days and a dose of its own.
                if any(not part.classes.isdisjoint(self._regimen_classes) for part in parts):
                    return None
                product = _product_of(parts)
                return product if all(self._single(piece, product.classes) for piece in pieces) else None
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
            hinted.update(self._regimen_classes, self._supportive_classes, self._declared)
        return frozenset(hinted)

    def nearest(self, name: str) -> list[str]:
        if not self._regimen_keys.isdisjoint(_WORD.findall(_key(name))):
            # To offer "rituximab" for "rituximab-CHOP" would invite the very mistake that the name was refused for.
            return []
        key = _key(name)[:60]
        # Whoever picks a harmless look-alike for a misspelt steroid hides the steroid. So harmless drugs never fill the
        # list. They are also too many to compare each, and only those that begin or end alike are tried.
        classed, harmless = [], []
        for each, drug in self._by_key.items():
            if drug.possible_classes or drug.classes != _ONLY_OTHER:
                classed.append(each)
            elif each[0] == key[:1] or each[-3:] == key[-3:]:
                harmless.append(each)
        cutoff = 0.7 if key.isascii() else 0.6  # One wrong character is a third of many a Chinese name.
        near = [*self._closest(key, classed, cutoff), *self._closest(key, harmless, cutoff)[: _MOST_OFFERED - 1]]
        return [self._spellings[each] for each in get_close_matches(key, near, _MOST_OFFERED, cutoff)]

    def _closest(self, key: str, among: list[str], cutoff: float) -> list[str]:
        """The closest spelling of each drug that has a close one, best first."""
        best: dict[Drug, str] = {}
        for each in get_close_matches(key, among, 4 * _MOST_OFFERED, cutoff):
            best.setdefault(self._by_key[each], each)
        return list(best.values())


def _product_of(parts: list[Drug]) -> Drug:
    joined = "/".join(part.name for part in parts)
    main = next((part.drug_class for part in parts if part.drug_class != OTHER), OTHER)
    return _containing(Drug(joined, joined, main, frozenset({main})), parts)


def _containing(product: Drug, parts: Iterable[Drug]) -> Drug:
    for part in parts:
        contents = product.parts | part.parts | {part.name, part.generic}
        product = replace(product, parts=contents, is_depot=product.is_depot or part.is_depot)
        product = product.with_classes(part.classes - {OTHER}, part.possible_classes)
    return product
