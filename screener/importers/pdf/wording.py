"""What a piece of text looks like, for the places where its position does not tell."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from criteria.base.text import PENDING, folded
from criteria.cases.lab_words import calls_in
from screener.importers.labs.headings import target_of
from screener.importers.pdf.phrases import CHINESE
from screener.importers.tables.columns import LIKE_A_DATE

NamesATest = Callable[[str], bool]

OF_A_TEST = frozenset({"test", "code", "loinc"})
OF_A_RESULT = OF_A_TEST | {"value", "unit", "range", "low", "high", "flag"}
A_MARK = re.compile(r"\(?(?:[HL]{1,2}|[↑↓*]{1,2})\)?")
A_COMPARATOR = re.compile(r"[<>≤≥＜＞]=?")
_FIGURE = re.compile(r"(?:[↑↓*HL] ?)?(?:[<>]=? ?)?[+-]?[.,]?\d(?!\d?:\d\d\b(?<!1:\d\d))", re.IGNORECASE)
_PAGE_NUMBER = re.compile(r"\bpage:? ?\d+|第 ?\d+ ?[页/]|共 ?\d+ ?页", re.IGNORECASE)
_WHOLE_DATE = re.compile(
    r"(?:\d{4}[-/.]\d\d[-/.]\d\d|\d\d?[-/.](?:\d\d?|[A-Za-z]{3})[-/.](?:19|20)\d\d)(?=$|\d\d?:\d\d)"
)


def is_date(text: str) -> bool:
    return bool(LIKE_A_DATE.match(text))


@lru_cache(maxsize=4096)
def is_figure(text: str) -> bool:
    return bool(_FIGURE.match(folded(text))) and not is_date(text)


@lru_cache(maxsize=4096)
def is_result(text: str) -> bool:
    """Whether it could be a whole result, rather than the start or the rest of one."""
    return is_figure(text) or folded(text) in PENDING or (len(text) > 1 and bool(calls_in(text)))


def is_label(text: str) -> bool:
    """Whether it names something about the patient or the specimen, as a report's head does."""
    return target_of(text.rstrip(":： ")) not in OF_A_RESULT | {""}


def is_labelled(text: str) -> bool:
    label, *rest = re.split("[:：]", text[:200], maxsplit=1)
    return bool(rest) and is_label(label)


def is_page_number(text: str) -> bool:
    return bool(_PAGE_NUMBER.search(text))


def unwrapped(pieces: Sequence[str], is_known: Callable[[str], object]) -> str:
    """Joins the lines of a cell. A narrow one breaks within a word, which shows only when the whole is known."""
    glued = "".join(pieces)
    if len(pieces) > 1 and (day := _WHOLE_DATE.match(glued)):
        return f"{day[0]} {glued[day.end() :]}".strip()
    text = pieces[0]
    for piece in pieces[1:]:
        is_mid_word = text[-1] in "/-^" or piece[0] == "/" or (CHINESE.match(text[-1]) and CHINESE.match(piece))
        text += piece if is_mid_word else f" {piece}"
    is_broken = len(pieces) > 1 and is_known(glued) and (not is_known(text) or len(pieces[-1]) < 3)
    return glued if is_broken else text
