"""Matching the columns of a referral list. A target is a field, a fact's key, or such a key and a detail."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.statuses import MEDICATIONS_REVIEWED, MILESTONES, milestone_label
from criteria.base.text import folded
from criteria.catalog.facts import Fact
from criteria.protocols.protocol import Protocol
from screener.importers.choices import IGNORE, Choices
from screener.importers.names import (
    COLLECTION_NAMES,
    COMMENT_NAMES,
    FLAG_NAMES,
    IDENTITY_NAMES,
    bracketed,
    fact_names,
    facts_used,
    index,
    name_key,
)
from screener.importers.tables.columns import DASHES, FileColumn, column_keys, without_doubles, without_hidden
from screener.importers.tables.grid import FoundTable

DATE_FIELDS = (*MILESTONES, "as_of", "results_date", MEDICATIONS_REVIEWED)

_ANY_RESULTS_DATE = "results date|result date|lab date|labs date|检验日期"
_FIELDS = index(
    {
        **IDENTITY_NAMES,
        **{name: f"{name} date|date of {name}" for name in MILESTONES},
        "consent": "consent date|date of consent|consented on|知情同意日期",
        "screening": "screening date|date of screening|date screened|筛选日期",
        "consent_version": "consent form version|知情同意书版本",
        "as_of": "assessed as of",
        "results_date": f"{COLLECTION_NAMES}|{_ANY_RESULTS_DATE}",
        MEDICATIONS_REVIEWED: "medications reviewed on",
        "protocol": "protocol id",
        "checkpoint": "checkpoint",
        "repeat": "redcap repeat instance|redcap event name|repeat instance|event name|visit|visit name|访视",
    }
)
_DETAILS = index(
    {
        "unit": "units|单位",
        "high": "uln|upper limit|cut-off|上限|临界值",
        "low": "lln|lower limit|下限",
        "range": "reference range|normal range|参考范围|参考值",
        "date": f"{COLLECTION_NAMES}|日期",
        "flag": f"{FLAG_NAMES}|{COMMENT_NAMES}",
        "source": "来源",
        "present": "items",
        "absent": "absent",
    }
)
_HOW_TO_FILL_IN = re.compile(r"y(es)? ?/ ?no?|[fm] ?/ ?[fm]|[dmy]{1,4}([-/.][dmy]{1,4}){2}|\d ?- ?\d|是/否")


def list_targets(protocol: Protocol) -> dict[str, str]:
    """Everything that a column can be matched to, with its label."""
    targets = {
        "id": tr("Candidate ID"),
        "name": tr("Name"),
        "hospital_number": tr("Hospital number"),
        **{name: tr("{milestone} date", milestone=milestone_label(name)) for name in MILESTONES},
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
        targets[key] = fact.label
        targets |= {f"{key} {detail}": f"{fact.label}: {words[detail]}" for detail in details_of(fact)}
    return targets


def details_of(fact: Fact) -> tuple[str, ...]:
    if fact.type == "score":
        return ("present", "absent", "date", "source")
    if fact.type == "positive_negative":
        return ("unit", "high", "low", "range", "flag", "date", "source")
    return ("unit", "high", "low", "range", "date", "source") if fact.is_result else ("date", "source")


def count_list_headings(protocol: Protocol, cells: Sequence[str]) -> int:
    return sum(_recognized(protocol, cell) is not None for cell in cells if cell)


def with_units_in_headings(table: FoundTable, protocol: Protocol) -> FoundTable:
    """A row that holds nothing but the columns' units is a second line of the headings."""
    headings = list(table.headings)
    for place, cell in enumerate(table.lines[0].cells):
        if not (unit := cell.strip("()[]")) or unit in DASHES:
            continue
        target, remark, _ = (place < len(headings) and _recognized(protocol, headings[place])) or ("", "", "")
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
    columns = [
        _matched(FileColumn(place, heading, key, sample=table.sample(place)), protocol, choices, targets)
        for place, (heading, key) in enumerate(zip(table.headings, column_keys(table.headings), strict=True))
        if heading or any(table.column(place))
    ]
    by_hand = [column.place for column in columns if choices.for_column(column.key, column.place) in targets]
    columns = _with_one_results_date(without_hidden(columns, table.grid.hidden_columns, by_hand), by_hand)
    # A score may be given by its items alone; any other detail needs its value.
    valued = {column.target.removesuffix(" present").removesuffix(" absent") for column in columns}
    for number, column in enumerate(columns):
        if column.target and (key := column.target.partition(" ")[0]) not in valued:
            why = tr("No column holds {label} itself.", label=targets[key])
            columns[number] = replace(column, target="", why_ignored=why)
    return without_doubles(columns, ["repeat"])


