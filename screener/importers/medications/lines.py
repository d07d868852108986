"""One line of a list that is not saved yet, and the words in it that may bear on a dose."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from criteria.base.text import folded

ONGOING = "ongoing"

_ABOUT_ENDING = re.compile(
    r"struck out|\b(?:stop|discont|d/?c\b|h[eo]ld|paus|suspend|cancel|void|error|complet|finish|end(?:ed|s)?\b|expir"
    r"|inactiv|switch|not?\b|never|refus|until)|[停换未不没否拒]|取消|作废|撤销"
)
_ABOUT_DOSING = re.compile(
    r"\d|\b(?:activ|ongoing|reduc|decreas|lower|increas|rais|taper|wean|hal[fv]|doubl|chang|extra|skip|miss|only|prn"
    r"|need|restart|resum|t[ao][ko]|dos[ei]|tab|daily|week|month)|[减加增改半倍片粒次]|按需|必要时|漏服"
)


def may_tell_of_an_end(text: str) -> bool:
    return bool(_ABOUT_ENDING.search(folded(text)))


def may_bear_on_dosing(text: str) -> bool:
    """Whether free text has a number, or a word of taking, stopping or changing."""
    return may_tell_of_an_end(text) or bool(_ABOUT_DOSING.search(folded(text)))


class LineDoubt(NamedTuple):
    text: str
    about: str = ""  # The field of the line whose editing settles it. Otherwise only the user's word does.


@dataclass(frozen=True)
class ListLine:
    number: int  # Its row in a table, or its place among the lines of a text.
    text: str
    start: str = ""
    stop: str = ""
    drug_class: str = ""
    indication: str = ""
    comment: str = ""
    source: str = ""
    has_ended: bool = False  # The list suggests that it was stopped, so "these are all ongoing" must pass over it.
    doubts: tuple[LineDoubt, ...] = ()
    is_checked: bool = False  # The user has seen its doubts, and says that the line is right.
    is_heading: bool = False
    is_left_out: bool = False
    why_left_out: str = ""  # If it holds no drug, and so starts out as left out.
