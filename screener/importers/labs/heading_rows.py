"""Tells a row of headings from the other lines of a laboratory's report.

Headings may take up to three rows. A merged heading has its text in its first cell only, whether it comes from a
workbook, a CSV file or a PDF, so the blanks beside it are what shows it.
"""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from criteria.base.text import folded
from screener.importers.labs.headings import (
    ANY_DATE,
    CLOCK,
    DATE_TARGETS,
    EARLIER,
    IDENTITY_TARGETS,
    OWN_TEST,
    TEST_TARGETS,
    ResultHeading,
    bare_name,
    fact_named,
    holds_results,
    is_like_a_value,
    names_a_test,
    read_heading,
    target_of,
)
from screener.importers.labs.report import specimens_in
from screener.importers.labs.surroundings import OF_THE_PAPER, subheading_in
from screener.importers.names import name_key
from screener.importers.tables.columns import LIKE_A_DATE
from screener.importers.tables.grid import HEAD_ROWS, GridLine

_LIMITS = ("low", "high")
_DETAILS = ("unit", "range", "flag", *_LIMITS)
OF_A_TABLE = frozenset({*TEST_TARGETS, "value", *_DETAILS})
_OF_COLLECTION = ("collected", ANY_DATE)
_OF_LIMITS = re.compile(r"range|limit|critical|范围|危急")
# Some reports put each value in one of two columns.
WITHIN_RANGE, OUT_OF_RANGE = ("inrange", "normal", "withinrange"), ("outofrange", "abnormal", "outsiderange")
_LINES_LOOKED_AT = 12
_UNDER_A_RANGE = {"min": "low", "max": "high", "lower": "low", "upper": "high"}
_DAY_WITHOUT_YEAR = re.compile(r"\d\d?[-/ 月] ?(?:\d\d?日?|[a-z]{3,9})(?: \d\d?:\d\d)?", re.IGNORECASE)


def is_of_a_result(cell: str) -> bool:
    return is_like_a_value(cell) or names_a_test(cell)


def headings_at(
    lines: Sequence[GridLine], at: int, before: list[ResultHeading] | None, is_of_results: bool
) -> tuple[list[ResultHeading], int] | None:
    """The headings that begin at this line, and how many rows they take. `before` has those of the table above."""
    cells = lines[at].cells
    figures = (cell for cell in cells if is_like_a_value(cell) and not names_a_test(cell))
    # A date without a year looks like a figure. It is not read, but must not hide the headings beside it.
    if any(not (_DAY_WITHOUT_YEAR.fullmatch(cell) and "test" in map(target_of, cells)) for cell in figures):
        return None
    own = [read_heading(cell) for cell in cells]
    if not any(each.target or _OF_LIMITS.search(folded(each.text[:200])) for each in own):
        return None
    if by_test := _tests_as_columns(own, lines[at + 1 : at + HEAD_ROWS], is_of_results):
        return by_test, 1
    if _has_labelled_value(own):
        return None
    headings, rows = own, 1
    while rows < 3 and at + rows < len(lines) and _goes_on(headings, lines[at + rows]):
        headings, rows = _stacked(headings, lines[at + rows]), rows + 1
    below = list(takewhile(_is_no_heading, lines[at + rows : at + rows + _LINES_LOOKED_AT]))
    # Under a table of dates, more dates may be a test's own values, as those of the last dose are.
    label = next((each for each in headings if each.text and not each.day), None)
    is_a_title = label is None or bool(label.target or subheading_in(GridLine(0, [label.text])))
    may_be_dated = before is None or (is_a_title and any(each.day for each in before))
    headings = _with_tests_found(_with_values_by_range(headings, below), below, may_be_dated)
    targets = [each.target for each in headings]
    is_plain = not any(each.day for each in headings)
    if holds_results(targets) or (is_plain and {"name", "value"} <= set(targets) and at + rows < len(lines)):
        return headings, rows
    # Headings that are only partly known begin a table too. Its rows must not be read by those of the one above.
    known, words = OF_A_TABLE.intersection(targets), [cell for cell in cells if cell and not re.search(r"\d", cell)]
    has_core = "test" in known or any(target_of(word) in ("value", "unit", "range") for word in words[1:])
    is_partly_known = len(known) > 1 or (len(words) > 2 and has_core)
    return (headings, rows) if before and is_partly_known and not any(map(names_a_test, cells)) else None


def _is_no_heading(line: GridLine) -> bool:
    return not any(target_of(cell) in ("test", "value") for cell in line.cells)


