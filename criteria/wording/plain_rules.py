"""Rules in plain English, for the investigator who checks them against the approved protocol.

The words come from the typed rule that the evaluator runs, with its terms written out, so the two cannot disagree.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from criteria.base.figures import show_number
from criteria.base.messages import either_of, in_sentence, listed, tr
from criteria.base.statuses import CHECKPOINTS, Status, milestone_label
from criteria.language import nodes
from criteria.protocols.protocol import Criterion, Protocol
from criteria.wording.phrases import day_name, duration_text, items_text, with_unit

# The numbers, dates and windows of a rule in plain English.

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
            return str(in_sentence(fact.label)) + tr(" in {unit}", unit=unit.name) * (unit != fact.units.first)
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
        return str(in_sentence(node.fact.label)) + tr(" in {unit}", unit=node.unit.name)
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


# Rules in plain English, for the investigator who checks them against the approved protocol.


class Clause(NamedTuple):
    text: str
    parts: tuple["Clause", ...] = ()


class OutlineLine(NamedTuple):
    depth: int
    text: str


def reading(criterion: Criterion, protocol: Protocol) -> list[OutlineLine]:
    """All that decides the criterion, as an outline."""
    lines: list[OutlineLine] = []
    leads = {
        "applies_when": tr("Applies only when"),
        "passes_when": tr("Passes when"),
        "review_when": tr("Even then, it goes to the investigator when"),
    }
    for key, lead in leads.items():
        if getattr(criterion.variants[0], key):
            ways = [(variant.readings, clause_of(getattr(variant, key))) for variant in criterion.variants]
            first, *rest = _outline(_merged(ways, protocol), 0)
            lines += [OutlineLine(0, f"{lead} {first.text}" + ("" if rest else ".")), *rest]
    return lines + [OutlineLine(0, text) for text in (*_consequence(criterion), *_own_windows(criterion, protocol))]


def reading_text(criterion: Criterion, protocol: Protocol) -> str:
    return "\n".join("  " * depth + "• " * bool(depth) + text for depth, text in reading(criterion, protocol))


def _outline(clause: Clause, depth: int) -> Iterator[OutlineLine]:
    yield OutlineLine(depth, clause.text + ":" * bool(clause.parts))
    for part in clause.parts:
        yield from _outline(part, depth + 1)


def _consequence(criterion: Criterion) -> Iterator[str]:
    if criterion.washout:
        milestone = milestone_label(criterion.washout).lower()
        yield tr("Otherwise {milestone} waits until this washout is clear.", milestone=milestone)
    elif criterion.otherwise is Status.REVIEW:
        yield tr("Otherwise the investigator decides.")
    elif criterion.otherwise is Status.MISSING:
        yield tr("Until then it is missing; it never fails.")


def _own_windows(criterion: Criterion, protocol: Protocol) -> Iterator[str]:
    # Stored judgments hash this text, so it goes by the file's own lists.
    checkpoints = [name for name in CHECKPOINTS if criterion.code in protocol.listed.get(name, ())]
    for fact in criterion.facts:
        places: dict[str, list[str]] = {}
        for name in checkpoints:
            if own := protocol.own_window(fact.key, name):
                template = "{fact} counts only if dated {window}" + ", and still current" * own.and_current
                text = tr(template, fact=fact.label, window=window_text(own.window))
                places.setdefault(text, []).append(milestone_label(name).lower())
        for text, names in places.items():
            yield f"{text}." if len(names) == len(checkpoints) else tr("At {at}: {text}.", at=listed(names), text=text)


_Way = tuple[tuple[tuple[str, str], ...], Clause]


def _merged(ways: Sequence[_Way], protocol: Protocol) -> Clause:
    """One clause for every reading, which splits only where the readings differ."""
    clauses = list(dict.fromkeys(clause for _, clause in ways))
    if len(clauses) == 1:
        return clauses[0]
    if len({(clause.text, len(clause.parts)) for clause in clauses}) == 1:
        columns = range(len(clauses[0].parts))
        parts = (_merged([(readings, clause.parts[n]) for readings, clause in ways], protocol) for n in columns)
        return Clause(clauses[0].text, tuple(parts))
    name = next(name for name, _ in ways[0][0] if _matters(name, ways))
    ambiguity, options = protocol.ambiguities[name], []
    for key, each in ambiguity.readings.items():
        clause = _merged([way for way in ways if (name, key) in way[0]], protocol)
        options.append(Clause(tr("read as “{reading}”: {text}", reading=each.label, text=clause.text), clause.parts))
    return Clause(tr("the reading in force holds ({question})", question=ambiguity.question), tuple(options))


def _matters(name: str, ways: Sequence[_Way]) -> bool:
    seen: dict[tuple[tuple[str, str], ...], Clause] = {}
    return any(
        seen.setdefault(tuple(pair for pair in readings if pair[0] != name), clause) != clause
        for readings, clause in ways
    )


def clause_of(test: nodes.Test, holds: bool = True) -> Clause:
    """With `holds` false, the clause says the opposite: `not` is pushed inward, where it reads more easily."""
    match test:
        case nodes.Not(part):
            return clause_of(part, not holds)
        case nodes.AllOf(parts) | nodes.AnyOf(parts):
            needs_all = isinstance(test, nodes.AllOf) == holds
            text = tr("all of these hold") if needs_all else tr("at least one of these holds")
            clauses = (clause_of(part, holds) for part in parts)
            return Clause(text, tuple(c for each in clauses for c in (each.parts if each.text == text else (each,))))
        case nodes.Term(label, part):
            meaning = clause_of(part, holds)
            template = "{term}, meaning that {meaning}" if holds else "not {term}, meaning that {meaning}"
            return Clause(tr(template, term=f"“{label}”", meaning=meaning.text), meaning.parts)
        case nodes.DrugTest():
            return Clause(_drug_text(test, holds))
    return Clause(_fact_text(test, holds))


def clause_in_one_line(test: nodes.Test) -> str:
    def joined(clause: Clause) -> str:
        return f"{clause.text} ({'; '.join(map(joined, clause.parts))})" if clause.parts else clause.text

    return joined(clause_of(test))


def _fact_text(test: nodes.Test, holds: bool) -> str:
    match test:
        case nodes.Always():
            return tr("nothing more is required") if holds else tr("the impossible holds")
        case nodes.Comparison():
            return comparison_text(test, holds, clause_in_one_line)
        case nodes.DateComparison():
            return date_comparison_text(test, holds)
        case nodes.Is(fact) if fact.type == "yes_no":
            return tr("“{question}” is answered yes" if holds else "“{question}” is answered no", question=fact.label)
        case nodes.Is(fact) if fact.type == "positive_negative":
            return tr("{fact} is positive" if holds else "{fact} is negative", fact=in_sentence(fact.label))
        case nodes.Is(fact, value):
            template = "{fact} is “{choice}”" if holds else "{fact} is not “{choice}”"
            return tr(template, fact=in_sentence(fact.label), choice=fact.choices[value])
        case nodes.NegativeIfTested(fact):
            template = "{fact} is negative, or was not tested" if holds else "{fact} was tested and is positive"
            return tr(template, fact=in_sentence(fact.label))
        case nodes.Recorded(fact):
            template = "{fact} is on record" if holds else "{fact} is not on record"
            return tr(template, fact=in_sentence(fact.label))
        case nodes.HasItem(fact, items, only_if_shown):
            template = "{score} has a score for {items}" if holds else "{score} has no score for {items}"
            labels = str(either_of([str(in_sentence(tr(fact.items[item].label))) for item in items]))
            template += " (among the items answered)" * only_if_shown
            return tr(template, score=in_sentence(fact.label), items=labels)
    assert isinstance(test, nodes.AnyResult)
    template = "in some result dated {window}, {test}" if holds else "there is no result dated {window} in which {test}"
    return tr(
        template, window=window_text(test.window), test=comparison_text(test.comparison, True, clause_in_one_line)
    )


def _drug_text(test: nodes.DrugTest, holds: bool) -> str:
    values = {"drugs": test.drugs.label, "window": window_text(test.window)}
    match test:
        case nodes.AnyDrug(exempt_after_half_lives=half_lives):
            text = tr("some {drugs} is taken {window}" if holds else "no {drugs} is taken {window}", **values)
            if half_lives is None:
                return text
            template = "{text}, apart from any that was ineffective and stopped at least {count} half-lives earlier"
            return tr(template, text=text, count=show_number(half_lives))
        case nodes.EveryDay():
            template = "some {drugs} is taken on every day {window}" if holds else "some day {window} has no {drugs}"
            return tr(template, **values)
        case nodes.SameDose(kind=kind):
            template = "{dose} is the same on every day {window}" if holds else "{dose} changes {window}"
            dose = tr(
                "the peak daily dose of {drugs}" if kind == "peak" else "the average daily dose of {drugs}", **values
            )
            return tr(template, dose=dose, **values)
    template = "no {drugs} is started or stopped {window}" if holds else "some {drugs} is started or stopped {window}"
    return tr(template, **values)
