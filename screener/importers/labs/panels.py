"""Matches the columns of a laboratory's tables to their targets, and finds which of them belong together.

A `TablePanel` is a column of tests with the columns that describe them. Several may stand side by side. Within a panel,
each column of values is a `ValueColumn`, which knows where its unit, flag and so on are. A plain table has one. A
cumulative report has one for each date, and a flow sheet one for each test. So whatever the layout, a result is the
cell where a line crosses a `ValueColumn`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from criteria.base.messages import msg
from screener.importers.choices import IGNORE, Choices
from screener.importers.labs.headings import (
    ANY_DATE,
    EARLIER,
    LATER_DATE,
    NUMBERING,
    ONLY_A_TIME,
    OWN_TEST,
    TEST_TARGETS,
    VALUE_TARGETS,
    ResultHeading,
    is_in_si_units,
    is_like_a_value,
    names_a_test,
    result_targets,
)
from screener.importers.labs.layout import HeadedTable, ReportLayout
from screener.importers.labs.surroundings import has_stray_date, labelled_values
from screener.importers.labs.vague_headings import target_by_cells
from screener.importers.names import name_key
from screener.importers.tables.columns import (
    DASHES,
    LIKE_A_DATE,
    FileColumn,
    unmatched_columns,
    without_doubles,
    without_hidden,
)
from screener.importers.tables.grid import GridLine

_REPEATABLE = ("code", "received", "flag", "comment", "panel", "method", "specimen_id", "name", "hospital_number")
# One such column at either end of a table is about the whole of its row, and so about every panel.
_OF_THE_ROW = ("collected", "time", "received", "issued", "status", "specimen", "specimen_id")
_OF_A_DAY = ("collected", "time", ANY_DATE)


@dataclass
class ValueColumn:
    place: int | None  # In its own table, as are all places here. None if the panel has no values that are read.
    heading: ResultHeading
    places: dict[str, list[int]]  # By target.
    unread: list[tuple[FileColumn, int]]
    said: dict[str, str] = field(default_factory=dict)  # By target, what its heading or a row says of all its values.

    def cells(self, line: GridLine, target: str) -> tuple[str, ...]:
        if target not in self.places and target not in self.said:
            return ()
        own = (*(line(place) for place in self.places.get(target, ())), self.said.get(target))
        return tuple(cell for cell in own if cell and cell not in DASHES)

    def cell(self, line: GridLine, target: str) -> str:
        for place in self.places.get(target, ()):
            if (cell := line(place)) and (cell not in DASHES or target == "value"):
                return cell
        return "" if (cell := self.said.get(target, "")) in DASHES else cell

    def test(self, line: GridLine) -> str:
        return self.cell(line, "test") or self.cell(line, "code") or self.cell(line, "loinc")


@dataclass
class TablePanel:
    start: int
    end: int | None  # None for the last panel.
    values: list[ValueColumn]

    def part_of(self, line: GridLine) -> GridLine:
        return GridLine(line.number, line.cells[self.start : self.end]) if self.start or self.end else line

    def value_in(self, line: GridLine) -> str:
        """The cell that is most like a result."""
        if len(self.values) == 1:
            return line(self.values[0].place)
        cells = [cell for each in self.values if (cell := line(each.place))]
        return next(filter(is_like_a_value, cells), cells[0] if cells else "")


def match_columns(layout: ReportLayout, choices: Choices) -> list[FileColumn]:
    head_is_dated = "collected" in dict(labelled_values(layout.above)) or any(map(has_stray_date, layout.above))
    names_the_patient = any(target in ("name", "hospital_number") for target, _ in labelled_values(layout.above))
    matched: list[FileColumn] = []
    for table in layout.tables:
        columns, by_hand, keys = [], set(), {each.key for each in matched}
        for own in unmatched_columns(table.found, "results:"):
            place, heading = table.first_place + own.place, table.headings[own.place]
            by_name = own.key.partition("@")[0]
            key = f"{by_name}@{place + 1}" if "@" in own.key or own.key in keys else own.key
            # What the user says of an unknown heading holds wherever it is repeated.
            chosen = choices.for_column(key, place) or (choices.columns.get(by_name, "") if not heading.target else "")
            if chosen == IGNORE:
                column = own.ignored(msg("Set to be ignored."), is_dismissed=True)
            elif chosen in result_targets():
                column = replace(own, target=chosen)
                by_hand.add(own.place)
            else:
                target = target_by_cells(table, own.place, names_the_patient=names_the_patient)
                column = _as_headed(own, heading._replace(target=target), table)
            columns.append(replace(column, key=key))
        columns = list(without_hidden(columns, layout.grid, by_hand))
        columns = [each if each.place in by_hand else _named(each, columns) for each in columns]
        for panel in _side_by_side(columns, table.headings):
            settled = _settled(panel, table.headings, head_is_dated)
            panel = [own if own.place in by_hand else new for own, new in zip(panel, settled, strict=True)]
            matched += (replace(each, place=table.first_place + each.place) for each in _checked(panel, table.headings))
    return matched


def _as_headed(column: FileColumn, heading: ResultHeading, table: HeadedTable) -> FileColumn:
    if heading.target in ("collected", "time") and column.sample:
        # "Collection time" may hold a date as well, or the time of day alone.
        as_date = ANY_DATE if heading.target == "time" else heading.target
        return replace(column, target="time" if ONLY_A_TIME.fullmatch(column.sample) else as_date)
    if heading.target == NUMBERING:
        return column.ignored(msg("It numbers the rows."), is_dismissed=True)
    if heading.target:
        return replace(column, target=heading.target)
    varies = len(set(table.found.column(column.place)) - {""}) > 1
    # Among columns of dates, one more with figures may hold the latest results.
    varies |= is_like_a_value(column.sample) and any(each.day for each in table.headings)
    varies |= names_a_test(column.sample)  # It may be a further panel, without headings.
    return replace(column, why_ignored=msg("Not recognized."), varies=varies)


def _named(column: FileColumn, columns: Sequence[FileColumn]) -> FileColumn:
    """ "Name" is the test's in a table without "Test"."""
    is_name = column.target == "name" and name_key(column.heading) == "name"
    return (
        replace(column, target="test")
        if is_name and not any(each.target in ("test", OWN_TEST) for each in columns)
        else column
    )


