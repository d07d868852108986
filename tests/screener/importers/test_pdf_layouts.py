"""Where things stand on a page decides what they are. No value may slide into another column or row."""

import pytest

from screener.base.progress import unwatched
from screener.importers.pdf.sheet import read_pdf
from tests.printed import HEADINGS, Paper, pdf, report, report_page
from tests.screener.importers.lists import read
from tests.screener.importers.outcomes import CALLS, values
from tests.screener.importers.random_reports import TESTS, random_report

ALT = ["ALT", "147", "U/L", "7-40"]
CREATININE = ["Creatinine", "0.82", "mg/dL", "0.5-1.1"]
WITH_EARLIER = ("Test", "Result", "Previous result", "Unit")


def rows_of(*papers):
    sheets, _ = read_pdf(pdf(*papers), unwatched)
    return [[cell.text for cell in line.cells] for sheet in sheets for line in sheet.lines if line.kind == "row"]


def taken(content, **choices):
    reading = read(content, **choices)
    assert reading.error is None
    entries = (each.entry for each in reading.results)
    return [(each.fact.key, each.text, str(each.date.first)) for each in entries if each and not each.is_pending]


def test_a_result_knows_its_page_and_where_it_is_printed():
    second = Paper().row(100, CREATININE)
    alt, creatinine = (each.reported for each in read(pdf(report_page([ALT]), second)).results)
    assert (alt.place, creatinine.place) == ("page 1", "page 2")
    page, left, top, right, bottom = creatinine.spot
    assert (page, round(left * 595), round(right * 595)) == (2, 220, 240) and top * 842 < 100 < bottom * 842


def test_an_empty_result_does_not_take_the_earlier_one():
    content = report([["ALT", "", "20", "U/L"], ["AST", "29", "", "U/L"]], headings=WITH_EARLIER)
    assert (values(content, "alt"), values(content, "ast")) == (["pending"], ["29"])


def test_figures_set_to_the_right_belong_to_the_heading_at_their_left():
    paper = report_page([["ALT", "", "", "U/L"], ["AST", "", "", "U/L"]], headings=WITH_EARLIER)
    paper.text(294, 136, "147", align="right").text(374, 136, "20", align="right").text(374, 152, "9", align="right")
    assert rows_of(paper) == [["ALT", "147", "20", "U/L"], ["AST", "", "9", "U/L"]]


def test_figures_between_two_headings_are_read_only_if_lines_say_whose_they_are():
    paper = report_page([["ALT", "", "", "U/L"]], headings=WITH_EARLIER).text(290, 136, "147", align="right")
    assert "not clear which column" in read(pdf(paper)).results[0].note
    for x in (35, 215, 295, 378, 470):
        paper.line(x, 108, x, 142)
    assert values(pdf(paper), "alt") == ["147"]


def test_two_figures_that_touch_are_not_one():
    paper = report_page(
        [["ALT", "", "", "U/L"], ["AST", "29", "31", "U/L"]], headings=WITH_EARLIER, lefts=(40, 220, 255, 380)
    )
    assert values(pdf(paper.text(255, 136, "14", align="right").text(255, 136, "7")), "alt") == ["pending"]


def test_a_comparator_or_a_flag_in_a_column_of_its_own_stays_with_the_result():
    paper = report_page([["Total bilirubin", "0.2", "mg/dL"], ALT]).text(200, 136, "<").text(275, 152, "H")
    assert [row[1] for row in rows_of(paper)] == ["< 0.2", "147 H"]


def test_cells_that_break_within_a_word_are_put_together():
    rows = [["Creati\nnine", "0.82", "mg/\ndL", "04/0\n1/20\n26"], ["HBsAg", "Not\ndetected", "", "04/01/26\n07:30"]]
    assert rows_of(report_page(rows, headings=("Test", "Result", "Unit\ns", "Collected"))) == [
        ["Creati nine", "0.82", "mg/dL", "04/01/2026"],
        ["HBsAg", "Not detected", "", "04/01/26 07:30"],
    ]


def test_a_figure_that_wraps_is_not_read():
    assert values(report([["ALT", "14\n7", "U/L", "7-40"], CREATININE]), "alt") == ["pending"]


@pytest.mark.parametrize("rest", ["DIRECT", "(urine)", "clearance"])
def test_the_second_line_of_a_name_is_not_left_behind(rest):
    first = "BILIRUBIN" if rest == "DIRECT" else "Creatinine"
    assert [row[:2] for row in rows_of(report_page([[first, "0.9", "mg/dL"], [rest], ALT]))] == [
        [f"{first} {rest}", "0.9"],
        ALT[:2],
    ]


