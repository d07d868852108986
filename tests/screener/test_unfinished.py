import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

from screener.base import errors
from screener.store import layout
from screener.workspace import Workspace
from tests.screener.clinic import FOUNDER, PASSWORD, open_as

ROOT = Path(__file__).parents[2]


@pytest.mark.skipif(sys.platform != "linux", reason="Forks.")
@pytest.mark.parametrize("job", ["restore", "second_restore", "set_up", "backup", "documents"])
def test_a_kill_at_any_step_leaves_a_folder_that_opens_or_can_be_restored_into(job, tmp_path):
    command = [sys.executable, "-m", "tests.screener.killing", job, str(tmp_path)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) >= 12


def test_what_another_running_copy_is_writing_stays_until_that_copy_is_killed(workspace, folder):
    script = f"""
import pathlib, sys
from screener.store.layout import scratch_folder
with scratch_folder(pathlib.Path({str(folder / "backups")!r})) as scratch:
    print(scratch, flush=True)
    sys.stdin.read()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, text=True, **pipes) as other:
        scratch = Path(other.stdout.readline().strip())
        os.utime(scratch, (0, 0))
        first = workspace.backups.back_up().path
        workspace.sign_in(FOUNDER, PASSWORD)
        assert scratch.is_dir()
        other.kill()
        other.wait()
    second = workspace.backups.back_up().path
    assert set(scratch.parent.iterdir()) == {first, second}


def test_what_has_no_lock_goes_only_when_old_and_only_if_it_is_ours(tmp_path):
    old, fresh, foreign = (tmp_path / f".unfinished-{name}" for name in ("0123abcd", "4567abcd", "thesis"))
    for path in (old, fresh, foreign):
        path.mkdir()
        (path / "workspace.db").touch()
        os.utime(path, (0, 0))
    for path in (old, foreign):
        os.utime(path / "workspace.db", (0, 0))
    layout.clear_unfinished(tmp_path)
    assert set(tmp_path.iterdir()) == {fresh, foreign}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no flock.")
def test_a_drive_without_locks_still_takes_a_backup(workspace, folder, monkeypatch):
    def no_locks(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    monkeypatch.setattr("fcntl.flock", no_locks)
    file = workspace.backups.back_up(progress=lambda *_: layout.clear_unfinished(folder / "backups")).path
    assert list(file.parent.iterdir()) == [file]


def test_a_workspace_that_has_lost_its_database_is_still_never_overwritten(workspace, folder, clock):
    file = workspace.backups.back_up().path
    workspace.close()
    (folder / "workspace.db").unlink()
    with pytest.raises(errors.Refused, match="never overwritten"):
        Workspace.restore(file, folder, login=FOUNDER, secret=PASSWORD)
    with pytest.raises(errors.DamagedFile):
        open_as(folder, clock)
