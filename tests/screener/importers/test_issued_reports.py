"""Layouts in which a value could be given the wrong date, specimen or neighbor. Rows are parted by ¶."""

from datetime import date

import pytest

from tests.screener.importers.lists import LUPUS, read
from tests.screener.importers.outcomes import values

DAYS = {"D1": "2026-03-01", "D2": "2026-03-05", "D3": "2026-03-09"}
PLAIN, TWO = "Test,Result,Unit", "Test,Result,Unit,Test,Result,Unit"
BLOOD, URINE = "Creatinine,61,umol/L", "Creatinine,900,umol/L"


def written(rows):
    for name, day in DAYS.items():
        rows = rows.replace(name, day)
    return rows.replace("¶", "\n") + "\n"


def taken(rows, **choices):
    """Each value that is taken, with its date."""
    reading = read(written(rows), **choices)
    assert reading.error is None
    entries = (each.entry for each in reading.results if each.entry and not each.entry.is_pending)
    text = "; ".join(f"{each.text} {each.date.iso()}" for each in entries)
    for name, day in DAYS.items():
        text = text.replace(day, name)
    return text


@pytest.mark.parametrize(
    "rows",
    [
        f"Electrolytes,,,Urinalysis,,¶{TWO}¶{BLOOD},{URINE}",
        f"Specimen: Urine,,,Specimen: Serum,,¶{TWO}¶{URINE},{BLOOD}",
        f"Chemistry,Result,Unit,Urine,Result,Unit¶{BLOOD},{URINE}",
        f"{TWO}¶Osmolal gap,9,mmol/L,Urinalysis,,¶{BLOOD},{URINE}",
        f"{TWO}¶Chemistry,,,Urinalysis,,¶{BLOOD},,,¶Liver function,,,,,¶,,,{URINE}",
        f"{PLAIN}¶Osmolal gap,9,mmol/L¶Serum,,,Urine,,¶{TWO}¶{BLOOD},{URINE}",
        "Test,Result,,Unit¶,Urine,Serum,¶Creatinine,900,61,umol/L",
        f"Panel,{PLAIN}¶Chemistry,{BLOOD}¶Urine,Sodium,40,mmol/L¶,{URINE}",
        f"Chemistry report¶{PLAIN}¶{BLOOD}¶Urinalysis¶Sodium,40,mmol/L¶Chemistry report¶{PLAIN}¶{URINE}",
        f"{PLAIN}¶{URINE}¶Specimen: Urine¶{PLAIN}¶{BLOOD}¶Specimen: Serum",
        f"Diagnosis: ALL with marrow relapse,Patient location: Cord blood 4¶{PLAIN}¶{BLOOD}",
        f"血液科 骨髓增生异常综合征¶临床诊断,尿潴留¶{PLAIN}¶{BLOOD}",
    ],
    ids=range(12),
)
def test_each_value_has_its_own_specimen(rows):
    assert taken(f"Collected: D2¶{rows}") == "61 D2"


@pytest.mark.parametrize("head", ["科室：肾内科 尿液生化报告", "诊断: 尿路感染 标本: 尿液", "Ward: 5 Specimen: Urine"])
def test_a_ward_does_not_hide_the_specimen_after_it(head):
    assert taken(f"Collected: D2¶{head}¶{PLAIN}¶{URINE}") == ""


