"""Finding what a heading or a test's name stands for.

Only a whole name counts as a match, because a near miss is usually another test. A test's words may stand in another
order, or be spelled as the catalog's `words.yaml` allows. Looser comparisons are used only to raise a doubt. Names are
always compared as the catalog writes them, never in translation, so that a file reads the same whatever the language
of the window.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import NamedTuple

from criteria.base.text import folded, tidied
from criteria.catalog.data import read_data
from criteria.catalog.facts import Fact
from criteria.language.nodes import NegativeIfTested
from criteria.protocols.protocol import Protocol

# Punctuation is dropped from a name, with exceptions: % and # tell a percentage of cells from their count, and +, < and
# > are part of names such as CD19+.
_NOT_OF_A_NAME = re.compile(r"[^\w%#+<>]|_")
_BRACKETED = re.compile(r"(.*\S) ?[(\[【]([^()\[\]【】]*)[)\]】]")

# The headings that referral lists and tables of results have in common, with | between those of one meaning.
HEADINGS = {
    "id": "candidate|candidate id|subject|subject id|usubjid|participant|participant id|screening number|screening no"
    "|referral id|record id|study id|编号|筛选号|受试者编号",
    "name": "name|patient name|full name|candidate name|姓名|患者姓名|病人姓名",
    "hospital_number": "hospital number|hospital no|hospital id|mrn|medical record number|patient id|patient number"
    "|patient no|patient mrn|medical record no|chart number|患者编号|病人编号|患者id|病人id"
    "|住院号|病历号|病案号|门诊号",
    "collected": "collected|collection date|collection date time|collection time|date collected|time collected"
    "|collected on|collected at|collected date|specimen date|sample date|sample time|sampled|sampling date|drawn"
    "|date drawn|draw date|draw time|collection dt|date of collection|date of sampling|sampling time|specimen collected"
    "|specimen collection date|sample collection date|specimen taken|date taken|specimen collected on|coll date"
    "|标本采集日期|标本采集时间|抽血日期|抽血时间|采样日期|采集日期|采血日期|采样时间|采集时间|采血时间"
    "|标本采集|lbdtc",
    "comment": "comment|comments|note|notes|remark|remarks|result comment|lab comment|备注|说明|注释|建议",
    "flag": "flag|flags|abnormal|abnormal flag|abnormal flags|abn flag|result flag|interpretation|result interpretation"
    "|qualitative result|提示|异常标志|异常提示|标志|结果提示|结果解释|定性|定性结果"
    "|结果判断|结果判定|结果判读|判断|判定|结果标志|lbnrind",
}


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """The form in which names are compared: without case, spaces or punctuation."""
    return _NOT_OF_A_NAME.sub("", folded(text[:200]).replace("β", "beta"))


def index(names: Mapping[str, str]) -> dict[str, str]:
    """Turns {target: "one name|another"} into {key of a name: target}."""
    return {name_key(name): target for target, spellings in names.items() for name in (target, *spellings.split("|"))}


def bracketed(text: str) -> tuple[str, str]:
    """Splits `ALT (U/L)` into ALT and U/L. The second part is empty if the text does not end in brackets."""
    text = tidied(text[:200])
    found = _BRACKETED.fullmatch(text)
    return (found[1], found[2].strip()) if found else (text, "")


def _spaced(text: str) -> str:
    """Puts spaces around each word, number and Chinese character, so that `in` finds only whole ones."""
    words = re.findall(r"[a-z]+|\d+|[^\W_]", folded(text[:400]).replace("β", "beta "))
    return f" {' '.join(words)} "


@cache
def _other_words() -> tuple[re.Pattern[str], dict[str, str]]:
    usual = {_spaced(other).strip(): word for word, others in read_data("words.yaml").items() for other in others}
    return re.compile(rf"(?<= )(?:{'|'.join(sorted(usual, key=len, reverse=True))})(?= )"), usual


@lru_cache(maxsize=4096)
def _words_of(name: str) -> frozenset[str]:
    """A name's words in their usual spelling. It is empty if their order or a sign could matter, as in a ratio."""
    if re.search(r"[/:%#+<>]", plain := folded(name[:200])):
        return frozenset()
    pattern, usual = _other_words()
    return frozenset(pattern.sub(lambda found: usual[found[0]], _spaced(plain)).split())


def _whole_words(names: Iterable[str]) -> list[str]:
    return [spaced for name in names if (spaced := _spaced(name)).strip()]


