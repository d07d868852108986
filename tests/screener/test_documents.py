"""Attaching, correcting, withdrawing and erasing source documents, and who may open them."""

import errno
import json
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date
from hashlib import sha256
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from criteria.base.citations import Citation
from criteria.base.errors import InputError
from screener.accounts.roles import Role
from screener.base import errors
from screener.base.progress import Cancelled
from screener.record.terms import DocumentKind
from screener.store import document_files
from screener.store.rows import DocumentKeyRow
from tests.screener.clinic import B_ALL, FOUNDER, LUPUS, PASSWORD, add_user, behind_the_apps_back, entry_id, open_as
from tests.screener.scans import picture, typed_pdf

TEXT, NAME = "Creatinine of Zelda Quixote", "Quixote bloods.pdf"
REPORT = typed_pdf(TEXT)


def attach(workspace, attempt, data=REPORT, name=NAME):
    return workspace.documents.attach(attempt, name, data, DocumentKind.LAB_REPORT, "2026-03-03")


def files_in(folder):
    return {path for path in folder.glob("documents/**/*") if path.is_file()}


def key_rows(workspace):
    with workspace._context.reading() as work:
        return work.rows.all(DocumentKeyRow)


def file_of(workspace, index):
    return workspace.folder / "documents" / key_rows(workspace)[index].file


def found_by_verify(workspace):
    return [problem.message for problem in workspace.backups.verify().problems]


def test_a_document_is_the_persons_and_is_attached_once(workspace, lupus, b_all):
    second_trial = workspace.candidates.screen_for_trial(lupus, B_ALL)
    assert attach(workspace, lupus) == attach(workspace, second_trial, name="again.pdf") == 1
    assert attach(workspace, second_trial, picture(), "bad \udcff name") == 2
    assert [each.name for each in workspace.documents.of(lupus)] == [NAME, "bad ? name"]
    assert workspace.documents.read(second_trial, 1) == REPORT and len(files_in(workspace.folder)) == 2
    assert workspace.documents.of(b_all) == []
    with pytest.raises(errors.Refused, match="no such document"):
        workspace.documents.read(b_all, 1)


def test_a_file_that_another_person_has_is_pointed_out_until_it_is_withdrawn(workspace, lupus, b_all):
    attach(workspace, lupus)
    assert workspace.documents.others_with(b_all, REPORT) == ("SLE-001",)
    assert workspace.documents.others_with(lupus, REPORT) == workspace.documents.others_with(b_all, picture()) == ()
    workspace.documents.withdraw(lupus, 1, "Wrong patient")
    assert workspace.documents.others_with(b_all, REPORT) == ()


def test_a_refused_or_undone_attaching_leaves_nothing(workspace, folder, lupus):
    head = workspace.audit.head()
    with pytest.raises(InputError, match="damaged"):
        attach(workspace, lupus, REPORT[:-40])
    for day in ("2026-03", "2026-03-11"):
        with pytest.raises(InputError, match="date"):
            workspace.documents.attach(lupus, NAME, REPORT, DocumentKind.LETTER, day)
    with suppress(Cancelled), workspace.transaction():
        assert workspace.documents.read(lupus, attach(workspace, lupus)) == REPORT
        raise Cancelled
    assert (workspace.audit.head(), files_in(folder), list(folder.glob(".*"))) == (head, set(), [])


@pytest.mark.parametrize("failing", ["write_bytes", "touch", "replace"])
def test_a_full_disk_harms_nothing(workspace, folder, lupus, monkeypatch, failing):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space")

    with monkeypatch.context() as patch:
        patch.setattr(Path, failing, full)
        with pytest.raises(errors.DiskFull):
            attach(workspace, lupus)
    assert (workspace.documents.of(lupus), files_in(folder), list(folder.glob(".*"))) == ([], set(), [])
    assert attach(workspace, lupus) == 1 and found_by_verify(workspace) == []


