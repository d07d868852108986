"""Taking a person's name, hospital number and birth date out of text that someone typed."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date

from criteria.rules.nodes import BIRTH_DATE
from criteria.translation import tr
from criteria.values.date_text import read_date
from criteria.values.dates import MONTHS
from screener.store.rows import EntryRow, IdentityRow
from screener.store.transaction import Transaction

# A shorter one could not be told from a dose or a count.
_SHORTEST_NUMBER, _SHORTEST_BARE_NUMBER = 3, 4
_NOT_A_MONTH = r"(?![a-z]{3}-\d{4})"  # Someone called May or Jun must not cost a history its dates.
_GAP = r"[\W_]{0,3}"
_LATIN = "A-Za-z\u00c0-\u024f"


class Redactor:
    """It knows only what was recorded of this person, in the usual spellings: it cannot find a nickname."""

    def __init__(self, names: Iterable[str] = (), numbers: Iterable[str] = (), births: Iterable[date] = ()) -> None:
        names = [name for name in names if name.strip()]
        whole = [
            *(pattern for day in births for pattern in _date_patterns(day)),
            *(pattern for number in numbers for pattern in _number_patterns(number)),
            *(_words_pattern(re.findall(r"\w+", name)) for name in names if re.search(r"\w", name)),
        ]
        words = (word for name in names for word in re.findall(r"[^\W\d_]{2,}", name))
        parts = [_NOT_A_MONTH * (word.title() in MONTHS) + _words_pattern([word]) for word in words]
        self._whole, self._any = _longest_of(whole), _longest_of([*whole, *parts])

    def __call__(self, typed: str) -> str:
        """A given name or a surname goes even where it stands alone."""
        return _replaced(self._any, typed)

    def within(self, sentence: str) -> str:
        """For our own sentences, which may quote typed text, and in which half a name is only a word."""
        return _replaced(self._whole, sentence)


def redactors(rows: Transaction, person_ids: Collection[int]) -> dict[int, Redactor]:
    """Corrected values count too: a misspelled name still names someone."""
    identities, births = defaultdict(list), defaultdict(list)
    for identity in rows.all(IdentityRow, person_id=person_ids):
        identities[identity.person_id].append(identity)
    for entry in rows.all(EntryRow, person_id=person_ids, key=BIRTH_DATE):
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


def _longest_of(patterns: Collection[str]) -> str:
    return "|".join(sorted(set(patterns), key=lambda pattern: (-len(pattern), pattern)))


def _replaced(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda _: tr("[removed]"), text, flags=re.IGNORECASE) if pattern and text else text


def _words_pattern(words: list[str]) -> str:
    """Chinese has no spaces, so only a Latin letter beside a name makes it part of another word."""
    joined = _GAP.join(map(re.escape, words))
    before = f"(?<![{_LATIN}])" if re.match(f"[{_LATIN}]", words[0]) else ""
    after = f"(?![{_LATIN}])" if re.search(f"[{_LATIN}]$", words[-1]) else ""
    return before + joined + after


def _number_patterns(number: str) -> Iterator[str]:
    runs = re.findall(r"\d+|[^\W\d_]+", number)
    if len("".join(runs)) >= _SHORTEST_NUMBER:
        yield rf"(?<![\d{_LATIN}]){_GAP.join(map(re.escape, runs))}(?!\d)"
    for digits in (run.lstrip("0") for run in runs if run.isdigit()):
        if len(digits) >= _SHORTEST_BARE_NUMBER:
            yield rf"(?<![\d-])0*{digits}(?!\d)" if len(digits) == _SHORTEST_BARE_NUMBER else rf"0*{digits}"


def _date_patterns(born: date) -> Iterator[str]:
    gap = r"(?:[\W_年月]{0,2})"
    day, year = f"0?{born.day}(?:st|nd|rd|th)?", f"(?:{born.year // 100})?{born.year % 100:02}"
    month = f"(?:0?{born.month}|{MONTHS[born.month - 1]}[a-z]*)"
    for order in ((str(born.year), month, day), (day, month, year), (month, day, year)):
        # Without a separator or the century, a few digits of any report's number would match.
        yield rf"(?<!\d)(?!\d{{4,5}}(?!\d|[\W_年]\w)){gap.join(order)}日?(?!\d)"