class _Resemblance(NamedTuple):
    """One way in which a name can look like a test's: it has some spelling of each part, and no word of `without`."""

    parts: list[list[str]]
    without: list[str]

    def fits(self, words: str, key: str) -> bool:
        if any(spelling in words for spelling in self.without):
            return False
        if all(any(spelling in words for spelling in part) for part in self.parts):
            return True
        # Laboratories' own codes run their words together, as in HBVPCR.
        return len(self.parts) == 2 and any(key.startswith((a + b).replace(" ", "")) for a, b in product(*self.parts))


def _read_resemblance(text: str) -> _Resemblance:
    """Reads an item of a fact's `resembles` in the catalog."""
    parts, _, without = text.partition(" but-not ")
    return _Resemblance([_whole_words(part.split("|")) for part in parts.split()], _whole_words(without.split("|")))


class FactNames:
    def __init__(self, facts: Collection[Fact], routine: Collection[str]) -> None:
        self._by_name: dict[str, Fact] = {}
        self.by_loinc: dict[str, Fact] = {}
        # The later of two claims to a name wins. So a routine test never takes one from a protocol's own fact.
        for is_routine in (True, False):
            group = [fact for fact in facts if (fact.key in routine) is is_routine]
            self._by_name |= {name_key(name): fact for fact in group for name in fact.names}
            self._by_name |= {name_key(name): fact for fact in group for name in (fact.label, fact.key)}
            self.by_loinc |= {code: fact for fact in group for code in fact.loinc}
        self._facts = facts

    def mentioned_in(self, text: str) -> set[Fact]:
        """The facts that a heading or a sentence names among other words."""
        words = _spaced(text)
        named = {fact for fact, names in self._spaced_names if any(name in words for name in names)}
        return named | set(self.resembled_by(text))

    def resembled_by(self, text: str) -> list[Fact]:
        """The positive-or-negative tests that an unknown name could stand for."""
        words, key = _spaced(text), name_key(text)
        return [fact for fact, ways in self._resemblances if any(way.fits(words, key) for way in ways)]

    @cached_property
    def _spaced_names(self) -> list[tuple[Fact, list[str]]]:
        return [(fact, _whole_words((fact.key, fact.label, *fact.names))) for fact in self._facts]

    @cached_property
    def _resemblances(self) -> list[tuple[Fact, list[_Resemblance]]]:
        return [
            (fact, [_Resemblance([names], []), *map(_read_resemblance, fact.resembles)])
            for fact, names in self._spaced_names
            if fact.type == "positive_negative"
        ]

    @cached_property
    def _by_words(self) -> dict[frozenset[str], Fact]:
        """Words that two tests have in common stand for neither."""
        tests: dict[frozenset[str], set[Fact]] = defaultdict(set)
        for fact in self._facts:
            for name in (fact.label, *fact.names) if fact.is_test else ():
                tests[_words_of(name)].add(self._by_name[name_key(name)])
        return {words: facts.pop() for words, facts in tests.items() if len(words) > 1 and len(facts) == 1}

    def named(self, text: str) -> Fact | None:
        return self._by_name.get(name_key(text)) or self._by_words.get(_words_of(text))

    def find(self, text: str) -> Fact | None:
        """The fact that has this name. Two names that agree also count, as in 谷丙转氨酶(ALT) or ALT/SGPT."""
        if fact := self.named(text):
            return fact
        for parts in (bracketed(text), text.split("/"), text.split()):
            found = set(map(self.named, parts))
            if len(found) == 1 and (fact := found.pop()):
                return fact
        return None


@lru_cache(maxsize=16)
def fact_names(protocol: Protocol) -> FactNames:
    """The names to look for in headings and remarks, which leave out the routine measurements that no rule reads.

    A remark that names a test is taken to be about that test alone. "IgM weakly reactive" is not about the level of
    immunoglobulin M, and must go on casting doubt on the serology around it.
    """
    catalog = protocol.catalog
    unread = catalog.routine - facts_used(protocol).keys()
    facts = [fact for fact in catalog.facts.values() if fact.key not in unread or fact.type != "result"]
    return FactNames(facts, catalog.routine)


@lru_cache(maxsize=16)
def facts_used(protocol: Protocol) -> dict[str, Fact]:
    """The facts that the protocol asks for at any checkpoint, by key, in the order of its forms."""
    return {fact.key: fact for checkpoint in protocol.checkpoints for fact in protocol.facts_at(checkpoint)}


@lru_cache(maxsize=16)
def optional_tests(protocol: Protocol) -> frozenset[str]:
    """The keys of the tests that need only be "negative if tested", and so pass when nothing is entered."""
    parts = (part for criterion in protocol.criteria.values() for part in criterion.parts)
    return frozenset(part.fact.key for part in parts if isinstance(part, NegativeIfTested))
