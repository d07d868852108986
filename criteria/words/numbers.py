"""Comparisons of numbers, with their arithmetic."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from math import inf

from criteria.catalog.units import NO_UNIT, Unit
from criteria.rules import nodes
from criteria.rules.outcomes import Amount, Finding
from criteria.translation import tr
from criteria.values.figures import show_number, show_range
from criteria.values.ranges import Number, Range
from criteria.values.truth import FALSE, TRUE
from criteria.words import phrases
from criteria.words.phrases import bracketed, capitalized, in_sentence, with_unit

_RELATIONS = {
    "<=": ("within the limit of {limit}", "above the limit of {limit}"),
    ">=": ("reaching the minimum of {limit}", "below the minimum of {limit}"),
    "<": ("below {limit}", "not below {limit}"),
    ">": ("above {limit}", "not above {limit}"),
    "=": ("equal to {limit}", "not equal to {limit}"),
}
_UNDECIDED = "which could be either side of {limit}"
_SIGNS = {"*": "×", "-": "−", "<=": "≤", ">=": "≥"}


def comparison_clauses(finding: Finding, as_of: date) -> tuple[str, str]:
    """The number with its basis, and how it stands to its limit, if that is known."""
    test, (subject, *limits) = finding.test, finding.amounts
    assert type(test) is nodes.Comparison
    marks: tuple[Number, ...] = ()
    for limit in limits:
        marks += limit.value[:2] if limit.value else ()
    if type(subject.node) is nodes.Measured:
        stated = capitalized(_measured_text(subject, limits[0], marks, as_of))
    else:
        stated = capitalized(_worked_out_text(subject, marks, as_of))
    if len(marks) < 2 * len(limits):
        return stated, ""
    truths = finding.bound_truths
    if len(limits) == 2 and finding.truth is TRUE:
        low, high = (_limit_text(limit, subject) for limit in limits)
        return stated, tr("within {low} to {high}", low=low, high=high)
    index = truths.index(finding.truth) if finding.truth in truths else 0
    holds, fails = _RELATIONS[test.bounds[index][0]]
    template = holds if truths[index] is TRUE else fails if truths[index] is FALSE else _UNDECIDED
    return stated, tr(template, limit=_limit_text(limits[index], subject))


def _shown(value: Range | None, marks: Sequence[Number] = (), unit: Unit = NO_UNIT) -> str:
    assert value is not None
    return with_unit(show_range(value, marks, per=unit.factor), unit.name)


def _leaves(amount: Amount) -> list[Amount]:
    if type(amount.node) is nodes.Arithmetic:
        return _leaves(amount.parts[0]) + _leaves(amount.parts[1])
    return [amount]


def _measured_text(subject: Amount, limit: Amount, marks: Sequence[Number], as_of: date) -> str:
    """The value as reported, then as the limit has it: in the limit's unit, or as a multiple of the lab's."""
    entry, value, equal = subject.entries[0], subject.value, ""
    assert value is not None
    for leaf in _leaves(limit):
        node = leaf.node
        if type(node) is nodes.LabLimit and leaf.value and leaf.value.low:
            equal = f" = {show_range(value, marks, per=leaf.value.low)} × {_limit_name(node)}"
        elif type(node) is nodes.Constant and node.unit.name and node.unit.factor != entry.unit.factor:
            equal = f" = {_shown(value, marks, node.unit)}"
    return f"{entry.fact.label}: {phrases.value_text(entry)}{equal}{phrases.when_in_brackets(entry, as_of)}"


def _worked_out_text(subject: Amount, marks: Sequence[Number], as_of: date) -> str:
    node, value = subject.node, subject.value
    assert value is not None
    match node:
        case nodes.Age():
            name = tr("Age at {day}", day=phrases.day_value_text(subject.on)) if subject.on else tr("Age")
            return f"{name}: {_shown(value)}"
        case nodes.Score(fact, without):
            name = tr("{score} without {items}", score=fact.label, items=phrases.items_text(fact, without))
            when = phrases.when_in_brackets(subject.entries[0], as_of)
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
                count=_shown(value) + (_rows_text(subject) if value.high else ""),
            )
    return f"{arithmetic_text(subject)} = {_shown(value, marks)}"


def _rows_text(amount: Amount) -> str:
    return (
        bracketed(*(phrases.row_text(row, with_dose=True) for row in amount.exposure.rows)) if amount.exposure else ""
    )


def _dose_text(dose: Amount, drugs: nodes.Drugs, marks: Sequence[Number]) -> str:
    assert dose.value is not None and dose.exposure is not None
    rows = _rows_text(dose)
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


def _limit_text(limit: Amount, subject: Amount) -> str:
    if type(limit.node) is nodes.Constant:
        return with_unit(limit.node.text, limit.node.unit.name)
    if type(subject.node) is nodes.Measured:
        unit = subject.entries[0].unit
    else:
        units = (leaf.node.unit for leaf in _leaves(limit) if isinstance(leaf.node, nodes.Constant))
        unit = next((unit for unit in units if unit.name), NO_UNIT)
    marks = subject.value[:2] if subject.value else ()
    written = _as_written(limit.node) or arithmetic_text(limit, by_name=True)
    return f"{written} = {_shown(limit.value, marks, unit)}"


@lru_cache(maxsize=1024)
def _as_written(node: nodes.Number) -> str:
    """The text of a limit such as 3 × ULN, which reads the same for everyone; empty for any other."""

    def blank(node: nodes.Number) -> Amount:
        return Amount(node, None, parts=(blank(node.left), blank(node.right)) if type(node) is nodes.Arithmetic else ())

    is_fixed = all(type(part) in (nodes.Constant, nodes.LabLimit, nodes.Arithmetic) for part in nodes.walk(node))
    return arithmetic_text(blank(node)) if is_fixed else ""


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
            left = arithmetic_text(amount.parts[0], by_name=by_name)
            right = arithmetic_text(amount.parts[1], by_name=by_name)
            if isinstance(node.left, nodes.Arithmetic) and node.left.operator in "+-" and operator in "*/":
                left = f"({left})"
            if isinstance(node.right, nodes.Arithmetic) and operator != "+":
                right = f"({right})"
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
