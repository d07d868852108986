"""A spreadsheet as lines of text cells, how to find the table in it, and how to read one from CSV or TSV."""

import csv
import io
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from criteria.base.errors import InputError
from criteria.base.messages import tr, trn

MAX_ROWS = 100_000
MAX_COLUMNS = 1000
MAX_CELLS = 5_000_000
# The headings are looked for in this many lines, since titles and export details may stand above them.
HEAD_ROWS = 50

Recognizer = Callable[[Sequence[str]], int]
"""Counts the cells of a row that are known headings."""

_SEPARATORS = "\t;,|，"
_DECLARED = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
# Exports write ="001" or '001 to keep a spreadsheet from dropping the leading zeros.
_KEPT_AS_TEXT = re.compile(r'="(.*)"|\'(.*)', re.DOTALL)
_MOST_LINES = 1_100_000  # A spreadsheet may write out every one of its million empty rows.
_MOST_IN_A_LINE = 200_000


class NumberCell(str):
    """A number that a workbook stored as a number, so that its decimal mark is not in doubt."""

    __slots__ = ()


class DateCell(str):
    """A date that a workbook stored as a date, written in ISO order."""

    __slots__ = ()


class GridLine(NamedTuple):
    number: int
    cells: list[str]

    def __call__(self, column: int | None) -> str:
        """The cell in a column, counted from 0. It is empty if the line is too short or the column is None."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Merge(NamedTuple):
    """A cell that is merged over several rows."""

    column: int
    first_row: int
    last_row: int


@dataclass(frozen=True)
class Grid:
    lines: list[GridLine]  # Empty lines are left out.
    sheet: str = ""
    separator: str = ""  # Empty for a workbook.
    epoch: date = date(1899, 12, 30)  # A spreadsheet stores a date as the number of days since this one.
    ends_abruptly: bool = False  # The last line has no line end, so the file may have been cut short.
    hidden_columns: frozenset[int] = frozenset()  # Their cells are still in `lines`. Hidden rows are not.
    merges: Sequence[Merge] = ()


@dataclass(frozen=True)
class FoundTable:
    grid: Grid
    above: list[GridLine]
    headings: list[str]
    lines: list[GridLine]
    has_headings: bool

    def column(self, column: int) -> list[str]:
        return [line(column) for line in self.lines]

    def sample(self, column: int) -> str:
        return next((text for line in self.lines[:200] if (text := line(column))), "")

    def check_width(self, line: GridLine) -> None:
        """Refuses a row with a separator too many or too few, whose values may be under the wrong headings."""
        if not self.grid.separator or len(line.cells) == len(self.headings):
            return
        cause = trn(
            "The row has {count} cell, under {headings} headings.",
            "The row has {count} cells, under {headings} headings.",
            len(line.cells),
            headings=len(self.headings),
        )
        if len(line.cells) > len(self.headings):
            others_end_alike = all(len(other.cells) >= len(line.cells) for other in self.lines[:HEAD_ROWS])
            if any(line.cells[len(self.headings) :]) or not others_end_alike:
                raise InputError(cause, tr("Put quotes around any value that holds the separator."))
        elif line is self.lines[-1] and self.grid.ends_abruptly and len(self.lines[0].cells) > len(line.cells):
            raise InputError(cause, tr("The file seems to be cut short. Save or export it again."))
        elif not self._drops_empty_ends:
            raise InputError(cause, tr("Add the separators of its empty cells, so that each value has its column."))

    @cached_property
    def _drops_empty_ends(self) -> bool:
        """Whether the file seems to leave out the empty cells at the end of its rows, as some programs do."""
        return all(line.cells[-1] for line in self.lines)


def too_many_rows() -> InputError:
    return InputError(tr("There are more than 100,000 rows."), tr("Split the file into smaller ones."))


def too_many_cells() -> InputError:
    cause = tr("There are more than 1,000 columns or 5 million cells.")
    return InputError(cause, tr("Copy the columns that you need into a new file."))


def heading_score(lines: Sequence[GridLine], recognize: Recognizer) -> tuple[int, int]:
    """Scores the row that looks most like headings, by its known headings and then by its filled cells."""
    return max((_score(line, recognize) for line in lines[:HEAD_ROWS]), default=(0, 0))


def _score(line: GridLine, recognize: Recognizer) -> tuple[int, int]:
    return recognize(line.cells[:MAX_COLUMNS]), sum(map(bool, line.cells))


def fill_merged(lines: list[GridLine], merges: Sequence[Merge]) -> None:
    """A workbook holds a merged cell's text in its first row only, but shows it for them all."""
    numbers, filled = [line.number for line in lines] if merges else [], 0
    for column, first_row, last_row in merges:
        rows = lines[bisect_left(numbers, first_row) : bisect_right(numbers, last_row)]
        if (filled := filled + len(rows)) > MAX_CELLS:
            raise too_many_cells()
        if rows and rows[0].number == first_row and (text := rows[0](column)):
            for line in rows[1:]:
                line.cells.extend("" for _ in range(len(line.cells), column + 1))
                line.cells[column] = text


