"""Synthetic laboratory files."""

import json

HEADINGS = "Test,Result,Unit,Reference range,Collected,Status\n"


def table(*lines):
    return HEADINGS + "".join(f"{line}\n" for line in lines)


def oru(*observations, patient="00481^^^H^MR||Test^Pat||19950620|M", sent="20260305120000"):
    """Each observation is OBX-2 to OBX-11."""
    head = [f"MSH|^~\\&|Lab||App||{sent}||ORU^R01|1|P|2.5", f"PID|1||{patient}", "OBR|1||A1|1^Panel^L|||202603050830"]
    return "\r".join([*head, *(f"OBX|{number}|{each}" for number, each in enumerate(observations, 1))]) + "\r"


def message(*segments, kind="ORU^R01", sent="20260306120000"):
    return "\r".join([f"MSH|^~\\&|Lab||App||{sent}||{kind}|1|P|2.5", "PID|1||481", *segments]) + "\r"


def observation(code, status="final", **elements):
    return {
        "resourceType": "Observation",
        "status": status,
        "code": {"coding": [{"system": "http://loinc.org", "code": code}]},
        "subject": {"reference": "Patient/p"},
        "effectiveDateTime": "2026-03-05T08:30:00+08:00",
        **elements,
    }


def bundle(*resources):
    patient = {"resourceType": "Patient", "id": "p", "identifier": [{"value": "00481"}], "birthDate": "1995-06-20"}
    return json.dumps({"resourceType": "Bundle", "entry": [{"resource": each} for each in (patient, *resources)]})


def alt(value, status="final", **elements):
    limits = [{"low": {"value": 7, "unit": "U/L"}, "high": {"value": 40, "unit": "U/L"}}]
    elements = {"valueQuantity": {"value": value, "unit": "U/L"}, "referenceRange": limits, **elements}
    return observation("1742-6", status, **elements)
