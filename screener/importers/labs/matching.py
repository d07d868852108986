"""Finds which of the protocol's facts a laboratory's test is: as the user has said, or by its LOINC code or name.

A test that only might be one of them is *suspected*. It is never read as that fact, but it gets a stand-in.
"""

import re
from typing import NamedTuple

from criteria.base.messages import Message, data_text, joined, tr
from criteria.base.text import folded
from criteria.catalog.facts import Fact
from criteria.protocols.protocol import Protocol
from screener.importers.choices import IGNORE, Choices
from screener.importers.labs.report import Fit, Reported, fit_of, kinds_of, specimens_in
from screener.importers.names import fact_names, facts_used, name_key, optional_tests

# These words name blood or a method. A test is the same with or without them.
_QUALIFIERS = re.compile(
    r"^(?:serum|plasma|血清|血浆|血(?=[a-zβ])) ?"
    r"|(?:[ ,(]+(?:serum|ser|plasma|blood|level|by|with|w/|p5p|enzymatic|ifa|pcr|screen"
    r"|tit(?:er|re)|quant(?:itative)?|qual(?:itative)?|\w+法)\)?|定[量性]|滴度|测定|检测){1,4}$"
)
# LOINC's own names, such as "Creatinine [Mass/volume] in Serum or Plasma by …", say what a code stands for.
_LONG_NAME = re.compile(
    r"(.+?)(?: \(pregnancy test\))? \[(?:presence|titer|(?:mass|moles|units|#|enzymatic activity)/volume)\]"
    r"(?: \(viral load\))? in ((?:serum|plasma|blood|urine|,| |or)+?)(?: by [^-]*)?"
)


class FactMatch(NamedTuple):
    key: str  # A match made by hand is kept under this key, in Choices and in the workspace.
    fact: Fact | None = None
    why_not: str = ""
    is_chosen: bool = False
    suspected: tuple[Fact, ...] = ()  # The trial's tests that it may be, if it is not known to be one.
    is_of_another_specimen: bool = False
    unconfirmed: str = ""  # The key of the fact that it would be, if the user answered yes to that fact's question.

    @property
    def is_foreign(self) -> bool:
        """Whether the trial simply has no use for this test, so that leaving it out needs no warning."""
        return not (self.fact or self.suspected or self.is_of_another_specimen or self.unconfirmed)


def lab_targets(protocol: Protocol) -> dict[str, Message]:
    """The facts that a test can be matched to, with their labels."""
    tests = (
        fact for fact in facts_used(protocol).values() if fact.loinc or fact.type in ("result", "positive_negative")
    )
    return {fact.key: data_text(fact.label) for fact in tests}


def match_test(result: Reported, protocol: Protocol, choices: Choices) -> FactMatch:
    # The specimen is part of the key, so that a match made for serum does not carry over to urine.
    kinds = kinds_of(result.specimen) if result.specimen else specimens_in(result.context)
    specimens = [kind for kind in kinds if kind != "blood"] if kinds else [name_key(result.specimen)]
    key = " ".join(filter(None, [name_key(result.name), *result.loinc, *specimens]))
    chosen, targets = choices.tests.get(key, ""), lab_targets(protocol)
    if chosen == IGNORE:
        return FactMatch(key, why_not=tr("Set to be ignored."))
    found = FactMatch(key, facts_used(protocol)[chosen], is_chosen=True) if chosen in targets else None
    found = found or _find(key, result, protocol)
    if (fact := found.fact) is None:
        return found._replace(suspected=tuple(each for each in found.suspected if each.key in targets))
    if fact.key not in targets:
        if fact.key in facts_used(protocol):
            return FactMatch(key, why_not=tr("{label} is not a laboratory result.", label=data_text(fact.label)))
        return FactMatch(key, why_not=tr("This trial does not use {label}.", label=data_text(fact.label)))
    if fact.confirm and fact.key not in choices.confirmed and name_key(result.name) != name_key(fact.label):
        question = data_text(fact.confirm)
        return FactMatch(key, why_not=tr("Needs a yes to: {question}", question=question), unconfirmed=fact.key)
    return found


