"""A log as paper, as a workbook and as CSV, all from the same cells."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import Any, Generic, TypeVar

from criteria.base.dates import show_day
from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.progress import Progress, counted, unwatched
from screener.reports.document import ROWS_AT_ONCE, Document, Stamp, sequels_of
from screener.reports.rendering import render
from screener.reports.table import MOST_ROWS_ON_PAPER, TableReport, table_csv

T = TypeVar("T")
Cell = str | int | date


@dataclass(frozen=True)
class LogField(Generic[T]):
    """A column of the spreadsheet. Paper is narrower, so there a field of no `width` stands under the one before."""

    title: str
    value: Callable[[T], Cell | None]
    width: float = 0
    under: str = ""  # The title of another field to stand under.


@dataclass(frozen=True)
class Sum:
    """A total and the parts that add up to it, each with its label."""

    whole: tuple[str, int]
    parts: tuple[tuple[str, int], ...]

    def __str__(self) -> str:
        return f"{self.whole[0]} {self.whole[1]} = " + " + ".join(f"{label} {count}" for label, count in self.parts)


@dataclass(frozen=True)
class Listing:
    title: str
    subtitle: str
    fields: Sequence[LogField[Any]]
    items: Sequence[Any]
    sums: Sequence[Sum] = ()
    notes: Sequence[str] = ()
    mark: str = ""
    file_name: str = ""

    def cells(self, progress: Progress = unwatched) -> list[list[Cell]]:
        items = counted(self.items, tr("Filling in the rows"), progress)
        values = ((field.value(item) for field in self.fields) for item in items)
        return [["" if value is None else value for value in row] for row in values]


def shown(cell: Cell | None) -> str:
    return show_day(cell) if isinstance(cell, date) else "" if cell is None else str(cell)


def listing_csv(listing: Listing, progress: Progress = unwatched) -> bytes:
    """Nothing but rows, with dates in ISO 8601."""
    rows = [[str(cell) for cell in row] for row in listing.cells(progress)]
    return table_csv(TableReport(listing.title, [field.title for field in listing.fields], rows), progress)


def listing_document(listing: Listing, stamp: Stamp) -> Document:
    if len(listing.items) > MOST_ROWS_ON_PAPER:
        cause = tr("A printed list holds at most {count:,} rows.", count=MOST_ROWS_ON_PAPER)
        raise InputError(cause, tr("Filter it, or save it as XLSX or CSV."))
    stacks: list[list[int]] = []
    for index, field in enumerate(listing.fields):
        if field.width:
            stacks.append([index])
        else:
            named = (stack for stack in stacks if listing.fields[stack[0]].title == field.under)
            next(named, stacks[-1]).append(index)
    whole = sum(field.width for field in listing.fields)
    headings = [
        ([listing.fields[i].title for i in stack], round(100 * listing.fields[stack[0]].width / whole, 2))
        for stack in stacks
    ]

    def html(items: Sequence[Any], *, is_sequel: bool = True) -> str:
        cells = replace(listing, items=items).cells()
        rows = [[_stacked([shown(row[i]) for i in stack]) for stack in stacks] for row in cells]
        return render("listing.html", listing=listing, headings=headings, rows=rows, is_sequel=is_sequel)

    return Document(
        title=listing.title,
        subtitle=listing.subtitle,
        mark=listing.mark,
        html=html(listing.items[:ROWS_AT_ONCE], is_sequel=False),
        sequels=sequels_of(listing.items, html),
        stamp=str(stamp),
        is_practice=stamp.is_practice,
        is_landscape=True,
        file_name=listing.file_name,
    )


def _stacked(texts: list[str]) -> list[str]:
    """A dash holds the place of a blank, so that each line stays under its own heading."""
    while texts and not texts[-1]:
        texts.pop()
    return [text or "–" for text in texts]
