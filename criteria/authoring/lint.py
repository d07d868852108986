"""Faults in a protocol file: errors, which keep it from being used, and what is allowed but probably not meant."""

import re
from collections.abc import Hashable, Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction
from functools import reduce
from itertools import pairwise, product
from math import ceil, floor, inf
from operator import and_, eq, ge, gt, le, lt, or_
from typing import NamedTuple

from criteria.base.documents import line_of, read_yaml
from criteria.base.errors import InputError, Place
from criteria.base.figures import show_number
from criteria.base.messages import data_text, either_of, listed, tr
from criteria.base.ranges import Exact
from criteria.base.statuses import Status
from criteria.evaluation.ages import says_when
from criteria.language import nodes
from criteria.language.canonical import canonical
from criteria.protocols.loading import ProtocolFaults, parse_protocol
from criteria.protocols.protocol import Criterion, Protocol
from criteria.results.examples import ExampleRun, try_examples, try_without_data
from criteria.wording.phrases import with_unit
from criteria.wording.plain_rules import clause_in_one_line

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
    findings, runs = [*_unused(protocol), *_doubtful_declarations(protocol)], []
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


def _doubtful_declarations(protocol: Protocol) -> Iterator[LintFinding]:
    """What is declared in a way that is allowed, but could let a candidate through unnoticed."""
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
                    drugs=drugs.label,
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


# The rest finds the parts of a rule that no candidate can meet, or that every candidate meets, such as `ecog > 4`.
#
# A quantity is something that the rule compares with fixed limits. Only those limits can change the rule's answer, so
# it is enough to try the quantity at each limit, between them and beyond them. A part of the rule that is false for
# every value tried can never be met. What is reported is certain, but a contradiction that takes two quantities to see
# is not found.

_OPERATORS = {"<=": le, "<": lt, ">=": ge, ">": gt, "=": eq}


class _Quantity(NamedTuple):
    """Something that is compared, and the values that it can have."""

    name: Hashable  # Equal wherever the rule means the same quantity.
    low: Exact = 0
    high: Exact = inf
    whole: bool = False
    above_low: bool = False


class _Bounded(NamedTuple):
    """A test that compares one quantity with fixed limits."""

    quantity: _Quantity
    bounds: Sequence[tuple[str, Exact]]


class _Outcome(NamedTuple):
    """The values of one quantity that make a test true, and those that make it false, whatever else is the case."""

    true: frozenset[Exact] = frozenset()
    false: frozenset[Exact] = frozenset()


_Known = dict[_Quantity, _Outcome]


def bound_faults(test: nodes.Test) -> list[str]:
    return [*_Search(test).faults, *_unusual_limits(test)]


class _Search:
    def __init__(self, test: nodes.Test):
        self._bounded = {part: found for part in nodes.walk(test) if (found := _bounded(part))}
        limits: dict[_Quantity, set[Exact]] = {}
        for quantity, bounds in self._bounded.values():
            limits.setdefault(quantity, set()).update(limit for _, limit in bounds)
        self._values = {quantity: _values_to_try(quantity, marks) for quantity, marks in limits.items()}
        self.faults: list[str] = []
        self._known(test)

    def _known(self, test: nodes.Test) -> _Known:
        known = self._worked_out(test)
        for quantity, (true, false) in known.items():
            if self._values[quantity] in (true, false):
                part = clause_in_one_line(test)
                self.faults.append(
                    tr("No candidate can meet this: {part}. Check its limits.", part=part)
                    if false
                    else tr("Every candidate meets this: {part}. Check its limits.", part=part)
                )
                # Knowing nothing of this part keeps the same fault from being reported for each part that holds it.
                return {}
        return known

    def _worked_out(self, test: nodes.Test) -> _Known:
        match test:
            case nodes.Not(part):
                return {quantity: _Outcome(false, true) for quantity, (true, false) in self._known(part).items()}
            case nodes.Term(_, part):
                return self._known(part)
            case nodes.AnyResult(comparison=comparison):
                self._known(comparison)
            case nodes.AllOf(parts) | nodes.AnyOf(parts):
                each = [self._known(part) for part in parts]
                for_true, for_false = (and_, or_) if isinstance(test, nodes.AllOf) else (or_, and_)
                return {
                    quantity: _Outcome(
                        reduce(for_true, (known.get(quantity, _Outcome()).true for known in each)),
                        reduce(for_false, (known.get(quantity, _Outcome()).false for known in each)),
                    )
                    for quantity in dict.fromkeys(quantity for known in each for quantity in known)
                }
        if test not in self._bounded:
            return {}
        quantity, bounds = self._bounded[test]
        values = self._values[quantity]
        true = frozenset(value for value in values if all(_OPERATORS[sign](value, limit) for sign, limit in bounds))
        return {quantity: _Outcome(true, values - true)}


