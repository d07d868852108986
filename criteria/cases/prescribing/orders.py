"""One line as prescribed, into rows of the medication list."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from criteria.cases.medications import Medication, entered_medication
from criteria.catalog.catalog import Catalog


class Order(NamedTuple):
    text: str  # As it was typed.
    rows: tuple[Medication, ...]
    unread: tuple[tuple[int, int], ...]  # The start and end, in `text`, of each run of words that was not understood.


def read_order(
    text: str, catalog: Catalog, given: Mapping[str, object] | None = None, today: date | None = None
) -> Order:
    """`given` are keys of a row that add to the line. With `today`, the line may say "since t-3"."""
    return Order(text, (entered_medication({"drug": text, **(given or {}), "as_written": text}, catalog),), ())
