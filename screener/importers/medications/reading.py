"""The way in. `read_list` reads a file or pasted text as far as it can be read, and says whose list it is."""

import re
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.cases.prescribing.order_lists import MOST_LINES, SkippedLine, read_orders
from criteria.cases.prescribing.orders import LONGEST_ORDER
from criteria.catalog.catalog import Catalog
from screener.base.progress import Progress, counted, unwatched
from screener.importers.choices import Choices
from screener.importers.labs.headings import IDENTITY_TARGETS, holds_results, target_of
from screener.importers.labs.surroundings import labelled_values
from screener.importers.medications.headings import (
    count_medication_headings,
    identity_of,
    match_medication_columns,
    targets_among,
)
from screener.importers.medications.lines import LineDoubt, ListLine
from screener.importers.medications.sections import under_subheadings, with_subheadings_apart
from screener.importers.medications.table import MedicationTable
from screener.importers.patients import Patient, one_patient, several_patients
from screener.importers.source import Source
from screener.importers.tables.columns import DateColumn, FileColumn, check_columns, identifier
from screener.importers.tables.grid import (
    HEAD_ROWS,
    FoundTable,
    Grid,
    GridLine,
    find_table,
    numbered_heading,
    read_delimited,
)

MAX_LIST_BYTES = 5 * 1024 * 1024
MOST_COLUMNS = 200
_OF_TABLES = (".csv", ".tsv", ".tab")


@dataclass
class ListContents:
    """After an `error` there are no lines, but any sheets and columns are listed for the user to explain."""

    source: Source
    choices: Choices
    lines: list[ListLine] = field(default_factory=list)
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    columns: list[FileColumn] = field(default_factory=list)
    patient: Patient = field(default_factory=Patient)
    loose_text: list[str] = field(default_factory=list)  # Text in which a patient may be named without a label.
    notes: list[str] = field(default_factory=list)
    whose: str = ""  # The patient that it names, if nothing on record shows that this is the candidate.
    error: InputError | None = None


def read_list(
    source: Source, catalog: Catalog, choices: Choices, today: date, progress: Progress = unwatched
) -> ListContents:
    reading = ListContents(source, choices)
    try:
        if len(source.data) > MAX_LIST_BYTES:
            raise InputError(tr("A list of medications can be at most 5 MB."), tr("Export one patient at a time."))
        if table := _table(reading, catalog, progress):
            _read_table(reading, table, catalog, today, progress)
        else:
            _read_text(reading, catalog, today)
        reading.lines = list(under_subheadings(reading.lines, catalog))
    except InputError as error:
        reading.error, reading.lines = error, []
    return reading


def _table(reading: ListContents, catalog: Catalog, progress: Progress) -> FoundTable | None:
    """None for text with one order a line. Commas do not make it a table, unless a line holds headings."""
    source = reading.source
    if source.format == "workbook":
        return _found_in(_sheet(reading, progress), catalog)
    if source.format != "delimited":
        cause = tr("Medications are not read from a PDF, FHIR or HL7.")
        raise InputError(cause, tr("Paste the list, or export it as a spreadsheet."))
    is_named_a_table = Path(source.name).suffix.lower() in _OF_TABLES
    try:
        grid = read_delimited(source.text, count_medication_headings)
    except InputError:
        if is_named_a_table or "\t" in source.text:
            raise
        return None  # Prose need not close its quotation marks.
    heads = (line.cells for line in grid.lines[:HEAD_ROWS] if len(line.cells) <= MOST_COLUMNS)
    has_headings = any(_are_headings(cells, catalog) and len(targets_among(cells)) > 1 for cells in heads)
    in_cells = grid.separator == "\t" and 2 * sum(len(line.cells) > 2 for line in grid.lines) > len(grid.lines)
    return _found_in(grid, catalog) if is_named_a_table or has_headings or in_cells else None


