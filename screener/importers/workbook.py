"""An XLSX workbook to a grid. A cell is read as Excel shows it: 62.5% and 007, not 0.625 and 7."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any

from openpyxl import load_workbook

from criteria.errors import InputError, quoted, suggestion
from criteria.translation import tr
from screener.importers.grid import (
    HEAD_ROWS,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    DateCell,
    Grid,
    Line,
    NumberCell,
    Recognizer,
    heading_score,
    too_many_cells,
    too_many_rows,
)
from screener.watching import Cancelled, Progress

MAX_UNPACKED_BYTES = 200 * 1024 * 1024
_LAST_ROW = 1_048_576

_LITERALS = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|[_*].')
_FILLED_ROW = re.compile(rb"</(?:v|is)></c>(?:<c [^<>]*/>)*</row>")


def read_workbook(data: bytes, sheet: str, recognize: Recognizer, progress: Progress) -> tuple[Grid, list[str]]:
    """The named sheet, or else the one with the most known headings; and the names of all that hold anything."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about features that openpyxl would lose if it saved
            return _read(data, sheet, recognize, progress)
    except (InputError, Cancelled):
        raise
    except Exception:  # A damaged workbook fails in zip, zlib, XML and openpyxl, with every kind of error.
        cause = tr("This is not an Excel workbook, or it is damaged.")
        raise InputError(cause, tr("Open it in a spreadsheet and save it again as .xlsx or CSV.")) from None


def _read(data: bytes, name: str, recognize: Recognizer, progress: Progress) -> tuple[Grid, list[str]]:
    row_counts = _check_archive(data)
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    heads = {sheet.title: head for sheet in visible if (head := list(islice(_lines(sheet), HEAD_ROWS)))}
    if not heads:
        return Grid([]), []
    if name and name not in heads:
        raise InputError(
            tr("There is no sheet {name} with anything on it.", name=quoted(name)), suggestion(name, heads)
        )
    name = name or max(heads, key=lambda title: heading_score(heads[title], recognize)[0])
    lines: list[Line] = []
    step, total = tr("Opening the workbook"), max(row_counts)
    for line in _lines(book[name]):
        progress(step, len(lines), total)
        lines.append(line)
        if len(lines) > MAX_ROWS + HEAD_ROWS:
            raise too_many_rows()
    return Grid(lines, sheet=name, epoch=book.epoch.date()), list(heads)


def _check_archive(data: bytes) -> list[int]:
    """Refuse what is too large or damaged before any XML is parsed. Gives about how many rows each part has."""
    counts = []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            cause = tr("The workbook unpacks to more than 200 MB.")
            raise InputError(cause, tr("Copy the rows that you need into a new workbook, or save them as CSV."))
        for part in archive.infolist():
            count = 0
            # In pieces, since a part may unpack to more than it declares. Reading to its end checks its checksum.
            with archive.open(part) as content:
                while piece := content.read(1 << 20):
                    count += len(_FILLED_ROW.findall(piece))
            if count > MAX_ROWS + HEAD_ROWS:
                raise too_many_rows()
            counts.append(count)
    return counts


def _lines(sheet: Any) -> Iterator[Line]:
    sheet.reset_dimensions()  # Some programs declare a wrong size, which would cut rows off.
    cell_count = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cell_count += len(row)
        if number > _LAST_ROW or cell_count > MAX_CELLS:
            raise too_many_cells()
        cells = ["" if cell.value is None else _shown(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise too_many_cells()
        if cells:
            yield Line(number, cells)


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    pattern = _pattern(cell.number_format)
    if isinstance(value, date):
        if "d" not in pattern and "y" in pattern:
            return DateCell(f"{value.year:04}-{value.month:02}" if "m" in pattern else f"{value.year:04}")
        has_time = isinstance(value, datetime) and value.time() != time()
        return DateCell(value.isoformat()[: 16 if has_time else 10].replace("T", " "))
    if not isinstance(value, int | float):
        return str(value)
    # Excel keeps 15 digits; the rest is the noise of binary fractions.
    number = Decimal(f"{value:.15g}") if isinstance(value, float) else Decimal(value)
    if "%" in pattern:
        return NumberCell(f"{(number * 100).normalize():f}%")
    return NumberCell(f"{number:f}".zfill(len(pattern) if set(pattern) == {"0"} else 0))


@lru_cache(maxsize=256)
def _pattern(number_format: str | None) -> str:
    """The part for positive numbers, without the text that it only displays: 0"%" does not scale by 100."""
    return _LITERALS.sub("", number_format or "").partition(";")[0].lower()
