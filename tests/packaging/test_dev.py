"""The set-up script, with apt, pip and venv replaced by a recorder so that nothing is installed."""

import importlib.util
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SCRIPT = ROOT / "packaging" / "dev.py"


@pytest.fixture
def dev(tmp_path):
    # Loaded by path, since `import packaging` means the library of that name. Each test has its own copy to alter.
    spec = importlib.util.spec_from_file_location("dev", SCRIPT)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.VENV, module.PINS, module.PYPROJECT = tmp_path / ".venv", tmp_path / "pins", tmp_path / "pyproject.toml"
    module.PINS.write_text("pins")
    module.PYPROJECT.write_text("project")
    return module


@pytest.fixture
def steps(dev):
    """Every set-up command, as a line of text. All of them succeed."""
    lines = []

    def step(*command):
        lines.append(" ".join(map(str, command)))
        if "-m venv" in lines[-1]:
            (dev.VENV / "works").touch()
        return True

    dev.step = step
    dev.ask = lambda *command: None
    dev.is_debian = lambda: False
    dev.venv_works = lambda: (dev.VENV / "works").exists()
    return lines


@pytest.fixture
def installed(dev, steps):
    """A file in a finished environment, which is gone if the environment is made again."""
    dev.prepare_venv()
    steps.clear()
    marker = dev.VENV / "lib" / "marker"
    marker.parent.mkdir()
    marker.touch()
    return marker


def test_the_first_use_installs_and_says_so_on_stderr(dev, steps, capsys):
    dev.prepare_venv()
    venv, pins, project, practice, _ = steps
    assert "-m venv" in venv
    assert "--require-hashes" in pins
    assert "--no-deps --no-build-isolation --editable" in project
    assert "play_ahead" in practice
    printed = capsys.readouterr()
    assert printed.out == ""
    assert "Installing" in printed.err


def test_the_second_use_installs_nothing(dev, steps, installed):
    dev.prepare_venv()
    assert steps == []


@pytest.mark.parametrize("file", ["PINS", "PYPROJECT"])
def test_a_change_is_installed_in_place(dev, steps, installed, file):
    getattr(dev, file).write_text("changed")
    dev.prepare_venv()
    assert steps
    assert installed.exists()


def test_an_environment_made_by_hand_is_kept(dev, steps, installed):
    dev.stamp_file().unlink()
    dev.prepare_venv()
    assert steps
    assert installed.exists()


def test_a_moved_environment_is_made_again(dev, installed, tmp_path):
    dev.VENV = dev.VENV.rename(tmp_path / "moved")
    dev.prepare_venv()
    assert not (dev.VENV / "lib").exists()
    assert dev.read_stamp() == dev.wanted_stamp()


def test_an_environment_without_its_python_is_made_again(dev, installed):
    (dev.VENV / "works").unlink()
    dev.prepare_venv()
    assert not installed.exists()
    assert dev.venv_works()


def test_a_failed_install_is_reported_and_begun_again(dev, installed, capsys):
    dev.PINS.write_text("changed")
    pip, dev.pip = dev.pip, lambda *arguments: False
    assert dev.main(["run"]) == 2
    assert "Could not install the dependencies" in capsys.readouterr().err
    dev.pip = pip
    dev.prepare_venv()
    assert not installed.exists()


@pytest.mark.parametrize(("prefix", "start"), [([], "env "), (["sudo", "-n"], "sudo -n env ")])
def test_system_packages_are_installed_where_allowed(dev, steps, prefix, start):
    dev.root_prefix = lambda: prefix
    assert dev.install_system_packages(["libegl1"], "libraries")
    update, install = steps
    assert update.endswith(" update")
    assert install.startswith(start)
    assert install.endswith(" libegl1")


def test_without_root_the_command_is_printed_with_this_releases_names(dev, steps, capsys):
    dev.root_prefix = lambda: None
    dev.ask = lambda *command: "Package: libglib2.0-0t64" if command[-1] == "libglib2.0-0t64" else None
    assert not dev.install_system_packages(["libegl1", "libglib2.0-0", "libcups2"], "libraries")
    assert steps == []
    assert "sudo apt-get install -y libegl1 libglib2.0-0t64 libcups2\n" in capsys.readouterr().err


