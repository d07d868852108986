"""Finds the headings of a laboratory's tables, and which lines stand under which.

A report may have several tables, one under another. Each set of headings makes a `HeadedTable`, and the lines from one
row of headings to the next are a `TableRun`. Headings that are repeated, as on every page, lead back to the same table.

Headings may take up to three rows. A merged heading has its text in its first cell only, whether it comes from a
workbook, a CSV file or a PDF, so the blanks beside it are what shows it. A column without a heading is given a target
only if its cells can be nothing else. Any other is left for the user to explain.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from criteria.base.text import folded, tidied
from screener.importers.labs.headings import (
    ANY_DATE,
    CLOCK,
    DATE_TARGETS,
    EARLIER,
    IDENTITY_TARGETS,
    NUMBERING,
    OWN_TEST,
    TEST_TARGETS,
    ResultHeading,
    bare_name,
    fact_named,
    holds_results,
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

_LIMITS = ("low", "high")
_DETAILS = ("unit", "range", "flag", *_LIMITS)
_OF_A_TABLE = frozenset({*TEST_TARGETS, "value", *_DETAILS})
_OF_COLLECTION = ("collected", ANY_DATE)
_OF_LIMITS = re.compile(r"range|limit|critical|范围|危急")
_BY_RANGE = {"inrange": "", "outofrange": "abnormal"}  # Some reports put each value in one of these two columns.
_LINES_LOOKED_AT = 12
_LABEL_AND_VALUE = re.compile(r"([^\d:：][^:：]*?) ?[:：] *(.*)", re.DOTALL)
_PLAIN_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_CONTENTS = {
    "flag": re.compile(r"\(?(?:hh?|ll?|high|low|[↑↓*]{1,2})\)?"),
    "unit": re.compile(r"%|s|sec|fl|pg|[a-zμ]*(?:[×*]?10[\^*]\d+)?/(?:[dmuμ]?l|co|min)"),
    "range": re.compile(r"\(?[\d.]+ ?(?:--?|~) ?[\d.]+\)?"),
}


@dataclass(eq=False)
class HeadedTable:
    headings: list[ResultHeading]
    first_place: int  # The columns of all tables are numbered in one series, so that the user can name any of them.
    found: FoundTable  # It has the lines of all its runs.


class TableRun(NamedTuple):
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
            first_place = sum(len(each.headings) for each in self.tables)
            if first_place + len(headings) > MAX_COLUMNS:
                raise too_many_cells()
            found = FoundTable(self.grid, [], [each.text for each in headings], [], has_headings=True)
            self.tables.append(table := HeadedTable(headings, first_place, found))
        self.runs.append(TableRun(table, [], shift))

    @property
    def latest_lines(self) -> list[GridLine]:
        return self.runs[-1].lines if self.runs else self.above


def lay_out(table: FoundTable, *, is_of_results: bool) -> ReportLayout:
    """`table` has the best guess at the headings, which stands if no row is plainly that of a table of results."""
    lines, layout = table.grid.lines, ReportLayout(table.grid)
    rows = range(min(len(lines), HEAD_ROWS))
    if any(_headings_at(lines, at, None, is_of_results) for at in rows):
        _divide(layout, lines, is_of_results)
    elif not _take_form(layout, lines):
        layout.above = list(table.above)
        layout.begin(
            [read_heading(text) if not LIKE_A_DATE.match(text) else ResultHeading(text) for text in table.headings]
        )
        if is_of_results or not _OF_A_TABLE.isdisjoint(map(target_of, table.headings)):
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
        if found := _headings_at(lines, at, before, is_of_results):
            headings, rows = found
            earlier = layout.latest_lines
            layout.begin(headings)
            is_side_by_side = sum(each.target == "test" for each in headings) > 1
            if before and is_side_by_side and earlier and not any(map(_is_of_a_result, earlier[-1].cells)):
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


def _is_of_a_result(cell: str) -> bool:
    return is_like_a_value(cell) or names_a_test(cell)


def _headings_at(
    lines: Sequence[GridLine], at: int, before: list[ResultHeading] | None, is_of_results: bool
) -> tuple[list[ResultHeading], int] | None:
    """The headings that begin at this line, and how many rows they take. `before` has those of the table above."""
    cells = lines[at].cells
    if any(cell[:1].isdigit() and is_like_a_value(cell) and not names_a_test(cell) for cell in cells):
        return None
    own = [read_heading(cell) for cell in cells]
    if not any(each.target or _OF_LIMITS.search(folded(each.text[:200])) for each in own):
        return None
    if by_test := _tests_as_columns(own, lines[at + 1 : at + HEAD_ROWS], is_of_results):
        return by_test, 1
    if any(map(is_like_a_value, cells)) or _has_labelled_value(own):
        return None
    headings, rows = own, 1
    while rows < 3 and at + rows < len(lines) and _goes_on(headings, lines[at + rows]):
        headings, rows = _stacked(headings, lines[at + rows]), rows + 1
    below = list(takewhile(_is_no_heading, lines[at + rows : at + rows + _LINES_LOOKED_AT]))
    may_be_dated = before is None or any(each.day for each in before)
    headings = _with_tests_found(_with_values_by_range(headings), below, may_be_dated)
    targets = [each.target for each in headings]
    if holds_results(targets) or (at + rows < len(lines) and {"name", "value"} <= set(targets) and _is_plain(headings)):
        return headings, rows
    # Headings that are only partly known begin a table too. Its rows must not be read by those of the one above.
    is_partly_known = len(_OF_A_TABLE.intersection(targets)) > 1 or ("test" in targets and sum(map(bool, cells)) > 2)
    return (headings, rows) if before and is_partly_known and not any(map(names_a_test, cells)) else None


def _is_plain(headings: Sequence[ResultHeading]) -> bool:
    return not any(each.day for each in headings)


def _is_no_heading(line: GridLine) -> bool:
    return not any(target_of(cell) in ("test", "value") for cell in line.cells)


def _has_labelled_value(row: Sequence[ResultHeading]) -> bool:
    """Whether it is a line of a report's head, such as "Test: | Liver panel | Collected: | 2026-03-05"."""
    filled = [each for each in row if each.text]
    for label, value in pairwise(filled):
        is_first_of_several = label is filled[0] and sum(bool(each.day) for each in filled) > 1
        if value.day and label.target in (*DATE_TARGETS, *IDENTITY_TARGETS) and not is_first_of_several:
            return True
        if label.text[-1] in ":：" and not value.target:
            return True
    return any(re.match(r"[^\d]+[:：] ?\S", each.text) for each in filled)


