"""The changes that an editor makes to a protocol's text. Each returns the new text, and keeps the file's comments."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from criteria.authoring.declarations import fact_description
from criteria.authoring.questions import numbered_code, own_question, question_fact, question_key, question_rule
from criteria.authoring.yaml_edits import plain, value_at, with_value, written
from criteria.base.documents import read_yaml
from criteria.base.errors import InputError, Place, quoted
from criteria.base.messages import tr
from criteria.base.statuses import CHECKPOINTS, MEDICATIONS_REVIEWED, MILESTONES, Status, milestone_label
from criteria.catalog.facts import Fact
from criteria.language.nodes import LabLimit
from criteria.protocols.protocol import Protocol
from criteria.results.assessment import Assessment
from criteria.results.examples import ExampleRun, try_examples

Fields = Mapping[str, str]


def blank_protocol(protocol_id: str, title: str, number_prefix: str) -> str:
    """A protocol needs a criterion, and every trial has this one."""
    consent = {
        "code": numbered_code("inclusion", 1),
        "kind": "inclusion",
        "title": tr("Consent"),
        "wording": tr("Informed consent has been given."),
    }
    cases = {
        tr("meets everything"): {"expect": {"verdict": "eligible"}},
        tr("not yet consented"): {"omit": ["consent"], "expect": {consent["code"]: "missing"}},
    }
    sections: list[dict[str, Any]] = [
        {"format": "1", "id": protocol_id, "version": "1", "title": title, "number_prefix": number_prefix},
        {"optional_facts": ["birth_date", "age", "sex"]},
        {"criteria": [consent | {"passes_when": "consent <= as_of", "otherwise": "missing"}]},
        {"examples": {"base": {"as_of": "2026-01-15", "dates": {"consent": "2026-01-15"}}, "cases": cases}},
    ]
    return "\n".join(map(written, sections))


def as_version_after(protocol: Protocol, taken: Collection[str]) -> str:
    """Under its own version if that is free; otherwise with the last number in it raised until it is."""
    found = re.fullmatch(r"(.*?)(\d{1,6})", protocol.version)
    stem, number = (found[1], int(found[2])) if found else (f"{protocol.version[:30]}.", 1)
    later = (f"{stem}{each}" for each in count(number + 1))
    version = next(each for each in later if each not in taken) if protocol.version in taken else protocol.version
    return with_value(protocol.source, ("version",), version)


def with_fields(text: str, place: tuple[str | int, ...], fields: Mapping[str, Any]) -> str:
    """An empty value removes its key. Keys that are not named stay."""
    before = value_at(read_yaml(text), place)
    for key, value in fields.items():
        if (value or None) != value_at(before, (key,)):
            text = with_value(text, (*place, key), value or None)
    return text


def name_from(label: str) -> str:
    """What a rule can call something, made from its label."""
    name = re.sub(r"[^a-z0-9]+", "_", label.lower()).strip("_")[:50]
    return f"x_{name}" if name[:1].isdigit() else name


def criterion_fields(protocol: Protocol, code: str) -> dict[str, str]:
    """As the file has them."""
    raw = read_yaml(protocol.source)["criteria"][list(protocol.criteria).index(code)]
    return {key: value.strip() for key, value in raw.items() if value}


def next_code(protocol: Protocol, kind: str) -> str:
    prefix = kind[:2].upper()
    numbers = [int(code[2:]) for code in protocol.criteria if re.fullmatch(rf"{prefix}\d{{1,4}}", code)]
    return numbered_code(kind, max(numbers, default=0) + 1)


def with_criterion(protocol: Protocol, code: str | None, fields: Fields, checkpoints: Sequence[str]) -> str:
    """Change the criterion with this code, or with None add one."""
    return _with_criterion(protocol, protocol.source, code, fields, checkpoints)


def with_question(
    protocol: Protocol,
    code: str | None,
    fields: Fields,
    checkpoints: Sequence[str],
    *,
    keep_answers: bool = False,
    retired: Collection[str] = (),
) -> str:
    """A criterion that is asked, yes or no.

    `retired` are the facts of the versions before this draft. Candidates may have answered those, so a question in
    other words is asked anew unless `keep_answers` says that it means the same.
    """
    kind, text, old = fields["kind"], protocol.source, protocol.criteria.get(code or "")
    key = own_question(protocol, old) if old else ""
    is_reworded = old is not None and (old.kind != kind or (old.wording != fields["wording"] and not keep_answers))
    passing, failing = ("yes", "no") if kind == "inclusion" else ("no", "yes")
    if not key or (is_reworded and (key in retired or (old and old.kind != kind))):
        key = _free_key(question_key(protocol.id, fields["code"]), {*protocol.catalog.facts, *retired})
        status = "review" if fields.get("otherwise") == "review" else "fail"
        if value_at(read_yaml(text), ("examples", "base")):
            text = with_value(text, ("examples", "base", "facts", key), passing)
    else:
        status = ""
    text = with_fields(text, ("facts", key), question_fact(kind, fields["code"], fields["title"], fields["wording"]))
    rules = {"passes_when": question_rule(kind, key), "applies_when": "", "review_when": "", "washout": ""}
    text = _with_criterion(protocol, text, code, {**fields, **rules}, checkpoints)
    if status and old:
        text = _without_expectations(text, fields["code"])
    if status and "screening" in checkpoints and value_at(read_yaml(text), ("examples", "base")):
        case = {"facts": {key: failing}, "expect": {fields["code"]: status, "others": "any"}}
        text = with_value(
            text, ("examples", "cases", tr("{code} answered {answer}", code=fields["code"], answer=failing)), case
        )
    return text


def with_questions_matched(protocol: Protocol, earlier: Protocol) -> str:
    """So that each answer given under `earlier` stays with its own question, and counts for no other.

    A draft from the registry names its questions by their place in the list, which one new item shifts.
    """
    known = earlier.catalog.facts
    asked = {
        (each.kind, each.wording): key for each in earlier.criteria.values() if (key := own_question(earlier, each))
    }
    kinds = {key: kind for (kind, _), key in asked.items()}
    questions = {
        key: each
        for each in protocol.criteria.values()
        if (key := own_question(protocol, each)).startswith(question_key(protocol.id, ""))
    }
    moved = {
        key: each
        for key, each in questions.items()
        if key not in known or known[key].prompt != each.wording or kinds.get(key, each.kind) != each.kind
    }
    staying, renamed = protocol.catalog.facts.keys() - moved.keys(), dict[str, str]()
    for key, criterion in moved.items():
        if (same := asked.pop((criterion.kind, criterion.wording), None)) and same not in staying:
            renamed[key] = same
        elif key in known:
            renamed[key] = _free_key(key, {*known, *protocol.catalog.facts, *renamed.values()})
    return re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), protocol.source)


def _free_key(stem: str, taken: Collection[str]) -> str:
    return next(each for n in count(1) if (each := stem if n == 1 else f"{stem}_{n}") not in taken)


def _with_criterion(protocol: Protocol, text: str, code: str | None, fields: Fields, checkpoints: Sequence[str]) -> str:
    codes, new_code = list(protocol.criteria), fields["code"]
    if code is None:
        akin = [n for n, each in enumerate(codes, 1) if each[:2] == new_code[:2]]
        given = {key: value for key, value in fields.items() if value}
        text = with_value(text, ("criteria", akin[-1] if akin else len(codes)), given, insert=True)
    elif code not in codes:
        raise InputError(tr("The draft no longer has {code}.", code=quoted(code)), tr("Add it again."))
    else:
        text = with_fields(text, ("criteria", codes.index(code)), fields)
        if (key := own_question(protocol, protocol.criteria[code])) and key not in re.findall(
            r"\w+", fields["passes_when"]
        ):
            text = _without_expectations(_without_fact(text, key), code)
        elif code != new_code:
            text = _in_examples(text, "expect", code, new_code)
    return _with_checkpoints(protocol, text, code, new_code, checkpoints)


def without_criterion(protocol: Protocol, code: str) -> str:
    text = with_value(protocol.source, ("criteria", list(protocol.criteria).index(code)), None)
    if key := own_question(protocol, protocol.criteria[code]):
        text = _without_fact(text, key)
    return _without_expectations(_with_checkpoints(protocol, text, code, code, ()), code)


def _with_checkpoints(protocol: Protocol, text: str, old: str | None, new: str, checkpoints: Sequence[str]) -> str:
    document = read_yaml(text)
    codes, is_listed = [each.get("code") for each in document.get("criteria", ())], bool(document.get("checkpoints"))
    wanted = {}
    for name in CHECKPOINTS:
        listed = {*protocol.listed.get(name, ())} - {old} | ({new} if name in checkpoints else set())
        wanted[name] = [code for code in codes if code in listed]
    if not is_listed and wanted == {name: codes if name == "screening" else [] for name in CHECKPOINTS}:
        return text
    return with_fields(text, ("checkpoints",), wanted)


def _without_fact(text: str, key: str) -> str:
    text = with_value(text, ("examples", "base", "facts", key), None)
    return _in_examples(with_value(text, ("facts", key), None), "facts", key, None)


def _without_expectations(text: str, code: str) -> str:
    """An example that was only there to show this criterion goes with it."""
    for name, case in _cases(text).items():
        if isinstance(expect := value_at(case, ("expect",)), dict) and code in expect:
            rest = {key: value for key, value in expect.items() if key not in (code, "verdict")}
            is_spent = not rest.keys() - {"others"}
            text = with_value(text, ("examples", "cases", name), None if is_spent else {**case, "expect": rest})
    return text


def _in_examples(text: str, part: str, old: str, new: str | None) -> str:
    for name, case in _cases(text).items():
        if isinstance(given := value_at(case, (part,)), dict) and old in given:
            changed = {new if key == old else key: value for key, value in given.items() if new or key != old}
            text = with_value(text, ("examples", "cases", name, part), changed or None)
    return text


def _cases(text: str) -> dict[str, Any]:
    cases = value_at(read_yaml(text), ("examples", "cases"))
    return plain(cases) if isinstance(cases, dict) else {}


# Changing a protocol's example patients without writing YAML.

_DAY = "2026-01-15"


class Typed(NamedTuple):
    """A fact as a form's boxes hold it."""

    value: str = ""
    low: str = ""
    high: str = ""


