"""Tables of results as laboratories lay them out: heads, sections, remarks in rows of their own, odd cells."""

import io

import pytest
from openpyxl import load_workbook
from openpyxl.styles import Font

from tests.screener.importers.lists import LUPUS, as_xlsx, read
from tests.screener.importers.outcomes import DAY, case, values
from tests.screener.importers.reports import bundle, message, observation, oru, table


def edited(rows, change):
    book = load_workbook(io.BytesIO(as_xlsx(rows)))
    change(book.active)
    book.save(content := io.BytesIO())
    return content.getvalue()


@pytest.mark.parametrize(
    "head", ["Collected 2025-01-05", "Collected,2025-01-05", "Virology 2025-01-05", "采样时间 2025-01-05"]
)
def test_a_later_part_of_a_report_does_not_take_the_date_of_the_first(head):
    content = f"Collected: {DAY}\nTest,Result\nHBsAg,negative\n{head}\nINR,1.1\n"
    assert [each.date.iso() for each in case(content).entries.get("inr", ())] in ([], ["2025-01-05"])


@pytest.mark.parametrize(
    "content",
    [
        f"Test,Result,Date,Received\nINR,1.1,{DAY},2025-01-05\n",
        f"Test,Result,Date,Comment\nINR,1.1,{DAY},collected 2025-01-05\n",
        message("OBR|1||A|C|||20260305|||||||20250105", "OBX|1|NM|6301-6^^LN||1.1||||||F"),
        bundle(
            observation("6301-6", valueQuantity={"value": 1.1}, specimen={"reference": "Specimen/s"}),
            {"resourceType": "Specimen", "id": "s", "receivedTime": "2025-01-05T09:00:00+08:00"},
        ),
    ],
    ids=range(4),
)
def test_a_date_that_cannot_be_that_of_collection_dates_nothing(content):
    assert values(content, "inr") == []


@pytest.mark.parametrize("clock", ["下午 3:10", "3:10 p.m.", "3:10 PM"])
def test_an_afternoon_in_any_wording(clock):
    assert case(table(f"INR,1.1,,,{DAY} {clock},")).entries["inr"][0].date.iso() == f"{DAY} 15:10"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Test,Result,Range,Test,Result,Range\nINR,1.1,,AST,9,\nALT,9,,Test,Range,Result\n", "headings differ"),
        (table(f"INR,1.1,,,{DAY},", ",2.9,,,2026-03-06,"), "has no test"),
        (f"MRN 481\nTest,Result,Date\nINR,1.1,{DAY}\nMRN 482\nINR,2,{DAY}\n", "one patient at a time"),
        (f"MRN,481\nTest,Result,Date\nINR,1.1,{DAY}\nMRN,482\nINR,2,{DAY}\n", "one patient at a time"),
    ],
    ids=range(4),
)
def test_a_line_that_does_not_belong_to_the_table_stops_the_file(content, cause):
    assert cause in str(read(content).error)


def test_of_several_sheets_of_results_none_is_chosen_for_the_user():
    sheets = ([["Test", "Result", "Date"], ["HBsAg", each, DAY]] for each in ("negative", "positive"))
    content = as_xlsx(*sheets, [["Printed by the laboratory"]])
    assert "Several sheets hold results: “Sheet”, “Sheet1”." in str(read(content).error)
    assert values(content, "hbsag", sheet="Sheet1") == ["positive"]


def test_an_unknown_column_whose_cells_differ_may_tell_two_patients_apart():
    content = "Kennung,Test,Result,Date\nA7,INR,1.1,{day}\n{other},ALT,30,{day}\n"
    assert [each.name for each in read(content.format(day=DAY, other="B9")).columns_in_doubt] == ["Kennung"]
    assert not read(content.format(day=DAY, other="A7")).columns_in_doubt


def test_a_merged_cell_holds_for_all_its_rows():
    rows = [["Test", "Result", "Date"], ["INR", 1.1, DAY], [None, 2.9, "2026-03-06"]]
    assert values(edited(rows, lambda sheet: sheet.merge_cells("A2:A3")), "inr") == ["1.1", "2.9"]


def test_a_cell_that_is_struck_out_is_no_value():
    rows = [["Test", "Result", "Date"], ["INR", 1.1, DAY]]
    assert values(edited(rows, lambda sheet: setattr(sheet["B2"], "font", Font(strike=True))), "inr") == ["pending"]


def test_a_unit_that_only_a_cell_s_format_shows_is_kept():
    (entry,) = case(as_xlsx([["id", "weight"], [1, (110, '0" lb"')]])).entries["weight"]
    assert (entry.text, entry.as_raw()["unit"]) == ("110", "lb")


@pytest.mark.parametrize(
    "content",
    [
        table(f"HBsAg,negative,,,{DAY},", f"Interpretation,Reactive,,,{DAY},"),
        table(f"HBsAg,negative,,,{DAY},", f"复查结果,阳性,,,{DAY},"),
        "HBsAg weakly reactive on repeat\n" + table(f"HBsAg,negative,,,{DAY},"),
        table(f"HBsAg,negative,Reactive,,{DAY},"),
        oru("ST|5196-1^^LN||Negative||||||F", "TX|8251-1^^LN||Weakly reactive||||||F"),
    ],
    ids=range(5),
)
def test_a_word_against_a_negative_counts_wherever_it_stands(content):
    assert values(content, "hbsag") == ["equivocal"]


def test_a_diagnosis_in_the_title_is_no_remark_on_a_result():
    assert values("Ph-positive ALL\n" + table(f"HBsAg,negative,,,{DAY},"), "hbsag") == ["negative"]


@pytest.mark.parametrize(
    ("heading", "words"),
    [("Comment", "Negative"), ("Comment", "Cut-off 1:160"), ("Befund", "negative"), ("Grenzwert", "1:160")],
)
def test_a_word_against_a_positive_keeps_it_from_meeting_an_inclusion(heading, words):
    assert values(f"Test,Result,Date,{heading}\nANA,1:80,{DAY},{words}\n", "ana", LUPUS) in (["pending"], ["equivocal"])


@pytest.mark.parametrize(
    "content",
    [
        f"Test,Result,Date,Comment\nINR,1.1,{DAY},Not yet verified\n",
        "Preliminary report\n" + table(f"INR,1.1,,,{DAY},"),
        message("OBR|1||A|C|||20260305", "OBX|1|NM|6301-6^^LN||1.1||||||F", "SPM|1|||PLAS|||||||Q"),
        bundle(
            observation("6301-6", valueQuantity={"value": 1.1}, specimen={"reference": "Specimen/s"}),
            {"resourceType": "Specimen", "id": "s", "condition": [{"text": "Clotted"}]},
        ),
    ],
    ids=range(4),
)
def test_a_result_that_is_not_final_or_not_of_a_fit_specimen_is_pending(content):
    assert values(content, "inr") == ["pending"]


@pytest.mark.parametrize(("heading", "is_doubted"), [("Bloods done", True), ("Referred on", False)])
def test_a_list_s_unread_date_may_be_that_of_its_results(heading, is_doubted):
    assert bool(read(f"id,INR,{heading}\n1,1.1,2025-01-05\n").columns_in_doubt) is is_doubted
