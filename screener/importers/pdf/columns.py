"""Finds a table's columns, and which of them each phrase stands in.

A column starts as wide as its heading, and grows by the phrases that overlap it. That is safe, because no cell reaches
under the heading of another. Nearness is not safe: a figure set to the right is nearest to the *next* heading. So text
that overlaps no heading goes to one only if ruled lines say so, or if no other heading could be meant.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import inf

from screener.importers.labs.heading_rows import OUT_OF_RANGE, WITHIN_RANGE
from screener.importers.labs.headings import TEST_TARGETS, read_heading, target_of
from screener.importers.names import name_key
from screener.importers.pdf.headings import PrintedHeading
from screener.importers.pdf.marks import Flaw
from screener.importers.pdf.phrases import PagePhrase, PrintedLine
from screener.importers.pdf.wording import A_COMPARATOR, A_MARK, is_a_test, is_figure, is_result


@dataclass(eq=False)
class PrintedColumn:
    left: float
    right: float
    heading: PrintedHeading | None = None
    members: list[tuple[PrintedLine, PagePhrase]] = field(default_factory=list)
    target: str = ""
    is_unsure: bool = False  # It may belong to either of two headings.
    is_under_the_names: bool = False  # It has no room of its own. Its cells are printed under those of the tests.

    @property
    def texts(self) -> list[str]:
        return [phrase.text for _, phrase in self.members]

    def take(self, other: "PrintedColumn") -> None:
        self.left, self.right = min(self.left, other.left), max(self.right, other.right)
        self.members += other.members

    def shares_a_line_with(self, other: "PrintedColumn") -> bool:
        return not {line for line, _ in self.members}.isdisjoint(line for line, _ in other.members)

    def lines_up(self, phrase: PagePhrase) -> bool:
        others = [*(self.heading.phrases if self.heading else ()), *(each for _, each in self.members[:60])]
        return any(each is not phrase and phrase.is_aligned_with(each) for each in others)


def find_columns(
    headings: Sequence[PrintedHeading], head: PrintedLine, rows: Sequence[PrintedLine]
) -> list[PrintedColumn]:
    columns = [PrintedColumn(each.left, each.right, each, target=read_heading(each.text).target) for each in headings]
    for line in (head, *rows[:1]):
        _widen_to_walls(columns, line)
    # Narrow phrases go first, so that a long one which strays from its cell cannot join two columns.
    placed = ((line, phrase) for line in rows for phrase in line.phrases)
    for line, phrase in sorted(placed, key=lambda each: each[1].right - each[1].left):
        own = PrintedColumn(phrase.left, phrase.right, members=[(line, phrase)])
        met = sorted(_met_by(phrase, columns), key=lambda column: column.heading is None)
        if not met:
            columns.append(own)
        elif not any(each.heading or each.shares_a_line_with(met[0]) for each in met[1:]):
            for each in (own, *met[1:]):
                met[0].take(each)
            columns = [each for each in columns if each not in met[1:]]
    columns.sort(key=lambda column: column.left)
    _name_roles(columns)
    _give_headings(columns)
    _fold_in_strays(columns)
    _guess_roles(columns)
    if not headings:  # Only now is it known which column has the results.
        _fold_in_strays(columns)
    _part_ranges_from_names(columns)
    return columns


def _part_ranges_from_names(columns: list[PrintedColumn]) -> None:
    """With "Ref range & units" under "Component", each test has its range and unit under its name."""
    if heading := columns[0].heading if columns else None:
        upper, lower = PrintedHeading(heading.phrases[:1]), PrintedHeading(heading.phrases[1:])
        if lower.phrases and (target_of(upper.text), target_of(lower.text)) == ("test", "range"):
            columns[0].heading, columns[0].target = upper, "test"
            columns.insert(1, PrintedColumn(-inf, -inf, lower, target="range", is_under_the_names=True))


def _met_by(phrase: PagePhrase, columns: Sequence[PrintedColumn]) -> list[PrintedColumn]:
    return [each for each in columns if phrase.overlap(each.left, each.right) > 0.5]


def _widen_to_walls(columns: Sequence[PrintedColumn], line: PrintedLine) -> None:
    """A heading that is alone between two upright lines has all the room between them."""
    walls = line.rulings.walls(-inf, inf, line.phrases[0].words[0].middle[1])
    for left, right in pairwise(walls):
        within = [each for each in columns if each.left < right and each.right > left]
        if len(within) == 1:
            within[0].left, within[0].right = min(within[0].left, left + 1), max(within[0].right, right - 1)


def _name_roles(columns: Sequence[PrintedColumn]) -> None:
    has_two_columns = any(each.heading and name_key(each.heading.text) in OUT_OF_RANGE for each in columns)
    has_test = any(each.target in TEST_TARGETS for each in columns)
    for each in columns:
        text = each.heading.text if each.heading else ""
        is_by_range = has_two_columns and name_key(text) in (*WITHIN_RANGE, *OUT_OF_RANGE)
        if (not each.target and is_a_test(text)) or (is_by_range and any(map(is_figure, each.texts))):
            each.target = "value"
        elif each.target == "name" and not has_test:
            each.target = "test"


def _guess_roles(columns: Sequence[PrintedColumn]) -> None:
    """Rows cannot be found without knowing where names and results stand. The guess is used for nothing else."""
    unknown = [each for each in columns if not each.target and each.members]
    for each in unknown:
        if any(map(is_a_test, each.texts)):
            each.target = "test"
    if not any(each.target == "value" for each in columns):
        of_results = [each for each in unknown if not each.target and any(map(is_result, each.texts))]
        for each in [each for each in of_results if each.heading] or of_results[:1]:
            each.target = "value"


def _are_marks(texts: Sequence[str]) -> bool:
    return all(A_MARK.fullmatch(text) or A_COMPARATOR.fullmatch(text) for text in texts)


def _could_head(column: PrintedColumn, texts: Sequence[str]) -> bool:
    if any(map(is_a_test, texts)) and column.target:
        return column.target in TEST_TARGETS
    are_numbers = all(re.fullmatch(r"[<>≤≥]?[\d.,]+ ?[HL↑↓*]*", text) for text in texts)
    if column.target in ("flag", "unit", "status", "comment", "method", "specimen", "collected", *TEST_TARGETS):
        return not are_numbers and (column.target == "flag" or not _are_marks(texts))
    if column.target == "value":
        return any(map(is_result, texts)) and not _are_marks(texts)
    return not _are_marks(texts)


def _give_headings(columns: list[PrintedColumn]) -> None:
    """Joins each column without a heading to the one neighboring heading that has nothing under it."""

    def suitors(column: PrintedColumn) -> list[PrintedColumn]:
        at = columns.index(column)
        beside = columns[max(0, at - 1) : at + 2]
        return [each for each in beside if each.heading and not each.members and _could_head(each, column.texts)]

    def pairs() -> Iterator[tuple[PrintedColumn, PrintedColumn]]:
        strays = {each: suitors(each) for each in columns if not each.heading}
        sure = [(found[0], stray) for stray, found in strays.items() if len(found) == 1]
        for heading, stray in sure:
            if sum(each is heading for each, _ in sure) == 1:
                yield heading, stray

    while pair := next(pairs(), None):
        pair[0].take(pair[1])
        columns.remove(pair[1])
    for each in columns:
        each.is_unsure = not each.heading and bool(suitors(each))


def _fold_in_strays(columns: list[PrintedColumn]) -> None:
    """Flags and comparators without a heading belong to the result beside them, and "- 40" to the range "7"."""
    for stray in [each for each in columns if not each.heading and not each.is_unsure]:
        at = columns.index(stray)
        before, after = columns[at - 1] if at else None, columns[at + 1] if at + 1 < len(columns) else None
        values = [each for each in (before, after) if each and each.target == "value"]
        if _are_marks(stray.texts) and values:
            home = values[-1] if any(map(A_COMPARATOR.fullmatch, stray.texts)) else values[0]
        elif before and before.target == "range" and any(map(_is_open, before.texts + stray.texts)):
            home = before
        elif after and after.target == "range" and any(map(_is_open, after.texts + stray.texts)):
            home = after
        else:
            continue
        home.take(stray)
        columns.remove(stray)


def _is_open(text: str) -> bool:
    return bool(re.fullmatch(r"[\d.,]* ?[-–~～]+|[-–~～]+ [\d.,]+", text))


Placed = list[tuple[int, PagePhrase, Flaw | None]]
"""The phrases of a line, each with its column."""


def place(line: PrintedLine, columns: Sequence[PrintedColumn]) -> Placed:
    found: Placed = []
    for whole in line.phrases:
        for phrase in _cut(whole, columns):
            met = _met_by(phrase, columns)
            fitting = met if len(met) == 1 else [each for each in met if each.lines_up(phrase)]
            nearest = max(columns, key=lambda each: phrase.overlap(each.left, each.right))
            column = next(iter(fitting or met), nearest)
            # Two figures that touch look like one.
            of_figures = [each for each in met if len(met) > 1 and any(map(is_figure, each.texts))]
            may_be_two = len(of_figures) > 1 and is_figure(phrase.text)
            is_astray = len(fitting) != 1 or column.is_unsure or may_be_two
            at = columns.index(column)
            if at == 0 and any(each.is_under_the_names for each in columns) and _is_a_range(phrase.text):
                at = 1
            found.append((at, phrase, Flaw.ASTRAY if is_astray else None))
    return found


def _is_a_range(text: str) -> bool:
    """It may also be a unit alone, or the word that is normal."""
    pattern = r"[<>≤≥]|[\d.,]+ ?[-–] ?\d|(?:%|\S+/[dmuµμ]?L)$"
    return bool(re.match(pattern, text)) or (is_result(text) and not is_figure(text))


def _cut(phrase: PagePhrase, columns: Sequence[PrintedColumn]) -> list[PagePhrase]:
    """A full cell may come within a space of the next. They are parted only if each then lines up in its column."""
    if len(_met_by(phrase, columns)) < 2:
        return [phrase]
    parts: list[tuple[PrintedColumn | None, list[int]]] = []
    for at, word in enumerate(phrase.words):
        met = _met_by(PagePhrase([word]), columns)
        if len(met) > 1:
            return [phrase]
        if parts and (not met or parts[-1][0] in (None, met[0])):
            parts[-1] = parts[-1][0] or next(iter(met), None), [*parts[-1][1], at]
        else:
            parts.append((next(iter(met), None), [at]))
    cut = [(column, PagePhrase(phrase.words[places[0] : places[-1] + 1])) for column, places in parts]
    fits = all(
        column and column.lines_up(part) and (column.target != "value" or is_result(part.text)) for column, part in cut
    )
    return [part for _, part in cut] if fits else [phrase]
