"""What the lines above, between and under a table of results say: whose they are, of which specimen and which day."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from criteria.base.text import folded
from screener.importers.conventions import LIKE_A_DATE
from screener.importers.grid import GridLine
from screener.importers.lab_columns import IDENTITY_TARGETS, LATER_DATE, target_of
from screener.importers.reported import standing_of
from screener.importers.specimens import specimens_in

_PANEL = re.compile(r"chemi|panel|profile|ology|function|liver|renal|coagul|生化|功能|免疫|感染")
_OF_A_SECTION = frozenset({"collected", "status", "specimen", *IDENTITY_TARGETS})
_LABELLED = re.compile(
    r"([^:：,;，；]+?) ?[:：] *(.*?) *(?=$|[,;，； ] *"
    r"(?:(?:Patient|Hospital|Date of|Birth|Specimen|Sample|Collection) )?[^\W\d]+ ?[:：])",
    re.IGNORECASE,
)
_FIGURE_AFTER_A_SPACE = re.compile(r"(?<=[^\d\s:：]) +([A-Z]{0,3}\d[\w/.-]*(?: \d\d?:\d\d(?: ?[apAP][mM])?)?)")
_NOT_OF_THE_SPECIMEN = re.compile(
    r"(?:ward|department|dept|diagnosis|clinic|科室|科别|病区|诊断) ?[:：][^,;，；:：]*", re.I
)
_OF_THE_PAPER = re.compile(r"print|export|generat|report|page|打印|导出|报告")


class ReportHead(NamedTuple):
    """What the lines above a result say of it."""

    title: str
    subheading: str = ""
    specimen: str = ""
    collected: str = ""
    received: str = ""
    status: str = ""

    def after(self, said: Sequence[tuple[str, str]]) -> "ReportHead":
        days = {text for target, text in said if target == "collected"}
        section = self._replace(collected=days.pop() if len(days) == 1 else "", received="") if days else self
        for target, text in said:
            if target == "specimen":
                section = section._replace(specimen=text, subheading="")
            elif target == "received":
                section = section._replace(received=text)
            elif target == "status" and standing_of(text):  # not the patient's: "Status: Inpatient"
                section = section._replace(status=text)
        return section

    def under(self, line: GridLine) -> "ReportHead":
        """A subheading such as "Urinalysis" holds until the next. A comment or a test with no result is none."""
        section = self._replace(collected="") if has_stray_date(line) else self
        text = without_ward(text_of(line))
        return section._replace(subheading=text) if specimens_in(text) or _PANEL.search(folded(text)) else section

    @property
    def specimen_below(self) -> str:
        return self.subheading if specimens_in(self.subheading) else self.specimen


def text_of(line: GridLine) -> str:
    return " ".join(cell[:400] for cell in line.cells if cell)[:400]


def without_ward(text: str) -> str:
    """A ward or a diagnosis may name marrow or urine, and still say nothing of the specimen."""
    return _NOT_OF_THE_SPECIMEN.sub("", text)


def is_dated(lines: Sequence[GridLine]) -> bool:
    """Whether these lines give the day of collection, or a day that may be it."""
    return "collected" in dict(labelled(lines)) or any(map(has_stray_date, lines))


def has_stray_date(line: GridLine) -> bool:
    """A date with no label that we know, as in "Virology 2025-01-05". It may or may not be the day of collection."""
    text = text_of(line)
    for target, known in labelled([line]):
        if target in ("collected", "received", "issued", "born", LATER_DATE):
            text = text.replace(known, "")
    return bool(LIKE_A_DATE.search(text)) and not _OF_THE_PAPER.search(folded(text))


def said_between(line: GridLine) -> list[tuple[str, str]]:
    """Reports that were saved one after another have a head among the results, with its own patient and date."""
    cells = [cell for cell in line.cells if cell]
    label, *after_colon = re.split("[:：]", cells[0][:400])
    has_label = after_colon and not label[-1:].isdigit()  # A row of results may begin with a time of day.
    is_in_pairs = len(cells) % 2 == 0 and target_of(label) in _OF_A_SECTION
    is_head = len(cells) == 1 or has_label or is_in_pairs or "hospital_number" in map(target_of, cells)
    return [pair for pair in labelled([line]) if pair[0] in _OF_A_SECTION] if is_head else []


def labelled(lines: Sequence[GridLine]) -> Iterator[tuple[str, str]]:
    """What a report's head says: "MRN: 0042", "MRN 0042", or "MRN" with 0042 in the next cell."""
    for line in lines:
        cells = [cell[:400] for cell in line.cells if cell]
        for cell, following in zip(cells, [*cells[1:], ""], strict=True):
            has_colon = ":" in cell or "：" in cell
            for label, text in [(cell, following)] if target_of(cell) else _LABELLED.findall(cell) if has_colon else ():
                if (target := target_of(label)) and text and not target_of(re.split("[:：]", text)[0]):
                    yield target, text
            yield from labelled_without_colon(cell)


def labelled_without_colon(text: str) -> Iterator[tuple[str, str]]:
    """Only a number or a date shows where its label ends."""
    for found in _FIGURE_AFTER_A_SPACE.finditer(text):
        words, figure = text[: found.start()].split()[-3:], found[1].rstrip(".")
        target = next(filter(None, (target_of(" ".join(words[first:])) for first in range(len(words)))), "")
        if target == "hospital_number" or (target in ("collected", "received", "born") and LIKE_A_DATE.match(figure)):
            yield target, figure
