"""The habits of particular kinds of laboratory, each of which once left a whole report unread."""

import pytest

from tests.printed import Paper, pdf, report, report_page
from tests.screener.importers.lists import LUPUS, read
from tests.screener.importers.outcomes import DAY, case
from tests.screener.importers.test_pdf_layouts import ALT, CREATININE, taken

BOTH = [("alt", "147", DAY), ("creatinine", "0.82", DAY)]
COLLECTED = ("Collected: 2026-03-05",)


def test_colons_may_stand_in_a_column_of_their_own():
    paper = Paper().table(60, [("Name", ": Pat Test"), ("Collected", ": 2026-03-05 8:12:00AM")], (40, 120))
    rows = [("Test", "", "Result", "Unit", "Normal value"), *((name, ":", *rest) for name, *rest in (ALT, CREATININE))]
    content = pdf(paper.table(120, rows, (40, 200, 220, 300, 380)))
    assert (taken(content), read(content).patient.name) == (BOTH, "Pat Test")


def test_without_headings_a_mark_may_stand_before_the_result():
    rows = [("ALT", "*", "147", "U/L", "(7 - 40)"), ("Creatinine", "", "0.82", "mg/dL", "(0.5 - 1.1)")]
    assert taken(pdf(Paper().row(60, COLLECTED).table(120, rows, (40, 200, 220, 300, 380)))) == BOTH


@pytest.mark.parametrize(
    "line", ["Collected 5 Mar 2026 09:10", "Collected on Mar 5, 2026 9:10 AM", "COLL: 2026/03/05-0910"]
)
def test_ways_to_give_the_day_of_collection(line):
    assert taken(report([ALT, CREATININE], head=[(line,)])) == BOTH


def test_a_head_may_give_two_numbers_and_a_name_in_two_parts():
    head = [("Surname: Doe", "Forename: Pat"), ("NHS No: 999 123 4567", "Hospital No: K12"), COLLECTED]
    patient = read(report([ALT], head=head, foot=[("Hospital No: K12",)])).patient
    assert (patient.name, patient.numbers) == ("Doe Pat", ("999 123 4567", "K12"))


@pytest.mark.parametrize("other", ["Hospital No: K13", "NHS No: 999 765 4321", "Forename: Sam"])
@pytest.mark.parametrize("place", ["head", "foot"])
def test_a_further_number_or_name_is_still_another_patient(other, place):
    parts = {"head": [("Surname: Doe", "Forename: Pat"), ("NHS No: 999 123 4567", "Hospital No: K12")], "foot": []}
    parts[place].append((other,))
    assert "more than one patient" in str(read(report([ALT], **parts)).error)


def test_the_range_and_unit_may_stand_under_the_name():
    rows = [("Component\nRef Range & Units", DAY, "2026-01-20"), ("ALT\n7 - 40 U/L", "147 (H)", "20")]
    rows += [("Creatinine\n0.5 - 1.1 mg/dL", "0.82", "")]
    content = pdf(Paper().table(120, rows))
    assert sorted(taken(content)) == [BOTH[0], ("alt", "20", "2026-01-20"), BOTH[1]]
    assert {(each.unit.name, each.high.text) for each in case(content).entries["alt"]} == {("U/L", "40")}


@pytest.mark.parametrize(
    ("ages", "expected"),
    [(("3 d ago", "2 mo ago"), BOTH[:1]), (("2 mo ago", "3 d ago"), []), (("08:30", "3 d ago"), [])],
)
def test_of_columns_headed_by_their_age_only_the_first_and_newest_is_read(ages, expected):
    rows = [("ALT", "7 - 40 U/L", "147", "20"), ("AST", "13 - 35 U/L", "", "29")]
    content = report(rows, headings=("Component", "Ref Range & Units", *ages), lefts=(40, 160, 300, 380))
    entries = [each.entry for each in read(content).results]
    assert [(each.fact.key, each.text, DAY) for each in entries if each and not each.is_pending] == expected


@pytest.mark.parametrize(
    ("name", "value", "unit", "key"),
    [
        ("Creatinine 01", "0.8", "mg/dL", "creatinine"),
        ("S Creatinine", "0.8", "mg/dL", "creatinine"),
        ("S. Creatinine", "0.8", "mg/dL", "creatinine"),
        ("Creatinine\n(Modified Jaffe, Kinetic)", "0.8", "mg/dL", "creatinine"),
        ("COMPLEMENT COMPONENT C3C", "61", "mg/dL", "c3"),
        ("Protein, 24 Hr Urine", "1344", "mg/24 hr", "proteinuria_24h"),
    ],
)
def test_names_as_laboratories_dress_them(name, value, unit, key):
    assert taken(report([(name, value, unit)]), protocol=LUPUS) == [(key, value, DAY)]


def test_the_last_row_of_a_cumulative_reports_headings_may_hold_its_specimens_numbers():
    rows = [
        ("Date", "2026-01-20", DAY),
        ("Lab No", "111", "222", "Units", "Range"),
        ("ALT", "20", "147", "U/L", "(7-40)"),
    ]
    assert taken(pdf(Paper().table(120, rows))) == [("alt", "20", "2026-01-20"), BOTH[0]]


def test_a_key_to_the_scale_does_not_hide_a_long_name_below_it():
    paper = report_page([CREATININE, [""], [""], ["Alanine aminotransferase", *ALT[1:]]], lefts=(40, 200, 300, 380))
    assert sorted(taken(pdf(paper.text(60, 152, "5-9").text(130, 152, "Low antibody level")))) == BOTH


def test_each_of_two_panels_may_number_its_rows_without_a_heading():
    rows = [("", "项目", "结果", "单位") * 2, ("1", *ALT[:3], "3", *CREATININE[:3])]
    rows += [("2", "AST", "29", "U/L", "4", "Albumin", "41", "g/L")]
    content = pdf(Paper().row(60, COLLECTED).table(120, rows, (30, 55, 160, 220, 300, 325, 430, 490)))
    assert [key for key, _, _ in taken(content)] == ["alt", "creatinine", "ast", "albumin"]


def test_the_days_and_times_of_collection_may_stand_over_the_other_headings():
    rows = [("Collected Date", DAY, "2026-01-20"), ("Collected Time", "05:10 EST", "04:55 EST")]
    rows += [("Procedure", "", "", "Units", "Reference Range"), ("ALT", "147 H", "20", "U/L", "[7-40]")]
    assert taken(pdf(Paper().table(120, rows))) == [BOTH[0], ("alt", "20", "2026-01-20")]
