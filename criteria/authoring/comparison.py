"""What differs between two versions of a protocol, and what looks half made in the new one.

Whether something differs is decided on data, such as a rule's canonical form. Words are made only to show it.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any, Literal, NamedTuple

from criteria.authoring.lint import LintFinding
from criteria.authoring.questions import own_question
from criteria.authoring.registry import RegistryItem
from criteria.authoring.yaml_edits import value_at
from criteria.base.errors import quoted
from criteria.base.figures import show_number
from criteria.base.messages import MessageValue, data_text, joined, tr
from criteria.language import nodes
from criteria.language.canonical import canonical
from criteria.protocols.protocol import Criterion, OwnWindow, Protocol
from criteria.wording.plain_rules import reading_text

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
        return {
            "added": tr("Added: {subject}", subject=self.subject),
            "removed": tr("Removed: {subject}", subject=self.subject),
            "changed": tr("Changed: {subject}", subject=self.subject),
        }[self.kind]


class Stretch(NamedTuple):
    text: str
    differs: bool


class _Aspect(NamedTuple):
    """One thing that can differ. `value` is compared. It is also what is shown, unless there is a `shown`."""

    label: MessageValue = ""
    value: object = ""
    shown: MessageValue = ""

    def __str__(self) -> str:
        return str(self.shown or self.value)


class _Subject(NamedTuple):
    """A criterion, a fact, or some other part of a protocol."""

    name: str
    aspects: Mapping[str, _Aspect]


def compare(old: Protocol, new: Protocol) -> list[ProtocolChange]:
    """Criteria come first. A change to a term or a window shows in every criterion whose meaning it changes."""
    changes = [*_changes(_criteria(old), _criteria(new)), *_changes(_other_parts(old), _other_parts(new))]
    kept = [code for code in old.criteria if code in new.criteria]
    if kept != [code for code in new.criteria if code in old.criteria]:
        order = Difference(tr("Order"), ", ".join(old.criteria), ", ".join(new.criteria))
        changes.append(ProtocolChange("changed", tr("The order of the criteria"), (order,)))
    return changes


def _changes(old: Mapping[Hashable, _Subject], new: Mapping[Hashable, _Subject]) -> Iterator[ProtocolChange]:
    for key in {**new, **old}:
        (old_name, before), (new_name, after) = old.get(key, _Subject("", {})), new.get(key, _Subject("", {}))
        pairs = ((before.get(name, _Aspect()), after.get(name, _Aspect())) for name in {**after, **before})
        found = tuple(
            Difference(str(now.label or was.label), str(was), str(now)) for was, now in pairs if was.value != now.value
        )
        if key not in old or key not in new:
            yield ProtocolChange("removed" if key in old else "added", new_name or old_name, found)
        elif found:
            yield ProtocolChange("changed", new_name, found)


def _criteria(protocol: Protocol) -> dict[Hashable, _Subject]:
    pairs = zip(protocol.criteria.values(), protocol.document["criteria"], strict=True)
    return {each.code: _Subject(f"{each.code} {each.title}", _aspects(each, protocol, raw)) for each, raw in pairs}


def _aspects(criterion: Criterion, protocol: Protocol, raw: Any) -> dict[str, _Aspect]:
    rules = {key: " ".join((raw.get(key) or "").split()) for key in ("passes_when", "applies_when", "review_when")}
    windows = {(key, canonical(own.window), own.and_current) for key, own in _own_windows(criterion, protocol)}
    meaning = criterion.meaning, windows, criterion.washout, criterion.otherwise
    checkpoints = [name for name, codes in protocol.checkpoints.items() if criterion.code in codes]
    return {
        "kind": _Aspect(
            tr("Kind"), criterion.kind, tr("inclusion") if criterion.kind == "inclusion" else tr("exclusion")
        ),
        "title": _Aspect(tr("Title"), criterion.title),
        "wording": _Aspect(tr("Wording"), criterion.wording),
        "meaning": _Aspect(tr("Meaning"), meaning, reading_text(criterion, protocol)),
        "passes_when": _Aspect(tr("Rule"), rules["passes_when"]),
        "applies_when": _Aspect(tr("Rule for when it applies"), rules["applies_when"]),
        "review_when": _Aspect(tr("Rule for review"), rules["review_when"]),
        "review_note": _Aspect(tr("Note for review"), criterion.review_note),
        "checkpoints": _steps(tr("Checked at"), checkpoints, protocol),
        "category": _Aspect(tr("Category"), criterion.category if raw.get("category") else ""),
        "source": _Aspect(tr("Source"), criterion.source),
    }


def _own_windows(criterion: Criterion, protocol: Protocol) -> Iterator[tuple[str, OwnWindow]]:
    """Each window that the protocol gives to one of the criterion's facts where it is checked, with the fact's key."""
    for name, codes in protocol.checkpoints.items():
        for fact in criterion.facts if criterion.code in codes else ():
            if own := protocol.own_window(fact.key, name):
                yield fact.key, own


def _steps(label: str, names: Iterable[str | None], protocol: Protocol) -> _Aspect:
    steps = [name for name in names if name]
    return _Aspect(label, " ".join(steps), joined("comma", map(protocol.pathway.label, steps)))


def _pathway(protocol: Protocol) -> _Subject:
    """This goes by what takes effect, so writing out the default pathway is no change."""
    pathway, is_recorded = protocol.pathway, protocol.pathway.enrollment_is_recorded
    aspects = {
        "steps": _steps(tr("Steps"), pathway.checkpoints, protocol),
        "enrolled at": _steps(tr("Enrolled at"), [] if is_recorded else [pathway.enrolled_at], protocol),
        "enrolled after": _steps(
            tr("Enrolled on a date recorded after"), [pathway.enrolled_at] if is_recorded else [], protocol
        ),
        "enrolled when": _Aspect(tr("Enrolled when"), pathway.enrolled_when),
        "treatment": _steps(tr("Treatment starts at"), [pathway.treatment_starts_at], protocol),
    }
    for step in pathway.steps:
        labels = joined("comma", [step.label, step.stage_label if step.name in pathway.procedures else None])
        aspects[f"step {step.name}"] = _Aspect(tr("Labels of {step}", step=step.name), labels)
    return _Subject(tr("The pathway"), aspects)


def _other_parts(protocol: Protocol) -> dict[Hashable, _Subject]:
    document, facts = protocol.document, protocol.catalog.facts
    established = {
        step: _Aspect(
            protocol.pathway.label(step), keys, joined("comma", (data_text(facts[key].label) for key in keys))
        )
        for step, keys in protocol.establishes.items()
        if keys
    }
    titles: dict[str, Callable[[str], str]] = {
        "facts": lambda name: tr("Fact {name}", name=name),
        "drug_classes": lambda name: tr("Drug class {name}", name=name),
        "drugs": lambda name: tr("Drug {name}", name=name),
        "terms": lambda name: tr("Term {name}", name=name),
        "ambiguities": lambda name: tr("Ambiguity {name}", name=name),
    }
    shown_apart = (*titles, "criteria", "checkpoints", "pathway", "enrolled", "establishes", "examples")
    details = {key: value for key, value in document.items() if key not in shown_apart}
    parts: dict[Hashable, _Subject] = {
        "pathway": _pathway(protocol),
        "establishes": _Subject(tr("What is true of the person once a step is done"), established),
        "details": _as_written(tr("The trial's details"), details),
    }
    for section, title in titles.items():
        parts |= {
            (section, name): _as_written(title(name), each) for name, each in (document.get(section) or {}).items()
        }
    parts["base"] = _as_written(tr("The examples' base patient"), value_at(document, ("examples", "base")))
    if isinstance(cases := value_at(document, ("examples", "cases")), dict):
        parts |= {("example", name): _as_written(tr("Example “{name}”", name=name), cases[name]) for name in cases}
    return parts


def _as_written(name: str, value: Any) -> _Subject:
    return _Subject(name, {path: _Aspect(path, text) for path, text in _flattened(value)})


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


def cautions(old: Protocol | None, new: Protocol) -> list[LintFinding]:
    """What looks like a slip, but is allowed because only a person can tell. `old` is None for a new trial."""
    found = [LintFinding(text, subject=code) for code, each in new.criteria.items() if (text := backwards(new, each))]
    if old:
        found += [LintFinding(text, subject=code) for code in new.criteria if (text := drift(old, new, code))]
        found += _reworded_questions(old, new)
    return found


def backwards(protocol: Protocol, criterion: Criterion) -> str:
    """A warning if an exclusion is asked as "No prior transplant", to which yes would exclude."""
    item = RegistryItem("exclusion", criterion.wording.partition("\n")[0])
    if criterion.kind == item.kind and item.may_run_backwards and own_question(protocol, criterion):
        return tr("Yes to this excludes, but it may describe who can take part. If so, make it an inclusion.")
    return ""


def drift(old: Protocol, new: Protocol, code: str) -> str:
    """A warning if a number has changed in only one of the wording, which is printed, and the rule, which decides."""
    before, after = old.criteria.get(code), new.criteria.get(code)
    if before is None or after is None or before.kind != after.kind or own_question(new, after):
        return ""
    worded, decided = _numbers_in_wording(after), _numbers_in_rules(after, new)
    agreed = _numbers_in_wording(before) & _numbers_in_rules(before, old)
    if stale := ", ".join(sorted(agreed & decided - worded)):
        return tr("The wording no longer says {numbers}, but the rule still does, and the rule decides.", numbers=stale)
    if stale := ", ".join(sorted(agreed & worded - decided)):
        return tr(
            "The rule no longer says {numbers}, but the wording still does, and summaries print the wording.",
            numbers=stale,
        )
    return ""


def _numbers_in_wording(criterion: Criterion) -> set[str]:
    return set(re.findall(r"(?<![A-Za-z\d.])\d+(?:\.\d+)?", criterion.wording))


def _numbers_in_rules(criterion: Criterion, protocol: Protocol) -> set[str]:
    numbers = set()
    for part in (*criterion.parts, *nodes.walk(tuple(own.window for _, own in _own_windows(criterion, protocol)))):
        if isinstance(part, nodes.Constant):
            numbers.add(part.text)
        elif isinstance(part, nodes.Day) and part.shift:
            numbers.add(str(abs(part.shift.amount)))
        elif isinstance(part, nodes.AnyDrug) and part.exempt_after_half_lives:
            numbers.add(show_number(part.exempt_after_half_lives))
    return numbers


def _reworded_questions(old: Protocol, new: Protocol) -> Iterator[LintFinding]:
    for key, fact in new.catalog.facts.items():
        earlier = old.catalog.facts.get(key)
        if earlier and (was := earlier.prompt or earlier.label) != (now := fact.prompt or fact.label):
            text = tr(
                "What was entered for {was} will count for {now}. Check that they mean the same.",
                was=quoted(was),
                now=quoted(now),
            )
            yield LintFinding(text, subject=key)
