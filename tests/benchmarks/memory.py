"""Resident memory with a candidate open, and after opening 500, at 10,000 attempts. Reads /proc, so Linux only.

Run: python -m tests.benchmarks.memory FOLDER (see `sites`). The goal is 200 MB, and flat.
"""

import re
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.benchmarks.sites import LARGE, kept, open_site
from tests.benchmarks.window import settle, window_on

GOAL_MB, FLAT_MB, CANDIDATES, EVERY = 200, 5, 500, 100


def resident_mb():
    return int(re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def main(folder):
    with open_site(kept(folder), LARGE) as workspace:
        window, sizes = window_on(workspace), {}
        for count in range(1, CANDIDATES + 1):
            # A stride that shares no factor with the hundred records meets every one of them, in every copy.
            assert window.desk.open_candidate(1 + count * 19)
            settle()
            if count == 1 or count % EVERY == 0:
                sizes[count] = resident_mb()
                print(f"After {count:3} candidates: {sizes[count]:.0f} MB, {len(QApplication.allWidgets())} widgets")
    growth = sizes[CANDIDATES] - sizes[EVERY]
    print(f"Growth from {EVERY} to {CANDIDATES}: {growth:.1f} MB")
    return int(max(sizes.values()) > GOAL_MB or growth > FLAT_MB)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
