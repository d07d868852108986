"""Time `screener check --json` on long referral lists: python -m tests.benchmarks.prescreen [ROWS...]

10,000 rows may take 15 s, and ten times the rows 12 times as long. Exits with 1 if either is missed.
"""

import io
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from xlsxwriter import Workbook

from tests.screener.importers.lists import B_ALL, as_csv, referrals


def measure(file, count):
    """Seconds on the clock and of processor time, from the start of the process to its end."""
    command = [sys.executable, "-m", "ui.cli", "check", str(file), "--protocol", B_ALL, "--json"]
    with tempfile.TemporaryFile() as output:
        started, used = time.perf_counter(), sum(os.times()[2:4])
        subprocess.run(command, stdout=output, stderr=subprocess.DEVNULL, check=True)
        took = time.perf_counter() - started, sum(os.times()[2:4]) - used
        output.seek(0)
        assert sum(b'"verdict"' in line for line in output) == count
    return took


def as_excel_saves_it(rows):
    """With a table of shared strings. `as_xlsx` writes each text into its cell, which is slower to read."""
    content = io.BytesIO()
    with Workbook(content, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return content.getvalue()


def main(counts):
    seconds = {}
    with tempfile.TemporaryDirectory() as folder:
        for kind, count in [*(("csv", count) for count in counts), ("xlsx", 10_000)]:
            file, rows = Path(folder, f"{count}.{kind}"), referrals(count)
            file.write_bytes(as_csv(rows).encode() if kind == "csv" else as_excel_saves_it(rows))
            seconds[kind, count], processor = measure(file, count)
            print(f"{count:>7,} rows of {kind:<4} {seconds[kind, count]:6.1f} s ({processor:.1f} s of processor)")
    ratios = [seconds["csv", 10 * count] / seconds["csv", count] for count in counts if 10 * count in counts]
    print("Ten times the rows took", " and ".join(f"{ratio:.1f}" for ratio in ratios), "times as long.")
    is_quick = all(took <= 15 for (_, count), took in seconds.items() if count == 10_000)
    return 0 if is_quick and all(ratio <= 12 for ratio in ratios) else 1


if __name__ == "__main__":
    sys.exit(main([int(count) for count in sys.argv[1:]] or [1000, 10_000, 100_000]))
