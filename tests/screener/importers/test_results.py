import json
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest

from criteria.base.truth import FALSE, TRUE
from criteria.results.assessment import assess
from screener.importers.patients import Patient, compare_patients
from screener.importers.reading import case_of_results
from tests.screener.importers.lists import B_ALL, LUPUS, TODAY, as_csv, read
from tests.screener.importers.reports import alt, bundle, observation, oru, table

SAMPLES = Path(__file__).parents[4] / "shared" / "samples"
needs_samples = pytest.mark.skipif(not SAMPLES.exists(), reason="needs the shared samples")
ALT = {"value": "131", "unit": "U/L", "low": "7", "high": "40", "date": "2026-03-05 08:30"}


def taken(content, *protocol, **choices):
    reading = read(content, *protocol, **choices)
    assert reading.error is None
    return [each.entry for each in reading.results if each.entry and not each.is_cancelled]


@pytest.mark.parametrize(
    "content",
    [
        table("ALT,131,U/L,7-40,2026-03-05 08:30,Final"),
        "LOINC\tValue\tUnits\tLow\tHigh\tDate\tTime\n1742-6\t131 H\tU/L\t7\t40\t5 Mar 2026\t8:30 AM\n",
        "姓名：测试 住院号：00481 采样时间：2026-03-05 08:30\n"
        "项目名称,结果,单位,参考范围\n谷丙转氨酶(ALT),131↑,U/L,7～40\n".encode("gb18030"),
        oru("NM|1742-6^ALT^LN||131|U/L|7 to 40|H|||F"),
        oru("NM|99^SGPT^L||131|U/L^units per litre^UCUM|7~40||||F"),
        bundle(alt(131)),
    ],
    ids=range(6),
)
def test_every_format_gives_the_same_entry(content):
    assert [entry.as_raw() for entry in taken(content)] == [ALT]


@pytest.mark.parametrize(
    "content",
    [
        table("HBV-DNA,<20,IU/mL,,2026-03-05,"),
        "Test,Comparator,Result,Unit,Date\nHBV DNA,<,20,IU/mL,2026-03-05\n",
        oru("SN|42595-9^^LN||<^20|IU/mL|||||F"),
        bundle(observation("42595-9", valueQuantity={"comparator": "<", "value": 20, "unit": "IU/mL"})),
    ],
)
def test_comparators(content):
    assert [(entry.text, entry.value) for entry in taken(content)] == [("<20", FALSE)]


def test_coded_results_and_titers():
    concept = {"coding": [{"system": "http://snomed.info/sct", "code": "10828004"}]}
    ratio = {"numerator": {"value": 1}, "denominator": {"value": 320}}
    assert taken(bundle(observation("5196-1", valueCodeableConcept=concept)))[0].value is TRUE
    assert taken(bundle(observation("5048-4", valueRatio=ratio)), LUPUS)[0].text == "1:320"
    assert taken(oru("SN|5048-4^ANA^LN||^1^:^320|{titer}|<1:80||||F"), LUPUS)[0].text == "1:320"
    assert taken(oru("NM|WBC^WBC^L||6.5|10^9/L|||||F"), LUPUS)[0].unit.name == "10^9/L"


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (oru("NM|26446-5^Blasts^LN||40|%|||||F"), "Not recognized"),
        (oru("NM|2161-8^Creatinine^LN||90|mg/dL|||||F"), "LOINC 2161-8"),
        (oru("NM|1742-6^AST^LN||30|U/L|||||F"), "different tests"),
        (oru("NM|1742-6^ALT^LN||30|U/L|||||"), "no status"),
        (oru("NM|59408-5^SpO2^LN||97|%|||||F"), "room air"),
        (table("CD19,12,%,5-18,2026-03-05,"), "leukemia cells"),
        (table("Creatinine (urine),90,mg/dL,,2026-03-05,"), "Not recognized"),
        (table("Urinalysis,,,,,", "Creatinine,90,mg/dL,,2026-03-05,"), "kind of specimen"),
        ("Test,Code,Result,Unit,Date\n尿肌酐,CREA,90,umol/L,2026-03-05\n", "its name is not known"),
        (table("aPTT,1.1,ratio,,2026-03-05,"), "not measured in"),
        (table("ALT,30,mg/dL,,2026-03-05,"), "not measured in"),
        (table("ALT,30,U/L,,,"), "no collection date"),
        ("Test,Result,Unit,Report date\nALT,30,U/L,2026-03-05\n", "no collection date"),
        (table("ALT,30,U/L,,2026-05-01,"), "in the future"),
        (table("ALT,30,U/L,,03/04/2026,"), "could be"),
        (table("ALT,hemolyzed,U/L,,2026-03-05,"), "not a number"),
        (bundle(alt(30, "unknown")), "status"),
        (bundle(alt(30, modifierExtension=[{"url": "x"}])), "modifier"),
    ],
    ids=lambda each: each[:24] if len(each) < 30 else "",
)
def test_what_is_not_taken_says_why(content, why):
    result = read(content).results[-1]
    assert (result.entry is None or result.entry.is_pending) and why in result.note


