"""Faults in a protocol file: errors, which keep it from being used, and what is allowed but probably not meant."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from criteria.authoring.lint_bounds import bound_faults
from criteria.base.documents import line_of, read_yaml
from criteria.base.errors import InputError, Place
from criteria.base.messages import data_text, either_of, listed, tr
from criteria.base.statuses import Status
from criteria.evaluation.ages import says_when
from criteria.language import nodes
from criteria.protocols.loading import ProtocolFaults, parse_protocol
from criteria.protocols.protocol import Criterion, Protocol
from criteria.results.examples import ExampleRun, try_examples, try_without_data

_RULES = ("applies_when", "passes_when", "review_when")


class Severity(Enum):
    ERROR = auto()  # The protocol cannot be activated.
    WARNING = auto()


class LintFinding(NamedTuple):
    text: str
    place: Place = ()
    subject: str = ""  # A criterion's code, or the name of a term, an ambiguity or an example.
    line: int | None = None
    severity: Severity = Severity.WARNING

    def __str__(self) -> str:
        where = ", ".join(filter(None, [tr("line {number}", number=self.line) if self.line else "", self.subject]))
        return f"{where}: {self.text}" if where else self.text


class Inspection(NamedTuple):
    protocol: Protocol | None  # This is None if the text does not load.
    findings: list[LintFinding]
    runs: list[ExampleRun]

    @property
    def errors(self) -> list[LintFinding]:
        return [finding for finding in self.findings if finding.severity is Severity.ERROR]


def inspect(text: str, *, with_examples: bool = True) -> Inspection:
    """Whatever the text holds, its faults are returned and never raised. Deciding the examples is the slow part."""
    try:
        protocol = parse_protocol(text)
    except ProtocolFaults as error:
        return Inspection(None, _placed([_error(fault) for fault in error.faults], read_yaml(text)), [])
    except InputError as error:
        return Inspection(None, [_error(error)], [])
    findings, runs = [*_unused(protocol), *_against_catalog(protocol), *_pathway_faults(protocol)], []
    for index, criterion in enumerate(protocol.criteria.values()):
        findings += _rule_faults(criterion, ("criteria", index))
    if with_examples:
        try:
            try_without_data(protocol)
            runs = try_examples(protocol)
            findings += _untested(protocol, runs)
        except InputError as error:
            findings.append(_error(error))
    return Inspection(protocol, _placed(findings, protocol.document), runs)


def _error(error: InputError) -> LintFinding:
    return LintFinding(error.advice, error.place, line=error.line, severity=Severity.ERROR)


def _placed(findings: list[LintFinding], document: object) -> list[LintFinding]:
    placed = (
        each._replace(subject=_subject(each.place, document), line=each.line or line_of(document, each.place))
        for each in findings
    )
    return sorted(dict.fromkeys(placed), key=lambda finding: finding.line or 0)


def _subject(place: Place, document: object) -> str:
    match place, document:
        case ("criteria", int(index), *_), {"criteria": list(criteria)} if isinstance(criteria[index], dict):
            return str(criteria[index].get("code") or "")[:40]
        case ("examples", "cases", name, *_), _:
            return str(name)[:80]
    return ".".join(str(step)[:60] for step in place if isinstance(step, str))


def _unused(protocol: Protocol) -> Iterator[LintFinding]:
    document = protocol.document
    listed = {code for codes in protocol.checkpoints.values() for code in codes}
    for index, criterion in enumerate(protocol.criteria.values()):
        if criterion.code not in listed:
            text = tr("It is at no checkpoint, so it is never applied. Add it to `checkpoints`.")
            yield LintFinding(text, ("criteria", index))
    read = {name for criterion in protocol.criteria.values() for name in criterion.ambiguities}
    for name in protocol.ambiguities:
        if name not in read:
            yield LintFinding(tr("No rule uses this ambiguity. Use it or remove it."), ("ambiguities", name))
    terms = document.get("terms") or {}
    rules = [criterion.get(key) or "" for criterion in document["criteria"] for key in _RULES]
    rules += [each["means"] for each in terms.values()] + [each["when"] for each in document.get("counts") or ()]
    rules += [each.means for ambiguity in protocol.ambiguities.values() for each in ambiguity.readings.values()]
    for name in terms.keys() - set(re.findall(r"\w+", " ".join(rules))):
        yield LintFinding(tr("No rule uses this term. Use it or remove it."), ("terms", name))
    asked = {fact.key for criterion in protocol.criteria.values() for fact in criterion.facts}
    asked |= {fact.key for fact in protocol.optional_facts}
    for key in document.get("facts") or ():
        if key not in asked:
            text = tr("No rule reads this fact, so no form asks for it. Use it, or list it in `optional_facts`.")
            yield LintFinding(text, ("facts", key))


def _against_catalog(protocol: Protocol) -> Iterator[LintFinding]:
    """Declarations that set aside what the catalog knows, which could let a candidate through unnoticed."""
    for place in protocol.catalog.namesakes:
        text = tr(
            "The catalog has gained this name since the version that the protocol was written for, and this entry "
            "takes nothing from the catalog's. If it should, check that they mean the same and write "
            "`catalog: {version}`.",
            version=protocol.catalog.version,
        )
        yield LintFinding(text, place)
    for name, lost in protocol.catalog.drugs.replaced.items():
        text = tr(
            "This entry replaces the catalog's classes, so {drug} no longer counts as {classes}. "
            "To keep them, list them under `also`.",
            drug=name,
            classes=listed(f"`{each}`" for each in sorted(lost)),
        )
        yield LintFinding(text, ("drugs", name))


def _pathway_faults(protocol: Protocol) -> Iterator[LintFinding]:
    if protocol.pathway.treatment_starts_at is None:
        text = tr("No step starts treatment, so no candidate will count as treated. Mark one `starts_treatment: yes`.")
        yield LintFinding(text, ("pathway",))


def _rule_faults(criterion: Criterion, place: Place) -> Iterator[LintFinding]:
    for variant, key in product(criterion.variants, _RULES):
        if test := getattr(variant, key):
            yield from (LintFinding(text, (*place, key)) for text in bound_faults(test))
    for part in criterion.parts:
        match part:
            case nodes.Age(at=at) if at and not says_when(at):
                text = tr(
                    "“{label}” does not say when it happened, so the age then is not known. Use a fact of type date.",
                    label=data_text(at.label),
                )
                yield LintFinding(text, place)
            case nodes.Drugs():
                for name in sorted(part.empty_classes):
                    text = tr(
                        "The class `{name}` is empty, so any drug that a candidate takes sends this to review. "
                        "List its drugs under `drugs`, or give it `marked_on_rows: yes`.",
                        name=name,
                    )
                    yield LintFinding(text, place)
            case nodes.Dose(drugs=drugs) if not drugs.classes and drugs.reference not in drugs.names:
                text = tr(
                    "Doses of {drugs} are compared in milligrams of {reference}. "
                    "Check that the limit is given in those.",
                    drugs=drugs.message,
                    reference=drugs.reference,
                )
                yield LintFinding(text, place)


def _untested(protocol: Protocol, runs: list[ExampleRun]) -> Iterator[LintFinding]:
    """An example that disagrees is an error. A criterion that no example shows both ways is a warning."""
    seen = set()
    for run in runs:
        seen |= {(each.code, Status.PASS if each.status.passes else each.status) for each in run.assessment.criteria}
        place = ("examples", "cases", run.name)
        yield from (LintFinding(str(text), place, severity=Severity.ERROR) for text in run.differences)
    for index, (code, criterion) in enumerate(protocol.criteria.items()):
        lacking = [status for status in (Status.PASS, criterion.otherwise) if (code, status) not in seen]
        if lacking:
            statuses = either_of(f"`{status}`" for status in lacking)
            text = tr("No example gives it the status {statuses}. Add one.", statuses=statuses)
            yield LintFinding(text, ("criteria", index))
