"""A report is imported whole: any test of the catalog is taken, and only the trial's tests can hold it up."""

from collections import defaultdict

import pytest

from criteria.catalog.catalog import bundled_catalog
from screener.importers.choices import Choices
from screener.importers.names import name_key
from screener.importers.reading import read_source
from screener.importers.source import Source
from tests.criteria.small_protocol import protocol
from tests.screener.importers.lists import TODAY, read
from tests.screener.importers.outcomes import DAY, values
from tests.screener.importers.reports import HEADINGS, oru, table

ALT = f"ALT,35,U/L,7-40,{DAY},final"


def line(name, value="5", unit="", day=DAY, status="final"):
    return f'"{name}","{value}",{unit},,{day},{status}'


def stored(reading):
    assert reading.error is None
    return [(each.entry.fact.key, each.entry.text) for each in reading.results if each.entry]


def under(trial, content):
    return read_source(Source("file", content.encode()), trial, Choices(), TODAY)


def test_no_two_tests_have_the_same_name():
    owners = defaultdict(set)
    for fact in bundled_catalog().facts.values():
        for name in (fact.key, fact.label, *fact.names):
            owners[name_key(name)].add(fact.key)
    assert {name: keys for name, keys in owners.items() if len(keys) > 1} == {}


@pytest.mark.parametrize(
    ("name", "unit", "key"),
    [
        ("Alanine aminotransferase (ALT)", "U/L", "alt"),
        ("Alanine aminotransferase ALT", "U/L", "alt"),
        ("谷丙转氨酶(ALT)", "U/L", "alt"),
        ("谷丙转氨酶ALT", "U/L", "alt"),
        ("*肌酐", "umol/L", "creatinine"),
        ("3 血清肌酐（CREA）", "umol/L", "creatinine"),
        ("1 白细胞计数", "10^9/L", "wbc"),
        ("12.WBC 白细胞计数", "10^9/L", "wbc"),
        ("Bilirubin, Total", "mg/dL", "total_bilirubin"),
        ("Carbon Dioxide, Total", "mEq/L", "bicarbonate"),
        ("Neutrophils", "10^9/L", "anc"),
        ("Neutrophils", "%", "neutrophils_percent"),
        ("Neutrophils (Absolute)", "x10E3/uL", "anc"),
        ("中性粒细胞(NEUT#)", "10^9/L", "anc"),
        ("中性粒细胞(NEUT)", "%", "neutrophils_percent"),
        ("RDW", "fL", "rdw_sd"),
        ("血钾(K)", "mmol/L", "potassium"),
        ("Calcium, ionized", "mmol/L", "ionized_calcium"),
        ("BUN", "mg/dL", "bun"),
        ("尿素", "mmol/L", "urea"),
        ("Hemoglobin A1c", "%", "hba1c"),
        ("PT", "s", "prothrombin_time"),
        ("PT (INR)", "", "inr"),
        ("D-dimer", "mg/L", "d_dimer"),
        ("D-dimer", "mg/L FEU", "d_dimer_feu"),
        ("D-dimer", "ng/mL DDU", "d_dimer_ddu"),
        ("FEV1", "%", "fev1"),
    ],
)
def test_a_name_as_it_is_printed(name, unit, key):
    assert stored(read(table(line(name, unit=unit)))) == [(key, "5")]


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("BUN/Creatinine Ratio", "ratio"),
        ("BUN/Creatinine", ""),
        ("AST/ALT", ""),
        ("Urine sodium", "mmol/L"),
        ("尿钾", "mmol/L"),
        ("Calcium, corrected", "mmol/L"),
        ("尿素(BUN)", "mg/dL"),
        ("Neutrophils", ""),
        ("Neutrophils #", "%"),
        ("PT", "%"),
        ("PCT", "%"),
        ("DLCO", ""),
        ("QTc", "ms"),
        ("2 h glucose", "mmol/L"),
        ("CMV IgG", "g/L"),
    ],
)
def test_another_test_is_listed_without_a_question(name, unit):
    reading = read(table(ALT, line(name, unit=unit)))
    assert stored(reading) == [("alt", "35")]
    other = reading.results[1]
    assert other.note and other.match.is_foreign and not other.error


def test_the_five_markers_of_hepatitis_b_are_told_apart():
    names = ("乙肝表面抗原(HBsAg)", "乙肝表面抗体(HBsAb)", "HBeAg", "Anti-HBe", "Hepatitis B core antibody, total")
    calls = ("negative", "positive", "negative", "negative", "positive")
    keys = ("hbsag", "anti_hbs", "hbeag", "anti_hbe", "anti_hbc")
    assert stored(read(table(*map(line, names, calls)))) == list(zip(keys, calls, strict=True))


