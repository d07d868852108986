"""Finds the lines that head a table. A heading may be wrapped over several lines, or span two others."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from screener.importers.labs.headings import ANY_DATE, EARLIER, TEST_TARGETS, read_heading, target_of
from screener.importers.pdf.phrases import PagePhrase, PrintedLine
from screener.importers.pdf.wording import (
    OF_A_RESULT,
    is_a_test,
    is_date,
    is_label,
    is_labelled,
    is_result,
    unwrapped,
)

_HOURS_IN = {"hr": 1, "d": 24, "wk": 168, "mo": 720, "yr": 8760}
_AN_AGE = re.compile(rf"(\d{{1,3}}) ({'|'.join(_HOURS_IN)}) ago")
_DAYS = ("collected", ANY_DATE)
_OF_A_GROUP = ("value", "flag", "low", "high", ANY_DATE)  # These may stand in twos and threes under a wider heading.


class PrintedHeading(NamedTuple):
    phrases: Sequence[PagePhrase]
    over: str = ""  # A heading above this one and its neighbors, such as "Reference" over "Low" and "High".
    read_as: str = ""  # For a heading that means something only by its place. It is matched, and so never translated.

    @property
    def text(self) -> str:
        return self.read_as or unwrapped([each.legible for each in self.phrases], target_of)

    @property
    def left(self) -> float:
        return min(each.left for each in self.phrases)

    @property
    def right(self) -> float:
        return max(each.right for each in self.phrases)


class HeadingRow(NamedTuple):
    start: int  # Its lines are lines[start:end].
    end: int
    headings: list[PrintedHeading]


def find_headings(lines: Sequence[PrintedLine]) -> list[HeadingRow]:
    found: list[HeadingRow] = []
    for at, line in enumerate(lines):
        floor, below = found[-1].end if found else 0, lines[at + 1 : at + 4]
        if at >= floor and (
            _has_known_headings(line)
            or _heads_days(line, below)
            or _heads_tests(line, below)
            or _heads_figures(line, below, is_in_a_table=bool(found))
        ):
            found.append(_heading_row(lines, at, floor))
    first = next((at for at, line in enumerate(lines) if _starts_a_row(line)), None)
    if not found and first is not None:
        return [HeadingRow(first, first, [])]
    return found


def _heading_row(lines: Sequence[PrintedLine], at: int, floor: int) -> HeadingRow:
    start, end = at, at + 1
    while start > max(floor, at - 3) and _goes_with(lines[start - 1], lines[start:end]):
        start -= 1
    while end < min(len(lines), at + 5) and _goes_with(lines[end], lines[start:end]):
        end += 1
    return HeadingRow(start, end, _with_ages_read(_with_ranges_joined(_stacked(lines[start:end]))))


def _with_ranges_joined(headings: list[PrintedHeading]) -> list[PrintedHeading]:
    """A printout may spread "Ref.   range" over the two limits."""
    found = headings[:1]
    for each in headings[1:]:
        both = PrintedHeading([*found[-1].phrases, *each.phrases])
        is_near = each.left - found[-1].right < 2.5 * each.phrases[0].size
        if is_near and {target_of(heading.text) for heading in (found[-1], each, both)} == {"range"}:
            found[-1] = both
        else:
            found.append(each)
    return found


def _with_ages_read(headings: list[PrintedHeading]) -> list[PrintedHeading]:
    """A chart's printout heads the report's results "3 d ago", and earlier ones beside them "2 mo ago" and so on."""
    ages = {at: found for at, each in enumerate(headings) if (found := _AN_AGE.fullmatch(each.text))}
    hours = [int(found[1]) * _HOURS_IN[found[2]] for found in ages.values()]
    if hours != sorted(hours) or any(read_heading(each.text).target == "value" for each in headings):
        return headings
    if any(
        re.search(r"[\d?]|ago|today|yesterday", each.text.lower()) for at, each in enumerate(headings) if at not in ages
    ):
        return headings  # The newest results may be under that other heading.
    return [
        each._replace(read_as="Result" if at == min(ages) else f"Earlier, {each.text}") if at in ages else each
        for at, each in enumerate(headings)
    ]


def _apart(line: PrintedLine) -> Iterator[PagePhrase]:
    """A printout may leave only one space between two headings."""
    has_value = any(target_of(each.text) == "value" for each in line.phrases)
    for phrase in line.phrases:
        # Even "RESULT FLAG" is two headings, if no other heads the results.
        is_two = not has_value and [target_of(word.text) for word in phrase.words[:2]] == ["value", "flag"]
        for part in [PagePhrase(phrase.words[:1]), PagePhrase(phrase.words[1:])] if is_two else [phrase]:
            yield from _as_known(part) or [part]


def _as_known(phrase: PagePhrase) -> list[PagePhrase]:
    found, start, words = [], 0, phrase.words
    while start < len(words):
        starts = (PagePhrase(words[start:end]) for end in range(min(len(words), start + 6), start, -1))
        if not (longest := next((each for each in starts if target_of(each.text)), None)):
            return []
        found.append(longest)
        start += len(longest.words)
    # In ordinary type, "Test Result" is one heading, whether it is known or not. So is "Previous Result" in any type.
    are_apart = all(b.left - a.right > 0.45 * a.size or not a.words[-1].is_spaced for a, b in pairwise(found))
    return found if (are_apart or len(found) > 2) and read_heading(phrase.text).target != EARLIER else []


def _has_known_headings(line: PrintedLine) -> bool:
    texts = [each.text for each in _apart(line)]
    if len(texts) < 2 or any(re.search(r"\D[:：]", text) for text in texts) or is_a_test(texts[0]):
        return False
    targets = set(map(target_of, texts))
    known = targets & OF_A_RESULT
    if any(is_result(text) and not _AN_AGE.fullmatch(text) for text in texts):
        return len(known) > 2
    return len(known) > 1 or (bool(known & {*TEST_TARGETS, "value"}) and (len(texts) > 2 or "name" in targets))


def _heads_days(line: PrintedLine, below: Sequence[PrintedLine]) -> bool:
    """Whether dates head columns of results."""
    days = [each for each in line.phrases if is_date(each.text)]
    others = [each.text for each in line.phrases if each not in days]
    if not days or any(is_result(text) or is_labelled(text) or is_a_test(text) for text in others):
        return False
    if others and target_of(others[0]) in TEST_TARGETS:
        return True
    figures = [each for other in below for each in other.phrases[1:] if is_result(each.text)]
    under = [
        day for day in days if any(each.overlap(day.left - day.size, day.right + day.size) > 0 for each in figures)
    ]
    return len(days) > 1 and bool(under) and not (others and is_label(others[0]) and target_of(others[0]) not in _DAYS)


def _heads_tests(line: PrintedLine, below: Sequence[PrintedLine]) -> bool:
    """Whether it heads a flow sheet, which has a row for each date and a column for each test."""
    first, *others = (each.text for each in line.phrases)
    is_dated = any(is_date(each.phrases[0].text) for each in below)
    return is_dated and target_of(first) in _DAYS and any(map(is_a_test, others)) and not any(map(is_result, others))


def _heads_figures(line: PrintedLine, below: Sequence[PrintedLine], is_in_a_table: bool) -> bool:
    """Whether it has headings that are not known. The rows under it must not be read by those of another table."""
    texts = [each.text for each in line.phrases]
    if len(set(texts)) < 3 or any(
        re.search(r"[\d:：/%]", text) or is_result(text) or is_a_test(text) for text in texts
    ):
        return False
    if not (below and _starts_a_row(below[0])) or sum(map(is_label, texts)) > 1:
        return False
    # A row may be all words too, as "Color | Yellow | Straw" is. But then it has no unit.
    return not is_in_a_table or len(texts) > 3 or line.phrases[0].words[0].is_bold


def _starts_a_row(line: PrintedLine) -> bool:
    texts = [each.text for each in line.phrases]
    is_a_form = any(text.endswith((":", "：")) for text in texts)
    return not is_a_form and any(
        is_a_test(name) and any(map(is_result, texts[at + 1 :])) for at, name in enumerate(texts[:2])
    )


def _goes_with(line: PrintedLine, others: Sequence[PrintedLine]) -> bool:
    """Whether a line just above or below the headings holds more of them."""
    is_above = line.baseline < others[0].baseline
    upper, lower = (line, others[0]) if is_above else (others[-1], line)
    gap, texts = (lower.baseline - upper.baseline) / line.size, [each.text for each in line.phrases]
    if upper.page is not lower.page or gap > 2.6 or any(is_result(text) or is_labelled(text) for text in texts):
        return False
    first = min((each for other in others for each in other.phrases), key=lambda each: each.left)
    is_clear_of_the_first = line.phrases[0].left > first.right
    if is_clear_of_the_first and any(_spanned(each, lower.phrases) for each in upper.phrases):
        return all(read_heading(text).target for text in texts) or (is_above and len(texts) > 1)
    pairs = [(a, b) for a in upper.phrases for b in lower.phrases if a.overlap(b.left, b.right) > 0]
    if not upper.is_just_above(lower) or any(line.rulings.part_rows(a, b) for a, b in pairs):
        return False
    if is_clear_of_the_first and gap < 0.8:
        return True
    known = [bool(read_heading(unwrapped([a.text, b.text], target_of)).target) for a, b in pairs]
    if not is_clear_of_the_first:
        # A title or a subheading stands here too, and so does the first test.
        is_a_heading = target_of(texts[0]) or (known and known[0] and len(texts) + len(pairs) > 2)
        return bool(gap < 0.8 or is_a_heading) and not any(map(is_a_test, texts))
    orders = [each.order for other in others for each in other.phrases]
    is_drawn_among = any(min(orders) < each.order < max(orders) for each in line.phrases)
    if is_above:  # A title may be centered over any column.
        return is_drawn_among or any(known) or len(pairs) > 1 or all(map(is_date, texts))
    return is_drawn_among or any(known) or all(re.match(r"[(（\d]", text) or target_of(text) for text in texts)


def _spanned(phrase: PagePhrase, others: Sequence[PagePhrase | PrintedHeading]) -> list[int]:
    """The places of the two or more headings that it stands over. It need not reach them, if it is centered."""
    under = [at for at, each in enumerate(others) if phrase.overlap(each.left, each.right) > 0]
    if len(under) > 1:
        return under
    if any(abs(phrase.left - each.left) < 1.5 or abs(phrase.right - each.right) < 1.5 for each in others):
        return []

    def off_center(ends: tuple[int, int]) -> float:
        return abs(phrase.left + phrase.right - others[ends[0]].left - others[ends[1]].right) / 2

    if any(off_center((at, at)) < 1.5 for at in under):
        return []
    runs = ((a, b) for a, b in combinations(range(len(others)), 2) if b - a < 3 and all(a <= at <= b for at in under))
    best = min(runs, key=lambda ends: off_center(ends) + phrase.size * (ends[1] - ends[0]), default=None)
    return list(range(best[0], best[1] + 1)) if best and off_center(best) < 1.5 * phrase.size else []


def _stacked(lines: Sequence[PrintedLine]) -> list[PrintedHeading]:
    """Works upwards, so that the columns are known before any heading that spans them."""
    found: list[PrintedHeading] = []
    for line in reversed(lines):
        below = list(found)
        for phrase in _apart(line):
            under = [at for at, each in enumerate(below) if phrase.overlap(each.left, each.right) > 0]
            spanned = _spanned(phrase, below)
            is_higher = all(below[at].phrases[0].baseline - phrase.baseline > phrase.size for at in spanned)
            # Where it reaches none of them, it may as well head a column of its own.
            if spanned and is_higher and (under or all(target_of(below[at].text) in _OF_A_GROUP for at in spanned)):
                found[spanned[0]] = found[spanned[0]]._replace(over=phrase.legible)
            elif under:
                found[under[0]] = found[under[0]]._replace(phrases=[phrase, *found[under[0]].phrases])
            else:
                found.append(PrintedHeading([phrase]))
        found.sort(key=lambda each: each.left)
    return found
