from dataclasses import replace
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from criteria.cases.medications import read_medication
from criteria.cases.prescribing.order_lists import MOST_LINES
from criteria.catalog.catalog import bundled_catalog
from screener.importers.choices import IGNORE, Choices, OfMedications, Undecided
from screener.importers.medications.reading import read_list
from screener.importers.medications.review import LineState, ListReviewer
from screener.importers.source import Source
from tests.properties.quick import quick
from tests.screener.importers import lists
from tests.screener.importers.lists import TODAY, as_csv, as_xlsx

HEADINGS = ["Drug", "Dose", "Unit", "Frequency", "Route", "Start", "Stop"]
PREDNISONE = ["prednisone", "20", "mg", "daily", "oral", "2025-10-01", ""]
ON_RECORD = {"drug": "prednisone", "dose": "20 mg", "frequency": "daily", "route": "oral", "start": "2025-10-01"}


def read(content, name="list.csv", **choices):
    data = (
        content if isinstance(content, bytes) else (content if isinstance(content, str) else as_csv(content)).encode()
    )
    return read_list(Source(name, data), bundled_catalog(), Choices(**choices), TODAY)


def reviewed(lines, on_record=()):
    rows = [read_medication(raw, bundled_catalog()) for raw in on_record]
    return ListReviewer(bundled_catalog(), TODAY).review(lines, rows)


def review(content, name="list.csv", on_record=(), **choices):
    reading = read(content, name, **choices)
    assert reading.error is None
    return reviewed(reading.lines, on_record)


def pasted(text, *on_record):
    return review(text, "Pasted text", on_record)


def with_cells(**cells):
    """The one line of a table of prednisone that has these cells too, or instead."""
    row = dict(zip(HEADINGS, PREDNISONE, strict=True)) | {key.replace("_", " "): cell for key, cell in cells.items()}
    [line] = review([list(row), list(row.values())])
    return line


def essentials(line):
    [row] = line.rows
    return (
        row.name,
        row.peak.high,
        row.route,
        row.start and row.start.iso(),
        row.ongoing or (row.stop and row.stop.iso()),
    )


@pytest.mark.parametrize(
    "table",
    [
        "Medication,Dose (mg),Freq,Route,Start date,End date\nPrednisone,10,BID,PO,UN-JAN-2024,continuing",
        "Medication,Sig,Started,Status\nprednisone 5 mg tablet,Take 2 tablets by mouth twice daily,Jan 2024,Active",
        "Name;Strength;Dose;Unit;Frequency;Route;From;Ongoing?\nprednisone;2,5 mg;4;tablets;bid;oral;2024-01;Yes",
        "Drug,Total daily dose,Unit,Frequency,Route,Start,Stop\nprednisone,20,mg,twice daily,oral,2024-01,ongoing",
        "Drug,Dose,Route,Frequency,Sig,Start,Stop\nprednisone 5 mg tab,10 mg,oral,BID,2 tabs po bid,2024-01,ongoing",
        "Drug,Dose,Route,Frequency,Start,Stop\nprednisone 5 mg,10 mg,oral,BID,2024-01,ongoing",
        "Drug,Dose,Route,Frequency,Start,Stop\nprednisone 10 mg po bid,10 mg,oral,BID,2024-01,ongoing",
        "医嘱内容,规格,剂量,单位,用法,频次,开始时间,停止时间\n泼尼松片,5mg*100片,2,片,口服,bid,2024-01,至今",
        "医嘱内容,剂量,单位,用法,频次,开始时间,停止时间\n泼尼松片 5mg,2,片,口服,bid,2024-01,至今",
        "Order,Start,Stop\nprednisone 10 mg po bid,2024-01,ongoing",
        "序号,药品名称,规格,单次剂量,剂量单位,用法,频次,开始日期,结束日期\n1,醋酸泼尼松片,5mg*100片,10,mg,口服,每日两次,2024年1月,至今",
        "药品名称,规格,用法用量,开始时间,医嘱状态\n醋酸泼尼松片,5mg×100片/瓶,每次2片 口服 每日2次,2024.01.UNK,执行中",
        "STUDYID,DOMAIN,USUBJID,CMSEQ,CMTRT,CMDECOD,CMDOSE,CMDOSTXT,CMDOSU,CMDOSFRM,CMDOSFRQ,CMDOSTOT,CMROUTE,CMSTDTC,"
        "CMENDTC,CMENRF\nS1,CM,S1-001,1,Deltasone,PREDNISONE,10,,mg,TABLET,BID,20,ORAL,2024-01,,ONGOING",
    ],
)
def test_tables_of_every_origin_give_the_same_row(table):
    [line] = review(table)
    assert (line.state, essentials(line)) == (LineState.NEW, ("prednisone", 20, "oral", "2024-01", True))


