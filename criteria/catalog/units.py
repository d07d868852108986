"""Each test has its own table of units. A unit that is not in it is an error, never a guess."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from criteria.base.errors import InputError, quoted
from criteria.base.messages import data_text, tr
from criteria.base.text import folded
from criteria.catalog.data import read_data

_POWER_OF_TEN = re.compile(r"^[x×*]?10(?:\^|\*\*?|e|~)(?=\d)")


class Unit(NamedTuple):
    name: str
    # Its worth in the first unit of its table. A factor of 1 is kept as an int, which compares much faster.
    factor: Fraction | int

    def __hash__(self) -> int:
        return hash(self.name)  # The factor is left out because hashing a fraction is slow.


NO_UNIT = Unit("", 1)


def _key(spelling: str) -> str:
    # UCUM, the standard spelling of units in electronic reports, puts arbitrary units in brackets, as in m[IU]/mL.
    plain = folded(spelling).replace(" ", "").replace("μ", "u").replace("[iu]", "iu").replace("[arb'u]", "au")
    plain = plain.replace("/mcl", "/ul").replace("mcg/", "ug/").replace("m^2", "m2")
    return _POWER_OF_TEN.sub("10^", plain)


@cache
def _other_spellings() -> dict[str, str]:
    return dict(read_data("units.yaml"))


class UnitTable:
    def __init__(self, factors: Mapping[str, Fraction]):
        self.units = tuple(Unit(name, 1 if factor == 1 else factor) for name, factor in factors.items())
        self._by_key = {_key(unit.name): unit for unit in self.units}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(unit.name for unit in self.units)

    @property
    def first(self) -> Unit:
        return self.units[0] if self.units else NO_UNIT

    def find(self, spelling: str, owner: str) -> Unit:
        """The unit so spelled, which may be left out where there is only one. Errors name `owner`."""
        if not spelling and len(self.units) <= 1:
            return self.first
        key, others = _key(spelling), _other_spellings()
        if unit := self._by_key.get(key) or self._by_key.get(_key(others.get(spelling) or others.get(key, ""))):
            return unit
        fix = tr("Use one of: {names}.", names=", ".join(self.names)) if self.units else tr("Leave the unit out.")
        if not spelling:
            raise InputError(tr("{name} needs its unit.", name=data_text(owner)), fix)
        raise InputError(tr("{name} is not measured in {unit}.", name=data_text(owner), unit=quoted(spelling)), fix)


# Doses are counted in milligrams.
DOSE_UNITS = UnitTable({"mg": Fraction(1), "g": Fraction(1000), "µg": Fraction(1, 1000)})
