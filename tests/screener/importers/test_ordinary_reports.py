"""The extra columns, labels and small print of everyday reports hold nothing back. Their look-alikes still do."""

import pytest

from screener.importers.labs.headings import target_of
from screener.importers.labs.surroundings import labelled_values
from screener.importers.tables.grid import GridLine
from tests.printed import pdf, report, report_page, width_of
from tests.screener.importers.outcomes import DAY, case, read, values
from tests.screener.importers.test_pdf_wording import as_csv, either_format

HEAD = (("MRN: 4471",), (f"Collected: {DAY}",))
ROWS = (["Test", "Result", "Unit"], ["ALT", "162", "U/L"], ["AST", "20", "U/L"], ["HBsAg", "Negative", ""])
ALL_READ, NONE_READ = ["162", "20", "negative"], ["pending"] * 3


def with_column(column, head=HEAD, at=3):
    headings, *rows = ([*row[:at], cell, *row[at:]] for row, cell in zip(ROWS, column.split("|"), strict=True))
    return as_csv(rows, head, headings)


def results(content):
    return [value for key in ("alt", "ast", "hbsag") for value in values(content, key)]


@pytest.mark.parametrize(
    "column",
    [
        "Site|ML|RL|ML",
        "Tech ID|4471|2210|4471",
        "Operator|JB|AR|JB",
        "Platform|Cobas|Cobas|Architect",
        "Assay|Roche|Roche|Abbott",
        "Technique|IFCC|IFCC|CMIA",
        "CPT code|84460|84450|87340",
        "检测人|李|王|李",
        "Time resulted|08:50|08:52|09:30",
        "Clinically significant?|Yes|No|No",
        "Status|Authorised|Validated|已发布",
        "Range / Comments|(7 - 40)|7-35 U/L|Negative",
    ],
)
def test_a_column_about_the_laboratory_s_work_holds_nothing_back(column):
    assert results(with_column(column)) == ALL_READ


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("Site|Pleural fluid|ML|ML", ["pending", "20", "negative"]),
        ("Site|ML|ML|reactive", ["162", "20", "pending"]),
        ("Collection site|A|B|C", NONE_READ),
        ("Initials|JB|AR|JB", NONE_READ),
        ("Operator|<||", ["<162", "20", "negative"]),
        ("Clinically significant?|No|No|Yes", ["162", "20", "pending"]),
        ("Range / Comments|7-40|7-35 clotted|Negative", ["pending", "pending", "negative"]),
    ],
)
def test_such_a_column_is_still_heeded_if_it_says_more(column, expected):
    assert results(with_column(column)) == expected


def test_a_signed_result_of_a_preliminary_report_is_preliminary():
    content = with_column("Status|Released|Released|Released", head=(("Preliminary report",), *HEAD))
    assert results(content) == NONE_READ


@pytest.mark.parametrize("heading", ["Normal", "Range / Comments", "Reference Range (Adult)", "Lab range", "参考结果"])
def test_other_headings_of_the_range(heading):
    (entry,) = case(with_column(f"{heading}|7-40|7-35|Negative")).entries["alt"]
    assert entry.high.text == "40"


@pytest.mark.parametrize("heading", ["编号", "ID", "Item"])
def test_a_vague_column_numbers_the_rows_only_of_a_named_patient_s_report(heading):
    assert results(with_column(f"{heading}|1|2|3", at=0)) == ALL_READ
    assert read(with_column(f"{heading}|1|2|3", head=HEAD[1:], at=0)).error
    assert read(with_column(f"{heading}|1|1|2", at=0)).error


@either_format
@pytest.mark.parametrize(
    "label",
    ["Date of sample", "Sample Collected On", "Specimen Date/Time", "Date of blood draw"],
)
def test_other_labels_of_the_collection(make, label):
    content = make([["ALT", "162", "U/L", "7-40"]], head=((f"{label}: {DAY}",), ("Drawn at: Main laboratory",)))
    assert case(content).entries["alt"][0].date.iso() == DAY


@pytest.mark.parametrize("label", ["Next sample date", "Date of last sample", "Taken", "Collected/Received"])
def test_labels_that_are_not_the_collection_s(label):
    assert target_of(label) != "collected"


def test_a_label_may_have_several_words_or_two_languages():
    line = GridLine(1, [f"姓名 Name: 孙丽; 性别 Sex: 女; 采样时间 Collected: {DAY}; Date of last dose: 2026-01-01"])
    assert list(labelled_values([line])) == [("name", "孙丽"), ("sex", "女"), ("collected", DAY)]


@pytest.mark.parametrize(
    ("foot", "expected"),
    [
        ("Confidential. If you have received this report in error, call us.", ALL_READ),
        ("Legend: H-High L-Low A-Abnormal C-Critical", ALL_READ),
        ("“*”为危急值，“↑”偏高，“↓”偏低", ALL_READ),
        ("检验目的：肝功能+乙肝两对半", ALL_READ),
        ("These results were sent in error.", NONE_READ),
        ("H-High L-Low. HBsAg abnormal.", ["162", "20", "equivocal"]),
        ("H-High L-Low. Weakly reactive.", ["162", "20", "equivocal"]),
        ("乙肝表面抗原+请复查", ["162", "20", "equivocal"]),
    ],
)
def test_small_print_is_told_from_a_remark_on_the_results(foot, expected):
    assert results(as_csv([*ROWS[1:], [foot]], HEAD, ROWS[0])) == expected


@pytest.mark.parametrize("rest", [",×10^3,", ",x10³,copies/mL", "×10^3,,", ",E+03,"])
def test_a_power_of_ten_on_a_row_of_its_own_is_not_dropped(rest):
    reading = read(f"Collected: {DAY},,\nTest,Result,Unit\nEBV DNA,3.2,copies/mL\n{rest}\n")
    assert "power of ten" in str(reading.error)


@pytest.mark.parametrize(("cell", "expected"), [("145 000", ["145000"]), ("145 120", []), ("12 145 000", [])])
def test_a_space_groups_thousands_only_where_it_cannot_part_two_figures(cell, expected):
    reading = read(report([["Platelets", cell, "/uL", ""]]))
    assert [each.entry.text for each in reading.results if each.entry and not each.entry.is_pending] == expected


@pytest.mark.parametrize("gap", [1.8, 2.5])
def test_a_word_processor_s_gaps_around_chinese_part_no_date_and_no_name(gap):
    page = report_page([["ALT", "162", "U/L", "7-40"], ["", "0.52", "g/L", "0.79-1.52"]], head=HEAD[:1])
    for y, pieces in ((90, ["采样日期：2026", "年", "3", "月", "5", "日"]), (152, ["补体", "C3"])):
        x = 40
        for piece in pieces:
            page.text(x, y, piece)
            x += width_of(piece) + gap
    found = case(pdf(page)).entries
    assert {key: entries[0].date.iso() for key, entries in found.items()} == {"alt": DAY, "c3": DAY}
