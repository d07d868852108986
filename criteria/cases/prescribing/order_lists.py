"""A pasted list, with one order on each line."""

import re
from datetime import date
from typing import NamedTuple

from criteria.base.errors import InputError
from criteria.base.messages import tr
from criteria.base.text import folded
from criteria.cases.prescribing.orders import LONGEST_ORDER, Order, read_order
from criteria.catalog.catalog import Catalog

MOST_LINES = 200

# "1.5 mg" and "5-FU" do not begin with a mark.
_MARK = re.compile(r"(?:[-–—*•·●○◦▪■□>]+|[(（]?\d{1,3}[)）、]|\d{1,3}[.．](?!\d)|\d{1,3}\t|[①-⑳]|[a-z]\))\s*")
_CONTINUES = re.compile(r"(?:and )?then\b|followed by\b|→|->|然后|之后|随后|后改|减至|减量至|改为")
_TITLE = (
    r"(?:(?:current|home|active|regular|past|previous|prior|concomitant|discharge|other|prn) ){0,2}"
    r"(?:medications?|medicines|meds|drugs|prescriptions)(?: list| history)?"
    r"|(?:目前|当前|现|既往|合并|出院|长期|临时)?(?:用药|带药|医嘱)(?:情况|清单|史)?"
)
_HEADING = re.compile(rf"(?:{_TITLE})\s*(?:[:：]\s*|$)", re.IGNORECASE)


class SkippedLine(NamedTuple):
    text: str
    error: InputError
    is_heading: bool = False


def read_orders(text: str, catalog: Catalog, today: date | None = None) -> list[Order | SkippedLine]:
    """One item for each line that is not blank. A line that begins with "then" belongs to the one above."""
    filled = [line.strip() for line in text.splitlines() if line.strip()]
    if len(filled) > MOST_LINES:
        raise InputError(tr("There are more than 200 lines."), tr("Paste the list in parts."))
    lines: list[str] = []
    for line in filled:
        is_arrow = line.startswith("->")
        if (mark := _MARK.match(line)) and not is_arrow and line[mark.end() :]:
            line = line[mark.end() :]
        if lines and _CONTINUES.match(folded(line[:20])):
            lines[-1] += " " + line
        else:
            lines.append(line)
    return [_read_line(line, catalog, today) for line in lines]


def _read_line(line: str, catalog: Catalog, today: date | None) -> Order | SkippedLine:
    order = line[heading.end() :] if (heading := _HEADING.match(line)) else line
    is_label = line[-1] in ":：" and len(line) <= LONGEST_ORDER and not any(map(str.isdigit, line))
    if not any(map(str.isalnum, order)) or (is_label and not catalog.drugs.classes_hinted_by(line)):
        return SkippedLine(line, InputError(tr("This is a heading."), tr("It is left out.")), is_heading=True)
    try:
        return read_order(order, catalog, today=today)
    except InputError as error:
        return SkippedLine(line, error)
