"""Kill a writing process at random moments, and check that nothing it acknowledged is lost.

Run it as `python -m tests.benchmarks.kills [KILLS]`. It forks, so that no writer pays for importing the app.
"""

import multiprocessing
import os
import random
import sys
import tempfile
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

from screener.record.terms import DocumentKind
from screener.store.document_files import read_document
from screener.store.rows import DocumentKeyRow, EntryRow
from tests.screener.clinic import B_ALL, Clock, open_as, result, set_up
from tests.screener.scans import picture

LONGEST_LIFE_SECONDS = 0.05
SCAN = picture(size=(20, 20))


def scan_of(label):
    return SCAN + label.encode()


def write_until_killed(folder, pipe, round_number):
    """Sends the label of what it has saved. Closing now and then puts checkpoints in harm's way too."""
    pipe.send(None)
    labels = (f"{round_number}.{n}" for n in count())
    while True:
        with open_as(folder, Clock()) as workspace:
            attempt = workspace.candidates.open_referral(B_ALL)
            for _ in range(3):
                label = next(labels)
                workspace.facts.add(attempt, "alt", {**result("35", "U/L"), "source": label})
                pipe.send(label)
                label = next(labels)
                workspace.documents.attach(attempt, label, scan_of(label), DocumentKind.LAB_REPORT, workspace.today)
                pipe.send(label)


def kill_one(folder, round_number, chance):
    receiver, sender = multiprocessing.Pipe(duplex=False)
    writer = multiprocessing.get_context("fork").Process(target=write_until_killed, args=(folder, sender, round_number))
    writer.start()
    sender.close()
    # Most of them die after a first entry or document, so that a slow machine still tests more than signing in.
    acknowledged = [receiver.recv() for _ in range(chance.choice((1, 2, 3)))]
    time.sleep(chance.uniform(0, LONGEST_LIFE_SECONDS))
    writer.kill()
    writer.join()
    assert writer.exitcode < 0, "The writer failed before it was killed."
    with receiver, suppress(EOFError):
        while True:
            acknowledged.append(receiver.recv())
    return set(acknowledged) - {None}


def run(folder, kills, seed):
    """Returns the labels acknowledged, those that were lost, and verify's problems with any stray files."""
    chance = random.Random(seed)
    with set_up(folder, Clock())[0] as workspace:
        attempt = workspace.candidates.open_referral(B_ALL)
        workspace.facts.add(attempt, "alt", {**result("35", "U/L"), "source": "first"})
        workspace.documents.attach(attempt, "first", scan_of("first"), DocumentKind.LAB_REPORT, workspace.today)
    acknowledged = set().union(*(kill_one(folder, round_number, chance) for round_number in range(kills)))
    with open_as(folder, Clock()) as workspace, workspace._context.reading() as work:
        saved = {entry.value["source"] for entry in work.rows.all(EntryRow)}
        keys = work.rows.all(DocumentKeyRow)
        saved |= {row.name for row in keys if read_document(workspace._context.database, row) == scan_of(row.name)}
        strays = {path.name for path in folder.glob("documents/**/*") if path.is_file()} - {row.file for row in keys}
        return acknowledged, acknowledged - saved, (*workspace.backups.verify().problems, *strays)


if __name__ == "__main__":
    kills, seed = int(sys.argv[1]) if sys.argv[1:] else 2000, os.getpid()
    with tempfile.TemporaryDirectory() as scratch:
        acknowledged, lost, problems = run(Path(scratch), kills, seed)
    print(f"{kills} kills (seed {seed}): {len(acknowledged)} acknowledged, {len(lost)} lost, {len(problems)} problems")
    sys.exit(1 if lost or problems else 0)
