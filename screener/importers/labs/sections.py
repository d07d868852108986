"""Goes down a report, and keeps for each panel what has been said of the results to come.

A head, a subheading or a row such as "Time | 07:30 | 14:00" speaks of what is below it. A foot speaks of what is above.
Where a line could be either, it dates nothing.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from criteria.base.errors import quoted
from criteria.base.messages import tr
from criteria.base.text import folded
from criteria.cases.lab_words import is_not_final
from screener.importers.labs.headings import (
    ANY_DATE,
    LATER_DATE,
    TEST_TARGETS,
    is_like_a_value,
    names_a_test,
    target_of,
)
from screener.importers.labs.layout import HeadedTable, ReportLayout, TableRun
from screener.importers.labs.panels import TablePanel, ValueColumn
from screener.importers.labs.report import ResultStatus
from screener.importers.labs.surroundings import (
    OF_ANY_SPECIMEN,
    OF_THE_PAPER,
    ReportHead,
    Said,
    common_head,
    is_not_blood,
    labelled_values,
    said_between,
    subheading_in,
    text_of,
    without_wards,
)
from screener.importers.tables.columns import LIKE_A_DATE
from screener.importers.tables.grid import GridLine

_OF_THE_WHOLE_REPORT = re.compile(r"[\d:：]|report|hospital|laborator|报告|医院", re.IGNORECASE)
# A report on blood may mention marrow too. Only such a title, right over the table, makes "Blasts" those of marrow.
_OF_AN_ASPIRATE = re.compile(r"(?:(?:bone )?marrow |aspirate )+(?:aspirate|differential|smear|count| )+(?:\(.*\))?:?")
_ONLY_IN_BLOOD = re.compile(r"\b(?:alt|ast|alp|sg[op]t)\b|aminotransferase|alkaline phos|转氨酶|氨基转移酶|碱性磷酸酶")
# Where a table has a column for each date or for each test, a row with one of these labels describes each column.
_OF_A_DATE = ("collected", "time", "received", "issued", LATER_DATE, "status", "specimen", "specimen_id", "method")
_OF_A_TEST = ("unit", "range", "low", "high", "specimen", "method")


class SectionLine(NamedTuple):
    line: GridLine
    run: TableRun
    panels: list[TablePanel]
    said: list[Said | None]  # For each panel: None, unless its part of the line is a head or a foot.
    is_one_head: bool = False  # The whole line is one, so what it says may hold for every panel.
    describes: str = ""  # What it gives of each column of values, such as "time".

    @property
    def has_result(self) -> bool:
        parts = zip(self.said, self.panels, strict=True)
        return not self.describes and any(said is None and _holds_a_result(self.line, panel) for said, panel in parts)


class TableSections:
    def __init__(self, layout: ReportLayout, panels: dict[HeadedTable, list[TablePanel]]) -> None:
        first = layout.runs[0]
        titles = [each for each in layout.above if _is_by_panel(each, panels[first.table], each is layout.above[-1])]
        self.above = [line for line in layout.above if line not in titles]
        self.lines = [_sorted(line, first, panels[first.table]) for line in titles]
        self.lines += (_sorted(line, run, panels[run.table]) for run in layout.runs for line in run.lines)
        self.notes: list[str] = []
        for table, own in panels.items():
            self._fill_down(table, own[0].values[0])
        self.said = [*labelled_values(self.above), *_said_in(self.lines)]
        self._sheet, self._titles = layout.grid.sheet, {text_of(line) for line in self.above}
        self._foot = _foot_of(self.lines)
        # If the foot gives a date or a specimen, and they differ within the file, every part may have a foot like it.
        self._at_feet = {target for target in ("collected", "specimen") if self._is_at_feet(target)}

    def _is_at_feet(self, target: str) -> bool:
        texts = [pair for pair in self.said if pair[0] == target]
        differ = len(set(texts)) > 1 and not ReportHead("").after(texts).collected
        return differ and target in dict(self._foot)

    def _fill_down(self, table: HeadedTable, values: ValueColumn) -> None:
        """A cell that was merged down several rows is saved in the first of them, with blanks under it."""
        tests = [place for target in TEST_TARGETS for place in values.places.get(target, ())]
        dates = [place for target in ("collected", "time") for place in values.places.get(target, ())]
        own = [at for at, each in enumerate(self.lines) if each.run.table is table]
        # A panel only ever casts doubt. A date decides, so it must lead its rows as a merged cell does.
        merged = [[place] for place in values.places.get("panel", ())]
        merged += [dates] if dates and tests and max(dates) < min(tests) else []
        for places in merged:
            filled = _carried_down([self.lines[at] for at in own], places, values, is_strict=places is dates)
            for at, line in zip(own, filled, strict=False):
                self.lines[at] = self.lines[at]._replace(line=line)
            if filled and places is dates:
                name = quoted(table.headings[places[0]].text)
                self.notes.append(tr("Each blank under {name} was read as the date above it.", name=name))

    def _first_head(self) -> ReportHead:
        """The head of the first results. The foot counts too, since it can only be about results above it."""
        foot = [each.line for each in _after_the_results(self.lines) if not each.describes]
        outside = [GridLine(0, [self._sheet]), *self.above, *foot]
        cells = (cell[:400] for line in outside[1:] for cell in line.cells if cell)
        statuses = [("status", ResultStatus.PRELIMINARY) for cell in cells if is_not_final(cell)]
        head = ReportHead(", ".join(map(without_wards, outside))[:4000]).after(self._foot)
        head = self._unsure(head).after([*statuses, *labelled_values(self.above)])
        if self.above and not head.specimen and _OF_AN_ASPIRATE.fullmatch(folded(text_of(self.above[-1]))):
            head = head.under(self.above[-1])
        return head.with_age_of(self.above[-1]).with_owner_of(self.above[-1]) if self.above else head

    def _unsure(self, head: ReportHead) -> ReportHead:
        """Forgets what could have been said of the results on either side of it."""
        if "specimen" in self._at_feet:
            head = head._replace(specimen=" ".join(dict.fromkeys(text for own, text in self.said if own == "specimen")))
        return head._replace(collected="", time="") if "collected" in self._at_feet else head

    def between_results(self) -> Iterator[list[GridLine]]:
        """The report's head, and each later stretch of lines that hold no result."""
        yield self.above
        for has_result, own in groupby(self.lines, lambda each: each.has_result):
            if not has_result:
                yield [each.line for each in own]

    def with_heads(self) -> Iterator[tuple[SectionLine, list[ReportHead]]]:
        """Each line, with the head of each of its panels."""
        heads, table = [self._first_head()], None
        # If the report begins without them, the date and the specimen at the end of a page are that page's own.
        own_feet = self._at_feet - dict(labelled_values(self.above)).keys()
        for run, group in groupby(self.lines, key=lambda each: each.run):
            lines = list(group)
            if run.table is not table:
                table, heads = run.table, _heads_of(run.table, lines[0].panels, heads)
            ending = _after_the_results(lines)
            for values in (values for panel in lines[0].panels for values in panel.values if values.heading.day):
                values.said["collected"] = values.heading.day
            for each in ending:
                if each.describes != ANY_DATE:
                    _describe(each)
            is_said_within = not own_feet.isdisjoint(dict(_said_in(lines[: len(lines) - len(ending) - 1])))
            foot = [pair for pair in _foot_of(lines) if pair[0].replace("time", "collected") in own_feet]
            if foot and not is_said_within:
                heads = [head.after(foot) for head in heads]
            for each in lines:
                _describe(each)
                heads = heads if each.describes else self._heads_after(each, heads)
                yield each, heads

    def _heads_after(self, row: SectionLine, heads: list[ReportHead]) -> list[ReportHead]:
        below = _heads_below(row, heads)
        if below == heads and not any(row.said):
            return heads
        if OF_ANY_SPECIMEN.fullmatch(folded(text_of(row.line)).rstrip(":")) and not self._is_over_blood(row):
            # With both specimens named, a result is shown but not taken.
            pairs = zip(heads, below, strict=True)
            return [
                old._replace(subheading=f"{old.subheading} blood") if is_not_blood(old.subheading) else new
                for old, new in pairs
            ]
        if text_of(row.line) in self._titles and not any(row.said):
            # The title of a further page does not end the section that the page goes on with.
            pairs = zip(heads, below, strict=True)
            return [
                old if is_not_blood(old.subheading) and not is_not_blood(new.subheading) else new for old, new in pairs
            ]
        return below if self._at_feet.isdisjoint(dict(_said_in([row]))) else list(map(self._unsure, below))

    def _is_over_blood(self, title: SectionLine) -> bool:
        """Whether the results right under a title are plainly of another specimen than those above it.

        They are if they repeat a test, or include one that is not measured in urine or other fluids.
        """
        start = bisect_right(self.lines, title.line.number, key=lambda each: each.line.number)
        above, below = (
            {folded(each.panels[0].values[0].test(each.line)) for each in takewhile(lambda row: row.has_result, rows)}
            for rows in (reversed(self.lines[max(0, start - 50) : max(0, start - 1)]), self.lines[start : start + 50])
        )
        return not above.isdisjoint(below) or any(map(_ONLY_IN_BLOOD.search, below))