def _sheet(reading: ListContents, progress: Progress) -> Grid:
    from screener.importers.tables.workbook import read_workbook  # openpyxl is slow to load.

    grid, heads, reading.notes = read_workbook(
        reading.source.data, reading.choices.sheet, count_medication_headings, progress
    )
    reading.sheet, reading.sheets = grid.sheet, list(heads)
    if others := [name for name in heads if name != grid.sheet]:
        note = tr("Read the sheet “{sheet}”. Not read: {others}.", sheet=grid.sheet, others=", ".join(others[:20]))
        reading.notes.append(note)
    return grid


def _are_headings(cells: list[str], catalog: Catalog) -> bool:
    """The order "prednisone 5 mg, PRN, ongoing" has two known headings too, and would be lost if it were taken so."""
    targets = targets_among(cells)
    if targets & {"drug", "order"}:
        return True
    is_an_order = any(cell[:1].isdigit() or catalog.drugs.classes_hinted_by(cell) for cell in cells)
    return bool(targets - {*IDENTITY_TARGETS, "as_needed", "ongoing"}) and not is_an_order


def _found_in(grid: Grid, catalog: Catalog) -> FoundTable:
    if any(len(line.cells) > MOST_COLUMNS and any(line.cells[MOST_COLUMNS:]) for line in grid.lines):
        cause = tr("There are more than {count} columns.", count=MOST_COLUMNS)
        raise InputError(cause, tr("Copy the columns that you need into a new file."))
    _require_short(grid.lines)
    table = find_table(grid, count_medication_headings)
    if _are_headings(table.headings, catalog):
        return table
    # The first row may be a drug as well as headings that are not known, so it must be shown.
    headings = list(map(numbered_heading, range(max(len(line.cells) for line in grid.lines))))
    return FoundTable(replace(grid, separator=""), [], headings, grid.lines, has_headings=False)


def _require_short(lines: list[GridLine]) -> None:
    for line in lines:
        if max(map(len, line.cells)) > LONGEST_ORDER:
            cause = tr("It has more than {count:,} characters in one place.", count=LONGEST_ORDER)
            raise InputError(cause, tr("Give each drug a line of its own."), line=line.number)


def _read_table(reading: ListContents, table: FoundTable, catalog: Catalog, today: date, progress: Progress) -> None:
    if any(holds_results(map(target_of, cells)) for cells in (table.headings, table.lines[0].cells)):
        raise InputError(tr("This is a table of lab results."), tr("Choose “Import results…” in the candidate's menu."))
    if len(table.lines) > MOST_LINES:
        cause = tr("There are more than {count} rows of medications.", count=MOST_LINES)
        raise InputError(cause, tr("Export one patient at a time, and take a longer list in parts."))
    columns = match_medication_columns(table, catalog, reading.choices)
    outside = [*table.above, *(line for line in table.lines if _is_outside(line))]
    reading.patient = _patient(table, columns, outside, reading.choices, today)
    unread = (cell for each in columns if each.may_matter for cell in table.column(each.place))
    reading.loose_text = [*(" ".join(line.cells) for line in outside), *filter(None, dict.fromkeys(unread))]
    reading.columns = columns
    check_columns(columns)
    if not any(column.target in ("drug", "order") for column in columns):
        raise InputError(tr("It is not clear which column holds the drugs."), tr("Select it below, and say so."))
    label = reading.source.label if Path(reading.source.name).suffix else ""
    reader = MedicationTable(table, columns, catalog, reading.choices, today, label)
    reading.lines = [_of_the_patient(line, catalog) or _above(line, catalog) for line in table.above] + [
        _of_the_patient(line, catalog) or reader.read(line)
        for line in counted(table.lines, tr("Reading the list"), progress)
    ]
    reading.notes += reader.notes
    if ignored := [quoted(each.name) for each in columns if not each.target]:
        reading.notes.append(tr("Ignored columns: {names}.", names=", ".join(ignored[:20])))