def test_a_workbook_and_its_copied_cells_read_alike():
    row = ["prednisone", 7.5, "mg", "daily", "oral", datetime(2025, 3, 4), date(2025, 6, 1)]
    copied = as_csv([HEADINGS, [*row[:5], "4-Mar-2025", "1-Jun-2025"]], "\t")
    [from_file], [from_cells] = review(as_xlsx([HEADINGS, row]), "list.xlsx"), pasted(copied)
    assert essentials(from_file) == essentials(from_cells) == ("prednisone", 7.5, "oral", "2025-03-04", "2025-06-01")
    assert from_file.rows[0].source.endswith("line 2") and not from_cells.rows[0].source


def test_a_strength_is_not_a_dose():
    [line] = review("Drug,Strength,Frequency,Route\nprednisone,5 mg,daily,oral")
    assert line.rows[0].milligrams is None and "5 mg" in line.rows[0].comment


def test_a_date_that_reads_two_ways_is_asked_about_or_settled_by_its_column():
    table = "Drug,Start\nprednisone,03/04/2025\n"
    assert isinstance(read(table).error, Undecided)
    assert review(table, date_order="month_first")[0].rows[0].start.iso() == "2025-03-04"
    assert review(table + "aspirin,16/04/2025\n")[0].rows[0].start.iso() == "2025-04-03"


@pytest.mark.parametrize(
    "cells",
    [
        {"Status": "held"},
        {"Status": "cancelled"},
        {"Status": "暂停"},
        {"Status": "discontinued", "Stop": "ongoing"},
        {"Status": "active", "Stop": "2026-01-01"},
        {"Status": "stopped", "Ongoing": "Y"},
        {"Ongoing": "Y", "Stop": "2026-01-01"},
        {"CMOCCUR": "N"},
        {"Comment": "reduced to 10 mg"},
        {"Comment": "her sister has the bottle"},
        {"Drug": "omeprazole", "Comment": "not taking"},
        {"Daily_dose": "40"},
        {"Sig": "10 mg daily"},
        {"Sig": "twice daily"},
        {"Sig": "5 mg daily", "Dose": "3", "Unit": "tablets"},
        {"Sig": "take 2 tablets"},
        {"Brand_name": "Medrol"},
        {"Drug": "XY-101", "Class": "other"},
    ],
)
def test_a_cell_that_may_contradict_the_order_must_be_checked(cells):
    line = with_cells(**cells)
    assert line.state is LineState.IN_DOUBT
    assert reviewed([replace(line.line, is_checked=True)])[0].state > LineState.IN_DOUBT


def test_harmless_remarks_are_kept_without_a_question():
    line = with_cells(Drug="omeprazole", Notes="before breakfast", Indication="reflux", Class="PPI", Source="GP letter")
    [row] = line.rows
    assert (line.state, row.comment, row.indication) == (LineState.NEW, "before breakfast; PPI", "reflux")
    assert row.source.startswith("GP letter; imported file")


def test_as_needed_is_read_from_its_own_column():
    assert [with_cells(PRN=cell).rows[0].schedule.as_needed for cell in ("Y", "N", "", "flare")] == [
        True,
        False,
        False,
        True,
    ]


def test_nothing_is_ongoing_by_default_and_a_stopped_drug_is_not_offered_as_such():
    silent, stopped = with_cells(), with_cells(Status="Discontinued")
    assert not silent.rows[0].ongoing and silent.may_be_ongoing
    assert stopped.lacks_stop and not stopped.may_be_ongoing
    assert not with_cells(Comment="stopped by her GP").may_be_ongoing


@pytest.mark.parametrize("cell", ["2", "Y", "on hold", "bid", "topical", "减半"])
def test_an_unknown_column_that_could_change_a_dose_is_asked_about(cell):
    table = [[*HEADINGS, "Extra"], [*PREDNISONE, cell]]
    assert "may change a dose" in str(read(table).error)
    assert "“Extra”" in read(table, columns={"medications:extra": IGNORE}).notes[0]


def test_any_other_unknown_column_is_listed_as_ignored():
    assert read([[*HEADINGS, "Color"], [*PREDNISONE, "white"]]).notes == ["Ignored columns: “Color”."]


def test_cells_without_headings_lose_no_row():
    text = "prednisone\t20 mg\tdaily\naspirin\t75 mg\tdaily\n"
    assert "may change a dose" in str(read(text, "Pasted text").error)
    columns = {"medications:column2": "dose", "medications:column3": "frequency"}
    lines = review(text, "Pasted text", columns=columns)
    assert [line.line.text for line in lines] == ["prednisone 20 mg daily", "aspirin 75 mg daily"]