@pytest.mark.parametrize(
    ("rows", "found"),
    [
        ("Test,D1,D2 0730,D3¶INR,1.1,1.2 H,-", "1.1 D1; 1.2 D2 07:30"),
        ("Test,D2,,D3¶,07:30,14:00,08:00¶INR,1.1,1.2,1.3", "1.1 D2 07:30; 1.2 D2 14:00; 1.3 D3 08:00"),
        (",D1,D2¶Test,Result,Result¶INR,1.1,1.2", "1.1 D1; 1.2 D2"),
        (",D1,D2¶INR,1.1,1.2¶Coagulation,D2,D3¶INR,1.3,1.4", "1.1 D1; 1.2 D2; 1.3 D2; 1.4 D3"),
        ("Test,D2,D3¶Collected,D1,D2¶INR,1.1,1.2", "1.1 D1; 1.2 D2"),
        ("Test,D2,D3¶INR,1.1,1.2¶Collected,D1,D2", "1.1 D1; 1.2 D2"),
        ("Test,D1,D2¶Verified,D3,D3¶INR,1.1,1.2¶,D3,D3", "1.1 D1; 1.2 D2"),
        ("Test,D1,D2¶Last dose,D3,D3¶INR,1.1,1.2", ""),
        ("Test,D1,D2¶INR,1.1,1.2¶Status,Final,Preliminary", "1.1 D1"),
        ("Collected: D1¶Test,D2,D3¶INR,1.1,1.2", ""),
        ("Test,Date,Result,Date,Result¶INR,D1,1.1,D2,1.2¶ALT,,,,", "1.1 D1; 1.2 D2"),
        ("Date,INR¶D1,1.1¶D2,1.2", "1.1 D1; 1.2 D2"),
        ("Collected: D1,,Collected: D2,¶Test,Result,Test,Result¶INR,1.1,INR,1.2", "1.1 D1; 1.2 D2"),
        ("Date,Test,Result,Test,Result¶D1,INR,1.1,INR,1.2", "1.1 D1; 1.2 D1"),
        (f"Date,{PLAIN}¶D1,INR,1.1,¶,{BLOOD}¶D2,INR,1.2,", "1.1 D1; 61 D1; 1.2 D2"),
        (f"Date,{PLAIN}¶D1,INR,1.1,¶D1,ALT,30,U/L¶,{BLOOD}", "1.1 D1; 30 D1"),
        ("Date,Test,Result¶D1,INR,1.1¶,INR,1.2", ""),
        ("Test,Result¶INR,1.1¶Collected: D1¶Test,Result¶INR,1.2¶Collected: D2¶Page 2,Dr Li", "1.1 D1; 1.2 D2"),
        ("Collection date: D2,Collection time: 07:30¶Test,Result¶INR,1.1", "1.1 D2 07:30"),
        ("Test,Result¶INR,1.1¶Printed: D3 Collected: D1 07:00 Date received: D2", "1.1 D1 07:00"),
        ("Test,Result,Flag¶INR,1.1,¶D1 07:00,D1 08:00,D2 09:00", ""),
        ("Collected,Received,Reported¶D1,D2¶Test,Result¶INR,1.1", ""),
        ("Previous collection date D1¶Test,Result¶INR,1.1", ""),
    ],
    ids=range(23),
)
def test_each_value_has_its_own_date_or_none(rows, found):
    assert taken(rows) == found


@pytest.mark.parametrize(
    "rows",
    [
        "Test,Result,Previous result,Date¶INR,1.2,2.9,D1",
        "Test,Previous,Date,Result,Date¶INR,2.9,D1,1.2,D2",
        ",Current,,Previous,¶Test,Result,Date,Result,Date¶INR,1.2,D2,2.9,D1",
        "Test,Current (D2),Previous (D1)¶INR,1.2,2.9",
        "Test,Result¶INR,1.2¶Previous results¶INR,2.9",
        "Collected: D2¶Test,Result¶INR,1.2¶Previous results¶Collected: D2¶Test,Result¶INR,2.9",
        "Test,Result¶INR,1.2¶Test,Previous result,Date¶INR,2.9,D1",
    ],
    ids=range(7),
)
def test_an_earlier_result_and_its_date_are_never_the_new(rows):
    assert taken(rows, results_date=date(2026, 3, 5)) == "1.2 D2"


@pytest.mark.parametrize(
    ("rows", "column"),
    [
        ("Test,Result,Previous,Collected¶INR,1.2,2.9,D1", "Collected"),
        ("Test,Result,Previous,Flag¶HBsAg,negative,3.1,Reactive", "Flag"),
        ("Test,D1,D2,Flag¶HBsAg,negative,negative,Reactive", "Flag"),
        ("Test,Result,D1¶INR,1.2,2.9", DAYS["D1"]),
        ("Test,D1,D2,9 Mar¶INR,1.1,1.2,2.9", "9 Mar"),
        ("Date,INR,Kennung¶D1,1.1,A¶D2,1.2,B", "Kennung"),
    ],
)
def test_a_column_that_could_be_of_either_result_is_asked_about(rows, column):
    reading = read(written(rows), results_date=date(2026, 3, 5))
    assert [each.name for each in reading.columns_in_doubt] == [column]
    assert all(each.entry.is_pending for each in reading.results)