def _read_text(reading: ListContents, catalog: Catalog, today: date) -> None:
    items = read_orders(with_subheadings_apart(reading.source.text), catalog, today)
    if not items:
        raise InputError(tr("There is nothing in it."), tr("Paste one order a line."))
    lines = [GridLine(number, [item.text]) for number, item in enumerate(items, 1)]
    _require_short(lines)
    reading.patient = _patient(FoundTable(Grid(lines), lines, [], [], False), [], lines, reading.choices, today)
    reading.loose_text = [item.text for item in items]
    reading.lines = [
        _of_the_patient(line, catalog)
        or ListLine(line.number, item.text, is_heading=isinstance(item, SkippedLine) and item.is_heading)
        for line, item in zip(lines, items, strict=True)
    ]


def _identities(line: GridLine) -> list[tuple[str, str]]:
    """The details of the patient, if the line begins with a label. A drug's row may give "Patient" as its source."""
    first = next(filter(None, line.cells), "")
    if not (target_of(first) or any(labelled_values([GridLine(0, [first])])) or first[-1:] in ":："):
        return []
    return [pair for pair in labelled_values([line]) if pair[0] in IDENTITY_TARGETS]


def _is_outside(line: GridLine) -> bool:
    """Whether a line among the rows is a subheading or a footer. Lists printed one after another each have a head."""
    return sum(map(bool, line.cells)) == 1 or bool(_identities(line))


def _of_the_patient(line: GridLine, catalog: Catalog) -> ListLine | None:
    """A line that names the patient is left out, since a name in the list could never be erased."""
    if not _identities(line):
        return None
    text = " ".join(filter(None, line.cells))
    if catalog.drugs.classes_hinted_by(text):
        return ListLine(line.number, text, doubts=(LineDoubt(tr("Take the patient's details out of it.")),))
    return ListLine(line.number, text, is_left_out=True, why_left_out=tr("It is about the patient."))


def _above(line: GridLine, catalog: Catalog) -> ListLine:
    """A title is shown too, since it may be "Discontinued medications" or name a drug."""
    text = " ".join(filter(None, line.cells))
    if catalog.drugs.classes_hinted_by(text):
        return ListLine(line.number, text, doubts=(LineDoubt(tr("It stands above the table's headings.")),))
    return ListLine(line.number, text, is_heading=True)


def _patient(
    table: FoundTable, columns: list[FileColumn], outside: list[GridLine], choices: Choices, today: date
) -> Patient:
    """Each column is checked by itself first, because one row may give two numbers, or a name in two parts."""
    rows = [line for line in table.lines if line not in outside and count_medication_headings(line.cells) < 3]
    said = [pair for line in outside for pair in _identities(line)]
    cells = [
        [(target, cell) for cell in dict.fromkeys(line(column.place) for line in rows) if cell]
        for column in columns
        if (target := identity_of(column))
    ]
    births = [text for each in (said, *cells) for target, text in each if target == "born"]
    birth_date = DateColumn("", births, table.grid, choices, today)

    def mention(target: str, text: str) -> Patient:
        if target == "born":
            return Patient(born=birth_date(text)[:10])
        if target == "sex":
            return Patient(sex=text)
        who = identifier(text)
        if target == "hospital_number":
            return Patient(numbers=(who,) if who else ())
        return Patient(name=who) if target == "name" else Patient(candidate=who)

    # A column headed "Patient" may hold codes such as A01 and A02, which as names would be alike.
    for each in cells:
        if len({digits for target, text in each if target == "name" and (digits := re.sub(r"\D", "", text))}) > 1:
            raise several_patients()
    of_columns = [one_patient(mention(*pair) for pair in each) for each in cells]
    numbers = tuple(number for each in of_columns for number in each.numbers)
    name = " ".join(dict.fromkeys(each.name for each in of_columns if each.name))
    # SDTM has a long and a short ID for a subject. The short one is the screening number.
    candidate = min((each.candidate for each in of_columns if each.candidate), key=len, default="")
    details = (Patient(born=each.born, sex=each.sex) for each in of_columns)
    return one_patient([Patient(numbers, name, candidate=candidate), *details, *(mention(*pair) for pair in said)])
