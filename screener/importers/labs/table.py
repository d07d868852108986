"""Reads a laboratory's tables, from a spreadsheet or a PDF.

`layout.py` finds the headings and the lines under them, and `panels.py` which columns belong to each value.
`surroundings.py` reads the lines that hold no result. `_TableReader` goes down the report, keeps for each panel what
has been said above, and makes a result of each value. `headings.py` has the words that they all go by.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.text import folded
from criteria.cases.lab_words import is_not_final
from screener.base.progress import Progress, counted
from screener.importers.choices import Choices
from screener.importers.labs.headings import (
    ANY_DATE,
    CLOCK,
    IDENTITY_TARGETS,
    LATER_DATE,
    TEST_TARGETS,
    bare_name,
    count_result_headings,
    holds_results,
    is_like_a_value,
    names_a_test,
    target_of,
    with_colon,
)
from screener.importers.labs.layout import HeadedTable, ReportLayout, lay_out
from screener.importers.labs.panels import TablePanel, ValueColumn, match_columns, panels_of
from screener.importers.labs.report import (
    LabReport,
    Reported,
    ResultStatus,
    specimens_in,
    standing_of,
    unknown_standing,
)
from screener.importers.labs.surroundings import (
    ReportHead,
    Said,
    common_head,
    labelled_values,
    labelled_without_colon,
    said_between,
    subheading_in,
    text_of,
    without_wards,
)
from screener.importers.labs.values import read_limits, without_flags
from screener.importers.names import bracketed, name_key
from screener.importers.patients import Patient, one_patient
from screener.importers.tables.columns import (
    DASHES,
    LIKE_A_DATE,
    DateColumn,
    FileColumn,
    check_columns,
    identifier,
    number_columns,
)
from screener.importers.tables.grid import MAX_ROWS, FoundTable, GridLine, too_many_rows

__all__ = [
    "count_result_headings",
    "holds_results",
    "labelled_values",
    "match_result_columns",
    "read_lab_table",
    "target_of",
]

_LOINC = re.compile(r"\d{1,7}-\d")
_CONCENTRATION = re.compile(r"\S*/[dmuμ]?l", re.IGNORECASE)
_FIGURE = re.compile(r"[<>≤≥]?=? ?\d[\d.,:eE+-]*")
_WITH_ZONE = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+ ?(?:Z|[+-]\d\d:?\d\d)")
_ENDS_IN_A_CLOCK = re.compile(rf"{CLOCK}$")
_OF_THE_WHOLE_REPORT = re.compile(r"[\d:：]|report|hospital|laborator|报告|医院", re.IGNORECASE)
# Where a table has several columns of values, a row with one of these labels describes each of them.
_OF_A_COLUMN = (
    *("collected", "time", "received", "issued", "status", "specimen", "specimen_id", "method"),
    *("unit", "range", "low", "high", "flag", "comment"),
)


def match_result_columns(table: FoundTable, choices: Choices) -> list[FileColumn]:
    return match_columns(lay_out(table, is_of_results=choices.kind == "results"), choices)


def read_lab_table(
    table: FoundTable, columns: list[FileColumn], choices: Choices, today: date, progress: Progress
) -> LabReport:
    check_columns(columns)
    layout = lay_out(table, is_of_results=choices.kind == "results")
    panels = {each: panels_of(each, columns) for each in layout.tables}
    targets = [{*values.places, *values.said} for each in panels.values() for panel in each for values in panel.values]
    # A further table is passed over only if the user has set both its tests and its values aside.
    begun = [each for each in targets if not each.isdisjoint((*TEST_TARGETS, "value"))]
    if not (begun and all(map(holds_results, begun))):
        cause = tr("It is not clear which columns hold the test and its result.")
        raise InputError(cause, tr("Head them “Test” and “Result”, or match them in the window."))
    return _TableReader(layout, panels, columns, choices, today).report(progress)


def _identity_of(column: FileColumn) -> str:
    """Which detail of the patient a column holds, if any.

    This goes by the heading even if the column is hidden or ignored, so that neither can let another patient's results
    in.
    """
    if column.target in IDENTITY_TARGETS:
        return column.target
    # But "ID" may just number the rows, and "Name" may be the test's.
    is_vague = name_key(column.heading) in ("id", "编号", "recordid") and (column.is_dismissed or column.target)
    if is_vague or (name_key(column.heading) == "name" and column.target in ("test", "code")):
        return ""
    return target if (target := target_of(column.heading)) in IDENTITY_TARGETS else ""


class _ReportLine(NamedTuple):
    line: GridLine
    table: HeadedTable
    shift: int
    said: list[Said | None]  # For each panel: None, unless its part of the line is a head or a foot.
    is_one_head: bool = False  # The whole line is one, so what it says may hold for every panel.


class _TableReader:
    def __init__(
        self,
        layout: ReportLayout,
        panels: dict[HeadedTable, list[TablePanel]],
        columns: list[FileColumn],
        choices: Choices,
        today: date,
    ) -> None:
        self._layout, self._panels, self._columns = layout, panels, columns
        first = layout.tables[0]
        titles = [line for line in layout.above if _is_by_panel(line, panels[first], line is layout.above[-1])]
        self._above = [line for line in layout.above if line not in titles]
        self._lines = [self._sorted(line, first, 0) for line in titles]
        self._lines += (self._sorted(line, run.table, run.shift) for run in layout.runs for line in run.lines)
        self._rows: dict[HeadedTable, list[GridLine]] = defaultdict(list)
        for each in self._lines:
            if not (each.is_one_head or self._describes_columns(each.line, each.table)):
                self._rows[each.table].append(each.line)
        between = (pair for each in self._lines for said in each.said for pair in said or ())
        self._said = [*labelled_values(self._above), *between]
        self._remarks = [text for target, text in labelled_values(self._above) if target in ("comment", "flag")]
        self._notes: list[str] = []
        self._dates = {
            target: self._date_column(target, choices, today) for target in ("collected", "received", "issued", "born")
        }
        # All the columns of one kind are written alike, whichever panel or date they are of.
        self._numeric = {
            target: [each for each in columns if each.target == target] for target in ("low", "high", "range")
        }
        self._numeric["value"] = [each for each in columns if holds_results(("test", each.target))]
        cells = {target: [cell for each in own for cell in self._cells(each)] for target, own in self._numeric.items()}
        self._numbers = number_columns(cells, layout.grid, choices)

    def _sorted(self, line: GridLine, table: HeadedTable, shift: int) -> _ReportLine:
        """Finds out whether the line, or a panel's part of it, is a head or a foot."""
        panels = self._panels[table]
        if self._describes_columns(line, table):
            return _ReportLine(line, table, shift, [None])
        if len(panels) == 1:
            said = said_between(line, panels[0].value_in(line))
            return _ReportLine(line, table, shift, [said], said is not None)
        parts = [said_between(each.part_of(line), each.value_in(line)) for each in panels]
        has_result = any(said is None and _holds_a_result(line, each) for said, each in zip(parts, panels, strict=True))
        whole = None if has_result else said_between(line, "") or [pair for said in parts for pair in said or ()]
        if not whole:
            return _ReportLine(line, table, shift, parts)
        # A panel keeps to its own part of the line, for whatever that part says.
        own = [[pair for pair in whole if pair in (said or ()) or pair[0] not in dict(said or ())] for said in parts]
        return _ReportLine(line, table, shift, [*own], is_one_head=True)

    def _describes_columns(self, line: GridLine, table: HeadedTable) -> str:
        """The target of a row such as "Time | 07:30 | 14:00" or "Unit | U/L | mg/dL", or "" for any other line."""
        panel, *others = self._panels[table]
        if others or not panel.values[0].heading.is_one_of_several:
            return ""
        places = [each.place for each in panel.values if each.place is not None]
        label, *rest = [cell for place, cell in enumerate(line.cells) if cell and place not in places] or [""]
        target = "collected" if target_of(label) == ANY_DATE else target_of(label)
        cells = [cell for place in places if (cell := line(place))]
        if rest or not cells or (target not in ("flag", "specimen") and any(map(target_of, cells))):
            return ""
        if target == "collected" and not any(map(LIKE_A_DATE.match, cells)):
            return "time"
        return target if target in (*_OF_A_COLUMN, LATER_DATE) else ""

    def _cells(self, column: FileColumn) -> list[str]:
        table = next(each for each in reversed(self._layout.tables) if each.first_place <= column.place)
        return [line(column.place - table.first_place) for line in self._rows[table]]

    def _said_of(self, target: str) -> list[str]:
        return [text for own, text in self._said if own == target]

    def _date_column(self, target: str, choices: Choices, today: date) -> DateColumn:
        own = [each for each in self._columns if target in (each.target, _identity_of(each))]
        cells = [*(cell for each in own for cell in self._cells(each)), *self._said_of(target)]
        if target == "collected":
            cells += (heading.day for table in self._layout.tables for heading in table.headings if heading.day)
        return DateColumn(own[0].heading if own else "", cells, self._layout.grid, choices, today)

    def report(self, progress: Progress) -> LabReport:
        patient, results = self._patient(), []
        for result in self._results(progress):
            results.append(result)
            if len(results) > MAX_ROWS:
                raise too_many_rows()
        loose = [*self._above, *(each.line for each in self._lines if self._is_loose(each))]
        numbers = ((self._numeric[target], each.settled) for target, each in self._numbers.items())
        self._notes += (f"{own[0].name}: {settled}" for own, settled in numbers if own and settled)
        return LabReport(patient, results, self._notes, self._remarks, list(dict.fromkeys(map(text_of, loose))))

    def _is_loose(self, each: _ReportLine) -> bool:
        return any(each.said) or not any(_holds_a_result(each.line, panel) for panel in self._panels[each.table])

    def _patient(self) -> Patient:
        """Each column is checked by itself first, because one row may give two numbers, or a name in two parts."""
        of_columns = [
            one_patient(self._mention(target, cell) for cell in dict.fromkeys(self._cells(column)) if cell)
            for column in self._columns
            if (target := _identity_of(column))
        ]
        numbers = tuple(number for each in of_columns for number in each.numbers)
        name = " ".join(dict.fromkeys(each.name for each in of_columns if each.name))
        outside = (self._mention(target, text) for target, text in self._said if target in IDENTITY_TARGETS)
        return one_patient([Patient(numbers, name), *(replace(p, numbers=(), name="") for p in of_columns), *outside])

    def _mention(self, target: str, text: str) -> Patient:
        if target == "hospital_number":
            return Patient(numbers=tuple(filter(None, [identifier(text)])))
        if target == "id":
            return Patient(candidate=text)
        if target == "born":
            return Patient(born=self._dates["born"](text)[:10])
        return Patient(name=text) if target == "name" else Patient(sex=text)

    def _first_head(self) -> tuple[ReportHead, bool]:
        """The head of the first results, and whether the dates between results are unsure.

        The foot counts too, since it can only be about results above it. But if it has a date, this report may put
        every date below its results rather than above. Then a date between two results could belong to either.
        """
        foot: list[GridLine] = []
        for each in reversed(self._lines):
            parts = list(zip(each.said, self._panels[each.table], strict=True))
            if any(said is None and _holds_a_result(each.line, panel) for said, panel in parts):
                break
            foot.insert(0, each.line)
        outside = [*self._above, *foot]
        cells = (cell[:400] for line in outside for cell in line.cells if cell)
        statuses = [("status", ResultStatus.PRELIMINARY) for cell in cells if is_not_final(cell)]
        title = ", ".join([without_wards(GridLine(0, [self._layout.grid.sheet])), *map(without_wards, outside)])[:4000]
        at_foot, days = list(labelled_values(foot)), [("collected", text) for text in self._said_of("collected")]
        head = ReportHead(title).after(at_foot)
        are_dates_unsure = "collected" in dict(at_foot) and not ReportHead("").after(days).collected
        if are_dates_unsure:
            head = head._replace(collected="", time="")
        return head.after([*statuses, *labelled_values(self._above)]), are_dates_unsure

    def _results(self, progress: Progress) -> Iterator[Reported]:
        first, are_dates_unsure = self._first_head()
        heads, table = [first], None
        specimen_above: dict[int, str] = {}
        titles = {text_of(line) for line in self._above}
        for each in counted(self._filled_down(), tr("Reading the results"), progress):
            panels = self._panels[each.table]
            if each.table is not table:
                table, heads = each.table, _heads_of(each.table, panels, heads)
            if target := self._describes_columns(each.line, table):
                _describe(panels[0].values, each.line, target)
                continue
            before, heads = heads, _heads_below(each, panels, heads)
            for at, (panel, said) in enumerate(zip(panels, each.said, strict=True)):
                if text_of(each.line) in titles and specimens_in(before[at].subheading) and not said:
                    # The title of a further page does not end the section that the page goes on with.
                    heads[at] = heads[at] if set(specimens_in(heads[at].subheading)) - {"blood"} else before[at]
                part = panel.part_of(each.line)
                if said is not None:
                    heads[at] = heads[at]._replace(collected="") if are_dates_unsure else heads[at]
                    self._remarks += [text for target, text in labelled_values([part]) if target == "comment"]
                elif any(part.cells):
                    # A report may name a specimen in the first of its rows only.
                    specimen_above[at] = panel.values[0].cell(each.line, "specimen") or specimen_above.get(at, "")
                    yield from self._of_panel(each, panel, heads[at], specimen_above[at])

    def _filled_down(self) -> list[_ReportLine]:
        """A cell that was merged down several rows is saved in the first of them, with blanks under it."""
        lines = list(self._lines)
        for table, panels in self._panels.items():
            values = panels[0].values[0]
            tests = [place for target in TEST_TARGETS for place in values.places.get(target, ())]
            dates = [place for target in ("collected", "time") for place in values.places.get(target, ())]
            own = [at for at, each in enumerate(lines) if each.table is table]
            # A panel only ever casts doubt. A date decides, so it must lead its rows as a merged cell does.
            merged = [[place] for place in values.places.get("panel", ())]
            merged += [dates] if dates and tests and max(dates) < min(tests) else []
            for places in merged:
                filled = _carried_down([lines[at] for at in own], places, values, is_strict=places is dates)
                for at, line in zip(own, filled, strict=False):
                    lines[at] = lines[at]._replace(line=line)
                if filled and places is dates:
                    name = quoted(table.headings[places[0]].text)
                    self._notes.append(tr("Each blank under {name} was read as the date above it.", name=name))
        return lines

    def _of_panel(
        self, row: _ReportLine, panel: TablePanel, head: ReportHead, specimen_above: str
    ) -> Iterator[Reported]:
        line, first = row.line, panel.values[0]
        filled, test = [cell for cell in panel.part_of(line).cells if cell], first.test(line)
        if first.place is None:
            return
        if target_of(test) == "test" and len(filled) > 1:
            _check_repeats_headings(line, panel, row.table)
            return
        if not test and _FIGURE.fullmatch(panel.value_in(line)) and len(filled) > 1:
            cause = tr("This result has no test. It may be a repeat of the one above.")
            raise InputError(cause, tr("Name the test in every row."), line=line.number)
        if len(filled) == 1 or not test or target_of(test) in ("comment", "flag"):
            self._remarks.append(" ".join(filled))  # It may be a comment, or the rest of the row above.
        for values in panel.values:
            value = values.cell(line, "value")
            if (values.heading.is_one_of_several and (not value or value in DASHES)) or not (
                value or values.test(line)
            ):
                continue
            result = _named(values, row, head, specimen_above)
            try:
                _check_width(row, self._panels[row.table])
                result = self._dated(result, values, line, head)
                self._check_among_the_days(values, head)
                yield self._completed(result, values, line, head)
            except InputError as error:
                yield replace(result, error=error.with_traceback(None))

    def _completed(self, result: Reported, values: ValueColumn, line: GridLine, head: ReportHead) -> Reported:
        def number(target: str) -> str:
            return self._numbers[target](cell) if (cell := values.cell(line, target)) else ""

        (value, flags), status = without_flags(number("value")), values.cell(line, "status") or head.status
        if len(name_key(value)) > 1 and standing_of(value) is ResultStatus.CANCELLED:
            value, status = "", value
        if (standing := standing_of(status or ResultStatus.FINAL)) is None:
            raise unknown_standing(status)
        ranges = read_limits(*map(number, ("low", "high", "range")))
        # A report with no column of units may print each unit once, after the range.
        units = {unit for each in ranges for unit in each.units if _CONCENTRATION.fullmatch(unit)}
        if len(units) == 1 and not (result.unit or "unit" in values.places) and _FIGURE.fullmatch(value):
            result = replace(result, unit=units.pop())
        issued = None
        with suppress(InputError, ValueError):
            issued = datetime.fromisoformat(self._dates["issued"](values.cell(line, "issued")))
        return replace(
            result,
            value=values.cell(line, "comparator") + value if value else "",
            flags=(*result.flags, *flags),
            standing=standing,
            issued=issued,
            ranges=tuple(each._replace(units=(*each.units, *values.cells(line, "range_unit"))) for each in ranges),
        )

    def _dated(self, result: Reported, values: ValueColumn, line: GridLine, head: ReportHead) -> Reported:
        cell, clock, received = values.cell(line, "collected"), values.cell(line, "time"), values.cell(line, "received")
        if "collected" not in values.places and not cell:
            cell, clock = head.collected, clock or head.time
        collected = self._dates["collected"](cell)
        if len(collected) == 10 and (found := _ENDS_IN_A_CLOCK.search(folded(with_colon(clock)))):
            collected = f"{collected} {found[0]}"
        others = (pair for each in result.comments for pair in labelled_without_colon(each[:400]))
        for target, text in others:
            if target == "collected" and self._dates[target](text)[:10] != collected[:10]:
                raise InputError(tr("Its comment gives another day of collection."), tr("Read the report."))
        try:
            received = self._dates["received"](received or ("" if values.heading.day else head.received))
        except InputError:
            received = ""
        with suppress(ValueError):
            result = replace(result, moment=datetime.fromisoformat(cell) if _WITH_ZONE.fullmatch(cell) else None)
        return replace(result, collected=collected, received=received)

    def _check_among_the_days(self, values: ValueColumn, head: ReportHead) -> None:
        """The dates over the columns may be those of the reports. That shows if the head gives another day."""
        if not (values.heading.day and head.collected):
            return
        read = self._dates["collected"]
        days = (
            each.said["collected"]
            for table in self._panels.values()
            for own in table
            for each in own.values
            if each.heading.day
        )
        if read(head.collected)[:10] not in (read(day)[:10] for day in days):
            raise InputError(tr("The report's day of collection heads none of its columns."), tr("Read the report."))