def _side_by_side(columns: Sequence[FileColumn], headings: Sequence[ResultHeading]) -> list[list[FileColumn]]:
    """A panel begins where a column of tests comes again, with any columns that also lead the first panel.

    A column that is hidden or ignored still counts, or one panel's tests could be paired with the next one's values.
    """
    roles = [each.target or headings[each.place].target or name_key(each.heading) for each in columns]
    tests = [
        at for at, role in enumerate(roles) if role == next((each for each in TEST_TARGETS if each in roles), None)
    ]
    starts, leading = [0], roles[: tests[0]] if tests else []
    for at in tests[1:]:
        while roles[at - 1] in leading and roles[at - 1] in roles[starts[-1] : at - 1]:
            at -= 1
        if "value" in roles[starts[-1] : at] and "value" in roles[at:]:
            starts.append(at)
    return [list(columns[start:end]) for start, end in pairwise([*starts, len(columns)])]


def _settled(panel: list[FileColumn], headings: Sequence[ResultHeading], head_is_dated: bool) -> Iterator[FileColumn]:
    """What a heading means may depend on the other columns of its panel."""
    of_earlier = set(_of_earlier_results(panel, head_is_dated))
    earlier = [each for each in panel if each.target == EARLIER or each in of_earlier]
    others = [each.target for each in panel if each not in earlier]
    values = [each for each in panel if each.target == "value"]
    has_plain_values = any(not headings[each.place].day for each in values)
    has_both_systems = has_plain_values and any(
        is_in_si_units(each.heading) and re.search("(?i)result|value", each.heading) for each in panel
    )
    # A column headed only "Date" is taken for the day of collection, unless the file has another date that could be.
    has_rival = head_is_dated or any(each.may_matter and LIKE_A_DATE.match(each.sample) for each in panel)
    earlier_is_undated = bool(earlier) and not any(LIKE_A_DATE.search(each.sample) for each in earlier)
    has_rival |= earlier_is_undated
    results = [each for each in panel if each.target in ("value", EARLIER)]
    for before, column in zip([None, *panel], panel, strict=False):
        nearest = next(
            (each for each in reversed(results) if each.place < column.place), results[0] if results else None
        )
        follows_earlier = before in earlier and column.target in ("flag", *(_OF_A_DAY if earlier_is_undated else ()))
        is_of_one_date = column.target in ("flag", "status") and others.count(column.target) == 1 < len(values)
        if column in earlier:
            yield column.ignored(msg("It is about an earlier result."), is_dismissed=True)
        elif not column.target and is_in_si_units(column.heading) and has_both_systems:
            yield column.ignored(msg("It gives the same result in other units."), is_dismissed=True)
        elif column.target == LATER_DATE or (column.target == ANY_DATE and "collected" in others):
            yield column.ignored(msg("It is not the day of collection."), is_dismissed=True)
        elif column.target == ANY_DATE and (has_rival or (nearest and nearest.target == EARLIER)):
            yield column.ignored(msg("It may or may not be the day of collection."))
        elif follows_earlier or (is_of_one_date and not has_plain_values and not headings[column.place].is_attached):
            yield column.ignored(msg("It is not clear which result it is about."))
        elif column in values and headings[column.place].day and has_plain_values:
            yield replace(column.ignored(msg("It may hold results of another day.")), varies=True)
        else:
            yield replace(column, target="collected") if column.target == ANY_DATE else column


