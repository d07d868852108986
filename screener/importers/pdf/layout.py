"""Lays the printed lines out as the lines of a spreadsheet: headings, rows of cells, and loose lines between them."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

from screener.importers.labs.headings import TEST_TARGETS
from screener.importers.pdf.cards import ResultCard, cards_in
from screener.importers.pdf.columns import Placed, PrintedColumn, find_columns, place
from screener.importers.pdf.headings import HeadingRow, find_headings
from screener.importers.pdf.loose import loose_cells
from screener.importers.pdf.marks import DrawnPage, Flaw, PageBox
from screener.importers.pdf.notes import notes_in
from screener.importers.pdf.phrases import PagePhrase, PrintedLine
from screener.importers.pdf.rows import PrintedRow, RowFinder
from screener.importers.pdf.wording import (
    PAGE_NUMBER,
    is_a_test,
    is_date,
    is_figure,
    is_labelled,
    is_result,
    may_be_part_of_a_name,
)

_HEADINGS_OF_CARDS = ("Test", "Result", "Range", "Flag", "Comment")  # They are matched, and so never translated.


class PrintedCell(NamedTuple):
    text: str
    box: PageBox | None = None
    flaw: Flaw | None = None
    note: Sequence[str] = ()  # The lines that hang under its row.
    is_bold: bool = False


class SheetLine(NamedTuple):
    page: DrawnPage
    kind: Literal["headings", "row", "loose"]
    cells: list[PrintedCell]

    @property
    def has_result(self) -> bool:
        return self.kind == "row" and any(is_result(cell.text) for cell in self.cells[1:])


def laid_out(printed: Sequence[PrintedLine]) -> Iterator[SheetLine]:
    lines = [line for line, after in zip(printed, [*printed[1:], None], strict=False) if not _is_a_folio(line, after)]
    headings = find_headings(lines)
    cards = [] if any(row.headings for row in headings) else list(cards_in(lines))
    found = list(_as_cards(lines, cards) if cards else _as_tables(lines, headings))
    _flag_names_across_pages(found)
    for page, own in groupby(found, lambda line: line.page):
        # A watermark is about its whole page, so it goes before the page's first line.
        yield from (
            SheetLine(page, "loose", [PrintedCell(text[:400])]) for text in list(dict.fromkeys(page.asides))[:5]
        )
        yield from own


def _as_tables(lines: Sequence[PrintedLine], headings: Sequence[HeadingRow]) -> Iterator[SheetLine]:
    yield from _loose(lines[: headings[0].start] if headings else lines, as_one=False)
    for row, end in zip(headings, [*(each.start for each in headings[1:]), len(lines)], strict=False):
        yield from _PrintedTable(row, lines[max(row.start, row.end - 1)], lines[row.end : end]).lines()


def _as_cards(
    lines: Sequence[PrintedLine], stretches: Sequence[tuple[Sequence[PrintedLine], list[ResultCard]]]
) -> Iterator[SheetLine]:
    done = 0
    for own, cards in stretches:
        start, page = lines.index(own[0], done), own[0].page
        yield from _loose(lines[done:start], as_one=bool(done))
        if not done or lines[done - 1].page is not page:
            yield SheetLine(page, "headings", list(map(PrintedCell, _HEADINGS_OF_CARDS)))
        for card in cards:
            value = PrintedCell(card.value.text, card.value.box, card.flaw) if card.value else PrintedCell("")
            name, others = PrintedCell(card.name.text, card.name.box), (card.range, card.flag, " ".join(card.others))
            yield SheetLine(page, "row", [name, value, *map(PrintedCell, others)])
        done = start + len(own)
    yield from _loose(lines[done:], as_one=True)


def _flag_names_across_pages(lines: Sequence[SheetLine]) -> None:
    """A row may break at the end of a page, and leave a part of its name as the last or first line of a table."""
    results = [at for at, line in enumerate(lines) if line.has_result]
    for last, first in pairwise(results):
        before, after = lines[last], lines[first]
        for lone, whole in ((lines[first - 1], before), (lines[last + 1], after)):
            if before.page is not after.page and lone.page is not whole.page and _may_go_with(lone, whole):
                whole.cells[:] = [cell._replace(flaw=cell.flaw or Flaw.NAME_RUNS_ON) for cell in whole.cells]


def _may_go_with(lone: SheetLine, whole: SheetLine) -> bool:
    filled = [(cell, name) for cell, name in zip(lone.cells, whole.cells, strict=False) if cell.text]
    if lone.kind != "row" or len(filled) != 1:
        return False
    ((cell, name),) = filled
    return is_a_test(name.text) and cell.is_bold == name.is_bold and may_be_part_of_a_name(cell.text)


def _is_a_folio(line: PrintedLine, after: PrintedLine | None) -> bool:
    """A page's number may stand alone at its foot, right under the column of results."""
    is_last = after is None or after.page is not line.page
    text = " ".join(each.text for each in line.phrases)
    return is_last and bool(re.fullmatch(rf"[- ]*{line.page.number}(?: ?/ ?\d+)?[- ]*", text))


def _loose(lines: Sequence[PrintedLine], as_one: bool) -> Iterator[SheetLine]:
    """Under headings a loose line is one cell. Its second phrase would otherwise be taken for a result."""
    for line, cells in loose_cells(lines).items():
        flaw = next((each.flaw for each in line.phrases if each.flaw), None)
        if as_one and cells:
            cells = [("; ".join(text for text, _ in cells), [each for _, own in cells for each in own])]
        if cells:
            yield SheetLine(line.page, "loose", [PrintedCell(text, _around(own), flaw) for text, own in cells])


