"""Declaring a protocol's own facts and drugs without writing YAML."""

from typing import Any, NamedTuple

from criteria.authoring.declarations import fact_description
from criteria.authoring.protocol_edits import name_from, own_question, with_fields
from criteria.authoring.yaml_edits import plain, with_value
from criteria.base.documents import read_yaml
from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.protocols.protocol import Protocol


class Declared(NamedTuple):
    section: str  # facts, drugs or drug_classes
    name: str
    label: str
    description: str
    raw: dict[str, Any]


def declared(protocol: Protocol) -> list[Declared]:
    """Without the facts behind yes/no criteria, which are changed through their criteria."""
    document, catalog, found = plain(read_yaml(protocol.source)), protocol.catalog, []
    questions = {own_question(protocol, criterion) for criterion in protocol.criteria.values()}
    for key, raw in (document.get("facts") or {}).items():
        if key not in questions:
            found.append(Declared("facts", key, catalog.facts[key].label, fact_description(catalog.facts[key]), raw))
    for key, raw in (document.get("drug_classes") or {}).items():
        found.append(Declared("drug_classes", key, raw["label"], tr("Drug class."), raw))
    for name, raw in (document.get("drugs") or {}).items():
        label = catalog.drugs.classes[catalog.drugs.find_class(raw["class"])].label
        found.append(Declared("drugs", name, name, tr("Drug, of the class {label}.", label=label), raw))
    return found


def with_fact(protocol: Protocol, key: str, fields: dict[str, Any], *, is_new: bool) -> str:
    if is_new and key in protocol.catalog.facts:
        cause = tr("{key} already names “{label}”.", key=quoted(key), label=protocol.catalog.facts[key].label)
        raise InputError(cause, tr("Use that fact, or choose another name."))
    return with_fields(protocol.source, ("facts", key), fields)


def with_drug(protocol: Protocol, name: str, drug_class: str, other_names: list[str]) -> str:
    """`drug_class` is a class's name or label. One that is not known is declared."""
    text = protocol.source
    try:
        key = protocol.catalog.drugs.find_class(drug_class)
    except InputError:
        key = name_from(drug_class) or f"class_{len(protocol.catalog.drugs.classes) + 1}"
        text = with_value(text, ("drug_classes", key), {"label": drug_class})
    return with_fields(text, ("drugs", name), {"class": key, "names": other_names})


def pairs_from(text: str) -> dict[str, str]:
    """Lines of `name = value`, as a form takes units and choices. A line may be a name alone."""
    pairs = {}
    for line in filter(str.strip, text.splitlines()):
        name, _, value = (part.strip() for part in line.partition("="))
        if not name or name in pairs:
            raise InputError(tr("{line} has no name, or repeats one.", line=quoted(line)), tr("Give one to a line."))
        pairs[name] = value
    return pairs


def units_from(text: str) -> dict[str, str]:
    """Only the first unit may go without its factor: a guessed one would convert silently."""
    pairs = pairs_from(text)
    for unit, factor in list(pairs.items())[1:]:
        if not factor:
            fix = tr("Write “{unit} = …” with the number of {first} in one {unit}.", unit=unit, first=next(iter(pairs)))
            raise InputError(tr("{unit} has no factor.", unit=quoted(unit)), fix)
    return {unit: factor or "1" for unit, factor in pairs.items()}


def choices_from(text: str) -> dict[str, str]:
    pairs = enumerate(pairs_from(text).items(), 1)
    return {name if label else name_from(name) or f"choice_{number}": label or name for number, (name, label) in pairs}
