"""The workspace's own files, grown far past anything that Screener writes. Each is dealt with in little memory."""

import json
import tracemalloc
import zipfile
from contextlib import contextmanager
from dataclasses import replace

import pytest

from screener.base import errors
from screener.store.keys import KdfCost, KeyFile
from screener.workspace import Workspace
from tests.screener.clinic import FOUNDER, PASSWORD, open_as

SWOLLEN = b"[" + b"[]," * 15_000_000 + b"[]]"


@contextmanager
def in_little_memory():
    tracemalloc.start()
    try:
        yield
        assert tracemalloc.get_traced_memory()[1] < 30_000_000
    finally:
        tracemalloc.stop()


def repack(file, changed, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(file, "w", method, compresslevel=1) as archive:
        for name, content in (members | changed).items():
            archive.writestr(name, content)


def restore(file, tmp_path):
    return Workspace.restore(file, tmp_path / "new", login=FOUNDER, secret=PASSWORD)


@pytest.mark.parametrize("member", ["manifest.json", "keys.json", "workspace.db"])
def test_a_backup_with_a_swollen_member_is_refused_and_bars_no_sign_in(workspace, tmp_path, member):
    file = workspace.backups.back_up().path
    repack(file, {member: SWOLLEN})
    with in_little_memory():
        with pytest.raises(errors.DamagedFile, match=file.name):
            restore(file, tmp_path)
        workspace.sign_in(FOUNDER, PASSWORD)


def test_a_backup_that_was_merely_zipped_again_restores_and_one_of_countless_members_does_not(workspace, tmp_path):
    file = workspace.backups.back_up().path
    repack(file, {})
    assert restore(file, tmp_path / "a").is_clean
    repack(file, {f"{number:02000}": b"" for number in range(1100)})
    with pytest.raises(errors.DamagedFile):
        restore(file, tmp_path)


@pytest.mark.parametrize(
    "change",
    [
        {"made_at": "2026-03-10"},
        {"made_at": "9999-12-31T23:59-12:00"},
        {"head": {"id": 10**30, "hash": ""}},
        {"head": 1},
    ],
)
def test_a_manifest_of_the_wrong_shape_is_refused_and_bars_no_sign_in(workspace, tmp_path, change):
    file = workspace.backups.back_up().path
    with zipfile.ZipFile(file) as archive:
        manifest = json.loads(archive.read("manifest.json"))
    repack(file, {"manifest.json": json.dumps(manifest | change)})
    with pytest.raises(errors.DamagedFile):
        restore(file, tmp_path)
    workspace.sign_in(FOUNDER, PASSWORD)


def test_a_swollen_key_file_is_refused(workspace, folder, clock):
    keys = KeyFile.read(folder)
    costly = replace(keys.slots[0], cost=KdfCost(memory_kib=2**22))
    for slots in ((costly,), keys.slots * 1000, (replace(keys.slots[0], salt="z"),)):
        replace(keys, slots=slots).write(folder)
        with pytest.raises(errors.DamagedFile, match=r"keys\.json"):
            open_as(folder, clock)
    (folder / "keys.json").write_bytes(SWOLLEN)
    with in_little_memory(), pytest.raises(errors.DamagedFile, match=r"keys\.json"):
        open_as(folder, clock)


@pytest.mark.parametrize("filling", [SWOLLEN, b"\n" * len(SWOLLEN)], ids=["one line", "many lines"])
def test_swollen_receipts_and_failed_logins_stop_nothing(workspace, folder, clock, filling):
    (folder / "failed-logins").mkdir()
    for path in (folder / "backups.jsonl", folder / "failed-logins" / "a.new"):
        path.write_bytes(filling)
    with in_little_memory():
        workspace.sign_in(FOUNDER, PASSWORD)
        assert workspace.backups.back_up().path.exists() and not workspace.backups.status().is_due
        assert workspace.backups.verify().is_clean