def _has_labelled_value(row: Sequence[ResultHeading]) -> bool:
    """Whether it is a line of a report's head, such as "Test: | Liver panel | Collected: | 2026-03-05"."""
    filled = [each for each in row if each.text]
    for label, value in pairwise(filled):
        is_first_of_several = label is filled[0] and sum(bool(each.day) for each in filled) > 1
        if value.day and label.target in (*DATE_TARGETS, *IDENTITY_TARGETS) and not is_first_of_several:
            return True
        if label.text[-1] in ":：" and not value.target:
            return True
    return any(re.match(r"[^\d]+[:：] ?\S", each.text) for each in filled)


def _goes_on(upper: Sequence[ResultHeading], line: GridLine) -> bool:
    """Whether a line is a further row of these headings."""
    lower = [read_heading(cell) for cell in line.cells]
    if any(map(is_of_a_result, line.cells)) or _has_labelled_value(lower):
        return False
    pairs = _paired(upper, lower)
    days = [(top, bottom) for top, bottom in pairs if top.day or bottom.day]
    for top, bottom in pairs:
        # Beside the heading of the tests there can only be the label of a row of dates or times.
        other = bottom if top.target == "test" else top if bottom.target == "test" else ResultHeading()
        if other.text and other.target != "test" and not (len(days) > 1 and other.target in (*_OF_COLLECTION, "time")):
            return False
    if any(top.day and bottom.day for top, bottom in days):
        return any(each.target == "collected" for each in lower)
    if holds_results(each.target for each in lower):
        # The lower row needs no other. So the upper must be plainly about its columns, and not a title or a print date.
        if days and not any(bottom.day for _, bottom in days):
            has_one_panel = sum(each.target == "test" for each in lower) == 1
            return has_one_panel and len(days) > 1 and all(bottom.target in ("value", "flag") for _, bottom in days)
        is_known = (top.target or _OF_LIMITS.search(folded(top.text[:200])) for top in upper if top.text)
        return all(is_known) and not holds_results(each.target for each in upper)
    if any(bottom.day and top.target not in ("value", EARLIER) for top, bottom in days) and len(days) < 2:
        return False
    stacked = [each for each, (_, bottom) in zip(_stacked(upper, line), pairs, strict=True) if bottom.text]
    is_merged = any(bottom.text and not top.text for top, bottom in pairs) and len(stacked) > 1
    is_under_known = all(top.target in ("", "value", "range") for top, bottom in pairs if bottom.text)
    return 2 * sum(bool(each.target) for each in stacked) >= len(stacked) or (is_merged and is_under_known)


def _paired(
    upper: Sequence[ResultHeading], lower: Sequence[ResultHeading]
) -> list[tuple[ResultHeading, ResultHeading]]:
    blanks = [ResultHeading()] * abs(len(upper) - len(lower))
    return list(zip([*upper, *blanks], [*lower, *blanks], strict=False))


def _stacked(upper: Sequence[ResultHeading], line: GridLine) -> list[ResultHeading]:
    """Makes one row of two. An upper heading spans the blanks at its right for as long as it can be about them."""
    pairs = _paired(upper, [read_heading(cell) for cell in line.cells])
    targets = [bottom.target or top.target for top, bottom in pairs]
    stacked, span = [], ResultHeading()
    spanned: list[str] = []
    for top, bottom in pairs:
        is_repeated = targets.count(bottom.target) > 1 and bottom.target not in spanned
        if top.text or not _spans(span, bottom, is_repeated):
            span, spanned = top, []
        spanned.append(bottom.target)
        stacked.append(_joined(span, bottom) if bottom.text else top)
    return stacked


def _spans(span: ResultHeading, bottom: ResultHeading, is_repeated: bool) -> bool:
    if span.day:
        return is_repeated or bottom.target == "flag" or bool(re.fullmatch(CLOCK, folded(bottom.text)))
    if span.target in (EARLIER, "value"):
        return is_repeated or bottom.target in (ANY_DATE, "time") or bool(bottom.day or specimens_in(bottom.text))
    if span.target in DATE_TARGETS:
        return bottom.target in (ANY_DATE, "time") or bool(bottom.day)
    return bottom.target in _LIMITS or (span.target == "range" and not bottom.target)


