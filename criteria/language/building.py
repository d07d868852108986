"""From a parse tree to typed nodes. Whatever is wrong with a rule is found here, when it is loaded."""

from fractions import Fraction
from typing import Any, NamedTuple

from criteria.base.errors import InputError, quoted, suggestion
from criteria.base.messages import tr
from criteria.base.ranges import exactly
from criteria.base.text import read_number
from criteria.base.work_limit import spend
from criteria.catalog.facts import Fact
from criteria.catalog.units import DOSE_UNITS, NO_UNIT, UnitTable
from criteria.language import nodes
from criteria.language.functions import FUNCTIONS, Function
from criteria.language.scope import Scope
from criteria.language.syntax import parse

MAX_NODES = 500
# Together these keep any product of a rule's numbers short enough to work with and to show.
MAX_OPERATIONS = 20
LARGEST_NUMBER = 10**12
MAX_HALF_LIVES = 100

_SIGNS = {"≤": "<=", "≥": ">=", "×": "*", "−": "-", "–": "-"}
_NO_UNITS = UnitTable({})


class _Measure(NamedTuple):
    """What a limit is compared with, and so which units it may have."""

    label: str
    units: UnitTable
    fact: Fact | None = None


def _sign(token: str) -> str:
    return _SIGNS.get(token, str(token))