def test_only_what_is_missing_is_asked_for(dev, monkeypatch):
    monkeypatch.setattr(dev.shutil, "which", lambda name: name)
    dev.loads = lambda library: library != "libxcb-icccm.so.4"
    dev.ask = lambda *command: "DejaVu Sans" if command[-1] == ":lang=en" else ""
    assert dev.missing_for_qt() == ["libxcb-icccm4", "fonts-liberation", "fonts-noto-cjk"]


def test_other_systems_are_left_alone(dev, steps):
    dev.loads = lambda library: False
    dev.prepare_qt()
    assert steps == []


@pytest.mark.parametrize(
    ("arguments", "whole_suite"),
    [([], True), (["-x"], True), (["-k", "here"], True), (["-k", "a or " * 99], True), (["here::test"], False)],
)
def test_the_suite_is_found_from_any_folder(dev, tmp_path, monkeypatch, arguments, whole_suite):
    (tmp_path / "here").touch()
    monkeypatch.chdir(tmp_path)
    assert (str(ROOT / "tests") in dev.pytest_arguments(arguments)) == whole_suite


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in for screener is a shell script")
def test_run_passes_on_folder_arguments_streams_and_exit_code(tmp_path):
    screener = tmp_path / "bin" / "screener"
    screener.parent.mkdir()
    screener.write_text('#!/bin/sh\npwd -P; printf "%s\\n" "$@"; cat; echo "no display" >&2; exit 3\n')
    screener.chmod(0o755)
    driver = (
        "import dev, pathlib, sys; dev.VENV = pathlib.Path.cwd(); dev.is_debian = lambda: False;"
        "dev.prepare_venv = lambda: dev.step('sh', '-c', 'cat; echo chatter'); sys.exit(dev.main(sys.argv[1:]))"
    )
    done = subprocess.run(
        [sys.executable, "-c", driver, "run", "check", "a case.yaml", "--help"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(SCRIPT.parent)},
        input="piped",
        capture_output=True,
        text=True,
    )
    assert done.stdout.splitlines() == [str(tmp_path.resolve()), "check", "a case.yaml", "--help", "piped"]
    assert done.stderr.splitlines() == ["chatter", "no display"]
    assert done.returncode == 3


def test_an_old_python_is_told_what_is_needed(dev, steps, capsys):
    dev.OLDEST_PYTHON = (3, 99)
    assert dev.main(["run"]) == 2
    assert "needs Python 3.99 or newer" in capsys.readouterr().err


@pytest.mark.parametrize("arguments", [[], ["start"], ["check", "case.yaml"]])
def test_a_wrong_command_is_shown_the_right_one(dev, steps, capsys, arguments):
    assert dev.main(arguments) == 2
    assert "run check" in capsys.readouterr().err
    assert steps == []


def test_every_dependency_is_pinned_with_hashes_and_no_address():
    pins = (ROOT / "packaging" / "requirements.txt").read_text(encoding="utf-8")
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project = settings["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["dev"] + settings["build-system"]["requires"]
    names = {re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower() for requirement in wanted}
    pinned = set(re.findall(r"^([\w-]+)==.*\n +--hash=", pins, re.MULTILINE))
    assert names <= pinned, "run: python3 packaging/dev.py pin"
    assert "://" not in pins


def test_the_build_tools_are_pinned_apart_and_agree_with_the_rest():
    texts = [(ROOT / "packaging" / name).read_text("utf-8") for name in ("requirements.txt", "requirements-build.txt")]
    usual, building = (dict(re.findall(r"^([\w-]+)==(\S+).*\n +--hash=", text, re.MULTILINE)) for text in texts)
    assert "pyinstaller" in building.keys() - usual.keys()
    assert all(usual.get(name, version) == version for name, version in building.items())
    assert "://" not in texts[1]


def test_build_installs_its_tools_and_only_build_does(dev, steps, installed, monkeypatch):
    monkeypatch.setattr(dev.shutil, "which", lambda name: None if name == "xdotool" else name)
    dev.is_debian, dev.root_prefix, dev.missing_for_qt, dev.loads = lambda: True, list, list, lambda library: True
    dev.hand_over = lambda name, arguments: 0
    assert (dev.main(["run"]), steps) == (0, [])
    assert dev.main(["build"]) == 0
    _, apt, pip = steps
    assert apt.endswith("--no-install-recommends xdotool")
    assert pip.endswith(f"--require-hashes --requirement {dev.BUILD_PINS}")