def test_the_order_of_dates_over_columns_is_asked_unless_one_proves_it():
    rows = "Test,03/01/2026,03/05/2026¶INR,1.1,1.2"
    assert list(read(written(rows)).undecided) == ["date_order"]
    assert taken(rows, date_order="month_first") == "1.1 D1; 1.2 D2"
    assert taken("Test,03/01/2026,03/14/2026¶INR,1.1,1.2") == "1.1 D1; 1.2 2026-03-14"


def test_a_second_table_with_unknown_headings_waits_for_the_user():
    rows = f"Collected: D2¶{PLAIN}¶{BLOOD}¶Test,Grenze,Wert¶INR,1.3,1.1"
    assert "not clear which columns" in str(read(written(rows)).error)
    assert taken(rows, columns={"results:wert": "value", "results:column5": "high"}) == "61 D2; 1.1 D2"


def test_ignored_columns_do_not_pair_one_panel_s_tests_with_another_s_values():
    ignored = {"results:column2": "ignore", "results:column3": "ignore"}
    assert "not clear which columns" in str(read("Test,Result,Test,Result\nINR,1.1,ALT,3\n", columns=ignored).error)


@pytest.mark.parametrize("rows", ["Date,MRN,INR¶D1,7,1.1¶D2,8,1.2", "Collected,INR¶D1,1.1¶D1,1.2"])
def test_rows_that_may_be_of_several_patients_are_a_list(rows):
    assert read(written(rows)).kind == "candidates"


@pytest.mark.parametrize(
    ("row", "key", "found"),
    [
        ("EBV DNA,3.2×10^3,copies/mL,<5.0×10²", "ebv_dna", "positive"),
        ("HBV DNA,3.2E+03↑,IU/mL,<1.0E+02", "hbv_dna", "positive"),
        ("CMV DNA,<1.0×10²,copies/mL,", "cmv_dna", "negative"),
        ("HBV DNA,低于检测下限,IU/mL,<20", "hbv_dna", "negative"),
        ("HBsAg,0.01(阴性),IU/mL,", "hbsag", "negative"),
        ("HBsAg,++,,", "hbsag", "positive"),
        ("HBsAg,±,,", "hbsag", "equivocal"),
        ("HBsAg,0.9 H S/CO,,<1.0", "hbsag", "positive"),
        ("ALT,1.2×10^3 ↑,U/L,7-40", "alt", "1200"),
        ("1. ALT,H 142,U/L,", "alt", "142"),
        ("ALT,↑,U/L,", "alt", "pending"),
        ("Creatinine,1.4 mg/dL H,,", "creatinine", "1.4"),
        ("Creatinine,88 umol / L,,", "creatinine", "88"),
    ],
)
def test_values_as_they_are_printed(row, key, found):
    assert values(written(f"Collected: D2¶{PLAIN},Range¶{row}"), key) == [found]


@pytest.mark.parametrize(
    ("row", "found"), [("7.2 x10³/µL,", "7.2"), ("7.2×10^3,/uL", "7200"), ("7.2×10^9,10^9/L", "pending")]
)
def test_a_power_of_ten_counts_once(row, found):
    assert values(written(f"Collected: D2¶{PLAIN}¶WBC,{row}"), "wbc", LUPUS) == [found]


def test_without_a_column_of_units_the_range_gives_the_unit():
    rows = "Collected: D2¶Test,In Range,Out Of Range,Reference Range¶ALT,,162 H,7-40 U/L¶INR,1.1,,"
    assert taken(rows) == "162 D2; 1.1 D2"


def test_a_list_s_test_may_be_merged_over_its_details():
    (row,) = read(written("id,ALT (U/L),,results date¶,Result,ULN,¶1,44,40,D1")).rows
    (entry,) = row.case.entries["alt"]
    assert (entry.text, entry.unit.name, entry.high.text) == ("44", "U/L", "40")


def test_redcap_s_repeating_rows_of_one_patient_s_results():
    headings = "record_id,redcap_repeat_instrument,redcap_repeat_instance,lab_test,lab_result,lab_date,labs_complete"
    assert taken(f"{headings}¶7,,,,,,¶7,labs,1,INR,1.1,D1,2¶7,labs,2,INR,1.2,D2,2") == "1.1 D1; 1.2 D2"