class RuleBuilder:
    def __init__(self, scope: Scope):
        self._scope = scope
        self._built = 0

    def _count(self) -> None:
        spend()
        self._built += 1
        if self._built > MAX_NODES:
            raise InputError(tr("The rule has more than 500 parts."), tr("Split it into several criteria."))

    def test(self, syntax: Any) -> nodes.Test:
        self._count()
        scope, parts = self._scope, syntax.children
        match syntax.data:
            case "always":
                return nodes.Always()
            case "any_of":
                return nodes.AnyOf(tuple(self.test(part) for part in parts))
            case "all_of":
                return nodes.AllOf(tuple(self.test(part) for part in parts))
            case "negation":
                return nodes.Not(self.test(parts[0]))
            case "name" if parts[0] in scope.definitions:
                with scope.expanding(parts[0]) as definition:
                    meaning = self.test(definition.syntax)
                return nodes.Term(definition.label, meaning) if definition.label else meaning
            case "name":
                return nodes.Is(scope.fact(parts[0], "yes_no"), "yes")
            case "is_value":
                return self._is(parts[0], parts[1])
            case "is_not_value":
                return nodes.Not(self._is(parts[0], parts[1]))
            case "if_tested" if parts[1] == "negative":
                return nodes.NegativeIfTested(scope.fact(parts[0], "positive_negative"))
            case "recorded":
                return nodes.Recorded(scope.fact(parts[0]))
            case "has_item" | "shows_item":
                fact = scope.fact(parts[0], "score")
                return nodes.HasItem(fact, _items(fact, parts[1]), syntax.data == "shows_item")
            case "comparison":
                return self._comparison(parts[0], [(_sign(parts[1]), parts[2])])
            case "between":
                return self._comparison(parts[0], [(">=", parts[1]), ("<=", parts[2])])
            case "no_result":
                fact = scope.fact(parts[0], "result", "number")
                comparison = self._numeric(nodes.Measured(fact, fact.units.first), [(_sign(parts[1]), parts[2])])
                if comparison.facts != (fact,) or comparison.reads_medications:
                    raise InputError(tr("The limit depends on other facts."), tr("Give a fixed limit, or ULN."))
                return nodes.Not(nodes.AnyResult(fact, comparison, scope.window(parts[3])))
            case "any_drug" | "no_drug":
                window = scope.window(parts[1])
                taken = nodes.AnyDrug(scope.drugs(parts[0]), window, parts[2] and _half_lives(parts[2], window))
                return taken if syntax.data == "any_drug" else nodes.Not(taken)
            case "every_day":
                return nodes.EveryDay(scope.drugs(parts[0]), self._bounded(parts[1]))
            case "same_drugs":
                return nodes.SameDrugs(scope.drugs(parts[0]), self._bounded(parts[1]))
            case "same_dose":
                dose = self._dose(*parts)
                return nodes.SameDose(dose.drugs, dose.window, dose.kind)
        raise InputError(tr("This is not something that is true or false."), tr("Compare it, as in `ecog <= 1`."))

    def check_term(self, name: str) -> None:
        """For a term that no rule uses, and which may therefore be a test, a number, a date or a duration."""
        with self._scope.expanding(name) as definition:
            self._check_alone(definition.syntax)

    def _check_alone(self, syntax: Any) -> None:
        self._count()
        scope, parts = self._scope, syntax.children
        match syntax.data:
            case "quantity" | "upper_limit" | "lower_limit":
                pass  # These can be checked only together with the fact that they are a limit for.
            case "name" if parts[0] in scope.definitions:
                self.check_term(parts[0])
            case "name":
                if not scope.is_day(parts[0]) and parts[0] not in scope.catalog.formulas:
                    scope.fact(parts[0])
            case "arithmetic" | "either" | "call":
                if syntax.data == "call":
                    _function(parts[0])
                for part in parts:
                    if not isinstance(part, str):
                        self._check_alone(part)
            case "in_unit" | "age_at" | "score_without" | "dose" | "days_at_dose":
                self._number(syntax, None)
            case _:
                self.test(syntax)

    def _is(self, name: str, value: str) -> nodes.Test:
        fact = self._scope.fact(name, "choice", "positive_negative")
        allowed = list(fact.choices) if fact.type == "choice" else ["positive", "negative"]
        if value not in allowed:
            cause = tr("{text} is not an answer to “{label}”.", text=quoted(value), label=fact.label)
            raise InputError(cause, suggestion(value, allowed))
        if fact.type == "choice":
            return nodes.Is(fact, str(value))
        return nodes.Is(fact, "positive") if value == "positive" else nodes.Not(nodes.Is(fact, "positive"))

    def _comparison(self, subject: Any, bounds: list[tuple[str, Any]]) -> nodes.Test:
        if (day := self._day(subject)) is None:
            return self._numeric(self._number(subject, None, alone=True), bounds)
        limits = []
        for operator, bound in bounds:
            if (limit := self._day(bound)) is None:
                raise InputError(tr("A date can be compared only with a date."), tr("Name a milestone or a date."))
            limits.append((operator, limit))
        return nodes.DateComparison(day, tuple(limits), nodes.facts_in((day, *limits)))

    def _day(self, syntax: Any) -> nodes.Day | None:
        scope, parts = self._scope, syntax.children
        if syntax.data == "name" and scope.is_day(parts[0]):
            return scope.day(parts[0])
        if syntax.data != "arithmetic" or (day := self._day(parts[0])) is None:
            return None
        if day.shift or parts[1].type not in ("PLUS", "MINUS") or parts[2].data not in ("quantity", "name"):
            raise InputError(tr("A date can be moved by one duration."), tr("Write it like `screening - 8 weeks`."))
        return scope.day(day.name, scope.shift(parts[1], parts[2].children[0]))

    def _numeric(self, subject: nodes.Number, bounds: list[tuple[str, Any]]) -> nodes.Comparison:
        measure = _measure_of(subject)
        limits = tuple((operator, self._number(bound, measure, alone=True)) for operator, bound in bounds)
        for _, limit in limits:
            if _dimension(limit, measure) != 1 and (len(measure.units.units) > 1 or _dimension(limit, measure) != 0):
                cause = tr("The limit for {name} needs one unit.", name=measure.label)
                raise InputError(cause, tr("Use one of: {names}.", names=", ".join(measure.units.names)))
        whole = (subject, *limits)
        if sum(isinstance(part, nodes.Arithmetic | nodes.Call) for part in nodes.walk(whole)) > MAX_OPERATIONS:
            raise InputError(tr("The comparison has more than 20 operations."), tr("Simplify its arithmetic."))
        return nodes.Comparison(subject, limits, nodes.facts_in(whole), nodes.reads_medications(whole))

    def _number(self, syntax: Any, measure: _Measure | None, *, alone: bool = False) -> nodes.Number:
        """`measure` is given if this is a limit. `alone` means that it is a whole side, not a part of arithmetic."""
        self._count()
        scope, parts = self._scope, syntax.children
        match syntax.data:
            case "quantity":
                return _constant(parts[0], measure)
            case "name":
                return self._named_number(str(parts[0]), measure, alone)
            case "in_unit":
                fact = scope.fact(parts[0], "result", "number")
                return nodes.Measured(fact, fact.units.find(parts[1].split()[1], fact.label))
            case "age_at" if parts[0] == nodes.AGE:
                if scope.is_day(parts[1]) and parts[1] not in scope.catalog.facts:
                    return self._age(None, scope.day(parts[1]))
                return self._age(scope.fact(parts[1]))
            case "score_without":
                fact = scope.fact(parts[0], "score")
                return nodes.Score(fact, _items(fact, parts[1]))
            case "upper_limit" | "lower_limit":
                if measure is None or measure.fact is None or measure.fact.type != "result":
                    raise InputError(tr("ULN and LLN belong to a lab result."), tr("Write it like `alt <= 3 * ULN`."))
                return nodes.LabLimit(measure.fact, "high" if syntax.data == "upper_limit" else "low")
            case "arithmetic":
                left, right = self._number(parts[0], measure), self._number(parts[2], measure)
                return nodes.Arithmetic(left, _sign(parts[1]), right)
            case "call":
                return nodes.Call(_function(parts[0]), self._number(parts[1], None))
            case "either":
                then, otherwise = self._number(parts[0], measure), self._number(parts[2], measure)
                when = self.test(parts[1])
                if any(isinstance(part, nodes.Either) for part in nodes.walk(when)):
                    raise InputError(tr("The condition of an `if` holds another `if`."), tr("Use `and` and `or`."))
                return nodes.Either(when, then, otherwise)
            case "dose":
                return self._dose(*parts)
            case "days_at_dose":
                dose = self._dose(parts[0], parts[1], parts[4])
                return nodes.DaysAtDose(dose, _sign(parts[2]), _constant(parts[3], _measure_of(dose)))
        raise InputError(tr("A number is expected here."), tr("Compare numbers, as in `ecog <= 1`."))

    def _named_number(self, name: str, measure: _Measure | None, alone: bool) -> nodes.Number:
        scope = self._scope
        if name in scope.definitions:
            with scope.expanding(name) as definition:
                return self._number(definition.syntax, measure, alone=alone)
        if formula := name not in scope.catalog.facts and scope.catalog.formulas.get(name):
            return nodes.Derived(formula, self._number(parse(formula.expression), None))
        if name == nodes.AGE:
            return self._age(None)
        fact = scope.fact(name, "result", "number", "score")
        if fact.type == "score":
            return nodes.Score(fact, ())
        if len(fact.units.units) > 1 and not (alone and (measure is None or measure.units.units == fact.units.units)):
            cause = tr("{name} has several units.", name=fact.label)
            raise InputError(cause, tr("Say which, as in `{key} in {unit}`.", key=name, unit=fact.units.first.name))
        return nodes.Measured(fact, fact.units.first)

    def _age(self, at: Fact | None, milestone: nodes.Day | None = None) -> nodes.Age:
        born, stated = self._scope.fact(nodes.BIRTH_DATE, "date"), self._scope.fact(nodes.AGE, "number")
        return nodes.Age(born, stated, at, milestone)

    def _dose(self, kind: Any, drugs_syntax: Any, window: Any) -> nodes.Dose:
        drugs = self._scope.drugs(drugs_syntax)
        if not drugs.reference:
            cause = tr("Doses of {drugs} cannot be added up.", drugs=drugs.label)
            raise InputError(cause, tr("Name a class that has equivalent doses, such as glucocorticoid."))
        return nodes.Dose(kind.children[0].value, drugs, self._bounded(window))

    def _bounded(self, syntax: Any) -> nodes.Window:
        window = self._scope.window(syntax)
        if window.first is None or window.last is None:
            raise InputError(tr("This test needs a window with two ends."), tr("Use `from … to …`."))
        return window