def test_another_copy_can_sign_in_and_attach_while_a_file_is_being_written(workspace, clock, lupus, monkeypatch):
    def meanwhile(path):
        monkeypatch.undo()
        with ThreadPoolExecutor() as elsewhere, elsewhere.submit(open_as, workspace.folder, clock).result() as other:
            assert elsewhere.submit(attach, other, lupus, picture()).result() == 1

    monkeypatch.setattr(document_files, "sync_file", meanwhile)
    assert attach(workspace, lupus) == 2 and found_by_verify(workspace) == []


def test_a_correction_of_kind_or_date_is_audited_and_needs_a_reason_the_next_day(workspace, clock, lupus):
    attach(workspace, lupus)
    workspace.documents.describe(lupus, 1, DocumentKind.LETTER, "2026-03-03")
    clock.advance(days=1)
    with pytest.raises(errors.ReasonRequired):
        workspace.documents.describe(lupus, 1, DocumentKind.LETTER, "2026-03-04")
    workspace.documents.describe(lupus, 1, DocumentKind.LETTER, "2026-03-04", "Misread")
    (view,), line = workspace.documents.of(lupus), workspace.audit.history(lupus)[0]
    assert (view.kind, view.dated_on, view.recorded_at.day) == (DocumentKind.LETTER, date(2026, 3, 4), 10)
    assert (line.subject, line.reason) == ("Document 1", "Misread")
    assert (line.old, line.new) == tuple(f"Letter or clinic note, 0{day}-Mar-2026, 1 page" for day in (3, 4))


def test_a_withdrawn_document_neither_opens_nor_can_be_cited(workspace, lupus):
    attach(workspace, lupus)
    with pytest.raises(errors.Refused, match="no such page"):
        workspace.documents.cite(lupus, entry_id(workspace, lupus, "ana"), Citation(1, 2))
    with pytest.raises(errors.ReasonRequired):
        workspace.documents.withdraw(lupus, 1, " ")
    workspace.documents.withdraw(lupus, 1, "Wrong patient")
    (view,) = workspace.documents.of(lupus)
    assert view.is_withdrawn and not (view.may_open or view.is_readable or view.is_erased)
    with pytest.raises(errors.Refused, match="withdrawn"):
        workspace.documents.read(lupus, 1)
    with pytest.raises(errors.Refused, match="no such page"):
        workspace.documents.cite(lupus, entry_id(workspace, lupus, "ana"), Citation(1, 1))
    assert attach(workspace, lupus) == 2
    workspace.documents.erase(lupus, 1, "Wrong patient")
    assert files_in(workspace.folder) == {file_of(workspace, 0)} and found_by_verify(workspace) == []


def test_erasing_leaves_no_file_and_no_trace_in_any_page_of_the_database(workspace, folder, lupus, b_all):
    def decrypted_pages():
        # A page of SQLCipher's ends with its IV and HMAC, and the first begins with a salt.
        stored, key = (folder / "workspace.db").read_bytes(), algorithms.AES(workspace._context.database.key)
        pages = (stored[start : start + 4096] for start in range(4096, len(stored), 4096))
        return b"".join(Cipher(key, modes.CBC(page[-80:-64])).decryptor().update(page[:-80]) for page in pages)

    attach(workspace, lupus)
    attach(workspace, b_all, picture(), "kept.png")
    erased, kept = key_rows(workspace)
    workspace.documents.cite(lupus, entry_id(workspace, lupus, "ana"), Citation(1, 1))
    workspace.candidates.erase_identifiers(lupus, "On request")
    assert (folder / "workspace.db-wal").stat().st_size == 0
    pages = decrypted_pages()
    assert kept.salt.encode() in pages
    assert [each for each in (erased.salt, erased.sha256, NAME, "HN-448812") if each.encode() in pages] == []
    (view,) = workspace.documents.of(lupus)
    assert (view.is_erased, view.may_open, view.name) == (True, False, "")
    assert files_in(folder) == {file_of(workspace, 0)} and found_by_verify(workspace) == []
    assert workspace.candidates.view(lupus).assessment("screening").verdict == "eligible"


