"""Slow work is stopped at each of its steps in turn, and must leave everything as it was."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from screener.base.progress import Cancelled
from screener.record.terms import Outcome
from screener.reports.sdtm import export_sdtm
from screener.store import sqlite
from screener.workspace import Workspace
from tests.screener.clinic import B_ALL, FOUNDER, LUPUS, PASSWORD, open_as

WHOLE = "Checking that the file is whole"
UNPACKING = ["Reading the backup (MB)", "Taking the checksum (MB)"]
VERIFYING = [WHOLE, "Checking the audit trail", "Checking the rows", "Checking the signatures"]
STEPS = {
    "backup": ["Copying the record's pages", WHOLE, UNPACKING[1], "Packing (MB)", UNPACKING[0]],
    "verify": VERIFYING,
    "restore": [*UNPACKING, *VERIFYING],
    "sdtm": ["Reading the log", "Making the datasets"],
    "everything": ["Writing the rows"],
}


@pytest.fixture
def jobs(workspace, b_all, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "PAGES_AT_ONCE", 5)
    monkeypatch.setattr(sqlite, "STEPS_AT_ONCE", 50)
    workspace.decisions.sign(b_all, "screening", Outcome.ELIGIBLE, PASSWORD)
    file = workspace.backups.back_up().path
    return {
        "backup": lambda progress: workspace.backups.back_up(progress=progress),
        "verify": lambda progress: workspace.backups.verify(progress=progress),
        "restore": lambda progress: Workspace.restore(
            file, tmp_path / "new", login=FOUNDER, secret=PASSWORD, progress=progress
        ),
        "sdtm": lambda progress: export_sdtm(workspace, B_ALL, tmp_path / "sdtm", progress=progress),
        "everything": lambda progress: workspace.everything.export(tmp_path / "all.json", progress),
    }


def files_in(folder):
    """But the live database's own, which come and go."""
    paths = (path for path in folder.rglob("*") if not str(path).startswith(str(folder / "workspace" / "workspace.db")))
    return {path: path.is_dir() or path.read_bytes() for path in paths if path != folder / "new"}


@pytest.mark.parametrize("job", STEPS)
def test_a_job_stopped_at_any_step_leaves_nothing_and_can_be_run_again(workspace, jobs, job, tmp_path, folder, clock):
    before = files_in(tmp_path)
    for last_step in STEPS[job]:

        def stop(step, _done, _total, last_step=last_step):
            if step == last_step:
                raise Cancelled

        head = workspace.audit.head()
        with pytest.raises(Cancelled) as stopped:
            jobs[job](stop)
        assert files_in(tmp_path) == before
        # The whole export holds its own audit entry, which therefore comes first.
        assert workspace.audit.head().id == head.id + (job == "everything")
        # While the exception lives, so does any cursor that the job left open, which could hold an old view.
        with open_as(folder, clock) as other, ThreadPoolExecutor() as elsewhere:
            attempt = elsewhere.submit(other.candidates.open_referral, LUPUS).result()
        workspace.closures.void(attempt, str(stopped.type))
    reports = []
    jobs[job](lambda *report: reports.append(report))
    assert list(dict.fromkeys(step for step, _, _ in reports)) == STEPS[job]
    assert all(0 <= done <= total for _, done, total in reports)
    assert workspace.backups.verify().is_clean


def test_verifying_outlasts_a_lock(workspace, jobs):
    def lock_once(*_):
        if not workspace.is_locked:
            with ThreadPoolExecutor() as elsewhere:
                elsewhere.submit(workspace.lock).result()

    assert jobs["verify"](lock_once).is_clean
