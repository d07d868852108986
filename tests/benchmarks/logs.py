"""CPU seconds to build the practice workspace and to write its largest trial's outputs.

python -m tests.benchmarks.logs
"""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

from screener.practice import open_practice
from screener.reports.logs import listing_report, screening_listing
from screener.reports.packet import Packet
from screener.reports.sdtm import export_sdtm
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


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))
