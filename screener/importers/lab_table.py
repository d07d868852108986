"""A table with one result a row, and what the lines above and between its rows say of them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from itertools import takewhile
from typing import NamedTuple

from criteria.errors import InputError, quoted
from criteria.translation import tr
from criteria.values.text import folded
from screener.importers.choices import Choices
from screener.importers.columns import Column, check_columns
from screener.importers.conventions import DASHES, DateColumn, identifier, number_columns
from screener.importers.grid import Line, Table
from screener.importers.lab_columns import IDENTITY_TARGETS, holds_results, identity_of, target_of
from screener.importers.limits import read_limits
from screener.importers.names import bracketed, name_key
from screener.importers.patients import one_patient
from screener.importers.reported import LabReport, Patient, Reported, Standing, standing_of, unknown_standing
from screener.importers.specimens import specimens_in
from screener.watching import Progress, counted

_LOINC = re.compile(r"\d{1,7}-\d")
_TRAILING_FLAG = re.compile(r"(.*\d) ?\(?(h|l|hh|ll|[↑↓*]{1,2})\)?", re.IGNORECASE)
_LEADING_FLAG = re.compile(r"([↑↓]{1,2}) ?(.+)")
_CONCENTRATION = re.compile(r"\S+/[dm]?l", re.IGNORECASE)
_PANEL = re.compile(r"chemi|panel|profile|ology|function|liver|renal|coagul|生化|功能|免疫|感染")
_ONLY_A_DATE = re.compile(r"(?:(?:date|日期) ?:? ?)?\d{1,4}[-/. 年](?:\d\d?|[a-z]{3,9})[-/. 月]\d[\d日: ]*")
_OF_A_SECTION = frozenset({"collected", "status", "specimen", *IDENTITY_TARGETS})
_LABELLED = re.compile(
    r"([^:：,;，；]+?) ?[:：] *(.*?) *(?=$|[,;，； ] *"
    r"(?:(?:Patient|Hospital|Date of|Birth|Specimen|Sample|Collection) )?[^\W\d]+ ?[:：])",
    re.IGNORECASE,
)
_NOT_OF_THE_SPECIMEN = re.compile(
    r"(?:ward|department|dept|diagnosis|clinic|科室|科别|病区|诊断) ?[:：][^,;，；:：]*", re.I
)


def is_dated_outside(table: Table) -> bool:
    return any(target == "collected" for target, _ in _labelled(table.above))


def read_lab_table(table: Table, columns: list[Column], choices: Choices, today: date, progress: Progress) -> LabReport:
    check_columns(columns)
    if not holds_results(columns):
        cause = tr("It is not clear which columns hold the test and its result.")
        raise InputError(cause, tr("Head them “Test” and “Result”, or match them in the window."))
    reader = _LineReader(table, columns, choices, today)
    patient, results = reader.patient(), list(reader.results(progress))
    return LabReport(patient, results, reader.notes(), reader.remarks)


class _Section(NamedTuple):
    """What the lines above a result say of it."""

    title: str
    subheading: str = ""
    specimen: str = ""
    collected: str = ""
    status: str = ""

    def after(self, said: Sequence[tuple[str, str]]) -> "_Section":
        days = {text for target, text in said if target == "collected"}
        section = self._replace(collected=days.pop() if len(days) == 1 else "") if days else self
        for target, text in said:
            if target == "specimen":
                section = section._replace(specimen=text, subheading="")
            elif target == "status" and standing_of(text):  # not the patient's: "Status: Inpatient"
                section = section._replace(status=text)
        return section

    def under(self, text: str) -> "_Section":
        """A subheading such as "Urinalysis" holds until the next. A comment or a test with no result is none."""
        if _ONLY_A_DATE.fullmatch(folded(text)):
            return self._replace(collected="")  # It may be the day of collection or of printing.
        return self._replace(subheading=text) if specimens_in(text) or _PANEL.search(folded(text)) else self

    @property
    def specimen_below(self) -> str:
        return self.subheading if specimens_in(self.subheading) else self.specimen


class _LineReader:
    def __init__(self, table: Table, columns: list[Column], choices: Choices, today: date) -> None:
        self._table, self._columns = table, columns
        self._places: dict[str, list[int]] = defaultdict(list)
        for column in columns:
            self._places[column.target].append(column.place)
        self._unread = [column for column in columns if column.may_matter and not identity_of(column)]
        self._between = {line.number: said for line in table.lines if (said := _said_between(line))}
        self._said = [*_labelled(table.above), *(pair for said in self._between.values() for pair in said)]
        self._dates = {}
        for target in ("collected", "issued", "born"):
            own = [each for each in columns if target in (each.target, identity_of(each))]
            cells = [*(cell for each in own for cell in self._cells(each.place)), *self._said_of(target)]
            self._dates[target] = DateColumn(own[0].heading if own else "", cells, table.grid, choices, today)
        numeric = (each.place for each in columns if each.target in ("value", "low", "high", "range"))
        self._numbers = number_columns({place: self._cells(place) for place in numeric}, table.grid, choices)
        self.remarks = [text for target, text in _labelled(table.above) if target == "comment"]

    def _cells(self, place: int) -> list[str]:
        return [line(place) for line in self._table.lines if line.number not in self._between]

    def _said_of(self, target: str) -> list[str]:
        return [text for own, text in self._said if own == target]

    def _all(self, line: Line, target: str) -> tuple[str, ...]:
        cells = (line(place) for place in self._places[target])
        return tuple(cell for cell in cells if cell and (cell not in DASHES or target == "value"))

    def _cell(self, line: Line, target: str) -> str:
        return next(iter(self._all(line, target)), "") if self._places[target] else ""

    def _number(self, line: Line, target: str) -> str:
        return (cell := self._cell(line, target)) and self._numbers[self._places[target][0]](cell)

    def notes(self) -> list[str]:
        return [
            f"{self._table.headings[place]}: {each.settled}" for place, each in self._numbers.items() if each.settled
        ]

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

    def _first_section(self, foot: Sequence[Line]) -> _Section:
        """The lines under the last result can only be about those above them."""
        outside = [cell[:400] for line in (*self._table.above, *foot) for cell in line.cells if cell]
        titles = [("status", cell) for cell in outside if cell[3:] and standing_of(cell) is Standing.PRELIMINARY]
        title = _NOT_OF_THE_SPECIMEN.sub("", ", ".join([self._table.grid.sheet, *outside])[:4000])
        return _Section(title).after(list(_labelled(foot))).after([*_labelled(self._table.above), *titles])

    def _foot(self) -> list[Line]:
        def is_no_result(line: Line) -> bool:
            return line.number in self._between or sum(map(bool, line.cells)) == 1

        return list(takewhile(is_no_result, reversed(self._table.lines)))[::-1]

    def results(self, progress: Progress) -> Iterator[Reported]:
        foot, specimen_above = self._foot(), ""
        section = self._first_section(foot)
        # With a date under the last result, each may belong to the results before it. Only a single one is sure.
        are_dates_unsure = "collected" in dict(_labelled(foot)) and len(set(self._said_of("collected"))) > 1
        if are_dates_unsure:
            section = section._replace(collected="").after(list(_labelled(self._table.above)))
        for line in counted(self._table.lines, tr("Reading the results"), progress):
            filled = [cell for cell in line.cells if cell]
            if said := self._between.get(line.number):
                section = section.under(_NOT_OF_THE_SPECIMEN.sub("", " ".join(filled)[:400])).after(said)
                section = section._replace(collected="") if are_dates_unsure else section
                self.remarks += [text for target, text in _labelled([line]) if target == "comment"]
                continue
            if len(filled) == 1:
                section = section.under(filled[0][:400])
            test = self._cell(line, "test") or self._cell(line, "code") or self._cell(line, "loinc")
            if len(filled) == 1 or not test or target_of(test) in ("comment", "flag"):
                self.remarks.append(" ".join(filled))  # It may be a comment, or the rest of the row above.
            # Merged cells leave a specimen in the first of its rows only.
            specimen_above = self._cell(line, "specimen") or specimen_above
            result = self._named(line, section, specimen_above)
            try:
                self._table.check_width(line)
                result = replace(result, collected=self._collected(line, section))
                yield self._completed(result, line, section)
            except InputError as error:
                yield replace(result, error=error.with_traceback(None))

    def _named(self, line: Line, section: _Section, specimen_above: str) -> Reported:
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

    def _specimen_of(self, line: Line, section: _Section) -> str:
        """What is said above the row, unless the row's own panel or comment puts that in doubt."""
        own = " ".join((*self._all(line, "panel"), *self._all(line, "comment")))
        return section.specimen_below and " ".join((section.specimen_below, *specimens_in(own)))

    def _completed(self, result: Reported, line: Line, section: _Section) -> Reported:
        value, flags, status = self._number(line, "value"), result.flags, self._cell(line, "status") or section.status
        if flagged := _LEADING_FLAG.fullmatch(value):
            value, flags = flagged[2], (*flags, flagged[1])
        if flagged := _TRAILING_FLAG.fullmatch(value):
            value, flags = flagged[1], (*flags, flagged[2])
        if len(name_key(value)) > 1 and standing_of(value) is Standing.CANCELLED:
            value, status = "", value
        if (standing := standing_of(status or Standing.FINAL)) is None:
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

    def _collected(self, line: Line, section: _Section) -> str:
        cell, clock = self._cell(line, "collected"), self._cell(line, "time")
        day = self._dates["collected"](cell if self._places["collected"] else section.collected)
        if len(day) == 10 and clock:
            clock = re.sub(r"^(\d\d?)(\d\d)$", r"\1:\2", clock)
            found = re.search(r"\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?$", folded(clock))
            return f"{day} {found[0]}" if found else day
        return day


