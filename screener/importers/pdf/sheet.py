"""Puts the tables and the loose lines of every page into one `Grid`, and remembers where each cell is printed."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from typing import NamedTuple

from criteria.base.errors import InputError
from criteria.base.messages import tr, trn
from screener.base.progress import Progress, counted
from screener.documents.inspection import inspect
from screener.documents.pages import Spot
from screener.importers.choices import NoText, NotToBeKept
from screener.importers.labs.report import LabReport, Reported
from screener.importers.pdf.columns import Placed, PrintedColumn, find_columns, place
from screener.importers.pdf.extraction import UNKNOWN, draw_page
from screener.importers.pdf.headings import HeadingRow, find_headings
from screener.importers.pdf.loose import loose_cells
from screener.importers.pdf.marks import DrawnPage, Flaw, PageBox
from screener.importers.pdf.phrases import PagePhrase, PrintedLine, lines_of
from screener.importers.pdf.rows import PrintedRow, RowFinder
from screener.importers.pdf.wording import OF_A_TEST, NamesATest, is_date, is_labelled, is_page_number, is_result
from screener.importers.tables.grid import Grid, GridLine

MOST_PAGES_READ = 100
_SERIAL = re.compile(r"(\d{1,3})(?:[.、)] ?(?!\d)| |$|(?=[\u3400-\u9fff★☆*]))")
_BULLET = re.compile(r"^[★☆*#△▲●•※]+ ?")


class PrintedCell(NamedTuple):
    text: str
    box: PageBox | None = None
    flaw: Flaw | None = None


class SheetLine(NamedTuple):
    page: DrawnPage
    baseline: float
    cells: list[PrintedCell]


@dataclass
class PrintedSheet:
    lines: list[SheetLine]
    notes: list[str] = field(default_factory=list)

    @property
    def grid(self) -> Grid:
        return Grid([GridLine(at, [cell.text for cell in line.cells]) for at, line in enumerate(self.lines, 1)])

    def locate(self, report: LabReport) -> LabReport:
        """Gives each result its page and its spot, and an error if its row has a flaw."""
        return replace(report, results=list(map(self._located, report.results)))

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

    def _located(self, result: Reported) -> Reported:
        assert result.cell
        number, column = result.cell
        line = self.lines[number - 1]
        cell = line.cells[min(column, len(line.cells) - 1)]
        boxes = [cell.box] if cell.box else [each.box for each in line.cells if each.box]
        error = InputError(str(cell.flaw.value), tr("Read the report.")) if cell.flaw else result.error
        spot: Spot | None = line.page.spot_of(PageBox.around(boxes)) if boxes else None
        return replace(result, place=self._page_of(number), spot=spot, error=error)


def read_pdf(data: bytes, names_a_test: NamesATest, progress: Progress) -> PrintedSheet:
    if b"%%EOF" not in data.rstrip(b"\0")[-2048:]:
        # PDFium would show what it can, which may be a page as it was before a correction.
        raise NotToBeKept(tr("This PDF is cut short."), tr("Get a new copy of it."))
    if (count := inspect(data).pages) > MOST_PAGES_READ:
        cause = tr("Results are read from at most {most} pages.", most=MOST_PAGES_READ)
        raise InputError(cause, tr("Save the pages of the report as a file of their own."))
    pages = [draw_page(data, number) for number in counted(range(1, count + 1), tr("Reading the pages"), progress)]
    printed = {page.number: lines_of(page) if _is_legible(page) else [] for page in pages}
    lines = [line for each in printed.values() for line in each]
    headings = find_headings(lines)
    # A scanner or a fax may add a line of text of its own to a picture.
    unread = [page.number for page in pages if len(printed[page.number]) < (3 if page.has_picture else 1)]
    if len(unread) == count and not headings:
        cause = tr("This PDF has no text that can be read. It may be a scan.")
        raise NoText(cause, tr("Attach it to the candidate as a document, and type its results beside it."))
    sheet = PrintedSheet(list(_with_asides(_laid_out(lines, headings, names_a_test))))
    if unread := [number for number in unread if pages[number - 1].has_picture or pages[number - 1].characters]:
        note = trn(
            "Page {pages} has no text that can be read. Type any results that are on it.",
            "Pages {pages} have no text that can be read. Type any results that are on them.",
            len(unread),
            pages=", ".join(map(str, unread)),
        )
        sheet.notes.append(note)
    return sheet


def _is_legible(page: DrawnPage) -> bool:
    return 2 * sum(each.text == UNKNOWN for each in page.characters) < len(page.characters)


def _with_asides(lines: Sequence[SheetLine]) -> Iterator[SheetLine]:
    """A watermark is about its whole page, so it goes before the page's first line."""
    for page, own in groupby(lines, lambda line: line.page):
        yield from (SheetLine(page, 0, [PrintedCell(text[:400])]) for text in list(dict.fromkeys(page.asides))[:5])
        yield from own


