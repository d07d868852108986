"""The changes that the window's forms make to a protocol: to its criteria, its examples, and its own facts and drugs.

Each `with_` or `without_` function returns the file's new text. It also keeps the rest of the file in step, so that
removing a criterion, for one, takes it out of the checkpoints and the examples as well.

Keeping the file's comments and layout takes a noticeable moment. A form that tries each thing as it is typed passes
`keep_layout=False`, and gets text that means the same but is not fit to be saved.
"""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from criteria.authoring.declarations import fact_description, own_facts
from criteria.authoring.questions import (
    ANSWERS,
    numbered_code,
    own_question,
    question_fact,
    question_key,
    question_rule,
)
from criteria.authoring.yaml_edits import YamlEdit, plain, value_at, with_value, written
from criteria.base.errors import InputError, Place, quoted
from criteria.base.messages import Message, data_text, msg, tr
from criteria.base.statuses import MEDICATIONS_REVIEWED, SCREENING, Status
from criteria.catalog.catalog import bundled_catalog
from criteria.catalog.facts import Fact
from criteria.protocols.loading import bundled_protocols
from criteria.protocols.protocol import Protocol
from criteria.results.assessment import Assessment
from criteria.results.examples import ExampleRun, try_examples

Fields = Mapping[str, str]

_BASE, _CASES = ("examples", "base"), ("examples", "cases")
_EXAMPLE_DAY = "2026-01-15"


def blank_protocol(protocol_id: str, title: str, number_prefix: str) -> str:
    """A protocol must have a criterion, so a new one starts with consent, which every trial needs."""
    code = numbered_code("inclusion", 1)
    consent = {"code": code, "kind": "inclusion", "title": "Consent", "wording": "Informed consent has been given."}
    cases = {
        "meets everything": {"expect": {"verdict": "eligible"}},
        "not yet consented": {"omit": ["consent"], "expect": {code: "missing"}},
    }
    head = {"format": "1", "catalog": bundled_catalog().version, "id": protocol_id, "version": "1", "title": title}
    sections: list[dict[str, Any]] = [
        head | {"number_prefix": number_prefix},
        {"optional_facts": ["birth_date", "age", "sex"]},
        {"criteria": [consent | {"passes_when": "consent <= as_of", "otherwise": "missing"}]},
        {"examples": {"base": {"as_of": _EXAMPLE_DAY, "dates": {"consent": _EXAMPLE_DAY}}, "cases": cases}},
    ]
    return "\n".join(map(written, sections))


def as_version_after(protocol: Protocol, taken: Collection[str]) -> str:
    """The protocol's text with a version that is not in `taken`. If "1.2" is taken, it becomes "1.3".

    It never gets the number of Screener's own version, for which it could be mistaken: "1" then becomes "1.1".
    """
    found = re.fullmatch(r"(.*?)(\d{1,6})", protocol.version)
    stem, number = (found[1], int(found[2])) if found else (f"{protocol.version[:30]}.", 1)
    later = (f"{stem}{each}" for each in count(number + 1))
    version = next(each for each in later if each not in taken) if protocol.version in taken else protocol.version
    bundled = bundled_protocols().get(protocol.id)
    if bundled and version == bundled.version != protocol.version:
        version = next(each for n in count(1) if (each := f"{protocol.version}.{n}") not in taken)
    return with_value(protocol.source, ("version",), version)


def with_details(protocol: Protocol, fields: Fields, enrolled_after: str) -> str:
    edit = YamlEdit(protocol.source)
    edit.update((), fields)
    if enrolled_after not in ("", protocol.pathway.enrolled_at):
        edit.set(("enrolled",), {"after": enrolled_after})
    return edit.text()


def name_from(label: str) -> str:
    """A name that a rule can use, made from a label."""
    name = re.sub(r"[^a-z0-9]+", "_", label.lower()).strip("_")[:50]
    return f"x_{name}" if name[:1].isdigit() else name


# Criteria.


def next_code(protocol: Protocol, kind: str) -> str:
    prefix = kind[:2].upper()
    numbers = [int(code[2:]) for code in protocol.criteria if re.fullmatch(rf"{prefix}\d{{1,4}}", code)]
    return numbered_code(kind, max(numbers, default=0) + 1)


