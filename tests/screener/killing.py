"""Kills a job just before each of its changes to the disk in turn, and checks what is left. Run as a program."""

import os
import shutil
import signal
import sys
from itertools import count
from pathlib import Path

from screener.record.terms import DocumentKind
from screener.store.folder import look_into
from screener.workspace import Workspace
from tests.screener.clinic import FOUNDER, LUPUS, PASSWORD, Clock, open_as, set_up
from tests.screener.scans import picture

CHANGES = {"os.rename", "os.mkdir", "os.remove", "os.rmdir", "fcntl.flock"}


def killed_at(step, job):
    """False if the job ended before it got that far."""
    if (child := os.fork()) == 0:
        steps = count()

        def watch(event, arguments):
            is_change = event in CHANGES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
            if is_change and next(steps) == step:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.addaudithook(watch)
        job()
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert status in (0, -signal.SIGKILL)
    return status != 0


def main(kind, root):
    folder, clock = root / "new", Clock()
    with set_up(root / "original", clock)[0] as original:
        attempt = original.candidates.open_referral(LUPUS)
        original.documents.attach(attempt, "first.png", picture(), DocumentKind.LETTER, original.today)
        file = original.backups.back_up(root / "copy").path

    def restore():
        Workspace.restore(file, folder, login=FOUNDER, secret=PASSWORD, clock=clock)

    def back_up():
        with open_as(folder, clock) as workspace:
            workspace.backups.back_up()

    def attach_and_erase():
        with open_as(folder, clock) as workspace:
            workspace.documents.attach(attempt, "second.png", picture("red"), DocumentKind.LETTER, workspace.today)
            workspace.documents.erase(attempt, 1, "On request")

    def half_restored():
        step = next(step for step in count() if killed_at(step, restore) and (folder / "keys.json").exists())
        assert step and not (folder / "workspace.db").exists()

    prepare, job = {
        "restore": (lambda: None, restore),
        "second_restore": (half_restored, restore),
        "set_up": (lambda: None, lambda: set_up(folder, clock)[0].close()),
        "backup": (restore, back_up),
        "documents": (restore, attach_and_erase),
    }[kind]
    folder.mkdir()
    prepare()
    start = shutil.copytree(folder, root / "start")
    for step in count():
        shutil.rmtree(folder)
        shutil.copytree(start, folder)
        if not killed_at(step, job):
            break
        if look_into(folder) is None:
            assert kind not in ("backup", "documents")
            restore()
        with open_as(folder, clock) as workspace:
            assert workspace.backups.verify().is_clean and not workspace.warnings.current(), step
            assert kind == "set_up" or workspace.candidates.with_number("SLE-001"), step
            if kind == "documents":
                kept = [each for each in workspace.documents.of(attempt) if not each.is_erased]
                assert len([path for path in folder.glob("documents/**/*") if path.is_file()]) == len(kept) > 0, step
        # A small file that was being replaced has no lock, and goes once it is an hour old.
        assert not [path for path in folder.rglob(".unfinished-*") if path.is_dir() or path.suffix], step
    return step


if __name__ == "__main__":
    print(main(sys.argv[1], Path(sys.argv[2])))
