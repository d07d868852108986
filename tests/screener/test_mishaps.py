import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlcipher3 import dbapi2

from screener.base import errors
from screener.store import sqlite
from tests.screener.clinic import B_ALL, FOUNDER, LUPUS, PASSWORD, Clock, open_as, result, set_up

needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="Forks.")
NOBODY = 65534


@needs_fork
def test_200_kills_lose_nothing_that_was_acknowledged():
    # In a process of its own, since one that has run Qt's threads is not safe to fork.
    command = [sys.executable, "-m", "tests.benchmarks.kills", "200"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout.strip().endswith("0 lost, 0 problems") and done.returncode == 0, done.stdout + done.stderr
    assert int(done.stdout.split(": ")[1].split()[0]) >= 50


def test_two_copies_writing_at_once_lose_nothing(workspace, folder, clock, b_all):
    def work(name):
        with open_as(folder, clock) as copy:
            for number in range(10):
                copy.candidates.open_referral(LUPUS)
                copy.facts.add(b_all, "weight", {**result("70", "kg"), "source": f"{name}{number}"})

    with ThreadPoolExecutor() as copies:
        list(copies.map(work, "ab"))
    assert len({entry.raw["source"] for entry in workspace.candidates.view(b_all).entries_of("weight")}) == 20
    assert [row.number for row in workspace.log.rows(LUPUS)] == [f"SLE-{number:03}" for number in range(1, 21)]
    assert workspace.backups.verify().is_clean


def limit_pages(workspace, most):
    with workspace._context.database.reading() as rows:
        rows.connection.exec_driver_sql(f"PRAGMA max_page_count = {most}")


def test_a_full_disk_says_so_without_patient_data_and_a_retry_works(workspace, b_all):
    entry = {**result("73.4", "kg"), "source": "Secret report " * 280}
    limit_pages(workspace, 1)
    with pytest.raises(errors.DiskFull, match="Free some space") as full:
        workspace.facts.add(b_all, "weight", entry)
    assert "Secret" not in "".join(traceback.format_exception(full.value))
    with pytest.raises(errors.StorageError), workspace.transaction():
        with suppress(errors.DiskFull):
            workspace.facts.add(b_all, "weight", entry)
        workspace.facts.add(b_all, "t315i", "no")
        workspace.facts.add(b_all, "weight", entry)
    limit_pages(workspace, 10**6)
    workspace.facts.add(b_all, "weight", entry)
    view = workspace.candidates.view(b_all)
    assert (len(view.entries_of("weight")), view.entries_of("t315i")) == (1, ())
    assert workspace.backups.verify().is_clean


def test_signing_in_on_a_full_disk_says_what_to_do(workspace, folder, clock, monkeypatch):
    def fail(*_, **__):
        raise dbapi2.OperationalError("disk I/O error")

    with monkeypatch.context() as disk:
        disk.setattr(sqlite, "begin", fail)
        disk.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        for sign_in in (lambda: open_as(folder, clock), lambda: workspace.sign_in(FOUNDER, PASSWORD)):
            with pytest.raises(errors.DiskFull, match="delete nothing in that folder") as full:
                sign_in()
            assert str(folder) in str(full.value)
    workspace.sign_in(FOUNDER, PASSWORD)


def test_a_backup_that_finds_no_room_does_not_blame_the_workspace(workspace, folder, lupus, monkeypatch):
    def connect_with_little_room(path, key, connect=sqlite._connect):
        connection = connect(path, key)
        if path.parent != folder:
            connection.execute("PRAGMA max_page_count = 5")
        return connection

    monkeypatch.setattr(sqlite, "_connect", connect_with_little_room)
    with pytest.raises(errors.DiskFull):
        workspace.backups.back_up()
    assert (list((folder / "backups").iterdir()), workspace.backups.status().last_success) == ([], None)


def open_read_only(folder):
    set_up(folder, Clock())[0].close()
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    if os.getuid() == 0:  # Permissions do not hold for root.
        os.setuid(NOBODY)
    for attempt in (lambda: open_as(folder, Clock()), lambda: set_up(folder / "inside", Clock())):
        with pytest.raises(errors.ReadOnlyFolder):
            attempt()


@needs_fork
def test_a_read_only_folder_says_so():
    with tempfile.TemporaryDirectory() as name:
        child = multiprocessing.get_context("fork").Process(target=open_read_only, args=(Path(name),))
        child.start()
        child.join()
    assert child.exitcode == 0


@pytest.mark.parametrize("name", ["workspace.db", "keys.json"])
@pytest.mark.parametrize("damage", ["start", "middle", "cut", "emptied", "deleted"])
def test_a_damaged_file_is_named(workspace, folder, clock, lupus, name, damage):
    workspace.close()
    whole = (folder / name).read_bytes()
    middle = len(whole) // 2
    damaged = {"start": b"x" * 64 + whole[64:], "middle": whole[:middle] + b"0" * 64 + whole[middle + 64 :]}
    (folder / name).write_bytes({**damaged, "cut": whole[:middle]}.get(damage, b""))
    if damage == "deleted":
        (folder / name).unlink()
    with pytest.raises(errors.DamagedFile, match=name), open_as(folder, clock) as again:
        again.backups.verify()


def test_nothing_about_a_patient_can_be_read_off_the_disk(workspace, lupus, tmp_path, monkeypatch, caplog):
    caplog.set_level("DEBUG")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    workspace.facts.add(lupus, "creatinine", result("77.4321", "umol/L"))
    workspace.drafts.save(lupus, "weight", {"value": "58.7654"})
    workspace.decisions.sign(lupus, "screening", "eligible", PASSWORD)
    workspace.candidates.screen_for_trial(lupus, B_ALL)
    workspace.worklist.page(search="Test Patient")
    workspace.backups.back_up()
    with workspace._context.database.reading() as rows:
        assert rows.connection.exec_driver_sql("PRAGMA temp_store").scalar() == 2
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {".db", ".db-wal", ".screener-backup"} <= {path.suffix for path in files}
    everything = b"".join(path.read_bytes() for path in files) + caplog.text.encode()
    for secret in ("Test Patient", "测试", "HN-448812", "77.4321", "58.7654", "1998-07-14", "creatinine", PASSWORD):
        assert secret.encode() not in everything


def test_the_login_screen_needs_no_sqlalchemy_and_signing_in_no_alembic(workspace, folder):
    script = f"""
import sys, pathlib, screener.store.folder
assert screener.store.folder.look_into(pathlib.Path({str(folder)!r})).logins == ("founder",)
assert "sqlalchemy" not in sys.modules
from screener.workspace import Workspace
Workspace.open(pathlib.Path({str(folder)!r}), "founder", {PASSWORD!r}).close()
assert "alembic" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