def _of_earlier_results(panel: Sequence[FileColumn], head_is_dated: bool) -> Iterator[FileColumn]:
    """The columns right after an earlier result that are plainly its own: its date, and any that come twice."""
    targets = [ANY_DATE if each.target == "collected" else each.target for each in panel]
    taken: list[str] | None = None
    for column, target in zip(panel, targets, strict=True):
        is_date = column.target == ANY_DATE or (target == ANY_DATE and head_is_dated)
        is_its_time = target == "time" and ANY_DATE in (taken or ())
        is_repeated = target not in ("", *VALUE_TARGETS) and targets.count(target) > 1
        if target == EARLIER:
            taken = []
        elif taken is not None and target not in taken and (is_date or is_its_time or is_repeated):
            taken.append(target)
            yield column
        elif target or column.heading:
            taken = None


def _checked(panel: list[FileColumn], headings: Sequence[ResultHeading]) -> list[FileColumn]:
    """Marks it as a fault if two columns would say the same thing of one value."""
    groups = _by_value(panel, headings) or [panel]
    faulty = {each.place: each for group in groups for each in without_doubles(group, _REPEATABLE) if each.fault}
    return [faulty.get(each.place, each) for each in panel]


def _by_value(panel: Sequence[FileColumn], headings: Sequence[ResultHeading]) -> list[list[FileColumn]]:
    """For each of a panel's several columns of values, that column and those about it. Empty for a plain panel."""
    values = [each for each in panel if each.target in VALUE_TARGETS]
    plain = [each for each in values if each.target == "value" and not headings[each.place].is_one_of_several]
    have_own_dates = sum(each.target == "collected" for each in panel) == len(values) > 1
    if not have_own_dates and (len(values) == len(plain) or len(plain) > 1):
        return []
    # A column of values that is hidden or ignored takes the columns about it along.
    starts = [each for each in panel if each in values or headings[each.place].is_one_of_several]
    groups = {each.place: [each] for each in starts}
    by_target = defaultdict(list)
    for column in panel:
        if column.place not in groups:
            by_target[column.target].append(column)
    for target, alike in by_target.items():
        for number, column in enumerate(alike):
            at_left = [each.place for each in starts if each.place < column.place][-1:]
            is_attached = headings[column.place].is_attached
            if target and len(alike) == len(starts) and not is_attached:
                owners = [starts[number].place]
            else:
                owners = (
                    at_left
                    if at_left and (is_attached or (target and len(alike) > 1 and target != "code"))
                    else list(groups)
                )
            for owner in owners:
                groups[owner].append(column)
    return [groups[each.place] for each in values]


def panels_of(table: HeadedTable, matched: Sequence[FileColumn]) -> list[TablePanel]:
    """The table's panels, as its columns were finally matched."""
    first, headings = table.first_place, table.headings
    listed = {each.place - first: each for each in matched if first <= each.place < first + len(headings)}
    columns = [replace(each, place=place) for place, each in listed.items()]
    parts, targets = _side_by_side(columns, headings), [each.target for each in columns]
    leading = parts[0][: next((at for at, target in enumerate(targets) if target in TEST_TARGETS), 0)]
    once = [each for each in (*leading, *parts[-1]) if each.target in _OF_THE_ROW and targets.count(each.target) == 1]
    of_the_row = [*once, *(each for each in leading if each.may_matter)]
    panels: list[TablePanel] = []
    for part, following in zip(parts, [*parts[1:], None], strict=True):
        values = []
        groups = _by_value(part, headings)
        for group in groups or [part]:
            group = [*group, *(each for each in of_the_row if each not in part)]
            places = defaultdict(list)
            for column in group:
                places["value" if column.target == OWN_TEST else column.target].append(column.place)
            place = places["value"][0] if "value" in places else None
            heading = ResultHeading() if place is None else headings[place]._replace(is_one_of_several=bool(groups))
            said = {"collected": heading.day, "flag": heading.flag, "specimen": heading.specimen}
            said["test"] = heading.text if place is not None and listed[place].target == OWN_TEST else ""
            unread = [(listed[each.place], each.place) for each in group if each.may_matter]
            values.append(ValueColumn(place, heading, dict(places), unread, {k: v for k, v in said.items() if v}))
        panels.append(TablePanel(part[0].place if panels else 0, following[0].place if following else None, values))
    return panels
