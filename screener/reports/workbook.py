"""A listing as an Excel workbook. Excel is kept from reading any text as a number, a date or a formula."""

import io
import unicodedata
from datetime import UTC, date
from typing import Any

from xlsxwriter import Workbook

from criteria.base.messages import tr
from screener.base.progress import Progress, unwatched
from screener.reports.document import Stamp, dotted
from screener.reports.listing import Cell, Listing, shown

_NARROWEST, _WIDEST = 9, 48
# Excel has no dates before 1900, and miscounts the first two months of that year.
_FIRST_EXCEL_DAY = date(1900, 3, 1)


def listing_xlsx(listing: Listing, stamp: Stamp, progress: Progress = unwatched) -> bytes:
    """The first sheet is a plain table, for sorting and importing. The second has the title, notes and totals."""
    content = io.BytesIO()
    # The library would otherwise use temporary files, which would put patients' data on the disk unencrypted.
    book = Workbook(content, {"in_memory": True})
    book.set_properties({"title": str(listing.title), "created": stamp.at.astimezone(UTC)})
    styles = _Styles(book)
    _write_rows(book.add_worksheet("Log"), styles, listing, stamp, progress)
    _write_totals(book.add_worksheet("Totals"), styles, listing, stamp)
    progress(tr("Packing the workbook"), 0, 0)
    book.close()
    return content.getvalue()


class _Styles:
    def __init__(self, book: Any) -> None:
        # The prefix keeps "=1+1" or "01-02" from being read again when someone edits the cell.
        text = {"num_format": "@", "quote_prefix": True, "valign": "top"}
        self.line = book.add_format(text)
        self.text = book.add_format({**text, "text_wrap": True})
        self.bold = book.add_format({**text, "bold": True})
        self.heading = book.add_format({**text, "text_wrap": True, "bold": True, "bg_color": "#E6E9EE", "bottom": 1})
        self.day = book.add_format({"num_format": "[$-409]dd-mmm-yyyy", "align": "left", "valign": "top"})
        self.number = book.add_format({"align": "left", "valign": "top"})


def _write_rows(sheet: Any, styles: _Styles, listing: Listing, stamp: Stamp, progress: Progress) -> None:
    columns: list[set[Cell]] = [set(field.name.split()) for field in listing.fields]
    for number, row in enumerate(listing.cells(progress), 1):
        for column, cell in enumerate(row):
            _write(sheet, styles, number, column, cell)
            columns[column].add(cell)
    for column, field in enumerate(listing.fields):
        _write_text(sheet, 0, column, field.name, styles.heading)
        sheet.set_column(column, column, min(max(_NARROWEST, *map(_width, columns[column])) + 3, _WIDEST))
    sheet.freeze_panes(1, 1)
    sheet.autofilter(0, 0, len(listing.items), len(listing.fields) - 1)
    sheet.set_landscape()
    sheet.repeat_rows(0)
    sheet.fit_to_pages(1, 0)
    sheet.set_header("&L" + str(dotted(listing.title, *_marks(listing, stamp))).replace("&", "&&"))
    sheet.set_footer("&R&P / &N")


def _write_totals(sheet: Any, styles: _Styles, listing: Listing, stamp: Stamp) -> None:
    sheet.set_column(0, 0, 28)
    _write_text(sheet, 0, 0, str(listing.title), styles.bold)
    lines = (listing.subtitle, *_marks(listing, stamp), str(stamp), *listing.notes)
    for row, line in enumerate(lines, 1):
        _write_text(sheet, row, 0, line, styles.line)
    row = len(lines) + 1
    for total in listing.sums:
        for tally in (total.whole, *total.parts):
            row += 1
            _write_text(sheet, row, 0, tally.label, styles.bold if tally is total.whole else styles.line)
            _write(sheet, styles, row, 1, tally.n)
        row += 1


def _marks(listing: Listing, stamp: Stamp) -> list[str]:
    return list(filter(None, (listing.mark, stamp.practice_notice)))


def _write(sheet: Any, styles: _Styles, row: int, column: int, cell: Cell) -> None:
    if isinstance(cell, date) and cell >= _FIRST_EXCEL_DAY:
        sheet.write_datetime(row, column, cell, styles.day)
    elif isinstance(cell, int):
        sheet.write_number(row, column, cell, styles.number)
    elif cell:
        _write_text(sheet, row, column, shown(cell), styles.text)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):
        # Some versions of the library take this for their own markup, and copy it into the file unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)


def _width(cell: Cell) -> int:
    """In Excel's units, where a Chinese character takes two."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in shown(cell)[:_WIDEST])
