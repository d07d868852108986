"""From starting the process to a painted login window, beside a bare PySide6 window.

Run: python -m tests.benchmarks.launch. The goal is at most 2.5 times as long.
"""

import compileall
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from screener.store.keys import NEGLIGIBLE_COST
from screener.workspace import Workspace

GOAL, ROUNDS = 2.5, 12
ROOT = Path(__file__).parents[2]

# Both end the moment that their window has been painted, and print the processor time used.
END_WHEN_PAINTED = """
import os, time
from PySide6.QtWidgets import QApplication

def paint_and_end(app):
    while not any(window.isExposed() for window in app.topLevelWindows()):
        app.processEvents()
    app.processEvents()
    print(time.process_time(), flush=True)
    os._exit(0)

QApplication.exec = paint_and_end
"""
PROGRAMS = {
    "A bare PySide6 window": """
from PySide6.QtWidgets import QLabel
app = QApplication([])
window = QLabel("Sign in")
window.resize(1366, 768)
window.show()
app.exec()
""",
    "Screener's login window": """
from ui.cli import main
main()
""",
}


def launch(program, folder):
    command = [sys.executable, "-c", END_WHEN_PAINTED + program]
    start = perf_counter()
    done = subprocess.run(
        command, cwd=ROOT, env={**os.environ, "XDG_DATA_HOME": folder}, capture_output=True, check=True
    )
    return (perf_counter() - start) * 1000, float(done.stdout) * 1000


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    for package in ("criteria", "screener", "ui"):
        compileall.compile_dir(ROOT / package, quiet=1)  # As an installer does.
    with TemporaryDirectory() as folder:
        usual = Path(folder, "Screener", "workspace")
        Workspace.set_up(usual, site="A", name="B", password="long enough", kdf_cost=NEGLIGIBLE_COST)[0].close()
        rounds = [[launch(program, folder) for program in PROGRAMS.values()] for _ in range(ROUNDS)]
    best = [[min(each) for each in zip(*times, strict=True)] for times in zip(*rounds, strict=True)]
    for name, (clock, processor) in zip(PROGRAMS, best, strict=True):
        print(f"{name:24} {clock:4.0f} ms ({processor:.0f} ms of processor)")
    (bare, bare_processor), (ours, our_processor) = best
    print(
        f"{ours / bare:.2f} times as long ({our_processor / bare_processor:.2f} in processor time); the goal is {GOAL}"
    )
    return int(ours / bare > GOAL)


if __name__ == "__main__":
    sys.exit(main())
