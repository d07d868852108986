"""What differs between two versions of a protocol, in words that an investigator can check."""

import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple

from criteria.authoring.lint import LintFinding
from criteria.authoring.questions import own_question
from criteria.authoring.registry_text import RegistryItem
from criteria.base.documents import read_yaml
from criteria.base.errors import quoted
from criteria.base.messages import tr
from criteria.base.statuses import milestone_label
from criteria.protocols.protocol import Criterion, Protocol
from criteria.wording.plain_rules import reading_text

# What looks half made in a new version. Each is allowed, since only a person can tell.


def cautions(old: Protocol | None, new: Protocol) -> list[LintFinding]:
    """`old` is None for a new trial."""
    found = [LintFinding(code, text) for code, each in new.criteria.items() if (text := backwards(new, each))]
    if old:
        found += [LintFinding(code, text) for code in new.criteria if (text := drift(old, new, code))]
        found += _reworded_questions(old, new)
    return found


def backwards(protocol: Protocol, criterion: Criterion) -> str:
    item = RegistryItem("exclusion", criterion.wording.partition("\n")[0])
    if criterion.kind == item.kind and item.may_run_backwards and own_question(protocol, criterion):
        return tr("Yes to this excludes, but it may describe who can take part. If so, make it an inclusion.")
    return ""


def drift(old: Protocol, new: Protocol, code: str) -> str:
    """Says so if a number has changed in only one of the wording, which is printed, and the rule, which decides."""
    before, after = old.criteria.get(code), new.criteria.get(code)
    if before is None or after is None or before.kind != after.kind or own_question(new, after):
        return ""
    worded, decided = _numbers(after.wording), _numbers(reading_text(after, new))
    agreed = _numbers(before.wording) & _numbers(reading_text(before, old))
    if stale := agreed & decided - worded:
        template = "The wording no longer says {numbers}, but the rule still does, and the rule decides."
    elif stale := agreed & worded - decided:
        template = "The rule no longer says {numbers}, but the wording still does, and summaries print the wording."
    else:
        return ""
    return tr(template, numbers=", ".join(sorted(stale)))


def _numbers(text: str) -> set[str]:
    return set(re.findall(r"(?<![A-Za-z\d.])\d+(?:\.\d+)?", text))


def _reworded_questions(old: Protocol, new: Protocol) -> Iterator[LintFinding]:
    for key, fact in new.catalog.facts.items():
        earlier = old.catalog.facts.get(key)
        if earlier and (was := earlier.prompt or earlier.label) != (now := fact.prompt or fact.label):
            template = "What was entered for {was} will count for {now}. Check that they mean the same."
            yield LintFinding(key, tr(template, was=quoted(was), now=quoted(now)))


# What differs between two versions of a protocol, in words that an investigator can check.

_LONGEST_MARKED = 1500


class Difference(NamedTuple):
    aspect: str
    old: str
    new: str


class ProtocolChange(NamedTuple):
    kind: Literal["added", "removed", "changed"]
    subject: str
    differences: tuple[Difference, ...]

    @property
    def heading(self) -> str:
        templates = {"added": "Added: {subject}", "removed": "Removed: {subject}", "changed": "Changed: {subject}"}
        return tr(templates[self.kind], subject=self.subject)


class Stretch(NamedTuple):
    text: str
    differs: bool


# What is said of one thing, by aspect; and each thing by its key, with its name.
_Aspects = Mapping[str, str]
_Things = Mapping[Any, tuple[str, _Aspects]]


def compare(old: Protocol, new: Protocol) -> list[ProtocolChange]:
    """Criteria first. A change to a term or a window shows in every criterion whose meaning it changes."""
    old_document, new_document = read_yaml(old.source), read_yaml(new.source)
    changes = [
        *_changes(_criteria(old, old_document), _criteria(new, new_document)),
        *_changes(_established(old), _established(new)),
        *_changes(_others(old_document), _others(new_document)),
    ]
    if [code for code in old.criteria if code in new.criteria] != [
        code for code in new.criteria if code in old.criteria
    ]:
        order = Difference(tr("Order"), ", ".join(old.criteria), ", ".join(new.criteria))
        changes.append(ProtocolChange("changed", tr("The order of the criteria"), (order,)))
    return changes