def expectation(assessment: Assessment) -> dict[str, str]:
    """What an example must say in order to agree with this assessment."""
    return {"verdict": assessment.verdict.value} | {
        each.code: f"wait {each.clears_on or 'none'}" if each.status is Status.WAIT else each.status.value
        for each in assessment.criteria
        if not each.status.passes
    }


def with_present_answers(protocol: Protocol, only: str | None = None) -> str:
    """The text in which each example that disagrees, or the one named, expects what it now gets."""
    text = protocol.source
    for run in try_examples(protocol):
        if run.name == only or (only is None and run.differences):
            text = with_value(text, ("examples", "cases", run.name, "expect"), expectation(run.assessment))
    return text


def patient(protocol: Protocol, name: str | None) -> dict[str, Any]:
    """An example as the file has it; with no name, the base that all of them vary."""
    found = value_at(read_yaml(protocol.source), ("examples", "base") if name is None else ("examples", "cases", name))
    return plain(found) if isinstance(found, dict) else {}


def try_patient(protocol: Protocol, name: str | None) -> Assessment:
    variation = {} if name is None else patient(protocol, name)
    examples = {"base": patient(protocol, None), "cases": {"": {**variation, "expect": {}}}}
    return try_examples(replace(protocol, examples=examples))[0].assessment


