"""Reads a laboratory's tables, from a spreadsheet or a PDF.

`layout.py` finds the headings and the lines under them, `panels.py` which columns belong to each value, and
`sections.py` what the lines around a result say of it. `_TableReader` puts the three together for each value.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from itertools import islice

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.text import NO_ANSWER, folded
from screener.base.progress import Progress, counted_to
from screener.importers.choices import Choices
from screener.importers.labs.headings import (
    CLOCK,
    DAY_AND_TIME,
    IDENTITY_TARGETS,
    VALUE_TARGETS,
    bare_name,
    holds_results,
    target_of,
    with_colon,
    with_plain_time,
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
from screener.importers.labs.sections import SectionLine, TableSections
from screener.importers.labs.surroundings import (
    ReportHead,
    details_of_one,
    labelled_values,
    labelled_without_colon,
    text_of,
)
from screener.importers.labs.unlabelled import unlabelled_names
from screener.importers.labs.values import SEX_AND_RANGE, read_limits, with_ranges_by_sex, without_flags, without_range
from screener.importers.names import bracketed, name_key
from screener.importers.patients import Patient, one_patient
from screener.importers.tables.columns import (
    DASHES,
    DateColumn,
    FileColumn,
    check_columns,
    identifier,
    number_columns,
)
from screener.importers.tables.grid import MAX_ROWS, FoundTable, GridLine, too_many_rows

_LOINC = re.compile(r"\d{1,7}-\d")
_CONCENTRATION = re.compile(r"\S*/[dmuμ]?l", re.IGNORECASE)
_A_UNIT = re.compile(rf"{_CONCENTRATION.pattern}|%|fl|pg|s|sec(?:onds)?|秒|mm/hr?", re.IGNORECASE)
_FIGURE = re.compile(r"[<>≤≥]?=? ?\d[\d.,:eE+-]*")
_POWER = re.compile(r"[x×*] ?10 ?(?:[\^*e] ?[+-]?\d+|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)|e[+-]\d+", re.IGNORECASE)
# A preliminary report is signed and sent out too. So these leave a result the status of its report.
_SIGNED_OFF = re.compile(
    r"authori[sz]ed|authverified|validated|released|approved|reported|reviewed|signed(?:out)?|done"
    r"|已(?:发布|报告|完成)|完成|审核通过"
)
_WITH_ZONE = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+ ?(?:Z|[+-]\d\d:?\d\d)")
_ENDS_IN_A_CLOCK = re.compile(rf"{CLOCK}$")
_DATES = ("collected", "received", "issued", "born")
_NUMBERS = {"value": VALUE_TARGETS, "low": ("low",), "high": ("high",), "range": ("range",)}


def match_result_columns(table: FoundTable, choices: Choices) -> list[FileColumn]:
    return match_columns(lay_out(table, is_of_results=choices.kind == "results"), choices)


def read_lab_table(
    table: FoundTable, columns: list[FileColumn], choices: Choices, today: date, progress: Progress
) -> LabReport:
    check_columns(columns)
    layout = lay_out(table, is_of_results=choices.kind == "results")
    panels = {each: panels_of(each, columns) for each in layout.tables}
    every = [values for own in panels.values() for panel in own for values in panel.values]
    are_read = [holds_results({*each.places, *each.said}) for each in every]
    # A table of something else, such as limits or earlier results, is passed over only if all its columns are known.
    is_unclear = any(
        each.unread or each.place is not None for each, is_read in zip(every, are_read, strict=True) if not is_read
    )
    if is_unclear or not any(are_read):
        cause = tr("It is not clear which columns hold the test and its result.")
        raise InputError(cause, tr("Head them “Test” and “Result”, or match them in the window."))
    return _TableReader(layout, TableSections(layout, panels), columns, choices, today).report(progress)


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


def _ranges_under(lines: Sequence[SectionLine]) -> dict[int, list[str]]:
    """By the number of a result's line, the lines just under it that give a range for one sex."""
    found = defaultdict(list)
    for at, each in enumerate(lines):
        if sum(map(bool, each.line.cells)) < 3 and SEX_AND_RANGE.search(text := text_of(each.line)):
            row = next((row for row in reversed(lines[max(0, at - 4) : at + 1]) if row.has_result), each)
            if row is not each and not any(each.said):
                found[row.line.number].append(text)
    return found