def _goes_on(upper: Sequence[ResultHeading], line: GridLine) -> bool:
    """Whether a line is a further row of these headings."""
    lower = [read_heading(cell) for cell in line.cells]
    if any(map(_is_of_a_result, line.cells)) or _has_labelled_value(lower):
        return False
    pairs = _paired(upper, lower)
    days = [(top, bottom) for top, bottom in pairs if top.day or bottom.day]
    for top, bottom in pairs:
        # Beside the heading of the tests there can only be the label of a row of dates or times.
        other = bottom if top.target == "test" else top if bottom.target == "test" else ResultHeading()
        if other.text and other.target != "test" and not (len(days) > 1 and other.target in (*_OF_COLLECTION, "time")):
            return False
    if holds_results(each.target for each in lower):
        # The lower row needs no other. So the upper must be plainly about its columns, and not a title or a print date.
        if days and not any(bottom.day for _, bottom in days):
            has_one_panel = sum(each.target == "test" for each in lower) == 1
            return has_one_panel and len(days) > 1 and all(bottom.target in ("value", "flag") for _, bottom in days)
        is_known = (top.target or _OF_LIMITS.search(folded(top.text[:200])) for top in upper if top.text)
        return all(is_known) and not holds_results(each.target for each in upper)
    if any(bottom.day and top.target not in ("value", EARLIER) for top, bottom in days) and len(days) < 2:
        return False
    stacked = [each for each, (_, bottom) in zip(_stacked(upper, line), pairs, strict=True) if bottom.text]
    is_under_a_span = all(not bottom.text or top.target != "test" or bottom.target for top, bottom in pairs)
    return (
        is_under_a_span
        and 2 * sum(bool(each.target) for each in stacked) >= len(stacked)
        and bool(pairs[0][0].text or any(each.target == "test" for each in (*upper, *lower)) or days)
    )


