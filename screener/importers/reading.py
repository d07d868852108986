"""The way in. `read_source` reads any file that can be imported, as far as it can be read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.cases.case import Case, read_case, with_entries
from criteria.cases.entries import Entry, read_entry
from criteria.language.nodes import BIRTH_DATE, SEX
from criteria.protocols.protocol import Protocol
from screener.base.progress import Progress, unwatched
from screener.importers.choices import Choices, OfMedications, TableKind, Topic, Undecided
from screener.importers.labs.fhir import read_fhir
from screener.importers.labs.headings import count_result_headings, heads_results, holds_results, target_of
from screener.importers.labs.hl7 import read_hl7
from screener.importers.labs.report import LabReport
from screener.importers.labs.results import ImportedResult, read_results
from screener.importers.labs.table import match_result_columns, read_lab_table
from screener.importers.names import fact_names
from screener.importers.patients import Patient, one_patient
from screener.importers.referrals.columns import (
    count_list_headings,
    match_list_columns,
    with_merged_headings,
    with_units_in_headings,
)
from screener.importers.referrals.rows import Referral, oldest_first, read_referrals
from screener.importers.source import Source
from screener.importers.tables.columns import FileColumn, UnreadColumn
from screener.importers.tables.grid import HEAD_ROWS, FoundTable, find_table, read_delimited


@dataclass
class FileContents:
    """What was read. After an `error` there are no rows or results, but any sheets and columns are still listed, so
    that the user can correct how they are matched.
    """

    source: Source
    protocol: Protocol
    choices: Choices
    kind: TableKind = "results"
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    columns: list[FileColumn] = field(default_factory=list)
    has_headings: bool = True
    rows: list[Referral] = field(default_factory=list)
    patient: Patient = field(default_factory=Patient)
    results: list[ImportedResult] = field(default_factory=list)
    loose_text: list[str] = field(default_factory=list)  # Text in which a patient may be named without a label.
    notes: list[str] = field(default_factory=list)
    hidden: list[str] = field(default_factory=list)  # Those of the notes that say what a workbook hides.
    error: InputError | None = None

    @property
    def undecided(self) -> dict[Topic, Undecided]:
        """The first example of each thing that the user must settle."""
        errors = [self.error, *(row.error for row in self.rows), *(result.error for result in self.results)]
        return {error.topic: error for error in reversed(errors) if isinstance(error, Undecided)}

    @property
    def has_undated_results(self) -> bool:
        entries = (entry for row in self.rows if row.case for each in row.case.entries.values() for entry in each)
        unread = (each.reported for each in self.results if each.error)
        in_report = any(each.value and not (each.error or each.collected) for each in unread)
        return in_report or any(each.fact.is_result and not each.date for each in entries)

    @property
    def columns_in_doubt(self) -> list[FileColumn]:
        """The unread columns that hold some results back until the user says what they are."""
        holders: list[Referral | ImportedResult] = [*self.rows, *self.results]
        return sorted({column for each in holders for column in each.held_by}, key=lambda column: column.place)

    @property
    def open_question(self) -> InputError | None:
        """What must be answered before anything is imported. A list can be imported with columns in doubt."""
        if self.kind == "results" and (columns := self.columns_in_doubt):
            return UnreadColumn(columns[0])
        return next(iter(self.undecided.values()), None)

    @property
    def unconfirmed(self) -> list[str]:
        """The keys of the facts that the file would give, if the user answered yes to their questions."""
        keys = [*(column.unconfirmed for column in self.columns), *(each.match.unconfirmed for each in self.results)]
        return [key for key in dict.fromkeys(keys) if key]


def read_source(
    source: Source, protocol: Protocol, choices: Choices, today: date, progress: Progress = unwatched
) -> FileContents:
    reading = FileContents(source, protocol, choices, choices.kind or "results")
    try:
        if source.format == "fhir":
            _take_report(reading, read_fhir(source.text, progress), today, progress)
        elif source.format == "hl7":
            _take_report(reading, read_hl7(source.text, progress), today, progress)
        elif source.format == "pdf":
            _read_pdf(reading, today, progress)
        else:
            _read_table(reading, _table(reading, progress), today, progress)
    except InputError as error:
        reading.error = error
    if names := [quoted(each.name) for each in reading.columns if each.is_hidden]:
        reading.hidden.append(tr("Hidden columns were left out: {names}.", names=", ".join(names)))
        reading.notes.append(reading.hidden[-1])
    for each in filter(None, [reading.error, *(row.error for row in reading.rows)]):
        each.file = source.name
    return reading


def _read_pdf(reading: FileContents, today: date, progress: Progress) -> None:
    """A PDF is only ever read as a laboratory's report."""
    from screener.importers.pdf.sheet import read_pdf  # PDFium takes longer to load than a CSV takes to check.

    reading.kind = "results"
    sheets, notes = read_pdf(reading.source.data, progress)
    reading.notes += notes
    choices, reports = replace(reading.choices, kind="results"), []
    for sheet in sheets:
        with sheet.errors_by_page():
            table = find_table(sheet.grid, count_result_headings)
            columns = match_result_columns(table, choices)
            # A match made by hand goes by the heading, and so holds for every report that has it.
            listed = {each.key for each in reading.columns}
            reading.columns += [each for each in columns if each.key not in listed]
            reading.has_headings = table.has_headings
            report = read_lab_table(table, columns, choices, today, progress)
        reports.append(sheet.located(report, table))
    _take_report(reading, _as_one(reports), today, progress)
    reading.results = [each for each in reading.results if not _is_prose(each)]


