import re
import sys

import pytest


def test_version(screener):
    assert re.fullmatch(r"Screener \d+\.\d+\S*\n", screener("--version").out)


@pytest.mark.parametrize(
    "arguments", [["chek"], ["check"], ["check", "--jsn", "a"], ["--workspace", "a", "check", "b"]]
)
def test_a_wrong_command_line_exits_2(screener, arguments):
    run = screener(*arguments)
    assert (run.status, run.out) == (2, "")
    assert "--help" in run.err


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems always have a display")
@pytest.mark.parametrize("arguments", [[], ["demo"]])
def test_without_a_display_it_points_to_check(process, arguments):
    child = process(*arguments)
    _, err = child.communicate()
    assert child.returncode == 2
    assert b"no display" in err
    assert b"screener check" in err


def test_a_fault_shows_neither_a_traceback_nor_data(screener, case_file, eligible, monkeypatch):
    monkeypatch.setattr("ui.cli.console.write", lambda text: {}[text])
    run = screener("check", case_file(eligible))
    assert run.status == 3
    assert "KeyError" in run.err
    assert "Traceback" not in run.err
    assert eligible["id"] not in run.err
