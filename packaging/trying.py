"""Use the frozen app as a site would, away from the checkout, before it is packaged."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from places import ROOT

from criteria.protocols.loading import bundled_protocols

PATIENCE_SECONDS = 300


class AppFailed(Exception):
    pass


def try_app(program: Path) -> None:
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        environment = {key: value for key, value in os.environ.items() if not key.startswith(("PYTHON", "QT_"))}
        # The window keeps its error log under XDG_DATA_HOME.
        environment |= {"XDG_DATA_HOME": name, "XDG_CONFIG_HOME": name, "SCREENER_PASSWORD": "practice"}
        case = str(ROOT / "docs" / "examples" / "eligible.yaml")
        signed_in = ["--workspace", "practice", "--user", "coordinator"]
        for arguments in (
            ["selftest", "--pdf", "selftest.pdf"],
            ["check", case, "--pdf", "summary.pdf"],
            ["demo", "--workspace", "practice", "--no-window", "--candidates", "6"],
            ["verify", *signed_in],
            ["log", "--protocol", next(iter(bundled_protocols())), "--out", "log.xlsx", *signed_in],
        ):
            print("$ screener", *arguments, flush=True)
            output = None if arguments[0] == "selftest" else subprocess.DEVNULL
            if status := subprocess.run([program, *arguments], cwd=folder, env=environment, stdout=output).returncode:
                raise AppFailed(f"The frozen app's `{arguments[0]}` ended with status {status}.")
        if sys.platform == "linux":
            _open_window(program, folder, environment)


def _open_window(program: Path, folder: Path, environment: Mapping[str, str]) -> None:
    print("$ screener demo", flush=True)
    with _virtual_display() as display:
        on_display = {**environment, "DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        with _running([program, "demo", "--workspace", "practice"], cwd=folder, env=on_display) as app:
            # The title says "practice" once the workspace is open and its first page is built.
            search = ["xdotool", "search", "--onlyvisible", "--name", "practice"]
            deadline = time.monotonic() + PATIENCE_SECONDS
            while subprocess.run(search, env=on_display, capture_output=True).returncode:
                _require_no_fault(app, folder)
                if time.monotonic() > deadline:
                    raise AppFailed("The frozen app showed no window.")
                time.sleep(0.5)
            time.sleep(3)  # For it to paint.
            _require_no_fault(app, folder)
    print("The window opened.", flush=True)


def _require_no_fault(app: subprocess.Popen[bytes], folder: Path) -> None:
    if app.poll() is not None:
        raise AppFailed(f"The frozen app's window ended with status {app.returncode}.")
    for log in folder.rglob("errors.log"):
        raise AppFailed(f"The frozen app's window logged an error:\n{log.read_text(encoding='utf-8')}")


@contextmanager
def _virtual_display() -> Iterator[str]:
    # It picks a free display, and prints the number once it is ready. A reset would refuse whoever came just then.
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-noreset"]
    with _running(command, stdout=subprocess.PIPE) as server:
        number = server.stdout.readline().decode().strip() if server.stdout else ""
        if not number:
            raise AppFailed("Xvfb, on which the window is tried, did not start.")
        yield f":{number}"


@contextmanager
def _running(command: Sequence[str | Path], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
