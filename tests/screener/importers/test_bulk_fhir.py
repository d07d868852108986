"""FHIR with one resource on each line."""

import json

import pytest

from tests.screener.importers.lists import read
from tests.screener.importers.reports import alt, bundle

PATIENT = json.dumps({"resourceType": "Patient", "id": "p", "identifier": [{"value": "00481"}]})
ALT = json.dumps(alt(35))


def test_references_lead_across_lines_and_joined_files():
    urine = json.dumps({"resourceType": "Specimen", "id": "s", "type": {"text": "Urine"}})
    of_urine = json.dumps(alt(9, specimen={"reference": "Specimen/s"}))
    reading = read(f"\ufeff{ALT}\r\n\r\n  {of_urine}\r\n\ufeff{PATIENT}\n\n{urine}", name="export.ndjson")
    assert reading.patient.numbers == ("00481",)
    in_blood, in_urine = reading.results
    assert (in_blood.entry.text, in_urine.entry, in_urine.reported.place) == ("35", None, "line 3")


def test_a_patient_without_results_in_the_file_is_passed_over():
    other = PATIENT.replace('"p"', '"q"').replace("00481", "77")
    assert read(f"{other}\n{PATIENT}\n{ALT}\n").patient.numbers == ("00481",)


def test_results_of_several_patients_are_refused():
    assert "more than one patient" in read(f"{ALT}\n{ALT.replace('Patient/p', 'Patient/q')}\n").error.cause


@pytest.mark.parametrize("place", [0, 1, 2])
@pytest.mark.parametrize("broken", [ALT[:45], '{"id": "a"}', '{"id": "a", "id": "b"}'])
def test_an_error_names_its_line(place, broken):
    lines = [ALT, ALT]
    lines.insert(place, broken)
    assert read("\n\n".join(lines)).error.line == 2 * place + 1


@pytest.mark.parametrize(("old", "new"), [("[{", "[\n{"), ("}}, {", "}}\n, {"), ("}]}", "}\n]}")])
def test_a_bundle_that_is_broken_over_lines_is_still_one_document(old, new):
    assert [each.entry.text for each in read(bundle(alt(35)).replace(old, new)).results] == ["35"]
