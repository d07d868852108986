"""Matches the columns of a referral list to their targets.

A target is a field of the row (`name`), a milestone of the protocol's pathway (`first_dose`), a fact's key (`alt`), or
a fact's key and one of its details (`alt high`).
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from criteria.base.errors import InputError
from criteria.base.messages import data_text, msg, tr
from criteria.base.statuses import CONSENT, MEDICATIONS_REVIEWED, SCREENING
from criteria.base.text import folded
from criteria.catalog.facts import Fact
from criteria.protocols.protocol import Protocol
from screener.importers.choices import IGNORE, Choices
from screener.importers.labs.headings import target_of
from screener.importers.names import HEADINGS, bracketed, fact_names, facts_used, index, name_key
from screener.importers.tables.columns import DASHES, FileColumn, unmatched_columns, without_doubles, without_hidden
from screener.importers.tables.grid import FoundTable, GridLine

IDENTIFIERS = ("id", "name", "hospital_number")
_ANY_RESULTS_DATE = "results date|result date|lab date|labs date|检验日期"
_FIELDS = index(
    {
        **{target: HEADINGS[target] for target in IDENTIFIERS},
        CONSENT: "consent date|date of consent|consented on|知情同意日期",
        SCREENING: "screening date|date of screening|date screened|筛选日期",
        "consent_version": "consent form version|知情同意书版本",
        "as_of": "assessed as of",
        "results_date": f"{HEADINGS['collected']}|{_ANY_RESULTS_DATE}",
        MEDICATIONS_REVIEWED: "medications reviewed on",
        "protocol": "protocol id",
        "checkpoint": "checkpoint",
        "repeat": "redcap repeat instance|redcap event name|repeat instance|event name|visit|visit name|访视",
    }
)
_OF_REDCAP = re.compile("redcap|eventname|repeatinst")
_DETAILS = index(
    {
        "unit": "units|单位",
        "high": "uln|upper limit|cut-off|上限|临界值",
        "low": "lln|lower limit|下限",
        "range": "reference range|normal range|参考范围|参考值",
        "date": f"{HEADINGS['collected']}|日期",
        "flag": f"{HEADINGS['flag']}|{HEADINGS['comment']}",
        "source": "来源",
        "present": "items",
        "absent": "absent",
    }
)
# A remark in a heading that changes nothing, as in "Sex (F/M)" or "Consent (dd/mm/yyyy)".
_HOW_TO_FILL_IN = re.compile(r"y(es)? ?/ ?no?|[fm] ?/ ?[fm]|[dmy]{1,4}([-/.][dmy]{1,4}){2}|\d ?- ?\d|是/否")


class _Heading(NamedTuple):
    target: str = ""
    remark: str = ""  # What follows the name, such as a unit.
    name: str = ""


def list_targets(protocol: Protocol) -> dict[str, str]:
    """Everything that a column can be matched to, with its label."""
    targets = {
        "id": tr("Candidate ID"),
        "name": tr("Name"),
        "hospital_number": tr("Hospital number"),
        **{name: tr("{milestone} date", milestone=label) for name, label in protocol.pathway.labels.items()},
        "consent_version": tr("Consent form version"),
        "results_date": tr("Results date"),
        "as_of": tr("Assessed as of"),
        MEDICATIONS_REVIEWED: tr("Medications reviewed"),
        "protocol": tr("Protocol"),
        "checkpoint": tr("Checkpoint"),
        "repeat": tr("Visit or repeat"),
    }
    words = {
        "unit": tr("unit"),
        "high": tr("upper limit"),
        "low": tr("lower limit"),
        "range": tr("reference range"),
        "date": tr("date"),
        "source": tr("source"),
        "flag": tr("flag or comment"),
        "present": tr("items present"),
        "absent": tr("items absent"),
    }
    for key, fact in facts_used(protocol).items():
        targets[key] = str(data_text(fact.label))
        targets |= {f"{key} {detail}": f"{targets[key]}: {words[detail]}" for detail in details_of(fact)}
    return targets


def details_of(fact: Fact) -> tuple[str, ...]:
    if fact.type == "score":
        return ("present", "absent", "date", "source")
    if fact.type == "positive_negative":
        return ("unit", "high", "low", "range", "flag", "date", "source")
    return ("unit", "high", "low", "range", "date", "source") if fact.is_result else ("date", "source")


def count_list_headings(protocol: Protocol, cells: Sequence[str]) -> int:
    return sum(bool(_recognized(protocol, cell).target) for cell in cells if cell)


def with_merged_headings(table: FoundTable, protocol: Protocol) -> FoundTable:
    """Makes one row of headings of two, where a test's name is merged over "Result", "Unit", "ULN" and so on."""
    lines = table.grid.lines
    for at in range(max(len(table.above) - 1, 0), min(len(table.above) + 1, len(lines) - 2)):
        if headings := _merged(lines[at], lines[at + 1], protocol):
            repeats = (lines[at].cells, lines[at + 1].cells)
            rows = [line for line in lines[at + 2 :] if line.cells not in repeats]
            return FoundTable(table.grid, lines[:at], headings, rows, has_headings=True)
    return table


