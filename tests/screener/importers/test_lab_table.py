import pytest

from tests.screener.importers.lists import read
from tests.screener.importers.reports import table

UNDATED = "Test,Result,Unit,Range\n"


def entries(content):
    reading = read(content)
    assert reading.error is None
    return [each.entry for each in reading.results if each.entry]


@pytest.mark.parametrize("head", ["Collected: 16/03/2026,,,", "Collected:,16/03/2026,,", "Collected,16/03/2026"])
def test_each_part_of_a_report_has_its_own_date(head):
    found = entries(f"Collected: 01/03/2026\n{UNDATED}ALT,35,U/L,7-40\n{head}\n{UNDATED}ALT,135,U/L,7-40\n")
    assert [(each.text, each.date.iso()) for each in found] == [("35", "2026-03-01"), ("135", "2026-03-16")]


@pytest.mark.parametrize("head", ["2026-03-16", "Date: 16 Mar 2026"])
def test_a_date_is_not_carried_past_another(head):
    reading = read(f"Collected: 2026-03-01\n{UNDATED}ALT,35,U/L,7-40\n{head},,,\nAST,135,U/L,7-40\n")
    assert "no collection date" in reading.results[-1].note


@pytest.mark.parametrize("head", ["MRN:,222,,,,", "MRN: 222,Sex: M,,,,", "MRN: 222,,,,,"])
def test_a_second_patient_further_down_stops_the_file(head):
    reading = read("MRN: 111\n" + table("ALT,35,U/L,7-40,2026-03-16,", head, "AST,135,U/L,7-40,2026-03-16,"))
    assert "hospital number" in str(reading.error)


@pytest.mark.parametrize(
    ("head", "is_pending"), [("Status: Preliminary", True), ("PRELIMINARY REPORT", True), ("Status: Inpatient", False)]
)
def test_the_status_of_the_report_holds_for_results_without_their_own(head, is_pending):
    found = entries(f"{head}\n" + table("ALT,35,U/L,7-40,2026-03-16,", "AST,30,U/L,7-40,2026-03-16,Final"))
    assert [each.is_pending for each in found] == [is_pending, False]


def test_a_comment_does_not_end_the_urine_results():
    lines = ["Urinalysis,,,,,", "Spot sample,,,,,", "Creatinine,9,mg/dL,,2026-03-15,"]
    found = entries(table(*lines, "Chemistry,,,,,", "Creatinine,0.9,mg/dL,,2026-03-15,"))
    assert [each.text for each in found] == ["0.9"]


@pytest.mark.parametrize(
    "content",
    [
        "Test,Result,Range,Date,Time\nALT (U/L),131,7-40,2026-03-05,0830\n",
        table("丙氨酸氨基转移酶（速率法）,↑131,U/L,7-40,2026-03-05 08:30,"),
        "Test Description,Observation Value,Unit of Measure,Normal Low,Normal High,Date Drawn\n"
        "ALT,131,U/L,7,40,2026-03-05 08:30\n",
    ],
    ids=range(3),
)
def test_everyday_spellings_of_a_result(content):
    (entry,) = entries(content)
    assert (entry.fact.key, entry.text, entry.unit.name, entry.high.text) == ("alt", "131", "U/L", "40")
    assert entry.date.iso() == "2026-03-05 08:30"


def test_a_name_with_another_unit_than_its_column_is_not_taken():
    assert [each.text for each in entries(table("Creatinine (mg/dL),1.2,umol/L,,2026-03-05,"))] == ["pending"]


def test_p_decides_nothing_whether_it_means_pending_or_preliminary():
    assert entries(table("ALT,35,U/L,7-40,2026-03-16,P"))[0].is_pending


def test_a_date_under_a_result_is_not_given_to_the_next():
    assert not entries(f"{UNDATED}ALT,35,U/L,\nCollected: 2026-03-01\nAST,30,U/L,\nCollected: 2026-03-16\n")
