"""Files that are easily misread. Each must give the right value, or none."""

import io
import json
from datetime import UTC, timedelta, timezone

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment

from criteria.results.assessment import assess
from tests.screener.importers.lists import LUPUS, as_csv, as_xlsx, read
from tests.screener.importers.outcomes import DAY, case, values
from tests.screener.importers.reports import alt, bundle, message, observation, oru, table


def concept(code="", text=""):
    return {"coding": [{"code": code}], "text": text}


def hbsag(**elements):
    limits = [{"high": {"value": 1}}]
    return observation("5196-1", valueQuantity={"value": 0.9, "unit": "S/CO"}, referenceRange=limits, **elements)


def flagged(words):
    row = ["HBsAg", "0.9", "S/CO", "<1.0", DAY]
    yield as_csv([["Test", "Result", "Unit", "Range", "Date", "Flag", "Interpretation"], [*row, "", words]])
    yield as_xlsx([["项目", "结果", "单位", "参考值", "采样日期", "提示"], [*row, words]])
    yield oru(f"NM|5196-1^HBsAg^LN||0.9|S/CO|<1.0|N~{words}|||F")
    yield oru(f"NM|5196-1^HBsAg^LN||0.9|S/CO|<1.0|X1^{words}^L|||F")
    yield bundle(hbsag(interpretation=[concept("N"), concept(text=words)]))
    yield as_csv([["id", "HBsAg", "HBsAg ULN", "HBsAg flag"], ["1", "0.9", "1", words]])


def commented(words):
    yield as_csv([["Test", "Result", "Range", "Date", "备注"], ["HBsAg", "0.9", "<1.0", DAY, words]])
    yield oru(f"NM|5196-1^HBsAg^LN||0.9|S/CO|<1.0|N|||F\rNTE|1||{words}")
    yield bundle(hbsag(note=[{"text": words}]))
    yield as_csv([["id", "HBsAg", "HBsAg ULN", "HBsAg comment"], ["1", "0.9", "1", words]])


@pytest.mark.parametrize(
    ("words", "call"),
    [
        *((each, "positive") for each in ("H", "POS", "RR", "Reactive", "DETECTED", "↑", "阳性", "+", "High")),
        *((each, "equivocal") for each in ("WR", "IND", "A", "*", "Grey zone", "Low positive", "弱阳性", "可疑", "±")),
        *((each, "equivocal") for each in ("Abnormal", "grenzwertig", "see note", "Z9", "1", "not negative", "?")),
        *((each, "equivocal") for each in ("Detected: no", "Negative: no")),
        ("+ve", "positive"),
        *((each, "negative") for each in ("-ve", "None detected", "No antigen detected")),
        *((each, "negative") for each in ("N", "Normal", "NEG", "NR", "Non-reactive", "L", "阴性", "正常", "n/a")),
    ],
)
def test_a_flag_in_any_wording_and_format(words, call):
    assert [values(each, "hbsag") for each in flagged(words)] == [[call]] * 6


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("Reactive", "positive"),
        ("Initially reactive. Sent for neutralization.", "equivocal"),
        ("Just under the threshold", "equivocal"),
        ("Serum was sent for confirmation", "equivocal"),
        ("建议复查", "equivocal"),
        ("Performed on the Alinity analyzer", "negative"),
        ("<0.9 non-reactive; 0.9-1.0 equivocal; >1.0 reactive", "equivocal"),
        ("<0.95 non-reactive; 0.95-1.0 equivocal; >1.0 reactive", "negative"),
        ("本报告仅对所检标本负责", "negative"),
        ("Wrong patient: disregard", "equivocal"),
        ("Low-level antigenemia", "equivocal"),
        ("Not negative", "equivocal"),
        ("Negative control failed", "equivocal"),
        ("Unlikely to be truly negative", "equivocal"),
        ("HBsAg was not detected in this specimen", "negative"),
        ("A negative result does not exclude early infection", "negative"),
        ("乙肝表面抗原结果为阴性", "negative"),
        ("Quantifiable range 20 to 170,000,000", "negative"),
    ],
)
def test_a_comment_in_any_format(words, call):
    assert [values(each, "hbsag") for each in commented(words)] == [[call]] * 4