def _paired(
    upper: Sequence[ResultHeading], lower: Sequence[ResultHeading]
) -> list[tuple[ResultHeading, ResultHeading]]:
    blanks = [ResultHeading()] * abs(len(upper) - len(lower))
    return list(zip([*upper, *blanks], [*lower, *blanks], strict=False))


def _stacked(upper: Sequence[ResultHeading], line: GridLine) -> list[ResultHeading]:
    """Makes one row of two. An upper heading spans the blanks at its right for as long as it can be about them."""
    pairs = _paired(upper, [read_heading(cell) for cell in line.cells])
    targets = [bottom.target or top.target for top, bottom in pairs]
    stacked, span = [], ResultHeading()
    spanned: list[str] = []
    for top, bottom in pairs:
        is_repeated = targets.count(bottom.target) > 1 and bottom.target not in spanned
        if top.text or not _spans(span, bottom, is_repeated):
            span, spanned = top, []
        spanned.append(bottom.target)
        stacked.append(_joined(span, bottom) if bottom.text else top)
    return stacked


def _spans(span: ResultHeading, bottom: ResultHeading, is_repeated: bool) -> bool:
    if span.day:
        return is_repeated or bottom.target == "flag" or bool(re.fullmatch(CLOCK, folded(bottom.text)))
    if span.target in (EARLIER, "value"):
        return is_repeated or bottom.target in (ANY_DATE, "time") or bool(bottom.day)
    if span.target in DATE_TARGETS:
        return bottom.target in (ANY_DATE, "time") or bool(bottom.day)
    return bottom.target in _LIMITS or (span.target == "range" and not bottom.target)


def _joined(top: ResultHeading, bottom: ResultHeading) -> ResultHeading:
    if not top.text or top.text == bottom.text or bottom.target == "test":
        return bottom
    if top.target == "test" and bottom.target not in TEST_TARGETS:
        return top
    whole = read_heading(f"{top.text} {bottom.text}")
    if whole.target:
        return whole
    if top.target == "range" and (
        limit := {"min": "low", "max": "high", "lower": "low", "upper": "high"}.get(name_key(bottom.text))
    ):
        return whole._replace(target=limit)
    if top.day and bottom.target == "value":
        return top._replace(text=whole.text)
    if top.target in ("value", "test") or (top.target == "range" and bottom.target in _LIMITS):
        return bottom._replace(text=whole.text, is_attached=bool(top.day))
    is_part_of_a_date = top.target in DATE_TARGETS and bottom.target in (ANY_DATE, "time")
    return top._replace(text=whole.text) if is_part_of_a_date else whole


def _with_values_by_range(headings: list[ResultHeading]) -> list[ResultHeading]:
    keys = [name_key(each.text) for each in headings]
    if not set(_BY_RANGE) <= set(keys) or any(each.target == "value" for each in headings):
        return headings
    return [
        each._replace(target="value", flag=_BY_RANGE[key], is_one_of_several=True) if key in _BY_RANGE else each
        for each, key in zip(headings, keys, strict=True)
    ]


def _with_tests_found(
    headings: list[ResultHeading], below: Sequence[GridLine], may_be_dated: bool
) -> list[ResultHeading]:
    """The column of tests may be headed by its panel's name, or by nothing. Its cells then show what it is."""
    dates = [place for place, each in enumerate(headings) if each.day]
    if dates and not any(each.target == "test" for each in headings):
        is_a_row_of_results = any(LIKE_A_DATE.match(line(place)) for line in below[:1] for place in dates)
        if len(dates) < 2 or not may_be_dated or is_a_row_of_results:
            return headings
    headings, start = list(headings), 0
    for end, heading in enumerate(headings):
        if heading.target != "value":
            continue
        stretch, start = range(start, end), end + 1
        if not any(headings[place].target in TEST_TARGETS for place in stretch):
            free = (
                place
                for place in stretch
                if headings[place].target in ("", *((*_OF_COLLECTION, "time") if dates else ()))
            )
            counts = {place: _tests_in(below, place) for place in free if not names_a_test(headings[place].text)}
            if any(counts.values()):
                place = max(counts, key=lambda each: counts[each])
                headings[place] = headings[place]._replace(target="test")
    return headings