def _laid_out(
    lines: Sequence[PrintedLine], headings: Sequence[HeadingRow], names_a_test: NamesATest
) -> list[SheetLine]:
    found = list(_loose(lines[: headings[0].start] if headings else lines, as_one=False))
    for row, end in zip(headings, [*(each.start for each in headings[1:]), len(lines)], strict=False):
        found += _PrintedTable(row, lines[row.end - 1], lines[row.end : end], names_a_test).lines()
    return found


def _loose(lines: Sequence[PrintedLine], as_one: bool) -> Iterator[SheetLine]:
    """Under headings a loose line is one cell. Its second phrase would otherwise be taken for a result."""
    for line, cells in loose_cells(lines).items():
        box = PageBox.around(each.box for each in line.phrases)
        flaw = next((each.flaw for each in line.phrases if each.flaw), None)
        if cells:
            texts = ["; ".join(cells)] if as_one else cells
            yield SheetLine(line.page, line.baseline, [PrintedCell(text, box, flaw) for text in texts])


class _PrintedTable:
    """A row of headings, and all that is printed from there to the next."""

    def __init__(
        self, row: HeadingRow, head: PrintedLine, body: Sequence[PrintedLine], names_a_test: NamesATest
    ) -> None:
        self._head, self._body, self._names_a_test = head, body, names_a_test
        self._columns = find_columns(row.headings, head, list(filter(self._is_a_row, body)))
        self._serials = {at for at, each in enumerate(self._columns) if _is_numbered(each)}

    def lines(self) -> list[SheetLine]:
        found: list[SheetLine] = []
        placed = {line: self._placed(line) for line in self._body}
        self._flag_shifted(placed)
        for (_, is_in_table), run in groupby(self._body, lambda line: (line.page.number, bool(placed[line]))):
            own = {line: placed[line] for line in run}
            found += self._rows(own) if is_in_table else _loose(list(own), as_one=True)
        # A column of serial numbers says nothing.
        unused = {at for at in self._serials if self._columns[at].target not in OF_A_TEST}
        return [
            line._replace(
                cells=[cell for at, cell in enumerate(line.cells) if at not in unused or len(line.cells) == 1]
            )
            for line in (*self._headings(), *found)
        ]

    def _is_a_row(self, line: PrintedLine) -> bool:
        return _has_a_result(line) or self._names_a_test(line.phrases[0].text)

    def _headings(self) -> Iterator[SheetLine]:
        """Headings under a wider one take two lines, as they would in a spreadsheet."""
        pairs = [(each.heading.over, each.heading.text) if each.heading else ("", "") for each in self._columns]
        for texts in zip(*pairs, strict=True):
            if any(texts):
                yield SheetLine(self._head.page, self._head.baseline, list(map(PrintedCell, texts)))

    def _placed(self, line: PrintedLine) -> Placed:
        """Empty for a line that is no part of the table."""
        if _is_about_the_report(line):
            return []
        placed = place(line, self._columns)
        first, phrase, _ = placed[0]
        is_prose = any(each.target == "value" and phrase.overlap(each.left, each.right) > 0 for each in self._columns)
        if self._columns[first].target in OF_A_TEST and (is_prose or is_date(phrase.text)):
            return []
        return [] if any(flaw for _, _, flaw in placed) and not self._is_a_row(line) else placed

    def _flag_shifted(self, placed: dict[PrintedLine, Placed]) -> None:
        """After a break the columns may be those of another table, so a result must line up with the first ones."""
        samples = {at: list(each.heading.phrases) for at, each in enumerate(self._columns) if each.heading}
        is_first_part, last = True, self._head
        for line, phrases in placed.items():
            values = [(n, at, each) for n, (at, each, _) in enumerate(phrases) if self._columns[at].target == "value"]
            if last is not self._head and (line.page is not last.page or line.baseline - last.baseline > 6 * line.size):
                is_first_part = False
            for n, at, phrase in values:
                if is_first_part:
                    samples[at].append(phrase)
                elif is_result(phrase.text) and not any(map(phrase.is_aligned_with, samples[at][:100])):
                    phrases[n] = at, phrase, Flaw.ASTRAY
            last = line if values else last

    def _panels(self) -> Iterator[dict[int, PrintedColumn]]:
        texts = [each.heading.text if each.heading else "" for each in self._columns]
        lead = next(at for at, text in enumerate(texts) if text)
        starts = [at - lead for at, text in enumerate(texts) if text == texts[lead]]
        for start, end in pairwise([*starts, len(texts)]):
            yield {at: self._columns[at] for at in range(start, end)}

    def _rows(self, placed: dict[PrintedLine, Placed]) -> list[SheetLine]:
        found: dict[PrintedLine, list[PrintedCell]] = {}
        for panel in self._panels():
            finder = RowFinder(panel, self._names_a_test)
            own = {line: [each for each in phrases if each[0] in panel] for line, phrases in placed.items()}
            lines = [PrintedRow.of(line, phrases) for line, phrases in own.items() if phrases]
            for row in finder.rows(lines) if lines else ():
                cells = found.setdefault(row.lines[0], [PrintedCell("")] * len(self._columns))
                for at in panel:
                    cells[at] = PrintedCell(
                        self._tidied(finder.text(row, at), at), _around(row.cells.get(at)), row.flaw
                    )
        return [SheetLine(line.page, line.baseline, found[line]) for line in placed if line in found]

    def _tidied(self, text: str, column: int) -> str:
        if self._columns[column].target not in OF_A_TEST:
            return text
        serial = _SERIAL.match(text) if column in self._serials else None
        return _BULLET.sub("", text[serial.end() :] if serial else text)


def _around(phrases: Sequence[PagePhrase] | None) -> PageBox | None:
    return PageBox.around(each.box for each in phrases) if phrases else None


def _is_about_the_report(line: PrintedLine) -> bool:
    """A row may have a label in its comment, but not before its result."""
    texts = [each.text for each in line.phrases]
    first = next((at for at, text in enumerate(texts) if is_labelled(text) or is_page_number(text)), None)
    return first is not None and not any(map(is_result, texts[1:first]))


def _has_a_result(line: PrintedLine) -> bool:
    return (
        len(line.phrases) > 1 and any(is_result(each.text) for each in line.phrases) and not _is_about_the_report(line)
    )


def _is_numbered(column: PrintedColumn) -> bool:
    """Whether its cells start with 1, 2, 3 and so on."""
    if column.target not in ("", "id", *OF_A_TEST):
        return False
    members = sorted(column.members, key=lambda each: (each[0].page.number, each[0].baseline))
    numbers = [int(found[1]) for _, phrase in members if (found := _SERIAL.match(phrase.text))]
    is_only = column.target in OF_A_TEST or len(numbers) == len(members)
    return is_only and len(numbers) > 1 and len({b - a for a, b in pairwise(numbers)} - {1, 2}) == 0
