"""The facts and drugs behind a protocol's rules in plain English. A wrong unit or class decides as surely as a rule."""

from typing import NamedTuple

from criteria.authoring.questions import own_question
from criteria.base.documents import read_yaml
from criteria.base.figures import show_number
from criteria.base.messages import capitalized, tr
from criteria.catalog.drugs import Drug, DrugList
from criteria.catalog.facts import Fact
from criteria.language import nodes
from criteria.protocols.protocol import Protocol


class Declaration(NamedTuple):
    name: str
    text: str


def type_labels() -> dict[str, str]:
    return {
        "result": tr("Lab result"),
        "positive_negative": tr("Positive or negative test"),
        "yes_no": tr("Yes or no"),
        "choice": tr("One of several choices"),
        "number": tr("Number"),
        "date": tr("Date"),
        "score": tr("Score"),
    }


def fact_description(fact: Fact) -> str:
    first, *others = fact.units.units if fact.type in ("result", "number") and fact.units.units else (None,)
    details = [type_labels()[fact.type] + (tr(" in {unit}", unit=first.name) if first else "")]
    details += [
        f"1 {unit.name} = {show_number(unit.factor, decimals=9)} {first.name}" for unit in others if first and unit
    ]
    details += [
        ", ".join(fact.choices.values()),
        ", ".join(f"{item.label} {item.weight}" for item in fact.items.values()),
    ]
    details += [tr("positive from a titer of 1:{titer}", titer=fact.positive_titer)] * bool(fact.positive_titer)
    details += [tr("expires") if fact.is_current else tr("does not expire"), tr("a yes stands") * fact.yes_stands]
    return "; ".join(filter(None, details)) + "."


def how_to_answer(fact: Fact) -> str:
    """For the empty box of a form that takes a case file's values."""
    hints = {
        "yes_no": tr("yes or no"),
        "positive_negative": tr("positive or negative"),
        "date": tr("a date"),
        "choice": ", ".join(fact.choices),
        "score": tr("the total, or the items present"),
    }
    return hints.get(fact.type) or (
        tr("a number and {unit}", unit=fact.units.first.name) if fact.units.units else tr("a number")
    )


def _drug_text(drug: Drug, drug_class: str, known: DrugList) -> str:
    """With what its dose is multiplied by, where doses are added up."""
    if drug_class in drug.possible_classes:
        return tr("{drug} (possibly)", drug=drug.name)
    potency = known.potencies(drug).get(drug_class)
    return f"{drug.name} (× {show_number(potency, decimals=3)})" if potency else drug.name


def _class_text(name: str, known: DrugList) -> str:
    drugs = {_drug_text(drug, name, known) for drug in known.all if name in drug.classes | drug.possible_classes}
    if name in known.empty_classes:
        members = tr("No drug is listed, so any drug that is entered without a class is for review.")
    elif drugs:
        members = ", ".join(sorted(drugs, key=str.casefold)) + "."
    else:
        members = tr("Any drug that is entered with this class.")
    routes = {True: tr("Every route counts."), None: tr("A local route is for review."), False: ""}
    return f"{members} {routes[known.classes[name].every_route]}".strip()


def declarations(protocol: Protocol) -> list[Declaration]:
    """The protocol's own facts, its formulas, and the drugs in each class that a rule names."""
    document, catalog = read_yaml(protocol.source), protocol.catalog
    questions = {own_question(protocol, criterion) for criterion in protocol.criteria.values()}
    facts = [catalog.facts[key] for key in document.get("facts") or () if key not in questions]
    parts = [part for criterion in protocol.criteria.values() for part in criterion.parts]
    formulas = dict.fromkeys(part.formula for part in parts if isinstance(part, nodes.Derived))
    classes = {name for part in parts if isinstance(part, nodes.Drugs) for name in part.classes}
    return [
        *(Declaration(fact.label, f"{fact_description(fact)} {fact.prompt}".strip()) for fact in facts),
        *(Declaration(tr(each.label), f"{each.method}, {each.unit}: {each.expression}") for each in formulas),
        *(
            Declaration(str(capitalized(tr(drug_class.label))), _class_text(name, catalog.drugs))
            for name, drug_class in catalog.drugs.classes.items()
            if name in classes
        ),
    ]
