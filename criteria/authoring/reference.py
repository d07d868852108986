"""What someone who is writing a rule can choose from: the names that the protocol knows, and example rules."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from criteria.authoring.declarations import type_labels
from criteria.base.documents import read_yaml
from criteria.base.messages import Message, capitalized, data_text, in_sentence, tr
from criteria.language.functions import FUNCTIONS
from criteria.protocols.protocol import Protocol


class Word(NamedTuple):
    label: str
    text: str  # What goes into the rule.
    note: str


@cache
def rule_examples() -> Any:
    return read_yaml((Path(__file__).parent / "reference.yaml").read_text(encoding="utf-8"))


def patterns(protocol: Protocol) -> list[Word]:
    """The example rules, with steps of this protocol's pathway in place of those that they were written for."""
    pathway, (earlier, later) = protocol.pathway, rule_examples()["steps"]
    stand_ins = {earlier: pathway.procedures[0], later: pathway.last.name}
    words = []
    for topic, rules in rule_examples()["topics"].items():
        for example in rules:
            rule = re.sub(r"\w+", lambda word: stand_ins.get(word[0], word[0]), example)
            words.append(Word(rule, rule, str(data_text(topic))))
    return words


def names(protocol: Protocol) -> list[Word]:
    catalog, document, types, words = protocol.catalog, protocol.document, type_labels(), []

    def add(label: Message | str, text: str, note: str) -> None:
        words.append(Word(str(label), text, note))

    for key, fact in catalog.facts.items():
        details = ", ".join(fact.units.names if fact.type in ("result", "number") else fact.choices)
        add(data_text(fact.label), key, details or str(in_sentence(types[fact.type])))
    for key, formula in catalog.formulas.items():
        add(data_text(formula.label), key, formula.unit)
    for key, function in FUNCTIONS.items():
        add(capitalized(function.in_words("…")), f"{key}(", tr("function"))
    for key, label in protocol.pathway.labels.items():
        add(label, key, tr("milestone"))
    for key, drug_class in catalog.drugs.classes.items():
        add(capitalized(data_text(drug_class.label)), key, tr("drug class"))
    for key, ambiguity in protocol.ambiguities.items():
        add(data_text(ambiguity.question), key, tr("ambiguity"))
    for key, term in (document.get("terms") or {}).items():
        add(data_text(term.get("label") or key), key, tr("term"))
    for name in document.get("drugs") or ():
        add(name, "_".join(name.replace("-", " ").split()), tr("drug"))
    return sorted(words, key=lambda word: word.label.casefold())
