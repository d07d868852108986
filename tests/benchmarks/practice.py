"""The time from a click on "Try with practice data" to a painted worklist, and the size of a workspace on disk.

Run: python -m tests.benchmarks.practice
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from PySide6.QtWidgets import QApplication

from screener.practice import play_ahead
from screener.store import layout
from ui.cli import main as screener
from ui.shell.app import warm_up
from ui.shell.main_window import MainWindow

GOAL_SECONDS = 3
CANDIDATES = 300


def from_click_to_worklist(folder):
    """The first screen is up, and has loaded what it loads while the user reads it."""
    window = MainWindow(folder / "own", folder / "practice")
    window.show_entrance()
    window.show()
    warm_up()
    began, began_cpu = perf_counter(), process_time()
    window.entrance.practice_requested.emit()
    while not (window.desk and window.desk.page.table.rows):
        QApplication.processEvents()
    window.repaint()
    took = perf_counter() - began
    print(f"{took:5.1f} s from the click to a worklist ({process_time() - began_cpu:.1f} s of CPU)", flush=True)
    window.close()
    return took


def main(folder):
    began = perf_counter()
    play_ahead()
    print(f"{perf_counter() - began:5.1f} s to play the history ahead, as the set-up does")
    took = from_click_to_worklist(folder)
    screener(["demo", "--workspace", str(folder / "large"), "--no-window", "--candidates", str(CANDIDATES)])
    size = sum(path.stat().st_size for path in (folder / "large").glob(f"{layout.DATABASE}*"))
    print(f"{size / 1e6:5.1f} MB for {CANDIDATES} candidates")
    return int(took > GOAL_SECONDS)


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with TemporaryDirectory() as name:
        sys.exit(main(Path(name)))
