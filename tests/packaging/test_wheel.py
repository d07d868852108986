"""The wheel, built for real and used away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile

import pytest

from tests.packaging.conftest import ROOT


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    builders = pytest.importorskip("hatchling.builders.wheel", reason="`dev.py test` installs it")
    (built,) = builders.WheelBuilder(str(ROOT)).build(
        directory=str(tmp_path_factory.mktemp("wheel")), versions=["standard"]
    )
    with zipfile.ZipFile(built) as archive:
        yield archive


def test_it_holds_every_module_and_data_file_and_nothing_else(wheel, script):
    # The builder leaves out whatever .gitignore matches, without a word.
    held = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert held == {file.as_posix() for file in script("contents").own_files()}
    assert {"yaml", "lark", "html", "qss", "svg"} <= {name.rpartition(".")[2] for name in held}


def test_unpacked_elsewhere_it_decides_a_case(wheel, tmp_path):
    wheel.extractall(tmp_path)
    program = "import sys, criteria, ui.cli; print(criteria.__file__, file=sys.stderr); sys.exit(ui.cli.main())"
    done = subprocess.run(
        [sys.executable, "-c", program, "check", "--json", ROOT / "docs" / "examples" / "eligible.yaml"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.stderr.startswith(str(tmp_path))
    assert json.loads(done.stdout)["verdict"] == "eligible"