def _values_to_try(quantity: _Quantity, limits: set[Exact]) -> frozenset[Exact]:
    marks = sorted(mark for mark in {*limits, quantity.low, quantity.high} if abs(mark) != inf)
    values: set[Exact] = {*marks, marks[0] - 1, marks[-1] + 1, *(Fraction(a + b) / 2 for a, b in pairwise(marks))}
    if quantity.whole:
        values = {rounded(value) for value in values for rounded in (floor, ceil)}
    return frozenset(
        v for v in values if quantity.low < v <= quantity.high or (v == quantity.low and not quantity.above_low)
    )


def _bounded(test: nodes.Node) -> _Bounded | None:
    match test:
        case nodes.Is(fact, value) if fact.type == "choice":
            return _Bounded(_Quantity(fact, 0, len(fact.choices) - 1, True), [("=", list(fact.choices).index(value))])
        case nodes.Is(fact):
            return _Bounded(_Quantity(fact, 0, 1, True), [("=", 1)])
        case nodes.DateComparison(subject, bounds):
            return _bounded_date(subject, bounds)
        case nodes.Comparison(subject, bounds) if quantity := _quantity_of(subject):
            fixed = [(sign, limit.value.low) for sign, limit in bounds if isinstance(limit, nodes.Constant)]
            if len(fixed) == len(bounds):
                return _Bounded(quantity, fixed)
            multiples = [(sign, *found) for sign, limit in bounds if (found := _multiple_of_lab_limit(limit))]
            if len(multiples) == len(bounds) and len({side for _, side, _ in multiples}) == 1:
                return _Bounded(
                    _Quantity((quantity.name, multiples[0][1])), [(sign, times) for sign, _, times in multiples]
                )
    return None


def _bounded_date(subject: nodes.Day, bounds: Sequence[tuple[str, nodes.Day]]) -> _Bounded | None:
    """The quantity is the gap between two dates. It is in days or in months, so a rule that mixes them is not tried."""
    days = [subject, *(day for _, day in bounds)]
    kinds = {bool(day.shift.months) for day in days if day.shift}
    if len({day.name for day in days[1:]}) > 1 or len(kinds) > 1 or (True in kinds and subject.shift):
        return None
    own, *others = ((day.shift.months or day.shift.days) if day.shift else 0 for day in days)
    reach = 0 if subject.name == days[1].name else inf
    quantity = _Quantity((subject.name, days[1].name, True in kinds), -reach, reach, True not in kinds)
    return _Bounded(quantity, [(sign, other - own) for (sign, _), other in zip(bounds, others, strict=True)])


def _multiple_of_lab_limit(limit: nodes.Number) -> tuple[str, Exact] | None:
    match limit:
        case nodes.LabLimit(_, side):
            return side, 1
        case nodes.Arithmetic(nodes.Constant(value), "*", nodes.LabLimit(_, side)) | nodes.Arithmetic(
            nodes.LabLimit(_, side), "*", nodes.Constant(value)
        ):
            return side, value.low
    return None


def _quantity_of(subject: nodes.Number) -> _Quantity | None:
    match subject:
        case nodes.Measured(fact, unit):
            high = inf if fact.maximum is None else fact.maximum / unit.factor
            return _Quantity((fact, unit.factor), 0, high, fact.whole and unit.factor == 1, fact.above_zero)
        case nodes.Age(_, stated, at, milestone):
            return _Quantity((stated, at, milestone and milestone.name), 0, stated.maximum or inf, True)
        case nodes.Score(fact, without):
            most = sum(item.weight for key, item in fact.items.items() if key not in without)
            return _Quantity((fact, without), 0, most, True)
        case nodes.Derived(formula):
            return _Quantity(formula.label)
        case nodes.Call():
            return _Quantity(canonical(subject), -inf)
        case nodes.Dose():
            return _Quantity(subject)
        case nodes.DaysAtDose(dose):
            return _Quantity(subject, 0, _most_days(dose.window), True)
    return None


def _most_days(window: nodes.Window) -> Exact:
    first, last = window.first, window.last
    if first is None or last is None or first.name != last.name:
        return inf
    shifts = [day.shift for day in (first, last)]
    if any(shift and shift.months for shift in shifts):
        return inf
    start, end = (shift.days if shift else 0 for shift in shifts)
    return max(0, end - start + 1 - window.after_first)


def _unusual_limits(test: nodes.Test) -> Iterator[str]:
    """A limit far from anything that is ever measured is most often in the wrong unit."""
    for part in nodes.walk(test):
        match part:
            case nodes.Comparison(nodes.Measured(fact, unit), bounds) if fact.usual and unit == fact.units.first:
                low, high = fact.usual
                for _, limit in bounds:
                    if isinstance(limit, nodes.Constant) and limit.value.low and not low <= limit.value.low <= high:
                        yield tr(
                            "The limit of {limit} is outside the range in which {fact} is usually found, {low} to "
                            "{high}. Check its unit.",
                            limit=with_unit(limit.text, limit.unit.name),
                            fact=data_text(fact.label),
                            low=show_number(low),
                            high=with_unit(show_number(high), unit.name),
                        )
