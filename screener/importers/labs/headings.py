"""The words of a table of results: what a heading or a label stands for, and what a cell looks like.

What a column is read as is its *target*, such as "test", "value" or "collected".
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from criteria.base.messages import tr
from criteria.base.text import PENDING, folded, tidied
from criteria.cases.lab_words import LabCall, calls_in
from criteria.catalog.catalog import bundled_catalog
from criteria.catalog.facts import Fact
from screener.importers.names import HEADINGS, FactNames, bracketed, index, name_key
from screener.importers.tables.columns import LIKE_A_DATE

IDENTITY_TARGETS = ("hospital_number", "id", "name", "born", "sex")
TEST_TARGETS = ("test", "code", "loinc")
OWN_TEST = "own test"  # A column of values that is headed by the name of their test.
VALUE_TARGETS = ("value", OWN_TEST)
# These targets are provisional. `panels.py` settles them once it knows the other columns.
ANY_DATE, LATER_DATE, EARLIER, NUMBERING = "any date", "later date", "earlier", "numbering"
DATE_TARGETS = ("collected", "received", "issued", "born", ANY_DATE, LATER_DATE)

_TARGETS = index(
    {
        **HEADINGS,
        "collected": HEADINGS["collected"] + "|collection|coll",
        "flag": HEADINGS["flag"] + "|h/l|abn|高低|结果描述|结果评价|结果标识|标记|异常|滴度|核型|荧光核型|pattern",
        "comment": HEADINGS["comment"] + "|结果说明",
        "test": "test name|test description|analyte|component|component name|investigation|assay|parameter|item"
        "|procedure|cell type|细胞名称|lab test|tests|lab test name|examination"
        "|项目|项目名称|检验项目|中文名称"
        "|检测项目|检查项目|化验项目|检验项目名称|lbtest",
        "code": "test code|abbreviation|代号|项目代号|项目代码|缩写|英文缩写|英文名称"
        "|英文|简称|英文简称|项目编码|lbtestcd",
        "loinc": "loinc code",
        "value": "result|results|result value|your value|observation value|test result|lab result|lab value"
        "|current|current result|current value|current result and flag|new result|latest result|latest|observed value"
        "|measured value|numeric result|quantitative result|patient result|this result|ord value|lborres"
        "|values|latest results|finding|findings|实测值"
        "|结果|检验结果|测定值|检测结果|测定结果|结果值|本次结果|本次|检测值|检查结果|化验结果|数值|结果数值|本次检验结果"
        "|定量结果|报告结果|当前结果",
        "comparator": "operator",
        "unit": "units|uom|u/m|unit of measure|result unit|result units|lab unit|lab units|lborresu|单位",
        "range": "reference range|ref range|reference|reference interval|normal range|standard range"
        "|normal values|reference values|ref interval|ref ranges|reference ranges|reference value"
        "|normal value|bio ref interval|biological ref interval|biological reference range"
        "|biological reference interval|ref rng|latest ref rng|latest ref rng & units|ref range & units"
        "|latest reference range & units|参考范围|参考值|参考区间|正常范围|正常值|正常参考值|生物参考区间"
        "|ref|ref value|ref values|expected|expected range|expected values|normal limits|reference limits"
        "|参考|参考值范围|正常参考范围|生物参考范围|正常值范围",
        "low": "lln|lower limit|ref low|reference low|normal low|reference range low|下限|参考下限"
        "|range low|lab low|lab lln|lbornrlo",
        "high": "uln|upper limit|ref high|reference high|normal high|reference range high|cut-off|上限|参考上限|临界值"
        "|range high|lab high|lab uln|lbornrhi",
        "range_unit": "range units|reference unit|reference units|reference range unit|ref unit|limit unit|参考值单位",
        "time": "time|时间",
        ANY_DATE: "date|date time|lab date|日期",
        LATER_DATE: "test date|date tested|tested|tested on|test time|result date|results date|result time|resulted"
        "|analysis date|date analyzed|analyzed|run date|performed|order date"
        "|printed|print date|print time|date printed|printed on|打印时间|打印日期"
        "|analysis time|registered on|ordered|检验日期|检验时间|检测日期|检测时间|申请时间|申请日期|审核时间",
        "received": "date received|received date|received on|received time|接收时间|接收日期|送检日期|送检时间"
        "|recd|签收时间|签收日期|核收时间|收样时间",
        "issued": "reported|report date|report time|date reported|reported date|reported time|reported on"
        "|报告时间|报告日期",
        "status": "result status|report status|observation status|obs status|test status|结果状态|状态",
        "specimen": "specimen type|specimen source|sample type|fluid|body fluid|material|matrix|lbspec"
        "|标本|标本类型|样本类型|标本种类|样本种类|标本名称|标本来源|样本",
        "panel": "panel name|profile|battery|section|category|order name|组合|组合项目|检验目的|检验类别",
        "method": "methodology|technology|technique|principle|test method|方法|方法学",
        "specimen_id": "accession|accession number|sample id|specimen number|标本号|样本号|条码号",
        "name": HEADINGS["name"] + "|patient|first name|given name|forename|last name|family name|surname|受检者",
        "born": "dob|date of birth|birth date|出生日期",
        "sex": "gender|性别",
    }
)
# Laboratories build the main headings from a few words each. These patterns match a heading's key, which has no spaces.
_DONE = "检[验测查]|化验|测[定试量]|[实试]验|分析"
_A_RANGE = (
    "(?:ref(?:erence)?|normal|expected|standard|bio(?:logical)?|conventional|参考|正常|生物)+"
    "(?:ranges?|int(?:ervals?)?|values?|limits|范围|区间|值)"
)
_WHEN = "(?:date|time|and|of|日期|时间)"
_A_SPECIMEN = "(?:specimen|sample|blood|标本|样本)"
_TAKEN = (
    "(?:collect(?:ed|ion)?|coll|drawn?|sampl(?:ed|ing)|phlebotomy|venipuncture|采[样集血标]|抽血|取[样材]|留[样取])"
)
_BUILT = {
    target: re.compile(pattern)
    for target, pattern in {
        "test": f"(?:lab(?:oratory)?|{_DONE})*(?:(?:test|analyte|component|parameter|investigation)s?|项目)+"
        "(?:names?|description|(?:中文)?名称?|全称)?|(?:中文|项目)*(?:名称|全称)|中文名|(?:检[验测]|化验)(?:名称|指标)",
        "code": "(?:英文|项目)+(?:名|名称|缩写|简称|代[号码]|简写)|代码|(?:test)?abbr(?:ev)?",
        "value": f"(?:your|patients?|current|observed|measured|reported|test|conventional|本次|定量|{_DONE})+"
        "(?:results?|values?|结果|数?值)+",
        "unit": "(?:conventional|reporting|meas(?:urement)?|计量|结果|测量)(?:units?|单位)"
        "|unitsof(?:measure|measurement)",
        "collected": f"{_A_SPECIMEN}?{_TAKEN}(?:{_WHEN}+|on|at)|{_WHEN}+{_A_SPECIMEN}?{_TAKEN}"
        f"|{_WHEN}*{_A_SPECIMEN}(?:collected|taken|obtained)(?:{_WHEN}*|on|at)|date(?:time)?(?:taken|obtained)"
        f"|(?:specimen|sample|标本|样本)(?:date|日期){_WHEN}*|date{_WHEN}*of(?:specimen|sample)",
        "method": f"(?:assay|analytical|testing|{_DONE})(?:method|方法学?|原理)",
        "range": f"(?:adult|lab(?:oratory)?|成人)?{_A_RANGE}+(?:adults?|成人)?|(?:conventional|lab(?:oratory)?)range",
        "low": f"(?:{_A_RANGE}|参考|正常)(?:low|min|lowerlimit|下限|低值)|low(?:er)?(?:normal|ref|reference)(?:limit)?",
        "high": f"(?:{_A_RANGE}|参考|正常)(?:high|max|upperlimit|上限|高值)"
        "|(?:high|upper)(?:normal|ref|reference)(?:limit)?",
    }.items()
}
# One column may hold several things, as under "Result / Units". It is then read as the first of them.
_MAY_ALSO_HOLD = {"test": {"code"}, "value": {"unit", "flag"}, "range": {"unit"}}
_BETWEEN_HEADINGS = re.compile(r"[/&()]| and |[及和与]|(?<=[一-鿿]) ?(?=[a-z])|(?<=[a-z.]) ?(?=[一-鿿])")
# Where dates head the results, their labels may stand over the heading of the tests.
_LABELS_OF_DAYS = re.compile(r"(?:collect(?:ed|ion) (?:date|time):? )+", re.IGNORECASE)
_IN_SI = re.compile(r"si\W+(.*)|(.*?)\W+si\W*")
# Systems have many headings for the patient, and missing one could let another patient's results in.
_OF_THE_PATIENT = re.compile(
    r"(?:patient|pat|pt|person|nhs|hosp|mr|medrec|chart|ur|患者|病人|受检者|住院|门诊|就诊卡|病[历例案]|登记)"
    r"(?:(?P<name>(?:full|first|last|sur)?name|姓名|名称)|(?:mrn)?(?:id|no|nr|nbr|num|number|identifier|mrn|编?号码?|#))"
)
EARLIER_RESULT = re.compile(
    r"previous|prior(?!ity)|(?<![a-z])(?:prev|last|earlier|historical)(?![a-z])|lastresult|[上前]一?次|历史|既往", re.I
)
_LATER_STEP = re.compile(
    r"(?:date|time|of)*(?:verif|releas|approv|authori[sz]|validat|review|sign|analy[sz]|result|order|request|report"
    r"|complet|finali[sz]|perform|run|审核|发布|上机|开单|申请|检测|复核|完成)(?:i?ed|i?c?ation|al)?(?:date|time|on|at|日期|时间)*"
)
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
CLOCK = r"(?:[上下]午 ?)?\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?)?"
ONLY_A_TIME = re.compile(rf"{CLOCK}|\d{{3,4}}(?: ?[ap]m)?", re.IGNORECASE)
DAY_AND_TIME = re.compile(
    r"(?<![\d.])(?P<day>\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    rf"|\d\d?[-/ ]?{MONTH}[-/., ]{{0,2}}(?:\d\d){{1,2}}|{MONTH}\.? \d\d?,? \d{{4}})(?!\d)"
    rf"(?:(?:t| ?@ ?| [/-] (?={CLOCK})|,? |-(?=\d{{4}}(?![\d/.-]))|(?<=日))"
    rf"(?:at )?(?P<clock>{CLOCK}|[0-2]\d[0-5]\d(?!\d)))?",
    re.IGNORECASE,
)
_STARTS_WITH_A_FIGURE = re.compile(r"[↑↓]? ?[<>]?=? ?\.?\d")
_FIGURE_BESIDE = re.compile(r"(?<=[ (])[<>]?\d[\d.:]*(?![^ )])")  # As in "Positive (1:320)".
_VERDICTS = frozenset({LabCall.POSITIVE, LabCall.NEGATIVE, LabCall.EQUIVOCAL})
_ZONE = "[ecmp][sd]t"  # These are the clinic's own, so they change no time.
_OF_A_VISIT = re.compile(
    rf"(?:(?:d|day|week|visit)\d+|screening|baseline|{_ZONE}|(?:mon|tues?|wed|thu|fri|sat|sun)(?:[a-z]*day)?)?"
)
_ITEM_NUMBER = re.compile(r"\d\d?(?:[.、)] ?| )")


def result_targets() -> dict[str, str]:
    return {
        "test": tr("Test"),
        "code": tr("Test's abbreviation"),
        "loinc": tr("LOINC code"),
        "value": tr("Result"),
        OWN_TEST: tr("Result of the test in its heading"),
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
    if heading[:1].isdigit():  # Most cells of a long table are figures and dates, so this saves much time.
        return ""
    text, remark = bracketed(heading)
    # A date pattern in brackets can be dropped. A unit, as in "Result (mg/dL)", must not be.
    key = name_key(text if re.search("yy", remark, re.IGNORECASE) else heading)
    if found := _OF_THE_PATIENT.fullmatch(key):
        return "name" if found["name"] else "hospital_number"
    # It may be given in two languages, or name two things.
    parts = filter(None, map(name_key, _BETWEEN_HEADINGS.split(folded(heading[:200]))))
    first, *others = list(map(_target_by_key, parts)) or [""]
    is_the_first = first and set(others) <= {first, *_MAY_ALSO_HOLD.get(first, ())}
    return first if is_the_first else _target_by_key(key)


def _target_by_key(key: str) -> str:
    built = (target for target, pattern in _BUILT.items() if len(key) < 40 and pattern.fullmatch(key))
    return _TARGETS.get(key) or next(built, "")


def is_in_si_units(heading: str) -> bool:
    """Whether it is a heading such as "SI result". Central laboratories print each result in two systems of units."""
    found = _IN_SI.fullmatch(folded(heading[:200]))
    return bool(found and target_of(found[1] or found[2] or "") in ("value", "unit", "range", "low", "high"))


def is_of_a_later_step(heading: str) -> bool:
    """Whether a column of dates with this heading, such as "Verified", is plainly not that of the collection."""
    return bool(_LATER_STEP.fullmatch(name_key(heading)))


class ResultHeading(NamedTuple):
    text: str = ""
    target: str = ""
    day: str = ""  # The date and time that it gives to the values under it, as printed.
    flag: str = ""  # What it says of each value under it, as "Out of range" does.
    specimen: str = ""
    is_attached: bool = False  # It is about the nearest column of values at its left, and about no other.
    is_one_of_several: bool = False  # Its row has other columns of values, so a blank under it is no result.


def read_heading(text: str) -> ResultHeading:
    """Besides the known words, a heading may name an earlier result or be a date."""
    if (target := target_of(text)) or not text:
        return ResultHeading(text, target)
    plain = tidied(text[:200])
    if EARLIER_RESULT.search(plain):
        return ResultHeading(text, EARLIER)
    if (labels := _LABELS_OF_DAYS.match(plain)) and target_of(plain[labels.end() :]) == "test":
        return ResultHeading(text, "test")
    if found := DAY_AND_TIME.search(plain):
        rest = plain[: found.start()] + plain[found.end() :]
        if _OF_A_VISIT.fullmatch(name_key(rest)) or target_of(rest) in ("value", "collected", ANY_DATE):
            # A workbook's own date stays the cell that it is, since its order of day and month is not in doubt.
            day = text if text == (written := day_and_time(found)) else written
            return ResultHeading(text, "value", day, is_one_of_several=True)
    return ResultHeading(text)


def day_and_time(found: re.Match[str]) -> str:
    return f"{found['day']} {with_colon(found['clock'])}" if found["clock"] else found["day"]


def with_plain_time(cell: str) -> str:
    """Writes "03/05/2026 0830" as "03/05/2026 08:30". Any other cell stays the one that it is, such as a workbook's."""
    found = DAY_AND_TIME.fullmatch(cell) if cell[-5:-4] in (" ", "-") else None
    return day_and_time(found) if found and (found["clock"] or "").isdigit() else cell


