"""Reports say the same things in many ways. Each is read rightly, or shown and not taken."""

import pytest

from screener.importers.labs.headings import target_of
from tests.printed import HEADINGS, Paper, pdf, report, report_page
from tests.screener.importers.outcomes import DAY, read, values
from tests.screener.importers.test_pdf_layouts import ALT, CREATININE, taken
from tests.screener.importers.test_pdf_surroundings import AST, ONLY_ALT, keys

COLLECTED = ("Collected: 2026-03-05 08:30",)


def as_csv(rows, head=(COLLECTED,), headings=HEADINGS):
    lines = [*head, headings, *rows]
    return "\n".join(",".join(f'"{cell}"' for cell in [*line, *[""] * (len(headings) - len(line))]) for line in lines)


either_format = pytest.mark.parametrize("make", [report, as_csv])


def upper_limits(content):
    return [each.entry.high and each.entry.high.text for each in read(content).results if each.entry]


@either_format
@pytest.mark.parametrize("title", ["Chemistry", "Blood"])
def test_a_vague_title_ends_a_urinalysis_only_over_tests_of_blood(make, title):
    urine = [["Urinalysis"], ["pH", "6.0", "", "5-8"], [title], CREATININE]
    assert keys(make(urine)) == []
    assert keys(make([*urine, ALT])) == ["creatinine", "alt"]


@either_format
@pytest.mark.parametrize("title", ["Baseline", "Baseline (outside lab)", "Critical value thresholds", "危急值范围"])
def test_baselines_and_thresholds_are_not_todays_results(make, title):
    assert taken(make([ALT, [title], CREATININE])) == ONLY_ALT


@either_format
@pytest.mark.parametrize(
    ("line", "name"),
    [(("Mary B. Roe", "DOB: 1970-01-30"), "Mary B. Roe"), (("ROE, MARY", "F 56 y"), "ROE, MARY"),
     (("测试甲", "女", "56岁"), "测试甲"), (("Springfield, IL", "DOB: 1970-01-30"), ""),
     (("Mercy Hospital", "DOB: 1970-01-30"), "")],
)  # fmt: skip
def test_a_name_is_known_by_the_details_after_it(make, line, name):
    assert read(make([ALT], head=(line, COLLECTED))).patient.name == name


def test_a_second_patients_unlabelled_name_stops_the_file():
    second = report_page([AST], head=(("ROE, MARY", "F 56 y"), COLLECTED))
    assert "more than one patient" in str(read(pdf(report_page([ALT]), second)).error)


@either_format
@pytest.mark.parametrize(
    ("sex", "note", "limit"),
    [("F", "Female: 0-32", "32"), ("M", "Female: 0-32", None), ("", "Female: 0-32", None),
     ("F", "Women over 60: 0-32", None), ("", "Male: 7-40 Female: 0-32", "40"),
     ("F", "Male: 7-40 Female: 0-32", "32"), ("F", "Female, seen 2026-03-05 for printing", "40")],
)  # fmt: skip
def test_a_range_for_one_sex_is_heeded_under_the_result_and_in_its_comment(make, sex, note, limit):
    head, row = ((f"Sex: {sex}",), COLLECTED), ["ALT", "35", "U/L", "7-40"]
    assert upper_limits(make([row, [note]], head=head)) == [limit]
    assert upper_limits(as_csv([[*row, note]], head, (*HEADINGS, "Comment"))) == [limit]


def test_a_note_with_another_day_does_not_date_the_rows_below_it():
    assert taken(pdf(report_page([ALT, CREATININE, [""], AST]).text(52, 166, "Collected: 2026-01-20"))) == ONLY_ALT


def test_a_name_may_go_on_after_the_end_of_a_page():
    def across(line):
        return keys(pdf(report_page([ALT, CREATININE]), report_page([[line], AST])))

    assert "creatinine" not in across("Clearance")
    assert across("Liver panel") == ["alt", "creatinine", "ast"]


@pytest.mark.parametrize(("line", "is_read"), [("Mitochondrial", False), ("Renal panel", True)])
def test_an_unexplained_line_under_a_long_name_may_be_the_rest_of_it(line, is_read):
    rows = [ALT, ["Aspartate aminotransferase", *AST[1:]], [line], CREATININE]
    assert keys(report(rows)) == ["alt", *["ast"] * is_read, "creatinine"]


