"""The lines around a result may give it another specimen, day or standing. None may be pinned on the wrong result."""

from datetime import date

import pytest

from tests.printed import HEADINGS, pdf, report, report_page
from tests.screener.importers.outcomes import DAY, values
from tests.screener.importers.test_pdf_layouts import ALT, CREATININE, taken

AST = ["AST", "29", "U/L", "13-35"]
ONLY_ALT = [("alt", "147", DAY)]


def keys(content):
    return [key for key, _, _ in taken(content)]


@pytest.mark.parametrize(
    "title",
    ["UA with reflex", "Dipstick", "24 HR UR", "Lumbar puncture", "腹透液", "Donor results", "Quality control",
     "Result history", "Prior values for comparison", "Previously reported results", "历史对比"],
)  # fmt: skip
def test_what_stands_under_these_titles_is_not_todays_blood(title):
    assert taken(report([ALT, [title], CREATININE])) == ONLY_ALT


def test_the_patients_own_results_may_follow_the_donors():
    assert taken(report([["Donor"], AST, ["Recipient"], ALT])) == ONLY_ALT


@pytest.mark.parametrize(
    "line",
    ["Interpret together with serum creatinine.", "Method: as in the renal panel", "Reviewed by Pathology",
     "Chemical examination", "Occult blood", "请结合肾功能"],
)  # fmt: skip
def test_only_a_title_ends_a_urinalysis(line):
    urine = [["Urinalysis"], ["pH", "6.0", "", "5-8"], [line], CREATININE]
    assert taken(report([*urine, ["Liver panel"], ALT])) == ONLY_ALT


def with_note(note, x=52, size=10):
    return pdf(report_page([ALT, CREATININE, [""], ["Serum chemistry"], AST]).text(x, 168, note, size))


@pytest.mark.parametrize(
    "note",
    ["Specimen: Urine", "Urine, enzymatic", "Preliminary, to be confirmed", "Cancelled", "Corrected to 1.4 mg/dL",
     "Result from 2026-01-20"],
)  # fmt: skip
@pytest.mark.parametrize("style", [{}, {"x": 40, "size": 7}])
def test_a_note_is_about_the_result_above_it(note, style):
    found = keys(with_note(note, **style))
    assert "alt" in found and "creatinine" not in found


@pytest.mark.parametrize("note", ["Method: Jaffe", "Specimen: Serum", "Please see urine albumin.", "Drawn 2026-03-05"])
def test_a_note_that_only_explains_holds_nothing_back(note):
    assert keys(with_note(note))[:2] == ["alt", "creatinine"]


@pytest.mark.parametrize("line", ["This result has been withdrawn.", "THIS REPORT HAS BEEN SUPERSEDED"])
def test_a_withdrawn_report_is_not_read(line):
    assert taken(report([ALT, [line]])) == []


@pytest.mark.parametrize(
    "line",
    ["Laboratory report of 2026-01-20", "CBC Resulted: 2026-01-20 10:00", "Reported: 2026-01-21",
     "Received: 2026-03-20", "20 Jan"],
)  # fmt: skip
def test_the_next_report_does_not_inherit_the_day_of_collection(line):
    head = [("Collected: 2026-03-05 08:30", "Received: 2026-03-05 09:00")]
    content = report([ALT, [""], [line], HEADINGS, AST], head=head)
    assert taken(content) == ONLY_ALT
    assert ("ast", "29", "2026-01-20") in taken(content, results_date=date(2026, 1, 20))


@pytest.mark.parametrize("line", ["Reported: 2026-03-07", "Compare with the sample collected 2026-01-20"])
def test_other_dates_leave_the_day_of_collection_alone(line):
    assert taken(report([ALT, [line], AST])) == [*ONLY_ALT, ("ast", "29", DAY)]


def test_a_page_that_was_reported_on_another_day_needs_its_own_day_of_collection():
    first = report_page([ALT], head=[("Collected: 2026-03-05", "Reported: 2026-03-06")])
    assert taken(pdf(first, report_page([AST], head=[("Reported: 2026-03-25",)]))) == ONLY_ALT


@pytest.mark.parametrize(
    "rows",
    [
        [["Hepatitis B core antibody", "Negative"], ["IgM"]],
        [["Albumin", "3.1", "g/dL"], ["/ Globulin ratio"]],
        [CREATININE, ["Kinase"]],
        [["Mean cell concentration of"], ["Hemoglobin", "13.1", "g/dL"]],
    ],
)
def test_a_part_of_a_wrapped_name_is_not_the_test(rows):
    assert taken(report([*rows, ALT])) == ONLY_ALT


def test_a_power_of_ten_may_wrap_under_its_figure():
    assert values(report([["EBV DNA", "3.2", "copies/mL", "<500"], ["", "x10^3"], ALT]), "ebv_dna") == ["positive"]
