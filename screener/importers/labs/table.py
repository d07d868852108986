"""Reads a table with one result in each row.

This has three parts. First the headings are matched to targets. Then come the lines that hold no result: a report's
head, its subheadings and its foot, which may say whose results these are, of which specimen and from which day.
`_LineReader` puts the two together for each row.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from criteria.base.errors import InputError
from criteria.base.messages import msg, tr
from criteria.base.text import folded
from criteria.cases.lab_words import is_not_final
from screener.base.progress import Progress, counted
from screener.importers.choices import IGNORE, Choices
from screener.importers.labs.report import (
    LabReport,
    Reported,
    ResultStatus,
    specimens_in,
    standing_of,
    unknown_standing,
)
from screener.importers.labs.values import read_limits
from screener.importers.names import HEADINGS, bracketed, index, name_key
from screener.importers.patients import Patient, one_patient
from screener.importers.tables.columns import (
    DASHES,
    LIKE_A_DATE,
    DateColumn,
    FileColumn,
    check_columns,
    identifier,
    notes_on_numbers,
    number_columns,
    unmatched_columns,
    without_doubles,
    without_hidden,
)
from screener.importers.tables.grid import FoundTable, GridLine

IDENTITY_TARGETS = ("hospital_number", "id", "name", "born", "sex")
# These two targets are provisional. `_beside` settles them once it knows the other columns.
ANY_DATE, LATER_DATE = "any date", "later date"

_TARGETS = index(
    {
        **HEADINGS,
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
        "high": "uln|upper limit|ref high|reference high|normal high|cut-off|上限|临界值",
        "range_unit": "range units|reference unit|reference units|reference range unit|ref unit|limit unit|参考值单位",
        "time": "time|时间",
        ANY_DATE: "date|date time|日期",
        LATER_DATE: "test date|date tested|tested|tested on|test time|result date|results date|result time|resulted"
        "|analysis date|date analyzed|analyzed|run date|performed|order date"
        "|ordered|检验日期|检验时间|检测日期|检测时间|申请时间|申请日期|审核时间",
        "received": "date received|received date|received on|接收时间|接收日期|送检日期|送检时间",
        "issued": "reported|report date|report time|date reported|报告时间|报告日期",
        "status": "result status|report status|observation status|obs status|test status|结果状态|状态",
        "specimen": "specimen type|specimen source|sample type|fluid|body fluid|material|matrix"
        "|标本|标本类型|样本类型|标本种类|样本种类|标本名称|标本来源|样本",
        "panel": "panel name|profile|battery|section|category|order name|组合|组合项目|检验目的|检验类别",
        "method": "methodology|test method|方法|检测方法|检验方法|方法学",
        "specimen_id": "accession|accession number|sample id|specimen number|标本号|样本号|条码号",
        "name": HEADINGS["name"] + "|patient|first name|given name|last name|family name|surname|受检者",
        "born": "dob|date of birth|birth date|出生日期",
        "sex": "gender|性别",
    }
)
_REPEATABLE = ("code", "received", "flag", "comment", "panel", "specimen_id", "name", "hospital_number")
# Systems have many headings for the patient, and missing one could let another patient's results in.
_OF_THE_PATIENT = re.compile(
    r"(?:patient|pat|pt|person|nhs|hosp|mr|medrec|chart|ur|患者|病人|受检者|住院|门诊|就诊卡|病[历例案]|登记)"
    r"(?:(?P<name>(?:full|first|last|sur)?name|姓名|名称)|(?:mrn)?(?:id|no|nr|nbr|num|number|identifier|mrn|编?号码?|#))"
)
_ONLY_A_TIME = re.compile(r"\d\d?:?\d\d(?::\d\d)?(?: ?[ap]m)?", re.IGNORECASE)
EARLIER_RESULT = re.compile("previous|prior|last ?result|上次|前次|历史", re.IGNORECASE)


_PANEL = re.compile(r"chemi|panel|profile|ology|function|liver|renal|coagul|生化|功能|免疫|感染")
_OF_A_SECTION = frozenset({"collected", "status", "specimen", *IDENTITY_TARGETS})
_LABELLED = re.compile(
    r"([^:：,;，；]+?) ?[:：] *(.*?) *(?=$|[,;，； ] *"
    r"(?:(?:Patient|Hospital|Date of|Birth|Specimen|Sample|Collection) )?[^\W\d]+ ?[:：])",
    re.IGNORECASE,
)
_FIGURE_AFTER_A_SPACE = re.compile(r"(?<=[^\d\s:：]) +([A-Z]{0,3}\d[\w/.-]*(?: \d\d?:\d\d(?: ?[apAP][mM])?)?)")
_NOT_OF_THE_SPECIMEN = re.compile(
    r"(?:ward|department|dept|diagnosis|clinic|科室|科别|病区|诊断) ?[:：][^,;，；:：]*", re.I
)
_OF_THE_PAPER = re.compile(r"print|export|generat|report|page|打印|导出|报告")
_LOINC = re.compile(r"\d{1,7}-\d")
_TRAILING_FLAG = re.compile(r"(.*\d) ?\(?(h|l|hh|ll|[↑↓*]{1,2})\)?", re.IGNORECASE)
_LEADING_FLAG = re.compile(r"([↑↓]{1,2}) ?(.+)")
_CONCENTRATION = re.compile(r"\S+/[dm]?l", re.IGNORECASE)
_FIGURE = re.compile(r"[<>≤≥]?=? ?\d[\d.,:eE+-]*")
_WITH_ZONE = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+ ?(?:Z|[+-]\d\d:?\d\d)")
_CLOCK = re.compile(r"(?:[上下]午 ?)?\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\.?)?$")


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
        "range_unit": tr("Unit of the limits"),
        "collected": tr("Collected on"),
        "time": tr("Collection time"),
        "received": tr("Received on"),
        "issued": tr("Reported on"),
        "status": tr("Status"),
        "flag": tr("Flag or interpretation"),
        "comment": tr("Comment"),
        "specimen": tr("Specimen"),
        "panel": tr("Panel"),
        "method": tr("Method"),
        "specimen_id": tr("Specimen number"),
        "id": tr("Candidate ID"),
        "name": tr("Patient's name"),
        "hospital_number": tr("Hospital number"),
        "born": tr("Date of birth"),
        "sex": tr("Sex"),
    }


@lru_cache(maxsize=4096)
def target_of(heading: str) -> str:
    """What a heading or label stands for, or "" if it is not known."""
    text, remark = bracketed(heading)
    # A date pattern in brackets can be dropped. A unit, as in "Result (mg/dL)", must not be.
    key = name_key(text if re.search("yy", remark, re.IGNORECASE) else heading)
    if found := _OF_THE_PATIENT.fullmatch(key):
        return "name" if found["name"] else "hospital_number"
    return _TARGETS.get(key, "")


def count_result_headings(cells: Sequence[str]) -> int:
    return sum(bool(target_of(cell)) for cell in cells if cell)


def match_result_columns(table: FoundTable, choices: Choices) -> list[FileColumn]:
    known, columns, by_hand = result_targets(), [], set()
    for column in unmatched_columns(table, "results:"):
        target, chosen = target_of(column.heading), choices.for_column(column.key, column.place)
        if chosen == IGNORE:
            column = column.ignored(msg("Set to be ignored."), is_dismissed=True)
        elif chosen in known:
            column = replace(column, target=chosen)
            by_hand.add(column.place)
        elif target in ("collected", "time") and column.sample:
            # "Collection time" may hold a date as well, or the time of day alone.
            as_date = ANY_DATE if target == "time" else target
            column = replace(column, target="time" if _ONLY_A_TIME.fullmatch(column.sample) else as_date)
        elif target:
            column = replace(column, target=target)
        else:
            varies = len(set(table.column(column.place)) - {""}) > 1
            column = replace(column, why_ignored=msg("Not recognized."), varies=varies)
        columns.append(column)
    columns = list(without_hidden(columns, table.grid, by_hand))
    found = {column.target for column in columns}
    # A column headed only "Date" is taken for the day of collection, unless the file has another date that could be.
    head_is_dated = "collected" in dict(labelled_values(table.above)) or any(map(_has_stray_date, table.above))
    has_rival = head_is_dated or any(
        EARLIER_RESULT.search(each.heading) or (each.may_matter and LIKE_A_DATE.match(each.sample)) for each in columns
    )
    columns = [each if each.place in by_hand else _beside(each, found, has_rival) for each in columns]
    return list(without_doubles(columns, _REPEATABLE))


def _beside(column: FileColumn, others: set[str], date_has_rival: bool) -> FileColumn:
    """What a heading means may depend on the other columns: "Name" is the test's in a table without "Test"."""
    if column.key == "results:name" and column.target and "test" not in others:
        return replace(column, target="test")
    if column.target == LATER_DATE or (column.target == ANY_DATE and "collected" in others):
        return column.ignored(msg("It is not the day of collection."), is_dismissed=True)
    if column.target == ANY_DATE and date_has_rival:
        return column.ignored(msg("It may or may not be the day of collection."))
    return replace(column, target="collected") if column.target == ANY_DATE else column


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


