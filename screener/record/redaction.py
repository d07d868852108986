"""Taking a person's name, hospital number and birth date out of text that someone typed.

Once a name has been erased there is nothing left to search for, and nothing may be kept for the purpose: even a hash
would confirm a guess. So all the text that was typed about that person is withheld.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import date
from functools import cached_property
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from criteria.base.date_text import read_date
from criteria.base.dates import MONTHS
from criteria.base.messages import Message, tr
from criteria.base.statuses import MEDICATIONS
from criteria.cases.medications import read_medication
from criteria.catalog.catalog import bundled_catalog
from criteria.language.nodes import BIRTH_DATE
from screener.base.audit_actions import Action
from screener.store.audit_search import events_about
from screener.store.rows import EntryRow, IdentityRow
from screener.store.transaction import Transaction

# A shorter hospital number, or run of digits in one, could not be told from a dose or a count.
_SHORTEST_NUMBER, _SHORTEST_BARE_NUMBER = 3, 4
# If someone is called May or Jun, that month must still be left in dates.
_NOT_A_MONTH = rf"(?!(?:{'|'.join(MONTHS)})-\d{{4}})"
_GAP = r"[\W_]{0,3}"
_LATIN = "A-Za-z\u00c0-\u024f"
_LATIN_LETTER = re.compile(f"[{_LATIN}]")
_CHINESE_NAME = re.compile("[\u3400-\u9fff]{2,4}")
_CHINESE_TITLE = "(?=先生|女士|小姐|某)"
# A consent form's version, such as v2.1, is too short to identify anyone, and the screening log needs it.
_VERSION = re.compile(r"(?:v|version )?[0-9]{1,2}(?:\.[0-9]{1,2})?", re.IGNORECASE)
_PRESCRIBED = ("drug", "dose", "unit", "frequency", "route")
_SHORTEST_SPLIT_NAME = 6  # Xiaoming is also written Xiao Ming. A shorter one, split, could be two ordinary words.


class _Clue(NamedTuple):
    """One way in which an identifier may be written.

    Compiling a pattern is slow, so that is done only for a text whose letters and digits contain the `hint`.
    """

    hint: str
    pattern: str


class Redactor:
    """Removes one person's identifiers. It knows only the usual spellings of what was recorded, and so no nickname.

    `quoted` are the typed texts that Screener's own sentences may repeat, such as the name of a drug that it does not
    know. `list_files` are the lists of candidates that this person was imported from. A list's file may be named after
    anyone in it, so the file's name is always removed.
    """

    def __init__(
        self,
        names: Iterable[str] = (),
        numbers: Iterable[str] = (),
        births: Iterable[date] = (),
        *,
        quoted: Iterable[str] = (),
        list_files: Iterable[str] = (),
        is_erased: bool = False,
    ) -> None:
        spelled = [words for name in names if len("".join(words := _words(name))) > 1]
        self._whole = [
            *(clue for day in births for clue in _date_clues(day)),
            *(clue for number in numbers for clue in _number_clues(number)),
            *(_name_clue(*words[turn:], *words[:turn]) for words in spelled for turn in range(len(words))),
        ]
        self._parts = [clue for words in spelled for clue in _part_clues(words)]
        self._parts += [_list_file_clue(PurePath(name)) for name in list_files if PurePath(name).suffix]
        self._quoted, self._is_erased = set(quoted), is_erased

    def __call__(self, typed: str) -> str:
        """For text that someone typed. Here a given name or a surname is removed even where it stands alone."""
        if self._is_erased and typed.strip() and not _VERSION.fullmatch(typed):
            return tr("[withheld]")
        return _replaced([*self._whole, *self._parts], typed)

    def within(self, sentence: str) -> str:
        """For Screener's own sentences. Half a name may be an ordinary word there, and goes only from quoted text."""
        if self._quotations:
            sentence = self._quotations.sub(lambda found: self(found[0]), sentence)
        return _replaced(self._whole, sentence)

    def message(self, message: Message) -> Message:
        """The same as `within`, for a sentence that has not been put into words yet."""
        return message.with_text(self.within)

    @cached_property
    def _quotations(self) -> re.Pattern[str] | None:
        """Finds those quoted texts that have something to take out, the longest first."""
        texts = sorted((text for text in self._quoted if self(text) != text), key=lambda text: (-len(text), text))
        either = "|".join(r"\s+".join(map(re.escape, text.split())) for text in texts)
        return re.compile(f"(?<![{_LATIN}])(?:{either})(?![{_LATIN}])", re.IGNORECASE) if texts else None


