"""Finding what a heading or a test's name stands for. Only whole names match: a near miss is another test."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from criteria.base.text import folded, tidied
from criteria.catalog.facts import Fact
from criteria.language.nodes import NegativeIfTested
from criteria.protocols.protocol import Protocol

# % and # stay, since they tell a share of cells from a count; + and < tell a marker's state or a limit.
_NOT_OF_A_NAME = re.compile(r"[^\w%#+<>]|_")
_BRACKETED = re.compile(r"(.*\S) ?[(\[【]([^()\[\]【】]*)[)\]】]")

IDENTITY_NAMES = {
    "id": "candidate|candidate id|subject|subject id|usubjid|participant|participant id|screening number|screening no"
    "|referral id|record id|编号|筛选号|受试者编号",
    "name": "name|patient name|full name|candidate name|姓名|患者姓名|病人姓名",
    "hospital_number": "hospital number|hospital no|hospital id|mrn|medical record number|patient id|patient number"
    "|patient no|patient mrn|medical record no|chart number|患者编号|病人编号|患者id|病人id"
    "|住院号|病历号|病案号|门诊号",
}
COLLECTION_NAMES = (
    "collected|collection date|collection date time|collection time|date collected|time collected|collected on"
    "|collected at|collected date|specimen date|sample date|sample time|sampled|sampling date|drawn|date drawn"
    "|draw date|draw time|collection dt|date of collection|date of sampling|sampling time|specimen collected"
    "|specimen collection date|sample collection date|specimen taken|date taken|specimen collected on|coll date"
    "|标本采集日期|标本采集时间|抽血日期|抽血时间"
    "|采样日期|采集日期|采血日期|采样时间|采集时间|采血时间"
)
COMMENT_NAMES = "comment|comments|note|notes|remark|remarks|result comment|lab comment|备注|说明|注释|建议"
FLAG_NAMES = (
    "flag|flags|abnormal|abnormal flag|abnormal flags|abn flag|result flag|interpretation|result interpretation"
    "|qualitative result|提示|异常标志|异常提示|标志|结果提示|结果解释|定性|定性结果"
)


def name_key(text: str) -> str:
    return _NOT_OF_A_NAME.sub("", folded(text[:200]).replace("β", "beta"))


def index(names: Mapping[str, str]) -> dict[str, str]:
    """From {target: "one name|another"} to {key of a name: target}."""
    return {name_key(name): target for target, spellings in names.items() for name in (target, *spellings.split("|"))}


def bracketed(text: str) -> tuple[str, str]:
    """`ALT (U/L)` as ALT and U/L. Without a bracket at the end, the second is empty."""
    text = tidied(text[:200])
    found = _BRACKETED.fullmatch(text)
    return (found[1], found[2].strip()) if found else (text, "")


def _spaced(text: str) -> str:
    """With a space around each word, each number and each Chinese character, so that only whole ones are found."""
    words = re.findall(r"[a-z]+|\d+|[^\W_]", folded(text[:400]).replace("β", "beta "))
    return f" {' '.join(words)} "


def _whole_words(names: Iterable[str]) -> list[str]:
    return [spaced for name in names if (spaced := _spaced(name)).strip()]


class _Way(NamedTuple):
    """One way to resemble a test: a name has a spelling of each part, and none of the words that it is `without`."""

    parts: list[list[str]]
    without: list[str]

    @classmethod
    def of(cls, text: str) -> "_Way":
        parts, _, without = text.partition(" but-not ")
        return cls([_whole_words(part.split("|")) for part in parts.split()], _whole_words(without.split("|")))


def _resembles(words: str, joined: str, way: _Way) -> bool:
    if any(spelling in words for spelling in way.without):
        return False
    parts = way.parts
    if all(any(spelling in words for spelling in part) for part in parts):
        return True
    # Laboratories' own codes run their words together, as in HBVPCR.
    return len(parts) == 2 and any(joined.startswith((a + b).replace(" ", "")) for a in parts[0] for b in parts[1])


class FactNames:
    def __init__(self, facts: Iterable[Fact]) -> None:
        facts = list(facts)
        self._by_name = {name_key(name): fact for fact in facts for name in fact.names}
        self._by_name |= {name_key(name): fact for fact in facts for name in (fact.label, fact.key)}
        self.by_loinc = {code: fact for fact in facts for code in fact.loinc}
        self._facts = facts

    def mentioned_in(self, text: str) -> set[Fact]:
        """The facts that a heading or a sentence names among other words."""
        words = _spaced(text)
        named = {fact for fact, names in self._spaced_names if any(name in words for name in names)}
        return named | set(self.resembled_by(text))

    def resembled_by(self, text: str) -> list[Fact]:
        """The positive-or-negative tests that a name could be, although it is not one of theirs."""
        words, joined = _spaced(text), name_key(text)
        return [fact for fact, ways in self._resemblances if any(_resembles(words, joined, way) for way in ways)]

    @cached_property
    def _spaced_names(self) -> list[tuple[Fact, list[str]]]:
        return [(fact, _whole_words((fact.key, fact.label, *fact.names))) for fact in self._facts]

    @cached_property
    def _resemblances(self) -> list[tuple[Fact, list[_Way]]]:
        return [
            (fact, [_Way([names], []), *map(_Way.of, fact.resembles)])
            for fact, names in self._spaced_names
            if fact.type == "positive_negative"
        ]

    def find(self, text: str) -> Fact | None:
        """By one name, or by two that agree, as in 谷丙转氨酶(ALT) or ALT/SGPT."""
        if fact := self._by_name.get(name_key(text)):
            return fact
        for parts in (bracketed(text), text.split("/"), text.split()):
            found = {self._by_name.get(name_key(part)) for part in parts}
            if len(found) == 1 and (fact := found.pop()):
                return fact
        return None


@lru_cache(maxsize=16)
def fact_names(protocol: Protocol) -> FactNames:
    return FactNames(protocol.catalog.facts.values())


@lru_cache(maxsize=16)
def facts_used(protocol: Protocol) -> dict[str, Fact]:
    """Every fact on one of the protocol's forms, in their order."""
    return {fact.key: fact for checkpoint in protocol.checkpoints for fact in protocol.facts_at(checkpoint)}


@lru_cache(maxsize=16)
def optional_tests(protocol: Protocol) -> frozenset[str]:
    """The keys of the tests that pass when nothing is entered, being "negative if tested"."""
    parts = (part for criterion in protocol.criteria.values() for part in criterion.parts)
    return frozenset(part.fact.key for part in parts if isinstance(part, NegativeIfTested))
