"""The window's everyday steps at 100 and at 10,000 attempts, from the key to the last paint.

Run: python -m tests.benchmarks.window FOLDER, where the sites are kept (see `sites`).
Each step should take under 100 ms, and at most twice as long at the large site.
"""

import os
import sys
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from PySide6.QtCore import QEvent, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.sites import LARGE, SMALL, catch_up, kept, open_site
from ui.kit import theme
from ui.shell.app import warm_up
from ui.shell.main_window import MainWindow

GOAL_MS, GOAL_RATIO, ROUNDS = 100, 2, 20
QUESTION, LUPUS, BLANK = "active_infection", "NCT05765006", "Blank referral"


def settle():
    """Layouts and paints, and the freeing of the page that was left."""
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    for _ in range(3):
        QApplication.processEvents()


def window_on(workspace):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    warm_up()
    qInstallMessageHandler(lambda _kind, _where, text: "plugin does not" in text or print(text, file=sys.stderr))
    app = QApplication.instance() or QApplication([])
    window = MainWindow(workspace.folder, workspace.folder)
    theme.install(app, window)
    window.show()
    catch_up(workspace)
    window.enter(workspace)
    settle()
    return window


class Site:
    def __init__(self, folder, size):
        self.window = window_on(open_site(folder, size))
        self.desk = self.window.desk
        # The first copy's, so that both sites open the very same records.
        rows = self.desk.workspace.worklist.page(limit=LARGE).rows
        self.candidates = sorted(row.attempt_id for row in rows if row.attempt_id <= SMALL)
        self.numbers = sorted(row.number for row in rows if row.attempt_id <= SMALL)
        blank = [row.attempt_id for row in rows if row.name == BLANK]
        self.blank = blank[0] if blank else self.desk.workspace.candidates.open_referral(LUPUS, name=BLANK)
        self.times = defaultdict(list)

    @contextmanager
    def timing(self, step):
        settle()
        start, used = perf_counter(), process_time()
        yield
        settle()
        self.times[step].append(((perf_counter() - start) * 1000, (process_time() - used) * 1000))

    def go_round(self, turn):
        desk, search = self.desk, self.desk.page.search
        self.window.activateWindow()
        with self.timing("Opening a candidate"):
            assert desk.open_candidate(self.candidates[turn % len(self.candidates)])
        desk.candidate.go_to(QUESTION, "screening")
        revision, answer = desk.candidate.record.view.revision, desk.candidate.form.field(QUESTION).input.text()
        with self.timing("Saving a field"):
            QTest.keyClick(QApplication.focusWidget(), "y" if answer == "no" else "n")
        assert desk.candidate.record.view.revision > revision
        with self.timing("Back to the worklist"):
            desk.go_to("worklist")
        with self.timing("Search, first letter"):
            QTest.keyClick(search, "p")
        number = self.numbers[turn % len(self.numbers)]
        search.setText(number[:-1])
        with self.timing("Search, a number's last digit"):
            QTest.keyClick(search, number[-1])
        assert len(desk.page.table.rows) == 1
        search.clear()
        with self.timing("Opening a blank referral"):
            assert desk.open_candidate(self.blank)
        desk.go_to("worklist")

    def middle(self, step):
        return [median(each) for each in zip(*self.times[step], strict=True)]


def main(folder):
    small, large = sites = [Site(kept(folder), size) for size in (SMALL, LARGE)]
    for turn in range(ROUNDS):
        for site in sites:
            site.go_round(turn)
    print(f"Median ms of {ROUNDS} (processor time)  {SMALL:>7,} {LARGE:>12,}   ratio    slowest")
    is_met = True
    for step in small.times:
        (few, few_used), (many, many_used) = small.middle(step), large.middle(step)
        is_met &= max(few, many) < GOAL_MS and many <= GOAL_RATIO * few
        slowest = max(clock for site in sites for clock, _ in site.times[step])
        figures = f"{few:5.0f} ({few_used:3.0f}) {many:6.0f} ({many_used:3.0f}) {many / few:6.1f} {slowest:10.0f}"
        print(f"{step:30}{figures}")
    for site in sites:
        site.desk.workspace.close()
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
