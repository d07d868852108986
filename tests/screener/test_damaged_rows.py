"""Rows that someone with the key has made unreadable."""

import pytest

from screener.accounts.roles import Role
from screener.base import errors
from screener.store import verification
from screener.store.tables import metadata
from screener.workspace import Workspace
from tests.screener.clinic import FOUNDER, PASSWORD, add_user, behind_the_apps_back, entry_id, open_as
from tests.screener.test_verify import every_table_filled  # noqa: F401

NOT_UTF_8, NOT_JSON, BYTES, DEEP = "CAST(x'ff22' AS TEXT)", "'{oops'", "x'ff00'", f"'{'[' * 5000}'"


def named(result):
    return {(problem.table, problem.row_id) for problem in result.problems}


@pytest.mark.usefixtures("every_table_filled")
@pytest.mark.parametrize("garbage", [NOT_UTF_8, BYTES], ids=["not UTF-8", "bytes"])
def test_any_column_of_any_table_is_named_by_verify_and_at_sign_in(workspace, folder, lupus, garbage):
    workspace.caches.refresh()
    with behind_the_apps_back(workspace) as database:
        database.execute("INSERT INTO drafts VALUES (?, 'alt', '{}')", [lupus])
        for table in metadata.tables.values():
            (number,) = database.execute(f"SELECT max(rowid) FROM {table.name}").fetchone()
            for column in table.columns:
                if column.primary_key and len(table.primary_key) == 1:
                    continue
                (old,) = database.execute(f"SELECT {column.name} FROM {table.name} WHERE rowid = {number}").fetchone()
                database.execute(f"UPDATE {table.name} SET {column.name} = {garbage} WHERE rowid = {number}")
                assert (table.name, number) in named(Workspace.verify_unopened(folder, FOUNDER, PASSWORD)), column
                try:
                    workspace.sign_in(FOUNDER, PASSWORD)
                    said = workspace.warnings.current()[0].text
                except errors.DamagedRow as refusal:
                    said = str(refusal)
                assert f"Row {number} of {table.name} " in said, column
                database.execute(f"UPDATE {table.name} SET {column.name} = ? WHERE rowid = {number}", [old])
    workspace.sign_in(FOUNDER, PASSWORD)
    assert workspace.backups.verify().is_clean and not workspace.warnings.current()


@pytest.mark.parametrize("garbage", [NOT_JSON, DEEP, "'5'", "'[5]'", "'[\"king\"]'"], ids=lambda text: text[:10])
def test_ones_own_damaged_account_refuses_the_sign_in_and_anothers_does_not(workspace, folder, clock, garbage):
    add_user(workspace, "nurse", Role.COORDINATOR)
    keys = (folder / "keys.json").read_bytes()
    with behind_the_apps_back(workspace) as database:
        database.execute(f"UPDATE accounts SET roles = {garbage} WHERE id = 3")
    with pytest.raises(errors.DamagedRow, match="Row 3 of accounts"):
        open_as(folder, clock, "nurse")
    with open_as(folder, clock) as founder:
        assert "Row 3 of accounts" in founder.warnings.current()[0].text
        assert named(founder.backups.verify()) == {("accounts", 3)}
    assert (folder / "keys.json").read_bytes() == keys


@pytest.mark.parametrize("garbage", [NOT_JSON, NOT_UTF_8, "'[5]'"])
@pytest.mark.parametrize("row", [1, 2, 3])
def test_a_damaged_setting_that_everything_needs_is_named(workspace, folder, clock, row, garbage):
    with behind_the_apps_back(workspace) as database:
        database.execute(f"UPDATE settings SET value = {garbage} WHERE id = {row}")
    with pytest.raises(errors.DamagedRow, match=f"Row {row} of settings"):
        open_as(folder, clock)
    assert named(workspace.backups.verify()) == {("settings", row)}


@pytest.mark.parametrize("garbage", [NOT_JSON, NOT_UTF_8, "'[5]'"])
def test_a_row_too_old_for_the_sign_in_is_named_when_it_is_read(workspace, lupus, garbage, monkeypatch):
    monkeypatch.setattr(verification, "_NEWEST_ROWS", 1)
    ana = entry_id(workspace, lupus, "ana")
    with behind_the_apps_back(workspace) as database:
        database.execute(f"UPDATE entries SET value = {garbage} WHERE id = {ana}")
        database.execute(f"UPDATE audit SET payload = {garbage} WHERE id = 2")
        workspace.sign_in(FOUNDER, PASSWORD)
        with pytest.raises(errors.DamagedRow, match=f"Row {ana} of entries"):
            workspace.candidates.view(lupus)
        with pytest.raises(errors.DamagedRow, match="Row 2 of audit"):
            workspace.audit.trail()
        database.execute(f"INSERT INTO drafts VALUES ({lupus}, 'alt', {garbage})")
    with pytest.raises(errors.DamagedRow, match="Row 1 of drafts"):
        workspace.drafts.of(lupus)
