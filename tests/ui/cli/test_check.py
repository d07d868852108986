import json
import sys

import pytest

from tests.pdf_text import pages_of, size_of, text_of
from tests.ui.cli.conftest import LUPUS


def changed(case, name, **facts):
    return case | {"id": name, "facts": case["facts"] | facts}


def test_json_has_a_line_for_each_case_and_any_verdict_exits_0(screener, case_file, eligible):
    cases = eligible, changed(eligible, "b", dialysis="yes"), changed(eligible, "c", dialysis="unknown")
    run = screener("check", case_file(*cases), "--json")
    assert (run.status, run.err) == (0, "")
    verdicts = [(record["id"], record["verdict"]) for record in run.records]
    assert verdicts == [("SLE-007", "eligible"), ("b", "ineligible"), ("c", "incomplete")]
    (missing,) = (each for each in run.records[2]["criteria"] if each["status"] == "missing")
    assert (missing["code"], missing["needs"], missing["clears_on"]) == ("EX03", ["dialysis"], None)
    assert (run.records[0]["protocol"], run.records[0]["protocol_version"]) == (LUPUS, "2")


def test_text_names_the_version_and_puts_problems_first(screener, case_file, eligible):
    file = case_file(changed(eligible, "b", dialysis="yes"))
    heading, verdict, first, *rest = screener("check", file).out.strip().splitlines()
    assert f"{LUPUS} v2" in heading
    assert verdict.startswith("Ineligible")
    assert first.split()[:2] == ["EX03", "PRESENT"]
    assert len(rest) > 20
    assert len(screener("check", file, "--brief").out.strip().splitlines()) == 3


def test_a_bad_case_gives_an_error_in_its_place_and_the_others_are_decided(screener, case_file, eligible, tmp_path):
    file = case_file(changed(eligible, "bad", dialisis="no"), eligible)
    run = screener("check", file, tmp_path / "absent.yaml", "--json")
    assert run.status == 2
    assert ["error" in record for record in run.records] == [True, False, True]
    line = file.read_text(encoding="utf-8").partition("dialisis")[0].count("\n") + 1
    assert f"cases.yaml, line {line}, facts.dialisis" in run.err
    assert "Did you mean “dialysis”?" in run.err
    assert "absent.yaml: There is no such file" in run.err


@pytest.mark.parametrize("content", [b"", b"\x89PNG\r\n\x1a\n\0\0\0\xff" * 9, b"a: [", b"[" * 99, b"just words"])
def test_a_file_that_is_no_case_is_refused_by_name(screener, tmp_path, content):
    (file := tmp_path / "odd.yaml").write_bytes(content)
    run = screener("check", file)
    assert (run.status, run.out) == (2, "")
    assert run.err.startswith(str(file))


def test_protocol_sets_the_protocol(screener, case_file, eligible):
    del eligible["protocol"]
    assert screener("check", case_file(eligible)).status == 2
    assert screener("check", case_file(eligible), "--protocol", LUPUS, "--json").records[0]["verdict"] == "eligible"
    assert LUPUS in screener("check", case_file(eligible), "--protocol", "NCT0").err


def test_a_files_text_cannot_steer_the_terminal(screener, tmp_path, eligible):
    (file := tmp_path / "case.json").write_text(json.dumps(eligible | {"id": "a\x1b[2Jb"}))
    run = screener("check", file)
    assert run.out + run.err
    assert "\x1b" not in run.out + run.err


def test_the_pdf_holds_each_case_with_its_own_page_numbers(screener, case_file, eligible, tmp_path):
    file = case_file(eligible, changed(eligible, "second", dialysis="yes"))
    assert screener("check", file, "--pdf", tmp_path / "out.pdf", "--paper", "letter").status == 0
    first_pages = [page for page in pages_of(tmp_path / "out.pdf") if "Page 1 of" in page]
    assert ["Ineligible" in page for page in first_pages] == [False, True]
    assert size_of(tmp_path / "out.pdf") == (612, 792)


def test_a_sponsors_pdf_has_no_birth_date(screener, case_file, eligible, tmp_path):
    screener("check", case_file(eligible), "--pdf", tmp_path / "site.pdf")
    screener("check", case_file(eligible), "--pdf", tmp_path / "sponsor.pdf", "--sponsor")
    assert ["1993" in text_of(tmp_path / name) for name in ("site.pdf", "sponsor.pdf")] == [True, False]


def test_a_slip_with_pdf_does_not_overwrite_a_case_file(screener, case_file, eligible):
    file = case_file(eligible)
    before = file.read_bytes()
    assert screener("check", "--pdf", file, file).status == 2
    assert file.read_bytes() == before


def test_a_pdf_needs_no_display_and_a_missing_font_is_reported(process, case_file, eligible, tmp_path):
    child = process("check", case_file(eligible | {"id": "S\U0010fff0"}), "--pdf", tmp_path / "out.pdf")
    _, err = child.communicate()
    assert child.returncode == 0
    assert b"No installed font" in err
    assert "S[U+10FFF0]" in text_of(tmp_path / "out.pdf")


def test_standard_input_is_read_and_output_is_utf8_without_qt_or_sql(process, eligible):
    child = process("check", "-", python=["-X", "importtime"], PYTHONIOENCODING="ascii")
    out, imports = child.communicate(json.dumps(eligible | {"id": "患者"}).encode())
    assert out.decode().startswith("患者 · ")
    assert b"criteria.results.assessment" in imports
    assert [name for name in (b"PySide6", b"sqlalchemy", b"jinja2") if name in imports] == []


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe as an invalid argument")
def test_a_closed_pipe_ends_it_quietly(process, case_file, eligible):
    with process("check", case_file(eligible)) as child:
        child.stdout.close()
        assert (child.stderr.read(), child.wait()) == (b"", 141)
