"""CPU seconds to build the practice workspace and to write its largest trial's outputs.

python -m tests.benchmarks.logs

Given the FOLDER in which the sites are kept (see `sites`), it times reading the log at 10,000 attempts instead, and
checks that the cache says what the record says.
"""

import sys
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from screener.practice import open_practice
from screener.queries.flow import flow_record
from screener.reports.logs import listing_report, screening_listing
from screener.reports.packet import Packet
from screener.reports.sdtm import export_sdtm
from tests.benchmarks.sites import LARGE, catch_up, kept, open_site
from ui.printing.files import write_packet, write_report


@contextmanager
def timed(what):
    start = process_time()
    yield
    print(f"{process_time() - start:6.2f} s  {what}", flush=True)


def main(folder):
    with timed("build and open the practice workspace"):
        workspace = open_practice(folder / "practice")
    with workspace:
        trial = max(workspace.protocols.all(), key=lambda each: len(workspace.log.rows(each)))
        with timed("read the log"):
            log = workspace.log.of_trial(trial)
        for suffix in (".xlsx", ".pdf"):
            with timed(f"{len(log.screened)} rows as {suffix}"):
                write_report(workspace, listing_report(log, screening_listing(log)), folder / f"log{suffix}")
        with timed("SDTM"):
            export_sdtm(workspace, trial, folder)
        with timed("everything"):
            workspace.everything.export(folder / "all.json")
        with timed("monitor's packet"):
            write_packet(Packet(workspace, trial), folder / "packet.pdf")


def at_the_large_site(folder):
    with open_site(kept(folder), LARGE) as workspace:
        with timed(f"fill the cache for {workspace.worklist.outdated():,} stale attempts"):
            catch_up(workspace)
        trial = max(
            workspace.protocols.all(), key=lambda each: workspace.worklist.page(protocol_id=each, everything=True).total
        )
        for occasion in ("first", "again"):
            with timed(f"the log and its totals from the cache, {occasion}"):
                cached = workspace.log.of_trial(trial, from_cache=True)
                assert cached.totals.referred
        with timed(f"the flow of its {len(cached.everyone):,} rows"):
            flow_record(cached)
        with timed("the same log from the record, as for a cut-off or a sponsor"):
            fresh = workspace.log.of_trial(trial)
        assert cached == fresh


if __name__ == "__main__":
    if sys.argv[1:]:
        at_the_large_site(Path(sys.argv[1]))
    else:
        with TemporaryDirectory() as name:
            main(Path(name))
