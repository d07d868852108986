"""Comparisons of numbers, with their arithmetic."""

from collections.abc import Iterator, Sequence
from datetime import date
from fractions import Fraction
from math import inf

from criteria.catalog.units import NO_UNIT, Unit
from criteria.rules import nodes
from criteria.rules.outcomes import Amount, Finding
from criteria.translation import tr
from criteria.values.figures import show_number, show_range
from criteria.values.ranges import Number, Range, scale
from criteria.values.truth import FALSE, TRUE, Truth
from criteria.words import phrases
from criteria.words.phrases import bracketed, capitalized, in_sentence, with_unit

_RELATIONS = {
    "<=": ("within the limit of {limit}", "above the limit of {limit}"),
    ">=": ("reaching the minimum of {limit}", "below the minimum of {limit}"),
    "<": ("below {limit}", "not below {limit}"),
    ">": ("above {limit}", "not above {limit}"),
    "=": ("equal to {limit}", "not equal to {limit}"),
}
_SIGNS = {"*": "×", "-": "−", "<=": "≤", ">=": "≥"}


def comparison_clauses(finding: Finding, as_of: date) -> tuple[str, str]:
    """The number with its basis, and how it stands to its limit, if that is known."""
    test, (subject, *limits) = finding.test, finding.amounts
    assert isinstance(test, nodes.Comparison)
    marks = [bound for limit in limits if limit.value for bound in limit.value[:2]]
    stated = capitalized(_subject_text(subject, limits, marks, as_of))
    if not all(limit.value for limit in limits):
        return stated, ""
    texts = [_limit_text(limit, subject, as_of) for limit in limits]
    if len(limits) == 2 and finding.truth is TRUE:
        return stated, tr("within {low} to {high}", low=texts[0], high=texts[1])
    index = finding.bound_truths.index(finding.truth) if finding.truth in finding.bound_truths else 0
    return stated, _relation(test.bounds[index][0], finding.bound_truths[index], texts[index])


def _relation(operator: str, truth: Truth, limit: str) -> str:
    holds, fails = _RELATIONS[operator]
    return tr(
        holds if truth is TRUE else fails if truth is FALSE else "which could be either side of {limit}", limit=limit
    )


def _shown(value: Range | None, marks: Sequence[Number] = (), unit: Unit = NO_UNIT) -> str:
    assert value is not None
    if unit.factor != 1:
        value, marks = scale(value, 1 / unit.factor), [mark / unit.factor for mark in marks]
    return with_unit(show_range(value, marks), unit.name)


def _leaves(amount: Amount) -> Iterator[Amount]:
    if isinstance(amount.node, nodes.Arithmetic):
        for part in amount.parts:
            yield from _leaves(part)
    else:
        yield amount


def _subject_text(subject: Amount, limits: list[Amount], marks: list[Number], as_of: date) -> str:
    node, value = subject.node, subject.value
    assert value is not None
    match node:
        case nodes.Measured(fact):
            entry, conversions = subject.entries[0], []
            for leaf in (leaf for limit in limits for leaf in _leaves(limit) if leaf.value):
                if isinstance(leaf.node, nodes.LabLimit) and leaf.value and leaf.value.low and len(limits) == 1:
                    conversions.append(
                        _shown(value, marks, Unit(f"× {_limit_name(leaf.node)}", Fraction(leaf.value.low)))
                    )
                elif isinstance(leaf.node, nodes.Constant) and leaf.node.unit is not NO_UNIT:
                    conversions += [_shown(value, marks, leaf.node.unit)] * (leaf.node.unit.factor != entry.unit.factor)
            equal = "".join(f" = {text}" for text in dict.fromkeys(conversions))
            return f"{fact.label}: {phrases.value_text(entry)}{equal}{bracketed(phrases.when_text(entry, as_of))}"
        case nodes.Age():
            name = tr("Age at {day}", day=phrases.day_value_text(subject.on)) if subject.on else tr("Age")
            return f"{name}: {_shown(value)}"
        case nodes.Score(fact, without):
            name = tr("{score} without {items}", score=fact.label, items=phrases.items_text(fact, without))
            when = bracketed(phrases.when_text(subject.entries[0], as_of))
            return f"{name if without else fact.label}: {_shown(value)}{when}"
        case nodes.Derived():
            return _derived_text(subject, marks)
        case nodes.Dose(kind, drugs, window) if subject.exposure:
            template = (
                "Peak {drugs} dose {period}: {dose}" if kind == "peak" else "Average {drugs} dose {period}: {dose}"
            )
            period = phrases.period_text(subject.exposure, window)
            return tr(template, drugs=drugs.label, period=period, dose=_dose_text(subject, drugs, marks))
        case nodes.DaysAtDose(dose, operator, threshold) if subject.exposure:
            return tr(
                "Days with {kind} {drugs} dose {threshold} {period}: {count}",
                kind=tr("a peak") if dose.kind == "peak" else tr("an average"),
                drugs=dose.drugs.label,
                threshold=f"{_SIGNS.get(operator, operator)} {with_unit(threshold.text, threshold.unit.name)}",
                period=phrases.period_text(subject.exposure, dose.window),
                count=_shown(value),
            )
    return f"{arithmetic_text(subject)} = {_shown(value, marks)}"