def holds_results(targets: Iterable[str]) -> bool:
    """Whether columns with these targets name a test and give its result."""
    found = set(targets)
    return "value" in found and bool(found & {"test", "code", "loinc"})


class ReportHead(NamedTuple):
    """What the lines above a result say of it."""

    title: str
    subheading: str = ""
    specimen: str = ""
    collected: str = ""
    received: str = ""
    status: str = ""

    def after(self, said: Sequence[tuple[str, str]]) -> "ReportHead":
        """This head, updated by the labelled values of a later line."""
        days = {text for target, text in said if target == "collected"}
        section = self._replace(collected=days.pop() if len(days) == 1 else "", received="") if days else self
        for target, text in said:
            if target == "specimen":
                section = section._replace(specimen=text, subheading="")
            elif target == "received":
                section = section._replace(received=text)
            elif target == "status" and standing_of(text):  # "Status: Inpatient" is not the status of a result.
                section = section._replace(status=text)
        return section

    def under(self, line: GridLine) -> "ReportHead":
        """This head, updated by a line that may be a subheading such as "Urinalysis".

        A line counts as one only if it names a specimen or a panel. It could also be a comment, or a test with no
        result.
        """
        section = self._replace(collected="") if _has_stray_date(line) else self
        text = _without_ward(_text_of(line))
        return section._replace(subheading=text) if specimens_in(text) or _PANEL.search(folded(text)) else section

    @property
    def specimen_below(self) -> str:
        return self.subheading if specimens_in(self.subheading) else self.specimen


