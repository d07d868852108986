"""The same results as other hospitals name, head and print them, beside the near misses that must stay apart."""

import pytest

from criteria.cases.entries import read_entry
from criteria.catalog.catalog import bundled_catalog
from criteria.results.cautions import entry_caution
from screener.importers.labs.results import standing_alone
from tests.screener.importers.lists import B_ALL, read
from tests.screener.importers.outcomes import DAY, case, values
from tests.screener.importers.reports import table


def report(*rows):
    return table(*(f"{row},{DAY}," for row in rows))


def taken(content):
    return {key for key, entries in case(content).entries.items() if entries[0].text not in ("pending", "equivocal")}


@pytest.mark.parametrize(
    ("row", "key"),
    [
        ("Hep B Surface Antigen,Positive,,", "hbsag"),
        ("Anti-HCV antibody,Positive,,", "hcv_antibody"),
        ("抗HCV,阳性,,", "hcv_antibody"),
        ("乙型肝炎病毒脱氧核糖核酸,阳性,,", "hbv_dna"),
        ("丙型肝炎病毒核酸定量,阳性,,", "hcv_rna"),
        ("Cytomegalovirus (CMV) DNA,Detected,,", "cmv_dna"),
        ("Double-stranded DNA antibody,Positive,,", "anti_dsdna"),
        ("Smith Antibody,Positive,,", "anti_sm"),
        ("尿HCG,阳性,,", "pregnancy_test"),
        ("人绒毛膜促性腺激素β亚单位,86,mIU/mL,<5", "pregnancy_test"),
        ("Anti-dsDNA (Crithidia),Positive,,", "anti_dsdna"),
        ("SM ANTIBODY,<1.0 NEG AI,,<1.0 NEG AI", "anti_sm"),
        ("SM ANTIBODY,<1.0 NEG control,,<1.0 NEG AI", None),
        ("门冬氨酸转氨酶,30,U/L,", "ast"),
        ("Bili Total,12,umol/L,", "total_bilirubin"),
        ("总胆红素(TB),12,umol/L,", "total_bilirubin"),
        ("尿蛋白定量,1.2,g/24h,", "proteinuria_24h"),
        ("HCV RNA Quantitative Real Time PCR,Detected,,", "hcv_rna"),
        ("CMV PCR Quantitative,Detected,,", "cmv_dna"),
        ("高敏HBV-DNA荧光定量,阳性,,", "hbv_dna"),
        ("EB病毒DNA(血浆),阳性,,", "ebv_dna"),
        ("EB病毒DNA(咽拭子),阴性,,", None),
        ("HBV,356,mIU/mL,<10", None),
        ("Antibody to nothing,Positive,,", None),
        ("Hep B Surface Antibody,Positive,,", "anti_hbs"),
        ("HBV RNA,Negative,,", None),
        ("HCV core antigen,Negative,,", None),
        ("CMV antibody,Positive,,", None),
        ("抗nRNP/Sm抗体,阳性,,", None),
        ("尿蛋白定量,1.2,g/L,", None),
        ("尿胆红素,12,umol/L,", None),
        ("Creatinine/protein ratio,12,mg/g,", None),
    ],
)
def test_a_name_counts_by_all_of_its_words(row, key):
    assert taken(report(row)) == {key} - {None}


@pytest.mark.parametrize(("specimen", "found"), [("Bone marrow aspirate", ["30"]), ("Blood", []), ("", [])])
def test_blasts_are_of_the_marrow_only_if_the_specimen_says_so(specimen, found):
    assert values(f"Test,Result,Unit,Specimen,Collected\nBlasts,30,%,{specimen},{DAY}\n", "marrow_blasts") == found


@pytest.mark.parametrize(("method", "found"), [("Diazo", "5"), ("Direct", "pending")])
def test_bilirubin_alone_is_the_total_unless_a_word_beside_it_says_otherwise(method, found):
    content = f"Test,Method,Result,Unit,Collected\nBilirubin,{method},5,umol/L,{DAY}\n"
    assert values(content, "total_bilirubin") == [found]


@pytest.mark.parametrize(("method", "test", "key"), [("Analyzer A", "Na", "sodium"), ("Analyzer C", "K", "potassium")])
def test_a_letter_beside_an_element_does_not_make_it_another_test(method, test, key):
    content = f"Test,Method,Result,Unit,Collected\n{test},{method},5,mmol/L,{DAY}\n"
    assert list(case(content).entries) == [key]


@pytest.mark.parametrize(("row", "key"), [("HBV,3.2E4,IU/mL,<20", "hbv_dna"), ("Hepatitis C,Detected,,", "hcv_rna")])
def test_a_result_under_a_virus_s_name_alone_is_not_passed_over(row, key):
    assert values(report(row), key) == ["equivocal"]


def test_a_virus_s_name_as_a_subheading_is_no_result():
    assert list(case(report("Hepatitis B,,,", "HBsAg,Negative,,")).entries) == ["hbsag"]


@pytest.mark.parametrize(
    ("cells", "found"),
    [
        ("<最低检测限,IU/mL,", "negative"),
        ("低于检测值下限,IU/mL,", "negative"),
        ("小于500,copies/mL,", "negative"),
        ("高于检测上限,IU/mL,", "positive"),
        ("3.2×10E3,拷贝/毫升,<5×10E2", "positive"),
        ("3200,copies/mL,<500(阴性)", "positive"),
        ("3200,copies/mL,Negative: <500 Positive: >=500", "positive"),
        ("600,copies/mL,Negative: <500 Positive: >=1000", "missing"),
        ("3.200,copies/mL,<500", "pending"),
    ],
)
def test_a_viral_load(cells, found):
    assert values(report(f"EBV DNA,{cells}"), "ebv_dna") == [found]