def _dose_text(dose: Amount, drugs: nodes.Drugs, marks: list[Number]) -> str:
    assert dose.value is not None and dose.exposure is not None
    rows = bracketed(*(phrases.row_text(row, with_dose=True) for row in dose.exposure.rows))
    if dose.value.low == 0 and dose.value.high in (0, inf):
        return (tr("none") if dose.value.high == 0 else tr("unknown")) + rows
    is_converted = any(row.name != drugs.reference for row in dose.exposure.rows)
    template = "{dose} mg a day as {reference}" if is_converted else "{dose} mg a day"
    return tr(template, dose=_shown(dose.value, marks), reference=drugs.reference) + rows


def _derived_text(amount: Amount, marks: Sequence[Number] = ()) -> str:
    assert isinstance(amount.node, nodes.Derived)
    formula = amount.node.formula
    inputs = ", ".join(dict.fromkeys(_inputs(amount)))
    value = with_unit(_shown(amount.value, marks), formula.unit)
    return f"{tr(formula.label)} {value} ({formula.method}: {inputs})"


def _inputs(amount: Amount) -> Iterator[str]:
    if isinstance(amount.node, nodes.Age):
        yield tr("age {years}", years=_shown(amount.value))
    elif isinstance(amount.node, nodes.Measured | nodes.Either | nodes.Score):
        yield from (f"{in_sentence(e.fact.label)} {in_sentence(phrases.value_text(e))}" for e in amount.entries)
    else:
        for part in amount.parts:
            yield from _inputs(part)


def _limit_name(node: nodes.LabLimit) -> str:
    return tr("ULN") if node.side == "high" else tr("LLN")


def _limit_text(limit: Amount, subject: Amount, as_of: date) -> str:
    if isinstance(limit.node, nodes.Constant):
        return with_unit(limit.node.text, limit.node.unit.name)
    units = [leaf.node.unit for leaf in _leaves(limit) if isinstance(leaf.node, nodes.Constant) and leaf.node.unit.name]
    unit = subject.entries[0].unit if isinstance(subject.node, nodes.Measured) else units[0] if units else NO_UNIT
    marks = subject.value[:2] if subject.value else ()
    return f"{arithmetic_text(limit, by_name=True)} = {_shown(limit.value, marks, unit)}"


def arithmetic_text(amount: Amount, *, by_name: bool = False) -> str:
    """An expression with its numbers filled in."""
    node = amount.node
    match node:
        case nodes.Constant():
            return with_unit(node.text, node.unit.name)
        case nodes.LabLimit():
            return _limit_name(node)
        case nodes.Root():
            return f"√({arithmetic_text(amount.parts[0], by_name=by_name)})"
        case nodes.Derived() if by_name:
            return in_sentence(_derived_text(amount))
        case nodes.Measured() if by_name:
            return next(_inputs(amount))
        case nodes.Arithmetic(_, operator):
            left, right = (arithmetic_text(part, by_name=by_name) for part in amount.parts)
            inner = [part.node.operator if isinstance(part.node, nodes.Arithmetic) else "" for part in amount.parts]
            left = f"({left})" if inner[0] in ("+", "-") and operator in "*/" else left
            right = f"({right})" if inner[1] and operator != "+" else right
            return f"{left} {_SIGNS.get(operator, operator)} {right}"
    assert amount.value is not None
    # More decimals than elsewhere, so that a reader who redoes the sum gets the same answer.
    return show_number(amount.value.low, decimals=4) if amount.value.is_exact else f"({_shown(amount.value)})"


def formula_workings(finding: Finding) -> Iterator[str]:
    """Each formula behind a finding, in full."""
    marks = [bound for amount in finding.amounts[1:] if amount.value for bound in amount.value[:2]]
    for leaf in (leaf for amount in finding.amounts for leaf in _leaves(amount)):
        if isinstance(leaf.node, nodes.Derived) and leaf.value:
            yield f"{_derived_text(leaf, marks)}: {arithmetic_text(leaf.parts[0])}."
