"""The same results read the same in whichever layout a laboratory issues them, and each knows its own cell."""

from itertools import zip_longest
from typing import NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.properties.quick import quick
from tests.screener.importers.lists import as_csv, as_xlsx, read

DAY, EARLIER_DAY, LATER_DAY = "2026-03-05 07:30", "2026-02-20", "2026-03-06 10:00"
TESTS = {
    "alt": (["ALT", "谷丙转氨酶"], "U/L", "7", "40"),
    "ast": (["AST", "谷草转氨酶"], "U/L", "13", "35"),
    "creatinine": (["Creatinine", "肌酐"], "µmol/L", "41", "73"),
    "total_bilirubin": (["Total bilirubin", "总胆红素"], "µmol/L", "3", "21"),
    "alp": (["Alkaline phosphatase"], "U/L", "35", "100"),
}
DETAILS = {"value": "Result", "unit": "Unit", "range": "Reference range"}


class Row(NamedTuple):
    key: str
    name: str
    figure: int
    flag: str

    @property
    def value(self):
        return f"{self.figure}{self.flag}"

    @property
    def earlier(self):
        return str(self.figure + 500)

    @property
    def unit(self):
        return TESTS[self.key][1]

    @property
    def limits(self):
        return TESTS[self.key][2:]

    @property
    def range(self):
        return "-".join(self.limits)


@st.composite
def reports(draw):
    keys = draw(st.lists(st.sampled_from(sorted(TESTS)), min_size=3, unique=True))
    flags = st.sampled_from(["", " H", "↑"])
    return [Row(key, draw(st.sampled_from(TESTS[key][0])), draw(st.integers(20, 400)), draw(flags)) for key in keys]


def plain(rows, draw):
    order = draw(st.permutations(list(DETAILS)))
    return [["Test", *map(DETAILS.get, order)], *([row.name, *(getattr(row, each) for each in order)] for row in rows)]


def parted(rows, draw):
    cuts = sorted(draw(st.sets(st.integers(1, len(rows) - 1), min_size=1, max_size=2)))
    return [plain(rows[start:end], draw) for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


def side_by_side(rows, draw):
    gap = draw(st.sampled_from([[], [""]]))
    lines = zip_longest(*parted(rows, draw), fillvalue=[""] * 4)
    return [[cell for part in line for cell in (*part, *gap)] for line in lines]


def stacked(rows, draw):
    between = draw(st.sampled_from([[], [["Page 1"]], [["Chemistry"]]]))
    return [line for part in parted(rows, draw) for line in (*part, *between)]


def with_two_rows_of_headings(rows, draw):
    upper, lower = ["", "", "Reference range", "", ""], ["", "", "Low", "High", ""]
    for place, text in ((0, "Test"), (1, "Result"), (4, "Unit")):
        draw(st.sampled_from([upper, lower]))[place] = text
    return [upper, lower, *([row.name, row.value, *row.limits, row.unit] for row in rows)]


def with_merged_headings(rows, draw):
    numbered = ([str(at), row.name, row.value, *row.limits, row.unit] for at, row in enumerate(rows, 1))
    return [["检验项目", "", "结果", "参考区间", "", "单位"], *numbered]


def with_earlier_results(rows, draw):
    headings, *lines = plain(rows, draw)
    at, word = draw(st.integers(1, 4)), draw(st.sampled_from(["Previous result", "Last", "上次结果", "前次"]))
    filled = ([*line[:at], row.earlier, EARLIER_DAY, *line[at:]] for line, row in zip(lines, rows, strict=True))
    return [[*headings[:at], word, "Date", *headings[at:]], *filled]


def with_dates_as_columns(rows, draw):
    nothing = draw(st.sampled_from(["", "-", "/"]))
    columns = [
        ["Unit", *(row.unit for row in rows)],
        ["Range", *(row.range for row in rows)],
        [DAY, *(row.value for row in rows)],
        [EARLIER_DAY, *[nothing] * len(rows)],
    ]
    return list(map(list, zip(["Test", *(row.name for row in rows)], *draw(st.permutations(columns)), strict=True)))


def with_tests_as_columns(rows, draw):
    labels = {"name": "Collected", "unit": "Unit", "range": "Range", "value": DAY}
    order = ["name", *draw(st.permutations(["unit", "range", "value"]))]
    return [[labels[each], *(getattr(row, each) for row in rows)] for each in order]


def as_a_form(rows, draw):
    count = draw(st.integers(1, 3))
    fields = [[f"{row.name}:", row.value, row.unit, row.range] for row in rows]
    return [[cell for field in fields[at : at + count] for cell in field] for at in range(0, len(rows), count)]


LAYOUTS = [
    *(plain, side_by_side, stacked, with_two_rows_of_headings, with_merged_headings, with_earlier_results),
    *(with_dates_as_columns, with_tests_as_columns, as_a_form),
]
WARDS = [["Bone marrow transplant unit"], ["科室：血液科", "诊断: 尿路感染"], ["Diagnosis", "Urinary tract infection"]]
TIMES = [
    [[f"Collected: {DAY}", f"Reported: {LATER_DAY}"]],
    [["报告时间", LATER_DAY, "采样时间", DAY], [f"Printed: {LATER_DAY}"]],
    [["Reported", "Collected"], [LATER_DAY, DAY]],
]


@pytest.mark.parametrize("layout", LAYOUTS)
@quick(20)
@given(rows=reports(), data=st.data())
def test_every_layout_reads_the_same(layout, rows, data):
    draw = data.draw
    head, table, times = [draw(st.sampled_from(WARDS))], layout(rows, draw), draw(st.sampled_from(TIMES))
    lines = draw(st.sampled_from([[*head, *times, *table], [*head, *table, *times]]))
    width = max(map(len, lines))
    lines = [[*line, *[""] * (width - len(line))] for line in lines]
    reading = read(draw(st.sampled_from([as_csv, as_csv, as_xlsx]))(lines))
    assert (reading.error, reading.open_question) == (None, None)

    taken = [(each.entry, each.reported.cell) for each in reading.results if each.entry]
    found = [(each.fact.key, each.text, each.unit.name, each.low.text, each.high.text) for each, _ in taken]
    assert sorted(found) == sorted((row.key, str(row.figure), row.unit, *row.limits) for row in rows)
    assert {each.date.iso() for each, _ in taken} == {DAY}
    cells = {each.fact.key: lines[number - 1][place] for each, (number, place) in taken}
    assert cells == {row.key: row.value for row in rows}