@pytest.mark.parametrize(("words", "found"), [("未检测", []), ("未检测到", ["negative"]), ("未检出", ["negative"])])
def test_not_tested_is_not_not_detected(words, found):
    assert values(report(f"CMV DNA,{words},IU/mL,<20"), "cmv_dna") == found


@pytest.mark.parametrize("foot", [f"Scheduled collection {DAY}", f"Ward: B  Planned collection date: {DAY}"])
def test_a_collection_that_is_still_to_come_dates_nothing(foot):
    assert values(f"Test,Result,Unit,Range\nALT,30,U/L,7-40\n{foot}\n", "alt") == []


@pytest.mark.parametrize("title", ["Donor screening", "供者检查"])
def test_a_table_under_the_donor_s_title_is_not_the_patient_s(title):
    assert "negative" not in values(f"Collected: {DAY}\n{title}\nTest,Result\nHBsAg,Negative\n", "hbsag")


@pytest.mark.parametrize("result", ["Positive (1:640)", "阳性 1:320 胞浆颗粒型", "1:160 fine speckled"])
def test_a_titer_with_its_words(result):
    assert values(report(f"ANA by IFA,{result},,Negative"), "ana") == ["positive"]


@pytest.mark.parametrize("cells", ["162 偏高,U/L,7-40", "162 H*,U/L,7-40", "*162,U/L,7-40", "162▲,U/L,less than 40"])
def test_a_figure_with_its_flag(cells):
    (entry,) = case(report(f"ALT,{cells}")).entries["alt"]
    assert (entry.text, entry.high.text) == ("162", "40")


@pytest.mark.parametrize(("figure", "found"), [("999", ["999"]), ("9999", [])])
def test_four_nines_are_no_transaminase(figure, found):
    assert values(report(f"ALT,{figure},U/L,7-40"), "alt") == found


@pytest.mark.parametrize(
    ("cells", "found"),
    [
        ("0.01,COI,>1", "missing"),
        ("8.5,S/CO,>1", "missing"),
        ("0.01(阳性),COI,>1", "positive"),
        ("2.1(阴性),COI,>1", "negative"),
        ("0.1,S/CO,<1", "negative"),
    ],
)
def test_an_antibody_whose_assay_may_read_lower_the_more_there_is(cells, found):
    assert values(report(f"Anti-HBc,{cells}"), "anti_hbc") == [found]


def test_a_bare_cut_off_does_not_make_such_an_antibody_negative():
    assert values(f"Test,Result,Cut-off,Collected\nAnti-HBe,0.01,1.0,{DAY}\n", "anti_hbe") == ["missing"]


def test_the_caution_on_such_an_antibody_asks_for_the_laboratory_s_word():
    fact = bundled_catalog().facts["anti_hbc"]
    bare, called = (read_entry(fact, {"value": each, "low": "1"}) for each in ("0.01", "0.01 positive"))
    assert "Enter the laboratory's word" in str(entry_caution(bare))
    assert not entry_caution(called)


@pytest.mark.parametrize(
    "content",
    [
        f"检验项目名称,简称,检测值,单位,正常参考范围,采样日期,审核日期\n谷丙转氨酶,ALT,162,U/L,7-40,{DAY},2026-03-06\n",
        f"Test,Result,Unit,Ref.,Status,Collected,Verified Date\nALT,162,U/L,7-40,High,{DAY},2026-03-06\n",
        f"LBTEST,LBORRES,LBORRESU,LBORNRLO,LBORNRHI,LBNRIND,LBDTC\nALT,162,U/L,7,40,HIGH,{DAY}\n",
        f"DOB: 1990-02-03  Collection Date/Time: {DAY}\nTest,Result,Unit,Range\nALT,162,U/L,7-40\n",
    ],
)
def test_other_headings(content):
    (entry,) = case(content).entries["alt"]
    assert (entry.text, entry.high.text, entry.date.iso()) == ("162", "40", DAY)


def test_a_column_that_says_a_result_is_not_verified_still_holds_it_back():
    assert values(f"Test,Result,Unit,Collected,Verified\nALT,30,U/L,{DAY},No\n", "alt") == ["pending"]


def test_redcap_s_first_column_joins_the_rows_whatever_its_name():
    rows = "P1,labs,1,20,2026-03-01\nP1,labs,2,162,2026-03-05\nP2,labs,1,30,2026-03-05\n"
    reading = read(
        f"patient_code,redcap_repeat_instrument,redcap_repeat_instance,ALT (U/L),results date\n{rows}", B_ALL
    )
    assert [(row.id, len(row.case.entries["alt"])) for row in reading.rows] == [("P1", 2), ("P2", 1)]


@pytest.mark.parametrize(
    ("earlier", "later", "found"),
    [("30", "162#", ["pending", "pending"]), ("162#", "30", ["pending", "30"]), ("30", "Hemolyzed", ["30", "pending"])],
)
def test_a_file_by_itself_is_not_decided_by_a_figure_that_an_unread_one_replaces(earlier, later, found):
    reading = read(f"Test,Unit,Range,2026-03-01,{DAY}\nALT,U/L,7-40,{earlier},{later}\n", B_ALL)
    assert [each.entry.text for each in standing_alone(reading.results)] == found
