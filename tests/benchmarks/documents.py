"""Whether documents slow a day's work. Run: python -m tests.benchmarks.documents [MEGABYTES]

Two practice sites are alike, but one has 2 GB of scans. They take turns at a day's work, in which
someone signs in, opens candidates, refers new ones and closes. At the site with documents they also attach 20 scans.
"""

import random
import shutil
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from datetime import datetime
from io import BytesIO
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from PIL import Image

from screener.practice import ALL_ROLES_LOGIN, PASSWORD, open_practice
from screener.record.terms import DocumentKind
from screener.store.keys import NEGLIGIBLE_COST
from screener.workspace import Workspace
from tests.screener.clinic import Clock

DAYS, SCANS_A_DAY = 7, 20


def scans():
    """Each is about 1 MB, and differs from the others."""
    Image.frombytes("L", (1000, 1000), random.Random(1).randbytes(10**6)).save(file := BytesIO(), "BMP")
    while True:
        yield file.getvalue() + random.randbytes(8)


def attach(workspace, attempts, count):
    for attempt, scan in islice(zip(cycle(attempts), scans(), strict=True), count):
        workspace.documents.attach(attempt, "scan.bmp", scan, DocumentKind.LAB_REPORT, workspace.today)


class Site:
    def __init__(self, folder, megabytes):
        self.folder, self.megabytes, self.clock, self.seconds = folder, megabytes, Clock(), defaultdict(list)
        self.clock.now = datetime.now().astimezone()
        open_practice(folder, clock=self.clock).close()
        with self.sign_in() as workspace:
            while workspace.caches.refresh():
                pass
            self.attempts = [
                row.attempt_id for row in workspace.worklist.page(everything=True).rows if row.status != "voided"
            ]
            attach(workspace, self.attempts, megabytes)
            with self.timed("The first backup"):
                workspace.backups.back_up()

    @contextmanager
    def timed(self, what):
        """By the clock, and by the processor's time, which other programs disturb less."""
        start, used = time.perf_counter(), time.process_time()
        yield
        self.seconds[what].append((time.perf_counter() - start, time.process_time() - used))

    def sign_in(self):
        return Workspace.open(self.folder, ALL_ROLES_LOGIN, PASSWORD, clock=self.clock, kdf_cost=NEGLIGIBLE_COST)

    def work_a_day(self):
        self.clock.advance(days=1)
        with self.timed("Signing in"):
            workspace = self.sign_in()
        with self.timed("The daily backup, in the background"):
            workspace.backups.back_up_if_due()
        for attempt in self.attempts[:20]:
            with self.timed("Opening a candidate"):
                view = workspace.candidates.view(attempt)
                view.assessment()
                workspace.documents.of(attempt)
            workspace.candidates.open_referral(view.protocol.id)
        attach(workspace, self.attempts, SCANS_A_DAY if self.megabytes else 0)
        workspace.backups.copy_documents()  # The window does this in the background, every few seconds.
        with self.timed("Closing"), workspace:
            assert workspace.backups.back_up_on_exit()

    def move(self):
        with self.sign_in() as workspace:
            with self.timed("Verifying"):
                assert workspace.backups.verify().is_clean
            with self.timed("A backup to one file"):
                file = workspace.backups.back_up(self.folder.with_suffix(".copy")).path
        shutil.rmtree(self.folder)
        with self.timed("Restoring that file"):
            found = Workspace.restore(file, self.folder, login=ALL_ROLES_LOGIN, secret=PASSWORD, clock=self.clock)
        assert found.is_clean

    def figures(self, what):
        clock, processor = (median(each) * 1000 for each in zip(*self.seconds[what], strict=True))
        return f"{clock:,.0f} ({processor:,.0f})"


def main(megabytes):
    with tempfile.TemporaryDirectory() as scratch:
        sites = [Site(Path(scratch, str(size)), size) for size in (0, megabytes)]
        for site in sites * DAYS:
            site.work_a_day()
        for site in sites:
            site.move()
    print(f"{'Median ms (of the processor)':40}{'None':>18}{f'{megabytes} MB':>18}")
    for what in sites[0].seconds:
        print(f"{what:40}" + "".join(f"{site.figures(what):>18}" for site in sites))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2100)