def _merged(upper: GridLine, lower: GridLine, protocol: Protocol) -> list[str]:
    """Empty unless the lower line has nothing but details of the facts above it, and headings of its own."""
    headings, span, has_span = [], _Heading(), False
    for place in range(max(len(upper.cells), len(lower.cells))):
        top, bottom = upper(place), lower(place)
        span = _recognized(protocol, top) if top else span
        is_value = target_of(bottom) == "value"
        if span.target in protocol.catalog.facts and (is_value or name_key(bottom) in _DETAILS):
            name = span.name if is_value else f"{span.name} {bottom}"
            is_in_the_unit = is_value or _DETAILS[name_key(bottom)] in ("low", "high", "range")
            headings.append(f"{name} ({span.remark})" if span.remark and is_in_the_unit else name)
            has_span |= not top
        elif top and bottom and top != bottom:
            return []
        else:
            headings.append(top or bottom)
            span = _Heading()
    return headings if has_span else []


def with_units_in_headings(table: FoundTable, protocol: Protocol) -> FoundTable:
    """If the first row holds nothing but the columns' units, moves them up into the headings."""
    headings = list(table.headings)
    for place, cell in enumerate(table.lines[0].cells):
        if not (unit := cell.strip("()[]")) or unit in DASHES:
            continue
        target, remark, _ = _recognized(protocol, headings[place]) if place < len(headings) else _Heading()
        fact = protocol.catalog.facts.get(target.partition(" ")[0])
        try:
            if not fact or len({fact.units.find(each, fact.label) for each in (unit, remark or unit)}) > 1:
                return table
        except InputError:
            return table
        headings[place] += "" if remark else f" ({unit})"
    return replace(table, headings=headings, lines=table.lines[1:]) if len(table.lines) > 1 else table


def match_list_columns(table: FoundTable, protocol: Protocol, choices: Choices) -> list[FileColumn]:
    targets = list_targets(protocol)
    columns = [_matched(column, protocol, choices, targets) for column in unmatched_columns(table)]
    if _begins_with_an_id(columns):
        columns[0] = replace(columns[0], target="id", why_ignored="")
    by_hand = [column.place for column in columns if choices.for_column(column.key, column.place) in targets]
    columns = _with_one_results_date(list(without_hidden(columns, table.grid, by_hand)), by_hand)
    # A score may be given by its items alone. Any other detail needs a column for the value that it belongs to.
    valued = {column.target.removesuffix(" present").removesuffix(" absent") for column in columns}
    for number, column in enumerate(columns):
        if column.target and (key := column.target.partition(" ")[0]) not in valued:
            columns[number] = column.ignored(msg("No column holds {label} itself.", label=targets[key]))
    return list(without_doubles(columns, ["repeat"]))


def _begins_with_an_id(columns: Sequence[FileColumn]) -> bool:
    """REDCap's first column identifies the record, whatever the project has named it."""
    is_of_redcap = any(_OF_REDCAP.match(name_key(each.heading)) for each in columns[1:2])
    return is_of_redcap and columns[0].may_matter and all(each.target != "id" for each in columns)