@pytest.mark.parametrize(
    ("heading", "target"),
    [("Your Result", "value"), ("Result / Units", "value"), ("Result units", "unit"), ("结果(单位)", "value"),
     ("项目 Test", "test"), ("中文名", "test"), ("英文名", "code"), ("计量单位", "unit"), ("参考范围下限", "low"),
     ("Normal Range(s)", "range"), ("Ref. Range (Units)", "range"), ("Result (mg/dL)", ""), ("Test/Unit", ""),
     ("Final result", ""), ("Range / Comments", ""), ("检验单位", "")],
)  # fmt: skip
def test_a_heading_is_known_if_every_word_of_it_is(heading, target):
    assert target_of(heading) == target


@pytest.mark.parametrize("when", ["2026-03-05 / 08:12 EST", "Mar 5, 2026@08:12", "Thursday, March 5, 2026 at 8:12 AM"])
def test_a_specimens_number_and_time_as_large_laboratories_print_them(when):
    assert taken(report([ALT], head=(("Specimen: KS123456A",), (f"Collected: {when}",)))) == ONLY_ALT


@pytest.mark.parametrize(
    "lines",
    [["ALT: 147 U/L (7-40) H", "AST: 29 U/L (ref <35)"],
     ["1. 谷丙转氨酶：147 U/L（参考值：7-40）↑", "2. 谷草转氨酶：29 U/L（13-35）"]],
)  # fmt: skip
def test_a_line_may_hold_a_test_its_result_and_its_range(lines):
    content = pdf(Paper().table(64, [COLLECTED, *([line] for line in lines)]))
    assert taken(content) == [*ONLY_ALT, ("ast", "29", DAY)]
    assert [limit.lstrip("<") for limit in upper_limits(content)] == ["40", "35"]


def test_a_result_in_two_systems_of_units_is_taken_once():
    headings = (*HEADINGS, "SI Result", "SI Units")
    content = as_csv([["Creatinine", "1.0", "mg/dL", "0.5-1.1", "88", "umol/L"]], headings=headings)
    assert taken(content) == [("creatinine", "1.0", DAY)]


@pytest.mark.parametrize(("title", "found"), [("Bone marrow aspirate", ["34"]), ("Sent before marrow biopsy", [])])
def test_blasts_are_those_of_marrow_only_under_its_title(title, found):
    content = report([["Blasts", "34", "%", "0-3"], ["Hemoglobin", "98", "g/L", ""]], head=(COLLECTED, (title,)))
    assert values(content, "marrow_blasts") == found


@pytest.mark.parametrize(
    ("bar", "found"),
    [([["", "147"], ["7", "40"]], ["147"]), ([["Value"], ["147", "High"]], ["147"]), ([["40"], ["7", "40"]], ["40"]),
     ([["7", "40"]], []), ([["147", "150"], ["7", "40"]], [])],
)  # fmt: skip
def test_a_cards_value_is_told_from_the_ends_of_its_bar(bar, found):
    names = [COLLECTED, ["ALT", "AST"], ["Normal range: 7 - 40 U/L", "Normal range: below <35 U/L"]]
    paper = Paper().table(64, names, (40, 320)).table(116, bar, (60, 160)).text(400, 116, "29")
    assert taken(pdf(paper)) == [*(("alt", each, DAY) for each in found), ("ast", "29", DAY)]


@pytest.mark.parametrize("foot", [("Draw Date/Time: 2026-03-05 08:30",), ("采样：2026.03.05 08:30", "采集：王某")])
def test_the_day_of_collection_has_many_labels(foot):
    assert taken(report([ALT], head=(), foot=(foot,))) == ONLY_ALT


@either_format
def test_a_time_in_a_column_may_lack_its_colon(make):
    assert taken(make([[*ALT, "2026-03-05 0812"]], head=(), headings=(*HEADINGS, "Collected"))) == ONLY_ALT


@either_format
@pytest.mark.parametrize("within", ["Normal", "Result"])
def test_abnormal_results_may_have_a_column_of_their_own(make, within):
    rows = [["【ALT】谷丙转氨酶", "", "147", "U/L"], ["AST", "29", "", "U/L"]]
    assert taken(make(rows, headings=("Test", within, "Abnormal", "Unit"))) == [*ONLY_ALT, ("ast", "29", DAY)]
