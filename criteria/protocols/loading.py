"""Loading a protocol. Every rule is parsed and checked here, so that no fault waits for a candidate to find it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import product
from math import prod
from pathlib import Path

from criteria.base.documents import line_of, located, read_yaml
from criteria.base.errors import InputError, Place, inside, quoted, suggestion
from criteria.base.messages import tr
from criteria.base.shapes import shaped
from criteria.base.statuses import MEDICATIONS, MEDICATIONS_REVIEWED, SCREENING, Status
from criteria.base.text_file import read_text
from criteria.base.work_limit import Allowance, limited_to, spend
from criteria.catalog.catalog import bundled_catalog
from criteria.catalog.data import names_up_to
from criteria.catalog.facts import Fact
from criteria.language.building import RuleBuilder, check_size
from criteria.language.nodes import AGE, AS_OF, BIRTH_DATE, SEX
from criteria.language.scope import Definition, DefinitionError, Scope
from criteria.language.syntax import Syntax, cost_of, keywords, names_in, parse
from criteria.protocols import file_format as limits
from criteria.protocols.file_format import CriterionShape, ProtocolShape
from criteria.protocols.pathway import NAME, read_pathway, unknown_step
from criteria.protocols.protocol import Criterion, OwnWindow, Protocol, Variant

# Logs, summaries and formulas read these facts in every trial, so no protocol may change their types.
_FIXED_TYPES = (AGE, BIRTH_DATE, SEX)
_MOST_FAULTS = 20


class ProtocolFaults(InputError):
    """To most callers this is the first fault in the file. It also carries the others, so that lint can list them."""

    def __init__(self, faults: list[InputError]):
        first = faults[0]
        super().__init__(first.cause, first.fix, place=first.place, file=first.file, line=first.line)
        self.faults = faults


@cache
def bundled_protocols() -> dict[str, Protocol]:
    files = sorted((Path(__file__).parent / "bundled").glob("*.yaml"))
    protocols = (parse_protocol(path.read_text(encoding="utf-8"), file=path.name) for path in files)
    return {protocol.id: protocol for protocol in protocols}


def bundled_protocol(name: str) -> Protocol:
    for protocol in bundled_protocols().values():
        if name.strip().casefold() == protocol.id.casefold():
            return protocol
    fix = tr("Use one of: {names}, or give the protocol's file.", names=", ".join(bundled_protocols()))
    raise InputError(tr("There is no protocol {name}.", name=quoted(name)), fix)


def load_protocol(id_or_path: str | Path) -> Protocol:
    """A bundled protocol by its id, or any protocol by the path of its file."""
    source = protocol_source(id_or_path)
    bundled = (protocol for protocol in bundled_protocols().values() if protocol.source == source)
    return next(bundled, None) or parse_protocol(source, file=str(id_or_path))


def protocol_source(id_or_path: str | Path) -> str:
    name = str(id_or_path)
    if isinstance(id_or_path, Path) or re.search(r"[/\\]|\.(ya?ml|json|txt)$", name, re.IGNORECASE):
        return read_text(Path(name))
    try:
        return bundled_protocol(name).source
    except InputError:
        if not (name.isprintable() and len(name) < 200 and Path(name).is_file()):
            raise
    return read_text(Path(name))


@lru_cache(maxsize=16)
def parse_protocol(text: str, *, file: str = "") -> Protocol:
    with located(None, file):
        limits.check_length(text)
        if not (document := read_yaml(text)):
            raise InputError(tr("The file holds no protocol."), tr("Check that it was saved."), line=1)
    faults = _Faults(limits.rule_allowance())
    with faults.noting(), limited_to(faults.allowance):
        limits.check_expanded_length(document)
        protocol = _ProtocolBuilder(shaped(ProtocolShape, document), faults).build(text)
    if not faults.found:
        return protocol
    for fault in faults.found.values():
        fault.file, fault.line = file, line_of(document, fault.place) or 1
    raise ProtocolFaults(sorted(faults.found.values(), key=lambda fault: fault.line or 0))


class _Faults:
    def __init__(self, allowance: Allowance):
        self.allowance = allowance
        self.found: dict[Place, InputError] = {}

    @contextmanager
    def noting(self, *place: str | int) -> Iterator[None]:
        """Note a fault and go on. An inner use gives up when there are too many, or the allowance of work is spent."""
        try:
            with inside(*place):
                yield
        except InputError as error:
            where = error.definition_place if isinstance(error, DefinitionError) else error.place
            self.found.setdefault(where, InputError(error.cause, error.fix, place=where))
            if place and (self.allowance.is_spent or len(self.found) >= _MOST_FAULTS):
                raise


class _ProtocolBuilder:
    def __init__(self, shape: ProtocolShape, faults: _Faults):
        self._shape = shape
        self._faults = faults
        self._used: set[str] = set()
        limits.check_entries(shape)
        if shape.catalog > int(bundled_catalog().version):
            cause = tr("The protocol was written for a newer catalog than this release of Screener has.")
            raise InputError(cause, tr("Update Screener."), place=("catalog",))
        self._known = names_up_to(shape.catalog)
        self._reserved = {*keywords(), AS_OF, MEDICATIONS, MEDICATIONS_REVIEWED}
        self._pathway = read_pathway(shape.pathway, shape.enrolled, self._reserved | self._known.facts, self._known)
        self._check_names()
        self._check_steps_named()
        other_names = [*shape.terms, *shape.ambiguities, *self._pathway.checkpoints]
        self._catalog = bundled_catalog().extended(
            shape.facts, shape.drug_classes, shape.drugs, other_names=other_names, known=self._known
        )
        self._terms = {name: _define(term.label, term.means, "terms", name) for name, term in shape.terms.items()}
        self._readings = {
            name: {
                key: _define("", reading.means, "ambiguities", name, "readings", key)
                for key, reading in ambiguity.readings.items()
            }
            for name, ambiguity in shape.ambiguities.items()
        }

    def _check_names(self) -> None:
        """A rule must be able to tell what each name stands for. Only a fact may have the name of a catalog's fact."""
        shape = self._shape
        taken = {*self._reserved, *self._pathway.milestones}
        for section, names in (("facts", shape.facts), ("terms", shape.terms), ("ambiguities", shape.ambiguities)):
            for name in names:
                if name in taken or not NAME.fullmatch(name):
                    cause = tr("The name {name} is taken or not usable.", name=quoted(name))
                    raise InputError(
                        cause, tr("Choose another, in lower case with underscores."), place=(section, name)
                    )
            taken |= {*names, *self._known.facts}
        for name, ambiguity in shape.ambiguities.items():
            if len(ambiguity.readings) < 2 or ambiguity.default not in ("", *ambiguity.readings):
                cause = tr("An ambiguity needs two readings or more, and its default must be one of them.")
                raise InputError(cause, tr("Correct `readings` or `default`."), place=("ambiguities", name))

    def _check_steps_named(self) -> None:
        shape, steps = self._shape, self._pathway.checkpoints
        by_step = {"usual_days": shape.usual_days, "establishes": shape.establishes, "checkpoints": shape.checkpoints}
        named: dict[Place, str] = {(key, step): step for key, given in by_step.items() for step in given or ()}
        named |= {("criteria", n, "washout"): each.washout for n, each in enumerate(shape.criteria) if each.washout}
        named |= {("counts", n, "at", m): at for n, each in enumerate(shape.counts) for m, at in enumerate(each.at)}
        for place, step in named.items():
            if step not in steps:
                with inside(*place):
                    raise unknown_step(step, steps)

    def _scope(self, definitions: Mapping[str, Definition]) -> Scope:
        return Scope(self._catalog, definitions, self._pathway.labels)

    def build(self, source: str) -> Protocol:
        shape, scope = self._shape, self._scope(self._terms)
        for key in shape.facts:
            with inside("facts", key):
                _check_against_catalog(self._catalog.facts[key])
                _check_fact(self._catalog.facts[key], self._scope({}))
        criteria = self._criteria()
        self._check_unused_definitions()
        if not self._faults.found:
            limits.check_searches(criteria.values())
        with inside("optional_facts"):
            optional_facts = tuple(scope.fact(key) for key in shape.optional_facts)
        for key in shape.windows.later_by_fact.keys() - {MEDICATIONS_REVIEWED}:
            with inside("windows", "later_by_fact", key):
                scope.fact(key)
        listed = self._listed([given.code for given in shape.criteria])
        return Protocol(
            id=shape.id,
            version=shape.version,
            title=shape.title,
            short_title=shape.short_title or shape.id,
            number_prefix=shape.number_prefix,
            provenance=shape.provenance,
            sources=shape.sources,
            pathway=self._pathway,
            usual_days=shape.usual_days,
            establishes=self._establishes(scope),
            criteria=criteria,
            checkpoints=self._with_washouts(listed),
            listed=listed,
            ambiguities=shape.ambiguities,
            windows=shape.windows,
            own_windows=self._own_windows(scope),
            optional_facts=optional_facts,
            catalog=self._catalog,
            examples=shape.examples,
            source=source,
        )

    def _establishes(self, scope: Scope) -> dict[str, tuple[str, ...]]:
        if self._shape.establishes is None:
            if not self._pathway.is_default:
                return {}  # A step's name does not tell what it gives: another trial's infusion may be of any drug.
            # The protocol may use one of these names for something else, and must load all the same.
            usable = {key for key, fact in self._catalog.facts.items() if fact.type == "yes_no" and not fact.is_own}
            usual = {step.name: step.usually_establishes for step in self._pathway.steps if step.usually_establishes}
            return {step: tuple(key for key in keys if key in usable) for step, keys in usual.items()}
        established: dict[str, tuple[str, ...]] = {}
        for step, keys in self._shape.establishes.items():
            with inside("establishes", step):
                established[step] = tuple(scope.fact(key, "yes_no").key for key in dict.fromkeys(keys))
        return established

    def _criteria(self) -> dict[str, Criterion]:
        criteria: dict[str, Criterion] = {}
        for index, given in enumerate(self._shape.criteria):
            with self._faults.noting("criteria", index):
                if any(given.code.casefold() == other.code.casefold() for other in self._shape.criteria[:index]):
                    cause = tr("The code {code} is used twice.", code=given.code)
                    raise InputError(cause, tr("Give each criterion its own."), place=("code",))
                criteria[given.code] = self._criterion(given)
        return criteria

    def _criterion(self, given: CriterionShape) -> Criterion:
        if given.washout and given.otherwise:
            raise InputError(tr("A washout always waits."), tr("Remove `otherwise`."), place=("otherwise",))
        rules, cost = {}, 0
        for key in ("passes_when", "applies_when", "review_when"):
            if (text := getattr(given, key)) or key == "passes_when":
                with inside(key):
                    rules[key], cost = parse(text), cost + cost_of(text)
        ambiguities = self._ambiguities_in(list(rules.values()))
        if (ways := prod(len(self._readings[name]) for name in ambiguities)) > limits.MAX_VARIANTS:
            raise InputError(tr("The criterion can be read in more than 16 ways."), tr("Split it, or settle some."))
        spend(cost * (ways - 1))
        choices = product(*([(name, reading) for reading in self._readings[name]] for name in ambiguities))
        criterion = Criterion(
            code=given.code,
            kind=given.kind,
            title=given.title,
            wording=given.wording,
            category=given.category or given.title,
            source=given.source,
            washout=given.washout,
            otherwise=Status.WAIT if given.washout else Status(given.otherwise or "fail"),
            rule_text=given.passes_when,
            review_note=given.review_note,
            variants=tuple(self._variant(choice, rules) for choice in choices),
        )
        if given.washout and given.washout not in criterion.milestones:
            cause = tr("The rule does not depend on the date of {milestone}.", milestone=given.washout)
            raise InputError(cause, tr("Name the milestone that its window is counted from."), place=("washout",))
        return criterion

    def _variant(self, readings: tuple[tuple[str, str], ...], rules: dict[str, Syntax]) -> Variant:
        scope = self._scope(self._terms | {name: self._readings[name][key] for name, key in readings})
        builder, tests = RuleBuilder(scope), {}
        for key, syntax in rules.items():
            with inside(key):
                tests[key] = builder.test(syntax)
        return Variant(readings, tests["passes_when"], tests.get("applies_when"), tests.get("review_when"))

    def _ambiguities_in(self, rules: list[Syntax]) -> list[str]:
        """The ambiguities that these rules depend on, directly or through terms."""
        seen: set[str] = set()
        while rules:
            for name in names_in(rules.pop()) - seen:
                seen.add(name)
                definitions = [self._terms[name]] if name in self._terms else self._readings.get(name, {}).values()
                spend(sum(definition.cost for definition in definitions))
                rules += [definition.syntax for definition in definitions]
        self._used |= seen
        return [name for name in self._readings if name in seen]

    def _check_unused_definitions(self) -> None:
        """A term or reading is checked along with the rule that uses it. Those that no rule uses are checked here."""
        first_readings = {name: next(iter(readings.values())) for name, readings in self._readings.items()}
        unused = [(name, term) for name, term in self._terms.items() if name not in self._used]
        unused += [
            (name, each) for name in self._readings.keys() - self._used for each in self._readings[name].values()
        ]
        for name, definition in unused:
            with self._faults.noting(*definition.place):
                RuleBuilder(self._scope(self._terms | first_readings | {name: definition})).check_term(name)

    def _listed(self, codes: list[str]) -> dict[str, tuple[str, ...]]:
        given = self._shape.checkpoints or {SCREENING: codes}
        if not given.get(SCREENING):
            raise InputError(tr("Screening has no criteria."), tr("Add `screening:`."), place=("checkpoints",))
        for name, listed in given.items():
            for code in listed:
                if code not in codes:
                    cause = tr("There is no criterion {code}.", code=quoted(code))
                    raise InputError(cause, suggestion(code, codes), place=("checkpoints", name))
        return {
            name: tuple(code for code in codes if code in given[name])
            for name in self._pathway.checkpoints
            if given.get(name)
        }

    def _with_washouts(self, listed: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        """A washout is checked at the step that it guards, even if the file has no list for that step."""
        criteria = self._shape.criteria
        checked = {
            name: tuple(each.code for each in criteria if each.washout == name or each.code in listed.get(name, ()))
            for name in self._pathway.checkpoints
        }
        return {name: codes for name, codes in checked.items() if codes}

    def _own_windows(self, scope: Scope) -> dict[tuple[str, str], OwnWindow]:
        windows: dict[tuple[str, str], OwnWindow] = {}
        # The windows for named checkpoints are kept apart, because they win over a window for all checkpoints.
        exceptions: dict[tuple[str, str], OwnWindow] = {}
        for index, counts in enumerate(self._shape.counts):
            with self._faults.noting("counts", index):
                with inside("fact"):
                    key = scope.fact(counts.fact).key
                with inside("when"):
                    window = scope.window(parse(counts.when, "window"))
                found = exceptions if counts.at else windows
                for checkpoint in dict.fromkeys(counts.at or self._pathway.checkpoints):
                    if (key, checkpoint) in found:
                        cause = tr("{name} has two windows at one checkpoint.", name=quoted(key))
                        raise InputError(cause, tr("Keep one, or say with `at` where each holds."))
                    found[key, checkpoint] = OwnWindow(window, counts.and_current, counts.when)
        return windows | exceptions


def _check_against_catalog(fact: Fact) -> None:
    if fact.is_own:
        return
    known = bundled_catalog().facts[fact.key]
    if fact.key in _FIXED_TYPES and fact.type != known.type:
        cause = tr("{name} must stay of type {type}.", name=quoted(fact.key), type=known.type)
        raise InputError(cause, tr("Give your own fact another name."), place=("type",))
    if fact.key in _FIXED_TYPES and not known.choices.keys() <= fact.choices.keys():
        cause = tr("{name} must keep the choices {choices}.", name=quoted(fact.key), choices=", ".join(known.choices))
        raise InputError(cause, tr("Add yours to them."), place=("choices",))
    if known.identifying and not fact.identifying:
        cause = tr("{name} identifies a person, and is never shown to a sponsor.", name=quoted(fact.key))
        raise InputError(cause, tr("Remove `identifying`."), place=("identifying",))


def _check_fact(fact: Fact, scope: Scope) -> None:
    with inside("units"):
        for unit in fact.units.units:
            check_size(unit.factor)
    if fact.presupposes:
        with inside("presupposes"):
            scope.fact(fact.presupposes, "yes_no")
    if fact.not_before:
        with inside("not_before"):
            scope.fact(fact.not_before, "date")
    for key, item in fact.items.items():
        for name, rule in (("suggested_when", item.suggested_when), ("doubted_when", item.doubted_when)):
            if rule:
                with inside("items", key, name):
                    RuleBuilder(scope).test(parse(rule))


def _define(label: str, means: str, *place: str) -> Definition:
    with inside(*place, "means"):
        return Definition(label, parse(means), (*place, "means"), cost_of(means))
