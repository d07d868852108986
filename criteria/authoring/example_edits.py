"""Changing a protocol's example patients without writing YAML."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from criteria.authoring.yaml_edits import plain, value_at, with_value
from criteria.base.documents import read_yaml
from criteria.base.errors import InputError, Place
from criteria.base.messages import tr
from criteria.base.statuses import MEDICATIONS_REVIEWED, MILESTONES, Status, milestone_label
from criteria.catalog.facts import Fact
from criteria.language.nodes import LabLimit
from criteria.protocols.protocol import Protocol
from criteria.results.assessment import Assessment
from criteria.results.examples import ExampleRun, try_examples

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
