"""Tables of medications whose cells look plain, and would give a wrong dose, date or patient if taken so."""

import pytest

from screener.importers.medications.review import LineState
from tests.screener.importers.test_medication_lists import read, review, with_cells


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        ({"Drug": "prednisone 5 MG Oral Tablet", "Dose": ""}, "may be the strength"),
        ({"Drug": "泼尼松片(5mg)", "Dose": ""}, "may be the strength"),
        ({"Drug": "prednisone 10 mg tab", "Dose": "", "Sig": "po daily"}, "may be the strength"),
        ({"Drug": "prednisone 10 mg", "Strength": "5 mg", "Dose": "2", "Unit": "tabs"}, "unlike the name"),
        ({"Dose": "999"}, "no value"),
        ({"Start": "1900-01-01", "Stop": "1900-01-01"}, "no value"),
        ({"Stop": "2099-12-31"}, "no value"),
        ({"Stop": "2025-11-09T23:30Z"}, "UTC"),
        ({"Start": "2025-11-09 10:00", "Stop": "2025-11-09 10:00", "Status": "completed"}, "the order's end"),
        ({"Stop": "2025-11-09", "Refills": "2"}, "runs out"),
        ({"Frequency": "daily prn", "PRN": "No"}, "not taken as needed"),
        ({"Indication": "SLE, 40 mg if worse"}, "may change the dose"),
    ],
)
def test_a_cell_that_may_not_mean_what_it_seems_must_be_checked(cells, doubt):
    line = with_cells(**cells)
    assert line.state is LineState.IN_DOUBT and doubt in " ".join(line.doubts)


@pytest.mark.parametrize(
    ("drug", "status", "state"),
    [("prednisone", "", LineState.IN_DOUBT), ("prednisone", "stopped", LineState.NEW), ("aspirin", "", LineState.NEW)],
)
def test_a_last_dose_may_only_be_the_latest(drug, status, state):
    [line] = review(f"Drug,Sig,Start,Last dose,Status\n{drug},20 mg po daily,2025-01-15,2025-03-10,{status}")
    assert line.state is state


@pytest.mark.parametrize(
    ("heading", "cells", "error"),
    [
        ("Tablets", ("four", "one"), "may change a dose"),
        ("Taper", ("slow", ""), "may change a dose"),
        ("床号", ("12", "15"), "several patients"),
        ("Initials", ("AB", "CD"), "several patients"),
        ("Patient", ("A01", "A02"), "more than one patient"),
    ],
)
def test_a_column_that_may_change_the_dose_or_the_patient_stops_the_table(heading, cells, error):
    reading = read([["Drug", "Dose", heading], ["prednisone", "5 mg", cells[0]], ["MMF", "1 g", cells[1]]])
    assert error in str(reading.error) and reading.lines == []
