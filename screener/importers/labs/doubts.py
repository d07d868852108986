"""Whether something else in a file could change what a result means.

Two things can. A *remark* is free text about a whole report or order, such as "HBsAg weakly reactive, please repeat".
An *unread column* is one that was not matched to anything, and may hold a flag, a specimen or a date. Nothing here
tries to understand either. It only finds the results that they may bear on, so that those are held back until a person
has looked.
"""

import re
from collections.abc import Iterable, Sequence
from enum import Flag, auto
from functools import cache, lru_cache, partial
from itertools import islice

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.text import NO_ANSWER, folded
from criteria.base.truth import FALSE, TRUE
from criteria.cases.entries import Entry
from criteria.cases.lab_words import LONGEST_COMMENT, LabCall, calls_in, calls_in_prose, clauses_of, spoils_result
from criteria.cases.positivity import has_titer
from criteria.catalog.facts import Fact
from criteria.protocols.protocol import Protocol
from screener.importers.labs.headings import ANY_DATE, EARLIER_RESULT, LATER_DATE, target_of
from screener.importers.labs.report import (
    Fit,
    LabReport,
    Reported,
    ResultStatus,
    fit_of,
    kinds_of,
    specimens_in,
    standing_of,
)
from screener.importers.names import fact_names, facts_used, name_key
from screener.importers.tables.columns import DASHES, LIKE_A_DATE, FileColumn

_KEY_TO_FLAGS = re.compile(r"(?:^|\W)(?:[hla*↑↓]|hh|ll) ?=|are (?:marked|flagged|shown|phoned|called)|denotes|表示")
_HIGH_AND_LOW = re.compile(r"\bh\W{1,3}high\b.*\bl\W{1,3}low\b|↑\W{0,2}偏高.*↓\W{0,2}偏低")
# In 肝功能+乙肝两对半 the plus joins two panels of an order, and calls nothing positive.
_BETWEEN_PANELS = re.compile(r"(?:功能|[肝肾]功|常规|生化|全套|[二三四五六七八]项|两对半)\+(?=[^\W\d])")
# A "test" whose name has only these words is not a test. Its value is a remark on the results around it.
_OF_NO_TEST = re.compile(
    r"(?:comments?|notes?|remarks?|annotation|text|narrative|interp(?:retation)?|conclusion|impression|results?|call"
    r"|qual(?:itative)?|repeat|retest|rerun|neutrali[sz]ation|confirm(?:ation|atory)?|target|final|service|lab(?:oratory)?"
    r"|report|test|order|specimen|pathologist|additional|information"
    r"|备注|说明|注释|建议|结[果论]|解释|判[读断定]|定性|复[查检测]|确认|检验|报告)+\d?"
)
_COMMENT_CODES = frozenset({"8251-1", "48767-8"})  # LOINC's "Service comment" and "Annotation comment"
_MOST_REMARKS = 2000
_MOST_ON_ONE_TEST = 20


def _heading_with(words: str, chinese: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{words})|{chinese}")


