"""Rules in plain language, for the investigator who checks them against the approved protocol.

The words come from the typed rule that the evaluator runs, with its terms written out, so the two cannot disagree. Each
test becomes a complete statement, such as "ECOG is at most 1", and `and` and `or` become the levels of an outline.
Functions that take `holds` state the opposite when it is false, because "ECOG is above 1" reads better than any "not".
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from criteria.base.figures import show_number
from criteria.base.messages import Message, data_text, either_of, in_sentence, joined, listed, msg, msgn, verbatim
from criteria.base.statuses import Status
from criteria.language import nodes
from criteria.protocols.protocol import Criterion, Protocol
from criteria.wording import phrases
from criteria.wording.phrases import day_name, duration_text, fact_name, items_text, with_details

_OPPOSITES = {"<=": ">", "<": ">=", ">=": "<", ">": "<=", "=": "≠", "between": "outside"}
_MIRRORED = {"<=": ">=", "<": ">", ">=": "<=", ">": "<", "=": "="}
_SIGNS = {"*": "×", "-": "−", "/": "÷", "+": "+"}
_ALL, _ANY = msg("all of these hold"), msg("at least one of these holds")


class Clause(NamedTuple):
    """A statement. If it is about others, as "all of these hold" is, those are its parts."""

    text: Message
    parts: tuple["Clause", ...] = ()


class OutlineLine(NamedTuple):
    depth: int
    text: Message


def reading(criterion: Criterion, protocol: Protocol) -> list[OutlineLine]:
    """All that decides the criterion, as an outline."""
    lines: list[OutlineLine] = []
    for key in ("applies_when", "passes_when", "review_when"):
        if getattr(criterion.variants[0], key):
            clause = _merged({each.readings: clause_of(getattr(each, key)) for each in criterion.variants}, protocol)
            lead = {
                # Translators: the condition is a complete statement, such as "ECOG is at most 1".
                "applies_when": msg("Applies only when {condition}", condition=clause.text),
                "passes_when": msg("Passes when {condition}", condition=clause.text),
                "review_when": msg("Even then, it goes to the investigator when {condition}", condition=clause.text),
            }[key]
            lines += _outline(Clause(lead if clause.parts else msg("{statement}.", statement=lead), clause.parts), 0)
    return lines + [OutlineLine(0, text) for text in _footnotes(criterion, protocol)]


def reading_text(criterion: Criterion, protocol: Protocol) -> str:
    lines = reading(criterion, protocol)
    return "\n".join(f"{'•'.rjust(2 * depth + 1)} {text}" if depth else str(text) for depth, text in lines)


def _outline(clause: Clause, depth: int) -> Iterator[OutlineLine]:
    yield OutlineLine(depth, msg("{statement}:", statement=clause.text) if clause.parts else clause.text)
    for part in clause.parts:
        yield from _outline(part, depth + 1)


def _footnotes(criterion: Criterion, protocol: Protocol) -> Iterator[Message]:
    """What happens if it does not pass, and the days on which its facts count where the protocol sets those."""
    label = protocol.pathway.label
    if criterion.washout:
        yield msg("Otherwise {step} waits until this washout is clear.", step=in_sentence(label(criterion.washout)))
    elif criterion.otherwise is Status.REVIEW:
        yield msg("Otherwise the investigator decides.")
    elif criterion.otherwise is Status.MISSING:
        yield msg("Until then it is missing; it never fails.")
    checkpoints = [name for name in protocol.pathway.checkpoints if criterion.code in protocol.listed.get(name, ())]
    for fact in criterion.facts:
        steps_by_rule: dict[Message, list[Message]] = {}
        for name in checkpoints:
            if own := protocol.own_window(fact.key, name):
                values = {"fact": data_text(fact.label), "window": _window_text(own.window)}
                if own.and_current:
                    rule = msg("{fact} counts only if dated {window}, and still current.", **values)
                else:
                    rule = msg("{fact} counts only if dated {window}.", **values)
                steps_by_rule.setdefault(rule, []).append(in_sentence(label(name)))
        for rule, steps in steps_by_rule.items():
            yield rule if len(steps) == len(checkpoints) else msg("At {steps}: {rule}", steps=listed(steps), rule=rule)


# One reading of each of a criterion's ambiguities, as pairs of the ambiguity's name and the reading's.
_Readings = tuple[tuple[str, str], ...]


def _merged(clauses: dict[_Readings, Clause], protocol: Protocol) -> Clause:
    """One clause for all the readings, which branches only where they differ."""
    first, *others = dict.fromkeys(clauses.values())
    if not others:
        return first
    if all(other.text == first.text and len(other.parts) == len(first.parts) for other in others):
        columns = ({readings: each.parts[n] for readings, each in clauses.items()} for n in range(len(first.parts)))
        return Clause(first.text, tuple(_merged(column, protocol) for column in columns))
    name = next(name for name, _ in next(iter(clauses)) if _matters(name, clauses))
    ambiguity, options = protocol.ambiguities[name], []
    for key, option in ambiguity.readings.items():
        text, parts = _merged({chosen: each for chosen, each in clauses.items() if (name, key) in chosen}, protocol)
        options.append(Clause(msg("read as “{reading}”: {rule}", reading=data_text(option.label), rule=text), parts))
    question = data_text(ambiguity.question)
    return Clause(msg("the reading in force holds ({question})", question=question), tuple(options))


def _matters(name: str, clauses: dict[_Readings, Clause]) -> bool:
    """Whether the clause ever changes when only the reading of this one ambiguity does."""
    seen: dict[_Readings, Clause] = {}
    return any(
        seen.setdefault(tuple(pair for pair in readings if pair[0] != name), clause) != clause
        for readings, clause in clauses.items()
    )


def clause_of(test: nodes.Test, holds: bool = True) -> Clause:
    match test:
        case nodes.Not(part):
            return clause_of(part, not holds)
        case nodes.AllOf(parts) | nodes.AnyOf(parts):
            text = _ALL if isinstance(test, nodes.AllOf) == holds else _ANY
            # A list inside a list of the same kind needs no level of its own.
            clauses = (clause_of(part, holds) for part in parts)
            return Clause(text, tuple(c for each in clauses for c in (each.parts if each.text is text else (each,))))
        case nodes.Term(label, part):
            meaning, term = clause_of(part, holds), data_text(label)
            if holds:
                return Clause(msg("“{term}”, meaning that {rule}", term=term, rule=meaning.text), meaning.parts)
            return Clause(msg("not “{term}”, meaning that {rule}", term=term, rule=meaning.text), meaning.parts)
        case nodes.Comparison():
            return Clause(_comparison_text(test, holds))
        case nodes.DateComparison():
            return Clause(_date_comparison_text(test, holds))
    statement, opposite = _drug_statements(test) if isinstance(test, nodes.DrugTest) else _fact_statements(test)
    return Clause(statement if holds else opposite)


def clause_in_one_line(test: nodes.Test) -> Message:
    def in_line(clause: Clause) -> Message:
        return with_details(clause.text, *map(in_line, clause.parts))

    return in_line(clause_of(test))


def _fact_statements(test: nodes.Test) -> tuple[Message, Message]:
    """What the test asks for, and the opposite."""
    if not isinstance(test, nodes.Is | nodes.NegativeIfTested | nodes.Recorded | nodes.HasItem | nodes.AnyResult):
        return msg("nothing more is required"), msg("the impossible holds")
    fact = fact_name(test.fact)
    match test:
        case nodes.Is() if test.fact.type == "yes_no":
            label = data_text(test.fact.label)
            return msg("“{label}” is answered yes", label=label), msg("“{label}” is answered no", label=label)
        case nodes.Is() if test.fact.type == "positive_negative":
            return msg("{fact} is positive", fact=fact), msg("{fact} is negative", fact=fact)
        case nodes.Is():
            values = {"fact": fact, "choice": data_text(test.fact.choices[test.value])}
            return msg("{fact} is “{choice}”", **values), msg("{fact} is not “{choice}”", **values)
        case nodes.NegativeIfTested():
            statement = msg("{fact} is negative, or was not tested", fact=fact)
            return statement, msg("{fact} was tested and is positive", fact=fact)
        case nodes.Recorded():
            return msg("{fact} is on record", fact=fact), msg("{fact} is not on record", fact=fact)
        case nodes.HasItem():
            values = {"score": fact, "items": either_of(items_text(test.fact, [item]) for item in test.items)}
            if test.only_if_shown:
                statement = msg("{score} has a score for {items} (among the items answered)", **values)
                return statement, msg("{score} has no score for {items} (among the items answered)", **values)
            return msg("{score} has a score for {items}", **values), msg("{score} has no score for {items}", **values)
        case nodes.AnyResult():
            values = {"window": _window_text(test.window), "condition": _comparison_text(test.comparison, True)}
            statement = msg("in some result dated {window}, {condition}", **values)
            return statement, msg("there is no result dated {window} in which {condition}", **values)


def _drug_statements(test: nodes.DrugTest) -> tuple[Message, Message]:
    """What the test asks for, and the opposite."""
    values = {"drugs": test.drugs.label, "window": _window_text(test.window)}
    match test:
        case nodes.AnyDrug(exempt_after_half_lives=half_lives):
            if half_lives is not None:
                # Translators: the drugs that a rule makes an exception for.
                values["exempt"] = msgn(
                    "any that was ineffective and stopped at least {number} half-life earlier",
                    "any that was ineffective and stopped at least {number} half-lives earlier",
                    phrases.plural_count(half_lives),
                    number=show_number(half_lives),
                )
                statement = msg("some {drugs} is taken {window}, apart from {exempt}", **values)
                return statement, msg("no {drugs} is taken {window}, apart from {exempt}", **values)
            return msg("some {drugs} is taken {window}", **values), msg("no {drugs} is taken {window}", **values)
        case nodes.EveryDay():
            statement = msg("some {drugs} is taken on every day {window}", **values)
            return statement, msg("some day {window} has no {drugs}", **values)
        case nodes.SameDose(kind="peak"):
            statement = msg("the peak daily dose of {drugs} is the same on every day {window}", **values)
            return statement, msg("the peak daily dose of {drugs} changes {window}", **values)
        case nodes.SameDose(kind="given"):
            statement = msg("the given daily dose of {drugs} is the same on every day {window}", **values)
            return statement, msg("the given daily dose of {drugs} changes {window}", **values)
        case nodes.SameDose():
            statement = msg("the average daily dose of {drugs} is the same on every day {window}", **values)
            return statement, msg("the average daily dose of {drugs} changes {window}", **values)
    statement = msg("no {drugs} is started or stopped {window}", **values)
    return statement, msg("some {drugs} is started or stopped {window}", **values)


def _relation(operators: Sequence[str], holds: bool) -> str:
    """The key of the statement for a comparison. Only `between` has two operators."""
    relation = operators[0] if len(operators) == 1 else "between"
    return relation if holds else _OPPOSITES[relation]


def _comparison_text(test: nodes.Comparison, holds: bool) -> Message:
    limits = [_number_text(limit) for _, limit in test.bounds]
    return _compared(_number_text(test.subject), _relation([operator for operator, _ in test.bounds], holds), limits)


def _compared(number: Message, relation: str, limits: Sequence[Message]) -> Message:
    one, two = {"number": number, "limit": limits[0]}, {"number": number, "low": limits[0], "high": limits[-1]}
    return {
        "<=": msg("{number} is at most {limit}", **one),
        "<": msg("{number} is below {limit}", **one),
        ">=": msg("{number} is at least {limit}", **one),
        ">": msg("{number} is above {limit}", **one),
        "=": msg("{number} is exactly {limit}", **one),
        "≠": msg("{number} is not {limit}", **one),
        "between": msg("{number} is at least {low} and at most {high}", **two),
        "outside": msg("{number} is below {low} or above {high}", **two),
    }[relation]


def _date_comparison_text(test: nodes.DateComparison, holds: bool) -> Message:
    """Where it can be, a comparison is worded as the gap between two dates, which is how protocols put it."""
    subject, operators, limits = test.subject, [sign for sign, _ in test.bounds], [day for _, day in test.bounds]
    if subject.shift and len(limits) == 1 and not limits[0].shift:
        subject, operators, limits = limits[0], [_MIRRORED[operators[0]]], [subject]
    shifts = [day.shift for day in limits if day.shift and day.name == limits[0].name]
    if subject.shift or len(shifts) < len(limits) or (shifts[0].amount < 0) != (shifts[-1].amount < 0):
        one = {"day": _day_text(subject), "other": _day_text(limits[0])}
        two = {"day": _day_text(subject), "first": _day_text(limits[0]), "last": _day_text(limits[-1])}
        return {
            "<=": msg("{day} is on or before {other}", **one),
            "<": msg("{day} is before {other}", **one),
            ">=": msg("{day} is on or after {other}", **one),
            ">": msg("{day} is after {other}", **one),
            "=": msg("{day} is on the day of {other}", **one),
            "≠": msg("{day} is not on the day of {other}", **one),
            "between": msg("{day} is on or after {first} and on or before {last}", **two),
            "outside": msg("{day} is before {first} or after {last}", **two),
        }[_relation(operators, holds)]
    days = {"day": day_name(subject), "other": day_name(limits[0])}
    one = days | {"span": duration_text(shifts[0])}
    two = days | {"first": duration_text(shifts[0]), "last": duration_text(shifts[-1])}
    if shifts[0].amount < 0:
        # The later a date is, the smaller its gap to one that it comes before, so these read the other way round.
        return {
            "<=": msg("{day} is at least {span} before {other}", **one),
            "<": msg("{day} is more than {span} before {other}", **one),
            ">=": msg("{day} is at most {span} before {other}", **one),
            ">": msg("{day} is less than {span} before {other}", **one),
            "=": msg("{day} is exactly {span} before {other}", **one),
            "≠": msg("{day} is not {span} before {other}", **one),
            "between": msg("{day} is at most {first} and at least {last} before {other}", **two),
            "outside": msg("{day} is more than {first} or less than {last} before {other}", **two),
        }[_relation(operators, holds)]
    return {
        "<=": msg("{day} is at most {span} after {other}", **one),
        "<": msg("{day} is less than {span} after {other}", **one),
        ">=": msg("{day} is at least {span} after {other}", **one),
        ">": msg("{day} is more than {span} after {other}", **one),
        "=": msg("{day} is exactly {span} after {other}", **one),
        "≠": msg("{day} is not {span} after {other}", **one),
        "between": msg("{day} is at least {first} and at most {last} after {other}", **two),
        "outside": msg("{day} is less than {first} or more than {last} after {other}", **two),
    }[_relation(operators, holds)]


def _number_text(node: nodes.Number, *, is_operand: bool = False) -> Message:
    match node:
        case nodes.Constant(_, text, unit):
            return verbatim(phrases.with_unit(text, unit.name))
        case nodes.LabLimit(_, side):
            return msg("the upper limit of normal") if side == "high" else msg("the lower limit of normal")
        case nodes.Measured(fact, unit):
            # In arithmetic the unit changes the answer, so there it is said whenever the fact has several.
            says_unit = unit != fact.units.first or (is_operand and len(fact.units.units) > 1)
            return msg("{fact} in {unit}", fact=fact_name(fact), unit=unit.name) if says_unit else fact_name(fact)
        case nodes.Age(at=at, milestone=milestone):
            day = day_name(milestone) if milestone else fact_name(at) if at else None
            return msg("age on the day of {day}", day=day) if day else msg("age at consent")
        case nodes.Score(fact, without):
            score = fact_name(fact)
            return msg("{score} without {items}", score=score, items=items_text(fact, without)) if without else score
        case nodes.Derived(formula):
            basis = joined("comma", (data_text(formula.method), formula.unit))
            return with_details(in_sentence(data_text(formula.label)), basis)
        case nodes.Call(function, argument):
            return function.in_words(_number_text(argument, is_operand=True))
        case nodes.Either(when, then, otherwise):
            values = {"then": _number_text(then, is_operand=True), "other": _number_text(otherwise, is_operand=True)}
            return msg("({then} if {condition}, otherwise {other})", condition=clause_in_one_line(when), **values)
        case nodes.Dose(_, _, window):
            values = {"dose": _dose_name(node), "window": _window_text(window)}
            if _is_one_day(window):
                return msg("{dose} {window}", **values)
            return msg("{dose}, at its highest {window},", **values)
        case nodes.DaysAtDose(dose, operator, threshold):
            values = {"condition": _compared(_dose_name(dose), operator, [_number_text(threshold)])}
            return msg("the number of days {window} on which {condition}", window=_window_text(dose.window), **values)
        case nodes.Arithmetic(left, operator, right):
            first, second = _number_text(left, is_operand=True), _number_text(right, is_operand=True)
            return phrases.operation(node, first, _SIGNS[operator], second)


def _dose_name(dose: nodes.Dose) -> Message:
    values = {"drugs": dose.drugs.label, "reference": data_text(dose.drugs.reference)}
    if dose.kind == "peak":
        return msg("the peak daily dose of {drugs} (as {reference})", **values)
    if dose.kind == "given":
        return msg("the given daily dose of {drugs} (as {reference})", **values)
    return msg("the average daily dose of {drugs} (as {reference})", **values)


def _day_text(day: nodes.Day) -> Message:
    if day.shift is None:
        return day_name(day)
    values = {"span": duration_text(day.shift), "day": day_name(day)}
    return msg("{span} before {day}", **values) if day.shift.amount < 0 else msg("{span} after {day}", **values)


def _is_one_day(window: nodes.Window) -> bool:
    first, last = window.first, window.last
    return first is not None and last is not None and (first.name, first.shift) == (last.name, last.shift)


def _window_text(window: nodes.Window) -> Message:
    first, last = window.first, window.last
    if first is None:
        assert last is not None
        return msg("on or before {day}", day=_day_text(last))
    if last is None:
        return msg("from {day} onward", day=_day_text(first))
    if window.after_first:
        return msg("later than {first}, up to and including {last}", first=_day_text(first), last=_day_text(last))
    if _is_one_day(window):
        return _day_text(first) if first.shift else msg("on the day of {day}", day=day_name(first))
    if first.name == last.name and first.shift and not last.shift:
        if first.shift.unit == "hours":
            return msg("in the {span} before {day}", span=duration_text(first.shift), day=day_name(last))
        return msg("in the {span} before {day} or on that day", span=duration_text(first.shift), day=day_name(last))
    return msg("from {first} to {last} inclusive", first=_day_text(first), last=_day_text(last))