def _holds_a_result(line: GridLine, panel: TablePanel) -> bool:
    test, value = panel.values[0].test(line), panel.value_in(line)
    return bool(test and value) and (is_like_a_value(value) or names_a_test(test)) and not target_of(test)


def _is_by_panel(line: GridLine, panels: Sequence[TablePanel], is_last: bool) -> bool:
    """Whether a line above the headings says something else of each panel, as "Chemistry | Urinalysis" does."""
    if len(panels) == 1:
        return False
    parts = [panel.part_of(line) for panel in panels]
    if any(all(target in dict(labelled_values([part])) for part in parts) for target in ("collected", "specimen")):
        return True
    leading = (panel.values[0].test(line) or part(0) for panel, part in zip(panels, parts, strict=True))
    are_titles = all(title == text_of(part) != "" for title, part in zip(leading, parts, strict=True))
    return is_last and are_titles and not _OF_THE_WHOLE_REPORT.search(text_of(line))


def _heads_of(table: HeadedTable, panels: Sequence[TablePanel], above: Sequence[ReportHead]) -> list[ReportHead]:
    """The heads with which a table's panels begin. A panel's name may stand as the heading of its tests."""
    heads = list(above) if len(above) == len(panels) else [common_head(above)] * len(panels)
    titles = ([table.headings[place].text for place in panel.values[0].places.get("test", ())] for panel in panels)
    return [head.under(GridLine(0, title)) for head, title in zip(heads, titles, strict=True)]


