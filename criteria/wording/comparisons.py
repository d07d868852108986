"""Comparisons of numbers, with their arithmetic."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache
from math import inf
from typing import NamedTuple

from criteria.base.figures import is_round, show_number, show_range
from criteria.base.messages import capitalized, in_sentence, tr
from criteria.base.ranges import Exact, Range
from criteria.base.truth import FALSE, TRUE, Truth, all_of
from criteria.catalog.units import NO_UNIT, Unit
from criteria.evaluation.findings import Amount, Finding
from criteria.language import nodes
from criteria.wording import phrases
from criteria.wording.phrases import bracketed, with_unit

_RELATIONS = {
    "<=": ("within the limit of {limit}", "above the limit of {limit}"),
    ">=": ("reaching the minimum of {limit}", "below the minimum of {limit}"),
    "<": ("below {limit}", "not below {limit}"),
    ">": ("above {limit}", "not above {limit}"),
    "=": ("equal to {limit}", "not equal to {limit}"),
}
_UNDECIDED = "which could be either side of {limit}"
_SIGNS = {"*": "×", "-": "−", "<=": "≤", ">=": "≥"}


class _Wording(NamedTuple):
    """All of a comparison's words that do not depend on the patient's own number."""

    heading: str
    unit_name: str
    marks: tuple[Exact, ...]  # no figure may be rounded onto or across these
    per: Exact  # A result is also shown as the limit has it: in the limit's unit, or as a multiple of the lab's.
    per_name: str | None
    relation: str | None  # None if it depends on the subject, beside which a limit may need more decimals


def comparison_clauses(finding: Finding, as_of: date) -> tuple[str, str]:
    """The number with its basis, and how it stands to its limit, if that is known."""
    subject, limits = finding.amounts[0], finding.amounts[1:]
    assert subject.value is not None
    entry = subject.entries[0] if type(subject.node) is nodes.Measured else None
    unit = entry.unit if entry else None
    heading, unit_name, marks, per, per_name, relation = _wording(finding.test, limits, finding.bound_truths, unit)
    if relation is None:
        relation = _relation(finding.test, limits, finding.bound_truths, unit, subject.value[:2])
    if entry is None:
        return str(capitalized(_worked_out_text(subject, marks, as_of))), relation
    equal = "" if per_name is None else f" = {show_range(subject.value, marks, per=per)}{per_name}"
    return f"{heading}{entry.text}{unit_name}{equal}{phrases.when_in_brackets(entry, as_of)}", relation


@lru_cache(maxsize=512)
def _wording(test: nodes.Test, limits: tuple[Amount, ...], truths: tuple[Truth, ...], unit: Unit | None) -> _Wording:
    """Constants and a laboratory's limits are the same objects for every patient. `unit` is that of a result."""
    marks = tuple(bound for limit in limits if limit.value for bound in limit.value[:2])
    per: Exact = 1
    per_name = None
    for leaf in _leaves(limits[0]) if unit else ():
        node = leaf.node
        if type(node) is nodes.LabLimit and leaf.value and leaf.value.low:
            per, per_name = leaf.value.low, f" × {_limit_name(node)}"
        elif type(node) is nodes.Constant and node.unit.name and unit and node.unit.factor != unit.factor:
            per, per_name = node.unit.factor, with_unit("", node.unit.name)
    relation = "" if len(marks) < 2 * len(limits) else None
    if relation is None and all(_needs_no_rounding(limit, _unit_of(limit, unit)) for limit in limits):
        relation = _relation(test, limits, truths, unit, ())
    assert type(test) is nodes.Comparison
    heading = str(capitalized(f"{test.subject.fact.label}: ")) if type(test.subject) is nodes.Measured else ""
    return _Wording(heading, with_unit("", unit.name) if unit else "", marks, per, per_name, relation)


def _needs_no_rounding(limit: Amount, unit: Unit) -> bool:
    if type(limit.node) is nodes.Constant:
        return True
    return limit.value is not None and limit.value.is_exact and is_round(limit.value.low, per=unit.factor)


def _relation(
    test: nodes.Test, limits: tuple[Amount, ...], truths: tuple[Truth, ...], unit: Unit | None, marks: Sequence[Exact]
) -> str:
    assert type(test) is nodes.Comparison
    truth = all_of(truths)
    if len(limits) == 2 and truth is TRUE:
        low, high = (_limit_text(limit, unit, marks) for limit in limits)
        return tr("within {low} to {high}", low=low, high=high)
    index = truths.index(truth)
    holds, fails = _RELATIONS[test.bounds[index][0]]
    template = holds if truth is TRUE else fails if truth is FALSE else _UNDECIDED
    return tr(template, limit=_limit_text(limits[index], unit, marks))


def _shown(value: Range | None, marks: Sequence[Exact] = (), unit: Unit = NO_UNIT) -> str:
    assert value is not None
    return with_unit(show_range(value, marks, per=unit.factor), unit.name)


def _leaves(amount: Amount) -> list[Amount]:
    if type(amount.node) is nodes.Arithmetic:
        return _leaves(amount.parts[0]) + _leaves(amount.parts[1])
    return [amount]


def _worked_out_text(subject: Amount, marks: Sequence[Exact], as_of: date) -> str:
    node, value = subject.node, subject.value
    assert value is not None
    match node:
        case nodes.Age():
            name = tr("Age at {day}", day=phrases.day_value_text(subject.on)) if subject.on else tr("Age")
            return f"{name}: {show_range(value)}"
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


def _dose_text(dose: Amount, drugs: nodes.Drugs, marks: Sequence[Exact]) -> str:
    assert dose.value is not None and dose.exposure is not None
    rows = _rows_text(dose)
    if dose.value.low == 0 and dose.value.high in (0, inf):
        return (tr("none") if dose.value.high == 0 else tr("unknown")) + rows
    is_converted = any(row.name != drugs.reference for row in dose.exposure.rows)
    template = "{dose} mg a day as {reference}" if is_converted else "{dose} mg a day"
    return tr(template, dose=_shown(dose.value, marks), reference=drugs.reference) + rows


def _derived_text(amount: Amount, marks: Sequence[Exact] = ()) -> str:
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


def _limit_text(limit: Amount, unit: Unit | None, marks: Sequence[Exact]) -> str:
    if type(limit.node) is nodes.Constant:
        return with_unit(limit.node.text, limit.node.unit.name)
    written = _as_written(limit.node) or arithmetic_text(limit, by_name=True)
    return f"{written} = {_shown(limit.value, marks, _unit_of(limit, unit))}"


def _unit_of(limit: Amount, of_result: Unit | None) -> Unit:
    units = (leaf.node.unit for leaf in _leaves(limit) if isinstance(leaf.node, nodes.Constant))
    return of_result or next((unit for unit in units if unit.name), NO_UNIT)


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
            return str(in_sentence(_derived_text(amount)))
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
