"""Checks on the facts that a protocol declares, or changes from the catalog's."""

from collections.abc import Iterable

from criteria.base.errors import InputError, inside, quoted
from criteria.base.messages import tr
from criteria.catalog.catalog import Catalog, bundled_catalog
from criteria.catalog.facts import Fact
from criteria.language.building import RuleBuilder, check_size
from criteria.language.nodes import AGE, BIRTH_DATE
from criteria.language.scope import Scope
from criteria.language.syntax import parse

# Logs, summaries and formulas read these whatever the trial.
_FIXED_TYPES = (AGE, BIRTH_DATE, "sex")


def check_facts(catalog: Catalog, keys: Iterable[str]) -> None:
    for key in keys:
        with inside("facts", key):
            _check_against_catalog(catalog.facts[key])
            _check_fact(catalog.facts[key], Scope(catalog, {}))


def _check_against_catalog(fact: Fact) -> None:
    if (known := bundled_catalog().facts.get(fact.key)) is None:
        return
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
