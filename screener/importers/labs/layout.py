"""Finds the headings of a laboratory's tables, and which lines stand under which.

A report may have several tables, one under another. Each set of headings makes a `HeadedTable`, and the lines from one
row of headings to the next are a `TableRun`. Headings that are repeated, as on every page, lead back to the same table.

A column without a heading is given a target only if its cells can be nothing else. Any other is left for the user to
explain.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from criteria.base.text import folded, tidied
from screener.importers.labs.heading_rows import OF_A_TABLE, count_tests, headings_at, is_of_a_result
from screener.importers.labs.headings import (
    EARLIER,
    NUMBERING,
    OWN_TEST,
    TEST_TARGETS,
    ResultHeading,
    is_like_a_value,
    names_a_test,
    read_heading,
    target_of,
)
from screener.importers.labs.surroundings import labelled_values, with_labels_joined
from screener.importers.names import name_key
from screener.importers.tables.columns import DASHES, LIKE_A_DATE
from screener.importers.tables.grid import (
    HEAD_ROWS,
    MAX_COLUMNS,
    FoundTable,
    Grid,
    GridLine,
    fill_merged,
    too_many_cells,
)

_LABEL_AND_VALUE = re.compile(r"([^\d:：][^:：]*?) ?[:：] *(.*)", re.DOTALL)
_ITEM_NUMBER = re.compile(r"^\d\d?[.、)] ?(?=[^\W\d][^:：]*[:：])")
_PLAIN_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_CONTENTS = {
    "flag": re.compile(r"\(?(?:hh?|ll?|high|low|[↑↓*]{1,2})\)?"),
    "unit": re.compile(r"%|s|sec|fl|pg|[a-zμ]*(?:[×*]?10[\^*]\d+)?/(?:[dmuμ]?l|co|min)"),
    "range": re.compile(r"\(?[\d.]+ ?(?:--?|~) ?[\d.]+\)?"),
}


@dataclass(eq=False)
class HeadedTable:
    headings: list[ResultHeading]
    found: FoundTable  # It has the lines of all its runs.
    first_place: int = 0  # The columns of all tables are numbered in one series, so that the user can name any.


@dataclass(eq=False)
class TableRun:
    table: HeadedTable
    lines: list[GridLine]
    shift: int = 0  # Added to a cell's place, this gives its column in the grid.


@dataclass
class ReportLayout:
    grid: Grid
    above: list[GridLine] = field(default_factory=list)
    tables: list[HeadedTable] = field(default_factory=list)
    runs: list[TableRun] = field(default_factory=list)

    def begin(self, headings: list[ResultHeading], shift: int = 0) -> None:
        """Begins a run under these headings."""
        current = [self.runs[-1].table] if self.runs else []
        table = next((each for each in (*current, *self.tables) if _repeats(headings, each.headings)), None)
        if table is None:
            if sum(len(each.headings) for each in self.tables) + len(headings) > MAX_COLUMNS:
                raise too_many_cells()
            found = FoundTable(self.grid, [], [each.text for each in headings], [], has_headings=True)
            self.tables.append(table := HeadedTable(headings, found))
        self.runs.append(TableRun(table, [], shift))

    @property
    def latest_lines(self) -> list[GridLine]:
        return self.runs[-1].lines if self.runs else self.above


def lay_out(table: FoundTable, *, is_of_results: bool) -> ReportLayout:
    """`table` has the best guess at the headings, which stands if no row is plainly that of a table of results."""
    lines, layout = table.grid.lines, ReportLayout(table.grid)
    rows = range(min(len(lines), HEAD_ROWS))
    if any(headings_at(lines, at, None, is_of_results) for at in rows):
        _divide(layout, lines, is_of_results)
    elif not _take_form(layout, lines):
        layout.above = list(table.above)
        layout.begin(
            [read_heading(text) if not LIKE_A_DATE.match(text) else ResultHeading(text) for text in table.headings]
        )
        if is_of_results or not OF_A_TABLE.isdisjoint(map(target_of, table.headings)):
            _divide(layout, table.lines, is_of_results)
        else:
            layout.latest_lines.extend(table.lines)
    for run in layout.runs:
        run.table.found.lines.extend(run.lines)
    fill_merged([line for run in layout.runs for line in run.lines], layout.grid.merges)
    first_place = 0
    for each in layout.tables:
        _complete(each)
        each.first_place, first_place = first_place, first_place + len(each.headings)
    return layout


def _divide(layout: ReportLayout, lines: Sequence[GridLine], is_of_results: bool) -> None:
    at = 0
    while at < len(lines):
        before = layout.runs[-1].table.headings if layout.runs else None
        if found := headings_at(lines, at, before, is_of_results):
            headings, rows = found
            earlier = layout.latest_lines
            layout.begin(headings)
            is_side_by_side = sum(each.target == "test" for each in headings) > 1
            if before and is_side_by_side and earlier and not any(map(is_of_a_result, earlier[-1].cells)):
                layout.latest_lines.append(earlier.pop())  # It may hold the titles of the new panels.
        elif at + 1 < len(lines) and (joined := _as_labels(lines[at], lines[at + 1])):
            rows = 2
            layout.latest_lines.append(joined)
        else:
            rows = 1
            layout.latest_lines.append(lines[at])
        at += rows


def _as_labels(line: GridLine, below: GridLine) -> GridLine | None:
    if any(cell[:1].isdigit() for cell in line.cells) or any(map(names_a_test, (*line.cells, *below.cells))):
        return None
    return with_labels_joined(line, below)


def _repeats(headings: Sequence[ResultHeading], known: Sequence[ResultHeading]) -> bool:
    """One of two panels that stand side by side may repeat its headings without the other."""
    new, old = (
        [(place, name_key(each.text), each.day) for place, each in enumerate(row) if each.text]
        for row in (headings, known)
    )
    has_panels = sum(each.target == "test" for each in known) > sum(each.target == "test" for each in headings)
    return new == old or (has_panels and set(new) < set(old) and _is_whole_panel(new[-1][0] + 1, known))


def _is_whole_panel(end: int, known: Sequence[ResultHeading]) -> bool:
    following = next((each.target for each in known[end:] if each.target), "test")
    return following in TEST_TARGETS


def _take_form(layout: ReportLayout, lines: Sequence[GridLine]) -> bool:
    """Reads a form without headings, as in "WBC: | 8.2 | Hgb: | 13.4". Each test becomes a line of its own."""
    tests = sum(names_a_test(each.cells[0]) for line in lines[:HEAD_ROWS] for _, each in _fields_of(line))
    if tests < 2 or layout.grid.hidden_columns:
        return False
    layout.grid = replace(layout.grid, separator="", merges=())
    remaining = list(lines)[::-1]
    while remaining:
        line = remaining.pop()
        if remaining and (joined := _as_labels(line, remaining[-1])):
            line = joined
            remaining.pop()
        fields = _fields_of(line)
        is_of_other_tests = layout.runs and len(fields) > 1 and not any(labelled_values([line]))
        if is_of_other_tests or any(names_a_test(each.cells[0]) for _, each in fields):
            for column, each in fields:
                layout.begin([ResultHeading(target="test"), ResultHeading(target="value")], shift=column - 1)
                layout.latest_lines.append(each)
        else:
            layout.latest_lines.append(line)
    return True


def _fields_of(line: GridLine) -> list[tuple[int, GridLine]]:
    """If a line begins with a label: each label with its value and the cells after that, and the value's column."""
    fields: list[tuple[int, GridLine]] = []
    for place, cell in enumerate(line.cells):
        text = _ITEM_NUMBER.sub("", cell[:400])
        if (found := _LABEL_AND_VALUE.fullmatch(text)) and not is_like_a_value(text):
            fields.append((place, GridLine(line.number, list(filter(None, [f"{found[1]}:", found[2]])))))
        elif cell and not fields:
            break
        elif cell:
            column, last = fields[-1]
            last.cells.append(cell)
            fields[-1] = (place if len(last.cells) == 2 else column, last)
    return fields