def test_a_subheading_is_no_part_of_a_name():
    content = report([["Chemistry"], ALT, ["Urinalysis"], ["Creatinine", "88", "mg/dL", "20-300"]])
    assert taken(content) == [("alt", "147", "2026-03-05")]


def test_a_name_may_have_a_line_to_itself_above_its_result():
    rows = [["ALT"], ["", *ALT[1:]], ["AST"], ["Creatinine"], ["", *CREATININE[1:]]]
    assert rows_of(report_page(rows)) == [ALT, ["AST", "", "", ""], CREATININE]


def test_names_below_their_results_do_not_take_the_next():
    assert taken(report([["", "147", "U/L"], ["ALT"], ["", "29", "U/L"], ["AST"]])) == []


def test_a_figure_without_a_test_holds_back_the_result_above_it():
    content = report([CREATININE, ALT, ["", "20", "U/L"], ["Interpretation"], ["", "40 - 120", "Mild"]])
    assert taken(content) == [("creatinine", "0.82", "2026-03-05")]


def test_a_title_over_a_column_is_no_part_of_its_heading():
    assert values(pdf(report_page([ALT]).text(235, 107, "Liver panel", align="center")), "alt") == ["147"]


def test_a_heading_may_span_two_others():
    paper = (
        report_page([], headings=())
        .text(247, 108, "Previous", align="center")
        .text(365, 108, "Current", align="center")
    )
    paper.table(120, [["Test", "Result", "Date", "Result", "Flag", "Unit"]], (40, 200, 275, 320, 390, 450))
    paper.table(136, [["ALT", "20", "1/2/26", "147", "H", "U/L"]], (40, 200, 270, 320, 390, 450))
    assert taken(pdf(paper)) == [("alt", "147", "2026-03-05")]


def test_dates_may_head_the_columns():
    headings = ("Test", "2026-03-01\n08:00", "2026-03-04\n09:10", "Unit")
    content = report([["ALT", "", "147", "U/L"], ["AST", "29", "", "U/L"]], headings=headings, head=())
    assert taken(content) == [("alt", "147", "2026-03-04"), ("ast", "29", "2026-03-01")]


def test_tests_may_head_the_columns():
    rows = [["2026-03-01", "", "29"], ["2026-03-04", "147", ""]]
    content = report(rows, headings=("Collected", "ALT (U/L)", "AST (U/L)"), head=())
    assert taken(content) == [("ast", "29", "2026-03-01"), ("alt", "147", "2026-03-04")]


def test_a_table_without_headings_is_read_only_if_one_column_can_hold_its_results():
    assert len(taken(report([ALT, CREATININE], headings=()))) == 2
    unclear = report([["ALT", "147", "20", "U/L"], ["AST", "29", "31", "U/L"]], headings=())
    assert "not clear which columns" in str(read(unclear).error)
    columns = {"results:column1": "test", "results:column3": "value", "results:column4": "unit"}
    assert values(unclear, "alt", columns=columns | {"results:column2": "ignore"}) == ["20"]


def test_rows_under_unknown_headings_are_not_read_by_those_above():
    content = report([ALT, ["Analyse", "Vorwert", "Einheit", "Norm"], CREATININE])
    assert taken(content) == [("alt", "147", "2026-03-05")]
    assert "headings of its table" in read(content).results[-1].note


def test_a_printout_with_one_space_between_columns():
    lines = [
        "TEST        RESULT FLAG UNITS REFERENCE RANGE",
        "----------- ------ ---- ----- ---------------",
        "ALT........    147 H    U/L     7 -  40",
        "CREATININE    0.82      mg/dL 0.5 - 1.1",
        "          ** END OF REPORT **",
    ]
    assert rows_of(Paper().table(100, [[line] for line in lines])) == [
        ["ALT", "147", "H", "U/L", "7 - 40"],
        ["CREATININE", "0.82", "", "mg/dL", "0.5 - 1.1"],
    ]


def test_a_printout_with_bars_between_columns():
    lines = [
        "+----------+------+-----+",
        "|Test      |Result|Unit |",
        "|ALT       |   147|U/L  |",
        "|Creatinine|      |mg/dL|",
    ]
    assert rows_of(Paper().table(100, [[line] for line in lines])) == [ALT[:3], ["Creatinine", "", "mg/dL"]]


