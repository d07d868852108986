"""One line of a list that is not saved yet, and the words in it that may bear on a dose."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from criteria.base.text import folded
from criteria.cases.prescribing.orders import LONGEST_ORDER

ONGOING = "ongoing"

_ABOUT_DOSING = re.compile(
    r"\d|struck out|\b(?:stop|discont|d/?c\b|h[eo]ld|paus|suspend|cancel|void|error|complet|finish|end(?:ed|s)?\b|expir"
    r"|(?:in)?activ|ongoing|reduc|decreas|lower|increas|rais|taper|wean|hal[fv]|doubl|chang|switch|extra|skip|miss"
    r"|not?\b|never|refus|only|prn|need|until|restart|resum|t[ao][ko]|dos[ei]|tab|daily|week|month)"
    r"|[停减加增改换未不没否半倍片粒次]|取消|作废|撤销|按需|必要时|漏服|拒"
)


def may_bear_on_dosing(text: str) -> bool:
    """Whether free text has a number, or a word of taking, stopping or changing."""
    return bool(_ABOUT_DOSING.search(folded(text[:LONGEST_ORDER])))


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
    has_ended: bool = False  # The list says that it was stopped, so "these are all ongoing" must pass over it.
    doubts: tuple[LineDoubt, ...] = ()
    is_checked: bool = False  # The user has seen its doubts, and says that the line is right.
    is_heading: bool = False
    is_left_out: bool = False
    why_left_out: str = ""  # If it holds no drug, and so starts out as left out.
