"""A table's columns: what each is matched to, and how it writes its dates and numbers.

03/04/2026 and 6,500 mean different things in different countries. Such a cell is read only if other cells of its own
column prove which is meant, or if the user has said.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cached_property
from typing import TypeVar

from criteria.base.date_text import DateOrder, read_date
from criteria.base.errors import InputError, quoted
from criteria.base.messages import Message, msg, tr
from criteria.base.text import NO_ANSWER, PENDING, folded, tidied
from screener.importers.choices import Choices, DecimalMark, Undecided
from screener.importers.names import name_key
from screener.importers.tables.grid import DateCell, FoundTable, Grid, NumberCell, numbered_heading

_Key = TypeVar("_Key")

DASHES = frozenset({"-", "--", "---", "–", "—", "——", "/", "."})
LIKE_A_DATE = re.compile(
    r"(?<![\d.])(?:\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?([-/.])\d\d?\1\d\d"
    r"|(?:\d\d?[- ]?)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[-. ]{0,2}(?:\d\d?,? )?\d\d)",
    re.IGNORECASE,
)
_NOBODY = NO_ANSWER - {"u", "na"}  # These mean "nobody" in a column of names. Na and U can be real names.
_YEAR_LAST = re.compile(r"(\d\d?)[-/. ](\d\d?)[-/. ](\d{4}|\d\d)(?!\d)")
_SHORT_YEAR = re.compile(r"(\d\d?[-/. ](?:\d\d?|[a-z]{3,9})[-/. ])(\d\d)(?![\d:])")
_ORDER_IN_HEADING: dict[str, DateOrder] = {"dm": "day_first", "md": "month_first"}
_HEADING_PATTERN = re.compile(r"\b([dm])\1?[-/.]([dm])\2?[-/.]y{2,4}\b")
_SERIAL = re.compile(r"[1-6]\d{4}(?:\.\d+)?")
_NUMBER = re.compile(r"\d[\d.,]*\d")
# "145 120" may be two figures that touch. No figure begins with 0, so "145 000" is one.
_SPACED_THOUSANDS = re.compile(r"(?<![\d.,:^])(?<!\d )([1-9]\d{0,2}) (0\d\d)(?![\d.,]| \d)")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_PROOFS: dict[DecimalMark, re.Pattern[str]] = {
    "comma": re.compile(r"\d+,\d+|\d{1,3}(?:\.\d{3})+,\d+|\d{1,3}(?:\.\d{3}){2,}"),
    "point": re.compile(r"\d+\.\d+|\d{1,3}(?:,\d{3})+\.\d+|\d{1,3}(?:,\d{3}){2,}"),
}


@dataclass(frozen=True)
class FileColumn:
    place: int  # Counted from 0.
    heading: str
    key: str  # A match made by hand is kept under this key, in Choices and in the workspace.
    target: str = ""  # What it is read as. This is empty if it is not read.
    unit: str = ""  # The unit that its heading gives.
    sample: str = ""
    why_ignored: Message | str = ""
    fault: str = ""  # Why the file cannot be read until this column is matched to something else.
    unconfirmed: str = ""  # The key of the fact that it would hold, if the user answered yes to that fact's question.
    is_hidden: bool = False
    varies: bool = False  # Its cells differ, so in a table of results it may be what tells two patients apart.
    is_dismissed: bool = False  # The user has said to ignore it, or it is known to say nothing about a result.

    @property
    def may_matter(self) -> bool:
        return not (self.target or self.is_dismissed or self.unconfirmed)

    @property
    def name(self) -> str:
        """For showing only."""
        is_unnamed = self.heading in ("", numbered_heading(self.place))
        return tr("Column {number}", number=self.place + 1) if is_unnamed else self.heading[:200]

    def ignored(self, why: Message, *, is_dismissed: bool = False) -> "FileColumn":
        return replace(self, target="", why_ignored=why, is_dismissed=is_dismissed)


def unmatched_columns(table: FoundTable, key_prefix: str = "") -> Iterator[FileColumn]:
    """The columns that hold anything. One whose heading is missing or repeated has its place in its key."""
    keys = [name_key(heading) for heading in table.headings]
    for place, (heading, key) in enumerate(zip(table.headings, keys, strict=True)):
        if heading or any(table.column(place)):
            unique = key if key and key not in keys[:place] else f"{key}@{place + 1}"
            yield FileColumn(place, heading, key_prefix + unique, sample=table.sample(place))


class UnreadColumn(InputError):
    """A column that is not read may change what results mean, so the user must say what it is."""

    def __init__(self, column: FileColumn) -> None:
        names = {"name": quoted(column.name), "value": quoted(column.sample)}
        cause = tr("The column {name}, with values such as {value}, may change what the results mean.", **names)
        super().__init__(cause, tr("Say what it holds, or that it can be ignored."))
        self.column = column


def without_doubles(columns: Iterable[FileColumn], repeatable: Collection[str] = ()) -> Iterator[FileColumn]:
    """Marks a second column for the same target as a fault, because only the user knows which of the two is right."""
    first: dict[str, FileColumn] = {}
    for column in columns:
        if column.target not in ("", *repeatable) and (other := first.setdefault(column.target, column)) is not column:
            fault = tr("It holds the same as {other}. Ignore or rename one of the two.", other=quoted(other.heading))
            column = replace(column, fault=fault)
        yield column


def without_hidden(columns: Sequence[FileColumn], grid: Grid, by_hand: Collection[int]) -> Iterator[FileColumn]:
    """A column that the workbook hides is not read, unless the user has matched it by hand."""
    shown = {column.target for column in columns if column.place not in grid.hidden_columns}
    for column in columns:
        if column.place in grid.hidden_columns and column.place not in by_hand:
            # It is harmless if a visible column holds the same thing. But flags and comments add to one another.
            is_harmless = column.is_dismissed or column.target in shown - {"", "flag", "comment"}
            column = column.ignored(msg("Hidden in the workbook."), is_dismissed=is_harmless)
            column = replace(column, fault="", unconfirmed="", is_hidden=True)
        yield column


def check_columns(columns: Sequence[FileColumn]) -> None:
    for column in columns:
        if column.fault:
            raise InputError(column.fault, place=(column.heading,))


class DateColumn:
    """Reads the dates of one column. A date such as 16/03/2026 in it proves that the day comes first."""

    def __init__(self, heading: str, cells: Iterable[str], grid: Grid, choices: Choices, today: date) -> None:
        self._chosen, self._today, self._epoch = choices.date_order, today, grid.epoch
        self._read: dict[str, str] = {}  # A long list repeats most of its dates.
        distinct = set(cells)
        typed = (_YEAR_LAST.match(folded(cell)) for cell in distinct if not isinstance(cell, DateCell))
        pairs = {(int(found[1]), int(found[2])) for found in typed if found}
        self._proven: set[DateOrder] = {"day_first" for one, other in pairs if other <= 12 < one <= 31}
        self._proven |= {"month_first" for one, other in pairs if one <= 12 < other <= 31}
        # A spreadsheet that expects the other order turns 03/04 into a date with day and month swapped, and leaves
        # 16/03 as text. So a column that mixes the two kinds of cell cannot be trusted.
        own_days = [int(cell[8:10]) for cell in distinct if isinstance(cell, DateCell) and len(cell) >= 10]
        self._may_be_swapped = bool(self._proven and own_days) and max(own_days) <= 12
        if (said := _HEADING_PATTERN.search(folded(heading))) and said[1] != said[2]:
            self._proven.add(_ORDER_IN_HEADING[said[1] + said[2]])

    def __call__(self, cell: str) -> str:
        """The date in ISO order. A cell that gives no answer is empty, and one that is pending is `pending`."""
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
        """Reads a spreadsheet's count of days, which is what a date cell shows once it has lost its format."""
        if not isinstance(cell, NumberCell):
            cause = tr("{text} looks like a spreadsheet's number for a date.", text=quoted(cell))
            raise InputError(cause, tr("Format the column as dates, and save the file again."))
        days, minutes = divmod(round(float(cell) * 1440), 1440)
        clock = f" {minutes // 60:02}:{minutes % 60:02}" if minutes else ""
        return (self._epoch + timedelta(days=days)).isoformat() + clock

    def _full_year(self, cell: str, year: int) -> str:
        """Takes the latest century that does not put the date after next year."""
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
    """Rewrites the numbers of one column with a decimal point and no thousands separator.

    Only a number such as 6,500 is in doubt, and 6.500 in a file that has decimal commas.
    """

    def __init__(self, cells: Iterable[str], choices: Choices) -> None:
        self._cells = {cell for cell in cells if not isinstance(cell, NumberCell)}
        self._chosen = choices.decimal_mark
        self._read: dict[str, str] = {}
        self.file_has_commas = False
        self.settled = ""  # A note on how the first such number was read, so that the user can check it.

    @cached_property
    def proven(self) -> set[DecimalMark]:
        numbers = {number for cell in self._cells for number in _NUMBER.findall(tidied(cell[:200]))}
        telling = [number for number in numbers if not _EITHER_WAY.fullmatch(number)]
        return {mark for mark, proof in _PROOFS.items() if any(map(proof.fullmatch, telling))}

    def __call__(self, cell: str) -> str:
        if isinstance(cell, NumberCell):
            return cell
        if (text := self._read.get(cell)) is None:
            joined = _SPACED_THOUSANDS.sub(r"\1\2", tidied(cell))
            text = self._read[cell] = _NUMBER.sub(lambda found: self._plain(found[0]), joined)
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
        # People mix 1,2 with 1.125 too often for commas alone to prove that a point marks thousands.
        if len(marks) != 1 or (own == "point" and not self._chosen):
            cause = tr("{text} could be {one} or {other}.", text=quoted(number), one=shortest, other=thousands)
            if len(marks) > 1:
                raise InputError(cause, tr("This column has both decimal commas and points. Use one of them."))
            raise Undecided("decimal_mark", cause, tr("Say whether the decimal mark is a comma or a point."))
        taken = shortest if own in marks else thousands
        self.settled = self.settled or tr("{text} was read as {number}.", text=quoted(number), number=taken)
        return decimal if own in marks else thousands


def number_columns(columns: dict[_Key, list[str]], grid: Grid, choices: Choices) -> dict[_Key, NumberColumn]:
    readers = {place: NumberColumn(cells, choices) for place, cells in columns.items()}
    marks = {mark for reader in readers.values() for mark in reader.proven}
    for reader in readers.values():
        # Spreadsheets separate with semicolons where the comma is the decimal mark.
        reader.file_has_commas = "comma" in marks or (grid.separator == ";" and not marks)
    return readers


def notes_on_numbers(table: FoundTable, readers: dict[int, NumberColumn]) -> list[str]:
    return [f"{table.headings[place]}: {reader.settled}" for place, reader in readers.items() if reader.settled]


def identifier(cell: str) -> str:
    """Reads a name or a number that identifies someone."""
    if re.fullmatch(r"\d[.,]\d+E\+\d+", cell, re.IGNORECASE):
        cause = tr("A spreadsheet has shortened {text}, and digits are lost.", text=quoted(cell))
        raise InputError(cause, tr("Format the column as text, and enter the number again."))
    return "" if cell in DASHES or folded(cell) in _NOBODY else " ".join(cell.split())
