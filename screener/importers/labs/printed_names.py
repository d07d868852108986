"""Which test a name on a laboratory's report stands for.

Reports dress a name up. They number it, add its specimen or method, and give it twice, as in `3 血清肌酐(CREA)`. A name
is recognized only if every part of it is accounted for, and all parts agree. Some names are *shared*: Neutrophils is a
count or a percentage, and PT a time or an activity. The unit beside such a name must tell which test is meant.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from criteria.base.errors import InputError
from criteria.base.text import folded
from criteria.catalog.facts import Fact
from criteria.protocols.protocol import Protocol
from screener.importers.names import FactNames, bracketed, name_key

# These words name blood or a method. A test is the same with or without them.
_QUALIFIERS = re.compile(
    r"^(?:serum|plasma|s[.-]?(?= )|血清|血浆|全血|血|[高超]敏(?=[a-z乙丙])) ?"
    r"|,? (?:quant(?:itative)?|qual(?:itative)?|real[- ]time)(?=[ ,])|(?:荧光)?定量$"
    r"| ?\((?:定[量性]|急诊?|血清|血浆|全血|whole blood|iif|elisa|crithidia|clift)\)$"
    r"|(?:[ ,(]+(?:serum|ser|plasma|blood|level|by|with|w/|p5p|enzymatic|ifa|pcr|screen|qnt"
    r"|without|ifcc|modified|jaffe|kinetic|hexokinase|(?:indirect )?ise|bcg|bcp|dpd|diazo|biuret|photometry"
    r"|[ce]+lia|cmia|tit(?:er|re)|quant(?:itative)?|qual(?:itative)?|\w+法)\)?|定[量性]|滴度|测定|检测){1,4}$"
)
_ROW_NUMBER = re.compile(r"^[#*]? ?(?:\d{1,2}(?:[ .、)]+|(?=[*一-鿿])))?")
_FOOTNOTE = re.compile(r" 0\d$")  # The number of the laboratory that did the test.
_CHINESE_AND_LATIN = re.compile(r"([^a-z]*[一-鿿]) ?([a-z][ -~]*)|([ -~]*[a-z#%)]) ?([一-鿿][^a-z]*)")


class Meaning(NamedTuple):
    """`outright` is the test that has the name as its own. `sharing` are those that have it only beside their unit."""

    outright: Fact | None = None
    sharing: frozenset[Fact] = frozenset()

    @property
    def tests(self) -> frozenset[Fact]:
        return self.sharing | {self.outright} if self.outright else self.sharing

    def with_unit(self, unit: str) -> Fact | None:
        if not self.sharing:
            return self.outright
        fitting = [fact for fact in self.tests if unit and _has_unit(fact, unit)]
        return self.outright if self.outright in fitting else fitting[0] if len(fitting) == 1 else None


def _has_unit(fact: Fact, unit: str) -> bool:
    try:
        fact.units.find(unit, fact.label)
    except InputError:
        return False
    return True


class PrintedNames:
    def __init__(self, protocol: Protocol) -> None:
        facts = protocol.catalog.facts.values()
        self._names = FactNames(facts, protocol.catalog.routine)
        self.by_loinc, self.resembled_by = self._names.by_loinc, self._names.resembled_by
        self._sharing: dict[str, set[Fact]] = defaultdict(set)
        for fact in facts:
            for name in fact.shared_names:
                self._sharing[name_key(name)].add(fact)

    def meaning(self, printed: str) -> Meaning:
        for text in _undressed(printed):
            if (found := self._single(text)).tests:
                return found
            for parts in _ways_to_split(text):
                if (found := _agreed([self._single(part) for part in parts])).tests:
                    return found
        return Meaning()

    def rivals(self, printed: str) -> frozenset[Fact]:
        """The tests of a name that gives two different ones, as `ALT (SGOT)` does. `AST/ALT` is just a ratio."""
        for text in _undressed(printed):
            one, other = (self._single(part).tests for part in bracketed(text))
            if one and other and one.isdisjoint(other):
                return one | other
        return frozenset()

    def completed_by(self, printed: str, context: str) -> set[Fact]:
        """The other tests that a shared name would be with a word from around it, as `Bilirubin` with `Direct`."""
        if (meaning := self.meaning(printed)).outright or not meaning.sharing:
            return set()
        # Names are compared without their spaces, so an initial would turn Na into ANA, and K into CK.
        words = (word for word in context.split()[:100] if not re.fullmatch("[a-z]{,3}", name_key(word + printed)))
        completed = (self._names.named(f"{word} {printed}") for word in words)
        return set(filter(None, completed)) - meaning.tests

    def before_remark(self, printed: str) -> frozenset[Fact]:
        """The tests that a name such as `ALT (send-out)` may be."""
        return self.meaning(re.split("[,(]", folded(printed[:200]))[0]).tests

    def _single(self, text: str) -> Meaning:
        if (found := self._exact(text)).tests:
            return found
        bare = _QUALIFIERS.sub("", text)
        if "pcr" in text and (found := self._exact(f"{bare} pcr")).tests:
            return found
        found = self._exact(bare)
        # PCR finds the virus itself, so "HIV PCR" is not the test for its antibody.
        return Meaning() if "pcr" in text and not all(fact.nucleic_acid for fact in found.tests) else found

    def _exact(self, text: str) -> Meaning:
        fact = self._names.named(text)
        return Meaning(fact, frozenset(() if fact and fact.is_own else self._sharing.get(name_key(text), ())))


def _undressed(printed: str) -> list[str]:
    """The name as it is, then without the number of its row, then also without the words around it."""
    text = folded(printed[:200])
    unnumbered = _FOOTNOTE.sub("", _ROW_NUMBER.sub("", text))
    bare = unnumbered if "pcr" in text and not re.search("[dr]na", text) else _QUALIFIERS.sub("", unnumbered)
    return list(dict.fromkeys((text, unnumbered, bare)))


def _ways_to_split(text: str) -> Iterator[list[str]]:
    """Each way in which the text may be one name given twice."""
    yield from (list(bracketed(text)), text.split("/"), text.split(), text.split(" ", 1), text.rsplit(" ", 1))
    yield text.removeprefix("【").split("】")
    if found := _CHINESE_AND_LATIN.fullmatch(text):
        yield list(filter(None, found.groups()))


def _agreed(parts: list[Meaning]) -> Meaning:
    common = frozenset.intersection(*(part.tests for part in parts)) if parts else frozenset()
    if len(common) == 1 and any(part.tests == common and not part.sharing for part in parts):
        return Meaning(next(iter(common)))
    return Meaning(next((part.outright for part in parts if part.outright in common), None), common)


@lru_cache(maxsize=16)
def printed_names(protocol: Protocol) -> PrintedNames:
    return PrintedNames(protocol)
