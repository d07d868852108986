"""Matches the columns of a table of medications to their targets.

The headings are those of hospitals' order lists, of the "concomitant medications" form of a trial's database, and of
SDTM, the standard in which trials send their data to regulators. Its names for that form all begin with CM.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from criteria.base.errors import quoted
from criteria.base.messages import msg, tr
from criteria.base.text import NO, YES, folded
from criteria.cases.prescribing.route_text import read_route
from criteria.cases.prescribing.schedule_text import read_schedule
from criteria.catalog.catalog import Catalog
from screener.importers.choices import IGNORE, Choices
from screener.importers.labs.headings import IDENTITY_TARGETS, result_targets, target_of
from screener.importers.medications.lines import may_bear_on_dosing
from screener.importers.names import HEADINGS, bracketed, index, name_key
from screener.importers.tables.columns import DASHES, FileColumn, unmatched_columns, without_doubles
from screener.importers.tables.grid import FoundTable

_HARMLESS = "harmless"  # Not a target: such a column says nothing of what was taken.
_TARGETS = index(
    {
        "drug": "drugs|drug name|medication|medications|medication name|name of medication|medicine|medicine name|med"
        "|meds|med name|generic|generic name|brand|brand name|trade name|product|product name|treatment|therapy"
        "|concomitant medication|medication or therapy|medication/therapy|medication/treatment|verbatim term"
        "|preferred name|reported name of drug, med, or therapy|standardized medication name|cmtrt|cmmodify|cmdecod"
        "|药品|药品名称|药品名|药物|药物名称|药名|通用名|通用名称|药品通用名|商品名|商品名称|合并用药|合并用药名称|用药名称",
        "order": "orders|order text|order details|sig|directions|instructions|prescription|dose and frequency"
        "|医嘱|医嘱内容|医嘱名称|用法|用法用量|用法与用量|处方",
        "strength": "dose strength|drug strength|规格|药品规格",
        "form": "dose form|dosage form|formulation|cmdosfrm|剂型",
        "dose": "dosage|single dose|dose per administration|dose amount|dose description|cmdose|cmdostxt|cmdstxt"
        "|剂量|单次剂量|每次剂量|一次剂量|用量|单次用量|每次用量|一次用量|每次量|给药剂量|用药剂量",
        "daily_dose": "total daily dose|daily total|dose per day|cmdostot"
        "|日剂量|每日剂量|每日总剂量|日总剂量|每日总量|日用量",
        "unit": "units|dose unit|dose units|dosage unit|uom|cmdosu|单位|剂量单位|用量单位",
        "frequency": "freq|schedule|how often|dose frequency|dosing frequency|dosing frequency per interval|cmdosfrq"
        "|频次|频率|用药频次|用药频率|给药频次|给药频率|执行频次|执行频率",
        "route": "route of administration|admin route|cmroute|途径|给药途径|用药途径|给药方式|给药方法|用药方式",
        "as_needed": "prn|按需|必要时|是否按需",
        "start": "start date|started|date started|started on|start time|start date time|from|since|begin|begin date"
        "|first dose|first dose date|start date/time of medication|cmstdtc|cmstdat"
        "|开始|开始日期|开始时间|起始日期|起始时间|用药开始日期|开始用药日期|开始用药时间|开嘱时间",
        "stop": "stop date|stopped|date stopped|stopped on|stop time|stop date time|end|end date|ended|end time"
        "|end date time|to|until|last dose|last dose date|discontinued on|date discontinued|end date/time of medication"
        "|cmendtc|cmendat|结束|结束日期|结束时间|停止日期|停止时间|停药日期|停药时间|终止日期|用药结束日期|停嘱时间",
        "ongoing": "continuing|still taking|currently taking|current|cmongo|cmenrf|cmenrtpt"
        "|持续|是否持续|是否继续|仍在使用|是否仍在使用|是否继续使用",
        "status": "order status|medication status|状态|医嘱状态|用药状态",
        "taken": "occurrence|cmoccur|是否使用|是否服用",
        "indication": "reason|reason for use|used for|diagnosis|cmindc|适应症|适应证|用药原因|用药目的|诊断",
        "comment": HEADINGS["comment"] + "|coval|嘱托|医生嘱托|医嘱备注",
        "class": "drug class|medication class|therapeutic class|cmclas|类别|分类|药物类别|药物分类|药品类别|药品分类",
        "source": "source document|information source|来源|信息来源",
        _HARMLESS: "#|no|row|line|seq|sequence number|log line|record position|prescriber|prescribed by|ordered by"
        "|provider|ordering provider|doctor|physician|pharmacy|manufacturer|refills|price|ndc|rxnorm|rxcui|atc|atc code"
        "|ward|department|site|site id|site number|study|study id|study identifier|domain|domain abbreviation|visit"
        "|visitnum|epoch|cmseq|cmspid|cmgrpid|cmcat|cmscat|cmclascd|cmpresp|cmstdy|cmendy|cmdtc|cmdy|cmentpt|cmsttpt"
        "|序号|医生|医师|开嘱医生|停嘱医生|开单医生|处方医生|护士|执行护士|科室|病区|床号|厂家|生产厂家|单价|金额|药品编码|医嘱号|处方号",
    }
)
# Exports have many names for the patient, beyond those of a laboratory's report.
_OF_THE_SUBJECT = index({"id": "subjid|subject number|subject no|unique subject identifier|subject identifier"})
_VAGUE_NAMES, _VAGUE_IDS = ("name", "名称"), ("id", "编号", "recordid")
# A ward's list may tell its patients apart by these alone. But a patient may change beds, and nurses have initials too.
_OF_SOMEONE = re.compile(r"\b(?:initials|bed|room)\b|床|缩写")
_REPEATABLE = ("drug", "order", "ongoing", "status", "indication", "comment", "source", *IDENTITY_TARGETS)
_OF_DOSING = frozenset({"order", "strength", "dose", "daily_dose", "frequency", "route", "start", "stop", "ongoing"})
_HOW_TO_FILL_IN = re.compile(r"y(es)? ?/ ?no?|是/否|.*yy.*|s")


def medication_targets() -> dict[str, str]:
    """Everything that a column can be matched to, with its label."""
    return {
        "drug": tr("Drug"),
        "order": tr("Order or directions"),
        "dose": tr("Single dose"),
        "daily_dose": tr("Daily dose"),
        "unit": tr("Unit"),
        "strength": tr("Strength of a tablet"),
        "form": tr("Dosage form"),
        "frequency": tr("Frequency"),
        "route": tr("Route"),
        "as_needed": tr("As needed (yes or no)"),
        "start": tr("First dose"),
        "stop": tr("Last dose"),
        "ongoing": tr("Ongoing (yes or no)"),
        "taken": tr("Taken at all (yes or no)"),
        "status": tr("Status"),
        "indication": tr("Indication"),
        "comment": tr("Comment"),
        "class": tr("Class"),
        "source": tr("Source"),
    } | {target: result_targets()[target] for target in IDENTITY_TARGETS}


@lru_cache(maxsize=4096)
def _recognized(heading: str) -> tuple[str, str]:
    """The target, which is empty if the heading is not known, and the unit that the heading gives."""
    key, (text, remark) = name_key(heading), bracketed(heading)
    if target := _TARGETS.get(key) or _OF_THE_SUBJECT.get(key):
        return target, ""
    if (target := target_of(heading)) in IDENTITY_TARGETS:
        return target, ""
    target = _TARGETS.get(name_key(text), "")
    if _HOW_TO_FILL_IN.fullmatch(folded(remark)) or _TARGETS.get(name_key(remark)) == target:
        return target, ""
    # The remark joins each dose as its unit. If it is none, as in "Dose (previous)", the dose is then not understood.
    return (target, remark) if target in ("dose", "daily_dose", "strength") else ("", "")


def targets_among(cells: Iterable[str]) -> set[str]:
    return {_recognized(cell)[0] for cell in cells if cell} - {"", _HARMLESS}


def count_medication_headings(cells: Sequence[str]) -> int:
    return sum(bool(_recognized(cell)[0]) for cell in cells if cell)


def heads_medications(cells: Sequence[str]) -> bool:
    """Whether these headings name a drug, and say something of how or when it is taken."""
    targets = targets_among(cells)
    return bool(targets & {"drug", "order"}) and len(targets & {"drug", *_OF_DOSING}) > 1


def other_headings(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell and not _recognized(cell)[0]]


def match_medication_columns(table: FoundTable, catalog: Catalog, choices: Choices) -> list[FileColumn]:
    """A column that the user must explain before the table can be read has a `fault`."""
    targets, columns = medication_targets(), list(unmatched_columns(table, "medications:"))
    chosen = {column.place: choices.for_column(column.key, column.place) for column in columns}
    names_drugs = "drug" in targets_among(table.headings) or "drug" in chosen.values()
    matched = []
    for column in columns:
        cells = {cell for cell in table.column(column.place) if cell and cell not in DASHES}
        target, unit = _recognized(column.heading)
        if not names_drugs and _may_name_drugs(column, cells, catalog):
            target, names_drugs = "drug", names_drugs or not chosen[column.place]
        elif name_key(column.heading) in _VAGUE_IDS and len(cells) > 1:
            target = ""  # It may number the rows, or tell patients apart.
        if chosen[column.place] in targets:
            column = replace(column, target=chosen[column.place], unit=unit)
        elif chosen[column.place] == IGNORE:
            column = column.ignored(msg("Set to be ignored."), is_dismissed=True)
        elif target in ("", _HARMLESS) and len(cells) > 1 and _OF_SOMEONE.search(folded(column.heading)):
            fault = tr("The column {name} may tell several patients apart.", name=quoted(column.name))
            column = replace(column.ignored(msg("Not recognized.")), fault=fault)
        elif target == _HARMLESS and not _answers_yes_or_no(cells):
            column = column.ignored(msg("It says nothing of what was taken."), is_dismissed=True)
        elif column.place in table.grid.hidden_columns:
            matters = bool(cells) and target not in IDENTITY_TARGETS
            column = _unread(column.ignored(msg("Hidden in the workbook.")), cells, matters=matters and bool(target))
        elif target in targets:
            column = replace(column, target=target, unit=unit)
        else:
            matters = not table.has_headings or name_key(column.heading) in _VAGUE_IDS
            matters = matters or (bool(cells) and may_bear_on_dosing(column.heading))
            column = _unread(column.ignored(msg("Not recognized.")), cells, matters=matters)
        matched.append(column)
    # SDTM has a column for doses that are numbers and another for those that are not.
    return list(without_doubles(matched, (*_REPEATABLE, "dose") if _share_no_row(table, matched) else _REPEATABLE))


def identity_of(column: FileColumn) -> str:
    """Which detail of the patient a column holds. Hiding or ignoring it must not let another patient's drugs in."""
    if column.target in IDENTITY_TARGETS:
        return column.target
    key = name_key(column.heading)
    is_vague = key in _VAGUE_IDS or (key in _VAGUE_NAMES and column.target == "drug")
    return target if (target := _recognized(column.heading)[0]) in IDENTITY_TARGETS and not is_vague else ""