def _text_of(line: GridLine) -> str:
    return " ".join(cell[:400] for cell in line.cells if cell)[:400]


def _without_ward(text: str) -> str:
    """Removes a ward or a diagnosis, which may mention marrow or urine without being about the specimen."""
    return _NOT_OF_THE_SPECIMEN.sub("", text)


def _has_stray_date(line: GridLine) -> bool:
    """Whether the line has a date without a known label, as in "Virology 2025-01-05". It may be the collection's."""
    text = _text_of(line)
    for target, known in labelled_values([line]):
        if target in ("collected", "received", "issued", "born", LATER_DATE):
            text = text.replace(known, "")
    return bool(LIKE_A_DATE.search(text)) and not _OF_THE_PAPER.search(folded(text))


def _said_between(line: GridLine) -> list[tuple[str, str]]:
    """The labelled values of a line among the results, if it is a head.

    Reports that were saved one after another each have a head, with its own patient and date.
    """
    cells = [cell for cell in line.cells if cell]
    label, *after_colon = re.split("[:：]", cells[0][:400])
    # The colon of a time of day at the start of a row does not make it a label.
    has_label = after_colon and not label[-1:].isdigit()
    is_in_pairs = len(cells) % 2 == 0 and target_of(label) in _OF_A_SECTION
    is_head = len(cells) == 1 or has_label or is_in_pairs or "hospital_number" in map(target_of, cells)
    return [pair for pair in labelled_values([line]) if pair[0] in _OF_A_SECTION] if is_head else []