def test_a_footer_among_the_rows_must_be_checked():
    assert review([HEADINGS, PREDNISONE, ["Printed by the ward", *[""] * 6]])[1].state is LineState.IN_DOUBT


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("Past medications:\nprednisone 20 mg po daily", LineState.NEW),
        ("Past medications: prednisone 20 mg po daily", LineState.NEW),
        ("既往用药：泼尼松 20mg 口服 每日一次", LineState.NEW),
        ("DISCONTINUED\nSteroids:\n1. prednisone 20 mg po daily", LineState.NEW),
        ("Drug\tDose\nStopped drugs\t\nprednisone\t20 mg po daily", LineState.NEW),
        ("Inactive medications\nDrug\tDose\nprednisone\t20 mg po daily", LineState.NEW),
        ("On hold\nprednisone 20 mg po daily", LineState.IN_DOUBT),
        ("Allergies:\nprednisone", LineState.IN_DOUBT),
        ("Allergies: prednisone", LineState.LEFT_OUT),
        ("prednisone 20 mg po daily x 5 days", LineState.NEW),
        ("prednisone 20 mg daily til the rash went", LineState.CAUTION),
    ],
)
def test_a_drug_that_may_have_ended_is_not_made_ongoing_with_the_rest(text, state):
    *headings, line = pasted(text)
    assert line.state is state and not line.may_be_ongoing
    assert all(each.state is LineState.LEFT_OUT for each in headings)
    assert pasted(text + "\nCurrent medications:\naspirin")[-1].may_be_ongoing


@pytest.mark.parametrize("heading", ["USUBJID", "Subject", "MRN", "Patient name", "姓名", "住院号"])
def test_a_table_of_several_patients_is_refused_even_if_that_column_is_ignored(heading):
    table = [[heading, *HEADINGS], ["Ann 1", *PREDNISONE], ["Bea 2", *PREDNISONE]]
    for columns in ({}, {"medications:column1": IGNORE}):
        assert "more than one patient" in str(read(table, columns=columns).error)


def test_pasted_text_of_two_patients_is_refused_and_a_line_that_names_one_is_left_out():
    text = "MRN: 1001\nprednisone 20 mg po daily\n"
    assert [line.state for line in pasted(text)] == [LineState.LEFT_OUT, LineState.NEW]
    assert "more than one patient" in str(read(text + "MRN: 1002\naspirin\n", "Pasted text").error)


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        ("aspirin\n" * (MOST_LINES + 1), "Pasted text", "more than 200"),
        ("Drug,Dose\n" + "aspirin,75 mg\n" * (MOST_LINES + 1), "list.csv", "more than 200"),
        ("x" * 6_000_000, "list.csv", "at most 5 MB"),
        ("Test,Result,Unit\nALT,40,U/L\n", "list.csv", "lab results"),
        ("Drug,Dose,Route\naspirin,75 mg,oral\nprednisone,7,5 mg,oral\n", "list.csv", "4 cells"),
        ("Drug,Dose\naspirin,75 mg\nMedication,Stop date\nprednisone,2025\n", "list.csv", "second table"),
        (" \n", "Pasted text", "nothing in it"),
        ("aspirin " * 200, "Pasted text", "1,000 characters"),
        ("Drug" + ",x" * 200 + "\naspirin\n", "list.csv", "200 columns"),
    ],
    ids=range(9),
)
def test_what_cannot_be_a_list_is_refused(content, name, cause):
    assert cause in str(read(content, name).error)


@pytest.mark.parametrize(
    ("text", "stop", "state"),
    [
        ("Deltasone 20 mg po qd since 1 Oct 2025", "ongoing", LineState.PRESENT),
        ("prednisone 20 mg po daily", "ongoing", LineState.PRESENT),
        ("prednisone 20 mg po daily", "2025-12-01", LineState.NEW),
        ("prednisone 10 mg po daily since 2 Dec 2025", "2025-12-01", LineState.NEW),
        ("prednisone 10 mg po daily since 1 Dec 2025", "ongoing", LineState.CAUTION),
        ("prednisone 20 mg po bid", "ongoing", LineState.CAUTION),
        ("prednisone 20 mg po daily from 1 Oct 2025 to 1 Dec 2025", "ongoing", LineState.CAUTION),
    ],
)
def test_a_line_is_compared_with_the_list_on_record(text, stop, state):
    [line] = pasted(text, ON_RECORD | {"stop": stop})
    assert line.state is state
    assert any("overlaps" in caution for caution in line.cautions) == (state is LineState.CAUTION)


