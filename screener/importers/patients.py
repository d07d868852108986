"""Whether a file and a candidate are the same patient."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from criteria.catalog.catalog import bundled_catalog
from criteria.catalog.facts import choice_key
from criteria.rules.nodes import SEX
from criteria.translation import tr
from criteria.values.text import folded
from screener.importers.reported import Patient, several_patients

_TITLES = frozenset({"mr", "mrs", "ms", "miss", "dr"})


class Likeness(NamedTuple):
    """The details, by their labels, on which two patients agree and differ. Sex can differ, but proves nothing."""

    agree: tuple[str, ...]
    differ: tuple[str, ...]


def compare_patients(one: Patient, other: Patient) -> Likeness:
    numbers = [{hospital_number_key(number) for number in each.numbers} - {""} for each in (one, other)]
    same_number = bool(numbers[0] & numbers[1]) if all(numbers) else None
    same_birth = _same_birth(one.born, other.born)
    same_name = _same_name(one.name, other.name)
    if same_number and same_birth and not same_name:
        same_name = None  # married, or spelled another way
    sexes = {_sex(one.sex), _sex(other.sex)}
    findings = {
        tr("hospital number"): same_number,
        tr("date of birth"): same_birth,
        tr("name"): same_name,
        tr("sex"): False if len(sexes - {None}) == 2 else None,
    }
    return Likeness(*(tuple(label for label, same in findings.items() if same is side) for side in (True, False)))


def one_patient(mentions: Iterable[Patient]) -> Patient:
    """All that a file says of its patient, if it can all be one person."""
    known = Patient()
    for each in mentions:
        differ = compare_patients(known, each).differ
        if differ or len({folded(known.candidate), folded(each.candidate)} - {""}) > 1:
            raise several_patients(tr("by {detail}", detail=differ[0] if differ else tr("the column of IDs")))
        known = Patient(
            tuple(dict.fromkeys((*known.numbers, *each.numbers))),
            known.name or each.name,
            max(known.born, each.born, key=len),
            known.sex or each.sex,
            known.candidate or each.candidate,
        )
    return known


def without_identifiers(file_name: str, *patients: Patient) -> str:
    """Laboratories name files after the patient, and a source is shown to monitors and can never be erased."""
    parts = {part for each in patients for part in (*re.findall(r"[^\W\d_]{2,}", each.name), each.name) if part}
    parts |= {part for each in patients for number in each.numbers for part in (number, number.lstrip("0")) if part[2:]}
    for part in sorted(parts, key=lambda each: (-len(each), each)):
        file_name = re.sub(re.escape(part), "…", file_name, flags=re.IGNORECASE)
    return file_name


def hospital_number_key(hospital_number: str) -> str:
    """It errs towards matching: case, punctuation and the leading zeros that spreadsheets lose are dropped."""
    plain = "".join(filter(str.isalnum, folded(hospital_number)))
    return plain.lstrip("0") or plain


def _same_birth(one: str, other: str) -> bool | None:
    if not (one and other):
        return None
    if not (one.startswith(other) or other.startswith(one)):
        return False
    return True if min(len(one), len(other)) >= len("2000-01-01") else None


def _same_name(one: str, other: str) -> bool | None:
    """In any order, with or without middle names. Initials, or names in two scripts, decide nothing."""
    words = [_words(one), _words(other)]
    if not all(words) or "".join(words[0]).isascii() != "".join(words[1]).isascii():
        return None
    shorter, longer = sorted(words, key=len)
    if any("".join(longer[turn:] + longer[:turn]) == "".join(shorter) for turn in range(len(longer))):
        return True
    if set(shorter) <= set(longer):
        return True if len(shorter) > 1 else None
    return False


def _words(name: str) -> list[str]:
    plain = "".join(
        char for char in unicodedata.normalize("NFKD", folded(name[:200])) if not unicodedata.combining(char)
    )
    words = re.findall(r"[^\W\d_]+", plain.replace("'", "").replace("’", ""))
    return [word for word in words if word not in _TITLES and not (word.isascii() and len(word) == 1)]


def _sex(text: str) -> str | None:
    return bundled_catalog().facts[SEX].spellings.get(choice_key(text))
