"""A workspace's folder that is put back to an earlier copy."""

import shutil

import pytest

from screener.base import errors
from screener.workspace import Workspace
from tests.screener.clinic import FOUNDER, LUPUS, PASSWORD, open_as


def warnings(workspace):
    return [warning.text for warning in workspace.warnings.current()]


@pytest.fixture
def later_backups(workspace, folder, clock, tmp_path):
    """Those that were made between copying the folder and putting the copy back."""
    workspace.settings.set_backup_folder(tmp_path / "share")
    workspace.backups.back_up()
    workspace.close()
    shutil.copytree(folder, tmp_path / "copy")
    with open_as(folder, clock) as later:
        made = []
        for _ in range(6):
            later.candidates.open_referral(LUPUS)
            made.append(later.backups.back_up().path)
    kept = [path for path in made if path.exists()]
    shutil.move(folder, tmp_path / "lost")
    shutil.copytree(tmp_path / "copy", folder)
    clock.advance(minutes=1)
    return kept


def test_neither_line_of_backups_is_pruned_for_the_other_however_the_record_grows(later_backups, folder, clock):
    with open_as(folder, clock) as workspace:
        made = []
        for _ in range(12):
            workspace.candidates.open_referral(LUPUS)
            workspace.candidates.open_referral(LUPUS)
            made.append(workspace.backups.back_up().path)
            assert all(path.exists() for path in (*later_backups, *made[-5:]))
    assert set(made[-1].parent.iterdir()) == {*later_backups, *made[-5:]}


def test_signing_in_names_the_furthest_backup_until_an_administrator_answers(later_backups, folder, clock):
    for _ in range(2):
        with open_as(folder, clock) as workspace:
            (text,) = warnings(workspace)
            assert "A backup is ahead of this record" in text and text.endswith(str(later_backups[-1]))
            for _ in range(20):
                workspace.candidates.open_referral(LUPUS)
    with open_as(folder, clock) as workspace:
        with pytest.raises(errors.ReasonRequired):
            workspace.warnings.accept_record("")
        workspace.warnings.accept_record("Entered again from paper")
        workspace.sign_in(FOUNDER, PASSWORD)
        assert warnings(workspace) == []
        said = [(line.action, line.reason) for line in workspace.audit.trail()]
        assert said.count(("backup_ahead", "")) == said.count(("record_accepted", "Entered again from paper")) == 1
        assert [problem.kind for problem in workspace.backups.verify().problems] == ["rewritten"]


def test_restoring_the_named_backup_gives_everything_back_and_no_warning(later_backups, clock, tmp_path):
    Workspace.restore(later_backups[-1], tmp_path / "new", login=FOUNDER, secret=PASSWORD, clock=clock)
    with open_as(tmp_path / "new", clock) as restored:
        assert (restored.worklist.page().total, warnings(restored)) == (6, [])


def test_a_drive_connected_after_signing_in_is_noticed_at_the_next_backup(later_backups, folder, clock, tmp_path):
    (tmp_path / "share").rename(tmp_path / "unplugged")
    with open_as(folder, clock) as workspace:
        assert warnings(workspace) == []
        (tmp_path / "unplugged").rename(tmp_path / "share")
        workspace.backups.back_up()
        assert str(later_backups[-1]) in warnings(workspace)[0]


def test_receipts_that_did_not_go_back_warn_and_do_not_pass_for_todays_backup(later_backups, folder, clock, tmp_path):
    (folder / "backups.jsonl").write_bytes((tmp_path / "lost" / "backups.jsonl").read_bytes().splitlines()[-1])
    (tmp_path / "share").rename(tmp_path / "unplugged")
    with open_as(folder, clock) as workspace:
        assert str(later_backups[-1]) in warnings(workspace)[0]
        assert workspace.backups.status().is_due
