import shutil
from datetime import UTC, datetime

import pytest
from sqlalchemy import text

from criteria.protocols.protocol import Windows
from screener import practice
from screener.record.terms import DocumentKind
from screener.store.keys import NEGLIGIBLE_COST
from screener.workspace import Workspace
from tests.screener.clinic import behind_the_apps_back
from tests.screener.scans import picture
from tests.screener.test_documents import file_of
from tests.ui.cli.conftest import LUPUS

PASSWORD = "a long enough password"


@pytest.fixture
def site(tmp_path, monkeypatch):
    """An open workspace with one user and one referral, and its recovery key."""
    monkeypatch.setenv("SCREENER_PASSWORD", PASSWORD)
    workspace, key = Workspace.set_up(
        tmp_path / "site", site="Riverside", name="Wei", password=PASSWORD, kdf_cost=NEGLIGIBLE_COST
    )
    with workspace:
        workspace.candidates.open_referral(LUPUS)
        yield workspace, key


def test_demo_builds_a_workspace_that_each_of_its_users_can_verify(screener, tmp_path, monkeypatch):
    folder = tmp_path / "demo"
    assert screener("demo", "--workspace", folder, "--no-window", "--candidates", 14).status == 0
    with practice.open_practice(folder) as workspace:
        assert len(workspace.log.rows()) == 14
    monkeypatch.setenv("SCREENER_PASSWORD", "practice")
    for user in ("coordinator", "investigator", "monitor", "admin"):
        assert screener("verify", "--workspace", folder, "--user", user).status == 0
    assert "Add --user" in screener("verify", "--workspace", folder).err
    assert screener("backup", tmp_path / "copy", "--workspace", folder, "--user", "monitor").status == 2


def test_demo_leaves_a_real_workspace_alone(screener, site):
    run = screener("demo", "--workspace", site[0].folder, "--no-window")
    assert run.status == 2
    assert "real workspace" in run.err


def test_verify_names_an_altered_row(screener, site):
    workspace, _ = site
    with workspace._context.database.writing() as rows:
        for name in rows.connection.scalars(text("SELECT name FROM sqlite_master WHERE type = 'trigger'")).all():
            rows.connection.execute(text(f"DROP TRIGGER {name}"))
        rows.connection.execute(text("UPDATE attempts SET number = 'SLE-999'"))
    run = screener("verify", "--workspace", workspace.folder)
    assert run.status == 1
    assert "Row 1 of attempts was altered" in run.err


def test_verify_names_an_altered_document_and_a_backup_says_that_it_lacks_it(screener, site, tmp_path):
    workspace, _ = site
    workspace.documents.attach(1, "scan.png", picture(), DocumentKind.LETTER, workspace.today)
    file_of(workspace, 0).write_bytes(b"Something else")
    run = screener("verify", "--workspace", workspace.folder)
    assert run.status == 1 and "Document 1 of SLE-001 was altered" in run.err
    run = screener("backup", tmp_path / "copy", "--workspace", workspace.folder)
    assert run.status == 1 and "lacks 1 document" in run.err and (tmp_path / "copy").exists()


def test_verify_finds_a_trail_shorter_than_a_printed_page_says(screener, site):
    verify = ("verify", "--workspace", site[0].folder, "--head")
    assert screener(*verify, site[0].audit.head()).status == 0
    assert screener(*verify, "900:0123456789abcdef").status == 1
    assert screener(*verify, "nonsense").status == 2


def test_a_backup_restores_by_password_or_key_and_nothing_is_overwritten(screener, site, tmp_path, monkeypatch):
    (workspace, key), file = site, tmp_path / "copy.screener-backup"
    assert [screener("backup", file, "--workspace", workspace.folder).status for _ in range(2)] == [0, 2]
    assert screener("restore", file, "--workspace", workspace.folder, "--user", "wei").status == 2
    assert screener("restore", file, "--workspace", tmp_path / "a", "--user", "wei").status == 0
    monkeypatch.setenv("SCREENER_PASSWORD", key)
    assert screener("restore", file, "--workspace", tmp_path / "b", "--recovery-key").status == 0
    for name in "ab":
        with Workspace.open(tmp_path / name, "wei", PASSWORD, kdf_cost=NEGLIGIBLE_COST) as restored:
            assert restored.candidates.with_number("SLE-001")


def test_a_wrong_password_no_password_no_workspace_and_no_backup_are_refused(screener, site, tmp_path, monkeypatch):
    (other := tmp_path / "notes.txt").write_text("not a backup")
    runs = {
        "holds no workspace": screener("verify", "--workspace", tmp_path / "nowhere"),
        "notes.txt": screener("restore", other, "--workspace", tmp_path / "new", "--user", "wei"),
    }
    monkeypatch.setenv("SCREENER_PASSWORD", "wrong")
    runs["password"] = screener("verify", "--workspace", site[0].folder)
    monkeypatch.delenv("SCREENER_PASSWORD")
    runs["SCREENER_PASSWORD"] = screener("verify", "--workspace", site[0].folder)
    assert [(run.status, cause in run.err) for cause, run in runs.items()] == [(2, True)] * 4


def test_check_uses_the_sites_readings_and_windows(screener, site, case_file, eligible):
    workspace, _ = site
    eligible["facts"]["meets_acr_1997"] = "no"

    def verdict(*options):
        return screener("check", case_file(eligible), "--json", *options).records[0]["verdict"]

    workspace.protocols.settle_reading(LUPUS, "sle_classification", "eular_acr_2019", "The sponsor's letter")
    assert (verdict(), verdict("--workspace", workspace.folder)) == ("review", "eligible")
    workspace.protocols.set_windows(LUPUS, Windows(screening=1), "The site's procedure")
    assert verdict("--workspace", workspace.folder) == "incomplete"


def test_a_clock_behind_the_trail_is_told_and_the_command_still_runs(screener, site):
    folder = site[0].folder
    Workspace.open(folder, "wei", PASSWORD, clock=lambda: datetime(2099, 1, 15, 12, tzinfo=UTC)).close()
    run = screener("flow", "--protocol", LUPUS, "--json", "--workspace", folder)
    assert (run.status, run.records[0]["screened"]) == (0, 0)
    assert run.err.startswith("Warning: This computer's clock says") and "Jan-2099" in run.err


def test_verify_names_every_damaged_row_even_when_one_keeps_everyone_out(screener, site):
    with behind_the_apps_back(site[0]) as database:
        database.execute("UPDATE accounts SET roles = 'not JSON'")
        database.execute("UPDATE settings SET value = CAST(x'ff' AS TEXT) WHERE id = 1")
    run = screener("verify", "--workspace", site[0].folder)
    assert run.status == 1
    assert "Row 1 of accounts was altered" in run.err and "Row 1 of settings was altered" in run.err
    run = screener("flow", "--protocol", LUPUS, "--workspace", site[0].folder)
    assert (run.status, run.err.partition(":")[0]) == (2, "Row 1 of accounts cannot be read")


def test_a_backup_ahead_of_the_record_is_told(screener, site, tmp_path):
    workspace = site[0]
    workspace.settings.set_backup_folder(tmp_path / "share")
    earlier = shutil.copytree(workspace.folder, tmp_path / "earlier")
    workspace.candidates.open_referral(LUPUS)
    file = workspace.backups.back_up().path
    run = screener("flow", "--protocol", LUPUS, "--workspace", earlier)
    assert run.status == 0
    assert "A backup is ahead of this record" in run.err and str(file) in run.err
