"""The tutorial's trial, added through its file alone."""

import re
from datetime import timedelta
from pathlib import Path

import pytest

from criteria.authoring.lint import inspect
from criteria.catalog.catalog import bundled_catalog
from criteria.results.planner import plan
from screener.base.progress import unwatched
from screener.record.terms import Outcome
from screener.reports.criteria_document import criteria_document
from screener.reports.logs import listing_report, screening_listing
from screener.reports.summary import Copy, summary_document
from screener.reports.workspace_reports import signed_summary, stamp_of
from tests.pdf_text import squeezed, text_of
from tests.ui.window.driving import PASSWORD, words
from ui.printing.headless import render_pdf

TUTORIAL = (Path(__file__).parents[3] / "docs/adding-a-trial.md").read_text(encoding="utf-8")
(PROTOCOL,) = re.findall(r"```yaml\n(.*?)```", TUTORIAL, re.DOTALL)
TRIAL = "MM-101"


@pytest.fixture
def workspace(desk):
    draft = desk.workspace.amendments.start_from(PROTOCOL)
    desk.workspace.amendments.activate(TRIAL, desk.workspace.today, "The trial opens", seen=draft.revision)
    return desk.workspace


@pytest.fixture
def on_paper(tmp_path):
    def text(document):
        (path := tmp_path / "out.pdf").write_bytes(render_pdf([document], None)[0])
        return " ".join(text_of(path).split())

    return text


def screened(workspace, m_protein):
    attempt, today = workspace.candidates.open_referral(TRIAL), workspace.today
    workspace.milestones.record_consent(attempt, today, "1")
    workspace.milestones.set(attempt, "screening", today, planned=False)
    workspace.milestones.set(attempt, "apheresis", today + timedelta(days=7), planned=True)
    for key, value in {"birth_date": "1961-05-20", "amyloidosis": "no", "m_protein": m_protein}.items():
        workspace.facts.add(attempt, key, {"value": value, "date": today.isoformat()})
    workspace.medications.add(attempt, {"drug": "NPI-0052", "start": "2020", "stop": today.isoformat()})
    workspace.medications.mark_reviewed(attempt)
    return attempt


def test_it_is_sound_and_brings_what_the_catalog_lacks():
    assert inspect(PROTOCOL).findings == []
    assert "m_protein" not in bundled_catalog().facts
    assert bundled_catalog().drugs.find("NPI-0052") is None


def test_it_gets_its_form(desk, workspace):
    desk.open_field(workspace.candidates.open_referral(TRIAL), "m_protein", "screening")
    shown = words(desk.candidate)
    assert all(part in shown for part in ("MM-001", "Serum M-protein", "has not verified"))
    assert "public sources" not in shown


def test_it_gets_its_verdicts_planner_summary_and_log(workspace, on_paper):
    waiting, failing = screened(workspace, "0.5 g/dL"), screened(workspace, "4.9 g/L")
    assessment = workspace.candidates.view(waiting).assessment()
    assert (assessment.verdict, workspace.candidates.view(failing).assessment().verdict) == ("wait", "ineligible")
    assert plan(assessment.case).earliest["apheresis"] == workspace.today + timedelta(days=15)

    decision = workspace.decisions.sign(waiting, "screening", Outcome.ELIGIBLE_AFTER_WASHOUTS, PASSWORD)
    summary = signed_summary(workspace, workspace.candidates.view(waiting), decision)
    text = on_paper(summary_document(summary, Copy.SITE, stamp_of(workspace)))
    assert all(part in text for part in ("MM-001", "Serum M-protein: 0.5 g/dL", "marizomib", "SIGNED"))

    workspace.closures.close(failing, "IN02")
    log = workspace.log.of_trial(TRIAL)
    rows = listing_report(log, screening_listing(log)).files[".csv"](stamp_of(workspace), unwatched).decode()
    assert re.search(r"MM-001.*\n.*MM-002.*Serum M-protein is at least 0\.5 g/dL", rows)
    assert workspace.backups.verify().is_clean


def test_its_criteria_document_shows_all_that_decides(workspace, on_paper):
    (version,) = workspace.protocols.versions(TRIAL)
    text = on_paper(criteria_document(version.protocol, stamp_of(workspace), version))
    assert all(squeezed(each.wording) in squeezed(text) for each in version.protocol.criteria.values())
    assert all(
        part in text for part in ("NOT VERIFIED", "is answered no", "1 g/dL = 10 g/L", "bortezomib, carfilzomib")
    )