def labelled_values(lines: Sequence[GridLine]) -> Iterator[tuple[str, str]]:
    """Yields the target and the text of each labelled value: "MRN: 0042", "MRN 0042", or "MRN" in the cell before."""
    for line in lines:
        cells = [cell[:400] for cell in line.cells if cell]
        for cell, following in zip(cells, [*cells[1:], ""], strict=True):
            has_colon = ":" in cell or "：" in cell
            for label, text in [(cell, following)] if target_of(cell) else _LABELLED.findall(cell) if has_colon else ():
                if (target := target_of(label)) and text and not target_of(re.split("[:：]", text)[0]):
                    yield target, text
            yield from _labelled_without_colon(cell)


def _labelled_without_colon(text: str) -> Iterator[tuple[str, str]]:
    """Without a colon, only a number or a date shows where its label ends."""
    for found in _FIGURE_AFTER_A_SPACE.finditer(text):
        words, figure = text[: found.start()].split()[-3:], found[1].rstrip(".")
        target = next(filter(None, (target_of(" ".join(words[first:])) for first in range(len(words)))), "")
        if target == "hospital_number" or (target in ("collected", "received", "born") and LIKE_A_DATE.match(figure)):
            yield target, figure


def read_lab_table(
    table: FoundTable, columns: list[FileColumn], choices: Choices, today: date, progress: Progress
) -> LabReport:
    check_columns(columns)
    if not holds_results(column.target for column in columns):
        cause = tr("It is not clear which columns hold the test and its result.")
        raise InputError(cause, tr("Head them “Test” and “Result”, or match them in the window."))
    return _LineReader(table, columns, choices, today).report(progress)