_HARMLESS = _heading_with(
    r"ward|department|dept|doctor|physician|clinician|provider|consultant|\w+ed by|performing|facility"
    r"|lab(?:oratory)?(?: name)?$|hospital$|method|instrument|analy[sz]er|technician|^no\.?$|seq|row|line"
    r"|previous|prior|delta|change$|trend|technologist|performed at|^s[lr]?\.? ?no|order #"
    r"|price|cost|age$|bed|location|encounter|(?:order|lab|test|result) (?:id|no|number)"
    r"|diagnosis|redcap|complete\??$|fasting|visit$|patient (?:type|class)|limit of detection|detection limit",
    "^[#序行]$|科室|科别|医[生师院]|方法|仪器|[检审核][验核对][者人]|序号|上次|前次|历史|年龄|床号|病区|诊断|(?:病人|患者)类[型别]"
    "|互认|检[测出]下?限|线性范围",
)
# In a table of results, these say who did the test, where and with what, and how the laboratory files it. Each must be
# the whole key of its heading: "Site" is the laboratory's, but "Collection site" may be the body's.
_OF_THE_WORK = re.compile(
    r"(?:test(?:ing)?|perf(?:orming)?|lab|analy[sz]ing)*(?:site|loc|lab|tech|analyst|operator|verifier|reviewer|scientist"
    r"|authori[sz]er|platform|equipment|device|system|machine|manufacturer|reagent|kit|instr?)(?:id|code|initials)?"
    r"|(?:cpt|item|order)(?:code|no)?|sn|footnotes?|discipline|testgroup|l?lo[dq]|(?:panic|reportable)(?:range|limits)"
    r"|(?:检[测验]|操作|复核|核对|报告)(?:[者人员师]|人员|实验室|地点|机构|系统|平台|设备)|实验室|设备|试剂(?:厂家|品牌)?|专业组"
    r"|项目(?:编?号|id|类别)|编码|行号|定量下限|灵敏度|可报告范围"
)
_SIGNIFICANCE = re.compile(r"clin(?:ical(?:ly)?)?sig(?:nifican(?:t|ce))?|n?cs|csncs")
_SPECIMEN = _heading_with("specimen|sample|fluid|material|matrix", "标本|样本|样品")
_COLLECTION = _heading_with("collect|drawn?|sampl(?:ed|ing)|taken", "采[样集血]|抽血")
_FLAG = _heading_with("flag|interp|abn|qualitative|critical|out of range", "提示|标[志记]|判[读断定]|定性")
_DETAIL = _heading_with(
    r"units?\b|date|range|ref|[ul]ln|limit|cut(?:-?off)?|threshold|status|sign|operator|comparator",
    "单位|日期|参考|状态|临界值",
)
_OF_A_RESULT = _heading_with(
    r"source|type|state|valid|dilut|factor|multipl|modifier|qualifier|prefix|result|value|correct|amend|repeat|re-?run"
    r"|cancel|delet|void|population|applies|pat|pt\b|\w*name|subject|donor|mrn|person",
    "稀释|结果|复[查检]|患者|病人|姓名|供者",
)
_OF_TESTS = _heading_with(
    r"labs?\b|laborat|test|panel|blood|chemistry|[lr]ft|serolog|virolog|bm[ab]?\b|marrow|biops|aspirat",
    "化验|检[验测查]|骨[穿髓]",
)
_OF_OTHER_EVENTS = _heading_with(
    r"referr|admi|discharg|birth|enter|creat|updat|modif|timestamp|contact|next|follow|appoint|start|stop|end|dose|chemo"
    r"|therap|treat|transplant|relaps|onset|surger",
    "转诊|[入出]院|出生|录入|随访|[化治]疗|移植|复发|手术",
)
_UNIT = _heading_with(r"units?\b", "单位")
_YEARS = frozenset({"y", "yr", "yrs", "year", "years", "岁"})


def is_only_a_remark(result: Reported) -> bool:
    return bool(_COMMENT_CODES.intersection(result.loinc) or _OF_NO_TEST.fullmatch(name_key(result.name[:60])))


class FileRemarks:
    """The remarks that stand outside any one result or order."""

    def __init__(self, report: LabReport, protocol: Protocol) -> None:
        self._protocol, names = protocol, fact_names(protocol)

        def is_a_finding(text: str) -> bool:
            return bool(calls_in_prose(text) & {LabCall.POSITIVE, LabCall.EQUIVOCAL} and names.mentioned_in(text))

        as_results = {each.value: None for each in report.results if is_only_a_remark(each)}
        # A title or another test's value counts only if it both names a test and calls it positive or equivocal.
        # Otherwise a diagnosis such as "Ph-positive ALL" would cast doubt on every result.
        unknown = {name for name in {each.name for each in report.results} if not names.find(name)}
        values = dict.fromkeys(each.value for each in report.results if each.name in unknown)
        among_others = [text for text in values if text[4:] and is_a_finding(text)]
        loose = [text for text in report.loose_text if is_a_finding(text) or spoils_result(text) or has_titer(text)]
        self._all = tuple(dict.fromkeys((*report.remarks, *as_results, *among_others, *loose)))
        if len(self._all) > _MOST_REMARKS:
            cause = tr("There are more than 2,000 different remarks and lines without a result.")
            raise InputError(cause, tr("Export fewer results."))
        self.spoiling = next(filter(spoils_result, self._all), "")
        self.against = cache(partial(first_against, self._all, protocol=protocol))
        self.about = cache(self._about)

    def _about(self, fact: Fact) -> tuple[str, ...]:
        """The remarks that name the test, or that name no test and may give a titer's cut-off."""
        named = ((each, fact_names(self._protocol).mentioned_in(each)) for each in self._all)
        about = (each for each, facts in named if fact in facts or (not facts and has_titer(each)))
        return tuple(islice(about, _MOST_ON_ONE_TEST))


def first_against(remarks: Iterable[str], fact: Fact, protocol: Protocol) -> str:
    return next((each for each in remarks if speaks_against(each, fact, protocol)), "")