def _complete(table: HeadedTable) -> None:
    """Gives the columns without a heading their targets, where their cells leave no doubt."""
    found, headings = table.found, table.headings
    values = [place for place, each in enumerate(headings) if each.target in ("value", OWN_TEST)]
    if not found.grid.separator:  # In a CSV file a cell beyond the headings is a fault of its row.
        extra = max((len(line.cells) for line in found.lines), default=0) - len(headings)
        headings += [ResultHeading()] * extra
        found.headings.extend([""] * extra)
    if all(each.text for each in headings):
        return
    rows = [line for line in found.lines if any(is_like_a_value(line(place)) for place in values)]
    rows = [line for line in rows if "unit" not in map(target_of, line.cells)]  # It is the last row of headings.
    left = 0
    for place, heading in enumerate(headings):
        if heading.text or heading.target:
            left = place
        elif cells := [folded(cell[:200]) for line in rows if (cell := line(place)) and cell not in DASHES]:
            if headings[left].target == "test" and left == place - 1:
                _share_out_names(headings, rows, left, place)
            elif headings[left].target == "range" and _are_limits(rows, left, place):
                headings[left], headings[place] = headings[left]._replace(target="low"), ResultHeading(target="high")
            if not headings[place].target and headings[left].target != EARLIER:
                kinds = (kind for kind, pattern in _CONTENTS.items() if all(map(pattern.fullmatch, cells)))
                kind = next((each for each in kinds if each == "flag" or _lacks(headings, each, place)), "")
                headings[place] = ResultHeading(target=kind, is_attached=kind == "flag" and left in values)
            if not headings[place].target and _numbers_a_panel(cells, headings, place):
                headings[place] = ResultHeading(target=NUMBERING)


