"""What the names in a rule mean: facts, milestones, terms, durations, windows and drugs."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, get_args

from criteria.base.dates import Duration, DurationUnit
from criteria.base.errors import InputError, Place, quoted, suggestion
from criteria.base.messages import Message, data_text, either_of, msg, tr
from criteria.base.work_limit import spend
from criteria.catalog.catalog import Catalog
from criteria.catalog.facts import Fact, FactType
from criteria.catalog.routes import ROUTES, route_label
from criteria.language.nodes import AS_OF, Day, Drugs, Window
from criteria.language.syntax import Syntax

MAX_DURATION_DAYS = 150 * 366
MAX_TERM_DEPTH = 6


class Definition(NamedTuple):
    """What a term, or an ambiguity under one reading, stands for."""

    label: str
    syntax: Syntax
    place: Place
    cost: int


class DefinitionError(InputError):
    """An error inside a definition: its place is that definition's, not the place of the rule that uses it."""

    def __init__(self, error: InputError, definition_place: Place):
        super().__init__(error.cause, error.fix)
        self.definition_place = definition_place


class Scope:
    def __init__(self, catalog: Catalog, definitions: Mapping[str, Definition], milestones: Mapping[str, Message]):
        """`milestones` are those of the protocol's pathway, in order, each with its label."""
        self.catalog = catalog
        self.definitions = definitions
        self.milestones = milestones
        self._expanding: list[str] = []

    @contextmanager
    def expanding(self, name: str) -> Iterator[Definition]:
        if name in self._expanding or len(self._expanding) >= MAX_TERM_DEPTH:
            cause = tr("{name} is defined through itself, or through too many other terms.", name=quoted(name))
            raise InputError(cause, tr("Write its rule with facts."))
        spend(self.definitions[name].cost)
        self._expanding.append(name)
        try:
            yield self.definitions[name]
        except DefinitionError:
            raise
        except InputError as error:
            raise DefinitionError(error, self.definitions[name].place) from None
        finally:
            self._expanding.pop()

    def fact(self, name: str, *types: FactType) -> Fact:
        if name not in self.catalog.facts:
            known = [*self.catalog.facts, *self.catalog.formulas, *self.definitions, *self.milestones]
            if name in known:
                raise InputError(tr("{name} cannot be used in this way.", name=quoted(name)), tr("Name a fact here."))
            raise InputError(tr("{name} is not a known fact.", name=quoted(name)), suggestion(name, known))
        fact = self.catalog.facts[name]
        if types and fact.type not in types:
            cause = tr("{name} is a fact of type {type}.", name=quoted(name), type=fact.type)
            raise InputError(cause, tr("Here the type must be {types}.", types=" / ".join(types)))
        return fact

    def is_day(self, name: str) -> bool:
        fact = self.catalog.facts.get(name)
        return name in (*self.milestones, AS_OF) or (fact is not None and fact.type == "date")

    def day(self, name: str, shift: Duration | None = None) -> Day:
        """`name` must be one for which `is_day` is true."""
        if name == AS_OF:
            return Day(AS_OF, None, shift, msg("Day of the assessment"))
        if name in self.milestones:
            return Day(str(name), None, shift, self.milestones[name])
        fact = self.catalog.facts[name]
        return Day(fact.key, fact, shift, data_text(fact.label))

    def duration(self, text: str) -> Duration:
        if text in self.definitions:
            with self.expanding(text) as definition:
                is_single = definition.syntax.data in ("quantity", "name")
                return self.duration(str(definition.syntax.children[0]) if is_single else "")
        amount, unit = [*text.split(), "", ""][:2]
        units: tuple[DurationUnit, ...] = get_args(DurationUnit)
        for known in units:
            if unit in (known, known[:-1]) and amount.isdecimal() and len(amount) < 7:
                duration = Duration(int(amount), known)
                if duration.days > MAX_DURATION_DAYS or (known == "hours" and duration.amount % 24):
                    break
                return duration
        raise InputError(
            tr("{text} is not a duration.", text=quoted(text)),
            tr("Give whole days, weeks, months or years up to 150 years, or hours in multiples of 24."),
        )

    def window(self, syntax: Any) -> Window:
        if syntax.data == "within":
            last = self._window_day(syntax.children[1])
            if last.shift:
                raise InputError(tr("`within` counts back from a milestone itself."), tr("Use `from … to …`."))
            return Window(self.day(last.name, -self.duration(syntax.children[0].children[0])), last)
        first, last = self._window_day(syntax.children[0]), self._window_day(syntax.children[-1])
        if syntax.data == "on_or_before":
            return Window(None, last)
        window = Window(first, None if syntax.data == "since" else last, syntax.data == "after_until")
        if _holds_no_day(window, list(self.milestones)[1:]):
            raise InputError(tr("The window ends before it starts."), tr("Put the earlier day first."))
        return window

    def _window_day(self, syntax: Any) -> Day:
        name = str(syntax.children[0])
        if name not in (*self.milestones, AS_OF):
            cause = tr("A window is counted from a milestone, and {name} is none.", name=quoted(name))
            raise InputError(cause, suggestion(name, (*self.milestones, AS_OF)))
        if syntax.children[-1] is None:
            return self.day(name)
        return self.day(name, self.shift(syntax.children[1], syntax.children[2].children[0]))

    def shift(self, sign: Any, text: str) -> Duration:
        duration = self.duration(text)
        if duration.unit == "hours":
            raise InputError(tr("Hours cannot be added to a date."), tr("Use `within … hours before`, or days."))
        return duration if sign.type == "PLUS" else -duration

    def drugs(self, syntax: Any) -> Drugs:
        first, second = syntax.children
        routes, names = ([], first.children) if second is None else (first.children, second.children)
        for route in routes:
            if route not in ROUTES:
                raise InputError(tr("{name} is not a route.", name=quoted(route)), suggestion(route, ROUTES))
        known = self.catalog.drugs
        classes = [str(name) for name in names if name in known.classes]
        drugs = []
        for name in (str(name) for name in names if name not in known.classes):
            if (drug := known.find(name)) is None:
                cause = tr("{name} is neither a drug class nor a known drug.", name=quoted(name))
                raise InputError(cause, suggestion(name, [*known.classes, *known.spellings]))
            drugs.append(drug)
        label = either_of([*(data_text(known.classes[name].label) for name in classes), *(drug.name for drug in drugs)])
        if routes:
            # Translators: as in "oral or IV glucocorticoid".
            label = msg("{routes} {drugs}", routes=either_of(map(route_label, routes)), drugs=label)
        dosed_classes = (*classes, *(next(iter(known.potencies(drug)), drug.drug_class) for drug in drugs))
        references = {known.classes[name].reference for name in dosed_classes}
        return Drugs(
            label=label,
            classes=frozenset(classes),
            names=frozenset(name for drug in drugs for name in (drug.name, drug.generic)),
            classes_of_names=frozenset(name for drug in drugs for name in drug.classes | drug.possible_classes),
            empty_classes=known.empty_classes.intersection(classes),
            routes=frozenset(map(str, routes)),
            reference=references.pop() if len(references) == 1 else "",
            dosed_classes=dosed_classes,
        )


def _holds_no_day(window: Window, steps: list[str]) -> bool:
    first, last = window.first, window.last
    if first is None or last is None:
        return False
    if first.name != last.name:
        # Screening may come before consent; the procedures keep their order.
        if {first.name, last.name} <= set(steps) and not first.shift and not last.shift:
            return steps.index(first.name) > steps.index(last.name)
        return False
    return min(_days_moved(first)) + window.after_first > max(_days_moved(last))


def _days_moved(day: Day) -> tuple[int, int]:
    """How many days its shift can come to, at the two extremes. They differ because months differ in length."""
    return (day.shift.days, day.shift.months * 28 or day.shift.days) if day.shift else (0, 0)