class _LineReader:
    def __init__(self, table: FoundTable, columns: list[FileColumn], choices: Choices, today: date) -> None:
        self._table, self._columns = table, columns
        self._places: dict[str, list[int]] = defaultdict(list)
        for column in columns:
            self._places[column.target].append(column.place)
        self._unread = [column for column in columns if column.may_matter and not _identity_of(column)]
        self._between = {line.number: said for line in table.lines if (said := _said_between(line))}
        self._said = [*labelled_values(table.above), *(pair for said in self._between.values() for pair in said)]
        self._dates = {}
        for target in ("collected", "received", "issued", "born"):
            own = [each for each in columns if target in (each.target, _identity_of(each))]
            cells = [*(cell for each in own for cell in self._cells(each.place)), *self._said_of(target)]
            self._dates[target] = DateColumn(own[0].heading if own else "", cells, table.grid, choices, today)
        numeric = (each.place for each in columns if each.target in ("value", "low", "high", "range"))
        self._numbers = number_columns({place: self._cells(place) for place in numeric}, table.grid, choices)
        self._remarks = [text for target, text in labelled_values(table.above) if target in ("comment", "flag")]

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
        return self._numbers[self._places[target][0]](cell) if (cell := self._cell(line, target)) else ""

    def _holds_no_result(self, line: GridLine) -> bool:
        return line.number in self._between or sum(map(bool, line.cells)) == 1

    def report(self, progress: Progress) -> LabReport:
        patient, results = self._patient(), list(self._results(progress))
        loose = dict.fromkeys(map(_text_of, (*self._table.above, *filter(self._holds_no_result, self._table.lines))))
        return LabReport(patient, results, notes_on_numbers(self._table, self._numbers), self._remarks, list(loose))

    def _patient(self) -> Patient:
        """Each column is checked by itself first, because one row may give two numbers, or a name in two parts."""
        of_columns = [
            one_patient(self._mention(target, cell) for cell in dict.fromkeys(self._cells(column.place)) if cell)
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

    def _first_section(self, foot: Sequence[GridLine]) -> ReportHead:
        """The head of the first results. The foot counts too, since it can only be about results above it."""
        outside = [cell[:400] for line in (*self._table.above, *foot) for cell in line.cells if cell]
        titles = [("status", ResultStatus.PRELIMINARY) for cell in outside if is_not_final(cell)]
        title = _without_ward(", ".join([self._table.grid.sheet, *outside])[:4000])
        return (
            ReportHead(title).after(list(labelled_values(foot))).after([*titles, *labelled_values(self._table.above)])
        )

    def _results(self, progress: Progress) -> Iterator[Reported]:
        foot = list(takewhile(self._holds_no_result, reversed(self._table.lines)))[::-1]
        section, specimen_above = self._first_section(foot), ""
        # If the foot has a date, this report may put every date below its results rather than above. Then a date
        # between two results could belong to either, so none of them is used.
        are_dates_unsure = "collected" in dict(labelled_values(foot)) and len(set(self._said_of("collected"))) > 1
        if are_dates_unsure:
            section = section._replace(collected="").after(list(labelled_values(self._table.above)))
        for line in counted(self._table.lines, tr("Reading the results"), progress):
            filled = [cell for cell in line.cells if cell]
            if said := self._between.get(line.number):
                section = section.under(line).after(said)
                section = section._replace(collected="") if are_dates_unsure else section
                self._remarks += [text for target, text in labelled_values([line]) if target == "comment"]
                continue
            test = self._cell(line, "test") or self._cell(line, "code") or self._cell(line, "loinc")
            self._check_belongs(line, test)
            if len(filled) == 1 or set(filled) <= {test, self._cell(line, "collected")}:
                section = section.under(line)
            if len(filled) == 1 or not test or target_of(test) in ("comment", "flag"):
                self._remarks.append(" ".join(filled))  # It may be a comment, or the rest of the row above.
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
        """Stops the whole file at a line that can neither be skipped nor read by the headings above it."""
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
            cell=(line.number, self._places["value"][0]),
            unread_cells=tuple((column, cell) for column in self._unread if (cell := line(column.place))),
        )

    def _specimen_of(self, line: GridLine, section: ReportHead) -> str:
        """The specimen that is named above the row, plus any that the row's own panel or comment names."""
        own = " ".join((*self._all(line, "panel"), *self._all(line, "comment")))
        return " ".join((section.specimen_below, *specimens_in(own))) if section.specimen_below else ""

    def _completed(self, result: Reported, line: GridLine, section: ReportHead) -> Reported:
        value, flags, status = self._number(line, "value"), result.flags, self._cell(line, "status") or section.status
        if flagged := _LEADING_FLAG.fullmatch(value):
            value, flags = flagged[2], (*flags, flagged[1])
        if flagged := _TRAILING_FLAG.fullmatch(value):
            value, flags = flagged[1], (*flags, flagged[2])
        if len(name_key(value)) > 1 and standing_of(value) is ResultStatus.CANCELLED:
            value, status = "", value
        if (standing := standing_of(status or ResultStatus.FINAL)) is None:
            raise unknown_standing(status)
        ranges = read_limits(*(self._number(line, target) for target in ("low", "high", "range")))
        issued = None
        with suppress(InputError, ValueError):
            issued = datetime.fromisoformat(self._dates["issued"](self._cell(line, "issued")))
        return replace(
            result,
            value=self._cell(line, "comparator") + value if value else "",
            flags=flags,
            standing=standing,
            issued=issued,
            ranges=tuple(each._replace(units=(*each.units, *self._all(line, "range_unit"))) for each in ranges),
        )

    def _dated(self, result: Reported, line: GridLine, section: ReportHead) -> Reported:
        collected, cell, received = self._collected(line, section), self._cell(line, "collected"), ""
        for target, text in (pair for comment in result.comments for pair in _labelled_without_colon(comment[:400])):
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
    """Splits a unit off the test's name, as in "Creatinine (mg/dL)", unless the row gives another unit."""
    name, remark = bracketed(test)
    is_unit = _CONCENTRATION.fullmatch(remark) and folded(unit) in ("", folded(remark))
    return (name, remark) if is_unit else (test, unit)
