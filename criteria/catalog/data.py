"""The catalog's own files, and the names that each version of the catalog had."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from criteria.base.documents import read_yaml

FOLDER = Path(__file__).parent
# The first version of the catalog that was released. It is assumed for a protocol that names none.
FIRST_VERSION = 1


class KnownNames(NamedTuple):
    """The names that a protocol's author could have found in the catalog. `facts` includes the formulas."""

    facts: frozenset[str]
    steps: frozenset[str]
    drug_classes: frozenset[str]
    drugs: frozenset[str]


def read_data(name: str) -> Any:
    return read_yaml((FOLDER / name).read_text(encoding="utf-8"))


@cache
def names_up_to(version: int) -> KnownNames:
    added = [names for number, names in read_data("versions.yaml").items() if int(number) <= version]
    return KnownNames(
        *(frozenset(name for each in added for name in each.get(kind, ())) for kind in KnownNames._fields)
    )
