"""The site's named laboratories: the units, ranges and order of tests that each prints, and how it learns them.

All of this is only an *offer* to whoever types a report. A result is stored with its own unit and limits, so changing
a laboratory changes no result. Each state of a laboratory is a row of the settings, and the last one counts.

The ranges are those for adults. A child's depend on the age, so they are neither kept nor offered.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any, NamedTuple

from criteria.base.text import folded
from criteria.catalog.facts import Fact
from criteria.protocols.protocol import Protocol
from screener.site.settings import setting
from screener.store.rows import SettingRow
from screener.store.transaction import Transaction

# A range is for one sex, or the user has declared it to be for both.
FEMALE, MALE, BOTH = "female", "male", "both"
ADULT_FROM = 18


class KnownTest(NamedTuple):
    unit: str
    ranges: Mapping[str, str] = {}  # As printed, in that unit, by sex. An empty one says that none is printed.

    def range_for(self, sex: str) -> str | None:
        """None if it is not known. `sex` is empty for someone whose sex is not known."""
        return self.ranges.get(sex) or self.ranges.get(BOTH) or self.ranges.get(sex, self.ranges.get(BOTH))


@dataclass(frozen=True)
class Laboratory:
    """Tests are named by their `site_key`."""

    name: str
    tests: Mapping[str, KnownTest] = field(default_factory=dict)
    orders: tuple[tuple[str, ...], ...] = ()  # For each kind of report that it issues, the tests from top to bottom.
    is_retired: bool = False
    number: int = 0  # It is 0 until the laboratory is stored.
    revision: int = field(default=0, compare=False)

    def as_raw(self) -> dict[str, Any]:
        tests = {key: {"unit": test.unit, "ranges": dict(test.ranges)} for key, test in self.tests.items()}
        return {"name": self.name, "tests": tests, "orders": list(map(list, self.orders)), "retired": self.is_retired}


def site_key(fact: Fact, protocol: Protocol) -> str:
    """A trial's own test is not another trial's, nor the catalog's, even if they have the same key."""
    return f"{protocol.id}/{fact.key}" if fact.is_own else fact.key


def lab_tests(protocol: Protocol) -> dict[str, Fact]:
    """Every test that can be entered for a candidate of this trial, by its `site_key`."""
    return {site_key(fact, protocol): fact for fact in protocol.catalog.facts.values() if fact.is_test}


def laboratory_setting(number: int) -> str:
    return f"laboratory:{number}"


def stored_laboratories(rows: Transaction) -> list[Laboratory]:
    """They are numbered from 1, and none is ever removed."""
    found = []
    for number in count(1):
        if (row := rows.last(SettingRow, name=laboratory_setting(number))) is None:
            break
        found.append(setting(rows, row.name, {}, partial(_read, number, row.audit_id)))
    return found


def _read(number: int, revision: int, raw: Mapping[str, Any]) -> Laboratory:
    tests = {key: KnownTest(test["unit"], dict(test["ranges"])) for key, test in dict(raw["tests"]).items()}
    return Laboratory(raw["name"], tests, tuple(map(tuple, raw["orders"])), raw["retired"], number, revision)


def laboratory_named(name: str, laboratories: Sequence[Laboratory]) -> Laboratory | None:
    return next((each for each in laboratories if folded(each.name) == folded(name)), None)


class Sighting(NamedTuple):
    """What one line of a report shows of its laboratory. A part is None if the line says nothing sure of it."""

    key: str
    unit: str | None = None
    range: str | None = None


def taught(laboratory: Laboratory, seen: Sequence[Sighting], sex: str, *, may_change: bool) -> Laboratory:
    """The laboratory after a report about an adult of that sex. Without `may_change`, it only gains what it lacked."""
    tests = dict(laboratory.tests)
    for key, unit, printed in seen:
        known = tests.get(key)
        if unit is None or (known and known.unit != unit and not may_change):
            continue
        # The ranges in another unit are dropped, for both sexes.
        test = known if known and known.unit == unit else KnownTest(unit)
        before = test.range_for(sex)
        if printed is not None and printed != before and (not before or (printed and may_change)):
            test = KnownTest(unit, {**test.ranges, sex: printed})
        tests[key] = test
    orders = _with_order(laboratory.orders, [each.key for each in seen], may_change)
    return replace(laboratory, tests=tests, orders=orders)


def _with_order(orders: tuple[tuple[str, ...], ...], keys: list[str], may_change: bool) -> tuple[tuple[str, ...], ...]:
    """A report is of a known kind if that has most of its tests. Otherwise it is a new kind."""
    nearest = max(orders, key=lambda order: (len(set(order) & set(keys)), -len(order)), default=())
    if 2 * len(set(nearest) & set(keys)) <= len(keys):
        return (*orders, tuple(keys)) if keys else orders
    is_reordered = [key for key in nearest if key in keys] != [key for key in keys if key in nearest]
    merged = _merged(keys, nearest) if is_reordered and may_change else _merged(nearest, keys)
    return tuple(merged if order is nearest else order for order in orders)


def _merged(order: Sequence[str], other: Sequence[str]) -> tuple[str, ...]:
    """`order`, with each test that only `other` has put in before the one that follows it there."""
    merged, place = list(order), len(order)
    for key in reversed(other):
        if key not in merged:
            merged.insert(place, key)
        place = merged.index(key)
    return tuple(merged)
