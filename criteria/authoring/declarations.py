"""The facts and drugs behind a protocol's rules, in plain words.

They are printed for the investigator to verify, because a wrong unit or drug class decides as surely as a wrong rule.
"""

from typing import NamedTuple

from criteria.authoring.questions import own_question
from criteria.base.figures import show_number
from criteria.base.messages import capitalized, data_text, joined, tr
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
    details = [type_labels()[fact.type]]
    if fact.type in ("result", "number") and fact.units.units:
        first, *others = fact.units.units
        # Translators: such as "Lab result in mg/dL".
        details = [tr("{type} in {unit}", type=details[0], unit=first.name)]
        details += [f"1 {unit.name} = {show_number(unit.factor, decimals=9)} {first.name}" for unit in others]
    details.append(", ".join(str(data_text(label)) for label in fact.choices.values()))
    details.append(", ".join(f"{data_text(item.label)} {item.weight}" for item in fact.items.values()))
    if fact.positive_titer:
        details.append(tr("positive from a titer of 1:{titer}", titer=fact.positive_titer))
    details.append(tr("expires") if fact.is_current else tr("does not expire"))
    if fact.yes_stands:
        details.append(tr("a yes stands"))
    return f"{joined('semicolon', details)}."


def own_facts(protocol: Protocol) -> list[Fact]:
    """The facts that the file declares or changes, apart from those that only ask a yes/no criterion."""
    questions = {own_question(protocol, criterion) for criterion in protocol.criteria.values()}
    return [protocol.catalog.facts[key] for key in protocol.document.get("facts") or () if key not in questions]


def _drug_text(drug: Drug, drug_class: str, known: DrugList) -> str:
    """The drug's name and, in a class whose doses are added up, what its dose is multiplied by."""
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
    return str(joined("space", [members, routes[known.classes[name].every_route]]))


def declarations(protocol: Protocol) -> list[Declaration]:
    """The protocol's own facts, its formulas, and the drugs in each class that a rule names."""
    catalog = protocol.catalog
    formulas = dict.fromkeys(part.formula for part in protocol.parts if isinstance(part, nodes.Derived))
    classes = {name for part in protocol.parts if isinstance(part, nodes.Drugs) for name in part.classes}
    return [
        *(
            Declaration(
                str(data_text(fact.label)), str(joined("space", [fact_description(fact), data_text(fact.prompt)]))
            )
            for fact in own_facts(protocol)
        ),
        *(
            Declaration(str(data_text(each.label)), f"{each.method}, {each.unit}: {each.expression}")
            for each in formulas
        ),
        *(
            Declaration(str(capitalized(data_text(drug_class.label))), _class_text(name, catalog.drugs))
            for name, drug_class in catalog.drugs.classes.items()
            if name in classes
        ),
    ]