def _with_one_results_date(columns: list[FileColumn], by_hand: list[int]) -> list[FileColumn]:
    """Beside the day of collection, another date of the results is that of the test or the report."""
    dates = [column for column in columns if column.target == "results_date"]
    vague = set(map(name_key, _ANY_RESULTS_DATE.split("|")))
    later = [each for each in dates if name_key(each.heading) in vague and each.place not in by_hand]
    if len(later) == len(dates):
        return columns
    why = tr("It is not the day of collection.")
    return [replace(each, target="", why_ignored=why, is_dismissed=True) if each in later else each for each in columns]


def _matched(column: FileColumn, protocol: Protocol, choices: Choices, targets: dict[str, str]) -> FileColumn:
    chosen = choices.for_column(column.key, column.place)
    if chosen == IGNORE:
        return replace(column, why_ignored=tr("Set to be ignored."), is_dismissed=True)
    target, remark, name = _recognized(protocol, column.heading) or ("", bracketed(column.heading)[1], "")
    is_chosen = chosen in targets
    target = chosen if chosen and is_chosen else target
    fact = protocol.catalog.facts.get(target.partition(" ")[0])
    if target not in targets:
        why = tr("This trial does not use {label}.", label=fact.label) if fact else tr("Not recognized.")
        return replace(column, why_ignored=why, is_dismissed=bool(fact))
    says_so = fact and name_key(name or column.heading) in (name_key(fact.key), name_key(fact.label))
    if fact and fact.confirm and target == fact.key and not says_so and fact.key not in choices.confirmed:
        return replace(
            column, why_ignored=tr("Needs a yes to: {question}", question=fact.confirm), unconfirmed=fact.key
        )
    column = replace(column, target=target)
    if not remark or _HOW_TO_FILL_IN.fullmatch(folded(remark)):
        return column
    if fact and (fact.units.units or fact.type == "result"):
        try:
            return replace(column, unit=fact.units.find(remark, fact.label).name)
        except InputError as error:
            if "/" in remark or "%" in remark:
                return replace(column, fault=error.advice)
    if is_chosen:
        return column
    # Creatinine (urine) and Age (months) are other things than their first word.
    return replace(column, target="", why_ignored=tr("With “{remark}” it may be something else.", remark=remark))


@lru_cache(maxsize=4096)
def _recognized(protocol: Protocol, heading: str) -> tuple[str, str, str] | None:
    """The target, any remark such as a unit, and the part that names the fact."""
    names = fact_names(protocol)
    for text, remark in _with_and_without_remark(heading):
        if field := _FIELDS.get(name_key(text)):
            return field, remark, text
        if fact := names.find(text):
            return fact.key, remark, text
        for word, detail in _DETAILS.items():
            if (key := name_key(text)).endswith(word) and (fact := names.find(key.removesuffix(word))):
                is_the_date = fact.type == "date" and detail == "date" and not key.startswith(name_key(fact.key))
                if is_the_date or detail in details_of(fact):
                    return fact.key if is_the_date else f"{fact.key} {detail}", remark, text
    return None


def _with_and_without_remark(heading: str) -> Iterator[tuple[str, str]]:
    yield heading, ""
    text, remark = bracketed(heading)
    if remark:
        yield text, remark
    elif found := re.fullmatch(r"(.+?)(?:, ?| in | )(\S*[/%]\S*|\w{1,2})", text):
        yield found[1], found[2]
