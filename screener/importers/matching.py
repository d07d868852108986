"""Which of the protocol's facts a laboratory's test is: by LOINC, else by name, or as the user has said."""

import re
from typing import NamedTuple

from criteria.catalog.facts import Fact
from criteria.protocol import Protocol
from criteria.translation import tr
from criteria.values.text import folded
from screener.importers.choices import IGNORE, Choices
from screener.importers.names import fact_names, facts_used, name_key
from screener.importers.reported import Reported

_SPECIMENS = {
    "blood": re.compile(r"blood|serum|plasma|\bcbc\b|血"),
    "urine": re.compile(r"urin|尿(?![酸素])"),
    "marrow": re.compile(r"marrow|骨髓"),
    "other": re.compile(
        r"\bcsf\b|spinal|fluid|pleural|ascit|dialysate|stool|sputum|lavage|swab|脑脊液|[胸腹]水|积液|[粪痰]"
    ),
}
_OF_BLOOD = re.compile(r"^(?:serum|plasma|血清|血浆) ?|,? (?:serum|plasma|blood|level)$| ?\(\w+法\)$")  # or a method


class Match(NamedTuple):
    key: str  # under which Choices holds a correction
    fact: Fact | None = None
    why_not: str = ""
    is_chosen: bool = False
    is_doubtful: bool = False  # it resembles a test that the trial uses
    unconfirmed: str = ""  # the key of the fact that it would be, if that fact's question were answered yes


def lab_targets(protocol: Protocol) -> dict[str, str]:
    facts = facts_used(protocol).items()
    return {key: fact.label for key, fact in facts if fact.loinc or fact.type in ("result", "positive_negative")}


def specimens_in(text: str) -> list[str]:
    return [kind for kind, pattern in _SPECIMENS.items() if pattern.search(folded(text))]


def match_test(result: Reported, protocol: Protocol, choices: Choices) -> Match:
    specimens = specimens_in(result.specimen)
    # A match made for serum must not carry over to urine.
    key = " ".join([name_key(result.name), *result.loinc, *(kind for kind in specimens if kind != "blood")])
    chosen, targets = choices.tests.get(key, ""), lab_targets(protocol)
    if chosen == IGNORE:
        return Match(key, why_not=tr("Set to be ignored."))
    fact, why_not = (facts_used(protocol)[chosen], "") if chosen in targets else _find(result, specimens, protocol)
    if fact is None:
        return Match(
            key, why_not=why_not or tr("Not recognized as a test that this trial uses."), is_doubtful=bool(why_not)
        )
    if fact.key not in targets:
        why_not = (
            tr("{label} is not a laboratory result.")
            if fact.key in facts_used(protocol)
            else tr("This trial does not use {label}.")
        )
        return Match(key, why_not=why_not.format(label=fact.label))
    if fact.confirm and fact.key not in choices.confirmed and name_key(result.name) != name_key(fact.label):
        return Match(key, why_not=tr("Needs a yes to: {question}", question=fact.confirm), unconfirmed=fact.key)
    return Match(key, fact, is_chosen=chosen in targets)


def _find(result: Reported, specimens: list[str], protocol: Protocol) -> tuple[Fact | None, str]:
    names = fact_names(protocol)
    coded = {fact for code in result.loinc if (fact := names.by_loinc.get(code))}
    by_name = [names.find(name) or names.find(_OF_BLOOD.sub("", folded(name))) for name in result.names]
    named = set(filter(None, by_name))
    if len(coded | named) > 1:
        labels = ", ".join(sorted(fact.label for fact in coded | named))
        return None, tr("Its code and names point to different tests: {labels}.", labels=labels)
    if coded:
        return coded.pop(), ""
    if not named:
        return None, ""
    fact = named.pop()
    if fact.key not in facts_used(protocol):
        return fact, ""
    if result.loinc:
        why = tr("Its name suggests {label}, but LOINC {code} is not a code for that.")
        return None, why.format(label=fact.label, code=result.loinc[0])
    if set(specimens) - set(fact.specimens):
        return None, tr("Its name suggests {label}, but it may be from another kind of specimen.", label=fact.label)
    # "Urine creatinine" may well be abbreviated CREA.
    if by_name[0] is None:
        return None, tr("Its abbreviation suggests {label}, but its name is not known.", label=fact.label)
    return fact, ""