def _said_in(lines: Sequence[SectionLine]) -> Said:
    return [pair for each in lines for said in each.said for pair in said or ()]


def _after_the_results(lines: Sequence[SectionLine]) -> list[SectionLine]:
    return list(takewhile(lambda each: not each.has_result, reversed(lines)))[::-1]


def _foot_of(lines: Sequence[SectionLine]) -> Said:
    """The labelled values under the last result, and any beside it where another panel has already ended."""
    ending = _after_the_results(lines)
    beside = _said_in(lines[: len(lines) - len(ending)][-1:])
    return [*beside, *labelled_values([each.line for each in ending if not each.describes])]


def _sorted(line: GridLine, run: TableRun, panels: list[TablePanel]) -> SectionLine:
    """Finds out whether the line, or a panel's part of it, is a head or a foot."""
    if len(panels) == 1:
        if target := _described_by(line, panels[0]):
            return SectionLine(line, run, panels, [None], describes=target)
        said = said_between(line, panels[0].value_in(line))
        return SectionLine(line, run, panels, [said], is_one_head=said is not None)
    row = SectionLine(line, run, panels, [said_between(each.part_of(line), each.value_in(line)) for each in panels])
    if row.has_result or not (whole := said_between(line, "") or _said_in([row])):
        return row
    # A panel keeps to its own part of the line, for whatever that part says.
    own = ([pair for pair in whole if pair in (said or ()) or pair[0] not in dict(said or ())] for said in row.said)
    return row._replace(said=[*own], is_one_head=True)