class _TableReader:
    def __init__(
        self, layout: ReportLayout, sections: TableSections, columns: list[FileColumn], choices: Choices, today: date
    ) -> None:
        self._layout, self._sections, self._columns = layout, sections, columns
        self._rows: dict[HeadedTable, list[GridLine]] = defaultdict(list)
        for each in sections.lines:
            if not (each.is_one_head or each.describes):
                self._rows[each.run.table].append(each.line)
        self._remarks = [text for target, text in labelled_values(sections.above) if target in ("comment", "flag")]
        self._ranges_under = _ranges_under(sections.lines)
        self._days = {heading.day for table in layout.tables for heading in table.headings if heading.day}
        self._dates = {target: self._date_column(target, choices, today) for target in _DATES}
        # All the columns of one kind are written alike, whichever panel or date they are of.
        self._numeric = {
            kind: [each for each in columns if each.target in targets] for kind, targets in _NUMBERS.items()
        }
        cells = {kind: [cell for each in own for cell in self._cells(each)] for kind, own in self._numeric.items()}
        self._numbers = number_columns(cells, layout.grid, choices)

    def _cells(self, column: FileColumn) -> list[str]:
        table = next(each for each in reversed(self._layout.tables) if each.first_place <= column.place)
        return [line(column.place - table.first_place) for line in self._rows[table]]

    def _date_column(self, target: str, choices: Choices, today: date) -> DateColumn:
        own = [each for each in self._columns if target in (each.target, _identity_of(each))]
        cells = [with_plain_time(cell) for each in own for cell in self._cells(each)]
        cells += (text for said_of, text in self._sections.said if said_of == target)
        cells += self._days if target == "collected" else ()
        return DateColumn(own[0].heading if own else "", cells, self._layout.grid, choices, today)

    def report(self, progress: Progress) -> LabReport:
        patient, results = self._patient(), list(islice(self._results(progress), MAX_ROWS + 1))
        if len(results) > MAX_ROWS:
            raise too_many_rows()
        sections = self._sections
        loose = [*sections.above, *(each.line for each in sections.lines if any(each.said) or not each.has_result)]
        numbers = ((self._numeric[kind], each.settled) for kind, each in self._numbers.items())
        notes = [*sections.notes, *(f"{own[0].name}: {settled}" for own, settled in numbers if own and settled)]
        return LabReport(patient, results, notes, self._remarks, list(dict.fromkeys(map(text_of, loose))))

    def _patient(self) -> Patient:
        """Each column is checked by itself first, because one row may give two numbers, or a name in two parts."""
        of_columns = [
            one_patient(self._mention(target, cell) for cell in dict.fromkeys(self._cells(column)) if cell)
            for column in self._columns
            if (target := _identity_of(column))
        ]
        numbers = tuple(number for each in of_columns for number in each.numbers)
        name = " ".join(dict.fromkeys(each.name for each in of_columns if each.name))
        others = (replace(each, numbers=(), name="") for each in of_columns)
        return one_patient([Patient(numbers, name), *others, *self._labelled_patients()])

    def _labelled_patients(self) -> Iterator[Patient]:
        """So may the first head, under two labels. Whatever else a head or a foot says must agree with it."""
        numbers, names = (details_of_one(self._sections.above, target) for target in ("hospital_number", "name"))
        yield Patient(tuple(filter(None, map(identifier, numbers))), " ".join(names))
        for target, text in self._sections.said:
            if target in IDENTITY_TARGETS and text not in {"hospital_number": numbers, "name": names}.get(target, ()):
                yield self._mention(target, text)
        for block in self._sections.between_results():
            yield from (Patient(name=name) for name in unlabelled_names(block))

    def _mention(self, target: str, text: str) -> Patient:
        if target == "hospital_number":
            return Patient(numbers=tuple(filter(None, [identifier(text)])))
        if target == "id":
            return Patient(candidate=text)
        if target == "born":
            return Patient(born=self._dates["born"](text)[:10])
        return Patient(name=text) if target == "name" else Patient(sex=text)

    def _results(self, progress: Progress) -> Iterator[Reported]:
        specimens: dict[int, str] = {}  # A report may name a specimen in the first of its rows only.
        lines = self._sections.with_heads()
        for row, heads in counted_to(len(self._sections.lines), lines, tr("Reading the results"), progress):
            for at, (panel, said, head) in enumerate(zip(row.panels, row.said, heads, strict=True)):
                part = panel.part_of(row.line)
                if said is not None:
                    self._remarks += [text for target, text in labelled_values([part]) if target == "comment"]
                elif any(part.cells) and not row.describes:
                    first = panel.values[0]
                    if "specimen" in first.places and (specimen := first.cell(row.line, "specimen")):
                        specimens[at] = specimen
                    yield from self._of_panel(row, panel, head, specimens.get(at, ""))

    def _of_panel(
        self, row: SectionLine, panel: TablePanel, head: ReportHead, specimen_above: str
    ) -> Iterator[Reported]:
        line, first = row.line, panel.values[0]
        filled, test = [cell for cell in panel.part_of(line).cells if cell], first.test(line)
        if first.place is None:
            return
        if target_of(test) == "test" and len(filled) > 1:
            _check_repeats_headings(line, panel, row.run.table)
            return
        if not test and _FIGURE.fullmatch(panel.value_in(line)) and len(filled) > 1:
            cause = tr("This result has no test. It may be a repeat of the one above.")
            raise InputError(cause, tr("Name the test in every row."), line=line.number)
        if (not test and _POWER.match(panel.value_in(line))) or _POWER.fullmatch(filled[0]):
            cause = tr("This power of ten stands alone. It may belong to the figure above.")
            raise InputError(cause, tr("Put it in the cell of its figure."), line=line.number)
        if len(filled) == 1 or not test or target_of(test) in ("comment", "flag"):
            self._remarks.append(" ".join(filled))  # It may be a comment, or the rest of the row above.
        for values in panel.values:
            value = values.cell(line, "value")
            is_blank = value in DASHES or folded(value) in NO_ANSWER
            if is_blank if values.heading.is_one_of_several else not (value or test):
                continue
            result = _named(values, row, head, specimen_above)
            if value and head.is_earlier and not (head.collected or values.cell(line, "collected")):
                # Without its value it cannot be given the date that the user gives to the file's new results.
                cause = tr("{text} is an earlier result, with no date of its own.", text=quoted(value))
                yield replace(result, value="", error=InputError(cause))
                continue
            if value and head.not_the_patients:
                cause = tr(
                    "It stands under {title}, so it may not be the patient's.", title=quoted(head.not_the_patients)
                )
                yield replace(result, value="", error=InputError(cause))
                continue
            try:
                _check_width(row)
                result = self._dated(result, values, line, head)
                self._check_among_the_days(values, head)
                yield self._completed(result, values, row, head)
            except InputError as error:
                yield replace(result, error=error.with_traceback(None))

    def _completed(self, result: Reported, values: ValueColumn, row: SectionLine, head: ReportHead) -> Reported:
        line = row.line

        def number(target: str) -> str:
            return self._numbers[target](cell) if (cell := values.cell(line, target)) else ""

        value, own_range = without_range(number("value"))
        (value, flags), status = without_flags(value), values.cell(line, "status")
        if not status or _SIGNED_OFF.fullmatch(name_key(status)):
            status = head.status
        if len(name_key(value)) > 1 and standing_of(value) is ResultStatus.CANCELLED:
            value, status = "", value
        if (standing := standing_of(status or ResultStatus.FINAL)) is None:
            raise unknown_standing(status)
        ranges = (*read_limits(*map(number, ("low", "high", "range"))), *read_limits("", "", own_range))
        if comments := (*result.comments, *self._ranges_under.get(line.number, ())):
            is_its_own = len(row.panels) == 1 or line.number not in self._ranges_under
            ranges = with_ranges_by_sex(ranges, " ".join(comments), is_its_own=is_its_own)
        # A report with no column of units may print each unit once, after the range.
        units = {unit for each in ranges for unit in each.units if _A_UNIT.fullmatch(unit)}
        if len(units) == 1 and not (result.unit or "unit" in values.places) and _FIGURE.fullmatch(value):
            result = replace(result, unit=units.pop())
        issued = None
        if printed := values.cell(line, "issued"):
            with suppress(InputError, ValueError):
                issued = datetime.fromisoformat(self._dates["issued"](printed))
        if units_of_limits := values.cells(line, "range_unit"):
            ranges = tuple(each._replace(units=(*each.units, *units_of_limits)) for each in ranges)
        return replace(
            result,
            value=values.cell(line, "comparator") + value if value else "",
            flags=(*result.flags, *flags),
            standing=standing,
            issued=issued,
            ranges=ranges,
        )

    def _dated(self, result: Reported, values: ValueColumn, line: GridLine, head: ReportHead) -> Reported:
        cell, clock, received = values.cell(line, "collected"), values.cell(line, "time"), values.cell(line, "received")
        if "collected" not in values.places and not values.heading.day:
            cell, clock = "" if self._is_of_an_older_report(head) else head.collected, clock or head.time
        collected = self._dates["collected"](with_plain_time(cell))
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
        moment = None
        with suppress(ValueError):
            moment = datetime.fromisoformat(cell) if _WITH_ZONE.fullmatch(cell) else None
        return replace(result, collected=collected, received=received, moment=moment)

    def _is_of_an_older_report(self, head: ReportHead) -> bool:
        """What was received or reported before the day of collection above it is of another specimen."""
        read = self._dates["collected"]
        for day in head.later_days:
            with suppress(InputError):
                if read(day) < read(head.collected)[:10]:
                    return True
        return False

    def _check_among_the_days(self, values: ValueColumn, head: ReportHead) -> None:
        """The dates over the columns may be those of the reports. That shows if the head gives another day."""
        read = self._dates["collected"]
        found = values.heading.day and DAY_AND_TIME.match(head.collected)
        if found and found.end() == len(head.collected):
            days = {read(each)[:10] for each in (*self._days, values.said["collected"])}
            if read(head.collected)[:10] not in days:
                cause = tr("The report's day of collection heads none of its columns.")
                raise InputError(cause, tr("Read the report."))


def _check_repeats_headings(line: GridLine, panel: TablePanel, table: HeadedTable) -> None:
    """Stops the whole file if one panel gets other headings while the one beside it goes on."""
    own = [each.target for each in table.headings[panel.start : panel.end] if each.text]
    if [target_of(cell) for cell in panel.part_of(line).cells if cell] != own:
        cause = tr("These headings differ from those of the table above.")
        raise InputError(cause, tr("Save each table as a file of its own."), line=line.number)


def _check_width(row: SectionLine) -> None:
    """A row may end where a panel does, if the panels after it are shorter."""
    if all(len(row.line.cells) != panel.end for panel in row.panels):
        row.run.table.found.check_width(row.line)


def _named(values: ValueColumn, row: SectionLine, head: ReportHead, specimen_above: str) -> Reported:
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
        cell=(line.number, values.place + row.run.shift),
    )


def _without_unit(test: str, unit: str) -> tuple[str, str]:
    """Splits a unit off the test's name, as in "Creatinine (mg/dL)", unless the row gives another unit."""
    name, remark = bracketed(test)
    is_unit = _CONCENTRATION.fullmatch(remark) and folded(unit) in ("", folded(remark))
    return (name, remark) if is_unit else (test, unit)
