"""Matching the columns of a table with one result a row."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from criteria.base.messages import tr
from screener.importers.choices import IGNORE, Choices
from screener.importers.columns import FileColumn, column_keys, without_doubles, without_hidden
from screener.importers.conventions import LIKE_A_DATE
from screener.importers.grid import FoundTable
from screener.importers.names import (
    COLLECTION_NAMES,
    COMMENT_NAMES,
    FLAG_NAMES,
    IDENTITY_NAMES,
    bracketed,
    index,
    name_key,
)

IDENTITY_TARGETS = ("hospital_number", "id", "name", "born", "sex")
# Two kinds of heading that are matched to nothing by themselves.
ANY_DATE, LATER_DATE = "any date", "later date"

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
        "high": "uln|upper limit|ref high|reference high|normal high|cut-off|上限|临界值",
        "range_unit": "range units|reference unit|reference units|reference range unit|ref unit|limit unit|参考值单位",
        "collected": COLLECTION_NAMES,
        "time": "time|时间",
        ANY_DATE: "date|date time|日期",
        LATER_DATE: "test date|date tested|tested|tested on|test time|result date|results date|result time|resulted"
        "|analysis date|date analyzed|analyzed|run date|performed|order date"
        "|ordered|检验日期|检验时间|检测日期|检测时间|申请时间|申请日期|审核时间",
        "received": "date received|received date|received on|接收时间|接收日期|送检日期|送检时间",
        "issued": "reported|report date|report time|date reported|报告时间|报告日期",
        "status": "result status|report status|observation status|obs status|test status|结果状态|状态",
        "flag": FLAG_NAMES,
        "comment": COMMENT_NAMES,
        "specimen": "specimen type|specimen source|sample type|fluid|body fluid|material|matrix"
        "|标本|标本类型|样本类型|标本种类|样本种类|标本名称|标本来源|样本",
        "panel": "panel name|profile|battery|section|category|order name|组合|组合项目|检验目的|检验类别",
        "method": "methodology|test method|方法|检测方法|检验方法|方法学",
        "specimen_id": "accession|accession number|sample id|specimen number|标本号|样本号|条码号",
        "id": IDENTITY_NAMES["id"],
        "name": IDENTITY_NAMES["name"] + "|patient|first name|given name|last name|family name|surname|受检者",
        "hospital_number": IDENTITY_NAMES["hospital_number"],
        "born": "dob|date of birth|birth date|出生日期",
        "sex": "gender|性别",
    }
)
_REPEATABLE = ("code", "received", "flag", "comment", "panel", "specimen_id", "name", "hospital_number")
# Each system has its own heading for these, and a column that is missed would let another patient's results in.
_OF_THE_PATIENT = re.compile(
    r"(?:patient|pat|pt|person|nhs|hosp|mr|medrec|chart|ur|患者|病人|受检者|住院|门诊|就诊卡|病[历例案]|登记)"
    r"(?:(?P<name>(?:full|first|last|sur)?name|姓名|名称)|(?:mrn)?(?:id|no|nr|nbr|num|number|identifier|mrn|编?号码?|#))"
)
_ONLY_A_TIME = re.compile(r"\d\d?:?\d\d(?::\d\d)?(?: ?[ap]m)?", re.IGNORECASE)
EARLIER_RESULT = re.compile("previous|prior|last ?result|上次|前次|历史", re.IGNORECASE)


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
    text, remark = bracketed(heading)
    # A unit in the heading, as in "Result (mg/dL)", must not be dropped; the pattern of a date may.
    key = name_key(text if re.search("yy", remark, re.IGNORECASE) else heading)
    if found := _OF_THE_PATIENT.fullmatch(key):
        return "name" if found["name"] else "hospital_number"
    return _HEADINGS.get(key, "")


def count_result_headings(cells: Sequence[str]) -> int:
    return sum(bool(target_of(cell)) for cell in cells if cell)


def match_result_columns(table: FoundTable, choices: Choices, *, head_is_dated: bool) -> list[FileColumn]:
    """`head_is_dated` says that the collection date stands outside the table."""
    known, hidden = result_targets(), table.grid.hidden_columns
    columns, by_hand = [], set()
    for place, (heading, key) in enumerate(zip(table.headings, column_keys(table.headings), strict=True)):
        if not (heading or any(table.column(place))):
            continue
        column = FileColumn(place, heading, f"results:{key}", target_of(heading), sample=table.sample(place))
        if (chosen := choices.for_column(column.key, place)) == IGNORE:
            column = replace(column, target="", why_ignored=tr("Set to be ignored."), is_dismissed=True)
        elif chosen in known:
            column = replace(column, target=chosen)
            by_hand.add(place)
        elif column.target in ("collected", "time") and column.sample:
            # "Collection time" may hold a date as well, or the time of day alone.
            is_time = _ONLY_A_TIME.fullmatch(column.sample)
            column = replace(column, target="time" if is_time else column.target.replace("time", ANY_DATE))
        elif not column.target:
            varies = len(set(table.column(place)) - {""}) > 1
            column = replace(column, why_ignored=tr("Not recognized."), varies=varies)
        columns.append(column)
    columns = without_hidden(columns, hidden, by_hand)
    found = {column.target for column in columns}
    has_rival = head_is_dated or any(
        EARLIER_RESULT.search(each.heading) or (each.may_matter and LIKE_A_DATE.match(each.sample)) for each in columns
    )
    columns = [each if each.place in by_hand else _beside(each, found, has_rival) for each in columns]
    return without_doubles(columns, _REPEATABLE)


def _beside(column: FileColumn, others: set[str], date_has_rival: bool) -> FileColumn:
    """What a heading means may depend on the other columns: "Name" is the test's in a table without "Test"."""
    if column.key == "results:name" and column.target and "test" not in others:
        return replace(column, target="test")
    if column.target == LATER_DATE or (column.target == ANY_DATE and "collected" in others):
        return replace(column, target="", why_ignored=tr("It is not the day of collection."), is_dismissed=True)
    if column.target == ANY_DATE and date_has_rival:
        return replace(column, target="", why_ignored=tr("It may or may not be the day of collection."))
    return replace(column, target="collected") if column.target == ANY_DATE else column


def identity_of(column: FileColumn) -> str:
    """What a column says of the patient. Hiding or ignoring it must not let another patient's results in."""
    if column.target in IDENTITY_TARGETS:
        return column.target
    # These may as well be the row's number, or the test's name.
    is_vague = name_key(column.heading) in ("id", "编号", "recordid") and (column.is_dismissed or column.target)
    if is_vague or (name_key(column.heading) == "name" and column.target in ("test", "code")):
        return ""
    return target if (target := target_of(column.heading)) in IDENTITY_TARGETS else ""


def holds_results(columns: Sequence[FileColumn]) -> bool:
    return _has_test_and_result({column.target for column in columns})


def are_result_headings(cells: Sequence[str]) -> bool:
    return _has_test_and_result({target_of(cell) for cell in cells if cell})


def _has_test_and_result(targets: set[str]) -> bool:
    return "value" in targets and bool(targets & {"test", "code", "loinc"})