def with_criterion(
    protocol: Protocol, code: str | None, fields: Fields, checkpoints: Sequence[str], *, keep_layout: bool = True
) -> str:
    """Change the criterion that has this code. With None, add one."""
    edit = YamlEdit(protocol.source)
    _put_criterion(edit, protocol, code, fields, checkpoints)
    return edit.text(keep_layout=keep_layout)


def with_question(
    protocol: Protocol,
    code: str | None,
    fields: Fields,
    checkpoints: Sequence[str],
    *,
    keep_answers: bool = False,
    retired: Collection[str] = (),
    keep_layout: bool = True,
) -> str:
    """Change or add a criterion that is asked, yes or no.

    `retired` are the facts of the versions before this draft. Candidates may have answered those, so a question in
    other words gets a new fact, and is asked again, unless `keep_answers` says that it means the same.
    """
    edit, kind, new_code = YamlEdit(protocol.source), fields["kind"], fields["code"]
    old = protocol.criteria.get(code or "")
    key = own_question(protocol, old) if old else ""
    is_reworded = old is not None and old.wording != fields["wording"] and not keep_answers
    is_new = not key or (old is not None and old.kind != kind) or (is_reworded and key in retired)
    if is_new:
        key = _free_key(question_key(protocol.id, new_code), {*protocol.catalog.facts, *retired})
    edit.update(("facts", key), question_fact(kind, new_code, fields["title"], fields["wording"]))
    rules = {"passes_when": question_rule(kind, key), "applies_when": "", "review_when": "", "washout": ""}
    _put_criterion(edit, protocol, code, {**fields, **rules}, checkpoints)
    if is_new and old:
        _drop_expectations(edit, new_code)
    if is_new and edit.get(*_BASE):
        passing, failing = ANSWERS[kind]
        edit.set((*_BASE, "facts", key), passing)
        if SCREENING in checkpoints:
            expect = {new_code: "review" if fields.get("otherwise") == "review" else "fail", "others": "any"}
            edit.set((*_CASES, f"{new_code} answered {failing}"), {"facts": {key: failing}, "expect": expect})
    return edit.text(keep_layout=keep_layout)


def without_criterion(protocol: Protocol, code: str) -> str:
    edit = YamlEdit(protocol.source)
    edit.set(("criteria", list(protocol.criteria).index(code)), None)
    if key := own_question(protocol, protocol.criteria[code]):
        _drop_fact(edit, key)
    _list_at(edit, protocol, code, code, ())
    _drop_expectations(edit, code)
    return edit.text()