def with_colon(clock: str) -> str:
    """Laboratories write 08:30 as 0830."""
    return re.sub(r"^(\d\d?)(\d\d)(?![\d:])", r"\1:\2", clock)


def count_result_headings(cells: Sequence[str]) -> int:
    """Dates count too, where they stand beside the heading of the tests."""
    targets = [target_of(cell) for cell in cells if cell]
    return sum(map(bool, targets)) + (sum(bool(read_heading(cell).day) for cell in cells) if "test" in targets else 0)


def holds_results(targets: Iterable[str]) -> bool:
    """Whether columns with these targets name a test and give its result."""
    found = set(targets)
    return OWN_TEST in found or ("value" in found and not found.isdisjoint(TEST_TARGETS))


def heads_results(cells: Sequence[str]) -> bool:
    """Whether one row by itself has the headings of a table of results."""
    return holds_results(read_heading(cell).target for cell in cells)


@cache
def _catalog_names() -> FactNames:
    return FactNames(bundled_catalog().facts.values(), bundled_catalog().routine)


@lru_cache(maxsize=4096)
def fact_named(cell: str) -> Fact | None:
    """A table's layout is worked out by the whole catalog, so that it is the same for every trial."""
    return _catalog_names().find(cell[:200]) if cell else None


def names_a_test(cell: str) -> bool:
    if not re.search(r"[^\W\d]", cell):
        return False
    fact = fact_named(cell) or fact_named(bracketed(cell)[0])
    return bool(fact and fact.is_result)


def bare_name(cell: str) -> str:
    """A test's name without the colon of a form, or the number that a report gives to its line."""
    name = cell.rstrip(":： ")
    found = _ITEM_NUMBER.match(name)
    return name[found.end() :] if found and not fact_named(name) and names_a_test(name[found.end() :]) else name


@lru_cache(maxsize=4096)
def is_like_a_value(cell: str) -> bool:
    """Whether a cell is a figure or a word such as "negative". A date or a time of day is neither."""
    plain = folded(cell[:200])
    if _STARTS_WITH_A_FIGURE.match(plain):
        is_a_time = re.fullmatch(rf"{CLOCK}(?: {_ZONE})?", plain)
        return not (LIKE_A_DATE.match(plain) or (is_a_time and not plain.startswith("1:")))
    return plain in PENDING or bool(_VERDICTS.intersection(calls_in(_FIGURE_BESIDE.sub("", plain)) or ()))