class _PrintedTable:
    """A row of headings, and all that is printed from there to the next."""

    def __init__(self, row: HeadingRow, head: PrintedLine, body: Sequence[PrintedLine]) -> None:
        self._head, self._body = head, body
        self._columns = find_columns(row.headings, head, list(filter(_is_a_row, body)))
        self._notes = notes_in(body, _is_a_row)

    def lines(self) -> Iterator[SheetLine]:
        # Headings under a wider one take two lines, as they would in a spreadsheet.
        pairs = [(each.heading.over, each.heading.text) if each.heading else ("", "") for each in self._columns]
        for texts in list(filter(any, zip(*pairs, strict=True))) or self._evident_headings():
            yield SheetLine(self._head.page, "headings", list(map(PrintedCell, texts)))
        placed = {line: self._placed(line) for line in self._body}
        self._flag_shifted(placed)
        for (_, is_in_table), run in groupby(self._body, lambda line: (line.page.number, bool(placed[line]))):
            own = {line: placed[line] for line in run}
            yield from self._rows(own) if is_in_table else _loose(list(own), as_one=True)

    def _evident_headings(self) -> list[tuple[str, ...]]:
        """A table without headings is plain if tests stand first and only one column could hold their results."""
        of_results = [each for each in self._columns if any(map(_is_no_range, each.texts))]
        if len(self._columns) < 2 or self._columns[0].target != "test" or of_results != self._columns[1:2]:
            return []
        return [("Test", "Result", *[""] * (len(self._columns) - 2))]  # They are matched, and so never translated.

    def _placed(self, line: PrintedLine) -> Placed:
        """Empty for a line that is no part of the table."""
        if _is_about_the_report(line):
            return []
        placed = place(line, self._columns)
        first, phrase, _ = placed[0]
        met = [each.target for each in self._columns if phrase.overlap(each.left, each.right) > 0.5]
        runs_on = "value" in met and not (is_a_test(phrase.text) and len(placed) > 1)
        if self._columns[first].target in TEST_TARGETS and (runs_on or is_date(phrase.text)):
            return []
        is_prose = len(met) > 1 or any(flaw for _, _, flaw in placed)
        return [] if is_prose and not _is_a_row(line) else placed

    def _flag_shifted(self, placed: dict[PrintedLine, Placed]) -> None:
        """After a break the columns may be those of another table, so a result must line up with the first ones."""
        samples = [list(each.heading.phrases if each.heading else ()) for each in self._columns]
        is_first_part, last = True, None
        for line, phrases in placed.items():
            if last and (line.page is not last.page or line.baseline - last.baseline > 8 * line.size):
                is_first_part = False
            for number, (at, phrase, _) in enumerate(phrases):
                if is_first_part:
                    samples[at].append(phrase)
                elif self._columns[at].target == "value" and is_result(phrase.text):
                    is_in_line = any(map(phrase.is_aligned_with, samples[at][:100]))
                    phrases[number] = phrases[number] if is_in_line else (at, phrase, Flaw.ASTRAY)
            last = line if phrases else last

    def _panels(self) -> Iterator[dict[int, PrintedColumn]]:
        texts = [each.heading.text if each.heading else "" for each in self._columns]
        lead = next((at for at, text in enumerate(texts) if text), 0)
        starts = {0, *(at - lead for at, text in enumerate(texts) if text and text == texts[lead]), len(texts)}
        for start, end in pairwise(sorted(starts)):
            yield {at: self._columns[at] for at in range(start, end)}

    def _rows(self, placed: dict[PrintedLine, Placed]) -> list[SheetLine]:
        found: dict[PrintedLine, list[PrintedCell]] = {}
        for panel in self._panels():
            finder = RowFinder(panel)
            own = {line: [each for each in phrases if each[0] in panel] for line, phrases in placed.items()}
            lines = [PrintedRow.of(line, phrases) for line, phrases in own.items() if phrases]
            for row in finder.rows(lines) if lines else ():
                cells = found.setdefault(row.lines[0], [PrintedCell("")] * len(self._columns))
                note = [text for line in row.lines for text in self._notes.get(line, ())]
                for at in panel:
                    is_bold = any(each.words[0].is_bold for each in row.cells.get(at, ()))
                    cells[at] = PrintedCell(finder.text(row, at), _around(row.cells.get(at)), row.flaw, note, is_bold)
        return [SheetLine(line.page, "row", found[line]) for line in placed if line in found]


def _is_no_range(text: str) -> bool:
    return is_figure(text) and not re.match(r"\(|[\d.,]+ ?[-–~]|10\D*[⁰¹²³⁴⁵⁶⁷⁸⁹^*].*/", text)


def _around(phrases: Sequence[PagePhrase] | None) -> PageBox | None:
    return PageBox.around(each.box for each in phrases) if phrases else None


def _is_about_the_report(line: PrintedLine) -> bool:
    """A row may have a label in its comment, but not before its result."""
    texts = [each.text for each in line.phrases]
    first = next((at for at, text in enumerate(texts) if is_labelled(text) or PAGE_NUMBER.search(text)), None)
    return first is not None and not any(map(is_result, texts[1:first]))


def _is_a_row(line: PrintedLine) -> bool:
    has_result = len(line.phrases) > 1 and any(is_result(each.text) for each in line.phrases)
    return (has_result or is_a_test(line.phrases[0].text)) and not _is_about_the_report(line)
