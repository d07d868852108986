"""A first pass through a workbook's XML, which builds nothing.

openpyxl holds a whole row, and all styles and texts, in memory before it gives any of them. So what is too large must
be refused before it starts. It also does not tell what is hidden or merged, unless it loads every cell.
"""

import io
import zipfile
from dataclasses import dataclass, field
from xml.parsers import expat

from openpyxl.utils import range_boundaries

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.base.progress import Progress
from screener.importers.grid import HEAD_ROWS, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Merge, too_many_cells, too_many_rows

MAX_UNPACKED_BYTES = 200 * 1024 * 1024
_MOST_PARTS = 2000
_MOST_ELEMENTS = 12_000_000
_MOST_IN_A_ROW = 60_000  # A spreadsheet may write out all 16,384 cells of a row that has a color.
_MOST_OF_TEXTS = 2_000_000
_MOST_OTHERS = 300_000  # styles, merged cells, rules and so on
_MOST_ATTRIBUTES = 200
_PIECE = 1 << 20


@dataclass
class SheetSurvey:
    filled_rows: int = 0
    has_notes: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)  # counted from 0
    merges: list[Merge] = field(default_factory=list)


def survey_parts(data: bytes, progress: Progress) -> dict[str, SheetSurvey]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if len(parts) > _MOST_PARTS:
            raise _too_much()
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            cause = tr("The workbook unpacks to more than 200 MB.")
            raise InputError(cause, tr("Copy the rows that you need into a new workbook, or save them as CSV."))
        survey = _Survey(progress)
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
        # In pieces, and to its end, which checks its checksum.
        with archive.open(info) as content:
            while piece := content.read(_PIECE):
                self._progress(tr("Opening the workbook"), 0, 0)
                before = self._elements
                try:
                    if is_xml:
                        parser.Parse(piece)
                except expat.ExpatError:
                    is_xml = False  # A picture. If it should have been XML, openpyxl stops at the same place.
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
