"""CSV, TSV and pasted tables to a grid."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from criteria.base.errors import InputError
from criteria.base.messages import tr
from screener.importers.grid import (
    HEAD_ROWS,
    MAX_CELLS,
    MAX_COLUMNS,
    MAX_ROWS,
    Grid,
    GridLine,
    Recognizer,
    heading_score,
    too_many_cells,
    too_many_rows,
)

_SEPARATORS = "\t;,|，"
_DECLARED = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
# How exports keep a spreadsheet from dropping leading zeros: ="001" and '001.
_KEPT_AS_TEXT = re.compile(r'="(.*)"|\'(.*)', re.DOTALL)
_MOST_LINES = 1_100_000  # a spreadsheet may write out every one of its million empty rows
_MOST_IN_A_LINE = 200_000


def read_delimited(text: str, recognize: Recognizer) -> Grid:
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
    # Leniently, so that a fault is reported for the separator that the file really has.
    rows = csv.reader(io.StringIO(text[:200_000]), delimiter=separator, skipinitialspace=True)
    with suppress(csv.Error):
        lines.extend(islice((GridLine(0, row) for row in rows if any(row)), HEAD_ROWS))
    return lines


def _lines(text: str, separator: str) -> Iterator[GridLine]:
    # A space after a closing quote is the one fault of quoting that cannot shift a value.
    text = re.sub(f'" ++(?=[{re.escape(separator)}\n])', '"', text)
    reader = csv.reader(_with_ends(text, separator), delimiter=separator, skipinitialspace=True, strict=True)
    number, cell_count = 1, 0
    try:
        for row in reader:
            if any(map(str.strip, row)) and not row[0].startswith("```"):
                cell_count += len(row)
                if len(row) > MAX_COLUMNS or cell_count > MAX_CELLS:
                    raise too_many_cells()
                if reader.line_num > number and any(
                    cell.count(separator) >= len(row) > 2 for cell in row if "\n" in cell
                ):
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
