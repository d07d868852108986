"""A table with one result a row."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from itertools import takewhile

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.text import folded
from criteria.cases.lab_words import is_not_final
from screener.base.progress import Progress, counted
from screener.importers.choices import Choices
from screener.importers.columns import FileColumn, check_columns
from screener.importers.conventions import DASHES, DateColumn, identifier, number_columns
from screener.importers.grid import FoundTable, GridLine
from screener.importers.lab_columns import IDENTITY_TARGETS, holds_results, identity_of, target_of
from screener.importers.lab_heads import (
    ReportHead,
    labelled,
    labelled_without_colon,
    said_between,
    text_of,
    without_ward,
)
from screener.importers.limits import read_limits
from screener.importers.names import bracketed, name_key
from screener.importers.patients import one_patient
from screener.importers.reported import LabReport, Patient, Reported, ResultStatus, standing_of, unknown_standing
from screener.importers.specimens import specimens_in

_LOINC = re.compile(r"\d{1,7}-\d")
_TRAILING_FLAG = re.compile(r"(.*\d) ?\(?(h|l|hh|ll|[↑↓*]{1,2})\)?", re.IGNORECASE)
_LEADING_FLAG = re.compile(r"([↑↓]{1,2}) ?(.+)")
_CONCENTRATION = re.compile(r"\S+/[dm]?l", re.IGNORECASE)
_FIGURE = re.compile(r"[<>≤≥]?=? ?\d[\d.,:eE+-]*")
_WITH_ZONE = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+ ?(?:Z|[+-]\d\d:?\d\d)")
_CLOCK = re.compile(r"(?:[上下]午 ?)?\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?$")


def read_lab_table(
    table: FoundTable, columns: list[FileColumn], choices: Choices, today: date, progress: Progress
) -> LabReport:
    check_columns(columns)
    if not holds_results(columns):
        cause = tr("It is not clear which columns hold the test and its result.")
        raise InputError(cause, tr("Head them “Test” and “Result”, or match them in the window."))
    reader = _LineReader(table, columns, choices, today)
    patient, results = reader.patient(), list(reader.results(progress))
    return LabReport(patient, results, reader.notes(), reader.remarks, reader.loose_text())


class _LineReader:
    def __init__(self, table: FoundTable, columns: list[FileColumn], choices: Choices, today: date) -> None:
        self._table, self._columns = table, columns
        self._places: dict[str, list[int]] = defaultdict(list)
        for column in columns:
            self._places[column.target].append(column.place)
        self._unread = [column for column in columns if column.may_matter and not identity_of(column)]
        self._between = {line.number: said for line in table.lines if (said := said_between(line))}
        self._said = [*labelled(table.above), *(pair for said in self._between.values() for pair in said)]
        self._dates = {}
        for target in ("collected", "received", "issued", "born"):
            own = [each for each in columns if target in (each.target, identity_of(each))]
            cells = [*(cell for each in own for cell in self._cells(each.place)), *self._said_of(target)]
            self._dates[target] = DateColumn(own[0].heading if own else "", cells, table.grid, choices, today)
        numeric = (each.place for each in columns if each.target in ("value", "low", "high", "range"))
        self._numbers = number_columns({place: self._cells(place) for place in numeric}, table.grid, choices)
        self.remarks = [text for target, text in labelled(table.above) if target in ("comment", "flag")]

    def _cells(self, place: int) -> list[str]:
        return [line(place) for line in self._table.lines if line.number not in self._between]

    def _said_of(self, target: str) -> list[str]:
        return [text for own, text in self._said if own == target]

    def _all(self, line: GridLine, target: str) -> tuple[str, ...]:
        cells = (line(place) for place in self._places[target])
        return tuple(cell for cell in cells if cell and (cell not in DASHES or target == "value"))

    def _cell(self, line: GridLine, target: str) -> str:
        return next(iter(self._all(line, target)), "") if self._places[target] else ""

    def _number(self, line: GridLine, target: str) -> str:
        return (cell := self._cell(line, target)) and self._numbers[self._places[target][0]](cell)

    def notes(self) -> list[str]:
        return [
            f"{self._table.headings[place]}: {each.settled}" for place, each in self._numbers.items() if each.settled
        ]

    def loose_text(self) -> list[str]:
        alone = [line for line in self._table.lines if line.number in self._between or sum(map(bool, line.cells)) == 1]
        return list(dict.fromkeys(map(text_of, (*self._table.above, *alone))))

    def patient(self) -> Patient:
        """A row may give two numbers, or a name in two parts. So each column must be of one patient by itself."""
        of_columns = [
            one_patient(self._mention(target, cell) for cell in dict.fromkeys(self._cells(column.place)) if cell)
            for column in self._columns
            if (target := identity_of(column))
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

    def _first_section(self, foot: Sequence[GridLine]) -> ReportHead:
        """The lines under the last result can only be about those above them."""
        outside = [cell[:400] for line in (*self._table.above, *foot) for cell in line.cells if cell]
        titles = [("status", ResultStatus.PRELIMINARY) for cell in outside if is_not_final(cell)]
        title = without_ward(", ".join([self._table.grid.sheet, *outside])[:4000])
        return ReportHead(title).after(list(labelled(foot))).after([*titles, *labelled(self._table.above)])

    def _foot(self) -> list[GridLine]:
        def is_no_result(line: GridLine) -> bool:
            return line.number in self._between or sum(map(bool, line.cells)) == 1

        return list(takewhile(is_no_result, reversed(self._table.lines)))[::-1]

    def results(self, progress: Progress) -> Iterator[Reported]:
        foot, specimen_above = self._foot(), ""
        section = self._first_section(foot)
        # With a date under the last result, each may belong to the results before it. Only a single one is sure.
        are_dates_unsure = "collected" in dict(labelled(foot)) and len(set(self._said_of("collected"))) > 1
        if are_dates_unsure:
            section = section._replace(collected="").after(list(labelled(self._table.above)))
        for line in counted(self._table.lines, tr("Reading the results"), progress):
            filled = [cell for cell in line.cells if cell]
            if said := self._between.get(line.number):
                section = section.under(line).after(said)
                section = section._replace(collected="") if are_dates_unsure else section
                self.remarks += [text for target, text in labelled([line]) if target == "comment"]
                continue
            test = self._cell(line, "test") or self._cell(line, "code") or self._cell(line, "loinc")
            self._check_belongs(line, test)
            if len(filled) == 1 or set(filled) <= {test, self._cell(line, "collected")}:
                section = section.under(line)
            if len(filled) == 1 or not test or target_of(test) in ("comment", "flag"):
                self.remarks.append(" ".join(filled))  # It may be a comment, or the rest of the row above.
            # A report may name a specimen in the first of its rows only.
            specimen_above = self._cell(line, "specimen") or specimen_above
            result = self._named(line, section, specimen_above)
            try:
                self._table.check_width(line)
                result = self._dated(result, line, section)
                yield self._completed(result, line, section)
            except InputError as error:
                yield replace(result, error=error.with_traceback(None))

    def _check_belongs(self, line: GridLine, test: str) -> None:
        """Leaving such a line out, or reading it by the headings above, would let a wrong result count."""
        if target_of(test) == "test" and (targets := _targets(line.cells)) != _targets(self._table.headings):
            if len(set(targets) - {""}) > 1:
                cause = tr("These headings differ from those of the table above.")
                raise InputError(cause, tr("Save each table as a file of its own."), line=line.number)
        elif not test and _FIGURE.fullmatch(self._cell(line, "value")) and sum(map(bool, line.cells)) > 1:
            cause = tr("This result has no test. It may be a repeat of the one above.")
            raise InputError(cause, tr("Name the test in every row."), line=line.number)

    def _named(self, line: GridLine, section: ReportHead, specimen_above: str) -> Reported:
        test, unit = _without_unit(self._cell(line, "test"), self._cell(line, "unit"))
        names = tuple(filter(None, (test, *self._all(line, "code"))))
        return Reported(
            tr("line {number}", number=line.number),
            tuple(name for name in names if not _LOINC.fullmatch(name)),
            tuple(code for code in (*names, self._cell(line, "loinc")) if _LOINC.fullmatch(code)),
            self._cell(line, "value"),
            unit,
            specimen=self._cell(line, "specimen") or self._specimen_of(line, section),
            context=" ".join((*self._all(line, "panel"), *self._all(line, "method"), specimen_above, section.title)),
            specimen_id=self._cell(line, "specimen_id"),
            flags=self._all(line, "flag"),
            comments=self._all(line, "comment"),
            unread_cells=tuple((column, cell) for column in self._unread if (cell := line(column.place))),
        )

    def _specimen_of(self, line: GridLine, section: ReportHead) -> str:
        """What is said above the row, unless the row's own panel or comment puts that in doubt."""
        own = " ".join((*self._all(line, "panel"), *self._all(line, "comment")))
        return section.specimen_below and " ".join((section.specimen_below, *specimens_in(own)))

    def _completed(self, result: Reported, line: GridLine, section: ReportHead) -> Reported:
        value, flags, status = self._number(line, "value"), result.flags, self._cell(line, "status") or section.status
        if flagged := _LEADING_FLAG.fullmatch(value):
            value, flags = flagged[2], (*flags, flagged[1])
        if flagged := _TRAILING_FLAG.fullmatch(value):
            value, flags = flagged[1], (*flags, flagged[2])
        if len(name_key(value)) > 1 and standing_of(value) is ResultStatus.CANCELLED:
            value, status = "", value
        if (standing := standing_of(status or ResultStatus.FINAL)) is None:
            raise unknown_standing(quoted(status))
        ranges = read_limits(*(self._number(line, target) for target in ("low", "high", "range")))
        issued = None
        with suppress(InputError, ValueError):
            issued = datetime.fromisoformat(self._dates["issued"](self._cell(line, "issued")))
        return replace(
            result,
            value=value and self._cell(line, "comparator") + value,
            flags=flags,
            standing=standing,
            issued=issued,
            ranges=tuple(each._replace(units=(*each.units, *self._all(line, "range_unit"))) for each in ranges),
        )

    def _dated(self, result: Reported, line: GridLine, section: ReportHead) -> Reported:
        collected, cell, received = self._collected(line, section), self._cell(line, "collected"), ""
        for target, text in (pair for comment in result.comments for pair in labelled_without_colon(comment[:400])):
            if target == "collected" and self._dates[target](text)[:10] != collected[:10]:
                raise InputError(tr("Its comment gives another day of collection."), tr("Read the report."))
        with suppress(InputError):
            received = self._dates["received"](self._cell(line, "received") or section.received)
        with suppress(ValueError):
            result = replace(result, moment=datetime.fromisoformat(cell) if _WITH_ZONE.fullmatch(cell) else None)
        return replace(result, collected=collected, received=received)

    def _collected(self, line: GridLine, section: ReportHead) -> str:
        cell, clock = self._cell(line, "collected"), self._cell(line, "time")
        day = self._dates["collected"](cell if self._places["collected"] else section.collected)
        if len(day) == 10 and clock:
            clock = re.sub(r"^(\d\d?)(\d\d)$", r"\1:\2", clock)
            found = _CLOCK.search(folded(clock))
            return f"{day} {found[0]}" if found else day
        return day


def _targets(headings: Sequence[str]) -> list[str]:
    return [target_of(heading) for heading in headings if heading]


def _without_unit(test: str, unit: str) -> tuple[str, str]:
    name, remark = bracketed(test)
    is_unit = _CONCENTRATION.fullmatch(remark) and folded(unit) in ("", folded(remark))
    return (name, remark) if is_unit else (test, unit)