def _heads_below(row: _ReportLine, panels: Sequence[TablePanel], heads: Sequence[ReportHead]) -> list[ReportHead]:
    """Each panel's head, updated by a line."""
    line, below = row.line, []
    parts = [panel.part_of(line) for panel in panels]
    is_alone = sum(any(part.cells) for part in parts) == 1
    for panel, part, head, said in zip(panels, parts, heads, row.said, strict=True):
        first, filled = panel.values[0], [cell for cell in part.cells if cell]
        if said is not None:
            # What stands over another panel holds for this one too, unless the two have already gone their own ways.
            apart = [name for name in ("collected", "specimen") if len({getattr(each, name) for each in heads}) > 1]
            own = list(labelled_values([part])) if apart else []
            head = head.under(line if is_alone else part).after(
                [each for each in said if each[0] not in apart or each in own]
            )
        elif filled and (len(filled) == 1 or set(filled) <= {first.test(line), first.cell(line, "collected")}):
            head = head.under(part)
        elif not filled and is_alone and sum(map(bool, line.cells)) == 1:
            # It may span all panels. That it ends another panel's specimen cannot be taken for granted.
            is_alike = len({each.subheading for each in heads}) == 1
            head = head.under(line) if is_alike or set(specimens_in(subheading_in(line))) - {"blood"} else head
        below.append(head)
    return below


