"""Finds the lines that head a table. A heading may be wrapped over several lines, or span two others."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from screener.importers.labs.headings import target_of
from screener.importers.pdf.phrases import PagePhrase, PrintedLine
from screener.importers.pdf.wording import OF_A_RESULT, OF_A_TEST, is_date, is_figure, is_labelled, unwrapped


class PrintedHeading(NamedTuple):
    phrases: Sequence[PagePhrase]
    over: str = ""  # A heading above this one and its neighbors, such as "Reference" over "Low" and "High".

    @property
    def text(self) -> str:
        return unwrapped([each.text for each in self.phrases], target_of)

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
    """Headings that are not known count only if there are no others. The user can then say what each column is."""
    known = [
        at for at, line in enumerate(lines) if _has_known_headings(line) or _heads_days(line, lines[at + 1 : at + 4])
    ]
    found: list[HeadingRow] = []
    for at in known or [at for at, line in enumerate(lines) if _heads_figures(line, lines[at + 1 : at + 3])][:1]:
        floor = found[-1].end if found else 0
        if at >= floor:
            start, end = at, at + 1
            while start > max(floor, at - 3) and _goes_with(lines[start - 1], lines[start:end]):
                start -= 1
            while end < min(len(lines), at + 5) and _goes_with(lines[end], lines[start:end]):
                end += 1
            found.append(HeadingRow(start, end, _stacked(lines[start:end])))
    return found


def _apart(line: PrintedLine) -> Iterator[PagePhrase]:
    """A printout may leave only one space between two headings."""
    for phrase in line.phrases:
        yield from _as_known(phrase) or [phrase]


def _as_known(phrase: PagePhrase) -> list[PagePhrase]:
    found, start, words = [], 0, phrase.words
    while start < len(words):
        starts = (PagePhrase(words[start:end]) for end in range(min(len(words), start + 6), start, -1))
        if not (longest := next((each for each in starts if target_of(each.text)), None)):
            return []
        found.append(longest)
        start += len(longest.words)
    # In ordinary type, "Test Result" or "Result Date" is one heading, known or not.
    is_printout = all(word.space_after > 0.45 * word.size or len(word.text) == 1 for word in words[:-1])
    return found if is_printout or len(found) > 2 else []


def _has_known_headings(line: PrintedLine) -> bool:
    texts = [each.text for each in _apart(line)]
    if len(texts) < 2 or any(re.search("[:：]", text) and not is_date(text) for text in texts):
        return False
    known = {target_of(text) for text in texts} & OF_A_RESULT
    if any(map(is_figure, texts)):
        return len(known) > 2
    return len(known) > 1 or (
        bool(known & {*OF_A_TEST, "value"}) and (len(texts) > 2 or "name" in map(target_of, texts))
    )


def _heads_days(line: PrintedLine, below: Sequence[PrintedLine]) -> bool:
    """Whether dates head columns of figures."""
    days = [each for each in line.phrases if is_date(each.text)]
    others = [each.text for each in line.phrases if each not in days]
    if not days or any(is_figure(text) or is_labelled(text) for text in others):
        return False
    is_named = bool(others) and target_of(others[0]) in OF_A_TEST
    figures = [each for other in below for each in other.phrases[1:] if is_figure(each.text)]
    under = [day for day in days if any(each.overlap(day.left, day.right) > 0 for each in figures)]
    return is_named or (len(under) > 1 and (not others or line.phrases[0] in days or len(under) == len(days)))


def _heads_figures(line: PrintedLine, below: Sequence[PrintedLine]) -> bool:
    is_of_words = len(line.phrases) > 2 and not any(re.search(r"[\d:：]", each.text) for each in line.phrases)
    return (
        is_of_words and len(below) > 1 and all(any(is_figure(each.text) for each in row.phrases[1:]) for row in below)
    )


def _goes_with(line: PrintedLine, others: Sequence[PrintedLine]) -> bool:
    """Whether a line just above or below the headings holds more of them."""
    is_above = line.baseline < others[0].baseline
    upper, lower = (line, others[0]) if is_above else (others[-1], line)
    gap = (lower.baseline - upper.baseline) / line.size
    if upper.page is not lower.page or gap > 2.4:
        return False
    if any(is_figure(each.text) or is_labelled(each.text) for each in line.phrases):
        return False
    theirs = [each for other in others for each in other.phrases]
    first = min(theirs, key=lambda each: each.left)
    is_clear_of_the_first = line.phrases[0].left > first.right
    if is_above and is_clear_of_the_first and all(_spans(each, lower.phrases) for each in line.phrases):
        return True
    if is_clear_of_the_first and not is_above and any(_spans(each, line.phrases) for each in upper.phrases):
        return all(target_of(each.text) or is_date(each.text) for each in line.phrases)
    pairs = [(a, b) for a in upper.phrases for b in lower.phrases if a.overlap(b.left, b.right) > 0]
    if not upper.is_just_above(lower) or any(line.rulings.part_rows(a, b) for a, b in pairs):
        return False
    orders = [each.order for each in theirs]
    if gap < 0.8 or any(min(orders) < each.order < max(orders) for each in line.phrases):
        return not any(_spans(each, theirs) for each in line.phrases)
    stacks = (unwrapped([a.text, b.text], target_of) for a, b in pairs)
    return all(any(each in pair for pair in pairs) for each in line.phrases) and (
        is_clear_of_the_first or (len(pairs) > 1 and sum(bool(target_of(text)) for text in stacks) > 1)
    )


def _spans(phrase: PagePhrase, others: Sequence[PagePhrase]) -> bool:
    """Whether it stands over two neighbors, or in the middle between them."""
    for one, other in pairwise(others):
        is_centered = abs(phrase.left + phrase.right - one.left - other.right) < phrase.size
        is_over_both = phrase.overlap(one.left, one.right) > 0 and phrase.overlap(other.left, other.right) > 0
        if one.baseline == other.baseline != phrase.baseline and (is_over_both or is_centered):
            return True
    return False


def _stacked(lines: Sequence[PrintedLine]) -> list[PrintedHeading]:
    """Works upwards, so that the columns are known before any heading that spans them."""
    found: list[PrintedHeading] = []
    for line in reversed(lines):
        for phrase in _apart(line):
            under = [at for at, each in enumerate(found) if phrase.overlap(each.left, each.right) > 0]
            if len(under) == 1:
                found[under[0]] = found[under[0]]._replace(phrases=[phrase, *found[under[0]].phrases])
            elif under:
                found[under[0]] = found[under[0]]._replace(over=phrase.text)
            else:
                found.append(PrintedHeading([phrase]))
        found.sort(key=lambda each: each.left)
    return found
