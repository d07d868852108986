"""From the key that commits a field to a repainted criteria panel, with the write to disk. The target is 50 ms.

Run with `python -m tests.benchmarks.commit_to_paint`.
"""

import os
import sys
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtCore import QEvent, QObject
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from criteria.protocols.loading import bundled_protocols
from criteria.results.examples import read_examples
from tests.ui.candidate.clinic import Clinic
from ui.kit import theme
from ui.pages.candidate.page import CandidatePage

TARGET_MS = 50
ROUNDS = 40
QUESTION = "active_infection"


class PaintWatch(QObject):
    has_painted = False

    def eventFilter(self, watched, event):
        self.has_painted |= event.type() == QEvent.Type.Paint
        return False


def commit_times(page):
    """Yes and no by turns, so that every commit moves a criterion in the panel."""
    watch, times = PaintWatch(), []
    page.criteria.installEventFilter(watch)
    for turn in range(ROUNDS):
        page.go_to(QUESTION, "screening")
        QTest.qWait(20)
        watch.has_painted, before, start = False, page.record.assessment.summary, perf_counter()
        QTest.keyClick(QApplication.focusWidget(), "yn"[turn % 2])
        while not watch.has_painted:
            QApplication.processEvents()
        times.append((perf_counter() - start) * 1000)
        assert page.record.assessment.summary != before
    return times


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    theme.install(QApplication([]))
    slowest = 0
    with TemporaryDirectory() as folder:
        clinic = Clinic(Path(folder) / "workspace")
        for protocol in bundled_protocols().values():
            case = next(iter(read_examples(protocol))).case
            clinic.turn_to(case.as_of)
            candidates = clinic.workspace.candidates
            for name, attempt_id in (
                ("blank", candidates.open_referral(protocol.id)),
                ("filled", candidates.open_from_case(case).attempt_id),
            ):
                start = perf_counter()
                page = CandidatePage(clinic.workspace, attempt_id)
                page.resize(1366, 700)
                page.show()
                QTest.qWaitForWindowActive(page)
                opening = (perf_counter() - start) * 1000
                times = commit_times(page)
                page.close()
                slowest = max(slowest, median(times))
                print(
                    f"{protocol.id} {name}: median {median(times):.1f} ms, "
                    f"95th percentile {quantiles(times, n=20)[-1]:.1f} ms; the page opened in {opening:.0f} ms"
                )
        clinic.workspace.close()
    return int(slowest > TARGET_MS)


if __name__ == "__main__":
    sys.exit(main())
