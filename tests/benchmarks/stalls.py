"""The longest that the window goes without drawing during slow work, at 10,000 attempts.

Run: python -m tests.benchmarks.stalls FOLDER (see `sites`). A timer that should fire every 5 ms notes each gap.
"""

import sys
from itertools import pairwise
from pathlib import Path
from time import perf_counter

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from screener.store import worklist_cache
from screener.store.keys import STANDARD_COST, Keys, Slot, new_key
from tests.benchmarks.sites import LARGE, kept, open_site
from tests.benchmarks.window import window_on
from ui.background import Task
from ui.pages.sections import sections
from ui.waiting import wait_for

GOAL_MS = 200


def watch(window, name, act):
    """Until the work that `act` starts in the background has ended too."""
    beats, loop, timer = [], QEventLoop(), QTimer(interval=5)

    def beat():
        beats.append(perf_counter())
        if has_acted and len(beats) > 3 and not any(task.is_running for task in window.findChildren(Task)):
            loop.quit()

    has_acted = False
    timer.timeout.connect(beat)
    timer.start()
    beat()
    act()
    has_acted = True
    loop.exec()
    timer.stop()
    longest = max(later - earlier for earlier, later in pairwise(beats)) * 1000
    print(f"{name:36} {beats[-1] - beats[0]:6.1f} s {longest:10.0f} ms", flush=True)
    return longest


def main(folder):
    with open_site(kept(folder), LARGE) as workspace:
        window = window_on(workspace)
        desk, first = window.desk, window.desk.page.table.rows[0].attempt_id

        def derive_key():
            wait_for(window, "Signing in", lambda: Slot.wrap(Keys(new_key()), "login", "password", STANDARD_COST))

        def new_day():
            with workspace._context.database.writing() as rows:
                worklist_cache.mark_open_stale(rows)
            desk.refresh()

        steps = {
            "Deriving a password's key": derive_key,
            "The first worklist of a day": new_day,
            "The first candidate of a sitting": lambda: desk.open_candidate(first),
            "The first summary's preview": lambda: desk.candidate.header.print.click(),
            "Closing it": lambda: QApplication.activeModalWidget().close(),
            **{f"{each.title}, first shown": lambda key=each.key: desk.go_to(key) for each in sections()[1:]},
        }
        print(f"{'':36}   Takes  Longest stall")
        return int(max([watch(window, name, act) for name, act in steps.items()]) > GOAL_MS)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
