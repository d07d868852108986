"""Finds which of the catalog's facts a laboratory's test is: as the user has said, or by its LOINC code or name.

A test that only might be one of them is *suspected*. It is never read as that fact, but it gets a stand-in. A test that
no rule of the trial reads is *unused*. It is matched like any other, and `unused` says what becomes of its problems.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from criteria.base.messages import Message, data_text, joined, tr
from criteria.base.text import folded
from criteria.catalog.facts import Fact
from criteria.protocols.protocol import Protocol
from screener.importers.choices import IGNORE, Choices
from screener.importers.labs.printed_names import Meaning, printed_names
from screener.importers.labs.report import Fit, Reported, fit_of, kinds_of, specimens_in
from screener.importers.names import facts_used, name_key, optional_tests

_UNIT_IN_VALUE = re.compile(r"[<>=≤≥ ]*[\d.,]++ ?(.*)")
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
    suspected: tuple[Fact, ...] = ()  # The tests that it may be, if it is not known to be one.
    is_of_another_specimen: bool = False
    unconfirmed: str = ""  # The key of the fact that it would be, if the user answered yes to that fact's question.
    is_unused: bool = False  # The trial reads none of the tests that it is or may be.

    @property
    def is_foreign(self) -> bool:
        """Whether the trial simply has no use for this test, so that leaving it out needs no warning."""
        return self.is_unused or not (self.fact or self.suspected or self.is_of_another_specimen or self.unconfirmed)


@lru_cache(maxsize=16)
def lab_targets(protocol: Protocol) -> dict[str, Message]:
    """The facts that a test can be matched to, with their labels. The trial's own come first."""
    kinds = ("result", "positive_negative")
    used = [fact for fact in facts_used(protocol).values() if fact.loinc or fact.type in kinds]
    # A test that needs a question answered first, such as SpO2, is not worth that question if no rule reads it.
    others = (
        each for each in protocol.catalog.facts.values() if each.type in kinds and not (each.is_own or each.confirm)
    )
    return {fact.key: data_text(fact.label) for fact in (*used, *sorted(others, key=lambda each: folded(each.label)))}


def unit_of(result: Reported) -> str:
    """The unit, from its own field or else from behind the figure."""
    return result.unit or (found[1] if (found := _UNIT_IN_VALUE.match(result.value[:60])) else "")


def match_test(result: Reported, protocol: Protocol, choices: Choices) -> FactMatch:
    # The specimen is part of the key, so that a match made for serum does not carry over to urine.
    kinds = kinds_of(result.specimen) if result.specimen else specimens_in(result.context)
    specimens = [kind for kind in kinds if kind != "blood"] if kinds else [name_key(result.specimen)]
    key = " ".join(filter(None, [name_key(result.name), *result.loinc, *specimens]))
    chosen, targets, used = choices.tests.get(key, ""), lab_targets(protocol), facts_used(protocol)
    if key not in choices.tests and len(printed_names(protocol).meaning(result.name).tests) > 1:
        # So is the unit of a shared name, since a report may have both the count and the percentage under it.
        key = f"{key} {name_key(unit_of(result))}".strip()
        chosen = choices.tests.get(key, "")
    if chosen == IGNORE:
        return FactMatch(key, why_not=tr("Set to be ignored."))
    found = FactMatch(key, protocol.catalog.facts[chosen], is_chosen=True) if chosen in targets else None
    found = found or _find(key, result, protocol)
    if (fact := found.fact) is None:
        suspected = tuple(each for each in found.suspected if each.key in targets)
        of_the_trial = tuple(each for each in suspected if each.key in used)
        if of_the_trial or not suspected:
            return found._replace(suspected=of_the_trial)
        return found._replace(suspected=suspected[:1], is_unused=True)
    if fact.key not in targets:
        if fact.key in used:
            return FactMatch(key, why_not=tr("{label} is not a laboratory result.", label=data_text(fact.label)))
        return FactMatch(key, why_not=tr("This trial does not use {label}.", label=data_text(fact.label)))
    if fact.confirm and fact.key not in choices.confirmed and name_key(result.name) != name_key(fact.label):
        question = data_text(fact.confirm)
        return FactMatch(key, why_not=tr("Needs a yes to: {question}", question=question), unconfirmed=fact.key)
    return found._replace(is_unused=fact.key not in used)


def _find(key: str, result: Reported, protocol: Protocol) -> FactMatch:
    names, used = printed_names(protocol), facts_used(protocol)
    coded, by_name = _named_by(result, protocol)
    facts = coded | set(filter(None, by_name))
    if not coded and by_name[:1] == [None]:
        facts |= names.rivals(result.name)
    if not coded:
        facts |= names.completed_by(result.name, result.context)
    if any(fact.is_own for fact in facts):
        # The protocol has declared this test itself, under a key of its own.
        facts -= {fact for fact in facts if fact.key in protocol.catalog.routine and fact.key not in used}
        coded &= facts
    if len(facts) > 1:
        return _one_of(key, facts)
    if not facts:
        return _resembling(key, result, protocol)
    (fact,) = facts
    if fact.key not in used:
        alike = _resembling(key, result, protocol)
        if any(each.is_own for each in alike.suspected):
            return alike
        if fact.key not in lab_targets(protocol):
            return FactMatch(key, fact)
    found = _checked(key, result, protocol, fact, is_coded=bool(coded), is_named=by_name[:1] != [None])
    return found._replace(is_unused=fact.key not in used)


