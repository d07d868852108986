"""Reads an XLSX workbook as a grid. A cell is read as Excel shows it: 62.5% and 007, not 0.625 and 7.

The file is read twice. The first pass, `_Survey`, streams through the XML and builds nothing. It refuses what is too
large before openpyxl loads all of its styles and texts into memory. It also notes what is hidden or merged, which
openpyxl tells only if it may load every cell at once.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple
from xml.parsers import expat

from openpyxl import load_workbook
from openpyxl.utils import range_boundaries

from criteria.base.errors import InputError, quoted, suggestion
from criteria.base.messages import tr
from screener.base.progress import Cancelled, Progress, counted_to
from screener.importers.tables.grid import (
    HEAD_ROWS,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    DateCell,
    Grid,
    GridLine,
    Merge,
    NumberCell,
    Recognizer,
    heading_score,
    too_many_cells,
    too_many_rows,
)

MAX_UNPACKED_BYTES = 200 * 1024 * 1024
_MOST_PARTS = 2000
_MOST_ELEMENTS = 12_000_000
_MOST_IN_A_ROW = 60_000  # A spreadsheet may write out all 16,384 cells of a row that has a color.
_MOST_OF_TEXTS = 2_000_000
_MOST_OTHERS = 300_000  # Styles, merged cells, rules and so on.
_MOST_ATTRIBUTES = 200
_PIECE = 1 << 20


_MOST_LISTED = 20
_LONGEST_TEXT = 32_767  # This is Excel's own limit.
_SHOWN_SIGN = re.compile(r'["\\]?([<>]=?|[≤≥])')
_SHOWN_AFTER = re.compile(r'[0#](?:\\ )?"([^"]*)"$')
_LITERALS = re.compile(r'"[^"]*"|\\.|\[[^\]]*\]|[_*].')


@dataclass
class SheetSurvey:
    filled_rows: int = 0
    has_notes: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)  # Counted from 0.
    merges: list[Merge] = field(default_factory=list)


def _survey_parts(data: bytes, progress: Progress) -> dict[str, SheetSurvey]:
    """A workbook is a zip archive. This surveys each file in it, by its name."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts, survey = archive.infolist(), _Survey(progress)
        if len(parts) > _MOST_PARTS:
            raise _too_much()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise InputError(tr("The workbook unpacks to more than 200 MB."), _too_much().fix)
        return {part.filename: survey.of(archive, part) for part in parts}


def _too_much() -> InputError:
    cause = tr("The workbook holds too many cells, texts, styles or sheets.")
    return InputError(cause, tr("Copy the rows that you need into a new workbook, or save them as CSV."))


def _is_hidden(attributes: dict[str, str], size: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, 1)) == 0


