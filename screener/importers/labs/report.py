"""Results as a laboratory reported them, in one shape for tables, HL7 and FHIR, and the words that all three share.

The specimen gets much attention here. Creatinine in urine has the same name and unit as creatinine in blood, but it is
another test.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from enum import Enum, StrEnum, auto
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from criteria.base.errors import InputError, quoted
from criteria.base.messages import tr
from criteria.base.text import NO_ANSWER, folded
from criteria.cases.lab_words import LONGEST_COMMENT, calls_in
from criteria.catalog.facts import Fact
from screener.documents.pages import Spot
from screener.importers.labs.values import SNOMED_RESULTS, Limits
from screener.importers.names import index, name_key
from screener.importers.patients import Patient
from screener.importers.tables.columns import FileColumn

LOINC_OID = "2.16.840.1.113883.6.1"
_WORDS = {
    "blood": re.compile(r"blood|serum|plasma|peripheral (?:smear|diff)|\bcbc\b|血(?!液科|液内科|液病)"),
    "urine": re.compile(
        r"urin|dipstick|\bua,? (?:with|w/|reflex|micro|complete)|(?:random|spot|24 ?h[a-z]*) ur\b"
        r"|(?<![泌糖利])尿(?![酸素毒])"
    ),
    "marrow": re.compile(r"marrow(?! transplant)|aspirate differential|骨髓(?!移植)"),
    "other": re.compile(
        r"\b(?:csf|bal|bile|cord|drain\w*|tissue)\b|spinal|fluid|pleural|periton|pericardial|synovial|ascit|dialysate"
        r"|amniotic|lumbar puncture|腹透|穿刺液(?<!骨髓穿刺液)|羊水"
        r"|effluent|stool|fa?ec[ea]|sputum|saliva|lavage|swab|脑脊液|[胸腹]水|[积体]液|透析液|关节液|引流|灌洗|拭子|唾液|[粪痰脐]"
    ),
}
# These come from HL7's tables 0070 and 0487, from SNOMED CT, and from the names of blood tubes.
_CODES = {
    code: kind
    for kind, codes in (
        ("blood", "bld blda bldv bldc wb ser plas ppp ser/plas s/p edta sst venous"),
        ("blood", "119297000 119364003 119361006 122555007 122554006 122552005 258580003"),
        ("urine", "ur urc urt urns 122575003 276833005"),
        ("marrow", "mar bm 119359002"),
    )
    for code in codes.split()
}


class ResultStatus(StrEnum):
    FINAL = auto()
    PENDING = auto()
    PRELIMINARY = auto()
    CORRECTED = auto()
    CANCELLED = auto()


_STATUS_WORDS = index(
    {
        ResultStatus.FINAL: (
            "f|final result|final report|finalized|complete|completed|verified|resulted|已审核|审核|最终|最终报告"
        ),
        ResultStatus.PENDING: "i|p|in progress|in process|ordered|registered|received|待回报|检验中|未出",
        ResultStatus.PRELIMINARY: (
            "prelim|preliminary result|preliminary report|partial|unverified|初步|初步报告|未审核"
        ),
        ResultStatus.CORRECTED: "amended|edited|edited result final|revised|更正|已更正|修正",
        ResultStatus.CANCELLED: "x|canceled|deleted|entered in error|rejected|void|取消|已取消|作废",
    }
)


@lru_cache(maxsize=1024)
def standing_of(word: str) -> ResultStatus | None:
    """Reads a status as a table writes it."""
    return ResultStatus(found) if (found := _STATUS_WORDS.get(name_key(word))) else None


@dataclass(frozen=True, slots=True)
class Reported:
    """One result, in the laboratory's own words."""

    place: str  # Where it is in the file, such as "line 7".
    names: tuple[str, ...] = ()
    loinc: tuple[str, ...] = ()
    value: str = ""
    unit: str = ""
    is_code: bool = False  # The value is an unknown code, and must not be read as a number even if it looks like one.
    ranges: tuple[Limits, ...] = ()
    collected: str = ""  # In a form that `read_date` accepts.
    moment: datetime | None = None  # The time of collection with its zone. If it is set, `collected` is made from it.
    received: str = ""  # When the specimen reached the laboratory, in ISO order.
    sender_zone: tzinfo | None = None
    issued: datetime | None = None  # This tells which of two versions of a result is the later.
    standing: ResultStatus = ResultStatus.FINAL
    specimen: str = ""  # Only from a field that is meant for the specimen.
    context: str = ""  # Other text that often reveals the specimen, such as the report's title and the panel's name.
    specimen_id: str = ""
    flags: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()  # These are about this result.
    remarks: tuple[str, ...] = ()  # These are about its whole order or panel.
    unread_cells: tuple[tuple[FileColumn, str], ...] = ()  # The cells of its row under columns that are not read.
    note: str = ""
    error: InputError | None = None
    cell: tuple[int, int] | None = None  # In a table, the value's line number and its column, counted from 0.
    spot: Spot | None = None  # In a PDF, where the value is printed.

    @property
    def name(self) -> str:
        """For matching, and for remembering a match. It is never translated."""
        return next(iter((*self.names, *self.loinc)), "No name")

    @property
    def label(self) -> str:
        return self.name if self.names or self.loinc else tr("No name")

    @property
    def as_printed(self) -> str:
        return " ".join(filter(None, (self.value[:40], self.unit, *self.flags))) or self.name