def remarked(words):
    yield table(f"HBsAg,negative,,,{DAY},", f"{words},,,,,")
    yield table(f"HBsAg,negative,,,{DAY},", f"Comment,{words},,,{DAY},")
    yield message("OBR|1||A|V|||20260305", f"NTE|1||{words}", "OBX|1|ST|5196-1^^LN||Negative||||||F")
    report = {"resourceType": "DiagnosticReport", "result": [{"reference": "Observation/a"}], "conclusion": words}
    yield bundle(hbsag(id="a"), report)


@pytest.mark.parametrize(
    ("words", "call"),
    [
        ("Hepatitis B surface antigen is weakly reactive", "equivocal"),
        ("乙肝表面抗原弱阳性", "equivocal"),
        ("Borderline result", "equivocal"),
        ("HCV antibody reactive", "negative"),
        ("C-reactive protein to follow", "negative"),
        ("Abnormal results are marked with a star", "negative"),
    ],
)
def test_a_remark_on_the_whole_report(words, call):
    assert [values(each, "hbsag")[-1] for each in remarked(words)] == [call] * 4


def test_a_verdict_in_a_component():
    verdict = {"code": {"text": "Qualitative"}, "valueCodeableConcept": concept("11214006")}
    assert values(bundle(hbsag(component=[verdict])), "hbsag") == ["positive"]


def test_a_number_that_the_laboratory_disowns_or_cannot_measure():
    assert values(oru("NM|1742-6^^LN||30|U/L|||||F\rNTE|1||Contaminated with infusate"), "alt") == ["pending"]
    assert values(oru("NM|1742-6^^LN||100|U/L||>|||F"), "alt") == [">100"]


@pytest.mark.parametrize(
    ("content", "day"),
    [
        (f"项目,结果,检验日期,采样时间\nINR,1.1,2026-03-09,{DAY} 23:40\n", f"{DAY} 23:40"),
        (f"Test,Result,Date,Collection time\nINR,1.1,2026-03-09,{DAY} 23:40\n", f"{DAY} 23:40"),
        (f"Test,Result,Date,Collection time\nINR,1.1,{DAY},23:40\n", f"{DAY} 23:40"),
        (f"Collected: {DAY}\nTest,Result,Result date\nINR,1.1,2026-03-09\n", DAY),
        (f"项目,结果\nINR,1.1\n采样时间：{DAY},报告时间：2026-03-09\n", DAY),
        (f"id,INR,Lab date,Date collected\n1,1.1,2026-03-09,{DAY}\n", DAY),
        (message("OBR|1||A|C|||20260305", "OBX|1|NM|6301-6^^LN||1.1||||||F|||20260309"), DAY),
        ("项目,结果,检验日期\nINR,1.1,2026-03-09\n", None),
        ("Test,Result,Result date\nINR,1.1,2026-03-09\n", None),
        ("Test,Result,Previous,Date\nINR,1.1,1.3,2026-03-09\n", None),
        (f"Test,Result,Date,Date of collection\nINR,1.1,2026-03-09,{DAY}\n", DAY),
        (f"Test,Result,Date,Entnahme\nINR,1.1,2026-03-09,{DAY}\n", None),
    ],
    ids=range(12),
)
def test_only_the_day_of_collection_dates_a_result(content, day):
    assert [each.date.iso() for each in case(content).entries.get("inr", ())] == ([day] if day else [])


@pytest.mark.parametrize(
    ("sent", "collected", "shown"),
    [
        ("20260306120000+0000", "202603052330", "2026-03-06 07:30"),
        ("20260306120000-0500", "202603052330", "2026-03-05 23:30"),
        ("20260306120000-0500", "202603060130+0000", "2026-03-05 20:30"),
        ("20260306120000", "202603052330", "2026-03-05 23:30"),
    ],
)
def test_a_time_without_an_offset_has_that_of_the_message(sent, collected, shown):
    content = message(f"OBR|1||A|C|||{collected}", "OBX|1|NM|6301-6^^LN||1.1||||||F", sent=sent)
    assert case(content, zone=timezone(timedelta(hours=8))).entries["inr"][0].date.iso() == shown


def test_times_of_two_zones_keep_their_order():
    early, late = "2026-03-05T20:00:00+08:00", "2026-03-05T09:00:00-05:00"
    content = bundle(alt(30, effectiveDateTime=early), alt(300, effectiveDateTime=late))
    assert values(content, "alt", zone=UTC) == ["30", "300"]


