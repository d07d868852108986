"""What someone writing a rule can choose from."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from criteria.authoring.declarations import type_labels
from criteria.base.documents import read_yaml
from criteria.base.messages import capitalized, tr
from criteria.base.statuses import MILESTONES, milestone_label
from criteria.protocols.protocol import Protocol


class Word(NamedTuple):
    label: str
    text: str  # what goes into the rule
    note: str


@cache
def rule_examples() -> Any:
    return read_yaml((Path(__file__).parent / "reference.yaml").read_text(encoding="utf-8"))


def patterns() -> list[Word]:
    return [Word(rule, rule, tr(topic)) for topic, rules in rule_examples()["topics"].items() for rule in rules]


def names(protocol: Protocol) -> list[Word]:
    catalog, types, words = protocol.catalog, type_labels(), []
    for key, fact in catalog.facts.items():
        details = ", ".join(fact.units.names if fact.type in ("result", "number") else fact.choices)
        words.append(Word(fact.label, key, details or types[fact.type].lower()))
    words += [Word(tr(formula.label), key, formula.unit) for key, formula in catalog.formulas.items()]
    words += [Word(milestone_label(name), name, tr("milestone")) for name in MILESTONES]
    words += [
        Word(str(capitalized(tr(each.label))), key, tr("drug class")) for key, each in catalog.drugs.classes.items()
    ]
    words += [Word(each.question, key, tr("ambiguity")) for key, each in protocol.ambiguities.items()]
    document = read_yaml(protocol.source)
    words += [Word(each.get("label") or key, key, tr("term")) for key, each in (document.get("terms") or {}).items()]
    words += [Word(name, "_".join(name.replace("-", " ").split()), tr("drug")) for name in document.get("drugs") or ()]
    return sorted(words, key=lambda word: word.label.casefold())