def _without_unit(test: str, unit: str) -> tuple[str, str]:
    name, remark = bracketed(test)
    is_unit = _CONCENTRATION.fullmatch(remark) and folded(unit) in ("", folded(remark))
    return (name, remark) if is_unit else (test, unit)


def _said_between(line: Line) -> list[tuple[str, str]]:
    """Reports that were saved one after another have a head among the results, with its own patient and date."""
    cells = [cell for cell in line.cells if cell]
    label, *after_colon = re.split("[:：]", cells[0][:400])
    is_head = len(cells) == 1 or after_colon or (len(cells) == 2 and target_of(label) in _OF_A_SECTION)
    is_head = is_head and (len(cells) == 1 or not label[-1:].isdigit())  # A row may begin with a time of day.
    return [pair for pair in _labelled([line]) if pair[0] in _OF_A_SECTION] if is_head else []


def _labelled(lines: Sequence[Line]) -> Iterator[tuple[str, str]]:
    """What a report's head says: "MRN: 0042", or "MRN" with 0042 in the next cell."""
    for line in lines:
        cells = [cell[:400] for cell in line.cells if cell]
        for cell, following in zip(cells, [*cells[1:], ""], strict=True):
            has_colon = ":" in cell or "：" in cell
            for label, text in [(cell, following)] if target_of(cell) else _LABELLED.findall(cell) if has_colon else ():
                if (target := target_of(label)) and text and not target_of(re.split("[:：]", text)[0]):
                    yield target, text