def test_a_spot_ratio_is_not_a_day_s_protein():
    content = table("Urine protein/creatinine ratio,2.1,g/g,,2026-03-05,", "Urine protein,2,g/L,,2026-03-05,")
    assert [each.fact.key for each in taken(content, LUPUS)] == ["upcr"]


def test_the_user_can_confirm_match_and_date():
    assert taken(oru("NM|59408-5^SpO2^LN||97|%|||||F"), confirmed={"spo2_room_air"})[0].text == "97"
    content = table("Transaminase A,30,U/L,,,")
    key = read(content).results[0].match.key
    (entry,) = taken(content, tests={key: "alt"}, results_date=date(2026, 3, 5))
    assert (entry.fact.key, entry.date.iso()) == ("alt", "2026-03-05")


@pytest.mark.parametrize(
    "content",
    [
        table("Creatinine,0.9,mg/dL,53-97 umol/L,2026-03-05,"),
        table("ALT,30,U/L,M: 9-50 F: 7-40,2026-03-05,"),
        table("ALT,30,U/L,9-50 7-40,2026-03-05,"),
        bundle(alt(30, referenceRange=[{"high": {"value": 40}}, {"high": {"value": 50}}])),
    ],
)
def test_doubtful_limits_are_dropped_and_said_to_be(content):
    (result,) = read(content).results
    assert result.entry.high is None and "without limits" in result.note


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("versions", "standing"),
    [
        (["131,Preliminary"], ["pending"]),
        ([",Pending", "131,Final"], ["131"]),
        (["130,Preliminary", "131,Final"], ["131"]),
        (["31,Final", "131,Corrected"], ["131"]),
        (["131,Final", ",Cancelled"], []),
        (["131,Final", "hemolyzed,Corrected"], ["pending"]),
        (["131,Final", "131,Cancelled", "35,Final"], ["35"]),
        (["131,Final", "131,Final"], ["131"]),
        (["131,Final", "35,Final"], ["131", "35"]),
    ],
)
def test_only_the_version_that_stands_is_taken(versions, standing, order):
    content = table(*("ALT,{},U/L,7-40,2026-03-05,{}".format(*each.split(",")) for each in versions[::order]))
    assert sorted(entry.text for entry in taken(content)) == standing


def test_the_later_of_two_corrections_stands():
    first, second = (
        oru(f"NM|1742-6^ALT^LN||{value}|U/L|||||C", sent=sent) for value, sent in ((1, "20260306"), (2, "20260307"))
    )
    assert [entry.text for entry in taken(second + first)] == ["2"]


@pytest.mark.parametrize(
    "content",
    [
        "Subject,Test,Result\nA,INR,1.1\nB,INR,1.2\n",
        "Test,Result,MRN\nINR,1.1,7\nINR,1.2,8\n",
        oru("NM|6301-6^^LN||1.1||||||F") + oru("NM|6301-6^^LN||1.1||||||F", patient="9"),
        bundle(alt(30), alt(31, subject={"reference": "Patient/other"})),
    ],
)
def test_a_file_of_several_patients_is_stopped(content):
    assert "more than one patient" in str(read(content).error)


def test_the_patient_is_read_from_a_report_s_head():
    content = "Patient name: Pat Test  MRN: 00481,,\nDate of birth,20 Jun 1995,\nTest,Result,Date\nINR,1.1,2026-03-05\n"
    assert read(content).patient == Patient(("00481",), "Pat Test", "1995-06-20")