def _function(name: str) -> Function:
    if name not in FUNCTIONS:
        raise InputError(tr("{name} is not a function.", name=quoted(name)), suggestion(name, FUNCTIONS))
    return FUNCTIONS[name]


def _items(fact: Fact, syntax: Any) -> tuple[str, ...]:
    """The named items of a score, where a group stands for all of its items."""
    known = [*fact.items, *(item.group for item in fact.items.values() if item.group)]
    for name in syntax.children:
        if name not in known:
            cause = tr("{text} is not an item of {score}.", text=quoted(name), score=fact.label)
            raise InputError(cause, suggestion(name, known))
    return tuple(key for key, item in fact.items.items() if key in syntax.children or item.group in syntax.children)


def _half_lives(syntax: Any, window: nodes.Window) -> Fraction:
    count, unit = [*syntax.children[0].split(), ""][:2]
    if not unit.startswith("half-li") or window.last is None:
        raise InputError(tr("The exemption cannot be read."), tr("Write it like `stopped 3 half-lives earlier`."))
    if (half_lives := read_number(count).value) > MAX_HALF_LIVES:
        raise InputError(tr("That is more than 100 half-lives."), tr("Check the number."))
    return half_lives


def check_size(number: Fraction | int) -> None:
    if number and not Fraction(1, LARGEST_NUMBER) <= number <= LARGEST_NUMBER:
        raise InputError(tr("The number is too large or too small."), tr("Keep to 12 digits either side of the point."))