def test_two_chinese_panels_with_serial_numbers_and_spread_words():
    lefts = (20, 45, 150, 200, 245, 305, 330, 435, 485, 530)
    headings = ["序号", "项　　目", "结　果", "单位", "参考范围"] * 2
    rows = [
        ["1", "天门冬氨酸\n氨基转移酶", "29", "U/L", "13-35", "3", "肌　　酐", "58", "μmol/L", "41-73"],
        ["2", "★总胆红素", "", "μmol/L", "3-21", "4", "丙氨酸氨基转移酶", "147 ↑", "U/L", "7-40"],
    ]
    head = [["姓　　名：王　五", "性　别：男　住院号：Z07"]]
    content = report(rows, headings=headings, lefts=lefts, head=head, foot=[["采样时间：2026-03-05 07:30"]])
    assert [each[:2] for each in taken(content)] == [("ast", "29"), ("creatinine", "58"), ("alt", "147")]
    patient = read(content).patient
    assert (patient.name, patient.sex, patient.numbers) == ("王五", "男", ("Z07",))


def test_a_result_that_is_out_of_line_on_a_later_page_is_not_read():
    content = pdf(report_page([ALT]), Paper().row(100, CREATININE, (40, 236, 300, 380)))
    assert taken(content) == [("alt", "147", "2026-03-05")]


def test_the_heads_and_feet_of_pages_are_no_results():
    first = report_page([ALT], foot=[["Printed: 2026-03-09", "Page 1 of 2"]])
    second = Paper().row(40, ["Name: Pat Test", "MRN: 00481"]).table(100, [HEADINGS, CREATININE]).text(220, 800, "2")
    assert taken(pdf(first, second)) == [("alt", "147", "2026-03-05"), ("creatinine", "0.82", "2026-03-05")]


def dated_at_foot(row, day):
    return report_page([row], head=[["Name: Pat Test"]], foot=[[f"Collected: {day}"]] if day else ())


def test_each_report_of_a_file_has_its_own_date():
    days = ["2026-03-01", "", "2026-03-04"]
    content = pdf(*map(dated_at_foot, (ALT, ["AST", "29", "U/L"], CREATININE), days))
    assert taken(content) == [("alt", "147", days[0]), ("ast", "29", days[2]), ("creatinine", "0.82", days[2])]
    at_head = [report_page([row], head=[[f"Collected: {day}"]]) for row, day in ((ALT, days[0]), (CREATININE, days[2]))]
    assert taken(pdf(*at_head)) == [("alt", "147", days[0]), ("creatinine", "0.82", days[2])]


@pytest.mark.parametrize("sign", ["Page 1 of 1", "Accession: B2"])
def test_a_report_without_a_date_does_not_borrow_another_reports(sign):
    first = report_page([ALT], head=[["Collected: 2026-03-01", "Accession: A1"]])
    assert taken(pdf(first, report_page([CREATININE], head=[[sign]]))) == [("alt", "147", "2026-03-01")]


def test_each_report_of_a_file_has_its_own_specimen():
    urine = report_page([["Creatinine", "9", "mg/dL"]], head=[["Collected: 2026-03-05", "Specimen: Urine"]])
    serum = report_page([CREATININE], head=[["Collected: 2026-03-05", "Specimen: Serum"]])
    assert values(pdf(urine, serum), "creatinine") == values(pdf(serum, urine), "creatinine") == ["0.82"]


@pytest.mark.parametrize("headings", [HEADINGS, ()])
@pytest.mark.parametrize("other", ["Name: Sam Other", "MRN: 77", "DOB: 1960-01-01"])
def test_a_file_with_two_patients_is_refused(other, headings):
    second = report_page([CREATININE], head=[[other, "Collected: 2026-03-06"]], headings=headings)
    assert "more than one patient" in str(read(pdf(report_page([ALT]), second)).error)


@pytest.mark.parametrize(
    "head",
    [
        [["Name:", "Pat Test"], ["MRN", "00481"], ["Date of birth:", "1995-06-20"]],
        [["Patient name", "MRN", "Date of birth"], ["Pat Test", "00481", "1995-06-20"]],
        [["Name:\nPat Test", "MRN:\n00481", "DOB:\n1995-06-20"]],
    ],
)
def test_the_patient_is_found_beside_or_under_each_label(head):
    patient = read(report([ALT], head=head)).patient
    assert (patient.name, patient.numbers, patient.born) == ("Pat Test", ("00481",), "1995-06-20")


def test_no_layout_gives_a_wrong_value_and_nearly_all_are_read():
    keys, right, printed = {test[0] for test in TESTS}, 0, 0
    for seed in range(80):
        content, truth = random_report(seed)
        printed += len(truth)
        for entry in (each.entry for each in read(content).results):
            if entry and entry.fact.key in keys and not entry.is_pending:
                said = CALLS[entry.value.value] if entry.fact.type == "positive_negative" else entry.text
                assert said in (truth.get(entry.fact.key), "equivocal"), seed
                right += said != "equivocal"
    assert right > 0.9 * printed