def test_an_erasure_that_is_undone_keeps_the_file(workspace, lupus):
    attach(workspace, lupus)
    with suppress(Cancelled), workspace.transaction():
        workspace.documents.erase(lupus, 1, "On request")
        raise Cancelled
    assert workspace.documents.read(lupus, 1) == REPORT


def test_an_erased_file_that_another_program_holds_goes_at_the_next_sign_in(workspace, folder, lupus, monkeypatch):
    def held(*_, **__):
        raise PermissionError

    attach(workspace, lupus)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "unlink", held)
        workspace.documents.erase(lupus, 1, "On request")
    assert files_in(folder)
    workspace.sign_in(FOUNDER, PASSWORD)
    assert not files_in(folder)


def test_a_monitor_opens_only_their_trials_documents_and_only_if_the_site_allows(workspace, lupus):
    other = workspace.candidates.screen_for_trial(lupus, B_ALL)
    attach(workspace, lupus)
    attach(workspace, other, picture("red"))
    attach(workspace, other, picture("blue"))
    workspace.documents.cite(lupus, entry_id(workspace, lupus, "ana"), Citation(3, 1))
    add_user(workspace, "monitor", Role.MONITOR, trials=[LUPUS])
    workspace.sign_in("monitor", PASSWORD)
    assert [(each.number, each.may_open) for each in workspace.documents.of(lupus)] == [(1, False), (3, False)]
    with pytest.raises(errors.NotPermitted, match="does not let monitors"):
        workspace.documents.read(lupus, 1)
    workspace.sign_in(FOUNDER, PASSWORD)
    workspace.settings.set_monitors_open_documents(True)
    assert workspace.audit.trail()[0].action == "setting_changed"
    workspace.sign_in("monitor", PASSWORD)
    assert [(each.name, each.may_open) for each in workspace.documents.of(lupus)] == [("", True)] * 2
    assert [workspace.documents.read(lupus, number) for number in (1, 1, 3)] == [REPORT, REPORT, picture("blue")]
    with pytest.raises(errors.NotPermitted, match="trial that you monitor"):
        workspace.documents.read(lupus, 2)
    opened = [(line.login, line.subject) for line in workspace.audit.trail() if line.action == "document_opened"]
    assert opened == [("monitor", "Document 3"), ("monitor", "Document 1")]
    file_of(workspace, 1).unlink()
    assert found_by_verify(workspace) == ["Document 2 of another candidate is missing."]


def test_an_administrator_sees_that_a_document_exists_and_nothing_of_it(workspace, lupus):
    attach(workspace, lupus)
    workspace.settings.set_monitors_open_documents(True)
    add_user(workspace, "admin", Role.ADMINISTRATOR)
    workspace.sign_in("admin", PASSWORD)
    with pytest.raises(errors.NotPermitted):
        workspace.documents.read(lupus, 1)
    (view,) = workspace.documents.of(lupus)
    shown = str((view, workspace.audit.trail(), workspace.log.rows()))
    assert not view.may_open and "Quixote" not in shown and sha256(REPORT).hexdigest()[:12] not in shown


def test_verify_names_a_document_that_is_altered_cut_short_swapped_or_missing(workspace, lupus, b_all):
    for color in ("red", "green", "blue", "grey", "pink"):
        attach(workspace, lupus, picture(color))
    attach(workspace, b_all)
    altered, short, one, other, _, missing = (file_of(workspace, index) for index in range(6))
    whole, ones, others = altered.read_bytes(), one.read_bytes(), other.read_bytes()
    altered.write_bytes(bytes([whole[0] ^ 1]) + whole[1:])
    os.truncate(short, 3)
    one.write_bytes(others)
    other.write_bytes(ones)
    missing.unlink()
    named = [f"Document {number} of SLE-001 was altered." for number in (1, 2, 3, 4)]
    assert found_by_verify(workspace) == [*named, "Document 1 of ALL-001 is missing."]
    with pytest.raises(errors.StorageError, match="altered"):
        workspace.documents.read(lupus, 1)


