"""The names that programs may use, as docs/architecture.md lists them. Names may be added, never taken away."""

import re
from datetime import date
from pathlib import Path

import pytest

import screener

STORED = Path(__file__).parent / "format-1"
MANUAL = Path(__file__).parents[2] / "docs" / "architecture.md"


def test_the_manuals_program_runs(monkeypatch, capsys):
    monkeypatch.chdir(MANUAL.parents[1])
    program, printed = re.findall(r"```(?:python|text)\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    exec(program, {})
    assert capsys.readouterr().out == printed


def test_a_case_is_read_and_decided():
    protocol = screener.load_protocol(id_or_path="NCT05765006")
    case, _ = screener.read_cases(path=str(STORED / "case.yaml"), protocol=protocol, today=date(2030, 1, 1))
    assert isinstance(protocol, screener.Protocol) and isinstance(case, screener.Case)
    assert (case.id, case.protocol, case.checkpoint, case.as_of) == ("007", protocol, "screening", date(2026, 6, 12))

    assessment = screener.assess(case=case)
    assert isinstance(assessment, screener.Assessment) and assessment.case is case
    assert assessment.verdict is screener.Verdict.INELIGIBLE and assessment.summary.startswith("Ineligible")
    result = assessment["EX07"]
    assert isinstance(result, screener.CriterionResult) and result in assessment.criteria
    assert (result.code, result.status, result.clears_on) == ("EX07", screener.Status.WAIT, date(2026, 6, 25))
    assert "prednisone" in result.explanation and assessment["IN04"].needs == ("sle_diagnosis_date",)


def test_a_protocol_names_itself():
    protocol = screener.load_protocol(STORED / "protocol.yaml")
    assert (protocol.id, protocol.version) == ("MM-101", "1") and "myeloma" in protocol.title


def test_the_words_for_results():
    assert {"pass", "not_applicable", "fail", "missing", "review", "wait"} <= set(screener.Status)
    assert {"ineligible", "incomplete", "review", "wait", "eligible"} <= set(screener.Verdict)


def test_errors_name_their_place(tmp_path):
    (tmp_path / "a.yaml").write_text("id: A\nprotocol: NCT05765006\nfacts: {dialisis: no}\n")
    (case,) = screener.read_cases(tmp_path / "a.yaml")
    assert isinstance(case, screener.UnreadableCase) and case.id == "A"
    assert (case.error.file, case.error.line) == (str(tmp_path / "a.yaml"), 3)
    assert "dialisis" in case.error.cause and "dialysis" in case.error.fix
    with pytest.raises(screener.InputError, match=r"absent\.yaml"):
        screener.read_cases(tmp_path / "absent.yaml")
