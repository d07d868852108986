import pytest

from criteria.protocols.loading import bundled_protocols
from tests.pdf_text import text_of
from tests.ui.cli.conftest import LUPUS


@pytest.fixture
def edited(tmp_path):
    def write(old, new):
        source = bundled_protocols()[LUPUS].source
        assert old in source
        (path := tmp_path / "own.yaml").write_text(source.replace(old, new), encoding="utf-8")
        return path

    return write


def test_list_names_every_protocol(screener):
    assert [line.split()[0] for line in screener("protocol", "list").out.splitlines()] == list(bundled_protocols())


@pytest.mark.parametrize("protocol", bundled_protocols().values(), ids=str)
def test_a_bundled_protocol_is_shown_whole_and_passes_its_checks(screener, protocol):
    shown = screener("protocol", "show", protocol.id).out
    assert all(criterion.wording in shown for criterion in protocol.criteria.values())
    assert screener("protocol", "show", protocol.id, "--source").out == protocol.source
    assert [screener("protocol", check, protocol.id).status for check in ("lint", "test")] == [0, 0]


def test_lint_fails_on_a_misspelled_fact_with_its_line(screener, edited):
    run = screener("protocol", "lint", edited("age between 18", "agee between 18"))
    assert run.status == 1
    assert "own.yaml, line" in run.err
    assert "“age”" in run.err


def test_test_fails_on_a_moved_threshold(screener, edited):
    run = screener("protocol", "test", edited("between 18 and 70", "between 18 and 69"))
    assert run.status == 1
    assert "IN02 is fail, not pass" in run.err


@pytest.mark.parametrize("command", ["show", "lint", "test"])
def test_a_file_that_is_not_there_is_bad_input(screener, tmp_path, command):
    assert screener("protocol", command, tmp_path / "absent.yaml").status == 2


def test_worksheet(screener, tmp_path):
    command = ("protocol", "worksheet", LUPUS, "--out", tmp_path / "sheet.pdf", "--checkpoint")
    assert "Did you mean “infusion”?" in screener(*command, "infuson").err
    assert screener(*command, "infusion").status == 0
    assert "Infusion worksheet" in text_of(tmp_path / "sheet.pdf")


def test_show_reads_each_rule_out_in_english(screener):
    assert "Passes when age at consent is at least 18 and at most 70." in screener("protocol", "show", LUPUS).out


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("sledai >= 8", "sledai >= 800", "No candidate can meet"),
        ("code: IN03", "code: IN02", "used twice"),
        ("format: 1", "[", "YAML"),
    ],
)
def test_lint_fails_with_line_and_cause(screener, edited, old, new, cause):
    run = screener("protocol", "lint", edited(old, new))
    assert run.status == 1
    assert any("own.yaml, line" in line and cause in line for line in run.err.splitlines())


def test_diff(screener, edited):
    run = screener("protocol", "diff", LUPUS, edited("between 18 and 70", "between 18 and 75"))
    assert run.status == 0
    assert "Changed: IN02 Age\n  Meaning\n    - Passes when age at consent is at least 18 and at most 70." in run.out
    assert "Check IN02: The rule no longer says 70" in run.out
    assert "They are the same." in screener("protocol", "diff", LUPUS, LUPUS).out


def test_new_writes_a_draft_that_passes_its_checks_and_spares_an_edited_one(screener, tmp_path):
    (pasted := tmp_path / "criteria.txt").write_text("Inclusion:\n* Age 18 to 60\nExclusion:\n* Gout", encoding="utf-8")
    command = ("protocol", "new", "--from-ctgov", pasted, "--out", draft := tmp_path / "GOUT-1.yaml")
    assert screener(*command).status == 0
    assert [screener("protocol", check, draft).status for check in ("lint", "test")] == [0, 0]
    assert "GOUT-1 v1" in screener("protocol", "show", draft).out
    assert (screener(*command).status, screener(*command, "--replace").status) == (2, 0)