@pytest.mark.parametrize("name", ["HIV PCR", "HIV quant", "HIV-1 RNA"])
def test_a_viral_load_is_not_the_antibody(name):
    assert stored(under(protocol("hiv is negative"), table(line(name, "not detected")))) == [("hiv", "pending")]


def test_a_name_of_two_tests_is_asked_about_until_it_is_matched():
    content = table(line("ALT (SGOT)", "19", "U/L"))
    reading = read(content)
    assert stored(reading) == [("alt", "pending"), ("ast", "pending")]
    assert "ALT, AST" in reading.results[0].note
    assert stored(read(content, tests={reading.results[0].match.key: "alt"})) == [("alt", "19")]


def test_a_name_of_two_tests_is_asked_about_even_if_both_have_results():
    reading = read(table(ALT, line("AST", "22", "U/L"), line("ALT (SGOT)", "19", "U/L")))
    assert stored(reading) == [("alt", "35"), ("ast", "22")] and "match it by hand" in reading.results[-1].note


def test_a_match_by_hand_for_a_percentage_leaves_the_count_of_that_name_alone():
    content = table(line("Neutrophils", "62", "%"), line("Neutrophils", "4.1", "10^9/L"))
    assert stored(read(content, tests={read(content).results[0].match.key: "ignore"})) == [("anc", "4.1")]


def test_a_code_settles_a_shared_name():
    assert stored(read(oru("NM|48065-7^D-dimer^LN||0.4|ug/mL|||||F"))) == [("d_dimer_feu", "0.4")]


@pytest.mark.parametrize(
    "lines",
    [
        [line("Sodium", "140", "furlongs")],
        [line("Sodium", "see note", "mmol/L")],
        [line("Sodium", "140", "mmol/L", day="")],
        [line("Sodium", "140", "mmol/L", day="03/04/2026")],
        [line("Ferritin", "1,500", "ng/mL")],
        [line("Glucose", f"5.{number}", "mmol/L") for number in range(501)],
    ],
)
def test_a_problem_with_an_unused_test_holds_nothing_up(lines):
    reading = read(table(ALT, *lines))
    assert stored(reading) == [("alt", "35")]
    assert not (reading.open_question or reading.has_undated_results) and reading.results[-1].note


def test_an_unread_column_beside_an_unused_test_holds_nothing_up():
    reading = read(f"{HEADINGS.strip()},Fluid\n{ALT},\n{line('Sodium', '40', 'mmol/L')},urine\n")
    assert (stored(reading), reading.open_question) == ([("alt", "35")], None)


def test_a_report_of_unused_tests_alone_has_its_questions_asked():
    content = table(line("Sodium", "140", "mmol/L", day="03/02/2026"))
    assert read(content).open_question.topic == "date_order"
    assert stored(read(content, date_order="day_first")) == [("sodium", "140")]


def test_a_negative_is_not_stored_without_the_unread_positive_that_followed_it():
    lines = line("HIV Ab", "negative", day="2026-03-01"), line("HIV-1 confirmation", "reactive")
    assert stored(read(table(ALT, *lines))) == [("alt", "35")]


def test_an_unreadable_correction_still_takes_an_unused_result_back():
    reading = read(table(ALT, line("Sodium", "see note", "mmol/L", status="corrected")))
    assert reading.results[1].retracts


def test_a_remark_about_igm_still_casts_doubt_on_serology():
    content = table(line("HBsAg", "negative"), line("Comment", "IgM weakly reactive"))
    assert values(content, "hbsag") == ["equivocal"]


def test_a_protocols_own_test_keeps_its_names_and_codes():
    own = {"label": "LDH", "type": "result", "units": {"U/L": "1"}, "loinc": ["2532-0"]}
    trial = protocol("ldh_level < 500", facts={"ldh_level": own})
    for test in ("^LDH", "2532-0^Lactate dehydrogenase^LN"):
        assert stored(under(trial, oru(f"NM|{test}||200|U/L|||||F"))) == [("ldh_level", "200")]


def test_a_result_that_may_be_a_protocols_own_test_is_not_taken_for_the_catalogs():
    own = {"hiv_screen": {"label": "HIV Ag", "type": "positive_negative"}}
    reading = under(protocol("hiv_screen is negative", facts=own), table(line("HIV Ag/Ab combo", "reactive")))
    assert stored(reading) == [("hiv_screen", "equivocal")]