def with_questions_matched(protocol: Protocol, earlier: Protocol) -> str:
    """Rename the questions' facts, so that each answer given under `earlier` stays with its own question.

    A draft from the registry names its questions by their place in the list. One new item shifts all that follow, and
    the answers on record would then count for the wrong questions.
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


def _put_criterion(edit: YamlEdit, protocol: Protocol, code: str | None, fields: Fields, at: Sequence[str]) -> None:
    codes, new_code = list(protocol.criteria), fields["code"]
    if code is None:
        # It goes after the last criterion whose code starts like its own.
        index = max((n for n, each in enumerate(codes, 1) if each[:2] == new_code[:2]), default=len(codes))
        edit.get("criteria").insert(index, {key: value for key, value in fields.items() if value})
    elif code not in codes:
        raise InputError(tr("The draft no longer has {code}.", code=quoted(code)), tr("Add it again."))
    else:
        edit.update(("criteria", codes.index(code)), fields)
        key = own_question(protocol, protocol.criteria[code])
        if key and key not in re.findall(r"\w+", fields["passes_when"]):
            _drop_fact(edit, key)
            _drop_expectations(edit, code)
        for name, expect in _expectations(edit, code).items():
            edit.set((*_CASES, name, "expect"), {new_code if each == code else each: expect[each] for each in expect})
    _list_at(edit, protocol, code, new_code, at)


def _list_at(edit: YamlEdit, protocol: Protocol, old: str | None, new: str, checkpoints: Sequence[str]) -> None:
    """List the criterion at just these checkpoints, under its new code."""
    codes, wanted = [each.get("code") for each in edit.get("criteria") or ()], {}
    for name in protocol.pathway.checkpoints:
        listed = {*protocol.listed.get(name, ())} - {old} | ({new} if name in checkpoints else set())
        wanted[name] = [code for code in codes if code in listed]
    # A file with no `checkpoints` has every criterion at screening, and needs none while that stays so.
    if edit.get("checkpoints") or {name: each for name, each in wanted.items() if each} != {SCREENING: codes}:
        edit.update(("checkpoints",), wanted)


def _drop_fact(edit: YamlEdit, key: str) -> None:
    for place in ((), _BASE, *((*_CASES, name) for name in _example_names(edit))):
        edit.set((*place, "facts", key), None)


def _drop_expectations(edit: YamlEdit, code: str) -> None:
    """An example that was there only to show this criterion goes too."""
    for name, expect in _expectations(edit, code).items():
        rest = {key: value for key, value in expect.items() if key not in (code, "verdict")}
        if rest.keys() - {"others"}:
            edit.set((*_CASES, name, "expect"), rest)
        else:
            edit.set((*_CASES, name), None)


def _expectations(edit: YamlEdit, code: str) -> dict[str, dict[str, Any]]:
    """The `expect` of each example that mentions this criterion."""
    found = {name: edit.get(*_CASES, name, "expect") for name in _example_names(edit)}
    return {name: expect for name, expect in found.items() if isinstance(expect, dict) and code in expect}


def _example_names(edit: YamlEdit) -> list[str]:
    return list(cases) if isinstance(cases := edit.get(*_CASES), dict) else []


# Example patients. Where a function takes an example's name, None stands for the base patient that all of them vary.


class Typed(NamedTuple):
    """A fact as a form's boxes hold it."""

    value: str = ""
    low: str = ""
    high: str = ""


def _expectation(assessment: Assessment) -> dict[str, str]:
    """What an example must say in order to agree with this assessment."""
    return {"verdict": assessment.verdict.value} | {
        each.code: f"wait {each.clears_on or 'none'}" if each.status is Status.WAIT else each.status.value
        for each in assessment.criteria
        if not each.status.passes
    }


def with_present_answers(protocol: Protocol, only: str | None = None) -> str:
    """The protocol's text with its examples' expected statuses set to the actual ones.

    This changes the example named `only`, or else every example that fails.
    """
    edit = YamlEdit(protocol.source)
    for run in try_examples(protocol):
        if run.name == only or (only is None and run.differences):
            edit.set((*_CASES, run.name, "expect"), _expectation(run.assessment))
    return edit.text()


def patient(protocol: Protocol, name: str | None) -> dict[str, Any]:
    """An example as the file has it."""
    found = value_at(protocol.document, _BASE if name is None else (*_CASES, name))
    return plain(found) if isinstance(found, dict) else {}


def try_patient(protocol: Protocol, name: str | None) -> Assessment:
    variation = {} if name is None else patient(protocol, name)
    examples = {"base": patient(protocol, None), "cases": {"": {**variation, "expect": {}}}}
    return try_examples(replace(protocol, examples=examples))[0].assessment


def lacking_in_base(protocol: Protocol, runs: Iterable[ExampleRun]) -> dict[str, Message]:
    """The key and label of each thing that a new rule needs and the base patient was never given."""
    needed = {key for run in runs if run.differences for key in run.assessment.needed}
    try:
        needed &= try_patient(protocol, None).needed if needed else needed
    except InputError:
        return {}
    labels = {key: data_text(fact.label) for key, fact in protocol.catalog.facts.items()} | protocol.pathway.labels
    labels[MEDICATIONS_REVIEWED] = msg("a date for the review of the medication list")
    return {key: label for key, label in labels.items() if key in needed}


def typed(raw: Any) -> Typed:
    if isinstance(raw, dict):
        value = " ".join(str(raw[key]) for key in ("value", "total", "unit") if raw.get(key))
        low, high = (str(raw.get(side) or "") for side in ("low", "high"))
        present = raw.get("present") or ""
        return Typed(value or (", ".join(map(str, present)) if isinstance(present, list) else str(present)), low, high)
    return Typed(tr("several results") if isinstance(raw, list) else raw or "")


