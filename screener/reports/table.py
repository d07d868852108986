"""Any list of rows, for paper or for a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.progress import Progress, counted, unwatched
from screener.reports.document import ROWS_AT_ONCE, Document, Stamp, sequels_of
from screener.reports.rendering import render

MOST_ROWS_ON_PAPER = 20_000
MOST_COLUMNS_UPRIGHT = 5
MOST_COLUMNS_AT_FULL_SIZE = 12

_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


@dataclass(frozen=True)
class TableReport:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    subtitle: str = ""
    notes: Sequence[str] = ()  # on paper only, so that the CSV is nothing but rows
    file_name: str = ""


def table_document(table: TableReport, stamp: Stamp) -> Document:
    if len(table.rows) > MOST_ROWS_ON_PAPER:
        cause = tr("A printed list holds at most {count:,} rows.", count=MOST_ROWS_ON_PAPER)
        raise InputError(cause, tr("Filter it, or export it."))
    points = 8 if len(table.columns) <= MOST_COLUMNS_AT_FULL_SIZE else 6.5
    widths = _percent_widths(table)

    def html(rows: Sequence[Sequence[str]], *, is_sequel: bool = True) -> str:
        return render("table.html", table=table, rows=rows, widths=widths, points=points, is_sequel=is_sequel)

    return Document(
        title=table.title,
        subtitle=table.subtitle,
        html=html(table.rows[:ROWS_AT_ONCE], is_sequel=False),
        sequels=sequels_of(table.rows, html),
        stamp=str(stamp),
        is_practice=stamp.is_practice,
        is_landscape=len(table.columns) > MOST_COLUMNS_UPRIGHT,
        file_name=table.file_name,
    )


def _percent_widths(table: TableReport) -> list[float]:
    """Room for each column's longest word, and some more where the text is long."""
    weights = []
    for heading, *cells in zip(table.columns, *table.rows, strict=True):
        longest_word = max(map(len, " ".join({heading, *cells}).split()), default=1)
        longest_text = max(map(len, cells), default=0)
        weights.append(2 + min(longest_word, 16) + max(0, min(longest_text, 80) - longest_word) / 3)
    return [round(100 * weight / sum(weights), 2) for weight in weights]


def table_csv(table: TableReport, progress: Progress = unwatched) -> bytes:
    """With a byte order mark, without which Excel takes UTF-8 for the local code page and garbles Chinese."""
    content = io.BytesIO()
    text = io.TextIOWrapper(content, "utf-8-sig", errors="replace", newline="")
    rows = chain([table.columns], counted(table.rows, tr("Writing the rows"), progress))
    csv.writer(text).writerows([inert(cell) for cell in row] for row in rows)
    text.flush()
    return content.getvalue()


def inert(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    start = unicodedata.normalize("NFKC", cell.lstrip()[:1])  # East Asian Excel also takes the full-width signs.
    is_formula = start in ("=", "+", "-", "@") and not _NUMBER.fullmatch(cell)
    return f"'{cell}" if is_formula or cell.startswith(("\t", "\r")) else cell