@lru_cache(maxsize=4096)
def speaks_against(remark: str, fact: Fact, protocol: Protocol) -> bool:
    """Whether the remark contradicts a negative result of this test. One that names no test may be about any."""
    if len(remark) >= LONGEST_COMMENT:
        return True
    named: set[Fact] = set()
    is_a_key = _HIGH_AND_LOW.search(folded(remark))
    for clause in clauses_of(_BETWEEN_PANELS.sub(lambda found: f"{found[0][:-1]} ", remark)):
        # In "HBsAg: see note, weakly reactive" the last clause is still about HBsAg.
        earlier, own = named, fact_names(protocol).mentioned_in(clause)
        named = own or earlier
        calls = calls_in_prose(clause) - {LabCall.NEGATIVE, LabCall.NORMAL}
        if _KEY_TO_FLAGS.search(clause) and not own:
            continue
        if is_a_key and not named and calls.isdisjoint({LabCall.POSITIVE, LabCall.EQUIVOCAL}):
            continue
        if (calls and fact in named) or (calls - {LabCall.HIGH} and not own):
            return True
    return False


class ColumnDoubt(Flag):
    """Which results a column holds back. A column of flags, say, can only overturn a positive or a negative."""

    NONE = 0
    NEGATIVES = auto()
    POSITIVES = auto()
    OTHERS = auto()
    ALL = NEGATIVES | POSITIVES | OTHERS

    def holds(self, entry: Entry) -> bool:
        if entry.value is FALSE:
            return ColumnDoubt.NEGATIVES in self
        return (ColumnDoubt.POSITIVES if entry.value is TRUE else ColumnDoubt.OTHERS) in self


def _plain(heading: str) -> str:
    return folded(heading[:200]).replace("_", " ")


def _says_nothing(cell: str) -> bool:
    calls = calls_in(cell)
    is_all_well = calls is not None and calls <= {LabCall.NEGATIVE, LabCall.NORMAL} and "<" not in cell
    return cell in DASHES or folded(cell) in NO_ANSWER - {"u"} or is_all_well or standing_of(cell) is ResultStatus.FINAL


def _as_a_flag(cell: str) -> ColumnDoubt:
    """Which results this cell would contradict if it were a flag."""
    denies_positive = has_titer(cell) or calls_in_prose(cell) & {LabCall.NEGATIVE, LabCall.EQUIVOCAL}
    doubt = ColumnDoubt.POSITIVES if denies_positive else ColumnDoubt.NONE
    return doubt if _says_nothing(cell) else doubt | ColumnDoubt.NEGATIVES


def _is_a_finding(heading: str, cell: str) -> bool:
    """A heading such as "Outside lab" seems harmless, until its cell says "reactive"."""
    is_call = calls_in(cell) and calls_in_prose(cell) & {LabCall.POSITIVE, LabCall.EQUIVOCAL}
    return bool(is_call and not EARLIER_RESULT.search(heading))


@lru_cache(maxsize=4096)
def doubt_in_results(heading: str, cell: str, varies: bool) -> ColumnDoubt:
    """Judges an unread cell in a table of results, where every cell of a row is about that row's result."""
    heading, cell = _plain(heading), cell[:400]
    is_only_a_specimen = " " not in cell and cell.isascii() and kinds_of(cell)
    if _HARMLESS.search(heading) and not is_only_a_specimen:
        return ColumnDoubt.NEGATIVES if _is_a_finding(heading, cell) else ColumnDoubt.NONE
    if _SIGNIFICANCE.fullmatch(name_key(heading)) and folded(cell) in ("y", "yes", "n", "no", "cs", "ncs"):
        return ColumnDoubt.NONE if folded(cell).startswith("n") else ColumnDoubt.NEGATIVES
    # Under a heading such as "Valid" or "In range", a no is the very thing that matters.
    if folded(cell) in ("n", "no") and not _FLAG.search(heading):
        return ColumnDoubt.ALL
    if kinds_of(cell) == ("blood",):
        return ColumnDoubt.NONE
    if _says_nothing(cell):
        return _as_a_flag(cell)
    is_telling = kinds_of(cell) or spoils_result(cell) or folded(cell) in ("<", ">", "<=", ">=")
    if is_telling or (len(cell) > 1 and standing_of(cell)):
        return ColumnDoubt.ALL
    if _OF_THE_WORK.fullmatch(name_key(heading)):
        return _as_a_flag(cell) if calls_in_prose(cell) else ColumnDoubt.NONE
    is_of_meaning = any(each.search(heading) for each in (_SPECIMEN, _COLLECTION, _DETAIL, _OF_A_RESULT))
    may_be_the_patient = varies and calls_in(cell) is None
    return ColumnDoubt.ALL if (is_of_meaning or may_be_the_patient) and not _FLAG.search(heading) else _as_a_flag(cell)


