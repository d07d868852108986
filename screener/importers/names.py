"""Finding what a heading or a test's name stands for. Only whole names match: a near miss is another test."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from criteria.catalog.facts import Fact
from criteria.protocol import Protocol
from criteria.values.text import folded, tidied

# % and # stay, since they tell a share of cells from a count; + and < tell a marker's state or a limit.
_NOT_OF_A_NAME = re.compile(r"[^\w%#+<>]|_")
_BRACKETED = re.compile(r"(.*\S) ?[(\[【]([^()\[\]【】]*)[)\]】]")

IDENTITY_NAMES = {
    "id": "candidate|candidate id|subject|subject id|usubjid|participant|participant id|screening number|screening no"
    "|referral id|编号|筛选号|受试者编号",
    "name": "name|patient name|full name|candidate name|姓名|患者姓名|病人姓名",
    "hospital_number": "hospital number|hospital no|hospital id|mrn|medical record number|patient id|patient number"
    "|住院号|病历号|病案号|门诊号",
}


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


class FactNames:
    def __init__(self, facts: Iterable[Fact]) -> None:
        facts = list(facts)
        self._by_name = {name_key(name): fact for fact in facts for name in fact.names}
        self._by_name |= {name_key(name): fact for fact in facts for name in (fact.label, fact.key)}
        self.by_loinc = {code: fact for fact in facts for code in fact.loinc}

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