def _may_name_drugs(column: FileColumn, cells: set[str], catalog: Catalog) -> bool:
    """A column headed "Name", or by nothing that is known, holds the drugs if most of its cells begin with one."""
    if _recognized(column.heading)[0] and name_key(column.heading) not in _VAGUE_NAMES:
        return False
    find = catalog.drugs.find
    return 2 * sum(bool(find(cell) or find(cell.split()[0])) for cell in cells) > len(cells)


def _answers_yes_or_no(cells: set[str]) -> bool:
    return any(folded(cell) in YES | NO and not cell.isdigit() for cell in cells)


def _unread(column: FileColumn, cells: set[str], *, matters: bool) -> FileColumn:
    telling = (cell for cell in sorted(cells) if may_bear_on_dosing(cell) or read_schedule(cell) or read_route(cell))
    if not (example := next(telling, column.sample if matters or _answers_yes_or_no(cells) else "")):
        return column
    names = {"name": quoted(column.name), "value": quoted(example)}
    return replace(column, fault=tr("The column {name}, with values such as {value}, may change a dose.", **names))


def _share_no_row(table: FoundTable, columns: list[FileColumn]) -> bool:
    places = [column.place for column in columns if column.target == "dose"]
    return all(sum(bool(line(place)) for place in places) < 2 for line in table.lines)