def _tests_in(lines: Sequence[GridLine], place: int) -> int:
    return sum(names_a_test(bare_name(line(place))) for line in lines)


def _tests_as_columns(
    row: Sequence[ResultHeading], below: Sequence[GridLine], is_of_results: bool
) -> list[ResultHeading] | None:
    """The headings of a flow sheet, which has a row for each date and a column for each test.

    A referral list looks much the same, but each of its rows is another patient. So unless the user has said that
    these are results, the dates must come first and all differ, and no column may be about a person.
    """
    dates = [place for place, each in enumerate(row) if each.target in _OF_COLLECTION]
    if not dates or any(each.target in (*TEST_TARGETS, "value") or each.day for each in row):
        return None
    headings, test = [], ""
    for each in row:
        if not each.target and names_a_test(each.text):
            test, each = name_key(each.text.partition("(")[0]), each._replace(target=OWN_TEST, is_one_of_several=True)
        elif test and (detail := target_of(name_key(each.text).removeprefix(test))) in _DETAILS:
            each = each._replace(target=detail, is_attached=True)
        elif each.text:
            test = ""
        headings.append(each)
    days = [
        tuple(line.cells[: dates[0] + 2]) if "time" in (each.target for each in row) else line(dates[0])
        for line in below
        if LIKE_A_DATE.match(line(dates[0]))
    ]
    if not days or not any(each.target == OWN_TEST for each in headings):
        return None
    is_of_people = any(
        each.target in IDENTITY_TARGETS or (not each.target and fact_named(each.text)) for each in headings
    )
    return headings if is_of_results or (dates[0] == 0 and len(set(days)) == len(days) and not is_of_people) else None


def _take_form(layout: ReportLayout, lines: Sequence[GridLine]) -> bool:
    """Reads a form without headings, as in "WBC: | 8.2 | Hgb: | 13.4". Each test becomes a line of its own."""
    tests = sum(names_a_test(each.cells[0]) for line in lines[:HEAD_ROWS] for _, each in _fields_of(line))
    if tests < 2 or layout.grid.hidden_columns:
        return False
    layout.grid = replace(layout.grid, separator="", merges=())
    for line in lines:
        fields = _fields_of(line)
        if any(names_a_test(each.cells[0]) for _, each in fields) or (
            layout.runs and len(fields) > 1 and not any(labelled_values([line]))
        ):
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
        if (found := _LABEL_AND_VALUE.fullmatch(cell[:400])) and not is_like_a_value(cell):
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
            if not headings[place].target and _are_running_numbers(cells) and not place:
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
    elif _tests_in(rows, right):
        lengths = [sum(len(line(place).encode()) for line in rows) for place in (left, right)]
        if not _tests_in(rows, left):
            targets = ("panel", "test")
        else:
            targets = ("code", "test") if lengths[0] < lengths[1] else ("test", "code")
        headings[left], headings[right] = headings[left]._replace(target=targets[0]), ResultHeading(target=targets[1])


def _are_running_numbers(cells: Sequence[str]) -> bool:
    return bool(cells) and all(re.fullmatch(r"\d{1,3}\.?", cell) for cell in cells)


def _are_limits(rows: Sequence[GridLine], left: int, right: int) -> bool:
    pairs = [(tidied(line(left)), tidied(line(right))) for line in rows]
    figures = [(low, high) for low, high in pairs if re.search(r"\d", low + high)]
    if not all(_PLAIN_NUMBER.fullmatch(cell) for pair in figures for cell in pair if cell):
        return False
    both = [float(low) < float(high) for low, high in figures if low and high]
    return bool(both) and all(both)
