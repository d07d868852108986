"""Sentences for comparisons of numbers, with enough of their arithmetic that a reader can redo it.

A figure is rounded only for showing. `marks` are the numbers that it is being compared with: it is given as many
decimals as it takes not to land on one of them or beyond it, so that a sentence never seems to contradict its result.
"""

from collections.abc import Iterator, Sequence
from datetime import date
from math import inf

from criteria.base.figures import show_number, worded_range
from criteria.base.messages import Message, MessageValue, capitalized, data_text, in_sentence, joined, msg, verbatim
from criteria.base.ranges import Exact, Range
from criteria.base.truth import TRUE, all_of, is_decided
from criteria.catalog.units import NO_UNIT
from criteria.evaluation.findings import Amount, Finding
from criteria.language import nodes
from criteria.wording import phrases
from criteria.wording.phrases import NOTHING, labelled, named, with_details, with_unit

_SIGNS = {"*": "×", "-": "−", "<=": "≤", ">=": "≥"}


def measurement(finding: Finding, as_of: date) -> Message:
    """The number that a comparison is about, with its name and its basis: "ALT: 118 U/L = 2.95 × ULN (9 June)"."""
    subject, marks = finding.amounts[0], _marks(finding.amounts[1:])
    node, value = subject.node, subject.value
    assert value is not None
    match node:
        case nodes.Measured(fact):
            name, figure = data_text(fact.label), _result_text(subject, finding.amounts[1], marks)
            shown = with_details(figure, phrases.date_if_telling(subject.entries[0], as_of))
        case nodes.Age():
            name = msg("Age at {day}", day=phrases.day_value_text(subject.on)) if subject.on else msg("Age")
            shown = _figure(value)
        case nodes.Score(fact, without):
            name = data_text(fact.label)
            if without:
                name = msg("{score} without {items}", score=name, items=phrases.items_text(fact, without))
            shown = with_details(_figure(value), phrases.date_if_telling(subject.entries[0], as_of))
        case nodes.Dose() | nodes.DaysAtDose():
            name, shown = _dose_name(subject), _dose_text(subject, marks)
        case nodes.Derived():
            return capitalized(_derived_text(subject, marks))
        case _:
            return capitalized(joined("space", (_arithmetic_text(subject), "=", _figure(value, marks))))
    return labelled(capitalized(name), shown)


def comparison_sentence(finding: Finding, value: Message | None) -> Message:
    """How the number stands to its limit. `value` is its `measurement`, or None if the sentence before gave that."""
    test, (subject, *limits), truth = finding.test, finding.amounts, all_of(finding.bound_truths)
    assert isinstance(test, nodes.Comparison)
    if any(limit.value is None for limit in limits):
        return msg("{value}.", value=value) if value else NOTHING
    if len(limits) == 2 and truth is TRUE:
        low, high = (_limit_text(limit, subject) for limit in limits)
        if value is None:
            return msg("It is within {low} to {high}.", low=low, high=high)
        return msg("{value}, within {low} to {high}.", value=value, low=low, high=high)
    deciding = finding.bound_truths.index(truth)
    operator, limit = test.bounds[deciding][0], _limit_text(limits[deciding], subject)
    if not is_decided(truth):
        if value is None:
            return msg("It could be either side of {limit}.", limit=limit)
        return msg("{value}, which could be either side of {limit}.", value=value, limit=limit)
    if value is None:
        return {
            ("<=", True): msg("It is within the limit of {limit}.", limit=limit),
            ("<=", False): msg("It is above the limit of {limit}.", limit=limit),
            (">=", True): msg("It reaches the minimum of {limit}.", limit=limit),
            (">=", False): msg("It is below the minimum of {limit}.", limit=limit),
            ("<", True): msg("It is below {limit}.", limit=limit),
            ("<", False): msg("It is not below {limit}.", limit=limit),
            (">", True): msg("It is above {limit}.", limit=limit),
            (">", False): msg("It is not above {limit}.", limit=limit),
            ("=", True): msg("It is equal to {limit}.", limit=limit),
            ("=", False): msg("It is not equal to {limit}.", limit=limit),
        }[operator, truth is TRUE]
    return {
        # Translators: in these sentences the value is a name and a figure, as in "ALT: 118 U/L (09-Jun-2026)".
        ("<=", True): msg("{value}, within the limit of {limit}.", value=value, limit=limit),
        ("<=", False): msg("{value}, above the limit of {limit}.", value=value, limit=limit),
        (">=", True): msg("{value}, reaching the minimum of {limit}.", value=value, limit=limit),
        (">=", False): msg("{value}, below the minimum of {limit}.", value=value, limit=limit),
        ("<", True): msg("{value}, below {limit}.", value=value, limit=limit),
        ("<", False): msg("{value}, not below {limit}.", value=value, limit=limit),
        (">", True): msg("{value}, above {limit}.", value=value, limit=limit),
        (">", False): msg("{value}, not above {limit}.", value=value, limit=limit),
        ("=", True): msg("{value}, equal to {limit}.", value=value, limit=limit),
        ("=", False): msg("{value}, not equal to {limit}.", value=value, limit=limit),
    }[operator, truth is TRUE]