CREATININE = "OBX|1|NM|CREA^Creatinine^L||9|mg/dL|||||F"
ORDER = "OBR|1||A|C|||20260305"


def named_creatinine(**elements):
    return observation("", valueQuantity={"value": 9, "unit": "mg/dL"}, **elements) | {"code": {"text": "Creatinine"}}


@pytest.mark.parametrize(
    "content",
    [
        *(
            f"Test,{heading},Result,Unit,Date\nCreatinine,{cell},9,mg/dL,{DAY}\n"
            for heading, cell in [
                ("Fluid", "Urine"),
                ("标本种类", "尿液"),
                ("Specimen", "U"),
                ("Specimen", "Drain"),
                ("Panel", "Urine chemistry"),
                ("Comment", "spot urine"),
                ("Code", "UCREA"),
                ("Xyz", "Urine"),
            ]
        ),
        f"Test,LOINC,Specimen,Result,Unit,Date\nCreatinine,2160-0,Urine,9,mg/dL,{DAY}\n",
        f"Test,Specimen,Result,Unit,Date\nSodium,Urine,9,mmol/L,{DAY}\nCreatinine,,9,mg/dL,{DAY}\n",
        *(
            f"{head}\n" + table("Chemistry,,,,,", f"Creatinine,9,mg/dL,,{DAY},")
            for head in ("Specimen type: Urine", "尿液生化检验报告单", "标本：穿刺液")
        ),
        *(table(f"Creatinine,9,mg/dL,,{DAY},", f"{foot},,,,,") for foot in ("Specimen: Urine", "All from urine")),
        f"Test,Location,Result,Unit,Date\nCreatinine,Urine,9,mg/dL,{DAY}\n",
        bundle(observation("2160-0", valueQuantity={"value": 9, "unit": "mg/dL"}, specimen={"display": "Urine"})),
        bundle(named_creatinine(specimen={"reference": "Specimen/urine-1"})),
        bundle(named_creatinine(category=[{"text": "Urinalysis"}])),
        message("NTE|1||Urine chemistry", ORDER, CREATININE),
        message(ORDER, CREATININE, "SPM|1|||122575003^^SCT"),
        message(ORDER, CREATININE, "SPM|1|||999^^L"),
        message(ORDER, CREATININE, "SPM|1|||SER", "SPM|2|||UR"),
        message(ORDER + "||||||||UR&Urine&HL70070", CREATININE),
        message(ORDER, CREATININE, "NTE|1||Specimen: urine"),
        message(ORDER, "NTE|1||Random urine", CREATININE),
        message(ORDER + "||||||Random urine", CREATININE),
        message(ORDER, "OBX|1|ST|31208-2^Specimen source^LN||Urine||||||F", CREATININE),
        table(f"Specimen type,Urine,,,{DAY},", f"Creatinine,9,mg/dL,,{DAY},"),
        message("SAC||||||UR&Urine&HL70070", ORDER, CREATININE, kind="OUL^R21"),
        message("SPM|1|||UR", ORDER, CREATININE, "SPM|2|||SER", ORDER, kind="OUL^R22"),
        message(ORDER, "SPM|1|||SER", "OBX|1|NM|NA||9||||||F", "SPM|2|||UR", CREATININE, kind="OUL^R24"),
        bundle(
            named_creatinine(
                specimen={"reference": "#s"},
                contained=[{"resourceType": "Specimen", "id": "s", "type": concept("122575003")}],
            )
        ),
        bundle(
            named_creatinine(id="a"),
            observation("", hasMember=[{"reference": "Observation/a"}]) | {"code": {"text": "Urine panel"}},
        ),
    ],
    ids=lambda each: "",
)
def test_another_specimen_s_result_is_never_taken(content):
    assert values(content, "creatinine") in ([], ["pending"])


@pytest.mark.parametrize(
    "content",
    [
        "科室：泌尿外科,诊断：尿路感染\n" + table(f"Creatinine,9,mg/dL,,{DAY},"),
        message(ORDER, CREATININE, "SPM|1|||119364003^^SCT"),
        message("SPM|1|||SER", ORDER, CREATININE, "SPM|2|||UR", ORDER, kind="OUL^R22"),
        f"Test,Result,Unit,Date,Ward,Method,No.\nCreatinine,9,mg/dL,{DAY},Bone marrow unit,Jaffe,1\n",
    ],
    ids=range(4),
)
def test_blood_is_taken(content):
    assert values(content, "creatinine") == ["9"]


