"""The subheadings of a list, such as "Past medications". They hold no drug, but say something of the lines below."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from criteria.base.errors import quoted
from criteria.base.messages import tr
from criteria.base.text import folded
from criteria.catalog.catalog import Catalog
from screener.importers.medications.lines import ONGOING, LineDoubt, ListLine

_PAST = (
    r"\b(?:past|previous|prior|former|old|histor\w+|discontinued|stopped|completed|inactive)\b"
    "|既往|曾用|已停|停用|用药史"
)
_UNSURE = (
    r"\b(?:h[eo]ld|suspended|cancell?ed|planned|not taking|prn|as needed|allerg\w+)\b|暂停|作废|取消|计划|按需|过敏"
)
_CURRENT = r"\b(?:current|active|home|regular|scheduled|ongoing)\b|目前|当前|现用|在用|长期"
_OF_DRUGS = r"\b(?:medications?|medicines|meds|drugs|orders|prescriptions|treatments?|list)\b|用药|药物|药品|医嘱"
_ONLY_A_SUBHEADING = re.compile(rf"(?:{_PAST}|{_UNSURE}|{_CURRENT}|{_OF_DRUGS}|\b(?:on|and|or)\b|[\W_])+")
_LABEL = re.compile(r"^([^\d:：\n]{1,40}[:：])(?=.*\w)", re.MULTILINE)
_OF_ALLERGIES = re.compile(r"(?:drug )?allerg(?:y|ies) ?:.*\w|(?:药物)?过敏(?:史|药物)? ?:.*\w")


def with_subheadings_apart(text: str) -> str:
    """Breaks "Past medications: prednisone" in two, so that its first word is not lost."""

    def apart(label: re.Match[str]) -> str:
        is_apart = _is_subheading(label[0]) and not _OF_ALLERGIES.match(folded(label[0]) + "x")
        return label[0] + "\n" if is_apart else label[0]

    return _LABEL.sub(apart, text)


def _is_subheading(text: str) -> bool:
    return len(text) < 80 and bool(_ONLY_A_SUBHEADING.fullmatch(folded(text)))


def under_subheadings(lines: Iterable[ListLine], catalog: Catalog) -> Iterator[ListLine]:
    """A line under "Discontinued" has ended. One under "On hold" or "Allergies" is in doubt."""
    above = ""
    for line in lines:
        plain = folded(line.text[:400])
        if _OF_ALLERGIES.match(plain) and any(map(str.isdigit, plain)):
            yield replace(line, doubts=(LineDoubt(tr("It is about allergies, but may give a dose as well.")),))
        elif _OF_ALLERGIES.match(plain):
            yield replace(line, is_left_out=True, why_left_out=tr("It is about allergies."))
        elif line.is_heading or (_is_subheading(line.text) and not catalog.drugs.find(line.text)):
            # "Steroids:" may be one of several parts of "Past medications", and so does not end it.
            if re.search(f"{_PAST}|{_UNSURE}|{_CURRENT}|{_OF_DRUGS}", plain):
                above = line.text
            yield replace(line, doubts=(), is_left_out=True, why_left_out=tr("It is a heading."))
        else:
            is_past = bool(re.search(_PAST, folded(above))) and not re.search(_CURRENT, folded(above))
            if re.search(_UNSURE, folded(above)) or (is_past and line.stop == ONGOING):
                doubt = LineDoubt(tr("It stands under {heading}.", heading=quoted(above)))
                line = replace(line, doubts=(*line.doubts, doubt))
            yield replace(line, has_ended=True) if re.search(f"{_PAST}|{_UNSURE}", folded(above)) else line
