"""Importing a laboratory's PDF attaches it, and each result cites its page."""

from datetime import date
from hashlib import sha256

import pytest

from criteria.base.errors import InputError
from screener.base.errors import Refused
from screener.base.progress import Cancelled
from screener.importers.choices import IGNORE, Choices, NoDate, NothingRead
from screener.importers.source import Source
from screener.queries.audit import AuditFilter
from screener.record.terms import DocumentKind
from screener.store.rows import EntryRow, SettingRow
from tests.printed import HEAD, HEADINGS, pdf, report, report_page
from tests.screener.clinic import B_ALL
from tests.screener.scans import picture

ALT, AST = ["ALT", "31", "U/L", "7-40"], ["AST", "22", "U/L", "13-35"]
TYPED = {"value": "31", "unit": "U/L", "date": "2026-03-05"}


@pytest.fixture
def candidate(workspace):
    return workspace.candidates.open_referral(B_ALL, name="Pat Test", hospital_number="481")


def preview(workspace, data, attempt_id=None, **choices):
    return workspace.imports.preview(Source("Pat Test.pdf", data), B_ALL, Choices(**choices), attempt_id=attempt_id)


def bring_in(workspace, data, attempt_id=None, **choices):
    seen = preview(workspace, data, attempt_id, **choices)
    workspace.imports.commit(seen)
    return [change.effect for change in seen.plans[0].changes]


def on_record(workspace, attempt_id, key="alt"):
    entries = workspace.candidates.view(attempt_id).case("screening", None).entries.get(key, ())
    return [(entry.text, entry.cites) for entry in entries]


def actions(workspace):
    return {line.action for line in workspace.audit.trail(AuditFilter())}


def test_the_file_is_attached_once_and_each_result_cites_its_page(workspace, candidate):
    data = pdf(report_page([ALT]), report_page([AST]))
    assert bring_in(workspace, data).count("add") == 2
    (document,) = workspace.documents.of(candidate)
    assert (document.kind, document.dated_on) == (DocumentKind.LAB_REPORT, date(2026, 3, 5))
    assert workspace.documents.read(candidate, 1) == data
    assert on_record(workspace, candidate) + on_record(workspace, candidate, "ast") == [("31", (1, 1)), ("22", (1, 2))]
    head = workspace.audit.head()
    assert bring_in(workspace, data).count("present") == 2
    assert workspace.audit.head() == head and workspace.backups.verify().is_clean


def test_a_file_that_was_attached_by_hand_is_cited_and_not_attached_again(workspace, candidate):
    for data in (report([ALT]), picture()):
        workspace.documents.attach(candidate, "a", data, DocumentKind.OTHER, "2026-03-06")
    assert bring_in(workspace, report([ALT])) == ["add"]
    assert len(workspace.documents.of(candidate)) == 2 and on_record(workspace, candidate) == [("31", (1, 1))]


@pytest.mark.parametrize("limits", [{"low": "7", "high": "40"}, {"high": "40"}, {}])
def test_a_typed_result_that_agrees_gains_its_page_without_a_correction(workspace, clock, candidate, limits):
    workspace.facts.add(candidate, "alt", TYPED | limits | {"source": "By telephone"})
    clock.advance(days=1)
    bring_in(workspace, report([ALT]))
    (entry,) = workspace.candidates.view(candidate).case("screening", None).entries["alt"]
    assert (entry.cites, entry.source, entry.high.text) == ((1, 1), "By telephone", "40")
    assert "corrected" not in actions(workspace)


@pytest.mark.parametrize("other", [{"value": "13"}, {"high": "55"}, {"date": "2026-03-04"}])
def test_a_typed_result_that_differs_gains_no_page(workspace, candidate, other):
    typed = workspace.facts.add(candidate, "alt", TYPED | other)
    bring_in(workspace, report([ALT]))
    (row,) = [each for each in workspace.candidates.view(candidate).entries if each.id == typed]
    assert "cites" not in row.raw and len(workspace.documents.of(candidate)) == 1


def test_a_corrected_report_replaces_only_what_it_corrects(workspace, candidate):
    headings = (*HEADINGS, "Status")
    first = report([[*ALT, "Final"], [*AST, "Final"]], headings=headings)
    corrected = report([["ALT", "131", "U/L", "7-40", "Corrected"], [*AST, "Final"]], headings=headings)
    bring_in(workspace, first)
    assert bring_in(workspace, corrected) == ["replace", "present"]
    assert bring_in(workspace, first) == ["present", "present"]
    assert on_record(workspace, candidate) + on_record(workspace, candidate, "ast") == [("131", (2, 1)), ("22", (1, 1))]


