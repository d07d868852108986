import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from criteria.cases.case_file import write_case
from criteria.protocols.loading import bundled_protocols
from criteria.results.examples import read_examples
from ui.cli import main

LUPUS = "NCT05765006"


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def screener(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def process():
    """The command in a process of its own, with no display."""

    def start(*arguments, python=(), **environment):
        kept = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
        return subprocess.Popen(
            [sys.executable, *python, "-m", "ui.cli", *map(str, arguments)],
            cwd=Path(__file__).parents[3],
            env=kept | environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    return start


@pytest.fixture
def eligible():
    return read_examples(bundled_protocols()[LUPUS])[0].case.as_raw() | {"id": "SLE-007"}


@pytest.fixture
def case_file(tmp_path):
    def write(*cases):
        path = tmp_path / "cases.yaml"
        path.write_text("---\n".join(map(write_case, cases)), encoding="utf-8")
        return path

    return write
