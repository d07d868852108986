"""Whether two descriptions are of the same patient. This keeps one person's results out of another's record."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from criteria.base.errors import InputError
from criteria.base.messages import Message, msg, tr
from criteria.base.text import folded
from criteria.catalog.catalog import bundled_catalog
from criteria.catalog.facts import choice_key
from criteria.language.nodes import SEX
from screener.importers.choices import NotToBeKept

_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr"})
_MOST_SPELLINGS = 30


@dataclass(frozen=True)
class Patient:
    """What a file or the record says about who someone is. Any part may be unknown."""

    numbers: tuple[str, ...] = ()
    name: str = ""
    born: str = ""  # In ISO order, and perhaps only a year or a month.
    sex: str = ""
    candidate: str = ""  # A screening number, or an ID of the file's own.

    @property
    def description(self) -> str:
        return ", ".join(filter(None, (self.candidate, self.name, *self.numbers, self.born)))[:200]


class Likeness(NamedTuple):
    """The details on which two patients agree and differ. One that either of them lacks is in neither."""

    agree: tuple[Message, ...]
    differ: tuple[Message, ...]


def compare_patients(one: Patient, other: Patient) -> Likeness:
    numbers = [{hospital_number_key(number) for number in each.numbers} - {""} for each in (one, other)]
    same_number = bool(numbers[0] & numbers[1]) if all(numbers) else None
    same_birth = _same_birth(one.born, other.born)
    same_name = _same_name(one.name, other.name)
    if same_number and same_birth and not same_name and set(_words(one.name)) & set(_words(other.name)):
        same_name = None  # One part of a name may change with a marriage, or be spelled another way.
    sexes = {sex_of(one.sex), sex_of(other.sex)}
    findings = {
        msg("hospital number"): same_number,
        msg("date of birth"): same_birth,
        msg("name"): same_name,
        msg("sex"): False if len(sexes - {None}) == 2 else None,  # The same sex is no evidence of the same person.
    }
    return Likeness(*(tuple(label for label, same in findings.items() if same is side) for side in (True, False)))


def is_named_in(text: str, patient: Patient) -> bool:
    """Whether running text has their screening number, their hospital number, or every word of their name."""
    numbers = {hospital_number_key(each) for each in (*patient.numbers, patient.candidate)} - {""}
    squeezed = "".join(filter(str.isalnum, folded(text)))
    words = {word for line in text.splitlines() for word in _words(line)}
    # Chinese has no spaces between its words, and a form may put some inside a name.
    found = [word in (words if word.isascii() else squeezed) for word in _words(patient.name)]
    return any(number in squeezed for number in numbers) or (bool(found) and all(found))


def one_patient(mentions: Iterable[Patient]) -> Patient:
    """Combines all that a file says about its patient, or raises if it cannot all be true of one person.

    Every pair of mentions is compared, because "Wang" is like both "Wang Li" and "Wang Wei".
    """
    seen: list[Patient] = []
    for each in dict.fromkeys(mentions):
        for other in seen:
            differ = compare_patients(other, each).differ
            if differ or len({folded(other.candidate), folded(each.candidate)} - {""}) > 1:
                raise several_patients(differ[0] if differ else msg("the column of IDs"))
        if len(seen) == _MOST_SPELLINGS:
            raise several_patients()
        seen.append(each)
    seen = seen or [Patient()]
    return Patient(
        tuple(dict.fromkeys(number for each in seen for number in each.numbers)),
        max((each.name for each in seen), key=len),
        max((each.born for each in seen), key=len),
        next((each.sex for each in seen if sex_of(each.sex)), max(each.sex for each in seen)),
        max(each.candidate for each in seen),
    )


def several_patients(detail: Message | None = None) -> InputError:
    cause = tr("The file is about more than one patient.")
    if detail:
        # Translators: {detail} is what gives it away, such as "date of birth".
        cause = tr("The file is about more than one patient (by {detail}).", detail=detail)
    return NotToBeKept(cause, tr("Export one patient at a time."))


def sex_of(text: str) -> str | None:
    return bundled_catalog().facts[SEX].spellings.get(choice_key(text))


def hospital_number_key(hospital_number: str) -> str:
    """The form in which numbers are compared: without case, punctuation or the zeros that spreadsheets drop."""
    plain = "".join(filter(str.isalnum, folded(hospital_number)))
    return plain.lstrip("0") or plain


def _same_birth(one: str, other: str) -> bool | None:
    """None means that the dates do not settle it, as when one gives only the year."""
    if not (one and other):
        return None
    if not (one.startswith(other) or other.startswith(one)):
        return False
    return True if min(len(one), len(other)) >= len("2000-01-01") else None


def _same_name(one: str, other: str) -> bool | None:
    """Words may come in any order, with or without middle names.

    None means that the names do not settle it: one is only a surname and initials, or they are in different scripts.
    """
    words, numbers = [_words(one), _words(other)], [_numbers(one), _numbers(other)]
    if all(numbers):
        # A site that keeps real names out of its files writes codes, such as A01 or Subject 2.
        if numbers[0] not in numbers[1] and numbers[1] not in numbers[0]:
            return False
        if not any(words):
            is_same = _words(one, least=1) == _words(other, least=1)
            return None if is_same and numbers[0] != numbers[1] else is_same
    if not all(words) or "".join(words[0]).isascii() != "".join(words[1]).isascii():
        return None
    shorter, longer = sorted(words, key=len)
    if any("".join(longer[turn:] + longer[:turn]) == "".join(shorter) for turn in range(len(longer))):
        return True
    if not set(shorter) <= set(longer):
        return False
    if len(shorter) > 1:
        return True
    # "J Smith" is not "Mary Smith".
    initials = [{word[0] for word in _words(name, least=1) if word not in shorter} for name in (one, other)]
    return False if all(initials) and initials[0].isdisjoint(initials[1]) else None


def _numbers(name: str) -> str:
    """The numbers in a name, without leading zeros. Each has spaces around it, so that `in` finds only whole ones."""
    return "".join(f" {int(digits)} " for digits in re.findall(r"\d+", folded(name[:200])))


def _words(name: str, least: int = 2) -> list[str]:
    """The words of a name without accents, apostrophes or titles. `least` is 1 to keep the initials."""
    letters = unicodedata.normalize("NFKD", folded(name[:200]))
    plain = "".join(char for char in letters if not unicodedata.combining(char) and char not in "'’")
    words = re.findall(r"[^\W\d_]+", plain)
    return [word for word in words if word not in _TITLES and not (word.isascii() and len(word) < least)]
