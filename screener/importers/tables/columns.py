"""A table's columns and what each was matched to, as the preview shows them."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property

from criteria.base.date_text import DateOrder, read_date
from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.text import NO_ANSWER, PENDING, folded, tidied
from screener.importers.choices import Choices, DecimalMark, Undecided
from screener.importers.names import name_key
from screener.importers.tables.grid import DateCell, Grid, NumberCell


@dataclass(frozen=True)
class FileColumn:
    place: int
    heading: str
    key: str  # under which Choices holds a correction
    target: str = ""  # empty if it is ignored
    unit: str = ""  # from its heading
    sample: str = ""
    why_ignored: str = ""
    fault: str = ""  # keeps the file from being read until the column is matched otherwise
    unconfirmed: str = ""  # the key of the fact that it would be, if that fact's question were answered yes
    is_hidden: bool = False  # in its workbook, and so left out
    varies: bool = False  # Its cells differ, so in a table of results it may be what tells two patients apart.
    is_dismissed: bool = False  # The user has said to ignore it, or it is known to say nothing of a result.

    @property
    def may_matter(self) -> bool:
        return not (self.target or self.is_dismissed or self.unconfirmed)

    @property
    def name(self) -> str:
        return self.heading[:200] or tr("Column {number}", number=self.place + 1)


class UnreadColumn(InputError):
    """A column that is not read may change what results mean, so the user must say what it is."""

    def __init__(self, column: FileColumn) -> None:
        cause = tr(
            "The column {name}, with values such as {value}, may change what the results mean.",
            name=quoted(column.name),
            value=quoted(column.sample),
        )
        super().__init__(cause, tr("Say what it holds, or that it can be ignored."))
        self.column = column


def without_doubles(columns: Sequence[FileColumn], repeatable: Collection[str] = ()) -> list[FileColumn]:
    """Which of two columns for one thing is right is not for us to guess."""
    first: dict[str, FileColumn] = {}
    checked = []
    for column in columns:
        is_single = column.target and column.target not in repeatable
        other = first.setdefault(column.target, column) if is_single else column
        fault = tr("It holds the same as {other}. Ignore or rename one of the two.", other=quoted(other.heading))
        checked.append(column if other is column else replace(column, fault=fault))
    return checked


def without_hidden(columns: Sequence[FileColumn], hidden: Collection[int], chosen: Collection[int]) -> list[FileColumn]:
    """What a workbook does not show is not read, unless the user matches it by hand."""
    shown = {column.target for column in columns if column.place not in hidden}
    return [
        replace(
            column,
            target="",
            fault="",
            unconfirmed="",
            why_ignored=tr("Hidden in the workbook."),
            is_hidden=True,
            is_dismissed=column.is_dismissed or bool(column.target and column.target in shown - {"flag", "comment"}),
        )
        if column.place in hidden and column.place not in chosen
        else column
        for column in columns
    ]


def check_columns(columns: Sequence[FileColumn]) -> None:
    for column in columns:
        if column.fault:
            raise InputError(column.fault, place=(column.heading,))


def column_keys(headings: Sequence[str]) -> list[str]:
    """Columns of one heading, or of none, are told apart by their place."""
    keys = [name_key(heading) for heading in headings]
    return [key if key and key not in keys[:place] else f"{key}@{place + 1}" for place, key in enumerate(keys)]


DASHES = frozenset({"-", "--", "---", "—", "——", "/", "."})
LIKE_A_DATE = re.compile(
    r"(?<![\d.])(?:\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?([-/.])\d\d?\1\d\d"
    r"|(?:\d\d?[- ]?)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[-. ]{0,2}(?:\d\d?,? )?\d\d)",
    re.IGNORECASE,
)

_NOBODY = NO_ANSWER - {"u", "na"}  # Na is a name.
_YEAR_LAST = re.compile(r"(\d\d?)[-/. ](\d\d?)[-/. ](\d{4}|\d\d)(?!\d)")
_SHORT_YEAR = re.compile(r"(\d\d?[-/. ](?:\d\d?|[a-z]{3,9})[-/. ])(\d\d)(?![\d:])")
_ORDER_IN_HEADING: dict[str, DateOrder] = {"dm": "day_first", "md": "month_first"}
_HEADING_PATTERN = re.compile(r"\b([dm])\1?[-/.]([dm])\2?[-/.]y{2,4}\b")
_SERIAL = re.compile(r"[1-6]\d{4}(?:\.\d+)?")

_NUMBER = re.compile(r"\d[\d.,]*\d")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_PROOFS: dict[DecimalMark, re.Pattern[str]] = {
    "comma": re.compile(r"\d+,\d+|\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,}"),
    "point": re.compile(r"\d+\.\d+|\d{1,3}(?:,\d{3})+\.\d+|\d{1,3}(?:,\d{3}){2,}"),
}


class DateColumn:
    def __init__(self, heading: str, cells: Iterable[str], grid: Grid, choices: Choices, today: date) -> None:
        self._chosen, self._today, self._epoch = choices.date_order, today, grid.epoch
        self._read: dict[str, str] = {}
        distinct = set(cells)
        typed = (_YEAR_LAST.match(folded(cell)) for cell in distinct if not isinstance(cell, DateCell))
        pairs = {(int(found[1]), int(found[2])) for found in typed if found}
        self._proven: set[DateOrder] = {"day_first" for one, other in pairs if other <= 12 < one <= 31}
        self._proven |= {"month_first" for one, other in pairs if one <= 12 < other <= 31}
        # A spreadsheet set to the other order turns 03/04 into a date, swapped, and leaves 16/03 as text.
        own_days = [int(cell[8:10]) for cell in distinct if isinstance(cell, DateCell) and len(cell) >= 10]
        self._may_be_swapped = bool(self._proven and own_days) and max(own_days) <= 12
        if (said := _HEADING_PATTERN.search(folded(heading))) and said[1] != said[2]:
            self._proven.add(_ORDER_IN_HEADING[said[1] + said[2]])

    def __call__(self, cell: str) -> str:
        """The date in ISO order; nothing for no answer; and `pending` as it is."""
        if (text := self._read.get(cell)) is None:
            text = self._read[cell] = self._iso(cell)
        return text

    def _iso(self, cell: str) -> str:
        plain = folded(cell)
        if plain in NO_ANSWER or plain in DASHES:
            return ""
        if plain in PENDING:
            return "pending"
        if isinstance(cell, DateCell) and self._may_be_swapped and cell[5:7] != cell[8:10]:
            cause = tr("The spreadsheet may have swapped day and month in {text}.", text=quoted(cell))
            raise InputError(cause, tr("Other dates in this column are text. Retype them all like 2026-04-03."))
        if _SERIAL.fullmatch(plain):
            return self._of_serial(cell)
        if short := _SHORT_YEAR.match(plain):
            plain = short[1] + self._full_year(cell, int(short[2])) + plain[short.end() :]
        found = _YEAR_LAST.match(plain)
        is_either = found and int(found[1]) != int(found[2]) and max(int(found[1]), int(found[2])) <= 12
        return read_date(plain if short else cell, order=self._order(plain) if is_either else None).iso()

    def _of_serial(self, cell: str) -> str:
        if not isinstance(cell, NumberCell):
            cause = tr("{text} looks like a spreadsheet's number for a date.", text=quoted(cell))
            raise InputError(cause, tr("Format the column as dates, and save the file again."))
        days, minutes = divmod(round(float(cell) * 1440), 1440)
        clock = f" {minutes // 60:02}:{minutes % 60:02}" if minutes else ""
        return (self._epoch + timedelta(days=days)).isoformat() + clock

    def _full_year(self, cell: str, year: int) -> str:
        if not self._chosen:
            cause = tr("{text} does not say which part is the year.", text=quoted(cell))
            raise Undecided("date_order", cause, tr("If the year is last, say whether the day or the month is first."))
        latest = self._today.year + 1
        return str(latest - (latest - year) % 100)

    def _order(self, text: str) -> DateOrder:
        orders = self._proven | ({self._chosen} if self._chosen else set())
        if len(orders) == 1:
            return next(iter(orders))
        cause = ""
        try:
            read_date(text)
        except InputError as both_readings:
            cause = both_readings.cause
        if len(self._proven) > 1:
            raise InputError(cause, tr("This column has dates in both orders. Write them like 2026-04-03."))
        fix = tr("Other dates in this column contradict the order that was chosen.")
        raise Undecided("date_order", cause, fix if orders else tr("Say whether the day or the month is first."))


class NumberColumn:
    """Settles 6,500 and, in a file that has decimal commas, 6.500. Any other number can be read only one way."""

    def __init__(self, cells: Iterable[str], choices: Choices) -> None:
        self._cells = {cell for cell in cells if not isinstance(cell, NumberCell)}
        self._chosen = choices.decimal_mark
        self._read: dict[str, str] = {}
        self.file_has_commas = False
        self.settled = ""  # says how the first such number was read, so that it is never silent

    @cached_property
    def proven(self) -> set[DecimalMark]:
        numbers = {number for cell in self._cells for number in _NUMBER.findall(tidied(cell[:200]))}
        telling = [number for number in numbers if not _EITHER_WAY.fullmatch(number)]
        return {mark for mark, proof in _PROOFS.items() if any(map(proof.fullmatch, telling))}

    def __call__(self, cell: str) -> str:
        if isinstance(cell, NumberCell):
            return cell
        if (text := self._read.get(cell)) is None:
            text = self._read[cell] = _NUMBER.sub(lambda found: self._plain(found[0]), tidied(cell))
        return text

    def _plain(self, number: str) -> str:
        if not _EITHER_WAY.fullmatch(number):
            return number.replace(".", "").replace(",", ".") if _PROOFS["comma"].fullmatch(number) else number
        own: DecimalMark = "comma" if "," in number else "point"
        marks = self.proven | ({self._chosen} if self._chosen else set())
        if own == "point" and "comma" not in marks and (marks or not self.file_has_commas):
            return number
        decimal, thousands = number.replace(",", "."), number.replace(",", "").replace(".", "")
        shortest = decimal.rstrip("0").rstrip(".")
        # Typed columns mix 1,2 with 1.125 too often for commas alone to make thousands of a point.
        if len(marks) != 1 or (own == "point" and not self._chosen):
            cause = tr(
                "{text} could be {decimal} or {thousands}.", text=quoted(number), decimal=shortest, thousands=thousands
            )
            if len(marks) > 1:
                raise InputError(cause, tr("This column has both decimal commas and points. Use one of them."))
            raise Undecided("decimal_mark", cause, tr("Say whether the decimal mark is a comma or a point."))
        self.settled = self.settled or tr(
            "{text} was read as {number}.", text=quoted(number), number=shortest if own in marks else thousands
        )
        return decimal if own in marks else thousands


def number_columns(columns: dict[int, list[str]], grid: Grid, choices: Choices) -> dict[int, NumberColumn]:
    readers = {place: NumberColumn(cells, choices) for place, cells in columns.items()}
    marks = {mark for reader in readers.values() for mark in reader.proven}
    for reader in readers.values():
        # Spreadsheets separate with semicolons where the comma is the decimal mark.
        reader.file_has_commas = "comma" in marks or (grid.separator == ";" and not marks)
    return readers


def identifier(cell: str) -> str:
    if re.fullmatch(r"\d[.,]\d+E\+\d+", cell, re.IGNORECASE):
        cause = tr("A spreadsheet has shortened {text}, and digits are lost.", text=quoted(cell))
        raise InputError(cause, tr("Format the column as text, and enter the number again."))
    return "" if cell in DASHES or folded(cell) in _NOBODY else " ".join(cell.split())