def redactors(rows: Transaction, person_ids: Collection[int]) -> dict[int, Redactor]:
    """A redactor for each person. It knows corrected values too, because a misspelled name still names someone."""
    identities, births, lists = defaultdict(list), defaultdict(list), defaultdict(list)
    quoted: dict[int, list[str]] = defaultdict(list)
    for identity in rows.all(IdentityRow, person_id=person_ids):
        identities[identity.person_id].append(identity)
    for entry in rows.all(EntryRow, person_id=person_ids, key=[BIRTH_DATE, MEDICATIONS]):
        if entry.value and entry.key == MEDICATIONS:
            quoted[entry.person_id] += _unread_words(entry.value)
        elif entry.value and (born := read_date(entry.value["value"])).is_full:
            births[entry.person_id].append(born.first)
    # Only the audit trail says whose name was erased, since they may have been given another since.
    erased = set()
    for event in events_about(rows, person_ids, (Action.IDENTIFIERS_ERASED, Action.IMPORTED)):
        if event.action == Action.IDENTIFIERS_ERASED:
            erased.add(event.person_id)
        elif event.new and "line" in event.new and "file" in event.new:
            lists[event.person_id].append(event.new["file"])
    return {
        person: Redactor(
            (each.name for each in identities[person]),
            (each.hospital_number for each in identities[person]),
            births[person],
            quoted=quoted[person],
            list_files=lists[person],
            is_erased=person in erased,
        )
        for person in person_ids
    }


def _unread_words(medication: Mapping[str, str]) -> list[str]:
    """The parts of a medication row that are not understood, and so are freely typed text."""
    row = read_medication({key: medication[key] for key in _PRESCRIBED if key in medication}, bundled_catalog())
    name = "" if row.drug else row.typed_name
    return [text for text in (name, row.unread_dose, row.unread_unit, row.unread_frequency, row.unread_route) if text]


def _replaced(clues: Iterable[_Clue], text: str) -> str:
    if not text:
        return text
    composed = unicodedata.normalize("NFC", text)
    plain = _plain(composed)
    letters = re.sub(r"[\W_]+", "", plain)
    patterns = sorted({clue.pattern for clue in clues if clue.hint in letters}, key=lambda each: (-len(each), each))
    found = list(re.finditer("|".join(patterns), plain, flags=re.IGNORECASE)) if patterns else []
    mark = tr("[removed]")
    for each in reversed(found):
        composed = f"{composed[: each.start()]}{mark}{composed[each.end() :]}"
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
    """Each part of a name by itself, and each two parts that stand together."""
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


def _list_file_clue(file: PurePath) -> _Clue:
    stem, suffix = (re.escape(_plain(unicodedata.normalize("NFC", part))) for part in (file.stem, file.suffix))
    return _Clue("", f"{stem}(?={suffix})")


def _number_clues(number: str) -> Iterator[_Clue]:
    """The whole hospital number with any punctuation, and each long run of its digits whatever zeros lead it."""
    runs = re.findall(r"\d+|[^\W\d_]+", _plain(number))
    if len("".join(runs)) >= _SHORTEST_NUMBER:
        yield _Clue(runs[-1], rf"(?<![\d{_LATIN}]){_GAP.join(runs)}(?!\d)")
    for digits in (run.lstrip("0") for run in runs if run.isdigit()):
        if len(digits) >= _SHORTEST_BARE_NUMBER:
            yield _Clue(
                digits, rf"(?<![\d-])0*{digits}(?!\d)" if len(digits) == _SHORTEST_BARE_NUMBER else f"0*{digits}"
            )


def _date_clues(born: date) -> Iterator[_Clue]:
    """The date in each of the three usual orders, with the month as a number or a word."""
    short_year = f"{born.year % 100:02}"
    day, year = f"0?{born.day}(?:st|nd|rd|th)?(?: of)?", f"(?:{born.year // 100})?{short_year}"
    month = f"(?:0?{born.month}|{MONTHS[born.month - 1]}[a-z]*)"
    for order in ((str(born.year), month, day), (day, month, year), (month, day, year)):
        yield _Clue(short_year, r"(?<!\d)" + r"[\W_年月]{0,2}".join(order) + r"日?(?!\d)")
