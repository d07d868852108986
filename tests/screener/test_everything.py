import json
from hashlib import sha256

import pytest

from criteria.base.errors import InputError
from screener.record.terms import Outcome
from tests.screener.clinic import PASSWORD, behind_the_apps_back


@pytest.fixture
def exported(workspace, lupus, tmp_path):
    workspace.decisions.sign(lupus, "screening", Outcome.ELIGIBLE, PASSWORD)
    workspace.closures.close(lupus, "other", note='搬家\n"away"')
    workspace.everything.export(tmp_path / "all.json")
    return json.loads((tmp_path / "all.json").read_text(encoding="utf-8"))


def test_every_row_of_every_table_is_in_it(workspace, exported):
    with behind_the_apps_back(workspace) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
        for name in tables - {"worklist", "alembic_version", "sqlite_sequence"}:
            assert len(exported[name]) == connection.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
    assert exported["identities"][0]["name"] == "Test Patient 测试"
    assert exported["closures"][0]["note"] == '搬家\n"away"'
    assert exported["snapshots"][0]["content"]["snapshot"]["verdict"] == "eligible"
    assert (exported["format"], exported["audit"][-1]["action"]) == (1, "exported")


def test_the_chain_and_the_rows_can_be_checked_as_the_manual_says(exported):
    def text(value):
        return json.dumps(value, sort_keys=True, separators=(",", ":"))

    def stored(name, value):
        is_json = name in ("roles", "trials", "value", "content", "entry_ids", "other_failed")
        return text(value) if is_json else int(value) if isinstance(value, bool) else value

    previous = ""
    for entry in exported["audit"]:
        said = json.loads(entry["payload"])
        assert (said["previous"], sha256(entry["payload"].encode()).hexdigest()) == (previous, entry["hash"])
        previous = entry["hash"]
        for table, row_id, digest in said["added"]:
            (row,) = (each for each in exported[table] if each["id"] == row_id)
            plain = {name: stored(name, value) for name, value in row.items() if value is not None}
            assert sha256(text(plain).encode()).hexdigest() == digest
    assert previous == exported["audit_head"]["hash"]


def test_it_never_replaces_the_workspaces_own_keys(workspace, folder):
    keys = (folder / "keys.json").read_bytes()
    with pytest.raises(InputError, match="workspace"):
        workspace.everything.export(folder / "keys.json")
    assert (folder / "keys.json").read_bytes() == keys
