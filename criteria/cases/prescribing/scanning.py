"""Cutting a line into *phrases*: the longest runs of words that a vocabulary knows.

A vocabulary is data. Its fixed phrases match whatever dots, hyphens and spaces are typed between their letters, so
`bid` also stands for "b.i.d.". Its patterns are for phrases that hold a number. A word that it does not know becomes a
phrase whose meaning is None, so no word is ever passed over.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from criteria.base.text import folded

# This stands between pieces of a line that are kept as typed. Text that holds it is never understood.
GAP = "…"

_NUMBER_NAMES = "one two three four five six seven eight nine ten eleven twelve"
_DIGITS = "一二三四五六七八九"
_WHOLE_NUMBERS = (
    {name: number for number, name in enumerate(_NUMBER_NAMES.split(), 1)}
    | {digit: number for number, digit in enumerate(_DIGITS, 1)}
    | {"十" + digit: number for number, digit in enumerate(_DIGITS, 11)}
    | {"二十" + digit: number for number, digit in enumerate(_DIGITS, 21)}
    | {"十": 10, "二十": 20, "三十": 30, "两": 2, "fourteen": 14, "a": 1, "an": 1, "once": 1, "twice": 2, "thrice": 3}
)
NUMBER_NAME = f"(?:fourteen|{_NUMBER_NAMES.replace(' ', '|')})"
WHOLE = rf"(?:[1-9][0-9]{{0,2}}|{NUMBER_NAME}|三十|二?十[{_DIGITS}]?|[两{_DIGITS}])"

# Folding would turn 1½ into eleven halves.
_SPECIAL = {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "²": "2", "×": "*", "✕": "*", "—": "-", "⁄": "/", GAP: GAP}
_ATOM = re.compile(r"[a-z]+|[0-9]+(?:\.[0-9]+)?|\S")
_NEXT_ATOM = re.compile(r"(?:(?<=[a-z])[-.]? ?(?=[a-z])| ?)([a-z]+|[0-9]+|\S)")
_MOST_ATOMS = 8
# Pharmacy systems spell a number out again, as in "2 (two) times a day" and "three (3) tablets".
_SPELLED_AGAIN = re.compile(rf"(?<![a-z0-9./])({WHOLE})( ?\(({WHOLE})\))")
# Where shorthand has been run together, as in 20mgpoqd.
_RUN_ON = re.compile(
    r"(?:(?<=[0-9]mg)|(?<=[0-9]mgpo)|(?<=(?<![a-z])po))(?=[a-z])(?=(?:po|iv|ivgtt)?(?:qd|qod|qn|bid|tid)?(?![a-z]))"
)
_ENDS_A_WORD = r"(?!(?<=[a-z])[a-z])(?!(?<=[0-9])\.?[0-9])"


def whole(text: str) -> int:
    """The value of what `WHOLE` matched."""
    return _WHOLE_NUMBERS.get(text) or int(text)


class Phrase(NamedTuple):
    meaning: object
    start: int
    end: int


class TypedLine:
    """A line as it was typed, and the `plain` form in which it is read. Phrases count places in the plain form."""

    def __init__(self, text: str):
        self.text = text
        letters: list[str] = []
        self._origins: list[int] = []
        for place, typed in enumerate(text):
            for letter in " " if typed.isspace() else _SPECIAL.get(typed) or folded(typed):
                if letter != " " or (letters and letters[-1] != " "):
                    letters.append(letter)
                    self._origins.append(place)
        for found in reversed(list(_SPELLED_AGAIN.finditer("".join(letters)))):
            if whole(found[1]) == whole(found[3]):
                del letters[slice(*found.span(2))], self._origins[slice(*found.span(2))]
        for found in reversed(list(_RUN_ON.finditer("".join(letters)))):
            letters.insert(found.start(), " ")
            self._origins.insert(found.start(), self._origins[found.start()])
        self.plain = "".join(letters).rstrip()

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a part of the plain form is in the typed text."""
        return self._origins[start], self._origins[end - 1] + 1

    def typed(self, start: int, end: int) -> str:
        first, last = self.span(start, end)
        return " ".join(self.text[first:last].split())

    def runs(self, phrases: Iterable[Phrase]) -> list[tuple[int, int]]:
        """The places of these phrases, with neighbors joined."""
        found: list[tuple[int, int]] = []
        for start, end in sorted((phrase.start, phrase.end) for phrase in phrases):
            if found and not self.plain[found[-1][1] : start].strip(" ,.:;()/-"):
                before = found.pop()
                start, end = before[0], max(before[1], end)
            is_open = self.plain.count("(", start, end) > self.plain.count(")", start, end)
            found.append((start, end + (is_open and self.plain[end : end + 1] == ")")))
        return found

    def quote(self, phrases: Iterable[Phrase]) -> str:
        return f" {GAP} ".join(self.typed(*run) for run in self.runs(phrases))


Patterns = Mapping[str, Callable[[re.Match[str]], object]]


class Vocabulary:
    """`fixed` has lists of phrases, parted by "|". In `patterns` a space is optional, and None means no match."""

    def __init__(self, fixed: Mapping[str, object], patterns: Patterns):
        self.fixed = fixed
        self.patterns = patterns

    # Both tables are built on first use, so that starting the program does not pay for them.
    @cached_property
    def _by_letters(self) -> dict[str, object]:
        return {each.replace(" ", ""): meaning for listed, meaning in self.fixed.items() for each in listed.split("|")}

    @cached_property
    def _compiled(self) -> list[tuple[re.Pattern[str], Callable[[re.Match[str]], object]]]:
        return [
            (re.compile(f"(?:{pattern.replace(' ', ' ?')}){_ENDS_A_WORD}"), read)
            for pattern, read in self.patterns.items()
        ]

    def matches(self, plain: str, start: int) -> Iterator[Phrase]:
        for pattern, read in self._compiled:
            if (found := pattern.match(plain, start)) and (meaning := read(found)) is not None:
                yield Phrase(meaning, start, start + len(found[0].rstrip()))
        letters, end = "", start
        for _ in range(_MOST_ATOMS):
            if not (atom := _NEXT_ATOM.match(plain, end) if letters else _ATOM.match(plain, end)):
                break
            letters, end = letters + atom[atom.lastindex or 0], atom.end()
            if letters in self._by_letters:
                yield Phrase(self._by_letters[letters], start, end)


def atom_ends(plain: str, start: int) -> Iterator[int]:
    """Where each word, number, sign or Chinese character ends."""
    return (atom.end() for atom in _ATOM.finditer(plain, start))


def phrase_at(plain: str, start: int, *vocabularies: Vocabulary) -> Phrase:
    """Of two phrases that are as long as each other, that of the earlier vocabulary or pattern is taken."""
    start += plain[start] == " "
    found = (phrase for vocabulary in vocabularies for phrase in vocabulary.matches(plain, start))
    longest = max(found, key=lambda phrase: phrase.end, default=None)
    return longest or Phrase(None, start, next(atom_ends(plain, start), len(plain)))


def scan(plain: str, *vocabularies: Vocabulary, start: int = 0) -> Iterator[Phrase]:
    while start < len(plain):
        phrase = phrase_at(plain, start, *vocabularies)
        yield phrase
        start = phrase.end