def test_a_repeated_line_is_neither_added_nor_dropped_without_asking():
    first, second = pasted("prednisone 10 mg po daily\nprednisone 10 mg po daily")
    assert (first.state, second.state) == (LineState.NEW, LineState.IN_DOUBT)


def test_only_the_new_steps_of_a_taper_are_added():
    taper = "prednisone 20 mg po daily x 7 days from 1 Oct 2025, then 10 mg x 7 days"
    [line] = pasted(taper, ON_RECORD | {"stop": "2025-10-07"})
    assert [row.dose.text for row in line.new] == ["10"] and not line.cautions


@pytest.mark.parametrize("kind", [None, "results", "candidates"])
@pytest.mark.parametrize(
    "table",
    [
        as_csv([["Name", "MRN", *HEADINGS], ["Li Na", "1001", *PREDNISONE]]),
        "USUBJID,CMTRT,CMDOSE,CMDOSU\n001,prednisone,20,mg\n",
        "住院号,药品名称,单次剂量,单位\n1001,泼尼松,20,mg\n",
    ],
)
def test_a_table_of_medications_is_not_read_as_referrals_or_results(table, kind):
    reading = lists.read(table, kind=kind)
    assert isinstance(reading.error, OfMedications) and not reading.rows and not reading.results


def test_a_referral_list_may_still_mention_a_drug():
    assert lists.read("id,ECOG,medication,dose\n001,1,prednisone,20 mg\n").rows


CELLS = st.sampled_from(
    [*PREDNISONE, "0", "-", "1,000", "Y", "held", "5mg*100片", "2 tabs", "03/04/25", "pending", "至今", "\n"]
)


@quick()
@given(
    st.lists(
        st.sampled_from([*HEADINGS, "Sig", "Strength", "Daily dose", "Status", "PRN", "Class", "DOB"]), unique=True
    ),
    st.lists(CELLS | st.text(max_size=6), min_size=14, max_size=14),
)
def test_any_row_is_shown_or_refused(headings, cells):
    reading = read([["CMTRT", *headings], ["prednisone", *cells[: len(headings)]]], date_order="day_first")
    assert reading.error or [line.line.number for line in reviewed(reading.lines)][-1] > 1


def test_a_taper_without_a_date_asks_for_its_first_dose():
    [line] = pasted("prednisone 20 mg po daily x 5 days, then 10 mg x 5 days")
    assert line.lacks_start and "Give its first dose" in line.cautions[0]
    [dated] = reviewed([replace(line.line, start="t-9")])
    assert [row.stop.iso() for row in dated.new] == ["2026-03-27", "2026-04-01"] and not dated.cautions


def test_news_that_a_listed_drug_has_ended_is_not_taken_for_a_repeat():
    [line] = pasted("Drug\tDose\tStatus\nprednisone\t20 mg\tDiscontinued", ON_RECORD | {"stop": "ongoing"})
    assert line.state is LineState.IN_DOUBT and not line.new


@pytest.mark.parametrize(("term", "route"), [("RESPIRATORY (INHALATION)", "inhaled"), ("INTRAVENOUS BOLUS", "iv")])
def test_the_routes_of_sdtm_are_understood(term, route):
    line = with_cells(Drug="budesonide", Route=term)
    assert line.rows[0].route == route and not line.unread


@pytest.mark.parametrize("dose", ["1 000", "1\N{NO-BREAK SPACE}000", "1.000E+03"])
def test_a_dose_is_read_as_a_spreadsheet_shows_it(dose):
    assert with_cells(Dose=dose).rows[0].milligrams == 1000


def test_a_month_that_a_workbook_took_for_a_number_must_be_checked():
    [line] = review(as_xlsx([["Drug", "Start"], ["aspirin", 2024.10]]), "list.xlsx")
    assert line.state is LineState.IN_DOUBT


def test_a_total_is_left_out():
    assert review([HEADINGS, PREDNISONE, ["Total", "20", *[""] * 5]])[1].state is LineState.LEFT_OUT


def test_an_order_is_not_taken_for_headings_or_for_the_patient():
    assert [line.rows[0].name for line in pasted("ibuprofen 400 mg, PRN, ongoing\naspirin")] == ["ibuprofen", "aspirin"]
    assert with_cells(Source="Patient", Indication="lupus").state is LineState.NEW


@pytest.mark.parametrize("text", ["MRN: 1001, prednisone 5 mg daily", "Allergies: none. Takes prednisone 5 mg daily"])
def test_a_line_that_may_hold_a_drug_is_not_left_out_unasked(text):
    assert pasted(text)[0].state <= LineState.IN_DOUBT
