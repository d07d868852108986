"""Time for a full screening assessment with its explanations. Run: python -m tests.benchmarks.assessment"""

from timeit import repeat

import screener
from tests.samples import EXAMPLES

CALLS = 200


def main():
    for name in ("eligible", "ineligible", "waiting", "lupus-published"):
        case = next(screener.read_cases(EXAMPLES / f"{name}.yaml"))
        best = min(repeat(lambda case=case: screener.assess(case), number=CALLS, repeat=7)) / CALLS
        print(f"{case.protocol.short_title:20} {name:16} {best * 1000:.2f} ms")


if __name__ == "__main__":
    main()
