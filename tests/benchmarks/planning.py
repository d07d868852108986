"""Times for the chase list of a large site and for one what-if step. Run: python -m tests.benchmarks.planning"""

from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

from criteria.results.planner import plan
from criteria.results.timeline import timeline
from screener.queries.what_if import what_if
from screener.reports.timeline import paper_timeline
from tests.planning_cases import LEUKEMIA, LUPUS, eligible
from tests.planning_site import Site

OPEN_CANDIDATES = 200


def best_ms(work, tries=5):
    return min(repeat(work, number=1, repeat=tries)) * 1000


def main():
    cases = [eligible(LUPUS), eligible(LEUKEMIA)]
    recorded, windows = plan(cases[0]), cases[0].protocol.windows

    def step():
        return paper_timeline(timeline(what_if(recorded, windows, {"apheresis": date(2026, 6, 30)}).plan))

    print(f"A what-if step, up to its SVG: {best_ms(step):.0f} ms")
    with TemporaryDirectory() as folder, (site := Site(Path(folder))).workspace as workspace:
        with workspace.transaction():
            for number in range(OPEN_CANDIDATES):
                site.admit(cases[number % 2])
        first, again = best_ms(workspace.chase.rows, 1), best_ms(workspace.chase.rows)
        print(f"The chase list of {OPEN_CANDIDATES} open candidates: {first:.0f} ms at first, then {again:.0f} ms")


if __name__ == "__main__":
    main()