@pytest.mark.parametrize(
    "content",
    [
        f"Test,Result,Unit,Date,Method\nMarrow blasts,40,%,{DAY},Flow cytometry\n",
        table(f"骨髓原始细胞(流式法),40,%,,{DAY},"),
        oru("NM|11150-0^^LN||40|%|||||F||||||FC^Flow cytometry^L"),
        bundle(observation("11150-0", valueQuantity={"value": 40, "unit": "%"}, method={"text": "Flow cytometry"})),
        "id,marrow_blasts,Method\n1,40,flow\n",
    ],
    ids=range(5),
)
def test_blasts_by_flow_cytometry_do_not_count(content):
    assert values(content, "marrow_blasts") == ["pending"]


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("ALT with P5P", "alt"),
        ("Creatinine (serum)", "creatinine"),
        ("HBsAg screen", "hbsag"),
        ("HBV-DNA定量", "hbv_dna"),
    ],
)
def test_a_method_after_a_name_leaves_the_test_what_it_is(name, key):
    assert read(table(f"{name},pending,,,{DAY},")).results[0].match.fact.key == key


def test_a_name_with_a_remark_that_is_not_understood_is_pending():
    assert values(table(f"ALT (send-out),30,U/L,,{DAY},"), "alt") == ["pending"]


@pytest.mark.parametrize(
    ("content", "call"),
    [
        (oru("CWE|5130-0^^LN||260385009^^SCT||<10||||F"), "negative"),
        (oru("ST|5130-0^^LN||260385009||<10||||F"), "negative"),
        (oru("CWE|5130-0^^LN||30^^L||<10||||F"), "pending"),
        (oru("CE|5130-0^^LN||30^30^L||<10||||F"), "pending"),
        (oru("IS|5130-0^^LN||3||<10||||F"), "pending"),
        (table(f"Anti-dsDNA,720735008,,<10,{DAY},"), "pending"),
        (bundle(observation("5130-0", valueCodeableConcept=concept("30"), referenceRange={"text": "<10"})), "pending"),
        (bundle(observation("5130-0", valueCodeableConcept=concept("260385009", "Weakly positive"))), "equivocal"),
    ],
    ids=range(8),
)
def test_a_code_is_never_a_number(content, call):
    assert values(content, "anti_dsdna", LUPUS) in ([call], ["equivocal"] if call == "pending" else [call])


@pytest.mark.parametrize(
    ("content", "call"),
    [
        (table(f"ANA,1:80,,Negative (<1:160),{DAY},"), "negative"),
        (table(f"ANA,1:40,,阴性(＜1：40),{DAY},"), "positive"),
        (table(f"ANA,1:80,,neg <1:160 pos >=1:160,{DAY},"), "equivocal"),
        (table(f"ANA,1:80,,< OR = 1:80,{DAY},"), "negative"),
        (f"Test,Result,Cut-off,Date\nANA,1:80,1:100,{DAY}\n", "negative"),
        (oru("NM|5048-4^^LN||80|{titer}|<160||||F"), "negative"),
        (bundle(observation("5048-4", valueString="1:80", referenceRange=[{"text": "<1:160"}])), "negative"),
        ("id,ANA,ANA range\n1,1:80,<1:100\n", "negative"),
        ("id,ANA,ANA ULN\n1,1:40,<1:40\n", "positive"),
    ],
    ids=range(9),
)
def test_a_titer_goes_by_its_own_cut_off(content, call):
    assert values(content, "ana", LUPUS) == [call]