class _Survey:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._elements = self._cells = self._of_texts = self._others = 0

    def of(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> SheetSurvey:
        self._part = SheetSurvey()
        self._row = self._filled_row = self._in_row = 0
        self._row_is_open = self._is_of_texts = self._is_sheet = False
        parser, is_xml = expat.ParserCreate(), True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = self._doctype
        # Even a part that is not XML is read to its end, because that is when zipfile checks its checksum.
        with archive.open(info) as content:
            while piece := content.read(_PIECE):
                self._progress(tr("Opening the workbook"), 0, 0)
                before = self._elements
                try:
                    if is_xml:
                        parser.Parse(piece)
                except expat.ExpatError:
                    # It is a picture. If it is damaged XML instead, openpyxl will stop at the same place.
                    is_xml = False
                if self._elements > _MOST_ELEMENTS or (is_xml and len(piece) == _PIECE and self._elements == before):
                    raise _too_much()
        return self._part

    def _doctype(self, name: str, *_: object) -> None:
        if name != "svg":
            raise ValueError("A workbook declares no entities.")

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        name = name.rpartition(":")[2]
        if self._row_is_open:
            self._in_row += 1
            if name == "c":
                self._cells += 1
            elif name in ("v", "is") and self._filled_row != self._row:
                self._filled_row, self._part.filled_rows = self._row, self._part.filled_rows + 1
            if self._in_row > _MOST_IN_A_ROW or self._cells > MAX_CELLS:
                raise too_many_cells()
        elif name == "row" and self._is_sheet:
            self._start_row(attributes)
        elif self._is_of_texts or name == "sst":
            self._is_of_texts, self._of_texts = True, self._of_texts + 1
        else:
            self._others += 1
            self._is_sheet |= name == "sheetData"  # A drawing has elements called "row" and "col" too.
            self._part.has_notes |= name == "comment"
            if name == "mergeCell":
                left, top, _, bottom = range_boundaries(attributes["ref"])
                if left and top and bottom and bottom > top:
                    self._part.merges.append(Merge(left - 1, top, bottom))
            if name == "col" and attributes and _is_hidden(attributes, "width"):
                first, last = int(attributes["min"]), int(attributes["max"])
                self._part.hidden_columns.update(range(max(first, 1) - 1, min(last, MAX_COLUMNS)))
        if self._of_texts > _MOST_OF_TEXTS or self._others > _MOST_OTHERS or len(attributes) > _MOST_ATTRIBUTES:
            raise _too_much()

    def _start_row(self, attributes: dict[str, str]) -> None:
        number = int(float(attributes.get("r", self._row + 1)))
        if number <= self._row:
            raise ValueError("openpyxl would pass over a row that is out of order.")
        if self._part.filled_rows > MAX_ROWS + HEAD_ROWS or number > 1_048_576:
            raise too_many_rows()
        self._row, self._row_is_open, self._in_row = number, True, 0
        if _is_hidden(attributes, "ht"):
            self._part.hidden_rows.add(number)

    def _end(self, name: str) -> None:
        if name.endswith("row"):
            self._row_is_open = False


class Workbook(NamedTuple):
    grid: Grid
    heads: dict[str, list[GridLine]]  # By name, the first lines of each visible sheet that is not empty.
    notes: list[str]  # They say what was left out because it is hidden.


def read_workbook(data: bytes, sheet: str, recognize: Recognizer, progress: Progress) -> Workbook:
    """Reads the named sheet, or else the one with the most known headings."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl warns about features that it would lose if it saved.
            return _read(data, sheet, recognize, progress)
    except (InputError, Cancelled):
        raise
    except Exception:  # A damaged workbook fails in zip, zlib, XML and openpyxl, with every kind of error.
        cause = tr("This is not an Excel workbook, or it is damaged.")
        raise InputError(cause, tr("Open it in a spreadsheet and save it again as .xlsx or CSV.")) from None


def _read(data: bytes, name: str, recognize: Recognizer, progress: Progress) -> Workbook:
    parts = _survey_parts(data, progress)
    book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    sheets: list[Any] = book.worksheets
    filled = {sheet.title: part for sheet in sheets if (part := parts[sheet._worksheet_path]).filled_rows}
    hidden_sheets = [title for title in filled if book[title].sheet_state != "visible"]
    shown = {title: _visible(_lines(book[title]), part) for title, part in filled.items() if title not in hidden_sheets}
    heads = {title: head for title, lines in shown.items() if (head := list(islice(lines, HEAD_ROWS)))}
    notes = [tr("Hidden sheets were left out: {names}.", names=_some(hidden_sheets))] if hidden_sheets else []
    if any(part.has_notes for part in parts.values()):
        notes.append(tr("Notes attached to cells were left out. Read them in the workbook."))
    if not heads:
        return Workbook(Grid([]), {}, notes)
    if name and name not in heads:
        cause = tr("There is no sheet {name} with anything on it.", name=quoted(name))
        raise InputError(cause, suggestion(name, heads))
    name = name or max(heads, key=lambda title: heading_score(heads[title], recognize)[0])
    part = filled[name]
    lines = list(counted_to(part.filled_rows, _lines(book[name]), tr("Opening the workbook"), progress))
    if hidden_rows := [line.number for line in lines if line.number in part.hidden_rows]:
        notes.append(tr("Hidden rows were left out: {numbers}.", numbers=_some(hidden_rows)))
    lines, hidden_columns = list(_visible(lines, part)), frozenset(part.hidden_columns)
    grid = Grid(lines, sheet=name, epoch=book.epoch.date(), hidden_columns=hidden_columns, merges=part.merges)
    return Workbook(grid, heads, notes)


def _some(items: Sequence[object]) -> str:
    shown = ", ".join(map(str, items[:_MOST_LISTED]))
    if len(items) <= _MOST_LISTED:
        return shown
    return tr("{some} and {count:,} more", some=shown, count=len(items) - _MOST_LISTED)


def _visible(lines: Iterable[GridLine], part: SheetSurvey) -> Iterator[GridLine]:
    return (line for line in lines if line.number not in part.hidden_rows)


def _lines(sheet: Any) -> Iterator[GridLine]:
    sheet.reset_dimensions()  # Some programs declare a wrong size, which would cut rows off.
    cell_count = 0
    for number, row in enumerate(sheet.iter_rows(), 1):
        cell_count += len(row)
        if cell_count > 2 * MAX_CELLS:
            raise too_many_cells()
        cells = ["" if cell.value is None else _shown(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MAX_COLUMNS:
            raise too_many_cells()
        if cells:
            yield GridLine(number, cells)


def _shown(cell: Any) -> str:
    """A cell that is struck out gets words that no reader accepts. They are parsed, so they are not translated."""
    text = _text_of(cell)
    return f"{text} (struck out)" if text and cell.font.strike else text


def _text_of(cell: Any) -> str:
    value = cell.value
    if isinstance(value, str):
        return value[:_LONGEST_TEXT].strip()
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
    sign, after = _shown_around(cell.number_format)
    if "%" in pattern:
        return NumberCell(f"{sign}{(number * 100).normalize():f}%")
    return NumberCell(sign + f"{number:f}".zfill(len(pattern) if set(pattern) == {"0"} else 0) + after)


@lru_cache(maxsize=256)
def _shown_around(number_format: str | None) -> tuple[str, str]:
    """Formats such as "<"0 and 0" lb" show a sign or a unit that the cell does not hold."""
    for_positives = (number_format or "").partition(";")[0]
    sign, after = _SHOWN_SIGN.match(for_positives), _SHOWN_AFTER.search(for_positives)
    return sign[1] if sign else "", after[1].rstrip() if after else ""


@lru_cache(maxsize=256)
def _pattern(number_format: str | None) -> str:
    """The part of a number format that applies to positive numbers, without the text that it only displays.

    That text must go because the format 0"%", unlike 0%, does not multiply by 100.
    """
    return _LITERALS.sub("", number_format or "").partition(";")[0].lower()