def _changes(old: _Things, new: _Things) -> Iterator[ProtocolChange]:
    for key in {**new, **old}:
        (old_name, before), (new_name, after) = old.get(key, ("", {})), new.get(key, ("", {}))
        pairs = (Difference(aspect, before.get(aspect, ""), after.get(aspect, "")) for aspect in {**after, **before})
        differences = tuple(pair for pair in pairs if pair.old != pair.new)
        if key not in old or key not in new:
            yield ProtocolChange("removed" if key in old else "added", new_name or old_name, differences)
        elif differences:
            yield ProtocolChange("changed", new_name, differences)


def _criteria(protocol: Protocol, document: Any) -> _Things:
    pairs = zip(protocol.criteria.values(), document["criteria"], strict=True)
    return {each.code: (f"{each.code} {each.title}", _aspects(each, protocol, raw)) for each, raw in pairs}


def _aspects(criterion: Criterion, protocol: Protocol, raw: Any) -> _Aspects:
    checkpoints = [milestone_label(name) for name, codes in protocol.checkpoints.items() if criterion.code in codes]
    return {
        tr("Kind"): tr(criterion.kind),
        tr("Title"): criterion.title,
        tr("Wording"): criterion.wording,
        tr("Meaning"): reading_text(criterion, protocol),
        tr("Rule"): " ".join(criterion.rule_text.split()),
        tr("Rule for when it applies"): " ".join((raw.get("applies_when") or "").split()),
        tr("Rule for review"): " ".join((raw.get("review_when") or "").split()),
        tr("Note for review"): criterion.review_note,
        tr("Checked at"): ", ".join(checkpoints),
        tr("Category"): criterion.category if raw.get("category") else "",
        tr("Source"): criterion.source,
    }


def _established(protocol: Protocol) -> _Things:
    """As it takes effect, since a file that says nothing has the catalog's."""
    labels = {
        milestone_label(step): ", ".join(protocol.catalog.facts[key].label for key in keys)
        for step, keys in protocol.establishes.items()
    }
    return {"establishes": (tr("What is true of the person once a step is done"), labels)}


def _others(document: Any) -> _Things:
    names = {
        "facts": "Fact {name}",
        "drug_classes": "Drug class {name}",
        "drugs": "Drug {name}",
        "terms": "Term {name}",
        "ambiguities": "Ambiguity {name}",
    }
    told_apart = (*names, "criteria", "checkpoints", "establishes", "examples")
    details = {key: value for key, value in document.items() if key not in told_apart}
    things: dict[Any, tuple[str, _Aspects]] = {"details": (tr("The trial's details"), dict(_flattened(details)))}
    for section, template in names.items():
        for name, value in (document.get(section) or {}).items():
            things[section, name] = (tr(template, name=name), dict(_flattened(value)))
    examples = document["examples"] if isinstance(document.get("examples"), dict) else {}
    things["base"] = (tr("The examples' base patient"), dict(_flattened(examples.get("base"))))
    for name, value in examples["cases"].items() if isinstance(examples.get("cases"), dict) else ():
        things["example", name] = (tr("Example “{name}”", name=name), dict(_flattened(value)))
    return things


def _flattened(value: Any, path: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(value, list) and not any(isinstance(each, dict | list) for each in value):
        yield path, ", ".join(map(str, value))
    elif isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _flattened(each, f"{path} › {key}" if path else str(key))
    elif value is not None:
        yield path, str(value)


def marked(difference: Difference) -> tuple[list[Stretch], list[Stretch]]:
    """The old and the new text, with the words that differ set apart."""
    old, new = (re.findall(r"\s+|[0-9.]+[0-9]|[A-Za-z0-9_]+|.", text) for text in (difference.old, difference.new))
    if max(len(old), len(new)) > _LONGEST_MARKED:
        return [Stretch(difference.old, True)], [Stretch(difference.new, True)]
    blocks = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return (
        [Stretch("".join(old[start:end]), tag != "equal") for tag, start, end, _, _ in blocks if start < end],
        [Stretch("".join(new[start:end]), tag != "equal") for tag, _, _, start, end in blocks if start < end],
    )