@pytest.mark.parametrize(
    ("line", "call"),
    [
        ("NM|5007-0^Hepatitis B virus DNA [Presence] in Blood by NAA with probe detection^LN||Detected|||", "positive"),
        ("NM|29615-2^^LN||5200|{copies}/mL|<20|", "positive"),
        ("NM|29615-2^^2.16.840.1.113883.6.1||5200|{copies}/mL|<20|", "positive"),
        ("NM|X^乙肝病毒定量^L||5200|IU/mL|<20|", "equivocal"),
        ("NM|48398-2^HBV DNA log^LN||3.7|[log_IU]/mL||", "equivocal"),
        ("NM|40459-0^^LN||3.7|||", "equivocal"),
        ("NM|HBVNAT^^L||5200|IU/mL||H", "equivocal"),
        ("NM|42595-9^^LN||5200|cop/ml||", "equivocal"),
        ("ST|X^乙型肝炎病毒核酸扩增^L||阴性|||", "pending"),
        ("ST|42595-9^^LN||see report|||", "pending"),
        ("ST|42595-9^^LN|||||", "pending"),
    ],
)
def test_a_test_that_may_be_left_out_is_not_passed_over(line, call):
    content = oru("ST|5196-1^^LN||Negative||||||F", f"{line}|||F")
    assert values(content, "hbv_dna") == [call]
    assert assess(case(content))["EX04"].status != "pass"


@pytest.mark.parametrize(
    "name",
    [
        "Hepatitis B surface antibody",
        "乙肝表面抗体",
        "CMV IgG",
        "Anti-HBc",
        "Pregnanediol",
        "Hepatitis B surface Ab quant",
    ],
)
def test_a_neighbouring_test_is_not_taken_for_one_of_ours(name):
    assert case(table(f"{name},positive,,,{DAY},")).entries.keys() <= {"anti_hbs", "anti_hbc"}


@pytest.mark.parametrize(("name", "key"), [("HBV DNA", "hbv_dna"), ("HBV PCR", "hbv_dna"), ("CMV DNA", "cmv_dna")])
def test_a_positive_is_not_lost_to_the_specimen_of_the_row_above(name, key):
    content = f"Test,Specimen,Result,Date\nhCG,Urine,negative,{DAY}\n{name},,detected,{DAY}\n"
    assert values(content, key) == ["equivocal"]


def test_an_undated_positive_is_not_outvoted():
    assert values(table(f"HBsAg,negative,,,{DAY},", "HBsAg,positive,,,,"), "hbsag") == ["pending"] * 2
    assert values(table(f"INR,1.0,,,{DAY},", "INR,2.5,,,,"), "inr") == ["pending"]


def test_a_misspelled_resource_is_not_passed_over():
    assert values(bundle(alt(30) | {"resourceType": "observation"}), "alt") == ["30"]
    assert "not a FHIR resource" in str(read(bundle(alt(30), alt(300) | {"resourceType": ""})).error)


def with_patient(*resources, **patient):
    whole = json.loads(bundle(*resources))
    whole["entry"][0]["resource"] |= patient
    return json.dumps(whole)


@pytest.mark.parametrize(
    ("group", "patient", "high"),
    [
        ({"appliesTo": [concept("248153007")]}, {"gender": "male"}, "50"),
        ({"appliesTo": [concept(text="Male")]}, {"gender": "female"}, None),
        ({"appliesTo": [concept(text="Male")]}, {}, None),
        ({"appliesTo": [concept(text="Female"), concept("77386006")]}, {"gender": "female"}, None),
        ({"age": {"low": {"value": 18, "unit": "a"}}}, {}, "50"),
        ({"age": {"high": {"value": 17, "unit": "years"}}}, {}, None),
        ({"age": {"high": {"value": 36, "unit": "mo"}}}, {}, None),
        ({"text": "Third trimester"}, {}, None),
    ],
)
def test_a_group_s_range_is_only_for_someone_known_to_be_in_it(group, patient, high):
    content = with_patient(alt(30, referenceRange=[{"high": {"value": 50}, **group}]), **patient)
    assert case(content).entries["alt"][0].as_raw().get("high") == high


def test_a_printed_range_for_each_sex():
    assert case("Sex: F\n" + table(f"ALT,30,U/L,M: 9-50 F: 7-40,{DAY},")).entries["alt"][0].high.text == "40"


def test_no_group_s_range_calls_a_pregnancy_test_negative():
    limits = [{"high": {"value": 14}, "appliesTo": [concept(text="female")]}]
    test = observation("21198-7", valueQuantity={"value": 9, "unit": "IU/L"}, referenceRange=limits)
    assert values(with_patient(test, gender="female"), "pregnancy_test") == ["missing"]


@pytest.mark.parametrize("withdrawn", ["outer", "inner"])
def test_a_withdrawn_panel_withdraws_its_members(withdrawn):
    def panel(name, *members):
        status = "entered-in-error" if name == withdrawn else "final"
        return observation("1-1", status, id=name, hasMember=[{"reference": f"Observation/{m}"} for m in members])

    assert values(bundle(panel("outer", "inner"), panel("inner", "a", "outer"), alt(30, id="a")), "alt") == []