def _lacks(headings: Sequence[ResultHeading], target: str, place: int) -> bool:
    """Whether the panel that this column is in has no heading for the target."""
    after = takewhile(lambda each: each.target != "test", headings[place:])
    before = takewhile(lambda each: each.target != "test", reversed(headings[:place]))
    return all(each.target != target for each in (*before, *after))


def _share_out_names(headings: list[ResultHeading], rows: Sequence[GridLine], left: int, right: int) -> None:
    """Under a heading that spans two columns, one has the tests. The other may number them, or abbreviate them."""
    rows = rows[:200]
    if _are_running_numbers([cell for line in rows if (cell := line(left))]):
        headings[left], headings[right] = headings[left]._replace(target=NUMBERING), ResultHeading(target="test")
    elif count_tests(rows, right):
        lengths = [sum(len(line(place).encode()) for line in rows) for place in (left, right)]
        if not count_tests(rows, left):
            targets = ("panel", "test")
        else:
            targets = ("code", "test") if lengths[0] < lengths[1] else ("test", "code")
        headings[left], headings[right] = headings[left]._replace(target=targets[0]), ResultHeading(target=targets[1])


def _numbers_a_panel(cells: Sequence[str], headings: Sequence[ResultHeading], place: int) -> bool:
    """Before a second panel, figures could also be the first one's results. So there they must count up evenly."""
    if not place or not _are_running_numbers(cells):
        return _are_running_numbers(cells)
    steps = {int(b.rstrip(".")) - int(a.rstrip(".")) for a, b in pairwise(cells)}
    leads_tests = any(each.target in TEST_TARGETS for each in headings[place + 1 : place + 2])
    return headings[0].target == NUMBERING and leads_tests and steps in ({1}, {2})


def _are_running_numbers(cells: Sequence[str]) -> bool:
    return bool(cells) and all(re.fullmatch(r"\d{1,3}\.?", cell) for cell in cells)


def _are_limits(rows: Sequence[GridLine], left: int, right: int) -> bool:
    pairs = [(tidied(line(left)), tidied(line(right))) for line in rows]
    figures = [(low, high) for low, high in pairs if re.search(r"\d", low + high)]
    if not all(_PLAIN_NUMBER.fullmatch(cell) for pair in figures for cell in pair if cell):
        return False
    both = [float(low) < float(high) for low, high in figures if low and high]
    return bool(both) and all(both)