class ListDoubts:
    """Judges the unread cells of a referral list, where most such columns have nothing to do with results."""

    def __init__(self, columns: Sequence[FileColumn], protocol: Protocol) -> None:
        self._protocol = protocol
        used = facts_used(protocol)
        self._results = [fact for each in columns if (fact := used.get(each.target)) and fact.is_result]
        targets = {column.target for column in columns}
        self._without_own_date = [fact for fact in self._results if f"{fact.key} date" not in targets]
        self._undated = [] if "results_date" in targets else self._without_own_date
        self._about: dict[FileColumn, list[Fact]] = {}
        before = None
        for column in columns:
            if column.target:
                before = used.get(column.target.partition(" ")[0])
            elif column.may_matter:
                self._about[column] = self._named_by(column, before)
            if not (column.target or before in self._about.get(column, ())):
                before = None
        self.columns = list(self._about)
        self.facts_doubted = lru_cache(maxsize=4096)(self._facts_doubted)

    def _named_by(self, column: FileColumn, before: Fact | None) -> list[Fact]:
        """The facts that a heading is about: HBsAg for "HBsAg repeat", and the one at its left for "Unit" or "Flag"."""
        heading, used = _plain(column.heading), facts_used(self._protocol)
        if named := fact_names(self._protocol).mentioned_in(heading):
            is_unit = _UNIT.search(heading)
            measured = (fact for fact in used.values() if fact in named and (fact.is_result or fact.loinc or is_unit))
            return [fact for fact in measured if fit_of(fact, "", heading) is not Fit.WRONG]
        is_detail = not heading or _FLAG.match(heading) or _DETAIL.fullmatch(heading)
        return [before] if before and before.is_result and is_detail else []

    def names(self, column: FileColumn, cell: str, fact: Fact) -> bool:
        """Whether the heading or the cell mentions the fact."""
        return fact in fact_names(self._protocol).mentioned_in(f"{_plain(column.heading)}, {cell}")

    def _facts_doubted(self, column: FileColumn, cell: str) -> dict[Fact, ColumnDoubt]:
        heading, cell, about = _plain(column.heading), cell[:LONGEST_COMMENT], self._about[column]
        is_unit_of_age = folded(cell) in _YEARS and _UNIT.search(heading)
        if not cell or cell in DASHES or folded(cell) in NO_ANSWER or is_unit_of_age:
            return {}
        if _HARMLESS.search(heading):
            by_method = [fact for fact in self._results if any(word in folded(cell) for word in fact.not_by)]
            facts = about if about and _is_a_finding(heading, cell) else by_method
        elif not about and _COLLECTION.search(heading):
            facts = self._results
        elif not about and target_of(heading) in (ANY_DATE, LATER_DATE, "received", "issued"):
            facts = self._undated
        elif not about and LIKE_A_DATE.match(cell) and not _OF_OTHER_EVENTS.search(heading):
            # It may date some results. If the row has a date for them already, only a heading about tests is a rival.
            facts = self._without_own_date if _OF_TESTS.search(heading) else self._undated
        elif _SPECIMEN.search(heading):
            facts = [fact for fact in about or self._results if fit_of(fact, cell) is not Fit.RIGHT]
        elif _FLAG.search(heading):
            return dict.fromkeys(about or self._results, _as_a_flag(cell))
        elif about:
            facts = about
        else:
            return self._doubted_by_note(cell)
        return dict.fromkeys(facts, ColumnDoubt.ALL)

    def _doubted_by_note(self, note: str) -> dict[Fact, ColumnDoubt]:
        """A note bears on the results that it names. One that calls results invalid and names none bears on all."""
        named, found = fact_names(self._protocol).mentioned_in(note), {}
        if spoils_result(note) or standing_of(note) is ResultStatus.PRELIMINARY:
            return {fact: ColumnDoubt.ALL for fact in self._results if fact in named or not named}
        for fact in facts_used(self._protocol).values():
            if fact.type == "positive_negative" and speaks_against(note, fact, self._protocol):
                found[fact] = ColumnDoubt.NEGATIVES
            elif fact in named and fact in self._results and set(specimens_in(note)) - set(fact.specimens):
                found[fact] = ColumnDoubt.ALL
        return found