def _joined(top: ResultHeading, bottom: ResultHeading) -> ResultHeading:
    if not top.text or top.text == bottom.text or bottom.target == "test":
        return bottom
    if top.target == "test" and bottom.target not in TEST_TARGETS:
        return top
    if top.day and bottom.day:  # Only a row that is labelled as the collection's is joined to a row of dates.
        return bottom
    whole = read_heading(f"{top.text} {bottom.text}")
    if whole.target:
        return whole
    if top.target == "value" and not bottom.target and specimens_in(bottom.text):
        return top._replace(text=whole.text, specimen=bottom.text, is_one_of_several=True)
    if top.target == "range" and (limit := _UNDER_A_RANGE.get(name_key(bottom.text))):
        return whole._replace(target=limit)
    if top.day and bottom.target == "value":
        return top._replace(text=whole.text)
    if top.target in ("value", "test") or (top.target == "range" and bottom.target in _LIMITS):
        return bottom._replace(text=whole.text, is_attached=bool(top.day))
    is_part_of_a_date = top.target in DATE_TARGETS and bottom.target in (ANY_DATE, "time")
    return top._replace(text=whole.text) if is_part_of_a_date else whole


def _with_values_by_range(headings: list[ResultHeading], below: Sequence[GridLine]) -> list[ResultHeading]:
    """Beside "Result", a column headed "Abnormal" has flags, unless it holds figures where the other is blank."""
    keys = [name_key(each.text) for each in headings]
    values = [place for place, each in enumerate(headings) if each.target == "value"]
    within = values or [place for place, key in enumerate(keys) if key in WITHIN_RANGE]
    outside = [place for place, key in enumerate(keys) if key in OUT_OF_RANGE]
    if not (within and outside):
        return headings
    with_figures = [line for line in below if re.match(r"[<>]?\d", line(outside[0]))]
    if values and (len(values) > 1 or not with_figures or any(line(values[0]) for line in with_figures)):
        return headings
    flags = dict.fromkeys(within, "") | dict.fromkeys(outside, "abnormal")
    return [
        each._replace(target="value", flag=flags[place], is_one_of_several=True) if place in flags else each
        for place, each in enumerate(headings)
    ]


def _with_tests_found(
    headings: list[ResultHeading], below: Sequence[GridLine], may_be_dated: bool
) -> list[ResultHeading]:
    """The column of tests may be headed by its panel's name, or by nothing. Its cells then show what it is."""
    dates = [place for place, each in enumerate(headings) if each.day]
    if dates and not any(each.target == "test" for each in headings):
        is_a_row_of_results = any(LIKE_A_DATE.match(line(place)) for line in below[:1] for place in dates)
        if len(dates) < 2 or not may_be_dated or is_a_row_of_results:
            return headings
    headings, start = list(headings), 0
    for end, heading in enumerate(headings):
        if heading.target != "value":
            continue
        stretch, start = range(start, end), end + 1
        if not any(headings[place].target in TEST_TARGETS for place in stretch):
            free = (
                place
                for place in stretch
                if headings[place].target in ("", *((*_OF_COLLECTION, "time") if dates else ()))
            )
            counts = {place: count_tests(below, place) for place in free if _may_be_a_title(headings[place].text)}
            if any(counts.values()):
                place = max(counts, key=lambda each: counts[each])
                headings[place] = headings[place]._replace(target="test")
    return headings


def _may_be_a_title(text: str) -> bool:
    return not (names_a_test(text) or OF_THE_PAPER.search(text))


def count_tests(lines: Sequence[GridLine], place: int) -> int:
    return sum(names_a_test(bare_name(line(place))) for line in lines)


def _tests_as_columns(
    row: Sequence[ResultHeading], below: Sequence[GridLine], is_of_results: bool
) -> list[ResultHeading] | None:
    """The headings of a flow sheet, which has a row for each date and a column for each test.

    A referral list looks much the same, but each of its rows is another patient. So unless the user has said that
    these are results, the dates must come first and all differ, and no column may be about a person.
    """
    dates = [place for place, each in enumerate(row) if each.target in _OF_COLLECTION]
    if not dates or any(each.target in (*TEST_TARGETS, "value") or each.day for each in row):
        return None
    headings, test = [], ""
    for each in row:
        if not each.target and names_a_test(each.text):
            test, each = name_key(each.text.partition("(")[0]), each._replace(target=OWN_TEST, is_one_of_several=True)
        elif test and (detail := target_of(name_key(each.text).removeprefix(test))) in _DETAILS:
            each = each._replace(target=detail, is_attached=True)
        elif each.text:
            test = ""
        headings.append(each)
    times = [place for place, each in enumerate(row) if each.target == "time"]
    days = [tuple(line(place) for place in (dates[0], *times)) for line in below if LIKE_A_DATE.match(line(dates[0]))]
    if not days or not any(each.target == OWN_TEST for each in headings):
        return None
    is_of_people = any(
        each.target in IDENTITY_TARGETS or (not each.target and fact_named(each.text)) for each in headings
    )
    return headings if is_of_results or (dates[0] == 0 and len(set(days)) == len(days) and not is_of_people) else None