def numbered_heading(place: int) -> str:
    """The heading of a column in a table that has none. It is matched and exported, so it is never translated."""
    return f"Column {place + 1}"


def find_table(grid: Grid, recognize: Recognizer) -> FoundTable:
    """Takes the row with the most known headings. If figures come first, the table has no headings."""
    if not grid.lines:
        raise InputError(tr("There is nothing in it."), tr("Check that it was saved."))
    scores = [_score(line, recognize) for line in grid.lines[:HEAD_ROWS]]
    widest = max(filled for _, filled in scores)
    # A line such as "Name, Li Na" above the table also has a known heading, but is far narrower.
    wide = [place for place, (known, filled) in enumerate(scores) if known > 2 or 2 * filled > widest]
    # The last line heads nothing, however many labels a report's foot has.
    place = max(wide, key=lambda each: (each < len(grid.lines) - 1, scores[each][0], -each))
    is_doubtful = scores[place][0] < 2 or place == len(grid.lines) - 1
    if is_doubtful and any(cell[:1].isdigit() for cell in grid.lines[wide[0]].cells):
        width = max(len(line.cells) for line in grid.lines)
        headings = list(map(numbered_heading, range(width)))
        table = FoundTable(grid, grid.lines[: wide[0]], headings, grid.lines[wide[0] :], has_headings=False)
    else:
        headings = grid.lines[place].cells
        # Reports repeat their headings on every page.
        lines = [line for line in grid.lines[place + 1 :] if line.cells != headings]
        fill_merged(lines, grid.merges)
        table = FoundTable(grid, grid.lines[:place], headings, lines, has_headings=True)
    if len(table.lines) > MAX_ROWS:
        raise too_many_rows()
    if len(table.lines) * len(table.headings) > 4 * MAX_CELLS:  # Even an empty column takes time to read.
        raise too_many_cells()
    if not table.lines:
        raise InputError(tr("There are no rows under the headings."), tr("Check that it was saved."))
    return table


def read_delimited(text: str, recognize: Recognizer) -> Grid:
    """The separator is the one that the file declares, or else the one that yields the most known headings."""
    if text.count("\n") > _MOST_LINES:
        raise too_many_rows()
    if declared := _DECLARED.match(text):
        separator, text = declared[1], "\n" + text[declared.end() :]
        if separator not in _SEPARATORS:
            raise InputError(tr("The separator is not one that can be read."), tr("Save it as CSV."), line=1)
    else:
        separator = max(_SEPARATORS, key=lambda each: heading_score(_head(text, each), recognize))
    if text.count(separator, 0, len(text.rstrip(separator + "\n"))) > MAX_CELLS + _MOST_LINES:
        raise too_many_cells()
    lines = list(islice(_lines(text, separator), MAX_ROWS + HEAD_ROWS + 1))
    if len(lines) > MAX_ROWS + HEAD_ROWS:
        raise too_many_rows()
    return Grid(lines, separator=separator, ends_abruptly=not text.endswith("\n"))


def _head(text: str, separator: str) -> list[GridLine]:
    lines: list[GridLine] = []
    # This reader is lenient, so that a faulty file still gets its true separator and a fitting error.
    rows = csv.reader(io.StringIO(text[:200_000]), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        lines.extend(islice((GridLine(0, row) for row in rows if any(row)), HEAD_ROWS))
    return lines


def _lines(text: str, separator: str) -> Iterator[GridLine]:
    # Spaces after a closing quote are forgiven, because that fault cannot move a value to another column.
    text = re.sub(f'" ++(?=[{re.escape(separator)}\n])', '"', text)
    reader = csv.reader(_with_ends(text, separator), delimiter=separator, skipinitialspace=True, strict=True)
    number, cell_count = 1, 0
    try:
        for row in reader:
            if any(map(str.strip, row)) and not row[0].startswith("```"):
                cell_count += len(row)
                if len(row) > MAX_COLUMNS or cell_count > MAX_CELLS:
                    raise too_many_cells()
                if reader.line_num > number and any(c.count(separator) >= len(row) > 2 for c in row if "\n" in c):
                    raise csv.Error  # Two stray quotes have swallowed the rows between them.
                yield GridLine(number, [_plain(cell) if cell[:1] in "='" else cell for cell in map(str.strip, row)])
            number = reader.line_num + 1
    except csv.Error:
        cause = tr("A quotation mark is not closed where it should be, or a cell is far too long.")
        raise InputError(cause, tr("Mend the row, or save the file again from a spreadsheet."), line=number) from None


def _with_ends(text: str, separator: str) -> Iterator[str]:
    """The lines one at a time. One that is far too wide is refused before it is split."""
    for found in re.finditer(r".*\n|.+", text):
        if found[0].count(separator) > _MOST_IN_A_LINE:
            raise too_many_cells()
        yield found[0]


def _plain(cell: str) -> str:
    found = _KEPT_AS_TEXT.fullmatch(cell)
    return (found[1] or found[2] or "").strip() if found else cell