def _described_by(line: GridLine, panel: TablePanel) -> str:
    """The target of a row such as "Time | 07:30 | 14:00" or "Unit | U/L | mg/dL", or "" for any other line."""
    if not (first := panel.values[0]).heading.is_one_of_several:
        return ""
    places = {each.place for each in panel.values}
    label, *rest = [cell for place, cell in enumerate(line.cells) if cell and place not in places] or [""]
    cells, target = [cell for place in places if (cell := line(place))], target_of(label)
    if rest or not cells or (target != "specimen" and any(map(target_of, cells))):
        return ""
    if not first.heading.day:
        return target if target in _OF_A_TEST and "test" in first.said else ""
    if target in ("", ANY_DATE, "collected") and all(map(LIKE_A_DATE.match, cells)):
        return "collected" if target == "collected" else LATER_DATE if OF_THE_PAPER.search(label) else ANY_DATE
    return "time" if target == "collected" else target if target in _OF_A_DATE else ""


def _describe(row: SectionLine) -> None:
    for values in row.panels[0].values if row.describes else ():
        if row.describes != ANY_DATE:
            values.said[row.describes] = row.line(values.place)
        elif row.line(values.place) != values.said.get("collected"):
            values.said["collected"] = ""  # Other dates, of no known kind, leave what follows them undated.


