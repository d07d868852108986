"""Finds which printed lines are one row of a table.

A wrapped cell puts a row on several lines, and its other cells may stand at the top, in the middle or at the bottom.
The evidence is taken from the strongest to the weakest: the order of drawing, ruled lines, spacing, and at last the
words. No step may put two results in one row.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from statistics import median

from screener.importers.labs.headings import EARLIER, TEST_TARGETS
from screener.importers.pdf.columns import Placed, PrintedColumn
from screener.importers.pdf.marks import Flaw
from screener.importers.pdf.phrases import PagePhrase, PrintedLine
from screener.importers.pdf.wording import (
    A_COMPARATOR,
    A_MARK,
    is_a_test,
    is_figure,
    is_result,
    may_be_part_of_a_name,
    unwrapped,
)

# Left alone on a line, these are the rest of the name above. Each would turn it into another test.
_ENDS_A_NAME = re.compile(
    r"[(\[（%#/]|(?:(?:in)?direct|(?:un)?conjugated|clearance|ratio|fraction|isoenzyme|kinase|absolute|antibody|antigen"
    r"|ig[gam]|ur)\W*$"
    r"|(?:清除率|比值|比率|百分比|绝对值|同工酶|抗体|抗原|.)$",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(r"[,/-]$|[(（][^)）]*$| (?:of|to|for|by|in|and)$")
_AN_ANTIBODY = re.compile(r"\b(?:anti|ab\b)|抗体", re.IGNORECASE)
_A_POWER = re.compile(r"[x×*] ?10|[eE][+-]?\d")
_A_SMALL_WORD = re.compile(r"[a-z]{2,}(?:$|[ ,)])")


_Bond = Callable[["PrintedRow", "PrintedRow"], int]
"""How strongly the names of two rows seem to be the two parts of one."""


@dataclass(eq=False)
class PrintedRow:
    lines: list[PrintedLine]
    cells: dict[int, list[PagePhrase]] = field(default_factory=dict)
    flaw: Flaw | None = None

    @classmethod
    def of(cls, line: PrintedLine, placed: Placed) -> "PrintedRow":
        row = cls([line])
        for column, phrase, flaw in placed:
            row.cells.setdefault(column, []).append(phrase)
            row.flaw = row.flaw or phrase.flaw or flaw
        return row

    @property
    def phrases(self) -> list[PagePhrase]:
        return [phrase for cell in self.cells.values() for phrase in cell]

    def take(self, below: "PrintedRow") -> None:
        self.lines += below.lines
        self.flaw = self.flaw or below.flaw
        for column, phrases in below.cells.items():
            self.cells.setdefault(column, []).extend(phrases)


class RowFinder:
    """For the columns of one panel. Two panels side by side wrap their cells each in its own way."""

    def __init__(self, columns: dict[int, PrintedColumn]) -> None:
        self._columns = columns
        self._tests = [at for at, each in columns.items() if each.target in TEST_TARGETS] or [min(columns)]
        others = [at for at in columns if at not in self._tests]
        self._values = [at for at, each in columns.items() if each.target == "value"] or others or self._tests

    def rows(self, lines: list[PrintedRow]) -> list[PrintedRow]:
        """`lines` follow one another on one page, and each is a row to begin with."""
        rows = self._merged(self._by_order(lines), self._overlap)
        rows = self._by_rulings(rows)
        rows = self._merged(rows, self._is_the_rest)
        rows = self._with_lone_names(rows, self._bond)
        rows = self._with_lone_names(rows, self._bond_by_habit)
        self._flag_unsettled_names(rows)
        # If one result has no name above it, the names may all stand below their results.
        pairs = zip([None, *rows], rows, strict=False)
        if all(above and self._is_the_value_of(above, row) for above, row in pairs if self._has_no_test(row)):
            return self._merged(rows, self._is_the_value_of)
        for above, row in zip([None, *rows], rows, strict=False):
            if self._has_no_test(row):
                # It may be a repeat of the test above, or a line of a table that explains the results.
                if above and self._value(above):
                    above.flaw = above.flaw or Flaw.RUN_ON
                row.cells = {min(self._columns): sorted(row.phrases, key=lambda each: (each.baseline, each.left))}
        return rows

    def text(self, row: PrintedRow, column: int) -> str:
        target, phrases = self._columns[column].target, row.cells.get(column, [])
        if target == "value":  # A flag may stand before the figure, but is read after it.
            phrases = sorted(phrases, key=lambda each: bool(A_MARK.fullmatch(each.text)))
        pieces: list[str] = []
        for last, phrase in zip([None, *phrases], phrases, strict=False):
            if last and abs(last.baseline - phrase.baseline) < 0.3 * last.size:
                pieces[-1] += f" {phrase.text}"
            else:
                pieces.append(phrase.text)
        if target == "unit" or not pieces:
            return "".join(pieces)
        return unwrapped(pieces)

    def _name(self, row: PrintedRow) -> str:
        return " ".join(self.text(row, column) for column in self._tests if column in row.cells)

    def _value(self, row: PrintedRow) -> str:
        return " ".join(self.text(row, column) for column in self._values if column in row.cells)

    def _has_no_test(self, row: PrintedRow) -> bool:
        return not self._name(row) and is_result(self._value(row))

    def _holds_one_result(self, rows: Sequence[PrintedRow]) -> bool:
        """A result may wrap, as "Not" and "detected" do. Two figures, or two results with a name each, are two."""
        names = [name for row in rows if (name := self._name(row))]
        if sum(map(is_a_test, names)) > 1 and not is_a_test(unwrapped(names)):
            return False
        for column in {*self._values, *(at for at, each in self._columns.items() if each.target == EARLIER)}:
            texts = [(self.text(row, column), row) for row in rows if column in row.cells]
            if sum(is_figure(text) and not _A_POWER.match(text) for text, _ in texts) > 1:
                return False
            if sum(is_result(text) and bool(self._name(row)) for text, row in texts) > 1:
                return False
        return sum(bool(self._name(row) and self._value(row)) for row in rows) < 3

    def _merged(self, rows: list[PrintedRow], belongs: Callable[[PrintedRow, PrintedRow], bool]) -> list[PrintedRow]:
        merged = rows[:1]
        for row in rows[1:]:
            if belongs(merged[-1], row) and self._holds_one_result([merged[-1], row]):
                merged[-1].take(row)
            else:
                merged.append(row)
        return merged

    def _by_order(self, rows: list[PrintedRow]) -> list[PrintedRow]:
        """A program that goes back up to draw the next cell is still in the same row, unless it draws by columns."""
        orders = [[phrase.order for phrase in row.phrases] for row in rows]
        latest = list(accumulate(map(max, orders), max))
        earliest = list(accumulate(map(min, reversed(orders)), min))[::-1]
        groups = [rows[:1]]
        for at in range(1, len(rows)):
            if earliest[at] < latest[at - 1]:
                groups[-1].append(rows[at])
            else:
                groups.append([rows[at]])
        found = []
        for group in groups:
            is_one = self._holds_one_result(group) and all(self._touch(a, b) for a, b in pairwise(group))
            found += [_as_one(group)] if is_one else group
        return found

    @staticmethod
    def _overlap(above: PrintedRow, below: PrintedRow) -> bool:
        return below.lines[0].baseline - above.lines[-1].baseline < 0.8 * below.lines[0].size

    @staticmethod
    def _are_ruled_apart(above: PrintedRow, below: PrintedRow) -> bool:
        last = max(above.phrases, key=lambda each: each.baseline)
        return below.lines[0].rulings.part_rows(last, min(below.phrases, key=lambda each: each.baseline))

    def _touch(self, above: PrintedRow, below: PrintedRow) -> bool:
        return above.lines[-1].is_just_above(below.lines[0]) and not self._are_ruled_apart(above, below)

    def _by_rulings(self, rows: list[PrintedRow]) -> list[PrintedRow]:
        """In a table with a line or a shade for every row, all that is between two of them is one row."""
        bands = [rows[:1]]
        for above, below in pairwise(rows):
            if self._touch(above, below) and _look_alike(above, below):
                bands[-1].append(below)
            else:
                bands.append([below])
        ruled = sum(self._are_ruled_apart(above[-1], below[0]) for above, below in pairwise(bands))
        if not ruled or 2 * ruled < len(bands) - 1 or not all(map(self._holds_one_result, bands)):
            return rows
        return list(map(_as_one, bands))

    def _is_the_rest(self, above: PrintedRow, below: PrintedRow) -> bool:
        """Whether a line with no result of its own goes on with the cells above it."""
        if not self._touch(above, below):
            return False
        value, more = self._value(above), self._value(below)
        if more and not self._name(below):
            # Words under a figure are a remark on it. Words under words may change them, as "detected" does "Not".
            if is_figure(value) and _A_POWER.match(more):
                return True
            if is_result(value):
                return not is_figure(value) and bool(re.match(r"[a-z(（]", more))
            return bool(value)
        if more:
            return bool(value) and not is_result(value) and is_result(f"{value} {more}") and not is_figure(more)
        own = {at for at in below.cells if not self._columns[at].is_under_the_names}
        return not self._name(below) and own <= set(above.cells)

    def _is_the_value_of(self, above: PrintedRow, below: PrintedRow) -> bool:
        """Some reports give each test two lines: its name, and then the rest."""
        is_near = below.lines[0].baseline - above.lines[-1].baseline < 2.2 * below.lines[0].size
        is_open = not self._value(above) or bool(A_COMPARATOR.fullmatch(self._value(above)))
        return is_near and is_open and bool(self._name(above) and self._value(below)) and not self._name(below)

    def _with_lone_names(self, rows: list[PrintedRow], judge: Callable[[list[PrintedRow]], _Bond]) -> list[PrintedRow]:
        """A name without a result is a subheading, a test that has none, or a part of the name above or below it."""
        strength, found = judge(rows), list[PrintedRow]()

        def bond(above: PrintedRow | None, below: PrintedRow | None) -> int:
            if above and below and self._name(above) and self._name(below):
                return strength(above, below) if self._touch(above, below) and _look_alike(above, below) else 0
            return 0

        waiting = list(reversed(rows))
        while waiting:
            row = waiting.pop()
            above, below = found[-1] if found else None, waiting[-1] if waiting else None
            if self._name(row) and not self._value(row):
                up, down = bond(above, row), bond(row, below)
                if above and up > down:
                    above.take(row)
                    continue
                if below and down > up:
                    row.take(below)
                    waiting[-1] = row
                    continue
                if above and below and up:
                    above.flaw = below.flaw = Flaw.RUN_ON
            found.append(row)
        return found

    def _bond(self, rows: list[PrintedRow]) -> _Bond:
        """By their words, or by standing closer together than rows do."""
        steps = [_step(a, b) for a, b in pairwise(rows) if self._value(a) and self._value(b) and self._name(b)]
        tight = 0.93 * median(steps) if steps else 0

        def strength(above: PrintedRow, below: PrintedRow) -> int:
            first, second = self._name(above), self._name(below)
            if is_a_test(first) and is_a_test(second):
                is_its_class = _AN_ANTIBODY.search(first) and _ENDS_A_NAME.match(second) and len(below.cells) == 1
                return 3 * (not self._value(below) and bool(second[0] in "(（" or is_its_class))
            if is_a_test(unwrapped([first, second])) or _UNFINISHED.search(first):
                return 3
            is_lower = _A_SMALL_WORD.match(second) and not _A_SMALL_WORD.match(first)
            if is_lower or (_ENDS_A_NAME.match(second) and not self._value(below)):
                return 2
            return int(_step(above, below) < tight)

        return strength

    def _bond_by_habit(self, rows: list[PrintedRow]) -> _Bond:
        """By where the table's other wrapped names have their result, if the line was too full for the next word."""
        at, value = self._tests[-1], self._values[0]
        wrapped = [row for row in rows if len(row.cells.get(at, ())) > 1 and len(row.cells.get(value, ())) == 1]
        sinks = {row.cells[value][0].baseline > row.cells[at][0].baseline + 1 for row in wrapped}
        room = max((each.right - each.left for row in rows for each in row.cells.get(at, ())), default=0)

        def strength(above: PrintedRow, below: PrintedRow) -> int:
            if at not in above.cells or at not in below.cells or sinks != {bool(self._value(below))}:
                return 0
            is_full = _width_with_next_word(above.cells[at][-1], below.cells[at][0]) > room
            lone, whole = (above, below) if self._value(below) else (below, above)
            return int(is_full and len(lone.cells) == 1 and value in whole.cells and not is_a_test(self._name(lone)))

        return strength

    def _flag_unsettled_names(self, rows: list[PrintedRow]) -> None:
        """A lone line that nothing explains may be a part of the name next to it, if one line had no room for both."""
        at = self._tests[-1]
        names = [each for row in rows for each in row.cells.get(at, ())]
        beside = min((each.left for place, each in self._columns.items() if place > at and each.left > 0), default=0)
        # The column's edge may not show. It is no nearer than the longest name's end, or halfway to the next column.
        room = max((max(each.right - each.left, (beside - each.left) / 2) for each in names), default=0)
        for above, below in pairwise(rows):
            lone, whole = (above, below) if self._value(below) else (below, above)
            if set(lone.cells) == {at} and at in whole.cells and self._value(whole) and self._touch(above, below):
                is_full = _width_with_next_word(above.cells[at][-1], below.cells[at][0]) > room
                if is_full and _look_alike(above, below) and may_be_part_of_a_name(self._name(lone)):
                    whole.flaw = whole.flaw or Flaw.NAME_RUNS_ON


def _width_with_next_word(line: PagePhrase, following: PagePhrase) -> float:
    word = following.words[0]
    return line.right - line.left + 0.25 * word.size + word.right - word.left


def _as_one(rows: Sequence[PrintedRow]) -> PrintedRow:
    for row in rows[1:]:
        rows[0].take(row)
    return rows[0]


def _step(above: PrintedRow, below: PrintedRow) -> float:
    return below.lines[0].baseline - above.lines[-1].baseline


def _look_alike(above: PrintedRow, below: PrintedRow) -> bool:
    """A subheading or a comment is usually set in other type than the cell next to it."""
    pairs = [(above.cells[at][-1].words[-1], cell[0].words[0]) for at, cell in below.cells.items() if at in above.cells]
    return not pairs or any(a.is_bold == b.is_bold and abs(a.size - b.size) < 0.3 for a, b in pairs)