@dataclass(frozen=True)
class LabReport:
    patient: Patient
    results: list[Reported]
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # These are about the whole file.
    loose_text: list[str] = field(default_factory=list)  # Titles, subheadings and other lines that hold no result.


def unknown_standing(text: str) -> InputError:
    if not text:
        return InputError(tr("It has no status, so it may not be final."))
    shown = quoted(text)[:40]
    return InputError(tr("Its status, {text}, is not final, preliminary, pending, corrected or cancelled.", text=shown))


class Fit(Enum):
    """Whether a result comes from the kind of specimen that a fact calls for."""

    RIGHT = auto()
    WRONG = auto()
    UNSURE = auto()


@lru_cache(maxsize=1024)
def specimens_in(text: str) -> tuple[str, ...]:
    """The kinds of specimen that a title, a panel's name or a comment mentions."""
    plain = folded(text[:4000])
    return tuple(kind for kind, pattern in _WORDS.items() if pattern.search(plain))


def specimen_named(code: str, *words: str) -> str:
    """Combines a specimen's code and its words into one text. Either may be missing or unknown."""
    return " ".join(dict.fromkeys(filter(None, (_CODES.get(folded(code)), *words)))) or code


def kinds_of(specimen: str) -> tuple[str, ...]:
    """Like `specimens_in`, for a field that holds only the specimen and so may hold a code."""
    return specimens_in(specimen_named(specimen))


def fit_of(fact: Fact, specimen: str, context: str = "") -> Fit:
    """If the specimen is named, it must be recognized. If not, it counts as right unless the context names another."""
    is_named = folded(specimen) not in NO_ANSWER - {"u"}  # U is how some laboratories write urine.
    kinds = set(kinds_of(specimen) if is_named else specimens_in(context))
    if not kinds:
        return Fit.UNSURE if is_named else Fit.RIGHT
    if kinds <= set(fact.specimens):
        return Fit.RIGHT
    return Fit.WRONG if kinds.isdisjoint(fact.specimens) else Fit.UNSURE


class CodedValue(NamedTuple):
    text: str
    is_code: bool = False  # The text is a code that is not known.
    flags: tuple[str, ...] = ()  # Anything else that the codes and words say.


def coded_value(codes: Sequence[str], words: Sequence[str]) -> CodedValue:
    """Reads a value that HL7 or FHIR gives as codes with words."""
    # Some systems repeat a numeric code in place of its words. It must not be taken for a measurement.
    said = [word for word in words if word and not (word in codes and word[0].isdigit() and ":" not in word)]
    said += [SNOMED_RESULTS.get(code, code) for code in codes if _is_known(code)]
    if not said:
        return CodedValue(next(filter(None, codes), ""), is_code=any(codes))
    return CodedValue(said[0], flags=tuple(word for word in said[1:] if word != said[0]))


def coded_flags(codes: Sequence[str], words: Sequence[str]) -> list[str]:
    """An unknown code is dropped if there are words to say what it means."""
    said = list(filter(None, words))
    return said + [code for code in codes if code and (not said or _is_known(code))]


def _is_known(code: str) -> bool:
    return code in SNOMED_RESULTS or bool(calls_in(code))


def as_one_comment(lines: Iterable[str]) -> tuple[str, ...]:
    """Joins the lines of a comment, because a sentence may run over several. Gives one comment or none."""
    text = "\n".join(islice(filter(None, lines), LONGEST_COMMENT // 2 + 1))[:LONGEST_COMMENT]
    return (text,) if text else ()