def _find(key: str, result: Reported, protocol: Protocol) -> FactMatch:
    names = fact_names(protocol)
    coded = {fact for code in result.loinc if (fact := names.by_loinc.get(code))}
    long_names = [found for name in result.names if (found := _LONG_NAME.fullmatch(folded(name)))]
    coded |= {fact for each in long_names if (fact := names.find(each[1])) and fit_of(fact, each[2]) is Fit.RIGHT}
    by_name = [names.find(name) or names.find(_QUALIFIERS.sub("", folded(name[:200]))) for name in result.names]
    facts = sorted(coded | set(filter(None, by_name)), key=lambda fact: fact.label)
    if len(facts) > 1:
        labels = joined("comma", (data_text(fact.label) for fact in facts))
        why = tr("Its code and names point to different tests: {labels}.", labels=labels)
        return FactMatch(key, why_not=why, suspected=tuple(facts))
    if not facts:
        return _resembling(key, result, protocol)
    fact, label = facts[0], data_text(facts[0].label)
    if fact.key not in facts_used(protocol):
        return FactMatch(key, fact)
    if any(method in folded(text) for method in fact.not_by for text in (*result.names, result.context)):
        why = tr("It may be {label}, but by a method that does not count.", label=label)
        return FactMatch(key, why_not=why, suspected=(fact,))
    # A LOINC code implies its specimen, so only one that the file names outright can contradict it.
    fit = fit_of(fact, result.specimen, "" if coded else _context_with_names(result, fact))
    if coded and fit is not Fit.WRONG and (fit is Fit.RIGHT or not kinds_of(result.specimen)):
        return FactMatch(key, fact)
    if fit is not Fit.RIGHT:
        why = tr("Its name suggests {label}, but it may be from another kind of specimen.", label=label)
        may_be_it = fit is Fit.UNSURE or coded or _must_not_be_missed(fact, result, protocol)
        return FactMatch(key, why_not=why, suspected=(fact,) if may_be_it else (), is_of_another_specimen=True)
    if result.loinc:
        code = result.loinc[0]
        why = tr("Its name suggests {label}, but LOINC {code} is not a code for that.", label=label, code=code)
        return FactMatch(key, why_not=why, suspected=(fact,))
    if by_name[0] is None:  # "Urine creatinine" may well be abbreviated CREA.
        why = tr("Its abbreviation suggests {label}, but its name is not known.", label=label)
        return FactMatch(key, why_not=why, suspected=(fact,))
    return FactMatch(key, fact)


def _must_not_be_missed(fact: Fact, result: Reported, protocol: Protocol) -> bool:
    """Whether to keep a stand-in although the specimen seems wrong.

    A specimen that was inferred from a title or another row may be misjudged, and a positive result would then be lost.
    """
    return fact.key in optional_tests(protocol) or (fact.type == "positive_negative" and not result.specimen)


def _context_with_names(result: Reported, fact: Fact) -> str:
    """The specimen may show only in the laboratory's own code for the test, as in UCREA or CSF-WBC."""
    own = {name_key(name) for name in (fact.label, *fact.names)}
    codes = [name for name in result.names if name_key(name) not in own]
    is_of_urine = any(name_key(code).removeprefix("u").removesuffix("u") in own for code in codes)
    others = codes[1:] if codes[:1] == [result.name] else codes
    return " ".join([result.context, *others, "urine" if is_of_urine else ""])


def _resembling(key: str, result: Reported, protocol: Protocol) -> FactMatch:
    """For a name that is not known: the trial's tests that it looks like."""
    names, words = fact_names(protocol), " ".join((*result.names, *result.loinc))
    with_a_remark = names.find(re.split("[,(]", folded(result.name[:200]))[0])  # As in "ALT (send-out)".
    facts = [
        fact
        for fact in names.resembled_by(words) or filter(None, [with_a_remark])
        if fact.key in facts_used(protocol)
        and not fact.confirm
        and fit_of(fact, "", words) is not Fit.WRONG
        and (fit_of(fact, result.specimen) is not Fit.WRONG or _must_not_be_missed(fact, result, protocol))
    ]
    if not facts:
        return FactMatch(key, why_not=tr("Not recognized as a test that this trial uses."))
    why = tr("It may be {label}. If you know what it is, match it by hand.", label=data_text(facts[0].label))
    return FactMatch(key, why_not=why, suspected=tuple(facts))