def own_patient(value, number):
    patient = {"resourceType": "Patient", "id": "p", "identifier": [{"value": number}]}
    return {"resource": alt(value, subject={"reference": "#p"}, contained=[patient])}


def test_each_result_may_contain_its_own_copy_of_the_patient():
    content = json.dumps({"resourceType": "Bundle", "entry": [own_patient(30, "7"), own_patient(31, "7")]})
    assert read(content).patient.numbers == ("7",)


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"resourceType": "Bundle", "entry": [own_patient(30, "7"), own_patient(31, "8")]}),
        bundle(alt(30), {"resourceType": "Patient", "id": "p", "identifier": [{"value": "9"}]}),
        bundle(alt(30), {"resourceType": "DiagnosticReport", "subject": {"reference": "Patient/q"}}),
        bundle(alt(30), alt(31, subject={}), {"resourceType": "Patient", "id": "q", "gender": "male"}),
        oru("NM|6301-6^^LN||1.1||||||F") + message(ORDER, CREATININE).replace("PID|1||481\r", ""),
        oru("NM|6301-6^^LN||1.1||||||F", patient="1^^^^AN") + oru("NM|6301-6^^LN||1.1||||||F", patient="2^^^^AN"),
        "Patient,Test,Result\nWang,INR,1\nWang Li,INR,1\nWang Wei,INR,1\n",
        "Last name,First name,Test,Result\nWang,Li,INR,1\nWang,Wei,INR,1\n",
        "姓名：张三\n项目,结果\nINR,1\n科室：血液科,姓名：李四\nINR,2\n",
        *(f"{each},Test,Result\n1,INR,1\n2,INR,1\n" for each in ("PAT_MRN_ID", "Pt #", "NHS number", "登记号")),
    ],
    ids=range(13),
)
def test_a_second_patient_stops_the_file(content):
    assert "one patient at a time" in str(read(content).error)


def hiding(rows, *, row=None, column=None):
    book = load_workbook(io.BytesIO(as_xlsx(rows, rows)))
    book.worksheets[1].sheet_state = "hidden"
    (book.active.row_dimensions[row] if row else book.active.column_dimensions[column]).hidden = True
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_what_a_workbook_hides_is_left_out_and_listed():
    content = hiding([["Test", "Result", "Date"], ["INR", 1.1, DAY], ["INR", 2, "2026-03-06"]], row=3)
    assert values(content, "inr") == ["1.1"]
    assert read(content).notes == ["Hidden sheets were left out: Sheet1.", "Hidden rows were left out: 3."]
    content = hiding([["id", "INR", "INR"], [1, 2, 1.1]], column="B")
    assert values(content, "inr") == ["1.1"] and "Hidden columns were left out: “INR”." in read(content).notes


def test_a_sign_that_only_a_cell_s_format_shows_is_kept():
    assert values(as_xlsx([["Test", "Result", "Date"], ["INR", (1.2, '">"0.0'), DAY]]), "inr") == [">1.2"]


def test_notes_on_cells_are_pointed_out():
    book = load_workbook(io.BytesIO(as_xlsx([["Test", "Result", "Date"], ["HBsAg", "negative", DAY]])))
    book.active["B2"].comment = Comment("Weakly reactive on repeat", "Lab")
    book.save(content := io.BytesIO())
    assert read(content.getvalue()).notes == ["Notes attached to cells were left out. Read them in the workbook."]


def test_a_hidden_flag_is_asked_about_and_a_hidden_patient_still_counts():
    content = hiding([["Test", "Result", "Date", "Flag"], ["HBsAg", "negative", DAY, "WR"]], column="D")
    assert values(content, "hbsag") == ["pending"]
    assert values(content, "hbsag", columns={"results:flag": "flag"}) == ["equivocal"]
    content = hiding([["MRN", "Test", "Result"], [1, "INR", 1], [2, "INR", 1]], column="A")
    assert "more than one patient" in str(read(content).error)


