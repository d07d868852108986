"""Whatever a release stored opens, whole, in this version. Never make a stored file again to get these to pass."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import screener
from criteria.results.examples import try_examples
from screener.record.terms import Outcome
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import signed_summary, stamp_of
from screener.store.database import Database
from screener.store.keys import KeyFile
from screener.store.tables import RECORD_TABLES, REVISIONS, audit
from screener.workspace import Workspace
from tests.pdf_text import squeezed, text_of
from tests.released.reading import contents, decided, last_days_clock
from tests.screener.clinic import FOUNDER, open_as
from ui.printing.headless import render_pdf

RELEASED = sorted(Path(__file__).parent.glob("format-*"))


@pytest.fixture(params=RELEASED, ids=lambda folder: folder.name)
def stored(request):
    return request.param


@pytest.fixture
def expected(stored):
    return json.loads((stored / "expected.json").read_text(encoding="utf-8"))


@pytest.fixture
def workspace(stored, expected, tmp_path):
    folder = shutil.copytree(stored / "workspace", tmp_path / "workspace")
    with open_as(folder, last_days_clock(), password=expected["password"]) as opened:
        yield opened


def test_every_released_migration_has_its_stored_files():
    """The newest migration may still be changing. Its files are stored when it is released."""
    assert len(RELEASED) in (len(REVISIONS) - 1, len(REVISIONS))


def test_the_workspace_says_what_it_said_and_verifies(workspace, expected):
    assert contents(workspace) == expected["contents"]
    assert workspace.backups.verify(head=expected["head"]).problems == ()


def test_the_workspace_can_be_made_ready_for_a_visit(workspace):
    kinds = {gap.kind for trial in workspace.protocols.all() for gap in workspace.readiness.of_trial(trial).gaps}
    assert "no_source" in kinds and "unassessable" not in kinds
    assert all(workspace.monitoring.lines(row.attempt_id) for row in workspace.log.rows() if row.consents)


def test_the_workspace_uses_every_table_that_its_export_has(workspace, tmp_path):
    workspace.everything.export(tmp_path / "all.json")
    exported = json.loads((tmp_path / "all.json").read_text(encoding="utf-8"))
    tables = ("accounts", "settings", "protocols", "people", "identities", "attempts", "entries", "snapshots")
    tables += ("decisions", "closures", "reopenings", "voidings", "flags", "resolutions", "drafts", "audit")
    assert [name for name in tables if not exported[name]] == []


def test_a_signed_summary_reprints_its_sentences(qapp, workspace, expected):
    (link,) = workspace.candidates.with_number("SLE-002")
    view = workspace.candidates.view(link.attempt_id)
    summary = signed_summary(workspace, view, view.decisions[0].id)
    pdf, _ = render_pdf([summary_document(summary, Copy.SITE, stamp_of(workspace))])
    signed = expected["contents"]["attempts"]["SLE-002/1"]["decisions"][0]["sentences"]
    assert "Synthétique Trois" in text_of(pdf) and squeezed(signed["IN02"]) in squeezed(text_of(pdf))


def test_work_goes_on_under_the_same_signing_key(workspace, expected):
    (link,) = workspace.candidates.with_number("ALL-002")
    workspace.facts.add(link.attempt_id, "ecog", "3")
    workspace.decisions.sign(link.attempt_id, "screening", Outcome.NOT_ELIGIBLE, expected["password"])
    assert workspace.candidates.view(workspace.candidates.open_referral(link.protocol_id)).number == "ALL-003"
    assert workspace.backups.verify().problems == ()


@pytest.mark.parametrize(("login", "secret"), [(FOUNDER, "password"), (None, "recovery_key")])
def test_the_backup_restores(stored, expected, tmp_path, login, secret):
    clock, backup = last_days_clock(), stored / "site.screener-backup"
    assert Workspace.restore(backup, tmp_path, login=login, secret=expected[secret], clock=clock).problems == ()
    with open_as(tmp_path, clock, password=expected["password"]) as restored:
        assert contents(restored) == expected["contents"]


def test_the_case_file_is_decided_as_it_was(stored, expected):
    assert decided(stored / "case.yaml") == expected["cases"]


def test_the_protocol_file_passes_its_examples(stored):
    outcomes = try_examples(screener.load_protocol(stored / "protocol.yaml"))
    assert outcomes and [each for each in outcomes if each.differences] == []


def test_the_name_of_a_list_that_was_imported_is_kept_from_monitors(workspace):
    (link,) = workspace.candidates.with_number("MM-001")
    assert "list.csv" in str(workspace.audit.history(link.attempt_id))
    assert "list.csv" not in str(workspace.audit.history(link.attempt_id, anonymous=True))


def test_opening_it_rewrites_no_row_of_the_record(stored, expected, tmp_path):
    def rows_in(folder):
        key = next(iter(KeyFile.read(folder).unwrap(FOUNDER.lower(), expected["password"]).values())).data_key
        with closing(Database(folder, key)) as database, database.reading() as transaction:
            select = transaction.connection.exec_driver_sql
            present = select("SELECT name FROM sqlite_master").scalars().all()
            tables = [table for table in (audit, *RECORD_TABLES.values()) if table.name in present]
            return {table.name: select(f"SELECT * FROM {table.name} ORDER BY id").mappings().all() for table in tables}

    folder = shutil.copytree(stored / "workspace", tmp_path / "workspace")
    before = rows_in(folder)
    assert Workspace.verify_unopened(folder, FOUNDER, expected["password"]).problems == ()
    open_as(folder, last_days_clock(), password=expected["password"]).close()
    after = rows_in(folder)
    for table, rows in before.items():
        for old, new in zip(rows, after[table][: len(rows)], strict=True):
            assert dict(new) == dict.fromkeys(new) | dict(old)
