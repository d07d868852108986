"""Reads a patient portal's printout, which has a card for each test instead of a table.

A card has the test's name, under it "Normal range: 70 - 99 mg/dL", and under that the value. The value often rides on a
bar whose two ends are labelled with the limits, so it is told from them by what it says, and not by where it stands.
"""

import re
from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from screener.importers.pdf.marks import Flaw
from screener.importers.pdf.phrases import PagePhrase, PrintedLine
from screener.importers.pdf.wording import is_result

_ITS_RANGE = re.compile(r"Normal (?:range|value): (.+)", re.IGNORECASE)
_A_FLAG = re.compile(r"high|low|abnormal", re.IGNORECASE)
_IN_WORDS = {"below <": "<", "above >": ">"}


class ResultCard(NamedTuple):
    name: PagePhrase
    range: str
    value: PagePhrase | None
    flag: str
    others: list[str]  # Whatever else is on it.
    flaw: Flaw | None


def cards_in(lines: Sequence[PrintedLine]) -> Iterator[tuple[Sequence[PrintedLine], list[ResultCard]]]:
    """Each stretch of lines that cards take up side by side, with those cards."""
    starts = [at - 1 for at, line in enumerate(lines) if at and _begins_cards(lines[at - 1], line)]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        names, ranges, *rest = lines[start:end]
        body: list[PrintedLine] = []
        for line in rest:
            is_near = line.page is names.page and line.baseline - [ranges, *body][-1].baseline < 5 * line.size
            if not is_near or not any(_is_on_a_card(each.text) for each in line.phrases):
                break
            body.append(line)
        edges = [-inf, *(each.left - each.size for each in names.phrases[1:]), inf]
        cards = [
            _card(name, limits, [each for line in body for each in line.phrases if left <= each.left < right])
            for name, limits, left, right in zip(names.phrases, ranges.phrases, edges, edges[1:], strict=False)
        ]
        yield [names, ranges, *body], cards


def _begins_cards(names: PrintedLine, ranges: PrintedLine) -> bool:
    if names.page is not ranges.page or len(names.phrases) != len(ranges.phrases):
        return False
    return all(
        _ITS_RANGE.fullmatch(limits.text)
        and abs(name.left - limits.left) < name.size
        and not (is_result(name.text) or re.search("[:：]", name.text))
        for name, limits in zip(names.phrases, ranges.phrases, strict=True)
    )


def _is_on_a_card(text: str) -> bool:
    return text == "Value" or is_result(text) or bool(_A_FLAG.fullmatch(text))


def _card(name: PagePhrase, limits: PagePhrase, body: list[PagePhrase]) -> ResultCard:
    text = limits.text.partition(": ")[2]
    for words, sign in _IN_WORDS.items():
        text = text.replace(words, sign)
    results, ends = [each for each in body if is_result(each.text)], re.findall(r"(?<![\w^*/.])[\d.,]+", text)[:2]
    if len(results) == len(ends) + 1:
        for end in ends:
            results = _without_last(results, end)
    # A lone figure that is also a limit may be the label of a bar whose value is not text.
    is_a_limit = len(results) == 1 == sum(is_result(each.text) for each in body) and results[0].text in ends
    is_sure = len(results) == 1 and not is_a_limit
    flaw = next((each.flaw for each in (name, limits, *body) if each.flaw), None if is_sure else Flaw.RUN_ON)
    flag = " ".join(each.text for each in body if _A_FLAG.fullmatch(each.text))
    others = [each.text for each in body if not _is_on_a_card(each.text)]
    return ResultCard(name, text, next(iter(results), None), flag, others, flaw)


def _without_last(phrases: list[PagePhrase], text: str) -> list[PagePhrase]:
    last = next((each for each in reversed(phrases) if each.text == text), None)
    return [each for each in phrases if each is not last]