def _holds_a_result(line: GridLine, panel: TablePanel) -> bool:
    test, value = panel.values[0].test(line), panel.value_in(line)
    return bool(test and value) and (is_like_a_value(value) or names_a_test(test)) and not target_of(test)


def _is_by_panel(line: GridLine, panels: Sequence[TablePanel], is_last: bool) -> bool:
    """Whether a line above the headings says something else of each panel, as "Chemistry | Urinalysis" does."""
    if len(panels) == 1:
        return False
    parts = [panel.part_of(line) for panel in panels]
    if any(all(target in dict(labelled_values([part])) for part in parts) for target in ("collected", "specimen")):
        return True
    leading = (panel.values[0].test(line) or part(0) for panel, part in zip(panels, parts, strict=True))
    are_titles = all(title == text_of(part) != "" for title, part in zip(leading, parts, strict=True))
    return is_last and are_titles and not _OF_THE_WHOLE_REPORT.search(text_of(line))


def _heads_of(table: HeadedTable, panels: Sequence[TablePanel], above: Sequence[ReportHead]) -> list[ReportHead]:
    """The heads with which a table's panels begin. A panel's name may stand as the heading of its tests."""
    heads = list(above) if len(above) == len(panels) else [common_head(above)] * len(panels)
    titles = ([table.headings[place].text for place in panel.values[0].places.get("test", ())] for panel in panels)
    return [head.under(GridLine(0, title)) for head, title in zip(heads, titles, strict=True)]


def _heads_below(row: SectionLine, heads: Sequence[ReportHead]) -> list[ReportHead]:
    """Each panel's head, updated by a line."""
    line, panels, below = row.line, row.panels, []
    parts = [panel.part_of(line) for panel in panels]
    is_alone = sum(any(part.cells) for part in parts) == 1
    for panel, part, head, said in zip(panels, parts, heads, row.said, strict=True):
        first, filled = panel.values[0], [cell for cell in part.cells if cell]
        if said is not None:
            # What stands over another panel holds for this one too, unless the two have already gone their own ways.
            apart = [name for name in ("collected", "specimen") if len({getattr(each, name) for each in heads}) > 1]
            own = list(labelled_values([part])) if apart else []
            head = head.under(line if is_alone else part).after(
                [each for each in said if each[0] not in apart or each in own]
            )
        elif filled and (len(filled) == 1 or set(filled) <= {first.test(line), first.cell(line, "collected")}):
            head = head.under(part)
        elif not filled and is_alone and sum(map(bool, line.cells)) == 1:
            # It may span all panels. That it ends another panel's specimen cannot be taken for granted.
            is_alike = len({each.subheading for each in heads}) == 1
            head = head.under(line) if is_alike or is_not_blood(subheading_in(line)) else head
        below.append(head)
    return below


def _carried_down(
    rows: Sequence[SectionLine], places: list[int], values: ValueColumn, *, is_strict: bool
) -> list[GridLine]:
    """The lines with the blanks of these columns filled from above. Empty if there are none, or they may be omissions.

    A merged cell is never repeated on the next row, and does not span two results of one test.
    """
    texts = [[row.line(place) for place in places] for row in rows]
    if all(map(any, texts)) or (is_strict and any(one == other and any(one) for one, other in pairwise(texts))):
        return []
    lines, above, tests, has_filled = [], [""] * len(places), set[str](), False
    for row, own in zip(rows, texts, strict=True):
        test, cells = values.test(row.line), row.line.cells
        if own[0] or row.is_one_head or (is_strict and test in tests):
            above, tests = [""] * len(places) if row.is_one_head else own, set()
        elif any(own):
            above, tests = [above[0], *own[1:]], set()
        elif is_strict and sum(map(bool, cells)) == 1 and LIKE_A_DATE.search(text_of(row.line)):
            above = own
        if above[0] and not own[0] and test and row.line(values.place):
            cells, has_filled = [*cells, *[""] * (max(places) + 1 - len(cells))], True
            for place, text in zip(places, above, strict=True):
                cells[place] = text
        tests |= {test} - {""}
        lines.append(GridLine(row.line.number, cells) if cells is not row.line.cells else row.line)
    return lines if has_filled else []