def _with_one_results_date(columns: list[FileColumn], by_hand: list[int]) -> list[FileColumn]:
    """If one column is plainly the day of collection, a "results date" beside it is the day of the report."""
    dates = [column for column in columns if column.target == "results_date"]
    vague = set(map(name_key, _ANY_RESULTS_DATE.split("|")))
    later = [each for each in dates if name_key(each.heading) in vague and each.place not in by_hand]
    if len(later) == len(dates):
        return columns
    why = msg("It is not the day of collection.")
    return [each.ignored(why, is_dismissed=True) if each in later else each for each in columns]


def _matched(column: FileColumn, protocol: Protocol, choices: Choices, targets: dict[str, str]) -> FileColumn:
    chosen = choices.for_column(column.key, column.place)
    if chosen == IGNORE:
        return column.ignored(msg("Set to be ignored."), is_dismissed=True)
    target, remark, name = _recognized(protocol, column.heading)
    if is_chosen := chosen in targets:
        target = chosen
    fact = protocol.catalog.facts.get(target.partition(" ")[0])
    if target not in targets:
        why = msg("This trial does not use {label}.", label=data_text(fact.label)) if fact else msg("Not recognized.")
        return column.ignored(why, is_dismissed=bool(fact))
    # "SpO2" needs a yes to "Was it on room air?". The fact's own key or label already says so.
    says_so = fact and name_key(name or column.heading) in (name_key(fact.key), name_key(fact.label))
    if fact and fact.confirm and target == fact.key and not says_so and fact.key not in choices.confirmed:
        why = msg("Needs a yes to: {question}", question=data_text(fact.confirm))
        return replace(column, why_ignored=why, unconfirmed=fact.key)
    column = replace(column, target=target)
    if not remark or _HOW_TO_FILL_IN.fullmatch(folded(remark)):
        return column
    if fact and (fact.units.units or fact.type == "result"):
        try:
            return replace(column, unit=fact.units.find(remark, fact.label).name)
        except InputError as error:
            if "/" in remark or "%" in remark:
                return replace(column, fault=error.advice)
    # "Creatinine (urine)" is not creatinine, and "Age (months)" is not the age.
    return column if is_chosen else column.ignored(msg("With “{remark}” it may be something else.", remark=remark))


@lru_cache(maxsize=16)
def _fields_of(protocol: Protocol) -> dict[str, str]:
    """The targets that are not facts, by the key of each heading that names them.

    A step goes by its key or its label. Its label cannot take a name away from a fact. A name that could mean two
    things, such as "collection date" in a trial with a step called collection, gets an empty target.
    """
    fields = dict(_FIELDS)
    for step in protocol.pathway.steps:
        for word in (step.name, step.written_label):
            for key in map(name_key, (word, f"{word} date", f"date of {word}")):
                if not fact_names(protocol).find(key):
                    fields[key] = step.name if key and fields.get(key, step.name) == step.name else ""
    return fields | {name_key(name): name for name in protocol.pathway.checkpoints}


@lru_cache(maxsize=4096)
def _recognized(protocol: Protocol, heading: str) -> _Heading:
    """The target is empty if the heading is not known."""
    names, fields = fact_names(protocol), _fields_of(protocol)
    for text, remark in _with_and_without_remark(heading):
        if (key := name_key(text)) in fields:
            return _Heading(fields[key], remark, text)
        if fact := names.find(text):
            return _Heading(fact.key, remark, text)
        for word, detail in _DETAILS.items():
            if key.endswith(word) and (fact := names.find(key.removesuffix(word))):
                # For a fact that is itself a date, "X date" is its value and not the day on which it was asked.
                is_the_date = fact.type == "date" and detail == "date" and not key.startswith(name_key(fact.key))
                if is_the_date or detail in details_of(fact):
                    return _Heading(fact.key if is_the_date else f"{fact.key} {detail}", remark, text)
    return _Heading(remark=bracketed(heading)[1])


def _with_and_without_remark(heading: str) -> Iterator[tuple[str, str]]:
    yield heading, ""
    text, remark = bracketed(heading)
    if remark:
        yield text, remark
    elif found := re.fullmatch(r"(.+?)(?:, ?| in | )(\S*[/%]\S*|\w{1,2})", text):
        yield found[1], found[2]