def lacking_in_base(protocol: Protocol, runs: Iterable[ExampleRun]) -> dict[str, str]:
    """What a new rule needs and the base patient was never given, with its label."""
    needed = {key for run in runs if run.differences for key in run.assessment.needed}
    try:
        needed &= try_patient(protocol, None).needed if needed else needed
    except InputError:
        return {}
    labels = {key: fact.label for key, fact in protocol.catalog.facts.items()}
    labels |= {name: milestone_label(name) for name in MILESTONES}
    labels[MEDICATIONS_REVIEWED] = tr("a date for the review of the medication list")
    return {key: label for key, label in labels.items() if key in needed}


def typed(raw: Any) -> Typed:
    if isinstance(raw, dict):
        value = " ".join(str(raw[key]) for key in ("value", "total", "unit") if raw.get(key))
        low, high = (str(raw.get(side) or "") for side in ("low", "high"))
        return Typed(value or ", ".join(map(str, _as_list(raw.get("present")))), low, high)
    return Typed(tr("several results") if isinstance(raw, list) else raw or "")


def with_patient(protocol: Protocol, name: str | None, facts: Mapping[str, Typed], others: Mapping[Place, Any]) -> str:
    """`facts` and `others` hold only what was changed, `others` by its place in the example. Empty removes."""
    text, place = protocol.source, ("examples", "base") if name is None else ("examples", "cases", name)
    base = patient(protocol, None)
    if not base:
        text = with_value(text, ("examples", "base"), {"as_of": _DAY})
    if name is not None and not patient(protocol, name):
        text = with_value(text, place, {"expect": {"others": "any"}})
    for key, given in facts.items():
        usual = typed(value_at(base, ("facts", key)) if name is not None else None)
        both = Typed(*(own or other for own, other in zip(given, usual, strict=True))) if any(given) else given
        text = with_value(text, (*place, "facts", key), _raw(protocol.catalog.facts[key], both))
    for where, value in others.items():
        text = with_value(text, (*place, *where), value or None)
    return text


def _raw(fact: Fact, given: Typed) -> Any:
    if not given.value:
        return None
    if fact.type == "score" and not given.value[0].isdigit():
        return {"present": [item.strip() for item in given.value.split(",")], "absent": "rest"}
    return {key: text for key, text in given._asdict().items() if text} if given.low or given.high else given.value


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []


def limits_read(protocol: Protocol) -> set[tuple[str, str]]:
    """Each fact and side, low or high, whose lab's limit some rule compares with."""
    parts = (part for criterion in protocol.criteria.values() for part in criterion.parts)
    return {(part.fact.key, part.side) for part in parts if isinstance(part, LabLimit)}


# Declaring a protocol's own facts and drugs without writing YAML.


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
