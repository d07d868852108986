from screener.record.terms import Outcome
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import draft_summary, signed_summary, stamp_of
from tests.pdf_text import text_of
from tests.planning_cases import eligible, prednisone
from ui.printing.headless import render_pdf


def test_a_reprint_shows_the_timeline_as_it_was_signed(site):
    workspace = site.workspace
    attempt = site.admit(eligible(add=[{"drug": "Mrs Wang's tea", "class": "other", "stop": "ongoing"}]))
    decision = site.sign(attempt, "screening", Outcome.ELIGIBLE)

    def reprint(copy):
        summary = signed_summary(workspace, workspace.candidates.view(attempt), decision)
        return summary_document(summary, copy, stamp_of(workspace))

    as_signed = reprint(Copy.SITE).images
    site.let_pass(5)
    workspace.milestones.set(attempt, "apheresis", "2026-06-30", planned=True)
    workspace.medications.add(attempt, prednisone(40, "2026-06-16", "ongoing"))
    draft = draft_summary(workspace, workspace.candidates.view(attempt), "screening", None)
    assert reprint(Copy.SITE).images == as_signed != summary_document(draft, Copy.SITE, stamp_of(workspace)).images
    site_copy, sponsors_copy = (text_of(render_pdf([reprint(copy)])[0]) for copy in (Copy.SITE, Copy.SPONSOR))
    assert "Wang" in site_copy
    assert "Systemic medications" in sponsors_copy
    assert "Wang" not in sponsors_copy
