"""Finds a patient's name that is printed without a label, as in "Jane Doe | DOB: 1984-03-22".

The name is only used to keep one person's results out of another's record. It is known by its shape and by what follows
it on its line: a date of birth, or a sex and an age.
"""

import re
from collections.abc import Sequence

from screener.importers.labs.headings import names_a_test, target_of
from screener.importers.labs.surroundings import labelled_values, subheading_in
from screener.importers.tables.grid import GridLine

_WORD = r"[A-Z][^\W\d_]*(?:['’-][^\W\d_]+)*\.?"
_SEX, _AGE = r"(?:[mf]|(?:fe)?male|[男女])", r"\d{1,3} ?(?:y|岁)"
_BEFORE_DETAILS = re.compile(
    rf"(?P<name>{_WORD}(?:,? {_WORD}){{1,3}}?|[一-鿿]{{2,4}})[ ;,(]+"
    rf"(?i:dob\b|d\.o\.b|date of birth|birth ?date|出生日期|{_SEX}[ ;,/]+{_AGE}|{_AGE}[a-z.]*[ ;,/]+{_SEX}\b)"
)
_BEFORE_A_NUMBER = re.compile(rf"(?P<name>{_WORD}, {_WORD}(?: {_WORD})?)[ ;(]+MRN\b")
# A place, a doctor or a title may stand there as well. Two capitals at the end are a state or a degree.
_NO_PATIENT = re.compile(
    r"(?i:\b(?:hospital|clinic|cent(?:er|re)|medic|health|lab(?:s?\b|orat)|diagnos|patholog|report|result|page\b|final"
    r"|(?:in|out)?patient|dr\b|campus|unit\b|street|road|avenue|suite|(?:fe)?male\b|sex\b|age\b))"
    r"|, [A-Z]{2}$|[院科室区单]|门诊|急诊|患者|性别"
)


def unlabelled_names(lines: Sequence[GridLine]) -> list[str]:
    """`lines` are one head or foot. If it labels a name, whatever else looks like one is somebody else's."""
    texts = ("; ".join(cell[:200] for cell in line.cells[:20] if cell) for line in lines)
    shaped = (found["name"] for text in texts if (found := _BEFORE_DETAILS.match(text) or _BEFORE_A_NUMBER.match(text)))
    names = [name for name in shaped if not _is_something_else(name)]
    return names if names and "name" not in dict(labelled_values(lines)) else []


def _is_something_else(text: str) -> bool:
    return bool(_NO_PATIENT.search(text) or target_of(text) or names_a_test(text) or subheading_in(GridLine(0, [text])))
