"""Some headings mean one thing on one report and another on the next. The cells under them tell which.

"Status" may head "Final" or "High", 编号 may number patients or rows, and "Normal" may head ranges or results. Such a
column gets another target than its heading's only if every one of its cells agrees.
"""

import re
from collections.abc import Sequence
from itertools import pairwise

from criteria.base.text import folded
from criteria.cases.lab_words import calls_in
from screener.importers.labs.headings import (
    LATER_DATE,
    NUMBERING,
    TEST_TARGETS,
    is_like_a_value,
    is_of_a_later_step,
    names_a_test,
)
from screener.importers.labs.layout import HeadedTable
from screener.importers.labs.report import standing_of
from screener.importers.names import name_key
from screener.importers.tables.columns import DASHES, LIKE_A_DATE

_MAY_HEAD_RANGES = re.compile(
    r"(?:ref(?:erence)?|normal|参考)?(?:ranges?|范围|区间)(?:(?:and)?(?:comments?|notes?|cutoff)|备注|临界值)?"
    r"|normals?|norm|(?:expected|normal|reference)results?|参考(?:结果|标准)"
)
_ONLY_A_RANGE = re.compile(
    r"[(\[]?(?:[\d.,]+ ?(?:--?|~|to) ?|<=? ?|>=? ?)[\d.,]+[)\]]?(?: ?(?:%|s|sec|\S*/\S+))?[)\]]?"
    r"|negative|non-?reactive|not detected|阴性"
)
_A_SPAN = re.compile(r"\d ?(?:--?|~|to) ?\d")
_A_COMPARATOR = re.compile(r"[<>=]|^(?:[lg][te]|eq)$|less|greater|[小大等低高]于")
_MAY_HEAD_ROW_NUMBERS = ("id", "编号", "item", "number", "项次")


def target_by_cells(table: HeadedTable, place: int, *, names_the_patient: bool) -> str:
    """`names_the_patient` is true if the report's head does, so that no column needs to."""
    heading, targets = table.headings[place], [each.target for each in table.headings]
    key, sample = name_key(heading.text), table.found.sample(place)
    if not heading.target and is_of_a_later_step(heading.text) and _is_a_moment(sample):
        return LATER_DATE
    if heading.target == "status" and _are_flags(_cells(table, place)):
        return "flag"
    if key in _MAY_HEAD_ROW_NUMBERS and names_the_patient and _numbers_the_tests(table, place):
        return NUMBERING
    if key == "operator" and _are_people(_cells(table, place)):
        return ""
    is_last_of_two = "test" in targets[:place] and "value" in targets[:place] and "value" not in targets[place:]
    if key in ("assay", "procedure") and is_last_of_two and not any(map(names_a_test, _cells(table, place))):
        return "method"
    has_limits = not {"range", "low", "high"}.isdisjoint(targets)
    if not (heading.target or has_limits) and _MAY_HEAD_RANGES.fullmatch(key) and _are_ranges(table, place):
        return "range"
    return heading.target


def _cells(table: HeadedTable, place: int) -> set[str]:
    return set(table.found.column(place)) - {"", *DASHES}


def _is_a_moment(cell: str) -> bool:
    return bool(LIKE_A_DATE.match(cell) or re.fullmatch(r"[0-2]\d:[0-5]\d", cell))


def _are_flags(cells: set[str]) -> bool:
    return bool(cells) and all(calls_in(cell) and not standing_of(cell) for cell in cells)


def _are_people(cells: set[str]) -> bool:
    return bool(cells) and all(cell[0].isalpha() and not _A_COMPARATOR.search(folded(cell)) for cell in cells)


def _are_ranges(table: HeadedTable, place: int) -> bool:
    """A cell such as "Negative" or "<5" could be a result, unless others are spans or the heading says "range"."""
    cells = [folded(cell[:200]) for cell in _cells(table, place)]
    is_plain = any(map(_A_SPAN.search, cells)) or re.search("(?i)range|expected|ref|参考", table.headings[place].text)
    return bool(cells and is_plain) and all(map(_ONLY_A_RANGE.fullmatch, cells))


def _numbers_the_tests(table: HeadedTable, place: int) -> bool:
    """Whether it counts the results from 1, each of another test. A list of patients would repeat its tests."""
    tests, values = (_places_after(table, place, wanted) for wanted in (TEST_TARGETS, ("value",)))
    if not (tests and values):
        return False
    rows = [line for line in table.found.lines if line(tests[0]) and (line(place) or is_like_a_value(line(values[0])))]
    numbers = [line(place).rstrip(".").lstrip("0") for line in rows]
    if not all(re.fullmatch(r"[0-9]{1,3}", each) for each in numbers):
        return False
    # The count may start again under a subheading or on a new page, but not from one row to the next.
    steps = zip(pairwise(map(int, numbers)), pairwise(line.number for line in rows), strict=True)
    counts_up = all(b == a + 1 or (b == 1 and below > above + 1) for (a, b), (above, below) in steps)
    return numbers[:2] == ["1", "2"] and counts_up and len({line(tests[0]) for line in rows}) == len(rows)


def _places_after(table: HeadedTable, place: int, wanted: Sequence[str]) -> list[int]:
    return [at for at, each in enumerate(table.headings) if at > place and each.target in wanted]
