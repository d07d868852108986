"""From the record to a summary's PDF. Run: python -m tests.benchmarks.summary_pdf FOLDER (see `sites`).

The goal is 0.5 s. The first also loads the templates and fonts.
"""

import sys
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import draft_summary, stamp_of
from tests.benchmarks.sites import LARGE, SMALL, kept, open_site
from ui.printing.headless import application, render_pdf

GOAL_MS, ROUNDS = 500, 4


def timed_summary(workspace, attempt_id):
    start, used = perf_counter(), process_time()
    view = workspace.candidates.view(attempt_id)
    document = summary_document(draft_summary(workspace, view, "screening"), Copy.SITE, stamp_of(workspace))
    assert render_pdf([document])[0].startswith(b"%PDF")
    return (perf_counter() - start) * 1000, (process_time() - used) * 1000


def main(folder):
    application()
    with open_site(kept(folder), LARGE) as workspace:
        rows = [row for row in workspace.worklist.page(limit=LARGE).rows if row.attempt_id <= SMALL]
        first = timed_summary(workspace, rows[0].attempt_id)
        print("The first of a sitting: {:.0f} ms ({:.0f} ms of processor)".format(*first))
        slowest = first[0]
        for trial in sorted({row.trial for row in rows}):
            times = [timed_summary(workspace, row.attempt_id) for row in rows * ROUNDS if row.trial == trial]
            clock, processor = map(median, zip(*times, strict=True))
            slowest = max(slowest, clock)
            print(f"{trial}: median {clock:.0f} ms ({processor:.0f} ms of processor)")
    return int(slowest > GOAL_MS)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
