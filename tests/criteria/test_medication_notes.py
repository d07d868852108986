"""What explanations and cautions say about schedules, depots and words that were not understood."""

import pytest

from criteria.cases.medications import read_medication
from tests.criteria.patients import LUPUS, lupus, steroid


def cautions(assessment):
    return [str(caution.text) for caution in assessment.cautions]


def alternating(stop):
    return [steroid("20", "2026-01-01", stop, frequency="qod"), steroid("15", "2026-01-02", stop, frequency="qod")]


def test_rows_that_never_meet_raise_no_caution():
    assert cautions(lupus(medications=alternating("ongoing"))) == []


def test_rows_that_meet_outside_the_window_are_named_in_the_washout_that_adds_them():
    assessment = lupus(medications=alternating("2026-07-02"))
    note = "Two rows of prednisone can both have a dose on 02-Jul-2026, so their doses are added."
    assert note in assessment["EX07"].explanation
    assert cautions(assessment) == [note]


def test_a_drug_has_one_caution_however_many_of_its_rows_overlap():
    rows = [steroid("5", f"2026-0{month}-01", "ongoing") for month in "123"]
    assert cautions(lupus(medications=rows)) == [
        "Two rows of prednisone overlap from 01-Mar-2026, so their doses are added."
    ]


@pytest.mark.parametrize(
    ("details", "quoted"),
    [
        ({"dose": "10-20"}, "“10-20 mg”"),
        ({"unit": "mg/kg"}, "“5 mg/kg”"),
        ({"frequency": "when he remembers"}, "“when he remembers”"),
        ({"route": "by post"}, "“by post”"),
        ({"unit": "mg/day", "frequency": "qod"}, "daily total"),
    ],
)
def test_what_is_not_understood_is_kept_and_raises_a_caution(details, quoted):
    raw = steroid("5", "2026-01-01", "ongoing") | details
    (caution,) = cautions(lupus(medications=[raw]))
    assert quoted in caution and "unknown" in caution
    kept = read_medication(raw, LUPUS.catalog).as_raw()
    assert all(kept[key] == text for key, text in details.items() if text != "qod")


def test_a_depot_is_named_with_the_convention_that_counts_it():
    depot = {"drug": "Kenalog", "dose": "40 mg", "frequency": "once", "route": "im", "start": "2026-05-20"}
    result = lupus(add=[depot])["EX07"]
    assert "A depot steroid acts for weeks: triamcinolone 40 mg IM once" in result.explanation
    assert "28 days before the window is a convention" in result.explanation
    # A judgment hangs on the rows that a result lists, so it lapses if the injection is corrected.
    assert "Kenalog" in [row.typed_name for row in result.medications]


def test_a_wait_names_a_later_drug_that_keeps_it_from_clearing():
    rows = [
        {"drug": "rituximab", "frequency": "once", "start": "2026-06-21"},
        {"drug": "belimumab", "frequency": "weekly", "start": "2026-06-28", "stop": "ongoing"},
    ]
    assert "no clearing date until a last dose of belimumab is set" in lupus(add=rows)["EX10"].explanation


def test_a_stored_row_stays_readable_when_its_name_becomes_a_steroid():
    stored = {"drug": "Kenalog", "dose": "2", "unit": "vials", "study_treatment": "yes"}
    row = read_medication(stored, LUPUS.catalog)
    assert row.as_raw() == stored and row.counts and not row.daily_doses


def test_a_wait_does_not_ask_to_stop_a_dose_that_is_allowed():
    high = steroid("6", "2026-06-10", "ongoing", drug="dexamethasone")
    assert "until a last dose of dexamethasone is set" in lupus(add=[high])["EX07"].explanation


def test_an_order_that_is_not_understood_is_quoted_once():
    order = {"order": "amlodipine 5 mg daily, hold if dizzy"}
    assert cautions(lupus(add=[order])) == ["Amlodipine: “daily, hold if dizzy” leaves its dose and frequency unknown."]