def _is_prose(result: ImportedResult) -> bool:
    """A page has many subheadings, comments and signatures. They would crowd the list of tests that were not taken."""
    reported = result.reported
    has_figure = any(word[0].isdigit() for word in reported.name.split())
    return result.match.is_foreign and not (reported.value or reported.unit or has_figure)


def _as_one(reports: Sequence[LabReport]) -> LabReport:
    return LabReport(
        one_patient(each.patient for each in reports),
        [result for each in reports for result in each.results],
        list(dict.fromkeys(note for each in reports for note in each.notes)),
        [remark for each in reports for remark in each.remarks],
        [text for each in reports for text in each.loose_text],
    )


def _table(reading: FileContents, progress: Progress) -> FoundTable:
    def recognize(cells: Sequence[str]) -> int:
        return max(count_list_headings(reading.protocol, cells), count_result_headings(cells))

    source = reading.source
    if source.format == "delimited":
        return find_table(read_delimited(source.text, recognize), recognize)
    from screener.importers.tables.workbook import (
        read_workbook,  # openpyxl takes longer to load than a CSV takes to check.
    )

    grid, heads, reading.hidden = read_workbook(source.data, reading.choices.sheet, recognize, progress)
    reading.sheets = list(heads)
    reading.notes += reading.hidden
    of_results = [name for name in heads if any(heads_results(line.cells) for line in heads[name])]
    if len(of_results) > 1 and not reading.choices.sheet:
        # If one sheet were picked silently, a negative on it could decide despite a positive on another.
        cause = tr("Several sheets hold results: {names}.", names=", ".join(map(quoted, of_results[:20])))
        raise InputError(cause, tr("Choose a sheet, and import each in turn."))
    reading.sheet = grid.sheet
    if others := [name for name in reading.sheets if name != grid.sheet]:
        note = tr("Read the sheet “{sheet}”. Not read: {others}.", sheet=grid.sheet, others=", ".join(others))
        reading.notes.append(note)
    return find_table(grid, recognize)


def _read_table(reading: FileContents, table: FoundTable, today: date, progress: Progress) -> None:
    protocol, choices = reading.protocol, reading.choices
    _refuse_medications(table, protocol)
    table = with_merged_headings(table, protocol)
    reading.has_headings = table.has_headings
    reading.columns = match_result_columns(table, choices)
    reading.kind = choices.kind or ("results" if _is_of_results(table, reading.columns, protocol) else "candidates")
    if reading.kind == "results":
        _take_report(reading, read_lab_table(table, reading.columns, choices, today, progress), today, progress)
        return
    table = with_units_in_headings(table, protocol)
    reading.columns = match_list_columns(table, protocol, choices)
    reading.rows, notes = read_referrals(table, reading.columns, protocol, choices, today, progress)
    reading.notes += notes


def _refuse_medications(table: FoundTable, protocol: Protocol) -> None:
    """Each drug would become a candidate, or a test. A referral list may have a column or two about drugs as well."""
    from screener.importers.medications.headings import heads_medications, other_headings  # Only tables need it.

    for cells in (table.headings, *(line.cells for line in table.grid.lines[:HEAD_ROWS])):
        if heads_medications(cells) and not holds_results(map(target_of, cells)):
            others = other_headings(cells)
            if count_list_headings(protocol, others) < 2 and not any(map(fact_names(protocol).find, others)):
                cause = tr("This is a table of medications.")
                fix = tr("Open the candidate in the window, and choose “Paste or import a list…” under Medications.")
                raise OfMedications(cause, fix)


def _is_of_results(table: FoundTable, columns: list[FileColumn], protocol: Protocol) -> bool:
    """A table counts as one of results even if its test column is not recognized, when most headings suggest so."""
    targets = {column.target for column in columns} - {""}
    is_mostly = len(targets) > count_list_headings(protocol, table.headings)
    return holds_results(targets) or (is_mostly and bool(targets & {"value", "test", "unit"}))


def _take_report(reading: FileContents, report: LabReport, today: date, progress: Progress) -> None:
    reading.kind = "results"
    if not report.results:
        raise InputError(tr("There are no results in it."), tr("Check what was exported."))
    reading.results = read_results(report, reading.protocol, reading.choices, today, progress)
    reading.patient = report.patient
    cells = (cell for each in report.results for _, cell in each.unread_cells)
    reading.loose_text = list(dict.fromkeys((*report.loose_text, *cells)))
    reading.notes += report.notes


def case_of_results(reading: FileContents, today: date) -> Case:
    """A case with nothing but what a laboratory's file says about its patient."""
    facts, patient = reading.protocol.catalog.facts, reading.patient
    found: list[Entry | None] = [each.entry for each in reading.results if not each.is_cancelled]
    found.append(read_entry(facts[BIRTH_DATE], patient.born))
    if patient.sex.lower() in facts[SEX].spellings:
        found.append(read_entry(facts[SEX], patient.sex))
    entries: dict[str, list[Entry]] = {}
    for entry in oldest_first(filter(None, found)):
        entries.setdefault(entry.fact.key, []).append(entry)
    bare = read_case({"as_of": reading.choices.as_of}, reading.protocol, today)
    return with_entries(bare, Path(reading.source.name).name, {key: tuple(each) for key, each in entries.items()})
