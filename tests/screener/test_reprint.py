from datetime import UTC, datetime

from screener.reports.document import Stamp
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import signed_summary
from tests.screener.test_path import sign


def test_a_reprint_keeps_the_name_of_its_day_until_that_is_erased(workspace, lupus):
    decision, stamp = sign(workspace, lupus), Stamp(datetime(2026, 3, 10, tzinfo=UTC), "Founder")

    def reprint():
        summary = signed_summary(workspace, workspace.candidates.view(lupus), decision)
        return summary_document(summary, Copy.SITE, stamp).html

    first = reprint()
    workspace.candidates.identify(lupus, name="Married Name", hospital_number="HN-9", reason="Changed")
    assert reprint() == first and "HN-448812" in first
    workspace.candidates.erase_identifiers(lupus, "On request")
    assert "HN-" not in reprint()
