"""The numbers, dates and windows of a rule in plain English."""

from collections.abc import Callable

from criteria.base.messages import tr
from criteria.language import nodes
from criteria.wording.phrases import day_name, duration_text, in_sentence, items_text, with_unit

Condition = Callable[[nodes.Test], str]

_OPPOSITES = {"<=": ">", "<": ">=", ">=": "<", ">": "<=", "=": "≠"}
_MIRRORED = {"<=": ">=", "<": ">", ">=": "<=", ">": "<", "=": "="}
_FOR_NUMBERS = {
    "<=": "at most {limit}",
    "<": "below {limit}",
    ">=": "at least {limit}",
    ">": "above {limit}",
    "=": "exactly {limit}",
    "≠": "not {limit}",
}
_FOR_GAPS = _FOR_NUMBERS | {"<": "less than {limit}", ">": "more than {limit}"}
_FOR_DATES = {
    "<=": "on or before {limit}",
    "<": "before {limit}",
    ">=": "on or after {limit}",
    ">": "after {limit}",
    "=": "on the day of {limit}",
    "≠": "not on the day of {limit}",
}
_SIGNS = {"*": "×", "-": "−", "/": "÷", "+": "+"}


def comparison_text(test: nodes.Comparison, holds: bool, condition: Condition) -> str:
    bounds = [(operator, _number_text(limit, condition)) for operator, limit in test.bounds]
    return _compared(_number_text(test.subject, condition), bounds, holds, _FOR_NUMBERS)


def date_comparison_text(test: nodes.DateComparison, holds: bool) -> str:
    subject, bounds = test.subject, test.bounds
    if subject.shift and len(bounds) == 1 and not bounds[0][1].shift:
        subject, bounds = bounds[0][1], ((_MIRRORED[bounds[0][0]], subject),)
    anchor, shifts = bounds[0][1], [(sign, day.shift) for sign, day in bounds if day.shift]
    directions = {shift.amount < 0 for _, shift in shifts}
    if subject.shift or len(shifts) < len(bounds) or len(directions) > 1 or bounds[-1][1].name != anchor.name:
        return _compared(_day_text(subject), [(sign, _day_text(day)) for sign, day in bounds], holds, _FOR_DATES)
    is_before = directions.pop()
    gaps = [(_MIRRORED[sign] if is_before else sign, duration_text(shift)) for sign, shift in shifts]
    gap = _compared(day_name(subject), gaps, holds, _FOR_GAPS)
    return tr("{gap} before {day}" if is_before else "{gap} after {day}", gap=gap, day=day_name(anchor))


def _compared(subject: str, bounds: list[tuple[str, str]], holds: bool, relations: dict[str, str]) -> str:
    low, *high = (tr(relations[sign if holds else _OPPOSITES[sign]], limit=limit) for sign, limit in bounds)
    if not high:
        return tr("{subject} is {relation}", subject=subject, relation=low)
    template = "{subject} is {low} and {high}" if holds else "{subject} is {low} or {high}"
    return tr(template, subject=subject, low=low, high=high[0])


def _number_text(node: nodes.Number, condition: Condition) -> str:
    match node:
        case nodes.Constant(_, text, unit):
            return with_unit(text, unit.name)
        case nodes.LabLimit(_, side):
            return tr("the upper limit of normal") if side == "high" else tr("the lower limit of normal")
        case nodes.Measured(fact, unit):
            return in_sentence(fact.label) + tr(" in {unit}", unit=unit.name) * (unit != fact.units.first)
        case nodes.Age(milestone=nodes.Day() as milestone):
            return tr("age on the day of {fact}", fact=day_name(milestone))
        case nodes.Age(at=at):
            return tr("age on the day of {fact}", fact=in_sentence(at.label)) if at else tr("age at consent")
        case nodes.Score(fact, without):
            template = "{score} without {items}" if without else "{score}"
            return tr(template, score=in_sentence(fact.label), items=items_text(fact, without))
        case nodes.Derived(formula):
            return f"{in_sentence(tr(formula.label))} ({formula.method}, {formula.unit})"
        case nodes.Root(of):
            return tr("the square root of ({number})", number=_operand_text(of, condition))
        case nodes.Either(when, then, otherwise):
            numbers = {"then": _operand_text(then, condition), "other": _operand_text(otherwise, condition)}
            return tr("({then} if {test}, otherwise {other})", test=condition(when), **numbers)
        case nodes.Dose(_, _, window):
            template = "the {dose} {window}" if _is_one_day(window) else "the {dose}, at its highest {window},"
            return tr(template, dose=_dose_text(node), window=window_text(window))
        case nodes.DaysAtDose(dose, operator, threshold):
            return tr(
                "the number of days {window} on which the {dose} is {relation}",
                window=window_text(dose.window),
                dose=_dose_text(dose),
                relation=tr(_FOR_NUMBERS[operator], limit=_number_text(threshold, condition)),
            )
    assert isinstance(node, nodes.Arithmetic)
    left, right = _operand_text(node.left, condition), _operand_text(node.right, condition)
    if isinstance(node.left, nodes.Arithmetic) and node.left.operator in "+-" and node.operator in "*/":
        left = f"({left})"
    return f"{left} {_SIGNS[node.operator]} " + (f"({right})" if isinstance(node.right, nodes.Arithmetic) else right)


def _operand_text(node: nodes.Number, condition: Condition) -> str:
    """In arithmetic the unit changes the answer, so it is always said."""
    if isinstance(node, nodes.Measured) and len(node.fact.units.units) > 1:
        return in_sentence(node.fact.label) + tr(" in {unit}", unit=node.unit.name)
    return _number_text(node, condition)


def _dose_text(dose: nodes.Dose) -> str:
    template = "{kind} daily dose of {drugs} (as {reference})"
    kind = tr("peak") if dose.kind == "peak" else tr("average")
    return tr(template, kind=kind, drugs=dose.drugs.label, reference=dose.drugs.reference)


def _day_text(day: nodes.Day) -> str:
    if day.shift is None:
        return day_name(day)
    template = "{span} before {day}" if day.shift.amount < 0 else "{span} after {day}"
    return tr(template, span=duration_text(day.shift), day=day_name(day))


def _is_one_day(window: nodes.Window) -> bool:
    first, last = window.first, window.last
    return first is not None and last is not None and (first.name, first.shift) == (last.name, last.shift)


def window_text(window: nodes.Window) -> str:
    first, last = window.first, window.last
    if first is None or last is None:
        end = first or last
        assert end is not None
        return tr("from {day} onward" if first else "on or before {day}", day=_day_text(end))
    if window.after_first:
        template = "later than {first}, up to and including {last}"
    elif _is_one_day(window):
        template = "{first}" if first.shift else "on the day of {first}"
    elif first.name == last.name and first.shift and not last.shift:
        template = "in the {span} before {last}" + " or on that day" * (first.shift.unit != "hours")
    else:
        template = "from {first} to {last} inclusive"
    span = duration_text(first.shift) if first.shift else ""
    return tr(template, first=_day_text(first), last=_day_text(last), span=span)