def _named_by(result: Reported, protocol: Protocol) -> tuple[set[Fact], list[Fact | None]]:
    """The tests that its codes stand for, and the one that each of its names does."""
    names, unit = printed_names(protocol), unit_of(result)
    coded = {fact for code in result.loinc if (fact := names.by_loinc.get(code))}
    for found in filter(None, (_LONG_NAME.fullmatch(folded(name)) for name in result.names)):
        if (fact := names.meaning(found[1]).with_unit(unit)) and fit_of(fact, found[2]) is Fit.RIGHT:
            coded.add(fact)
    meanings = [names.meaning(name) for name in result.names]
    if meanings and not meanings[0].tests and len(kinds := kinds_of(result.specimen)) == 1:
        meanings[0] = names.meaning(f"{kinds[0]} {result.name}")  # A report on marrow says just "Blasts".
    certain = coded | {each.outright for each in meanings if each.outright and not each.sharing}

    def meant(meaning: Meaning) -> Fact | None:
        agreed = meaning.tests & certain
        return next(iter(agreed)) if len(agreed) == 1 else meaning.with_unit(unit)

    return coded, list(map(meant, meanings))


def _one_of(key: str, facts: Iterable[Fact]) -> FactMatch:
    suspected = tuple(sorted(facts, key=lambda fact: fact.label))
    labels = joined("comma", (data_text(fact.label) for fact in suspected))
    why = tr("It names different tests: {labels}. If you know which it is, match it by hand.", labels=labels)
    return FactMatch(key, why_not=why, suspected=suspected)


def _checked(
    key: str, result: Reported, protocol: Protocol, fact: Fact, *, is_coded: bool, is_named: bool
) -> FactMatch:
    """Its code or a name says that it is this test. Its method, its specimen and its other names must allow that."""
    label = data_text(fact.label)
    if any(method in folded(text) for method in fact.not_by for text in (*result.names, result.context)):
        why = tr("It may be {label}, but by a method that does not count.", label=label)
        return FactMatch(key, why_not=why, suspected=(fact,))
    # A LOINC code implies its specimen, so only one that the file names outright can contradict it.
    fit = fit_of(fact, result.specimen, "" if is_coded else _context_with_names(result, fact))
    if is_coded and fit is not Fit.WRONG and (fit is Fit.RIGHT or not kinds_of(result.specimen)):
        return FactMatch(key, fact)
    if fit is not Fit.RIGHT:
        why = tr("Its name suggests {label}, but it may be from another kind of specimen.", label=label)
        may_be_it = fit is Fit.UNSURE or is_coded or _must_not_be_missed(fact, result, protocol)
        return FactMatch(key, why_not=why, suspected=(fact,) if may_be_it else (), is_of_another_specimen=True)
    if result.loinc:
        code = result.loinc[0]
        why = tr("Its name suggests {label}, but LOINC {code} is not a code for that.", label=label, code=code)
        return FactMatch(key, why_not=why, suspected=(fact,))
    if not is_named:  # "Urine creatinine" may well be abbreviated CREA.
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
    own = {name_key(name) for name in (fact.label, *fact.names, *fact.shared_names)}
    codes = [name for name in result.names if name_key(name) not in own]
    is_of_urine = any(name_key(code).removeprefix("u").removesuffix("u") in own for code in codes)
    others = codes[1:] if codes[:1] == [result.name] else codes
    return " ".join([result.context, *others, "urine" if is_of_urine else ""])


def _resembling(key: str, result: Reported, protocol: Protocol) -> FactMatch:
    """For a name that is not known, or is shared and lacks a telling unit: the tests that it looks like."""
    names, words, used = printed_names(protocol), " ".join((*result.names, *result.loinc)), facts_used(protocol)
    in_part = names.before_remark(result.name) if result.value else ()  # A name by itself may be a subheading.
    alike = [*names.resembled_by(words), *sorted(in_part, key=lambda fact: fact.label)]
    facts = [
        fact
        for fact in sorted(dict.fromkeys(alike), key=lambda fact: fact.key not in used)
        if fact.key in lab_targets(protocol)
        and not fact.confirm
        and fit_of(fact, "", words) is not Fit.WRONG
        and (fit_of(fact, result.specimen) is not Fit.WRONG or _must_not_be_missed(fact, result, protocol))
    ]
    if not facts:
        return FactMatch(key, why_not=tr("Not recognized as a test in the catalog."))
    why = tr("It may be {label}. If you know what it is, match it by hand.", label=data_text(facts[0].label))
    return FactMatch(key, why_not=why, suspected=tuple(facts))