def test_a_result_whose_document_was_withdrawn_cites_the_new_one(workspace, candidate):
    bring_in(workspace, report([ALT]))
    workspace.documents.withdraw(candidate, 1, "A slip")
    assert bring_in(workspace, report([ALT])) == ["cite"]
    assert on_record(workspace, candidate) == [("31", (2, 1))] and "corrected" not in actions(workspace)


def test_nothing_that_cannot_be_erased_holds_the_digest_the_name_or_a_quotation(workspace, candidate):
    rows = [ALT, ["AST", "ask Quill", "U/L", "13-35"], ["Quill ward", "7"], ["Pat creat", "70", "umol/L"]]
    data = report(rows)
    keys = [each.match.key for each in preview(workspace, data).reading.results]
    bring_in(workspace, data, tests={keys[-2]: IGNORE, keys[-1]: "creatinine"})
    assert on_record(workspace, candidate, "ast") == [("pending", (1, 1))]
    with workspace.imports._context.reading() as work:
        kept = str([work.rows.all(EntryRow), work.rows.all(SettingRow)])
    kept += str([line for line in workspace.audit.trail(AuditFilter()) if "identi" not in line.action])
    for trace in (sha256(data).hexdigest()[:8], "pat test", "patcreat", "quill"):
        assert trace not in kept.lower()


def test_an_import_that_is_stopped_or_outdated_attaches_nothing(workspace, candidate):
    seen = preview(workspace, report([ALT, AST]))

    def stop_at_the_results(step, done, total):
        if total == 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        workspace.imports.commit(seen, stop_at_the_results)
    assert not workspace.documents.of(candidate) and not on_record(workspace, candidate)
    workspace.documents.attach(candidate, "a", picture(), DocumentKind.OTHER, "2026-03-06")
    with pytest.raises(Refused, match="has changed"):
        workspace.imports.commit(seen)
    assert len(workspace.documents.of(candidate)) == 1 and workspace.backups.verify().is_clean


def test_a_report_without_a_date_waits_for_one(workspace, candidate):
    data = report([ALT], head=HEAD[:1])
    with pytest.raises(NoDate):
        bring_in(workspace, data)
    bring_in(workspace, data, results_date=date(2026, 3, 4))
    assert workspace.documents.of(candidate)[0].dated_on == date(2026, 3, 4)


def test_another_patients_report_is_neither_imported_nor_offered_for_typing(workspace, candidate):
    other = workspace.candidates.open_referral(B_ALL, name="May Other", hospital_number="999")
    for data in (report([ALT]), picture()):  # Only its file's name says whose the picture is.
        seen = preview(workspace, data, other)
        assert "ALL-002" in str(seen.error) and seen.attempt is None


def test_a_report_that_names_nobody_goes_to_one_person_only(workspace, candidate):
    source, other = Source("a.pdf", report([ALT], head=HEAD[1:])), workspace.candidates.open_referral(B_ALL)
    workspace.imports.commit(workspace.imports.preview(source, B_ALL, Choices(), attempt_id=candidate))
    with pytest.raises(InputError, match="has been imported for ALL-001"):
        workspace.imports.commit(workspace.imports.preview(source, B_ALL, Choices(), attempt_id=other))


@pytest.mark.parametrize("file_format", ["PDF", "PNG", "JPEG", "TIFF", "BMP", "WEBP"])
def test_a_scan_is_offered_for_typing(workspace, candidate, file_format):
    seen = preview(workspace, picture(file_format=file_format), candidate)
    assert isinstance(seen.error, NothingRead) and (seen.pages, seen.attempt.id) == (1, candidate)


@pytest.mark.parametrize(
    "data",
    [report([ALT])[:-30], picture()[:60], pdf(report_page([ALT]), report_page([AST], head=(("MRN: 999",), HEAD[1])))],
    ids=["cut short", "damaged", "two patients"],
)
def test_a_damaged_or_mixed_file_is_not_offered_for_typing(workspace, candidate, data):
    seen = preview(workspace, data, candidate)
    assert seen.error and not isinstance(seen.error, NothingRead) and seen.attempt is None