def with_patient(
    protocol: Protocol, name: str | None, facts: Mapping[str, Typed], others: Mapping[Place, Any], *, keep_layout: bool
) -> str:
    """`facts` and `others` hold only what was changed, `others` by its place in the example. Empty text removes."""
    edit, base = YamlEdit(protocol.source), patient(protocol, None)
    place = _BASE if name is None else (*_CASES, name)
    if not base:
        edit.set(_BASE, {"as_of": _EXAMPLE_DAY})
    if name is not None and not patient(protocol, name):
        edit.set(place, {"expect": {"others": "any"}})
    for key, given in facts.items():
        # An example's result replaces the base patient's whole, so the boxes that were left empty are filled from it.
        usual = typed(value_at(base, ("facts", key)) if name is not None else None)
        both = Typed(*(own or other for own, other in zip(given, usual, strict=True))) if any(given) else given
        edit.set((*place, "facts", key), _raw(protocol.catalog.facts[key], both))
    for where, value in others.items():
        edit.set((*place, *where), value or None)
    return edit.text(keep_layout=keep_layout)


def _raw(fact: Fact, given: Typed) -> Any:
    if not given.value:
        return None
    if fact.type == "score" and not given.value[0].isdigit():
        return {"present": [item.strip() for item in given.value.split(",")], "absent": "rest"}
    return {key: text for key, text in given._asdict().items() if text} if given.low or given.high else given.value


# The protocol's own facts and drugs.


class Declared(NamedTuple):
    section: str  # The file's key: facts, drugs or drug_classes.
    name: str
    label: str
    description: str
    raw: dict[str, Any]

    @property
    def place(self) -> Place:
        return self.section, self.name


def declared(protocol: Protocol) -> list[Declared]:
    document, catalog = protocol.document, protocol.catalog
    found = [
        Declared("facts", fact.key, fact.label, fact_description(fact), document["facts"][fact.key])
        for fact in own_facts(protocol)
    ]
    for key, raw in (document.get("drug_classes") or {}).items():
        found.append(Declared("drug_classes", key, raw["label"], tr("Drug class."), raw))
    for name, raw in (document.get("drugs") or {}).items():
        label = catalog.drugs.classes[catalog.drugs.find_class(raw["class"])].label
        found.append(Declared("drugs", name, name, tr("Drug, of the class {label}.", label=data_text(label)), raw))
    return found


def with_fact(protocol: Protocol, key: str, fields: dict[str, Any], *, is_new: bool) -> str:
    if is_new and key in protocol.catalog.facts:
        cause = tr("{key} already names “{label}”.", key=quoted(key), label=protocol.catalog.facts[key].label)
        raise InputError(cause, tr("Use that fact, or choose another name."))
    edit = YamlEdit(protocol.source)
    edit.update(("facts", key), fields)
    return edit.text()


def with_drug(protocol: Protocol, name: str, drug_class: str, other_names: list[str]) -> str:
    """`drug_class` is a class's name or label. One that is not known is declared."""
    edit = YamlEdit(protocol.source)
    try:
        key = protocol.catalog.drugs.find_class(drug_class)
    except InputError:
        key = name_from(drug_class) or f"class_{len(protocol.catalog.drugs.classes) + 1}"
        edit.set(("drug_classes", key), {"label": drug_class})
    edit.update(("drugs", name), {"class": key, "names": other_names})
    return edit.text()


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
    """Only the first unit may go without its factor, because a guessed factor would convert results silently."""
    pairs = pairs_from(text)
    for unit, factor in list(pairs.items())[1:]:
        if not factor:
            fix = tr("Write “{unit} = …” with the number of {first} in one {unit}.", unit=unit, first=next(iter(pairs)))
            raise InputError(tr("{unit} has no factor.", unit=quoted(unit)), fix)
    return {unit: factor or "1" for unit, factor in pairs.items()}


def choices_from(text: str) -> dict[str, str]:
    pairs = enumerate(pairs_from(text).items(), 1)
    return {name if label else name_from(name) or f"choice_{number}": label or name for number, (name, label) in pairs}
