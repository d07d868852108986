"""A table with one result a row."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from typing import NamedTuple

from criteria.errors import InputError, quoted
from criteria.translation import tr
from criteria.values.text import folded
from screener.importers.choices import IGNORE, Choices
from screener.importers.columns import Column, check_columns, column_keys, without_doubles
from screener.importers.conventions import DASHES, DateColumn, identifier, number_columns
from screener.importers.grid import Line, Table
from screener.importers.limits import read_limits
from screener.importers.matching import specimens_in
from screener.importers.names import IDENTITY_NAMES, bracketed, index, name_key
from screener.importers.patients import one_patient
from screener.importers.reported import LabReport, Patient, Reported, Standing, unknown_standing
from screener.watching import Progress, counted

_HEADINGS = index(
    {
        "test": "test name|test description|analyte|component|component name|investigation|assay|parameter|item"
        "|lab test|项目|项目名称|检验项目|中文名称",
        "code": "test code|abbreviation|代号|项目代号|项目代码|缩写|英文缩写|英文名称",
        "loinc": "loinc code",
        "value": "result|results|result value|your value|observation value|结果|检验结果|测定值",
        "comparator": "operator",
        "unit": "units|uom|unit of measure|result unit|result units|单位",
        "range": "reference range|ref range|reference|reference interval|normal range|standard range"
        "|normal values|reference values|参考范围|参考值|参考区间",
        "low": "lln|lower limit|ref low|reference low|normal low|下限",
        "high": "uln|upper limit|ref high|reference high|normal high|上限",
        "collected": "date|date time|collection date|collection date time|date collected|collected on|collected at"
        "|specimen date|sample date|drawn|date drawn|draw date|日期|采样日期|采集日期|检验日期",
        "time": "collection time|time collected|sample time|时间|采样时间|采集时间",
        "issued": "reported|report date|report time|date reported|报告时间|报告日期",
        "status": "result status|report status|observation status|obs status|test status|结果状态|状态",
        "flag": "abnormal flag|interpretation|提示|异常标志",
        "specimen": "specimen type|sample type|标本|标本类型|样本类型",
        "specimen_id": "accession|accession number|sample id|标本号|样本号|条码号",
        "id": IDENTITY_NAMES["id"],
        "name": IDENTITY_NAMES["name"] + "|patient",
        "hospital_number": IDENTITY_NAMES["hospital_number"],
        "born": "dob|date of birth|birth date|出生日期",
        "sex": "gender|性别",
    }
)
# What a heading means where no other column means that: "Name" in a table without "Test".
_STAND_INS = {"name": "test", "resultdate": "collected", "resultsdate": "collected"}
_STANDINGS = index(
    {
        Standing.FINAL: "f|final result|complete|completed|verified|resulted|已审核|审核|最终",
        Standing.PENDING: "i|p|in progress|in process|ordered|registered|received|待回报|检验中|未出",
        Standing.PRELIMINARY: "prelim|preliminary result|preliminary report|partial|unverified|初步|初步报告|未审核",
        Standing.CORRECTED: "amended|edited|edited result final|revised|更正|已更正|修正",
        Standing.CANCELLED: "x|canceled|deleted|entered in error|rejected|void|取消|已取消|作废",
    }
)
_LOINC = re.compile(r"\d{1,7}-\d")
_TRAILING_FLAG = re.compile(r"(.*\d) ?\(?(h|l|hh|ll|[↑↓*]{1,2})\)?", re.IGNORECASE)
_LEADING_FLAG = re.compile(r"([↑↓]{1,2}) ?(.+)")
_CONCENTRATION = re.compile(r"\S+/[dm]?l", re.IGNORECASE)
_PANEL = re.compile(r"chemi|panel|profile|ology|function|liver|renal|coagul|生化|功能|免疫|感染")
_ONLY_A_DATE = re.compile(r"(?:(?:date|日期) ?:? ?)?\d{1,4}[-/. 年](?:\d\d?|[a-z]{3,9})[-/. 月]\d[\d日: ]*")
_OF_A_SECTION = frozenset({"collected", "status", "specimen", "id", "name", "hospital_number", "born", "sex"})
_FLAGS = frozenset({"h", "hh", "a", "aa", "high", "abnormal", "pos", "positive", "+", "↑", "↑↑", "阳性"})
_LABELLED = re.compile(
    r"([^:：,;，；]+?) ?[:：] *(.*?) *(?=$|[,;，； ] *(?:(?:Patient|Hospital|Date of|Birth) )?[^\W\d]+ ?[:：])",
    re.IGNORECASE,
)


def result_targets() -> dict[str, str]:
    return {
        "test": tr("Test"),
        "code": tr("Test's abbreviation"),
        "loinc": tr("LOINC code"),
        "value": tr("Result"),
        "comparator": tr("Comparator (< or >)"),
        "unit": tr("Unit"),
        "range": tr("Reference range"),
        "low": tr("Lower limit"),
        "high": tr("Upper limit"),
        "collected": tr("Collected on"),
        "time": tr("Collection time"),
        "issued": tr("Reported on"),
        "status": tr("Status"),
        "flag": tr("Flag"),
        "specimen": tr("Specimen"),
        "specimen_id": tr("Specimen number"),
        "id": tr("Candidate ID"),
        "name": tr("Patient's name"),
        "hospital_number": tr("Hospital number"),
        "born": tr("Date of birth"),
        "sex": tr("Sex"),
    }


def _target_of(heading: str) -> str:
    text, remark = bracketed(heading)
    # A unit in the heading, as in "Result (mg/dL)", must not be dropped; the pattern of a date may.
    return _HEADINGS.get(name_key(text if re.search("yy", remark, re.IGNORECASE) else heading), "")


def count_result_headings(cells: Sequence[str]) -> int:
    return sum(bool(_target_of(cell)) for cell in cells if cell)


def match_result_columns(table: Table, choices: Choices) -> list[Column]:
    columns, known = [], result_targets()
    found = {_target_of(heading) for heading in table.headings}
    for place, (heading, key) in enumerate(zip(table.headings, column_keys(table.headings), strict=True)):
        target = _STAND_INS[key] if key in _STAND_INS and _STAND_INS[key] not in found else _target_of(heading)
        if target == "time" and "collected" not in found:
            target = "collected"
        chosen = choices.columns.get(f"results:{key}", "")
        target = "" if chosen == IGNORE else chosen if chosen in known else target
        why = "" if target else tr("Set to be ignored.") if chosen == IGNORE else tr("Not recognized.")
        if heading or any(table.column(place)):
            columns.append(
                Column(place, heading, f"results:{key}", target, sample=table.sample(place), why_ignored=why)
            )
    return without_doubles(columns)


def holds_results(columns: Sequence[Column]) -> bool:
    targets = {column.target for column in columns}
    return "value" in targets and bool(targets & {"test", "code", "loinc"})


def read_lab_table(table: Table, columns: list[Column], choices: Choices, today: date, progress: Progress) -> LabReport:
    check_columns(columns)
    if not holds_results(columns):
        cause = tr("It is not clear which columns hold the test and its result.")
        raise InputError(cause, tr("Head them “Test” and “Result”, or match them in the window."))
    reader = _LineReader(table, columns, choices, today)
    results = list(reader.results(progress))
    return LabReport(one_patient(reader.patients()), results, reader.notes())


class _Section(NamedTuple):
    """What the lines above a result say of it."""

    specimen: str
    collected: str = ""
    status: str = ""

    def after(self, said: Sequence[tuple[str, str]]) -> "_Section":
        days = {text for target, text in said if target == "collected"}
        section = self._replace(collected=days.pop() if len(days) == 1 else "") if days else self
        for target, text in said:
            if target == "specimen":
                section = section.under(text)
            elif target == "status" and name_key(text) in _STANDINGS:  # not the patient's: "Status: Inpatient"
                section = section._replace(status=text)
        return section

    def under(self, text: str) -> "_Section":
        """A subheading such as "Urinalysis" holds until the next. A comment or a test with no result is none."""
        if _ONLY_A_DATE.fullmatch(folded(text)):
            return self._replace(collected="")  # It may be the day of collection or of printing.
        return self._replace(specimen=text) if specimens_in(text) or _PANEL.search(folded(text)) else self


class _LineReader:
    def __init__(self, table: Table, columns: list[Column], choices: Choices, today: date) -> None:
        self._table = table
        self._places = {column.target: column.place for column in columns if column.target}
        self._between = {line.number: said for line in table.lines if (said := _said_between(line))}
        self._said = [*_labelled(table.above), *(pair for said in self._between.values() for pair in said)]
        self._dates = {
            target: DateColumn(heading, [*cells, *self._said_of(target)], table.grid, choices, today)
            for target in ("collected", "issued", "born")
            for heading, cells in [self._column(target)]
        }
        numeric = (place for target, place in self._places.items() if target in ("value", "low", "high", "range"))
        self._numbers = number_columns({place: self._cells(place) for place in numeric}, table.grid, choices)

    def _column(self, target: str) -> tuple[str, list[str]]:
        place = self._places.get(target)
        return ("", []) if place is None else (self._table.headings[place], self._cells(place))

    def _cells(self, place: int) -> list[str]:
        return [line(place) for line in self._table.lines if line.number not in self._between]

    def _said_of(self, target: str) -> list[str]:
        return [text for own, text in self._said if own == target]

    def _cell(self, line: Line, target: str) -> str:
        cell = line(self._places.get(target))
        return "" if cell in DASHES and target != "value" else cell

    def _number(self, line: Line, target: str) -> str:
        return (cell := self._cell(line, target)) and self._numbers[self._places[target]](cell)

    def notes(self) -> list[str]:
        return [
            f"{self._table.headings[place]}: {each.settled}" for place, each in self._numbers.items() if each.settled
        ]

    def patients(self) -> Iterator[Patient]:
        for target in ("hospital_number", "id", "name", "born", "sex"):
            for text in dict.fromkeys(filter(None, [*self._said_of(target), *self._column(target)[1]])):
                if target == "hospital_number":
                    yield Patient(numbers=tuple(filter(None, [identifier(text)])))
                elif target == "id":
                    yield Patient(candidate=text)
                elif target == "born":
                    yield Patient(born=self._dates["born"](text)[:10])
                else:
                    yield Patient(name=text) if target == "name" else Patient(sex=text)

    def results(self, progress: Progress) -> Iterator[Reported]:
        head = [cell for line in self._table.above for cell in line.cells]
        titles = [
            ("status", cell) for cell in head if cell[3:] and _STANDINGS.get(name_key(cell)) == Standing.PRELIMINARY
        ]
        section = _Section(" ".join(head)).after([*_labelled(self._table.above), *titles])
        # With a date at the very end, each may belong to the results before it.
        dates_follow = "collected" in dict(self._between.get(self._table.lines[-1].number, ()))
        for line in counted(self._table.lines, tr("Reading the results"), progress):
            if said := self._between.get(line.number):
                section = section.under(" ".join(line.cells)).after(said)
                section = section._replace(collected="") if dates_follow else section
                continue
            test, unit = _without_unit(self._cell(line, "test"), self._cell(line, "unit"))
            names = tuple(filter(None, (test, self._cell(line, "code"))))
            given = (*names, self._cell(line, "loinc"))
            result = Reported(
                tr("line {number}", number=line.number),
                tuple(name for name in names if not _LOINC.fullmatch(name)),
                tuple(code for code in given if _LOINC.fullmatch(code)),
                self._cell(line, "value"),
                unit,
                specimen=self._cell(line, "specimen") or section.specimen,
                specimen_id=self._cell(line, "specimen_id"),
            )
            if sum(map(bool, line.cells)) == 1:
                section = section.under(max(line.cells))
            try:
                self._table.check_width(line)
                yield self._completed(result, line, section)
            except InputError as error:
                yield replace(result, error=error.with_traceback(None))

    def _completed(self, result: Reported, line: Line, section: _Section) -> Reported:
        value, flag, status = self._number(line, "value"), self._cell(line, "flag"), self._cell(line, "status")
        status = status or section.status
        if flagged := _LEADING_FLAG.fullmatch(value):
            value, flag = flagged[2], flag or flagged[1]
        if flagged := _TRAILING_FLAG.fullmatch(value):
            value, flag = flagged[1], flag or flagged[2]
        if len(name_key(value)) > 1 and _STANDINGS.get(name_key(value)) == Standing.CANCELLED:
            value, status = "", value
        if status and name_key(status) not in _STANDINGS:
            raise unknown_standing(quoted(status))
        result = replace(
            result,
            value=value and self._cell(line, "comparator") + value,
            collected=self._collected(line, section),
            standing=Standing(_STANDINGS.get(name_key(status), Standing.FINAL)),
            is_flagged=folded(flag) in _FLAGS,
        )
        with suppress(InputError, ValueError):
            result = replace(result, issued=datetime.fromisoformat(self._dates["issued"](self._cell(line, "issued"))))
        low, high, both = (self._number(line, target) for target in ("low", "high", "range"))
        try:
            return replace(result, limits=read_limits(low, high, both))
        except InputError as error:
            return replace(result, note=tr("Taken without limits: {cause}", cause=error.cause))

    def _collected(self, line: Line, section: _Section) -> str:
        cell, clock = self._cell(line, "collected"), self._cell(line, "time")
        day = self._dates["collected"](cell if "collected" in self._places else section.collected)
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
    is_head = len(cells) == 1 or ((after_colon or len(cells) == 2) and _target_of(label) in _OF_A_SECTION)
    return [pair for pair in _labelled([line]) if pair[0] in _OF_A_SECTION] if is_head else []


def _labelled(lines: Sequence[Line]) -> Iterator[tuple[str, str]]:
    """What a report's head says: "MRN: 0042", or "MRN" with 0042 in the next cell."""
    for line in lines:
        cells = [cell[:400] for cell in line.cells if cell]
        for cell, following in zip(cells, [*cells[1:], ""], strict=True):
            pairs = _LABELLED.findall(cell) if not _target_of(cell) else [(cell, following)]
            for label, text in pairs:
                target = _target_of(label)
                # A bare "Date" up there is as likely the day of printing.
                is_vague = name_key(label) in ("date", "time", "datetime", "日期", "时间")
                if target and text and not is_vague and not _target_of(re.split("[:：]", text)[0]):
                    yield "collected" if target == "time" else target, text
