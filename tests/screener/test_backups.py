import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine

from screener.base import errors
from screener.store import schema, sqlite, tables
from screener.store.folder import look_into
from screener.workspace import Workspace
from tests.screener.clinic import FOUNDER, LUPUS, PASSWORD, behind_the_apps_back, open_as


@pytest.mark.parametrize("by_password", [True, False])
def test_one_file_restores_onto_a_clean_machine(workspace, folder, clock, recovery_key, lupus, tmp_path, by_password):
    file = workspace.backups.back_up(tmp_path / "stick" / "copy.bak").path
    before = workspace.candidates.view(lupus).entries
    workspace.close()
    shutil.rmtree(folder)
    login, secret = (FOUNDER, PASSWORD) if by_password else (None, recovery_key)
    assert Workspace.restore(file, tmp_path / "new", login=login, secret=secret).is_clean
    with open_as(tmp_path / "new", clock) as restored:
        assert restored.candidates.view(lupus).entries == before
        assert restored.backups.verify(backup=file).is_clean


def test_a_refused_restore_leaves_nothing(workspace, folder, tmp_path):
    file, target = workspace.backups.back_up().path, tmp_path / "new"
    with pytest.raises(errors.Refused, match="never overwritten"):
        Workspace.restore(file, folder, login=FOUNDER, secret=PASSWORD)
    with pytest.raises(errors.Refused, match="never overwritten"):
        workspace.backups.back_up(file)
    with pytest.raises(errors.WrongPassword):
        Workspace.restore(file, target, login=FOUNDER, secret="wrong password")
    whole = file.read_bytes()
    for damaged in (whole[:5000], whole[:9000] + bytes(16) + whole[9016:], b""):
        file.write_bytes(damaged)
        with pytest.raises(errors.DamagedFile):
            Workspace.restore(file, target, login=FOUNDER, secret=PASSWORD)
    assert list(target.iterdir()) == []


def test_backups_are_made_daily_and_on_exit_if_anything_changed(workspace, clock, tmp_path):
    workspace.settings.set_backup_folder(tmp_path / "share")
    assert workspace.backups.status().last_success is None
    with ThreadPoolExecutor() as worker:
        assert worker.submit(workspace.backups.back_up_if_due).result().path.parent == tmp_path / "share"
    assert workspace.backups.back_up_if_due() is workspace.backups.back_up_on_exit() is None
    workspace.candidates.open_referral(LUPUS)
    assert workspace.backups.back_up_on_exit()
    clock.advance(days=1)
    assert workspace.backups.back_up_if_due().made_at == workspace.backups.status().last_success == clock()
    shutil.rmtree(tmp_path / "share")
    with pytest.raises(errors.StorageError, match="cannot be reached"):
        workspace.backups.back_up()


def test_old_automatic_copies_are_pruned_and_nothing_else(workspace, folder, clock):
    by_hand = workspace.backups.back_up(folder / "backups" / "mine.screener-backup").path
    made = []
    for _ in range(18):
        made.append(workspace.backups.back_up().path)
        clock.advance(days=7)
    last_of_march = made[3]
    assert set((folder / "backups").iterdir()) == {by_hand, last_of_march, *made[-14:]}


def test_a_restored_workspace_does_not_answer_to_later_backups(workspace, clock, tmp_path):
    workspace.settings.set_backup_folder(tmp_path / "share")
    earlier = workspace.backups.back_up().path
    workspace.candidates.open_referral(LUPUS)
    workspace.backups.back_up()
    Workspace.restore(earlier, tmp_path / "new", login=FOUNDER, secret=PASSWORD)
    with open_as(tmp_path / "new", clock) as restored:
        assert restored.backups.verify().is_clean


def test_the_migrations_make_exactly_the_tables():
    with create_engine("sqlite://").connect() as connection:
        schema.run_migrations(connection)
        context = MigrationContext.configure(connection)
        assert compare_metadata(context, tables.metadata) == []
        assert context.get_current_revision() == tables.REVISIONS[-1]
        counting = connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
        assert set(counting.scalars()) == {table.name for table in tables.RECORD_TABLES.values()}


NEXT_MIGRATION = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{last}"
def upgrade():
    with op.batch_alter_table("entries", recreate="always") as batch:
        batch.add_column(sa.Column("added", sa.Text))
    {then}
"""


@pytest.fixture
def next_version(workspace, lupus, tmp_path, monkeypatch):
    def install(then):
        scripts = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
        (scripts / "versions" / "next.py").write_text(NEXT_MIGRATION.format(last=tables.REVISIONS[-1], then=then))
        monkeypatch.setattr(schema, "MIGRATIONS", scripts)
        monkeypatch.setattr(tables, "REVISIONS", (*tables.REVISIONS, "next"))

    workspace.close()
    return install


def test_a_backup_precedes_a_migration_and_the_chain_survives_it(next_version, folder, clock):
    next_version("pass")
    with open_as(folder, clock) as upgraded:
        assert upgraded.audit.trail()[1].action == "migrated"
        assert upgraded.backups.verify().is_clean
        with pytest.raises(errors.StorageError), upgraded._context.database.writing() as rows:
            rows.connection.exec_driver_sql("UPDATE entries SET reason = 'x'")
    assert len(list(folder.glob("backups/before-upgrade-*"))) == 1


def test_a_failed_migration_rolls_back(next_version, folder, clock):
    next_version("1 / 0")
    before = (folder / "workspace.db").read_bytes()
    with pytest.raises(errors.MigrationFailed):
        open_as(folder, clock)
    assert (folder / "workspace.db").read_bytes() == before


def test_a_workspace_from_a_newer_version_is_refused_untouched(workspace, folder, clock):
    with behind_the_apps_back(workspace) as database:
        database.execute("UPDATE alembic_version SET version_num = 'future'")
    workspace.close()
    before = {path: path.read_bytes() for path in folder.iterdir()}
    with pytest.raises(errors.NewerVersion):
        open_as(folder, clock)
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    (folder / "keys.json").write_text('{"format": 2}')
    with pytest.raises(errors.NewerVersion):
        look_into(folder)


def test_saving_goes_on_while_a_backup_is_copied(workspace, folder, clock, tmp_path, monkeypatch):
    saved = []

    def save_meanwhile(step, done, total):
        if step.startswith("Copying") and done < total:
            with ThreadPoolExecutor() as elsewhere:
                saved.append(elsewhere.submit(workspace.candidates.open_referral, LUPUS).result())

    monkeypatch.setattr(sqlite, "PAGES_AT_ONCE", 20)
    file = workspace.backups.back_up(progress=save_meanwhile).path
    assert saved
    assert Workspace.restore(file, tmp_path / "new", login=FOUNDER, secret=PASSWORD).is_clean
    with open_as(tmp_path / "new", clock) as restored:
        assert restored.worklist.page().total == 0
    assert sorted(row.attempt_id for row in workspace.worklist.page().rows) == saved
    assert workspace.backups.back_up_on_exit() is not None
