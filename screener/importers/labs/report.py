"""Results as a laboratory reported them, in one shape for tables, FHIR and HL7."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from enum import Enum, StrEnum, auto
from functools import lru_cache
from itertools import islice

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.text import NO_ANSWER, folded
from criteria.cases.lab_words import LONGEST_COMMENT, calls_in
from criteria.catalog.facts import Fact
from screener.importers.labs.values import SNOMED_RESULTS, Limits
from screener.importers.names import index, name_key
from screener.importers.patients import Patient
from screener.importers.tables.columns import FileColumn


class ResultStatus(StrEnum):
    FINAL = auto()
    PENDING = auto()
    PRELIMINARY = auto()
    CORRECTED = auto()
    CANCELLED = auto()


_STANDINGS = index(
    {
        ResultStatus.FINAL: "f|final result|complete|completed|verified|resulted|已审核|审核|最终",
        ResultStatus.PENDING: "i|p|in progress|in process|ordered|registered|received|待回报|检验中|未出",
        ResultStatus.PRELIMINARY: (
            "prelim|preliminary result|preliminary report|partial|unverified|初步|初步报告|未审核"
        ),
        ResultStatus.CORRECTED: "amended|edited|edited result final|revised|更正|已更正|修正",
        ResultStatus.CANCELLED: "x|canceled|deleted|entered in error|rejected|void|取消|已取消|作废",
    }
)


def standing_of(word: str) -> ResultStatus | None:
    """A status as a table writes it."""
    return ResultStatus(found) if (found := _STANDINGS.get(name_key(word))) else None


@dataclass(frozen=True, slots=True)
class Reported:
    place: str
    names: tuple[str, ...] = ()
    loinc: tuple[str, ...] = ()
    value: str = ""
    unit: str = ""
    is_code: bool = False  # The value is a code that we do not know, however much it looks like a number.
    ranges: tuple[Limits, ...] = ()
    collected: str = ""  # as read_date reads it
    moment: datetime | None = None  # the collection time as it was sent, from which `on_one_clock` gives `collected`
    received: str = ""  # when the laboratory had the specimen, in ISO order
    sender_zone: tzinfo | None = None
    issued: datetime | None = None  # for telling which of two versions is the later
    standing: ResultStatus = ResultStatus.FINAL
    specimen: str = ""  # where a field of its own names it
    context: str = ""  # the report's title and the panel's name, which often tell the specimen
    specimen_id: str = ""
    flags: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()  # on this result
    remarks: tuple[str, ...] = ()  # on its whole order or panel
    unread_cells: tuple[tuple[FileColumn, str], ...] = ()  # in its row, under columns that nobody has said how to read
    note: str = ""
    error: InputError | None = None

    @property
    def name(self) -> str:
        return next(iter((*self.names, *self.loinc)), tr("No name"))


@dataclass(frozen=True)
class LabReport:
    patient: Patient
    results: list[Reported]
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # on the whole file
    loose_text: list[str] = field(default_factory=list)  # its titles, subheadings and other lines that hold no result


def unknown_standing(text: str) -> InputError:
    if not text:
        return InputError(tr("It has no status, so it may not be final."))
    return InputError(
        tr("Its status, {status}, is not final, preliminary, pending, corrected or cancelled.", status=text[:40])
    )


_WORDS = {
    "blood": re.compile(r"blood|serum|plasma|\bcbc\b|血(?!液科|液内科|液病)"),
    "urine": re.compile(r"urin|(?<![泌糖利])尿(?![酸素毒])"),
    "marrow": re.compile(r"marrow(?! transplant)|骨髓(?!移植)"),
    "other": re.compile(
        r"\b(?:csf|bal|bile|cord|drain\w*|tissue)\b|spinal|fluid|pleural|periton|pericardial|synovial|ascit|dialysate"
        r"|effluent|stool|fa?ec[ea]|sputum|saliva|lavage|swab|脑脊液|[胸腹]水|[积体]液|透析液|关节液|引流|灌洗|拭子|唾液|[粪痰脐]"
    ),
}
# HL7's tables 0070 and 0487, SNOMED CT, and the names of tubes. Any other code is not known to be the right specimen.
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


class Fit(Enum):
    RIGHT = auto()
    WRONG = auto()
    UNSURE = auto()


@lru_cache(maxsize=1024)
def specimens_in(text: str) -> tuple[str, ...]:
    """The kinds of specimen that a title, a panel's name or a comment speaks of."""
    plain = folded(text[:4000])
    return tuple(kind for kind, pattern in _WORDS.items() if pattern.search(plain))


def specimen_named(code: str, *words: str) -> str:
    """One text for a specimen that comes as a code with words, of which either may be missing or mean nothing to us."""
    return " ".join(dict.fromkeys(filter(None, (_CODES.get(folded(code)), *words)))) or code


def kinds_of(specimen: str) -> tuple[str, ...]:
    """For a field that holds nothing but the specimen, and so may hold its code."""
    return specimens_in(specimen_named(specimen))


def fit_of(fact: Fact, specimen: str, context: str = "") -> Fit:
    """A specimen that is named must be understood. Without one, only a context that speaks of another tells."""
    is_named = folded(specimen) not in NO_ANSWER - {"u"}  # U is how some laboratories write urine.
    kinds = set(kinds_of(specimen) if is_named else specimens_in(context))
    if not kinds:
        return Fit.UNSURE if is_named else Fit.RIGHT
    if kinds <= set(fact.specimens):
        return Fit.RIGHT
    return Fit.WRONG if kinds.isdisjoint(fact.specimens) else Fit.UNSURE


LOINC_OID = "2.16.840.1.113883.6.1"


def coded_value(codes: Sequence[str], words: Sequence[str]) -> tuple[str, bool, tuple[str, ...]]:
    """A value that comes as codes with words: its text, whether that is only a code, and what else it says as flags."""
    # A code is never a number, even where it is repeated as its own words.
    said = [word for word in words if word and not (word in codes and word[0].isdigit() and ":" not in word)]
    said += [SNOMED_RESULTS.get(code, code) for code in codes if code in SNOMED_RESULTS or _is_word(code)]
    if not said:
        code = next(filter(None, codes), "")
        return code, bool(code), ()
    return said[0], False, tuple(word for word in said[1:] if word != said[0])


def coded_flags(codes: Sequence[str], words: Sequence[str]) -> list[str]:
    """A code that we do not know is left to its words, if it has any."""
    said = list(filter(None, words))
    return said + [code for code in codes if code and (not said or code in SNOMED_RESULTS or _is_word(code))]


def _is_word(code: str) -> bool:
    return bool(calls_in(code))


def as_one_comment(lines: Iterable[str]) -> tuple[str, ...]:
    """Comments come a line at a time, and a sentence may run over several. Empty if there is none."""
    text = "\n".join(islice(filter(None, lines), LONGEST_COMMENT // 2 + 1))[:LONGEST_COMMENT]
    return (text,) if text else ()