def formula_workings(finding: Finding) -> Iterator[Message]:
    """Each formula behind a finding, with its numbers filled in."""
    for leaf in (leaf for amount in finding.amounts for leaf in _leaves(amount)):
        if isinstance(leaf.node, nodes.Derived) and leaf.value:
            result = _derived_text(leaf, _marks(finding.amounts[1:]))
            yield msg("{result}: {arithmetic}.", result=result, arithmetic=_arithmetic_text(leaf.parts[0]))


def _marks(amounts: Sequence[Amount]) -> list[Exact]:
    return [end for amount in amounts if amount.value for end in (amount.value.low, amount.value.high)]


def _leaves(amount: Amount) -> list[Amount]:
    if isinstance(amount.node, nodes.Arithmetic):
        return _leaves(amount.parts[0]) + _leaves(amount.parts[1])
    return [amount]


def _figure(value: Range | None, marks: Sequence[Exact] = (), unit: str = "", per: Exact = 1) -> Message:
    assert value is not None
    figure = worded_range(value, marks, per=per)
    if isinstance(figure, str):
        return verbatim(with_unit(figure, unit))
    return msg("{figure}%", figure=figure) if unit == "%" else joined("space", (figure, unit))


def _result_text(subject: Amount, limit: Amount, marks: Sequence[Exact]) -> Message:
    """A result as reported, and again as its limit has it: in the limit's unit, or as a multiple of a lab's limit."""
    entry = subject.entries[0]
    converted: list[MessageValue] = []
    for leaf in _leaves(limit):
        node = leaf.node
        if isinstance(node, nodes.LabLimit) and leaf.value and leaf.value.low:
            converted = ["=", _figure(subject.value, marks, per=leaf.value.low), "×", _arithmetic_text(leaf)]
        elif isinstance(node, nodes.Constant) and node.unit.name and node.unit.factor != entry.unit.factor:
            converted = ["=", _figure(subject.value, marks, node.unit.name, node.unit.factor)]
    return joined("space", (with_unit(entry.text, entry.unit.name), *converted))


def _dose_name(amount: Amount) -> Message:
    node = amount.node
    assert isinstance(node, nodes.Dose | nodes.DaysAtDose) and amount.exposure
    dose = node if isinstance(node, nodes.Dose) else node.dose
    values = {"drugs": dose.drugs.label, "period": phrases.period_text(amount.exposure, dose.window)}
    if isinstance(node, nodes.Dose):
        if dose.kind == "peak":
            return msg("Peak {drugs} dose {period}", **values)
        if dose.kind == "given":
            return msg("Highest {drugs} dose given {period}", **values)
        return msg("Average {drugs} dose {period}", **values)
    limit = f"{_SIGNS.get(node.operator, node.operator)} {with_unit(node.threshold.text, node.threshold.unit.name)}"
    if dose.kind == "peak":
        # Translators: the limit comes with its sign, as in "≥ 20 mg".
        return msg("Days with a peak {drugs} dose {limit} {period}", limit=limit, **values)
    if dose.kind == "given":
        return msg("Days with a given {drugs} dose {limit} {period}", limit=limit, **values)
    return msg("Days with an average {drugs} dose {limit} {period}", limit=limit, **values)


