"""Time for a full screening assessment with its explanations. Run: python -m tests.benchmarks.assessment"""

from functools import partial
from statistics import median
from timeit import repeat

import screener
from tests.samples import EXAMPLES

RUNS = 1000


def explained(case):
    return [result.explanation for result in screener.assess(case).criteria]


def main():
    for name in ("eligible", "ineligible", "waiting", "lupus-published"):
        case = next(screener.read_cases(EXAMPLES / f"{name}.yaml"))
        times = [seconds * 1000 for seconds in repeat(partial(explained, case), number=1, repeat=RUNS)]
        print(f"{case.protocol.short_title:20} {name:16} best {min(times):.2f} ms, median {median(times):.2f} ms")


if __name__ == "__main__":
    main()
