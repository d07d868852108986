import json

import pytest

import screener
from criteria.base.text_file import MAX_BYTES
from criteria.cases.case import read_case
from criteria.cases.case_file import parse_cases, write_case
from tests.criteria.patients import LUPUS, TODAY, case_of
from tests.samples import EXAMPLES

HEAD = "id: 007\nprotocol: NCT05765006\nas_of: 2026-06-12\n"


def read(text, file="cases.yaml"):
    return list(parse_cases(text, None, TODAY, file=file))


def error_of(text, file="cases.yaml"):
    (case,) = read(text, file)
    return str(case.error)


@pytest.mark.parametrize(
    ("name", "verdict"), [("eligible", "eligible"), ("ineligible", "ineligible"), ("waiting", "wait")]
)
def test_the_shipped_examples_come_out_as_named(name, verdict):
    (case,) = screener.read_cases(EXAMPLES / f"{name}.yaml")
    assert screener.assess(case).verdict == verdict


def test_no_published_lupus_patient_fails_and_each_is_told_what_is_missing():
    assessments = [screener.assess(case) for case in screener.read_cases(EXAMPLES / "lupus-published.yaml")]
    assert [assessment.verdict for assessment in assessments] == ["incomplete"] * 8
    for assessment in assessments:
        assert {"creatinine", "medications_reviewed", "regimen_stable_since"} <= assessment.needed
        assert all("Needs: " in result.explanation for result in assessment.criteria if result.status == "missing")


def test_no_scalar_is_reinterpreted():
    (case,) = read(HEAD + "facts: {ana: 1:20, dialysis: no, inr: 1.10}")
    assert (case.id, case.entries["ana"][0].text, case.entries["inr"][0].text) == ("007", "1:20", "1.10")


def test_json_numbers_and_booleans_are_read_exactly():
    (case,) = read('{"protocol": "NCT05765006", "facts": {"inr": 1.10, "dialysis": false, "ana": null}}', "a.json")
    assert {key: entries[0].text for key, entries in case.entries.items()} == {"inr": "1.10", "dialysis": "no"}


def test_a_broken_case_does_not_take_the_others_with_it():
    first, broken, last = read(f"{HEAD}---\nid: [unclosed\n---\n{HEAD}")
    assert (first.id, last.id) == ("007", "007")
    assert "cases.yaml, line 6: This is not valid YAML" in str(broken.error)


def test_a_broken_line_of_json_lines_is_named():
    line = json.dumps({"protocol": "NCT05765006"})
    assert "line 2" in str(read(f"{line}\n{{oops\n{line}\n", "a.jsonl")[1].error)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("facts:\n  dialisis: no", "line 5, facts.dialisis: The key “dialisis” is not known. Did you mean “dialysis”?"),
        ("facts:\n  ecog: 7", "line 5, facts.ecog: “7” is not possible: ECOG is at most 4."),
        ("facts:\n  alt: {value: -3, unit: U/L}", "below zero"),
        ("facts:\n  creatinine: 71", "Creatinine needs its unit. Use one of: µmol/L, mg/dL, mmol/L."),
        ("facts:\n  alt: {value: 3, unit: U/L, hihg: 40}", "Did you mean “high”?"),
        ("facts:\n  dialysis: yes\n  dialysis: no", "line 6: The key “dialysis” is given twice."),
        ("facts:\n  sledai: {present: [rash], absent: [rash]}", "both present and absent"),
        ("medications:\n- {drug: prednisone, study_treatment: yes}", "medications[1].study_treatment"),
        ("medications:\n- {drug: belimumab, dose: 0 mg}", "medications[1].dose"),
        ("judgments: {EX07: fail}", "Use one of: pass, wait."),
        ("readings: {biologic_washout: 5_weeks}", "readings.biologic_washout"),
        ("format: 2", "format"),
    ],
)
def test_bad_input_names_place_cause_and_fix(body, message):
    assert message in error_of(HEAD + body)


def test_deep_nesting_is_refused():
    assert "deeper than 32" in error_of("facts: " + "[" * 100_000)
    assert "deeper than 32" in error_of("[" * 100_000, "a.json")
    assert "deeper than 32" in error_of("[" * 33 + "]" * 33, "a.json")
    through_aliases = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40))
    assert "deeper than 32" in error_of(through_aliases)


def test_an_alias_explosion_is_refused():
    bomb = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}*a{n}]\n" for n in range(12))
    assert "aliases expand" in error_of(bomb)


def test_a_file_over_50_mb_is_refused(tmp_path):
    with (tmp_path / "big.yaml").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    with pytest.raises(screener.InputError, match="larger than 50 MB"):
        screener.read_cases(tmp_path / "big.yaml")


@pytest.mark.parametrize(
    ("encoding", "source"),
    [
        ("utf-8-sig", "化验单 é"),
        ("utf-16", "化验单 é"),
        ("utf-16-le", "化验单"),
        ("gb18030", "化验单"),
        ("cp1252", "Hôpital µm"),
    ],
)
def test_files_as_windows_saves_them(tmp_path, encoding, source):
    text = HEAD + f"facts:\n  inr: {{value: 1, source: {source}}}\n"
    (tmp_path / "a.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    (case,) = screener.read_cases(tmp_path / "a.yaml")
    assert case.entries["inr"][0].source == source


def test_a_saved_case_reads_back_the_same():
    case = case_of(LUPUS, id="007", planned=["infusion"], judgments={"IN03": {"status": "pass", "reason": "no: yes"}})
    (again,) = read(write_case(case.as_raw()))
    assert again.as_raw() == case.as_raw() == read_case(case.as_raw(), LUPUS, TODAY).as_raw()


def test_text_pasted_from_a_word_processor_reads_the_same():
    (case,) = read(HEAD.replace(" ", "\xa0"))
    assert case.id == "007"
    assert "cannot start with a tab" in error_of(HEAD + "facts:\n\tecog: 1")


def test_indented_json_is_read_whatever_its_name():
    assert len(read(json.dumps([{"protocol": "NCT05765006"}] * 2, indent=2), "a.jsonl")) == 2
