"""Taking a person's name, hospital number and birth date out of text that someone typed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from criteria.rules.nodes import BIRTH_DATE
from criteria.translation import tr
from criteria.values.date_text import read_date
from criteria.values.dates import MONTHS
from screener.store.rows import EntryRow, IdentityRow
from screener.store.transaction import Transaction

# A shorter one could not be told from a dose or a count.
_SHORTEST_NUMBER, _SHORTEST_BARE_NUMBER = 3, 4
_NOT_A_MONTH = rf"(?!(?:{'|'.join(MONTHS)})-\d{{4}})"  # Someone called May or Jun must not cost a history its dates.
_GAP = r"[\W_]{0,3}"
_LATIN = "A-Za-z\u00c0-\u024f"
_LATIN_LETTER = re.compile(f"[{_LATIN}]")
_CHINESE_NAME = re.compile("[\u3400-\u9fff]{2,4}")
_CHINESE_TITLE = "(?=先生|女士|小姐|某)"
_SHORTEST_SPLIT_NAME = 6  # Xiaoming is also written Xiao Ming. A shorter one, split, could be two ordinary words.


class _Clue(NamedTuple):
    """A pattern is compiled only for a text whose letters and digits hold its `hint`, which keeps a long log quick."""

    hint: str
    pattern: str


class Redactor:
    """It knows only what was recorded of this person, in the usual spellings: it cannot find a nickname."""

    def __init__(self, names: Iterable[str] = (), numbers: Iterable[str] = (), births: Iterable[date] = ()) -> None:
        spelled = [words for name in names if len("".join(words := _words(name))) > 1]
        self._whole = [
            *(clue for day in births for clue in _date_clues(day)),
            *(clue for number in numbers for clue in _number_clues(number)),
            *(_name_clue(*words[turn:], *words[:turn]) for words in spelled for turn in range(len(words))),
        ]
        self._parts = [clue for words in spelled for clue in _part_clues(words)]

    def __call__(self, typed: str) -> str:
        """A given name or a surname goes even where it stands alone."""
        return _replaced([*self._whole, *self._parts], typed)

    def within(self, sentence: str) -> str:
        """For our own sentences, which may quote typed text, and in which half a name is only a word."""
        return _replaced(self._whole, sentence)


def redactors(rows: Transaction, person_ids: Collection[int]) -> dict[int, Redactor]:
    """Corrected values count too: a misspelled name still names someone."""
    identities, births = defaultdict(list), defaultdict(list)
    for identity in rows.all(IdentityRow, person_id=person_ids):
        identities[identity.person_id].append(identity)
    for entry in rows.all(EntryRow, person_id=person_ids, key=[BIRTH_DATE]):
        if entry.value and (born := read_date(entry.value["value"])).is_full:
            births[entry.person_id].append(born.first)
    return {
        person: Redactor(
            (each.name for each in identities[person]),
            (each.hospital_number for each in identities[person]),
            births[person],
        )
        for person in person_ids
    }


def _replaced(clues: Iterable[_Clue], text: str) -> str:
    if not text:
        return text
    composed = unicodedata.normalize("NFC", text)
    plain = _plain(composed)
    letters = re.sub(r"[\W_]+", "", plain)
    patterns = sorted({clue.pattern for clue in clues if clue.hint in letters}, key=lambda each: (-len(each), each))
    found = list(re.finditer("|".join(patterns), plain, flags=re.IGNORECASE)) if patterns else []
    for each in reversed(found):
        composed = composed[: each.start()] + tr("[removed]") + composed[each.end() :]
    return composed if found else text


def _plain(text: str) -> str:
    """In lower case, with no accents or full-width forms. Each character keeps its place."""
    if text.isascii():
        return text.lower()
    bases = ("".join(c for c in unicodedata.normalize("NFKD", each) if not unicodedata.combining(c)) for each in text)
    return "".join(base.lower() if len(base) == 1 else each for base, each in zip(bases, text, strict=True))


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", _plain(unicodedata.normalize("NFC", name)))


def _part_clues(words: list[str]) -> Iterator[_Clue]:
    names = [word for word in words if word.isalpha()]
    yield from (_name_clue(word) for word in names if len(word) > 1)
    yield from (_name_clue(*pair) for pair in pairwise(names) if min(map(len, pair)) > 1)
    for name in filter(_CHINESE_NAME.fullmatch, {*names, "".join(names)}):
        yield _name_clue(name[-2:])
        # One character is an everyday word, unless a title follows it.
        yield _Clue(name[0], f"{name[0]}{name[1]}?{_CHINESE_TITLE}")


def _name_clue(*words: str) -> _Clue:
    """Chinese has no spaces, so only a Latin letter beside a name makes it part of another word."""
    before = f"(?<![{_LATIN}]){_NOT_A_MONTH}" if _LATIN_LETTER.match(words[0]) else ""
    after = f"(?![{_LATIN}])" if _LATIN_LETTER.match(words[-1][-1]) else ""
    split = (
        "[ -]?".join(word) if len(word) >= _SHORTEST_SPLIT_NAME or _CHINESE_NAME.fullmatch(word) else word
        for word in words
    )
    return _Clue("".join(words), before + _GAP.join(split) + after)


def _number_clues(number: str) -> Iterator[_Clue]:
    runs = re.findall(r"\d+|[^\W\d_]+", _plain(number))
    if len("".join(runs)) >= _SHORTEST_NUMBER:
        yield _Clue(runs[-1], rf"(?<![\d{_LATIN}]){_GAP.join(runs)}(?!\d)")
    for digits in (run.lstrip("0") for run in runs if run.isdigit()):
        if len(digits) >= _SHORTEST_BARE_NUMBER:
            yield _Clue(
                digits, rf"(?<![\d-])0*{digits}(?!\d)" if len(digits) == _SHORTEST_BARE_NUMBER else f"0*{digits}"
            )


def _date_clues(born: date) -> Iterator[_Clue]:
    short_year = f"{born.year % 100:02}"
    day, year = f"0?{born.day}(?:st|nd|rd|th)?(?: of)?", f"(?:{born.year // 100})?{short_year}"
    month = f"(?:0?{born.month}|{MONTHS[born.month - 1]}[a-z]*)"
    for order in ((str(born.year), month, day), (day, month, year), (month, day, year)):
        yield _Clue(short_year, r"(?<!\d)" + r"[\W_年月]{0,2}".join(order) + r"日?(?!\d)")
