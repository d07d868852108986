"""Anything with rows, such as a log or the audit trail, for paper or a spreadsheet.

A `Listing` holds the items and says how to get each column's cell from one. Paper, CSV and the workbook are all made
from those same cells, so they cannot disagree.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import Message, data_text, tr
from screener.base.progress import Progress, counted, unwatched
from screener.reports.document import Document, Stamp
from screener.reports.rendering import render

T = TypeVar("T")
Cell = str | int | date

MOST_ROWS_ON_PAPER = 20_000
MOST_COLUMNS_UPRIGHT = 5
# Qt cannot be interrupted while it lays out a table, so it gets a long one in parts that take about 30 ms each.
ROWS_AT_ONCE, CELLS_AT_ONCE = 40, 500

_ROWS_MEASURED = 1000
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


@dataclass(frozen=True)
class LogField(Generic[T]):
    """A column. Its `name` heads it in a spreadsheet, where programs read it, so only paper gets a translation.

    Paper is too narrow for all of a log's columns. There a field that has no `width` is stacked under the one before
    it. If no field has a width, nothing is stacked, and each column gets the room that its text needs.
    """

    name: str  # Babel extracts this, so write it as a literal unless `label` is given.
    value: Callable[[T], Cell | Message | None] | None = None  # Without it, each item must be a row of cells already.
    width: float = 0
    under: str = ""  # The name of the field to stack this under, if that is not the one before.
    label: Message | None = None  # The heading on paper, if it is not just the name.

    @property
    def title(self) -> str:
        return str(self.label or data_text(self.name))


class Tally(NamedTuple):
    label: str
    n: int


class Sum(NamedTuple):
    """A total, and the parts that add up to it."""

    whole: Tally
    parts: Sequence[Tally]

    def __str__(self) -> str:
        return f"{self.whole.label} {self.whole.n} = " + " + ".join(f"{label} {n}" for label, n in self.parts)


@dataclass(frozen=True)
class Listing:
    title: Message
    subtitle: str
    fields: Sequence[LogField[Any]]
    items: Sequence[Any]
    sums: Sequence[Sum] = ()
    notes: Sequence[str] = ()  # A CSV file leaves out these and the sums, so that it holds nothing but rows.
    mark: str = ""
    file_name: str = ""
    has_proper_units: bool = False  # On paper only: see Document.

    def cells(self, progress: Progress = unwatched) -> Iterator[tuple[Cell, ...]]:
        for item in counted(self.items, tr("Writing the rows"), progress):
            values = (field.value(item) if field.value else item[i] for i, field in enumerate(self.fields))
            yield tuple(value if isinstance(value, Cell) else shown(value) for value in values)


def shown(cell: Cell | Message | None) -> str:
    return show_day(cell) if isinstance(cell, date) else "" if cell is None else str(cell)


def listing_csv(listing: Listing, progress: Progress = unwatched) -> bytes:
    """Dates are in ISO 8601. Without the byte order mark, Excel would not take it for UTF-8, and garble Chinese."""
    content = io.BytesIO()
    text = io.TextIOWrapper(content, "utf-8-sig", errors="replace", newline="")
    writer = csv.writer(text)
    writer.writerow(field.name for field in listing.fields)
    writer.writerows([_inert(str(cell)) for cell in row] for row in listing.cells(progress))
    text.flush()
    return content.getvalue()


def _inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    start = unicodedata.normalize("NFKC", cell.lstrip()[:1])  # East Asian Excel also takes the full-width signs.
    is_formula = start in ("=", "+", "-", "@") and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula or cell.startswith(("\t", "\r")) else cell


def listing_document(listing: Listing, stamp: Stamp) -> Document:
    if len(listing.items) > MOST_ROWS_ON_PAPER:
        cause = tr("A printed list holds at most {count:,} rows.", count=MOST_ROWS_ON_PAPER)
        raise InputError(cause, tr("Filter it, or save it as a spreadsheet."))
    fields = listing.fields
    is_dense = any(field.width for field in fields)
    widths = [field.width for field in fields] if is_dense else _widths_for_text(listing)
    # Each column on paper is a stack of fields, which are given by their indexes.
    stacks: list[list[int]] = []
    for index, field in enumerate(fields):
        if widths[index]:
            stacks.append([index])
        else:
            next((stack for stack in stacks if fields[stack[0]].name == field.under), stacks[-1]).append(index)
    look = {
        "headings": [[fields[i].title for i in stack] for stack in stacks],
        "percents": [round(100 * widths[stack[0]] / sum(widths), 2) for stack in stacks],
        "is_dense": is_dense,
    }

    def html(items: Sequence[Any], *, is_sequel: bool = True) -> str:
        cells = replace(listing, items=items).cells()
        rows = [[_stacked([shown(row[i]) for i in stack]) for stack in stacks] for row in cells]
        return render("listing.html", listing=listing, rows=rows, is_sequel=is_sequel, **look)

    size = min(ROWS_AT_ONCE, CELLS_AT_ONCE // len(fields))
    return Document(
        title=str(listing.title),
        subtitle=listing.subtitle,
        mark=listing.mark,
        html=html(listing.items[:size], is_sequel=False),
        sequels=[partial(html, listing.items[start : start + size]) for start in range(size, len(listing.items), size)],
        stamp=stamp,
        has_proper_units=listing.has_proper_units,
        is_landscape=is_dense or len(fields) > MOST_COLUMNS_UPRIGHT,
        file_name=listing.file_name,
    )


def _widths_for_text(listing: Listing) -> list[float]:
    """Gives each column room for its longest word, and some more if its text is long. A long list is only sampled."""
    sample = replace(listing, items=listing.items[:: len(listing.items) // _ROWS_MEASURED + 1])
    widths = []
    for field, *cells in zip(listing.fields, *sample.cells(), strict=True):
        texts = set(map(shown, cells))
        longest_word = max(map(len, " ".join({field.title, *texts}).split()), default=1)
        longest_text = max(map(len, texts), default=0)
        widths.append(2 + min(longest_word, 16) + max(0, min(longest_text, 80) - longest_word) / 3)
    return widths


def _stacked(texts: list[str]) -> list[str]:
    """A dash holds the place of a blank, so that each line stays under its own heading."""
    while texts and not texts[-1]:
        texts.pop()
    return [text or "–" for text in texts]
