"""Characters become words, words phrases, and phrases lines. A *phrase* is words that are only a space apart."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from math import inf

from screener.importers.pdf.marks import DrawnPage, Flaw, PageBox, Run, Stroke

CHINESE = re.compile(r"[\u3400-\u9fff]")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_TAKES_A_POWER = re.compile(r"(?:(?<![\d.,])10|(?<![a-zμµ])[cdmμµ]?m)$")
_A_BARE_POWER = re.compile(r"10[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
# The bar stands for the gap between two words. 年龄 is a label, and no part of the figure before it.
_WITHIN_A_DATE = re.compile(r"\d\|[年月日](?![一-鿿])|\d[年月]\|\d")
_A_FLAG = re.compile(r"[HL]{1,2}|[↑↓*!]+")
# Printouts draw their lines with characters.
_LEVEL_RULE = re.compile(r"(?=.*[-=_─━═—]{3})[-=_+─━═—┼├┤┬┴┌┐└┘]+|[*~]{5,}")
_UPRIGHT_RULES = "|│┃║"
_LEADER = re.compile(r"[.·…]{3,}|…+")


@dataclass(frozen=True, eq=False)
class PagePhrase:
    words: Sequence[Run]

    @cached_property
    def text(self) -> str:
        spaced = (b.text if _are_spread(a, b) else f" {b.text}" for a, b in pairwise(self.words))
        return self.words[0].text + "".join(spaced)

    @property
    def legible(self) -> str:
        """For text that is in no row. A date or a number that is struck out or covered must not be read."""
        text = self.text
        for word in self.words:
            if word.flaw:
                text = text.replace(word.text, re.sub(r"\d", "?", word.text))
        return text

    @cached_property
    def box(self) -> PageBox:
        return PageBox.around(word.box for word in self.words)

    @property
    def left(self) -> float:
        return self.box.left

    @property
    def right(self) -> float:
        return self.box.right

    @property
    def baseline(self) -> float:
        return self.words[0].baseline

    @property
    def size(self) -> float:
        return self.words[0].size

    @property
    def order(self) -> int:
        return self.words[0].order

    @property
    def flaw(self) -> Flaw | None:
        return next((word.flaw for word in self.words if word.flaw), None)

    def overlap(self, left: float, right: float) -> float:
        return min(self.right, right) - max(self.left, left)

    def is_aligned_with(self, other: "PagePhrase") -> bool:
        """By the left or right edge, the middle or the decimal point."""
        return any(abs(a - b) < 0.3 * self.size for a, b in zip(self._anchors, other._anchors, strict=True))

    @cached_property
    def _anchors(self) -> tuple[float, ...]:
        word = next((word for word in self.words if re.search(r"\d", word.text)), self.words[0])
        whole = re.match(r"\D*\d*", word.text)
        point = word.left + (word.right - word.left) * (whole.end() if whole else 0) / len(word.text)
        return self.left, self.right, (self.left + self.right) / 2, word.right, point


class Rulings:
    """The lines of a page that can part two cells."""

    def __init__(self, strokes: Sequence[Stroke]) -> None:
        self._level = sorted((each.y0, each.x0, each.x1) for each in strokes if each.is_level)
        self._upright = sorted((each.x0, *sorted((each.y0, each.y1))) for each in strokes if each.is_upright)

    def part_rows(self, above: PagePhrase, below: PagePhrase) -> bool:
        """A line under only one of them may be an underline, so it must be wider than that."""
        found = _between(self._level, above.baseline, below.baseline - 0.5 * below.size)
        x = (below.left + below.right) / 2
        return any(
            left <= x <= right and (left < above.left - 1 or right > above.right + 1) for _, left, right in found
        )

    def walls(self, left: float, right: float, y: float) -> list[float]:
        return [x for x, top, bottom in _between(self._upright, left, right) if top <= y <= bottom]


def _between(ordered: Sequence[tuple[float, ...]], low: float, high: float) -> Sequence[tuple[float, ...]]:
    return ordered[bisect_left(ordered, (low,)) : bisect_right(ordered, (high, inf))]


@dataclass(frozen=True, eq=False)
class PrintedLine:
    phrases: Sequence[PagePhrase]
    page: DrawnPage
    rulings: Rulings

    @property
    def baseline(self) -> float:
        return self.phrases[0].baseline

    @property
    def size(self) -> float:
        return max(phrase.size for phrase in self.phrases)

    def is_just_above(self, other: "PrintedLine") -> bool:
        """Whether they are close enough to be two lines of one cell."""
        return self.page is other.page and other.baseline - self.baseline < 1.75 * max(self.size, other.size)


def lines_of(page: DrawnPage) -> list[PrintedLine]:
    strokes = list(page.strokes)
    words = _without_doubles(list(_words(page.characters, strokes)))
    words = _with_scripts_joined(words)
    _flag_struck(words, page.strokes)
    rulings = Rulings(strokes)
    # Where words have spaces between them, a mere gap is between two cells, however narrow it is.
    reach = 0.15 if sum(word.is_spaced for word in words) > len(words) / 20 else 0.45
    lines = (_with_colons_moved(list(_phrases(line, rulings, reach))) for line in _by_baseline(words))
    return [PrintedLine(phrases, page, rulings) for phrases in lines]


def _with_colons_moved(phrases: list[PagePhrase]) -> list[PagePhrase]:
    """A form may line up its colons in a column of their own. Each still ends the label at its left."""
    found = phrases[:1]
    for phrase in phrases[1:]:
        first, *others = phrase.words
        if first.text[0] in ":：" and not re.fullmatch(r"[\d.]+", found[-1].text):
            *start, last = found[-1].words
            found[-1] = PagePhrase([*start, replace(last, text=last.text.rstrip(":：") + first.text[0])])
            words = [replace(first, text=first.text[1:]), *others] if first.text[1:] else others
            found += [PagePhrase(words)] if words else []
        else:
            found.append(phrase)
    return found


def _words(characters: Sequence[Run], strokes: list[Stroke]) -> Iterator[Run]:
    """Goes by the order of drawing, so that two texts in one place are not shuffled together. Adds to `strokes`."""
    spelled: list[list[Run]] = [[]]
    for each in characters:
        last = spelled[-1][-1] if spelled[-1] else None
        if last and last.text == "f" and last.left == each.left:  # The letters of a ligature, as in "fi", share a box.
            spelled[-1].append(each)
            continue
        if last and last.text == each.text and _coincide(last, each):
            continue
        if each.text in _UPRIGHT_RULES:
            strokes.append(Stroke(each.middle[0], each.box.top, each.middle[0], each.box.bottom))
        elif each.text == " " and last and _follows(last, each):
            last.is_spaced = True
        elif each.text != " " and last and not last.is_spaced and _follows(last, each):
            spelled[-1].append(each)
        elif each.text != " ":
            spelled.append([each])
    for letters in filter(None, spelled):
        text = "".join(each.text[0] for each in letters)
        if _LEVEL_RULE.fullmatch(text):
            strokes.append(
                Stroke(letters[0].left - 2, letters[0].middle[1], letters[-1].right + 2, letters[0].middle[1])
            )
            continue
        edges = [0, *(edge for found in _LEADER.finditer(text) for edge in found.span()), len(text)]
        for start, end in zip(edges[::2], edges[1::2], strict=True):
            if any(each.is_shown for each in letters[start:end]):
                yield _as_one(letters[start:end])


def _follows(last: Run, each: Run) -> bool:
    is_alike = abs(each.baseline - last.baseline) < 0.12 * last.size and 0.87 < each.size / last.size < 1.15
    return is_alike and each.left >= last.left and -0.4 < (each.left - last.right) / last.size < 0.15


def _coincide(one: Run, other: Run) -> bool:
    """Bold is sometimes faked by printing twice, a hair apart."""
    reach = min(0.12 * one.size, 0.45 * (one.right - one.left))
    return abs(one.left - other.left) < reach and abs(one.baseline - other.baseline) < 0.12 * one.size


def _as_one(runs: Sequence[Run]) -> Run:
    flaws = (each.flaw or (None if each.is_shown else Flaw.CUT_OFF) for each in runs)
    return replace(
        runs[0],
        text="".join(each.text for each in runs),
        right=runs[-1].right,
        is_shown=True,
        is_spaced=runs[-1].is_spaced,
        flaw=next(filter(None, flaws), None),
    )


def _neighbors(words: Sequence[Run]) -> Iterator[tuple[Run, Run]]:
    """The pairs of words that touch, on one line or nearly."""
    ordered = sorted(words, key=lambda word: word.baseline)
    for place, upper in enumerate(ordered):
        for lower in ordered[place + 1 : place + 200]:
            if lower.baseline - upper.baseline > 0.7 * max(upper.size, lower.size):
                break
            if max(upper.left, lower.left) - min(upper.right, lower.right) < 0.45 * max(upper.size, lower.size):
                yield upper, lower


def _without_doubles(words: list[Run]) -> list[Run]:
    doubles = {max(a.order, b.order) for a, b in _neighbors(words) if a.text == b.text and _coincide(a, b)}
    kept = [word for word in words if word.order not in doubles]
    for upper, lower in _neighbors(kept):
        size = min(upper.size, lower.size)
        shared = min(upper.right, lower.right) - max(upper.left, lower.left)
        if shared > 0.42 * size and lower.baseline - upper.baseline < 0.55 * size:
            upper.flaw = lower.flaw = Flaw.OVERPRINTED
    return kept


def _with_scripts_joined(words: list[Run]) -> list[Run]:
    """Puts raised and lowered text on its line. A raised figure is a power only after 10 or a length."""
    scripts: dict[int, tuple[Run, Run]] = {}
    for upper, lower in _neighbors(words):
        script, base = (lower, upper) if lower.size < 0.87 * upper.size else (upper, lower)
        step = (lower.baseline - upper.baseline) / base.size
        is_small = script.size < 0.87 * base.size
        if len(script.text) <= 4 and step > (0.08 if is_small else 0.2) and (is_small or script.left > base.left):
            is_touching = max(upper.left, lower.left) - min(upper.right, lower.right) < 0.15 * base.size
            if (is_small or is_touching) and (script.order not in scripts or base.left < script.left):
                scripts[script.order] = script, base
    dropped = set()
    for script, base in sorted(scripts.values(), key=lambda pair: pair[0].left):
        is_after, is_raised = script.left > base.left, script.baseline < base.baseline
        is_touching = script.left - base.right < 0.2 * base.size
        if is_raised and is_after and script.text.isdigit() and _TAKES_A_POWER.search(base.text):
            script.text, script.left = script.text.translate(_RAISED), base.right
        elif is_raised and is_after and base.text.endswith("10") and re.fullmatch(r"[-−]\d+", script.text):
            script.text, script.left = f"^{script.text}", base.right
        elif _A_FLAG.fullmatch(script.text):
            base.is_spaced = True
        elif is_raised and not re.search("[-+<>]", script.text):
            dropped.add(script.order)  # It is a footnote's mark.
            base.is_spaced = base.is_spaced or is_after
        elif base.text[-1].isdigit() and is_touching and script.text[0].isdigit():
            script.flaw = Flaw.RAISED
        script.baseline, script.size = base.baseline, base.size
    return [word for word in words if word.order not in dropped]


def _flag_struck(words: Sequence[Run], strokes: Sequence[Stroke]) -> None:
    ordered = sorted(words, key=lambda word: word.middle[1])
    heights = [word.middle[1] for word in ordered]
    for stroke in strokes:
        if stroke.is_inked and stroke.x1 - stroke.x0 >= 2:
            top, bottom = sorted((stroke.y0, stroke.y1))
            for word in ordered[bisect_left(heights, top - 8) : bisect_right(heights, bottom + 8)]:
                x, y = word.middle
                crossing = stroke.y0 + (stroke.y1 - stroke.y0) * (x - stroke.x0) / (stroke.x1 - stroke.x0)
                if stroke.x0 <= x <= stroke.x1 and abs(crossing - y) < 0.24 * word.size:
                    word.flaw = Flaw.STRUCK


def _by_baseline(words: Sequence[Run]) -> list[list[Run]]:
    lines: list[list[Run]] = []
    for word in sorted(words, key=lambda word: word.baseline):
        if lines and word.baseline - lines[-1][0].baseline < 0.3 * min(word.size, lines[-1][0].size):
            lines[-1].append(word)
        else:
            lines.append([word])
    return [sorted(line, key=lambda word: word.left) for line in lines]


def _are_spread(one: Run, other: Run) -> bool:
    """Chinese forms spread a short word over the width of a long one, as in 姓　名：王　五."""
    return bool(CHINESE.fullmatch(one.text.split("：")[-1]) and CHINESE.fullmatch(re.split("[:：]", other.text)[0]))


def _phrases(line: Sequence[Run], rulings: Rulings, reach: float) -> Iterator[PagePhrase]:
    gaps = [(b.left - a.right) / max(a.size, b.size) for a, b in pairwise(line)]
    spread = [gap if _are_spread(*pair) else inf for gap, pair in zip(gaps, pairwise(line), strict=True)]
    words = [line[0]]
    for place, (last, word) in enumerate(pairwise(line)):
        gap = gaps[place]
        beside = min(spread[max(0, place - (len(last.text) == 1)) : place + 1 + (len(word.text) == 1)])
        is_walled = rulings.walls(last.right - 0.1 * last.size, word.left + 0.1 * word.size, word.middle[1])
        # A value of one character, as in 性别：男, must not be joined to the next label.
        is_before_a_label = len(last.text) > 1 and ("：" in word.text or spread[place + 1 : place + 2] < [gap + 0.1])
        is_spread = spread[place] < min(3.2, 0.1 + 1.15 * beside) and not (is_before_a_label and word is not line[-1])
        is_one_word = _is_one_word(last, word, gap)
        # Word processors leave a quarter of a character between Chinese and other text, without a space.
        is_mixed = bool(CHINESE.match(last.text[-1])) != bool(CHINESE.match(word.text))
        is_near = gap < (0.75 if last.is_spaced else max(reach, 0.3 * is_mixed))
        if is_walled or not (is_spread or is_one_word or is_near):
            yield _phrase(words)
            words = [word]
        elif is_one_word:
            words[-1] = _as_one([words[-1], word])
        else:
            words.append(word)
    yield _phrase(words)


def _is_one_word(last: Run, word: Run, gap: float) -> bool:
    """Whether they touch, or are letters set wide apart. Figures of two sizes are never one number."""
    if gap < 0.6 and not (last.flaw or word.flaw) and _WITHIN_A_DATE.search(f"{last.text}|{word.text}"):
        return True
    if last.is_spaced or Flaw.OVERPRINTED in (last.flaw, word.flaw):
        return False
    if last.text[-1].isdigit() and word.text[0].isdigit() and not 0.87 < word.size / last.size < 1.15:
        return False
    are_letters = len(last.text) == len(word.text) == 1 and not _are_spread(last, word)
    are_chinese = CHINESE.match(last.text[-1]) and CHINESE.match(word.text)
    return gap < (0.25 if are_chinese else 0.15) or (are_letters and gap < 0.45 and word.order == last.order + 1)


def _phrase(words: list[Run]) -> PagePhrase:
    if len(words) == 1 and _A_BARE_POWER.fullmatch(words[0].text):
        words[0].flaw = words[0].flaw or Flaw.RAISED
    return PagePhrase(words)