@pytest.mark.parametrize(
    ("heading", "cell", "key", "is_taken"),
    [
        ("sledai", "99", "sledai", False),
        ("sledai", "-99", "sledai", False),
        ("Weight (kg)", "999", "weight", False),
        ("Weight (kg)", "99", "weight", True),
        ("Creatinine (mg/dL)", "99.0", "creatinine", False),
        ("Creatinine (mg/dL)", '"99,0"', "creatinine", False),
        ("Creatinine (umol/L)", "99", "creatinine", True),
        ("age", "999", "age", False),
        ("dialysis", "99", "dialysis", False),
        ("dob", "9999", "birth_date", False),
    ],
)
def test_a_code_for_no_value_is_listed_and_not_taken(heading, cell, key, is_taken):
    (row,) = read(f"id,{heading}\n1,{cell}\n", LUPUS).rows
    assert (key in row.case.entries, bool(row.notes)) == (is_taken, not is_taken)


def test_a_code_for_no_value_in_a_laboratory_s_file():
    assert values(oru("NM|6301-6^^LN||99||||||F"), "inr") == []


def test_a_list_s_limit_in_another_unit_is_dropped():
    (row,) = read("id,Creatinine (mg/dL),creatinine high (umol/L)\n1,0.9,97\n").rows
    assert row.case.entries["creatinine"][0].high is None and "Both mg/dL and µmol/L" in row.notes[0]


@pytest.mark.parametrize(
    ("headings", "cells", "key"),
    [
        ("HBsAg,Interpretation", "negative,Reactive", "hbsag"),
        ("HBsAg,HBsAg repeat", "negative,positive", "hbsag"),
        ("HBsAg,notes", "negative,HBsAg was weakly reactive elsewhere", "hbsag"),
        ("HBsAg,HBV NAT", "negative,5200", "hbv_dna"),
        ("Creatinine (mg/dL),Specimen", "0.8,Urine", "creatinine"),
        ("Creatinine (mg/dL),creatinine_specimen", "0.8,尿", "creatinine"),
        ("ALT (U/L),Unit", "3,ukat/L", "alt"),
        ("ALT (U/L),ALT 2", "30,300", "alt"),
        ("ALT (U/L),Blood taken on", "30,2025-01-01", "alt"),
        ("ALT (U/L),Test date", "30,2025-01-01", "alt"),
        ("HBsAg,notes", "negative,weakly reactive on repeat", "hbsag"),
        ("ALT (U/L),Lab status", "30,preliminary", "alt"),
        ("HBsAg,HBsAg outside lab", "negative,reactive", "hbsag"),
    ],
)
def test_a_list_s_unread_column_holds_back_what_it_may_change(headings, cells, key):
    content = f"id,{headings}\n1,{cells}\n"
    (column,) = read(content).columns_in_doubt
    assert values(content, key) == ["pending"]
    assert "pending" not in values(content, key, columns={column.key: "ignore"})


def test_a_list_s_other_columns_hold_nothing_back():
    content = "id,HBsAg,ALT (U/L),Specimen,Ward,notes,Status\n1,negative,30,Serum,7,Ph positive; ALT rose,active\n"
    assert not read(content).columns_in_doubt


@pytest.mark.parametrize(
    ("heading", "cell", "call"),
    [
        ("Outside lab", "reactive", "pending"),
        ("Valid", "N", "pending"),
        ("Previous result", "reactive", "negative"),
        ("Critical", "N", "negative"),
        ("Fasting", "no", "negative"),
    ],
)
def test_what_an_unread_column_of_results_holds_back_depends_on_its_cell(heading, cell, call):
    assert values(f"Test,Result,Collected,{heading}\nHBsAg,negative,{DAY},{cell}\n", "hbsag") == [call]


def test_a_doubt_about_the_last_result_holds_back_the_earlier_one():
    content = f"Test,Result,Date,Dilution\nINR,1.1,{DAY},\nINR,1.0,2026-03-06,x3\n"
    assert values(content, "inr") == ["pending"] * 2


@pytest.mark.parametrize("visit", ["redcap_repeat_instance", "Event Name", "remarks"])
def test_a_candidate_s_rows_are_one_case(visit):
    content = f"record_id,{visit},sex,INR,results date\n1,,F,,\n1,2,,2.4,2026-03-06\n1,1,,1.1,{DAY}\n"
    assert values(content, "inr") == ["1.1", "2.4"] and values(content, "sex") == ["female"]
    (row,) = read(content + "1,3,M,,\n").rows
    assert "same ID, but another sex" in str(row.error)
