"""A referral list: one candidate a row."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from hashlib import sha256

from criteria.case import Case, read_case, with_entries
from criteria.catalog.facts import Fact
from criteria.entries import Entry, read_entry
from criteria.errors import InputError, quoted
from criteria.protocol import Protocol
from criteria.translation import tr
from criteria.values.date_text import read_date
from criteria.values.text import folded
from criteria.vocabulary import MEDICATIONS_REVIEWED, MILESTONES
from screener.importers.choices import Choices
from screener.importers.columns import Column, check_columns
from screener.importers.conventions import DASHES, DateColumn, identifier, number_columns
from screener.importers.grid import Line, Table
from screener.importers.limits import check_same_unit, read_limits
from screener.importers.list_columns import DATE_FIELDS
from screener.importers.names import facts_used, name_key
from screener.watching import Progress, counted

_IDENTIFIERS = ("id", "name", "hospital_number")
_SUMS = frozenset({"total", "totals", "grandtotal", "sum", "average", "mean", "合计", "总计", "平均"})
_ABOUT_MEDICATIONS = re.compile("medic(?!al)|meds|drug|药")
_LONGEST_IDENTIFIER = 200


@dataclass(frozen=True, slots=True)
class Referral:
    """A row, read as a case or else with the error that stopped it."""

    line: int
    id: str  # the list's own; may be empty
    name: str
    hospital_number: str
    case: Case | None = None
    error: InputError | None = None
    consent_version: str = ""
    own_date: date | None = None  # the day that the row speaks of, if it names one

    @property
    def label(self) -> str:
        return self.id or self.hospital_number or self.name or tr("line {number}", number=self.line)


@dataclass(frozen=True)
class ReferralList:
    rows: list[Referral]
    notes: list[str]


def read_referrals(
    table: Table, columns: list[Column], protocol: Protocol, choices: Choices, today: date, progress: Progress
) -> ReferralList:
    check_columns(columns)
    if not any(column.target for column in columns):
        cause = tr("None of its columns is recognized.")
        raise InputError(cause, tr("Head each column with a key or label, as the protocol's template does."))
    reader = _RowReader(table, columns, protocol, choices, today)
    rows, notes = [], []
    for line in counted(table.lines, tr("Reading the list"), progress):
        if remark := reader.remark_in(line):
            notes.append(tr("Line {number} is not a candidate: {text}.", number=line.number, text=quoted(remark)))
        else:
            rows.append(reader.read(line))
    if not rows:
        raise InputError(tr("No row holds a candidate."), tr("Give each candidate a row under the headings."))
    return ReferralList(rows, [*reader.notes(), *notes])


class _RowReader:
    def __init__(self, table: Table, columns: list[Column], protocol: Protocol, choices: Choices, today: date) -> None:
        self._table, self._protocol, self._choices, self._today = table, protocol, choices, today
        self._columns = {column.target: column for column in columns if column.target}
        self._medication_columns = [c for c in columns if not c.target and _ABOUT_MEDICATIONS.search(c.key)]
        self._doubts_a_review = False
        facts = facts_used(protocol)
        self._by_fact: dict[Fact, dict[str, Column]] = defaultdict(dict)
        self._spelling: dict[int, Callable[[str], str]] = {}
        numbers = {}
        for target, column in self._columns.items():
            key, _, detail = target.partition(" ")
            if fact := facts.get(key):
                self._by_fact[fact][detail or "value"] = column
            if target in DATE_FIELDS or detail == "date" or (fact and fact.type == "date" and not detail):
                cells = table.column(column.place)
                self._spelling[column.place] = DateColumn(column.heading, cells, table.grid, choices, today)
            elif fact and detail in ("", "high", "low", "range") and (fact.is_result or fact.type == "number"):
                numbers[column.place] = table.column(column.place)
            elif target in _IDENTIFIERS:
                self._spelling[column.place] = identifier
        self._numbers = number_columns(numbers, table.grid, choices)
        self._spelling |= self._numbers
        self._other_fields = [name for name in self._columns if name.split()[0] not in (*facts, *_IDENTIFIERS)]
        # A long list repeats most of its values and dates. One Entry for each also lets the pre-screen reuse its work.
        self._entry, self._bare_case, self._day = cache(self._read_entry), cache(self._read_bare_case), cache(read_date)
        self._undated_entry = cache(lambda fact, **given: _entry_of(fact, given, self._by_fact[fact]))

    def notes(self) -> list[str]:
        notes = [
            f"{self._table.headings[place]}: {each.settled}" for place, each in self._numbers.items() if each.settled
        ]
        if self._doubts_a_review:
            notes.append(tr("Medications are not read from a list, so a row that names some counts as not reviewed."))
        return notes

    def remark_in(self, line: Line) -> str:
        """The text of a footer, a subheading or a row of totals."""
        filled = [(place, cell) for place, cell in enumerate(line.cells) if cell]
        place, first = filled[0]
        if name_key(first) in _SUMS:
            return first
        if len(filled) > 1 or len(self._columns) == 1:
            return ""
        target = next((column.target for column in self._columns.values() if column.place == place), "")
        is_identifier = target in _IDENTIFIERS and re.fullmatch(r"[\w-]*\d[\w-]*", first)
        return "" if is_identifier or (target and place) else first

    def read(self, line: Line) -> Referral:
        own_id, name, number = (line(self._place(each))[:_LONGEST_IDENTIFIER] for each in _IDENTIFIERS)
        try:
            self._table.check_width(line)
            own_id, name, number = (self._field(line, each)[:_LONGEST_IDENTIFIER] for each in _IDENTIFIERS)
            return self._with_case(Referral(line.number, own_id, name, number), line)
        except InputError as error:
            error.line = line.number
            return Referral(line.number, own_id, name, number, error=error.with_traceback(None))

    def _place(self, target: str) -> int | None:
        return column.place if (column := self._columns.get(target)) else None

    def _field(self, line: Line, target: str) -> str:
        return self._cell(line, column) if (column := self._columns.get(target)) else ""

    def _cell(self, line: Line, column: Column) -> str:
        cell = line(column.place)
        try:
            return spelling(cell) if cell and (spelling := self._spelling.get(column.place)) else cell
        except InputError as error:
            error.place = (column.heading,)
            raise

    def _with_case(self, row: Referral, line: Line) -> Referral:
        fields = {target: self._field(line, target) for target in self._other_fields}
        if (named := fields.get("protocol")) and folded(named) != folded(self._protocol.id):
            cause = tr("The row is for {other}, not {protocol}.", other=quoted(named), protocol=self._protocol.id)
            raise InputError(cause, tr("Keep one trial in a list."))
        if fields.get(MEDICATIONS_REVIEWED) and any(line(column.place) for column in self._medication_columns):
            fields[MEDICATIONS_REVIEWED], self._doubts_a_review = "", True
        results_date = fields.pop("results_date", "") or str(self._choices.results_date or "")
        entries = {}
        for fact, columns in self._by_fact.items():
            cells = tuple([self._cell(line, column) for column in columns.values()])
            if any(cells) and (entry := self._entry(fact, cells, results_date if fact.is_result else "")):
                entries[fact.key] = (entry,)
        case = with_entries(self._bare_case(**fields), row.label, entries)
        own = (fields.get("as_of", ""), fields.get(case.checkpoint, ""), results_date)
        own_date = next((date.fromisoformat(day[:10]) for day in own if len(day) >= 10), None)
        version = fields.get("consent_version", "")[:_LONGEST_IDENTIFIER]
        return Referral(row.line, row.id, row.name, row.hospital_number, case, None, version, own_date)

    def _read_bare_case(self, **fields: str) -> Case:
        raw = {
            "checkpoint": fields.get("checkpoint"),
            "as_of": self._choices.as_of or fields.get("as_of", "")[:10],
            "dates": {name: fields[name] for name in MILESTONES if name in fields},
            MEDICATIONS_REVIEWED: fields.get(MEDICATIONS_REVIEWED),
        }
        return read_case(raw, self._protocol, self._today)

    def _read_entry(self, fact: Fact, cells: tuple[str, ...], results_date: str) -> Entry | None:
        columns = self._by_fact[fact]
        # To a laboratory a dash is a negative result as often as none, so there it is refused rather than skipped.
        given = {
            detail: cell
            for detail, cell in zip(columns, cells, strict=True)
            if cell and (cell not in DASHES or (detail, fact.type) == ("value", "positive_negative"))
        }
        day = given.pop("date", "") or results_date
        try:
            entry = self._undated_entry(fact, **given)
            return replace(entry, date=self._day(day)) if entry and day else entry
        except InputError as error:
            detail = str(error.place[0]) if error.place else "value"
            error.place = ((columns.get(detail) or columns.get("value") or next(iter(columns.values()))).heading,)
            raise


def _entry_of(fact: Fact, given: dict[str, str], columns: dict[str, Column]) -> Entry | None:
    if fact.type == "score":
        items = {side: re.split(r" ?[,;、，；+\n] ?", given[side]) for side in ("present", "absent") if side in given}
        return read_entry(fact, given | {side: list(filter(None, listed)) for side, listed in items.items()})
    if not (value := given.get("value")):
        return None
    unit = columns["value"].unit
    if not fact.is_result:
        return read_entry(fact, given | {"value": f"{value} {unit}" if unit and value[-1].isdigit() else value})
    limits = read_limits(given.pop("low", ""), given.pop("high", ""), given.pop("range", ""))
    entry = read_entry(fact, {"unit": unit, **given, "low": limits.low, "high": limits.high})
    if entry:
        of_limits = (
            column.unit for detail, column in columns.items() if detail != "value" and (entry.low or entry.high)
        )
        check_same_unit(fact, entry, (unit, *limits.units, *of_limits))
    return entry


def content_digest(row: Referral) -> str:
    """The same for the same row however it is spelled. Name and hospital number stay out, so they can be erased."""
    assert row.case
    raw = {key: value for key, value in row.case.as_raw().items() if key in ("dates", "facts")}
    facts = sorted(str(item) for part in raw.values() if isinstance(part, dict) for item in part.items())
    return sha256(str((row.id, facts)).encode()).hexdigest()
