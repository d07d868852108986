"""What a piece of text looks like, for the places where its position does not tell."""

import re
from collections.abc import Callable, Sequence

from criteria.base.text import tidied
from screener.importers.labs.headings import (
    EARLIER,
    NUMBERING,
    TEST_TARGETS,
    bare_name,
    is_like_a_value,
    names_a_test,
    target_of,
)
from screener.importers.labs.surroundings import is_a_sentence, names_a_panel
from screener.importers.pdf.phrases import CHINESE
from screener.importers.tables.columns import LIKE_A_DATE

OF_A_RESULT = frozenset({*TEST_TARGETS, "value", "unit", "range", "low", "high", "flag", EARLIER})
A_MARK = re.compile(r"\(?(?:[HL]{1,2}|[↑↓*]{1,2})\)?")
A_COMPARATOR = re.compile(r"[<>≤≥＜＞]=?")
PAGE_NUMBER = re.compile(r"\bpage:? ?(\d+)(?: ?(?:of|/) ?\d+)?|第 ?(\d+) ?(?:页|/ ?\d+ ?页)|共 ?\d+ ?页", re.IGNORECASE)
_NO_PART_OF_A_NAME = re.compile(
    r"[:：*]|\d\d|.{40}|\b(?:continued|end of|report|hospital|laborator|results|tests|indices|studies|differential"
    r"|electrolytes|enzymes|lipids|markers|proteins|analysis|exam|urinalysis|cbc|[bc]mp|complete blood)"
    r"|报告|医院|分类|常规|以下",
    re.IGNORECASE,
)
_WHOLE_DATE = re.compile(
    r"(?:\d{4}[-/.]\d\d[-/.]\d\d|\d\d?[-/.](?:\d\d?|[A-Za-z]{3})[-/.](?:19|20)\d\d)(?=$|\d\d?:\d\d)"
)


def is_date(text: str) -> bool:
    return bool(LIKE_A_DATE.match(text))


def is_figure(text: str) -> bool:
    return bool(re.match(r"\W*\d", tidied(text))) and is_result(text)


def is_result(text: str) -> bool:
    """Whether it could be a whole result, rather than the start or the rest of one."""
    return is_like_a_value(text) and not is_a_test(text)


def is_a_test(text: str) -> bool:
    return names_a_test(bare_name(text))


def may_be_part_of_a_name(text: str) -> bool:
    """For a line that has no result: whether it is anything but a test, a title, a label or a comment."""
    return not (_NO_PART_OF_A_NAME.search(text) or is_a_sentence(text) or is_a_test(text) or names_a_panel(text))


def is_label(text: str) -> bool:
    """Whether it names something about the patient or the specimen, as a report's head does."""
    return target_of(text.rstrip(":： ")) not in {*OF_A_RESULT, NUMBERING, ""}


def is_labelled(text: str) -> bool:
    label, *rest = re.split("[:：]", text[:200], maxsplit=1)
    return bool(rest) and is_label(label)


def unwrapped(pieces: Sequence[str], is_known: Callable[[str], object] = is_a_test) -> str:
    """Joins the lines of a cell. A narrow one breaks within a word, which shows only when the whole is known."""
    glued = "".join(pieces)
    if len(pieces) > 1 and (day := _WHOLE_DATE.match(glued)):
        return f"{day[0]} {glued[day.end() :]}".strip()
    text = pieces[0]
    for piece in pieces[1:]:
        is_mid_word = text[-1] in "/-^" or piece[0] == "/" or (CHINESE.match(text[-1]) and CHINESE.match(piece))
        text += piece if is_mid_word else f" {piece}"
    is_broken = len(pieces) > 1 and is_known(glued) and (not is_known(text) or re.fullmatch("[a-z]{1,2}", pieces[-1]))
    return glued if is_broken else text