def _dose_text(amount: Amount, marks: Sequence[Exact]) -> Message:
    """A daily dose or a count of days, with the rows of the medication list that add up to it."""
    node, value, exposure = amount.node, amount.value, amount.exposure
    assert value is not None and exposure is not None
    rows = [phrases.row_text(row, with_dose=True) for row in exposure.rows]
    if not isinstance(node, nodes.Dose):
        return with_details(_figure(value), *rows) if value.high else _figure(value)
    if value.low == 0 and value.high in (0, inf):
        return with_details(msg("none") if value.high == 0 else msg("unknown"), *rows)
    dose, reference = _figure(value, marks), node.drugs.reference
    if any(row.name != reference for row in exposure.rows):
        # Translators: the doses of related drugs are converted to one of them, as in "20 mg a day as prednisone".
        return with_details(msg("{dose} mg a day as {drug}", dose=dose, drug=data_text(reference)), *rows)
    return with_details(msg("{dose} mg a day", dose=dose), *rows)


def _derived_text(amount: Amount, marks: Sequence[Exact] = ()) -> Message:
    """As in "Body surface 1.99 m² (Mosteller: height 180 cm, weight 79 kg)"."""
    assert isinstance(amount.node, nodes.Derived)
    formula = amount.node.formula
    result = named(data_text(formula.label), _figure(amount.value, marks, formula.unit))
    return with_details(result, labelled(data_text(formula.method), joined("comma", dict.fromkeys(_inputs(amount)))))


def _inputs(amount: Amount) -> Iterator[Message]:
    if isinstance(amount.node, nodes.Age):
        yield msg("age {years}", years=_figure(amount.value))
    elif isinstance(amount.node, nodes.Measured | nodes.Either | nodes.Score):
        yield from (named(phrases.fact_name(e.fact), in_sentence(phrases.value_text(e))) for e in amount.entries)
    else:
        for part in amount.parts:
            yield from _inputs(part)


def _limit_text(limit: Amount, subject: Amount) -> Message:
    """As the rule has it. If it had to be worked out, also what it came to, in the unit of the result."""
    written = _arithmetic_text(limit, by_name=True)
    if isinstance(limit.node, nodes.Constant):
        return written
    units = (leaf.node.unit for leaf in _leaves(limit) if isinstance(leaf.node, nodes.Constant))
    is_result = isinstance(subject.node, nodes.Measured)
    unit = subject.entries[0].unit if is_result else next((each for each in units if each.name), NO_UNIT)
    return joined("space", (written, "=", _figure(limit.value, _marks([subject]), unit.name, unit.factor)))


def _arithmetic_text(amount: Amount, *, by_name: bool = False) -> Message:
    """An expression with its numbers filled in. With `by_name`, results and formulas also say what they are."""
    match node := amount.node:
        case nodes.Constant(_, text, unit):
            return verbatim(with_unit(text, unit.name))
        case nodes.LabLimit(_, side):
            # Translators: the upper and lower limits of normal, which a laboratory prints beside a result.
            return msg("ULN") if side == "high" else msg("LLN")
        case nodes.Call(function):
            argument = _arithmetic_text(amount.parts[0], by_name=by_name)
            return msg("{function}({argument})", function=function.symbol, argument=argument)
        case nodes.Derived() if by_name:
            return in_sentence(_derived_text(amount))
        case nodes.Measured() if by_name:
            return next(_inputs(amount))
        case nodes.Arithmetic(_, operator):
            left, right = (_arithmetic_text(part, by_name=by_name) for part in amount.parts)
            return phrases.operation(node, left, _SIGNS.get(operator, operator), right)
    assert amount.value is not None
    if amount.value.is_exact:
        # More decimals than elsewhere, so that a reader who redoes the sum gets the same answer.
        return verbatim(show_number(amount.value.low, decimals=4))
    return msg("({expression})", expression=_figure(amount.value))