def test_an_erasure_passes_only_if_it_is_in_the_chain_even_while_verify_runs(workspace, lupus):
    def erase_meanwhile(step, done, total):
        if step == "Checking the documents" and not done:
            workspace.documents.erase(lupus, 1, "On request")

    attach(workspace, lupus)
    attach(workspace, lupus, picture())
    assert workspace.backups.verify(progress=erase_meanwhile).is_clean and len(key_rows(workspace)) == 1
    with behind_the_apps_back(workspace) as database:
        database.execute("DELETE FROM document_keys")
    assert found_by_verify(workspace) == ["Row 2 of document_keys was removed."]


def test_nothing_of_a_document_can_be_read_in_the_workspace_a_backup_or_the_temporary_folder(
    workspace, lupus, tmp_path, monkeypatch
):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    workspace.documents.read(lupus, attach(workspace, lupus))
    workspace.backups.back_up()
    workspace.backups.back_up(tmp_path / "copy")
    secrets = [TEXT, "Quixote", "%PDF-1.4", sha256(REPORT).hexdigest()]
    stored = b"".join(bytes(path.name, "utf-8") + path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert TEXT.encode() in REPORT and [each for each in secrets if each.encode() in stored] == []
    assert list((tmp_path / "temporary").iterdir()) == []


def test_the_full_export_holds_each_document_that_opens(workspace, folder, lupus, tmp_path):
    attach(workspace, lupus, name="../../CON")
    for color in ("red", "green", "blue"):
        attach(workspace, lupus, picture(color))
    file_of(workspace, 3).unlink()
    workspace.documents.withdraw(lupus, 2, "Wrong patient")
    workspace.documents.erase(lupus, 3, "On request")
    assert workspace.everything.export(tmp_path / "all.json").warnings
    whole, lacking = json.loads((tmp_path / "all.json").read_bytes())["document_files"]
    assert whole["path"] == "all-documents/person-1_SLE-001_document-1.pdf"
    assert list((tmp_path / "all-documents").iterdir()) == [tmp_path / whole["path"]]
    assert (
        sha256((tmp_path / whole["path"]).read_bytes()).hexdigest() == whole["sha256"] == key_rows(workspace)[0].sha256
    )
    assert (lacking["number"], lacking["path"]) == (4, None)
    assert workspace.everything.export(tmp_path / "all.json").folder == tmp_path / "all-documents-2"
    with pytest.raises(InputError, match="not encrypted"):
        workspace.everything.export(folder / "all.json")


def test_an_export_that_is_stopped_leaves_no_document_behind(workspace, folder, lupus, tmp_path):
    def stop(step, done, total):
        if step == "Writing the rows":
            raise Cancelled

    attach(workspace, lupus)
    with pytest.raises(Cancelled):
        workspace.everything.export(tmp_path / "all.json", stop)
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.parametrize("harm", [Path.unlink, lambda file: file.write_bytes(b"other")])
def test_attaching_the_original_again_mends_a_lost_or_altered_file(workspace, folder, lupus, harm):
    data = picture()
    workspace.documents.attach(lupus, "a.png", data, DocumentKind.LETTER, "2026-03-03")
    (file,) = (each for each in (folder / "documents").iterdir() if each.is_file())
    stored = file.read_bytes()
    harm(file)
    for _ in range(2):
        assert workspace.documents.attach(lupus, "b.png", data, DocumentKind.LETTER, "2026-03-03") == 1
    assert file.read_bytes() == stored and workspace.backups.verify().is_clean
    assert [line.action for line in workspace.audit.trail(limit=2)] == ["document_mended", "attached"]
