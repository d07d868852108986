"""Source documents in backups: inside a chosen file, and beside the automatic ones."""

import os
import shutil
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from screener.base.errors import DamagedFile
from screener.store import document_files
from screener.store.backup_shelf import KEPT_LATEST
from screener.workspace import Workspace
from tests.screener.clinic import FOUNDER, LUPUS, PASSWORD, open_as, set_up
from tests.screener.scans import picture
from tests.screener.test_documents import REPORT, attach, file_of, files_in


@pytest.fixture
def share(workspace, lupus, tmp_path):
    """The backup folder of a workspace that has two documents."""
    workspace.settings.set_backup_folder(tmp_path / "share")
    attach(workspace, lupus)
    attach(workspace, lupus, picture())
    return tmp_path / "share"


@pytest.fixture
def restore(tmp_path_factory):
    def problems_on_restoring(file, folder=None):
        found = Workspace.restore(file, folder or tmp_path_factory.mktemp("new"), login=FOUNDER, secret=PASSWORD)
        return [problem.message for problem in found.problems]

    return problems_on_restoring


def shelved(share):
    return {path.name: path for path in share.glob("documents-*/*")}


def test_a_chosen_file_holds_its_documents(workspace, folder, clock, lupus, share, restore, tmp_path):
    attach(workspace, lupus, large := picture(file_format="BMP", size=(1100, 1000)))
    file = workspace.backups.back_up(tmp_path / "stick" / "copy").path
    workspace.close()
    shutil.rmtree(folder)
    assert list(file.parent.iterdir()) == [file] and restore(file, folder) == []
    with open_as(folder, clock) as restored:
        assert [restored.documents.read(lupus, number) for number in (1, 2, 3)] == [REPORT, picture(), large]


def test_one_bad_bit_in_a_backup_costs_one_document(workspace, share, restore, tmp_path):
    file = workspace.backups.back_up(tmp_path / "copy").path
    content = bytearray(file.read_bytes())
    content[content.index(file_of(workspace, 0).read_bytes())] ^= 1
    file.write_bytes(content)
    assert restore(file) == ["Document 1 of SLE-001 was altered."]


@pytest.mark.parametrize("member", ["documents.txt", "documents.bin"])
def test_a_backup_that_would_swell_is_refused(workspace, share, restore, tmp_path, member):
    with (
        ZipFile(workspace.backups.back_up(tmp_path / "copy").path) as whole,
        ZipFile(tmp_path / "swollen", "w", ZIP_DEFLATED) as swollen,
    ):
        for name in whole.namelist():
            swollen.writestr(name, bytes(2**25 + 1) if name == member else whole.read(name))
    with pytest.raises(DamagedFile):
        restore(tmp_path / "swollen", tmp_path / "new")
    assert list((tmp_path / "new").iterdir()) == []


def test_automatic_backups_share_one_copy_and_restore_without_a_lost_one(workspace, lupus, share, restore):
    first = workspace.backups.back_up_if_due().path
    attach(workspace, lupus, picture("red"))
    second = workspace.backups.back_up_on_exit().path
    assert len(shelved(share)) == 3 and restore(first) == restore(second) == []
    shelved(share)[file_of(workspace, 0).name].unlink()
    os.truncate(shelved(share)[file_of(workspace, 2).name], 40)
    assert restore(second) == ["Document 1 of SLE-001 is missing.", "Document 3 of SLE-001 was altered."]


def test_the_daily_backup_replaces_a_lost_copy_and_one_on_demand_an_altered_one(workspace, clock, share, restore):
    file = workspace.backups.back_up_if_due().path
    lost, altered = shelved(share).values()
    lost.unlink()
    altered.write_bytes(bytes(altered.stat().st_size))
    clock.advance(days=1)
    workspace.backups.back_up_if_due()
    assert len(restore(file)) == 1
    workspace.backups.back_up()
    assert restore(file) == []


def test_an_empty_drive_in_the_same_place_gets_every_document_on_exit(workspace, share, restore):
    workspace.backups.back_up_if_due()
    shutil.rmtree(share)
    share.mkdir()
    workspace.candidates.open_referral(LUPUS)
    assert restore(workspace.backups.back_up_on_exit().path) == []


def test_an_altered_document_stops_no_backup_and_spoils_no_good_copy(workspace, lupus, share, restore, tmp_path):
    workspace.backups.back_up_if_due()
    attach(workspace, lupus, picture("red"))
    for index in (0, 2):
        os.truncate(file_of(workspace, index), 40)
    automatic = workspace.backups.back_up()
    assert automatic.documents_left_out == workspace.backups.status().documents_left_out == 1
    assert restore(automatic.path) == ["Document 3 of SLE-001 is missing."]
    copy = workspace.backups.back_up(tmp_path / "copy")
    assert copy.documents_left_out == len(restore(copy.path)) == 2


def test_an_erased_documents_copy_goes_with_the_last_backup_that_needs_it(workspace, clock, lupus, share, restore):
    with set_up(share.with_name("neighbour"), clock)[0] as neighbour:
        neighbour.settings.set_backup_folder(share)
        attach(neighbour, neighbour.candidates.open_referral(LUPUS))
        theirs = neighbour.backups.back_up().path
    earlier, erased = workspace.backups.back_up().path, file_of(workspace, 0).name
    workspace.documents.erase(lupus, 1, "On request")
    for _ in range(KEPT_LATEST - 1):
        workspace.backups.back_up()
    assert restore(earlier) == []
    (unreadable := share / "in use.screener-backup").touch()
    workspace.backups.back_up()
    assert not earlier.exists() and erased in shelved(share)
    unreadable.unlink()
    latest = workspace.backups.back_up().path
    assert erased not in shelved(share) and restore(latest) == restore(theirs) == []


def test_a_days_work_touches_no_document_but_that_days(workspace, folder, clock, lupus, share, restore, monkeypatch):
    workspace.backups.back_up_if_due()
    earlier, touched = {path.name for path in files_in(folder)}, set()
    attach(workspace, lupus, picture("red"))
    workspace.backups.copy_documents()
    assert len(shelved(share)) == 3

    def watched(method):
        def call(path, *arguments, **keywords):
            touched.add((method.__name__, path.name.partition("-")[0]))
            return method(path, *arguments, **keywords)

        return call

    with monkeypatch.context() as patch:
        for method in (Path.stat, Path.open, Path.iterdir, Path.glob):
            patch.setattr(Path, method.__name__, watched(method))
        patch.delattr(document_files, "_decrypted")
        with open_as(folder, clock) as again:
            assert again.candidates.view(lupus) and len(again.documents.of(lupus)) == 3
            file = again.backups.back_up_on_exit().path
    assert earlier.isdisjoint(name for _, name in touched)
    assert touched.isdisjoint({("iterdir", "documents"), ("glob", "documents")})
    assert restore(file) == []