@pytest.mark.parametrize(
    ("one", "other", "agree", "differ"),
    [
        (Patient(("00481",)), Patient(("481",)), ["hospital number"], []),
        (Patient(name="TEST, Pat J"), Patient(name="Pát Test"), ["name"], []),
        (Patient(name="Wang Xiao Ming"), Patient(name="Xiaoming Wang"), ["name"], []),
        (Patient(name="John Test"), Patient(name="Mary Test"), [], ["name"]),
        (Patient(name="A01"), Patient(name="A02"), [], ["name"]),
        (Patient(name="A01"), Patient(name="B01"), [], ["name"]),
        (Patient(name="A01"), Patient(name="a-1"), ["name"], []),
        (Patient(name="Subject 1"), Patient(name="Subject 11"), [], ["name"]),
        (Patient(name="Subject 1"), Patient(name="subject 1 labs 2026"), [], []),
        (Patient(name="Pat218 Test789"), Patient(name="Pat Test"), ["name"], []),
        (Patient(name="王小明"), Patient(name="Xiaoming Wang"), [], []),
        (Patient(born="1995-06-20", sex="M"), Patient(born="1995", sex="female"), [], ["sex"]),
        (
            Patient(("1",), born="1995-06-20"),
            Patient(("1",), born="1995-06-21"),
            ["hospital number"],
            ["date of birth"],
        ),
    ],
)
def test_comparing_patients(one, other, agree, differ):
    assert [list(map(str, details)) for details in compare_patients(one, other)] == [list(agree), list(differ)]


@needs_samples
@pytest.mark.parametrize("trial", [B_ALL, LUPUS])
def test_every_result_of_the_samples_is_taken_or_listed(trial):
    for file in [*SAMPLES.glob("hl7/*.hl7"), *SAMPLES.glob("fhir/*.json")]:
        reading, text = read(file.read_bytes(), trial), file.read_text(encoding="utf-8-sig")
        assert len(reading.results) >= max(text.count("OBX|"), text.count('"resourceType": "Observation"'), 1)
        assert all(each.entry or each.note for each in reading.results)


@needs_samples
def test_the_sample_blood_counts():
    def counts(name):
        entries = taken((SAMPLES / "hl7" / name).read_bytes(), LUPUS)
        return {entry.fact.key: entry.text for entry in entries}

    # Its hemoglobin is in g/mL, and the others' platelets carry the code for their morphology.
    typical, awaited = counts("LRI_2.0-NG_CBC_Typ_Message.hl7"), counts("LAB-ORU-1.hl7")
    assert typical == {
        "hemoglobin": "pending",
        "wbc": "105600",
        "platelets": "210000",
        "rbc": "4.41",
        "hematocrit": "41",
        "mcv": "91",
        "mch": "29",
        "mchc": "32.4",
        "rdw_cv": "10.5",
        "anc": "58",
        "neutrophils_percent": "55",
        "alc": "41.2",
        "lymphocytes_percent": "39",
        "monocyte_count": "3",
        "monocytes_percent": "3",
        "eosinophil_count": "2.1",
        "eosinophils_percent": "2",
        "basophil_count": "0.1",
        "basophils_percent": "0.1",
    }
    assert awaited.keys() >= {"hemoglobin", "wbc", "platelets"} and set(awaited.values()) == {"pending"}


@needs_samples
def test_an_alt_without_a_limit_is_missing():
    content = (SAMPLES / "fhir" / "synthea-r4-bundle.json").read_bytes()
    (entry,) = (each for each in taken(content) if each.fact.key == "alt")
    result = assess(case_of_results(read(content, as_of=entry.date.last), TODAY))["IN10"]
    assert result.status == "missing" and "upper limit" in result.explanation


@needs_samples
def test_conversions_reproduce_the_cdisc_pairs():
    dataset = json.loads((SAMPLES / "cdisc" / "lb.json").read_text(encoding="utf-8"))
    rows = [dict(zip((each["name"] for each in dataset["columns"]), row, strict=True)) for row in dataset["rows"]]
    names = {"CREAT": "Creatinine", "BILI": "Total bilirubin"}
    pairs = {(names[r["LBTESTCD"]], r["LBORRES"], r["LBORRESU"], r["LBSTRESC"]) for r in rows if r["LBTESTCD"] in names}
    assert len(pairs) > 15
    for name, value, unit, in_micromoles in pairs:
        (entry,) = taken(as_csv([["Test", "Result", "Unit", "Date"], [name, value, unit, "2026-03-05"]]))
        assert entry.value.high == Fraction(in_micromoles.lstrip("<"))