def _describe(columns: Sequence[ValueColumn], line: GridLine, target: str) -> None:
    for values in columns:
        if cell := line(values.place):
            values.said[target] = cell
        elif target != "collected":
            values.said.pop(target, None)


def _carried_down(
    rows: Sequence[_ReportLine], places: list[int], values: ValueColumn, *, is_strict: bool
) -> list[GridLine]:
    """The lines with the blanks of these columns filled from above. Empty if there are none, or they may be omissions.

    A merged cell is never repeated on the next row, and does not span two results of one test.
    """
    texts = [[row.line(place) for place in places] for row in rows]
    if all(map(any, texts)) or (is_strict and any(one == other and any(one) for one, other in pairwise(texts))):
        return []
    lines, above, tests, has_filled = [], [""] * len(places), set[str](), False
    for row, own in zip(rows, texts, strict=True):
        test, cells = values.test(row.line), row.line.cells
        if own[0] or row.is_one_head or (is_strict and test in tests):
            above, tests = [""] * len(places) if row.is_one_head else own, set()
        elif any(own):
            above, tests = [above[0], *own[1:]], set()
        elif is_strict and sum(map(bool, cells)) == 1 and LIKE_A_DATE.search(text_of(row.line)):
            above = own
        if above[0] and not own[0] and test and row.line(values.place):
            cells, has_filled = [*cells, *[""] * (max(places) + 1 - len(cells))], True
            for place, text in zip(places, above, strict=True):
                cells[place] = text
        tests |= {test} - {""}
        lines.append(GridLine(row.line.number, cells) if cells is not row.line.cells else row.line)
    return lines if has_filled else []


