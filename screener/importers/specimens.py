"""What a test was done on. Creatinine in urine has the name and unit of creatinine in blood, and is another test."""

import re
from enum import Enum, auto
from functools import lru_cache

from criteria.base.text import NO_ANSWER, folded
from criteria.catalog.facts import Fact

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
