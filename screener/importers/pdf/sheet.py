"""The way in. `read_pdf` gives each report of a file as a `Grid`, and remembers where each cell is printed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace

from criteria.base.errors import InputError
from criteria.base.messages import tr, trn
from screener.base.progress import Progress, counted
from screener.documents.inspection import inspect
from screener.importers.choices import NoText, NotToBeKept
from screener.importers.labs.layout import lay_out
from screener.importers.labs.report import LabReport, Reported
from screener.importers.pdf.extraction import UNKNOWN, draw_page
from screener.importers.pdf.layout import PrintedCell, SheetLine, laid_out
from screener.importers.pdf.marks import DrawnPage, Flaw, PageBox
from screener.importers.pdf.notes import with_notes
from screener.importers.pdf.phrases import PrintedLine, lines_of
from screener.importers.pdf.reports import reports_in
from screener.importers.pdf.wording import PAGE_NUMBER, is_a_test
from screener.importers.tables.grid import FoundTable, Grid, GridLine

MOST_PAGES_READ = 100


@dataclass(frozen=True)
class PrintedSheet:
    lines: list[SheetLine]

    @property
    def grid(self) -> Grid:
        lines = (GridLine(at, [cell.text for cell in line.cells]) for at, line in enumerate(self.lines, 1))
        return Grid([line for line in lines if PAGE_NUMBER.sub("", "".join(line.cells)).strip(" ;,，/")])

    def located(self, report: LabReport, table: FoundTable) -> LabReport:
        """Gives each result its page and its spot, and an error if its row has a flaw."""
        astray = set(self._under_unheeded_headings(table))
        noted = with_notes((each, self._cell_of(each).note) for each in report.results)
        return replace(report, results=[self._located(each, astray) for each in noted])

    def _cell_of(self, result: Reported) -> PrintedCell:
        assert result.cell
        number, column = result.cell
        cells = self.lines[number - 1].cells
        return cells[min(column, len(cells) - 1)]

    def _under_unheeded_headings(self, table: FoundTable) -> Iterator[int]:
        """If the table reader takes headings for a row, it reads what is under them by the columns of another table."""
        as_rows = {line.number for run in lay_out(table, is_of_results=True).runs for line in run.lines}
        is_unheeded = False
        for number, line in enumerate(self.lines, 1):
            is_unheeded = number in as_rows if line.kind == "headings" else is_unheeded
            if is_unheeded:
                yield number

    def _located(self, result: Reported, astray: set[int]) -> Reported:
        assert result.cell
        number = result.cell[0]
        line, cell = self.lines[number - 1], self._cell_of(result)
        boxes = [cell.box] if cell.box else [each.box for each in line.cells if each.box]
        if flaw := Flaw.UNHEADED if number in astray else cell.flaw:
            result = replace(result, error=InputError(str(flaw.value), tr("Read the report.")))
        spot = line.page.spot_of(PageBox.around(boxes)) if boxes else None
        return replace(result, place=self._page_of(number), spot=spot)

    @contextmanager
    def errors_by_page(self) -> Iterator[None]:
        """The number of a line in the grid would mean nothing to someone who looks at the pages."""
        try:
            yield
        except InputError as error:
            if error.line:
                error.place, error.line = (self._page_of(error.line),), None
            raise

    def _page_of(self, line_number: int) -> str:
        return tr("page {number}", number=self.lines[line_number - 1].page.number)


def read_pdf(data: bytes, progress: Progress) -> tuple[list[PrintedSheet], list[str]]:
    """The reports, and notes on what could not be read."""
    if b"%%EOF" not in data.rstrip(b"\0")[-1024:]:
        # PDFium would show what it can, which may be a page as it was before a correction.
        raise NotToBeKept(tr("This PDF is cut short."), tr("Get a new copy of it."))
    if (count := inspect(data).pages) > MOST_PAGES_READ:
        cause = tr("Results are read from at most {most} pages.", most=MOST_PAGES_READ)
        raise InputError(cause, tr("Save the pages of the report as a file of their own."))
    lines: list[PrintedLine] = []
    unread = []
    for number in counted(range(1, count + 1), tr("Reading the pages"), progress):
        page = draw_page(data, number)
        own = lines_of(page) if _is_legible(page) else []
        page.characters.clear()  # They take much memory, and are words now.
        lines += own
        if page.is_mostly_picture if own else page.has_ink:
            unread.append(number)
    laid = list(laid_out(lines))
    unread = [number for number in unread if not any(each.has_result for each in laid if each.page.number == number)]
    to_type = tr("Attach it to the candidate as a document, and type its results beside it.")
    if not lines or (len(unread) == count and len(lines) < 4 * count):  # A fax adds a line of text to each picture.
        cause = tr("This PDF has no text that can be read. It may be a scan.")
        raise NoText(cause, to_type)
    labels = (re.split("[:：]", cell.text)[0] for line in laid for cell in line.cells)
    if not any(line.kind == "row" for line in laid) and not any(map(is_a_test, labels)):
        raise InputError(tr("There is no table of results in this PDF."), to_type)
    return list(map(PrintedSheet, reports_in(laid))), _notes_on(unread)


def _is_legible(page: DrawnPage) -> bool:
    return 2 * sum(each.text == UNKNOWN for each in page.characters) < len(page.characters)


def _notes_on(unread: Sequence[int]) -> list[str]:
    note = trn(
        "Page {pages} is a picture, or its text cannot be read. Type any results that are on it.",
        "Pages {pages} are pictures, or their text cannot be read. Type any results that are on them.",
        len(unread),
        pages=", ".join(map(str, unread)),
    )
    return [note] if unread else []