def _constant(token: str, measure: _Measure | None) -> nodes.Constant:
    digits, spelling = [*token.replace("%", " %").split(), ""][:2]
    number = read_number(digits)
    check_size(number.value)
    if spelling and measure is None:
        raise InputError(tr("{text} has a unit.", text=quoted(token)), tr("Put the fact first and its limit second."))
    unit = measure.units.find(spelling, measure.label) if measure and spelling else NO_UNIT
    return nodes.Constant(exactly(number.value * unit.factor), number.text, unit)


def _measure_of(subject: nodes.Number) -> _Measure:
    match subject:
        case nodes.Measured(fact, unit) if unit == fact.units.first:
            return _Measure(fact.label, fact.units, fact)
        case nodes.Derived(formula):
            return _Measure(formula.label, UnitTable({formula.unit: Fraction(1)}))
        case nodes.Dose():
            return _Measure(tr("Dose"), DOSE_UNITS)
        case nodes.Age():
            return _Measure(tr("Age"), UnitTable({"years": Fraction(1)}))
    return _Measure(tr("This number"), _NO_UNITS)


def _dimension(limit: nodes.Number, measure: _Measure) -> int:
    """How many times a limit has the unit of what it limits as a factor.

    `3 * ULN` and `5 mg` have it once, which is right. A bare number has it no times, and `ULN * ULN` twice.
    """
    match limit:
        case nodes.Constant():
            return int(limit.unit is not NO_UNIT)
        case nodes.LabLimit():
            return 1
        case nodes.Measured(fact, unit):
            return int(bool(fact.units.units) and fact.units.units == measure.units.units and unit.factor == 1)
        case nodes.Dose():
            return int(measure.units is DOSE_UNITS)
        case nodes.Arithmetic(left, "*" | "/" as operator, right):
            return _dimension(left, measure) + _dimension(right, measure) * (1 if operator == "*" else -1)
        case nodes.Arithmetic(left, _, right) | nodes.Either(_, left, right):
            if _dimension(left, measure) != _dimension(right, measure):
                raise InputError(tr("Only one of the two numbers has a unit."), tr("Give both their unit."))
            return _dimension(left, measure)
    return 0
