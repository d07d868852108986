"""Reads each row of a referral list as a case, and joins the rows that are visits of one candidate."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from hashlib import sha256

from criteria.base.date_text import read_date
from criteria.base.dates import PartialDate
from criteria.base.errors import InputError, quoted
from criteria.base.messages import data_text, in_sentence, tr, trn
from criteria.base.statuses import MEDICATIONS_REVIEWED
from criteria.base.text import folded
from criteria.cases.case import MAX_ENTRIES_OF_A_FACT, Case, read_case, with_entries
from criteria.cases.entries import Entry, read_entry
from criteria.catalog.facts import Fact
from criteria.language.nodes import BIRTH_DATE, SEX
from criteria.protocols.protocol import Protocol
from screener.base.progress import Progress, counted
from screener.importers.choices import Choices
from screener.importers.labs.doubts import ColumnDoubt, ListDoubts
from screener.importers.labs.values import (
    calls_of,
    check_same_unit,
    limits_for,
    missing_code_in,
    read_limits,
    read_result,
    unread_entry,
)
from screener.importers.names import HEADINGS, facts_used, name_key
from screener.importers.patients import Patient, compare_patients, hospital_number_key
from screener.importers.referrals.columns import IDENTIFIERS
from screener.importers.tables.columns import (
    DASHES,
    DateColumn,
    FileColumn,
    check_columns,
    identifier,
    notes_on_numbers,
    number_columns,
)
from screener.importers.tables.grid import FoundTable, GridLine

_MOST_COMPARED = 30
_SUMS = frozenset({"total", "totals", "grandtotal", "sum", "average", "mean", "合计", "总计", "平均"})
_ABOUT_MEDICATIONS = re.compile("medic(?!al)|meds|drug|药")
_LONGEST_IDENTIFIER = 200
_LIMITS = ("low", "high", "range")
_COMMENT_ENDINGS = tuple(map(name_key, HEADINGS["comment"].split("|")))


@dataclass(frozen=True, slots=True)
class Referral:
    """One row of the list. It has either a case or the error that kept it from being read."""

    line: int
    id: str  # The list's own ID for the row. It may be empty.
    name: str
    hospital_number: str
    case: Case | None = None
    error: InputError | None = None
    consent_version: str = ""
    own_date: date | None = None  # The day that the row describes, if it gives one.
    notes: tuple[str, ...] = ()  # These are about values that were not taken as they stand.
    held_by: tuple[FileColumn, ...] = ()  # The user must explain these columns before some of its results are taken.

    @property
    def label(self) -> str:
        return self.id or self.hospital_number or self.name or tr("line {number}", number=self.line)

    @property
    def patient(self) -> Patient:
        entries = self.case.entries if self.case else {}
        born, sex = (entries[key][0].text if key in entries else "" for key in (BIRTH_DATE, SEX))
        return Patient((self.hospital_number,), self.name, born[:10], sex)


def content_digest(row: Referral) -> str:
    """A hash by which a row is known again in a later list, however its values are spelled.

    It is stored, so it must never change. The name and the hospital number are left out so that they can be erased.
    """
    assert row.case
    raw = {key: value for key, value in row.case.as_raw().items() if key in ("dates", "facts")}
    facts = sorted(str(item) for part in raw.values() if isinstance(part, dict) for item in part.items())
    return sha256(str((row.id, facts)).encode()).hexdigest()


def oldest_first(entries: Iterable[Entry]) -> tuple[Entry, ...]:
    return tuple(sorted(entries, key=lambda entry: entry.date.minutes if entry.date else ()))


def read_referrals(
    table: FoundTable, columns: list[FileColumn], protocol: Protocol, choices: Choices, today: date, progress: Progress
) -> tuple[list[Referral], list[str]]:
    """Returns the candidates, and notes on the list as a whole."""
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
    is_by_visit = any(column.target == "repeat" for column in columns)
    return _with_repeats_merged(rows, is_by_visit=is_by_visit), [*reader.notes(), *notes]


class _RowReader:
    def __init__(
        self, table: FoundTable, columns: list[FileColumn], protocol: Protocol, choices: Choices, today: date
    ) -> None:
        self._table, self._protocol, self._choices, self._today = table, protocol, choices, today
        self._columns = {column.target: column for column in columns if column.target}
        self._doubts = ListDoubts(columns, protocol)
        self._medication_columns = [c for c in columns if not c.target and _ABOUT_MEDICATIONS.search(c.key)]
        self._doubts_a_review = False
        facts = facts_used(protocol)
        date_fields = (*protocol.pathway.milestones, "as_of", "results_date", MEDICATIONS_REVIEWED)
        self._by_fact: dict[Fact, dict[str, FileColumn]] = defaultdict(dict)
        self._spelling: dict[int, Callable[[str], str]] = {}
        numbers = {}
        for target, column in self._columns.items():
            key, _, detail = target.partition(" ")
            if fact := facts.get(key):
                self._by_fact[fact][detail or "value"] = column
            if target in date_fields or detail == "date" or (fact and fact.type == "date" and not detail):
                cells = table.column(column.place)
                self._spelling[column.place] = DateColumn(column.heading, cells, table.grid, choices, today)
            elif fact and detail in ("", "high", "low", "range") and (fact.is_result or fact.type == "number"):
                numbers[column.place] = table.column(column.place)
            elif target in IDENTIFIERS:
                self._spelling[column.place] = identifier
        self._numbers = number_columns(numbers, table.grid, choices)
        self._spelling |= self._numbers
        self._other_fields = [name for name in self._columns if name.split()[0] not in (*facts, *IDENTIFIERS)]
        # A long list repeats most of its values and dates, so each is read only once.
        self._entry, self._bare_case, self._day = cache(self._read_entry), cache(self._read_bare_case), cache(read_date)
        self._undated_entry = cache(lambda fact, **given: _entry_of(fact, given, self._by_fact[fact]))

    def notes(self) -> list[str]:
        notes = notes_on_numbers(self._table, self._numbers)
        if self._doubts_a_review:
            notes.append(tr("Medications are not read from a list, so a row that names some counts as not reviewed."))
        return notes

    def remark_in(self, line: GridLine) -> str:
        """The text of a line that is a footer, a subheading or a row of totals. For a candidate it is empty."""
        filled = [(place, cell) for place, cell in enumerate(line.cells) if cell]
        place, first = filled[0]
        if name_key(first) in _SUMS:
            return first
        if len(filled) > 1 or len(self._columns) == 1:
            return ""
        target = next((column.target for column in self._columns.values() if column.place == place), "")
        is_identifier = target in IDENTIFIERS and re.fullmatch(r"[\w-]*\d[\w-]*", first)
        return "" if is_identifier or (target and place) else first

    def read(self, line: GridLine) -> Referral:
        own_id, name, number = (self._raw(line, each)[:_LONGEST_IDENTIFIER] for each in IDENTIFIERS)
        try:
            self._table.check_width(line)
            own_id, name, number = (self._field(line, each)[:_LONGEST_IDENTIFIER] for each in IDENTIFIERS)
            return self._with_case(Referral(line.number, own_id, name, number), line)
        except InputError as error:
            error.line = line.number
            return Referral(line.number, own_id, name, number, error=error.with_traceback(None))

    def _raw(self, line: GridLine, target: str) -> str:
        return line(column.place) if (column := self._columns.get(target)) else ""

    def _field(self, line: GridLine, target: str) -> str:
        """The cell with its dates and numbers in standard form."""
        if not (column := self._columns.get(target)):
            return ""
        cell, spelling = line(column.place), self._spelling.get(column.place)
        try:
            return spelling(cell) if cell and spelling else cell
        except InputError as error:
            error.place = (column.heading,)
            raise

    def _with_case(self, row: Referral, line: GridLine) -> Referral:
        fields = {target: self._field(line, target) for target in self._other_fields if target != "repeat"}
        if (named := fields.get("protocol")) and folded(named) != folded(self._protocol.id):
            cause = tr("The row is for {other}, not {protocol}.", other=quoted(named), protocol=self._protocol.id)
            raise InputError(cause, tr("Keep one trial in a list."))
        if fields.get(MEDICATIONS_REVIEWED) and any(line(column.place) for column in self._medication_columns):
            fields[MEDICATIONS_REVIEWED], self._doubts_a_review = "", True
        results_date = fields.pop("results_date", "") or str(self._choices.results_date or "")
        entries: dict[str, tuple[Entry, ...]] = {}
        notes: list[tuple[Fact, str]] = []
        for fact, columns in self._by_fact.items():
            if "value" in columns and "99" in (value := line(columns["value"].place)):
                unit = self._raw(line, f"{fact.key} unit") or columns["value"].unit
                if note := missing_code_in(fact, value, unit):
                    notes.append((fact, note))
                    continue
            cells = tuple([self._field(line, column.target) for column in columns.values()])
            entry, note = self._entry(fact, cells, results_date if fact.is_result else "") if any(cells) else (None, "")
            if entry:
                entries[fact.key] = (entry,)
            if note:
                notes.append((fact, note))
        held = self._held(line, entries)
        for fact, column in held.items():
            notes.append((fact, tr("It is pending until you say what the column {name} is.", name=quoted(column.name))))
            day = entries[fact.key][0].date if fact.key in entries else None
            stand_in = unread_entry(fact, self._raw(line, fact.key) or column.name)
            entries[fact.key] = (replace(stand_in, date=day or (self._day(results_date) if results_date else None)),)
        case = with_entries(self._bare_case(**fields), row.label, entries)
        own = (fields.get("as_of", ""), fields.get(case.checkpoint, ""), results_date)
        own_date = next((date.fromisoformat(day[:10]) for day in own if len(day) >= 10), None)
        version = fields.get("consent_version", "")[:_LONGEST_IDENTIFIER]
        said = tuple(tr("{label}: {note}", label=data_text(fact.label), note=note) for fact, note in notes)
        held_by = tuple(held.values())
        return replace(row, case=case, consent_version=version, own_date=own_date, notes=said, held_by=held_by)

    def _held(self, line: GridLine, entries: dict[str, tuple[Entry, ...]]) -> dict[Fact, FileColumn]:
        """The facts whose meaning an unread column may change, each with the first such column."""
        held: dict[Fact, FileColumn] = {}
        for column in self._doubts.columns:
            for fact, doubt in self._doubts.facts_doubted(column, cell := line(column.place)).items():
                if fact.key in entries:
                    is_held = doubt.holds(entries[fact.key][0])
                else:
                    # The row has no such result, but the column may be that very test under an unknown name.
                    may_be_positive = fact.type == "positive_negative" and ColumnDoubt.NEGATIVES in doubt
                    is_held = may_be_positive and self._doubts.names(column, cell, fact)
                if is_held:
                    held.setdefault(fact, column)
        return held

    def _read_bare_case(self, /, **fields: str) -> Case:
        """A case with the row's dates and no facts. Its checkpoint may be given by the step's label."""
        pathway, checkpoint = self._protocol.pathway, fields.get("checkpoint", "")
        if folded(checkpoint) not in pathway.checkpoints:
            labelled = [step.name for step in pathway.steps if folded(step.written_label) == folded(checkpoint)]
            checkpoint = labelled[0] if len(labelled) == 1 else checkpoint
        raw = {
            "checkpoint": checkpoint or None,
            "as_of": self._choices.as_of or fields.get("as_of", "")[:10],
            "dates": {name: fields[name] for name in pathway.milestones if name in fields},
            MEDICATIONS_REVIEWED: fields.get(MEDICATIONS_REVIEWED),
        }
        return read_case(raw, self._protocol, self._today)

    def _read_entry(self, fact: Fact, cells: tuple[str, ...], results_date: str) -> tuple[Entry | None, str]:
        columns = self._by_fact[fact]
        # A dash usually means no value. But it can also mean negative, so for such a test it is passed on and refused.
        given = {
            detail: cell
            for detail, cell in zip(columns, cells, strict=True)
            if cell and (cell not in DASHES or (detail, fact.type) == ("value", "positive_negative"))
        }
        day = given.pop("date", "") or results_date
        try:
            entry, note = self._undated_entry(fact, **given)
            return replace(entry, date=self._day(day)) if entry and day else entry, note
        except InputError as error:
            detail = str(error.place[0]) if error.place else "value"
            error.place = ((columns.get(detail) or columns.get("value") or next(iter(columns.values()))).heading,)
            raise


def _entry_of(fact: Fact, given: dict[str, str], columns: dict[str, FileColumn]) -> tuple[Entry | None, str]:
    """Reads the cells of one fact, which `given` holds by detail. Returns the undated entry and any note."""
    if fact.type == "score":
        items = {side: re.split(r" ?[,;、，；+\n] ?", given[side]) for side in ("present", "absent") if side in given}
        return read_entry(fact, given | {side: list(filter(None, listed)) for side, listed in items.items()}), ""
    is_comment = "flag" in columns and name_key(columns["flag"].heading).endswith(_COMMENT_ENDINGS)
    said = [given["flag"]] if "flag" in given else []
    if not (value := given.get("value")):
        return (unread_entry(fact, said[0]) if said else None), ""
    unit = columns["value"].unit
    if not fact.is_result:
        return read_entry(fact, given | {"value": f"{value} {unit}" if unit and value[-1].isdigit() else value}), ""
    limits = limits_for(read_limits(given.get("low", ""), given.get("high", ""), given.get("range", "")))
    limits = limits._replace(units=(*limits.units, *(columns[each].unit for each in _LIMITS if each in given)))
    calls = calls_of(fact, [], said) if is_comment else calls_of(fact, said, [])
    entry, note = read_result(fact, value, given.get("unit", unit), limits, calls, said if is_comment else [])
    if entry is None:
        return None, ""
    check_same_unit(fact, entry, (unit,))
    return replace(entry, source=given.get("source", "")[:1000]), note


def _with_repeats_merged(rows: list[Referral], *, is_by_visit: bool) -> list[Referral]:
    """Joins the rows of a list that has one for each visit, as exports from the REDCap database do.

    If each were decided by itself, an early row could pass on a result that a later one has replaced. Rows with one ID
    are joined if a column names their visits, or if their results are of different days.
    """
    groups: dict[object, list[Referral]] = defaultdict(list)
    for row in rows:
        number = hospital_number_key(row.hospital_number)
        groups[folded(row.id) if row.id else (number or row.line,)].append(row)
    merged = []
    for group in groups.values():
        if len(group) > 1 and (is_by_visit or len(set(filter(None, map(_days_of_results, group)))) > 1):
            merged.append(_as_one(group))
        elif len(group) > 1:
            note = trn(
                "The list has {count} row for this candidate, and it is read by itself.",
                "The list has {count} rows for this candidate, and each is read by itself.",
                len(group),
            )
            merged += [replace(row, notes=(*row.notes, note)) for row in group]
        else:
            merged += group
    return sorted(merged, key=lambda row: row.line)


def _days_of_results(row: Referral) -> frozenset[PartialDate]:
    entries = (entry for each in (row.case.entries.values() if row.case else ()) for entry in each)
    return frozenset(entry.date for entry in entries if entry.date and entry.fact.is_result)


def _as_one(rows: list[Referral]) -> Referral:
    first = rows[0]
    try:
        if len(rows) > MAX_ENTRIES_OF_A_FACT:
            raise InputError(tr("There are more than 2,000 repeats."), tr("Leave out the oldest."), line=first.line)
        if error := next((row.error for row in rows if row.error), None):
            raise error
        _check_same_patient(rows)
        case = _case_of(rows)
    except InputError as error:
        error.line = error.line or first.line
        return replace(first, case=None, error=error.with_traceback(None))
    return replace(
        first,
        name=max((row.name for row in rows), key=len),
        hospital_number=max(row.hospital_number for row in rows),
        case=case,
        consent_version=max(row.consent_version for row in rows),
        own_date=next((row.own_date for row in rows if row.own_date), None),
        notes=tuple(dict.fromkeys(note for row in rows for note in row.notes)),
        held_by=tuple(dict.fromkeys(column for row in rows for column in row.held_by)),
    )


def _check_same_patient(rows: list[Referral]) -> None:
    seen: list[Referral] = []
    for row in {row.patient: row for row in rows}.values():
        for other in seen[:_MOST_COMPARED]:
            if differ := compare_patients(other.patient, row.patient).differ:
                cause = tr("Line {number} has the same ID, but another {detail}.", number=other.line, detail=differ[0])
                raise InputError(cause, tr("Give each candidate an ID of their own."), line=row.line)
        seen.append(row)


def _case_of(rows: list[Referral]) -> Case:
    cases = [(row, row.case) for row in rows if row.case]
    dates: dict[str, PartialDate] = {}
    entries: dict[str, dict[str, Entry]] = defaultdict(dict)
    # A doubt about one result holds back every result of that test, because the doubtful one may be the latest.
    held = {key for row, case in cases if row.held_by for key, (entry,) in case.entries.items() if entry.is_pending}
    for row, case in cases:
        for name, day in case.dates.items():
            if dates.setdefault(name, day) != day:
                label = case.protocol.pathway.label(name)
                cause = tr("The candidate's rows give two dates for {step}.", step=in_sentence(label))
                raise InputError(cause, tr("Keep the right one."), line=row.line)
        for key, (entry,) in case.entries.items():
            if key not in held or entry.is_pending:
                entries[key][str(entry.as_raw())] = entry
    # The candidate is assessed as of the row that dates the checkpoint, or else the latest row.
    leading = max((case for _, case in cases), key=lambda case: (case.checkpoint in case.dates, case.as_of))
    in_order = {key: oldest_first(each.values()) for key, each in entries.items()}
    return with_entries(replace(leading, dates=dates), leading.id, in_order)