def _check_repeats_headings(line: GridLine, panel: TablePanel, table: HeadedTable) -> None:
    """Stops the whole file if one panel gets other headings while the one beside it goes on."""
    own = [each.target for each in table.headings[panel.start : panel.end] if each.text]
    if [target_of(cell) for cell in panel.part_of(line).cells if cell] != own:
        cause = tr("These headings differ from those of the table above.")
        raise InputError(cause, tr("Save each table as a file of its own."), line=line.number)


def _check_width(row: _ReportLine, panels: Sequence[TablePanel]) -> None:
    """A row may end where a panel does, if the panels after it are shorter."""
    if all(len(row.line.cells) != panel.end for panel in panels):
        row.table.found.check_width(row.line)


def _named(values: ValueColumn, row: _ReportLine, head: ReportHead, specimen_above: str) -> Reported:
    line = row.line
    test, unit = _without_unit(bare_name(values.cell(line, "test")), values.cell(line, "unit"))
    names = tuple(filter(None, (test, *values.cells(line, "code"))))
    panels, comments = values.cells(line, "panel"), values.cells(line, "comment")
    # To the specimen that is named above the row, add any that the row's own panel or comment names.
    named_above = head.specimen_below and " ".join((head.specimen_below, *specimens_in(" ".join((*panels, *comments)))))
    assert values.place is not None
    return Reported(
        tr("line {number}", number=line.number),
        tuple(name for name in names if not _LOINC.fullmatch(name)),
        tuple(code for code in (*names, values.cell(line, "loinc")) if _LOINC.fullmatch(code)),
        values.cell(line, "value"),
        unit,
        specimen=values.cell(line, "specimen") or named_above,
        context=" ".join((*panels, *values.cells(line, "method"), specimen_above, head.title)),
        specimen_id=values.cell(line, "specimen_id"),
        flags=values.cells(line, "flag"),
        comments=comments,
        unread_cells=tuple(
            (each, cell) for each, place in values.unread if (cell := line(place)) and not _identity_of(each)
        ),
        cell=(line.number, values.place + row.shift),
    )


def _without_unit(test: str, unit: str) -> tuple[str, str]:
    """Splits a unit off the test's name, as in "Creatinine (mg/dL)", unless the row gives another unit."""
    name, remark = bracketed(test)
    is_unit = _CONCENTRATION.fullmatch(remark) and folded(unit) in ("", folded(remark))
    return (name, remark) if is_unit else (test, unit)
