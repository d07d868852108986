"""Whether documents slow a day's work. Run: python -m tests.benchmarks.documents [MEGABYTES]

Two practice sites are alike, but one has 2 GB of scans. Each has had its daily backup. On each of several days' work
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

DAYS, SCANS_A_DAY = 5, 20


def scans():
    """Each is about 1 MB, and differs from the others."""
    Image.frombytes("L", (1000, 1000), random.Random(1).randbytes(10**6)).save(file := BytesIO(), "BMP")
    while True:
        yield file.getvalue() + random.randbytes(8)


def attach(workspace, attempts, count):
    for attempt, scan in islice(zip(cycle(attempts), scans(), strict=True), count):
        workspace.documents.attach(attempt, "scan.bmp", scan, DocumentKind.LAB_REPORT, workspace.today)


def measure(folder, clock, megabytes):
    seconds = defaultdict(list)

    @contextmanager
    def timed(what):
        start = time.perf_counter()
        yield
        seconds[what].append(time.perf_counter() - start)

    def sign_in():
        return Workspace.open(folder, ALL_ROLES_LOGIN, PASSWORD, clock=clock, kdf_cost=NEGLIGIBLE_COST)

    with sign_in() as workspace:
        while workspace.caches.refresh():
            pass
        attempts = [row.attempt_id for row in workspace.worklist.page().rows]
        attach(workspace, attempts, megabytes)
        with timed("The first backup"):
            workspace.backups.back_up()
    for _ in range(DAYS):
        clock.advance(days=1)
        with timed("Signing in"):
            workspace = sign_in()
        with timed("The daily backup, in the background"):
            workspace.backups.back_up_if_due()
        for attempt in attempts[:20]:
            with timed("Opening a candidate"):
                workspace.candidates.view(attempt).assessment()
                workspace.documents.of(attempt)
            workspace.candidates.open_referral(workspace.candidates.view(attempt).protocol.id)
        attach(workspace, attempts, SCANS_A_DAY if megabytes else 0)
        workspace.backups.copy_documents()  # The window does this in the background, every few seconds.
        with timed("Closing"), workspace:
            assert workspace.backups.back_up_on_exit()
    with sign_in() as workspace:
        with timed("Verifying"):
            assert workspace.backups.verify().is_clean
        with timed("A backup to one file"):
            file = workspace.backups.back_up(folder.with_suffix(".copy")).path
    shutil.rmtree(folder)
    with timed("Restoring that file"):
        assert Workspace.restore(file, folder, login=ALL_ROLES_LOGIN, secret=PASSWORD, clock=clock).is_clean
    return {what: median(each) for what, each in seconds.items()}


def main(megabytes):
    results = []
    for size in (0, megabytes):
        with tempfile.TemporaryDirectory() as scratch:
            clock = Clock()
            clock.now = datetime.now().astimezone()
            open_practice(Path(scratch, "site"), clock=clock).close()
            results.append(measure(Path(scratch, "site"), clock, size))
    print(f"{'Median, in ms':40}{'None':>10}{f'{megabytes} MB':>10}")
    for what in results[0]:
        print(f"{what:40}" + "".join(f"{each[what] * 1000:10,.0f}" for each in results))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2100)
